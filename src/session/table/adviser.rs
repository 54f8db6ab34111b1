//! Odds and hints, which can take a second. A host with threads has an [`Adviser`] work them out on a copy of
//! the game, so that no move waits for them.

use std::collections::VecDeque;
use std::sync::Arc;

use serde_json::Value;

use super::guests::ConnectionId;
use crate::game::Event;
use crate::library::{Library, PackedMod};
use crate::session::timeline::{Position, Timeline};
use crate::session::transaction::settle;
use crate::session::{Config, Refusal, Seat, Session};

pub enum Topic {
    /// Of every open move, for its button.
    Chances,
    /// An `odds` or a `hint`, as typed.
    Line(String),
}

impl Topic {
    fn line(&self) -> &str {
        match self {
            Self::Chances => "/odds",
            Self::Line(line) => line,
        }
    }
}

pub struct Enquiry {
    pub(super) from: ConnectionId,
    pub(super) id: Option<Value>,
    pub(super) seat: Seat,
    pub(super) topic: Topic,
    pub(super) step: u64,
}

/// The mods as they were loaded, whatever has happened to their files since.
pub struct Rules {
    game: String,
    is_physical: bool,
    mods: Vec<PackedMod>,
}

/// Work for an [`Adviser`]. It can go to another thread.
pub struct Query {
    pub(super) enquiry: Enquiry,
    pub(super) rules: Arc<Rules>,
    pub(super) position: Position,
}

pub type Found = Result<Vec<Event>, Refusal>;

/// What an [`Adviser`] found, for [`Table::deliver`](super::Table::deliver).
pub struct Advice {
    pub(super) enquiry: Enquiry,
    /// None if the game cannot be copied, as with a primitive that an embedding program added.
    pub(super) found: Option<Found>,
}

/// Keeps its own copy of a table's rules.
#[derive(Default)]
pub struct Adviser(Option<(Arc<Rules>, Session)>);

impl Adviser {
    /// Works out one query.
    pub fn advise(&mut self, Query { enquiry, rules, position }: Query) -> Advice {
        let found = self.stand_at(rules, position).map(|session| consult(session, &enquiry));
        Advice { enquiry, found }
    }

    fn stand_at(&mut self, rules: Arc<Rules>, position: Position) -> Option<&mut Session> {
        if self.0.as_ref().is_none_or(|(known, _)| !Arc::ptr_eq(known, &rules)) {
            let library = Library::from_packed(rules.mods.clone());
            let config = Config { library, physical: rules.is_physical, ..Config::new(&rules.game) };
            self.0 = Some((rules, Session::open(config).ok()?.0));
        }
        let (_, session) = self.0.as_mut()?;
        session.timeline = Timeline::new(position);
        session.scene = settle(&session.game, &mut session.timeline, session.config.physical).ok()?.0;
        Some(session)
    }
}

pub fn consult(session: &mut Session, enquiry: &Enquiry) -> Found {
    let reply = session.send_as(&enquiry.seat, enquiry.topic.line());
    reply.error.map_or(Ok(reply.events), Err)
}

#[derive(Default)]
pub struct Queries {
    pub(super) is_deferred: bool,
    /// None when they are worked out on the spot.
    pub(super) rules: Option<Arc<Rules>>,
    pub(super) waiting: VecDeque<Query>,
    pub(super) is_adviser_busy: bool,
    /// Chances that are known: at which step, and with which actor up.
    pub(super) known: Vec<(u64, Option<String>, Value)>,
}

impl Queries {
    pub fn take_up_rules(&mut self, session: &Session) {
        let (game, is_physical) = (session.config.game.clone(), session.config.physical);
        let mods = self.is_deferred.then(|| session.packed_mods().ok()).flatten();
        self.rules = mods.map(|mods| Arc::new(Rules { game, is_physical, mods }));
    }

    pub fn forget(&mut self, id: ConnectionId) {
        self.waiting.retain(|query| query.enquiry.from != id);
    }
}
