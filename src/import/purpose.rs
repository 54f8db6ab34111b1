//! Tells the tables and lists in a document that are for rolling from steps and notes.

use super::block::{Item, Mark, Setting, have_keys};
use super::words::{Words, words};
use super::{keys::USUAL_TOPS, title::Title};

/// Words above a list that is followed in order.
const STEPS: Words = Words(
    "overview, summary, process, checklist, phases, step, steps, procedure, sequence, order, contents, \
     install, installation, installing, usage, setup, instructions, follow, notes, references, changelog",
);
/// Words that open a step.
const ORDERS: Words = Words(
    "define, create, roll, choose, pick, determine, decide, add, run, open, click, install, note, record, \
     write, select, copy, download",
);
pub const ROLLING: Words = Words("roll, random, randomly, dice");

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Rolling,
    /// It is for rolling if it has keys, weights or a die.
    AsItLooks,
    /// It is for rolling if it has a die, or if nothing else in the file is.
    Perhaps,
    OnlyUnderDie,
    Steps,
}

pub fn of_grid(setting: Setting) -> Purpose {
    match setting {
        Setting::Alone => Purpose::Rolling,
        Setting::InProse | Setting::InOutline => Purpose::AsItLooks,
        Setting::Aside => Purpose::OnlyUnderDie,
    }
}

/// `is_first` says that no table stands between a list and its heading.
pub fn of_list(items: &[Item], setting: Setting, title: &Title, intro: &str, is_first: bool) -> Purpose {
    let name = &title.name;
    let rows: Vec<_> = items.iter().filter(|item| item.mark != Mark::Inner).collect();
    let has_roller = intro.starts_with("`dice:") || words(name).next() == Some(&rows.len().to_string());
    let is_usual_size = rows.len() >= 4 && USUAL_TOPS.contains(&(rows.len() as i64));
    let orders = rows.iter().filter(|item| words(&item.text).take(1).any(|word| ORDERS.has(word))).count();
    // "How they died" and "Strange rules" may be tables.
    let (how, to) = (Words("how, rules"), Words("to, works, use, play"));
    let is_guide = STEPS.are_in(name) || (how.are_in(name) && (!is_usual_size || to.are_in(name)));
    let (has_orders, says_roll) = (orders * 2 > rows.len(), ROLLING.are_in(intro));
    let is_steps = (has_orders || STEPS.are_in(intro) || how.are_in(intro)) && !says_roll;
    let is_keyed = items[0].keys.is_some() && have_keys(items, title.die.is_some());
    let looks_so = intro.is_empty() || says_roll || ROLLING.are_in(name) || (is_usual_size && rows.len() > 4);
    let has_ranges = rows.iter().flat_map(|item| &item.keys).any(|keys| keys.is_range());
    match setting {
        Setting::Alone | Setting::Aside => of_grid(setting),
        _ if has_roller || (title.die.is_some() && is_first) => Purpose::Rolling,
        _ if is_guide || is_steps => Purpose::Steps,
        _ if !is_keyed && (setting == Setting::InProse || !is_first) => Purpose::OnlyUnderDie,
        _ if is_keyed && (has_ranges || (looks_so && !Words("rules").are_in(name))) => Purpose::Rolling,
        _ => Purpose::Perhaps,
    }
}
