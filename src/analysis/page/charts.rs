//! Each kind of figure as SVG.

use super::svg::{Scale, Svg, WIDTH};
use crate::analysis::{Bin, Difference, Estimate, Named, Share, Unit};

const ROW: f64 = 26.0;
const HALF_BAR: f64 = 9.0;
const GAP: f64 = 10.0;
/// Roughly, at the charts' font size.
const LETTER: f64 = 7.0;
const LONGEST_LABEL: usize = 32;

/// A chart with a label to the left of each row, a note to its right, and one axis below.
struct Rows {
    svg: Svg,
    scale: Scale,
    height: f64,
}

impl Rows {
    fn new(rows: &[(&str, String)], unit: Unit, values: impl Iterator<Item = f64>, axis: &str) -> Self {
        let labels: Vec<String> = rows.iter().map(|(label, _)| shortened(label)).collect();
        let left = width_of(labels.iter()).max(100.0) + GAP;
        let right = WIDTH - width_of(rows.iter().map(|(_, note)| note)).clamp(60.0, 380.0) - 2.0 * GAP;
        let (mut svg, scale, bottom) =
            (Svg::default(), Scale::new(unit, values, (left, right)), ROW * rows.len() as f64);
        for (x, label, class) in scale.ticks() {
            svg.line((x, 0.0), (x, bottom + 4.0), class);
            svg.text((x, bottom + 14.0), "middle soft", &label);
        }
        svg.line((left, bottom), (right, bottom), "axis");
        svg.text(((left + right) / 2.0, bottom + 32.0), "middle soft", axis);
        for (at, (label, (_, note))) in labels.iter().zip(rows).enumerate() {
            svg.text((left - GAP, middle_of(at)), "end", label);
            svg.text((WIDTH, middle_of(at)), "end", note);
        }
        Self { svg, scale, height: bottom + 44.0 }
    }

    fn bar(&mut self, row: usize, (from, to): (f64, f64), class: &str, tip: &str) {
        let y = middle_of(row);
        self.svg.rect((self.scale.at(from), y - HALF_BAR), (self.scale.at(to), y + HALF_BAR), class, tip);
    }

    fn interval(&mut self, row: usize, interval: Option<(f64, f64)>) {
        if let Some((low, high)) = interval {
            self.svg.whisker(
                (self.scale.at(low), middle_of(row)),
                (self.scale.at(high), middle_of(row)),
                false,
            );
        }
    }

    fn finish(self, title: &str) -> String {
        self.svg.finish(title, self.height)
    }
}

fn middle_of(row: usize) -> f64 {
    ROW * (row as f64 + 0.5)
}

fn width_of<'a>(texts: impl Iterator<Item = &'a String>) -> f64 {
    LETTER * texts.map(|text| unicode_width::UnicodeWidthStr::width(text.as_str())).max().unwrap_or(0) as f64
}

fn shortened(label: &str) -> String {
    let more = label.chars().nth(LONGEST_LABEL).map(|_| '…');
    label.chars().take(LONGEST_LABEL).chain(more).collect()
}

fn extent(value: f64, interval: Option<(f64, f64)>) -> [f64; 2] {
    interval.unwrap_or((value, value)).into()
}

pub fn estimates(title: &str, axis: &str, unit: Unit, estimates: &[Estimate]) -> String {
    let rows: Vec<_> =
        estimates.iter().map(|row| (&*row.label, unit.show_with(row.value, row.interval))).collect();
    let intervals =
        if estimates.iter().any(|row| row.interval.is_some()) { ", with 95% intervals" } else { "" };
    let values = estimates.iter().flat_map(|row| extent(row.value, row.interval));
    let mut chart = Rows::new(&rows, unit, values, &format!("{axis}{intervals}"));
    for (at, row) in estimates.iter().enumerate() {
        chart.bar(at, (0.0, row.value), "bar", &row.label);
        chart.interval(at, row.interval);
    }
    chart.finish(title)
}

pub fn parts(title: &str, counted: &str, columns: &[String], wholes: &Named<(u64, Vec<Share>)>) -> String {
    const ROOM_FOR_A_LABEL: f64 = 42.0;
    let rows: Vec<_> = wholes.iter().map(|(label, (size, _))| (label, format!("{size} {counted}"))).collect();
    let mut chart = Rows::new(&rows, Unit::Share, std::iter::once(1.0), &format!("Share of {counted}"));
    for (row, (_, shares)) in wholes.values().enumerate() {
        let mut from = 0.0;
        for (at, (column, part)) in
            columns.iter().zip(shares).enumerate().filter(|(_, (_, part))| part.count > 0)
        {
            let tip = format!("{column}: {}", Unit::Share.show_with(part.share, Some(part.interval)));
            chart.bar(row, (from, from + part.share), &format!("part{at}"), &tip);
            let (left, right) = (chart.scale.at(from), chart.scale.at(from + part.share));
            if right - left > ROOM_FOR_A_LABEL {
                chart.svg.text(
                    ((left + right) / 2.0, middle_of(row)),
                    "middle inside",
                    &Unit::Share.show(part.share),
                );
            }
            from += part.share;
        }
    }
    chart.finish(title)
}

/// Shares have one axis between them. Each mean is in a unit of its own, and so has its own chart.
pub fn differences(all: &Named<(Unit, Difference)>) -> String {
    let (shares, means): (Vec<_>, Vec<_>) = all.iter().partition(|(_, (unit, _))| *unit == Unit::Share);
    let charts = std::iter::once(shares.as_slice()).filter(|rows| !rows.is_empty()).chain(means.chunks(1));
    charts.map(differences_in_one_unit).collect()
}

fn differences_in_one_unit(changes: &[(&str, &(Unit, Difference))]) -> String {
    let unit = changes[0].1.0;
    let note = |change: &Difference| {
        let (before, after) = (unit.show(change.before), unit.show(change.after));
        format!("{before} → {after} ({}), {}", unit.show_change(change.difference), change.verdict(unit).1)
    };
    let rows: Vec<_> = changes.iter().map(|(label, (_, change))| (*label, note(change))).collect();
    let values = changes.iter().flat_map(|(_, (_, change))| extent(change.difference, change.interval));
    let title = format!("Change in {}", if unit == Unit::Share { "share" } else { changes[0].0 });
    let mut chart = Rows::new(&rows, unit, values, &format!("{title}, with its interval"));
    for (at, (_, (_, change))) in changes.iter().enumerate() {
        chart.interval(at, change.interval);
        chart.svg.dot(
            (chart.scale.at(change.difference), middle_of(at)),
            if change.significant { "found" } else { "dot" },
        );
    }
    chart.finish(&title)
}

pub fn curve(
    (option, name): (&str, &str),
    unit: Unit,
    target: Option<f64>,
    points: &[(f64, Estimate)],
) -> String {
    const LEFT: f64 = 70.0;
    const BOTTOM: f64 = 280.0;
    let values = points.iter().flat_map(|(_, point)| extent(point.value, point.interval)).chain(target);
    let up = Scale::new(unit, values, (BOTTOM, GAP));
    let across =
        Scale::around(Unit::Number, points.iter().map(|(at, _)| *at), (LEFT + GAP, WIDTH - 3.0 * GAP));
    let mut svg = Svg::default();
    for (y, label, class) in up.ticks() {
        svg.line((LEFT - 4.0, y), (WIDTH, y), class);
        svg.text((LEFT - GAP, y), "end soft", &label);
    }
    across.ticks().for_each(|(x, label, _)| svg.text((x, BOTTOM + 14.0), "middle soft", &label));
    svg.turned_text((GAP, BOTTOM / 2.0), 90.0, "middle soft", name);
    svg.text(((LEFT + WIDTH) / 2.0, BOTTOM + 34.0), "middle soft", option);
    if let Some(target) = target {
        svg.line((LEFT, up.at(target)), (WIDTH, up.at(target)), "target");
        svg.text((WIDTH, up.at(target) - GAP), "end soft", &format!("target {}", unit.show(target)));
    }
    let place = |(at, point): &(f64, Estimate)| (across.at(*at), up.at(point.value));
    points.windows(2).for_each(|pair| svg.line(place(&pair[0]), place(&pair[1]), "curve"));
    let miss = |point: &Estimate| target.map(|target| (point.value - target).abs());
    let least_miss = points.iter().filter_map(|(_, point)| miss(point)).reduce(f64::min);
    for both @ (at, point) in points {
        if let Some((low, high)) = point.interval {
            svg.whisker((across.at(*at), up.at(low)), (across.at(*at), up.at(high)), true);
        }
        svg.dot(place(both), if target.is_some() && miss(point) == least_miss { "found" } else { "dot" });
    }
    svg.finish(&format!("{name} by {option}"), BOTTOM + 46.0)
}

pub fn histogram(title: &str, metric: &str, bins: &[Bin]) -> String {
    const LEFT: f64 = 70.0;
    const BOTTOM: f64 = 200.0;
    const SLANT: f64 = 35.0;
    let scale = Scale::new(Unit::Share, bins.iter().map(|bin| bin.share.interval.1), (BOTTOM, GAP));
    let mut svg = Svg::default();
    for (y, label, class) in scale.ticks() {
        svg.line((LEFT - 4.0, y), (WIDTH, y), class);
        svg.text((LEFT - GAP, y), "end soft", &label);
    }
    svg.turned_text((GAP, BOTTOM / 2.0), 90.0, "middle soft", "Share, with 95% intervals");
    let (step, label_width) =
        ((WIDTH - LEFT) / bins.len() as f64, width_of(bins.iter().map(|bin| &bin.label)));
    let is_slanted = label_width > step;
    for (at, Bin { label, share }) in bins.iter().enumerate() {
        let (x, half) = (LEFT + step * (at as f64 + 0.5), step / 2.0 - 1.0);
        let tip = format!("{label}: {}", Unit::Share.show_with(share.share, Some(share.interval)));
        svg.rect((x - half, BOTTOM), (x + half, scale.at(share.share)), "bar", &tip);
        svg.whisker((x, scale.at(share.interval.0)), (x, scale.at(share.interval.1)), true);
        let (degrees, class) = if is_slanted { (SLANT, "end soft") } else { (0.0, "middle soft") };
        svg.turned_text((x, BOTTOM + 12.0), degrees, class, label);
    }
    let below =
        BOTTOM + 32.0 + if is_slanted { (label_width * SLANT.to_radians().sin()).round() - GAP } else { 0.0 };
    svg.text(((LEFT + WIDTH) / 2.0, below), "middle soft", metric);
    svg.finish(title, below + 12.0)
}
