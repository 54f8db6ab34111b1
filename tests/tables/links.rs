//! Rolls inside a sentence, and links to other files.

use crate::common::Home;

#[test]
fn a_roll_inside_a_sentence_is_put_in_its_place_in_every_format() {
    let foundry = r#"[{"name": "Who", "formula": "1d1", "results": [{"range": [1, 1], "text": "A [[Mood]] smith"}]},
        {"name": "Mood", "formula": "1d1", "results": [{"range": [1, 1], "text": "glum"}]}]"#;
    for (file, content) in [
        ("t.csv", "Table: Who\ntext\nA [[Mood]] smith\nTable: Mood\ntext\nglum"),
        ("t.txt", "Table: Who\nA [[Mood]] smith\n\nTable: Mood\nglum"),
        ("t.md", "# Who\n|d1|X|\n|-|-|\n|1|A [[Mood]] smith|\n# Mood\n|d1|X|\n|-|-|\n|1|glum|"),
        ("t.json", foundry),
    ] {
        let home = Home::new();
        home.write(file, content);
        assert_eq!(home.run(&["table", file]).ok(), "A glum smith\n", "{file}");
    }
}

#[test]
fn lua_rows_roll_inside_a_sentence_too() {
    let home = Home::new();
    home.write(
        "mods/inn.lua",
        r#"local game = sporran.game({ id = "inn" })
        game:table({ id = "who", { text = "A [[mood > tone]] smith with [[pet x 2]]", worth = 1 } })
        game:table({ id = "mood", { text = "x", tone = "glum" } })
        game:table({ id = "pet", { text = "a goat", worth = 2 } })
        game:move({ id = "go", run = function() say("{text}: {worth}", game:get("who"):roll()) end })"#,
    );
    let played = home.pipe(&["play", "inn"], "go\n").ok();
    assert!(played.contains("A glum smith with a goat, a goat: 5"), "{played}");
}

#[test]
fn a_link_reaches_another_file_of_the_folder() {
    let home = Home::new();
    home.write("notes/who.md", "|d1|X|\n|-|-|\n|1|A `dice: [[Birds#^main]]` and `dice: [[gems]]`|\n\n^main");
    home.write("notes/Birds.md", "|d1|X|\n|-|-|\n|1|wren|\n\n^main");
    home.write("notes/gems.csv", "text\nan opal");
    let output = home.run(&["table", "notes/who.md"]);
    assert_eq!((output.stdout.as_str(), output.stderr.as_str()), ("A wren and an opal\n", ""));

    home.write("mods/orcstabber/omens.csv", "text\nA [[Birds#^main]] sings");
    home.write("mods/orcstabber/Birds.md", "|d1|X|\n|-|-|\n|1|wren|\n\n^main");
    assert_eq!(home.run(&["table", "orcstabber/omens"]).ok(), "A wren sings\n");
}

#[test]
fn a_link_to_nothing_stays_as_written_with_a_warning() {
    let home = Home::new();
    home.write("t.csv", "text\nA [[Mood]] smith");
    let output = home.run(&["table", "t.csv"]);
    assert!(output.stderr.contains("t.csv:2") && output.stderr.contains("Mood"), "{}", output.stderr);
    assert_eq!(output.ok(), "A [[Mood]] smith\n");
}

#[test]
fn rare_rows_keep_their_proportions_when_the_others_are_closed() {
    let home = Home::new();
    home.write(
        "mods/g.lua",
        r#"local g = sporran.game({ id = "g" })
        local t = g:table({ id = "t", die = "30d6", { roll = 30, text = "lo" }, { roll = 179, text = "hi" },
          { roll = "31-178", text = "mid", when = function() return false end }, { roll = 180, text = "top" } })
        g:move({ id = "go", run = function() outcome(t:roll().text) end })"#,
    );
    let odds = home.pipe(&["play", "g"], "odds go\n").ok();
    assert!(odds.contains("15/16") && odds.matches("1/32").count() == 2, "{odds}");
    let played = home.pipe(&["play", "g", "--seed", "1"], "table t\n".repeat(320)).ok();
    assert!((280..320).contains(&played.lines().filter(|line| line.ends_with("hi")).count()), "{played}");
}
