use serde_json::json;

use crate::common::Home;

const TWO_TABLES: &str =
    "# Loot\n|d6|Item|Wealth|\n|-|-|-|\n|1-4|[[1d1]] coin|1d1|\n|5|Roll on Gems||\n# Gems\n1. Opal\n1. Opal";

fn home() -> Home {
    let home = Home::new();
    home.write("t.md", TWO_TABLES);
    home
}

#[test]
fn a_list_gives_rows_as_written_with_exact_chances() {
    let list = &home().run(&["table", "t.md", "--list", "--json"]).json_lines()[0];
    let first = json!({"roll": "1-4", "text": "[[1d1]] coin", "chance": "4/5", "fields": {"wealth": "1d1"}});
    assert_eq!((&list["tables"][0]["rows"][0], &list["tables"][1]["die"]), (&first, &json!("d2")));
    assert!(list["warnings"][0].as_str().unwrap().starts_with("t.md:5: "));
    let text = home().run(&["table", "t.md", "--list", "--name", "gem"]).ok();
    assert_eq!(text, "Gems (d2, 2 rows)\n  1  1/2  50.0%  Opal\n  2  1/2  50.0%  Opal\n");
}

#[test]
fn a_seed_fixes_the_rolls() {
    let roll = || home().run(&["table", "t.md", "--seed", "3", "--times", "40"]);
    let output = roll();
    assert!(output.stderr.contains("--name"));
    let mut lines: Vec<_> = output.stdout.lines().collect();
    assert_eq!((lines.len(), &output.stdout), (40, &roll().ok()));
    lines.sort_unstable();
    lines.dedup();
    assert_eq!(lines, ["1 coin [wealth: 1]", "Roll on Gems: Opal"]);
    let rolled = &home().run(&["table", "t.md", "--modifier", "-9", "--json"]).json_lines()[0];
    assert_eq!(rolled["results"], json!([{"text": "1 coin", "fields": {"wealth": 1}}]));
}

#[test]
fn an_export_brings_the_tables_that_it_needs_and_guards_formulas() {
    let home = home();
    let csv = home.run(&["table", "t.md", "--name", "Loot", "--export", "csv"]).ok();
    let loot = "Table: Loot\nd6,text,wealth,roll_on\n1 to 4,[[1d1]] coin,1d1,\n5,Roll on Gems,,Gems\n";
    assert_eq!(csv, format!("{loot}Table: Gems\nd2,text\n1,Opal\n2,Opal\n"));
    home.write("f.csv", "text,luck\n=1+1,-2\n@home,+x\n");
    let csv = home.run(&["table", "f.csv", "--export", "csv"]).ok();
    assert_eq!(csv, "Table: f\nweight,text,luck\n1,'=1+1,-2\n1,'@home,'+x\n");
}

#[test]
fn bad_input_is_refused() {
    let home = home();
    assert!(home.run(&["table", "t.md", "--name", "Gams"]).refused().contains("Did you mean \"Gems\"?"));
    assert!(home.run(&["table", "none.csv"]).refused().contains("none.csv"));
    home.write("loop.csv", "text,roll_on\nAgain,loop");
    assert!(home.run(&["table", "loop.csv"]).refused().contains("loop.csv:2: "));
}

#[test]
fn a_file_cannot_send_escape_codes() {
    let home = Home::new();
    home.write("e.csv", "Table: \x1b[2J\nd6,text,a\n1,\x1b[31mRed,\x1b]0;x\n");
    for flags in [&[][..], &["--list"], &["--export", "md"], &["--json"]] {
        let output = home.run(&[&["table", "e.csv"], flags].concat());
        assert!(output.stdout.contains("Red") && !(output.stdout + &output.stderr).contains('\x1b'));
    }
}

#[test]
fn a_list_notes_what_was_passed_over() {
    let home = Home::new();
    home.write("t.md", "# Pets\n1. Cat\n2. Dog\n# Parts\n## 1. Start\n## 2. End\n# Code\n```\n1 a\n2 b\n```");
    let list = &home.run(&["table", "t.md", "--list", "--json"]).json_lines()[0];
    let places: Vec<_> =
        list["notes"].as_array().unwrap().iter().map(|note| &note.as_str().unwrap()[..7]).collect();
    assert_eq!(places, ["t.md:5:", "t.md:9:"]);
    assert!(home.run(&["table", "t.md", "--list"]).stderr.contains("t.md:5: passed over"));
}

#[test]
fn ranged_rows_join_a_game_with_the_exact_odds_of_their_die() {
    let home = Home::new();
    for (die, expected) in [("2d6", ["1/39", "1/468", "17/234"]), ("d11+1", ["1/39", "1/143", "9/143"])] {
        home.write("mods/orcstabber/loot.csv", format!("{die},Item,Wealth\n2,Hat,5\n3-11,Cap,1\n12,Pin,1"));
        let list = &home.run(&["table", "orcstabber/loot", "--list", "--json"]).json_lines()[0];
        assert_eq!(
            [0, 36, 37].map(|row| list["tables"][0]["rows"][row]["chance"].as_str().unwrap()),
            expected
        );
    }
}
