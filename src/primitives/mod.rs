//! The things on the table, in plain Rust: no Lua and no I/O.

pub mod dice;
pub mod lexicon;
pub mod table;
