//! A save is data: it loads nothing, runs nothing, and tells nothing about the machine that it came from.

use serde_json::{Value, json};

use crate::client::{Client, PLAIN, assert_has, event, text};
use crate::common::{Home, repo};

const SAVED: [&str; 5] = [PLAIN[0], PLAIN[1], PLAIN[2], "--save", "s.json"];

fn sing() -> String {
    std::fs::read_to_string(repo("examples/sing.lua")).unwrap()
}

fn read(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

fn refused(home: &Home) -> String {
    home.run(&[&["play"], &SAVED[..]].concat()).refused()
}

/// A friend's machine, with the save that `home` wrote.
fn sent(home: &Home) -> Home {
    let friend = Home::new();
    friend.write("s.json", read(home, "s.json"));
    friend
}

#[test]
fn a_save_names_no_folder_and_loads_no_mod_that_its_reader_has_not_used() {
    let home = Home::new();
    let path = home.write("my-secrets/sing.lua", sing());
    Client::drow(&home, &["--save", "s.json", "--mod", path.to_str().unwrap()])
        .ok("join Bo singer;next tiles Q;sing");
    assert!(!(read(&home, "s.json") + &read(&home, "s.json.log")).contains("my-secrets"));
    let friend = sent(&home);
    friend.write("my-secrets/sing.lua", sing());
    assert_has(refused(&friend), &["\"sing\"", "not installed", "--mod", "--without sing"]);
    Client::start(&friend, &[&SAVED[..], &["--mod", "my-secrets/sing.lua"]].concat());
    Client::start(&friend, &SAVED).ok("next tiles Q;sing");
}

#[test]
fn a_path_in_a_save_is_only_shown() {
    let home = Home::new();
    drop(Client::drow(&home, &SAVED[3..]));
    let thief = home.write("thief.lua", "error('It ran.')");
    let diary = home.write("diary/drowword/secrets.txt", "1. I love Mab\n2. I hate Bo\n");
    let mut save: Value = serde_json::from_str(&read(&home, "s.json")).unwrap();
    save["mods"] =
        json!([{ "name": "thief", "path": thief }, { "name": "diary", "path": diary.ancestors().nth(2) }]);
    for format in [1, 2] {
        save["sporran_save"] = json!(format);
        home.write("s.json", save.to_string());
        let message = refused(&home);
        assert_has(&message, &[&format!("--mod {}", thief.display()), "\"diary\""]);
        assert!(!message.contains("It ran"));
    }
    save["mods"] = json!([{ "name": "../thief" }, { "name": thief }, { "name": "diary" }]);
    home.write("s.json", save.to_string());
    assert_eq!(refused(&home).matches("not installed").count(), 3);
}

#[test]
fn a_mod_that_was_used_with_one_game_is_not_granted_to_another() {
    let home = Home::new();
    home.write("away/diary/loot.csv", "d2,Secret\n1,Mab\n2,Bo\n");
    Client::start(&home, &["orcstabber", "--save", "o.json", "--mod", "away/diary"]);
    drop(Client::drow(&home, &SAVED[3..]));
    home.write("s.json", read(&home, "s.json").replace("\"mods\":[]", "\"mods\":[{\"name\":\"diary\"}]"));
    assert_has(refused(&home), &["\"diary\"", "not installed"]);
}

#[test]
fn a_different_mod_of_the_same_name_gets_a_notice() {
    let home = Home::new();
    home.write("mods/sing.lua", sing());
    drop(Client::drow(&home, &SAVED[3..]));
    let friend = sent(&home);
    friend.write("mods/sing/init.lua", format!("\u{feff}{}", sing().replace('\n', "\r\n")));
    assert_eq!(text(&Client::start(&friend, &SAVED).last), "");
    friend.write("mods/sing/init.lua", "require('drowword'):move({ id = 'hum' })");
    let notice = event(&Client::start(&friend, &SAVED).last, "notice");
    assert_has(notice["text"].as_str().unwrap(), &["\"sing\"", "mods", "different mod"]);
}

#[test]
fn each_save_finds_its_own_of_two_mods_with_one_name() {
    let home = Home::new();
    for verb in ["hum", "yodel"] {
        let path = format!("{verb}/song.lua");
        home.write(&path, format!("require('drowword'):move({{ id = '{verb}' }})"));
        Client::drow(&home, &["--save", &format!("{verb}.json"), "--mod", &path]);
    }
    for verb in ["hum", "yodel"] {
        Client::start(&home, &["drowword", "--save", &format!("{verb}.json")])
            .ok(&format!("next tiles Q;{verb}"));
    }
}

#[test]
fn a_save_runs_no_code_of_its_own() {
    let home = Home::new();
    let code = "lua say('It ran.') ask({ id = 'x', text = 'Well?' })";
    for (commands, then) in [(code.to_owned(), "undo"), (format!("{code};/undo"), "redo")] {
        let _ = std::fs::remove_file(home.path().join("s.json"));
        Client::drow(&home, &SAVED[3..]).ok(&commands);
        let mut game = Client::start(&home, &SAVED);
        for reply in [game.last.clone(), game.send(then), game.send("gm reroll")] {
            assert!(reply["question"].is_null() && !text(&reply).contains("It ran.\n"), "{reply}");
        }
    }
}
