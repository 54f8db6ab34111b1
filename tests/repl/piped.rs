use std::io::Write;
use std::process::Stdio;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{PLAY, assert_shows, parlour};

fn play(input: &str) -> String {
    parlour().pipe(PLAY, input).ok()
}

#[test]
fn the_transcript_has_the_seed_the_status_and_each_command() {
    assert_shows(
        &play("score\nscore\n"),
        &["Parlour, seed 1.", "Score 0> score\n", "scored 1.", "Score 1> score\n"],
    );
}

#[test]
fn offers_are_shown_when_they_change_and_on_an_empty_line() {
    let offers =
        |input| play(input).lines().filter(|line| line.starts_with("You can:")).map(String::from).collect();
    let (once, changed, asked): (Vec<_>, Vec<_>, Vec<_>) =
        (offers("greet\n"), offers("score\nscore\n"), offers("\n"));
    assert_eq!(once.len(), 1);
    assert_eq!(changed.iter().map(|line| line.contains("bed")).collect::<Vec<_>>(), [false, true]);
    assert_eq!(asked, [once.clone(), once].concat());
    assert_shows(&play("score\nbed\n"), &["═\nOff to bed.\n═", "You can: again, undo"]);
}

#[test]
fn tiles_are_drawn_with_their_points() {
    let shown = play("next tiles QAAAAAAAAA\ntiles\nbag\n");
    assert_shows(&shown, &["┌───┐┌───┐", "│ Q ││ A │", "19 points\n└─10┘└──1┘", "Discarded: Q"]);
    assert_shows(&shown, &["In the tiles: 11, worth 11 points.\n┌×11┐\n│ A │\n└──1┘\nDiscarded:\n"]);
}

#[test]
fn long_ids_are_cards_and_their_escape_codes_stay_text() {
    let shown = play("cards\n");
    assert!(shown.contains("│ The Fool │") && shown.contains("│ The Hanged Man of │"), "{shown}");
    assert!(shown.contains("│ Bad\u{fffd}[31m │") && !shown.contains("points"), "{shown}");
}

#[test]
fn rolls_show_each_die_and_odds_have_bars() {
    let shown = play("next dice 5 1 3\nroll 3d6kh2\nodds toss\nodds 2d6\n");
    assert_shows(&shown, &["[5, 1 dropped, 3] = 8", "Rare  █", "25.0%  1/4\n", "Usual  █", "mean 7", "7  █"]);
}

#[test]
fn questions_number_their_options_and_say_how_to_skip() {
    let shown = play("tea\n1 lemon\n");
    assert_shows(
        &shown,
        &["? With what?\n  1  milk\n  2  sugar\n", "Pick 2", "/skip", "Tea with milk and lemon."],
    );
}

#[test]
fn a_timed_question_has_no_clock() {
    assert_shows(&play("riddle\na cat\nyes\n"), &["What am I?", "\n> a cat\nYou said <a cat>."]);
}

#[test]
fn history_is_set_off_from_the_present() {
    assert_shows(
        &play("score\nnote fine night\nlog 2\n"),
        &["│ > score\n│ You have scored 1.\n│ Note: fine night\n"],
    );
}

#[test]
fn bad_lines_go_to_stderr_and_the_game_goes_on() {
    let input =
        [b"scroe\n\xff\xfe\n", "x".repeat(30_000).as_bytes(), b"\n", &[b'y'; 1 << 20], b"\nscore"].concat();
    let output = parlour().pipe(PLAY, input);
    assert_shows(&output.stderr, &["Did you mean \"score\"?", "not UTF-8", "too long", "too long"]);
    let shown = output.ok();
    assert!(
        shown.contains("You have scored 1.") && !shown.contains("Did you mean") && shown.len() < 1000,
        "{shown}"
    );
}

#[test]
fn quit_reads_no_further_and_nothing_is_saved() {
    let home = parlour();
    assert!(!home.pipe(PLAY, "score\nquit\nscore\n").ok().contains("scored 2"));
    assert!(!home.path().join("data").exists());
}

#[test]
fn a_resumed_save_opens_with_a_recap() {
    let (home, args) = (parlour(), [PLAY, &["--save", "night.json"]].concat());
    assert!(!home.pipe(&args, "score\ntea\n").ok().contains("The story so far"));
    let shown = home.pipe(&args, "1 2\n").ok();
    assert_shows(
        &shown,
        &["The story so far", "│ You have scored 1.", "With what?", "Tea with milk and sugar."],
    );
}

#[test]
fn a_status_line_that_fails_does_not_end_the_game() {
    let home = parlour();
    home.write("mods/torn.lua", "require('parlour'):on('prompt', function() error('torn') end)");
    let output = home.pipe(PLAY, "score\n");
    assert!(output.stderr.contains("torn") && output.ok().contains("You have scored 1."));
}

#[test]
fn a_closed_pipe_is_clean() {
    for args in [PLAY, &[], &["completions", "bash"], &["credits"]] {
        let (home, (reader, writer)) = (parlour(), std::io::pipe().unwrap());
        drop(reader);
        let mut command = home.command(args);
        let mut child = command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let _ = child.stdin.take().unwrap().write_all(b"help\n");
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{args:?}: {output:?}");
    }
}

#[test]
fn completions_and_credits() {
    let home = parlour();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(home.run(&["completions", shell]).ok().contains("physical"));
    }
    assert_eq!(home.run(&["completions", "teapot"]).status, 2);
    assert_shows(&home.run(&["credits"]).ok(), &["Drowword", "Parlour was made for these tests."]);
}

proptest! {
    #![proptest_config(Config { cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_input_ends_the_game_or_reaches_the_terminal_as_a_code(
        lines in prop::collection::vec("(note |riddle|roll |/help |log|/undo|cards)?[a-c0-9` \t\r\x1b\u{9b}é漢\\[\\]]{0,12}", 30)
    ) {
        let output = parlour().pipe(PLAY, lines.join("\n") + "\n/note the end\n");
        let shown = output.stderr.clone() + &output.ok();
        prop_assert!(shown.contains("Note: the end"));
        prop_assert!(!shown.contains(|c: char| c.is_control() && c != '\n'));
    }
}
