//! Comparisons find real differences, and only those.

use serde_json::json;

use super::*;

fn differences(found: &Value) -> &[Value] {
    found["differences"].as_array().unwrap()
}

#[track_caller]
fn difference<'a>(found: &'a Value, field: &str, name: &str) -> &'a Value {
    differences(found).iter().find(|difference| difference[field] == name).unwrap()
}

#[test]
fn each_value_of_an_option_is_set_against_the_first() {
    let home = race("");
    let found = report(&home, "race --games 400 --seed 1 --compare rounds=5,6,4");
    assert_eq!(found["reports"]["rounds=6"], report(&home, "race --games 400 --seed 1 --set rounds=6"));
    let paces: Vec<_> =
        differences(&found).iter().filter(|difference| difference["metric"] == "paces").collect();
    for (paces, (scenario, change)) in paces.iter().zip([("rounds=6", 3.0), ("rounds=4", -3.0)]) {
        assert_eq!((&paces["scenario"], &paces["significant"]), (&json!(scenario), &json!(true)));
        assert_near(&paces["difference"], change, 0.2);
        // Only the one round differs, with an error of 0.051. Twelve differences widen t to 2.88.
        assert_near(&paces["interval"][1], paces["difference"].as_f64().unwrap() + 0.147, 0.015);
    }
    assert_eq!((paces.len(), differences(&found).len()), (2, 12));
}

#[test]
fn a_change_that_does_nothing_makes_no_difference() {
    let found = report(&race(""), "race --games 100 --seed 1 --compare colour=red,blue");
    assert!(differences(&found).iter().all(|found| found["interval"].is_null()
        && found["in_every_game"] == true
        && found["significant"] == false));
    assert_eq!(differences(&found).len(), 6);
}

#[test]
fn other_luck_is_seldom_taken_for_a_finding() {
    let home = race("");
    write_mod(&home, "shuffle.lua", "race:on('before_move', function() roll('d20') end)");
    let has_finding = |seed: &u32| {
        let found = report(&home, &format!("race --games 100 --seed {seed} --compare-mod shuffle.lua"));
        differences(&found).iter().any(|difference| difference["significant"] == true)
    };
    assert!((0..20).filter(has_finding).count() <= 2);
}

#[test]
fn a_few_games_give_no_verdict() {
    let found = report(&race(""), "race --games 3 --seed 1 --compare rounds=1,9");
    assert!(
        differences(&found).iter().all(|found| found["interval"].is_null() && found["significant"] == false)
    );
}

#[test]
fn a_new_move_is_set_against_the_others_wherever_its_mod_is() {
    for path in ["sprint.lua", "mods/sprint.lua"] {
        let home = race("");
        write_mod(
            &home,
            path,
            "race:move({ id = 'sprint', run = function() outcome(roll('d10') > 1 and 'fast' or 'slow') end })",
        );
        let flags = format!("race --games 300 --seed 1 --bot random --compare-mod {path}");
        let found = report(&home, &flags);
        assert_eq!(found["reports"]["without sprint"]["uses"].get("sprint"), None);
        let fast = difference(&found, "band", "fast");
        assert_eq!((&fast["move"], &fast["significant"]), (&json!("sprint"), &json!(true)));
        assert_near(&fast["before"], 0.375, 0.04);
        assert_near(&fast["after"], 0.9, 0.03);
        let text = simulate(&home, &flags).ok();
        assert!(text.lines().any(|line| line.contains("sprint fast") && line.ends_with("higher")), "{text}");
    }
}

#[test]
fn bots_are_compared() {
    let home = race("race:bot({ id = 'biased', play = function(state) return state.runners[2], 'run' end })");
    let found = report(&home, "race --games 100 --seed 1 --compare-bot steady,biased");
    let bob = difference(&found, "ending", "bob");
    assert_near(&bob["after"], 1.0, 1e-9);
    assert_eq!(
        (&bob["before"], &bob["significant"]),
        (&found["reports"]["steady"]["ending_shares"]["bob"]["share"], &json!(true))
    );
}

#[test]
fn what_a_mod_adds_and_the_bot_never_uses_is_called_out_first() {
    let home = race("");
    let shop =
        "race:command({ id = 'buy', run = function() end }) race:move({ id = 'hop', run = function() end })";
    write_mod(&home, "shop.lua", shop);
    let flags = "race --games 30 --seed 1 --compare-mod shop.lua";
    let with = &report(&home, flags)["reports"]["with shop"];
    assert_eq!(callouts(with, "unused_additions")[0]["names"], json!(["hop", "buy"]));
    assert_eq!(callouts(with, "unused_moves")[0]["names"], json!(["fly"]));
    let text = simulate(&home, flags).ok().split_whitespace().collect::<Vec<_>>().join(" ");
    let first = text.split("! ").nth(1).unwrap();
    assert!(first.contains("never used them: hop, buy. Try --bot random"), "{text}");
    assert!(text.contains("Other bots, for --bot: random."), "{text}");
    let random = report(&home, &format!("{flags} --bot random"));
    assert!(callouts(&random["reports"]["with shop"], "unused_additions").is_empty());
}

#[test]
fn a_shipped_games_unseen_rows_come_after_the_result_and_a_mods_before_it() {
    let home = Home::new();
    home.write("omens.lua", "require('orcstabber'):table({ id = 'omens', { text = 'A crow' } })");
    let text = simulate(&home, "orcstabber --games 2 --seed 1 --compare-mod omens.lua").ok();
    let (before, after) = text.split_once("without omens → with omens").unwrap();
    assert!(before.contains("never rolled on: omens\n") && !before.contains("Rows"), "{text}");
    assert!(after.split_once("Never came up").unwrap().1.contains("Rows: "), "{text}");
}
