//! A mod's files. Nothing here touches a disk: each mod is handed a reader.

mod built_in;
mod files;
#[cfg(feature = "import")]
mod importing;
pub mod names;
mod tables;

pub use built_in::{built_in, engine_scripts, precompiled, supply_scripts};
pub use files::{MOST_FILE_BYTES, MOST_FILES, Mod, Reader, TableFile, Unreadable, decode};
pub use names::is_test_file;
