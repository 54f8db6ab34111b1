//! Keys that stand after the text, under a header that does not simply say "roll".

use super::die::USUAL_TOPS;
use super::grid::Grid;
use super::list::{count_steps, highest, is_range, lowest};
use super::source::Source;
use super::title::{Title, mentions};
use super::{cell, chances, header};
use crate::text::excerpt;

/// Words that speak for keys, where the cells do too.
const OF_KEYS: [&str; 7] = ["range", "ranges", "roll", "die", "dice", "faces", "result"];
/// Words in a header that make a "Range" beside it a distance.
const OF_ARMS: [&str; 7] = ["weapon", "weapons", "damage", "dmg", "attack", "spell", "ammo"];

#[derive(PartialEq)]
enum Holds {
    Keys,
    PerhapsKeys,
    Values,
}

impl Grid {
    /// Moves such columns to the front, where keys are looked for.
    pub fn bring_keys_forward(&mut self, source: &mut Source) {
        let has_weights_first = header::column_name(self.header.cell(0)) == "weight";
        let has_keys_first =
            self.holds_keys(0) && (self.has_ranges(0) || Title::parse(self.header.cell(0)).die.is_some());
        if has_keys_first || has_weights_first || self.header.cells.iter().any(|name| header::is_roll(name)) {
            return;
        }
        let judged: Vec<_> =
            (1..self.header.cells.len()).map(|column| (column, self.judge(column))).collect();
        let holding = |wanted| judged.iter().filter(move |(_, holds)| *holds == wanted).map(|found| found.0);
        let columns: Vec<_> = holding(Holds::Keys).collect();
        if let Some(column) = holding(Holds::PerhapsKeys).next().filter(|_| columns.is_empty()) {
            let name = excerpt(self.header.cell(column));
            let cure = "If it holds rolls, put the die above it.";
            source
                .warn(self.header.number, format_args!("the column \"{name}\" was kept as a field. {cure}"));
        }
        if let [column] = columns[..]
            && Title::parse(self.header.cell(column)).die.is_none()
        {
            self.header.cells[column] = "roll".into();
        }
        for (front, &column) in columns.iter().enumerate() {
            for line in self.body.iter_mut().chain([&mut self.header]) {
                line.cells.resize(line.cells.len().max(column + 1), String::new());
                line.cells[front..=column].rotate_right(1);
            }
        }
    }

    /// Whether any of the first cells of a column is a range.
    pub fn has_ranges(&self, column: usize) -> bool {
        self.column(column).take(200).filter_map(cell::keys).any(|keys| is_range(&keys))
    }

    /// Rolls share out the faces of a die. The ranges of weapons, and numbers of monsters, seldom do.
    fn judge(&self, column: usize) -> Holds {
        let name = self.header.cell(column);
        let is_distance = header::column_name(name) == "range"
            && self.header.cells.iter().any(|other| mentions(other, &OF_ARMS));
        if name.is_empty() || is_distance || header::is_looked_up(name) || !self.holds_keys(column) {
            return Holds::Values;
        }
        let title = Title::parse(name);
        let is_named = mentions(name, &OF_KEYS) || chances::is_chance(name);
        let has_dates = || {
            self.column(column)
                .take(200)
                .any(|text| text.contains(char::is_alphabetic) && cell::is_date(text))
        };
        if is_named && (title.die.is_some() || has_dates()) {
            return Holds::Keys;
        }
        if !self.has_ranges(column) {
            return Holds::Values;
        }
        let mut keys: Vec<_> = self.column(column).filter_map(cell::keys).collect();
        keys.sort_by_key(lowest);
        let [first, .., last] = &keys[..] else { return Holds::Values };
        let steps = count_steps(keys.iter());
        let is_unbroken = steps == keys.len() - 1;
        let is_chain = steps * 2 >= keys.len() - 1
            && keys.is_sorted_by(|a, b| lowest(a) < lowest(b))
            && (lowest(first) <= 3 || (lowest(first), highest(last)) == (11, 66));
        let fills_a_die = USUAL_TOPS.contains(&highest(last)) || [18, 66, 99].contains(&highest(last));
        match () {
            () if !is_chain => Holds::Values,
            () if title.die.is_some() || (is_named && fills_a_die) => Holds::Keys,
            () if is_unbroken && keys.len() > 2 && highest(last) == 100 => Holds::Keys,
            () if is_named || (is_unbroken && fills_a_die) => Holds::PerhapsKeys,
            () => Holds::Values,
        }
    }
}
