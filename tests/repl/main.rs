//! The REPL and the guided start, through pipes and through a real terminal.

#[cfg(unix)]
mod clock;
#[path = "../common/mod.rs"]
mod common;
mod guided;
mod piped;
#[cfg(unix)]
mod pty;
#[cfg(unix)]
mod secrets;
#[cfg(unix)]
mod terminal;

use common::Home;

const PLAY: &[&str] = &["play", "parlour", "--seed", "1"];

/// A folder whose mods hold the game `parlour`.
fn parlour() -> Home {
    let home = Home::new();
    home.write("mods/parlour.lua", include_str!("parlour.lua"));
    home
}

/// Checks that `text` holds each of `parts`, in order.
#[track_caller]
fn assert_shows(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing from:\n{text}")).1;
    }
}
