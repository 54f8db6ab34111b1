use crate::{reads, refuses, warns};

#[test]
fn tables_and_lists_are_read_in_every_layout() {
    let expected = "Looks d4: 1-2=Tall, 3=Old, 4=Sly";
    let files = [
        "---\ntitle: x\n---\n# Looks\n\n| dice: d4 | X |\n|--|--|\n| **1–2** | [Tall](a.md) |\n| 3 | *Old* |\n| 4 | Sly |\n| | |\n^id",
        "# Book\n\n**Table- Looks**\n\nd4 | X\n--|--\n01-02 | Tall\n03 | Old\n04 | Sly",
        "# Looks\n\n|||||\n|-|-|-|-|\n|**D4**|**X**|||\n|1-2|Tall|4|Sly|\n|3|Old|||",
        "# Looks\n\n|1-2|3|4|\n|-|-|-|\n|Tall|Old|Sly|",
        "# Looks\n\n|1-2. Tall|4. Sly|\n|-|-|\n|3. Old||",
        "# Looks\n\n| d4 | X |\n| 1-2 | Tall |\n| 3 | Old |\n\n| 4 | Sly |",
        "# Looks\n\n---\n| d4 | X |\n|-|-|\n| 1-2 | Tall |\n| 3 | Old |\n| 4 | Sly |\n\n---\n",
        "# Looks\n<table>\n<tr><th>d4<th>X\n<tr><td>1&ndash;2</td><td>Tall</td></tr>\n\n<tr><td>3<td><i>Old</i>\n<tr><td>4<td>Sly</table>",
        "## d4 Looks\n\n1-2. Tall\n\n3. Old\n4. Sly",
        "## Looks\n\n- **1-2:** Tall\n- **3:** Old\n- **4:** Sly",
        "## Looks\nRoll a d4:\n1-2 Tall\n3 Old\n4 Sly\n\nThat is all.",
    ];
    reads("t.md", &files.map(|file| (file, expected)));
}

#[test]
fn lists_keep_the_numbers_that_their_authors_meant() {
    reads(
        "t.md",
        &[
            ("1. A\n1. B\n1. C", "t d3: 1=A, 2=B, 3=C"),
            ("1. A\n2-3. B\n4. C\n   and more\n   - inner", "t d4: 1=A, 2-3=B, 4=C and more • inner"),
            ("## d2 Pets\n- Cat\n- Dog", "Pets d2: 1=Cat, 2=Dog"),
        ],
    );
    warns("t.md", "1. A\n2. B\n4. C", "t d4: 1=A, 2=B, 4=C", &["t.md:2 ... covers 3"]);
}

#[test]
fn tables_on_two_dice_and_on_several_are_read() {
    reads(
        "t.md",
        &[
            ("|d2|1|2|\n|-|-|-|\n|1|a|b|\n|2|c|d|", "t d2*10+d2: 11=a, 12=b, 21=c, 22=d"),
            (
                "|d6|d6|X|\n|-|-|-|\n|1-5|-|a|\n|6|1-2|b|\n||3-6|c|",
                "t d66: 11-16,21-26,31-36,41-46,51-56=a, 61-62=b, 63-66=c",
            ),
            (
                "|Day|Night|X|\n|-|-|-|\n|1-3|1|a|\n|4|—|b|\n|—|2-4|c|",
                "Day d4: 1-3=a, 4=b\nNight d4: 1=a, 2-4=c",
            ),
            ("|d2|Sky|d4|Mood|\n|-|-|-|-|\n|1|a|1-3|c|\n|2|b|4|d|", "Sky d2: 1=a, 2=b\nMood d4: 1-3=c, 4=d"),
            ("|d2|Trap|Lair|\n|-|-|-|\n|1|X|X|\n|2|||", "t d2: 1=Trap, Lair{trap=X}{lair=X}, 2="),
        ],
    );
}

#[test]
fn several_tables_get_names_that_differ() {
    let table = |column: &str| format!("|d2|{column}|\n|-|-|\n|1-2|a|\n\n");
    let (sky, gems, art) = (table("Sky"), table("Gems"), table("Art"));
    reads(
        "t.md",
        &[
            (
                &format!("# May\n## Sky\n{sky}# June\n## Sky\n{sky}"),
                "Sky (May) d2: 1-2=a\nSky (June) d2: 1-2=a",
            ),
            (&format!("# Loot\n{gems}{art}{art}"), "Gems d2: 1-2=a\nArt d2: 1-2=a\nArt 2 d2: 1-2=a"),
            (&format!("Grey bag:\n{}\nRed bag:\n{art}", art.trim()), "Grey bag d2: 1-2=a\nRed bag d2: 1-2=a"),
            ("# Moods (2d4)\n## Elf\n|||\n|-|-|\n|2-4|a|\n|5-8|b|", "Elf 2d4: 2-4=a, 5-8=b"),
        ],
    );
}

#[test]
fn what_is_not_for_rolling_is_passed_over() {
    let levels = "# Pay\n|Level|Gold|\n|-|-|\n|1-4|10|\n|5-8|20|\n\n|Level|Gold|\n|-|-|\n|1st|10|\n";
    let steps = "# Start\n1. Choose a name\n2. Roll your stats\n\n```\n1. a\n2. b\n```\n";
    let prices = "# Shop\n|Item|Cost|Weight|\n|-|-|-|\n|Axe|5|2 lb.|\n";
    reads(
        "t.md",
        &[
            (&format!("{levels}{steps}{prices}# Pets\n1. Cat\n2. Dog"), "Pets d2: 1=Cat, 2=Dog"),
            ("|Item|Wealth|\n|-|-|\n|Axe|5|", "t -: Axe{wealth=5}"),
        ],
    );
    refuses("t.md", "<table>\n\n1. </table>", "no table");
    refuses("t.md", format!("{levels}{steps}Notes\n\n- one\n- two"), "no table");
}

#[test]
fn calls_for_other_rolls_are_followed() {
    for (text, expected) in [
        ("Roll for **Gem**", "Roll for Gem>Gems"),
        (
            "A chest. Roll 1d4 times on the [[Gems]] table.",
            "A chest. Roll 1d4 times on the Gems table.>Gems*1d4",
        ),
        ("Roll twice, ignoring this", "Roll twice, ignoring this>Top*2"),
        ("Reroll", "Reroll>Top"),
        ("`dice: [[t#^stones]]`", "Gems>Gems"),
        ("Roll for initiative", "Roll for initiative"),
        ("Roll twice and take the higher", "Roll twice and take the higher"),
        ("If it opens, roll on Gems", "If it opens, roll on Gems"),
        ("See [[Gems\\|the stones]]", "See the stones"),
        ("[[1d6*10]] and [[1d4*10]]", "[[1d6*10]] and [[1d4*10]]"),
    ] {
        let file = format!("# Top\n|d2|X|\n|-|-|\n|1|{text}|\n|2|b|\n# Gems\n1. c\n2. d\n\n^stones");
        reads("t.md", &[(&file, &format!("Top d2: 1={expected}, 2=b\nGems d2: 1=c, 2=d"))]);
    }
    warns(
        "t.md",
        "1. Roll on the Art table\n2. b",
        "t d2: 1=Roll on the Art table>Art, 2=b",
        &["t.md:1 ... \"Art\""],
    );
}

#[test]
fn a_cell_past_the_header_is_not_lost() {
    warns("t.md", "|d2|X|\n|-|-|\n|1|a|b|\n|2|c \\| d|", "t d2: 1=a|b, 2=c | d", &["t.md:3 ... 3 cells"]);
}

#[test]
fn a_die_in_the_prose_or_a_heading_counts() {
    let table = "|Roll|X|\n|-|-|\n|1-6|a|\n|7-12|b|\n";
    let file = |above: &str| format!("## Mood\n{above}\n\n{table}");
    for above in ["Roll 2d6 and add Wits.", "Roll **2d6**.\n\nGifts help.", "Throw two six-sided dice."] {
        reads("t.md", &[(&file(above), "Mood 2d6: 1-6=a, 7-12=b")]);
    }
    let plain = "Mood d12: 1-6=a, 7-12=b";
    reads("t.md", &[(&file("Roll 1d6 each hour."), plain), (&file("Roll 1d20 times."), plain)]);
    warns("t.md", &file("This is a 2d6 game."), plain, &["t.md:4 ... \"d12\" was chosen ... 2d6"]);
    warns(
        "t.md",
        &file("Roll a d20.\n\nNo repeats."),
        "Mood d20: 1-6=a, 7-12=b",
        &["t.md:9 ... covers 13-20"],
    );
    warns("t.md", &format!("## Mood\n{table}\nRoll 2d6."), plain, &["t.md:2 ... \"d12\" was chosen ... 2d6"]);
    let both = "X 2d6: 1-6=a, 7-12=b\nX 2 2d6: 1-6=a, 7-12=b";
    reads(
        "t.md",
        &[
            (&format!("## Moods (2d6)\n{table}\n{table}"), both),
            (&format!("# Moods\nRoll 2d6 on these tables.\n## X\n{table}## X\n{table}"), both),
            (
                &format!("## d20 Top\n|Roll|X|\n|-|-|\n|1-20|c|\n### Mood\n{table}"),
                &format!("Top d20: 1-20=c\n{plain}"),
            ),
            (&format!("## Mood\n{table}\n|Roll|X|\n|-|-|\n|13-20|c|"), "Mood d20: 1-6=a, 7-12=b, 13-20=c"),
        ],
    );
    reads("t.txt", &[("Mood\nTo parley, roll 2d6 and add Wits.\n1-6 A\n7-12 B", "Mood 2d6: 1-6=A, 7-12=B")]);
}

#[test]
fn callouts_entries_and_code_hold_tables() {
    let sky = "\n\n## d2 Sky\n1. Sun\n2. Fog";
    for pets in [
        "> [!note]- Pets\n> 1. Cat\n> 2. Dog",
        "> [!table] Pets\n> |d2|X|\n> |-|-|\n> |1|Cat|\n> |2|Dog|",
        "## Pets\n> [!tip] Be kind\n> They bite.\n\n1. Cat\n2. Dog",
        "## d2 Pets\n### 1. Cat\n### 2. Dog",
        "```\nd2 Pets\n1 Cat\n2 Dog\n```",
        "## Pets\n```csv\nd2,X\n1,Cat\n2,Dog\n```",
        "## Pets\n```md\n|d2|X|\n|-|-|\n|1|Cat|\n|2|Dog|\n```",
        "## Pets\n1. ![[cat.png|40]] Cat[^a]\n2. Dog %%or a fox%%\n\n%%\nOld:\n\n1. Elk\n2. Owl\n%%\n\n[^a]: Grey.",
    ] {
        reads("t.md", &[(&format!("{pets}{sky}"), "Pets d2: 1=Cat, 2=Dog\nSky d2: 1=Sun, 2=Fog")]);
    }
    let chapters = "# d20 Book\n## 1. Pets\n1. Cat\n2. Dog\n## 2. Sky\n|d2|X|\n|-|-|\n|1-2|Sun|";
    reads("t.md", &[(chapters, "1. Pets d2: 1=Cat, 2=Dog\n2. Sky d2: 1-2=Sun")]);
    let described = "Pets d4: 1=Cat{description=It purrs.}, 2-4=Dog";
    reads("t.md", &[("## d4 Pets\n### 1. Cat\nIt purrs.\n### 2-4. Dog", described)]);
}

const FOUR: &str = "1. Cat\n2. Dog\n3. Eel\n4. Fox";
const FOUR_ROWS: &str = "d4: 1=Cat, 2=Dog, 3=Eel, 4=Fox";

#[test]
fn dice_for_something_else_are_not_the_tables() {
    for above in ["Each day roll a d12; on 10+ one strays.", "Roll 1d20 for surprise."] {
        reads("t.md", &[(&format!("## Pets\n{above}\n\n{FOUR}"), &format!("Pets {FOUR_ROWS}"))]);
    }
    reads("t.md", &[(&format!("## 2d6 Elves keep\n{FOUR}"), &format!("Elves keep {FOUR_ROWS}"))]);
}

#[test]
fn a_heading_with_how_or_rules_may_top_a_table() {
    for name in ["Odd rules", "How they travel"] {
        reads("t.md", &[(&format!("## {name}\n{FOUR}"), &format!("{name} {FOUR_ROWS}"))]);
    }
    let file = format!("## House rules\n{FOUR}\n## How to start\n{FOUR}\n## How they travel\n{FOUR}");
    reads("t.md", &[(&file, &format!("How they travel {FOUR_ROWS}"))]);
}

#[test]
fn a_category_that_the_die_rolls_is_the_text() {
    let file = "|d2|Rarity|Treasure|\n|-|-|-|\n|1|Plain|Hat|\n|2|Rare|Jet|";
    reads("t.md", &[(file, "t d2: 1=Plain{treasure=Hat}, 2=Rare{treasure=Jet}")]);
}

#[test]
fn a_blank_header_takes_no_row() {
    reads("t.md", &[("| | |\n|-|-|\n|Cat|shy|\n|Dog|loud|", "t -: Cat{column 2=shy}, Dog{column 2=loud}")]);
}

#[test]
fn a_remark_just_below_a_list_is_pointed_out() {
    let joined = format!("t {FOUR_ROWS} Enjoy!");
    warns("t.md", &format!("{FOUR}\nEnjoy!"), &format!("t {FOUR_ROWS}, Enjoy!"), &["t.md:5 ... has no key"]);
    reads("t.md", &[(&format!("{FOUR}\n   Enjoy!"), &joined)]);
}
