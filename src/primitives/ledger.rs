//! Named counters for each owner, which are granted, spent and expire, and which remember why.

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

/// One grant, or what is left of it.
#[derive(Clone, Debug, Hash, Serialize, Deserialize)]
pub struct Entry {
    pub owner: CompactString,
    pub name: CompactString,
    pub amount: i32,
    pub why: CompactString,
    /// The occasion on which it lapses. Empty if it lasts until spent.
    #[serde(default, skip_serializing_if = "CompactString::is_empty")]
    pub expires: CompactString,
}

impl Entry {
    #[inline]
    fn is(&self, owner: &str, name: &str) -> bool {
        self.owner == owner && self.name == name
    }
}

/// Grants, oldest first.
#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ledger(Vec<Entry>);

impl Ledger {
    pub const MOST_ENTRIES: usize = 10_000;

    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// Grants for the same reason are kept as one, so a counter that only rises stays one entry.
    #[inline]
    pub fn grant(&mut self, new: Entry) -> Result<(), String> {
        let is_alike =
            |old: &Entry| old.is(&new.owner, &new.name) && old.why == new.why && old.expires == new.expires;
        match self.0.iter().position(is_alike) {
            Some(at) => {
                let sum = self.0[at].amount.checked_add(new.amount);
                self.0[at].amount = sum.ok_or_else(|| format!("\"{}\" is too large to count.", new.name))?;
                self.0.retain(|entry| entry.amount != 0);
            }
            None if self.0.len() >= Self::MOST_ENTRIES => {
                return Err(format!("A ledger holds at most {} entries.", Self::MOST_ENTRIES));
            }
            None if new.amount != 0 => self.0.push(new),
            None => {}
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, owner: &str, name: &str) -> i64 {
        self.0.iter().filter(|entry| entry.is(owner, name)).map(|entry| i64::from(entry.amount)).sum()
    }

    /// Spends a whole counter, showing `each` every grant in it, and returns its sum.
    #[inline]
    pub fn spend_all(&mut self, owner: &str, name: &str, mut each: impl FnMut(&Entry)) -> i64 {
        let mut spent = 0;
        self.0.retain(|entry| {
            let is_spent = entry.is(owner, name);
            if is_spent {
                spent += i64::from(entry.amount);
                each(entry);
            }
            !is_spent
        });
        spent
    }

    /// Spends up to `most` of a counter, oldest grants first, and returns how much that was.
    pub fn spend(&mut self, owner: &str, name: &str, most: i64) -> i64 {
        let spent = most.min(self.get(owner, name)).max(0);
        let mut owed = spent;
        for entry in self.0.iter_mut().filter(|entry| entry.is(owner, name) && entry.amount > 0) {
            let part = owed.min(entry.amount.into());
            entry.amount -= part as i32;
            owed -= part;
        }
        self.0.retain(|entry| entry.amount != 0);
        spent
    }

    /// Drops what was to last until `occasion`, for one owner or for all.
    pub fn expire(&mut self, occasion: &str, owner: Option<&str>) {
        self.0.retain(|entry| entry.expires != occasion || owner.is_some_and(|owner| entry.owner != owner));
    }
}
