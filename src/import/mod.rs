//! Table files in other people's formats. `docs/importing.md` describes what is read.
//!
//! A reader turns a file into grids and lists. Each layout tests them, and `decide` chooses among those that
//! fit. The tables then get their dice, their names and their links. Nothing here opens a file.
//!
//! ```
//! let imported = sporran::import::read("loot.csv", b"d6,Item\n1-5,Dust\n6,A crown\n")?;
//! let (set, problems) = sporran::primitives::table::TableSet::build(imported.tables);
//! assert!(problems.is_empty() && set.chances(0)[1].to_string() == "1/6");
//! # Ok::<(), sporran::import::ImportError>(())
//! ```

mod block;
mod calls;
mod cell;
mod decide;
mod die;
mod directory;
mod draft;
mod headers;
mod hints;
mod input;
mod keys;
mod layout;
mod layouts;
mod links;
mod outline;
mod purpose;
mod readers;
mod title;
mod words;

pub use directory::Folder;
pub use input::{MOST_BYTES, MOST_CELLS, MOST_COLUMNS, MOST_JSON_BYTES, MOST_ROWS, MOST_TABLES};

pub use crate::primitives::table::{ImportError, Imported, to_csv, to_markdown};
use input::{Input, Result};

/// Reads the tables in a file. The end of its `name` gives the format, and messages quote all of it.
pub fn read(name: &str, bytes: &[u8]) -> Result<Imported> {
    read_with(name, bytes, "", None)
}

/// Reads a file by the `layouts` named, with commas between them, and follows its links into its `folder`.
pub fn read_with(name: &str, bytes: &[u8], layouts: &str, folder: Option<&dyn Folder>) -> Result<Imported> {
    let mut directory = directory::Directory { folder, ..Default::default() };
    let mut input = Input::new(name);
    input.chosen = layout::parse(layouts).map_err(|cause| input.refuse(None, cause))?;
    directory.add(bytes, input)?;
    Ok(links::follow(directory))
}
