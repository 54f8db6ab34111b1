//! The log: one JSON line for each request that changed something. It is history only, and is never replayed.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::giver::{Giver, Privacy};
use super::store::Store;
use super::weight::{MOST_WEIGHT, parse};
use crate::game::Event;
use crate::text::printable;

/// Most often only the last entry is wanted.
const FIRST_BLOCK_BYTES: u64 = 4 << 10;
const BLOCK_BYTES: u64 = 64 << 10;
/// How much of its end is ever read.
const MOST_LOG_BYTES: u64 = 256 << 20;
/// Of its text, by the time that an entry has been shown.
const COPIES: usize = 4;
/// So that a log of nothing but damage is soon given up.
const DAMAGED_LINE_WEIGHT: usize = 1000;
/// How much a game with no save remembers.
const MOST_UNWRITTEN_BYTES: usize = 64 << 20;

/// What an entry is, if it is not a command of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// The answer to a command's question.
    Answer,
    /// A line that a player added to the story.
    Note,
    /// Undo, `next`, `reload` and the like.
    Engine,
    /// It stands in for entries that cannot be read, and its one event says so.
    #[serde(skip_deserializing)]
    Missing,
}

/// One request that changed something, and what came of it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// Its place in the log, from 0 for the game's opening.
    pub number: u64,
    /// The step before this one. Following these back from a position leaves out what was undone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    /// `None` for a command of the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    /// The line as it was sent.
    pub typed: String,
    /// What happened.
    pub events: Vec<Event>,
    /// Who sent it.
    #[serde(default, skip_serializing_if = "Giver::is_default")]
    pub by: Giver,
    /// What players may know of it.
    #[serde(default, skip_serializing_if = "Privacy::is_open")]
    pub privacy: Privacy,
}

impl Entry {
    fn missing(numbers: Range<u64>) -> Self {
        let entries = match numbers.end - numbers.start {
            1 => "one entry".into(),
            count => format!("{count} entries"),
        };
        let text = format!("Some of the story is missing: {entries} of the log cannot be read.");
        let events = vec![Event::new("notice", text)];
        Self { number: numbers.start, kind: Some(Kind::Missing), events, ..Self::default() }
    }

    /// A log may come from anyone, and its text goes to terminals.
    fn made_printable(mut self) -> Self {
        for text in self.events.iter_mut().map(|event| &mut event.text).chain([&mut self.typed]) {
            if let std::borrow::Cow::Owned(safe) = printable(text) {
                *text = safe;
            }
        }
        self
    }
}

#[derive(Default)]
pub struct Journal {
    /// Has the entries from before `unwritten`.
    store: Option<Rc<dyn Store>>,
    unwritten: VecDeque<String>,
    unwritten_bytes: usize,
    len: u64,
    /// Whether anything was appended since this was last cleared.
    pub is_changed: bool,
}

impl Journal {
    pub fn opening_with(events: &[Event]) -> Self {
        let mut journal = Self::default();
        journal.append(&Entry { events: events.into(), ..Entry::default() });
        journal
    }

    /// Goes on with the log of a save that has `len` entries.
    pub fn resume(store: Rc<dyn Store>, len: u64) -> Self {
        Self { store: Some(store), len, ..Self::default() }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn append(&mut self, entry: &Entry) {
        // Each line begins with its line feed, so one that a crash cut short spoils no other.
        let line = format!("\n{}", serde_json::to_string(entry).expect("an entry has only string keys"));
        while self.unwritten_bytes > MOST_UNWRITTEN_BYTES {
            self.unwritten_bytes -= self.unwritten.pop_front().map_or(0, |line| line.len());
        }
        self.unwritten_bytes += line.len();
        self.unwritten.push_back(line);
        self.len += 1;
        self.is_changed = true;
    }

    /// Goes back to `len` entries. Any that reached the store are outranked by later ones of their number.
    pub fn truncate(&mut self, len: u64) {
        for _ in len..self.len {
            self.unwritten_bytes -= self.unwritten.pop_back().map_or(0, |line| line.len());
        }
        self.len = len;
    }

    fn unwritten_text(&self) -> String {
        self.unwritten.iter().map(String::as_str).collect()
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Some(store) = &self.store {
            store.append_log(self.unwritten_text().as_bytes())?;
            (self.unwritten, self.unwritten_bytes) = Default::default();
        }
        Ok(())
    }

    /// The same log, kept in `target` in place of what that held.
    pub fn copy_to(&self, target: Rc<dyn Store>) -> io::Result<Self> {
        let written =
            self.store.as_ref().map(|store| store.read_log(readable_part(&**store)?)).transpose()?;
        target.clear_log()?;
        target.append_log(&written.unwrap_or_default())?;
        target.append_log(self.unwritten_text().as_bytes())?;
        Ok(Self::resume(target, self.len))
    }

    /// Shows `take` the lines from last to first, until it returns false. It reads no more than that needs.
    fn lines_back(&self, mut take: impl FnMut(&[u8]) -> bool) -> io::Result<()> {
        let wants_more = self.unwritten.iter().rev().all(|line| take(line.as_bytes()));
        let Some(store) = self.store.as_ref().filter(|_| wants_more) else { return Ok(()) };
        let (mut left, mut unread) = (readable_part(&**store)?, Vec::new());
        let mut block_bytes = FIRST_BLOCK_BYTES;
        while !left.is_empty() {
            // Growing with an unfinished line keeps a very long one from being copied over and over.
            let start = left.end.saturating_sub(block_bytes.max(unread.len() as u64)).max(left.start);
            block_bytes = BLOCK_BYTES;
            let mut block = store.read_log(start..left.end)?;
            left.end = start;
            block.append(&mut unread);
            // An editor may change the line endings, and a power cut may leave zeros.
            let mut lines = block.split(|byte| matches!(byte, b'\n' | b'\r' | 0));
            if !left.is_empty() {
                unread = lines.next().unwrap_or_default().into();
            }
            if !lines.rev().all(|line| !line.contains(&b'{') || take(line)) {
                break;
            }
        }
        Ok(())
    }

    /// Shows `take` the entries from newest to oldest, until it returns false. Each gap is shown as one
    /// entry of [`Kind::Missing`].
    pub fn walk_back(&self, mut take: impl FnMut(Entry) -> bool) {
        let (mut below, mut room, mut wants_more) = (self.len, MOST_WEIGHT, true);
        // What cannot be read is a gap like any other.
        let _ = self.lines_back(|line| {
            let line = String::from_utf8_lossy(line);
            let parsed = parse::<Entry>(line.trim_start_matches('\u{feff}').as_bytes());
            room = room.saturating_sub(
                parsed.as_ref().map_or(DAMAGED_LINE_WEIGHT, |(_, weight)| weight + COPIES * line.len()),
            );
            if let Some((entry, _)) = parsed.ok().filter(|(entry, _)| entry.number < below && room > 0) {
                let gap = entry.number + 1..std::mem::replace(&mut below, entry.number);
                wants_more = (gap.is_empty() || take(Entry::missing(gap))) && take(entry.made_printable());
            }
            wants_more && below > 0 && room > 0
        });
        if wants_more && below > 0 {
            take(Entry::missing(0..below));
        }
    }

    /// The notes, the gaps, and the steps that led to entry `last`, oldest first. It stops after `most` commands.
    pub fn story(&self, last: u64, most: usize) -> Vec<Entry> {
        let (mut story, mut wanted, mut commands) = (Vec::new(), Some(last), 0);
        // With a step lost, the story picks up at the step before it, less the commands that were then undone.
        let (mut is_lost, mut undone) = (false, 0isize);
        self.walk_back(|entry| {
            match entry.kind {
                Some(Kind::Note) => story.push(entry),
                Some(Kind::Missing) => {
                    is_lost |= wanted.is_some_and(|wanted| wanted >= entry.number);
                    story.push(entry);
                }
                Some(Kind::Engine) if is_lost => {
                    let is = |kind| isize::from(entry.events.iter().any(|event| event.kind == kind));
                    undone += is("undo") - is("redo");
                }
                None | Some(Kind::Answer) if is_lost || wanted == Some(entry.number) => {
                    (wanted, is_lost) = (entry.after, false);
                    if undone > 0 {
                        undone -= isize::from(entry.kind.is_none());
                    } else {
                        commands += usize::from(entry.kind.is_none());
                        story.push(entry);
                    }
                }
                _ => {}
            }
            commands < most
        });
        story.reverse();
        story
    }
}

fn readable_part(store: &dyn Store) -> io::Result<Range<u64>> {
    store.log_len().map(|len| len.saturating_sub(MOST_LOG_BYTES)..len)
}

/// A player's own words are logged as an event, for the story. Whoever typed them need not see them again.
pub fn is_shown(event: &Event) -> bool {
    event.kind != "words"
}
