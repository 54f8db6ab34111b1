//! Loading a game, and what follows from an action.

use std::rc::Rc;

use serde_json::Value;

use super::position::{Action, Moment, Position, State};
use crate::chance::{Feed, Generator, Mode, Queue, Reason, Source};
use crate::lua::entries::{self, Json, Settings};
use crate::lua::error::{LoadError, Stop};
use crate::lua::outlines::GameSummary;
use crate::lua::runtime::{Listener, Runtime, Supplies};
use crate::lua::talk::{Event, Question};
use crate::mods::Mod;
use crate::primitives::table::TableSet;
use crate::text::{did_you_mean, excerpt};

/// The commands that the engine gives every game. No character can take one as a name.
pub const RESERVED_WORDS: &[&str] = &[
    "again", "auto", "bag", "credits", "export", "gm", "help", "hint", "load", "log", "lua", "mods", "next",
    "note", "odds", "pause", "quit", "recap", "redo", "reload", "roll", "rules", "save", "saves", "sheet",
    "skip", "table", "timeout", "undo",
];

/// One game's rules, loaded with their mods. It holds no game in progress: that is a [`Position`].
pub struct Game {
    pub(super) runtime: Runtime,
}

impl Game {
    pub fn load(supplies: Supplies, id: &str) -> Result<Self, LoadError> {
        let (runtime, is_found) = load_mods(supplies.clone(), id)?;
        if !is_found {
            let games: Vec<String> = Self::list(supplies)?.into_iter().map(|game| game.id).collect();
            let (hint, known) = (did_you_mean(id, &games), games.join(", "));
            return Err(format!("There is no game \"{}\".{hint} The games are {known}.", excerpt(id)).into());
        }
        runtime.call(entries::RESERVE_WORDS, (RESERVED_WORDS.to_vec(),))?;
        Ok(Self { runtime })
    }

    pub fn list(supplies: Supplies) -> Result<Vec<GameSummary>, LoadError> {
        let Json(games) = load_mods(supplies, "")?.0.call(entries::GAMES, ())?;
        Ok(games)
    }

    pub fn start(&self, seed: u64, settings: &Settings) -> Result<Moment, Stop> {
        self.naming_the_line(|| {
            self.runtime.host().forget_game();
            let feed = Feed::new(Queue::default(), Vec::new(), false);
            self.runtime
                .open(Source::new(Generator::new(seed), Mode::Fed(Box::new(feed))), Listener::Players)?;
            let started = self.runtime.call(entries::START, (settings.clone(),));
            let source = self.runtime.close();
            started.and_then(|()| self.moment(source, None, 0))
        })
    }

    /// Runs a position's action as players see it, to its end or to the first question that has no answer.
    /// Events from before the first `answers_seen` answers are left out.
    pub fn play(&self, position: &Position, answers_seen: usize) -> Result<Moment, Stop> {
        self.play_for(Listener::Players, position, answers_seen)
    }

    /// The same for any listener.
    pub fn play_for(
        &self,
        listener: Listener,
        position: &Position,
        answers_seen: usize,
    ) -> Result<Moment, Stop> {
        self.naming_the_line(|| {
            let source = Source::new(position.generator.clone(), Mode::Fed(Box::new(position.feed())));
            let (result, mut source) = self.run(position, source, listener);
            let question = match result {
                Ok(()) if source.feed().is_some_and(|feed| !feed.is_used_up()) => {
                    return Err(Stop::Chance(Reason::Misfit));
                }
                Ok(()) => None,
                Err(Stop::Asks(question)) => Some(*question),
                Err(Stop::Chance(Reason::Wants { id, text })) => {
                    let (id, to) = (id.into(), self.runtime.host().audience.clone());
                    let who = to.clone();
                    Some(Question {
                        id,
                        text,
                        count: 1,
                        optional: true,
                        free_text: true,
                        who,
                        to,
                        ..Question::default()
                    })
                }
                Err(stop) => return Err(stop),
            };
            self.moment(source, question, answers_seen)
        })
    }

    /// Runs a position's action with no text. What has happened so far happens again, and what is still to
    /// come is taken from `future`, which is handed back. [`Self::band`] and [`Self::state`] tell the result.
    pub fn imagine(
        &self,
        position: &Position,
        future: Source,
        listener: Listener,
    ) -> (Result<(), Stop>, Source) {
        let (result, mut source) = self.run(position, position.lead_into(future), listener);
        source.leave_the_past();
        (result, source)
    }

    fn run(&self, position: &Position, source: Source, listener: Listener) -> (Result<(), Stop>, Source) {
        let runtime = &self.runtime;
        let ready = runtime.open(source, listener).and_then(|()| runtime.restore(&position.state));
        let result = ready.and_then(|()| match position.action() {
            Some(Action::Command(line)) => runtime.call(entries::COMMAND, (line.clone(),)),
            Some(Action::Gm(line)) => runtime.call(entries::GM, (line.clone(),)),
            Some(Action::Roll(dice)) => runtime.call(entries::ROLL, (dice.clone(),)),
            Some(Action::Table(name)) => runtime.call(entries::ROLL_TABLE, (self.find_table(name)? + 1,)),
            Some(Action::Lua(source)) => runtime.call(entries::LUA, (source.clone(),)),
            Some(Action::Bot(bot)) => runtime.call(entries::BOT_TURN, (bot.clone(),)),
            Some(Action::Again) => runtime.call(entries::AGAIN, ()),
            None => Ok(()),
        });
        (result, runtime.close())
    }

    fn moment(
        &self,
        source: Source,
        question: Option<Question>,
        answers_seen: usize,
    ) -> Result<Moment, Stop> {
        let Source { generator, mode: Mode::Fed(feed), .. } = source else { unreachable!("play is fed") };
        self.runtime.call(entries::CHECK_STATE, ())?;
        let (state, events) = (self.state()?, self.take_events(answers_seen));
        Ok(Moment { state, generator, queue: feed.queue, question, digest: feed.digest, events })
    }

    /// Code that changed what it may only look at is caught after the event. Run again, it is watched line by line.
    pub fn naming_the_line<T>(&self, run: impl Fn() -> Result<T, Stop>) -> Result<T, Stop> {
        let result = run();
        let is_caught = std::mem::take(&mut self.runtime.host().has_seen_a_look_change);
        if is_caught && result.is_err() { run() } else { result }
    }

    /// A copy of the state that the last action left.
    pub fn state(&self) -> Result<State, Stop> {
        self.runtime.capture().map(Rc::new)
    }

    /// A second state like this one, by way of Lua.
    pub fn copy(&self, state: &State) -> Result<State, Stop> {
        self.runtime.restore(state).and_then(|()| self.state())
    }

    /// The last outcome that the last action reported.
    pub fn band(&self) -> Result<Option<String>, Stop> {
        self.runtime.band()
    }

    /// What the last action said after at least `answers` answers, even if it then failed.
    pub fn take_events(&self, answers: usize) -> Vec<Event> {
        let events = std::mem::take(&mut self.runtime.host().events);
        events.into_iter().filter(|(before, _)| *before >= answers).map(|(_, event)| event).collect()
    }

    /// Where chance had come to when the last action stopped, even if it was refused.
    pub fn last_generator(&self) -> Generator {
        self.runtime.host().source.generator.clone()
    }

    /// All the work done so far, in steps of about one of Lua's instructions. Budgets are counted in these.
    pub fn steps(&self) -> u64 {
        self.runtime.steps()
    }

    /// A state for saves and undo, which any later load of the same game can read.
    pub fn to_json(&self, state: &State) -> Result<Value, Stop> {
        self.runtime.to_json(state)
    }

    pub fn read_json(&self, stored: &Value) -> Result<State, Stop> {
        self.runtime.read_json(stored).map(Rc::new)
    }

    pub fn mods(&self) -> Rc<[Mod]> {
        self.runtime.mods()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.runtime.host().warnings)
    }

    pub fn tables(&self) -> Rc<TableSet> {
        self.runtime.tables()
    }

    pub fn find_table(&self, name: &str) -> Result<usize, Stop> {
        let set = self.tables();
        set.find(name).ok_or_else(|| {
            let hint = did_you_mean(name, set.tables().iter().map(|table| &table.name));
            Stop::refused(
                "bad_command",
                format!("There is no table \"{}\".{hint} `table` lists them.", excerpt(name)),
            )
        })
    }
}

/// Says too whether the game was found.
fn load_mods(supplies: Supplies, game: &str) -> Result<(Runtime, bool), LoadError> {
    let mut runtime = Runtime::new(supplies)?;
    let (is_found, mistakes) = runtime.load(Some(game));
    if !mistakes.is_empty() {
        return Err(LoadError(mistakes));
    }
    runtime.open_for_play();
    Ok((runtime, is_found))
}
