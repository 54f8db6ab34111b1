//! Who is speaking or looking, and the one place that says what they may see.

use std::ops::Range;

use super::giver::Giver;
use super::reply::Refusal;
use crate::game::{Event, Question};

/// A name, and the log entries during which it was this player's. Another's actor may bear it before or after.
#[derive(Clone, Debug)]
pub(super) struct Tenure {
    pub name: String,
    pub entries: Range<u64>,
}

/// Whoever a line comes from, or a reply goes to. The default is the GM.
#[derive(Clone, Debug, Default)]
pub struct Seat {
    pub(super) giver: Giver,
    /// The actors that a player holds now.
    pub(super) held: Vec<String>,
    pub(super) tenures: Vec<Tenure>,
    /// Whether the latest command is this player's, when it came from somebody with no actor.
    pub(super) is_newcomer: bool,
}

/// These tell of the state or the host's files, whatever the rules meant to show.
const FOR_THE_GM: [&str; 7] = ["error", "queue", "lua", "print", "notice", "mod", "loaded"];

impl Seat {
    /// A player who holds no actor.
    pub fn onlooker() -> Self {
        Self { giver: Giver { is_player: true, actor: None }, ..Self::default() }
    }

    /// The GM, acting or answering for an actor.
    pub fn gm_for(actor: &str) -> Self {
        Self { giver: Giver { is_player: false, actor: Some(actor.into()) }, ..Self::default() }
    }

    pub(super) fn is_gm(&self) -> bool {
        !self.giver.is_player
    }

    pub(super) fn actor(&self) -> Option<&str> {
        self.giver.actor.as_deref()
    }

    /// As the game's hooks know it: "" for a player with no actor, and none for the GM.
    pub(super) fn viewer(&self) -> Option<&str> {
        self.actor().or(self.giver.is_player.then_some(""))
    }

    pub(super) fn holds(&self, name: &str) -> bool {
        self.held.iter().any(|held| held == name)
    }

    pub(super) fn held_at(&self, name: &str, entry: u64) -> bool {
        self.tenures.iter().any(|tenure| tenure.name == name && tenure.entries.contains(&entry))
    }

    /// Whether it is among `to`, which is everybody when it is empty.
    fn is_among(&self, to: &[String]) -> bool {
        self.is_gm() || to.is_empty() || to.iter().any(|name| self.holds(name))
    }

    /// `entry` is the number of the log entry that holds the event.
    pub(super) fn sees(&self, event: &Event, entry: u64) -> bool {
        let is_addressed = || event.to.is_empty() || event.to.iter().any(|name| self.held_at(name, entry));
        // One from the log was judged by its own entry.
        self.is_gm() || event.kind == "log" || (!FOR_THE_GM.contains(&event.kind.as_str()) && is_addressed())
    }

    pub(super) fn sees_question(&self, question: &Question) -> bool {
        self.is_among(&question.to)
    }

    /// A player is told the cause only when the rules meant it for them.
    pub(super) fn hear(&self, refusal: Refusal) -> Refusal {
        let message = match refusal.code.as_str() {
            _ if self.is_gm() => return refusal,
            "script_error" => "A rule has a mistake, so nothing has changed. The GM can see what it is.",
            "bad_queue" => "What the GM had decided could not come up. Try again.",
            _ if refusal.is_fault() => "The game's files have a fault. The GM can see what it is.",
            _ if self.is_among(&refusal.to) => return refusal,
            _ => return Refusal::new("refused", "That cannot be done now."),
        };
        Refusal::new(&refusal.code, message)
    }
}
