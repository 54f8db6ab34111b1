//! The things on the table, in plain Rust: no Lua and no I/O.

pub(crate) mod bag;
pub mod dice;
pub(crate) mod ledger;
pub mod lexicon;
pub(crate) mod pattern;
pub mod table;
