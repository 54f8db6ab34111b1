//! The ways in which a table can be laid out, by the names that users choose them with.

use crate::text::{did_you_mean, excerpt, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub name: &'static str,
    pub meaning: &'static str,
}

pub const HEADER: Layout = Layout { name: "header", meaning: "the first line is a title or a header" };
pub const NO_HEADER: Layout = Layout { name: "no-header", meaning: "the first line is a row" };
pub const ACROSS: Layout = Layout { name: "across", meaning: "each column is a row" };
pub const KEYS: Layout = Layout { name: "keys", meaning: "each row has its rolls, such as 3 or 1-3" };
pub const WEIGHTS: Layout = Layout { name: "weights", meaning: "a number says how likely each row is" };
pub const LIST: Layout = Layout { name: "list", meaning: "each line is a row, as likely as any other" };
pub const WRAPPED: Layout = Layout { name: "wrapped", meaning: "a long line goes on in the next" };
pub const SIDE_BY_SIDE: Layout = Layout { name: "side-by-side", meaning: "a line holds several rows" };
pub const TWO_DICE: Layout = Layout { name: "two-dice", meaning: "two dice pick a row" };
pub const EACH_DIE: Layout = Layout { name: "each-die", meaning: "each column of ranges is a table" };
pub const EACH_COLUMN: Layout = Layout { name: "each-column", meaning: "each column of results is a table" };
pub const ALL_COLUMNS: Layout = Layout { name: "all-columns", meaning: "a row says every cell, by name" };

fn all() -> impl Iterator<Item = Layout> {
    let of_rows = [KEYS, WEIGHTS, LIST, WRAPPED, SIDE_BY_SIDE, TWO_DICE, EACH_DIE, EACH_COLUMN, ALL_COLUMNS];
    [HEADER, NO_HEADER, ACROSS].into_iter().chain(of_rows)
}

/// Reads names with commas between them, such as `no-header, each-column`.
pub fn parse(names: &str) -> Result<Vec<Layout>, String> {
    let unknown = |name: &str| {
        let known: Vec<_> = all().map(|layout| layout.name).collect();
        let (hint, known) = (did_you_mean(name, &known), known.join(", "));
        format!("there is no layout \"{}\".{hint} The layouts are {known}.", excerpt(name))
    };
    let find = |name| all().find(|known| known.name.eq_ignore_ascii_case(name)).ok_or_else(|| unknown(name));
    names.split(',').map(str::trim).filter(|name| !name.is_empty()).map(find).collect()
}

/// The names in a line such as "Layout: each-column". In "Layout: three rooms" there are none.
pub fn named_in(line: &str) -> Option<&str> {
    let names = super::words::after(line, "layout:")?.trim();
    nearest(names.split(',').next()?, all().map(|layout| layout.name)).map(|_| names)
}
