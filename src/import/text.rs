//! Plain-text lists, as typed or pasted from a PDF or a forum.

use super::draft::Draft;
use super::facing::{self, Numbered};
use super::heads::{self, LONGEST_TITLE, is_title, lone_or_plain};
use super::list::{self, Item, Mark};
use super::source::Source;
use super::title::Title;
use super::typed::is_rule;
use super::{ImportError, cell, header, markdown, orders, pages, rekey, sheet, typed, wrapping};
use crate::text::excerpt;

pub fn read(text: &str, source: &mut Source) -> Result<Vec<Draft>, ImportError> {
    let sample: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(50).collect();
    if text.lines().any(|line| is_rule(line) && line.contains('|')) {
        return markdown::read(text, source);
    }
    // Cells pasted from a spreadsheet have tabs between them, and so does "1<tab>Rats" from a PDF.
    let with_tabs = sample.iter().filter(|line| line.contains('\t')).count();
    let is_sheet = sample.iter().any(|line| line.matches('\t').count() > 1)
        || !sample.iter().any(|line| list::split_keys(line).is_some());
    let has_header = sample.first().is_some_and(|line| {
        let mut names = line.split([',', ';', '|', '\t']).map(header::column_name);
        names.clone().count() > 1 && names.any(|name| ["text", "weight", "roll"].contains(&name.as_str()))
    });
    if has_header || (is_sheet && with_tabs * 5 >= sample.len() * 4) {
        return sheet::read(text, source);
    }
    Ok(read_lines(&(1..).zip(text.lines()).collect::<Vec<_>>(), source))
}

/// Reads numbered lines that hold one table or several.
pub fn read_lines(lines: &[Numbered], source: &mut Source) -> Vec<Draft> {
    let mut parted = Vec::with_capacity(lines.len());
    for &(number, line) in lines {
        match heads::split_inline(line) {
            Some((title, rows)) => parted.extend([(number, ""), (number, title), (number, rows)]),
            None => parted.push((number, line)),
        }
    }
    read_items(typed::items(&facing::in_reading_order(&parted, source)), source)
}

pub fn read_items(mut items: Vec<Item>, source: &mut Source) -> Vec<Draft> {
    rekey::rekey(&mut items);
    pages::drop_furniture(&mut items, source);
    let has_keys = items.iter().any(|item| item.keyed.is_some());
    for item in items.iter().filter(|item| item.keyed.is_none()) {
        let first = item.line.split_whitespace().next().unwrap_or_default();
        // "1/2 a loaf" is no date.
        if cell::is_date(first) && (first.len() > 3 || (has_keys && item.line.contains('\t'))) {
            source.warn(item.number, cell::date_message(first));
        }
    }
    let starts = table_starts(&items);
    let ends = starts.iter().skip(1).copied().chain([items.len()]);
    let mut drafts: Vec<_> =
        starts.iter().zip(ends).filter_map(|(&start, end)| table(&items[start..end], source)).collect();
    let is_preface = |draft: &Draft| {
        let is_one_sentence = matches!(&draft.spec.rows[..], [row] if row.text.ends_with('.'));
        !draft.is_for_rolling && (draft.spec.name.is_empty() || is_one_sentence)
    };
    if drafts.len() > 1 && is_preface(&drafts[0]) {
        let preface = drafts.remove(0);
        if let [first, _, ..] = &preface.spec.rows[..] {
            source.warn(
                first.place.line.unwrap_or(1),
                "the lines above the first table have no title or keys, and were left out.",
            );
        }
    }
    drafts
}

/// A table starts at a title after a blank line, and where the keys start over.
fn table_starts(items: &[Item]) -> Vec<usize> {
    let mut starts = vec![0];
    let mut keyed: Vec<usize> = Vec::new();
    let is_double_spaced = items.iter().all(|item| item.is_after_blank);
    for (at, item) in items.iter().enumerate().skip(1) {
        let start = starts[starts.len() - 1];
        let next_keys = items.get(at + 1).and_then(Item::keys);
        if let Some((keys, text)) = &item.keyed {
            let last_keys = keyed.last().and_then(|&last| items[last].keys());
            let goes_on = next_keys.zip(last_keys).is_some_and(|(next, last)| list::follows(last, next));
            let is_set_off = items[at].is_after_blank
                || items[at - 1].keyed.is_none()
                || !text.starts_with(char::is_lowercase);
            let is_back = last_keys.is_some_and(|last| list::lowest(last) > list::lowest(keys));
            if keyed.len() > 1
                && is_back
                && list::lowest(keys) <= 1
                && is_set_off
                && !goes_on
                && at + 1 < items.len()
                && keys.spans()[0] != (0, 0)
                && list::is_keyed(&items[start..at], false)
            {
                let after_rows = keyed[keyed.len() - 1] + 1;
                let is_heading = |at: usize| {
                    at >= after_rows
                        && !items[at].line.starts_with(char::is_lowercase)
                        && !items[at].line.ends_with('.')
                };
                let title = (after_rows..at).find(|&at| items[at].is_after_blank || is_title(items[at].line));
                starts.push(title.unwrap_or(if is_heading(at - 1) { at - 1 } else { at }));
                keyed.clear();
            }
            keyed.push(at);
        } else {
            let last_keys = keyed.last().and_then(|&last| items[last].keys());
            let is_next_row_near = items[at + 1..]
                .iter()
                .take(5)
                .find_map(Item::keys)
                .zip(last_keys)
                .is_some_and(|(next, last)| list::follows(last, next));
            let tops_keys = next_keys.is_some_and(|keys| list::lowest(keys) <= 2) && last_keys.is_some();
            let is_set_off = items[at].is_after_blank && (!is_double_spaced || next_keys.is_some());
            let is_named = item.line.ends_with(':')
                && is_set_off
                && keyed.is_empty()
                && items[start].line.ends_with(':');
            if (is_set_off || tops_keys || item.mark == Mark::Heading)
                && !is_next_row_near
                && at + 1 < items.len()
                && (is_named || item.mark == Mark::Heading || heads::opens_table(&items[at..]))
                && !(at == start + 1 && lone_or_plain(item.line))
            {
                starts.push(at);
                keyed.clear();
            }
        }
    }
    starts
}

/// Warns where blank lines part a list into groups, whose first lines may be headings.
fn warn_of_groups(items: &[Item], source: &mut Source) {
    let is_row = |item: &Item| !item.is_after_blank && !item.line.starts_with(char::is_lowercase);
    let leads_group = |lines: &&[Item]| {
        lines[0].is_after_blank
            && lines[0].mark == Mark::None
            && !wrapping::is_finished(lines[0].line)
            && !lines[0].line.starts_with(char::is_lowercase)
            && lines[1..].iter().all(is_row)
    };
    if let Some([first, ..]) = items.windows(3).skip(1).find(leads_group) {
        heads::warn_of_row(first, source);
    }
}

fn table(items: &[Item], source: &mut Source) -> Option<Draft> {
    let first = items.first().filter(|first| first.mark != Mark::Heading || items.len() > 1)?;
    let titled = |item: &Item| Title::parse(item.line.trim_start_matches('#'));
    let has_die = items.iter().take(3).any(|item| item.keyed.is_none() && titled(item).die.is_some());
    // "100 Rumours" above "1. ..." is a title.
    let is_count = first
        .keys()
        .zip(items.get(1).and_then(Item::keys))
        .is_some_and(|(count, next)| list::lowest(count) > 2 && list::lowest(next) == 1);
    let first_row = items
        .iter()
        .enumerate()
        .skip(is_count.into())
        .find(|(_, item)| item.keyed.is_some())
        .map(|(at, _)| at);
    let (heads, rows) = match first_row
        .filter(|&at| at == 0 || has_die || at + 1 < items.len())
        .filter(|&at| list::is_keyed(&items[at..], has_die) && (at <= 3 || items.len() - at >= at / 4))
    {
        Some(at) => {
            let last_row = items.iter().rposition(|item| item.keyed.is_some()).unwrap_or(at);
            let has_text = items[last_row].keyed.as_ref().is_some_and(|(_, text)| !text.is_empty());
            let end = (last_row + 2 - usize::from(has_text)..items.len())
                .find(|&at| items[at].is_after_blank)
                .unwrap_or(items.len());
            if let Some(rest) = items.get(end) {
                source.warn(
                    rest.number,
                    format_args!(
                        "the text from \"{}\" on has no key and stands apart, so it was left out.",
                        excerpt(rest.line)
                    ),
                );
            }
            (&items[..at], list::keyed_rows(&items[at..end], source))
        }
        None => {
            let (heads, items) = heads::split_unkeyed(items, source);
            warn_of_groups(items, source);
            let mut rows = wrapping::unkeyed_rows(items, source);
            // A new page repeats the title.
            rows.retain(|row| {
                !heads.iter().any(|head| is_title(head.line) && pages::repeats(&row.text, head.line))
            });
            (heads, rows)
        }
    };
    let mut draft = Draft::new(rows, source.place(first.number));
    draft.is_for_rolling = draft.is_keyed();
    let titles: Vec<_> = heads.iter().rev().take(5).rev().map(|item| (item.line, titled(item))).collect();
    let die = titles
        .iter()
        .rev()
        .find(|(line, title)| title.die.is_some() && is_title(line))
        .and_then(|(_, title)| title.die.clone());
    let is_name = |line: &str| line.len() <= LONGEST_TITLE && !lone_or_plain(line) && !header::is_text(line);
    let named = titles.iter().find(|(line, _)| is_name(line));
    heads::warn_of_unused(heads, named.map(|(line, _)| *line), source);
    let name = named.map(|(_, title)| title.clone()).unwrap_or_default();
    draft.entitle(&Title { die, ..name });
    titles.iter().for_each(|(_, title)| draft.offer_die(title.die.as_ref()));
    draft.obey(&titles.iter().rev().flat_map(|(line, _)| orders::in_prose(line)).collect::<Vec<_>>());
    Some(draft)
}
