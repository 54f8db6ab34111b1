//! The choice that loses least, by the one or two numbers that tell the most about it.

use serde::Serialize;

use super::cases::{Cases, least};
use crate::analysis::distribution::number_key;

const MOST_COLUMNS: usize = 16;
const MOST_ROWS: usize = 20;
/// Of a chart over one number.
const MOST_CELLS: usize = 100;
const MOST_NUMBERS: usize = 12;
/// A second number must take away this part of what one alone loses.
const WORTHWHILE: f64 = 0.1;

/// What to do, by one number or two.
#[derive(Clone, Debug, Serialize)]
pub struct Chart {
    /// The number that picks the column.
    pub across: Axis,
    /// The number that picks the row, if there is more than one.
    pub down: Option<Axis>,
    /// What to type.
    pub commands: Vec<String>,
    /// By row and column, a place in `commands`. A cell that play did not come to has none.
    pub cells: Vec<Vec<Option<usize>>>,
}

/// One side of a chart.
#[derive(Clone, Debug, Serialize)]
pub struct Axis {
    /// Where the number is in the state.
    pub name: String,
    /// The lowest value of each row or column.
    pub from: Vec<f64>,
}

impl Axis {
    /// With the row or the column of each case.
    fn new(name: &str, values: &[f64], most: usize) -> (Self, Vec<usize>) {
        let mut from = values.to_vec();
        from.sort_by(f64::total_cmp);
        from.dedup();
        if from.len() > most {
            // The rare extremes share the first and the last.
            let mut sorted = values.to_vec();
            sorted.sort_by(f64::total_cmp);
            let (low, high) = (sorted[sorted.len() / 200], sorted[sorted.len() - 1 - sorted.len() / 200]);
            let are_whole = from.iter().all(|it| it.fract() == 0.0);
            let rough = (high - low).max(1e-9) / (most - 1) as f64;
            let step = if are_whole { rough.ceil() } else { crate::analysis::numbers::round_step(rough) };
            let starts = (0..most).map(|at| ((low / step).floor() + at as f64) * step);
            from = starts.take_while(|start| *start <= high).map(|it| (it * 1e9).round() / 1e9).collect();
        }
        let places = values
            .iter()
            .map(|value| from.partition_point(|start| start <= value).saturating_sub(1))
            .collect();
        (Self { name: name.into(), from }, places)
    }

    /// Of each row or column.
    pub fn labels(&self) -> Vec<String> {
        self.from.iter().map(|&from| number_key(from)).collect()
    }
}

impl Chart {
    /// There is none if no number makes a difference.
    pub(super) fn fit(all: &Cases) -> Option<Self> {
        let numbers = all.features.iter().filter(|(feature, _)| feature.is.is_none());
        let axis = |at: &&(super::cases::Feature, Vec<f64>), most| Axis::new(&at.0.name, &at.1, most);
        let mut singles: Vec<_> =
            numbers.map(|number| (Self::over(all, &axis(&number, MOST_CELLS), None), number)).collect();
        singles.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
        singles.truncate(MOST_NUMBERS);
        let sides: Vec<_> =
            singles.iter().map(|(_, it)| (axis(it, MOST_COLUMNS), axis(it, MOST_ROWS))).collect();
        let (mut best, mut loss) = singles.into_iter().next()?.0;
        loss *= 1.0 - WORTHWHILE;
        for (at, (across, _)) in sides.iter().enumerate() {
            for (_, down) in &sides[at + 1..] {
                let (chart, lost) = Self::over(all, across, Some(down));
                if lost < loss {
                    (best, loss) = (chart, lost);
                }
            }
        }
        (best.commands.len() > 1).then_some(best)
    }

    /// With what it loses.
    fn over(
        all: &Cases,
        (across, columns): &(Axis, Vec<usize>),
        down: Option<&(Axis, Vec<usize>)>,
    ) -> (Self, f64) {
        let mut sums = vec![vec![Vec::new(); across.from.len()]; down.map_or(1, |(down, _)| down.from.len())];
        for case in 0..all.count {
            let cell = &mut sums[down.map_or(0, |(_, rows)| rows[case])][columns[case]];
            cell.resize(all.lines.len(), 0.0);
            all.add_to(cell, case);
        }
        let (mut commands, mut loss) = (Vec::<String>::new(), 0.0);
        let mut choose = |cell: &Vec<f64>| {
            let (line, lost) = (!cell.is_empty()).then(|| least(cell.iter().copied()))?;
            loss += lost;
            commands.extend((!commands.contains(&all.lines[line])).then(|| all.lines[line].clone()));
            commands.iter().position(|it| *it == all.lines[line])
        };
        let cells = sums.iter().map(|row| row.iter().map(&mut choose).collect()).collect();
        (Self { across: across.clone(), down: down.map(|(down, _)| down.clone()), commands, cells }, loss)
    }

    /// What the marks mean, and how to read the sides.
    pub fn legend(&self) -> String {
        let keys = self.marks().into_iter().zip(&self.commands).filter(|(mark, command)| mark != *command);
        let mut keys: Vec<_> = keys.map(|(mark, command)| format!("{mark} = {command}")).collect();
        if keys.len() > 8
            && self.marks().iter().zip(&self.commands).all(|(mark, it)| it.ends_with(mark.as_str()))
        {
            keys.splice(3.., ["and so on".to_owned()]);
        }
        let lead = if keys.is_empty() { String::new() } else { keys.join(", ") + ". " };
        lead + "Each number stands for those up to the next. A blank did not come up in play."
    }

    /// A short mark for each command: its last word if those are short and differ, or else a letter.
    pub fn marks(&self) -> Vec<String> {
        let all_differ = |marks: &Vec<String>| (1..marks.len()).all(|at| !marks[..at].contains(&marks[at]));
        let last_words = self.commands.iter().map(|it| it.rsplit(' ').next().unwrap_or_default());
        let words: Vec<String> = last_words.clone().map(String::from).collect();
        let initials =
            last_words.map(|word| word.chars().filter(|c| c.is_alphanumeric()).take(1).collect()).collect();
        let letters =
            || ('a'..='z').chain('A'..='Z').chain('0'..='9').take(words.len()).map(String::from).collect();
        let are_short = words.iter().all(|word| word.len() <= 3);
        are_short
            .then(|| words.clone())
            .into_iter()
            .chain([initials])
            .find(all_differ)
            .unwrap_or_else(letters)
    }
}
