//! A row's call for rolls on a table.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::primitives::dice::Expr;

/// A table to roll on. It displays as `gems` or `gems x 1d4`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reference {
    /// The table's name.
    pub table: String,
    /// How many rolls; one when left out.
    pub times: Option<Expr>,
}

impl Reference {
    /// Reads `gems` or `gems x 1d4`.
    pub fn parse(text: &str) -> Self {
        let counted =
            text.rsplit_once(" x ").and_then(|(name, times)| Some((name, Expr::parse(times).ok()?)));
        let (name, times) = counted.map_or((text, None), |(name, times)| (name, Some(times)));
        Self { table: name.trim().to_owned(), times }
    }

    /// As it is written inside text: `[[folk]]`, or `[[folk > job]]` for one field.
    pub fn in_text(&self, field: Option<&str>) -> String {
        field.map_or_else(|| format!("[[{self}]]"), |field| format!("[[{self} > {field}]]"))
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.table)?;
        self.times.iter().try_for_each(|times| write!(f, " x {times}"))
    }
}
