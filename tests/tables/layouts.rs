//! Choosing a layout: on the command line, in the file, and from Lua.

use sporran::import;
use sporran::primitives::table::TableSet;

use crate::common::Home;
use crate::{outline, reads};

const CUPS: &str = "d2,cheap,dear\n1,Clay,Silver\n2,Bone,Ivory";
const EACH: &str = "cheap d2: 1=Clay, 2=Bone\ndear d2: 1=Silver, 2=Ivory";

#[test]
fn a_chosen_layout_is_taken_without_a_word() {
    for (layout, file, content, expected) in [
        ("header", "t.txt", "Hats\nFez\nCap", "Hats -: Fez, Cap"),
        ("no-header", "t.csv", "Creature\nRat", "t -: Creature, Rat"),
        ("keys", "t.csv", "Item,Range\nDart,1-2\nBow,3-6", "t d6: 1-2=Dart, 3-6=Bow"),
        ("list", "t.csv", "Item,Range\nDart,1-2\nBow,3-6", "t -: Dart{range=1-2}, Bow{range=3-6}"),
        ("list", "t.csv", "Item,Weight\nAnvil,50\nPin,1", "t -: Anvil{weight=50}, Pin{weight=1}"),
        ("weights", "t.csv", "Item,Weight,Cost\nHat,3,1\nPin,1,2", "t -: 3x Hat{cost=1}, 1x Pin{cost=2}"),
        ("each-column", "t.csv", CUPS, EACH),
        (
            "all-columns",
            "t.csv",
            "d2,copper,gold\n1,5,\n2,,1",
            "t d2: 1=5 copper{copper=5}, 2=1 gold{gold=1}",
        ),
    ] {
        let imported = import::read_with(file, content.as_bytes(), layout, None).unwrap();
        assert_eq!(imported.warnings, [""; 0], "{layout}");
        assert_eq!(outline(&TableSet::build(imported.tables).0), expected);
    }
    reads("t.csv", &[(&format!("Layout: each-column\n{CUPS}"), EACH)]);
}

#[test]
fn a_layout_that_is_unknown_or_does_not_fit_is_refused() {
    let home = Home::new();
    home.write("t.csv", "text\nHat\nCap");
    let refusal = |layout| home.run(&["table", "t.csv", "--layout", layout]).refused();
    assert!(refusal("each-colum").contains("Did you mean \"each-column\"?"));
    assert!(refusal("two-dice").contains("does not fit"));
}

#[test]
fn lua_chooses_the_layout_of_its_file() {
    let home = Home::new();
    home.write("mods/inn/cups.csv", CUPS);
    let table = r#"{ id = "cups", file = "cups.csv", layout = "each-column", name = "dear" }"#;
    home.write("mods/inn/init.lua", format!("sporran.game({{ id = 'inn' }}):table({table})"));
    let output = home.run(&["table", "inn/cups", "--list"]);
    assert_eq!(output.stderr, "");
    assert!(output.ok().ends_with("50.0%  Ivory\n"));
}

#[test]
fn a_column_that_asks_a_question_fills_a_switch() {
    let home = Home::new();
    home.write("mods/orcstabber/loot.csv", "text,wealth,Cursed?\nA hat,1,yes");
    let list = &home.run(&["table", "orcstabber/loot", "--list", "--json"]).json_lines()[0];
    assert_eq!(list["tables"][0]["rows"][36]["fields"]["cursed"], true);
}
