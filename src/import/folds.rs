//! Lines that hold several rows of one table.

use super::list::{follows, highest, lowest, split_keys};
use super::source::Source;
use crate::primitives::table::{Keys, RowSpec};
use crate::text::excerpt;

const MOST_FOLDS: usize = 20;

/// Cuts off the end of a row's text, from where the keys that follow `keys` stand in it.
fn cut_next(row: &mut RowSpec, keys: &Keys) -> Option<RowSpec> {
    let (at, (keys, text)) = row.text.match_indices([' ', '\t']).find_map(|(at, _)| {
        let next =
            split_keys(&row.text[at + 1..]).filter(|(next, text)| follows(keys, next) && !text.is_empty());
        let has_case =
            |text: &str| text.starts_with(char::is_lowercase) == row.text.starts_with(char::is_lowercase);
        Some((at, next.filter(|(_, text)| has_case(text))?))
    })?;
    let next = RowSpec {
        keys: Some(keys),
        text: text.to_owned(),
        bare_dice: true,
        place: row.place.clone(),
        ..RowSpec::default()
    };
    row.text.truncate(row.text[..at].trim_end().len());
    Some(next)
}

/// Splits rows that stood in columns, as "1 Tall 4 Thin" did, and says whether there were any.
pub fn split_columns(rows: &mut Vec<RowSpec>) -> bool {
    let mut start = 0;
    for _ in 0..MOST_FOLDS {
        let Some(mut last) = rows.last().and_then(|row| row.keys.clone()).filter(|_| rows.len() > 1) else {
            break;
        };
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for row in &rows[start..] {
            let mut row = row.clone();
            let Some(next) = cut_next(&mut row, &last) else { break };
            last = next.keys.clone().unwrap_or(last);
            left.push(row);
            right.push(next);
        }
        if right.len() * 2 < rows.len() - start || right.len() < 2.min(rows.len() - start) {
            break;
        }
        let next_start = rows.len();
        rows.splice(start..start + left.len(), left);
        rows.extend(right);
        start = next_start;
    }
    start > 0
}

pub fn warn_of_wrapping(number: u32, line: &str, source: &mut Source) {
    let cause = "is wrapped, and nothing shows from which column. Check its row, or put it on one line.";
    source.warn(number, format_args!("\"{}\" {cause}", excerpt(line)));
}

/// Splits rows that run on along a line, as in "1 Tall 2 Thin".
pub fn split_run_on(rows: &mut Vec<RowSpec>) {
    let mut has_run_on = rows.len() == 1;
    let mut unread = std::mem::take(rows).into_iter().peekable();
    while let Some(mut row) = unread.next() {
        for _ in 0..MOST_FOLDS {
            let Some(keys) = row.keys.clone() else { break };
            let is_missing = unread.peek().map_or(has_run_on, |next| {
                next.keys.as_ref().is_some_and(|next| lowest(next) > highest(&keys) && !follows(&keys, next))
            });
            let Some(next) = is_missing.then(|| cut_next(&mut row, &keys)).flatten() else { break };
            rows.push(std::mem::replace(&mut row, next));
            has_run_on = true;
        }
        rows.push(row);
    }
}
