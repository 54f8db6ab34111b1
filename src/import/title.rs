//! What a heading, a caption or a column's header says about a table.

use super::words::{self, words};
use crate::primitives::{dice::Expr, table::NO_REPEATS};

/// Longer text is not searched for a die, and a longer name is cut.
const LONGEST: usize = 400;
const LONGEST_DIE: usize = 30;
/// A longer line is prose, unless it is marked as a title.
pub const LONGEST_LINE: usize = 100;

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// The words, without the die.
    pub name: String,
    pub die: Option<String>,
    /// What is added to the die that is no number, as "Wits" is in "2d6 + Wits".
    pub bonus: Option<String>,
    pub has_no_repeats: bool,
}

impl Title {
    /// Reads "d20 Omens", "Omens (d20)", "Omens. Roll 1d20:" and the like.
    pub fn parse(text: &str) -> Self {
        let whole = text[..text.floor_char_boundary(LONGEST)].trim();
        let text = words::before(whole, NO_REPEATS).unwrap_or(whole).trim();
        let has_no_repeats = text != whole;
        let plain = |name: &str| Self { name: name.to_owned(), has_no_repeats, ..Self::default() };
        if let Some(name) = caption(text).and_then(|name| name.strip_prefix('"')?.strip_suffix('"')) {
            return plain(name);
        }
        let text = caption(text).or(words::before(text, " (table)")).unwrap_or(text).trim_end_matches(':');
        let Some((before, die, after)) = find_die(text) else { return plain(text.trim()) };
        let shorter = ["roll a", "roll", "dice:"].iter().find_map(|it| words::before(before.trim_end(), it));
        let before = shorter.filter(|rest| !rest.ends_with(char::is_alphabetic)).unwrap_or(before);
        let bonus = after.trim_start().strip_prefix('+').and_then(|rest| words(rest).next()).map(Into::into);
        let is_padding = |c: char| c.is_whitespace() || "()[]:-–—,`".contains(c);
        let name = match (before.trim_end_matches(is_padding), after.trim_start_matches(is_padding)) {
            (name, "" | "." | "roll" | "Roll") | ("", name) => name,
            _ => text,
        };
        Self { die: Some(die), bonus, ..plain(name) }
    }
}

/// The name in "Table: Omens" or "Table - Omens".
pub fn caption(text: &str) -> Option<&str> {
    let rest = words::after(text, "table")?.trim_start();
    Some(rest.strip_prefix([':', '-', '–', '—'])?.trim()).filter(|name| !name.is_empty())
}

/// The title in a short line that has a die at its start or its end.
pub fn with_die(line: &str) -> Option<Title> {
    let title = (line.len() <= LONGEST_LINE).then(|| Title::parse(line))?;
    (title.die.is_some() && title.name.len() < line.trim_end_matches(':').len()).then_some(title)
}

/// The die in a header that says nothing else, such as "d20", "dice: 1d20" or "Roll (d20)".
pub fn lone_die(text: &str) -> Option<String> {
    let whole = Expr::parse(text).is_ok_and(|dice| dice.has_dice()).then(|| text.replace('D', "d"));
    whole.or_else(|| with_die(text).filter(|title| title.name.is_empty())?.die)
}

/// The first dice in `text`, with what comes before and after. German books write W6, and Nordic ones T6.
pub fn find_die(text: &str) -> Option<(&str, String, &str)> {
    const LETTERS: [char; 5] = ['d', 'D', 'W', 'w', 'T'];
    let is_word = |c: char| c.is_alphanumeric() || c == '%';
    let mut starts = text.char_indices().map(|(at, _)| at).filter(|&at| !text[..at].ends_with(is_word));
    starts.find_map(|start| {
        let rest = &text[start..];
        let sides = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(LETTERS)?;
        sides.starts_with(|c: char| c.is_ascii_digit() || "%Ff".contains(c)).then_some(())?;
        (2..=LONGEST_DIE).rev().filter_map(|end| rest.split_at_checked(end)).find_map(|(die, after)| {
            // Inside brackets, "!" explodes and does not exclaim.
            let is_whole = (die.ends_with(is_word) || after.starts_with(')')) && !after.starts_with(is_word);
            let die = is_whole.then(|| die.replace(LETTERS, "d").replace("d00", "d100"))?;
            Expr::parse(&die).is_ok().then(|| (&text[..start], die, after))
        })
    })
}
