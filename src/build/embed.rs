//! Lists the shipped files as Rust source, so that the binary runs from any folder.

use std::fmt::Write;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

/// The word list is built in as an index, not as a file.
const LEFT_OUT: &str = "content/words";

pub fn write_file_list(out: &Path) -> io::Result<()> {
    let mut source = String::from("&[\n");
    for root in ["content", "scripts"] {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() && !entry.path().starts_with(LEFT_OUT) {
                let name = entry.path().to_string_lossy().replace('\\', "/");
                let path = std::path::absolute(entry.path())?;
                let _ = writeln!(source, "({name:?}, include_str!({path:?})),");
            }
        }
    }
    std::fs::write(out.join("embedded.rs"), source + "]")
}
