//! Finds tables that roll on one another with no way out.

use super::indexed::Table;
use super::problem::{Problem, ProblemKind, Problems};
use super::totals::die_range;
use crate::text::excerpt;

/// The rows of a slot with the tables that they are sure to roll on.
fn sure_targets(table: &Table, slot: usize) -> impl Iterator<Item = (usize, usize)> {
    table.layout.slots[slot].iter().flat_map(move |&row| {
        let targets = table.work[row as usize].iter().flat_map(|work| work.all_targets());
        let sure = targets.filter(|target| {
            target
                .times
                .as_ref()
                .and_then(|times| die_range(&times.to_string()))
                .is_none_or(|(fewest, _)| fewest > 0)
        });
        sure.map(move |target| (row as usize, target.table))
    })
}

fn possible_slots(table: &Table) -> impl Iterator<Item = usize> {
    table
        .layout
        .usual_weights()
        .scaled
        .iter()
        .enumerate()
        .filter(|(_, weight)| **weight > 0)
        .map(|(slot, _)| slot)
}

/// A roll on a table can end if some slot leads only to tables on which a roll can end.
fn tables_that_end(tables: &[Table]) -> Vec<bool> {
    let mut ends = vec![false; tables.len()];
    let mut newly_ended = Vec::new();
    // For each slot, its table and how many of its targets are not yet known to end.
    let mut slots: Vec<(usize, usize)> = Vec::new();
    let mut waiting_on = vec![Vec::new(); tables.len()];
    for (index, table) in tables.iter().enumerate() {
        let has_no_links = table.work.iter().flatten().all(|work| work.all_targets().next().is_none());
        let mut is_stuck = |slot| {
            let count =
                sure_targets(table, slot).map(|(_, target)| waiting_on[target].push(slots.len())).count();
            slots.push((index, count));
            count > 0
        };
        if has_no_links || possible_slots(table).next().is_none() || !possible_slots(table).all(&mut is_stuck)
        {
            newly_ended.push(index);
        }
    }
    while let Some(table) = newly_ended.pop() {
        if !std::mem::replace(&mut ends[table], true) {
            for &slot in &waiting_on[table] {
                slots[slot].1 -= 1;
                if slots[slot].1 == 0 {
                    newly_ended.push(slots[slot].0);
                }
            }
        }
    }
    ends
}

/// Reports each loop once, and not the tables that merely lead into it.
pub(super) fn report_loops(tables: &[Table], problems: &mut Vec<Problem>) {
    const MOST_NAMED: usize = 8;
    let mut is_seen = tables_that_end(tables);
    let ends = is_seen.clone();
    for start in 0..tables.len() {
        let mut path = Vec::new();
        let mut at = start;
        while !std::mem::replace(&mut is_seen[at], true) {
            let mut onward = possible_slots(&tables[at]).flat_map(|slot| sure_targets(&tables[at], slot));
            let Some((row, target)) = onward.find(|&(_, target)| !ends[target]) else { break };
            path.push((at, row));
            at = target;
        }
        if let Some(first) = path.iter().position(|&(table, _)| table == at) {
            let row = &tables[at].rows[path[first].1];
            let circle = path[first..].iter().take(MOST_NAMED).map(|&(table, _)| table).chain([at]);
            let names: Vec<_> = circle.map(|table| excerpt(&tables[table].name)).collect();
            Problems::new(at, &tables[at], problems).add(ProblemKind::Loop, Some(row), || {
                let cure = "Give one of these tables a row that does not roll again.";
                format!(
                    "the row {} starts a loop with no way out: {}. {cure}",
                    row.label(),
                    names.join(" -> ")
                )
            });
        }
    }
}
