//! What stderr shows while games are played, and Ctrl-C.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::analysis::Observer;
use crate::text::printable;

/// A run shorter than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(400);
/// As a shell reports a process that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    has_named_a_slow_game: bool,
}

impl Progress {
    /// The first Ctrl-C stops the games, and a second ends the process.
    pub fn new(games: u64) -> anyhow::Result<Self> {
        ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_STATUS);
            }
        })?;
        let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} games, {eta} left")?;
        let bar = ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear);
        Ok(Self { bar, started: Instant::now(), has_named_a_slow_game: false })
    }

    fn tell(&self, line: &str) {
        let _ = self.bar.suspend(|| writeln!(io::stderr(), "{}", printable(line)));
    }
}

impl Observer for Progress {
    fn warning(&mut self, message: &str) {
        self.tell(&format!("warning: {message}"));
    }

    fn progress(&mut self, games: u64) -> bool {
        if self.started.elapsed() > QUIET_TIME {
            self.bar.set_position(games);
        }
        !IS_INTERRUPTED.load(Ordering::Relaxed)
    }

    fn slow_game(&mut self, replay: &str) {
        if !std::mem::replace(&mut self.has_named_a_slow_game, true) {
            self.tell(&format!("note: Checking a game that is taking long: {replay}"));
        }
    }
}
