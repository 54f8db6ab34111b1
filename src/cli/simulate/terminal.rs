//! Draws a report for the terminal.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::analysis::{Chart, Depth, Estimate, Figure, Outline, Unit};
use crate::cli::chart::bars;
use crate::text::{excerpt, printable};

const INDENT: &str = "  ";
/// The usual width of a column of means.
const MEAN_WIDTH: usize = 14;
const HEADING: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

pub fn draw(outline: &Outline, depth: Depth, width: usize) -> String {
    let (title, subtitle) = (printable(&outline.title), textwrap::fill(&printable(&outline.subtitle), width));
    let mut text = format!("{HEADING}{title}{HEADING:#}\n{subtitle}\n");
    for section in outline.sections.iter().filter(|section| section.depth <= depth) {
        text += &format!("\n{HEADING}{}{HEADING:#}\n", printable(&section.title));
        for (at, (caption, shown)) in section.figures.iter().enumerate() {
            if !caption.is_empty() {
                text += &format!("{}{INDENT}{}\n", if at == 0 { "" } else { "\n" }, printable(caption));
            }
            let indent = INDENT.repeat(if caption.is_empty() { 1 } else { 2 });
            text += &textwrap::indent(&figure(shown, width.saturating_sub(indent.len())), &indent);
        }
    }
    text
}

fn figure(figure: &Figure, width: usize) -> String {
    match figure {
        Figure::Text(text) => textwrap::fill(&printable(text), width) + "\n",
        Figure::Callout(callout) => {
            let replay =
                callout.replay.as_ref().map(|replay| format!("\nReplay: {replay}")).unwrap_or_default();
            let (lead, rest) = callout.text.split_at(callout.text.find('\n').unwrap_or(callout.text.len()));
            let text = textwrap::fill(lead, width.saturating_sub(2)) + rest + &replay;
            format!("{WARNING}!{WARNING:#} {}\n", printable(&text).replace('\n', "\n  "))
        }
        Figure::Shares(shares) => {
            let rows = shares
                .iter()
                .map(|row| (row.label.clone(), row.value, Unit::Share.show_with(row.value, row.interval)));
            bars(&rows.collect::<Vec<_>>(), width)
        }
        Figure::Lines(lines) => {
            let options = textwrap::Options::new(width).subsequent_indent("    ");
            lines.iter().map(|line| textwrap::fill(&printable(line), &options) + "\n").collect()
        }
        Figure::Values { unit, estimates, .. } => value_bars(*unit, estimates.iter(), width),
        Figure::Curve { unit, points, .. } => value_bars(*unit, points.iter().map(|(_, it)| it), width),
        Figure::Chart(chart) => grid(chart, width),
        Figure::Means(means) => {
            let tables =
                means.0.chunks((width.saturating_sub(MEAN_WIDTH) / MEAN_WIDTH).max(1)).map(means_table);
            tables.collect::<Vec<_>>().join("\n")
        }
        Figure::Histogram(_, bins) => {
            let rows = bins
                .iter()
                .map(|bin| (bin.label.clone(), bin.share.share, Unit::Share.show(bin.share.share)));
            bars(&rows.collect::<Vec<_>>(), width)
        }
        Figure::Parts { counted, columns, rows } => {
            let header =
                ["", counted].into_iter().chain(columns.iter().map(String::as_str)).map(String::from);
            let rows = rows.iter().map(|(label, (size, shares))| {
                let cells = shares
                    .iter()
                    .map(|part| if part.count == 0 { "-".into() } else { Unit::Share.show(part.share) });
                [label.into(), size.to_string()].into_iter().chain(cells).collect()
            });
            table(std::iter::once(header.collect()).chain(rows))
        }
        Figure::Differences(rows) => {
            let header = ["", "from", "to", "change", "interval", ""].map(String::from).into();
            let rows = rows.iter().map(|(label, (unit, row))| {
                let (interval, verdict) = row.verdict(*unit);
                let change = unit.show_change(row.difference);
                vec![
                    label.into(),
                    unit.show(row.before),
                    unit.show(row.after),
                    change,
                    interval,
                    verdict.into(),
                ]
            });
            table(std::iter::once(header).chain(rows))
        }
    }
}

/// Bars start at zero, or at the lowest value if that is below it.
fn value_bars<'a>(unit: Unit, estimates: impl Iterator<Item = &'a Estimate> + Clone, width: usize) -> String {
    let floor = estimates.clone().map(|row| row.value).fold(0.0, f64::min);
    let rows =
        estimates.map(|row| (row.label.clone(), row.value - floor, unit.show_with(row.value, row.interval)));
    bars(&rows.collect::<Vec<_>>(), width)
}

/// A chart that is wider than the terminal goes on below.
fn grid(chart: &Chart, width: usize) -> String {
    let (marks, columns) = (chart.marks(), chart.across.labels());
    let rows = chart.down.as_ref().map_or(vec![String::new()], |down| down.labels());
    let corner =
        chart.down.iter().chain([&chart.across]).map(|axis| &*axis.name).collect::<Vec<_>>().join(" \\ ");
    let left = rows.iter().chain([&corner]).map(|it| it.width()).max().unwrap_or(0);
    let cell = 1 + columns.iter().chain(&marks).map(|it| it.width()).max().unwrap_or(0);
    let places: Vec<usize> = (0..columns.len()).collect();
    let mut text = String::new();
    for places in places.chunks((width.saturating_sub(left) / cell).max(4)) {
        let header: String = places.iter().map(|&at| format!("{:>cell$}", columns[at])).collect();
        text += &format!("{corner:>left$}{header}\n");
        for (label, row) in rows.iter().zip(&chart.cells) {
            let cells: String =
                places.iter().map(|&at| format!("{:>cell$}", row[at].map_or("", |it| &marks[it]))).collect();
            text += &(format!("{label:>left$}{cells}").trim_end().to_owned() + "\n");
        }
    }
    printable(&(text + &textwrap::fill(&chart.legend(), width) + "\n")).into_owned()
}

fn means_table(metrics: &[(String, Vec<Estimate>)]) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    for (column, (_, means)) in metrics.iter().enumerate() {
        for mean in means {
            let row = rows.iter().position(|row| row[0] == mean.label).unwrap_or_else(|| {
                rows.push([vec![mean.label.clone()], vec!["-".into(); metrics.len()]].concat());
                rows.len() - 1
            });
            rows[row][column + 1] = mean.with_margin();
        }
    }
    let header = std::iter::once(String::new()).chain(metrics.iter().map(|(metric, _)| metric.clone()));
    table(std::iter::once(header.collect()).chain(rows))
}

/// The first column is aligned to the left, and the rest to the right.
fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    let flat = |cell: &String| printable(&excerpt(cell)).replace(['\n', '\t'], " ");
    let rows: Vec<Vec<String>> = rows.map(|row| row.iter().map(flat).collect()).collect();
    let widths: Vec<usize> =
        (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if at == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
