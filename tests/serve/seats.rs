//! Seats in JSON lines.

use serde_json::{Value, json};

use crate::{code, home, told};

/// Each line is `SEAT: COMMAND`, or the GM's command alone. Returns a reply for each.
fn play(game: &str, lines: &[&str]) -> Vec<Value> {
    let request = |line: &&str| match line.split_once(": ") {
        Some((seat, command)) => format!("{}\n", json!({ "seat": seat, "command": command })),
        None => format!("{}\n", json!({ "command": line })),
    };
    let input: String = lines.iter().map(request).collect();
    home().pipe(&["play", game, "--json", "--seed", "3"], input).json_lines().split_off(1)
}

/// The same with three aboard. Ash is the saboteur.
fn at_sea(lines: &[&str]) -> Vec<Value> {
    let setting_out = ["join Ash", "join Bryn", "join Cora", "Bryn: sail"];
    play("wrecker", &[&setting_out, lines].concat()).split_off(setting_out.len() - 1)
}

#[test]
fn a_seat_gets_its_own_events_and_view() {
    let replies = at_sea(&["Ash: sheet", "undo", "sail"]);
    assert!(told(&replies[0]).contains("You are a sailor.") && !replies[0].to_string().contains("saboteur"));
    assert_eq!(replies[0]["view"], json!({ "is_at_sea": true, "role": "sailor" }));
    assert!(told(&replies[1]).contains("saboteur"));
    let events = replies[3]["events"].as_array().unwrap();
    assert_eq!(
        events.iter().find(|event| event["text"] == "You are a saboteur.").unwrap()["to"],
        json!(["Ash"])
    );
    assert_eq!(replies[3]["view"], json!({ "is_at_sea": true }));
}

#[test]
fn a_question_is_for_its_own_seat_or_the_gm() {
    let replies = at_sea(&[
        "Ash: toast Bryn",
        "Ash: drink",
        "Cora: /skip",
        "Bryn: drink",
        "Ash: toast Cora",
        "decline",
    ]);
    assert_eq!(replies[1]["question"]["who"], json!(["Bryn"]));
    assert_eq!([code(&replies[2]), code(&replies[3])], ["not_your_turn"; 2]);
    assert_eq!([told(&replies[4]), told(&replies[6])], ["Bryn drinks.", "Cora is not thirsty."]);
}

#[test]
fn an_argument_is_its_givers_to_give_and_under_a_secret_to_see() {
    let replies = at_sea(&["Ash: toast", "Bryn: Cora", "Ash: Cora"]);
    assert_eq!(replies[1]["question"]["who"], json!(["Ash"]));
    assert_eq!((code(&replies[2]), &replies[2]["question"]), ("not_your_turn", &Value::Null));
    assert!(!replies[2].to_string().contains("Ash"));
    assert_eq!(replies[3]["question"]["who"], json!(["Cora"]));
    let for_the_gm = at_sea(&["toast", "Bryn: Cora"]).remove(2);
    assert_eq!((code(&for_the_gm), &for_the_gm["question"]), ("not_your_turn", &Value::Null));
}

#[test]
fn all_answer_in_any_order_once_and_unseen() {
    let replies = at_sea(&["Ash: vote", "Cora: Ash", "Cora: Bryn", "Bryn: /log", "Bryn: Ash", "Cora"]);
    assert_eq!(replies[2]["question"]["who"], json!(["Ash", "Bryn"]));
    assert_eq!(code(&replies[3]), "not_your_turn");
    assert!(!told(&replies[4]).lines().any(|line| line == "Ash"));
    assert_eq!(replies[6]["ending"], "saved");
}

#[test]
fn a_refusal_after_all_have_answered_asks_them_all_again() {
    let lines =
        ["join Ash", "join Bryn", "agree", "Ash: reel", "Bryn: polka", "Bryn: jig", "Ash: jig", "Bryn: jig"];
    let replies = play("masque", &lines);
    assert_eq!((code(&replies[4]), &replies[4]["question"]["who"]), ("bad_answer", &json!(["Bryn"])));
    assert_eq!((code(&replies[5]), &replies[5]["question"]["who"]), ("refused", &json!(["Ash", "Bryn"])));
    assert_eq!(told(&replies[7]), "They dance a jig.");
}

#[test]
fn a_player_undoes_only_their_own_last_command() {
    let lines =
        ["Ash: join Ash", "Bryn: join Bryn", "Ash: bow", "Bryn: undo", "Ash: undo", "Ash: undo", "Ash: redo"];
    let replies = play("masque", &[&lines[..], &["Bryn: undo"]].concat());
    assert_eq!([code(&replies[3]), code(&replies[5]), code(&replies[6])], ["not_allowed"; 3]);
    assert_eq!([told(&replies[4]), told(&replies[7])], ["Undone: bow", "Undone: join Bryn"]);
}

#[test]
fn a_player_may_not_overrule_the_game() {
    let overrides =
        "next dice 6|gm set bows 9|gm|lua state|auto|reload|mods|saves|save x|load x|export|again|quit";
    let lines: Vec<String> = overrides.split('|').map(|line| format!("Ash: {line}")).collect();
    let lines: Vec<&str> = ["join Ash"].into_iter().chain(lines.iter().map(String::as_str)).collect();
    let replies = play("masque", &[&lines[..], &["riddle", "Ash: /timeout", "Ash: /pause"]].concat());
    for (at, reply) in replies.iter().enumerate().skip(1).filter(|(at, _)| *at != lines.len()) {
        assert_eq!(code(reply), "not_allowed", "request {at}");
    }
}

#[test]
fn what_follows_from_the_state_is_withheld_until_the_ending() {
    let looks =
        ["Bryn: odds bow", "Bryn: odds", "Bryn: hint", "Bryn: bag", "Bryn: undo", "Bryn: table gossip"];
    let lines = [&["join Ash", "join Bryn", "Bryn: odds bow", "Bryn: deal"], &looks[..]].concat();
    let replies = play("masque", &[&lines[..], &["odds bow", "Bryn: unmask", "Bryn: undo"]].concat());
    assert_eq!((&replies[2]["view"]["bows"], &replies[3]["view"]), (&json!(0), &json!({})));
    assert!(replies[4..10].iter().all(|reply| code(reply) == "not_allowed"));
    assert_eq!(replies[10]["view"]["plot"], "zqGM");
    assert_eq!(replies[11]["view"]["bows"], 0);
    assert_eq!(code(&replies[12]), "not_allowed");
}

#[test]
fn help_does_not_tell_what_whoever_moved_last_can_do() {
    let help_after =
        |mover: &str| play("masque", &["join Ash", "join Bryn", "deal", mover, "Bryn: help"]).remove(4);
    assert_eq!(help_after("Ash: bow"), help_after("Bryn: bow"));
}

#[test]
fn a_seat_that_is_not_text_is_not_taken_for_the_gm() {
    let input = "{\"seat\": 3, \"command\": \"lua 1\"}\n{\"seat\": \"\", \"command\": \"lua 1\"}\n{\"seat\": \"Ash\"}\n{\"seat\n";
    let dealt = "{\"command\": \"join Ash\"}\n{\"command\": \"deal\"}\n".to_owned();
    let replies = home().pipe(&["play", "masque", "--json"], dealt + input).json_lines().split_off(3);
    assert_eq!(
        replies.iter().map(code).collect::<Vec<_>>(),
        ["bad_request", "not_allowed", "bad_request", "bad_request"]
    );
    assert!(!json!(replies).to_string().contains("zqGM"));
}
