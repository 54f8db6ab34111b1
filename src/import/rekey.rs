//! Keys that read one way on their own line, and another among their neighbours.

use super::cell;
use super::grid::Grid;
use super::list::{Item, is_range, lowest};
use super::title::lone_die;
use crate::primitives::table::Keys;

/// The total of a d66 that a line starts with as two dice, such as "1-1" or "1 1", and the text after it.
fn split_pair(line: &str) -> Option<(i64, &str)> {
    fn digit(text: &str) -> Option<(i64, &str)> {
        Some((text.chars().next()?.to_digit(10)?.into(), &text[1..]))
    }
    let (tens, rest) = digit(line)?;
    let (units, rest) = digit(rest.strip_prefix(is_joint)?.trim_start_matches(is_joint))?;
    let text = rest.trim_start_matches(['.', ')', ':']).trim_start();
    let text = ["- ", "– ", "— "].iter().find_map(|dash| text.strip_prefix(dash)).unwrap_or(text);
    (!rest.starts_with(char::is_alphanumeric)).then_some((tens * 10 + units, text))
}

fn is_joint(c: char) -> bool {
    " \t-–,./:".contains(c)
}

/// Whether lines start 1-1, 1-2, 1-3, as no ranges do.
fn counts_in_pairs<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    lines.take(3).map(|line| split_pair(line).map(|pair| pair.0)).eq([11, 12, 13].map(Some))
}

impl Grid {
    /// Reads a first column of 1-1 to 6-6 as a d66.
    pub fn join_pairs(&mut self) {
        if !counts_in_pairs(self.column(0)) {
            return;
        }
        for cell in self.body.iter_mut().filter_map(|line| line.cells.first_mut()) {
            if let Some((total, "")) = split_pair(cell) {
                *cell = total.to_string();
            }
        }
        if lone_die(self.header.cell(0)).is_some_and(|die| die == "2d6") {
            self.header.cells[0] = "d66".into();
        }
    }
}

/// Reads keys at the ends of lines, 1-1 to 6-6 as a d66, and "2 - 20 arrows" as a key and a dash
/// where the rows count 1, 2, 3.
pub fn rekey(items: &mut [Item]) {
    take_keys_from_ends(items);
    unkey_bonuses(items);
    let is_numbered =
        |item: &&mut Item| !item.is_certain && item.line.starts_with(|c: char| c.is_ascii_digit());
    let mut numbered: Vec<_> = items.iter_mut().filter(is_numbered).collect();
    let mut last_pair = None;
    for at in 0..numbered.len() {
        if numbered[at].keys().is_none_or(|keys| lowest(keys) == 1)
            && counts_in_pairs(numbered[at..].iter().map(|item| item.line))
        {
            last_pair = Some(0);
        }
        let pair = last_pair.and_then(|last| split_pair(numbered[at].line).filter(|pair| pair.0 > last));
        if let Some((total, text)) = pair {
            numbered[at].keyed = Some((Keys::range(total, total), text));
        }
        if numbered[at].keyed.is_some() {
            last_pair = pair.map(|pair| pair.0);
        }
    }
    numbered.retain(|item| item.keyed.is_some());
    let start = |item: &Item| item.keys().map_or(0, lowest);
    for table in numbered.chunk_by_mut(|above, below| start(above) < start(below)) {
        if table.len() > 1 && table.iter().zip(1..).all(|(item, place)| start(item) == place) {
            part_at_dashes(table);
        }
    }
}

/// In "+1 sword" the number is a bonus. Keys with signs pass through zero.
pub fn unkey_bonuses(items: &mut [Item]) {
    if !items.iter().filter_map(Item::keys).any(|keys| keys.contains(0)) {
        let is_signed = |item: &&mut Item| !item.is_certain && item.line.starts_with(['+', '-', '−']);
        items.iter_mut().filter(is_signed).for_each(|item| item.keyed = None);
    }
}

/// Reads "Rope ...... 1-3". With no range among them, such numbers are as likely prices or pages.
fn take_keys_from_ends(items: &mut [Item]) {
    fn split(line: &str) -> Option<(Keys, &str)> {
        let (text, keys) = line.split_once("....").or_else(|| line.split_once(". . ."))?;
        Some((cell::keys(keys.trim_start_matches(['.', ' ']))?, text.trim_end()))
    }
    let mut first =
        items.iter().take(20).filter(|item| item.keyed.is_none()).filter_map(|item| split(item.line));
    if first.any(|(keys, _)| is_range(&keys)) {
        items.iter_mut().for_each(|item| item.keyed = split(item.line).or(item.keyed.take()));
    }
}

fn part_at_dashes(table: &mut [&mut Item]) {
    fn after_dash(line: &str) -> Option<&str> {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        [" - ", " – ", " — "].iter().find_map(|dash| rest.strip_prefix(dash))
    }
    let [above @ .., last] = &*table else { return };
    // The last row may well be a range, unless its number counts something.
    let would_overlap = above.iter().filter_map(|item| item.keys()).any(is_range);
    let counts_things = last
        .keyed
        .as_ref()
        .is_some_and(|(keys, text)| is_range(keys) && text.starts_with(char::is_lowercase))
        && above[0].keyed.as_ref().is_some_and(|(_, text)| text.starts_with(char::is_uppercase));
    if (would_overlap || counts_things) && table.iter().all(|item| after_dash(item.line).is_some()) {
        for (item, key) in table.iter_mut().zip(1..) {
            item.keyed = after_dash(item.line).map(|text| (Keys::range(key, key), text));
        }
    }
}
