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
    games: u64,
    setting: String,
    template: &'static str,
    /// Each is told once, however many playtests there are.
    told: Vec<String>,
    has_named_a_slow_game: bool,
}

impl Progress {
    /// The first Ctrl-C stops the games, and a second ends the process.
    pub fn new() -> anyhow::Result<Self> {
        ctrlc::set_handler(|| {
            if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
                std::process::exit(INTERRUPTED_STATUS);
            }
        })?;
        Ok(Self {
            bar: ProgressBar::no_length().with_finish(ProgressFinish::AndClear),
            started: Instant::now(),
            games: 0,
            setting: String::new(),
            template: "",
            told: Vec::new(),
            has_named_a_slow_game: false,
        })
    }

    /// Says whether to go on.
    fn show(&mut self, template: &'static str, count: u64) -> bool {
        if self.started.elapsed() > QUIET_TIME {
            if std::mem::replace(&mut self.template, template) != template {
                self.bar.set_style(ProgressStyle::with_template(template).expect("the templates are sound"));
            }
            self.bar.update(|state| state.set_len(self.games));
            self.bar.set_prefix(self.setting.clone());
            self.bar.set_position(count);
        }
        !IS_INTERRUPTED.load(Ordering::Relaxed)
    }

    fn tell(&mut self, line: &str) {
        if self.told.iter().any(|told| told == line) {
            return;
        }
        self.told.push(line.into());
        let write = || writeln!(io::stderr(), "{}", printable(line));
        let _ = if self.template.is_empty() { write() } else { self.bar.suspend(write) };
    }
}

impl Observer for Progress {
    fn warning(&mut self, message: &str) {
        self.tell(&format!("warning: {message}"));
    }

    fn setting(&mut self, setting: &str) {
        self.setting = format!("{} ", printable(setting));
    }

    fn solving(&mut self, states: usize) -> bool {
        self.show("{prefix}{spinner} Solving: {human_pos} states so far", states as u64)
    }

    fn too_large(&mut self, why: &str) {
        self.tell(&format!(
            "note: The game is too large to solve, since {why}. The search bot plays instead."
        ));
    }

    fn playing(&mut self, games: u64) {
        self.games = games;
        if !self.template.is_empty() {
            self.bar.reset_eta();
        }
    }

    fn progress(&mut self, games: u64) -> bool {
        self.show("{prefix}{wide_bar} {human_pos} of {human_len} games, {eta} left", games)
    }

    fn slow_game(&mut self, replay: &str) {
        if !std::mem::replace(&mut self.has_named_a_slow_game, true) {
            self.tell(&format!("note: Checking a game that is taking long: {replay}"));
        }
    }
}
