//! What holds for every game, shipped or under `examples/`, with no test of its own.

#[path = "../common/mod.rs"]
mod common;

use std::path::PathBuf;

use common::{Home, repo};
use sporran::check::{Effort, check};
use sporran::library::Library;

/// Each game's id, with the example that defines it.
fn games() -> Vec<(String, Option<PathBuf>)> {
    let ids = |path: Option<&PathBuf>| library_with(path).games().unwrap().into_iter().map(|game| game.id);
    let shipped: Vec<String> = ids(None).collect();
    let mut games: Vec<_> = shipped.iter().map(|id| (id.clone(), None)).collect();
    for entry in std::fs::read_dir(repo("examples")).unwrap() {
        let path = entry.unwrap().path();
        let entry = if path.is_dir() { path.join("init.lua") } else { path.clone() };
        let is_lua = entry.extension().is_some_and(|extension| extension == "lua");
        if is_lua && std::fs::read_to_string(entry).is_ok_and(|code| code.contains("sporran.game(")) {
            games.extend(
                ids(Some(&path)).filter(|id| !shipped.contains(id)).map(|id| (id, Some(path.clone()))),
            );
        }
    }
    assert!(games.len() > shipped.len(), "no example defines a game");
    games
}

fn library_with(example: Option<&PathBuf>) -> Library {
    let mut library = Library::default();
    library.mods.extend(example.cloned());
    library
}

#[test]
fn random_play_never_errs_each_game_ends_and_undo_restores_each_view() {
    let mut examples: Vec<_> = games().into_iter().map(|(_, example)| example).collect();
    examples.dedup();
    for example in examples {
        let report = check(&library_with(example.as_ref()), example.is_none(), Effort::THOROUGH).unwrap();
        assert!(report.mistakes.is_empty() && report.warnings.is_empty(), "{report:#?}");
        assert!(!report.played.is_empty());
        for played in report.played {
            assert!(played.commands >= 2000 && played.ended > 0 && played.unfinished == 0, "{played:?}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_transcript_in_two_processes() {
    let requests =
        "{\"command\": \"auto 40 random\"}\n{\"command\": \"sheet\"}\n{\"command\": \"again\"}\n".repeat(3);
    for (game, example) in games() {
        let transcript = |seed: &str| {
            let mut args = vec!["play", &game, "--json", "--seed", seed];
            args.extend(example.iter().flat_map(|path| ["--mod", path.to_str().unwrap()]));
            Home::new().pipe(&args, &requests).ok()
        };
        let first = transcript("7");
        assert_eq!(first, transcript("7"), "{game}");
        assert_ne!(first, transcript("8"), "{game}");
    }
}

#[test]
fn every_example_is_all_clear() {
    for entry in std::fs::read_dir(repo("examples")).unwrap() {
        let path = entry.unwrap().path();
        if path.to_str().is_some_and(|name| name.ends_with(".lua") && !name.ends_with("_test.lua")) {
            let effort = Effort { bot_commands: 200, typed_commands: 0, longest_game: 25 };
            let report = check(&library_with(Some(&path)), false, effort).unwrap();
            assert!(report.mistakes.is_empty() && report.warnings.is_empty(), "{report:#?}");
            assert!(!report.played.is_empty(), "{report:#?}");
        }
    }
}
