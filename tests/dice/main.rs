//! Dice, through the public API and the binary. `exact.tsv` and `exploding.tsv` were computed with icepool 2.2.2.

mod cli;
#[path = "../common/mod.rs"]
mod common;
mod odds;
mod properties;
mod refusals;
mod rolling;

use sporran::primitives::dice::Expr;

#[track_caller]
fn parse(source: &str) -> Expr {
    Expr::parse(source).unwrap_or_else(|error| panic!("{}", error.pointed(source)))
}

/// The rows of both tables: expression, min, max, mean, a value and its chance.
fn reference() -> impl Iterator<Item = [&'static str; 6]> {
    let lines = [include_str!("exact.tsv"), include_str!("exploding.tsv")].map(|table| table.lines().skip(1));
    lines.into_iter().flatten().map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}
