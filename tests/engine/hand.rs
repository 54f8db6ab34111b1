//! Real dice and tiles, and the GM's commands.

use serde_json::json;

use crate::client::{Client, assert_has, event, write_toy};
use crate::common::Home;

#[test]
fn real_tiles_and_discards_are_asked_for_and_checked() {
    let home = Home::new();
    let mut game = Client::drow(&home, &["--physical"]);
    assert_eq!(game.ok("mischief")["question"]["id"], "draw");
    assert_has(game.refused("EAT"), &["impossible", "too few"]);
    assert_has(game.refused("QE"), &["ends before the E"]);
    assert_has(game.refused("KK"), &["No K is left"]);
    assert_has(game.refused("E9"), &["\"9\""]);
    assert_eq!(game.ok("e a, t d k")["question"]["id"], "discard");
    assert_has(game.refused("Z"), &["no Z"]);
    assert_has(game.refused("EA"), &["1 must go"]);
    game.ok("k");
    assert!(game.bag().len() == 99 && !game.bag().contains('K'));
    assert_eq!(game.ok("undo")["view"]["bag"].as_str().unwrap().len(), 100);
    event(&game.ok("mischief;"), "draw");
}

#[test]
fn real_dice_are_asked_for_and_checked() {
    let home = Home::new();
    write_toy(
        &home,
        "game:command({ id = 'go', run = function(s) s.a, s.b = roll('2d6+1'), roll('d66') end })",
    );
    let mut game = Client::start(&home, &["toy", "--physical"]);
    assert_has(game.ok("go")["question"]["text"].to_string(), &["2d6"]);
    assert_has(game.refused("7 1"), &["cannot show 7"]);
    assert_has(game.refused("4"), &["one number for each die"]);
    assert_eq!(game.ok("4 5;35")["view"], json!({ "a": 10, "b": 35 }));
}

#[test]
fn each_gm_command_works_is_logged_and_can_be_undone() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let view = game.last["view"].clone();
    game.ok("gm set holds.ash.hold 3");
    assert_eq!(game.hold(), 3);
    game.ok("gm remove qz;gm return z");
    assert!(game.bag().contains('Z') && !game.bag().contains('Q'));
    assert_has(game.refused("gm return E"), &["among the discards"]);
    assert_has(game.refused("gm remove Q"), &["no Q"]);
    assert_has(game.refused("next tiles Q"), &["No Q is left"]);
    assert_has(game.refused("gm set nihgt 2"), &["Did you mean \"night\"?"]);
    assert_has(game.refused("gm set night soon"), &["whole number"]);
    let moved = game.ok("gm bonus 20 a blessing;gm force mixed_hold;next tiles Z;mischief");
    assert_has(event(&moved, "target")["text"].to_string(), &["less 20 for a blessing", "never below 1"]);
    assert_eq!(event(&moved, "outcome")["band"], "mixed_hold");
    assert_eq!(event(&game.ok("next tiles Z;mischief"), "target")["target"], 9);
    assert_eq!(game.ok("gm dawn")["ending"], "daybreak");
    assert_has(game.text("log all"), &["gm set", "gm remove", "gm bonus", "gm force", "gm dawn"]);
    assert_eq!(game.ok(&["undo"; 8].join(";"))["view"], view);
}

#[test]
fn a_reroll_replaces_the_last_command_and_can_be_undone() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:state({ n = 0 }) game:move({ id = 'go', run = function(s) s.n = s.n + roll('d100') end })",
    );
    assert_has(game.refused("gm reroll"), &["nothing to reroll"]);
    assert_eq!(game.ok("next dice 50 1 2 3;go;go;gm reroll;gm reroll")["view"]["n"], 53);
    assert_eq!(game.ok("undo")["view"]["n"], 52);
    assert_eq!(game.ok("undo;undo")["view"]["n"], 50);
    let rolls: std::collections::BTreeSet<_> =
        (0..5).map(|_| game.ok("next clear;gm reroll")["view"]["n"].as_i64()).collect();
    assert!(rolls.len() > 3);
}

#[test]
fn a_reroll_works_at_a_question() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    game.ok("next tiles AEIOUAEIOUQ;mischief;/gm pause");
    assert_eq!(event(&game.ok("/gm reroll"), "outcome")["band"], "success");
    assert_eq!(game.ok("undo")["question"]["id"], "word");
}

#[test]
fn pause_says_whether_the_clock_now_stands_or_runs() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    for (commands, is_paused, words) in [
        ("next tiles AEIOUAEIOUQ;mischief;/pause", true, "stopped"),
        ("/gm pause", false, "running"),
        ("/pause;/undo;mischief;/pause", true, "stopped"),
    ] {
        assert_has(game.text(commands), &[words]);
        assert_eq!(game.last["events"][0]["paused"], is_paused);
    }
}

#[test]
fn a_renamed_actor_keeps_what_ledgers_hold_and_a_name_stays_unique() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    let renamed = game.ok("next tiles Q;mischief;gm set drow.ash.name Bryn");
    assert_eq!(renamed["view"]["drow"]["Bryn"]["hold"], 2);
    game.ok("join Cora charmer");
    assert_has(game.refused("gm set name bryn"), &["already playing"]);
    assert_has(game.refused("gm set name steal"), &["is a command"]);
    assert_eq!(game.ok("gm set name CORA")["view"]["drow"]["CORA"]["hold"], 0);
}

#[test]
fn gm_bonuses_keep_every_reason_and_only_a_moves_bands_can_be_forced() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    assert_has(game.refused("gm force long"), &["Choose from success, mixed_hold, mixed_discard, failure."]);
    let moved = game.ok("gm bonus 2 wind;gm bonus 1 rain;gm bonus 2 rain;next tiles Z;mischief");
    assert_has(event(&moved, "target")["text"].to_string(), &["less 5 for wind and rain."]);
}
