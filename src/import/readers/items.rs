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
        let fits =
            near(-1).is_empty() || is_rule(near(-1)) && at == 1 || near(1).len().abs_diff(near(0).len()) <= 1;
        // A rule may only part one row from the next, and "1. Ambush" may be underlined and still be a row.
        let is_underlined = is_rule(near(1))
            && fits
            && !is_rule(near(3))
            && !is_rule(near(-1)) | (at == 1)
            && keys::split(near(0)).is_none();
        let drawn = framed(near(0)).filter(|_| is_after_blank && framed(near(1)).is_none());
        let (line, mark) =
            match (near(0), drawn.or(near(0).strip_prefix("# ")).or(near(0).strip_prefix("## "))) {
                (line, _) if is_rule(line) || line.starts_with("```") => ("", Mark::Plain),
                (_, Some(name)) => (name, Mark::Heading),
                (line, _) if bulleted(line).is_some() => (bulleted(line).unwrap_or(line), Mark::Bullet),
                (line, _) if is_underlined || title::caption(line).is_some() => (line, Mark::Heading),
                (line, _) if written.starts_with("  ") || written.starts_with('\t') => (line, Mark::Indented),
                (line, _) => (line, Mark::Plain),
            };
        // "d6 Names: 1. Ada 2. Bo" has its title and its rows on one line.
        let parts =
            line.split_once(": ").filter(|(_, rows)| rows.starts_with("1. ") && rows.contains(" 2. "));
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
        let is_plain =
            matches!(item.mark, Mark::Plain) && !is_finished(&item.line) && !starts_low(&item.line);
        let is_free = item.is_after_blank
            || at == 0
            || items[at - 1].line.len() < 30
            || is_finished(&items[at - 1].line);
        let stands_out = next.is_after_blank || (is_in_capitals(&item.line) && !is_in_capitals(&next.line));
        if is_plain && is_free && is_set(next) && is_set(third) {
            items[at].mark = Mark::Heading;
        } else if is_plain
            && item.is_after_blank
            && stands_out
            && !third.is_after_blank
            && !starts_low(&third.line)
        {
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
    let numbered =
        || items.iter().map(|item| item.line.as_str()).filter(|it| it.starts_with(char::is_numeric));
    // "Rope ...... 1-3". With no range among them, such numbers are as likely prices or pages.
    let are_at_ends = items.iter().take(20).filter_map(|item| at_end(&item.line)).any(|it| it.0.is_range());
    // Where the rows count 1, 2, 3, the dash in "2 - 20 arrows" or "2- Bats" is only punctuation.
    let have_dashes = numbered()
        .take(3)
        .zip(1..)
        .filter(|(line, at)| before_dash(line).is_some_and(|it| it.0 == *at))
        .count()
        >= numbered().take(3).count().max(2);
    let are_pairs = keys::count_in_pairs(numbered());
    // In "+1 sword" the number is a bonus. Keys with signs pass through zero.
    let have_signs = items.iter().flat_map(|item| &item.keys).any(|keys| keys.contains(0));
    for item in items.iter_mut().filter(|item| item.keys.is_none() || item.text != item.line) {
        let single = keys::split_pair(&item.line)
            .filter(|_| are_pairs)
            .or(before_dash(&item.line).filter(|_| have_dashes));
        match single
            .map(|(key, text)| (Keys::single(key), text))
            .or(at_end(&item.line).filter(|_| are_at_ends))
        {
            Some((keys, text)) => (item.keys, item.text) = (Some(keys), text.to_owned()),
            None if !have_signs && item.line.starts_with(['+', '-', '−']) => {
                (item.keys, item.text) = (None, item.line.clone())
            }
            None => {}
        }
    }
}
