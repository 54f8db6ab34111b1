//! Puts wrapped lines back together.

use super::chances;
use super::list::{self, Item, Mark};
use super::source::Source;
use crate::primitives::lexicon::Lexicon;
use crate::primitives::table::RowSpec;
use crate::text::excerpt;

/// A line that is this long may have been wrapped.
pub const WRAPPED_LENGTH: usize = 30;
const LONGEST_WORD: usize = 30;
/// Words that cannot end a row.
const LEADING_ON: [&str; 9] = ["a", "an", "the", "and", "or", "of", "with", "whose", "their"];
/// Words that seldom end a row, if the next line starts in lower case.
const LEANING_ON: [&str; 14] =
    ["is", "are", "has", "that", "which", "who", "but", "its", "by", "to", "in", "on", "for", "from"];

pub fn is_finished(text: &str) -> bool {
    text.ends_with(['.', '!', '?', '"', '”', ')'])
}

/// Whether a line stops where no row could.
pub fn breaks_off(line: &str) -> bool {
    before_hyphen(line).is_some() || line.ends_with(',') || ends_in(line, &LEADING_ON)
}

/// A line that ends in a word and a hyphen, without the hyphen.
fn before_hyphen(line: &str) -> Option<&str> {
    line.strip_suffix(['-', '\u{ad}']).filter(|start| start.ends_with(char::is_alphabetic))
}

fn ends_in(line: &str, words: &[&str]) -> bool {
    line.rsplit_once(' ').is_some_and(|(_, word)| words.contains(&word))
}

pub fn join(text: &mut String, line: &str) {
    match before_hyphen(text) {
        Some(start) if text.ends_with('\u{ad}') || is_one_word(start, line) => text.truncate(start.len()),
        None if !text.is_empty() => text.push(' '),
        _ => {}
    }
    text.push_str(line);
}

/// Whether a hyphen between these lines only splits a word, as in "enchant-ed" but not "well-worn".
fn is_one_word(above: &str, below: &str) -> bool {
    let is_break = |c: char| !c.is_alphabetic();
    let above = &above[above.floor_char_boundary(above.len().saturating_sub(LONGEST_WORD))..];
    let start = above.rsplit(is_break).next().unwrap_or_default();
    let end = below.split(is_break).next().unwrap_or_default();
    let is_word = |word: &str| word.len() <= LONGEST_WORD && Lexicon::english().contains(word);
    // In "will-o'-the-wisp", every hyphen belongs.
    let is_in_compound =
        above[..above.len() - start.len()].ends_with('-') || below[end.len()..].starts_with('-');
    end.starts_with(char::is_lowercase)
        && !is_in_compound
        && (is_word(&[start, end].concat()) || !is_word(end))
}

/// Reads lines without keys. Each is a row, unless bullets, indents or the wording show that it carries one on.
pub fn unkeyed_rows(items: &[Item], source: &mut Source) -> Vec<RowSpec> {
    let Some(first) = items.first() else { return Vec::new() };
    let has_capitals = first.line.starts_with(char::is_uppercase);
    let is_lowercase = |item: &Item| {
        has_capitals && item.line.starts_with(char::is_lowercase) && !starts_with_die(item.line)
    };
    let runs = || items.chunk_by(|_, next| is_lowercase(next));
    let is_sentences =
        runs().filter(|run| run[run.len() - 1].line.ends_with('.')).count() * 2 >= runs().count();
    let mut rows: Vec<RowSpec> = Vec::with_capacity(items.len());
    let mut above = first;
    for item in items {
        let is_open = !is_finished(above.line);
        let is_full = above.line.len() >= WRAPPED_LENGTH && is_open;
        let is_lowercase = is_lowercase(item);
        let hangs = first.mark == Mark::Bullet || (first.mark, item.mark) == (Mark::None, Mark::Indented);
        let is_sure = (hangs
            && (is_full || breaks_off(above.line) || !item.line.starts_with(char::is_uppercase)))
            || (breaks_off(above.line) && (is_full || is_lowercase))
            || (is_open && is_lowercase && is_sentences)
            || (is_full && is_lowercase && (item.line.ends_with('.') || ends_in(above.line, &LEANING_ON)));
        let may_be_wrapped = !item.is_after_blank && !item.is_certain && item.mark != Mark::Bullet;
        match rows.last_mut().filter(|_| may_be_wrapped && (is_sure || hangs)) {
            Some(row) => {
                join(&mut row.text, item.line);
                if !is_sure {
                    let cure = "If it is a row of its own, put a blank line above it.";
                    source.warn(
                        item.number,
                        format_args!("\"{}\" was joined to the row above. {cure}", excerpt(item.line)),
                    );
                }
            }
            None => rows.push(list::row(None, item.line, item.number, source)),
        }
        above = item;
    }
    rows.iter_mut().for_each(list::describe);
    chances::take_from_text(&mut rows);
    rows
}

fn starts_with_die(line: &str) -> bool {
    line.strip_prefix('d').is_some_and(|sides| sides.starts_with(char::is_numeric))
}
