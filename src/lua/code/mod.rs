//! What a mod's code does, read from its bytecode without running it.

pub mod bytecode;
pub mod uses;
