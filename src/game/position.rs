//! Where a game stands.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::chance::{Answer, Feed, Generator, Queue, Source, Step};
use crate::lua::snapshot::Snapshot;
use crate::lua::talk::{Event, Question};

/// All that rules can read. It never changes, and is good only in the `Game` that made it.
pub type State = Rc<Snapshot>;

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

/// A state with the chance that is to come, and any action that is under way from it. A game in the middle
/// of a command is the state before that command and the answers so far.
#[derive(Clone)]
pub struct Position {
    pub state: State,
    pub generator: Generator,
    pub queue: Queue,
    pub pending: Option<Pending>,
}

#[derive(Clone)]
pub struct Pending {
    pub action: Action,
    pub tape: Vec<Step>,
    /// Dice and draws are asked of the players.
    pub is_physical: bool,
}

/// Where an action came to its end, or to a question.
#[derive(Clone)]
pub struct Moment {
    /// As players see it. At a question it is for looking at, and not for going on from.
    pub state: State,
    pub generator: Generator,
    pub queue: Queue,
    pub question: Option<Question>,
    /// Of the chance up to the question.
    pub digest: u32,
    pub events: Vec<Event>,
}

impl Position {
    pub fn action(&self) -> Option<&Action> {
        self.pending.as_ref().map(|pending| &pending.action)
    }

    /// Puts the past of a half-finished command before a source of what is to come.
    pub(super) fn lead_into(&self, future: Source) -> Source {
        let has_past = self.pending.as_ref().is_some_and(|pending| !pending.tape.is_empty());
        if has_past { future.after(self.generator.clone(), self.feed()) } else { future }
    }

    pub(super) fn feed(&self) -> Feed {
        let (tape, is_physical) =
            self.pending.as_ref().map(|it| (it.tape.clone(), it.is_physical)).unwrap_or_default();
        Feed::new(self.queue.clone(), tape, is_physical)
    }

    /// The same with an action about to run.
    pub fn then(&self, action: Action) -> Self {
        Self { pending: Some(Pending { action, tape: Vec::new(), is_physical: false }), ..self.clone() }
    }

    /// The same with one more answer, to the question that came after chance with this digest.
    pub fn answering(&self, question: &Question, digest: u32, answer: Answer) -> Self {
        let mut next = self.clone();
        let step = Step { question: question.id.clone(), answer, seat: None, digest, queue: None };
        next.pending.iter_mut().for_each(|pending| pending.tape.push(step.clone()));
        next
    }
}

impl Moment {
    /// Where to go on from, once no question is open.
    pub fn position(&self) -> Position {
        let Self { state, generator, queue, .. } = self;
        Position { state: state.clone(), generator: generator.clone(), queue: queue.clone(), pending: None }
    }
}
