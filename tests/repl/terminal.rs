use crate::pty::{Terminal, command};
use crate::{PLAY, assert_shows, parlour};

#[test]
fn play_is_saved_and_bare_sporran_resumes_it() {
    let home = parlour();
    let mut first = Terminal::open(&home, PLAY);
    first.at("Score 0> ", "score\r");
    first.at("Score 1> ", "\x04");
    assert_shows(&first.ends(), &["Run `sporran`", "saved in", "auto-parlour-1.json"]);

    let mut second = Terminal::open(&home, &[]);
    second.see("Resume");
    second.at("> ", "\r");
    second.see("The story so far");
    // The up arrow reaches the history of the last run.
    second.at("Score 1> ", "\x1b[A\r");
    second.see("You have scored 2.");
}

#[test]
fn tab_completes_commands_and_answers() {
    let home = parlour();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.at("Score 0> ", "te\t\r");
    terminal.see("With what?");
    terminal.at("> ", "mi\tle\t\r");
    terminal.see("Tea with milk and lemon.");
}

#[test]
fn ctrl_c_cancels_the_line() {
    let home = parlour();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.at("Score 0> ", "score\x03");
    let cancelled = terminal.at("Score 0> ", "\x03") + &terminal.see("Ctrl-D leaves.");
    terminal.at("Score 0> ", "greet\r");
    assert!(!(cancelled + &terminal.see("Good evening")).contains("scored"));
}

#[test]
fn lines_that_arrive_together_are_all_played() {
    let home = parlour();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.at("Score 0> ", "score\rscore\r");
    terminal.at("Score 2> ", "\x1b[200~score\nscore\nnonsense\nscore\x1b[201~\r");
    assert_shows(&terminal.see("The rest of what was pasted"), &["scored 3", "scored 4"]);
    terminal.see("Score 4> ");
}

#[test]
fn invalid_text_and_a_huge_paste_do_not_end_the_game() {
    let home = parlour();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.at("Score 0> ", b"\xff");
    terminal.see("not UTF-8");
    terminal.at("Score 0> ", format!("\x1b[200~{}\x1b[201~\r", "x".repeat(21_000)));
    terminal.see("too long");
    terminal.at("Score 0> ", "score\r");
    terminal.see("You have scored 1.");
}

#[test]
fn colour_honours_no_color() {
    let home = parlour();
    let mut coloured = command(&home, PLAY);
    coloured.env_remove("NO_COLOR").env("CLICOLOR", "1");
    for (command, has_colour) in [(coloured, true), (command(&home, PLAY), false)] {
        let mut terminal = Terminal::spawn(command);
        let shown = terminal.at("Score 0> ", "riddle\r") + &terminal.see("left> ");
        assert_eq!(["\x1b[36m", "\x1b[1m", "\x1b[0m"].map(|code| shown.contains(code)), [has_colour; 3]);
    }
}

#[test]
fn everything_fits_a_narrow_terminal() {
    let home = parlour();
    let mut terminal = Terminal::open(&home, PLAY);
    terminal.see("Score 0> ");
    terminal.resize(40);
    terminal.press(
        "ramble\rnext tiles QAAAAAAAAA\rtiles\rcards\rbag\rodds toss\rodds 3d6\rhelp engine\rlog\rquit\r",
    );
    // The terminal gives each byte as a character.
    let shown = String::from_utf8(terminal.see("saved in").chars().map(|byte| byte as u8).collect()).unwrap();
    assert_shows(&shown, &["The fire burns low and the talk goes\r\n", "│ Q │", "█"]);
    for line in shown.lines().filter(|line| !line.contains('\x1b')) {
        assert!(line.chars().count() <= 40, "{line}");
    }
}
