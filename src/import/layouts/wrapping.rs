//! Lines that were wrapped, and how to put them back together.

use crate::import::block::{Item, Mark};
use crate::import::decide::Fit;
use crate::import::words::{Words, is_finished, starts_high, starts_low};
use crate::primitives::{lexicon::Lexicon, table::dice_length};

/// A line that is this long may have been wrapped.
pub const LONG: usize = 30;
/// Words that cannot end a row.
const LEADING_ON: Words = Words("a, an, the, and, or, of, with, whose, their");
/// Words that seldom end a row, if the next line starts in lower case.
const LEANING_ON: Words = Words("is, are, has, that, which, who, but, its, by, to, in, on, for, from");

/// Adds a line to a row. A hyphen at the break may split a word, as in "enchant-ed" but not "well-worn".
pub fn join(text: &mut String, line: &str) {
    let is_break = |c: char| !c.is_alphabetic() && c != '-';
    let start = text.strip_suffix(['-', '\u{ad}']).and_then(|above| above.rsplit(is_break).next());
    let end = line.split(is_break).next().unwrap_or_default();
    let is_word = |word: &str| word.len() <= LONG && Lexicon::english().contains(word);
    match start.filter(|start| start.ends_with(char::is_alphabetic)).map(|start| [start, end].concat()) {
        Some(word) if starts_low(end) && !word.contains('-') && (is_word(&word) || !is_word(end)) => {
            text.pop();
        }
        None if !text.is_empty() => text.push(' '),
        _ => {}
    }
    text.push_str(line);
}

/// The test of `wrapped`: for each line without keys, how likely it is to carry on the line above.
pub fn carrying_on(items: &[Item]) -> Vec<Fit> {
    let first = &items[0];
    let is_low =
        |it: &Item| starts_high(&first.line) && starts_low(&it.line) && dice_length(&it.line).is_none();
    let runs = || items.chunk_by(|_, next| is_low(next));
    let sentences = runs().filter(|run| run[run.len() - 1].line.ends_with('.')).count();
    let are_sentences = sentences * 2 >= runs().count();
    let margin = items.iter().map(|item| item.line.len()).max().unwrap_or(0);
    let fit = |(above, item): (&str, &Item)| {
        let (is_open, is_low, last) =
            (!is_finished(above), is_low(item), above.rsplit(' ').next().unwrap_or(""));
        let breaks_off = above.ends_with([',', '-', '\u{ad}']) || (starts_low(last) && LEADING_ON.has(last));
        let is_full = is_open && above.len() >= LONG;
        let hangs = first.mark == Mark::Bullet || (first.mark, item.mark) == (Mark::Plain, Mark::Indented);
        // A wrapped line stops where the next word would have passed the margin.
        let is_at_margin = is_full && above.len() + item.line.find(' ').unwrap_or(item.line.len()) >= margin;
        match item.mark {
            Mark::Inner => Fit::Sure,
            mark if matches!(mark, Mark::Bullet | Mark::Cell) || item.is_after_blank => Fit::No,
            _ if hangs && (is_full || breaks_off || !starts_high(&item.line)) => Fit::Sure,
            _ if hangs => Fit::Likely,
            _ if (breaks_off && (is_full || is_low)) || (is_open && is_low && are_sentences) => Fit::Sure,
            _ if is_full && is_low && (item.line.ends_with('.') || LEANING_ON.has(last)) => Fit::Sure,
            _ if is_full && (is_low || are_sentences) => Fit::Possible,
            // What is left over from a long line is short.
            _ if is_at_margin && above.len() >= 40 && item.line.split(' ').count() <= 2 => Fit::Possible,
            _ if is_at_margin => Fit::Remote,
            _ => Fit::OnRequest,
        }
    };
    let pairs = items.iter().map(|above| above.line.as_str()).zip(&items[1..]);
    [Fit::No].into_iter().chain(pairs.map(fit)).collect()
}
