//! The engine's side of a published game's Worker: one table, whose only guest is the GM.

use std::rc::Rc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bundle::Bundle;
use crate::session::{Config, ConnectionId, Frames, Guest, MemoryStore, Seating, Session, Table};
use crate::{mods, primitives::lexicon};

/// `published/types.js` has these types too.
#[derive(Deserialize)]
struct Order {
    /// Milliseconds since any fixed moment.
    now: u64,
    open: Option<Opening>,
    request: Option<String>,
}

#[derive(Deserialize)]
struct Opening {
    /// With none, a new game starts.
    saved: Option<Saved>,
    seed: Option<u64>,
}

#[derive(Deserialize)]
struct Saved {
    name: String,
    save: String,
    log: String,
}

#[derive(Default, Serialize)]
struct Outcome {
    /// Why the order was not carried out. The game is as it was.
    error: Option<String>,
    frames: Vec<String>,
    /// The whole save, if it has changed.
    save: Option<String>,
    /// What the log has gained. After an opening, all of it.
    log: String,
    /// When the next order is due, for a clock to run out.
    deadline: Option<u64>,
}

/// Plays the game in a bundle.
pub struct Worker {
    config: Config,
    sitting: Option<Sitting>,
}

struct Sitting {
    table: Table,
    guest: ConnectionId,
    store: Rc<MemoryStore>,
    /// What has been handed out of the store.
    save: Vec<u8>,
    log_bytes: usize,
}

impl Worker {
    /// `bundle` is what `publish` put in the file.
    pub fn new(bundle: &'static [u8]) -> Result<Self, String> {
        let bundle: Bundle =
            postcard::from_bytes(bundle).map_err(|error| format!("The game's data is damaged: {error}."))?;
        let config = bundle.config();
        mods::supply_scripts(bundle.scripts);
        if let Some(index) = bundle.english {
            lexicon::supply_english(index);
        }
        Ok(Self { config, sitting: None })
    }

    /// Takes an order as JSON, and gives its outcome as JSON. With neither `open` nor `request`, time passes.
    pub fn obey(&mut self, order: &[u8]) -> Vec<u8> {
        let order = serde_json::from_slice(order).map_err(|error| error.to_string());
        let outcome = order.and_then(|order| self.carry_out(order));
        let outcome = outcome.unwrap_or_else(|error| Outcome { error: Some(error), ..Outcome::default() });
        serde_json::to_vec(&outcome).expect("an outcome is plain data")
    }

    fn carry_out(&mut self, order: Order) -> Result<Outcome, String> {
        let now = Duration::from_millis(order.now);
        if let Some(opening) = order.open {
            let (sitting, frames) = Sitting::open(self.config.clone(), opening, now)?;
            return Ok(self.sitting.insert(sitting).outcome(frames));
        }
        let sitting = self.sitting.as_mut().ok_or("No game is open.")?;
        let frames = match order.request {
            Some(request) => sitting.table.request(sitting.guest, &request, now),
            None => sitting.table.tick(now),
        };
        Ok(sitting.outcome(frames))
    }
}

impl Sitting {
    fn open(mut config: Config, opening: Opening, now: Duration) -> Result<(Self, Frames), String> {
        config.seed = opening.seed;
        let store = Rc::new(opening.saved.map_or_else(MemoryStore::default, |Saved { name, save, log }| {
            // A save has its own options.
            config.settings.clear();
            MemoryStore::holding(&name, save.into(), log.into())
        }));
        let (session, reply) = Session::open_in(config, store.clone()).map_err(|refusal| refusal.message)?;
        let mut table = Table::new(session, reply, Seating::default());
        let (guest, frames) = table.connect(Guest::Gm, now);
        Ok((Self { table, guest, store, save: Vec::new(), log_bytes: 0 }, frames))
    }

    fn outcome(&mut self, frames: Frames) -> Outcome {
        let (save, log) = (self.store.save(), self.store.log_from(self.log_bytes));
        let changed_save = (save != self.save).then(|| String::from_utf8_lossy(&save).into_owned());
        (self.save, self.log_bytes) = (save, self.log_bytes + log.len());
        Outcome {
            error: None,
            frames: frames.into_iter().map(|(_, frame)| frame).collect(),
            save: changed_save,
            log: String::from_utf8_lossy(&log).into_owned(),
            deadline: self.table.deadline().map(|deadline| deadline.as_millis() as u64 + 1),
        }
    }
}
