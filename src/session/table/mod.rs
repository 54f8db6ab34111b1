//! A session that several connections share. It takes requests as text and gives frames as text.
//!
//! It has no socket, thread or clock, and the time is handed in, so the same code serves a server and a lone
//! browser. `docs/protocol.md` describes the frames.

mod advice;
mod adviser;
mod asking;
mod frame;
mod guests;
mod handing;
mod panel;
mod parts;
mod request;
mod seating;
mod taps;

use std::time::Duration;

use serde_json::{Value, json};

pub use self::adviser::{Advice, Adviser, Query};
use self::adviser::{Queries, Topic};
use self::asking::Asking;
use self::frame::Content;
use self::guests::{Company, Guests, ListedDevice, Person};
pub use self::guests::{ConnectionId, Guest};
use self::parts::{Common, Views};
pub use self::parts::{Frames, Invite, Table};
use self::request::{Get, Request, malformed};
pub use self::seating::Seating;
use super::{Refusal, Reply, Seat, Session};

impl Table {
    /// `opening` is the reply that the session opened with. `seating` is what this game had before, if anything.
    pub fn new(session: Session, opening: Reply, seating: Seating) -> Self {
        let mut asking = Asking::default();
        asking.follow(&session);
        Self {
            session,
            seating,
            guests: Guests::default(),
            company: Company::default(),
            asking,
            views: Views::default(),
            common: Common::default(),
            queries: Queries::default(),
            notices: opening.events.into_iter().filter(|event| event.kind == "notice").collect(),
            outbox: Frames::new(),
            invite: None,
        }
    }

    /// The game.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// Who holds which seat, to be kept for the next time.
    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// Opens a connection. `now` is the time since any fixed moment, here and in every other call.
    pub fn connect(&mut self, guest: Guest, now: Duration) -> (ConnectionId, Frames) {
        self.keep_time(now);
        let token = guest.token().unwrap_or("gm").to_owned();
        let id = self.guests.admit(guest);
        self.count_heads(Some(id));
        let seat = self.seat_of(id);
        let mut fields = json!({ "token": token, "about": self.about() });
        if let Some(invite) = self.invite.as_ref().filter(|_| seat.is_gm()) {
            fields["invite"] = json!(invite);
        }
        let events = if seat.is_gm() { self.notices.clone() } else { Vec::new() };
        let content = Content { events, ..self.with_story(&seat, fields) };
        self.send(id, &seat, None, content);
        (id, self.take_frames())
    }

    /// Closes a connection. Its device keeps its seats.
    pub fn disconnect(&mut self, id: ConnectionId, now: Duration) -> Frames {
        let seating = &self.seating;
        self.guests
            .dismiss(id, |guest| guest.token().is_some_and(|token| !seating.tenures(token).is_empty()));
        self.queries.forget(id);
        self.keep_time(now);
        self.count_heads(None);
        self.take_frames()
    }

    /// Takes one request. Exactly one frame answers it, here or from [`Table::deliver`].
    pub fn request(&mut self, from: ConnectionId, text: &str, now: Duration) -> Frames {
        self.keep_time(now);
        let (id, request) = request::read(text);
        if let Err(refusal) = request.and_then(|request| self.take(from, id.as_ref(), &request)) {
            self.send_refusal(from, id.as_ref(), refusal);
        }
        self.take_frames()
    }

    /// Answers a request with a refusal, without acting on it.
    pub fn refuse(&mut self, from: ConnectionId, text: &str, refusal: Refusal, now: Duration) -> Frames {
        self.keep_time(now);
        self.send_refusal(from, request::read(text).0.as_ref(), refusal);
        self.take_frames()
    }

    /// When the running clock will run out.
    pub fn deadline(&mut self) -> Option<Duration> {
        self.asking.deadline()
    }

    /// Lets time pass.
    pub fn tick(&mut self, now: Duration) -> Frames {
        self.keep_time(now);
        self.take_frames()
    }

    fn take_frames(&mut self) -> Frames {
        std::mem::take(&mut self.outbox)
    }

    fn keep_time(&mut self, now: Duration) {
        if self.asking.count_down(now) {
            self.time_out();
        }
    }

    fn take(&mut self, from: ConnectionId, id: Option<&Value>, request: &Request) -> Result<(), Refusal> {
        let seat = self.seat_asked_for(from, request)?;
        let fields = match (&request.command, request.get) {
            (Some(line), _) => return self.tap(from, id, request, seat, line.trim()),
            (None, Some(Get::Chances)) => return self.enquire(from, id, seat, Topic::Chances),
            (None, Some(Get::Panel)) => json!({ "panel": self.panel(&seat) }),
            (None, Some(Get::Story)) => json!({ "story": self.story(&seat, request.before) }),
            (None, Some(Get::Journal)) => json!({ "journal": self.journal(&seat)? }),
            (None, Some(Get::Completions)) => {
                json!({ "completions": self.completions(&seat, &request.line) })
            }
            (None, None) => return Err(malformed("This has no `command` text.")),
        };
        self.send(from, &seat, id, Content::fields(fields));
        Ok(())
    }

    fn holder(&self, name: &str) -> Option<&str> {
        self.seating.holder(name, self.session.timeline.now.entry)
    }

    fn held_by(&self, token: &str) -> Vec<String> {
        self.session.actors().iter().filter(|name| self.holder(name) == Some(token)).cloned().collect()
    }

    /// The seat from which a connection looks on, unless a request names another.
    fn seat_of(&self, id: ConnectionId) -> Seat {
        let Some(device) = self.guests.device(id) else { return Seat::onlooker() };
        let Some(token) = device.guest.token() else { return Seat::default() };
        let mut seat =
            Seat { held: self.held_by(token), tenures: self.seating.tenures(token), ..Seat::onlooker() };
        seat.giver.actor =
            device.chosen.clone().filter(|name| seat.holds(name)).or(seat.held.last().cloned());
        seat.is_newcomer = self.seating.newcomer.as_deref() == Some(token);
        seat
    }

    fn seat_asked_for(&mut self, from: ConnectionId, request: &Request) -> Result<Seat, Refusal> {
        let mut seat = self.seat_of(from);
        match (&request.seat, &request.acting_for) {
            (Some(name), _) if seat.is_gm() => return Ok(self.session.seat(name)),
            (None, Some(name)) if seat.is_gm() => return Ok(Seat::gm_for(&self.session.find_actor(name)?)),
            (_, Some(_)) => {
                return Err(Refusal::new("not_allowed", "Only the GM can act for somebody else."));
            }
            (Some(name), None) if self.session.has_actors() => match self.session.find_actor(name) {
                Ok(name) if seat.holds(&name) => {
                    self.choose(from, &name);
                    seat.giver.actor = Some(name);
                }
                Ok(name) => return Err(Refusal::new("not_allowed", format!("You do not play {name}."))),
                // A client may give the name that it is about to join under.
                Err(_) if seat.held.is_empty() => {}
                Err(refusal) => return Err(refusal),
            },
            // With no seat named, an answer comes from the first of the player's who owes one.
            (None, None) if request.command.is_some() => {
                let mut asked = self.session.question().into_iter().flat_map(|question| &question.who);
                seat.giver.actor = asked.find(|name| seat.holds(name)).cloned().or(seat.giver.actor.take());
            }
            _ => {}
        }
        Ok(seat)
    }

    fn choose(&mut self, id: ConnectionId, name: &str) {
        if let Some(device) = self.guests.device_mut(id) {
            device.chosen = Some(name.into());
        }
    }

    fn survey(&self) -> Company {
        let person = |name: &String| {
            let holder = self.holder(name);
            Person {
                name: name.clone(),
                held: holder.is_some(),
                here: holder.is_some() && self.guests.is_here(holder),
            }
        };
        let devices = self.guests.devices.iter().filter_map(|device| {
            let token = device.guest.token()?;
            let (seats, here) = (self.held_by(token), self.guests.is_here(Some(token)));
            let claimed = device.claimed.clone();
            (here || !seats.is_empty()).then_some(ListedDevice {
                number: device.number,
                seats,
                here,
                claimed,
            })
        });
        let people = self.session.actors().iter().map(person).collect();
        Company { people, gm_here: self.guests.is_here(None), devices: devices.collect() }
    }

    /// Tells everybody but `told` of a change in who is here, if it is one that they can see.
    fn count_heads(&mut self, told: Option<ConnectionId>) {
        let now = self.survey();
        let is_news = (&now.people, now.gm_here) != (&self.company.people, self.company.gm_here);
        let is_news_to_gm = now.devices != self.company.devices;
        self.company = now;
        for id in self.guests.ids().into_iter().filter(|id| Some(*id) != told) {
            let seat = self.seat_of(id);
            if is_news || (is_news_to_gm && seat.is_gm()) {
                self.send(id, &seat, None, Content::default());
            }
        }
    }
}
