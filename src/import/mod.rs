//! Table files in other people's formats. `docs/importing.md` describes what is read.
//!
//! ```
//! use sporran::primitives::table::TableSet;
//!
//! let imported = sporran::import::read("loot.csv", b"d6,Item\n1-5,Dust\n6,A crown\n")?;
//! let (set, problems) = TableSet::build(imported.tables);
//! assert!(problems.is_empty());
//! assert_eq!(set.chances(0)[1].to_string(), "1/6");
//! # Ok::<(), sporran::import::ImportError>(())
//! ```

mod cell;
mod chances;
mod columns;
mod die;
mod draft;
mod entries;
mod export;
mod facing;
mod folds;
mod foundry;
mod grid;
mod header;
mod heads;
mod html;
mod late_keys;
mod list;
mod markdown;
mod markers;
mod markup;
mod nedb;
mod obsidian;
mod orders;
mod pages;
mod references;
mod rekey;
mod reshape;
mod sections;
mod sheet;
mod source;
mod subheadings;
mod text;
mod text_column;
mod title;
mod typed;
mod wrapping;

use std::path::Path;

pub(crate) use export::as_text_cell;
pub use export::{to_csv, to_markdown};

use crate::primitives::table::{Place, TableSpec};
use source::Source;

/// The most bytes in a JSON file. Foundry writes several hundred for each row.
pub const MOST_JSON_BYTES: usize = 128 << 20;
/// The most bytes in any other file.
pub const MOST_BYTES: usize = 32 << 20;
/// The most lines in a file other than JSON, and the most rows in any file.
pub const MOST_ROWS: usize = 1_000_000;
/// The most columns in a table.
pub const MOST_COLUMNS: usize = 200;
/// The most cells in a file.
pub const MOST_CELLS: usize = 5_000_000;
/// The most tables in a file.
pub const MOST_TABLES: usize = 10_000;

/// What a file holds.
#[derive(Debug)]
pub struct Imported {
    /// The tables, in file order, with names that differ. There is at least one.
    pub tables: Vec<TableSpec>,
    /// What may have been read otherwise than its author meant, each with its file and line.
    /// [`TableSet::build`](crate::primitives::table::TableSet::build) finds gaps and overlaps.
    pub warnings: Vec<String>,
    /// Tables and lists that did not look meant for rolling.
    pub passed_over: Vec<Place>,
}

/// Why a file gave no tables.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The file is sound, but holds only prose or other data.
    #[error(
        "{0}: there is no table to roll on. Give a table's first column or its heading a die, such as d6."
    )]
    NoTables(Place),
    /// The file cannot be read as its author meant it.
    #[error("{place}: {cause}")]
    Refused {
        /// The file, and the line where there is one.
        place: Place,
        /// What is wrong, and what to do about it.
        cause: String,
    },
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether the name ends as those of table files do.
pub fn is_table_file(path: impl AsRef<Path>) -> bool {
    matches!(extension(path.as_ref()).as_str(), "md" | "markdown" | "txt" | "csv" | "tsv" | "json")
}

/// Notepad adds `.txt` to a name, and Windows then hides it. This is the name before that, unless it is
/// itself one of plain text.
pub(crate) fn without_added_txt(name: &str) -> Option<&str> {
    let (meant, added) = name.rsplit_once('.')?;
    (added.eq_ignore_ascii_case("txt") && extension(Path::new(meant)) != "txt").then_some(meant)
}

/// Reads the tables in a file. The end of `file_name` gives the format, and messages quote all of it.
pub fn read(file_name: &str, bytes: &[u8]) -> Result<Imported, ImportError> {
    let mut source = Source::new(file_name);
    let path = Path::new(file_name);
    let extension = extension(path);
    let is_json = matches!(extension.as_str(), "json" | "db");
    if !is_json && !is_table_file(path) {
        let cause = "tables are read from .csv, .tsv, .md, .txt and .json files. \
                     In a spreadsheet, choose Save As and then CSV UTF-8.";
        return Err(source.refuse(None, cause));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if let Some(meant) = without_added_txt(&name).filter(|meant| is_table_file(meant)) {
        let cause = format!("an editor has added .txt to its name. Rename it to {meant}.");
        return Err(source.refuse(None, cause));
    }
    let text = source.decode(bytes, if is_json { MOST_JSON_BYTES } else { MOST_BYTES })?;
    if !is_json && text.lines().nth(MOST_ROWS).is_some() {
        return Err(source.too_many("lines", MOST_ROWS));
    }
    let drafts = match extension.as_str() {
        "json" | "db" => foundry::read(&text, &mut source)?,
        "md" | "markdown" => markdown::read(&text, &mut source)?,
        "txt" => text::read(&text, &mut source)?,
        _ => sheet::read(&text, &mut source)?,
    };
    if drafts.len() > MOST_TABLES {
        return Err(source.too_many("tables", MOST_TABLES));
    }
    let tables = draft::finish(drafts, &mut source);
    source.finish(tables)
}
