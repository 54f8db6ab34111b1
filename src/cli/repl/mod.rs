//! The REPL: it shows a session's replies, and sends it what the player types.

mod clock;
mod console;
mod curtain;
mod draft;
mod events;
mod layout;
mod pieces;
mod prompt;

use std::cell::RefCell;
use std::rc::Rc;

use self::console::Completions;
pub use self::console::{Console, is_interactive};
use self::draft::Draft;
use self::layout::{Layout, one_line};
use crate::game::{Choice, Question};
use crate::session::{Clocks, Reply, Seat, Session};
use crate::text::without_commands;

/// Plays until the player leaves. A `first` line is sent before any is read.
pub fn run(console: Console, session: Session, opening: Reply, first: Option<String>) -> anyhow::Result<()> {
    let mut repl = Repl::new(console, session);
    let mut reply = repl.greet(opening)?;
    if let Some(line) = first {
        reply = repl.send(&line)?;
    }
    repl.is_guided = is_interactive();
    repl.play(reply)
}

/// The same for a newcomer, who is given the opening command of each new game.
pub fn run_guided(console: Console, session: Session, opening: Reply) -> anyhow::Result<()> {
    let mut repl = Repl { is_guided: true, ..Repl::new(console, session) };
    let reply = repl.greet(opening)?;
    repl.play(reply)
}

/// Asks something outside a game, and returns the id picked or else what was typed. Enter gives `default`.
/// `None` when the player leaves.
pub fn choose(
    console: &mut Console,
    text: &str,
    options: &[Choice],
    default: &str,
) -> anyhow::Result<Option<String>> {
    let mut shown = options.to_vec();
    let hint = match shown.iter_mut().find(|option| option.id == default) {
        Some(option) => {
            option.text += " (default)";
            String::new()
        }
        None => format!("`Enter` takes {default}."),
    };
    console.write(&prompt::menu(text, &shown, &hint, Layout::current()))?;
    let ids: Vec<String> = options.iter().map(|option| option.id.clone()).collect();
    let completions =
        Completions(Rc::new(move |line| ids.iter().filter(|id| id.starts_with(line)).cloned().collect()));
    let typed = console.read("> ", &completions, None)?;
    Ok(typed.and_then(|typed| match prompt::picked(options, &typed) {
        Some(option) => Some(option.id.clone()),
        None if typed.is_empty() => Some(default.into()),
        None if ["quit", "exit"].contains(&typed.to_lowercase().trim_start_matches('/')) => None,
        None => Some(typed),
    }))
}

fn has_event(reply: &Reply, kind: &str) -> bool {
    reply.events.iter().any(|event| event.kind == kind)
}

/// Those who alone may be at the keyboard for a question.
fn audience(question: &Question) -> &[String] {
    if question.is_unseen { question.who.get(..1).unwrap_or_default() } else { &question.to }
}

/// Whether the others were meant to learn nothing of a command.
fn is_all_private(reply: &Reply) -> bool {
    let asked = reply.question.iter().map(|question| &question.to);
    let mut audiences = reply.events.iter().map(|event| &event.to).chain(asked).peekable();
    audiences.peek().is_some() && audiences.all(|to| !to.is_empty())
}

struct Repl {
    console: Console,
    /// Tab completion reads it too.
    session: Rc<RefCell<Session>>,
    completions: Completions,
    clocks: Clocks,
    /// The offers that were shown last.
    offered: Option<String>,
    /// The question that is still in sight.
    asked: Option<Question>,
    /// What has been written so far in answer to it.
    draft: Draft,
    /// Whether a new game's opening command is given for the player.
    is_guided: bool,
    /// That command, until its first question is answered.
    given: Option<String>,
    /// The prompt at which a command has just been typed.
    prompt: Option<String>,
}

impl Repl {
    fn new(console: Console, session: Session) -> Self {
        let session = Rc::new(RefCell::new(session));
        let shared = session.clone();
        let completions = Completions(Rc::new(move |line| shared.borrow().complete(line)));
        let (clocks, offered, asked, draft, is_guided, given, prompt) = Default::default();
        Self { console, session, completions, clocks, offered, asked, draft, is_guided, given, prompt }
    }

    fn play(mut self, mut reply: Reply) -> anyhow::Result<()> {
        while !has_event(&reply, "quit")
            && let Some(line) = self.read(&reply)?
        {
            // Whoever types the opening command in full means it, and is not answering its question.
            if let Some(given) = &self.given
                && line.split_once(' ').is_some_and(|(word, _)| word.eq_ignore_ascii_case(given))
            {
                self.session.borrow_mut().send("/undo");
            }
            reply = self.send(&line)?;
        }
        self.say_goodbye()
    }

    /// The command that a guided player is about to be given, in a game that has just begun.
    fn opening_command(&self) -> Option<String> {
        let session = self.session.borrow();
        let command = session.about().ok()?.opening.filter(|_| self.is_guided)?;
        session.prompt().ok()?.open.contains(&command).then_some(command)
    }

    /// Adds what the opening command does. If that asks a question, any advice on what to type is left out.
    fn with_opening_command(&mut self, begun: Reply) -> Reply {
        let Some(command) = self.opening_command() else { return begun };
        let (mut events, reply) = (begun.events, self.session.borrow_mut().send(&command));
        if reply.question.is_some() {
            for event in events.iter_mut().filter(|event| event.kind != "notice") {
                event.text = without_commands(&event.text);
            }
            events.retain(|event| !event.text.is_empty());
            self.given = Some(command);
        }
        Reply { events: [events, reply.events].concat(), ..reply }
    }

    fn greet(&mut self, mut opening: Reply) -> anyhow::Result<Reply> {
        let session = self.session.borrow();
        let (name, seed, is_resumed) = (session.about()?.name, session.seed(), session.is_resumed());
        drop(session);
        if !is_resumed {
            opening = self.with_opening_command(opening);
        }
        // At a question, only a slash tells a command from an answer.
        let slash = if opening.question.is_some() { "/" } else { "" };
        self.console.aside(&format!(
            "{name}, seed {seed}. `{slash}help` lists what you can do, `{slash}rules` explains the game, and \
             `{slash}quit` leaves."
        ))?;
        if !is_resumed {
            return self.show(opening);
        }
        // The recap holds the events of a half-finished command.
        opening.events.retain(|event| event.kind == "notice");
        self.console.show(&opening.events)?;
        // Whoever is looking on may not know the secrets.
        let seat = if self.session.borrow().has_secret() { Seat::onlooker() } else { Seat::default() };
        let recap = self.session.borrow_mut().send_as(&seat, "/recap");
        self.show(Reply { question: opening.question, ..recap })
    }

    fn send(&mut self, line: &str) -> anyhow::Result<Reply> {
        let reply = self.session.borrow_mut().send(line);
        if reply.question != self.asked {
            self.draft = Draft::default();
        }
        if let Some(prompt) = self.prompt.take().filter(|_| is_all_private(&reply) && !line.starts_with('/'))
        {
            self.console.erase_typed(&prompt, line)?;
        }
        if reply.question.is_none() || reply.ok && !line.starts_with('/') {
            self.given = None;
        }
        let reply = if has_event(&reply, "again") { self.with_opening_command(reply) } else { reply };
        self.show(reply)
    }

    fn show(&mut self, reply: Reply) -> anyhow::Result<Reply> {
        self.console.show(&reply.events)?;
        match &reply.error {
            Some(refusal) => {
                // What everybody must answer again is everybody's to hear.
                if !refusal.to.is_empty() || self.asked != reply.question {
                    self.console.turn_to(&refusal.to)?;
                }
                self.console.refuse(&refusal.message);
            }
            None if has_event(&reply, "pause") => {}
            None => {
                self.asked = None;
                self.clocks.forget_expired();
            }
        }
        if reply.question.is_none() || has_event(&reply, "loaded") {
            self.clocks = Clocks::default();
        }
        Ok(reply)
    }

    fn read(&mut self, reply: &Reply) -> anyhow::Result<Option<String>> {
        let layout = Layout::current();
        let audience = reply.question.as_ref().map_or(&[][..], audience);
        if self.console.turn_to(audience)? {
            self.asked = None;
        }
        if let Some(question) = &reply.question {
            if self.asked.replace(question.clone()).as_ref() != Some(question) {
                self.console.write(&prompt::question(question, layout))?;
            }
            let clock = self.clocks.of(question, self.session.borrow().is_clock_paused());
            if prompt::wants_draft(question) {
                return self.draft.read(&mut self.console, &self.completions, clock);
            }
            return self.console.read("> ", &self.completions, clock);
        }
        // A mod whose status line fails must not stand in the way of `undo` or `reload`.
        let now = self
            .session
            .borrow()
            .shared_prompt()
            .inspect_err(|refusal| self.console.refuse(&refusal.message));
        let now = now.unwrap_or_default();
        let offers = prompt::offers(&now.open, reply.ending.is_some(), layout);
        let is_news = self.offered.replace(offers.clone()).as_ref() != Some(&offers);
        let (above, prompt) = prompt::status(&now.status, layout);
        self.console.write(&format!("\n{}{above}", if is_news { &offers } else { "" }))?;
        let line = self.console.read(&prompt, &self.completions, None)?;
        match line.as_deref() {
            Some("") => self.offered = None,
            Some(line) if !self.session.borrow().has_secret() => self.console.remember(line),
            _ => {}
        }
        self.prompt = Some(prompt);
        Ok(line)
    }

    fn say_goodbye(&mut self) -> anyhow::Result<()> {
        if let Some(path) = self.session.borrow().save_path().filter(|_| is_interactive()) {
            let folder = super::content::saves_folder().and_then(|folder| dunce::canonicalize(folder).ok());
            let way_back =
                if path.parent() == folder.as_deref() { "Run `sporran`" } else { "Give the same `--save`" };
            self.console.aside(&format!("{way_back} to go on. The game is saved in"))?;
            // The terminal wraps a long path itself, and so it can still be copied whole.
            self.console.write(&(one_line(&path.to_string_lossy()) + "\n"))?;
        }
        Ok(())
    }
}
