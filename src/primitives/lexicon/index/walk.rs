//! Finds the words of an index that a rack can spell.

use super::build::{BLOCK, COMMON, COPIES, PLANES};
use super::{Index, MOST_LETTERS, Word};
use crate::primitives::lexicon::{Rack, Search};

impl Index {
    /// Shows `found` each word that the rack spells, once and in no useful order. It answers with the fewest
    /// tiles that a word must have from then on, which lets the walk skip most of the trie.
    pub fn search(&self, rack: &Rack, search: &Search, found: impl FnMut(Word) -> usize) {
        let mut walk = Walk {
            nodes: self.nodes.as_chunks().0,
            blocks: self.planes.as_chunks().0.as_chunks().0,
            words: self.records(),
            spare: [0; MOST_LETTERS],
            lacks: [0; PLANES],
            search: *search,
            found,
        };
        let mut held = 0;
        for &letter in &rack.letters {
            let rank = self.ranks[usize::from(letter)];
            walk.spare[usize::from(rank)] += 1;
            held |= 1 << rank;
        }
        for rank in 0..COMMON {
            for copy in 0..COPIES {
                walk.lacks[rank * COPIES + copy] = u64::from(walk.spare[rank] <= copy as u32).wrapping_neg();
            }
            walk.spare[rank] = walk.spare[rank].saturating_sub(COPIES as u32);
            held &= !(u64::from(walk.spare[rank] == 0) << rank);
        }
        walk.descend(0, held, rack.blanks, rack.letters.len() + rack.blanks);
    }
}

struct Walk<'a, F> {
    nodes: &'a [[u8; 16]],
    blocks: &'a [[[u8; 8]; PLANES]],
    words: &'a [[u8; 8]],
    /// For each rank, the tiles that are left to pay for the path.
    spare: [u32; MOST_LETTERS],
    /// For each plane, all ones if the rack has no tile for it.
    lacks: [u64; PLANES],
    search: Search,
    found: F,
}

impl<F: FnMut(Word) -> usize> Walk<'_, F> {
    /// `held` is the ranks with a spare tile that the path may still take. `reach` is the rack's size, less the
    /// tiles that the path has passed by.
    fn descend(&mut self, node: usize, mut held: u64, blanks: usize, mut reach: usize) {
        let bits = u128::from_le_bytes(self.nodes[node]);
        let (children, first_child) = (bits as u64, (bits >> 64) as u32);
        let mut ranks = if blanks > 0 { held | children } else { held };
        while ranks != 0 {
            let rank = ranks.trailing_zeros() as usize;
            let bit = 1 << rank;
            let spare = self.spare[rank];
            if children & bit != 0 {
                let child = (first_child + (children & (bit - 1)).count_ones()) as usize;
                // A blank stands only for a letter with no spare tile, so no word comes up twice.
                if spare == 0 {
                    self.descend(child, held, blanks - 1, reach);
                } else {
                    self.spare[rank] = spare - 1;
                    self.descend(child, if spare == 1 { held ^ bit } else { held }, blanks, reach);
                    self.spare[rank] = spare;
                }
            }
            reach -= spare as usize;
            if reach < self.search.min_tiles {
                return;
            }
            held &= !bit;
            ranks ^= bit;
        }
        self.offer_words(self.first_word(node), self.first_word(node + 1), blanks);
    }

    fn first_word(&self, node: usize) -> usize {
        (u128::from_le_bytes(self.nodes[node]) >> 96) as usize
    }

    fn offer_words(&mut self, mut start: usize, end: usize, blanks: usize) {
        while start < end {
            let count = (end - start).min(BLOCK - start % BLOCK);
            let mut fitting =
                !self.misfits(start / BLOCK, blanks) >> (start % BLOCK) & u64::MAX >> (BLOCK - count);
            while fitting != 0 {
                let word = Word(u64::from_le_bytes(self.words[start + fitting.trailing_zeros() as usize]));
                if word.tiles() < self.search.min_tiles {
                    return;
                }
                if word.rarity() <= self.search.max_rarity && !(self.search.polite && word.is_rude()) {
                    self.search.min_tiles = (self.found)(word);
                }
                fitting &= fitting - 1;
            }
            start += count;
        }
    }

    /// The words of a block that lack more common letters than there are blanks.
    fn misfits(&self, block: usize, blanks: usize) -> u64 {
        let planes = self.blocks[block].iter().zip(&self.lacks);
        let lacking = planes.map(|(plane, lacks)| u64::from_le_bytes(*plane) & lacks);
        match blanks {
            0 => lacking_more_than(lacking, &mut [0; 1]),
            1 => lacking_more_than(lacking, &mut [0; 2]),
            2 => lacking_more_than(lacking, &mut [0; 3]),
            3..PLANES => lacking_more_than(lacking, &mut [0; PLANES][..=blanks]),
            _ => 0,
        }
    }
}

/// Counts in unary, for 64 words at once: `over[n]` becomes those in more than `n` planes. Returns the last.
#[inline(always)]
fn lacking_more_than(planes: impl Iterator<Item = u64>, over: &mut [u64]) -> u64 {
    for plane in planes {
        for n in (1..over.len()).rev() {
            over[n] |= over[n - 1] & plane;
        }
        over[0] |= plane;
    }
    over[over.len() - 1]
}
