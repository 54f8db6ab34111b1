//! The page, as the build script lists it.

/// Each file's name and text.
pub const PAGE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));
