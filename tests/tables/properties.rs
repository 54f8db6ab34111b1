use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sporran::chance::Generator;
use sporran::import;
use sporran::primitives::dice::Expr;
use sporran::primitives::table::*;

use crate::{chances, load, outline};

/// Pieces that mean something to one reader or another.
const PIECES: [&str; 79] = [
    "%%",
    "![[a.png]]",
    "\n> [!note] ",
    "\n```\n",
    "   ",
    "....",
    "\n### 1",
    "\n",
    "\n",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    " ",
    ",",
    ",",
    ";",
    "\t",
    "|",
    "|",
    "\n|-|-|\n",
    "\"",
    "'",
    "=",
    "-",
    "–",
    "+",
    "#",
    "## ",
    " ### ",
    "*",
    "_",
    "`",
    "\\",
    "[[",
    "]]",
    "[",
    "]",
    "(",
    ")",
    "{",
    "}",
    "<",
    ">",
    "<br>",
    "<table>",
    "<tr><td>",
    "</table>",
    "<!--",
    "&amp;",
    "@UUID[",
    "^",
    ":",
    ".",
    "1",
    "2",
    "3",
    "00",
    "1-3",
    "4-6",
    "6+",
    "\n1. ",
    "\n2. ",
    "- ",
    "d6",
    "d66",
    "2d6 x 10",
    "dice:",
    "Roll twice",
    "roll on ",
    "Table: ",
    "text",
    "weight",
    "roll_on",
    "Total",
    "Axe",
    "é",
    "龍",
    "999999999999999",
];

fn soup(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(&PIECES[..]), 0..most).prop_map(|pieces| pieces.concat())
}

/// Any text that a cell can hold: files keep no carriage returns, and no spaces at the ends.
fn cell_text() -> impl Strategy<Value = String> {
    soup(6).prop_map(|text| format!("{}z", text.replace('\r', "").trim_start()))
}

fn field() -> impl Strategy<Value = Field> {
    prop_oneof![
        cell_text().prop_map(Field::Text),
        any::<i32>().prop_map(|number| Field::Integer(number.into())),
        (-99..99).prop_map(|number| Field::Number(f64::from(number) + 0.125)),
        any::<bool>().prop_map(Field::Bool),
        Just(Field::from_text("-1d4+2")),
    ]
}

prop_compose! {
    fn row()(text in cell_text(), id in prop::option::of("[a-z]{1,5}"), faces in 0..4_i64, weight in 1..20, value in prop::option::of(field()), times in prop::option::of(select(&["2", "1d4"][..]))) -> (i64, RowSpec) {
        let roll_on = times.map(|times| Reference { table: "elsewhere".into(), times: Expr::parse(times).ok() });
        let fields = value.map(|value| ("value".to_owned(), value)).into_iter().collect();
        let weight = (faces == 0).then_some(f64::from(weight) / 4.0);
        (faces, RowSpec { text, id, weight, fields, roll_on: roll_on.into_iter().collect(), ..RowSpec::default() })
    }
}

prop_compose! {
    fn table()(name in "[a-z][a-z0-9 :(#*|-]{0,8}[a-z]|d6 rats", repeats: bool, (die, lowest) in select(&[("d20", 1), ("2d6", 2), ("8dF", -8), ("d66", 11)][..]), rows in prop::collection::vec(row(), 1..7)) -> TableSpec {
        let mut next = lowest;
        let key = |(faces, row): (i64, RowSpec)| {
            next += faces;
            RowSpec { keys: (faces > 0).then(|| Keys::range(next - faces, next - 1)), ..row }
        };
        let rows: Vec<_> = rows.into_iter().map(key).collect();
        let die = rows.iter().any(|row| row.keys.is_some()).then(|| die.to_owned());
        TableSpec { name, die, rows, repeats, ..TableSpec::default() }
    }
}

/// Everything about a table that its user can see, twenty rolls included.
fn portrait(set: &TableSet) -> String {
    let (mut roller, mut results) = (Roller::new(Generator::new(1)), Vec::new());
    for _ in 0..20 {
        let _ = set.roll(0, &RollOptions::default(), &mut roller, &mut results);
    }
    let table = &set.tables()[0];
    let ids: Vec<_> = table.rows.iter().map(|row| &row.id).collect();
    let rolls: Vec<_> = results.iter().map(|rolled| (set.text_of(rolled), set.fields_of(rolled))).collect();
    format!("{}\n{} {ids:?} {:?} {rolls:?}", outline(set), table.repeats, chances(set, 0))
}

fn exports(set: &TableSet) -> [(&'static str, String); 2] {
    let specs: Vec<_> = set.tables().iter().map(Table::spec).collect();
    let (mut markdown, mut csv) = (Vec::new(), Vec::new());
    import::to_markdown(&specs, &mut markdown).unwrap();
    import::to_csv(&specs, &mut csv).unwrap();
    [("t.md", markdown), ("t.csv", csv)].map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap()))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_export_reads_back_as_the_same_table(spec in table()) {
        let (set, _) = TableSet::build(vec![spec]);
        for (name, file) in exports(&set) {
            prop_assert_eq!(portrait(&load(name, &file).0), portrait(&set), "{}", file);
        }
    }

    #[test]
    fn any_file_gives_tables_that_roll_or_an_error_that_names_it(text in soup(60)) {
        let json = serde_json::json!({"formula": text, "results": [{"text": text, "range": [1, 2]}, text]}).to_string();
        for (name, file) in [("t.md", &text), ("t.csv", &text), ("t.txt", &text), ("t.json", &text), ("t.json", &json)] {
            match import::read(name, file.as_bytes()) {
                Ok(imported) => {
                    prop_assert!(imported.warnings.iter().all(|warning| warning.starts_with(name)));
                    let (set, _) = TableSet::build(imported.tables);
                    prop_assert!(!portrait(&set).is_empty() && exports(&set).iter().all(|(_, file)| file.contains("text")));
                }
                Err(error) => prop_assert!(error.to_string().starts_with(name)),
            }
        }
    }

    #[test]
    fn every_format_gives_the_same_rows(rows in prop::collection::vec((1..9_i64, "[A-Z][a-z]{5,9}( [a-z]{5,9}){0,3}"), 2..30), dash in select(&["-", "–", " to "][..])) {
        let mut top = 0;
        let rows: Vec<_> = rows.iter().map(|(faces, text)| { top += faces; (top - faces + 1, top, text) }).collect();
        let lines = |shape: &str| -> String {
            let line = |(low, high, text): &(i64, i64, &String)| shape.replace('K', &format!("{low:02}{dash}{high:02}")).replace('$', text);
            rows.iter().map(line).collect()
        };
        let results: Vec<_> = rows.iter().map(|(low, high, text)| serde_json::json!({"text": text, "range": [low, high]})).collect();
        let expected = outline(&load("t.json", &serde_json::json!({"results": results}).to_string()).0);
        for (name, file) in [
            ("t.csv", lines("K,$\n")),
            ("t.tsv", format!("Roll\tResult\n{}", lines("K\t$\r\n"))),
            ("t.txt", lines("K $\n")),
            ("t.txt", lines("K\n$\n")),
            ("t.md", format!("|Roll|Result|\n|-|-|\n{}", lines("|K|$|\n"))),
            ("t.md", lines("- K: $\n")),
        ] {
            let (set, warnings) = load(name, &file);
            prop_assert_eq!((outline(&set), warnings), (expected.clone(), vec![]), "{}", file);
        }
    }
}
