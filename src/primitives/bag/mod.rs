//! Bags of tiles, cards or tokens.

mod counting;
mod drawing;
mod set;

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use drawing::Goal;
use serde::{Deserialize, Serialize};
pub use set::{Kind, Piece, PieceSet};
use smallvec::SmallVec;

use crate::chance::{Grain, Halt};

pub type Pieces = SmallVec<[Piece; 16]>;

#[derive(Debug)]
pub enum BagError {
    Halted,
    /// The rules asked for something that cannot be done.
    Misuse(String),
}

impl From<Halt> for BagError {
    fn from(_: Halt) -> Self {
        Self::Halted
    }
}

impl From<String> for BagError {
    fn from(message: String) -> Self {
        Self::Misuse(message)
    }
}

/// Each piece is inside the bag, in a draw, or discarded. The bag keeps counts and no order, so two bags
/// with the same pieces give the same draws.
#[derive(Clone, Debug)]
pub struct Bag {
    set: Rc<PieceSet>,
    inside: Vec<u32>,
    discarded: Vec<u32>,
    len: u32,
    /// Pieces out of the bag that only stand in for what a draw might have been, and how well.
    stand_ins: usize,
    grain: Grain,
}

/// Which of a bag's pieces to look at.
#[derive(Clone, Copy)]
pub enum Part {
    Inside,
    Discarded,
    /// Inside or in a draw.
    Undiscarded,
}

/// Pieces taken out together: a handful, or a hand of cards.
#[derive(Clone, Debug, Hash)]
pub struct Draw {
    pub pieces: Pieces,
    /// See [`Grain`]: exact odds fill a draw with stand-ins until a rule looks closer.
    pub grain: Grain,
}

impl Hash for Bag {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.set.fingerprint, &self.inside, &self.discarded).hash(hasher);
    }
}

impl Default for Draw {
    fn default() -> Self {
        Self { pieces: Pieces::new(), grain: Grain::Pieces }
    }
}

impl Bag {
    pub fn new(set: Rc<PieceSet>) -> Self {
        let inside: Vec<u32> = set.kinds.iter().map(|kind| kind.count).collect();
        let (discarded, len) = (vec![0; inside.len()], set.slots.len() as u32);
        Self { set, inside, discarded, len, stand_ins: 0, grain: Grain::Pieces }
    }

    pub fn set(&self) -> &PieceSet {
        &self.set
    }

    /// Whether adding a piece would give it a set of its own.
    pub fn shares_set(&self) -> bool {
        Rc::strong_count(&self.set) > 1
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// How much of what is inside is known for real.
    #[inline]
    pub fn grain(&self) -> Grain {
        if self.stand_ins == 0 { Grain::Pieces } else { self.grain }
    }

    pub fn count(&self, piece: Piece, part: Part) -> u32 {
        let at = usize::from(piece);
        match part {
            Part::Inside => self.inside[at],
            Part::Discarded => self.discarded[at],
            Part::Undiscarded => self.set.kinds[at].count - self.discarded[at],
        }
    }

    /// The pieces of one part, in the order that their kinds were declared.
    pub fn list(&self, part: Part) -> impl Iterator<Item = Piece> {
        (0..self.inside.len() as Piece)
            .flat_map(move |piece| (0..self.count(piece, part)).map(move |_| piece))
    }

    #[inline]
    pub fn total(&self, pieces: &[Piece]) -> i64 {
        pieces.iter().map(|&piece| self.set.value(piece)).sum()
    }

    /// The total of the `count` cheapest pieces inside.
    pub fn lowest(&self, count: usize) -> i64 {
        self.total_of_first(count, self.set.cheapest_first.iter())
    }

    /// The total of the `count` dearest pieces inside.
    pub fn highest(&self, count: usize) -> i64 {
        self.total_of_first(count, self.set.cheapest_first.iter().rev())
    }

    fn total_of_first<'a>(&self, mut count: usize, order: impl Iterator<Item = &'a Piece>) -> i64 {
        let mut total = 0;
        for &piece in order {
            let taken = count.min(self.inside[usize::from(piece)] as usize);
            total += taken as i64 * self.set.value(piece);
            count -= taken;
            if count == 0 {
                break;
            }
        }
        total
    }

    #[inline]
    pub fn put_back(&mut self, pieces: &[Piece], grain: Grain) {
        for &piece in pieces {
            self.inside[usize::from(piece)] += 1;
        }
        self.len += pieces.len() as u32;
        if grain < Grain::Pieces {
            self.stand_ins -= pieces.len();
        }
    }

    /// Marks pieces that have left a draw as discarded.
    #[inline]
    pub fn discard(&mut self, pieces: &[Piece]) {
        for &piece in pieces {
            self.discarded[usize::from(piece)] += 1;
        }
    }

    /// Takes a named piece out of the bag.
    pub fn take(&mut self, piece: Piece) -> Result<(), String> {
        let inside = &mut self.inside[usize::from(piece)];
        *inside =
            inside.checked_sub(1).ok_or_else(|| format!("No {} is left in the bag.", self.set.id(piece)))?;
        self.len -= 1;
        Ok(())
    }

    /// Returns one discarded piece to the bag.
    pub fn restore(&mut self, piece: Piece) -> Result<(), String> {
        let gone = &mut self.discarded[usize::from(piece)];
        *gone =
            gone.checked_sub(1).ok_or_else(|| format!("No {} is among the discards.", self.set.id(piece)))?;
        self.put_back(&[piece], Grain::Pieces);
        Ok(())
    }

    /// Adds new pieces, of a new kind if need be.
    pub fn add(&mut self, new: Kind) -> Result<(), String> {
        let mut kinds = self.set.kinds.clone();
        let at = self.set.position(&new.id).map_or(kinds.len(), usize::from);
        let count = new.count;
        match kinds.get_mut(at) {
            Some(kind) => kind.count = kind.count.saturating_add(count),
            None => kinds.push(new),
        }
        self.set = Rc::new(PieceSet::new(kinds)?);
        self.inside.resize(self.set.kinds.len(), 0);
        self.discarded.resize(self.set.kinds.len(), 0);
        self.inside[at] += count;
        self.len += count;
        Ok(())
    }

    pub fn store(&self) -> StoredBag {
        let by_id = |count: &dyn Fn(usize) -> u32| {
            let counts = self.set.kinds.iter().enumerate().map(|(at, kind)| (kind, count(at)));
            counts.filter(|(_, count)| *count > 0).map(|(kind, count)| (kind.id.clone(), count)).collect()
        };
        StoredBag {
            kinds: self.set.kinds.iter().map(|kind| (kind.id.clone(), kind.value, kind.count)).collect(),
            drawn: by_id(&|at| self.set.kinds[at].count - self.inside[at] - self.discarded[at]),
            discarded: by_id(&|at| self.discarded[at]),
        }
    }

    pub fn from_stored(stored: StoredBag) -> Result<Self, String> {
        let kinds = stored.kinds.into_iter().map(|(id, value, count)| Kind { id, value, count }).collect();
        let mut bag = Self::new(Rc::new(PieceSet::new(kinds)?));
        for (gone, is_discarded) in [(stored.drawn, false), (stored.discarded, true)] {
            for (id, count) in gone {
                let piece = bag.set.find(&id)?;
                (0..count).try_for_each(|_| bag.take(piece))?;
                bag.discarded[usize::from(piece)] += if is_discarded { count } else { 0 };
            }
        }
        Ok(bag)
    }
}

/// A bag as a save holds it. It carries its own kinds, so it outlasts an edit to them.
#[derive(Serialize, Deserialize)]
pub struct StoredBag {
    /// Id, value and count.
    kinds: Vec<(String, i32, u32)>,
    drawn: BTreeMap<String, u32>,
    discarded: BTreeMap<String, u32>,
}
