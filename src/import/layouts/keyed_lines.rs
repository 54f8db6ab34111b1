//! Lines that start with their keys, perhaps wrapped or set in columns by a PDF.

use rustc_hash::FxHashMap;

use super::wrapping::{LONG, join};
use crate::import::block::{Item, Mark};
use crate::import::words::{is_finished, starts_low};
use crate::import::{input::Input, keys};
use crate::primitives::table::{Keys, RowSpec};

/// Reads lines of which the first has keys. A line is a row if the keys around it leave room for one. The
/// lines that were joined with no sign of wrapping come second.
pub fn rows<'a>(items: &'a [Item], input: &Input) -> (Vec<RowSpec>, Vec<&'a Item>) {
    let (mut rows, mut doubted, mut last, mut has_wrapped) = (Vec::<RowSpec>::new(), Vec::new(), None, false);
    let mut keyed = items.iter().enumerate().flat_map(|(at, it)| Some((at, it.keys.as_ref()?))).peekable();
    let has_capitals = !starts_low(&items[0].text);
    // Where every row has a line below it, as a name has its description, those lines are no stray rows.
    let runs = || items.chunk_by(|_, next| next.keys.is_none());
    let all_go_on = runs().all(|run| run.len() > 1) && runs().count() > 2;
    for (at, item) in items.iter().enumerate() {
        keyed.next_if(|(next, _)| *next == at);
        let is_due = |keys: &Keys| last.is_some_and(|last: &Keys| last.is_followed_by(keys));
        let (has_no_room, is_at_end) = keyed.peek().map_or((false, true), |(_, next)| (is_due(next), false));
        let above = rows.last().map_or("", |row| &row.text);
        let is_below_long = at > 0 && items[at - 1].line.len() >= LONG && !item.is_after_blank;
        let (is_joined, is_clear) = match &item.keys {
            _ if item.mark == Mark::Inner => (true, true),
            _ if at == 0 || item.mark == Mark::Bullet => (false, true),
            // "20 gold coins", wrapped from the line above, stands where the keys need no row.
            Some(keys) => {
                let is_count = !keys.is_range() && starts_low(&item.text) && (has_capitals || !is_due(keys));
                let is_wrapped = above.is_empty() || (is_count && !is_finished(above));
                let is_clear = has_no_room || above.is_empty() || is_below_long;
                (is_wrapped && (has_no_room || (is_at_end && !is_due(keys))), is_clear)
            }
            None => {
                let has_no_room = has_no_room || (is_at_end && has_wrapped);
                let goes_on =
                    has_capitals && !item.line.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
                let breaks_off = above.is_empty() || above.ends_with([',', '-', ':']);
                let is_open = breaks_off || (is_below_long && !is_finished(above));
                let is_wrapped = goes_on || is_open || (has_no_room && (all_go_on || is_below_long));
                (is_wrapped || has_no_room, is_wrapped)
            }
        };
        has_wrapped |= is_joined && !above.is_empty();
        doubted.extend((is_joined && !is_clear).then_some(item));
        if let Some(above) = rows.last_mut().filter(|_| is_joined) {
            join(&mut above.text, &item.line);
        } else {
            rows.push(RowSpec { keys: item.keys.clone(), ..input.row(item.number, &item.text) });
            last = item.keys.as_ref().or(last);
        }
    }
    (rows, doubted)
}

/// Keys inside a row's text, with their offset, before words that start as the row does.
pub fn keys_inside(text: &str) -> impl Iterator<Item = (usize, Keys, &str)> {
    let spaces = text.match_indices([' ', '\t']).take(400);
    let found = spaces.flat_map(|(at, _)| keys::split(&text[at + 1..]).map(|(keys, rest)| (at, keys, rest)));
    found.filter(|(_, _, rest)| !rest.is_empty() && starts_low(rest) == starts_low(text))
}

/// The test of `side-by-side`, as in "1 Tall 3 Old" or "1 Tall 2 Thin": with the keys inside the rows, none is
/// left out from the first to the last. It gives the rows cut at those keys.
pub fn cut_apart(rows: &[RowSpec]) -> Option<Vec<RowSpec>> {
    let mut found = FxHashMap::default();
    for (index, row) in rows.iter().enumerate().rev() {
        found.extend(keys_inside(&row.text).map(|(at, keys, _)| (keys.lowest(), (keys, Some((index, at))))));
    }
    found.extend(rows.iter().flat_map(|row| &row.keys).map(|keys| (keys.lowest(), (keys.clone(), None))));
    let after = |last: &Keys, by| found.get(&last.highest().checked_add(by)?);
    let next = |last: &Keys| after(last, 1).or(after(last, 5)).filter(|it| last.is_followed_by(&it.0));
    let first = found.get(&rows.first()?.keys.as_ref()?.lowest());
    let chain: Vec<_> = std::iter::successors(first, |last| next(&last.0)).collect();
    let mut cuts: Vec<_> = chain.iter().filter_map(|(_, cut)| *cut).collect();
    (chain.len() - cuts.len() == rows.len() && cuts.len() >= rows.len().min(2).max(rows.len() / 2))
        .then_some(())?;
    cuts.sort_unstable();
    let mut rows = rows.to_vec();
    for (index, at) in cuts.into_iter().rev() {
        let whole = rows[index].clone();
        let (keys, text) = keys::split(&whole.text[at + 1..])?;
        rows[index].text = whole.text[..at].trim_end().to_owned();
        rows.push(RowSpec { keys: Some(keys), text: text.to_owned(), ..whole });
    }
    rows.sort_by_key(|row| row.keys.as_ref().map(Keys::lowest));
    Some(rows)
}
