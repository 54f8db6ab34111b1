//! What a heading, a caption or a column's header says about a table.

use crate::primitives::dice::Expr;

/// Ends the title of a table whose rows do not repeat.
pub const NO_REPEATS: &str = "(no repeats)";
/// Longer text is not searched for a die, and a longer name is cut.
const LONGEST: usize = 400;

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// The words, without the die.
    pub name: String,
    pub die: Option<String>,
    pub has_no_repeats: bool,
}

impl Title {
    /// Reads "d20 Omens", "Omens (d20)", "Omens. Roll 1d20:" and the like.
    pub fn parse(text: &str) -> Self {
        let text = text[..text.floor_char_boundary(LONGEST)].trim();
        let short = strip_suffix_in_any_case(text, NO_REPEATS);
        let has_no_repeats = short.is_some();
        let text = short.unwrap_or(text).trim();
        if let Some(name) = caption(text).and_then(|name| name.strip_prefix('"')?.strip_suffix('"')) {
            return Self { name: name.to_owned(), die: None, has_no_repeats };
        }
        let text = caption(text).or(strip_suffix_in_any_case(text, " (table)")).unwrap_or(text);
        let Some((before, die, after)) = find_die(text) else {
            return Self { name: text.trim_end_matches(':').trim().to_owned(), die: None, has_no_repeats };
        };
        let before = ["roll a", "roll", "dice:"]
            .iter()
            .find_map(|word| strip_suffix_in_any_case(before.trim_end(), word))
            .filter(|rest| !rest.ends_with(char::is_alphabetic))
            .unwrap_or(before);
        let is_padding = |c: char| c.is_whitespace() || "()[]:-–—,`".contains(c);
        let after = after.trim_start_matches(is_padding);
        let after = if after.eq_ignore_ascii_case("roll") || after == "." { "" } else { after };
        let name = match (before.trim_end_matches(is_padding), after.trim_end_matches(':')) {
            ("", name) | (name, "") => name,
            _ => text.trim_end_matches(':'),
        };
        Self { name: name.to_owned(), die: Some(die), has_no_repeats }
    }
}

/// The name in "Table: Omens" or "Table - Omens".
pub fn caption(text: &str) -> Option<&str> {
    let rest = strip_prefix_in_any_case(text, "table")?.trim_start();
    Some(rest.strip_prefix([':', '-', '–', '—'])?.trim()).filter(|name| !name.is_empty())
}

/// The name in a line that is drawn as a heading: "== Omens ==", "--- Omens ---" or "**Omens**".
pub fn framed(text: &str) -> Option<&str> {
    let is_frame = |c: char| "=-–—*#~_".contains(c);
    let name = text.strip_prefix(is_frame)?.strip_suffix(is_frame)?.trim_matches(is_frame).trim();
    Some(name).filter(|name| name.contains(char::is_alphabetic) && text.chars().nth(1).is_some_and(is_frame))
}

/// Whether text has a word, and only capitals.
pub fn is_in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.chars().filter(|c| c.is_uppercase()).count() > 2
}

/// The die in a header that says nothing else, such as "d20", "dice: 1d20" or "Roll (d20)".
pub fn lone_die(text: &str) -> Option<String> {
    let Title { name, die, .. } = Title::parse(text);
    let whole = Expr::parse(text).is_ok_and(|dice| dice.has_dice()).then(|| text.replace('D', "d"));
    whole.or(die.filter(|_| name.is_empty()))
}

pub fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))
        .map(|parts| parts.1)
}

pub fn strip_suffix_in_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Whether any word of `text` is among `words`, which are in lower case.
pub fn mentions(text: &str, words: &[&str]) -> bool {
    text.split(|c: char| !c.is_alphanumeric())
        .any(|word| words.iter().any(|known| known.eq_ignore_ascii_case(word)))
}

/// The first dice in `text`, with what comes before and after.
pub fn find_die(text: &str) -> Option<(&str, String, &str)> {
    const LONGEST_DIE: usize = 30;
    let is_word = |c: char| c.is_alphanumeric() || c == '%';
    let mut starts =
        (0..text.len()).filter(|&at| text.is_char_boundary(at) && !text[..at].ends_with(is_word));
    starts.find_map(|start| {
        let rest = &text[start..];
        // German books write W6, and Nordic ones T6.
        let sides =
            rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['d', 'D', 'W', 'w', 'T'])?;
        sides.starts_with(|c: char| c.is_ascii_digit() || "%Ff".contains(c)).then_some(())?;
        let notation = before_words(&rest[..rest.floor_char_boundary(LONGEST_DIE)]);
        let mut ends = (2..=notation.len()).rev().filter(|&end| {
            rest.is_char_boundary(end) && rest[..end].ends_with(is_word) && !rest[end..].starts_with(is_word)
        });
        ends.find_map(|end| {
            let die = rest[..end].replace(['D', 'W', 'w', 'T'], "d").replace("d00", "d100");
            Expr::parse(&die).is_ok().then(|| (&text[..start], die, &rest[end..]))
        })
    })
}

/// Dice notation, up to the first plain word. Trying to parse each longer start would be slow.
fn before_words(text: &str) -> &str {
    let is_plain = |word: &str| {
        word.chars().take_while(|c| c.is_alphabetic()).count() > 2
            && !["min", "max", "floor", "ceil", "round"].iter().any(|name| word.starts_with(name))
    };
    &text[..text.split_inclusive(' ').take_while(|word| !is_plain(word)).map(str::len).sum()]
}
