//! The `hint` command, and the bot `best` in play.

use std::fmt::Write;

use serde_json::json;

use super::transaction::{self, Failure, Ran};
use super::{Refusal, Session};
use crate::analysis::best::{Aim, BEST_BOT, Best, MOST_EFFORT, Ranking, Turn};
use crate::analysis::choices::{SKIP, Spot};
use crate::chance::Answer;
use crate::game::{Action, Event, Stop};
use crate::text::excerpt;

const MOST_SHOWN: usize = 12;

/// `[GOAL] [--least] [--effort N] [--memory MB]`.
pub fn read_aim<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Aim, Refusal> {
    let mut aim = Aim::default();
    while let Some(word) = words.next() {
        let mut number = |most: f64| {
            let number = words.next().and_then(|it| it.parse().ok()).filter(|it| *it > 0.0 && *it <= most);
            number
                .ok_or_else(|| Refusal::bad_command(format!("{word} takes a number above 0, up to {most}.")))
        };
        match word {
            "--least" => aim.least = true,
            "--effort" => aim.effort = number(MOST_EFFORT)?,
            "--memory" => aim.memory = number(1e6)? as usize,
            goal if aim.goal.is_none() && !goal.starts_with("--") => aim.goal = Some(goal.into()),
            other => {
                let message = format!(
                    "\"{}\" is more than it takes: one goal, and --least for the lowest.",
                    excerpt(other)
                );
                return Err(Refusal::bad_command(message));
            }
        }
    }
    Ok(aim)
}

impl Session {
    pub(super) fn hint(&mut self, typed: &str, _: &str) -> Result<(), Refusal> {
        let aim = read_aim(typed.split_whitespace())?;
        if !self.seat.is_gm() && (aim.effort, aim.memory) != (Aim::default().effort, Aim::default().memory) {
            return Err(Refusal::new("not_allowed", "Only the GM can set --effort or --memory."));
        } else if self.scene.ending.is_some() && self.scene.waiting.is_none() {
            return Err(Refusal::new("not_open", "The game is over."));
        }
        let position = self.position();
        let question = self.scene.waiting.as_ref().map(|waiting| (&waiting.question, waiting.digest));
        let best = self.counsel.best(&self.game, &self.scene.before, &aim)?;
        let ranking = best.hint(&self.game, Spot { position: &position, question }, self.seat.actor())?;
        self.events.push(describe(best, &ranking));
        self.events.extend(best.sight.caveat().map(|caveat| Event::new("warning", caveat)));
        let mistake = best
            .mistake
            .take()
            .filter(|_| self.seat.is_gm())
            .map(|it| format!("Some games that were tried stopped at a mistake:\n{it}"));
        self.events.extend(mistake.map(|text| Event::new("warning", text)));
        Ok(())
    }

    /// Whether `auto` means the engine's bot by this name, and not one of the game's.
    pub(super) fn is_best_bot(&self, name: &str) -> Result<bool, Stop> {
        Ok(name == BEST_BOT && !self.game.has_bot(name)?)
    }

    /// One command of the bot `best`, shown with its answers.
    pub(super) fn best_turn(&mut self, aim: &Aim) -> Result<Ran, Failure> {
        let from = self.position();
        let best = self.counsel.best(&self.game, &self.scene.before, aim)?;
        let sight = best.sight;
        let Turn { position, .. } = best.take_turn(&self.game, &from)?;
        let caveat = best.sight.caveat().filter(|_| best.turns == 1 || best.sight != sight);
        let mut events = Vec::from_iter(caveat.map(|caveat| Event::new("warning", caveat)));
        let pending = position.pending.expect("a turn has an action");
        if let Action::Command(line) = &pending.action {
            events.push(Event::new("command", line));
        }
        let (mut position, mut steps) = (self.begin(pending.action, "auto"), pending.tape.into_iter());
        loop {
            let answers = position.pending.as_ref().map_or(0, |pending| pending.tape.len());
            let mut ran = transaction::run(&self.game, position.clone(), &self.scene.before, false, answers)?;
            events.append(&mut ran.events);
            let Some((waiting, step)) = ran.scene.waiting.as_ref().zip(steps.next()) else {
                return Ok(Ran { events, ..ran });
            };
            let typed = if let Answer::Typed(typed) = &step.answer { typed } else { SKIP };
            let to = waiting.question.to.clone();
            events.push(Event { to, ..Event::new("aside", format!("{} {typed}", waiting.question.text)) });
            position.pending.get_or_insert_default().tape.push(step);
        }
    }
}

fn describe(best: &Best, Ranking { choices, rollouts }: &Ranking) -> Event {
    let (goal, is_exact) =
        (&best.goal, rollouts.is_none() && !choices.is_empty() && best.sight.caveat().is_none());
    let aim = format!("The {}, {} first", goal.in_words(), if goal.least { "lowest" } else { "highest" });
    let mut text = match rollouts {
        _ if choices.is_empty() => {
            "There is nothing to weigh yet. Make a character first, or let `auto` do it.".into()
        }
        None => format!("{aim}, with the best play from there on{}.", if is_exact { " (exact)" } else { "" }),
        Some(games) => format!("{aim}, over {games} games played on by the bot {}.", best.guide),
    };
    let shown = &choices[..choices.len().min(MOST_SHOWN)];
    let width = shown.iter().map(|choice| choice.command.chars().count()).max().unwrap_or(0);
    for choice in shown {
        let _ = write!(text, "\n  {:width$}  {}", choice.command, choice.figure(goal));
    }
    if choices.len() > shown.len() {
        let _ = write!(text, "\n  and {} more", choices.len() - shown.len());
    }
    let data = json!({ "exact": is_exact, "goal": goal, "choices": choices, "rollouts": rollouts, "sees": best.sight });
    Event::new("hint", text).with(data)
}
