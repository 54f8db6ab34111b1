//! Gathers what a published game holds.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;

use super::bundle::Bundle;
use super::html;
use crate::library::{Library, PackedMod};
use crate::mods::{self, Mod, names};
use crate::primitives::lexicon;
use crate::session::{About, Config, Session};

const RUNTIME: &[u8] = include_bytes!("runtime/runtime.wasm.gz");
const RUNTIME_LICENCES: &str = include_str!("runtime/licences.txt");
/// How the names begin of the files in which a mod states its terms.
const TERMS: [&str; 4] = ["licen", "copying", "copyright", "notice"];
const MOST_TERMS_BYTES: usize = 200_000;
/// A phone's browser must hold several copies of this while it starts.
const MOST_GAME_BYTES: usize = 100_000_000;

/// One game, ready to be written.
pub struct Publication {
    pub about: About,
    /// What messages call each file that it holds.
    pub files: Vec<String>,
    pub has_english: bool,
    /// From loading the game.
    pub warnings: Vec<String>,
    pub html: String,
}

impl Publication {
    pub fn new(config: Config) -> Result<Self> {
        ensure!(!RUNTIME.is_empty(), "This build has no runtime for browsers. Run .ci/build-runtime first.");
        let (session, opening) = Session::open(config.clone())?;
        let (about, mut mods) = (session.about()?, session.packed_mods()?);
        mods.iter_mut().try_for_each(PackedMod::read_tables_ahead).map_err(anyhow::Error::msg)?;
        let terms = terms_of(&mods, &config.library)?;
        let files = mods.iter().flat_map(|packed| packed.files.keys().map(|file| packed.shown(file)));
        let files = files.chain(terms.iter().map(|(file, _)| file.clone())).collect();
        let english = mods.iter().any(may_use_english).then(lexicon::english_index).flatten();
        let has_english = english.is_some();
        let scripts = mods::engine_scripts().collect();
        let bundle = Bundle { game: config.game, settings: config.settings, mods, scripts, english };
        Session::open(bundle.config()).context("The game does not load from its own files alone")?;

        let data = postcard::to_allocvec(&bundle)?;
        ensure!(
            data.len() <= MOST_GAME_BYTES,
            "The game's files come to over {} MB, which is too much for one page.",
            MOST_GAME_BYTES / 1_000_000
        );
        let mut compressed = GzEncoder::new(Vec::new(), Compression::default());
        compressed.write_all(&data)?;
        let names: Vec<&str> = bundle.mods.iter().map(|packed| packed.name.as_str()).collect();
        let html = html::write(&html::Parts {
            about: &about,
            // The same after an edit to the game, so that its players go on where they were.
            identity: &serde_json::to_string(&(&about.id, &about.name, names, &bundle.settings))?,
            licences: &licences(&about, terms, has_english),
            runtime: RUNTIME,
            bundle: &compressed.finish()?,
        });
        let notices = opening.events.into_iter().filter(|event| event.kind == "notice");
        Ok(Self { about, files, has_english, warnings: notices.map(|event| event.text).collect(), html })
    }
}

/// A rule may ask for the list at any time, so every `sporran.lexicon` counts that is not given a table.
fn may_use_english(packed: &PackedMod) -> bool {
    packed.files.iter().filter(|(file, _)| names::is_lua(file)).any(|(_, lua)| {
        let opens_table =
            |after: &str| after.trim_start_matches(['(', ' ', '\t', '\r', '\n']).starts_with('{');
        !String::from_utf8_lossy(lua).split(".lexicon").skip(1).all(opens_table)
    })
}

/// The name and text of each licence file of the mods.
fn terms_of(packed: &[PackedMod], library: &Library) -> Result<Vec<(String, String)>> {
    let (found, mut terms) = (library.discover().map_err(anyhow::Error::msg)?.0, Vec::new());
    let is_terms = |file: &&String| {
        let stem = names::stem(Path::new(file)).to_lowercase();
        !names::is_lua(file) && TERMS.iter().any(|start| stem.starts_with(start))
    };
    for packed in packed {
        let is_original = |found: &&Mod| found.name == packed.name && found.is_shipped == packed.is_shipped;
        let Some(original) = found.iter().find(is_original) else { continue };
        for file in original.files.iter().filter(is_terms) {
            let bytes = original.read(file).map_err(anyhow::Error::msg)?;
            if bytes.len() <= MOST_TERMS_BYTES && !bytes.contains(&0) {
                terms.push((packed.shown(file), String::from_utf8_lossy(&bytes).into_owned()));
            }
        }
    }
    Ok(terms)
}

fn licences(about: &About, terms: Vec<(String, String)>, has_english: bool) -> String {
    let section = |title: &str, text: &str| format!("======== {title} ========\n\n{}\n\n", text.trim_end());
    let mut text: String = about.credit.iter().map(|credit| section(&about.name, credit)).collect();
    text.extend(terms.iter().map(|(file, terms)| section(file, terms)));
    if has_english {
        text += &section("The English word list", lexicon::NOTICES);
        text.extend(lexicon::LICENCES.map(|(title, terms)| section(title, terms)));
    }
    text + RUNTIME_LICENCES
}
