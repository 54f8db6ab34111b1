//! The index of a word list: `build` lays it out, this reads it, and `walk` searches it.

mod build;
mod walk;

use std::borrow::Cow;
use std::ops::Range;

pub use build::{Entry, Index, MOST_LETTERS};

/// A word of the index. Words sort longest first, and then alphabetically.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word(u64);

impl Word {
    fn is_rude(self) -> bool {
        self.0 as u8 != 0
    }

    fn rarity(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn tiles(self) -> usize {
        usize::from((self.0 >> 16) as u8)
    }

    fn span(self) -> Range<usize> {
        let start = (self.0 >> 32) as usize;
        start..start + usize::from((self.0 >> 24) as u8)
    }
}

impl Index {
    /// The index that the build script made of the English list.
    pub fn english() -> Self {
        macro_rules! built {
            ($include:ident, $part:literal) => {
                Cow::Borrowed($include!(concat!(env!("OUT_DIR"), "/english.", $part)))
            };
        }
        Self {
            text: built!(include_str, "text"),
            ranks: built!(include_bytes, "ranks"),
            nodes: built!(include_bytes, "nodes"),
            planes: built!(include_bytes, "planes"),
            words: built!(include_bytes, "words"),
        }
    }

    pub fn len(&self) -> usize {
        self.records().len()
    }

    pub fn text_of(&self, word: Word) -> &str {
        &self.text[word.span()]
    }

    fn records(&self) -> &[[u8; 8]] {
        self.words.as_chunks().0
    }
}
