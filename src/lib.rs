//! A scriptable rules engine for small tabletop RPGs.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Much that the engine offers inside the crate is for the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analysis;
pub mod chance;
#[cfg(feature = "import")]
pub mod check;
#[cfg(feature = "cli")]
pub mod cli;
pub mod game;
#[cfg(feature = "import")]
pub mod import;
pub mod library;
mod lua;
mod mods;
pub mod primitives;
#[cfg(feature = "serve")]
pub mod server;
pub mod session;
pub mod text;
pub mod web;
