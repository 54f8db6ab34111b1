//! Play, play that is saved and resumed after every line, playtests and odds must all be the same game.
//! `SPORRAN_DIFFERENTIAL=N` does N times as much.

#[path = "../common/mod.rs"]
mod common;

mod drivers;
mod generated;

use std::path::PathBuf;

use common::{Home, repo};
use drivers::Subject;

fn depth() -> u64 {
    std::env::var("SPORRAN_DIFFERENTIAL").map_or(1, |depth| depth.parse().unwrap())
}

fn generated_games(half: u64) {
    let count = 24 * depth();
    let mut exact = 0;
    for seed in (half..count).step_by(2) {
        let (home, source) = (Home::new(), generated::game(seed));
        // It is shown if the test fails.
        let _shown = Shown(&source);
        let subject = Subject::new(&home, "made", &[home.write("made.lua", &source)], &[]);
        subject.bots_play_alike(seed, 6, 25);
        subject.typing_plays_as_the_bot_does(seed, 12);
        exact += subject.odds_agree_with_play(seed, 8);
        subject.odds_agree_with_a_playtest(seed);
    }
    assert!(exact >= count, "only {exact} of the odds were exact");
}

struct Shown<'a>(&'a str);

impl Drop for Shown<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.0);
        }
    }
}

#[test]
fn half_of_the_generated_games() {
    generated_games(0);
}

#[test]
fn the_other_half() {
    generated_games(1);
}

#[test]
fn both_shipped_games() {
    for (game, settings) in [("drowword", &[][..]), ("drowword", &[("narrator", "off")]), ("orcstabber", &[])]
    {
        let home = Home::new();
        let subject = Subject::new(&home, game, &[], settings);
        subject.bots_play_alike(1, 3 * depth(), 20);
        assert!(subject.odds_agree_with_play(1, 20 * depth()) > 0);
    }
}

#[test]
fn every_example() {
    let mut examples: Vec<PathBuf> =
        std::fs::read_dir(repo("examples")).unwrap().map(|entry| entry.unwrap().path()).collect();
    examples
        .retain(|path| path.to_str().is_some_and(|it| it.ends_with(".lua") && !it.ends_with("_test.lua")));
    assert!(examples.len() > 20);
    for example in examples {
        let source = std::fs::read_to_string(&example).unwrap();
        let after = |lead: &str| source.split_once(lead).and_then(|(_, rest)| rest.split('"').nth(1));
        let game = after("sporran.game(").or_else(|| after("require(")).unwrap();
        let home = Home::new();
        let mut subject = Subject::new(&home, game, std::slice::from_ref(&example), &[]);
        // It alone tries whatever the example adds.
        subject.1 = Some("random");
        subject.bots_play_alike(2, 1, 4 * depth());
        subject.odds_agree_with_play(2, 4 * depth());
    }
}
