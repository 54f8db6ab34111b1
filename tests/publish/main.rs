//! `sporran publish`. What the file does in a browser is tested in `tests/page` and `tests/builds`.

#[path = "../common/mod.rs"]
mod common;

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use common::Home;
use serde_json::{Value, json};
use sporran::web::Worker;

const CAVE: &str =
    "local game = sporran.game({ id = 'cave', name = 'The <Cave>', credit = 'By \"Ann\" & Co' })
    game:option({ id = 'depth', default = 3 })
    game:command({ id = 'dig', run = function(state) say('Down {}.', state.options.depth) end })";

fn page(home: &Home, name: &str) -> String {
    std::fs::read_to_string(home.path().join(name)).unwrap()
}

fn unpacked(page: &str, id: &str) -> Vec<u8> {
    let start = page.split_once(&format!("<script id=\"{id}\"")).unwrap().1;
    let packed = BASE64_STANDARD.decode(start.split(['>', '<']).nth(1).unwrap()).unwrap();
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

fn holds(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

/// The events of each command, as the engine gives them from a page's own data.
fn play(page: &str, commands: &[&str]) -> String {
    let mut worker = Worker::new(unpacked(page, "bundle").leak()).unwrap();
    let requests =
        commands.iter().map(|line| json!({ "now": 0, "request": json!({ "command": line }).to_string() }));
    let orders = [json!({ "now": 0, "open": { "seed": 1 } })].into_iter().chain(requests);
    let events = orders.map(|order| {
        let outcome: Value = serde_json::from_slice(&worker.obey(order.to_string().as_bytes())).unwrap();
        assert_eq!(outcome["error"], Value::Null);
        let frame: Value = serde_json::from_str(outcome["frames"][0].as_str().unwrap()).unwrap();
        assert_eq!(frame["ok"], true, "{frame}");
        frame["events"].to_string()
    });
    events.collect()
}

#[test]
fn the_shipped_games_are_within_their_sizes_and_hold_only_their_own() {
    let home = Home::new();
    let listed = home.run(&["publish", "orcstabber"]).ok();
    assert!(listed.contains("content/orcstabber/init.lua") && !listed.contains("drowword"), "{listed}");
    assert!(!listed.contains("_test.lua") && !listed.contains("word list"), "{listed}");
    let orcstabber = page(&home, "orcstabber.html");
    assert!(orcstabber.len() < 2_500_000 && !orcstabber.contains("SCOWL"), "{} bytes", orcstabber.len());

    assert!(home.run(&["publish", "drowword"]).ok().contains("the English word list"));
    let drowword = page(&home, "drowword.html");
    assert!(drowword.len() < 6_500_000, "{} bytes", drowword.len());
    for licence in ["SCOWL", "J Ross Beresford", "Lua.org, PUC-Rio", "mlua", "musl", "======== sporran"] {
        assert!(drowword.contains(licence), "{licence}");
    }
}

#[test]
fn the_runtime_holds_no_lua_page_importer_or_word_list() {
    let home = Home::new();
    home.run(&["publish", "orcstabber"]).ok();
    let runtime = unpacked(&page(&home, "orcstabber.html"), "runtime");
    assert!(runtime.starts_with(b"\0asm"));
    for part in ["=sporran.init", "content/orcstabber", "<!doctype", "src/import/", "aardvark"] {
        assert!(!holds(&runtime, part), "{part}");
    }
}

#[test]
fn it_carries_the_title_the_credit_and_the_options() {
    let home = Home::new();
    home.write("cave.lua", CAVE);
    let listed = home.run(&["publish", "cave.lua", "--set", "depth=9"]).ok();
    assert!(
        listed.starts_with("Wrote cave.html (") && listed.ends_with("It holds:\n  mods/cave.lua\n"),
        "{listed}"
    );
    let page = page(&home, "cave.html");
    assert!(page.contains("<title>The &lt;Cave&gt;</title>") && page.contains("By &quot;Ann&quot; &amp; Co"));
    assert!(play(&page, &["dig"]).contains("Down 9."));
}

#[test]
fn it_holds_what_the_game_loads_and_nothing_else_of_this_machine() {
    let home = Home::new();
    let rules = format!("{CAVE} require('rooms') game:table({{ id = 'gems', file = 'data/gems.md' }})");
    let folder = home.write("private-folder/cave/init.lua", rules).parent().unwrap().to_owned();
    for (name, text) in [
        ("rooms.lua", "return {}"),
        ("data/gems.md", "My PASSWORD is here.\n\n| d2 | Gem |\n|---|---|\n| 1-2 | Jet |\n"),
        ("LICENSE.txt", "Share it </pre> freely."),
        ("draft.lua", "-- UNUSED"),
        ("cave_test.lua", "-- UNUSED"),
        ("diary.md", "UNUSED thoughts."),
    ] {
        home.write(&format!("private-folder/cave/{name}"), text);
    }
    home.write("mods/other.lua", "require('drowword') -- UNUSED");
    let listed = home.run(&["publish", folder.to_str().unwrap(), "--output", "out.html"]).ok();
    let files: Vec<&str> =
        listed.lines().skip(1).map(|line| line.trim_start_matches("  mods/cave/")).collect();
    assert_eq!(files, ["data/gems.md", "init.lua", "rooms.lua", "LICENSE.txt"]);
    let page = page(&home, "out.html");
    assert!(page.contains("Share it &lt;/pre&gt; freely."));
    let bundle = unpacked(&page, "bundle");
    for private in ["UNUSED", "PASSWORD", "private-folder", home.path().to_str().unwrap()] {
        assert!(!holds(&bundle, private) && !page.contains(private), "{private}");
    }
    assert!(play(&page, &["table gems"]).contains("Jet"));
}

#[test]
fn the_word_list_goes_with_a_game_that_may_ask_for_it() {
    let home = Home::new();
    let publishes_list = |more: &str| {
        home.write("cave.lua", format!("{CAVE} {more}"));
        home.run(&["publish", "cave.lua"]).ok().contains("word list")
    };
    assert!(publishes_list(
        "game:command({ id = 'w', run = function() return sporran.lexicon():contains('a') end })"
    ));
    home.write("cave.txt", "abba\n");
    assert!(!publishes_list(
        "local words = sporran.lexicon({ file = 'cave.txt', tiles = { 'A', 'B' } })
        game:command({ id = 'w', run = function() say('{}!', words:longest('baba')) end })"
    ));
    assert!(play(&page(&home, "cave.html"), &["w"]).contains("abba!"));
}

#[test]
fn a_game_that_does_not_load_is_refused_and_nothing_is_written() {
    let home = Home::new();
    home.write("cave.lua", format!("{CAVE}\ngame:move({{"));
    assert!(home.run(&["publish", "cave.lua"]).refused().contains("cave.lua:4"));
    home.write("cave.lua", CAVE);
    assert!(home.run(&["publish", "cave.lua", "--set", "dept=1"]).refused().contains("depth"));
    assert!(home.run(&["publish", "drowwrod"]).refused().contains("drowword"));
    assert!(
        home.run(&["publish", "cave.lua", "--output", "no/such.html"]).refused().contains("no/such.html")
    );
    assert!(!home.path().join("cave.html").exists());
}

#[test]
fn it_replaces_a_published_game_with_the_same_bytes_and_no_other_file() {
    let home = Home::new();
    home.write("cave.lua", CAVE);
    home.run(&["publish", "cave.lua"]).ok();
    let first = page(&home, "cave.html");
    home.run(&["publish", "cave.lua"]).ok();
    assert!(page(&home, "cave.html") == first);
    assert!(home.run(&["publish", "cave.lua", "--output", "cave.lua"]).refused().contains("already there"));
    assert_eq!(page(&home, "cave.lua"), CAVE);
}
