//! What the names in a header mean, and the signs that a line is one.

use super::title::{Title, lone_die};
use super::words::{Words, words};
use super::{block::Line, cell, keys};
use crate::primitives::table::dice_length;

/// Columns that hold a row's text, the likeliest first.
pub const TEXT: Words = Words("text, result, name, item, entry");
/// Headers of a column of keys, wherever it stands.
const ROLL: Words = Words("roll, rolls, keys, die roll, dice roll, roll range, roll result");
/// Headers that mean keys only over the first column.
const FIRST: Words =
    Words(", key, die, dice, d, range, result, total, face, faces, #, no, no., nr, nr., number, %");
/// Words over a column of numbers that are looked up, not rolled.
const LOOKED_UP: Words = Words(
    "level, levels, lvl, cr, challenge, dc, xp, score, rank, tier, age, year, page, version, step, hd, \
           distance, size",
);
pub const CHANCES: Words =
    Words("weights, weighting, chance, chances, probability, prob, frequency, freq, likelihood, odds");
/// Words that leave a chance that of coming up. A "crit chance" is the chance of something else.
const OF_COMING_UP: Words = Words(
    "drop, spawn, loot, roll, encounter, find, appear, appearing, appearance, rate, rarity, share, relative, \
     of, in, to, weight, percent, percentage, pct",
);
pub const OF_ARMS: Words = Words("weapon, weapons, damage, dmg, attack, spell, ammo");
pub const OF_GOODS: Words = Words("cost, price, quantity, qty, slots");
/// Other common words in headers, and how much each speaks for its column holding the text.
const COMMON: [(Words, i32); 4] = [
    (Words("name, title"), 2),
    (Words("item, loot, treasure, reward, drop, thing, object, encounter, monster, creature, event"), 1),
    (Words("type, kind, slot, region, terrain, notes, note, description, effect, details"), -1),
    (Words("category, subcategory, rarity, tier, group, section, tag, tags, source"), -2),
];
/// Words that stand in for a number, and so name no column.
const NO_AMOUNT: Words = Words("n, na, nil, none, free, varies, variable, special, unknown, priceless, tbd");

/// Whether a header says that its column holds keys.
pub fn is_roll(header: &str) -> bool {
    ROLL.has(header) || lone_die(header).is_some()
}

/// Whether a header over the first column says that it holds keys.
pub fn is_first_roll(header: &str) -> bool {
    let has_die = dice_length(header).is_some() || Title::parse(header).die.is_some();
    has_die || is_roll(header) || FIRST.has(header) || Words("roll").are_in(header)
}

pub fn is_looked_up(header: &str) -> bool {
    LOOKED_UP.are_in(header) && !is_first_roll(header)
}

pub fn says_percent(header: &str) -> bool {
    header.contains('%') || Words("percent, percentage, pct").are_in(header)
}

/// Whether a header such as "Chance (%)" or "Drop rate" says how often rows come up.
pub fn is_chance(header: &str) -> bool {
    let is_rate = words(header).count() > 1 && Words("rate, weight").are_in(header);
    (is_rate || says_percent(header) || CHANCES.are_in(header))
        && words(header).all(|word| CHANCES.has(word) || OF_COMING_UP.has(word))
}

/// How much a header speaks for its column holding the text. In "Item type", the last word decides.
pub fn merit_as_text(header: &str) -> Option<i32> {
    words(header).rev().find_map(|word| Some(COMMON.iter().find(|(known, _)| known.has(word))?.1))
}

/// Whether a cell is one of the words that often head a column.
pub fn is_common(cell: &str) -> bool {
    let is_known = |word: &str| COMMON.iter().any(|(known, _)| known.has(word)) || OF_GOODS.has(word);
    is_known(cell) || cell.strip_suffix('s').is_some_and(is_known)
}

/// Whether a line has a name that only a header would have.
pub fn has_known_name(line: &Line) -> bool {
    let is_known = |name: &str| TEXT.has(name) || ROLL.has(name) || Words("weight, id").has(name);
    !line.is_keyed() && (line.texts().any(is_known) || lone_die(line.cell(0)).is_some())
}

/// Whether a line has a name over each column in which the next lines have numbers.
pub fn tops_numbers(line: &Line, below: &[Line]) -> bool {
    let below: Vec<_> = below.iter().take(5).take_while(|line| !has_known_name(line)).collect();
    let cells = |at: usize| below.iter().map(move |line| line.cell(at)).filter(|text| !text.is_empty());
    let keys = |at| cells(at).filter_map(keys::in_cell).collect::<Vec<_>>();
    let is_named = |at| match line.cell(at) {
        // A die heads keys. Above anything else, it is a value like the rest.
        name if lone_die(name).is_some() => keys::chained(&keys(at)) > 0.0,
        name => !name.is_empty() && !cell::is_numeric(name) && !NO_AMOUNT.are_in(name),
    };
    let holds_numbers = |&at: &usize| cells(at).next().is_some() && cells(at).all(cell::is_numeric);
    let mut columns = (0..line.cells.len()).filter(holds_numbers).peekable();
    columns.peek().is_some() && columns.all(is_named)
}
