//! `sporran check` and `sporran new`, and the words in which mistakes are told.

#[path = "../common/mod.rs"]
mod common;

mod checking;
mod messages;
mod starts;
mod testing;

use common::Home;

/// A folder whose mods are the game `cave`, and `mods/mine.lua` with `code` from its second line on.
fn home_with(code: &str) -> Home {
    let home = Home::new();
    home.write("mods/cave.lua", include_str!("cave.lua"));
    home.write("mods/mine.lua", format!("local cave = require(\"cave\")\n{code}"));
    home
}

/// What `check` prints when it fails.
#[track_caller]
fn mistakes(home: &Home, paths: &[&str]) -> String {
    let output = home.run(&[&["check"], paths].concat());
    assert_eq!(output.status, 1, "{}{}", output.stdout, output.stderr);
    output.stdout + &output.stderr
}
