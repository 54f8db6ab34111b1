//! Secrets at one keyboard.

use crate::assert_shows;
use crate::common::{Home, repo};
use crate::pty::{Terminal, command};

const OTHER_SCREEN: &str = "\x1b[?1049h";
const WIPED: &str = "\x1b[H\x1b[2J\x1b[?1049l";
/// With this seed, Ash is the saboteur.
const PLAY: &[&str] = &["play", "wrecker", "--seed", "3", "--save", "ship.json"];
const CREW: &str = "join Ash\njoin Bryn\njoin Cora\n";

fn in_port() -> Home {
    let home = Home::new();
    home.write("mods/wrecker.lua", std::fs::read(repo("examples/wrecker.lua")).unwrap());
    home.pipe(PLAY, CREW).ok();
    home
}

/// Passes the keyboard, and returns what was shown before it changed hands.
#[track_caller]
fn pass_to(terminal: &mut Terminal, name: &str) -> String {
    let before = terminal.at(&format!("{name}: press Enter."), "\r") + &terminal.see(OTHER_SCREEN);
    terminal.see(&format!("Only for {name}:"));
    before
}

#[test]
fn each_secret_waits_for_its_player_and_is_wiped() {
    let home = in_port();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.at("You can:", "");
    terminal.at("> ", "sail\r");
    for (name, role) in [("Ash", "saboteur"), ("Bryn", "sailor"), ("Cora", "sailor")] {
        assert!(!pass_to(&mut terminal, name).contains("You are"));
        assert!(terminal.at("Press Enter to hide this.", "\r").contains(&format!("You are a {role}.")));
        terminal.see(WIPED);
    }
    terminal.at("> ", "sheet Ash\r");
    assert!(!pass_to(&mut terminal, "Ash").contains("saboteur"));
    assert!(terminal.at("hide this.", "\r").contains("saboteur"));
    terminal.at("> ", "vote\r");
    for (name, suspect) in [("Ash", "Cora\r"), ("Bryn", "Ash\r"), ("Cora", "Ash\r")] {
        pass_to(&mut terminal, name);
        terminal.see("Who goes ashore?");
        terminal.at("> ", suspect);
        terminal.see(WIPED);
    }
    terminal.see("The ship makes port.");
    terminal.at("> ", "\x04");
    terminal.ends();
    let history = std::fs::read_to_string(home.path().join("data/history")).unwrap();
    assert!(history.contains("sail") && !history.contains("vote") && !history.contains("Cora"));
}

#[test]
fn leaving_and_resuming_show_no_secret() {
    let home = in_port();
    let mut terminal = Terminal::spawn(command(&home, PLAY));
    terminal.at("You can:", "");
    terminal.at("> ", "sail\r");
    terminal.at("Ash: press Enter.", "\x04");
    let rest = terminal.ends();
    assert!(rest.contains("saved in") && !rest.contains("You are"), "{rest}");

    let mut terminal = Terminal::open(&home, PLAY);
    let recap = terminal.at("You can:", "");
    assert!(recap.contains("comes aboard") && !recap.contains("You are"), "{recap}");
}

#[test]
fn a_pipe_labels_what_is_private_and_waits_for_nothing() {
    let transcript = in_port().pipe(PLAY, "sail\nvote\nCora\nAsh\nAsh\n").ok();
    let parts = [
        "Only for Ash:",
        "saboteur",
        "Only for Bryn:",
        "Only for Ash:",
        "ashore?",
        "Only for Cora:",
        "port.",
    ];
    assert_shows(&transcript, &parts);
}

#[test]
fn the_prompt_does_not_give_away_whoever_is_up() {
    let (home, masque) = (Home::new(), repo("tests/serve/masque.lua"));
    let transcript = home.pipe(&["play", &masque], "join Ash\njoin Bryn\ndeal\nAsh bow\n\n").ok();
    let after = transcript.split_once("Ash bows.").unwrap().1;
    assert!(after.contains("bow, ") && !after.contains("pilfer") && !after.contains("zq"), "{after}");
}
