//! Random tables: rolling, reading files, exporting, and `sporran table`.

#[path = "../common/mod.rs"]
mod common;

mod cases;
mod command;
mod foundry;
mod keys;
mod layouts;
mod limits;
mod links;
mod markdown;
mod properties;
mod rolling;
mod sheets;
mod text;
mod workbooks;

use sporran::import;
use sporran::primitives::table::{RowSpec, TableSet};

/// The tables in a file, and every warning about them.
#[track_caller]
fn load(name: &str, content: &str) -> (TableSet, Vec<String>) {
    let imported =
        import::read(name, content.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{content}"));
    let (set, problems) = TableSet::build(imported.tables);
    (set, imported.warnings.into_iter().chain(problems.iter().map(ToString::to_string)).collect())
}

/// Each table on one line, as `name die: keys=text{field=value}>reference, ...`.
fn outline(set: &TableSet) -> String {
    let row = |row: &RowSpec| {
        let keys = row.keys.as_ref().map(|keys| format!("{keys}="));
        let weight = row.weight.map(|weight| format!("{weight}x "));
        let fields: String = row.fields.iter().map(|(name, value)| format!("{{{name}={value}}}")).collect();
        let times = |times: &Option<_>| times.as_ref().map(|times| format!("*{times}")).unwrap_or_default();
        let rolls: String =
            row.roll_on.iter().map(|to| format!(">{}{}", to.table, times(&to.times))).collect();
        format!("{}{}{fields}{rolls}", keys.or(weight).unwrap_or_default(), row.text)
    };
    let tables = set.tables().iter().map(|table| {
        let rows: Vec<_> = table.rows.iter().map(row).collect();
        format!("{} {}: {}", table.name, table.die.as_deref().unwrap_or("-"), rows.join(", "))
    });
    tables.collect::<Vec<_>>().join("\n")
}

fn chances(set: &TableSet, table: usize) -> Vec<String> {
    set.chances(table).iter().map(ToString::to_string).collect()
}

/// Checks that each file gives its outline, with no warning.
#[track_caller]
fn reads(name: &str, cases: &[(&str, &str)]) {
    for (content, expected) in cases {
        warns(name, content, expected, &[]);
    }
}

/// Checks a file's outline, and that each warning holds its words.
#[track_caller]
fn warns(name: &str, content: &str, expected: &str, words: &[&str]) {
    let (set, warnings) = load(name, content);
    assert_eq!(outline(&set), expected, "from:\n{content}");
    assert_eq!(warnings.len(), words.len(), "{warnings:#?} from:\n{content}");
    for (warning, words) in warnings.iter().zip(words) {
        assert!(words.split(" ... ").all(|part| warning.contains(part)), "{warning}");
    }
}

#[track_caller]
fn refuses(name: &str, content: impl AsRef<[u8]>, words: &str) {
    let message = import::read(name, content.as_ref()).unwrap_err().to_string();
    assert!(words.split(" ... ").all(|part| message.contains(part)), "{message}");
}
