//! A mod in a `.zip`, read in place.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use zip::ZipArchive;

use crate::mods::names::stem;
use crate::mods::{MOST_FILE_BYTES, MOST_FILES, Mod, Reader, Unreadable};

/// The folder that macOS adds to every archive that it makes.
pub const LITTER: &str = "__MACOSX";
/// Text shrinks to a tenth at best. An archive that is far denser, and large too, is a bomb.
const MOST_GROWTH: u128 = 20;
/// The bytes that an archive of any size may unpack to.
const ALWAYS_ALLOWED: u128 = 100_000_000;

struct Archive {
    zip: Mutex<ZipArchive<BufReader<File>>>,
    /// Each file's place in the archive.
    entries: BTreeMap<String, usize>,
}

impl Reader for Archive {
    fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable> {
        let index = *self.entries.get(file).ok_or(Unreadable::Absent)?;
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = zip.by_index(index).map_err(io::Error::other)?;
        let (stated, mut bytes) = (entry.size(), Vec::new());
        if stated > MOST_FILE_BYTES {
            return Err(Unreadable::TooLarge);
        } else if entry.take(stated + 1).read_to_end(&mut bytes)? as u64 > stated {
            return Err(io::Error::other("it is larger than the archive says").into());
        }
        Ok(bytes.into())
    }
}

/// It is named after its top folder if it has one, and otherwise after the archive.
pub fn mod_in(path: &Path) -> Result<Mod, String> {
    open(path).map_err(|cause| format!("{} cannot be read as a .zip of a mod: {cause}.", path.display()))
}

fn open(path: &Path) -> Result<Mod, Box<dyn std::error::Error>> {
    let file = File::open(path)?;
    let packed_bytes = u128::from(file.metadata()?.len());
    let zip = ZipArchive::new(BufReader::new(file))?;
    let (mut files, mut bytes) = (Vec::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        // PowerShell writes backslashes.
        let name = entry.name()?.replace('\\', "/");
        let parts: Vec<String> =
            name.split('/').filter(|part| !matches!(*part, "" | ".")).map(String::from).collect();
        if !parts.is_empty()
            && !name.ends_with('/')
            && !entry.is_symlink()
            && !parts.iter().any(|part| is_litter(part))
        {
            files.push((parts, index));
            bytes += u128::from(entry.size());
        }
        if files.len() > MOST_FILES {
            return Err(format!("it has over {MOST_FILES} files").into());
        }
    }
    if bytes > ALWAYS_ALLOWED.max(packed_bytes * MOST_GROWTH) {
        let (megabytes, most) = (bytes / 1_000_000, ALWAYS_ALLOWED / 1_000_000);
        return Err(format!(
            "it would unpack to {megabytes} MB, which is over {most} MB and over {MOST_GROWTH} times its size"
        )
        .into());
    }
    files.sort();
    let top = top_folder(&files);
    let files: Vec<(String, usize)> = files
        .iter()
        .filter_map(|(parts, index)| Some((parts.strip_prefix(top.as_slice())?, *index)))
        .map(|(parts, index)| (parts.join("/"), index))
        .collect();
    let (name, names) =
        (top.unwrap_or_else(|| stem(path)), files.iter().map(|(file, _)| file.clone()).collect());
    let reader = Archive { zip: Mutex::new(zip), entries: files.into_iter().collect() };
    Ok(Mod::of_folder(name.clone(), path.into(), &name, names, Arc::new(reader)))
}

/// This covers `..` too.
fn is_litter(name: &str) -> bool {
    name.starts_with('.') || [LITTER, "Thumbs.db", "desktop.ini"].contains(&name)
}

/// The one folder that everything is in. Beside one with an `init.lua` there may be a README or a picture.
fn top_folder(files: &[(Vec<String>, usize)]) -> Option<String> {
    let paths = || files.iter().map(|(parts, _)| parts.as_slice());
    let top = &paths().find(|parts| parts.len() > 1)?[0];
    let has_entry = paths().any(|parts| parts == [top.as_str(), "init.lua"]);
    let fits = |parts: &[String]| match parts {
        [beside] => has_entry && !crate::mods::names::is_lua(beside),
        within => within[0] == *top,
    };
    paths().all(fits).then(|| top.clone())
}
