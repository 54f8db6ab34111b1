//! Where a game stands, and the positions that undo and redo lead to.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::giver::{Giver, Privacy};
use super::{Refusal, patch, weight};
use crate::chance::{Generator, Queue, Step};
pub(crate) use crate::game::Action;

/// How many commands can be undone.
pub const UNDO_DEPTH: usize = 100;
/// The undo history may take this much, and twice what the state does. Then its oldest steps give way.
const UNDO_BYTES: usize = 4 << 20;

/// A half-finished command: it runs again from the position's snapshot, along this tape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pending {
    pub tape: Vec<Step>,
    /// The queue as `next` has left it during the open question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<Queue>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position<S = Arc<Value>> {
    /// What led here, or what is half finished.
    pub action: Option<Action>,
    /// The same as it was typed.
    pub typed: String,
    /// The log entry that led here.
    pub entry: u64,
    /// Who gave the command.
    #[serde(default, skip_serializing_if = "Giver::is_default")]
    pub by: Giver,
    #[serde(default, skip_serializing_if = "Privacy::is_open")]
    pub privacy: Privacy,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reroll: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pending: Option<Pending>,
    pub generator: Generator,
    pub queue: Queue,
    pub snapshot: S,
}

impl<S> Position<S> {
    /// Sets what is queued from this moment on, which may be in the middle of a command.
    pub fn set_queue(&mut self, queue: Queue) {
        match &mut self.pending {
            Some(pending) => pending.queue = Some(queue),
            None => self.queue = queue,
        }
    }

    /// Whether coming here runs code that was typed.
    pub fn is_running_lua(&self) -> bool {
        self.pending.is_some() && matches!(self.action, Some(Action::Lua(_)))
    }

    /// Whether the GM came here by overruling the game.
    pub fn is_override(&self) -> bool {
        matches!(self.action, Some(Action::Gm(_) | Action::Lua(_)))
    }

    /// Reads one that may come from a damaged save.
    fn parse<'a>(text: &'a RawValue) -> Result<Self, String>
    where
        S: Deserialize<'a>,
    {
        let (position, _) = weight::parse::<Self>(text.get().as_bytes())?;
        // Such a generator gives nothing else, and a die would wait for ever for a fair number.
        let mut generator = position.generator.clone();
        if (0..4).all(|_| generator.bits() == 0) {
            Err("its generator is all zeros".into())
        } else {
            Ok(position)
        }
    }

    fn with_snapshot<T>(&self, snapshot: T) -> Position<T> {
        let Self { action, typed, entry, is_reroll, pending, generator, queue, .. } = self;
        let (action, typed, pending) = (action.clone(), typed.clone(), pending.clone());
        let (generator, queue) = (generator.clone(), queue.clone());
        let (entry, is_reroll, by, privacy) = (*entry, *is_reroll, self.by.clone(), self.privacy);
        Position { action, typed, entry, by, privacy, is_reroll, pending, generator, queue, snapshot }
    }
}

/// A position whose snapshot is a patch from its neighbour's. It is kept as text, so that saving after each
/// command costs little however full the history is.
#[derive(Clone, Debug)]
struct Neighbour {
    text: Rc<RawValue>,
    is_from_save: bool,
}

impl Neighbour {
    fn new(position: &Position, from: &Value) -> Self {
        let patched = position.with_snapshot(patch::diff(from, &position.snapshot));
        let text = serde_json::value::to_raw_value(&patched).expect("a position has only string keys");
        Self { text: text.into(), is_from_save: false }
    }

    fn position(&self, from: Arc<Value>, work: &mut usize) -> Result<Position, Refusal> {
        let damaged =
            |cause: &str| Refusal::new("bad_save", format!("The undo history is damaged here: {cause}."));
        let patched = Position::<Vec<patch::Edit>>::parse(&self.text).map_err(|cause| damaged(&cause))?;
        if self.is_from_save && patched.is_running_lua() {
            return Err(Refusal::new(
                "not_open",
                "That step is a half-finished `lua`, and a save runs no code.",
            ));
        }
        let (position, mut from) = (patched.with_snapshot(Arc::default()), Arc::unwrap_or_clone(from));
        patch::apply(&mut from, patched.snapshot, work)
            .ok_or_else(|| damaged("a step does not fit the game"))?;
        Ok(Position { snapshot: from.into(), ..position })
    }
}

#[derive(Clone, Debug)]
pub struct Timeline {
    pub now: Position,
    /// Oldest first.
    undo: VecDeque<Neighbour>,
    /// Furthest first.
    redo: VecDeque<Neighbour>,
}

/// Steps of undo or redo as a save holds them, with the nearest last.
type Steps<'a> = VecDeque<&'a RawValue>;

impl Timeline {
    pub fn new(now: Position) -> Self {
        Self { now, undo: VecDeque::new(), redo: VecDeque::new() }
    }

    pub fn stored(now: &RawValue, undo: Steps, redo: Steps) -> Result<Self, String> {
        let own = |steps: Steps| {
            steps
                .into_iter()
                .map(|text| Neighbour { text: text.to_owned().into(), is_from_save: true })
                .collect()
        };
        Ok(Self { now: Position::parse(now)?, undo: own(undo), redo: own(redo) })
    }

    /// Undo, and then redo.
    pub fn history(&self) -> (Steps<'_>, Steps<'_>) {
        [&self.undo, &self.redo].map(|side| side.iter().map(|neighbour| &*neighbour.text).collect()).into()
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Moves on by one command.
    pub fn advance(&mut self, next: Position) {
        self.undo.push_back(Neighbour::new(&self.now, &next.snapshot));
        self.redo.clear();
        self.now = next;
        let mut bytes: usize = self.undo.iter().map(|neighbour| neighbour.text.get().len()).sum();
        let most_bytes =
            UNDO_BYTES + if bytes > UNDO_BYTES { 2 * patch::size(&self.now.snapshot) } else { 0 };
        // The last command can always be undone.
        while self.undo.len() > UNDO_DEPTH || (bytes > most_bytes && self.undo.len() > 1) {
            bytes -= self.undo.pop_front().map_or(0, |oldest| oldest.text.get().len());
        }
    }

    /// Moves on within the same command.
    pub fn amend(&mut self, next: Position) {
        if self.step(Direction::Back).unwrap_or(false) {
            self.advance(next);
        } else {
            *self = Self::new(next);
        }
    }

    /// False when there is nowhere to go.
    pub fn step(&mut self, direction: Direction) -> Result<bool, Refusal> {
        let (from, to) = match direction {
            Direction::Back => (&mut self.undo, &mut self.redo),
            Direction::Forward => (&mut self.redo, &mut self.undo),
        };
        let Some(neighbour) = from.back() else { return Ok(false) };
        let next = neighbour.position(self.now.snapshot.clone(), &mut { patch::MOST_WORK })?;
        from.pop_back();
        to.push_back(Neighbour::new(&self.now, &next.snapshot));
        self.now = next;
        Ok(true)
    }

    /// Takes back a half-finished command for good.
    pub fn cancel(&mut self) {
        // Its snapshot is from before it began, so it needs no history.
        if !self.step(Direction::Back).unwrap_or(false) {
            self.now.pending = None;
            self.undo.clear();
        }
        self.redo.clear();
    }

    /// The state that the last command started from, however often it has been rerolled.
    pub fn before_last_command(&self) -> Result<Option<Arc<Value>>, Refusal> {
        let (mut position, mut work) = (self.now.clone(), patch::MOST_WORK);
        let mut earlier = self.undo.iter().rev();
        while position.pending.is_none() {
            let Some(neighbour) = earlier.next() else { return Ok(None) };
            let was_reroll = position.is_reroll;
            position = neighbour.position(position.snapshot, &mut work)?;
            if !was_reroll {
                break;
            }
        }
        Ok(Some(position.snapshot))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Back,
    Forward,
}
