//! Telling what has happened: `note`, `log` and `recap`.

use super::journal::{self, Entry, Kind};
use super::{Refusal, Session};
use crate::game::Event;

const USUAL_LOG_LENGTH: usize = 10;
const RECAP_COMMANDS: usize = 2;
const RECAP_NOTES: usize = 3;

fn replay(entries: Vec<Entry>) -> impl Iterator<Item = Event> {
    entries.into_iter().flat_map(|entry| {
        let is_shown = !entry.typed.is_empty() && entry.kind != Some(Kind::Note);
        let audience: Vec<String> = entry.by.actor.filter(|_| !entry.privacy.is_open()).into_iter().collect();
        let command = Event { to: audience, ..Event::new("command", &entry.typed) };
        // They are shown as plain history, so that no program takes them for what has just happened.
        let past = move |event: Event| match entry.kind {
            Some(Kind::Missing) => event,
            _ => Event { to: event.to.clone(), ..Event::new("log", &event.text) }
                .with(serde_json::json!({ "event": event })),
        };
        is_shown
            .then_some(command)
            .into_iter()
            .chain(entry.events.into_iter().filter(journal::is_shown))
            .map(past)
    })
}

impl Session {
    /// The last `most` commands that stand, with their answers and the notes among them, oldest first. The
    /// log is read from its end, so its length does not matter.
    pub fn story(&self, most: usize) -> Vec<Entry> {
        self.journal.story(self.timeline.now.entry, most)
    }

    /// The last `most` entries of every kind, those that were undone too, oldest first.
    pub fn log_entries(&self, most: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        self.journal.walk_back(|entry| {
            entries.push(entry);
            entries.len() < most
        });
        entries.reverse();
        entries
    }

    pub(super) fn note(&mut self, text: &str, typed: &str) -> Result<(), Refusal> {
        self.remark(Kind::Note, typed, Event::new("note", text));
        Ok(())
    }

    pub(super) fn log(&mut self, count: &str, _: &str) -> Result<(), Refusal> {
        let most = match count {
            "" => USUAL_LOG_LENGTH,
            "all" => usize::MAX,
            count => count.parse().map_err(|_| Refusal::bad_command("Type: log, or log 20, or log all"))?,
        };
        let mut entries = Vec::new();
        self.journal.walk_back(|entry| {
            entries.extend(self.seat.recall(entry));
            entries.len() < most
        });
        entries.reverse();
        self.events.extend(replay(entries));
        Ok(())
    }

    /// The latest notes and commands, and the sheet.
    pub(super) fn recap(&mut self) -> Result<(), Refusal> {
        const SEARCHED: usize = 500;
        let mut recent: Vec<_> =
            self.story(SEARCHED).into_iter().filter_map(|entry| self.seat.recall(entry)).collect();
        let start_of_last = |count: usize, kind: Option<Kind>| {
            recent
                .iter()
                .filter(|entry| entry.kind == kind)
                .nth_back(count - 1)
                .map_or(0, |entry| entry.number)
        };
        let (commands, notes) =
            (start_of_last(RECAP_COMMANDS, None), start_of_last(RECAP_NOTES, Some(Kind::Note)));
        // A gap may have held either.
        recent.retain(|entry| match entry.kind {
            Some(Kind::Note) => entry.number >= notes,
            Some(Kind::Missing) => entry.number >= notes.min(commands),
            _ => entry.number >= commands,
        });
        self.say("heading", "The story so far")?;
        self.events.extend(replay(recent));
        // A sheet that fails must not keep `load` from a good save.
        self.sheet("", "").or_else(|refusal| self.say("notice", &refusal.message))
    }

    /// Repeats what the story says of its gaps, for someone who has only had it written to a file.
    pub(super) fn warn_of_gaps(&mut self) {
        let gaps = self.story(usize::MAX).into_iter().filter(|entry| entry.kind == Some(Kind::Missing));
        self.events.extend(gaps.flat_map(|gap| gap.events));
    }
}
