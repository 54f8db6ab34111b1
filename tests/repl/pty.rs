//! Runs the binary on a real pseudo-terminal.

use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::time::Duration;

use rexpect::session::PtySession;
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::common::Home;

/// Only a test that fails waits this long.
const PATIENCE_MS: u64 = 30_000;

pub struct Terminal(pub PtySession);

/// The binary, for a terminal with no colour.
pub fn command(home: &Home, args: &[&str]) -> Command {
    let mut command = home.command(args);
    command.env("TERM", "xterm").env("NO_COLOR", "1");
    command
}

impl Terminal {
    pub fn spawn(command: Command) -> Self {
        Self(rexpect::session::spawn_command(command, Some(PATIENCE_MS)).unwrap())
    }

    pub fn open(home: &Home, args: &[&str]) -> Self {
        Self::spawn(command(home, args))
    }

    fn device(&self) -> File {
        self.0.process().get_file_handle().unwrap()
    }

    /// Waits for some ASCII text, and returns what came before it.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    pub fn press(&mut self, keys: impl AsRef<[u8]>) {
        self.device().write_all(keys.as_ref()).unwrap();
    }

    /// Waits for a prompt, and then types.
    #[track_caller]
    pub fn at(&mut self, prompt: &str, keys: impl AsRef<[u8]>) -> String {
        let before = self.see(prompt);
        self.press(keys);
        before
    }

    pub fn resize(&self, columns: u16) {
        let size = Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        tcsetwinsize(self.device(), size).unwrap();
    }

    /// Waits for the end, checks that the terminal reads whole lines again, and returns the last output.
    #[track_caller]
    pub fn ends(mut self) -> String {
        let rest = self.0.exp_eof().unwrap();
        let modes = tcgetattr(self.device()).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ISIG));
        rest
    }
}

pub fn wait(seconds: f64) {
    std::thread::sleep(Duration::from_secs_f64(seconds));
}
