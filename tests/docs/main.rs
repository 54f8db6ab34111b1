//! The manual is true: its commands run, and its reference matches what Lua really gets.

#[path = "../common/mod.rs"]
mod common;

mod reference;
mod walkthrough;
