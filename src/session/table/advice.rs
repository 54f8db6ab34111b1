//! Requests for odds and hints: queueing them for an adviser, and replying.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::adviser::{Advice, Enquiry, Found, Query, Topic, consult};
use super::frame::Content;
use super::{ConnectionId, Frames, Table};
use crate::game::Event;
use crate::session::{Refusal, Seat};

const MOST_WAITING_EACH: usize = 4;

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
