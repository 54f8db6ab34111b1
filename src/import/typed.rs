//! The marks of plain text: blank lines, rules, bullets, indents and headings.

use super::facing::Numbered;
use super::list::{Item, Mark, is_keyed};
use super::title::{framed, is_in_capitals};
use super::wrapping::{WRAPPED_LENGTH, breaks_off, is_finished};

const BULLETS: [&str; 10] = ["- ", "* ", "•", "· ", "◦", "▪", "●", "‣", "■ ", "\u{f0b7}"];

/// Whether a line is only dashes or the like.
pub fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.chars().all(|c| "-=_*|:+ \t".contains(c)) && line.contains(['-', '=', '_', '*'])
}

/// Whether a line is the fence around text that was copied from a chat or a web page.
pub fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// The lines that have words, without their marks.
pub fn items<'a>(lines: &[Numbered<'a>]) -> Vec<Item<'a>> {
    let mut items = Vec::with_capacity(lines.len());
    let mut is_after_blank = true;
    for (at, &(number, written)) in lines.iter().enumerate() {
        let line = written.trim();
        if line.is_empty() || is_rule(line) || is_fence(line) {
            is_after_blank = true;
        } else if !line.starts_with("### ") {
            let is_marked = !line.starts_with(char::is_alphanumeric);
            let bulleted =
                is_marked.then(|| BULLETS.iter().find_map(|bullet| line.strip_prefix(bullet))).flatten();
            let (mark, line) = match (framed(line), bulleted) {
                (Some(name), _) if is_after_blank && is_above_plain(&lines[at + 1..]) => {
                    (Mark::Heading, name)
                }
                (_, Some(text)) => (Mark::Bullet, text.trim_start()),
                _ if is_underlined(lines, at) => (Mark::Heading, line),
                _ if written.starts_with("  ") || written.starts_with('\t') => (Mark::Indented, line),
                _ => (Mark::None, line),
            };
            let item = Item::new(number, line);
            // "1. Ambush" may be underlined, and still be a row.
            let mark = if mark == Mark::Heading && item.keyed.is_some() { Mark::None } else { mark };
            if !line.is_empty() {
                items.push(Item { mark, is_after_blank: std::mem::take(&mut is_after_blank), ..item });
            }
        }
    }
    if !is_keyed(&items, false) {
        mark_headings(&mut items);
    }
    items
}

fn is_above_plain(below: &[Numbered]) -> bool {
    below
        .iter()
        .map(|line| line.1.trim())
        .find(|line| !line.is_empty())
        .is_some_and(|line| framed(line).is_none())
}

/// Whether a rule below a line marks it out, and does not just part it from the next row.
fn is_underlined(lines: &[Numbered], at: usize) -> bool {
    let line = |at: usize| lines.get(at).map_or("", |line| line.1.trim());
    if !is_rule(line(at + 1)) {
        return false;
    }
    let fits = line(at + 1).len().abs_diff(line(at).chars().count()) <= 1;
    let above = |steps: usize| at.checked_sub(steps).map_or("", line);
    let stands_out = if is_rule(above(1)) { above(2).is_empty() } else { above(1).is_empty() || fits };
    let has_rows = !is_rule(line(at + 3)) && (at + 2..=at + 3).any(|at| !line(at).is_empty());
    has_rows && stands_out
}

/// Finds the lines that only their neighbours show to be headings, in a list without keys.
fn mark_headings(items: &mut [Item]) {
    let mut doubtful = Vec::new();
    for at in 0..items.len() {
        let [item, next, rest @ ..] = &items[at..] else { break };
        let above = at.checked_sub(1).map(|above| items[above].line);
        let is_plain = item.mark == Mark::None && item.keyed.is_none();
        if !is_plain || is_finished(item.line) || item.line.starts_with(char::is_lowercase) {
            continue;
        }
        let ends_row = |line: &str| is_finished(line) || (line.len() < WRAPPED_LENGTH && !breaks_off(line));
        let is_set_off = item.is_after_blank;
        let is_inset = |item: &Item| item.mark == Mark::Indented && item.line.starts_with(char::is_uppercase);
        let tops_inset = is_inset(next) && rest.first().is_some_and(is_inset) && ends_row(item.line);
        let tops_list =
            (next.mark == Mark::Bullet || tops_inset) && (is_set_off || above.is_some_and(ends_row));
        let tops_block =
            rest.first().is_some_and(|third| !third.is_after_blank && third.mark != Mark::Indented)
                && next.mark == Mark::None
                && !rest[0].line.starts_with(char::is_lowercase);
        let stands_out = next.is_after_blank || (is_in_capitals(item.line) && !is_in_capitals(next.line));
        let follows_heading = at > 0 && items[at - 1].mark == Mark::Heading;
        if tops_list && !follows_heading {
            items[at].mark = Mark::Heading;
        } else if is_set_off && tops_block && stands_out && !follows_heading {
            if at == 0 && next.is_after_blank {
                items[at].mark = Mark::Heading;
            } else {
                doubtful.push(at);
            }
        }
    }
    // Capitals, or a blank line below, may be chance in a file with no other heading.
    if doubtful.len() > 1 || items.iter().any(|item| item.mark == Mark::Heading) {
        doubtful.into_iter().for_each(|at| items[at].mark = Mark::Heading);
    }
}
