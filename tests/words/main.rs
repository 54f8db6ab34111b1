//! The dictionary: `sporran words`, the built-in English list, and the lists that mods bring.

#[path = "../common/mod.rs"]
mod common;

mod command;
mod english;
mod lists;
mod properties;

use sporran::primitives::lexicon::{Lexicon, Search};

const EVERY_WORD: Search = Search { min_tiles: 1, max_rarity: u8::MAX, polite: false };

fn words<'a>(lexicon: &'a Lexicon, rack: &str, search: Search) -> Vec<&'a str> {
    lexicon.words(&lexicon.parse_rack(rack).unwrap(), &search)
}

fn faces(spaced: &str) -> Vec<&str> {
    spaced.split(' ').collect()
}
