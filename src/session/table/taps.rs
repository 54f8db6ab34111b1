//! A line from a connection: whether it still means what its sender meant, and telling everybody what came of it.

use serde_json::{Value, json};

use super::adviser::Topic;
use super::frame::{Content, Heading};
use super::request::Request;
use super::{ConnectionId, Table};
use crate::game::Event;
use crate::session::journal::Entry;
use crate::session::journal::is_shown;
use crate::session::{Refusal, Seat};

/// The engine's commands that a connection can give at all. The rest name files, or end the program.
pub const SHARED_COMMANDS: [&str; 24] = [
    "help", "rules", "sheet", "bag", "odds", "hint", "undo", "redo", "skip", "timeout", "pause", "roll",
    "table", "next", "gm", "note", "log", "recap", "again", "auto", "mods", "reload", "lua", "credits",
];

/// The connection that sent a line, the `id` that it gave, and the seat that it spoke from.
type Sender<'a> = (ConnectionId, Option<&'a Value>, &'a Seat);

fn too_late(message: &str) -> Refusal {
    Refusal::new("too_late", message)
}

impl Table {
    pub(super) fn tap(
        &mut self,
        from: ConnectionId,
        id: Option<&Value>,
        request: &Request,
        seat: Seat,
        line: &str,
    ) -> Result<(), Refusal> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("/claim", name) => return self.claim(from, id, name.trim()),
            ("/hand", rest) => return self.hand(from, id, &seat, rest.trim()),
            _ => {}
        }
        let command = self.session.engine_command(line)?.map(|(command, _)| command.name());
        let tap = request
            .step
            .map(|step| (step, request.seat.clone().or(request.acting_for.clone()), line.to_owned()));
        if tap.is_some() && self.guests.device(from).is_some_and(|device| device.last_tap == tap) {
            return Err(Refusal::new("repeated", "That is already done."));
        }
        self.check_in_time(request, command, line)?;
        match command {
            Some("odds" | "hint") => return self.enquire(from, id, seat, Topic::Line(line.into())),
            Some(name) if !SHARED_COMMANDS.contains(&name) => {
                let message = format!("`{name}` works only at the host's own keyboard, in `sporran play`.");
                return Err(Refusal::new("not_allowed", message));
            }
            _ => {}
        }
        let step = self.step();
        let is_taken = self.play(Some((from, id, &seat)), line) && self.step() > step;
        if is_taken && let Some(device) = self.guests.device_mut(from) {
            device.last_tap = tap;
        }
        if is_taken && command == Some("reload") {
            self.queries.take_up_rules(&self.session);
        }
        Ok(())
    }

    /// Refuses a line that was meant for a moment that has passed.
    fn check_in_time(&self, request: &Request, command: Option<&str>, line: &str) -> Result<(), Refusal> {
        let is_reroll = command == Some("gm") && line.to_lowercase().ends_with(" reroll");
        let is_about_last_command = is_reroll || matches!(command, Some("undo" | "redo"));
        if is_about_last_command && request.step.is_some_and(|step| step != self.step()) {
            return Err(too_late("Something else has happened since. Look, and try again."));
        }
        match request.serial {
            _ if !matches!(command, None | Some("skip" | "timeout" | "pause")) => Ok(()),
            Some(Some(serial)) if Some(serial) != self.asking.serial() => {
                Err(too_late("That question has closed."))
            }
            Some(None) if self.asking.serial().is_some() => Err(Refusal::new(
                "question_open",
                "A question has come up first. Try again once it is answered.",
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn time_out(&mut self) {
        let is_optional = self.session.question().is_some_and(|question| question.optional);
        if !(is_optional && self.play(None, "/timeout")) {
            // It needs an answer, so it stays open with no clock.
            self.tell_all(None, &[]);
        }
    }

    /// Sends a line to the session, and says whether it was taken. With no sender it is the clock's.
    fn play(&mut self, sender: Option<Sender>, line: &str) -> bool {
        let (step, mut actors) = (self.step(), self.session.actors().to_vec());
        let maker = self.maker(sender);
        let seat = sender.map(|(_, _, seat)| seat.clone()).unwrap_or_default();
        self.session.casts = Some(Vec::new());
        let reply = self.session.send_from(&seat, line);
        let casts = self.session.casts.take().unwrap_or_default();
        let entries = if self.step() > step {
            self.session.log_entries((self.step() - step) as usize)
        } else {
            Vec::new()
        };
        if self.session.timeline.now.entry >= step {
            // A bot takes many steps in one line, and names can change hands between them.
            for (entry, from, after) in casts {
                self.seating.follow(from, entry, &actors, &after, maker.as_deref());
                actors = after;
            }
            if self.session.question().is_some() && self.session.awaits_newcomer() {
                self.seating.newcomer = maker;
            }
            if let Some((id, _, _)) = sender {
                self.follow_whoever_is_up(id);
            }
        }
        if !entries.is_empty() {
            (self.views, self.common) = Default::default();
            self.asking.follow(&self.session);
            self.company = self.survey();
        }
        if let Some((to, id, asked_as)) = sender {
            let seat = self.seat_after(to, asked_as, step);
            let mut content = self.news(&seat, &entries);
            if entries.is_empty() || (seat.is_gm() && reply.ok) {
                content.events = reply.events;
                content.events.retain(|event| seat.sees(event, step));
            }
            self.send(to, &seat, id, Content { error: reply.error.clone(), ..content });
        }
        if !entries.is_empty() {
            self.tell_all(sender.map(|(id, _, _)| id), &entries);
        }
        if let Some(refusal) =
            reply.error.filter(|refusal| refusal.is_fault() && (sender.is_none() || !seat.is_gm()))
        {
            self.tell_gm(Event::new("error", refusal.message).with(json!({ "code": refusal.code })));
        }
        reply.ok
    }

    /// The device that gets any actor that this line makes: that which gave the command, not an answer to it.
    fn maker(&self, sender: Option<Sender>) -> Option<String> {
        let by = &self.session.timeline.now.by;
        let token = match (self.session.question(), &by.actor) {
            (None, _) => self.guests.device(sender?.0)?.guest.token(),
            (Some(_), _) if !by.is_player => None,
            (Some(_), Some(actor)) => self.holder(actor),
            (Some(_), None) => self.seating.newcomer.as_deref(),
        };
        token.map(String::from)
    }

    /// A device with several seats goes on as whichever last joined or acted.
    fn follow_whoever_is_up(&mut self, id: ConnectionId) {
        let seat = self.seat_of(id);
        let candidates = [self.session.who_is_up(), self.session.timeline.now.by.actor.as_deref()];
        let own = candidates.into_iter().flatten().find(|name| seat.holds(name)).map(String::from);
        if let Some(name) = own {
            self.choose(id, &name);
        }
    }

    /// A line can change the seats that its own sender holds.
    pub(super) fn seat_after(&self, id: ConnectionId, asked_as: &Seat, step: u64) -> Seat {
        let own = self.seat_of(id);
        if own.is_gm() { self.session.seat_after(asked_as, step) } else { own }
    }

    fn news(&self, seat: &Seat, entries: &[Entry]) -> Content {
        let known: Vec<_> = entries.iter().filter_map(|entry| seat.recall(entry.clone())).collect();
        let entry = known.first().map(Heading::of);
        Content {
            entry,
            events: known.into_iter().flat_map(|entry| entry.events).filter(is_shown).collect(),
            ..Content::default()
        }
    }

    fn tell_all(&mut self, but: Option<ConnectionId>, entries: &[Entry]) {
        for id in self.guests.ids().into_iter().filter(|id| Some(*id) != but) {
            let seat = self.seat_of(id);
            self.send(id, &seat, None, self.news(&seat, entries));
        }
    }

    fn tell_gm(&mut self, event: Event) {
        for id in self.guests.ids() {
            let seat = self.seat_of(id);
            if seat.is_gm() {
                self.send(id, &seat, None, Content { events: vec![event.clone()], ..Content::default() });
            }
        }
    }
}
