//! The tests of single columns: which holds the keys, which the chances, and which the text.

use rustc_hash::FxHashSet;

use super::sheet::{SAMPLE, Sheet};
use crate::import::keys::{USUAL_TOPS, chained};
use crate::import::title::{Title, lone_die};
use crate::import::{cell, decide::Fit, headers, headers::is_chance, input::Input, words::Words};
use crate::primitives::table::Keys;

/// Whether percentages come to 100, give or take their rounding.
pub fn is_all(total: f64) -> bool {
    (total - 100.0).abs() <= 1.0
}

impl Sheet {
    /// The column that is likeliest to hold keys, and how likely that is.
    pub fn key_column(&self, input: &Input) -> (usize, Fit) {
        let is_blank = |at| self.column(at).next().is_none();
        let fit = |at| match (self.name(at), self.holds_keys(at)) {
            _ if self.width < 2 => Fit::No,
            (name, has_keys) if headers::is_roll(name) && (has_keys || is_blank(at)) => Fit::Sure,
            (name, _) if at == 0 && lone_die(name).is_some() && !self.keys(0).is_empty() => Fit::Sure,
            (_, false) => Fit::No,
            (name, _) if headers::is_looked_up(name) => Fit::OnRequest,
            _ if at == 0 => self.first_column_fit(input),
            _ => self.later_column_fit(at),
        };
        let rank = |&(at, fit): &(usize, Fit)| (fit, fit == Fit::Sure && headers::is_roll(self.name(at)));
        (0..self.width).map(|at| (at, fit(at))).rev().max_by_key(rank).unwrap_or((0, Fit::No))
    }

    /// Whether the first column counts the rows.
    pub fn counts_up(&self) -> bool {
        chained(&self.keys(0)) >= 0.5 && !Words("weight, id").has(self.name(0))
    }

    fn first_column_fit(&self, input: &Input) -> Fit {
        let (name, keys) = (self.name(0), self.keys(0));
        let (is_named, has_ranges) = (headers::is_first_roll(name), keys.iter().any(Keys::is_range));
        // Under an unknown name, plain numbers may be prices.
        let lacks_one = self.is_in_prose && !keys.contains(&Keys::single(1));
        let is_telling = has_ranges || self.name(1).is_empty() || lacks_one;
        let is_weight = |at| !name.is_empty() && Words("weight").has(self.name(at));
        // Under "%", numbers that come to 100 are chances. Beside chances, they only count the rows.
        match self.chance_column(None, input).filter(|_| !has_ranges && Title::parse(name).die.is_none()) {
            Some((0, _)) if !is_named || self.total(0, input).is_some_and(is_all) => Fit::OnRequest,
            Some((at @ 1.., _)) if is_named && is_weight(at) => Fit::Likely,
            Some((1.., _)) => Fit::OnRequest,
            _ if is_named => Fit::Sure,
            _ if is_telling && (self.counts_up() || self.column(0).any(cell::is_date)) => Fit::Sure,
            _ => Fit::OnRequest,
        }
    }

    /// Rolls share out the faces of a die. The ranges of weapons, and numbers of monsters, seldom do.
    pub fn later_column_fit(&self, column: usize) -> Fit {
        let (name, mut keys) = (self.name(column), self.keys(column));
        let has_die = Title::parse(name).die.is_some();
        let is_named = Words("range, ranges, roll, die, dice, faces, result").are_in(name) || is_chance(name);
        let has_dates = self.column(column).take(SAMPLE).any(|it| !it.contains('/') && cell::is_date(it));
        keys.sort_by_key(Keys::lowest);
        let (low, top) = (keys.first().map_or(0, Keys::lowest), keys.last().map_or(0, Keys::highest));
        let is_chain = chained(&keys) >= 0.5 && keys.iter().any(Keys::is_range) && (low <= 3 || top == 66);
        let fills_die = USUAL_TOPS.contains(&top) || [18, 66, 99].contains(&top);
        match name.eq_ignore_ascii_case("range") {
            _ if is_named && (has_die || has_dates) => Fit::Sure,
            _ if name.is_empty() || !is_chain => Fit::OnRequest,
            true if self.header.texts().any(|name| headers::OF_ARMS.are_in(name)) => Fit::Remote,
            true if fills_die => Fit::Likely,
            _ if has_die || (is_named && fills_die) || (keys.len() > 2 && top == 100) => Fit::Sure,
            _ if is_named || fills_die => Fit::Possible,
            _ => Fit::OnRequest,
        }
    }

    /// The column that says how likely each row is, and how likely it is to mean something else.
    pub fn chance_column(&self, keys: Option<usize>, input: &Input) -> Option<(usize, Fit)> {
        let find = |test: &dyn Fn(usize) -> bool| (0..self.width).find(|&at| Some(at) != keys && test(at));
        let weight = |text: &str| cell::weight(text, input.has_decimal_commas);
        let other = find(&|at| is_chance(self.name(at)) && self.mostly(at, |it| weight(it).is_some()));
        let is_mass = |text: &str| weight(text).is_none() && (self.is_in_prose || cell::is_numeric(text));
        let Some(at) = find(&|at| Words("weight").has(self.name(at)) && !self.mostly(at, is_mass)) else {
            let is_share = |at| self.holds_percentages(at) || headers::CHANCES.are_in(self.name(at));
            let is_whole =
                |at| self.body.len() > 1 && is_share(at) && self.total(at, input).is_some_and(is_all);
            return other.map(|at| (at, Fit::OnRequest)).or_else(|| Some((find(&is_whole)?, Fit::Possible)));
        };
        // In a list of equipment, a weight is what a thing weighs.
        let has = |words: Words| self.header.texts().any(|name| words.are_in(name));
        let is_heavy = self.column(at).take(SAMPLE).filter_map(weight).any(|it| (30.0..1000.0).contains(&it));
        let is_gear = other.is_some() || has(headers::OF_GOODS) || has(headers::OF_ARMS);
        let doubt = if is_gear || (is_heavy && self.width > 2) { Fit::Possible } else { Fit::Remote };
        Some((at, if has(Words("text, result")) { Fit::OnRequest } else { doubt }))
    }

    pub fn total(&self, column: usize, input: &Input) -> Option<f64> {
        self.column(column).map(|text| cell::weight(text, input.has_decimal_commas)).sum()
    }

    pub fn holds_percentages(&self, column: usize) -> bool {
        headers::says_percent(self.name(column)) || self.mostly(column, |text| text.ends_with('%'))
    }

    /// The one of `columns` that is named as text, or else the first that holds words, unless it only sorts the
    /// rows into kinds and another names them.
    pub fn text_column(&self, columns: &[usize], is_keyed: bool) -> Option<usize> {
        let named = |wanted| columns.iter().copied().find(|&at| self.name(at).eq_ignore_ascii_case(wanted));
        let worded = Vec::from_iter(columns.iter().copied().filter(|&at| !self.mostly(at, cell::is_amount)));
        let hint = |at| headers::merit_as_text(self.name(at)).unwrap_or(0);
        let repetition = |at: usize| {
            let (kinds, count) =
                (FxHashSet::from_iter(self.column(at).take(SAMPLE)).len(), self.body.len().min(SAMPLE));
            i32::from(kinds < count) + i32::from(kinds * 2 <= count)
        };
        // Kinds that all differ are themselves what is rolled.
        let first = worded.first().copied().filter(|&at| repetition(at) == 0);
        let first = first.filter(|_| is_keyed || worded.iter().all(|&at| hint(at) <= 0));
        let best =
            worded.iter().rev().max_by_key(|&&at| hint(at) + i32::from(at == worded[0]) - repetition(at));
        headers::TEXT.iter().find_map(named).or(first).or(best.or(columns.first()).copied())
    }
}
