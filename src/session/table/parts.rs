//! What a table is made of. The files beside this one give it its methods.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::Serialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::adviser::Queries;
use super::asking::Asking;
use super::guests::{Company, ConnectionId, Guests};
use super::seating::Seating;
use crate::game::Event;
use crate::session::{Refusal, Session};

/// Frames to send, in order, each with the connection that it is for.
pub type Frames = Vec<(ConnectionId, String)>;

/// The players' link, for the GM to pass on.
#[derive(Clone, Debug, Serialize)]
pub struct Invite {
    /// As the host sees it.
    pub url: String,
    /// Relative to the GM's link, which holds behind a proxy too.
    pub path: String,
}

/// One game, and everybody who is connected to it.
pub struct Table {
    pub(super) session: Session,
    pub(super) seating: Seating,
    pub(super) guests: Guests,
    pub(super) company: Company,
    pub(super) asking: Asking,
    pub(super) views: Views,
    pub(super) common: Common,
    pub(super) queries: Queries,
    /// Warnings from the opening, for the GM.
    pub(super) notices: Vec<Event>,
    /// The frames of the call in hand.
    pub(super) outbox: Frames,
    /// For the GM's opening frame.
    pub invite: Option<Invite>,
}

/// The views of the game as it stands, as JSON. Most games show every seat the same one.
pub type Views = Vec<(Option<String>, Rc<RawValue>)>;

/// The parts of a panel that are the same for every seat, as the game stands.
#[derive(Default)]
pub struct Common {
    pub about: OnceCell<Value>,
    pub topics: OnceCell<Value>,
    /// In a game whose sheet is.
    pub sheet: OnceCell<Result<Vec<Event>, Refusal>>,
}
