//! A set of small numbers that gives them back in order. Sorting a rack's words would cost as much as finding them.

const BITS: usize = u64::BITS as usize;

pub struct Places {
    members: Vec<u64>,
    /// A bit for each of `members` that is not zero.
    occupied: Vec<u64>,
}

impl Places {
    pub fn below(end: usize) -> Self {
        Self { members: vec![0; end.div_ceil(BITS)], occupied: vec![0; end.div_ceil(BITS * BITS)] }
    }

    #[inline]
    pub fn insert(&mut self, place: usize) {
        self.members[place / BITS] |= 1 << (place % BITS);
        self.occupied[place / (BITS * BITS)] |= 1 << (place / BITS % BITS);
    }

    /// Empties the set, smallest first.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize)) {
        for (page, occupied) in self.occupied.iter_mut().enumerate() {
            for slot in ones(std::mem::take(occupied)).map(|bit| page * BITS + bit) {
                ones(std::mem::take(&mut self.members[slot])).for_each(|bit| visit(slot * BITS + bit));
            }
        }
    }
}

/// The positions of the bits that are set, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(lowest as usize)
    })
}
