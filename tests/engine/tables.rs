//! Tables as games and mods use them.

use serde_json::Value;

use crate::client::{Client, assert_has, write_toy};
use crate::common::{Home, repo};

fn listed(home: &Home, args: &[&str]) -> Vec<Value> {
    let list = home.run(&[&["table", "--list", "--json"], args].concat()).json_lines();
    list[0]["tables"][0]["rows"].as_array().unwrap().clone()
}

#[test]
fn a_row_joins_a_full_die_by_weight() {
    let rows = listed(&Home::new(), &["orcstabber/loot", "--mod", &repo("examples/crypt.lua")]);
    assert_eq!(
        (rows.len(), rows[0]["chance"].as_str(), rows[36]["chance"].as_str()),
        (37, Some("1/40"), Some("1/10"))
    );
}

#[test]
fn rows_roll_their_dice_and_other_tables() {
    let home = Home::new();
    let mut game = Client::toy(&home, "
        game:table({ id = 'gem', die = 'd2', { roll = 1, text = '{1d4} beads', worth = '1d6' }, { roll = 2, text = 'a ruby', worth = 9 } })
        game:table({ id = 'box', die = 'd2', { roll = 1, id = 'box', text = 'A box', worth = 1, roll_on = 'gem', open = function() return 'creak' end },
          { roll = 2, text = 'Two', roll_on = 'gem', times = 2 } })");
    game.ok("next dice 1 1 3 5");
    assert_has(
        game.lua("local r = game:get('box'):roll() state.kept = r return r.text, r.worth"),
        &["\"A box: 3 beads\", 6"],
    );
    assert_eq!(game.lua("state.kept.open(), state.kept.worth"), "\"creak\", 6");
    game.ok("next dice 2 2 2");
    assert_has(game.lua("local a, b = game:get('box'):roll() return a.worth + b.worth"), &["18"]);
    game.ok("next dice 1 1");
    assert_has(
        game.lua("game:get('gem'):roll({ modifier = 5 }).text, game:get('gem'):roll({ die = 'd4+1' }).text"),
        &["\"a ruby\", \"a ruby\""],
    );
}

#[test]
fn conditions_and_no_repeats_follow_the_state() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:table({ id = 'omens', repeats = false, 'a', 'b', 'c',
        { text = 'late', when = function(s) return s.late end } })",
    );
    let mut seen: Vec<_> = (0..3).map(|_| game.text("table omens")).collect();
    assert_eq!(game.text("undo;table omens"), seen[2]);
    seen.sort();
    assert_eq!(seen, ["a", "b", "c"]);
    assert_eq!(game.text("lua state.late = true;table omens"), "late");
    assert_eq!(game.text("next row omens B;table omens"), "b");
    assert_has(game.refused("next row omens lat"), &["Did you mean \"late\"?"]);
    assert_has(game.text("table omens list"), &["1/4", "late"]);
}

#[test]
fn a_gap_an_overlap_or_a_closed_loop_is_reported_with_its_line() {
    let home = Home::new();
    for (rows, cause) in [
        ("die = 'd6', { roll = '1-4', text = 'a' }", "5-6"),
        ("die = 'd6', { roll = '1-4', text = 'a' }, { roll = '4-6', text = 'b' }", "4"),
        ("{ text = 'a', roll_on = 't' }", "\"t\""),
        ("{ text = 'a', roll_on = 'nowhere' }", "nowhere"),
    ] {
        write_toy(&home, &format!("\ngame:table({{ id = 't', {rows} }})"));
        assert_has(home.run(&["play", "toy"]).refused(), &["mods/toy.lua:3", cause]);
    }
}

#[test]
fn spreadsheets_are_mods_with_no_lua() {
    let home = Home::new();
    home.write(
        "mods/orcstabber/Loot.csv",
        "Item;Wealth;Weight;Notes\nA golden duck;7;999999;shiny\nA sock;1d4;;\n",
    );
    home.write("data/mods/more/orcstabber/loot.md", "| Item | Wealth |\n|---|---|\n| A hat | 2 |\n");
    home.write("mods/orcstabber/gems.txt", "Jade\nOpal\n");
    let rows = listed(&home, &["orcstabber/loot"]);
    assert_eq!(
        rows[36..].iter().map(|row| row["text"].as_str().unwrap()).collect::<Vec<_>>(),
        ["A hat", "A golden duck", "A sock"]
    );
    assert_eq!((&rows[36]["chance"], &rows[38]["chance"]), (&rows[0]["chance"], &rows[0]["chance"]));
    assert_eq!(listed(&home, &["orcstabber/gems"]).len(), 2);
    let mut game = Client::start(&home, &["orcstabber"]);
    let found = game.ok("join Al farmer college;next dice 1 1 1 1 1 1 6;go");
    assert_eq!(found["view"]["wealth"], 7, "{found}");
    Client::drow(&home, &[]);
}

#[test]
fn a_spreadsheet_as_people_save_it_counts_in_full() {
    let home = Home::new();
    home.write("mods/orcstabber/~$loot.csv", b"\0lock");
    home.write("mods/orcstabber/loot.xlsx", b"PK");
    let sheet =
        "d6,Item,Wealth (gp),Uses,When,Usable,Cursed\n1-3,a,1,3,dusk,often,yes\n4-5,b,2,,,,\n6,c,3,,,,No\n";
    home.write("mods/orcstabber/loot.csv", sheet);
    let rows = listed(&home, &["orcstabber/loot"]);
    assert_eq!([36, 37, 38].map(|row| rows[row]["chance"].as_str().unwrap()), ["1/26", "1/39", "1/78"]);
    assert_eq!((&rows[36]["fields"]["wealth"], &rows[36]["fields"]["cursed"]), (&1.into(), &true.into()));
    assert_eq!(home.run(&["table", "orcstabber/loot"]).stderr, "");
    home.write("mods/orcstabber/loot.csv", "Loot\nA hat\nA cat\n");
    assert_eq!(listed(&home, &["orcstabber/loot"]).len(), 38);
}

#[test]
fn a_spreadsheet_that_would_do_nothing_says_so() {
    for (file, sheet, warning) in [
        ("loot.csv", "Item,Value\nA hat,2\n", "does not read a column \"value\""),
        ("loot.xls", "PK", ".xlsx"),
        ("My Loot - Sheet1.csv", "Item,Wealth\nA hat,2\n", "adds nothing to loot"),
        ("loot.csv.txt", "A hat\nA cat\n", "Rename it to loot.csv."),
        ("lot.csv", "Item,Wealth\nA hat,2\n", "Did you mean \"loot\"?"),
    ] {
        let home = Home::new();
        home.write(&format!("mods/orcstabber/{file}"), sheet);
        assert_has(home.run(&["table", "orcstabber/loot"]).stderr, &[file, warning]);
    }
}

#[test]
fn a_spreadsheets_slips_name_their_line() {
    let home = Home::new();
    for (sheet, line, cause) in [
        ("text,wealht\nA hat,2\n", "loot.csv:1", "Did you mean \"wealth\"?"),
        ("text,wealth\nA hat,lots\n", "loot.csv:2", "must be a"),
    ] {
        home.write("mods/orcstabber/loot.csv", sheet);
        assert_has(home.run(&["play", "orcstabber"]).refused(), &[line, cause]);
    }
    std::fs::rename(home.path().join("mods/orcstabber"), home.path().join("mods/orcstaber")).unwrap();
    assert_has(home.run(&["table", "orcstabber/loot"]).stderr, &["loot.csv is not loaded"]);
}
