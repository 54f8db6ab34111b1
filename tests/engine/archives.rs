//! Passing mods around: a `.zip` is a mod, and a mod that defines a game can be played by its path.

use std::io::{Cursor, Write};

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::client::{Client, assert_has};
use crate::common::Home;

const CAVE: [(&str, &str); 4] = [
    (
        "init.lua",
        "local game = sporran.game({ id = 'cave' }) local words = require('parts.words') game:ending({ id = 'done' })
        game:table({ id = 'gems', file = 'gems.csv' })
        game:move({ id = 'dig', run = function() say(words) finish('done') end })",
    ),
    ("parts/words.lua", "return 'You dig.'"),
    ("gems.csv", "d2,Gem\n1,Jet\n2,Opal\n"),
    ("cave_test.lua", "test('digs', function() play('cave'):send('dig') end)"),
];

fn zip<N: AsRef<str>, T: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, T)>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        writer.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        writer.write_all(content.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn cave_in(top: &str) -> Vec<(String, &'static str)> {
    CAVE.iter().map(|(name, text)| (format!("{top}{name}"), *text)).collect()
}

#[test]
fn a_zip_is_a_mod_as_its_folder_would_be() {
    let litter = [("__MACOSX/cave/._init.lua", "\0\x05"), (".DS_Store", "\0"), ("README.txt", "Enjoy!")];
    let from_mac = cave_in("cave/").into_iter().chain(litter.map(|(name, text)| (name.into(), text)));
    let from_powershell = cave_in("cave/").into_iter().map(|(name, text)| (name.replace('/', "\\"), text));
    for (name, bytes) in [
        ("cave.zip", zip(cave_in(""))),
        ("cave (1).ZIP", zip(cave_in("cave/"))),
        ("Archive.zip", zip(from_mac)),
        ("cave-1.2.zip", zip(from_powershell)),
    ] {
        let (home, path) = (Home::new(), format!("mods/{name}"));
        home.write(&path, bytes);
        let mut game = Client::start(&home, &["cave", "--save", "s.json"]);
        assert_has(game.text("table gems list"), &["Jet", "Opal"]);
        assert_has(game.text("mods"), &[&format!("cave (mods{}{name})", std::path::MAIN_SEPARATOR)]);
        drop(game);
        assert_has(home.run(&["test", &path]).ok(), &["1 passed"]);
        assert_has(home.run(&["check", &path]).ok(), &["All clear"]);
        assert_has(home.run(&["play", "cave", "--without", "cave"]).refused(), &["no game"]);
        // Unpacked where it lies, it loads once, and is the same mod to a save.
        for (name, text) in cave_in("mods/cave/") {
            home.write(&name, text);
        }
        let mut game = Client::start(&home, &["cave", "--save", "s.json"]);
        assert_eq!(game.last["events"], serde_json::json!([]));
        assert_has(game.text("dig"), &["You dig."]);
    }
}

#[test]
fn a_file_is_found_however_deep_it_lies() {
    let (init, words) =
        (CAVE[0].1.replace("parts.", &"a.".repeat(30)), format!("{}words.lua", "a/".repeat(30)));
    let files = [("init.lua", init.as_str()), (words.as_str(), CAVE[1].1), CAVE[2]];
    let home = Home::new();
    home.write("packed.zip", zip(files));
    for (name, text) in files {
        home.write(&format!("unpacked/{name}"), text);
    }
    for path in ["packed.zip", "unpacked"] {
        assert_has(Client::start(&home, &[path]).text("dig"), &["You dig."]);
    }
}

#[test]
fn a_zip_of_tables_adds_to_the_game_that_its_folder_names() {
    let home = Home::new();
    home.write("mods/more loot.zip", zip([("orcstabber/omens.csv", "d2,Omen\n1,Owl\n2,Crow\n")]));
    assert_has(Client::start(&home, &["orcstabber"]).text("table omens list"), &["Owl"]);
}

#[test]
fn a_mod_in_a_zip_reads_nothing_outside_it_and_its_mistakes_name_their_line() {
    let home = Home::new();
    home.write("secret.csv", "d2,Secret\n1,Mab\n2,Bo\n");
    let source = "\nrequire('drowword'):table({ id = 'x', file = '../secret.csv' })";
    home.write("x.zip", zip([("init.lua", source), ("../evil.lua", "error('It ran.')")]));
    assert_has(
        home.run(&["play", "drowword", "--mod", "x.zip"]).refused(),
        &["x.zip/init.lua:2", "cannot read"],
    );
}

/// Changes how large each file says that it is, once unpacked.
fn claiming(mut bytes: Vec<u8>, size: u32) -> Vec<u8> {
    for at in 0..bytes.len() - 28 {
        let field = match &bytes[at..at + 4] {
            b"PK\x03\x04" => 22,
            b"PK\x01\x02" => 24,
            _ => continue,
        };
        bytes[at + field..][..4].copy_from_slice(&size.to_le_bytes());
    }
    bytes
}

#[test]
fn a_bomb_or_a_broken_zip_is_refused_by_name_and_can_be_left_out() {
    let blank = || [("init.lua", " ".repeat(1_000_000))];
    let whole = zip(cave_in(""));
    for (bytes, cause) in [
        (claiming(zip(blank()), 4_000_000_000), "would unpack to 4000 MB"),
        (claiming(zip((0..5).map(|at| (format!("{at}.csv"), "a"))), 30_000_000), "would unpack to 150 MB"),
        (claiming(zip(blank()), 10), "cannot be read"),
        (whole[..whole.len() / 2].to_vec(), "cannot be read"),
        (Vec::new(), "cannot be read"),
    ] {
        let home = Home::new();
        home.write("mods/bad.zip", bytes);
        assert_has(home.run(&["play", "drowword"]).refused(), &["bad.zip", cause]);
        let without = home.run(&["play", "drowword", "--without", "bad.zip"]);
        assert_eq!((without.status, without.stderr.as_str()), (0, ""));
    }
}

#[test]
fn a_game_is_played_by_its_path() {
    let home = Home::new();
    let dig = "local game = sporran.game({ id = 'pit' }) game:ending({ id = 'done' })
        game:move({ id = 'dig', run = function() say('You dig.') finish('done') end })";
    home.write("My Game.lua", dig);
    home.write("mods/installed.lua", dig.replace("pit", "well"));
    home.write("cave.zip", zip(cave_in("")));
    for (name, text) in cave_in("delve/") {
        home.write(&name, text);
    }
    for path in ["My Game.lua", "mods/installed.lua", "cave.zip", "delve", "./delve/"] {
        assert_has(home.pipe(&["play", path], "dig\n").ok(), &["You dig."]);
    }
    let report = home.run(&["simulate", "cave.zip", "--games", "5", "--json"]).json_lines();
    assert_eq!(report[0]["endings"]["done"], 5);
    home.write("drowword/notes.txt", "A folder may share its name with a game.");
    assert_has(home.run(&["play", "drowword"]).ok(), &["Drowword"]);
}

#[test]
fn a_path_that_is_not_one_game_says_what_to_type() {
    let home = Home::new();
    home.write("hum.lua", "require('drowword'):move({ id = 'hum' })");
    home.write("two.lua", "sporran.game({ id = 'a' }) sporran.game({ id = 'b' })");
    home.write("broken.lua", "\nsporran.game({ id = 'a' }");
    for (path, parts) in [
        ("hum.lua", ["defines no game", "--mod hum.lua"]),
        ("two.lua", ["a, b", "--mod two.lua"]),
        ("broken.lua", ["broken.lua:2", ""]),
        ("absent.lua", ["absent.lua", "cannot be read"]),
    ] {
        assert_has(home.run(&["play", path]).refused(), &parts);
    }
}
