//! A bot plays on to the end of a game. It gives one command after another with no copy between them, and
//! makes no text; no correct rule can tell either.

use super::model::Game;
use super::position::Position;
use crate::chance::{Generator, Mode, Source, Streams};
use crate::lua::entries::{self, Settings};
use crate::lua::error::Stop;
use crate::lua::outlines::{Plan, Sample, Uses};
use crate::lua::runtime::Listener;
use crate::lua::snapshot::Snapshot;

/// How many commands a bot gives before its game is called unfinished.
pub const MOST_BOT_COMMANDS: usize = 10_000;

/// Where chance has come to.
type Luck = (Generator, Option<Box<Streams>>);

impl Game {
    /// Chooses the bot and the options for the games that follow. With no `splits`, all are measured.
    pub fn prepare(&self, settings: &Settings, bot: Option<&str>, splits: &[String]) -> Result<Plan, Stop> {
        Ok(self.runtime.call(entries::PREPARE, (settings.clone(), bot.map(String::from), splits.to_vec()))?.0)
    }

    /// Makes content quicker to read, for a game in which `lua` and `gm` will never be typed. Every write to it
    /// is still caught.
    pub fn thaw(&self) -> Result<(), Stop> {
        self.unmetered(|| self.runtime.call(entries::THAW, ()))?;
        self.expect_many_games();
        Ok(())
    }

    /// Makes playing quicker, for the price of about a millisecond.
    pub fn expect_many_games(&self) {
        self.runtime.collect_by_generations();
    }

    /// Whether the game has a bot of its own by this name.
    pub fn has_bot(&self, id: &str) -> Result<bool, Stop> {
        self.runtime.call(entries::HAS_BOT, (id.into(),))
    }

    /// Plays the game of a seed, for at most `most` commands. Returns how many of them were not refused.
    pub fn play_quickly(&self, seed: u64, most: u64) -> Result<u64, Stop> {
        self.play_out(&|| self.begin(seed, Listener::Nobody), most)
    }

    /// The same from any position, with the coming chance from `seed`. The bot answers whatever a half-finished
    /// command has yet to ask. `command` is the id of one that is about to start.
    pub fn roll_out(&self, position: &Position, command: &str, seed: u64, most: u64) -> Result<u64, Stop> {
        let begin = || {
            let mut streams = Box::new(Streams::new(seed));
            let mut future = Source::new(streams.next(command), Mode::Sampling);
            future.streams = Some(streams);
            self.runtime.call(entries::STAND_BY, (true,))?;
            let (result, source) = self.imagine(position, future, Listener::Nobody);
            self.runtime.call(entries::STAND_BY, (false,))?;
            result.and_then(|()| self.runtime.open(source, Listener::Nobody))
        };
        self.play_out(&begin, most)
    }

    /// Plays the game of a seed as a session does: with its text and its view, and with a copy for each command.
    pub fn play_carefully(&self, seed: u64, most: u64) -> Result<u64, Stop> {
        let runtime = &self.runtime;
        let keep = || {
            runtime.call(entries::CHECK_STATE, ())?;
            let (state, source) = (runtime.capture()?, runtime.close());
            runtime.call(entries::VIEW, (None,))?;
            runtime.open(source, Listener::Players).map(|()| state)
        };
        self.naming_the_line(|| {
            self.begin(seed, Listener::Players)?;
            let (mut state, mut taken) = (keep()?, 0);
            for _ in 0..most {
                if state.ending().is_some() {
                    break;
                }
                runtime.restore(&state)?;
                match runtime.call(entries::TAKE_TURNS, (taken + 1, taken + 1)) {
                    Ok(_) => (state, taken) = (keep()?, taken + 1),
                    Err(stop) if stop.is_rule_refusal() => {}
                    Err(stop) => return Err(stop),
                }
            }
            runtime.restore(&state).map(|()| taken)
        })
    }

    fn begin(&self, seed: u64, listener: Listener) -> Result<(), Stop> {
        self.runtime.host().forget_game();
        self.runtime.open(Source::new(Generator::new(seed), Mode::Sampling), listener)?;
        self.runtime.call(entries::BEGIN_GAME, ())
    }

    /// A refused command is taken back by playing again up to it, from the last refusal or from the start. So
    /// no command runs more than twice, and a game with no refusal needs no copy.
    fn play_out(&self, begin: &dyn Fn() -> Result<(), Stop>, most: u64) -> Result<u64, Stop> {
        let runtime = &self.runtime;
        let (mut checkpoint, mut taken, mut refused): (Option<(Snapshot, Luck)>, _, _) = (None, 0, 0);
        begin()?;
        while taken + refused < most {
            let before = runtime.host().commands_done;
            let result = self.take_turns(taken + 1, most - refused);
            let (first, luck) = (taken + 1, self.luck());
            taken += runtime.host().commands_done - before;
            match result {
                Ok(true) => break,
                Ok(false) if taken + refused == most => break,
                Ok(false) => runtime.restore(&runtime.capture()?)?,
                Err(stop) if stop.is_rule_refusal() => {
                    refused += 1;
                    self.uncounted(|| {
                        match &checkpoint {
                            Some((state, luck)) => {
                                self.set_luck(luck);
                                runtime.restore(state)?;
                            }
                            None => begin()?,
                        }
                        self.take_turns(first, taken)
                    })?;
                    self.set_luck(&luck);
                }
                Err(stop) => return Err(stop),
            }
            checkpoint = Some((runtime.capture()?, luck));
        }
        Ok(taken)
    }

    fn luck(&self) -> Luck {
        let source = &self.runtime.host().source;
        (source.generator.clone(), source.streams.clone())
    }

    fn set_luck(&self, luck: &Luck) {
        let source = &mut self.runtime.host().source;
        (source.generator, source.streams) = luck.clone();
    }

    fn take_turns(&self, first: u64, last: u64) -> Result<bool, Stop> {
        self.runtime.call(entries::TAKE_TURNS, (first, last))
    }

    /// Leaves the rows that come up meanwhile out of [`Self::take_landings`].
    pub fn uncounted<T>(&self, run: impl FnOnce() -> T) -> T {
        let outer = std::mem::replace(&mut self.runtime.host().tables.is_replaying, true);
        let result = run();
        self.runtime.host().tables.is_replaying = outer;
        result
    }

    /// Counting steps slows Lua by a third. Whoever does without must watch for a game that is stuck.
    pub fn unmetered<T>(&self, run: impl FnOnce() -> T) -> T {
        self.runtime.unmetered(run)
    }

    /// Finds what the state that has just been left may not hold. What is built in is known to leave none.
    pub fn check_state(&self) -> Result<(), Stop> {
        if self.runtime.host().mods.iter().any(|found| found.full_path.is_some()) {
            self.runtime.call(entries::CHECK_STATE, ())?;
            self.runtime.capture()?;
        }
        Ok(())
    }

    /// Measures the game that has just been played for so many turns, adding to `samples`. Returns the number
    /// of moves, and the ending's place in the plan.
    pub fn measure(&self, turns: u64, samples: &mut Vec<Sample>) -> Result<(u64, Option<usize>), Stop> {
        let score = self.runtime.call(entries::MEASURE, (turns,))?;
        samples.append(&mut self.runtime.host().samples);
        Ok(score)
    }

    /// The commands of the games measured since this was last asked.
    pub fn take_uses(&self) -> Result<Vec<Uses>, Stop> {
        Ok(self.runtime.call(entries::TAKE_USES, ())?.0)
    }

    /// How often each row of each table has come up since this was last asked.
    pub fn take_landings(&self) -> Vec<Vec<u64>> {
        self.runtime.host().tables.take_landings()
    }
}
