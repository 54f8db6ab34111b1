//! The engine through `play --json` and the public API.

#[path = "../common/mod.rs"]
mod common;

mod client;
mod embedding;
mod hand;
mod loading;
mod odds;
mod properties;
mod protocol;
mod replacing;
mod sandbox;
mod saves;
mod state;
mod story;
mod tables;
