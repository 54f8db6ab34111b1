//! The host's side of the things that rules hold: bags, draws, ledgers, word lists and gathered modifiers.

use std::cell::Cell;
use std::rc::Rc;

use serde::Serialize;

use super::fault::Fault;
use crate::primitives::bag::{Bag, Draw};
use crate::primitives::ledger::Ledger;
use crate::primitives::lexicon::Lexicon;

/// Roughly, in pieces and entries. Lua's allocator does not see these objects.
const MOST_WEIGHT: usize = 10_000_000;
pub const BYTES_PER_WEIGHT: usize = 24;
/// A run of commands with no copy between them sheds what it has dropped once it has made this much.
const WEIGHT_TO_SHED: usize = MOST_WEIGHT / 100;
const MOST_MODIFIERS: usize = 1000;

/// Handles are indices into these, and all are made anew whenever a state is restored.
#[derive(Clone, Default)]
pub struct Objects {
    pub bags: Vec<Bag>,
    /// Each with the index of its bag.
    pub draws: Vec<(usize, Draw)>,
    pub ledgers: Vec<Ledger>,
    /// Of those made since the state was restored.
    weight: usize,
}

impl Objects {
    pub fn clear(&mut self) {
        self.bags.clear();
        self.draws.clear();
        self.ledgers.clear();
        self.weight = 0;
    }

    #[inline]
    pub fn charge(&mut self, weight: usize) -> Result<(), Fault> {
        self.weight += weight + 4;
        if self.weight > MOST_WEIGHT {
            return Err("This uses too much memory for bags, draws and ledgers. Is a loop endless?".into());
        }
        Ok(())
    }

    pub fn is_heavy(&self) -> bool {
        self.weight > WEIGHT_TO_SHED
    }

    /// Whether they are within the limit, however many commands it took to make them.
    pub fn fit(&self) -> bool {
        self.bags.iter().map(|bag| bag.set().size()).sum::<usize>() <= MOST_WEIGHT
    }

    /// How many values they come to in a save.
    pub fn values(&self) -> usize {
        const VALUES_PER_GRANT: usize = 5;
        let kinds = self.bags.iter().map(|bag| bag.set().ids().len());
        let grants = self.ledgers.iter().map(|ledger| VALUES_PER_GRANT * ledger.entries().len());
        kinds.chain(grants).chain(self.draws.iter().map(|(_, draw)| draw.pieces.len())).sum()
    }
}

/// The lists that mods bring. Index 0 is the one that is built in.
#[derive(Clone, Default)]
pub struct Lexicons(pub Rc<Vec<Rc<Brought>>>);

pub struct Brought {
    pub lexicon: Lexicon,
    pub is_indexed: Cell<bool>,
}

impl Lexicons {
    pub fn get(&self, index: usize) -> &Lexicon {
        if index == 0 { Lexicon::english() } else { &self.0[index - 1].lexicon }
    }
}

#[derive(Serialize)]
pub struct Modifier {
    pub amount: i64,
    pub why: String,
}

/// The modifiers gathered for one roll or target. Their reasons are kept only if someone will read them.
#[derive(Default)]
pub struct Modifiers {
    pub sum: i64,
    pub reasons: Vec<Modifier>,
}

impl Modifiers {
    #[inline]
    pub fn add(&mut self, amount: i64, why: Option<&str>) {
        self.sum = self.sum.saturating_add(amount);
        if let Some(why) = why.filter(|_| amount != 0 && self.reasons.len() < MOST_MODIFIERS) {
            self.reasons.push(Modifier { amount, why: why.chars().take(200).collect() });
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.sum = 0;
        self.reasons.clear();
    }
}
