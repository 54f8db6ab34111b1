//! Whatever `new` writes works.

use crate::common::Home;

fn files(home: &Home) -> Vec<String> {
    let entries = std::fs::read_dir(home.path().join("mods")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn each_start_passes_check_and_test_for_each_game() {
    let home = Home::new();
    home.run(&["new", "game", "Tall Peak"]).ok();
    for (number, game) in sporran::library::Library::default()
        .games()
        .unwrap()
        .iter()
        .map(|game| &*game.id)
        .chain(["tall_peak"])
        .enumerate()
    {
        home.run(&["new", "move", &format!("yodel{number}"), "--game", game]).ok();
        home.run(&["new", "table", &format!("trinkets{number}"), "--game", game]).ok();
    }
    assert!(home.run(&["check", "mods"]).ok().starts_with("All clear"));
    assert!(home.run(&["test", "mods"]).ok().ends_with(" 0 failed\n"));
    assert!(home.path().join("mods/.sporran/sporran.lua").is_file());
    assert!(home.path().join("mods/.sporran/tall_peak.lua").is_file());
}

#[test]
fn a_new_game_plays_has_odds_and_simulates() {
    let home = Home::new();
    home.run(&["new", "game", "peak"]).ok();
    let requests = "{\"command\": \"odds climb\"}\n{\"command\": \"auto all\"}\n";
    let replies = home.pipe(&["play", "peak", "--seed", "1", "--json"], requests).json_lines();
    assert_eq!(replies[1]["events"][0]["outcomes"]["success"], "1/6");
    assert!(replies[2]["ending"].is_string());
    let report = &home.run(&["simulate", "peak", "--games", "50", "--seed", "1", "--json"]).json_lines()[0];
    assert_eq!((&report["games"], &report["unfinished"]), (&50.into(), &0.into()));
}

#[test]
fn awkward_names_get_an_id_that_works() {
    for (kind, name, id) in [
        ("move", "Cast a \"Spell\"!", "cast_a_spell"),
        ("move", "end", "end"),
        ("move", "steal", "my_steal"),
        ("move", "undo", "my_undo"),
        ("move", "../../Éclair.lua", "eclair"),
        ("move", "stress test", "my_stress_test_move"),
        ("table", "Loot", "my_loot"),
        ("table", "moves", "my_moves"),
        ("table", "100", "my_100"),
        ("game", "Drowword", "my_drowword"),
    ] {
        let home = Home::new();
        home.run(&["new", kind, name]).ok();
        assert_eq!(
            files(&home),
            [".luarc.json", ".sporran", &format!("{id}.lua"), &format!("{id}_test.lua")]
        );
        home.run(&["test", &format!("mods/{id}.lua")]).ok();
    }
}

#[test]
fn nothing_is_overwritten_and_a_refusal_writes_nothing() {
    let home = Home::new();
    let (own, settings) = (home.write("mods/sing_test.lua", "mine"), home.write("mods/.luarc.json", "{}"));
    assert!(home.run(&["new", "move", "sing"]).refused().contains("already exists"));
    assert!(home.run(&["new", "move", "???"]).refused().contains("cannot be a name"));
    assert!(home.run(&["new", "move", "hum", "--game", "drowwrod"]).refused().contains("Did you mean"));
    assert_eq!(files(&home), [".luarc.json", "sing_test.lua"]);
    home.run(&["new", "move", "hum"]).ok();
    assert_eq!([own, settings].map(|path| std::fs::read_to_string(path).unwrap()), ["mine", "{}"]);
}
