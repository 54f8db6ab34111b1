//! A game in play. The REPL, JSON lines and embedding programs all send it lines, and get replies.

mod answers;
mod auto_budget;
mod clocks;
mod commands;
mod counsel;
pub(crate) mod disk;
mod engine;
mod export;
mod format;
mod giver;
mod hint;
mod journal;
mod look;
mod markdown;
mod needed;
mod odds;
mod parts;
mod patch;
mod reply;
mod save;
mod seat;
mod seats;
mod settling;
mod shelf;
mod store;
mod story;
mod table;
mod timeline;
mod transaction;
mod weight;

use std::collections::BTreeMap;

pub use crate::game::{About, GameOption, MOST_BOT_COMMANDS};
pub use clocks::{Clock, Clocks};
pub use giver::{Giver, Privacy};
pub use journal::{Entry, Kind};
pub use look::Prompt;
pub use parts::{Config, LONGEST_LINE, Session};
pub use reply::{Refusal, Reply};
pub use seat::Seat;
pub use shelf::{SaveSummary, list_saves};
pub use store::{MemoryStore, Store};
pub use table::{Advice, Adviser, ConnectionId, Frames, Guest, Invite, Query, Seating, Table};
pub use timeline::UNDO_DEPTH;

use serde_json::Value;

use self::journal::Journal;
use self::timeline::{Action, Pending, Position, Timeline};
use self::transaction::{Failure, Ran, Scene};
use crate::chance::{Answer, fresh_seed};
use crate::game::Event;
use crate::game::Game;
use crate::library::Library;

impl Session {
    /// Starts or resumes a game. The reply holds its opening events.
    pub fn open(mut config: Config) -> Result<(Self, Reply), Refusal> {
        let mut session = match config.save.clone() {
            Some(path) if path.exists() => Self::resume(config, &path)?,
            path => {
                config.seed.get_or_insert_with(fresh_seed);
                let mut session = Self::start(config)?;
                path.map(|path| session.keep_in(save::create(&path)?)).transpose()?;
                session
            }
        };
        let reply = session.reply(Ok(()));
        Ok((session, reply))
    }

    fn load_rules(library: &Library, game: &str) -> Result<(Game, Vec<Event>), Refusal> {
        let game = library.load(game)?;
        let warnings = game.take_warnings().iter().map(|warning| Event::new("notice", warning)).collect();
        Ok((game, warnings))
    }

    fn start(config: Config) -> Result<Self, Refusal> {
        let (game, mut events) = Self::load_rules(&config.library, &config.game)?;
        let (position, scene, opening) = Self::set_up(&game, &config)?;
        let journal = Journal::opening_with(&opening);
        events.extend(opening);
        let mods = needed::list(&game)?;
        Ok(Self {
            config,
            game,
            mods,
            timeline: Timeline::new(position),
            scene,
            journal,
            save: None,
            events,
            is_resumed: false,
            is_clock_paused: false,
            seat: Seat::default(),
            counsel: Default::default(),
            casts: None,
        })
    }

    fn set_up(game: &Game, config: &Config) -> Result<(Position, Scene, Vec<Event>), Refusal> {
        let moment = game.start(config.seed.unwrap_or_default(), &config.settings)?;
        let (typed, by, privacy, queue, snapshot) = Default::default();
        let (generator, state) = (moment.generator.clone(), moment.state.clone());
        let position = Position {
            action: None,
            typed,
            entry: 0,
            by,
            privacy,
            is_reroll: false,
            pending: None,
            generator,
            queue,
            snapshot,
        };
        let Ran { position, scene, events } = transaction::arrive(game, position, &state, moment)?;
        Ok((position, scene, events))
    }

    /// Starts a fresh game with the same rules, without loading them again. Any save is let go.
    pub fn restart(&mut self, seed: u64, settings: BTreeMap<String, String>) -> Result<Reply, Refusal> {
        let config = Config { seed: Some(seed), settings, save: None, ..self.config.clone() };
        let (position, scene, events) = Self::set_up(&self.game, &config)?;
        (self.journal, self.save, self.is_resumed) = (Journal::opening_with(&events), None, false);
        (self.config, self.timeline, self.scene, self.events) =
            (config, Timeline::new(position), scene, events);
        Ok(self.reply(Ok(())))
    }

    /// The seed that the game began from.
    pub fn seed(&self) -> u64 {
        self.config.seed.unwrap_or_default()
    }

    /// All the work that its rules have done, in steps of about one of Lua's instructions.
    pub(crate) fn steps(&self) -> u64 {
        self.game.steps()
    }

    /// Whether it was opened from a save.
    pub fn is_resumed(&self) -> bool {
        self.is_resumed
    }

    /// Whether `pause` has stopped the clock of the command in hand. The front end keeps the time.
    pub fn is_clock_paused(&self) -> bool {
        self.is_clock_paused
    }

    /// Takes one line as a person would type it: a command, or the answer to the open question.
    pub fn send(&mut self, line: &str) -> Reply {
        self.send_from(&Seat::default(), line)
    }

    /// The reply has yet to be filtered for the seat.
    fn send_from(&mut self, seat: &Seat, line: &str) -> Reply {
        self.seat = seat.clone();
        let mut result = self.save_or_take_back(|session| session.dispatch(line.trim()));
        if result.as_ref().is_err_and(|refusal| refusal.code == reply::BAD_QUEUE) {
            let emptied = self.save_or_take_back(|session| {
                session.empty_queue(line.trim());
                Ok(())
            });
            result = emptied.and(result);
        } else if let Err(refusal @ Refusal { reopens: Some(standing), .. }) = &result {
            result =
                self.save_or_take_back(|session| session.reopen(*standing, refusal, line.trim())).and(result);
        }
        self.seat = Seat::default();
        self.reply(result)
    }

    /// Makes a change and saves it. If either fails, the game is as it was.
    fn save_or_take_back(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let before = (self.timeline.clone(), self.scene.clone(), self.is_clock_paused);
        let log_length = self.journal.len();
        self.journal.is_changed = false;
        let mut result = change(self);
        if result.is_ok() && self.journal.is_changed {
            result = self.store();
        }
        if result.is_err() {
            (self.timeline, self.scene, self.is_clock_paused) = before;
            self.journal.truncate(log_length);
        }
        result
    }

    /// The reply to a request that could not even be read.
    pub fn refuse(&mut self, refusal: Refusal) -> Reply {
        self.reply(Err(refusal))
    }

    fn reply(&mut self, result: Result<(), Refusal>) -> Reply {
        self.is_clock_paused &= self.scene.waiting.is_some();
        let mut events = std::mem::take(&mut self.events);
        events.retain(journal::is_shown);
        Reply {
            ok: result.is_ok(),
            events: if result.is_ok() { events } else { Vec::new() },
            error: result.err(),
            question: self.scene.waiting.as_ref().map(|waiting| waiting.question.clone()),
            view: Value::clone(&self.scene.view),
            ending: self.scene.ending.clone(),
        }
    }

    fn dispatch(&mut self, line: &str) -> Result<(), Refusal> {
        if line.len() > LONGEST_LINE {
            return Err(Refusal::new(
                "bad_request",
                format!("That line is too long. The most is {LONGEST_LINE} bytes."),
            ));
        }
        let bare = line.strip_prefix('/').map(str::trim_start);
        match (self.engine_command(line)?, bare) {
            (Some((command, args)), _) => command.run(self, args, line),
            (None, None) if self.scene.waiting.is_some() => self.answer(Answer::Typed(line.into()), line),
            (None, Some(bare)) if self.scene.waiting.is_some() => {
                Err(engine::unknown(&bare.split_whitespace().next().unwrap_or_default().to_lowercase()))
            }
            (None, _) if bare.unwrap_or(line).is_empty() => Ok(()),
            (None, _) => self.give(bare.unwrap_or(line)),
        }
    }

    /// The engine's command that a line gives as things stand, if any, and its arguments.
    fn engine_command<'a>(
        &self,
        line: &'a str,
    ) -> Result<Option<(&'static engine::Command, &'a str)>, Refusal> {
        let slashed = line.strip_prefix('/').map(str::trim_start);
        let (word, rest) =
            slashed.unwrap_or(line).split_once(char::is_whitespace).unwrap_or((slashed.unwrap_or(line), ""));
        let word = word.to_lowercase();
        let Some(command) = engine::find(&word) else { return Ok(None) };
        let is_meant = slashed.is_some() || (self.scene.waiting.is_none() && !self.game.claims(&word)?);
        Ok(is_meant.then_some((command, rest.trim_start())))
    }

    /// The position at which `action` is about to run.
    fn begin(&self, action: Action, typed: &str) -> Position {
        let pending = Some(Pending::default());
        Position {
            action: Some(action),
            typed: typed.into(),
            by: self.seat.giver.clone(),
            privacy: Privacy::Open,
            is_reroll: false,
            pending,
            ..self.timeline.now.clone()
        }
    }

    fn run(&self, position: Position, answers_seen: usize) -> Result<Ran, Failure> {
        transaction::run(&self.game, position, &self.scene.before, self.config.physical, answers_seen)
    }

    fn act(&mut self, action: Action, typed: &str) -> Result<(), Refusal> {
        let ran = self.run(self.begin(action, typed), 0)?;
        self.advance(ran, typed);
        Ok(())
    }

    fn advance(&mut self, ran: Ran, typed: &str) {
        let position = self.accept(ran, typed);
        self.timeline.advance(position);
    }

    /// Shows and logs what an action did, and returns the position for the timeline.
    fn accept(&mut self, ran: Ran, typed: &str) -> Position {
        let (privacy, Ran { position, scene, events }) = (self.privacy_of(&ran), ran);
        let (number, after) = (self.journal.len(), Some(self.timeline.now.entry));
        let is_new_command = self.scene.waiting.is_none() || position.is_reroll && position.typed == typed;
        let kind = (!is_new_command).then_some(journal::Kind::Answer);
        // A command may have made or renamed its giver's actor.
        let is_newcomers = self.seat.giver.is_player && self.seat.actor().is_none() && self.awaits_newcomer();
        let is_givers = is_newcomers || (is_new_command && !position.is_reroll);
        let by = if is_givers { position.by.clone() } else { self.seat.giver.clone() };
        self.journal.append(&Entry {
            number,
            after,
            typed: typed.into(),
            events: events.clone(),
            kind,
            by,
            privacy,
        });
        self.events.extend(events);
        if let Some(casts) = &mut self.casts {
            casts.push((number, self.timeline.now.entry, scene.cast(&self.game).actors.clone()));
        }
        self.scene = scene;
        Position { entry: number, privacy: privacy.max(position.privacy), ..position }
    }

    /// Shows and logs something that is not a step of the game.
    fn remark(&mut self, kind: journal::Kind, typed: &str, event: Event) {
        self.remark_with(Privacy::Open, kind, typed, event);
    }

    fn remark_with(&mut self, privacy: Privacy, kind: journal::Kind, typed: &str, event: Event) {
        let (number, events, by) = (self.journal.len(), vec![event.clone()], self.seat.giver.clone());
        self.events.push(event);
        self.journal.append(&Entry {
            number,
            after: None,
            typed: typed.into(),
            events,
            kind: Some(kind),
            by,
            privacy,
        });
    }
}
