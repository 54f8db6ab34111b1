//! The bytes of a save. `docs/saves.md` describes them.

use std::collections::VecDeque;

use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::timeline::{Timeline, UNDO_DEPTH};
use super::weight::{brief, parse, weigh};

const FORMAT: u64 = 2;
pub const MOST_BYTES: usize = 256 << 20;
/// Format 1 put no limit on its undo history, and so wrote larger files than it would open.
const MOST_FORMAT_1_BYTES: u64 = 1 << 30;
const FORMAT_1_START: &[u8] = b"{\n  \"sporran_save\": 1,";
/// For undo, and as much again for redo.
const MOST_HISTORY_BYTES: usize = 64 << 20;

/// A mod that a game cannot be opened without.
#[derive(Clone, Serialize, Deserialize)]
pub struct SavedMod {
    pub name: String,
    #[serde(default)]
    pub has_lua: bool,
    /// Format 1 has none.
    pub fingerprint: Option<u32>,
    /// Where format 1 says that it was. This is only ever shown.
    #[serde(default, skip_serializing, rename = "path")]
    pub claimed_path: Option<String>,
}

/// All of a save but its timeline.
#[derive(Serialize, Deserialize)]
pub struct Head<Mods = Vec<SavedMod>> {
    pub game: String,
    pub seed: u64,
    pub physical: bool,
    /// For a list of saves.
    pub ending: Option<String>,
    pub mods: Mods,
    pub log_entries: u64,
}

#[derive(Serialize)]
struct Written<'a> {
    sporran_save: u64,
    #[serde(flatten)]
    head: &'a Head,
    timeline: Steps<'a>,
}

#[derive(Serialize, Deserialize)]
struct Steps<'a> {
    #[serde(borrow)]
    now: &'a RawValue,
    #[serde(borrow, deserialize_with = "last_steps")]
    undo: VecDeque<&'a RawValue>,
    #[serde(borrow, deserialize_with = "last_steps")]
    redo: VecDeque<&'a RawValue>,
}

/// Keeps the end of a list, however long it is.
fn last_steps<'de, D: Deserializer<'de>>(list: D) -> Result<VecDeque<&'de RawValue>, D::Error> {
    struct Last;
    impl<'de> Visitor<'de> for Last {
        type Value = VecDeque<&'de RawValue>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a list of steps")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut steps: A) -> Result<Self::Value, A::Error> {
            let mut last = VecDeque::new();
            while let Some(step) = steps.next_element()? {
                last.push_back(step);
                last.drain(..last.len().saturating_sub(UNDO_DEPTH));
            }
            Ok(last)
        }
    }
    list.deserialize_seq(Last)
}

/// Drops the furthest steps until the rest fit in `room`, and takes their size from it.
fn fit(steps: &mut VecDeque<&RawValue>, room: &mut usize) {
    let mut size: usize = steps.iter().map(|step| step.get().len()).sum();
    while size > MOST_HISTORY_BYTES.min(*room) {
        size -= steps.pop_front().map_or(0, |step| step.get().len());
    }
    *room -= size;
}

/// It fails for a game that [`decode`] would refuse, so that whatever is written opens.
pub fn encode(head: &Head, timeline: &Timeline) -> Result<Vec<u8>, String> {
    const ROOM_FOR_HEAD: usize = 1 << 20;
    let now = serde_json::value::to_raw_value(&timeline.now).map_err(brief)?;
    weigh(now.get().as_bytes())?;
    let ((mut undo, mut redo), mut room) =
        (timeline.history(), MOST_BYTES.saturating_sub(now.get().len() + ROOM_FOR_HEAD));
    fit(&mut undo, &mut room);
    fit(&mut redo, &mut room);
    let written = Written { sporran_save: FORMAT, head, timeline: Steps { now: &now, undo, redo } };
    let bytes = serde_json::to_vec(&written).map_err(brief)?;
    require_size(&bytes, bytes.len() as u64)?;
    Ok(bytes)
}

/// Refuses a save that is too large, by its first bytes and its size.
pub fn require_size(start: &[u8], size: u64) -> Result<(), String> {
    let most = if start.starts_with(FORMAT_1_START) { MOST_FORMAT_1_BYTES } else { MOST_BYTES as u64 };
    if size > most { Err(format!("it is over {} MB", most >> 20)) } else { Ok(()) }
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("It is damaged: {cause}.")
}

/// The text of a save in a format that this release reads.
fn readable(bytes: &[u8]) -> Result<&str, String> {
    #[derive(Deserialize)]
    struct Marked {
        sporran_save: Option<u64>,
    }
    require_size(bytes, bytes.len() as u64).map_err(|cause| format!("It cannot be read: {cause}."))?;
    let text = str::from_utf8(bytes).map_err(|error| format!("It is not a sporran save: {error}."))?;
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str::<Marked>(text).map(|marked| marked.sporran_save) {
        Ok(Some(1..=FORMAT)) => Ok(text),
        Ok(Some(newer)) if newer > FORMAT => Err(format!(
            "It is of format {newer}, from a newer sporran. This one reads up to format {FORMAT}."
        )),
        Err(error) if text.contains("\"sporran_save\"") => Err(damaged(brief(error))),
        _ => Err("It is not a sporran save.".into()),
    }
}

/// What a save says about itself. The error is a sentence.
pub fn peek(bytes: &[u8]) -> Result<Head<IgnoredAny>, String> {
    serde_json::from_str(readable(bytes)?).map_err(|error| damaged(brief(error)))
}

/// Reads any format. The undo history is not looked into, so no damage there keeps a game shut.
pub fn decode(bytes: &[u8]) -> Result<(Head, Timeline), String> {
    #[derive(Deserialize)]
    struct Body<'a> {
        #[serde(borrow)]
        timeline: Steps<'a>,
    }
    let (text, unreadable) = (readable(bytes)?, |error| damaged(brief(error)));
    let Head { game, seed, physical, ending, mods, log_entries } =
        serde_json::from_str::<Head<&RawValue>>(text).map_err(unreadable)?;
    let Steps { now, mut undo, mut redo } = serde_json::from_str::<Body>(text).map_err(unreadable)?.timeline;
    let (mut mods, _) = parse::<Vec<SavedMod>>(mods.get().as_bytes()).map_err(damaged)?;
    for saved in &mut mods {
        saved.has_lua |= saved.claimed_path.as_ref().is_some_and(|path| path.ends_with(".lua"));
    }
    let mut room = MOST_BYTES;
    fit(&mut undo, &mut room);
    fit(&mut redo, &mut room);
    let timeline = Timeline::stored(now, undo, redo).map_err(damaged)?;
    Ok((Head { game, seed, physical, ending, mods, log_entries }, timeline))
}
