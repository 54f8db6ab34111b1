//! What a connection is sent: a reply as in JSON lines, and how the table stands.

use std::rc::Rc;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::Table;
use super::asking::ClockFace;
use super::guests::{ConnectionId, ListedDevice, Person};
use crate::game::{Event, Question};
use crate::session::journal::Entry;
use crate::session::{Refusal, Seat};

/// Says who did what, in the story.
#[derive(Serialize)]
pub struct Heading {
    number: u64,
    by: Option<String>,
    typed: Option<String>,
}

impl Heading {
    /// Of an entry as a seat recalls it.
    pub fn of(entry: &Entry) -> Self {
        let typed = Some(&entry.typed).filter(|typed| !typed.is_empty() && *typed != "/timeout");
        let gm = (!entry.by.is_player).then(|| "GM".into());
        Self { number: entry.number, by: typed.and(entry.by.actor.clone().or(gm)), typed: typed.cloned() }
    }
}

/// What one frame has to tell. It has been filtered for its seat, but for `error`.
#[derive(Default)]
pub struct Content {
    pub error: Option<Refusal>,
    pub events: Vec<Event>,
    pub entry: Option<Heading>,
    pub fields: Map<String, Value>,
}

impl Content {
    pub fn fields(object: Value) -> Self {
        let Value::Object(fields) = object else { return Self::default() };
        Self { fields, ..Self::default() }
    }
}

#[derive(Serialize)]
struct Frame<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Refusal>,
    events: Vec<Event>,
    question: Option<&'a Question>,
    view: Rc<RawValue>,
    ending: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<Heading>,
    table: Standing<'a>,
    #[serde(flatten)]
    fields: Map<String, Value>,
}

#[derive(Serialize)]
struct Standing<'a> {
    step: u64,
    gm: bool,
    seats: &'a [String],
    seat: Option<&'a str>,
    seated: bool,
    people: &'a [Person],
    gm_here: bool,
    serial: Option<u64>,
    may_answer: bool,
    busy: bool,
    clock: Option<ClockFace>,
    secret: bool,
    undo: Option<&'a str>,
    redo: bool,
    claimed: Option<&'a str>,
    device: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    devices: Option<&'a [ListedDevice]>,
}

impl Table {
    pub(super) fn step(&self) -> u64 {
        self.session.journal.len()
    }

    fn view(&mut self, seat: &Seat) -> Rc<RawValue> {
        let viewer = self.session.viewer(seat);
        if let Some((_, view)) = self.views.iter().find(|(known, _)| known.as_deref() == viewer) {
            return view.clone();
        }
        let view: Rc<RawValue> = to_raw_value(&self.session.view_for(viewer)).expect("a view is JSON").into();
        self.views.push((viewer.map(String::from), view.clone()));
        view
    }

    pub(super) fn send(&mut self, to: ConnectionId, seat: &Seat, id: Option<&Value>, content: Content) {
        let (view, clock) = (self.view(seat), self.asking.face());
        let (session, Some(device)) = (&self.session, self.guests.device(to)) else { return };
        let question = session.question_for(seat);
        let table = Standing {
            step: self.step(),
            gm: seat.is_gm(),
            seats: &seat.held,
            seat: seat.actor(),
            seated: session.is_seated(seat),
            people: &self.company.people,
            gm_here: self.company.gm_here,
            serial: question.and(self.asking.serial()),
            may_answer: question.is_some() && session.may_answer(seat).is_ok(),
            busy: session.question().is_some(),
            clock: question.and(clock),
            secret: session.has_secret(),
            undo: session.may_undo(seat).is_ok().then_some(&session.timeline.now.typed),
            redo: seat.is_gm() && session.timeline.can_redo(),
            claimed: device.claimed.as_deref(),
            device: device.number,
            devices: seat.is_gm().then_some(&self.company.devices),
        };
        let Content { error, events, entry, fields } = content;
        let (error, ending) = (error.map(|refusal| seat.hear(refusal)), session.scene.ending.as_deref());
        let frame =
            Frame { id, ok: error.is_none(), error, events, question, view, ending, entry, table, fields };
        self.outbox.push((to, serde_json::to_string(&frame).expect("a frame has only string keys")));
    }

    pub(super) fn send_refusal(&mut self, to: ConnectionId, id: Option<&Value>, refusal: Refusal) {
        self.send(to, &self.seat_of(to), id, Content { error: Some(refusal), ..Content::default() });
    }
}
