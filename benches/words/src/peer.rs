//! The peer: the same list in an `fst` set, searched with an automaton that spends a rack's tiles.

use std::cmp::Reverse;

use fst::{Automaton, IntoStreamer, Set, Streamer};

const MIN_LETTERS: usize = 4;
const BLANK: u8 = 26;

pub struct Peer(Set<Vec<u8>>);

impl Peer {
    pub fn new<'a>(sorted_words: impl Iterator<Item = &'a str>) -> Self {
        Self(Set::from_iter(sorted_words).expect("the list is sorted"))
    }

    /// The words in `text`, longest first and then alphabetical as sporran gives them.
    pub fn words<'a>(&self, rack: &str, text: &'a mut Vec<u8>) -> Vec<&'a [u8]> {
        let mut spans = Vec::new();
        self.each(rack, |word| {
            spans.push(text.len()..text.len() + word.len());
            text.extend_from_slice(word);
            true
        });
        spans.sort_by_key(|span| Reverse(span.len()));
        spans.into_iter().map(|span| &text[span]).collect()
    }

    /// Stops at a word that uses every tile. Empty when there is no word.
    pub fn longest(&self, rack: &str) -> Vec<u8> {
        let mut best = Vec::new();
        self.each(rack, |word| {
            if word.len() > best.len() {
                word.clone_into(&mut best);
            }
            best.len() < rack.len()
        });
        best
    }

    /// Visits words for as long as `visit` returns true.
    fn each(&self, rack: &str, mut visit: impl FnMut(&[u8]) -> bool) {
        let tiles = rack.bytes().map(|tile| one(if tile == b'?' { BLANK } else { tile - b'a' })).sum();
        let mut stream = self.0.search(Rack(tiles)).into_stream();
        while let Some(word) = stream.next() {
            if word.len() >= MIN_LETTERS && !visit(word) {
                break;
            }
        }
    }
}

/// Four bits of count for each letter and for the blank.
struct Rack(u128);

fn one(tile: u8) -> u128 {
    1 << (4 * tile)
}

impl Automaton for Rack {
    /// The tiles left, or nothing once the word has needed one too many.
    type State = Option<u128>;

    fn start(&self) -> Self::State {
        Some(self.0)
    }

    fn is_match(&self, left: &Self::State) -> bool {
        left.is_some()
    }

    fn can_match(&self, left: &Self::State) -> bool {
        left.is_some()
    }

    fn accept(&self, left: &Self::State, byte: u8) -> Self::State {
        let left = (*left)?;
        [one(byte - b'a'), one(BLANK)]
            .into_iter()
            .find(|tile| left & (15 * tile) != 0)
            .map(|tile| left - tile)
    }
}
