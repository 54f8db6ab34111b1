//! The build script: it embeds the shipped Lua and the page, and indexes the word list.

mod embed;
mod page;
mod words;

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    if cfg!(feature = "shipped") {
        embed::write_file_list(&out)?;
    }
    if cfg!(feature = "words") {
        words::write_index(&out)?;
    }
    page::write_file_list(&out)
}
