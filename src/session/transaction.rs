//! Between the timeline, which holds states as JSON, and the game. Nothing here changes a session: it only
//! works out what would follow.

use std::cell::OnceCell;
use std::rc::Rc;

use serde_json::Value;

use super::reply::Refusal;
use super::timeline::{Position, Timeline};
use crate::chance::{Generator, Queue, Reason};
use crate::game::{self, Action, Cast, Event, Game, Moment, Question, State, Stop};

/// A position as players see it.
#[derive(Clone)]
pub struct Scene {
    /// The timeline's own state, which is from before any half-finished command.
    pub before: State,
    pub state: State,
    pub view: Rc<Value>,
    pub ending: Option<String>,
    pub waiting: Option<Waiting>,
    cast: OnceCell<Cast>,
}

impl Scene {
    /// If the game cannot name its actors, there are seats and nobody holds one.
    pub fn cast(&self, game: &Game) -> &Cast {
        self.cast.get_or_init(|| {
            game.cast(&self.state).unwrap_or_else(|_| Cast { has_actors: true, ..Cast::default() })
        })
    }
}

/// Where a half-finished command has stopped.
#[derive(Clone)]
pub struct Waiting {
    pub question: Question,
    pub digest: u32,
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

/// A timeline's position as the game knows it. `state` is that of its snapshot.
pub fn in_game(position: &Position, state: &State, is_physical: bool) -> game::Position {
    let pending =
        position.action.clone().zip(position.pending.as_ref()).map(|(action, pending)| game::Pending {
            is_physical: is_physical && !matches!(action, Action::Bot(_)),
            action,
            tape: pending.tape.clone(),
        });
    let (generator, queue) = (position.generator.clone(), position.queue.clone());
    game::Position { state: state.clone(), generator, queue, pending }
}

/// The position and the scene that a moment leads to, from `position` and its state `before`.
pub fn arrive(game: &Game, mut position: Position, before: &State, moment: Moment) -> Result<Ran, Stop> {
    let Moment { state, generator, queue, question, digest, events } = moment;
    let (before, waiting) = match question {
        Some(mut question) => {
            // An argument is the rest of its giver's line.
            if question.is_argument && question.who.is_empty() {
                question.who.extend(position.by.actor.clone());
                question.to = if state.has_secret() { question.who.clone() } else { Vec::new() };
            }
            (before.clone(), Some(Waiting { question, digest, generator, queue }))
        }
        None => {
            position = Position {
                pending: None,
                generator,
                queue,
                snapshot: game.to_json(&state)?.into(),
                ..position
            };
            (state.clone(), None)
        }
    };
    Ok(Ran { scene: scene(game, before, state, waiting)?, position, events })
}

fn scene(game: &Game, before: State, state: State, waiting: Option<Waiting>) -> Result<Scene, Stop> {
    let (view, ending) = (game.view(&state, None)?.into(), state.ending().map(String::from));
    Ok(Scene { before, state, view, ending, waiting, cast: OnceCell::new() })
}

/// Runs a position's pending action to its end or to its next question. Events from before the first
/// `answers_seen` answers are left out.
pub fn run(
    game: &Game,
    position: Position,
    state: &State,
    is_physical: bool,
    answers_seen: usize,
) -> Result<Ran, Failure> {
    let from = in_game(&position, state, is_physical);
    if from.pending.is_none() {
        return Ok(Ran {
            scene: scene(game, state.clone(), state.clone(), None)?,
            position,
            events: Vec::new(),
        });
    }
    Ok(arrive(game, position, state, game.play(&from, answers_seen)?)?)
}

/// Works out the scene of a timeline's position afresh, with the events of any half-finished command. One
/// that the rules no longer fit is cancelled.
pub fn settle(
    game: &Game,
    timeline: &mut Timeline,
    is_physical: bool,
) -> Result<(Scene, Vec<Event>), Refusal> {
    let mut events = Vec::new();
    loop {
        let is_pending = timeline.now.pending.is_some();
        let state = game.read_json(&timeline.now.snapshot)?;
        match run(game, timeline.now.clone(), &state, is_physical, 0) {
            Ok(ran) if ran.scene.waiting.is_some() == is_pending => {
                events.extend(ran.events);
                return Ok((ran.scene, events));
            }
            Err(failure) if !is_pending => return Err(failure.into()),
            _ => {
                let typed = &timeline.now.typed;
                events.push(Event::new(
                    "notice",
                    format!("`{typed}` was half finished and no longer fits the rules, so it is cancelled."),
                ));
                timeline.cancel();
            }
        }
    }
}
