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
