//! What a seat may know of the log.

use crate::game::Event;
use crate::session::giver::{Giver, Privacy};
use crate::session::journal::{Entry, Kind};
use crate::session::seat::Seat;

/// These repeat what a player or a bot typed.
const QUOTATIONS: [&str; 2] = ["words", "command"];

impl Seat {
    /// What is left of an entry for this seat, if anything.
    pub(in crate::session) fn recall(&self, mut entry: Entry) -> Option<Entry> {
        if self.is_gm() {
            return Some(entry);
        }
        let (number, is_secret) = (entry.number, !entry.privacy.is_open());
        let is_own = entry.by.actor.as_ref().is_some_and(|actor| self.held_at(actor, number));
        let is_engines = entry.kind == Some(Kind::Engine);
        entry.events = match (entry.kind, entry.privacy) {
            (Some(Kind::Missing), _) => return Some(entry),
            (Some(Kind::Engine), _) => {
                entry.events.into_iter().filter_map(|event| remark(event, is_secret)).collect()
            }
            (_, Privacy::Whole) => entry.events.into_iter().filter(|event| event.kind == "ending").collect(),
            _ => entry.events,
        };
        entry.events.retain(|event| self.sees(event, number));
        // The GM's code and file names are none of the story.
        let is_gms_own = !entry.by.is_player && (is_engines || is_code(&entry.typed));
        if is_secret && !is_own {
            // A bot tells its answers as asides.
            let is_bots =
                |event: &Event| entry.typed == "auto" && event.kind == "aside" && event.to.is_empty();
            entry.events.retain(|event| !QUOTATIONS.contains(&event.kind.as_str()) && !is_bots(event));
            (entry.typed, entry.by) = (String::new(), Giver { is_player: true, actor: None });
        } else if is_gms_own {
            entry.typed.clear();
        }
        (!entry.events.is_empty() || !entry.typed.is_empty()).then_some(entry)
    }
}

fn is_code(typed: &str) -> bool {
    typed
        .trim_start_matches(['/', ' '])
        .split_whitespace()
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("lua"))
}

/// What players hear of the engine's own remarks. An undo quotes the line that it takes back.
fn remark(event: Event, is_secret: bool) -> Option<Event> {
    let text = match event.kind.as_str() {
        "undo" if is_secret => "The GM takes back the last command.",
        "redo" if is_secret => "The GM puts back what was undone.",
        "reload" => "The GM has reloaded the rules.",
        "undo" | "redo" | "pause" => return Some(event),
        _ => return None,
    };
    Some(Event::new(&event.kind, text))
}
