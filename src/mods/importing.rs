//! The only way from a mod to the importer.

use super::files::Mod;
use crate::import::{self, Folder};
use crate::primitives::table::{ImportError, Imported};

/// The files of a mod that stand in one of its folders.
struct Beside<'a> {
    holder: &'a Mod,
    /// Empty, or ending in `/`.
    folder: &'a str,
}

impl Folder for Beside<'_> {
    fn names(&self) -> Vec<String> {
        let names = self.holder.files.iter().filter_map(|file| file.strip_prefix(self.folder));
        names.filter(|name| !name.contains('/')).map(str::to_owned).collect()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        Ok(self.holder.read(&[self.folder, name].concat())?.into_owned())
    }
}

pub fn import(holder: &Mod, file: &str, bytes: &[u8], layouts: &str) -> Result<Imported, ImportError> {
    let folder = &file[..file.rfind('/').map_or(0, |slash| slash + 1)];
    import::read_with(&holder.shown(file), bytes, layouts, Some(&Beside { holder, folder }))
}
