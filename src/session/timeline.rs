//! Where a game stands, and the positions that undo and redo lead to.

use std::collections::VecDeque;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::Refusal;
use crate::chance::{Generator, Queue, Step};

/// How many commands can be undone.
pub const UNDO_DEPTH: usize = 100;

/// Something that runs as a transaction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Command(String),
    Gm(String),
    Roll(String),
    Table(String),
    Lua(String),
    Bot(Option<String>),
    Again,
}

/// A half-finished command: it runs again from the position's snapshot, along this tape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pending {
    pub tape: Vec<Step>,
    /// The queue as `next` has left it during the open question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<Queue>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Position<S = Value> {
    /// What led here, or what is half finished.
    pub action: Option<Action>,
    /// The same as it was typed.
    pub typed: String,
    /// The log entry that led here.
    pub entry: u64,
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

    fn with_snapshot<T>(&self, snapshot: T) -> Position<T> {
        let Self { action, typed, entry, is_reroll, pending, generator, queue, .. } = self;
        let (action, typed, pending) = (action.clone(), typed.clone(), pending.clone());
        let (generator, queue) = (generator.clone(), queue.clone());
        Position { action, typed, entry: *entry, is_reroll: *is_reroll, pending, generator, queue, snapshot }
    }
}

/// A position whose snapshot is a JSON Patch from its neighbour's. It is kept as text, so that saving after
/// each command costs little however full the history is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
struct Neighbour(Rc<Box<RawValue>>);

impl Neighbour {
    fn new(position: &Position, from: &Value) -> Self {
        let patched = position.with_snapshot(json_patch::diff(from, &position.snapshot));
        Self(Rc::new(serde_json::value::to_raw_value(&patched).expect("a position has only string keys")))
    }

    fn position(&self, mut from: Value) -> Result<Position, Refusal> {
        let damaged =
            |cause: String| Refusal::new("bad_save", format!("The undo history is damaged: {cause}"));
        let patched: Position<json_patch::Patch> =
            serde_json::from_str(self.0.get()).map_err(|error| damaged(error.to_string()))?;
        // Only these can come of a diff, and a copy could double the state at every step.
        use json_patch::PatchOperation::{Add, Remove, Replace};
        if !patched.snapshot.iter().all(|step| matches!(step, Add(_) | Remove(_) | Replace(_))) {
            return Err(damaged("it holds an unknown kind of step.".into()));
        }
        json_patch::patch(&mut from, &patched.snapshot).map_err(|error| damaged(error.to_string()))?;
        Ok(patched.with_snapshot(from))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timeline {
    pub now: Position,
    /// Oldest first.
    undo: VecDeque<Neighbour>,
    /// Furthest first.
    redo: VecDeque<Neighbour>,
}

impl Timeline {
    pub fn new(now: Position) -> Self {
        Self { now, undo: VecDeque::new(), redo: VecDeque::new() }
    }

    /// Moves on by one command.
    pub fn advance(&mut self, next: Position) {
        self.undo.push_back(Neighbour::new(&self.now, &next.snapshot));
        if self.undo.len() > UNDO_DEPTH {
            self.undo.pop_front();
        }
        self.redo.clear();
        self.now = next;
    }

    /// Moves on within the same command.
    pub fn amend(&mut self, next: Position) -> Result<(), Refusal> {
        if self.step(Direction::Back)? {
            self.advance(next);
        } else {
            *self = Self::new(next);
        }
        Ok(())
    }

    /// False when there is nowhere to go.
    pub fn step(&mut self, direction: Direction) -> Result<bool, Refusal> {
        let (from, to) = match direction {
            Direction::Back => (&mut self.undo, &mut self.redo),
            Direction::Forward => (&mut self.redo, &mut self.undo),
        };
        let Some(neighbour) = from.pop_back() else { return Ok(false) };
        let next = neighbour.position(self.now.snapshot.clone())?;
        to.push_back(Neighbour::new(&self.now, &next.snapshot));
        self.now = next;
        Ok(true)
    }

    /// Takes back a half-finished command for good.
    pub fn cancel(&mut self) -> Result<(), Refusal> {
        if !self.step(Direction::Back)? {
            self.now.pending = None;
        }
        self.redo.clear();
        Ok(())
    }

    /// The state that the last command started from, however often it has been rerolled.
    pub fn before_last_command(&self) -> Result<Option<Value>, Refusal> {
        let mut position = self.now.clone();
        let mut earlier = self.undo.iter().rev();
        while position.pending.is_none() {
            let Some(neighbour) = earlier.next() else { return Ok(None) };
            let was_reroll = position.is_reroll;
            position = neighbour.position(position.snapshot)?;
            if !was_reroll {
                break;
            }
        }
        Ok(Some(position.snapshot))
    }

    /// Checks that every stored position can be reached.
    pub fn verify(&self) -> Result<(), Refusal> {
        for side in [&self.undo, &self.redo] {
            let follow =
                |snapshot, neighbour: &Neighbour| Ok::<_, Refusal>(neighbour.position(snapshot)?.snapshot);
            side.iter().rev().try_fold(self.now.snapshot.clone(), follow)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Back,
    Forward,
}
