//! Reads a word list as people save it.

use super::alphabet::{Alphabet, Letters};
use super::index::{Entry, Index};

/// The longest word that is kept, in bytes of UTF-8.
const LONGEST_WORD: usize = 255;

/// The words of `text` that the alphabet can write, as tiles.
pub fn usable_words(text: &str, alphabet: &Alphabet) -> impl Iterator<Item = Letters> {
    text.split(['\n', '\r']).filter_map(word_on).filter_map(|word| {
        let mut letters = Letters::new();
        alphabet.write(word, &mut letters).ok()?;
        let bytes = letters.iter().map(|&letter| alphabet.faces()[usize::from(letter)].len()).sum();
        (1..=LONGEST_WORD).contains(&bytes).then_some(letters)
    })
}

pub fn index(text: &str, alphabet: &Alphabet) -> Index {
    let words: Vec<_> = usable_words(text, alphabet).collect();
    let entries = words.iter().map(|letters| Entry { letters, rarity: 0, rude: false });
    Index::build(&entries.collect::<Vec<_>>(), alphabet.faces())
}

/// The word on a line, without its comment, count, hunspell flags or further columns. A title or a phrase has none.
fn word_on(line: &str) -> Option<&str> {
    let line = line.trim_start_matches('\u{feff}').split(['#', '/']).next()?;
    if line.trim_start().starts_with(';') {
        return None;
    }
    let column = line.split('\t').find(|column| fields(column).next().is_some())?;
    let mut words = fields(column);
    words.next().filter(|_| words.next().is_none())
}

/// The parts of a column, other than numbers and hunspell's `po:noun` tags.
fn fields(column: &str) -> impl Iterator<Item = &str> {
    let parts = column.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_tag = |part: &str| part.len() > 3 && part.as_bytes()[2] == b':';
    parts.filter(move |part| part.starts_with(|c: char| !c.is_ascii_digit()) && !is_tag(part))
}
