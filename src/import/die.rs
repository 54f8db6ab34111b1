//! Chooses a table's die among those that are named near it, by how they cover its rows.

use super::hints::{Force, Hint};
use super::{draft::Draft, input::Input, keys::USUAL_TOPS};
use crate::primitives::table::{Keys, die_faces, die_range, implied_die};

/// How a die suits a table, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suit {
    /// It is the table's own, whatever the rows say. Gaps are left to be reported.
    Given,
    /// It starts and ends where the rows do.
    Covers,
    Reaches,
    /// It covers the rows, but is only mentioned.
    Mentioned,
    /// It may have been meant.
    Doubtful,
}

fn suit(hint: &Hint, draft: &Draft) -> Option<Suit> {
    let rows = &draft.spec.rows;
    let (Some((first, last)), false) = (draft.reach(), hint.force == Force::Header) else {
        let has_row_each = hint.force < Force::Mention && die_faces(&hint.die) == Some(rows.len() as u64);
        return match hint.force {
            Force::Header => Some(Suit::Given),
            _ if rows.iter().any(|row| row.weight.is_some()) => None,
            _ if has_row_each => Some(Suit::Covers),
            force => (force == Force::Title).then_some(Suit::Mentioned),
        };
    };
    let (low, high) = die_range(&hint.die)?;
    let missed = draft.keys().filter(|keys| keys.highest() < low || keys.lowest() > high).count();
    let may_miss = hint.force == Force::Title || hint.bonus.is_some() || last == high;
    let reaches = missed == 0 || (may_miss && missed * 2 <= draft.keys().count());
    let is_usual = USUAL_TOPS.contains(&last);
    match hint.force {
        // Rows 1 to 4 have no need of the dice in "2d6 goblins are...", nor of a d20 for initiative.
        Force::Title if first == 1 && low > 1 && last <= high / 2 => None,
        Force::Title => Some(if reaches { Suit::Given } else { Suit::Doubtful }),
        Force::Distant | Force::Mention if (first, last) == (low, high) => Some(Suit::Mentioned),
        Force::Distant | Force::Mention => (last == high).then_some(Suit::Doubtful),
        _ if reaches && (last == high || (first == low && !is_usual)) => Some(Suit::Covers),
        Force::Told if first == 1 && last < high && (is_usual || last <= high / 2) => None,
        _ => reaches.then_some(Suit::Reaches),
    }
}

pub fn best(draft: &Draft) -> Option<(Suit, Hint)> {
    draft.hints.iter().filter_map(|hint| Some((suit(hint, draft)?, hint.clone()))).min_by_key(|found| found.0)
}

/// Gives the table its die. Keys that count from 1 leave no doubt about it; any other guess is told.
pub fn settle(draft: &mut Draft, input: &mut Input) {
    let (best, line) = (best(draft), *draft.lines().start());
    if let Some((_, Hint { die, force, bonus, .. })) = best.clone().filter(|best| best.0 != Suit::Doubtful) {
        let say = if force <= Force::Title { Input::warn } else { Input::note };
        bonus.inspect(|bonus| say(input, line, bonus, "is not added to the die. Give it with --modifier."));
        draft.spec.die = Some(die);
    }
    settle_habits(draft);
    let Some(die) = draft.spec.die.is_none().then(|| implied_die(&draft.spec)).flatten() else { return };
    let other = best.map(|(_, hint)| hint.die).filter(|other| die_range(other) != die_range(&die));
    let is_odd = !die.starts_with('d') || die.contains('-') || draft.keys().any(|it| it.contains(i64::MIN));
    if other.is_some() || is_odd {
        let why = other.map_or("the table names no die".into(), |it| format!("the text nearby has {it}"));
        input.warn(line, &die, format!("was chosen to suit the keys, though {why}. Put a die above them."));
    }
    draft.spec.die = Some(die);
}

/// Two habits of print: a `d66` whose keys count to 66, and a 0 for the top face of a d10 or d100.
fn settle_habits(draft: &mut Draft) {
    let (first, last) = draft.reach().unwrap_or((-1, -1));
    let top = match draft.spec.die.as_deref().and_then(die_range) {
        Some((11, 66)) if (1..=6).contains(&first) => return draft.spec.die = Some("d(66)".into()),
        Some((1, top @ (10 | 100))) if first == 0 && last < top => top,
        None if (first, last) == (0, 9) && draft.keys().next_back() == Some(&Keys::single(0)) => 10,
        _ => return,
    };
    for keys in draft.spec.rows.iter_mut().flat_map(|row| &mut row.keys).filter(|keys| keys.lowest() == 0) {
        let rest = keys.spans().iter().filter(|it| it.1 > 0).map(|it| Keys::range(it.0.max(1), it.1));
        *keys = rest.fold(Keys::single(top), |all, keys| all.union(&keys));
    }
}
