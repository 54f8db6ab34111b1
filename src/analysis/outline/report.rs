//! The outline of one report.

use super::bins::bins;
use super::{Depth, Estimate, Figure, Outline, Section, Unit, counted};
use crate::analysis::callouts::listed;
use crate::analysis::{Distribution, MoveUse, Named, Report, Share, Summary};

/// The rarest parts beyond this many are shown as one.
const MOST_COLUMNS: usize = 9;
const MOST_ROWS: usize = 100;
const THE_REST: &str = "(the rest)";

impl Report {
    /// The report as people read it.
    pub fn outline(&self) -> Outline {
        let summary = &self.summary;
        let endings = summary.ending_shares.iter().map(|(ending, share)| (ending, share.count));
        let mut sections = vec![
            Section::new(
                "Callouts",
                self.callouts
                    .iter()
                    .filter(|callout| !callout.shipped)
                    .map(|callout| ("", Figure::Callout(callout.clone()))),
            ),
            Section::new("Endings", [("", shares(endings, summary.games))]),
        ];
        let goal = self
            .goal
            .iter()
            .filter(|_| self.best.is_none())
            .map(|it| ("", it.goal.figure(vec![it.attained.labelled(&it.goal.in_words())])));
        sections.push(Section::new("The goal", goal));
        sections.splice(1..1, self.best.iter().flat_map(|best| best.sections()));
        sections.extend(summary.metrics.iter().map(|(name, values)| metric(name, values)));
        sections.push(Section::new("Bands", bands(summary.uses.iter()).map(|figure| ("", figure))));
        sections.extend(self.splits.iter().flat_map(|(split, groups)| split_sections(split, groups)));
        sections.push(self.never_came_up("Never came up".into()));
        let tables = self.tables.iter().filter_map(|(table, rows)| {
            let (rolls, rows) =
                (rows.iter().map(|row| row.1).sum(), rows.iter().map(|(row, count)| (&**row, *count)));
            (rolls > 0).then(|| (format!("{table}, {}", counted(rolls, "roll")), shares(rows, rolls)))
        });
        sections.push(Section { depth: Depth::Full, ..Section::new("Tables", tables) });
        let settings: String =
            self.settings.iter().map(|(option, value)| format!(", {option}={value}")).collect();
        let subtitle = format!(
            "Bot {}{settings}, seed {}. All intervals are 95%.{}",
            self.bot,
            self.seed,
            self.bot_choices()
        );
        Outline::new(self.title(), subtitle, sections)
    }

    /// A sentence to end a heading with, if there are other bots.
    pub(super) fn bot_choices(&self) -> String {
        if self.other_bots.is_empty() {
            String::new()
        } else {
            format!(" Other bots, for --bot: {}.", listed(&self.other_bots))
        }
    }

    /// The callouts about a shipped game's own tables, in brief.
    pub(super) fn never_came_up(&self, title: String) -> Section {
        let (mut tables, mut rows) = (Vec::new(), Vec::new());
        for callout in self.callouts.iter().filter(|callout| callout.shipped) {
            match &callout.table {
                Some(table) => rows.push(format!("{} of {table}", callout.count)),
                None => tables.clone_from(&callout.names),
            }
        }
        let lines = [("Tables", tables), ("Rows", rows)].into_iter().filter(|(_, names)| !names.is_empty());
        Section::new(
            title,
            lines.map(|(what, names)| ("", Figure::Text(format!("{what}: {}.", listed(&names))))),
        )
    }

    pub(super) fn title(&self) -> String {
        let stopped = if self.interrupted { " (stopped early)" } else { "" };
        format!("{}: {}{stopped}", self.game, counted(self.summary.games, "game"))
    }
}

/// Keeps the `most` commonest in their order, and adds up the rest.
fn commonest<'a>(counts: impl Iterator<Item = (&'a str, u64)>, most: usize) -> Vec<(&'a str, u64)> {
    let mut counts: Vec<_> = counts.enumerate().collect();
    if counts.len() > most + 1 {
        counts.sort_by_key(|(_, (_, count))| std::cmp::Reverse(*count));
        let rest = counts.drain(most..).map(|(_, (_, count))| count).sum();
        counts.sort_unstable();
        counts.push((0, (THE_REST, rest)));
    }
    counts.into_iter().map(|(_, named)| named).collect()
}

fn shares<'a>(counts: impl Iterator<Item = (&'a str, u64)>, total: u64) -> Figure {
    let estimates = commonest(counts, MOST_ROWS).into_iter().map(|(label, count)| {
        let Share { share, interval, .. } = Share::of(count, total);
        Estimate { label: label.into(), value: share, interval: Some(interval) }
    });
    Figure::Shares(estimates.collect())
}

fn metric(name: &str, values: &Distribution) -> Section {
    let mut figures = Vec::new();
    if let Some((mean, spread)) = values.mean.zip(values.quantiles) {
        let [min, p5, median, p95, max] = [spread.min, spread.p5, spread.median, spread.p95, spread.max]
            .map(|value| Unit::Number.show(value));
        let mean = Unit::Number.show_with(mean, values.interval);
        figures.push(Figure::Text(match spread.min < spread.max {
            true => {
                format!("Mean {mean}. Median {median}, 9 in 10 from {p5} to {p95}, all from {min} to {max}.")
            }
            false => format!("Every game gave {min}. More games could still give something else."),
        }));
        figures
            .extend((spread.min < spread.max).then(|| Figure::Histogram(name.into(), bins(&values.numbers))));
    }
    figures.extend(values.names().next().map(|_| shares(values.names(), values.count)));
    if figures.is_empty() {
        figures.push(Figure::Text("No game gave it a value.".into()));
    }
    let title = values.help.as_ref().map_or_else(|| name.into(), |help| format!("{name}: {help}"));
    Section::new(title, figures.into_iter().map(|figure| ("", figure)))
}

/// A label, the size of a whole, and the counts of its parts.
type Whole<'a> = (&'a str, u64, Vec<(&'a str, u64)>);

fn parts<'a>(counted: &'static str, wholes: impl Iterator<Item = Whole<'a>>) -> Option<Figure> {
    let wholes: Vec<Whole> = wholes.filter(|(.., parts)| !parts.is_empty()).collect();
    // The fullest row goes first, since it knows the most about the order of the parts.
    let fullest = wholes.iter().rev().max_by_key(|(.., parts)| parts.len())?;
    let mut totals: Vec<(&str, u64)> = fullest.2.iter().map(|&(part, _)| (part, 0)).collect();
    for &(part, count) in wholes.iter().flat_map(|(.., parts)| parts) {
        match totals.iter_mut().find(|(known, _)| *known == part) {
            Some((_, total)) => *total += count,
            None => totals.push((part, count)),
        }
    }
    let columns: Vec<&str> =
        commonest(totals.into_iter(), MOST_COLUMNS).into_iter().map(|(part, _)| part).collect();
    let rows = wholes.iter().map(|(label, size, parts)| {
        let mut counts = vec![0; columns.len()];
        for (part, count) in parts {
            counts[columns.iter().position(|column| column == part).unwrap_or(columns.len() - 1)] += count;
        }
        (*label, (*size, counts.into_iter().map(|count| Share::of(count, *size)).collect()))
    });
    Some(Figure::Parts {
        counted,
        rows: rows.collect(),
        columns: columns.into_iter().map(String::from).collect(),
    })
}

fn counts(shares: &Named<Share>) -> Vec<(&str, u64)> {
    shares.iter().map(|(name, share)| (name, share.count)).collect()
}

pub fn bands<'a>(uses: impl Iterator<Item = (&'a str, &'a MoveUse)>) -> Option<Figure> {
    parts("uses", uses.map(|(label, used)| (label, used.count, counts(&used.bands))))
}

/// The endings and metrics of several groups of games, side by side.
pub fn side_by_side(groups: &[(&str, &Summary)]) -> Vec<(String, Figure)> {
    let endings = groups.iter().map(|&(label, group)| (label, group.games, counts(&group.ending_shares)));
    let mut figures: Vec<_> =
        parts("games", endings).map(|figure| ("Endings".into(), figure)).into_iter().collect();
    let (mut names, mut means) = (Vec::new(), Vec::new());
    for name in groups.iter().flat_map(|(_, group)| group.metrics.names()) {
        if names.contains(&name) {
            continue;
        }
        names.push(name);
        let values = groups.iter().filter_map(|&(label, group)| Some((label, group.metrics.get(name)?)));
        let mean = |(label, values): (&str, &Distribution)| {
            Some(Estimate { label: label.into(), value: values.mean?, interval: values.interval })
        };
        let of_groups: Vec<_> = values.clone().filter_map(mean).collect();
        means.extend((!of_groups.is_empty()).then_some((name.into(), of_groups)));
        let wholes = values.map(|(label, values)| (label, values.count, values.names().collect()));
        figures.extend(parts("values", wholes).map(|figure| (name.into(), figure)));
    }
    figures.extend((!means.is_empty()).then(|| ("Means".into(), Figure::Means(Named(means)))));
    figures
}

pub fn split_sections(split: &str, groups: &Named<Summary>) -> [Section; 2] {
    let moves = groups.0.first().into_iter().flat_map(|(_, group)| group.uses.names());
    let by_move = moves.filter_map(|name| {
        Some((name, bands(groups.iter().filter_map(|(value, group)| Some((value, group.uses.get(name)?))))?))
    });
    [
        Section::new(format!("By {split}"), side_by_side(&groups.iter().collect::<Vec<_>>())),
        Section { depth: Depth::Splits, ..Section::new(format!("Bands by {split}"), by_move) },
    ]
}
