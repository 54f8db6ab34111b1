use crate::{reads, warns};

#[test]
fn lists_are_read_as_pasted() {
    let expected = "t d4: 1=Tall, 2=Thin, 3=Old, 4=Sly";
    let files = [
        "1 Tall\n2 Thin\n3 Old\n4 Sly",
        "d4\n\n1. Tall\n\n2) Thin\n\n3: Old\n\n4 - Sly",
        "d4 Result\n1\nTall\n2\nThin\n3\nOld\n4\nSly",
        "1 Tall 3 Old\n2 Thin 4 Sly",
        "1 Tall 2 Thin\n3 Old 4 Sly",
        "1 Tall 2 Thin 3 Old 4 Sly",
        "1- Tall\n2- Thin\n3- Old\n4- Sly",
        "1\tTall\t3\tOld\n2\tThin\t4\tSly",
        "d4\n### About looks\n• Tall\n• Thin\n• Old\n• Sly",
    ];
    reads("t.txt", &files.map(|file| (file, expected)));
}

#[test]
fn wrapped_rows_are_joined_even_at_a_number() {
    reads(
        "t.txt",
        &[
            (
                "1 A pouch of\n20 coins\n2 A well-\nworn boot\n3\n10 arrows",
                "t d3: 1=A pouch of 20 coins, 2=A well-worn boot, 3=10 arrows",
            ),
            ("1 A pouch of\n2 coins\n2 Rope", "t d2: 1=A pouch of 2 coins, 2=Rope"),
            (
                "1 A letter that is addressed to the\nKing.\n2 Rope",
                "t d2: 1=A letter that is addressed to the King., 2=Rope",
            ),
        ],
    );
}

#[test]
fn numbers_of_things_are_not_keys() {
    reads(
        "t.txt",
        &[
            ("10 coins\nSword\n3 arrows\nd6 torches", "t -: 10 coins, Sword, 3 arrows, d6 torches"),
            ("d4 Foes\n1 2d4 rats\n2 3 wolves\n3-4 1 ogre", "Foes d4: 1=2d4 rats, 2=3 wolves, 3-4=1 ogre"),
        ],
    );
}

#[test]
fn titles_give_names_and_dice() {
    reads(
        "t.txt",
        &[
            (
                "Mood (2d6)\n2 or less Foul\n3–11 Flat\n12+ Fair",
                "Mood 2d6: 2 or less=Foul, 3-11=Flat, 12+=Fair",
            ),
            ("Luck (4dF)\n-4 Bad\n-3 to 4 Fine", "Luck 4dF: -4=Bad, -3 to 4=Fine"),
            ("d10 Odd\n1-9 A\n0 B", "Odd d10: 1-9=A, 10=B"),
            (
                "Keeps\n\nd2 Built by\nElves\nMen\n\nd2 Found\nHere\nThere",
                "Built by d2: 1=Elves, 2=Men\nFound d2: 1=Here, 2=There",
            ),
            ("Sky\n1. Sun\n2. Rain\nMood\n1. Glad\n2. Sad", "Sky d2: 1=Sun, 2=Rain\nMood d2: 1=Glad, 2=Sad"),
        ],
    );
}

#[test]
fn doubtful_lines_are_named() {
    warns(
        "t.txt",
        "d3\n1 Axe\nShield\n3 Bow",
        "t d3: 1=Axe, Shield, 3=Bow",
        &["covers 2", "t.txt:3 ... \"Shield\""],
    );
    warns(
        "t.txt",
        "1 Axe\nShield\n2 Bow",
        "t d2: 1=Axe Shield, 2=Bow",
        &["t.txt:2 ... \"Shield\" ... joined"],
    );
    warns("t.txt", "1 Axe\n47\n2 Bow\n3 Cup", "t d3: 1=Axe, 2=Bow, 3=Cup", &["t.txt:2 ... page number"]);
    warns("t.txt", "1 Axe\n2 Bow\n\nBy a friend", "t d2: 1=Axe, 2=Bow", &["t.txt:4 ... left out"]);
    warns("t.txt", "d4\n1-2 A\n2-4 B", "t d4: 1-2=A, 2-4=B", &["t.txt:3 ... overlap on 2"]);
}

#[test]
fn wrapped_rows_without_keys_are_joined() {
    reads(
        "t.txt",
        &[
            ("• A boot gnawed\nby mice\n• A hat", "t -: A boot gnawed by mice, A hat"),
            ("A boot gnawed\n  by mice\nA hat", "t -: A boot gnawed by mice, A hat"),
            (
                "A boot that some mice have long\nsince gnawed.\nA hat.",
                "t -: A boot that some mice have long since gnawed., A hat.",
            ),
            (
                "A letter that is addressed to the\nKing\nA hat",
                "t -: A letter that is addressed to the King, A hat",
            ),
            (
                "Hat\ncap\nA very long and winding woollen scarf\nd6 pins",
                "t -: Hat, cap, A very long and winding woollen scarf, d6 pins",
            ),
        ],
    );
    let scarf = "A very long and winding woollen scarf";
    for (below, doubts) in [("a cap", &["--layout wrapped"][..]), ("A cap.", &[])] {
        let rows = format!("t -: Hat., {scarf}, {below}, Pin, Rod, Fig");
        warns("t.txt", &format!("Hat.\n{scarf}\n{below}\nPin\nRod\nFig"), &rows, doubts);
    }
    reads("t.txt", &[(&format!("{scarf} that is\nwet\nHat"), &format!("t -: {scarf} that is wet, Hat"))]);
    reads("t.csv", &[(&format!("{scarf}\ncap"), &format!("t -: {scarf}, cap"))]);
}

#[test]
fn headings_start_tables_without_keys() {
    let files = [
        "Gear\n----\nHat\nCap\n\nFood\n====\nPie\nFig",
        "Gear\n----\nHat\nCap\nFood\n----\nPie\nFig",
        "== Gear ==\nHat\nCap\n\n== Food ==\nPie\nFig",
        "Gear\n\nHat\nCap\n\nFood\n\nPie\nFig",
        "Gear\n  Hat\n  Cap\nFood\n  Pie\n  Fig",
        "Gear\n• Hat\n• Cap\nFood\n• Pie\n• Fig",
    ];
    reads("t.txt", &files.map(|file| (file, "Gear -: Hat, Cap\nFood -: Pie, Fig")));
    reads("t.txt", &[("Hat\n---\nCap\n---\nPie\n---\nFig", "t -: Hat, Cap, Pie, Fig")]);
    warns("t.txt", "Hat\nCap\n\nFood\nPie\nFig", "t -: Hat, Cap, Food, Pie, Fig", &["t.txt:4 ... title"]);
}

#[test]
fn columns_on_a_page_are_read_one_after_another() {
    let gear = "Gear d4: 1=A hat with a plume, 2=Cap, 3=Pin, 4=Rod";
    reads(
        "t.txt",
        &[
            ("d4 Gear\n1 A hat with a plume 3 Pin\n2 Cap 4 Rod", gear),
            ("1 Hat   1 gp\n2 Cap   2 gp", "t d2: 1=Hat   1 gp, 2=Cap   2 gp"),
        ],
    );
    let guess = "t d4: 1=A hat with, 2=Cap, 3=Pin a plume, 4=Rod";
    warns("t.txt", "1 A hat with 3 Pin\na plume\n2 Cap 4 Rod", guess, &["t.txt:2 ... which column"]);
    let whole = "t d3: 1=Sun 1 Glad, 2=Fog 2 Sad, 3=Ice 3 Sly";
    warns("t.txt", "1 Sun 1 Glad\n2 Fog 2 Sad\n3 Ice 3 Sly", whole, &["t.txt:1 ... side by side"]);
}

#[test]
fn a_page_break_does_not_break_a_table() {
    let (file, expected) =
        (|gap| format!("d4 Gear\n1 Hat\n2 Cap\n{gap}\n3 Pin\n4 Rod"), "Gear d4: 1=Hat, 2=Cap, 3=Pin, 4=Rod");
    reads("t.txt", &[(&file("d4 Gear"), expected), (&file("\nd4 Gear (continued)"), expected)]);
    let words = ["t.txt:5 ... page number", "t.txt:6 ... page's heading"];
    warns("t.txt", &file("\n88\nThe Deep Dark\n\nd4 Gear"), expected, &words);
    warns("t.txt", &file("Page 2 of 9"), expected, &["t.txt:4 ... left out"]);
}

#[test]
fn hyphens_leaders_and_dashes_are_not_text() {
    reads(
        "t.txt",
        &[
            ("1 A haunt-\ned well\n2 A moth-\neaten hat", "t d2: 1=A haunted well, 2=A moth-eaten hat"),
            ("1 . . . . Hat\n2……Cap\n3. ...and so on", "t d3: 1=Hat, 2=Cap, 3=...and so on"),
            ("1 - 12 pins\n2 - A hat\n3 - 5 figs", "t d3: 1=12 pins, 2=A hat, 3=5 figs"),
            ("1 - Hat\n2 - 30 feet of twine", "t d2: 1=Hat, 2=30 feet of twine"),
            ("Hat ...... 1-3\nCap ...... 4", "t d4: 1-3=Hat, 4=Cap"),
            ("1 - Hat\n2 - 4 Cap", "t d4: 1=Hat, 2-4=Cap"),
        ],
    );
}

#[test]
fn a_d66_may_be_written_as_two_dice() {
    let rows = |shape: &str| -> Vec<_> {
        let row =
            |at: u8| shape.replace('T', &(at / 6 + 1).to_string()).replace('U', &(at % 6 + 1).to_string());
        (0..36).map(row).collect()
    };
    let expected = format!("t d66: {}", rows("TU=Elk").join(", "));
    for (name, shape) in
        [("t.txt", "T-U Elk"), ("t.txt", "T U Elk"), ("t.csv", "T-U,Elk"), ("t.md", "- T-U: Elk")]
    {
        reads(name, &[(&rows(shape).join("\n"), &expected)]);
    }
}

#[test]
fn a_first_row_is_not_a_title() {
    let files = [
        "UFO\nHat\nCap\nPin",
        "Dart (d2)\nBow (d6)\nAxe (d8)",
        "2d4 figs\nA hat\nA cap",
        "Elk\n\n2d4 rats\n\nOwl\n\nd6 bats\nAsp\nEel",
        "Hat\nCap\n+1 bow\n+2 axe\n-1 rod",
        "Hat\nCap\n1 Fig",
    ];
    for file in files {
        reads("t.txt", &[(file, &format!("t -: {}", file.replace("\n\n", "\n").replace('\n', ", ")))]);
    }
    reads("t.csv", &[("text\n+1 Bow\n+2 Axe", "t -: +1 Bow, +2 Axe")]);
    reads(
        "t.txt",
        &[
            ("Pets (d2)\nCat\nDog", "Pets d2: 1=Cat, 2=Dog"),
            ("d2 Foes\n2d4 rats\nd6 bats", "Foes d2: 1=2d4 rats, 2=d6 bats"),
            ("GEAR\nHat\nCap\n\nFOOD\nPie\nFig", "GEAR -: Hat, Cap\nFOOD -: Pie, Fig"),
            ("Luck (1dF)\n-1 Bad\n0 Fair\n+1 Good", "Luck 1dF: -1=Bad, 0=Fair, 1=Good"),
        ],
    );
    warns("t.txt", "ODD HATS\nFez\nCap", "t -: ODD HATS, Fez, Cap", &["t.txt:1 ... --layout header"]);
    warns("t.txt", "2d6 Hats\nFez\nCap", "t -: 2d6 Hats, Fez, Cap", &["t.txt:1 ... --layout header"]);
    warns("t.txt", "d2 rats\nd4 bats\nElk", "rats d2: 1=d4 bats, 2=Elk", &["t.txt:1 ... --layout no-header"]);
    warns("t.txt", "Gear\nHat\n1 Cap\n2 Pin", "Gear d2: 1=Cap, 2=Pin", &["t.txt:2 ... left out"]);
}

#[test]
fn the_last_row_may_go_on_like_the_others() {
    reads(
        "t.txt",
        &[("1. Fog\nGrey.\n2. Sun\nHot.\n3. Ice\nCold.", "t d3: 1=Fog Grey., 2=Sun Hot., 3=Ice Cold.")],
    );
    let rows = "t d3: 1=Fog of war, 2=Sun, 3=Ice Cold.";
    warns("t.txt", "1. Fog\nof war\n2. Sun\n3. Ice\nCold.", rows, &["t.txt:5 ... joined"]);
}

#[test]
fn a_title_may_share_a_line_with_its_rows() {
    reads("t.txt", &[("d3 Pets: 1. Cat 2. Dog 3. Eel", "Pets d3: 1=Cat, 2=Dog, 3=Eel")]);
}

#[test]
fn percentages_in_rows_that_come_to_100_are_weights() {
    reads(
        "t.txt",
        &[("75% Hat\n25% Cap", "t -: 75x Hat, 25x Cap"), ("Ale (5%)\nRum (40%)", "t -: Ale (5%), Rum (40%)")],
    );
    reads("t.md", &[("- Hat (75%)\n- Cap (25%)", "t -: 75x Hat, 25x Cap")]);
}
