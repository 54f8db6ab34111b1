//! What reading a table file gives. It is plain data, so a program without the importer can be handed it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::spec::{Place, TableSpec};

/// What a file holds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Imported {
    /// The tables, in file order, with names that differ. There is at least one.
    pub tables: Vec<TableSpec>,
    /// The tables of other files in the same folder that these roll on.
    pub linked: Vec<TableSpec>,
    /// What may have been read otherwise than its author meant, each with its file and line.
    /// [`TableSet::build`](super::TableSet::build) finds gaps and overlaps.
    pub warnings: Vec<String>,
    /// What was passed over, and readings that are possible but unlikely.
    pub notes: Vec<String>,
}

/// Why a file gave no tables.
#[derive(Clone, Debug, thiserror::Error, Serialize, Deserialize)]
pub enum ImportError {
    /// The file is sound, but holds only prose or other data.
    #[error("{place}: there is no table to roll on. {advice}")]
    NoTables {
        /// The file, and the line of the first thing that was passed over.
        place: Place,
        /// What a table looks like in this format.
        advice: String,
    },
    /// The file cannot be read as its author meant it.
    #[error("{place}: {cause}")]
    Refused {
        /// The file, and the line where there is one.
        place: Place,
        /// What is wrong, and what to do about it.
        cause: String,
    },
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Whether the name ends as those of table files do.
pub fn is_table_file(path: impl AsRef<Path>) -> bool {
    ends_in(path.as_ref(), &["md", "markdown", "txt", "csv", "tsv", "json", "xlsx", "ods"])
}

/// Whether the name is that of a spreadsheet's own format, which may be one that cannot be read.
pub fn is_workbook(path: impl AsRef<Path>) -> bool {
    ends_in(path.as_ref(), &["xlsx", "ods", "xls", "numbers"])
}

/// Notepad adds `.txt` to a name, and Windows then hides it. This is the name before that, unless it is
/// itself one of plain text.
pub fn without_added_txt(name: &str) -> Option<&str> {
    let (meant, added) = name.rsplit_once('.')?;
    (added.eq_ignore_ascii_case("txt") && !ends_in(Path::new(meant), &["txt"])).then_some(meant)
}
