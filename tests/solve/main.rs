//! The best play: `solve`, `hint`, the bot `best` and `tune`.

#[path = "../common/mod.rs"]
mod common;

mod bot;
mod exact;
mod hints;
mod tuning;

use common::{Home, Output};
use serde_json::{Value, json};

/// A folder whose `mods` hold Pig and the games of `games.lua`.
fn home() -> Home {
    let home = Home::new();
    home.write("mods/games.lua", include_str!("games.lua"));
    home.write("mods/pig.lua", include_str!("../../examples/pig.lua"));
    home
}

/// `line` is split at spaces.
fn run(home: &Home, line: &str) -> Output {
    home.run(&line.split_whitespace().collect::<Vec<_>>())
}

#[track_caller]
fn found(home: &Home, line: &str) -> Value {
    run(home, &format!("{line} --json")).json_lines().remove(0)
}

/// The replies to some commands, after the opening one.
#[track_caller]
fn play(home: &Home, flags: &str, commands: &[&str]) -> Vec<Value> {
    let args: Vec<_> = ["play", "--json"].into_iter().chain(flags.split_whitespace()).collect();
    let input: String =
        commands.iter().map(|command| format!("{}\n", json!({ "command": command }))).collect();
    home.pipe(&args, input).json_lines().split_off(1)
}

fn commands(ranked: &Value) -> Vec<&str> {
    ranked["choices"].as_array().unwrap().iter().map(|choice| choice["command"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    let is_near = found.as_f64().is_some_and(|found| (found - expected).abs() <= within);
    assert!(is_near, "{found} is not within {within} of {expected}");
}

/// Pig's chance of winning from the start of a turn, by its own recurrence.
fn pig_value(points: usize, turns: usize) -> f64 {
    let mut later = vec![0.0; points];
    for _ in 0..turns {
        let from_bank = |bank: usize| {
            let mut by_pot = vec![1.0; points - bank + 6];
            for pot in (0..points - bank).rev() {
                let push = (later[bank] + by_pot[pot + 2..=pot + 6].iter().sum::<f64>()) / 6.0;
                by_pot[pot] = if pot > 0 { f64::max(push, later[bank + pot]) } else { push };
            }
            by_pot[0]
        };
        later = (0..points).map(from_bank).collect();
    }
    later[0]
}
