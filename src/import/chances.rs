//! Columns and percentages that say how likely each row is, under another name than "weight".

use super::cell;
use super::grid::Grid;
use super::source::Source;
use super::title::mentions;
use crate::primitives::table::RowSpec;
use crate::text::excerpt;

const CHANCES: [&str; 11] = [
    "weight",
    "weights",
    "weighting",
    "chance",
    "chances",
    "probability",
    "prob",
    "frequency",
    "freq",
    "likelihood",
    "odds",
];
const PERCENT: [&str; 3] = ["percent", "percentage", "pct"];
/// Words that leave a chance that of coming up. A "crit chance" is the chance of something else.
const OF_COMING_UP: [&str; 16] = [
    "drop",
    "spawn",
    "loot",
    "roll",
    "encounter",
    "find",
    "appear",
    "appearing",
    "appearance",
    "rate",
    "rarity",
    "share",
    "relative",
    "of",
    "in",
    "to",
];

fn says_percent(name: &str) -> bool {
    name.contains('%') || mentions(name, &PERCENT)
}

/// Whether a header such as "Chance (%)" or "Drop rate" says how often rows come up.
pub fn is_chance(name: &str) -> bool {
    let is_rate = mentions(name, &["rate"]) && mentions(name, &["drop", "spawn", "encounter"]);
    let mut words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    (is_rate || says_percent(name) || mentions(name, &CHANCES))
        && words.all(|word| [&CHANCES[..], &PERCENT, &OF_COMING_UP].iter().any(|known| mentions(word, known)))
}

impl Grid {
    pub fn holds_chances(&self, column: usize, source: &Source) -> bool {
        is_chance(self.header.cell(column))
            && self.mostly(column, |text| cell::weight(text, source.has_decimal_commas).is_some())
    }

    /// The sum of a column of percentages.
    fn percent_total(&self, column: usize, source: &Source) -> Option<f64> {
        let is_percent =
            says_percent(self.header.cell(column)) || self.mostly(column, |text| text.ends_with('%'));
        is_percent.then(|| self.total(column, source))?
    }

    fn total(&self, column: usize, source: &Source) -> Option<f64> {
        let cells =
            self.body.iter().filter(|line| !cell::is_total(line.cell(0))).map(|line| line.cell(column));
        cells.filter(|text| !text.is_empty()).map(|text| cell::weight(text, source.has_decimal_commas)).sum()
    }

    /// Whether a column holds chances or percentages of anything, and they come to 100.
    pub fn shares_out_all(&self, column: usize, source: &Source) -> bool {
        let name = self.header.cell(column);
        let is_named = mentions(name, &CHANCES) && !mentions(name, &["weight"]);
        let total =
            self.percent_total(column, source).or_else(|| is_named.then(|| self.total(column, source))?);
        self.body.len() > 1 && total.is_some_and(is_all)
    }

    /// The one of `columns` that gives the odds.
    pub fn chance_column(&self, columns: &[usize], source: &mut Source) -> Option<usize> {
        columns.iter().copied().find(|&column| self.holds_chances(column, source)).or_else(|| {
            let column = columns.iter().copied().find(|&column| self.shares_out_all(column, source))?;
            let name = excerpt(self.header.cell(column));
            let cause =
                format!("the column \"{name}\" adds up to 100, so it was taken for the rows' chances.");
            source.warn(self.header.number, format_args!("{cause} To choose, call a column \"weight\"."));
            Some(column)
        })
    }

    /// Warns of percentages that will not be the rows' chances.
    pub fn check_percentages(&self, column: usize, source: &mut Source) {
        let has = |mark| self.column(column).any(|text| text.contains(mark));
        if has("%") && (has("/") || has(" in ")) {
            let cause = "the chances mix percentages and fractions, so 25% counts as 25, and 1/4 as 0.25.";
            return source.warn(self.header.number, format_args!("{cause} Write them all in one way."));
        }
        // A spreadsheet may keep 70% as 0.7.
        let is_whole = |total: f64| is_all(total) || is_all(total * 100.0);
        if let Some(total) = self.percent_total(column, source).filter(|&total| !is_whole(total)) {
            let total = (total * 100.0).round() / 100.0;
            let cause =
                format!("the percentages add up to {total}, not 100, so they count only in proportion.");
            source.warn(self.header.number, cause);
        }
    }
}

/// Makes weights of "Rope (70%)" or "70% Rope", if every row has one and they come to 100.
pub fn take_from_text(rows: &mut [RowSpec]) {
    fn split(text: &str) -> Option<(f64, String)> {
        let last = text.strip_suffix("%)").and_then(|rest| rest.rsplit_once('('));
        let (share, text) = last.map(|(text, share)| (share, text)).or_else(|| text.split_once("% "))?;
        Some((cell::number(share, false).filter(|share| *share >= 0.0)?, text.trim().to_owned()))
    }
    let Some(shares) = rows.iter().map(|row| split(&row.text)).collect::<Option<Vec<_>>>() else { return };
    if shares.len() > 1 && is_all(shares.iter().map(|share| share.0).sum()) {
        for (row, (share, text)) in rows.iter_mut().zip(shares) {
            (row.weight, row.text) = (Some(share), text);
        }
    }
}

/// Whether percentages come to 100, give or take their rounding.
fn is_all(total: f64) -> bool {
    (total - 100.0).abs() <= 1.0
}
