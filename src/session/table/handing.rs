//! Moving a seat to another device.

use serde_json::{Value, json};

use super::frame::Content;
use super::{ConnectionId, Table};
use crate::game::Event;
use crate::session::{Refusal, Seat};

impl Table {
    /// Asks the GM for a seat, or with no name stops asking.
    pub(super) fn claim(
        &mut self,
        from: ConnectionId,
        id: Option<&Value>,
        name: &str,
    ) -> Result<(), Refusal> {
        let seat = self.seat_of(from);
        let claimed =
            (!name.is_empty()).then(|| self.session.find_actor(name.trim_matches('"'))).transpose()?;
        if seat.is_gm() || claimed.as_ref().is_some_and(|name| seat.holds(name)) {
            return Err(Refusal::bad_command("You can act from that seat already."));
        }
        let events = claimed
            .iter()
            .map(|name| Event::new("aside", format!("You have asked the GM for {name}'s seat.")));
        let content = Content { events: events.collect(), ..Content::default() };
        if let Some(device) = self.guests.device_mut(from) {
            device.claimed = claimed;
        }
        self.count_heads(Some(from));
        self.send(from, &seat, id, content);
        Ok(())
    }

    /// Reads `NAME DEVICE`, or `NAME` alone when one device has asked for that seat.
    pub(super) fn hand(
        &mut self,
        from: ConnectionId,
        id: Option<&Value>,
        seat: &Seat,
        typed: &str,
    ) -> Result<(), Refusal> {
        if !seat.is_gm() {
            return Err(Refusal::new(
                "not_allowed",
                "Only the GM can hand out a seat. `/claim NAME` asks for one.",
            ));
        }
        let numbered =
            typed.rsplit_once(' ').and_then(|(name, number)| Some((name, number.parse::<u64>().ok()?)));
        let name =
            self.session.find_actor(numbered.map_or(typed, |(name, _)| name).trim().trim_matches('"'))?;
        let mut devices = self.guests.devices.iter_mut().filter(|device| match numbered {
            Some((_, number)) => device.number == number && device.guest.token().is_some(),
            None => device.claimed.as_ref() == Some(&name),
        });
        let (Some(device), None) = (devices.next(), devices.next()) else {
            return Err(Refusal::bad_command(
                "Type /hand NAME DEVICE, with the number of a device that is here.",
            ));
        };
        (device.claimed, device.chosen) = (None, Some(name.clone()));
        let (guest, said) = (device.guest.clone(), format!("Device {} now plays {name}.", device.number));
        self.seating.hand(&name, guest.token().unwrap_or_default(), self.session.timeline.now.entry);
        self.company = self.survey();
        for to in self.guests.ids() {
            let seat = self.seat_of(to);
            let content = match self.guests.device(to) {
                Some(device) if device.guest == guest => self.with_story(&seat, json!({})),
                _ if to == from => Content { events: vec![Event::new("aside", &said)], ..Content::default() },
                _ => Content::default(),
            };
            self.send(to, &seat, id.filter(|_| to == from), content);
        }
        Ok(())
    }
}
