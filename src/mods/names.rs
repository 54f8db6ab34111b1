//! What a file's name says about it: whether it is Lua, a table, a test or none of these.

use std::path::Path;

use crate::primitives::table::{is_table_file, is_workbook, without_added_txt};

/// How the names begin of files that sit beside content and are not content.
const NOT_TABLES: [&str; 13] = [
    "readme",
    "licen",
    "copying",
    "copyright",
    "changelog",
    "notes",
    "notice",
    "todo",
    "credits",
    "authors",
    "words",
    "wordlist",
    "dictionary",
];

pub fn is_test_file(name: &str) -> bool {
    let name = name.to_lowercase();
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", &name));
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let is_test = |word: &str| matches!(word, "test" | "tests" | "spec");
    let mut words = stem.split(['_', '.', '-']);
    let is_named_test = stem.starts_with("test_")
        || (stem.contains(['_', '.', '-']) && words.next_back().is_some_and(is_test));
    is_named_test || folders.split('/').any(is_test) || (!folders.is_empty() && is_test(stem))
}

pub fn is_lua(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}

/// Whether it is named as a table is, and not as a README or the like.
fn is_named_as_table(name: &str) -> bool {
    let stem = stem(Path::new(name)).to_lowercase();
    // Office keeps a lock file beside whatever it has open.
    (is_table_file(name) || is_workbook(name))
        && !stem.starts_with("~$")
        && !NOT_TABLES.iter().any(|start| stem.starts_with(start))
}

/// The name that was meant, for a mod's file that an editor saved as plain text.
pub fn meant_name(name: &str) -> Option<&str> {
    without_added_txt(name).filter(|meant| is_lua(meant) || is_named_as_table(meant))
}

pub fn is_table(name: &str) -> bool {
    is_named_as_table(name) && meant_name(name).is_none()
}

pub fn is_named_after(file: &str, name: &str) -> bool {
    file.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '-', '_', '/', '\\']))
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it is a mod in one compressed file.
pub fn is_archive(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}
