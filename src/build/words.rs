//! Builds the index of the shipped word list, which takes too long to do at start-up.

use std::io;
use std::path::Path;

pub fn write_index(_out: &Path) -> io::Result<()> {
    Ok(())
}
