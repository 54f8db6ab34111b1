//! The player's end: a terminal with line editing and history, or a pair of pipes.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Stdout, Write};
use std::path::PathBuf;
use std::rc::Rc;

use anstream::{AutoStream, ColorChoice};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::clock::{self, Complete, Timed};
use super::curtain::{self, Curtain};
use super::layout::{ERROR, FAINT, KEY, Layout, WARNING, one_line, paint};
use super::{events, prompt};
use crate::cli::content::data_folder;
use crate::cli::lines::read_line;
use crate::game::Event;
use crate::session::{Clock, LONGEST_LINE, Refusal};
use crate::text::excerpt;

const MOST_REMEMBERED: usize = 500;
/// A longer line is left out of the history, and shortened when it is echoed.
const LONGEST_REMEMBERED: usize = 1000;

#[derive(Clone)]
pub struct Completions(pub Rc<Complete>);

impl rustyline::completion::Completer for Completions {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let line = &line[..cursor];
        let mut words: Vec<_> = self.0(line).iter().map(|word| one_line(word)).collect();
        if let [only] = words.as_mut_slice() {
            only.push(' ');
        }
        Ok((line.rfind(' ').map_or(0, |space| space + 1), words))
    }
}

impl rustyline::hint::Hinter for Completions {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Completions {}
impl rustyline::validate::Validator for Completions {}
impl rustyline::Helper for Completions {}

pub struct Console {
    /// None when input or output is piped.
    editor: Option<Editor<Completions, FileHistory>>,
    history: Option<PathBuf>,
    out: AutoStream<Stdout>,
    colour: ColorChoice,
    /// Lines of a paste that have yet to be taken.
    pasted: VecDeque<String>,
    /// Those for whom the screen is, while it is not for everybody.
    audience: Vec<String>,
    curtain: Option<Curtain>,
    /// Whether something has been shown behind the curtain since the last line was typed.
    is_unread: bool,
    /// Whether the player left when asked to pass the keyboard.
    has_left: bool,
}

impl Console {
    pub fn open() -> anyhow::Result<Self> {
        let history = data_folder().map(|folder| folder.join("history"));
        let (mut editor, mut colour) = (None, ColorChoice::Never);
        if is_interactive() {
            let config =
                Config::builder().max_history_size(MOST_REMEMBERED)?.completion_type(CompletionType::List);
            let editor = editor.insert(Editor::with_config(config.build())?);
            // There is no history at first, and play can do without one that cannot be read or written.
            let _ = history.as_ref().map(|path| editor.load_history(path));
            colour = AutoStream::choice(&io::stdout());
        }
        Ok(Self {
            editor,
            history,
            out: AutoStream::new(io::stdout(), colour),
            colour,
            pasted: VecDeque::new(),
            audience: Vec::new(),
            curtain: None,
            is_unread: false,
            has_left: false,
        })
    }

    /// Writes lines that a `Layout` has made.
    pub fn write(&mut self, page: &str) -> io::Result<()> {
        self.is_unread = true;
        if self.has_left && !self.audience.is_empty() { Ok(()) } else { self.out.write_all(page.as_bytes()) }
    }

    /// Makes the screen these players' alone, or with no names everybody's again. A pipe only gets a label.
    /// Says whether that is a change.
    pub fn turn_to(&mut self, audience: &[String]) -> io::Result<bool> {
        if self.audience == audience {
            return Ok(false);
        } else if self.curtain.is_some() && self.is_unread {
            self.await_enter("Press Enter to hide this.")?;
        }
        (self.curtain, self.audience) = (None, audience.into());
        let Some((last, others)) = audience.split_last() else { return Ok(true) };
        let names =
            if others.is_empty() { last.clone() } else { format!("{} and {last}", others.join(", ")) };
        if self.editor.is_some() {
            self.await_enter(&format!("Pass the keyboard to {names}, and look away. {names}: press Enter."))?;
            self.curtain = (!self.has_left).then(Curtain::draw).transpose()?;
        }
        self.write(&Layout::current().prose(WARNING, &format!("Only for {names}:"))).map(|()| true)
    }

    /// What was pasted is no sign that the keyboard has changed hands.
    fn await_enter(&mut self, request: &str) -> io::Result<()> {
        self.write(&format!("\n{}", Layout::current().prose(KEY, request)))?;
        let Some(editor) = self.editor.as_mut().filter(|_| !self.has_left) else { return Ok(()) };
        editor.set_helper(None);
        self.has_left = loop {
            match editor.readline("") {
                Ok(_) => break false,
                Err(ReadlineError::Interrupted) => {}
                Err(_) => break true,
            }
        };
        Ok(())
    }

    /// Rubs out the line that was just typed, for one that turned out to be a secret.
    pub fn erase_typed(&mut self, prompt: &str, line: &str) -> io::Result<()> {
        match self.editor.is_some() && self.curtain.is_none() {
            true => curtain::erase(&format!("{prompt}{line}")),
            false => Ok(()),
        }
    }

    /// Writes to stderr. Play goes on if that is closed.
    fn diagnose(&self, page: &str) {
        if self.has_left {
            return;
        }
        let colour = if io::stderr().is_terminal() { self.colour } else { ColorChoice::Never };
        let _ = AutoStream::new(io::stderr(), colour).write_all(page.as_bytes());
    }

    pub fn show(&mut self, events: &[Event]) -> io::Result<()> {
        let layout = Layout::current();
        for event in events {
            self.turn_to(&event.to)?;
            let page = events::render(event, layout);
            if matches!(event.kind.as_str(), "notice" | "error") {
                self.diagnose(&page)
            } else {
                self.write(&page)?
            }
        }
        Ok(())
    }

    pub fn aside(&mut self, text: &str) -> io::Result<()> {
        self.write(&Layout::current().prose(FAINT, text))
    }

    /// Says why something was refused. The rest of a paste counted on it, and so is dropped.
    pub fn refuse(&mut self, message: &str) {
        self.is_unread = true;
        self.diagnose(&Layout::current().prose(ERROR, message));
        if !std::mem::take(&mut self.pasted).is_empty() {
            self.diagnose(&Layout::current().prose(WARNING, "The rest of what was pasted is left out."));
        }
    }

    /// The next line, or `None` once the player has left. A clock that runs out gives `/timeout`.
    pub fn read(
        &mut self,
        prompt: &str,
        completions: &Completions,
        mut clock: Option<&mut Clock>,
    ) -> anyhow::Result<Option<String>> {
        if self.has_left {
            return Ok(None);
        }
        let mut was_cancelled = false;
        loop {
            let line = match (self.pasted.pop_front(), &mut self.editor, &mut clock) {
                (Some(line), ..) => self.echo(prompt, line).map(Ok)?,
                (None, None, _) => match read_line(&mut io::stdin().lock())? {
                    Some(Ok(line)) => self.echo(prompt, line).map(Ok)?,
                    Some(unreadable) => unreadable,
                    None => return Ok(None),
                },
                (None, Some(_), Some(clock)) => match clock::read(clock, &mut self.out, &*completions.0)? {
                    Timed::Line(bytes) => String::from_utf8(bytes).map_err(|_| not_text()),
                    Timed::Expired => Ok("/timeout".into()),
                    Timed::Left => return Ok(None),
                },
                (None, Some(editor), None) => {
                    editor.set_helper(Some(completions.clone()));
                    let styled =
                        if self.colour == ColorChoice::Never { prompt.into() } else { paint(KEY, prompt) };
                    match editor.readline(&(prompt, styled)) {
                        Ok(typed) => Ok(self.take_first_line(typed)),
                        Err(ReadlineError::Interrupted) => {
                            if std::mem::replace(&mut was_cancelled, true) {
                                self.aside("Ctrl-C only cancels the line. Ctrl-D leaves.")?;
                            }
                            continue;
                        }
                        Err(ReadlineError::Eof) => return Ok(None),
                        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                            Err(not_text())
                        }
                        Err(error) => return Err(error.into()),
                    }
                }
            };
            match line {
                Ok(line) => {
                    self.is_unread = false;
                    return Ok(Some(line.trim().to_owned()));
                }
                Err(refusal) => self.refuse(&refusal.message),
            }
        }
    }

    fn echo(&mut self, prompt: &str, line: String) -> io::Result<String> {
        let shown = if line.len() > LONGEST_REMEMBERED { excerpt(&line) } else { line.as_str().into() };
        self.write(&prompt::echo(prompt, &shown)).map(|()| line.clone())
    }

    /// A paste may hold several lines. One that is too long stays whole, for the session to refuse.
    fn take_first_line(&mut self, typed: String) -> String {
        if typed.len() > LONGEST_LINE {
            return typed;
        }
        self.pasted = typed.trim().lines().map(String::from).collect();
        self.pasted.pop_front().unwrap_or_default()
    }

    /// Makes a line the next to be read.
    pub fn put_back(&mut self, line: &str) {
        self.pasted.push_front(line.into());
    }

    /// Adds a line to the history.
    pub fn remember(&mut self, line: &str) {
        if let Some(editor) = &mut self.editor
            && line.len() <= LONGEST_REMEMBERED
            && editor.add_history_entry(one_line(line)).is_ok_and(|is_new| is_new)
            && let Some(path) = &self.history
        {
            let _ = path.parent().map(std::fs::create_dir_all);
            let _ = editor.append_history(path);
        }
    }
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn not_text() -> Refusal {
    Refusal::new("bad_request", "That line is not UTF-8 text.")
}
