//! Every figure of a report as one long table, ready for a pivot table or a data frame.

use std::io::{self, Write};

use serde::Serialize;

use super::{Comparison, Distribution, Report, Share, Subject, Summary};
use crate::text::as_text_cell;
use crate::text::printable;

/// A mod's words, which stay text in a spreadsheet and in a terminal.
fn cell(text: &str) -> String {
    as_text_cell(printable(text).into())
}

#[derive(Clone, Default, Serialize)]
struct Row {
    scenario: String,
    split: String,
    group: String,
    kind: &'static str,
    name: String,
    value: String,
    count: Option<u64>,
    estimate: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
}

impl Row {
    /// A row of the same games.
    fn about(&self, kind: &'static str, name: &str, value: &str) -> Self {
        Self { kind, name: cell(name), value: cell(value), ..self.clone() }
    }

    fn estimate(self, estimate: Option<f64>, interval: Option<(f64, f64)>) -> Self {
        let (low, high) = interval.unzip();
        Self { estimate, low, high, ..self }
    }

    fn count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    fn share(self, share: &Share) -> Self {
        self.count(share.count).estimate(Some(share.share), Some(share.interval))
    }
}

fn add_metric(rows: &mut Vec<Row>, games: &Row, name: &str, values: &Distribution) {
    if let Some(spread) = values.quantiles {
        rows.push(games.about("mean", name, "").count(values.count).estimate(values.mean, values.interval));
        let points = [spread.min, spread.p5, spread.p25, spread.median, spread.p75, spread.p95, spread.max];
        let labels = ["min", "p5", "p25", "median", "p75", "p95", "max"].into_iter().zip(points);
        rows.extend(
            labels.map(|(label, point)| games.about("quantile", name, label).estimate(Some(point), None)),
        );
    }
    let counts = values.counts.iter();
    rows.extend(
        counts
            .map(|(value, &count)| games.about("value", name, value).share(&Share::of(count, values.count))),
    );
}

fn add_summary(rows: &mut Vec<Row>, games: &Row, summary: &Summary) {
    rows.push(games.about("games", "", "").count(summary.games));
    rows.extend(
        summary.ending_shares.iter().map(|(ending, share)| games.about("ending", ending, "").share(share)),
    );
    summary.metrics.iter().for_each(|(name, values)| add_metric(rows, games, name, values));
    for (name, used) in summary.uses.iter() {
        rows.push(games.about("move", name, "").count(used.count));
        rows.extend(used.bands.iter().map(|(band, share)| games.about("band", name, band).share(share)));
    }
}

fn of_scenario(scenario: &str) -> Row {
    Row { scenario: cell(scenario), ..Row::default() }
}

fn rows_of(scenario: &str, report: &Report) -> Vec<Row> {
    let (mut rows, all) = (Vec::new(), of_scenario(scenario));
    for callout in &report.callouts {
        rows.push(
            all.about("callout", &callout.text, callout.replay.as_deref().unwrap_or("")).count(callout.count),
        );
    }
    add_summary(&mut rows, &all, &report.summary);
    for (table, counts) in report.tables.iter() {
        let rolls = counts.iter().map(|(_, count)| count).sum();
        rows.extend(
            counts.iter().map(|(row, count)| all.about("row", table, row).share(&Share::of(*count, rolls))),
        );
    }
    for (split, groups) in report.splits.iter() {
        for (group, summary) in groups.iter() {
            let games = Row { split: cell(split), group: cell(group), ..all.clone() };
            add_summary(&mut rows, &games, summary);
        }
    }
    rows
}

fn write(rows: impl IntoIterator<Item = Row>, out: impl Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    rows.into_iter().try_for_each(|row| writer.serialize(row))?;
    writer.flush()
}

impl Report {
    /// Writes one figure a row. A spreadsheet will take no cell for a formula.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        write(rows_of("", self), out)
    }
}

impl Comparison {
    /// Writes the differences, and then each scenario's figures as [`Report::write_csv`] does.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let differences = self.differences.iter().map(|change| {
            let (kind, name, value) = match &change.subject {
                Subject::Ending { ending } => ("ending change", ending, ""),
                Subject::Mean { metric } => ("mean change", metric, ""),
                Subject::Value { metric, value } => ("value change", metric, value.as_str()),
                Subject::Band { new_move, band } => ("band change", new_move, band.as_str()),
            };
            of_scenario(&change.scenario)
                .about(kind, name, value)
                .estimate(Some(change.difference), change.interval)
        });
        write(differences.chain(self.reports.iter().flat_map(|(name, report)| rows_of(name, report))), out)
    }
}
