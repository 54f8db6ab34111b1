//! Seats, secrets and the table: through JSON lines, the library, and the server's own sockets on loopback.

#![cfg(feature = "serve")]

mod client;
#[path = "../common/mod.rs"]
mod common;
mod limits;
mod links;
mod playing;
mod seats;
mod secrets;

use common::Home;
use serde_json::Value;

/// A folder whose mods hold the games `masque` and `wrecker`.
fn home() -> Home {
    let home = Home::new();
    home.write("mods/masque.lua", include_str!("masque.lua"));
    home.write("mods/wrecker.lua", include_str!("../../examples/wrecker.lua"));
    home
}

/// The words of a reply's events.
fn told(reply: &Value) -> String {
    let texts = reply["events"].as_array().unwrap().iter().map(|event| event["text"].as_str().unwrap());
    texts.collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn code(reply: &Value) -> &str {
    reply["error"]["code"].as_str().unwrap_or_else(|| panic!("it was not refused: {reply}"))
}
