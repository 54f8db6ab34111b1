//! The unguessable parts of the links, and the file beside a save that keeps them with the seats.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rand::TryRng;
use rand::rngs::SysRng;
use serde::{Deserialize, Serialize};

use crate::session::{Seating, Session, Table};

const FORMAT: u64 = 1;
/// No two of these are easily taken for each other. Each holds 5 bits.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
const KEY_LENGTH: usize = 26;

/// A link's secret part, or a device's token.
pub fn fresh_key() -> String {
    let mut bytes = [0; KEY_LENGTH];
    SysRng.try_fill_bytes(&mut bytes).expect("the operating system gives random numbers");
    bytes.iter().map(|byte| char::from(ALPHABET[usize::from(byte % 32)])).collect()
}

pub fn is_key(text: &str) -> bool {
    text.len() == KEY_LENGTH && text.bytes().all(|byte| ALPHABET.contains(&byte))
}

fn beside(save: &Path) -> PathBuf {
    save.with_added_extension("links")
}

#[derive(Serialize, Deserialize)]
struct Stored {
    sporran_links: u64,
    players: String,
    gm: String,
    port: Option<u16>,
    /// Tells the game that the seats belong to from another that has taken over its file.
    seed: u64,
    seating: Seating,
}

pub struct Links {
    pub players: String,
    pub gm: String,
    pub port: Option<u16>,
    /// As the file has it.
    kept: Option<Seating>,
}

impl Links {
    /// Those of a resumed game that has been served before, or else new ones.
    pub fn of(session: &Session) -> anyhow::Result<(Self, Seating)> {
        let Some(save) = session.save_path().filter(|save| session.is_resumed() && beside(save).exists())
        else {
            return Ok((
                Self { players: fresh_key(), gm: fresh_key(), port: None, kept: None },
                Seating::default(),
            ));
        };
        let path = beside(save);
        let Stored { players, gm, port, seed, seating, .. } = read(&path).with_context(|| {
            format!(
                "{} cannot be read. Delete it to get new links, and hand out the seats again",
                path.display()
            )
        })?;
        let seating = if seed == session.seed() { seating } else { Seating::default() };
        Ok((Self { players, gm, port, kept: None }, seating))
    }

    /// Brings the file up to date, once the game has a save.
    pub fn keep(&mut self, table: &Table) -> io::Result<()> {
        let is_stale = self.kept.as_ref() != Some(table.seating());
        let Some(save) = table.session().save_path().filter(|_| is_stale) else { return Ok(()) };
        let stored = Stored {
            sporran_links: FORMAT,
            players: self.players.clone(),
            gm: self.gm.clone(),
            port: self.port,
            seed: table.session().seed(),
            seating: table.seating().clone(),
        };
        // A temporary file can be read by its owner alone, and it stays so.
        let mut file = tempfile::NamedTempFile::new_in(std::path::absolute(save)?.with_file_name(""))?;
        file.write_all(&serde_json::to_vec_pretty(&stored)?)?;
        file.as_file().sync_data()?;
        file.persist(beside(save))?;
        self.kept = Some(stored.seating);
        Ok(())
    }
}

fn read(path: &Path) -> anyhow::Result<Stored> {
    let stored: Stored = serde_json::from_slice(&std::fs::read(path)?)?;
    ensure!(stored.sporran_links == FORMAT, "it is from a newer sporran");
    ensure!(
        is_key(&stored.players) && is_key(&stored.gm) && stored.players != stored.gm,
        "its links are damaged"
    );
    Ok(stored)
}
