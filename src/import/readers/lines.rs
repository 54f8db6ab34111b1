//! Cuts the items of a plain text into lists and the titles above them.

use crate::import::block::{Block, Item, Mark, Setting, have_keys};
use crate::import::title::{self, LONGEST_LINE, Title};
use crate::import::words::{after, is_finished, is_in_capitals, starts_low};
use crate::import::{cell, decide::Fit, headers, input::Input, layout::named_in, layouts::title_fit};

pub fn blocks(mut items: Vec<Item>, setting: Setting, input: &mut Input) -> Vec<Block> {
    let mut layouts: Vec<_> = items.extract_if(.., |item| named_in(&item.line).is_some()).collect();
    drop_page_breaks(&mut items, input);
    for item in items.iter().filter(|item| item.keys.is_none()) {
        // "1/2 a loaf" is no date.
        let first = item.line.split_whitespace().next().filter(|it| it.len() > 3 || item.line.contains('\t'));
        if let Some(date) = first.filter(|it| cell::is_date(it)) {
            input.warn(item.number, date, cell::DATE_ADVICE);
        }
    }
    let parts: Vec<_> = table_starts(&items).iter().rev().map(|&start| items.split_off(start)).collect();
    let (mut blocks, count) = (Vec::new(), parts.len());
    for (index, part) in parts.into_iter().rev().enumerate().filter(|(_, part)| !part.is_empty()) {
        let chosen = layouts.extract_if(.., |item| item.number < part[part.len() - 1].number);
        blocks.extend(chosen.flat_map(|it| Some(Block::Layouts(it.number, named_in(&it.line)?.into()))));
        blocks.extend(table(part, index == 0 && count > 1, setting, input));
    }
    blocks
}

fn follows(above: &Item, below: &Item) -> bool {
    above.keys.as_ref().zip(below.keys.as_ref()).is_some_and(|(above, below)| above.is_followed_by(below))
}

/// Leaves out what a page break put between two rows: its number, its heading and the title again.
fn drop_page_breaks(items: &mut Vec<Item>, input: &mut Input) {
    let (mut dropped, mut header, mut at) = (vec![false; items.len()], "", 0);
    while let Some(row) = items.get(at) {
        header = if row.keys.is_none() && title::with_die(&row.line).is_some() { &row.line } else { header };
        let ahead = items[at + 1..].iter().take(8).position(|next| follows(row, next));
        let is_repeat =
            |it: &Item| !header.is_empty() && after(&it.line, header).is_some_and(|it| it.len() < 16);
        let is_sign = |item: &Item| is_repeat(item) || is_page_mark(&item.line);
        // Where keys have lines to themselves, the next line is the row's text.
        let between = at + 1 + usize::from(row.text.is_empty())..at + 1 + ahead.unwrap_or(0);
        // Once the page has broken, a line that does not carry the row on belongs to the page too.
        for index in between.clone().skip_while(|&index| !is_sign(&items[index])) {
            let item = &items[index];
            let is_stray = item.keys.is_none() && !starts_low(&item.line) && !is_finished(&item.line);
            dropped[index] = is_sign(item) || is_stray;
            if dropped[index] && !is_repeat(item) {
                input.warn(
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

/// Whether a line is a page's number or its running head.
fn is_page_mark(line: &str) -> bool {
    let numbered = after(line, "page ").or(after(line, "chapter "));
    numbered.is_some_and(|rest| rest.starts_with(char::is_numeric))
        || line.trim_matches([' ', '-', '–']).parse::<u32>().is_ok_and(|page| page > 1)
        || (is_in_capitals(line) && line.contains(" | "))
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
        let next = below.iter().take(if item.keys.is_some() { 1 } else { 5 }).find(|it| it.keys.is_some());
        let goes_on = last.zip(next).is_some_and(|(last, next)| follows(&items[last], next));
        let is_set_off = item.is_after_blank && (!is_double_spaced || lowest(at + 1).is_some());
        let is_label =
            is_set_off && last.is_none() && item.line.ends_with(':') && items[start].line.ends_with(':');
        let may_be_title = is_set_off || (last.is_some() && lowest(at + 1).is_some_and(|key| key <= 2));
        let is_name = |line: &str| !starts_low(line) && !is_finished(line);
        let has_die = |at: usize| title::with_die(&items[at].line).is_some();
        let is_title = |at: usize| {
            items[at].is_after_blank || has_die(at) || (is_name(&items[at].line) && lowest(at + 1).is_some())
        };
        let opens =
            || item.mark == Mark::Heading || is_label || (may_be_title && opens_table(&item.line, below));
        let new_start = match (lowest(at), last) {
            _ if at == start || below.is_empty() || goes_on => None,
            (Some(key @ ..=1), Some(last)) if keyed.len() > 1 && key != 0 && lowest(last) > Some(key) => {
                have_keys(&items[start..at], false)
                    .then(|| (last + 1..at).find(|&at| is_title(at)).unwrap_or(at))
            }
            (None, _) => ((at > start + 1 || !is_header(&item.line)) && opens()).then_some(at),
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
    let sample = || Vec::from_iter(rows().iter().take(20).map(|row| &*row.line));
    let is_sure = below.iter().take(5).any(|it| it.keys.is_some()) || line.ends_with(':') || is_header(line);
    title::with_die(line).is_some()
        && (is_sure || title_fit(line, &sample(), rows().len(), "") >= Fit::Likely)
}

/// One table's list, after the lines that are surely no rows of it.
fn table(mut items: Vec<Item>, is_preface: bool, setting: Setting, input: &mut Input) -> Vec<Block> {
    let has_die = items.iter().take(3).any(|it| it.keys.is_none() && Title::parse(&it.line).die.is_some());
    // "100 Rumours" above "1. ..." is a title.
    let is_count = items.len() > 3 && items[1].line.starts_with("1.") && follows(&items[1], &items[2]);
    let is_table =
        |&at: &usize| (at == 0 || has_die || at + 1 < items.len()) && have_keys(&items[at..], has_die);
    let keyed = (usize::from(is_count)..items.len()).find(|&at| items[at].keys.is_some()).filter(is_table);
    let keyed = keyed.filter(|&at| at <= 3 || items.len() - at >= at / 4);
    let heads = keyed.unwrap_or_else(|| heads_of_unkeyed(&items));
    let is_slight = heads == 0 || (items.len() == 2 && title::caption(&items[0].line).is_none());
    let is_remark = is_preface && keyed.is_none() && !has_die && is_slight;
    if heads == items.len() || is_remark {
        let say = if items.len() > 2 { Input::warn } else { Input::note };
        say(input, items[0].number, &items[0].line, "is in no table, and was left out.");
        return Vec::new();
    }
    let [caption, prose] = caption_and_prose(items.drain(..heads).collect(), input);
    let last_row = items.iter().rposition(|item| item.keys.is_some()).filter(|_| keyed.is_some());
    let after = last_row.map_or(items.len(), |at| at + 1 + usize::from(items[at].text.is_empty()));
    let end = (after..items.len()).find(|&at| items[at].is_after_blank).unwrap_or(items.len());
    if let Some(Item { number, line, .. }) = items.drain(end..).next() {
        input.warn(number, &line, "has no key and stands apart, so it was left out with all below.");
    }
    // Blank lines may part a list into groups, whose first lines are headings.
    let has_gap_first = |lines: &[Item]| lines.iter().map(|it| it.is_after_blank).eq([true, false, false]);
    let leads_group = |lines: &&[Item]| has_gap_first(lines) && !lines.iter().any(|it| starts_low(&it.line));
    let group = items.windows(3).skip(1).find(leads_group).filter(|_| keyed.is_none());
    if let Some([Item { number, line, .. }, ..]) = group.filter(|lines| lines[0].mark != Mark::Bullet) {
        input.warn(*number, line, "was taken for a row. If it is a title, write \"Table:\" before it.");
    }
    let starts_with_row = keyed.is_some() || heads > 0 || items[0].mark == Mark::Bullet;
    vec![caption, prose, Block::List(items, starts_with_row, setting)]
}

/// What the lines above a list's first row say.
fn caption_and_prose(mut heads: Vec<Item>, input: &mut Input) -> [Block; 2] {
    let die = heads.iter().rev().find_map(|head| title::with_die(&head.line)?.die);
    let name = heads.extract_if(.., |head| head.line.len() <= LONGEST_LINE && !is_header(&head.line)).next();
    let name = name.as_ref().map_or("", |name| name.line.trim_end_matches(':'));
    let open = heads.iter().rev().take_while(|head| !is_finished(&head.line) && !head.line.ends_with(':'));
    for head in open.filter(|head| !is_header(&head.line) && !headers::is_first_roll(&head.line)) {
        input.warn(head.number, &head.line, "stands above the first row, and was left out.");
    }
    let caption = die.filter(|_| Title::parse(name).die.is_none()).map(|die| format!("{die} {name}"));
    let prose = Vec::from_iter(heads.iter().map(|head| &*head.line)).join(" ");
    [Block::Caption(caption.unwrap_or(name.into())), Block::Prose(prose)]
}

/// How many lines above a list without keys are marked as its title and its header.
fn heads_of_unkeyed(items: &[Item]) -> usize {
    let [first, second, rest @ ..] = items else { return (items[0].mark == Mark::Heading).into() };
    let is_apart = !rest.is_empty() && second.is_after_blank && !rest.iter().any(|it| it.is_after_blank);
    let is_marked =
        first.mark == Mark::Heading || is_apart || first.line.ends_with(':') || is_header(&first.line);
    let has_header = !rest.is_empty() && is_header(&second.line) && !is_header(&first.line);
    let bullet = items.iter().take(4).position(|item| item.mark == Mark::Bullet);
    let has_both = has_header && (is_marked || title::with_die(&first.line).is_some());
    bullet.unwrap_or(if has_both { 2 } else { is_marked.into() })
}
