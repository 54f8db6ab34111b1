//! Plays a game through a session, as a person would, so that whatever goes wrong can be typed again.

use std::iter::once;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::findings::{Effort, Mistake, Played, Recipe, Report};
use super::scout::{Lead, Scout};
use crate::game::Question;
use crate::game::{Outline, Settings};
use crate::library::Library;
use crate::session::{Config, Refusal, Reply, Session};

const COMMANDS_PER_WALK: usize = 24;
/// How often a mod's own command is typed where it first opens.
const TRIES: usize = 6;
const MOST_ANSWERS: usize = 12;
const FREE_ANSWERS: [&str; 6] = ["Ash", "Bryn", "Cora", "1", "2", "10"];

pub fn run(
    library: &Library,
    game: &Outline,
    effort: Effort,
    played: &mut Played,
    report: &mut Report,
) -> Result<(), Refusal> {
    let switched = game.switches.iter().flat_map(|(option, values)| {
        values.iter().map(|value| Settings::from([(option.clone(), value.clone())]))
    });
    let variants: Vec<Settings> = once(Settings::new()).chain(switched).collect();
    let rules = library.load(&game.id)?;
    let (leads, measuring_errors) = Scout::new(&rules, game, played)?.run(game, &variants, effort);

    let config = Config { seed: Some(1), library: library.clone(), ..Config::new(&game.id) };
    let (session, last) = Session::open(config)?;
    let (recipe, chance) = (Recipe::default(), Xoshiro256PlusPlus::seed_from_u64(0));
    let mut trial = Trial { game, session, last, recipe, failing_steps: Vec::new(), chance, played, report };
    for lead in &leads {
        trial.follow(lead);
        if lead.is_runaway || trial.session.steps() > effort.most_steps() {
            return Ok(());
        }
    }
    let walks = variants.iter().cycle().take(variants.len().max(effort.typed_commands / COMMANDS_PER_WALK));
    for (seed, settings) in (1..).zip(walks) {
        if trial.session.steps() <= effort.most_steps() {
            trial.walk(seed, settings);
        }
    }
    measuring_errors.iter().for_each(|error| report.reach(Mistake::new(error)));
    Ok(())
}

/// Its steps give `None` once they have reported a mistake, since what follows one shows nothing new.
struct Trial<'a> {
    game: &'a Outline,
    session: Session,
    last: Reply,
    recipe: Recipe,
    /// What a bot is about to do, which a session does not tell of a command that fails.
    failing_steps: Vec<String>,
    chance: Xoshiro256PlusPlus,
    played: &'a mut Played,
    report: &'a mut Report,
}

impl Trial<'_> {
    fn fail<T>(&mut self, text: String) -> Option<T> {
        let mut recipe = self.recipe.clone();
        recipe.commands.append(&mut self.failing_steps);
        self.report.reach(Mistake { text, recipe: Some(recipe) });
        None
    }

    fn restart(&mut self, seed: u64, settings: &Settings) -> Option<()> {
        self.recipe =
            Recipe { game: self.game.id.clone(), seed, settings: settings.clone(), ..Recipe::default() };
        match self.session.restart(seed, settings.clone()) {
            Ok(reply) => self.last = reply,
            Err(refusal) => return self.fail(refusal.message),
        }
        Some(())
    }

    /// Sends a line, and returns whether it was taken. Only what changes the game stays in the recipe.
    fn send(&mut self, line: &str, changes_game: bool) -> Option<bool> {
        self.last = self.session.send(line);
        self.played.commands += 1;
        self.recipe.lines.push(line.into());
        let bot = line.strip_prefix("/auto ").and_then(|rest| rest.rsplit(' ').next());
        let told = |kind| self.last.events.iter().filter(move |event| event.kind == kind);
        let late = told("error")
            .map(|event| Refusal::new(event.data["code"].as_str().unwrap_or(""), &event.text))
            .next();
        let commands = told("command").map(|event| event.text.clone());
        self.recipe.commands.extend(commands.chain(bot.is_none().then(|| line.into())));
        match (self.last.error.clone().or(late), bot) {
            (Some(error), _) if error.code == "script_error" => return self.fail(error.message),
            (Some(error), Some(bot)) if self.game.own_bots.contains_key(bot) => {
                return self.fail(format!("{}\n  {error}", self.game.own_bots[bot]));
            }
            _ => {}
        }
        if !(self.last.ok && changes_game) {
            self.recipe.lines.pop();
            self.recipe.commands.pop_if(|_| bot.is_none());
        }
        Some(self.last.ok)
    }

    fn any_answer(&mut self, question: &Question) -> String {
        if question.optional && self.chance.random_ratio(1, 3) {
            return "/skip".into();
        } else if question.options.is_empty() || (question.free_text && self.chance.random()) {
            return FREE_ANSWERS[self.chance.random_range(..FREE_ANSWERS.len())].into();
        }
        let mut options: Vec<_> = (1..).zip(&question.options).collect();
        let picks = (0..question.count.min(options.len())).map(|_| {
            let (number, option) = options.swap_remove(self.chance.random_range(..options.len()));
            if option.id.contains([' ', '/']) { format!("{number}") } else { option.id.clone() }
        });
        picks.collect::<Vec<_>>().join(" ")
    }

    /// Gives a command and answers its questions. Returns whether it came to its end.
    fn command(&mut self, line: &str) -> Option<bool> {
        let is_taken = self.send(line, true)?;
        for _ in 0..MOST_ANSWERS {
            let Some(question) = self.last.question.clone() else { return Some(is_taken) };
            let answer = self.any_answer(&question);
            self.send(&answer, true)?;
        }
        self.send("/undo", true).map(|_| false)
    }

    /// Returns the commands that are open.
    fn look(&mut self) -> Option<Vec<String>> {
        self.send("/sheet", false)?;
        self.session.prompt().map_or_else(|refusal| self.fail(refusal.message), |prompt| Some(prompt.open))
    }

    fn follow(&mut self, lead: &Lead) -> Option<()> {
        self.restart(lead.seed, &lead.settings)?;
        if let Some((table, row)) = &lead.forced_row {
            self.send(&format!("/next row {table} {row}"), true)?;
        }
        if lead.turns > 0 {
            self.failing_steps.clone_from(&lead.failing_steps);
            self.send(&format!("/auto {} {}", lead.turns, lead.bot), true)?;
            self.failing_steps.clear();
        }
        if let Some(command) = &lead.command {
            self.send(&format!("/help {command}"), false)?;
            for _ in 0..TRIES {
                self.command(command)?;
            }
        }
        self.look().map(drop)
    }

    fn walk(&mut self, seed: u64, settings: &Settings) -> Option<()> {
        self.restart(seed, settings)?;
        self.send("/help", false)?;
        self.send("/rules", false)?;
        for _ in 0..COMMANDS_PER_WALK {
            let (open, before) = (self.look()?, self.last.view.clone());
            let line = match open.choose(&mut self.chance) {
                Some(command) if self.chance.random() => command,
                _ if self.last.ending.is_some() => "/again",
                _ => "/auto 1 random",
            };
            let is_done = self.command(line)?;
            // A bot's command that the rules turned down leaves nothing to undo.
            let is_step =
                !line.starts_with("/auto") || self.last.events.iter().any(|event| event.kind == "command");
            if is_done && is_step && self.chance.random_ratio(1, 3) {
                self.undo_and_redo(&before)?;
            }
        }
        self.send("/rules", false).map(drop)
    }

    fn undo_and_redo(&mut self, before: &serde_json::Value) -> Option<()> {
        let after = self.last.view.clone();
        for (line, wanted) in [("/undo", before), ("/redo", &after)] {
            self.send(line, false)?;
            if self.last.view != *wanted {
                return self
                    .fail(format!("In {}, {line} does not bring back the view as it was.", self.game.id));
            }
        }
        Some(())
    }
}
