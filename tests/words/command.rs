use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::{Home, repo};

#[test]
fn lists_words_longest_first_then_alphabetically() {
    let home = Home::new();
    for tiles in [&["drows"][..], &["SWORD"], &["w", "o", "r", "d", "s"], &["S, W, Ó, R, D"]] {
        let listed = home.run(&[&["words"], tiles].concat()).ok();
        assert!(listed.starts_with("drows sword words dors "), "{listed}");
        assert!(listed.ends_with(" word\n"), "{listed}");
    }
}

#[test]
fn answers_each_line_with_one_line() {
    let racks = "\u{feff}nsporra\r\n\nqqq\rzzaj";
    assert_eq!(Home::new().pipe(&["words", "--longest"], racks).ok(), "sporran\n\n\njazz\n");
}

#[test]
fn flags_narrow_or_widen_the_search() {
    let home = Home::new();
    assert_eq!(home.run(&["words", "kcuf"]).ok(), "fuck\n");
    assert_eq!(home.run(&["words", "kcuf", "--polite"]).ok(), "\n");
    assert_eq!(home.run(&["words", "wrod", "--common"]).ok(), "word\n");
    assert_eq!(home.run(&["words", "xof", "--min", "3"]).ok(), "fox\n");
}

#[test]
fn two_hundred_blanks_spell_every_word() {
    let (home, blanks) = (Home::new(), "?".repeat(200));
    let list = std::fs::read_to_string(repo("content/words/english.txt")).unwrap();
    let long_enough = list.lines().filter(|line| line.find(' ').unwrap() >= 4).count();
    assert_eq!(home.run(&["words", &blanks]).ok().split(' ').count(), long_enough);
    assert_eq!(home.run(&["words", &blanks, "--longest"]).ok().trim().len(), 15);
}

#[test]
fn a_long_line_is_answered_and_a_huge_one_refused() {
    let home = Home::new();
    assert_eq!(home.pipe(&["words"], "jaz".repeat(30_000)).ok(), "jazz\n");
    let error = home.pipe(&["words"], format!("jazz\n{}", "a".repeat(2_000_000))).refused();
    assert_eq!(error, "error: line 2: a rack can be at most 1000000 bytes long\n");
}

#[test]
fn bad_input_names_its_line_and_keeps_the_other_answers() {
    let home = Home::new();
    let output = home.pipe(&["words"], "jazz\nab3d\njazz\n");
    assert_eq!(output.stdout, "jazz\n\njazz\n");
    assert!(
        output.refused().starts_with("error: line 2: \"3\" is not a tile; use letters, and ? for a blank\n")
    );
    let error = home.pipe(&["words"], b"jazz\n\nab\xffd\n").refused();
    assert!(error.contains("line 3") && error.contains("UTF-8"), "{error}");
    assert!(!home.run(&["words", "ab\x1b[2J"]).refused().contains('\x1b'));
}

#[test]
fn answers_a_program_that_waits_and_leaves_quietly_when_it_does() {
    let home = Home::new();
    let mut command = home.command(&["words"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    // The first answer must not wait for the rest of the second rack.
    for (sent, answer) in [("zzaj\nzz", "jazz"), ("uf\n", "fuzz")] {
        input.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(answers);
    input.write_all(b"zzaj\n").unwrap();
    // A process that another test is starting can hold the pipe open for a moment, and so hide that it is closed.
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn credits_show_the_notices_and_the_terms_verbatim() {
    let home = Home::new();
    let credits = home.run(&["credits"]).ok();
    assert!(credits.contains("Kevin Atkinson") && credits.contains("Copyright (c) J Ross Beresford"));
    let readme = std::fs::read_to_string(repo("content/words/licences/ukacd.txt")).unwrap();
    assert!(home.run(&["credits", "--full"]).ok().contains(&readme));
}
