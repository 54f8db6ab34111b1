use serde_json::json;

use crate::client::{Client, PLAIN, assert_has, event};
use crate::common::Home;

#[test]
fn every_reply_has_the_same_fields_and_repeats_the_id() {
    let home = Home::new();
    let mut game = Client::start(&home, &PLAIN);
    let replies = [
        game.last.clone(),
        game.raw(br#"{"id": [7], "command": "join Ash stealer"}"#),
        game.raw(br#"{"id": "x"}"#),
    ];
    for reply in &replies {
        assert!(
            ["ok", "events", "question", "view", "ending"].iter().all(|field| reply.get(field).is_some())
        );
    }
    assert_eq!(replies.map(|reply| reply["id"].clone()), [json!(null), json!([7]), json!("x")]);
}

#[test]
fn a_malformed_line_is_refused_and_the_game_goes_on() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let view = game.last["view"].clone();
    let (huge, deep) = (vec![b'x'; 3_000_000], vec![b'['; 50_000]);
    let long = json!({ "command": format!("steal {}", "x".repeat(30_000)) }).to_string();
    for line in [
        &b"{"[..],
        b"",
        b"[]",
        b"7",
        br#"{"command": 7}"#,
        b"{\"command\": \"\xff\"}",
        &huge,
        &deep,
        long.as_bytes(),
    ] {
        let reply = game.raw(line);
        assert_eq!((&reply["error"]["code"], &reply["view"]), (&json!("bad_request"), &view));
    }
    game.ok("next tiles Q;steal");
}

#[test]
fn bad_commands_name_the_cause_and_spend_nothing() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    assert_has(game.refused("stael the spoon"), &["unknown_command", "Did you mean \"steal\"?"]);
    assert_has(game.refused("Ahs steal"), &["Did you mean \"Ash\"?"]);
    assert_has(game.refused("udno"), &["Did you mean \"undo\"?"]);
    assert_has(game.refused("join Bo steeler"), &["bad_answer", "Did you mean \"stealer\"?"]);
    assert_has(game.refused("join ash charmer"), &["already playing"]);
    assert_has(game.refused("join undo charmer"), &["is a command"]);
    assert_has(game.refused("next tiles E7"), &["impossible", "\"7\""]);
    assert_has(game.refused("next dice six"), &["\"six\""]);
    assert_has(game.refused("home now please"), &["more than it takes"]);
    assert_has(game.refused("/skip"), &["No question"]);
    assert_has(game.refused("roll 1d0"), &["column"]);
}

#[test]
fn a_bad_game_or_option_stops_with_a_suggestion() {
    let home = Home::new();
    assert_has(home.run(&["play", "droword"]).refused(), &["Did you mean \"drowword\"?"]);
    assert_has(
        home.run(&["play", "drowword", "--set", "dawnat=5"]).refused(),
        &["Did you mean \"dawn_at\"?"],
    );
    assert_has(home.run(&["play", "drowword", "--set", "dawn_at=-1"]).refused(), &["at least 0"]);
    assert_has(home.run(&["play", "drowword", "--set", "narrator=maybe"]).refused(), &["on or off"]);
    assert_eq!(home.run(&["play", "drowword", "--set", "narrator"]).status, 2);
}

#[test]
fn a_missing_argument_is_asked_for_and_answered_by_id_or_number() {
    let home = Home::new();
    let mut game = Client::start(&home, &PLAIN);
    assert_eq!(game.ok("join")["question"]["id"], "name");
    assert_eq!(game.ok("Éowyn")["question"]["options"][2]["id"], "stealer");
    assert_has(game.refused("/skip"), &["needs an answer"]);
    assert_has(game.refused("help"), &["/help"]);
    assert_eq!(game.ok("3")["view"]["drow"]["Éowyn"]["type"], "stealer");
    assert_eq!(game.ok("undo")["view"]["drow"], json!({}));
    game.ok("redo;next tiles Q;éowyn STEAL");
}

#[test]
fn at_a_question_commands_need_their_slash_and_only_new_events_show() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let asked = game.ok("next tiles UNOEAID?G;mischief");
    assert_eq!((&asked["question"]["id"], &asked["question"]["seconds"]), (&json!("word"), &json!(60.0)));
    assert_eq!(game.bag().len(), 100);
    assert_has(game.refused("/roll 2d6"), &["question_open"]);
    assert_eq!(game.ok("undo")["question"]["id"], "apt");
    let done = game.ok("/sheet;no");
    assert_eq!(event(&done, "outcome")["band"], "mixed_discard");
    assert!(!done["events"].as_array().unwrap().iter().any(|event| event["type"] == "draw"));
    assert_eq!(game.bag().len(), 95);
}

#[test]
fn undo_at_a_question_takes_back_the_command_and_is_no_reroll() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let asked = game.ok("next tiles AEIOUAE;mischief");
    assert!(game.ok("/undo")["question"].is_null());
    assert_eq!(game.ok("redo")["question"], asked["question"]);
    assert_eq!(game.ok("/undo;mischief"), asked);
    assert_has(game.text("/timeout"), &["Too late"]);
    assert_has(game.refused("redo"), &["nothing to redo"]);
}

#[test]
fn undo_goes_back_exactly_its_stated_depth() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:state({ n = 0 }) game:command({ id = 'up', run = function(s) s.n = s.n + 1 end })",
    );
    game.ok(&["up"; 130].join(";"));
    assert_eq!(game.ok(&["undo"; sporran::session::UNDO_DEPTH].join(";"))["view"]["n"], 30);
    game.refused("undo");
    assert_eq!(game.ok(&["redo"; 100].join(";"))["view"]["n"], 130);
}

#[test]
fn the_queue_feeds_rolls_in_order_also_from_inside_a_question() {
    let home = Home::new();
    let rule = "game:command({ id = 'go', run = function(s) s.a = roll('2d6') confirm('sure', 'Sure?') s.b = roll('d66') end })";
    let mut game = Client::toy(&home, rule);
    assert_eq!(game.ok("next dice 5 2 3;go;/next dice 4;yes")["view"], json!({ "a": 7, "b": 34 }));
    game.ok("next dice 7");
    assert_has(game.refused("go"), &["bad_queue", "d6 cannot show"]);
    game.ok("go");
}

#[test]
fn a_seed_is_pinned_to_its_draws() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    assert_eq!(event(&game.ok("mischief"), "draw")["text"], "Drawn: P G E E T ? R E.");
}

#[test]
fn the_story_keeps_notes_and_drops_what_was_undone() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    game.ok("next tiles QZ;steal the <b>spoon</b> *now*;note [a](b) # one;steal the kettle;undo");
    assert_has(game.text("log"), &["steal the kettle", "Undone"]);
    assert!(!game.text("recap").contains("kettle"));
    game.ok("export night;export night.md");
    let page = std::fs::read_to_string(home.path().join("night.md")).unwrap();
    assert_has(&page, &["# Drowword", "&lt;b&gt;spoon&lt;/b&gt; \\*now\\*", "\n\\[a\\](b) \\# one"]);
    assert!(!page.contains("kettle"));
}
