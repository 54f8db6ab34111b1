//! Small files in the shapes of public ones, from the folder `cases`.

use sporran::import;
use sporran::primitives::table::{Imported, TableSet};

use crate::common::{Home, repo};
use crate::{outline, reads, refuses, warns};

fn path(file: &str) -> String {
    repo(&format!("tests/tables/cases/{file}"))
}

fn read(file: &str) -> Imported {
    import::read(file, &std::fs::read(path(file)).unwrap()).unwrap()
}

#[test]
fn each_file_gives_its_rows_and_says_what_is_in_doubt() {
    for (file, expected, warning) in [
        ("brew-div.md", "Smell d2: 1=Tar, 2=Salt\nSound d2: 1=Gulls, 2=Bells", ""),
        ("brew-wide.md", "Smells d4: 1-2=Tar, 3-4=Salt", ""),
        ("coins-by-column.csv", "1=2d6", "--layout all-columns"),
        ("datasworn.json", "Sky 1d100: 1-60=Cloud, 61-100=Sun", ""),
        ("dotted-d66.md", "d66: 11,21,31=Sleep, 12,22,32=Light, 41,51,61=Web", ""),
        ("excel-tab-quotes.txt", "1=Moss, wet, 2=A \"lucky\" coin, 3=Bone", ""),
        ("excel-unicode.txt", "Find d4: 1-2=Café, 3-4=Bone", ""),
        ("finds.xlsx", "finds d2: 1=Moss, 2=Bone", ""),
        ("foundry-drawn.json", "1=Rain, 2=Sun, 3=Fog", "marked as drawn"),
        ("foundry-explode.json", "Weather 1d10!10: 1-10=Calm, 11-20=Wind, 21-100=Gale", ""),
        ("foundry-inline.json", "Take [[/damage 2d6 fire]]", "another tool's markup"),
        ("index-column.csv", "-: 3x Moss, 1x Bone, 1x Coin", ""),
        ("ipp-comment.txt", "A pedlar\nBeast -: wolf, boar", "another tool's markup"),
        ("ironvault-digits.md", "d66: 11-16,21-26,31-36=Calm, 41-43,51-53,61-63=Wind", ""),
        ("no-header.csv", "Sword{column 2=1 gp}, Axe{column 2=2 gp}, Bow{column 2=3 gp}", ""),
        ("obsidian-other-note.md", ">Birds#^main", ""),
        ("obsidian-times.md", ">Bird*2", "not in this folder"),
        ("recharge-die.md", "Omens d2: 1=Crows, 2=Frost", ""),
        ("rowspan.md", "2=Moor{meeting=A grouse}", ""),
        ("side-by-side.csv", "1=Clay cup{dear=Silver cup}", "--layout each-column"),
        ("square-dice.txt", "A pack of [d6] dogs, A {box,sack,jar} of [d10] coins", "another tool's markup"),
    ] {
        let Imported { tables, warnings, .. } = read(file);
        let outline = outline(&TableSet::build(tables).0);
        assert!(outline.contains(expected), "{file}: {outline}");
        assert_eq!(warnings.is_empty(), warning.is_empty(), "{file}: {warnings:?}");
        assert!(warnings.concat().contains(warning), "{file}: {warnings:?}");
    }
    assert_eq!(read("recharge-die.md").tables.len(), 1);
}

#[test]
fn obsidians_rollers_are_put_in_their_place() {
    let roll = |file| Home::new().run(&["table", &path(file), "--seed", "1", "--times", "60"]);
    assert!(roll("obsidian-sentence.md").ok().lines().any(|line| line == "A merry smith with a goat"));
    let jobs = roll("obsidian-column.md").ok();
    assert!(jobs.lines().all(|line| ["A cooper", "A tanner"].contains(&line)), "{jobs}");
    assert!(roll("obsidian-other-note.md").stderr.contains("no such table"));
}

#[test]
fn what_was_read_is_plain_data() {
    for file in ["obsidian-times.md", "index-column.csv", "foundry-explode.json", "rowspan.md"] {
        let json = serde_json::to_string(&read(file)).unwrap();
        let back: Imported = serde_json::from_str(&json).unwrap();
        assert_eq!(outline(&TableSet::build(back.tables).0), outline(&TableSet::build(read(file).tables).0));
    }
}

#[test]
fn a_first_line_or_a_range_that_could_be_read_two_ways_is_pointed_out() {
    for (file, content, other) in [
        ("t.txt", "Tavern Names\nThe red lion\nA bent nail\nThe old boot", "--layout header"),
        ("t.csv", "Sword,sharp\nAxe,heavy\nBow,long", "--layout "),
        (
            "t.txt",
            "A bent sword that once belonged to the king of Old\nHarrow\nA hat\nA cat",
            "--layout wrapped",
        ),
        ("t.txt", "d4 goblins\nA bear\nA wolf\nAn elk\nA boar", "--layout no-header"),
        ("rat.txt", "Rat\nElk\nOwl", "--layout no-header"),
        ("t.csv", "Item,Range\nDagger,1-2\nSpear,3-6", "--layout list"),
    ] {
        let Imported { warnings, notes, .. } = import::read(file, content.as_bytes()).unwrap();
        assert!(warnings.concat().contains(other), "{content}: {warnings:?} {notes:?}");
    }
    reads("t.txt", &[("1、剣\n2、盾", "t d2: 1=剣, 2=盾")]);
}

#[test]
fn datasworn_tables_roll_on_each_other() {
    let rows = r#"[{"min": 1, "max": 1, "text": "Odd", "oracle_rolls": [{"oracle": "a/oracles/sky/b", "number_of_rolls": 2}]},
        {"min": 2, "max": 2, "text": "Two", "template": {"text": "A {{text:a/oracles/sky/b}} day"}}]"#;
    let table = |id, rows| {
        format!(
            r#"{{"_id": "a/oracles/sky/{id}", "type": "oracle_rollable", "name": "{id}", "dice": "1d2", "rows": {rows}}}"#
        )
    };
    let (a, b) = (table("a", rows), table("b", r#"[{"min": 1, "max": 2, "text": "wet"}]"#));
    let file = format!(
        r#"{{"datasworn_version": "0.0.10", "oracles": {{"sky": {{"contents": {{"a": {a}, "b": {b}}}}}}}}}"#
    );
    warns("t.json", &file, "a 1d2: 1=Odd>b*2, 2=A [[b]] day\nb 1d2: 1-2=wet", &[]);
    refuses("t.json", r#"{"monsters": []}"#, "Foundry ... Datasworn");
}
