//! The record of where this user has played mods from. A save only names its mods, and this finds them again.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// One line of the record.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Used {
    pub game: String,
    pub name: String,
    pub fingerprint: u32,
    pub path: PathBuf,
}

/// Oldest first. A line that is damaged is only a mod that must be named again.
pub fn read(record: &Path) -> Vec<Used> {
    let text = std::fs::read(record).unwrap_or_default();
    text.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect()
}

/// It only ever appends, so that two processes lose none of each other's lines.
pub fn add(record: &Path, mut used: Vec<Used>) -> std::io::Result<()> {
    let known = read(record);
    used.retain(|used| !known.contains(used));
    let lines: String = used.iter().flat_map(serde_json::to_string).map(|line| format!("\n{line}")).collect();
    if !lines.is_empty() {
        record.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::File::options().append(true).create(true).open(record)?.write_all(lines.as_bytes())?;
    }
    Ok(())
}
