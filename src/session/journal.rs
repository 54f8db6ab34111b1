//! The log: one JSON line for each request that changed something. It is history only, and is never replayed.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use serde::{Deserialize, Serialize};

use super::{Refusal, Session};
use crate::game::Event;

const USUAL_LOG_LENGTH: usize = 10;
const RECAP_COMMANDS: usize = 2;
const RECAP_NOTES: usize = 3;
const BLOCK_BYTES: u64 = 64 << 10;

/// What an entry is, if it is not a command of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Answer,
    Note,
    /// Undo, `next`, `reload` and the like.
    Engine,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Entry {
    pub number: u64,
    /// The step before this one. Following these back from a position leaves out what was undone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<Kind>,
    pub typed: String,
    pub events: Vec<Event>,
}

#[derive(Default)]
pub struct Journal {
    /// With a file, the lines that have yet to reach it. Without, all of them.
    lines: Vec<String>,
    file: Option<File>,
    len: u64,
    /// Whether anything was appended since this was last cleared.
    pub is_changed: bool,
}

impl Journal {
    pub fn opening_with(events: &[Event]) -> Self {
        let mut journal = Self::default();
        journal.append(&Entry {
            number: 0,
            after: None,
            kind: None,
            typed: String::new(),
            events: events.into(),
        });
        journal
    }

    /// Goes on with the log of a save that has `len` entries.
    pub fn resume(file: File, len: u64) -> Self {
        Self { lines: Vec::new(), file: Some(file), len, is_changed: false }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn append(&mut self, entry: &Entry) {
        self.lines.push(serde_json::to_string(entry).expect("an entry has only string keys"));
        self.len += 1;
        self.is_changed = true;
    }

    /// Goes back to `len` entries. Any that reached the file are outranked by later ones of their number.
    pub fn truncate(&mut self, len: u64) {
        self.lines.truncate(self.lines.len().saturating_sub((self.len - len) as usize));
        self.len = len;
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if let Some(file) = &mut self.file {
            // Each line begins with its line feed, so one that a crash cut short spoils no other.
            file.write_all(self.lines.iter().flat_map(|line| ["\n", line]).collect::<String>().as_bytes())?;
            self.lines.clear();
        }
        Ok(())
    }

    /// The same log, kept in `file` from now on.
    pub fn copy_to(&self, file: File) -> io::Result<Self> {
        let copy = self.detached()?;
        file.set_len(0)?;
        Ok(Self { file: Some(file), ..copy })
    }

    /// Another handle on the file, which shares its lock.
    pub fn share_file(&self) -> io::Result<File> {
        self.file.as_ref().ok_or(io::ErrorKind::NotFound)?.try_clone()
    }

    /// The same log, kept in memory.
    pub fn detached(&self) -> io::Result<Self> {
        let mut lines = Vec::new();
        self.lines_back(|line| {
            lines.push(line.to_owned());
            true
        })?;
        lines.reverse();
        Ok(Self { lines, file: None, len: self.len, is_changed: false })
    }

    /// Shows `take` the lines from last to first, until it returns false. It reads no more than that needs.
    fn lines_back(&self, mut take: impl FnMut(&str) -> bool) -> io::Result<()> {
        let wants_more = self.lines.iter().rev().all(|line| take(line));
        let Some(mut file) = self.file.as_ref().filter(|_| wants_more) else { return Ok(()) };
        let (mut start, mut unread) = (file.metadata()?.len(), Vec::new());
        while start > 0 {
            // Growing with an unfinished line keeps a very long one from being copied over and over.
            let size = start.min(BLOCK_BYTES.max(unread.len() as u64));
            start -= size;
            let mut block = vec![0; size as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut block)?;
            block.append(&mut unread);
            let mut lines = block.split(|byte| *byte == b'\n');
            if start > 0 {
                unread = lines.next().unwrap_or_default().into();
            }
            if !lines.rev().all(|line| line.is_empty() || take(&String::from_utf8_lossy(line))) {
                break;
            }
        }
        Ok(())
    }

    /// Shows `take` the entries from newest to oldest, until it returns false.
    pub fn walk_back(&self, mut take: impl FnMut(Entry) -> bool) -> Result<(), Refusal> {
        let mut below = self.len;
        self.lines_back(|line| match serde_json::from_str::<Entry>(line) {
            Ok(entry) if entry.number < below => {
                below = entry.number;
                take(entry)
            }
            _ => true,
        })
        .map_err(|error| Refusal::new("bad_save", format!("The log cannot be read: {error}")))
    }

    /// The notes, and the steps that led to entry `last`, oldest first. It stops after `most` commands.
    pub fn story(&self, last: u64, most: usize) -> Result<Vec<Entry>, Refusal> {
        let (mut story, mut wanted, mut steps) = (Vec::new(), Some(last), 0);
        self.walk_back(|entry| {
            if wanted == Some(entry.number) {
                (wanted, steps) = (entry.after, steps + usize::from(entry.kind.is_none()));
                story.push(entry);
            } else if entry.kind == Some(Kind::Note) {
                story.push(entry);
            }
            steps < most
        })?;
        story.reverse();
        Ok(story)
    }
}

fn replay(entries: Vec<Entry>) -> impl Iterator<Item = Event> {
    entries.into_iter().flat_map(|entry| {
        let is_shown = !entry.typed.is_empty() && entry.kind != Some(Kind::Note);
        // They are shown as plain history, so that no program takes them for what has just happened.
        let past = |event: Event| Event::new("log", &event.text).with(serde_json::json!({ "event": event }));
        is_shown.then(|| Event::new("command", &entry.typed)).into_iter().chain(entry.events).map(past)
    })
}

impl Session {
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
            entries.push(entry);
            entries.len() < most
        })?;
        entries.reverse();
        self.events.extend(replay(entries));
        Ok(())
    }

    /// The latest notes and commands, and the sheet.
    pub(super) fn recap(&mut self) -> Result<(), Refusal> {
        const SEARCHED: usize = 500;
        let mut recent = self.journal.story(self.timeline.now.entry, SEARCHED)?;
        let start_of_last = |count: usize, kind: Option<Kind>| {
            recent
                .iter()
                .filter(|entry| entry.kind == kind)
                .nth_back(count - 1)
                .map_or(0, |entry| entry.number)
        };
        let (commands, notes) =
            (start_of_last(RECAP_COMMANDS, None), start_of_last(RECAP_NOTES, Some(Kind::Note)));
        recent.retain(|entry| entry.number >= if entry.kind == Some(Kind::Note) { notes } else { commands });
        self.say("heading", "The story so far")?;
        self.events.extend(replay(recent));
        self.show("look.sheet", None)
    }
}
