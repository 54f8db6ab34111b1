//! What can be told from the wording and the shape of a piece of text.

/// Words or phrases, with commas between them.
pub struct Words(pub &'static str);

impl Words {
    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.split(',').map(str::trim_start)
    }

    /// Whether all of `text` is one of them, in any letter case.
    pub fn has(&self, text: &str) -> bool {
        self.iter().any(|known| known.eq_ignore_ascii_case(text))
    }

    pub fn are_in(&self, text: &str) -> bool {
        words(text).any(|word| self.has(word))
    }
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// What follows `prefix`, in any letter case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.get(..prefix.len())?.eq_ignore_ascii_case(prefix).then(|| &text[prefix.len()..])
}

/// What comes before `suffix`, in any letter case.
pub fn before<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Puts what `rewrite` makes of the text from each `mark` to the next in its place, or else leaves both.
pub fn rewrite_after(text: &str, mark: &str, mut rewrite: impl FnMut(&str) -> Option<String>) -> String {
    let mut pieces = text.split(mark);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| done + &rewrite(piece).unwrap_or_else(|| [mark, piece].concat()))
}

pub fn starts_low(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub fn starts_high(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
}

pub fn is_in_capitals(text: &str) -> bool {
    !text.contains(char::is_lowercase) && text.matches(char::is_uppercase).count() > 2
}

/// Whether text ends as a sentence does.
pub fn is_finished(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"', '”', ')', '。'])
}

/// Whether a line is only dashes or the like.
pub fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.chars().all(|c| "-=_*|:+ \t".contains(c)) && line.contains(['-', '=', '_', '*'])
}

/// The name in a line that is drawn as a heading: "== Omens ==", "--- Omens ---" or "**Omens**".
pub fn framed(text: &str) -> Option<&str> {
    let is_frame = |c: char| "=-–—*#~_".contains(c);
    let inside = text.strip_prefix(is_frame)?.strip_prefix(is_frame)?.strip_suffix(is_frame)?;
    Some(inside.trim_matches(is_frame).trim()).filter(|name| name.contains(char::is_alphabetic))
}
