//! Runs an action from a snapshot. Nothing here changes a session: it only works out what would follow.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Refusal;
use super::timeline::{Action, Position};
use crate::chance::{Feed, Generator, Mode, Queue, Reason, Source};
use crate::game::{Event, Question, Stop};
use crate::lua::Runtime;
use crate::text::{did_you_mean, excerpt};

/// A position as players see it.
#[derive(Clone)]
pub struct Scene {
    pub view: Value,
    pub ending: Option<String>,
    pub waiting: Option<Waiting>,
}

/// Where a half-finished command has stopped.
#[derive(Clone)]
pub struct Waiting {
    pub question: Question,
    pub digest: u32,
    pub snapshot: Value,
    pub generator: Generator,
    pub queue: Queue,
}

pub struct Ran {
    pub position: Position,
    pub scene: Scene,
    pub events: Vec<Event>,
}

pub enum Failure {
    /// Edited rules no longer follow the tape.
    Misfit,
    Refused(Refusal),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        if matches!(stop, Stop::Chance(Reason::Misfit)) { Self::Misfit } else { Self::Refused(stop.into()) }
    }
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Misfit => {
                Self::new("script_error", "This command took another course when it was run again.")
            }
            Failure::Refused(refusal) => refusal,
        }
    }
}

pub fn find_table(runtime: &Runtime, name: &str) -> Result<usize, Stop> {
    let set = runtime.tables();
    set.find(name).ok_or_else(|| {
        let hint = did_you_mean(name, set.tables().iter().map(|table| &table.name));
        let message = format!("There is no table \"{}\".{hint} `table` lists them.", excerpt(name));
        Stop::Refused { code: "bad_command".into(), message }
    })
}

fn perform(runtime: &Runtime, action: &Action) -> Result<(), Stop> {
    match action {
        Action::Command(line) => runtime.call("run", &[json!(line)]),
        Action::Gm(line) => runtime.call("gm.run", &[json!(line)]),
        Action::Roll(dice) => runtime.call("console.roll", &[json!(dice)]),
        Action::Table(name) => runtime.call("console.roll_table", &[json!(find_table(runtime, name)? + 1)]),
        Action::Lua(source) => runtime.call("console.lua", &[json!(source)]),
        Action::Bot(bot) => runtime.call("bot_turn", &[json!(bot)]),
        Action::Again => runtime.call("again", &[]),
    }
}

/// The scene of the state that is in the VM.
pub fn look(runtime: &Runtime, waiting: Option<Waiting>) -> Result<Scene, Stop> {
    #[derive(Deserialize)]
    struct Looked {
        view: Value,
        ending: Option<String>,
    }
    let Looked { view, ending } = runtime.call("look.view", &[])?;
    Ok(Scene { view, ending, waiting })
}

/// Runs a position's pending action to its end or to its next question. Events from before the first
/// `answers_seen` answers are left out.
pub fn run(
    runtime: &Runtime,
    mut position: Position,
    is_physical: bool,
    answers_seen: usize,
) -> Result<Ran, Failure> {
    let (Some(action), Some(pending)) = (&position.action, &position.pending) else {
        runtime.restore(&position.snapshot)?;
        return Ok(Ran { scene: look(runtime, None)?, position, events: Vec::new() });
    };
    runtime.restore(&position.snapshot)?;
    let feed = Feed::new(
        position.queue.clone(),
        pending.tape.clone(),
        is_physical && !matches!(action, Action::Bot(_)),
    );
    runtime.swap_source(Source::new(position.generator.clone(), Mode::Fed(Box::new(feed))));
    let result = perform(runtime, action);
    let Source { generator, mode: Mode::Fed(feed), .. } = runtime.take_source() else {
        unreachable!("the source was fed");
    };
    let question = match result {
        Ok(()) if feed.steps_taken < pending.tape.len() => return Err(Failure::Misfit),
        Ok(()) => None,
        Err(Stop::Asks(question)) => Some(*question),
        Err(Stop::Chance(Reason::Wants { id, text })) => Some(Question {
            id: id.into(),
            text,
            options: Vec::new(),
            count: 1,
            optional: true,
            free_text: true,
            seconds: None,
        }),
        Err(stop) => return Err(stop.into()),
    };
    let (events, snapshot) = (runtime.take_events(answers_seen), runtime.capture()?);
    let waiting = match question {
        Some(question) => {
            Some(Waiting { question, digest: feed.digest, snapshot, generator, queue: feed.queue })
        }
        None => {
            position = Position { pending: None, generator, queue: feed.queue, snapshot, ..position };
            None
        }
    };
    Ok(Ran { scene: look(runtime, waiting)?, position, events })
}
