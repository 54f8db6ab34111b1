//! Odds and hints, which can take a second. A host with threads has an [`Adviser`] work them out on a copy of
//! the game, so that no move waits for them.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Map, Value, json};

use super::frame::Content;
use super::{ConnectionId, Frames, Table};
use crate::game::Event;
use crate::library::{Library, PackedMod};
use crate::session::timeline::{Position, Timeline};
use crate::session::{Config, Refusal, Seat, Session, settle};

const MOST_WAITING_EACH: usize = 4;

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

struct Enquiry {
    from: ConnectionId,
    id: Option<Value>,
    seat: Seat,
    topic: Topic,
    step: u64,
}

/// The mods as they were loaded, whatever has happened to their files since.
struct Rules {
    game: String,
    is_physical: bool,
    mods: Vec<PackedMod>,
}

/// Work for an [`Adviser`]. It can go to another thread.
pub struct Query {
    enquiry: Enquiry,
    rules: Arc<Rules>,
    position: Position,
}

type Found = Result<Vec<Event>, Refusal>;

/// What an [`Adviser`] found, for [`Table::deliver`].
pub struct Advice {
    enquiry: Enquiry,
    /// None if the game cannot be copied, as with a primitive that an embedding program added.
    found: Option<Found>,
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

fn consult(session: &mut Session, enquiry: &Enquiry) -> Found {
    let reply = session.send_as(&enquiry.seat, enquiry.topic.line());
    reply.error.map_or(Ok(reply.events), Err)
}

/// Each move's chances, by its id.
fn by_move(events: Vec<Event>) -> Value {
    let moves =
        events.into_iter().filter(|event| event.kind == "odds").filter_map(|Event { data, .. }| {
            let (of, exact, rows) = (data.get("of")?, data.get("exact")?, data.get("rows")?);
            Some((
                of.as_str()?.split(' ').next()?.to_owned(),
                json!({ "of": of, "exact": exact, "rows": rows }),
            ))
        });
    Value::Object(moves.collect::<Map<_, _>>())
}

#[derive(Default)]
pub struct Queries {
    is_deferred: bool,
    /// None when they are worked out on the spot.
    rules: Option<Arc<Rules>>,
    waiting: VecDeque<Query>,
    is_adviser_busy: bool,
    /// Chances that are known: at which step, and with which actor up.
    known: Vec<(u64, Option<String>, Value)>,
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

impl Table {
    /// From now on, odds and hints wait in [`Table::next_query`] for an adviser.
    pub fn defer_queries(&mut self) {
        self.queries.is_deferred = true;
        self.queries.take_up_rules(&self.session);
    }

    /// What the adviser should do next. There is none until the last has been delivered.
    pub fn next_query(&mut self) -> Option<Query> {
        let query = (!self.queries.is_adviser_busy).then(|| self.queries.waiting.pop_front())??;
        self.queries.is_adviser_busy = true;
        Some(query)
    }

    /// Replies to the request that an adviser was working on.
    pub fn deliver(&mut self, Advice { enquiry, found }: Advice, now: Duration) -> Frames {
        self.keep_time(now);
        self.queries.is_adviser_busy = false;
        let found = found.unwrap_or_else(|| consult(&mut self.session, &enquiry));
        self.answer_enquiry(enquiry, found);
        // Nobody wants the chances of a moment that has passed.
        for query in std::mem::take(&mut self.queries.waiting) {
            match self.ready_chances(&query.enquiry) {
                Some(moves) => self.send_chances(&query.enquiry, moves),
                None => self.queries.waiting.push_back(query),
            }
        }
        self.take_frames()
    }

    pub(super) fn enquire(
        &mut self,
        from: ConnectionId,
        id: Option<&Value>,
        seat: Seat,
        topic: Topic,
    ) -> Result<(), Refusal> {
        let enquiry = Enquiry { from, id: id.cloned(), seat, topic, step: self.step() };
        let ahead = self.queries.waiting.iter().filter(|query| query.enquiry.from == from).count();
        match (self.ready_chances(&enquiry), self.queries.rules.clone()) {
            (Some(moves), _) => self.send_chances(&enquiry, moves),
            (None, Some(_)) if ahead >= MOST_WAITING_EACH => {
                return Err(Refusal::new(
                    "too_fast",
                    "The odds that you asked for before are still being worked out.",
                ));
            }
            (None, Some(rules)) => self.queries.waiting.push_back(Query {
                enquiry,
                rules,
                position: self.session.timeline.now.clone(),
            }),
            (None, None) => {
                let found = consult(&mut self.session, &enquiry);
                self.answer_enquiry(enquiry, found);
            }
        }
        Ok(())
    }

    /// The answer to an enquiry about chances, if it takes no work.
    fn ready_chances(&self, enquiry: &Enquiry) -> Option<Value> {
        let (session, seat) = (&self.session, &enquiry.seat);
        let is_withheld = session.may_use(seat, "odds").is_err() || !session.is_seated(seat);
        match enquiry.topic {
            Topic::Line(_) => None,
            Topic::Chances if is_withheld || session.question().is_some() || enquiry.step != self.step() => {
                Some(json!({}))
            }
            Topic::Chances => {
                let is_same = |(step, actor, _): &&(u64, Option<String>, Value)| {
                    (*step, actor) == (enquiry.step, &seat.giver.actor)
                };
                self.queries.known.iter().find(is_same).map(|(_, _, moves)| moves.clone())
            }
        }
    }

    fn answer_enquiry(&mut self, enquiry: Enquiry, found: Found) {
        if let Topic::Chances = enquiry.topic {
            let moves = by_move(found.unwrap_or_default());
            self.queries.known.retain(|(step, ..)| *step == enquiry.step);
            self.queries.known.push((enquiry.step, enquiry.seat.giver.actor.clone(), moves.clone()));
            return self.send_chances(&enquiry, moves);
        }
        let content = match found {
            Ok(events) => Content { events, ..Content::default() },
            Err(refusal) => Content { error: Some(refusal), ..Content::default() },
        };
        self.reply_late(&enquiry, content);
    }

    fn send_chances(&mut self, enquiry: &Enquiry, moves: Value) {
        let chances = json!({ "step": enquiry.step, "seat": enquiry.seat.actor(), "moves": moves });
        self.reply_late(enquiry, Content::fields(json!({ "chances": chances })));
    }

    /// The connection may have lost its seat while it waited.
    fn reply_late(&mut self, enquiry: &Enquiry, content: Content) {
        let seat = self.seat_after(enquiry.from, &enquiry.seat, u64::MAX);
        self.send(enquiry.from, &seat, enquiry.id.as_ref(), content);
    }
}
