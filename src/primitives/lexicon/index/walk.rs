//! Finds the words of one length that a rack can spell.

use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::build::{BLOCK, PLANES, take_plane};
use super::places::ones;
use super::{Index, MOST_LETTERS, Rack, Search};

/// Ends a walk early, with a word's place.
type Flow = ControlFlow<usize>;

pub struct Walk<'a> {
    nodes: &'a [[u8; 16]],
    blocks: &'a [[[u8; 8]; PLANES]],
    words: &'a [[u8; 4]],
    rack: &'a Rack,
    search: Search,
    /// For each rank, the tiles that are left to pay for the path.
    spare: [u32; MOST_LETTERS],
    /// The ranks that have a spare tile at the start.
    held: u64,
    /// For each plane, all ones if the rack has no tile for it.
    lacks: [u64; PLANES],
    /// How many blanks a path may leave for the planes.
    blanks_left: Range<usize>,
}

impl<'a> Walk<'a> {
    #[inline(always)]
    pub fn new(index: &'a Index, rack: &'a Rack, search: &Search) -> Self {
        let (mut spare, mut held, mut planes) = ([0; MOST_LETTERS], 0, 0);
        for &letter in &rack.letters {
            let rank = index.ranks[usize::from(letter)];
            let for_path = !take_plane(&mut planes, rank);
            spare[usize::from(rank)] += u32::from(for_path);
            held |= u64::from(for_path) << rank;
        }
        Self {
            nodes: index.nodes.as_chunks().0,
            blocks: index.planes.as_chunks().0.as_chunks().0,
            words: index.words.as_chunks().0,
            rack,
            search: *search,
            spare,
            held,
            lacks: std::array::from_fn(|plane| u64::from(!planes >> plane & 1).wrapping_neg()),
            blanks_left: 0..0,
        }
    }

    /// Gives `found` the place of each word of that many tiles whose path leaves `blanks_left`, once and in no
    /// useful order. After a `Break` the walk is spent.
    #[inline]
    pub fn words_of(
        &mut self,
        tiles: usize,
        blanks_left: Range<usize>,
        found: &mut impl FnMut(usize) -> Flow,
    ) -> Flow {
        if blanks_left.is_empty() {
            return Continue(());
        }
        self.blanks_left = blanks_left;
        self.enter(tiles, self.held, self.rack.blanks, self.rack.size() - tiles, found)
    }

    /// Most nodes are reached with no blank left, and get a leaner copy of the code.
    #[inline(always)]
    fn enter(
        &mut self,
        node: usize,
        held: u64,
        blanks: usize,
        slack: usize,
        found: &mut impl FnMut(usize) -> Flow,
    ) -> Flow {
        match blanks {
            0 => self.descend::<false>(node, held, 0, slack, found),
            _ => self.descend::<true>(node, held, blanks, slack, found),
        }
    }

    /// `held` is the ranks that the path may still take from a spare tile. `slack` is how many more tiles it may
    /// pass by unused.
    fn descend<const BLANKS: bool>(
        &mut self,
        node: usize,
        mut held: u64,
        blanks: usize,
        mut slack: usize,
        found: &mut impl FnMut(usize) -> Flow,
    ) -> Flow {
        let blanks = if BLANKS { blanks } else { 0 };
        let bits = u128::from_le_bytes(self.nodes[node]);
        let (children, first_child) = (bits as u64, (bits >> 64) as u32);
        for rank in ones(if blanks > self.blanks_left.start { held | children } else { held }) {
            let (bit, spare) = (1 << rank, self.spare[rank]);
            if children & bit != 0 {
                let child = (first_child + (children & (bit - 1)).count_ones()) as usize;
                // A blank stands only for a letter with no spare tile, so no word comes up twice.
                if BLANKS && spare == 0 {
                    self.enter(child, held, blanks - 1, slack, found)?;
                } else {
                    self.spare[rank] = spare - 1;
                    self.enter(child, if spare == 1 { held ^ bit } else { held }, blanks, slack, found)?;
                    self.spare[rank] = spare;
                }
            }
            let Some(left) = slack.checked_sub(spare as usize) else { return Continue(()) };
            slack = left;
            held &= !bit;
        }
        let words = (bits >> 96) as usize..(u128::from_le_bytes(self.nodes[node + 1]) >> 96) as usize;
        // The usual counts are spelt out so that each gets a loop of its own, with no inner loop.
        match blanks {
            _ if words.is_empty() || blanks >= self.blanks_left.end => Continue(()),
            0 => self.scan::<1>(words, 0, found),
            1 => self.scan::<2>(words, 1, found),
            2 => self.scan::<3>(words, 2, found),
            _ => self.scan::<{ PLANES + 1 }>(words, blanks.min(PLANES), found),
        }
    }

    /// Tests the words of one node. `N` is more than `blanks`.
    #[inline(always)]
    fn scan<const N: usize>(
        &self,
        words: Range<usize>,
        blanks: usize,
        found: &mut impl FnMut(usize) -> Flow,
    ) -> Flow {
        let last = (words.end - 1) / BLOCK;
        let mut inside = u64::MAX << (words.start % BLOCK);
        for block in words.start / BLOCK..last + 1 {
            if block == last {
                inside &= u64::MAX >> (words.end.wrapping_neg() % BLOCK);
            }
            for word in ones(inside & !self.lacking_more_than::<N>(block)[blanks]) {
                let record = u32::from_le_bytes(self.words[block * BLOCK + word]);
                let (place, rarity, rude) = (record >> 8, record as u8 >> 1, record & 1 != 0);
                if rarity > self.search.max_rarity {
                    return Continue(());
                }
                if !(rude && self.search.polite) {
                    found(place as usize)?;
                }
            }
            inside = u64::MAX;
        }
        Continue(())
    }

    /// For each `n` below `N`, the words of a block that need more than `n` common letters that the rack lacks.
    #[inline(always)]
    fn lacking_more_than<const N: usize>(&self, block: usize) -> [u64; N] {
        let mut over = [0; N];
        for (plane, lacks) in self.blocks[block].iter().zip(&self.lacks) {
            let lacking = u64::from_le_bytes(*plane) & lacks;
            for n in (1..N).rev() {
                over[n] |= over[n - 1] & lacking;
            }
            over[0] |= lacking;
        }
        over
    }
}
