//! Lists the table's page as Rust source, so that the binary serves it from any folder.

use std::fmt::Write;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

const ROOT: &str = "src/web/page";
const SERVED: [&str; 4] = ["html", "css", "js", "svg"];

pub fn write_file_list(out: &Path) -> io::Result<()> {
    println!("cargo::rerun-if-changed={ROOT}");
    let mut list = String::from("&[\n");
    for entry in WalkDir::new(ROOT).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| SERVED.iter().any(|served| extension == *served)) {
            let name =
                path.strip_prefix(ROOT).map_err(io::Error::other)?.to_string_lossy().replace('\\', "/");
            let _ = writeln!(list, "({name:?}, include_str!({:?})),", std::path::absolute(&path)?);
        }
    }
    std::fs::write(out.join("page.rs"), list + "]")
}
