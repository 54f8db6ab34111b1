//! Keeps a secret off the screen and out of the scrollback, once it has been read.
//!
//! These codes go straight to the terminal, since they are needed with `NO_COLOR` too.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::cli::chart::terminal_width;

const OTHER_SCREEN: &str = "\x1b[?1049h";
const USUAL_SCREEN: &str = "\x1b[?1049l";
const CLEAR: &str = "\x1b[H\x1b[2J";

fn command(codes: &str) -> io::Result<()> {
    io::stdout().write_all(codes.as_bytes()).and_then(|()| io::stdout().flush())
}

/// While it lives, the terminal shows its other screen, which has no scrollback.
pub struct Curtain(());

impl Curtain {
    pub fn draw() -> io::Result<Self> {
        command(&[OTHER_SCREEN, CLEAR].concat()).map(Self)
    }
}

impl Drop for Curtain {
    fn drop(&mut self) {
        // Cleared first, for a terminal that has only the one screen.
        let _ = command(&[CLEAR, USUAL_SCREEN].concat());
    }
}

/// Rubs out the rows that a line took, just above the cursor.
pub fn erase(line: &str) -> io::Result<()> {
    command(&format!("\x1b[{}F\x1b[J", line.width() / terminal_width().max(1) + 1))
}
