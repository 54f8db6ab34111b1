//! How hard a check looks, and what it finds.

use std::collections::BTreeMap;
use std::fmt;

/// How much random play each game gets. It is counted in commands, so that a result does not depend on the
/// machine.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Commands that bots give, with no undo kept. Four times as many while a mod's row has not come up.
    pub bot_commands: usize,
    /// Commands typed into a session, as a person would.
    pub typed_commands: usize,
    /// A game that lasts for more commands than this is left unfinished.
    pub longest_game: usize,
}

impl Effort {
    /// Only a very slow mod runs into this.
    pub(super) fn most_steps(self) -> u64 {
        const STEPS_PER_COMMAND: u64 = 500_000;
        STEPS_PER_COMMAND * self.bot_commands as u64
    }

    /// For an author who is waiting.
    pub const QUICK: Self = Self { bot_commands: 2000, typed_commands: 96, longest_game: 150 };
    /// For a test suite.
    pub const THOROUGH: Self = Self { bot_commands: 6000, typed_commands: 288, longest_game: 2000 };
}

/// How to see a mistake that random play reached.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    /// The game's id.
    pub game: String,
    /// The seed to play it with.
    pub seed: u64,
    /// The options to set.
    pub settings: BTreeMap<String, String>,
    /// What to type.
    pub lines: Vec<String>,
    /// The commands that this comes to, with those of bots spelt out.
    pub commands: Vec<String>,
}

/// One mistake.
#[derive(Clone, Debug)]
pub struct Mistake {
    /// Its place, what is wrong, and the source.
    pub text: String,
    /// For one that only play shows.
    pub recipe: Option<Recipe>,
}

impl Mistake {
    pub(super) fn new(text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), recipe: None }
    }

    /// The file, the line, and the start of the message.
    fn heading(&self) -> Option<(&str, &str, &str)> {
        let (place, message) = self.text.lines().next()?.split_once(": ")?;
        place.rsplit_once(':').map(|(file, line)| (file, line, message))
    }

    /// Play comes to a mistake many times, and may put one that the code shows at the start of its function.
    fn covers(&self, reached: &Self) -> bool {
        let Some((known, new)) = self.heading().zip(reached.heading()) else {
            return self.text == reached.text;
        };
        known.0 == new.0 && (known.1 == new.1 || (known.2 == new.2 && self.recipe.is_none()))
    }
}

/// What random play did with one game.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The game's id.
    pub game: String,
    /// How many commands were given in all.
    pub commands: usize,
    /// How many of the bots' games ended.
    pub ended: usize,
    /// How many of the random bot's reached [`Effort::longest_game`].
    pub unfinished: usize,
    /// The mods' own commands and rows that play never came to.
    pub unreached: Vec<String>,
}

/// All that a check found.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The names of the mods that were checked.
    pub mods: Vec<String>,
    /// What is wrong.
    pub mistakes: Vec<Mistake>,
    /// What may be meant.
    pub warnings: Vec<String>,
    /// Each game that the mods touch.
    pub played: Vec<Played>,
}

impl Report {
    pub(super) fn reach(&mut self, found: Mistake) {
        if !self.mistakes.iter().any(|known| known.covers(&found)) {
            self.mistakes.push(found);
        }
    }
}
