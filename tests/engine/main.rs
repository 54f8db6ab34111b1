//! The engine through `play --json` and the public API.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod client;
mod drivers;
mod embedding;
mod hand;
mod history;
mod limits;
mod loading;
mod log;
mod odds;
mod patterns;
mod properties;
mod protocol;
mod replacing;
mod sandbox;
mod saves;
mod small_games;
mod state;
mod stores;
mod story;
mod tables;
mod trust;
