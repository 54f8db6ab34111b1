//! The log is history: no damage to it keeps a save shut, and a gap in it is told.

use crate::client::{Client, assert_has, event, write_toy};
use crate::common::Home;

const SAVED: [&str; 3] = ["toy", "--save", "s.json"];

/// A game that has been played, and its log.
fn played(commands: &str) -> (Home, String) {
    let home = Home::new();
    write_toy(
        &home,
        "game:state({ n = 0 }) game:command({ id = 'up', run = function(s) s.n = s.n + 1 say('Step ' .. s.n .. '.') end })
        game:command({ id = 'oops', run = function(s) say('A slip.') end })",
    );
    Client::start(&home, &SAVED).ok(commands);
    let log = std::fs::read_to_string(home.path().join("s.json.log")).unwrap();
    (home, log)
}

fn exported(home: &Home, game: &mut Client) -> String {
    game.ok("export story.md");
    let page = std::fs::read_to_string(home.path().join("story.md")).unwrap();
    std::fs::remove_file(home.path().join("story.md")).unwrap();
    page
}

#[test]
fn a_log_that_an_editor_or_a_power_cut_has_touched_is_read_whole() {
    let (home, log) = played("up;up;up");
    let save = std::fs::read(home.path().join("s.json")).unwrap();
    for touched in [
        log.replace('\n', "\r\n"),
        log.replace('\n', "\r"),
        format!("\u{feff}{log}\n"),
        format!("\u{feff}{}", log.trim_start()),
        format!("\0\0\0\0{log}\0\0\0\0"),
    ] {
        home.write("s.json", &save);
        home.write("s.json.log", touched);
        let told = Client::start(&home, &SAVED).text("up;log all");
        assert_has(&told, &["Step 1.", "Step 2.", "Step 3.", "Step 4."]);
        assert!(!told.contains("missing"), "{told}");
    }
}

#[test]
fn a_lost_log_is_said_to_be_missing_and_the_game_goes_on() {
    for content in [None, Some(vec![0; 5000]), Some(b"Dear diary \xff".to_vec()), Some(vec![b'['; 100_000])] {
        let (home, _) = played("up;up");
        std::fs::remove_file(home.path().join("s.json.log")).unwrap();
        content.as_ref().map(|content| home.write("s.json.log", content));
        let mut game = Client::start(&home, &SAVED);
        game.ok("up");
        for command in ["log", "recap", "export"] {
            assert_has(
                event(&game.ok(command), "notice")["text"].as_str().unwrap(),
                &["missing", "3 entries"],
            );
        }
        assert_has(exported(&home, &mut game), &["missing", "Step 3."]);
        let log = std::fs::read(home.path().join("s.json.log")).unwrap();
        assert!(log.starts_with(&content.unwrap_or_default()));
    }
}

#[test]
fn one_cut_line_costs_only_itself() {
    let (home, log) = played(&["up"; 25].join(";"));
    let cut = |line: &str| if line.contains("Step 24.") { line[..30].to_owned() } else { line.into() };
    home.write("s.json.log", log.lines().map(cut).collect::<Vec<_>>().join("\n"));
    let mut game = Client::start(&home, &SAVED);
    let page = exported(&home, &mut game);
    assert_has(event(&game.last, "notice")["text"].as_str().unwrap(), &["one entry"]);
    assert_eq!((page.matches("Step").count(), page.matches("missing").count()), (24, 1), "{page}");
}

#[test]
fn what_was_undone_before_a_gap_stays_out_of_the_story() {
    let (home, log) = played("up;oops;oops;undo;undo;redo;undo;up;up");
    home.write(
        "s.json.log",
        log.lines().filter(|line| !line.contains("Step 2.")).collect::<Vec<_>>().join("\n"),
    );
    let page = exported(&home, &mut Client::start(&home, &SAVED));
    assert_has(&page, &["Step 1.", "missing", "Step 3."]);
    assert!(!page.contains("slip"), "{page}");
}

#[test]
fn a_log_sends_no_escape_codes() {
    let (home, log) = played("up");
    home.write("s.json.log", log.replace("Step", "\\u001b[2JStep").replace("\"up\"", "\"\\u001b[2Jup\""));
    let mut game = Client::start(&home, &SAVED);
    assert!(!game.ok("log all").to_string().contains("u001b"));
    assert!(!exported(&home, &mut game).contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn a_log_that_is_a_link_or_a_folder_is_not_written_to() {
    let (home, _) = played("up");
    let (log, private) = (home.path().join("s.json.log"), home.write("private.txt", "mine"));
    std::fs::remove_file(&log).unwrap();
    std::os::unix::fs::symlink(&private, &log).unwrap();
    let mut game = Client::start(&home, &SAVED);
    assert_has(event(&game.last, "notice")["text"].as_str().unwrap(), &["s.json.log", "cannot be written"]);
    game.ok("up");
    drop(game);
    assert_eq!(std::fs::read_to_string(private).unwrap(), "mine");
    std::fs::remove_file(&log).unwrap();
    std::fs::create_dir(&log).unwrap();
    assert_has(Client::start(&home, &SAVED).text("up"), &["Step 3."]);
}
