//! A scriptable rules engine for small tabletop RPGs.

#![deny(unsafe_code)]
#![warn(missing_docs)]

pub mod analysis;
pub mod chance;
pub mod check;
pub mod cli;
pub mod game;
pub mod import;
pub mod library;
mod lua;
mod mods;
pub mod primitives;
#[cfg(feature = "serve")]
pub mod server;
pub mod session;
pub mod text;
