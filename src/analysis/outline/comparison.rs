//! The outline of a comparison.

use super::report::{bands, side_by_side, split_sections};
use super::{Depth, Figure, Outline, Section, Unit};
use crate::analysis::{CalloutKind, Comparison, Difference, Named, Subject};

impl Difference {
    /// What changed, in a few words.
    pub fn label(&self) -> String {
        match &self.subject {
            Subject::Ending { ending } => format!("ending {ending}"),
            Subject::Mean { metric } => format!("mean {metric}"),
            Subject::Value { metric, value } => format!("{metric} {value}"),
            Subject::Band { new_move, band } => format!("{new_move} {band}"),
        }
    }

    /// The change's interval and what to make of it, in a few words each.
    pub fn verdict(&self, unit: Unit) -> (String, &'static str) {
        let verdict = match self.significant {
            true if self.difference > 0.0 => "higher",
            true => "lower",
            false if self.in_every_game => "same",
            false if self.interval.is_none() => "too few games",
            false => "may be noise",
        };
        let range = self
            .interval
            .map(|(low, high)| format!("{} to {}", unit.show_change(low), unit.show_change(high)));
        (range.or(self.in_every_game.then(|| "in every game".into())).unwrap_or_default(), verdict)
    }
}

impl Comparison {
    /// The comparison as people read it.
    pub fn outline(&self) -> Outline {
        let Some((baseline, first)) = self.reports.iter().next() else {
            return Outline::new("Nothing was compared".into(), String::new(), Vec::new());
        };
        let mut sections = vec![self.callouts()];
        sections.extend(super::best::goal_across(&self.reports));
        for scenario in self.reports.names().skip(1) {
            for (title, is_band) in [
                (format!("{baseline} → {scenario}"), false),
                (format!("The other moves → each new move ({scenario})"), true),
            ] {
                let rows = self.differences.iter().filter(|difference| {
                    difference.scenario == scenario
                        && matches!(difference.subject, Subject::Band { .. }) == is_band
                });
                let rows: Named<_> = rows.map(|row| (row.label(), (unit_of(row), row.clone()))).collect();
                sections
                    .push(Section::new(title, (!rows.is_empty()).then_some(("", Figure::Differences(rows)))));
            }
        }
        for (at, (name, report)) in self.reports.iter().enumerate() {
            let depth = if at + 1 == self.reports.0.len() { Depth::Main } else { Depth::Full };
            let of_best = report.best.iter().flat_map(|best| best.sections());
            sections.extend(of_best.map(|it| Section {
                title: format!("{} ({name})", it.title),
                depth,
                ..it
            }));
        }
        let by_scenario =
            self.reports.iter().filter_map(|(name, report)| Some((name, bands(report.summary.uses.iter())?)));
        sections.push(Section::new("Bands", by_scenario));
        let summaries: Vec<_> = self.reports.iter().map(|(name, report)| (name, &report.summary)).collect();
        // A metric that only some scenarios have is in no difference.
        let are_alike =
            summaries.iter().all(|(_, other)| other.metrics.names().eq(first.summary.metrics.names()));
        let depth = if are_alike { Depth::Full } else { Depth::Main };
        sections.push(Section { depth, ..Section::new("Side by side", side_by_side(&summaries)) });
        for (name, report) in self.reports.iter() {
            let splits = report
                .splits
                .iter()
                .flat_map(|(split, groups)| split_sections(&format!("{split}, {name}"), groups));
            sections.extend(splits.map(|section| Section { depth: Depth::Splits, ..section }));
        }
        let last = self.reports.iter().last();
        sections.extend(last.map(|(name, report)| report.never_came_up(format!("Never came up ({name})"))));
        let is_shared = |option: &str, value| {
            self.reports.values().all(|other| other.settings.get(option) == Some(value))
        };
        let shared = first.settings.iter().filter(|(option, value)| is_shared(option, *value));
        let mut setup: Vec<String> = shared.map(|(option, value)| format!(", {option}={value}")).collect();
        let mut bots = String::new();
        if self.reports.values().all(|other| other.bot == first.bot) {
            bots = first.bot_choices();
            setup.insert(0, format!(", bot {}", first.bot));
        } else if self.reports.iter().any(|(name, report)| name != report.bot) {
            setup.extend(self.reports.iter().map(|(name, report)| format!(", bot {} {name}", report.bot)));
        }
        let subtitle = format!(
            "Seed {}{}. The intervals of all changes hold together with 95% confidence.{bots}",
            first.seed,
            setup.concat()
        );
        Outline::new(first.title() + " in each, on the same seeds", subtitle, sections)
    }

    /// One that every scenario has is given once. What a mod adds and nobody used comes first.
    fn callouts(&self) -> Section {
        let mut shown = Vec::new();
        for (at, (name, report)) in self.reports.iter().enumerate() {
            for callout in report.callouts.iter().filter(|callout| !callout.shipped) {
                let is_in_all = self
                    .reports
                    .values()
                    .all(|other| other.callouts.iter().any(|other| other.text == callout.text));
                let mut callout = callout.clone();
                if !is_in_all {
                    callout.text = format!("{name}: {}", callout.text);
                }
                shown.extend((at == 0 || !is_in_all).then_some(callout));
            }
        }
        shown.sort_by_key(|callout| callout.kind != CalloutKind::UnusedAdditions);
        Section::new("Callouts", shown.into_iter().map(|callout| ("", Figure::Callout(callout))))
    }
}

fn unit_of(difference: &Difference) -> Unit {
    if matches!(difference.subject, Subject::Mean { .. }) { Unit::Number } else { Unit::Share }
}
