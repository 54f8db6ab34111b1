//! Who is at the table.

use std::collections::BTreeMap;

use serde::Serialize;

/// Who a connection is.
#[derive(Clone, Debug, PartialEq)]
pub enum Guest {
    /// Whoever has the GM's link.
    Gm,
    /// A device, known by its token.
    Player(String),
}

impl Guest {
    pub(super) fn token(&self) -> Option<&str> {
        match self {
            Self::Gm => None,
            Self::Player(token) => Some(token),
        }
    }
}

/// Names a connection while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(u64);

/// What the connections with one token share.
pub struct Device {
    pub guest: Guest,
    pub number: u64,
    /// Which of several seats it used last.
    pub chosen: Option<String>,
    /// The seat that it has asked the GM for.
    pub claimed: Option<String>,
    /// Its last line that was taken, after the step and the seat that the request named.
    pub last_tap: Option<(u64, Option<String>, String)>,
}

#[derive(PartialEq, Serialize)]
pub struct Person {
    pub name: String,
    pub held: bool,
    pub here: bool,
}

#[derive(PartialEq, Serialize)]
pub struct ListedDevice {
    pub number: u64,
    pub seats: Vec<String>,
    pub here: bool,
    pub claimed: Option<String>,
}

/// Who is here, as frames tell it.
#[derive(Default)]
pub struct Company {
    pub people: Vec<Person>,
    pub gm_here: bool,
    /// For the GM.
    pub devices: Vec<ListedDevice>,
}

#[derive(Default)]
pub struct Guests {
    connections: BTreeMap<ConnectionId, Guest>,
    pub devices: Vec<Device>,
    connections_made: u64,
    devices_seen: u64,
}

impl Guests {
    pub fn admit(&mut self, guest: Guest) -> ConnectionId {
        if self.devices.iter().all(|device| device.guest != guest) {
            self.devices_seen += u64::from(guest != Guest::Gm);
            let number = if guest == Guest::Gm { 0 } else { self.devices_seen };
            self.devices.push(Device {
                guest: guest.clone(),
                number,
                chosen: None,
                claimed: None,
                last_tap: None,
            });
        }
        self.connections_made += 1;
        self.connections.insert(ConnectionId(self.connections_made), guest);
        ConnectionId(self.connections_made)
    }

    /// A device that has gone is remembered while it holds a seat.
    pub fn dismiss(&mut self, id: ConnectionId, holds_seat: impl Fn(&Guest) -> bool) {
        self.connections.remove(&id);
        let connections = &self.connections;
        self.devices.retain(|device| {
            connections.values().any(|guest| *guest == device.guest) || holds_seat(&device.guest)
        });
    }

    pub fn ids(&self) -> Vec<ConnectionId> {
        self.connections.keys().copied().collect()
    }

    pub fn is_here(&self, token: Option<&str>) -> bool {
        self.connections.values().any(|guest| guest.token() == token)
    }

    pub fn device(&self, id: ConnectionId) -> Option<&Device> {
        let guest = self.connections.get(&id)?;
        self.devices.iter().find(|device| device.guest == *guest)
    }

    pub fn device_mut(&mut self, id: ConnectionId) -> Option<&mut Device> {
        let guest = self.connections.get(&id)?;
        self.devices.iter_mut().find(|device| device.guest == *guest)
    }
}
