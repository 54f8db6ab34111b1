use sporran::primitives::table::Field;

use crate::{load, reads, refuses, warns};

#[test]
fn a_sheet_is_the_same_however_it_was_saved() {
    let expected = "t d6: 1-3=Dust{wealth=0}, 4-6=Coins{wealth=1d4}";
    let files = [
        "d6,Item,Wealth\n1-3,Dust,0\n4-6,Coins,1d4\n",
        "d6;Item;Wealth\r\n1–3;Dust;0\r\n4–6;Coins;1d4",
        "d6\tItem\tWealth\r1-3\tDust\t0\r4-6\tCoins\t1d4",
        "ROLL | ITEM | WEALTH\n01-03 | Dust | 0\n04-06 | Coins | 1d4",
        "\u{feff}My loot,,\n,,\n\nd6,Item,Wealth\n1-3,Dust,0\n,,\n4-6,Coins,1d4\n,,",
        "Saved,Monday\nd6,Item,Wealth\n1-3,Dust,0\nd6,Item,Wealth\n4-6,Coins,1d4",
        "sep=:\nd6:Item:Wealth\n1-3:Dust:0\n4-6:Coins:1d4",
        ",d6,,Item,Wealth,,\n,=\"1-3\",,Dust,0,,\n,'4-6,,Coins,1d4,,",
        "Wealth,Item,d6\n0,Dust,1-3\n1d4,Coins,4-6",
        "min,max,Item,Wealth\n1,3,Dust,0\n4,6,Coins,1d4",
        "d6,1-3,4-6\nItem,Dust,Coins\nWealth,0,1d4",
        "d6,Item,Wealth,d6,Item,Wealth\n1-3,Dust,0,4-6,Coins,1d4",
        "```csv\nW6,Item,Wealth\n1-3,Dust,0\n4-6,Coins,1d4\n```",
    ];
    reads("t.csv", &files.map(|file| (file, expected)));
}

#[test]
fn columns_mean_what_their_names_say() {
    reads(
        "t.csv",
        &[
            ("Sword\nAxe, rusty\nBow", "t -: Sword, Axe, rusty, Bow"),
            ("Name\nSword\nAxe", "t -: Sword, Axe"),
            ("Thing,Found In\nSword,Crypt", "t -: Sword{found in=Crypt}"),
            ("wealth,thing\n1,Sword\n2,Axe", "t -: Sword{wealth=1}, Axe{wealth=2}"),
            ("text,weight\nSword,3\nAxe,\nBow,1/2", "t -: 3x Sword, Axe, 0.5x Bow"),
            ("text,chance\nSword,75%\nAxe,25%", "t -: 75x Sword, 25x Axe"),
            ("text,range\nBow,30\nSling,10", "t -: Bow{range=30}, Sling{range=10}"),
            ("text,wealth,\nSword,3,rare", "t -: Sword{wealth=3}{column 3=rare}"),
            ("1-2|Sack ### Holds things\n3|Rope", "t d3: 1-2=Sack{description=Holds things}, 3=Rope"),
            ("d2\ttext\n1\t\"Hi,\" he said\n2\tb", "t d2: 1=\"Hi,\" he said, 2=b"),
            ("d100,text\n00-49,a\n50-99,b", "t d100: 1-49,100=a, 50-99=b"),
            ("d66,text\n1-33,a\n34-66,b", "t d(66): 1-33=a, 34-66=b"),
            ("roll,text\n11-36,a\n41-66,b", "t d66: 11-36=a, 41-66=b"),
            ("Sky\nd2,text\n1,a\n2,b\n\nMood\nd4,text\n1-4,c", "Sky d2: 1=a, 2=b\nMood d4: 1-4=c"),
        ],
    );
}

#[test]
fn fields_have_types() {
    let fields = |csv| {
        load("t.csv", csv).0.tables()[0].rows[0]
            .fields
            .iter()
            .map(|field| field.1.clone())
            .collect::<Vec<_>>()
    };
    let code = Field::Text("007".into());
    assert_eq!(
        fields("text,a,b,c,d,e\nx,\"1,200\",−2,0.5,TRUE,007"),
        [Field::Integer(1200), Field::Integer(-2), Field::Number(0.5), Field::Bool(true), code]
    );
    assert_eq!(fields("text;a;b\nx;2,5;1.200,5"), [Field::Number(2.5), Field::Number(1200.5)]);
    assert!(matches!(fields("text,a\nx,2d6+1")[..], [Field::Dice(_)]));
}

#[test]
fn doubtful_sheets_load_with_a_warning() {
    warns(
        "t.csv",
        "d6,text\n1,a\n4,b",
        "t d6: 1=a, 4=b",
        &["t.csv:2 ... covers 2-3", "t.csv:3 ... covers 5-6"],
    );
    warns(
        "t.csv",
        "d2,text\n1,a\n,Odd one\n2,b",
        "t d2: 1=a, Odd one, 2=b",
        &["t.csv:3 ... \"Odd one\" has no key"],
    );
    warns("t.csv", "1,a\n2,b, c\n3,d", "t d3: 1=a, 2=b, c, 3=d", &["t.csv:2 ... quotes"]);
    reads("t.csv", &[("Sword,3\nAxe,4", "t -: Sword{column 2=3}, Axe{column 2=4}")]);
    warns("t.csv", "text,value\na,3\nTotal,3", "t -: a{value=3}", &["t.csv:3 ... total"]);
    warns("t.csv", "text;value\na;1.500", "t -: a{value=1500}", &["t.csv:2 ... read as 1500"]);
    warns("t.csv", "text,weight\na,3 lb", "t -: a{weight=3 lb}", &["t.csv:1 ... does not change the odds"]);
    warns("t.csv", "roll,text\n2-6,a\n7-12,b", "t 2d6: 2-6=a, 7-12=b", &["t.csv:1 ... names no die"]);
}

#[test]
fn a_range_that_became_a_date_is_refused() {
    for date in [
        "3-Jan",
        "Jan-03",
        "1/3",
        "1/3/2024",
        "2024-01-03",
        "03.01.2024",
        "03. Mai",
        "2024-01-03 00:00:00",
        "45294",
    ] {
        refuses("t.csv", format!("d6,text\n\n{date},a\n4-6,b"), "t.csv:3 ... date");
        refuses("t.csv", format!("{date},a\n{date},b"), "t.csv:1 ... date");
    }
}

#[test]
fn broken_sheets_are_refused_with_the_line() {
    refuses("t.csv", "text,wealth\nSword, rusty,3", "t.csv:2 ... 3 cells");
    refuses("t.csv", "text,wealth\nAxe,1\n\"Sword,3\nBow,4", "t.csv:3 ... quote");
    refuses("t.csv", "d2,text\n1,\"Hello\n2,\"Bye\n", "t.csv:2 ... quote");
    refuses("t.csv", "text,weight\na,2\nb,lots", "t.csv:3 ... \"lots\"");
    refuses("t.csv", b"text\nCaf\xe9", "t.csv:2 ... not UTF-8 ... Save");
    refuses("t.csv", b"a\0,\0b\0", "UTF-8");
    refuses("t.xlsx", "PK", "cannot be opened");
    refuses("t.csv", "text,wealth\n", "no table");
}

#[test]
fn keys_may_stand_after_the_text() {
    reads(
        "t.csv",
        &[
            ("Item,d20 Range,Cost\nHat,01-15,1\nCap,16-20,2", "t d20: 1-15=Hat{cost=1}, 16-20=Cap{cost=2}"),
            ("Item,%\nHat,01-60\nCap,61-00", "t d100: 1-60=Hat, 61-100=Cap"),
            ("Item,Min,Max\nHat,1,3\nCap,4,4", "t d4: 1-3=Hat, 4=Cap"),
            (
                "Foe,Day (d4),Night (d6)\nElk,1-3,1\nOwl,4,2-6",
                "Day d4: 1-3=Elk, 4=Owl\nNight d6: 1=Elk, 2-6=Owl",
            ),
            ("Item,Range\nBow,2-12\nDart,1-4", "t -: Bow{range=2-12}, Dart{range=1-4}"),
            ("Item,Range\nBow,80/320\nDart,20/60", "t -: Bow{range=80/320}, Dart{range=20/60}"),
            ("Foe,Level\nRat,1-4\nOrc,5-20", "t -: Rat{level=1-4}, Orc{level=5-20}"),
        ],
    );
    let fields = "t -: Dart{range=1-5}, Bow{range=6-30}";
    warns("t.csv", "Item,Range\nDart,1-5\nBow,6-30", fields, &["t.csv:1 ... --layout keys"]);
    warns("t.csv", "Item,Range\nCap,5-6\nHat,1-4", "t d6: 5-6=Cap, 1-4=Hat", &["t.csv:1 ... --layout list"]);
    refuses("t.csv", "Item,Range\nHat,3-Jan\nCap,4", "t.csv:2 ... date");
}

#[test]
fn percentages_are_weights() {
    for name in ["Chance (%)", "Weight (%)", "Probability %", "Drop Chance", "Drop rate", "%", "Percent"] {
        let expected = "t -: 60x Hat, 40x Cap";
        reads("t.csv", &[(&format!("Item,{name}\nHat,60\nCap,40%"), expected)]);
        reads("t.csv", &[(&format!("{name},Item\n60,Hat\n40,Cap"), expected)]);
    }
    reads(
        "t.csv",
        &[
            ("#,Item,Chance\n1,Hat,3 in 4\n2,Cap,1/4", "t -: 0.75x Hat{#=1}, 0.25x Cap{#=2}"),
            ("Item,Crit chance\nAxe,5%\nBow,9%", "t -: Axe{crit chance=5%}, Bow{crit chance=9%}"),
        ],
    );
    warns("t.csv", "Item,%\nHat,50\nCap,30", "t -: 50x Hat, 30x Cap", &["t.csv:1 ... adds up to 80"]);
    warns("t.csv", "Item,Bog\nHat,70%\nCap,30%", "t -: 70x Hat, 30x Cap", &["t.csv:1 ... \"Bog\""]);
    warns("t.csv", "Item,Chance\nHat,1/2\nCap,50%", "t -: 0.5x Hat, 50x Cap", &["t.csv:1 ... mix"]);
    warns("t.csv", "Item,Weight,Chance\nHat,2,9", "t -: 2x Hat{chance=9}", &["t.csv:1 ... --layout list"]);
    refuses("t.csv", "Item,Chance\nHat,3\nCap,2\nPin,rare", "t.csv:4 ... \"rare\"");
}

#[test]
fn a_title_may_fill_every_column() {
    let expected = "t -: Hat{cost=1}, Cap{cost=2}";
    for top in ["Hoard,v3\nGear", "Hoard,Mine\n\nGear"] {
        warns("t.csv", &format!("{top},Cost\nHat,1\nCap,2"), expected, &["t.csv:1 ... taken for a title"]);
    }
    let tops = ["Our hoard,Mine\nItem", "Author,Jo\nVersion,2\nItem", "Name,Hoard\nItem"];
    for top in tops {
        reads("t.csv", &[(&format!("{top},Cost\nHat,1\nCap,2"), expected)]);
    }
    reads("t.csv", &[("Gear,Cost\nHat,free\nCap,2", "t -: Hat{cost=free}, Cap{cost=2}")]);
    reads("t.csv", &[("Gear,Cost\nHat,Lots\nCap,2", "t -: Hat{cost=Lots}, Cap{cost=2}")]);
}

#[test]
fn headings_are_not_rows() {
    let one = "t -: Hat{cost=1}, Pie{cost=2}";
    reads(
        "t.csv",
        &[
            ("Item,Cost\nGear:,\nHat,1\nFood:,\nPie,2", one),
            ("Item,Cost\nHat,1\n\nPie,2", one),
            ("Item,Cost\nNothing,\nHat,1", "t -: Nothing, Hat{cost=1}"),
            ("Gear\nItem,Cost\nHat,1\n\nFood\nItem,Cost\nPie,2", "Gear -: Hat{cost=1}\nFood -: Pie{cost=2}"),
        ],
    );
    let towns = "Name,Job\nAl,Cook\n\nTown,Region\nEly,Fen\nRye,Coast";
    let rows = "t -: Al{job=Cook}\nTown -: Ely{region=Fen}, Rye{region=Coast}";
    warns("t.csv", towns, rows, &["t.csv:4 ... header of another table"]);
    let left_out = ["t.csv:2 ... \"GEAR\" ... left out", "t.csv:4 ... \"FOOD\" ... left out"];
    warns("t.csv", "Item,Cost\nGEAR,\nHat,1\nFOOD,\nPie,2", one, &left_out);
    let two = "Gear -: Hat{cost=1}, Cap{cost=3}\nFood -: Pie{days=2}";
    warns("t.csv", "Gear,Cost\nHat,1\nCap,3\n,\nFood,Days\nPie,2", two, &["t.csv:5 ... another table"]);
}

#[test]
fn a_stray_quote_swallows_no_rows_in_silence() {
    warns(
        "t.tsv",
        "Item\tCost\n\"Biter\t1\nRod 9\"\t3",
        "t -: Biter\t1\nRod 9{cost=3}",
        &["t.tsv:2 ... quote"],
    );
    reads("t.tsv", &[("Item\tCost\n\"Two\nlines\"\t1", "t -: Two\nlines{cost=1}")]);
    warns("t.csv", "Item,Cost\n\"Biter,1\nRod 9\",3", "t -: Biter,1\nRod 9{cost=3}", &["t.csv:2 ... quote"]);
}

#[test]
fn a_category_is_not_the_text() {
    reads(
        "t.csv",
        &[
            ("Category,Item Name\nGear,Hat\nFood,Pie", "t -: Hat{category=Gear}, Pie{category=Food}"),
            ("d2,Type,Gem\n1,Cut,Jet\n2,Cut,Opal", "t d2: 1=Jet{type=Cut}, 2=Opal{type=Cut}"),
            ("Sky,Effect\nRain,Wet\nRain,Mud", "t -: Rain{effect=Wet}, Rain{effect=Mud}"),
            ("Room,Treasure\nHall,Jet\nCell,Opal", "t -: Hall{treasure=Jet}, Cell{treasure=Opal}"),
        ],
    );
}

#[test]
fn numbers_may_have_an_exponent() {
    reads("t.csv", &[("text,a,b,c\nx,1.5E+00,2E+03,2E4", "t -: x{a=1.5}{b=2000}{c=2E4}")]);
}

#[test]
fn a_header_inside_a_quoted_cell_does_not_pick_the_separator() {
    let sheet = "weight,text\n1,\"a\ntext;b\nc;d\ne;f\"\n";
    reads("t.csv", &[(sheet, "t -: 1x a\ntext;b\nc;d\ne;f")]);
}

#[test]
fn a_spreadsheet_that_an_editor_saved_as_text_is_to_be_renamed() {
    let refusal = sporran::import::read("loot.csv.txt", b"Item,Wealth\nHat,2\n").unwrap_err().to_string();
    assert!(refusal.ends_with("Rename it to loot.csv."), "{refusal}");
}

#[test]
fn rows_with_blank_cells_stay_rows() {
    reads(
        "t.csv",
        &[
            (
                "Item,Cost\nHat,1\nUFO,\nPie,2\nVHS,\nFig,3",
                "t -: Hat{cost=1}, UFO, Pie{cost=2}, VHS, Fig{cost=3}",
            ),
            ("Item,Cost\nUFO,\nHat,1", "t -: UFO, Hat{cost=1}"),
            ("Item,Cost\nHat,1\n,\nMud,\nPie,2", "t -: Hat{cost=1}, Mud, Pie{cost=2}"),
            ("Hat,\nCap,\nRod,hums\nPie,", "t -: Hat, Cap, Rod{column 2=hums}, Pie"),
            ("Hat,\nRod,hums\nPie,\nFig,dry", "t -: Hat, Rod{column 2=hums}, Pie, Fig{column 2=dry}"),
        ],
    );
    let (file, rows) = ("Item,Cost\nAsh,\nHat,1\n,\nMud,\nPie,2", "t -: Ash, Hat{cost=1}, Mud, Pie{cost=2}");
    warns("t.csv", file, rows, &["t.csv:2 ... taken for a row", "t.csv:5 ... taken for a row"]);
}

#[test]
fn dice_among_values_head_no_column() {
    reads(
        "t.csv",
        &[
            ("Foe,Bite\nRat,1d4\nElk,1d6", "t -: Rat{bite=1d4}, Elk{bite=1d6}"),
            (
                "text,cost\nHat,1\nCap,2\n,\nPie,1d6\nFig,3",
                "t -: Hat{cost=1}, Cap{cost=2}, Pie{cost=1d6}, Fig{cost=3}",
            ),
            (
                "Foe,Bite\nRat,d4\nElk,d6\n,\nOwl,d4\nAsp,d8",
                "t -: Rat{bite=d4}, Elk{bite=d6}, Owl{bite=d4}, Asp{bite=d8}",
            ),
        ],
    );
}

#[test]
fn a_weapons_range_is_a_field() {
    reads("t.csv", &[("Weapon,Range\nDart,1-2\nBow,3-6", "t -: Dart{range=1-2}, Bow{range=3-6}")]);
}

#[test]
fn one_column_may_have_a_header() {
    warns(
        "t.csv",
        "Creature\nRat\nElk",
        "t -: Rat, Elk",
        &["t.csv:1 ... \"Creature\" ... --layout no-header"],
    );
    reads("t.csv", &[("Monster\nTrap\nTreasure", "t -: Monster, Trap, Treasure")]);
    warns("rat.csv", "Rat\nGrey\nBrown", "rat -: Grey, Brown", &["rat.csv:1 ... --layout no-header"]);
    reads("rat.csv", &[("text\nRat\nElk", "rat -: Rat, Elk")]);
}
