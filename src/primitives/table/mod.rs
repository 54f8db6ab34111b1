//! Random tables: the one type behind tables written in Lua and tables read from files.
//!
//! Describe tables as [`TableSpec`]s, check and index them with [`TableSet::build`], and roll with
//! [`TableSet::roll`].

mod faces;
mod inline;
mod keys;
mod layout;
mod links;
mod pick;
mod problem;
mod roll;
mod set;
mod spec;

pub use faces::{die_range, implied_die};
pub use inline::has_bare_dice;
pub use keys::{Keys, KeysError};
pub use layout::MOST_OVERLAPS;
pub use problem::{Problem, ProblemKind};
pub use roll::{Context, MOST_NESTING, MOST_ROLLS, RollOptions, Rolled, Roller, Spent, TableError};
pub use set::{Table, TableSet, name_key};
pub use spec::{Field, Place, Reference, RowSpec, TableSpec};
