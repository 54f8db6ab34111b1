//! `hint`.

use super::*;

#[track_caller]
fn hint(reply: &Value) -> &Value {
    assert_eq!(reply["events"][0]["type"], "hint", "{reply}");
    &reply["events"][0]
}

#[test]
fn it_is_exact_for_pig() {
    let replies = play(&home(), "pig", &["hint won", "gm set pot 30", "hint won", "hint won --least"]);
    assert_eq!(hint(&replies[0])["exact"], true);
    assert_near(&hint(&replies[0])["choices"][0]["value"], pig_value(100, 10), 1e-12);
    assert_eq!(commands(hint(&replies[2])), ["hold", "push"]);
    assert_near(&hint(&replies[2])["choices"][0]["value"], pig_value(70, 9), 1e-12);
    assert_near(&hint(&replies[3])["choices"][0]["value"], 0.0, 1e-12);
}

#[test]
fn at_a_question_it_knows_the_past_and_not_the_future() {
    let home = home();
    for (die, best, value) in [(5, "no", 5.0), (4, "yes", 4.25)] {
        let replies = play(&home, "thrice", &[&format!("next dice {die} 6 6"), "throw", "/hint prize"]);
        assert_eq!(
            (commands(hint(&replies[2]))[0], &replies[2]["question"]),
            (best, &replies[1]["question"])
        );
        assert_near(&hint(&replies[2])["choices"][0]["value"], value, 1e-12);
    }
    let replies = play(&home, "gate", &["hint", "join Al", "join Bo", "Bo knock", "/hint"]);
    assert_eq!((commands(hint(&replies[0])), commands(hint(&replies[4]))), (vec![], vec!["friend"]));
}

#[test]
fn it_changes_nothing_and_ignores_the_coming_dice() {
    let home = home();
    let start = ["next dice 3", "join Ash guard duty", "gm set wealth 28"];
    let hinted = play(&home, "orcstabber --seed 1", &[&start[..], &["hint", "auto all", "undo"]].concat());
    let plain = play(&home, "orcstabber --seed 1", &[&start[..], &["auto all", "undo"]].concat());
    assert_eq!(hinted[4..], plain[3..]);
    assert_eq!(hint(&hinted[3])["exact"], false);
    assert_eq!(commands(hint(&hinted[3])).last(), Some(&"leave"));
    let rigged = play(&home, "orcstabber --seed 1", &[&start[..], &["next dice 1 1 1 1", "hint"]].concat());
    assert_eq!(hint(&rigged[4]), hint(&hinted[3]));
}

#[test]
fn drowword_has_a_goal_and_a_player_hears_of_their_own_moves() {
    let input = [json!({ "command": "muster" }), json!({ "command": "hint", "seat": "Bryn" })];
    let replies =
        home().pipe(&["play", "drowword", "--json"], format!("{}\n{}\n", input[0], input[1])).json_lines();
    let hint = hint(&replies[2]);
    assert_eq!(hint["goal"]["id"], "haul");
    assert!(
        commands(hint).contains(&"Bryn steal") && commands(hint).iter().all(|it| it.starts_with("Bryn "))
    );
}

#[test]
fn it_follows_a_change_of_options_and_owns_up_to_what_it_sees() {
    let home = home();
    let replies = play(
        &home,
        "pig --set points=10 --set turns=2",
        &["hint won", "lua state.options.turns = 1", "hint won"],
    );
    assert_near(&hint(&replies[0])["choices"][0]["value"], pig_value(10, 2), 1e-12);
    assert_near(&hint(&replies[2])["choices"][0]["value"], pig_value(10, 1), 1e-12);
    let reply = play(&home, "stacked", &["hint"]).remove(0);
    assert_eq!((&hint(&reply)["exact"], &reply["events"][1]["type"]), (&json!(false), &json!("warning")));
}

#[test]
fn mistakes_are_told_and_play_goes_on() {
    let home = home();
    let replies = play(&home, "dither", &["hint fame", "hint won lost", "hint sometimes", "throw", "hint"]);
    let codes: Vec<_> = replies.iter().map(|reply| reply["error"]["code"].as_str().unwrap_or("")).collect();
    assert_eq!(codes, ["bad_goal", "bad_command", "bad_goal", "", "not_open"]);
    home.write(
        "broken.lua",
        "require('thrice'):move({ id = 'slip', run = function(state) state.x = state.y + 1 end })",
    );
    let reply = play(&home, "thrice --mod broken.lua", &["hint prize"]).remove(0);
    assert_eq!(commands(hint(&reply)), ["throw"]);
    assert!(reply["events"][1]["text"].as_str().unwrap().contains("broken.lua:1"), "{reply}");
    home.write(
        "stuck.lua",
        "require('thrice'):move({ id = 'spin', run = function() while true do end end })",
    );
    let replies = play(&home, "thrice --mod stuck.lua", &["hint prize", "throw"]);
    assert!(
        replies[0]["error"]["message"].as_str().unwrap().contains("ran too long") && replies[1]["ok"] == true
    );
}
