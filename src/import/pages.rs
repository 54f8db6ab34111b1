//! What a page break leaves among the rows of a list: a page number, a running head and the header again.

use super::list::{Item, follows, highest, lowest};
use super::source::Source;
use super::title::{is_in_capitals, mentions, strip_prefix_in_any_case};
use super::wrapping::is_finished;
use crate::primitives::table::Keys;
use crate::text::excerpt;

/// The most lines between the last row of one page and the first of the next.
const LONGEST_BREAK: usize = 8;
const MOST_HEADER_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Furniture {
    Header,
    PageNumber,
    RunningHead,
}

/// Leaves those lines out, with a warning for each that could have been a row or part of one.
pub fn drop_furniture(items: &mut Vec<Item>, source: &mut Source) {
    let mut found = vec![None; items.len()];
    let mut header: &[Item] = &[];
    let mut last: Option<(usize, &Keys)> = None;
    let mut at = 0;
    while let Some(item) = items.get(at) {
        if let Some((row, keys)) = last
            && let Some(end) = break_end(items, at, keys)
        {
            sort_out(&items[row], &items[at..end], header, &mut found[at..end]);
            at = end;
            last = items.get(at).and_then(Item::keys).map(|keys| (at, keys));
        } else if let Some(keys) = item.keys() {
            if last.is_none_or(|(_, last)| lowest(keys) < lowest(last)) {
                let lines = items[..at].iter().rev().take(MOST_HEADER_LINES);
                header = &items[at - lines.take_while(|item| item.keyed.is_none()).count()..at];
            }
            last = Some((at, keys));
        }
        at += 1;
    }
    let mut found = found.into_iter();
    items.retain(|item| {
        let what = match found.next().flatten() {
            None => return true,
            Some(Furniture::Header) => return false,
            Some(Furniture::PageNumber) => "a page number",
            Some(Furniture::RunningHead) => "a page's heading",
        };
        source.warn(
            item.number,
            format_args!("\"{}\" looks like {what}, and was left out.", excerpt(item.line)),
        );
        false
    });
}

/// Where the row after `keys` stands, if it is near and in the same table, or else where the list soon ends.
fn break_end(items: &[Item], start: usize, keys: &Keys) -> Option<usize> {
    for (at, item) in items.iter().enumerate().skip(start).take(LONGEST_BREAK) {
        match item.keys() {
            Some(next) if follows(keys, next) => return Some(at),
            Some(next) if item.is_certain || lowest(next) <= 1 => return None,
            _ => {}
        }
    }
    // At the end, only a number far past the last row cannot be a row after a gap.
    let is_far = |next: &Keys| lowest(next) / 2 >= highest(keys) && ![20, 100].contains(&lowest(next));
    (start + 1 == items.len() && start > 3 && items[start].keys().is_some_and(is_far)).then_some(items.len())
}

/// Finds the furniture among the lines between `row` and the next.
fn sort_out(row: &Item, between: &[Item], header: &[Item], found: &mut [Option<Furniture>]) {
    let has_text = row.keyed.as_ref().is_some_and(|(_, text)| !text.is_empty());
    for (at, item) in
        between.iter().enumerate().filter(|(at, item)| !item.is_certain && (has_text || *at > 0))
    {
        let is_number =
            item.line.trim_matches([' ', '-', '–', '—']).bytes().all(|byte| byte.is_ascii_digit());
        found[at] = match () {
            () if header.iter().any(|line| repeats(item.line, line.line)) => Some(Furniture::Header),
            // Where keys have lines to themselves, a number with text below it is a key.
            () if is_number && item.keyed.is_some() && (has_text || at + 1 == between.len()) => {
                Some(Furniture::PageNumber)
            }
            () if is_running_head(item.line) && !is_in_capitals(row.line) => Some(Furniture::RunningHead),
            () => None,
        };
    }
    if found.iter().all(Option::is_none) {
        return;
    }
    // The page surely breaks here, so what does not carry the row on is furniture too.
    for (at, item) in between.iter().enumerate() {
        let above = at.checked_sub(1).map_or(row, |above| &between[above]);
        let is_set_off =
            item.is_after_blank || is_finished(above.line) || (at > 0 && found[at - 1].is_some());
        let is_title = !item.line.starts_with(char::is_lowercase) && !is_finished(item.line);
        if is_set_off && is_title && item.keyed.is_none() {
            found[at].get_or_insert(Furniture::RunningHead);
        }
    }
}

/// Whether `line` is `header` again, perhaps with "(continued)".
pub fn repeats(line: &str, header: &str) -> bool {
    strip_prefix_in_any_case(line, header).is_some_and(|rest| {
        rest.is_empty() || (rest.len() < 16 && mentions(rest, &["cont", "contd", "continued"]))
    })
}

/// Whether a line reads like "Page 3 of 12" or "CHAPTER 5 | GEAR".
fn is_running_head(line: &str) -> bool {
    let is_numbered =
        |word| strip_prefix_in_any_case(line, word).is_some_and(|rest| rest.starts_with(char::is_numeric));
    let is_head =
        is_numbered("Page ") || is_numbered("Chapter ") || (is_in_capitals(line) && line.contains(" | "));
    is_head && !is_finished(line) && !line.starts_with(char::is_lowercase)
}
