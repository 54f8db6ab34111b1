//! Turns lines of plain text into items: finds their bullets, their headings and their keys.

use crate::import::block::{Item, Mark, have_keys};
use crate::import::words::{framed, is_finished, is_in_capitals, is_rule, starts_high, starts_low};
use crate::import::{keys, title};
use crate::primitives::table::Keys;

pub fn bulleted(line: &str) -> Option<&str> {
    const BULLETS: [&str; 10] = ["- ", "* ", "•", "· ", "◦", "▪", "●", "‣", "■ ", "\u{f0b7}"];
    BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet)).map(str::trim_start)
}

pub fn of_lines<'a>(lines: impl Iterator<Item = (u32, &'a str)>) -> Vec<Item> {
    // Foundry's table importers put a description of the table after "###".
    let lines: Vec<_> = lines.filter(|(_, line)| !line.starts_with("### ")).collect();
    let (mut items, mut is_after_blank) = (Vec::new(), true);
    for (at, &(number, written)) in lines.iter().enumerate() {
        let near = |step: isize| lines.get(at.wrapping_add_signed(step)).map_or("", |line| line.1.trim());
        let (line, above, below) = (near(0), near(-1), near(1));
        // A rule may only part one row from the next, and "1. Ambush" may be underlined and still be a row.
        let parts_rows = is_rule(near(3)) || (is_rule(above) && at > 1) || keys::split(line).is_some();
        let fits = above.is_empty() || is_rule(above) || below.len().abs_diff(line.len()) <= 1;
        let is_underlined = is_rule(below) && fits && !parts_rows;
        let drawn = framed(line).filter(|_| is_after_blank && framed(below).is_none());
        let heading = drawn.or(line.strip_prefix("# ")).or(line.strip_prefix("## "));
        let (line, mark) = match (heading, bulleted(line)) {
            _ if is_rule(line) || line.starts_with("```") => ("", Mark::Plain),
            (Some(name), _) => (name, Mark::Heading),
            (_, Some(text)) => (text, Mark::Bullet),
            _ if is_underlined || title::caption(line).is_some() => (line, Mark::Heading),
            _ if written.starts_with("  ") || written.starts_with('\t') => (line, Mark::Indented),
            _ => (line, Mark::Plain),
        };
        // "d6 Names: 1. Ada 2. Bo" has its title and its rows on one line.
        let parts = line.split_once(": ").filter(|it| it.1.starts_with("1. ") && it.1.contains(" 2. "));
        items.extend(parts.map(|(name, _)| Item::new(number, name, Mark::Heading)));
        let line = parts.map_or(line, |(_, rows)| rows);
        items.extend((!line.is_empty()).then(|| Item { is_after_blank, ..Item::new(number, line, mark) }));
        is_after_blank = line.is_empty();
    }
    rekey(&mut items);
    if !have_keys(&items, false) {
        mark_headings(&mut items);
    }
    items
}

/// Finds the lines that only their neighbours show to be headings, in a list without keys.
fn mark_headings(items: &mut [Item]) {
    let is_set = |it: &Item| it.mark == Mark::Bullet || (it.mark == Mark::Indented && starts_high(&it.line));
    let mut doubtful = Vec::new();
    for at in 0..items.len().saturating_sub(2) {
        let [item, next, third] = [&items[at], &items[at + 1], &items[at + 2]];
        let is_plain = item.mark == Mark::Plain && !is_finished(&item.line) && !starts_low(&item.line);
        let above = items[..at].last().filter(|_| !item.is_after_blank);
        let is_free = above.is_none_or(|above| above.line.len() < 30 || is_finished(&above.line));
        let stands_out = next.is_after_blank || (is_in_capitals(&item.line) && !is_in_capitals(&next.line));
        let has_rows = !third.is_after_blank && !starts_low(&third.line);
        if is_plain && is_free && is_set(next) && is_set(third) {
            items[at].mark = Mark::Heading;
        } else if is_plain && item.is_after_blank && stands_out && has_rows {
            doubtful.push(at);
        }
    }
    // Capitals, or a blank line below, may be chance in a file with no other heading.
    if doubtful.len() > 1 || items.iter().any(|item| item.mark == Mark::Heading) {
        doubtful.into_iter().for_each(|at| items[at].mark = Mark::Heading);
    }
}

/// Mends the keys that read one way on their own line, and another among their neighbours.
pub fn rekey(items: &mut [Item]) {
    fn at_end(line: &str) -> Option<(Keys, &str)> {
        let (text, keys) = line.split_once("....").or_else(|| line.split_once(". . ."))?;
        Some((keys::in_cell(keys.trim_start_matches(['.', ' ']))?, text.trim_end()))
    }
    fn before_dash(line: &str) -> Option<(i64, &str)> {
        let (key, text) = ["- ", "– ", "— "].iter().find_map(|dash| line.split_once(dash))?;
        Some((key.trim().parse().ok()?, text))
    }
    // "Rope ...... 1-3". With no range among them, such numbers are as likely prices or pages.
    let are_at_ends = items.iter().take(20).filter_map(|item| at_end(&item.line)).any(|it| it.0.is_range());
    let numbered = items.iter().map(|item| item.line.as_str()).filter(|it| it.starts_with(char::is_numeric));
    let are_pairs = keys::count_in_pairs(numbered);
    // In "+1 sword" the number is a bonus. Keys with signs pass through zero.
    let have_signs = items.iter().flat_map(|item| &item.keys).any(|keys| keys.contains(0));
    for at in 0..items.len() {
        let Item { keys, text, line, .. } = &items[at];
        let step = |at: usize, key| items.get(at).and_then(|it| before_dash(&it.line)?.0.checked_sub(key));
        // Where the rows count 1, 2, 3, the dash in "2 - 20 arrows" or "2- Bats" is only punctuation.
        let is_open = keys.as_ref().is_none_or(|keys| keys.contains(0));
        let is_last = at + 1 == items.len() && (is_open || !starts_high(text));
        let counts = |key| step(at + 1, key) == Some(1) || (is_last && step(at.max(1) - 1, key) == Some(-1));
        let dashed = before_dash(line).filter(|it| counts(it.0));
        let single = keys::split_pair(line).filter(|_| are_pairs).or(dashed);
        let mended = single.map(|it| (Keys::single(it.0), it.1)).or(at_end(line).filter(|_| are_at_ends));
        (items[at].keys, items[at].text) = match mended {
            // The keys came from a cell or a list marker.
            _ if keys.is_some() && text == line => continue,
            Some((keys, text)) => (Some(keys), text.to_owned()),
            None if !have_signs && line.starts_with(['+', '-', '−']) => (None, line.clone()),
            None => continue,
        };
    }
}
