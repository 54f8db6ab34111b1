//! The build script: it embeds the shipped Lua and the page, and indexes the word list.

mod embed;
mod page;
mod words;

use std::path::PathBuf;

fn main() -> std::io::Result<()> {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    enlarge_windows_stack();
    if cfg!(feature = "shipped") {
        embed::write_file_list(&out)?;
    }
    if cfg!(feature = "words") {
        words::write_index(&out)?;
    }
    page::write_file_list(&out)
}

/// Windows gives a program 1 or 2 MB of stack, and the limits on nesting are set for the 8 of other systems.
fn enlarge_windows_stack() {
    const BYTES: u32 = 8 << 20;
    let target = std::env::var("TARGET").unwrap_or_default();
    if target.ends_with("windows-msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{BYTES}");
    } else if target.contains("windows-gnu") {
        println!("cargo::rustc-link-arg-bins=-Wl,--stack,{BYTES}");
    }
}
