//! Sessions with no files: saves as bytes, and mods in memory.

use std::rc::Rc;

use sporran::library::Library;
use sporran::session::{Config, Kind, MemoryStore, Session};

use crate::client::{Client, PLAIN, assert_has};
use crate::common::{Home, repo};

fn play(session: &mut Session, lines: &str) {
    for line in lines.split(';') {
        assert_eq!(session.send(line).error, None, "{line}");
    }
}

fn plain_drowword() -> Config {
    Config { seed: Some(1), settings: [("narrator".into(), "off".into())].into(), ..Config::new("drowword") }
}

#[test]
fn a_store_in_memory_holds_the_bytes_of_the_files() {
    let (home, store, lines) =
        (Home::new(), Rc::new(MemoryStore::default()), "next tiles Q;steal;note hello");
    Client::drow(&home, &["--save", "s.json"]).ok(lines);
    let (mut session, _) = Session::open_in(plain_drowword(), store.clone()).unwrap();
    play(&mut session, &format!("join Ash stealer;{lines}"));
    let [save, log] = ["s.json", "s.json.log"].map(|name| std::fs::read(home.path().join(name)).unwrap());
    assert_eq!((store.save(), store.log_from(0)), (save.clone(), log.clone()));

    let store = Rc::new(MemoryStore::holding("s.json", save, log.clone()));
    let (mut session, _) = Session::open_in(Config::default(), store.clone()).unwrap();
    play(&mut session, "undo;join Bo charmer");
    home.write("s.json", store.save());
    home.write("s.json.log", [log.clone(), store.log_from(log.len())].concat());
    let mut game = Client::start(&home, &[&PLAIN[..], &["--save", "s.json"]].concat());
    assert_eq!(game.last["view"], session.send("").view);
    assert_has(game.text("log all"), &["hello", "Undone: steal", "Bo the Charmer"]);
}

#[test]
fn bytes_that_are_no_save_are_refused_by_name() {
    let store = Rc::new(MemoryStore::holding("holiday.jpg", vec![0xff, 0xd8], Vec::new()));
    let refusal = Session::open_in(Config::default(), store.clone()).err().unwrap();
    assert_has(refusal.message, &["holiday.jpg", "not a sporran save"]);
    assert_eq!(store.save(), [0xff, 0xd8]);
}

#[test]
fn the_story_is_read_without_a_command() {
    let (mut session, _) = Session::open(plain_drowword()).unwrap();
    play(&mut session, "join Ash stealer;join Bo charmer;note aye;join Cy charmer;undo;join Di charmer");
    let typed = |entries: Vec<sporran::session::Entry>| {
        entries.into_iter().map(|entry| entry.typed).collect::<Vec<_>>()
    };
    assert_eq!(typed(session.story(2)), ["join Bo charmer", "note aye", "join Di charmer"]);
    assert_eq!(typed(session.log_entries(3)), ["join Cy charmer", "undo", "join Di charmer"]);
    assert_eq!(session.log_entries(2)[0].kind, Some(Kind::Engine));
}

#[test]
fn a_packed_game_has_only_what_it_loads_and_shares_saves_with_the_original() {
    let home = Home::new();
    home.write("private/mods/sing.lua", std::fs::read(repo("examples/sing.lua")).unwrap());
    home.write("private/mods/other.lua", "require('orcstabber'):move({ id = 'nap', run = function() end })");
    home.write(
        "private/mods/gems/init.lua",
        "require('verses') require('drowword'):table({ id = 'gems', file = 'gems.csv' })",
    );
    for (file, text) in [
        ("verses.lua", "return 1"),
        ("unused.lua", "return 2"),
        ("gems.csv", "d2,Gem\n1,Jet\n2,Opal\n"),
        ("drowword/plot.md", "The butler did it."),
        ("drowword/omens.csv", "d2,Omen\n1,Owl\n2,Crow\n"),
    ] {
        home.write(&format!("private/mods/gems/{file}"), text);
    }
    let mut config = plain_drowword();
    config.library.mod_folders.push(home.path().join("private/mods"));
    let packed = Session::open(config.clone()).unwrap().0.packed_mods().unwrap();
    let paths: Vec<_> = packed.iter().map(|packed| packed.path.as_str()).collect();
    assert_eq!(paths, ["content/drowword", "mods/gems", "mods/sing.lua"]);
    assert_eq!(
        packed[1].files.keys().collect::<Vec<_>>(),
        ["drowword/omens.csv", "gems.csv", "init.lua", "verses.lua"]
    );
    assert!(packed[0].files.keys().all(|file| !file.contains("_test")));
    let carried = serde_json::to_string(&packed).unwrap();
    assert!(!carried.contains("private"));

    let (store, library) =
        (Rc::new(MemoryStore::default()), Library::from_packed(serde_json::from_str(&carried).unwrap()));
    let (mut session, _) = Session::open_in(Config { library, ..plain_drowword() }, store.clone()).unwrap();
    play(&mut session, "join Bo singer;next tiles Q;sing;table gems;table omens;reload");
    let (_, opening) = Session::open_in(config, store).unwrap();
    assert_eq!((opening.view, opening.events), (session.send("").view, Vec::new()));
}
