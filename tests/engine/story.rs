//! `export`, `log` and `recap`.

use crate::client::{Client, PLAIN, assert_has, write_toy};
use crate::common::Home;

fn read(home: &Home, file: &str) -> String {
    std::fs::read_to_string(home.path().join(file)).unwrap()
}

#[test]
fn an_evening_replaces_its_own_export_in_a_later_sitting_too() {
    let home = Home::new();
    Client::drow(&home, &["--save", "s.json"]).ok("note first;export ev;note second;export ev");
    Client::start(&home, &[&PLAIN[..], &["--save", "s.json"]].concat()).ok("undo;note third;export ev");
    assert_has(read(&home, "ev.md"), &["first", "second", "third"]);
}

#[test]
fn an_export_never_replaces_other_words() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    game.ok("note ours;export ev");
    let page = read(&home, "ev.md");
    let mut same_seed = Client::drow(&home, &[]);
    same_seed.ok("note theirs");
    for mut other in [same_seed, Client::start(&home, &["orcstabber"])] {
        assert_has(other.refused("export ev"), &["write_failed", "another game"]);
    }
    assert_eq!(read(&home, "ev.md"), page);
    for (words, reason) in [
        (page.replace("ours", "ours, and how"), "edited"),
        (page + "An afterword.", "edited"),
        ("precious".into(), "not an export"),
    ] {
        home.write("ev.md", &words);
        assert_has(game.refused("export ev"), &[reason]);
        assert_eq!(read(&home, "ev.md"), words);
    }
}

#[test]
fn an_export_with_no_name_finds_a_free_one() {
    let home = Home::new();
    Client::drow(&home, &[]).ok("note ours;export");
    assert_has(Client::drow(&home, &[]).text("note theirs;export;export"), &["drowword-1-2.md"]);
    assert_has(read(&home, "drowword-1.md"), &["ours"]);
}

#[test]
fn a_long_log_is_read_whole_from_its_end() {
    let home = Home::new();
    write_toy(
        &home,
        "game:command({ id = 'go', run = function(s) s.n = (s.n or 0) + 1 say(('é'):rep(s.n * 3000)) end })",
    );
    let [mut saved, mut unsaved] =
        [&["toy", "--save", "s.json"][..], &["toy"]].map(|args| Client::start(&home, args));
    for commands in ["note early;auto 30;undo;log all", "recap"] {
        assert_eq!(saved.ok(commands), unsaved.ok(commands));
    }
}
