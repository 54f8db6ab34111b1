//! Playtests, through the binary and the public API.

#[path = "../common/mod.rs"]
mod common;

mod comparing;
mod faults;
mod figures;
mod outputs;

use common::{Home, Output};
use serde_json::Value;

/// A folder whose `mods` hold the game `race`, and `extra` as a mod of it.
fn race(extra: &str) -> Home {
    let home = Home::new();
    home.write("mods/race.lua", include_str!("race.lua"));
    write_mod(&home, "mods/extra.lua", extra);
    home
}

fn write_mod(home: &Home, path: &str, source: &str) {
    home.write(path, format!("local race = require('race')\n{source}"));
}

/// `flags` are split at spaces.
fn simulate(home: &Home, flags: &str) -> Output {
    home.run(&["simulate"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
}

#[track_caller]
fn report(home: &Home, flags: &str) -> Value {
    simulate(home, &format!("{flags} --json")).json_lines().remove(0)
}

/// The opening reply of a replay command, which holds the whole game.
#[track_caller]
fn replay(home: &Home, command: &Value) -> Value {
    let words = command.as_str().unwrap().split(' ').skip(1);
    home.run(&words.chain(["--json"]).collect::<Vec<_>>()).json_lines().remove(0)
}

fn callouts<'a>(report: &'a Value, kind: &str) -> Vec<&'a Value> {
    report["callouts"].as_array().unwrap().iter().filter(|callout| callout["kind"] == kind).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!(
        (found.as_f64().unwrap() - expected).abs() <= within,
        "{found} is not within {within} of {expected}"
    );
}
