//! What a bag holds when it is full.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::text::{did_you_mean, excerpt};

/// One kind of tile, card or token.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Kind {
    pub id: String,
    pub value: i32,
    pub count: u32,
}

/// A piece is the index of its kind: pieces of a kind are alike.
pub type Piece = u16;

#[derive(Debug)]
pub struct PieceSet {
    pub(super) kinds: Vec<Kind>,
    /// Every piece of the full bag, with its rank among its kind.
    pub(super) slots: Vec<(Piece, u32)>,
    pub(super) cheapest_first: Vec<Piece>,
    /// Stands for the kinds in a state's key.
    pub(super) fingerprint: u64,
}

impl PieceSet {
    pub const MOST_KINDS: usize = 10_000;
    pub const MOST_PIECES: u64 = 100_000;

    pub fn new(kinds: Vec<Kind>) -> Result<Self, String> {
        let pieces: u64 = kinds.iter().map(|kind| u64::from(kind.count)).sum();
        if kinds.len() > Self::MOST_KINDS || pieces > Self::MOST_PIECES {
            let (pieces, kinds) = (Self::MOST_PIECES, Self::MOST_KINDS);
            return Err(format!("A bag holds at most {pieces} pieces of {kinds} kinds."));
        }
        let numbered = || (0..).zip(&kinds);
        let slots =
            numbered().flat_map(|(piece, kind)| (0..kind.count).map(move |rank| (piece, rank))).collect();
        let mut cheapest_first: Vec<Piece> = numbered().map(|(piece, _)| piece).collect();
        cheapest_first.sort_by_key(|&piece| kinds[usize::from(piece)].value);
        let fingerprint = BuildHasherDefault::<DefaultHasher>::new().hash_one(&kinds);
        Ok(Self { kinds, slots, cheapest_first, fingerprint })
    }

    pub fn size(&self) -> usize {
        self.slots.len() + self.kinds.len()
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = &str> {
        self.kinds.iter().map(|kind| kind.id.as_str())
    }

    pub fn id(&self, piece: Piece) -> &str {
        &self.kinds[usize::from(piece)].id
    }

    #[inline]
    pub fn value(&self, piece: Piece) -> i64 {
        self.kinds[usize::from(piece)].value.into()
    }

    pub(super) fn position(&self, id: &str) -> Option<Piece> {
        let exact = self.kinds.iter().position(|kind| kind.id == id);
        let loosely = || {
            let wanted = fold(id);
            self.kinds.iter().position(|kind| fold(&kind.id) == wanted)
        };
        exact.or_else(loosely).map(|at| at as Piece)
    }

    pub fn find(&self, id: &str) -> Result<Piece, String> {
        self.position(id).ok_or_else(|| {
            let longer_ids = self.kinds.iter().map(|kind| &kind.id).filter(|id| id.len() > 2);
            format!("There is no \"{}\" in this bag.{}", excerpt(id), did_you_mean(id, longer_ids))
        })
    }

    /// Reads pieces as a player types them: apart, or run together, in any letter case.
    pub fn parse(&self, typed: &str) -> Result<Vec<Piece>, String> {
        let mut longest_first: Vec<(String, Piece)> =
            self.kinds.iter().map(|kind| fold(&kind.id)).zip(0..).filter(|(id, _)| !id.is_empty()).collect();
        longest_first.sort_by_key(|(id, _)| std::cmp::Reverse(id.len()));
        let is_gap = |c: char| c.is_whitespace() || c == ',';
        let typed = fold(typed);
        let (mut rest, mut pieces) = (typed.trim_start_matches(is_gap), Vec::new());
        while let Some(first) = rest.chars().next() {
            let Some((id, piece)) = longest_first.iter().find(|(id, _)| rest.starts_with(id)) else {
                let is_letters = longest_first.first().is_some_and(|(id, _)| id.chars().count() <= 2);
                let end = if is_letters { first.len_utf8() } else { rest.find(is_gap).unwrap_or(rest.len()) };
                return self.find(&rest[..end]).map(|piece| vec![piece]);
            };
            pieces.push(*piece);
            rest = rest[id.len()..].trim_start_matches(is_gap);
        }
        Ok(pieces)
    }
}

fn fold(text: &str) -> String {
    text.to_uppercase().nfc().collect()
}
