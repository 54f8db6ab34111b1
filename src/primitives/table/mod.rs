//! Random tables: the one type behind tables written in Lua and tables read from files.
//!
//! Describe tables as [`TableSpec`]s, check and index them with [`TableSet::build`], and roll with
//! [`TableSet::roll`].

mod context;
mod export;
mod imported;
mod indexed;
mod inline;
mod keys;
mod loops;
mod pick;
mod problem;
mod reference;
mod roll;
mod set;
mod slots;
mod spec;
mod totals;

pub use context::{Context, MOST_NESTING, MOST_ROLLS, RollOptions, Roller, Spent, TableError};
pub use export::{AS_WRITTEN, NO_REPEATS, to_csv, to_markdown};
pub use imported::{ImportError, Imported, is_table_file, is_workbook, without_added_txt};
pub use indexed::Table;
pub use inline::{Gap, dice_length, gaps, has_bare_dice, unread_markup};
pub use keys::{Keys, KeysError};
pub use problem::{Problem, ProblemKind};
pub use reference::Reference;
pub use roll::Rolled;
pub use set::{TableSet, name_key};
pub use slots::MOST_OVERLAPS;
pub use spec::{Field, Place, RowSpec, TableSpec};
pub use totals::{MOST_DICE_IN_A_DIE, die_faces, die_range, implied_die};
