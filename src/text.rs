//! Small helpers for words that people read.

use std::borrow::Cow;

/// Replaces control characters (other than line feeds and tabs) with `U+FFFD`, so that text from a
/// mod or a file cannot send escape codes to a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\t';
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// Shortens what a user typed, for quoting in a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MOST_CHARS: usize = 40;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]).into(),
        None => text.into(),
    }
}

/// The known name that `typed` is most likely a slip for, ignoring letter case.
pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = excerpt(typed).to_lowercase();
    let most_slips = (typed.chars().count() / 3).clamp(1, 3);
    let slips = |name: &S| strsim::damerau_levenshtein(&typed, &excerpt(name.as_ref()).to_lowercase());
    let close = known.into_iter().map(|name| (slips(&name), name)).filter(|(slips, _)| *slips <= most_slips);
    close.min_by(|a, b| (a.0, a.1.as_ref()).cmp(&(b.0, b.1.as_ref()))).map(|(_, name)| name)
}

/// ` Did you mean "x"?` to end a message with, or nothing when no known name is close.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    nearest(typed, known).map(|name| format!(" Did you mean \"{}\"?", name.as_ref())).unwrap_or_default()
}

/// Leaves out each sentence that names a command, which a game does in backticks.
pub fn without_commands(text: &str) -> String {
    let (mut kept, mut sentence, mut backticks) = (String::new(), String::new(), 0);
    for word in text.split_inclusive(char::is_whitespace) {
        sentence += word;
        backticks += word.matches('`').count();
        let ends = word.ends_with('\n')
            || word.trim_end().trim_end_matches([')', '"', '\'']).ends_with(['.', '!', '?']);
        if ends && backticks % 2 == 0 {
            kept += if backticks == 0 { &sentence } else { "" };
            (sentence, backticks) = (String::new(), 0);
        }
    }
    kept += if backticks < 2 { &sentence } else { "" };
    kept.trim_end().into()
}

/// What a spreadsheet takes for the start of a formula.
pub(crate) const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Marks a cell that a spreadsheet would take for a formula as text.
pub(crate) fn as_text_cell(cell: String) -> String {
    let is_number =
        cell.strip_prefix('-').is_some_and(|digits| digits.parse::<f64>().is_ok_and(f64::is_finite));
    if cell.trim_start().trim_start_matches('\'').starts_with(FORMULA_STARTS) && !is_number {
        format!("'{}", cell.trim_start())
    } else {
        cell
    }
}
