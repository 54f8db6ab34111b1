//! What solving and search ask of a game. None of it makes text, but for [`Game::facts`].

use serde_json::{Map, Value};

use super::model::Game;
use super::position::{Action, Position, State};
use crate::chance::{Answer, Generator, Mode, Source};
use crate::lua::entries::{self, Json};
use crate::lua::error::Stop;
use crate::lua::outlines::Target;
use crate::lua::runtime::Listener;
use crate::lua::talk::Question;

/// Where an action or a rollout has left the game.
#[derive(Clone, Copy)]
pub struct Standing {
    /// By the goal, once the game is over. The goal `moves` scores nothing here.
    pub score: Option<f64>,
    pub moves: i64,
    /// The state holds a list that was shuffled just now.
    pub keeps_shuffle: bool,
}

/// A command that can be given now.
pub struct OpenCommand {
    /// With any actor, and no arguments.
    pub line: String,
    pub has_arguments: bool,
    /// It is no move, and has a `weight` of 0.
    pub is_minor: bool,
}

impl Game {
    /// Chooses the ending or the metric that games are scored by. With none, it is the game's own goal.
    pub fn aim(&self, goal: Option<&str>) -> Result<Target, Stop> {
        self.runtime.call(entries::DEPUTISE, (false,))?;
        Ok(self.runtime.call(entries::AIM, (goal.map(String::from),))?.0)
    }

    /// Games that start from now on have the options of this state. Returns the game's own bots.
    pub fn take_options(&self, state: &State) -> Result<Vec<String>, Stop> {
        self.stand_at(state, 0)?;
        self.runtime.call(entries::TAKE_OPTIONS, ())
    }

    /// Chooses the guide: the bot that makes characters, answers free text and plays rollouts.
    pub fn follow(&self, bot: &str) -> Result<(), Stop> {
        self.runtime.call(entries::FOLLOW, (bot.into(),))
    }

    /// A bot may use chance to choose, and gets it from `seed`.
    fn stand_at(&self, state: &State, seed: u64) -> Result<(), Stop> {
        self.runtime.open(Source::new(Generator::new(seed), Mode::Sampling), Listener::Nobody)?;
        self.runtime.restore(state)
    }

    /// For each actor in turn. There are none while it is for the guide to make characters.
    pub fn open_commands(&self, state: &State) -> Result<Vec<OpenCommand>, Stop> {
        self.stand_at(state, 0)?;
        let (lines, kinds) = self.runtime.call(entries::OPEN_COMMANDS, ())?;
        let command = |(line, kind)| OpenCommand { line, has_arguments: kind % 2 == 1, is_minor: kind > 1 };
        Ok(lines.into_iter().zip(kinds).map(command).collect())
    }

    /// The argument that could follow those in a line, and whether it is the last.
    pub fn next_argument(&self, state: &State, line: &str) -> Result<(Question, bool), Stop> {
        self.stand_at(state, 0)?;
        let (Json(argument), is_last) = self.runtime.call(entries::NEXT_ARGUMENT, (line.into(),))?;
        Ok((argument, is_last))
    }

    /// The line that the guide would type, unless it leaves the turn to chance.
    pub fn suggest_command(&self, state: &State, seed: u64) -> Result<Option<String>, Stop> {
        self.stand_at(state, seed)?;
        self.runtime.call(entries::SUGGEST_COMMAND, ())
    }

    /// What the guide would type at a position's question, `/skip` included, unless it leaves that to chance.
    pub fn suggest_answer(
        &self,
        position: &Position,
        (question, digest): (&Question, u32),
        seed: u64,
    ) -> Result<Option<String>, Stop> {
        self.runtime.call(entries::DEPUTISE, (true,))?;
        let asked = position.answering(question, digest, Answer::LeftToBot);
        let future = Source::new(Generator::new(seed), Mode::Sampling);
        let (result, _) = self.imagine(&asked, future, Listener::Nobody);
        self.runtime.call(entries::DEPUTISE, (false,))?;
        match result {
            Err(Stop::Refused { code, message, .. }) if code == "suggestion" => {
                Ok(Some(message).filter(|it| !it.is_empty()))
            }
            Err(mistake @ Stop::Failed(_)) => Err(mistake),
            _ => Ok(None),
        }
    }

    /// As [`Self::imagine`], or with no position the start of a game. It notes whether rules read `state.moves`.
    pub fn step(&self, position: Option<&Position>, future: Source) -> (Result<Standing, Stop>, Source) {
        let runtime = &self.runtime;
        let (mut line, mut source) = (None, future);
        let ready = match position.map(|position| (position, position.action())) {
            Some((position, Some(Action::Command(typed)))) => {
                line = Some(typed.clone());
                let ready = runtime.open(position.lead_into(source), Listener::Nobody);
                ready.and_then(|()| runtime.restore(&position.state))
            }
            Some((position, _)) => {
                let result;
                (result, source) = self.imagine(position, source, Listener::Nobody);
                runtime.open(source, Listener::Nobody).and(result)
            }
            None => {
                runtime.host().forget_game();
                runtime.open(source, Listener::Nobody).and_then(|()| runtime.call(entries::START_SEARCH, ()))
            }
        };
        let result = ready.and_then(|()| self.standing_after(line));
        let mut source = runtime.close();
        source.leave_the_past();
        (result, source)
    }

    /// Of the state that the last action or rollout left.
    pub fn standing(&self) -> Result<Standing, Stop> {
        self.standing_after(None)
    }

    fn standing_after(&self, line: Option<String>) -> Result<Standing, Stop> {
        let (score, moves, keeps_shuffle) = self.runtime.call(entries::STEP, (line,))?;
        Ok(Standing { score, moves, keeps_shuffle })
    }

    /// Whether the last action stopped with something kept from a player.
    pub fn holds_secret(&self) -> bool {
        self.runtime.host().has_secret
    }

    /// Whether any rule has been seen to read `state.moves`, since the goal was chosen.
    pub fn reads_moves(&self) -> Result<bool, Stop> {
        self.runtime.call(entries::READS_MOVES, ())
    }

    /// The numbers, switches and names in a state, by their paths.
    pub fn facts(&self, state: &State) -> Result<Map<String, Value>, Stop> {
        self.stand_at(state, 0)?;
        Ok(self.runtime.call(entries::FACTS, ())?.0)
    }

    /// Notes the command that has just run, as a turn of a game that is played from outside.
    pub fn note_turn(&self, turn: u64, actor: Option<&str>) -> Result<(), Stop> {
        self.runtime.call(entries::NOTE_TURN, (turn, actor.map(String::from)))
    }

    /// Readies such a game for [`Self::measure`].
    pub fn take_up_notes(&self, end: &State) -> Result<(), Stop> {
        self.stand_at(end, 0)?;
        self.runtime.call(entries::TAKE_UP_NOTES, ())
    }
}
