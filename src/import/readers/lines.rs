//! Cuts the items of a plain text into lists and the titles above them.

use crate::import::block::{Block, Item, Mark, Setting, have_keys};
use crate::import::title::{self, LONGEST_LINE, Title};
use crate::import::words::{after, is_finished, is_in_capitals, starts_low};
use crate::import::{cell, decide::Fit, headers, layout, layouts::title_fit, source::Source};

pub fn blocks(mut items: Vec<Item>, setting: Setting, source: &mut Source) -> Vec<Block> {
    let mut layouts: Vec<_> = items.extract_if(.., |item| layout::named_in(&item.line).is_some()).collect();
    drop_page_breaks(&mut items, source);
    for item in items.iter().filter(|item| item.keys.is_none()) {
        // "1/2 a loaf" is no date.
        let first = item.line.split_whitespace().next().filter(|it| it.len() > 3 || item.line.contains('\t'));
        first
            .filter(|it| cell::is_date(it))
            .inspect(|date| source.warn(item.number, date, cell::DATE_ADVICE));
    }
    let parts: Vec<_> = table_starts(&items).iter().rev().map(|&start| items.split_off(start)).collect();
    let (mut blocks, count) = (Vec::new(), parts.len());
    for (index, part) in parts.into_iter().rev().enumerate().filter(|(_, part)| !part.is_empty()) {
        let chosen = layouts.extract_if(.., |item| item.number < part[part.len() - 1].number);
        blocks.extend(
            chosen.filter_map(|it| Some(Block::Layouts(it.number, layout::named_in(&it.line)?.into()))),
        );
        add_table(part, index == 0 && count > 1, setting, &mut blocks, source);
    }
    blocks
}

fn follows(above: &Item, below: &Item) -> bool {
    above.keys.as_ref().zip(below.keys.as_ref()).is_some_and(|(above, below)| above.is_followed_by(below))
}

/// Leaves out what a page break put between two rows: its number, its heading and the title again.
fn drop_page_breaks(items: &mut Vec<Item>, source: &mut Source) {
    let (mut dropped, mut header, mut at) = (vec![false; items.len()], "", 0);
    while let Some(row) = items.get(at) {
        header = if row.keys.is_none() && title::with_die(&row.line).is_some() { &row.line } else { header };
        let ahead = items[at + 1..].iter().take(8).position(|next| follows(row, next));
        let is_number =
            |item: &Item| item.line.trim_matches([' ', '-', '–']).parse::<u32>().is_ok_and(|it| it > 1);
        let is_repeat =
            |item: &Item| !header.is_empty() && after(&item.line, header).is_some_and(|it| it.len() < 16);
        let is_head = |line: &str| {
            after(line, "page ")
                .or(after(line, "chapter "))
                .is_some_and(|it| it.starts_with(char::is_numeric))
                || (is_in_capitals(line) && line.contains(" | "))
        };
        let is_sign = |item: &Item| is_number(item) || is_repeat(item) || is_head(&item.line);
        // Where keys have lines to themselves, the next line is the row's text.
        let between = at + 1 + usize::from(row.text.is_empty())..at + 1 + ahead.unwrap_or(0);
        // Once the page has broken, a line that does not carry the row on belongs to the page too.
        for index in between.clone().skip_while(|&index| !is_sign(&items[index])) {
            let item = &items[index];
            dropped[index] =
                is_sign(item) || (item.keys.is_none() && !starts_low(&item.line) && !is_finished(&item.line));
            if dropped[index] && !is_repeat(item) {
                source.warn(
                    item.number,
                    &item.line,
                    "looks like a page number or a page's heading, and was left out.",
                );
            }
        }
        at = between.end;
    }
    let mut dropped = dropped.into_iter();
    items.retain(|_| dropped.next() != Some(true));
}

/// Whether a line is a header such as "d6", "d6 Result" or "text", which leaves the naming to the line above.
fn is_header(line: &str) -> bool {
    let name = title::with_die(line).map_or(line.to_owned(), |title| title.name);
    name.is_empty() || headers::TEXT.has(&name)
}

/// A table starts at a heading, at a title after a blank line, and where the keys start over.
fn table_starts(items: &[Item]) -> Vec<usize> {
    let (mut starts, mut keyed) = (vec![0], Vec::<usize>::new());
    let lowest = |at: usize| items.get(at).and_then(|item| Some(item.keys.as_ref()?.lowest()));
    let is_double_spaced = items.iter().all(|item| item.is_after_blank);
    for (at, item) in items.iter().enumerate() {
        let (start, below, last) = (starts[starts.len() - 1], &items[at + 1..], keyed.last().copied());
        let goes_on = |lines| {
            last.is_some_and(|last| {
                below
                    .iter()
                    .take(lines)
                    .find(|it| it.keys.is_some())
                    .is_some_and(|it| follows(&items[last], it))
            })
        };
        let is_set_off = item.is_after_blank && (!is_double_spaced || lowest(at + 1).is_some());
        let is_labelled =
            is_set_off && last.is_none() && item.line.ends_with(':') && items[start].line.ends_with(':');
        let may_be_title = is_set_off || (last.is_some() && lowest(at + 1).is_some_and(|key| key <= 2));
        let is_title = |at: usize| {
            items[at].is_after_blank
                || title::with_die(&items[at].line).is_some()
                || (!starts_low(&items[at].line) && !is_finished(&items[at].line) && lowest(at + 1).is_some())
        };
        let new_start = match (lowest(at), last) {
            _ if at == start || below.is_empty() || goes_on(if item.keys.is_some() { 1 } else { 5 }) => None,
            (Some(key @ ..=1), Some(last)) if keyed.len() > 1 && key != 0 && lowest(last) > Some(key) => {
                have_keys(&items[start..at], false)
                    .then(|| (last + 1..at).find(|&at| is_title(at)).unwrap_or(at))
            }
            (None, _) if at > start + 1 || !is_header(&item.line) => (item.mark == Mark::Heading
                || is_labelled
                || (may_be_title && opens_table(&item.line, below)))
            .then_some(at),
            _ => None,
        };
        starts.extend(new_start.inspect(|_| keyed.clear()));
        keyed.extend(item.keys.is_some().then_some(at));
    }
    starts
}

/// Whether a line with a die is the title of those below it, and no row such as "2d6 wolves".
fn opens_table(line: &str, below: &[Item]) -> bool {
    let rows = || below.chunk_by(|_, next| !next.is_after_blank).next().unwrap_or_default();
    let fit =
        || title_fit(line, &Vec::from_iter(rows().iter().take(20).map(|row| &*row.line)), rows().len(), "");
    let has_keys = below.iter().take(5).any(|item| item.keys.is_some());
    title::with_die(line).is_some()
        && (has_keys || line.ends_with(':') || is_header(line) || fit() >= Fit::Likely)
}

/// Adds one table's list, after the lines that are surely no rows of it.
fn add_table(
    mut items: Vec<Item>,
    is_preface: bool,
    setting: Setting,
    blocks: &mut Vec<Block>,
    source: &mut Source,
) {
    let has_die =
        items.iter().take(3).any(|item| item.keys.is_none() && Title::parse(&item.line).die.is_some());
    // "100 Rumours" above "1. ..." is a title.
    let is_count = items.len() > 3 && items[1].line.starts_with("1.") && follows(&items[1], &items[2]);
    let is_table =
        |&at: &usize| (at == 0 || has_die || at + 1 < items.len()) && have_keys(&items[at..], has_die);
    let keyed = (usize::from(is_count)..items.len()).find(|&at| items[at].keys.is_some()).filter(is_table);
    let keyed = keyed.filter(|&at| at <= 3 || items.len() - at >= at / 4);
    let heads = keyed.unwrap_or_else(|| heads_of_unkeyed(&items));
    if heads == items.len() || (is_preface && keyed.is_none() && !has_die && (heads == 0 || items.len() == 2))
    {
        let say = if items.len() > 2 { Source::warn } else { Source::note };
        return say(source, items[0].number, &items[0].line, "is in no table, and was left out.");
    }
    let heads: Vec<_> = items.drain(..heads).collect();
    let name = heads.iter().find(|head| head.line.len() <= LONGEST_LINE && !is_header(&head.line));
    let die = heads.iter().rev().find_map(|head| title::with_die(&head.line)?.die);
    let caption = name.map_or("", |name| name.line.trim_end_matches(':'));
    blocks.push(Block::Caption(
        die.filter(|_| Title::parse(caption).die.is_none())
            .map_or(caption.into(), |die| format!("{die} {caption}")),
    ));
    let rest: Vec<_> =
        heads.iter().filter(|head| name.is_none_or(|name| name.number != head.number)).collect();
    blocks.push(Block::Prose(Vec::from_iter(rest.iter().map(|head| &*head.line)).join(" ")));
    for head in rest.iter().rev().take_while(|head| !is_finished(&head.line) && !head.line.ends_with(':')) {
        if !is_header(&head.line) && !headers::is_first_roll(&head.line) {
            source.warn(head.number, &head.line, "stands above the first row, and was left out.");
        }
    }
    let last_row = items.iter().rposition(|item| item.keys.is_some()).filter(|_| keyed.is_some());
    let after = last_row.map_or(items.len(), |at| at + 1 + usize::from(items[at].text.is_empty()));
    if let Some(end) = (after..items.len()).find(|&at| items[at].is_after_blank) {
        source.warn(
            items[end].number,
            &items[end].line,
            "has no key and stands apart, so it was left out with all below.",
        );
        items.truncate(end);
    }
    // Blank lines may part a list into groups, whose first lines are headings.
    let leads_group = |lines: &&[Item]| {
        lines
            .iter()
            .zip([true, false, false])
            .all(|(it, is_first)| it.is_after_blank == is_first && !starts_low(&it.line))
    };
    if let Some([first, ..]) =
        items.windows(3).skip(1).find(leads_group).filter(|it| keyed.is_none() && it[0].mark != Mark::Bullet)
    {
        source.warn(
            first.number,
            &first.line,
            "was taken for a row. If it is a title, write \"Table:\" before it.",
        );
    }
    let starts_with_row = keyed.is_some() || !heads.is_empty() || items[0].mark == Mark::Bullet;
    blocks.push(Block::List(items, starts_with_row, setting));
}

/// How many lines above a list without keys are marked as its title and its header.
fn heads_of_unkeyed(items: &[Item]) -> usize {
    let [first, second, rest @ ..] = items else { return (items[0].mark == Mark::Heading).into() };
    let stands_apart =
        !rest.is_empty() && second.is_after_blank && !rest.iter().any(|item| item.is_after_blank);
    let is_marked =
        first.mark == Mark::Heading || stands_apart || first.line.ends_with(':') || is_header(&first.line);
    let has_header = !rest.is_empty() && is_header(&second.line) && !is_header(&first.line);
    let bullet = items.iter().take(4).position(|item| item.mark == Mark::Bullet);
    bullet.unwrap_or(if has_header && (is_marked || title::with_die(&first.line).is_some()) {
        2
    } else {
        is_marked.into()
    })
}
