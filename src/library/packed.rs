//! Mods whose files are in memory, for where there is no disk.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::mods::names::file_name;
use crate::mods::{Mod, Reader, TableFile, Unreadable};

/// A mod with the files that it loads, and nothing about the machine that it came from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedMod {
    /// What saves and `require` call it.
    pub name: String,
    /// What messages call it, such as `mods/sing.lua`.
    pub path: String,
    /// Whether it is one of the shipped games.
    pub is_shipped: bool,
    /// Named from the mod's folder, or for a one-file mod from the folder that holds it.
    pub files: BTreeMap<String, Vec<u8>>,
    is_one_file: bool,
    is_on_request: bool,
    scripts: Vec<String>,
    table_files: Vec<TableFile>,
    /// By file and layouts, the tables that it loads: as JSON, once they have been read ahead.
    imports: Vec<((String, String), Option<String>)>,
    fingerprint: u32,
}

impl PackedMod {
    /// What messages call one of its files.
    pub fn shown(&self, file: &str) -> String {
        let folder =
            self.path.rsplit_once('/').filter(|_| self.is_one_file).map_or(&*self.path, |(folder, _)| folder);
        format!("{folder}/{file}")
    }

    /// Keeps the tables of its table files in place of their text, for an engine that has no importer.
    pub(crate) fn read_tables_ahead(&mut self) -> Result<(), String> {
        let copy = unpack(self.clone());
        for ((file, layouts), json) in &mut self.imports {
            let imported =
                copy.tables_in(file, &copy.read(file)?, layouts).map_err(|error| error.to_string())?;
            *json = Some(serde_json::to_string(&imported).map_err(|error| error.to_string())?);
        }
        self.files.extend(copy.loaded_files().into_iter().map(|file| (file, Vec::new())));
        Ok(())
    }
}

impl Reader for PackedMod {
    fn read(&self, file: &str) -> Result<Cow<'static, [u8]>, Unreadable> {
        Ok(self.files.get(file).ok_or(Unreadable::Absent)?.clone().into())
    }

    fn imported(&self, file: &str, layouts: &str) -> Option<&str> {
        self.imports.iter().find(|(key, _)| key.0 == file && key.1 == layouts)?.1.as_deref()
    }
}

/// The mods that have loaded a file, each with those files.
pub fn pack(mods: &[Mod], game: &str) -> Result<Vec<PackedMod>, String> {
    let mut packed = Vec::<PackedMod>::new();
    for found in mods.iter().filter(|found| !found.loaded_files().is_empty()) {
        let read = |file: String| found.read(&file).map(|bytes| (file, bytes.into_owned()));
        let files: BTreeMap<_, _> = found.loaded_files().into_iter().map(read).collect::<Result<_, _>>()?;
        let folder = match packed.iter().filter(|other| !other.is_shipped && other.name == found.name).count()
        {
            _ if found.is_shipped => "content".into(),
            0 => "mods".into(),
            namesakes => format!("mods-{}", namesakes + 1),
        };
        let own = if found.is_one_file { file_name(&found.path) } else { found.name.clone() };
        // A file that Lua asks for by name may be in any folder, and that folder's name stays behind.
        let is_game = |folder: &String| folder == game || mods.iter().any(|other| other.name == *folder);
        let table_files = found.table_files.iter().filter(|table| files.contains_key(&table.file));
        let table_files = table_files.filter(|table| table.folder.as_ref().is_none_or(is_game));
        let imports = found.imports().into_iter().filter(|(file, _)| files.contains_key(file));
        packed.push(PackedMod {
            name: found.name.clone(),
            path: format!("{folder}/{own}"),
            is_shipped: found.is_shipped,
            is_one_file: found.is_one_file,
            is_on_request: found.is_on_request,
            scripts: found.scripts.clone(),
            table_files: table_files.cloned().collect(),
            imports: imports.map(|key| (key, None)).collect(),
            fingerprint: found.fingerprint(),
            files,
        });
    }
    Ok(packed)
}

pub fn unpack(packed: PackedMod) -> Mod {
    let (packed, names) = (Arc::new(packed), |packed: &PackedMod| packed.files.keys().cloned().collect());
    let mut found =
        Mod::of_folder(packed.name.clone(), (&packed.path).into(), "", names(&packed), packed.clone());
    (found.scripts, found.table_files) = (packed.scripts.clone(), packed.table_files.clone());
    (found.is_shipped, found.is_one_file) = (packed.is_shipped, packed.is_one_file);
    (found.is_on_request, found.original) = (packed.is_on_request, Some(packed.fingerprint));
    found.full_path = Some(found.path.clone());
    found
}
