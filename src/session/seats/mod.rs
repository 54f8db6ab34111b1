//! Seats: who a line comes from, what they may do, and what they are shown.
//!
//! All that goes to a player passes through [`Seat`]: it filters events, questions and refusals, and in
//! `past.rs` the log. `rights.rs` says what a player may ask for, and it is a list of what is allowed.

mod past;
mod rights;

use std::borrow::Cow;

use serde_json::{Value, json};

use super::seat::{Seat, Tenure};
use super::{Giver, Refusal, Reply, Session};
use crate::game::{Page, Question};
use crate::text::{did_you_mean, excerpt};

impl Session {
    /// The names of the characters. Each is a seat.
    pub fn actors(&self) -> &[String] {
        &self.scene.cast(&self.game).actors
    }

    /// Whether the game has characters at all. If not, its players share one seat.
    pub fn has_actors(&self) -> bool {
        self.scene.cast(&self.game).has_actors
    }

    /// The character who acts when a command names none.
    pub fn who_is_up(&self) -> Option<&str> {
        self.scene.state.actor()
    }

    /// True from the first `only_for` or `ask_all` until the ending.
    pub fn has_secret(&self) -> bool {
        self.scene.state.has_secret()
    }

    /// The open question, as the GM sees it.
    pub fn question(&self) -> Option<&Question> {
        self.scene.waiting.as_ref().map(|waiting| &waiting.question)
    }

    pub(super) fn find_actor(&self, name: &str) -> Result<String, Refusal> {
        let wanted = name.trim().to_lowercase();
        self.actors().iter().find(|actor| actor.to_lowercase() == wanted).cloned().ok_or_else(|| {
            let hint = did_you_mean(name, self.actors());
            Refusal::new("no_seat", format!("Nobody is called \"{}\".{hint}", excerpt(name)))
        })
    }

    /// The player of an actor. Any other name is somebody who has yet to join.
    pub fn seat(&self, name: &str) -> Seat {
        let Ok(name) = self.find_actor(name) else { return Seat { is_newcomer: true, ..Seat::onlooker() } };
        Seat {
            giver: Giver { is_player: true, actor: Some(name.clone()) },
            tenures: vec![Tenure { name: name.clone(), entries: 0..u64::MAX }],
            held: vec![name],
            is_newcomer: false,
        }
    }

    /// A seat made by name, after a line that it sent from log entry `step` on may have made or renamed its actor.
    pub(super) fn seat_after(&self, seat: &Seat, step: u64) -> Seat {
        let (now, is_there) =
            (&self.timeline.now, seat.actor().is_some_and(|name| self.find_actor(name).is_ok()));
        match &now.by.actor {
            Some(name) if !seat.is_gm() && !is_there && now.entry >= step => self.seat(name),
            _ => seat.clone(),
        }
    }

    /// Takes a line from a seat, which may do only what is its to do, and replies with only what it may see.
    pub fn send_as(&mut self, seat: &Seat, line: &str) -> Reply {
        let step = self.journal.len();
        let reply = self.send_from(seat, line);
        self.shown_to(&self.seat_after(seat, step), reply)
    }

    /// The reply to a seat's request that could not even be read.
    pub fn refuse_as(&mut self, seat: &Seat, refusal: Refusal) -> Reply {
        let reply = self.refuse(refusal);
        self.shown_to(seat, reply)
    }

    fn shown_to(&self, seat: &Seat, mut reply: Reply) -> Reply {
        reply.events.retain(|event| seat.sees(event, self.journal.len()));
        reply.error = reply.error.map(|refusal| seat.hear(refusal));
        reply.question = self.question_for(seat).cloned();
        if let Cow::Owned(view) = self.view_for(self.viewer(seat)) {
            reply.view = view;
        }
        reply
    }

    /// Looks at the game with a seat's own actor up, since what is open to somebody else could give them away.
    pub(super) fn as_if_up<T>(
        &mut self,
        seat: &Seat,
        look: impl FnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if seat.actor().is_none() && (seat.is_gm() || !self.has_secret()) {
            return look(self);
        }
        let mut scene = self.scene.clone();
        scene.state = self.game.with_up(&scene.state, seat.actor())?;
        if scene.waiting.is_none() {
            scene.before = scene.state.clone();
        }
        let real = std::mem::replace(&mut self.scene, scene);
        let result = look(self);
        self.scene = real;
        result
    }

    pub(super) fn question_for(&self, seat: &Seat) -> Option<&Question> {
        let (question, now) = (self.question()?, &self.timeline.now);
        let is_gms_own = now.is_override() || (question.is_argument && now.by.is_default());
        let is_withheld = is_gms_own && question.who.is_empty() && self.has_secret() && !seat.is_gm();
        (seat.sees_question(question) && !is_withheld).then_some(question)
    }

    /// Whom the `view` hook is asked about for this seat. None when that would give the GM's view anyway.
    pub(super) fn viewer<'a>(&self, seat: &'a Seat) -> Option<&'a str> {
        seat.viewer().filter(|_| !self.scene.cast(&self.game).is_view_shared)
    }

    /// A view that fails for one seat is empty. Its sheet says so.
    pub(super) fn view_for(&self, viewer: Option<&str>) -> Cow<'_, Value> {
        match viewer {
            Some(_) => Cow::Owned(self.game.view(&self.scene.state, viewer).unwrap_or_else(|_| json!({}))),
            None => Cow::Borrowed(&self.scene.view),
        }
    }

    /// The sender's own sheet, or that of an actor whom they may speak for.
    pub(super) fn sheet(&mut self, name: &str, _: &str) -> Result<(), Refusal> {
        let named = (!name.is_empty()).then(|| self.own_actor(name)).transpose()?;
        let mut events =
            self.game.show(&self.scene.state, Page::Sheet(named.as_deref().or(self.seat.viewer())))?;
        for event in events.iter_mut().filter(|event| event.to.is_empty() && self.has_secret()) {
            event.to.extend(named.clone());
        }
        self.events.extend(events);
        Ok(())
    }
}
