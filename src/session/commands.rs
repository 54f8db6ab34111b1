//! The engine's commands that change a game.

use serde_json::json;

use super::auto_budget::AutoBudget;
use super::journal::Kind;
use super::reply::BAD_QUEUE;
use super::timeline::{Action, Direction, Position};
use super::transaction::{self, Failure, settle};
use super::{Refusal, Session};
use crate::chance::Queue;
use crate::game::{Event, MOST_BOT_COMMANDS, Page};
use crate::primitives::dice::Expr;
use crate::primitives::table::RowSpec;
use crate::text::{did_you_mean, excerpt};

const LONGEST_QUEUE: usize = 10_000;

impl Session {
    pub(super) fn require_no_question(&self) -> Result<(), Refusal> {
        match self.scene.waiting {
            Some(_) => Err(Refusal::new(
                "question_open",
                "Answer the question first, or take the command back with /undo.",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn undo(&mut self, _: &str, typed: &str) -> Result<(), Refusal> {
        self.may_undo(&self.seat)?;
        let (undone, privacy) = (format!("Undone: {}", self.timeline.now.typed), self.timeline.now.privacy);
        self.step(Direction::Back, "There is nothing to undo.")?;
        self.remark_with(privacy, Kind::Engine, typed, Event::new("undo", undone));
        self.settle()
    }

    pub(super) fn redo(&mut self, _: &str, typed: &str) -> Result<(), Refusal> {
        self.step(Direction::Forward, "There is nothing to redo.")?;
        let (redone, privacy) = (format!("Redone: {}", self.timeline.now.typed), self.timeline.now.privacy);
        self.remark_with(privacy, Kind::Engine, typed, Event::new("redo", redone));
        self.settle()
    }

    fn step(&mut self, direction: Direction, otherwise: &str) -> Result<(), Refusal> {
        if self.timeline.step(direction)? { Ok(()) } else { Err(Refusal::new("not_open", otherwise)) }
    }

    fn settle(&mut self) -> Result<(), Refusal> {
        let (scene, events) = settle(&self.game, &mut self.timeline, self.config.physical)?;
        self.scene = scene;
        self.events.extend(events);
        Ok(())
    }

    pub(super) fn next(&mut self, args: &str, typed: &str) -> Result<(), Refusal> {
        let now = &self.timeline.now;
        let open = self.scene.waiting.as_ref().zip(now.pending.as_ref());
        let mut queue = open
            .map_or(&now.queue, |(waiting, pending)| pending.queue.as_ref().unwrap_or(&waiting.queue))
            .clone();
        let (what, rest) = args.split_once(char::is_whitespace).unwrap_or((args, ""));
        match (what.to_lowercase().as_str(), rest) {
            ("", _) => return self.say("queue", &self.describe_queue(queue)?),
            ("clear", "") => queue = Queue::default(),
            ("dice" | "die", faces) if !faces.is_empty() => {
                for face in faces.split([' ', ',']).filter(|face| !face.is_empty()) {
                    let wrong =
                        |_| Refusal::bad_command(format!("\"{}\" is not a face of a die.", excerpt(face)));
                    queue.dice.push_back(face.parse().map_err(wrong)?);
                }
            }
            ("tiles" | "tile" | "cards" | "card" | "pieces", pieces) if !pieces.is_empty() => {
                queue.pieces.extend(self.game.pieces(&self.scene.state, pieces)?);
            }
            ("row", row) if row.contains(' ') => queue.rows.push_back(self.find_row(row)?),
            _ => {
                return Err(Refusal::bad_command(
                    "Type: next dice 5 2, next tiles EAR?K, next row TABLE ROW, or next clear",
                ));
            }
        }
        if queue.dice.len() + queue.pieces.len() + queue.rows.len() > LONGEST_QUEUE {
            return Err(Refusal::bad_command(format!("The queue holds at most {LONGEST_QUEUE} results.")));
        }
        self.remark(Kind::Engine, typed, Event::new("queue", self.describe_queue(queue.clone())?));
        self.timeline.now.set_queue(queue);
        Ok(())
    }

    fn describe_queue(&self, mut queue: Queue) -> Result<String, Refusal> {
        for (_, row) in &mut queue.rows {
            *row = self.game.without_gaps(&self.scene.state, row)?;
        }
        Ok(describe(&queue))
    }

    /// Left in place, a result that cannot come up would refuse every later roll too.
    pub(super) fn empty_queue(&mut self, typed: &str) {
        self.remark(
            Kind::Engine,
            typed,
            Event::new("queue", "What was queued could not come up, so it is dropped."),
        );
        self.timeline.now.set_queue(Queue::default());
    }

    /// Reads `TABLE ROW`, where the row is named by its id or its text.
    fn find_row(&self, typed: &str) -> Result<(String, String), Refusal> {
        let (set, (table, wanted)) = (self.game.tables(), typed.split_once(' ').unwrap_or_default());
        let table = &set.tables()[self.game.find_table(table)?];
        let mentions = |row: &&RowSpec| {
            row.text
                .split(|c: char| !c.is_alphanumeric())
                .any(|word| word.eq_ignore_ascii_case(wanted.trim()))
        };
        let only_mention =
            table.rows.iter().find(mentions).filter(|_| table.rows.iter().filter(mentions).count() == 1);
        let is_named = |name: &str| name.to_lowercase() == wanted.trim().to_lowercase();
        let row = table
            .rows
            .iter()
            .find(|row| is_named(row.name()) || is_named(&row.text))
            .or(only_mention)
            .ok_or_else(|| {
                let hint = did_you_mean(wanted, table.rows.iter().map(RowSpec::name));
                Refusal::bad_command(format!("{} has no row \"{}\".{hint}", table.name, excerpt(wanted)))
            })?;
        Ok((table.name.clone(), row.name().into()))
    }

    pub(super) fn roll(&mut self, dice: &str, typed: &str) -> Result<(), Refusal> {
        Expr::parse(dice).map_err(|error| Refusal::bad_command(error.pointed(dice)))?;
        self.act(Action::Roll(dice.into()), typed)
    }

    pub(super) fn table(&mut self, args: &str, typed: &str) -> Result<(), Refusal> {
        let name = args.strip_prefix(&format!("{}/", self.config.game)).unwrap_or(args);
        match name.strip_suffix(" --list").or(name.strip_suffix(" list")) {
            _ if name.is_empty() => self.list_tables(),
            Some(name) => self.list_rows(self.game.find_table(name.trim())?),
            None => self.require_no_question().and_then(|()| self.act(Action::Table(name.into()), typed)),
        }
    }

    pub(super) fn gm(&mut self, args: &str, typed: &str) -> Result<(), Refusal> {
        match args.to_lowercase().as_str() {
            "" | "help" => self.show(Page::GmHelp),
            "reroll" => self.reroll(typed),
            "pause" => self.pause("", typed),
            _ => self.require_no_question().and_then(|()| self.act(Action::Gm(args.into()), typed)),
        }
    }

    /// Runs the last command again from the state before it, with the chance that came after it.
    fn reroll(&mut self, typed: &str) -> Result<(), Refusal> {
        let now = &self.timeline.now;
        let action = now
            .action
            .clone()
            .filter(|action| matches!(action, Action::Command(_) | Action::Roll(_) | Action::Table(_)));
        let Some((action, snapshot)) = action.zip(self.timeline.before_last_command()?) else {
            return Err(Refusal::new(
                "not_open",
                "The last command was no roll or move, so there is nothing to reroll.",
            ));
        };
        let mut position =
            Position { is_reroll: true, by: now.by.clone(), snapshot, ..self.begin(action, typed) };
        if let Some((waiting, pending)) = self.scene.waiting.as_ref().zip(now.pending.as_ref()) {
            position.generator = waiting.generator.clone();
            position.queue = pending.queue.as_ref().unwrap_or(&waiting.queue).clone();
        }
        let state = self.game.read_json(&position.snapshot)?;
        let mut ran = transaction::run(&self.game, position, &state, self.config.physical, 0)?;
        ran.events.insert(0, Event::new("text", "The GM calls for a reroll."));
        self.advance(ran, typed);
        Ok(())
    }

    pub(super) fn pause(&mut self, _: &str, typed: &str) -> Result<(), Refusal> {
        if self.scene.waiting.as_ref().is_none_or(|waiting| waiting.question.seconds.is_none()) {
            return Err(Refusal::new("not_open", "No clock is running."));
        }
        self.is_clock_paused = !self.is_clock_paused;
        let text = if self.is_clock_paused {
            "The clock is stopped. /pause starts it again."
        } else {
            "The clock is running again."
        };
        self.remark(
            Kind::Engine,
            typed,
            Event::new("pause", text).with(json!({ "paused": self.is_clock_paused })),
        );
        Ok(())
    }

    pub(super) fn again(&mut self, _: &str, typed: &str) -> Result<(), Refusal> {
        if self.scene.ending.is_none() {
            return Err(Refusal::new("not_open", "This game is not over yet."));
        }
        self.events.push(Event::new("again", "A new game begins."));
        self.act(Action::Again, typed)
    }

    /// Code that only looks leaves nothing to undo. At a question it can do no more than look.
    pub(super) fn lua(&mut self, source: &str, typed: &str) -> Result<(), Refusal> {
        if self.scene.waiting.is_some() {
            let Some(events) = self.game.try_lua(&self.scene.state, source)? else {
                return self.require_no_question();
            };
            self.events.extend(events);
            return Ok(());
        }
        let (ran, now) = (self.run(self.begin(Action::Lua(source.into()), typed), 0)?, &self.timeline.now);
        let (next, is_done) = (&ran.position, ran.position.pending.is_none());
        if is_done
            && next.generator == now.generator
            && next.queue == now.queue
            && next.snapshot == now.snapshot
        {
            self.events.extend(ran.events);
        } else {
            self.advance(ran, typed);
        }
        Ok(())
    }

    /// Plays as `simulate` does, so that a seed from a playtest gives the same game here.
    pub(super) fn auto(&mut self, args: &str, _: &str) -> Result<(), Refusal> {
        let (mut count, mut bot, mut aim, mut words) = (1, None, None, args.split_whitespace());
        while let Some(word) = words.next() {
            match word.parse::<usize>() {
                Ok(number) => count = number.min(MOST_BOT_COMMANDS),
                Err(_) if word == "all" => count = MOST_BOT_COMMANDS,
                Err(_) if self.is_best_bot(word)? => {
                    let is_count = |word: &&str| *word == "all" || word.parse::<usize>().is_ok();
                    let skipped = words.clone().take_while(is_count).count();
                    aim = Some(super::hint::read_aim(words.clone().skip(skipped))?);
                    words = words.clone().next().filter(is_count).unwrap_or_default().split_whitespace();
                }
                Err(_) => bot = Some(word.to_owned()),
            }
        }
        if self.scene.ending.is_some() {
            return Err(Refusal::new("not_open", "The game is over."));
        }
        let mut budget = AutoBudget::new(self.game.steps());
        for played in 0..count {
            // A search has a budget of its own.
            let steps = if aim.is_some() { 0 } else { self.game.steps() };
            if played > 0 && budget.is_spent(steps, &self.scene.state, &self.events) {
                let text = format!("That is enough at one go: {played} commands. `auto` goes on from here.");
                self.events.push(Event::new("notice", text));
                break;
            }
            let ran = match &aim {
                Some(aim) => self.best_turn(aim),
                None => self.run(self.begin(Action::Bot(bot.clone()), "auto"), 0),
            };
            match ran {
                Ok(ran) => self.advance(ran, "auto"),
                // The rules turned down what the bot tried. It tries again, with the chance that is left.
                Err(Failure::Refused(refusal)) if refusal.code == "refused" => {
                    self.timeline.now.generator = self.game.last_generator();
                    self.remark(Kind::Engine, "auto", Event::new("aside", format!("Refused: {refusal}")));
                }
                Err(failure) if played == 0 => return Err(failure.into()),
                Err(failure) => {
                    let Refusal { code, message, .. } = failure.into();
                    if code == BAD_QUEUE {
                        self.empty_queue("auto");
                    }
                    self.events.push(Event::new("error", message).with(json!({ "code": code })));
                    break;
                }
            }
            if self.scene.ending.is_some() {
                break;
            }
        }
        Ok(())
    }
}

fn describe(queue: &Queue) -> String {
    let dice = queue.dice.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    let pieces = Vec::from(queue.pieces.clone()).join(" ");
    let rows = queue
        .rows
        .iter()
        .map(|(table, row)| format!("{} on {table}", excerpt(row)))
        .collect::<Vec<_>>()
        .join(", ");
    let parts =
        [("The next dice will show", dice), ("Next out of the bag:", pieces), ("Next to come up:", rows)];
    let parts: Vec<_> = parts
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(lead, list)| format!("{lead} {list}."))
        .collect();
    if parts.is_empty() { "Nothing is queued.".into() } else { parts.join(" ") }
}
