use rexpect::process::Signal;

use crate::common::Home;
use crate::pty::{Terminal, wait};
use crate::{PLAY, parlour};

/// A game at a question with a clock.
fn riddle(seconds: u32) -> (Home, Terminal) {
    let home = parlour();
    let mut terminal = Terminal::open(&home, &[PLAY, &["--set", &format!("seconds={seconds}")]].concat());
    terminal.at("Score 0> ", "riddle\r");
    terminal.see("What am I?");
    (home, terminal)
}

/// The seconds that the clock shows next, in the state named.
#[track_caller]
fn reading(terminal: &mut Terminal, state: &str) -> u32 {
    let shown = terminal.0.exp_regex(&format!(r"\d+:\d\d {state}> ")).unwrap().1;
    let (minutes, seconds) = shown.split_once(':').unwrap();
    60 * minutes.parse::<u32>().unwrap() + seconds[..2].parse::<u32>().unwrap()
}

/// Waits until the clock, which began at ten minutes, has visibly run.
fn let_it_run(terminal: &mut Terminal) {
    while reading(terminal, "left") == 600 {}
}

#[test]
fn it_ticks_without_disturbing_what_is_typed() {
    let (_home, mut terminal) = riddle(600);
    terminal.at("left> ", "junk\x15more\x03a big\x17c\x1b[Daé");
    let_it_run(&mut terminal);
    terminal.press("\x7ft\r");
    terminal.see("You said <a cat>.");
}

#[test]
fn it_expires_by_itself_and_leaves_the_next_prompt_alone() {
    let (_home, mut terminal) = riddle(1);
    terminal.see("No answer: timeout.");
    terminal.at("Score 0> ", "score\r");
    terminal.see("You have scored 1.");
}

#[test]
fn a_half_typed_word_is_dropped() {
    let (_home, mut terminal) = riddle(2);
    terminal.at("left> ", "half");
    terminal.see("No answer: timeout.");
    terminal.at("Score 0> ", "score\r");
    terminal.see("You have scored 1.");
}

#[test]
fn the_end_of_a_late_word_is_not_a_command() {
    let (_home, mut terminal) = riddle(2);
    terminal.at("left> ", "under");
    terminal.at("0:00 left> ", "score\r");
    terminal.see("No answer: timeout.");
    terminal.at("Score 0> ", "greet\r");
    assert!(!terminal.see("Good evening").contains("score"));
}

#[test]
fn it_runs_on_within_a_command_and_starts_afresh_in_the_next() {
    let (_home, mut terminal) = riddle(600);
    let_it_run(&mut terminal);
    for (keys, reply) in [("wrong\r", "Not that."), ("/he\t\r", "In any game"), ("/bag\r", "In the tiles")] {
        terminal.press(keys);
        terminal.see(reply);
        assert!(reading(&mut terminal, "left") < 600);
    }
    terminal.press("cat\r");
    terminal.at("Are you sure?", "no\r");
    terminal.see("What am I?");
    assert!(reading(&mut terminal, "left") < 600);
    terminal.press("/skip\r");
    terminal.at("Score 0> ", "riddle\r");
    assert_eq!(reading(&mut terminal, "left"), 600);
}

#[test]
fn it_stands_still_during_other_questions_and_pauses() {
    let (_home, mut terminal) = riddle(600);
    terminal.at("left> ", "/pause\r");
    let paused_at = reading(&mut terminal, "paused");
    wait(1.1);
    terminal.press("/pause\r");
    assert_eq!(reading(&mut terminal, "left"), paused_at);

    terminal.press("/pause\r");
    let paused_at = reading(&mut terminal, "paused");
    terminal.press("/pause\rcat\r");
    terminal.see("Are you sure?");
    wait(2.1);
    terminal.press("no\r");
    terminal.see("What am I?");
    assert!(reading(&mut terminal, "left") >= paused_at - 1);
    while reading(&mut terminal, "left") >= paused_at {}
}

#[test]
fn no_seconds_means_no_clock() {
    let (_home, mut terminal) = riddle(0);
    assert!(!terminal.see("> ").contains("left"));
}

#[test]
fn bad_text_is_refused_and_the_clock_goes_on() {
    let (_home, mut terminal) = riddle(600);
    terminal.at("left> ", b"\xff\r");
    terminal.see("not UTF-8");
    terminal.at("left> ", "x".repeat(21_000) + "\r");
    terminal.see("too long");
    terminal.at("left> ", "cat\r");
    terminal.see("You said <cat>.");
}

#[test]
fn the_terminal_is_restored_however_the_game_ends() {
    let (_home, mut terminal) = riddle(600);
    terminal.at("left> ", "\x04");
    assert!(terminal.ends().contains("saved in"));

    let (_home, mut terminal) = riddle(600);
    terminal.see("left> ");
    terminal.0.process_mut().signal(Signal::SIGTERM).unwrap();
    terminal.ends();
}
