//! Writes tables as Markdown or CSV that reads back as the same tables.

use std::io::{self, Write};

use super::inline::has_bare_dice;
use super::reference::Reference;
use super::spec::{Field, RowSpec, TableSpec};
use crate::text::as_text_cell;

/// The column that turns off the search for unmarked dice and references in a row.
pub const AS_WRITTEN: &str = "as_written";
/// Ends the title of a table whose rows do not repeat.
pub const NO_REPEATS: &str = "(no repeats)";

/// Writes each table as a heading and a pipe table.
pub fn to_markdown(tables: &[&TableSpec], out: &mut impl Write) -> io::Result<()> {
    for (index, table) in tables.iter().enumerate() {
        writeln!(out, "{}## {}\n", if index == 0 { "" } else { "\n" }, escape(&title(table, "")))?;
        for (index, cells) in lines(table, |keys| keys).enumerate() {
            let cells: Vec<_> = cells.iter().map(|cell| escape(cell)).collect();
            writeln!(out, "| {} |", cells.join(" | "))?;
            if index == 0 {
                writeln!(out, "|{}", " --- |".repeat(cells.len()))?;
            }
        }
    }
    Ok(())
}

/// Writes each table as a `Table: Name` line, a header and rows. A spreadsheet will take no cell for a
/// formula, and no range for a date.
pub fn to_csv(tables: &[&TableSpec], out: &mut impl Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let spell_out = |keys: String| {
        let is_safe = |span: &str| span.contains(' ') || span.starts_with('-');
        let spans =
            keys.split(',').map(|span| if is_safe(span) { span.into() } else { span.replace('-', " to ") });
        spans.collect::<Vec<_>>().join(" or ")
    };
    for table in tables {
        writer.write_record([title(table, "Table: ")])?;
        for cells in lines(table, spell_out) {
            writer.write_record(cells.into_iter().map(as_text_cell))?;
        }
    }
    out.write_all(&writer.into_inner().map_err(|error| error.into_error())?)
}

/// A name that would be read as something more, such as "d6 Rumours", goes in quotes.
fn title(table: &TableSpec, prefix: &str) -> String {
    let name = table.name.to_lowercase();
    let may_be_die = |word: &str| {
        let sides = word.trim_start_matches(char::is_numeric).strip_prefix(['d', 'w', 't']);
        sides.is_some_and(|sides| sides.starts_with(char::is_numeric) || ["%", "f"].contains(&sides))
    };
    let is_plain = !name.split(|c: char| !c.is_alphanumeric() && c != '%').any(may_be_die)
        && !name.starts_with("table")
        && !["(table)", NO_REPEATS, ":"].iter().any(|end| name.ends_with(end));
    let title =
        if is_plain { format!("{prefix}{}", table.name) } else { format!("Table: \"{}\"", table.name) };
    if table.repeats { title } else { format!("{title} {NO_REPEATS}") }
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let is_in_word = text[..at].ends_with(char::is_alphanumeric)
            && text[at + c.len_utf8()..].starts_with(char::is_alphanumeric);
        match c {
            '\n' => escaped.push_str("<br>"),
            '\r' => {}
            '_' if is_in_word => escaped.push(c),
            '(' | '[' if text[..at].ends_with(']') => escaped.extend(['\\', c]),
            '%' | '!' if text[at..].starts_with("%%") || text[at..].starts_with("![[") => {
                escaped.extend(['\\', c])
            }
            '\\' | '|' | '*' | '_' | '`' | '<' | '&' | '#' | '~' => escaped.extend(['\\', c]),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Whether a reader would roll something in the row that the table itself does not.
fn must_stay_as_written(row: &RowSpec) -> bool {
    let would_change = |text: &str| has_bare_dice(text) || text.contains("[[");
    let has_such_field =
        row.fields.iter().any(|(_, field)| matches!(field, Field::Text(text) if would_change(text)));
    !row.bare_dice && (would_change(&row.text) || has_such_field || row.text.to_lowercase().contains("roll"))
}

type Column<'a> = (String, Box<dyn Fn(&RowSpec) -> Option<String> + 'a>);

/// The header, then each row. Only columns that some row fills are written.
fn lines<'a>(
    table: &'a TableSpec,
    spell: impl Fn(String) -> String + 'a,
) -> impl Iterator<Item = Vec<String>> + 'a {
    let die = table.die.clone().unwrap_or_else(|| "roll".into());
    let is_keyed = table.rows.iter().any(|row| row.keys.is_some());
    let weight =
        move |row: &RowSpec| row.weight.or((!is_keyed).then_some(1.0)).filter(|_| row.keys.is_none());
    let mut columns: Vec<Column> = vec![
        (die, Box::new(move |row| row.keys.as_ref().map(|keys| spell(keys.to_string())))),
        ("weight".into(), Box::new(move |row| weight(row).map(|weight| weight.to_string()))),
        ("text".into(), Box::new(|row| Some(row.text.clone()))),
        ("id".into(), Box::new(|row| row.id.clone())),
    ];
    for (name, _) in table.rows.iter().flat_map(|row| &row.fields) {
        if columns[4..].iter().all(|(known, _)| known != name) {
            let value = move |row: &RowSpec| {
                row.fields.iter().find(|(known, _)| known == name).map(|(_, field)| field.to_string())
            };
            columns.push((name.clone(), Box::new(value)));
        }
    }
    let roll_on =
        |row: &RowSpec| row.roll_on.iter().map(Reference::to_string).reduce(|all, next| all + "; " + &next);
    columns.push(("roll_on".into(), Box::new(roll_on)));
    columns.push((AS_WRITTEN.into(), Box::new(|row| must_stay_as_written(row).then(|| "yes".into()))));
    columns.retain(|(name, value)| name == "text" || table.rows.iter().any(|row| value(row).is_some()));
    let header = columns.iter().map(|(name, _)| name.clone()).collect();
    let rows = table
        .rows
        .iter()
        .map(move |row| columns.iter().map(|(_, value)| value(row).unwrap_or_default()).collect());
    std::iter::once(header).chain(rows)
}
