//! What is played: a game with its mods, its options and a bot.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use super::best::{Aim, BEST_BOT};
use super::distribution::number_key;
use super::named::Named;
use super::numbers::round_step;
use crate::game::LoadError;
use crate::library::Library;

/// A game as a playtest plays it.
#[derive(Clone, Default)]
pub struct Scenario {
    /// The game's id.
    pub game: String,
    /// The games and mods to load.
    pub library: Library,
    /// The game's options, as a person would type them.
    pub settings: BTreeMap<String, String>,
    /// With none, the game's first bot, or else `random`.
    pub bot: Option<String>,
    /// What the bot `best` plays for. A goal that is named is reported for any bot.
    pub aim: Aim,
}

impl Scenario {
    /// A game with no mods, its default options and its first bot.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), ..Self::default() }
    }

    /// This scenario without a mod and then with it, even where the mod would load anyway.
    pub fn without_and_with(&self, path: &Path) -> Result<Named<Self>, LoadError> {
        let mods_of = |library: &Library| -> Result<Vec<_>, String> {
            let mods = library.discover()?.0.into_iter().filter(|found| !found.is_shipped);
            Ok(mods.map(|found| (found.name, found.full_path)).collect())
        };
        let mut alone = self.library.clone();
        (alone.mod_folders, alone.mods, alone.without) = (Vec::new(), vec![path.into()], Vec::new());
        let (compared, loaded) = (mods_of(&alone)?, mods_of(&self.library)?);
        if self.is_defined_in(&alone)? {
            let (path, game) = (path.display(), &self.game);
            return Err(format!(
                "{path} defines the game {game}, so there is nothing to play without it. \
                 Give --compare-mod a mod that changes {game}, or leave the flag out."
            )
            .into());
        }
        let (mut without, mut with) = (self.clone(), self.clone());
        with.library.mods.push(path.into());
        let loads_anyway = compared.iter().filter(|found| loaded.contains(found));
        without.library.without.extend(loads_anyway.map(|(name, _)| name.clone()));
        if mods_of(&with.library)?.len() != mods_of(&without.library)?.len() + compared.len()
            || compared.is_empty()
        {
            let causes = "it is part of another mod, shares its name with one, is left out, or is empty";
            return Err(format!("{} cannot be turned on and off by itself: {causes}.", path.display()).into());
        }
        // A bot that comes with the mod cannot play without it, so there the game's first bot does.
        let has_bot = |scenario: &Self, bot: &str| -> Result<bool, LoadError> {
            Ok(scenario.library.load(&self.game)?.has_bot(bot)?)
        };
        if let Some(bot) = &self.bot
            && !has_bot(&without, bot)?
            && has_bot(&with, bot)?
        {
            without.bot = None;
        }
        let name = compared.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(", ");
        Ok(Named(vec![(format!("without {name}"), without), (format!("with {name}"), with)]))
    }

    /// Whether the game comes from one of the library's mods.
    fn is_defined_in(&self, library: &Library) -> Result<bool, String> {
        let is_shipped =
            library.discover()?.0.iter().any(|found| found.is_shipped && found.name == self.game);
        Ok(!is_shipped && library.games().is_ok_and(|games| games.iter().any(|game| game.id == self.game)))
    }

    /// This scenario with each value of an option.
    pub fn across_option(&self, option: &str, values: &[String]) -> Named<Self> {
        values.iter().map(|value| (format!("{option}={value}"), self.with_option(option, value))).collect()
    }

    pub(super) fn with_option(&self, option: &str, value: &str) -> Self {
        let mut scenario = self.clone();
        scenario.settings.insert(option.into(), value.into());
        scenario
    }

    /// This scenario with each bot.
    pub fn across_bots(&self, bots: &[String]) -> Named<Self> {
        bots.iter().map(|bot| (bot, Self { bot: Some(bot.clone()), ..self.clone() })).collect()
    }

    /// The command line that plays the game with this seed again, in the REPL.
    pub fn replay_command(&self, seed: u64) -> String {
        let Library { content, mods, without, .. } = &self.library;
        let aim = Some(&self.aim).filter(|_| self.bot.as_deref() == Some(BEST_BOT));
        let flags = (self.bot.iter().map(|bot| ("bot", bot.clone())))
            .chain(aim.and_then(|aim| aim.goal.clone()).map(|goal| ("goal", goal)))
            .chain(self.settings.iter().map(|(option, value)| ("set", format!("{option}={value}"))))
            .chain(mods.iter().map(|path| ("mod", path.display().to_string())))
            .chain(without.iter().map(|name| ("without", name.clone())))
            .chain(content.iter().map(|path| ("content", path.display().to_string())));
        let command = flags.fold(
            format!("sporran play {} --seed {seed}", quoted(&self.game)),
            |command, (flag, value)| {
                format!(
                    "{command} --{flag}{}{}",
                    if value.starts_with('-') { '=' } else { ' ' },
                    quoted(&value)
                )
            },
        );
        aim.iter().flat_map(|aim| aim.flags()).fold(command, |command, flag| format!("{command} {flag}"))
    }
}

/// A range's values as a person would type them, with both ends. With no `step`, there are at most a dozen.
pub fn values_between((low, high): (f64, f64), step: Option<f64>) -> impl Iterator<Item = String> {
    let least_step = if low.fract() == 0.0 && high.fract() == 0.0 { 1.0 } else { 0.0 };
    let step = step.unwrap_or_else(|| round_step((high - low) / 10.0).max(least_step));
    let inner = (0..).map(move |at| ((low + f64::from(at) * step) * 1e9).round() / 1e9);
    inner.take_while(move |value| *value < high).chain([high]).map(number_key)
}

/// One word for a shell.
fn quoted(word: &str) -> Cow<'_, str> {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./=:,+".contains(c)) {
        word.into()
    } else {
        format!("'{}'", word.replace('\'', r"'\''")).into()
    }
}
