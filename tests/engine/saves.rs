use proptest::prelude::*;
use serde_json::{Value, json};
use sporran::session::{Config, Session};

use crate::client::{Client, PLAIN, assert_has, write_toy};
use crate::common::{Home, repo};

const SAVED: [&str; 5] = [PLAIN[0], PLAIN[1], PLAIN[2], "--save", "s.json"];

fn refused_save(home: &Home, args: &[&str]) -> String {
    let before = std::fs::read(home.path().join("s.json")).unwrap();
    let message = home.pipe(&[&["play", "--save", "s.json"], args].concat(), "join Bo charmer\n").refused();
    assert_eq!(std::fs::read(home.path().join("s.json")).unwrap(), before);
    message
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_alone() {
    let home = Home::new();
    drop(Client::drow(&home, &SAVED[3..]));
    let good = std::fs::read_to_string(home.path().join("s.json")).unwrap();
    assert_has(refused_save(&home, &["orcstabber"]), &["a game of drowword"]);
    for (content, cause) in [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (good.replace("\"sporran_save\":2", "\"sporran_save\":3"), "newer"),
        (good.replace("$bag", "$bog"), "damaged"),
        ("{\"name\": \"my-package\"}".into(), "not a sporran save"),
        (String::new(), "not a sporran save"),
    ] {
        home.write("s.json", content);
        assert_has(refused_save(&home, &["drowword"]), &["s.json", cause]);
    }
}

#[test]
fn a_foreign_log_is_never_taken_over() {
    let home = Home::new();
    let log = home.write("notes.log", "precious");
    assert_has(
        home.run(&["play", "drowword", "--save", "notes"]).refused(),
        &["notes.log", "something else"],
    );
    assert_eq!(std::fs::read_to_string(log).unwrap(), "precious");
}

#[test]
fn a_second_process_cannot_take_a_save_that_is_in_use() {
    let home = Home::new();
    let mut first = Client::drow(&home, &SAVED[3..]);
    assert_has(refused_save(&home, &["drowword"]), &["in use"]);
    std::fs::remove_file(home.path().join("s.json.log")).unwrap();
    Client::start(&home, &SAVED).ok("join Bo charmer");
    assert_has(first.refused("join Cy charmer"), &["save_failed", "something else has changed"]);
}

#[test]
fn a_failed_write_is_reported_at_once_and_changes_nothing() {
    let home = Home::new();
    let mut game = Client::drow(&home, &["--save", "folder/s.json"]);
    std::fs::remove_dir_all(home.path().join("folder")).unwrap();
    assert_has(game.refused("join Bo charmer"), &["save_failed", "s.json"]);
    std::fs::create_dir(home.path().join("folder")).unwrap();
    game.ok("join Bo charmer;undo;undo");
    assert_eq!(game.last["view"]["drow"], json!({}));
}

#[test]
fn a_kill_leaves_the_last_acknowledged_command_or_the_next() {
    let home = Home::new();
    write_toy(
        &home,
        "game:state({ n = 0 }) game:command({ id = 'up', run = function(s) s.n = s.n + 1 end })",
    );
    let mut acknowledged = 0;
    for kill in 0..400 {
        let mut game = Client::start(&home, &["toy", "--save", "s.json"]);
        let found = game.last["view"]["n"].as_i64().unwrap();
        assert!(found == acknowledged || found == acknowledged + 1, "{found} after {acknowledged}");
        acknowledged = game.ok("up")["view"]["n"].as_i64().unwrap();
        game.write(br#"{"command": "up"}"#);
        std::thread::sleep(std::time::Duration::from_micros(100 * (kill % 50)));
    }
    let mut game = Client::start(&home, &["toy", "--save", "s.json"]);
    assert_eq!(game.text("log all").matches("up").count(), game.last["view"]["n"]);
    assert_eq!(names_in(home.path()), ["data", "mods", "s.json", "s.json.log"]);
}

fn names_in(folder: &std::path::Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_start_clears_the_temporary_files_of_dead_processes_and_no_others() {
    let home = Home::new();
    home.write("here/.sporran-00000000-dead00.tmp", "{");
    home.write("here/.tmpA1b2C3", "Another program's.");
    let living = std::fs::File::open(home.write("here/.sporran-00000000-living.tmp", "{")).unwrap();
    living.lock().unwrap();
    Client::drow(&home, &["--save", "here/s.json"]);
    assert_eq!(
        names_in(&home.path().join("here")),
        [".sporran-00000000-living.tmp", ".tmpA1b2C3", "s.json", "s.json.log"]
    );
}

#[test]
fn a_save_finds_its_mods_and_names_one_that_is_missing() {
    let home = Home::new();
    let sing = home.write("away/sing.lua", std::fs::read(repo("examples/sing.lua")).unwrap());
    let idle = home.write("idle.lua", "local unrelated = 1");
    Client::drow(&home, &["--save", "s.json", "--mod", "away/sing.lua", "--mod", "idle.lua"])
        .ok("join Bo singer");
    std::fs::remove_file(idle).unwrap();
    Client::start(&home, &SAVED).ok("next tiles Q;sing");
    home.write("away/sing.lua", "require('drowword'):move({ id = 'hum' })");
    assert_eq!(Client::start(&home, &SAVED).ok("next tiles Q;hum")["view"]["drow"]["Bo"]["type"], "singer");
    std::fs::remove_file(sing).unwrap();
    assert_has(refused_save(&home, &["drowword"]), &["\"sing\"", "--without sing"]);
    let mut without = Client::start(&home, &[&SAVED[..], &["--without", "sing"]].concat());
    assert_eq!(without.ok("next tiles Q;steal")["view"]["drow"]["Bo"]["type"], "singer");
}

#[test]
fn a_named_save_is_listed_loaded_and_left_as_it_was() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let view = game.ok("note a good start;save the inn")["view"].clone();
    assert_has(game.refused("save the inn"), &["save the inn!"]);
    assert_has(game.refused("save ../out"), &["letters"]);
    assert_has(game.text("next tiles Q;steal;saves"), &["the inn", "drowword"]);
    assert_has(game.refused("load the in"), &["Did you mean \"the inn\"?"]);
    for _ in 0..2 {
        assert_has(game.text("load the inn"), &["a good start"]);
        assert_eq!(game.last["view"], view);
        game.ok("next tiles Q;steal");
    }
}

#[test]
fn a_chosen_file_follows_a_load_and_the_game_that_it_held_is_kept() {
    let home = Home::new();
    Client::start(&home, &["orcstabber"]).ok("save delve");
    let mut game = Client::drow(&home, &SAVED[3..]);
    let left = game.ok("save early;gm give a pin;note left behind")["view"].clone();
    assert_has(game.refused("load delve"), &["orcstabber", "s.json"]);
    assert_has(game.text("load early"), &["s.json", "load auto-drowword-1"]);
    let view = game.ok("gm give a ring 3")["view"].clone();
    assert_has(refused_save(&home, &["drowword"]), &["in use"]);
    drop(game);
    let mut game = Client::start(&home, &SAVED);
    assert_eq!(game.last["view"], view);
    assert!(!game.text("log all").contains("left behind"));
    assert_has(game.text("load auto-drowword-1"), &["left behind", "load auto-drowword-2"]);
    drop(game);
    assert_eq!(Client::start(&home, &SAVED).last["view"], left);
}

#[test]
fn an_impossible_queue_is_emptied_in_the_save_too() {
    let home = Home::new();
    write_toy(&home, "game:command({ id = 'go', run = function(s) s.n = roll('d6') end })");
    let open = || Client::start(&home, &["toy", "--save", "s.json"]);
    let mut game = open();
    game.ok("next dice 9");
    assert_has(game.refused("go"), &["bad_queue"]);
    drop(game);
    assert_has(open().text("go;next dice 2 9;auto 2"), &["emptied"]);
    assert_eq!(open().text("next"), "Nothing is queued.");
}

#[test]
fn reload_drops_a_missing_mod_only_when_told_to() {
    for (path, flags) in [
        ("mods/sing.lua", &[][..]),
        ("away/sing.lua", &["--mod", "away/sing.lua"]),
        ("mods/sing/init.lua", &[]),
    ] {
        let home = Home::new();
        let sing = home.write(path, std::fs::read(repo("examples/sing.lua")).unwrap());
        if path == "mods/sing.lua" {
            home.write("mods/sing.txt", "Its data stays behind.");
        }
        let mut game = Client::drow(&home, &[&SAVED[3..], flags].concat());
        assert_has(game.refused("reload without sing"), &["still at"]);
        std::fs::remove_file(sing).unwrap();
        assert_has(game.refused("reload"), &["load_failed", "\"sing\"", "reload without sing"]);
        assert_has(game.refused("reload without sign"), &["Did you mean \"sing\"?"]);
        game.ok("next tiles Q;sing");
        let is_recorded =
            || std::fs::read_to_string(home.path().join("s.json")).unwrap().contains("\"name\":\"sing\"");
        assert!(is_recorded(), "{path}");
        game.ok("reload without sing;reload");
        assert_has(game.refused("sing"), &["unknown_command"]);
        assert!(!is_recorded(), "{path}");
    }
}

#[test]
fn a_reload_that_cannot_be_saved_keeps_the_old_rules() {
    let home = Home::new();
    let sing = home.write("mods/sing.lua", std::fs::read(repo("examples/sing.lua")).unwrap());
    let mut game = Client::drow(&home, &SAVED[3..]);
    std::fs::remove_file(sing).unwrap();
    home.write("s.json", "Another program wrote this.");
    assert_has(game.refused("reload without sing"), &["save_failed"]);
    assert_has(game.text("help"), &["sing"]);
}

#[test]
fn a_loaded_game_does_not_take_on_the_mods_of_the_one_before() {
    let home = Home::new();
    home.write("away/sing.lua", std::fs::read(repo("examples/sing.lua")).unwrap());
    Client::drow(&home, &[]).ok("save plain");
    Client::drow(&home, &["--save", "s.json", "--mod", "away/sing.lua"]);
    let mut game = Client::start(&home, &SAVED);
    game.ok("reload;next tiles Q;sing;load plain");
    assert_has(game.refused("sing"), &["unknown_command"]);
}

#[test]
fn a_save_stops_growing_once_undo_is_full() {
    let home = Home::new();
    write_toy(&home, "game:command({ id = 'go', run = function(s) s.n = roll('d66') end })");
    let mut game = Client::start(&home, &["toy", "--save", "s.json"]);
    let [early, late] = [120, 400].map(|count| {
        game.ok(&format!("auto {count}"));
        home.path().join("s.json").metadata().unwrap().len()
    });
    assert!(late < early * 21 / 20, "{early} then {late}");
}

/// Each fixture is a save, its log, and what a script of commands must give on resuming it.
#[test]
fn every_stored_format_still_opens_and_plays_on() {
    let mut opened = 0;
    for format in std::fs::read_dir(repo("tests/engine/saves")).unwrap() {
        let folder = format.unwrap().path();
        let expected: Value =
            serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
        for (name, case) in expected.as_object().unwrap() {
            let home = Home::new();
            for file in [format!("{name}.json"), format!("{name}.json.log")] {
                std::fs::copy(folder.join(&file), home.path().join(&file)).unwrap();
            }
            let (save, sing) = (format!("{name}.json"), repo("examples/sing.lua"));
            let mut game =
                Client::start(&home, &[case["game"].as_str().unwrap(), "--save", &save, "--mod", &sing]);
            for step in case["steps"].as_array().unwrap() {
                let reply = game.ok(step["send"].as_str().unwrap());
                for (pointer, value) in step["expect"].as_object().unwrap() {
                    assert_eq!(reply.pointer(pointer), Some(value), "{name}: {step}");
                }
            }
            opened += 1;
        }
    }
    assert!(opened >= 7);
}

fn leaves(value: &Value, at: String, into: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields
            .iter()
            .for_each(|(key, inner)| leaves(inner, format!("{at}/{}", key.replace('/', "~1")), into)),
        Value::Array(items) => items
            .iter()
            .take(3)
            .enumerate()
            .for_each(|(key, inner)| leaves(inner, format!("{at}/{key}"), into)),
        _ => {}
    }
    into.push(at);
}

#[test]
fn no_damage_to_a_save_panics_or_hangs() {
    let home = Home::new();
    Client::drow(&home, &SAVED[3..]).ok(
        "next tiles EATDK;mischief;lua state.hand = state.bag:draw(2);next tiles TONEAIUSRL;mischief;tone",
    );
    let good: Value = serde_json::from_slice(&std::fs::read(home.path().join("s.json")).unwrap()).unwrap();
    let mut places = Vec::new();
    leaves(&good, String::new(), &mut places);
    let junk = json!([null, -1, 0, 4_000_000_000u64, u64::MAX, 1.5, "", "x", [], [0, 0, 0, 0], {}, { "$shared": 0 }, { "$entry": "types" }, true]);
    let cases = std::env::var("SAVE_FUZZ").map_or(120, |cases| cases.parse().unwrap());
    let config = ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |(place in prop::sample::select(places), junk in prop::sample::select(junk.as_array().unwrap().clone()))| {
        let mut damaged = good.clone();
        *damaged.pointer_mut(&place).unwrap() = junk;
        let path = home.write("damaged.json", damaged.to_string());
        match Session::open(Config { save: Some(path.clone()), ..Config::default() }) {
            Ok((mut session, _)) => {
                for line in ["/skip", "no", "steal", "/undo", "/undo", "/undo", "/redo", "/gm reroll", "/recap"] {
                    let reply = session.send(line);
                    prop_assert!(reply.error.is_none_or(|error| !error.message.contains("panic")));
                }
            }
            Err(_) => prop_assert_eq!(std::fs::read_to_string(path).unwrap(), damaged.to_string()),
        }
    });
}
