//! The clock of a timed question. It has a small line editor of its own, since rustyline cannot time out.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use unicode_width::UnicodeWidthStr;

use super::layout::{ERROR, KEY, one_line, paint};
use crate::cli::chart::terminal_width;
use crate::cli::platform::Keyboard;
use crate::session::{Clock, LONGEST_LINE};

/// The last seconds are red.
const URGENT: Duration = Duration::from_secs(10);
/// Someone who is cut off in the middle of a word has stopped once no key comes for this long.
const TYPING_GAP: Duration = Duration::from_millis(1200);
const LONGEST_OVERRUN: Duration = Duration::from_secs(5);

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_H: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const ESCAPE: u8 = 0x1b;
const BACKSPACE: u8 = 0x7f;

/// Gives the words that could finish the last word of a line.
pub type Complete = dyn Fn(&str) -> Vec<String>;

pub enum Timed {
    Line(Vec<u8>),
    Expired,
    /// Ctrl-D.
    Left,
}

fn prompt(clock: &Clock) -> String {
    let seconds = clock.left.as_millis().div_ceil(1000);
    format!("{}:{:02} {}> ", seconds / 60, seconds % 60, if clock.is_paused { "paused" } else { "left" })
}

pub fn read(clock: &mut Clock, out: &mut dyn Write, complete: &Complete) -> io::Result<Timed> {
    let (mut keyboard, mut line) = (Keyboard::open()?, Line::default());
    let (started, allowed) = (Instant::now(), clock.left);
    let timed = loop {
        if !clock.is_paused {
            clock.left = allowed.saturating_sub(started.elapsed());
        }
        line.show(clock, out)?;
        if clock.left.is_zero() {
            if !line.typed.is_empty() {
                drop_rest_of_word(&mut keyboard)?;
            }
            line.typed.clear();
            line.show(clock, out)?;
            break Timed::Expired;
        }
        match keyboard.next_byte()? {
            None => line.escape = Escape::None,
            Some(b'\n' | b'\r') => break Timed::Line(line.typed),
            Some(CTRL_D) if line.typed.is_empty() => break Timed::Left,
            Some(b'\t') => line.complete(complete),
            Some(byte) => line.edit(byte),
        }
    };
    writeln!(out).map(|()| timed)
}

/// What is typed just too late must not reach the next prompt.
fn drop_rest_of_word(keyboard: &mut Keyboard) -> io::Result<()> {
    let (expired, mut last_key) = (Instant::now(), Instant::now());
    while last_key.elapsed() < TYPING_GAP && expired.elapsed() < LONGEST_OVERRUN {
        match keyboard.next_byte()? {
            Some(b'\n' | b'\r' | CTRL_C | CTRL_U) => break,
            Some(_) => last_key = Instant::now(),
            None => {}
        }
    }
    Ok(())
}

/// How far into the code of an arrow or a function key the input is.
#[derive(Clone, Copy, Default)]
enum Escape {
    #[default]
    None,
    Begun,
    Within,
}

#[derive(Default)]
struct Line {
    typed: Vec<u8>,
    escape: Escape,
    /// The prompt and the text that are on the screen.
    shown: (String, String),
}

impl Line {
    fn edit(&mut self, byte: u8) {
        let typed = &mut self.typed;
        match (std::mem::take(&mut self.escape), byte) {
            (_, ESCAPE) => self.escape = Escape::Begun,
            (Escape::Begun, b'[' | b'O') | (Escape::Within, b' '..=b'?') => self.escape = Escape::Within,
            (Escape::Within, _) => {}
            (_, BACKSPACE | CTRL_H) => while typed.pop().is_some_and(is_continuation) {},
            (_, CTRL_C | CTRL_U) => typed.clear(),
            (_, CTRL_W) => {
                let space = typed.trim_ascii_end().iter().rposition(|byte| *byte == b' ');
                typed.truncate(space.map_or(0, |space| space + 1));
            }
            // A character past the limit is enough for the session to refuse the line.
            (_, b' '..) if typed.len() <= LONGEST_LINE => typed.push(byte),
            _ => {}
        }
    }

    fn complete(&mut self, complete: &Complete) {
        if let Ok(typed) = str::from_utf8(&self.typed)
            && let [only] = complete(typed).as_slice()
        {
            self.typed.truncate(typed.rfind(' ').map_or(0, |space| space + 1));
            self.typed.extend(one_line(only).bytes());
        }
    }

    /// Shows as much of the end of the text as fits, so that the line never wraps and can be drawn over.
    fn show(&mut self, clock: &Clock, out: &mut dyn Write) -> io::Result<()> {
        let prompt = prompt(clock);
        let room = terminal_width().saturating_sub(prompt.len() + 1);
        let tail = &self.typed[self.typed.len().saturating_sub(4 * room)..];
        let mut text = one_line(&String::from_utf8_lossy(tail));
        let starts = text.char_indices().map(|(start, _)| start).rev().take(room);
        let start = starts.take_while(|&start| text[start..].width() <= room).last();
        text.drain(..start.unwrap_or(text.len()));
        if (&prompt, &text) == (&self.shown.0, &self.shown.1) {
            return Ok(());
        }
        let stale = (self.shown.0.len() + self.shown.1.width()).saturating_sub(prompt.len() + text.width());
        let style = if clock.left <= URGENT && !clock.is_paused { ERROR.bold() } else { KEY };
        let erased = " ".repeat(stale) + &"\x08".repeat(stale);
        // Stripping the colours would take the backspaces too, so those go straight to the terminal.
        out.write_all(format!("\r{}{text}", paint(style, &prompt)).as_bytes())?;
        io::stdout().write_all(erased.as_bytes())?;
        self.shown = (prompt, text);
        out.flush()
    }
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
