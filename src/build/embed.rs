//! Lists the shipped files as Rust source, so that the binary runs from any folder. Lua is compiled too,
//! since parsing would be a third of start-up.

use std::fmt::Write;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

/// The word list is built in as an index, not as a file.
const LEFT_OUT: &str = "content/words";

/// The name that Lua's messages and frames carry: `=` marks the engine's own scripts, and `@` a mod's files.
fn chunk_name(file: &str) -> String {
    match file.strip_prefix("scripts/") {
        Some(script) => format!("=sporran.{}", script.trim_end_matches(".lua").replace('/', ".")),
        None => format!("@{file}"),
    }
}

pub fn write_file_list(out: &Path) -> io::Result<()> {
    let (lua, mut list) = (mlua::Lua::new(), String::from("&[\n"));
    for root in ["content", "scripts"] {
        println!("cargo::rerun-if-changed={root}");
        for entry in WalkDir::new(root).sort_by_file_name() {
            let entry = entry?;
            if !entry.file_type().is_file() || entry.path().starts_with(LEFT_OUT) {
                continue;
            }
            let name = entry.path().to_string_lossy().replace('\\', "/");
            let (source, compiled) = (std::path::absolute(entry.path())?, out.join(name.replace('/', "-")));
            let mut bytecode = Vec::new();
            if name.ends_with(".lua") && !name.ends_with("_test.lua") {
                let chunk = lua.load(std::fs::read(&source)?).set_name(chunk_name(&name)).into_function();
                bytecode = chunk.map_err(|error| io::Error::other(error.to_string()))?.dump(false);
            }
            std::fs::write(&compiled, bytecode)?;
            let _ = writeln!(list, "({name:?}, include_str!({source:?}), include_bytes!({compiled:?})),");
        }
    }
    std::fs::write(out.join("embedded.rs"), list + "]")
}
