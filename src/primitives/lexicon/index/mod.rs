//! The index of a word list: `build` lays it out, and `walk` searches it.

mod build;
mod english;
mod places;
mod walk;

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

pub use build::{Entry, Index, MOST_LETTERS};
pub use english::{EnglishIndex, english_index, supply_english};
use places::Places;
use walk::Walk;

use super::{Rack, Search};

impl Index {
    pub fn len(&self) -> usize {
        self.words.len() / size_of::<u32>()
    }

    pub fn words(&self, rack: &Rack, search: &Search) -> Vec<&str> {
        let mut walk = Walk::new(self, rack, search);
        let most = self.lengths(rack, search).map(|tiles| span(&self.lengths, tiles).len()).max();
        let (mut places, mut words) = (Places::below(most.unwrap_or_default()), Vec::with_capacity(256));
        for tiles in self.lengths(rack, search) {
            let _ = walk.words_of(tiles, 0..rack.blanks + 1, &mut |place| {
                places.insert(place);
                Continue(())
            });
            let first = span(&self.lengths, tiles).start;
            places.drain(|place| words.push(self.text_of(first + place)));
        }
        words
    }

    pub fn longest(&self, rack: &Rack, search: &Search) -> Option<&str> {
        let mut walk = Walk::new(self, rack, search);
        self.lengths(rack, search).find_map(|tiles| {
            // Blanks most often do best as common letters, which is also where they cost least to try.
            let mut first = |blanks| walk.words_of(tiles, blanks, &mut Break).break_value();
            let place = first(rack.blanks..rack.blanks + 1).or_else(|| first(0..rack.blanks))?;
            Some(self.text_of(span(&self.lengths, tiles).start + place))
        })
    }

    /// The lengths of word that are worth a search, longest first.
    fn lengths(&self, rack: &Rack, search: &Search) -> impl Iterator<Item = usize> {
        let tries = self.lengths.len() / size_of::<u32>() - 1;
        (search.min_tiles..tries.min(rack.size() + 1)).rev()
    }

    #[inline]
    fn text_of(&self, word: usize) -> &str {
        &self.text[span(&self.starts, word)]
    }
}

/// What an item covers, given a table of where each item starts.
#[inline]
fn span(starts: &[u8], item: usize) -> Range<usize> {
    let start = |item: usize| u32::from_le_bytes(starts.as_chunks().0[item]) as usize;
    start(item)..start(item + 1)
}
