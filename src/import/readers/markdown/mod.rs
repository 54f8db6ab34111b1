//! Markdown: its tables, its lists, its runs of numbered headings, and tables pasted into it as code.

mod dialects;
mod flatten;

use self::flatten::{Part, Role, Text};
use super::{items, lines, sheets};
use crate::import::block::{Block, Grid, Item, Line, Mark, Setting};
use crate::import::input::{Input, Result};
use crate::import::words::{Words, is_rule, starts_high, starts_low};
use crate::import::{keys, layout, purpose::ROLLING, title};
use crate::primitives::table::Keys;

pub fn read(text: &str, input: &mut Input) -> Result<Vec<Block>> {
    let parts = flatten::parts(&dialects::visible(text));
    // `callout` is where the open callout starts among the blocks.
    let (mut at, mut blocks, mut callout) = (0, Vec::new(), None);
    while let Some(part) = parts.get(at) {
        at += 1;
        let line = match part {
            Part::Text(line) => line,
            Part::Grid(lines) => {
                blocks.extend(grid_blocks(lines.clone(), Setting::InProse, input)?);
                continue;
            }
            // A callout with no table in it is an aside.
            Part::QuoteEnd => {
                let is_table = |block: &Block| matches!(block, Block::Grid(..) | Block::List(..));
                let start = callout.take().filter(|&at| !blocks[at..].iter().any(is_table));
                blocks.truncate(start.unwrap_or(usize::MAX));
                continue;
            }
        };
        let text = line.text.as_str();
        let title = text.strip_prefix("[!").and_then(|rest| rest.split_once(']'));
        // A label is a short name and a colon, as "Grey bag:" is.
        let is_short = text.ends_with(':') && text.split(' ').count() <= 3;
        let is_label = is_short && !ROLLING.are_in(text) && !Words("the, these, is, are, to").are_in(text);
        let is_caption = line.role == Role::Caption || is_label || title::caption(text).is_some();
        match (line.role, title, layout::named_in(text), blocks.last_mut()) {
            (Role::Heading(level), ..) => {
                let run = numbered_headings(&parts[at - 1..], level);
                let grid = run.map(|lines| Grid { lines, has_header: Some(true), setting: Setting::Aside });
                blocks.extend(grid.map(Block::Grid));
                blocks.push(Block::Heading(level, text.into()));
            }
            (Role::Code, ..) => blocks.extend(code_blocks(line, input)?),
            (_, Some((_, title)), ..) => {
                callout = Some(blocks.len());
                let title = title.trim_start_matches(['+', '-']).trim();
                blocks.extend((!title.is_empty()).then(|| Block::Caption(title.into())));
            }
            _ if text.starts_with('^') => blocks.push(Block::Anchor(text[1..].into())),
            (role, ..) if role == Role::Bullet || keys_of(line).is_some() => {
                let items = list_at(&parts[at - 1..]);
                at += items.len().max(1) - 1;
                blocks.push(Block::List(items, true, Setting::InProse));
            }
            (_, _, Some(names), _) => blocks.push(Block::Layouts(line.number, names.into())),
            _ if is_caption => blocks.push(Block::Caption(text.into())),
            (Role::Wrapped(_), .., Some(Block::Prose(above))) => above.extend([" ", text]),
            _ => blocks.push(Block::Prose(text.into())),
        }
    }
    Ok(blocks)
}

fn grid_blocks(mut lines: Vec<Line>, setting: Setting, input: &mut Input) -> Result<Vec<Block>> {
    lines.iter().try_for_each(|line| input.count_cells(line.number, line.cells.len(), line.cells.len()))?;
    let anchor = lines.pop_if(|line| line.filled() == 1 && line.cell(0).starts_with('^'));
    // Tables with no blank line between them reach us as one.
    lines.retain(|line| !is_rule(&line.cells.join("|")));
    let has_header = lines.first().map(|line| line.filled() > 0);
    let anchor = anchor.map(|line| Block::Anchor(line.cell(0)[1..].to_owned()));
    Ok(sheets::blocks(lines, has_header, setting, input).into_iter().chain(anchor).collect())
}

/// Code may be a table if it has keys.
fn code_blocks(code: &Text, input: &mut Input) -> Result<Vec<Block>> {
    let lines =
        || (code.number..).zip(code.text.lines().map(str::trim)).filter(|it| !it.1.starts_with("```"));
    let start = || lines().map(|(_, line)| line).filter(|line| !line.is_empty()).take(20);
    let keys = Vec::from_iter(start().flat_map(|it| Some(keys::split(it.trim_start_matches(['|', ' ']))?.0)));
    let splits = |&mark: &char| start().all(|it| it.contains(mark) && !(mark == ',' && it.contains(", ")));
    let cells = |mark| lines().map(|(number, it)| Line::new(number, it.split(mark).map(str::trim))).collect();
    match ['|', '\t', ';', ','].into_iter().find(splits) {
        _ if keys::chained(&keys) == 0.0 => Ok(Vec::new()),
        Some(mark) => grid_blocks(cells(mark), Setting::Aside, input),
        None => Ok(lines::blocks(items::of_lines(lines()), Setting::Aside, input)),
    }
}

/// The keys that a line's list marker or text starts with.
fn keys_of(line: &Text) -> Option<Keys> {
    match line.role {
        Role::Numbered(number) => Some(Keys::single(number)),
        Role::Inner | Role::Code => None,
        _ => keys::split(&line.text).map(|(keys, _)| keys),
    }
}

/// An item for each line of the list that `parts` start with. "4-5. Bats" is no list item to Markdown, but it
/// is to its author. A list numbered "1. 1. 1." counts up, as it is shown.
fn list_at(parts: &[Part]) -> Vec<Item> {
    let lines = parts.iter().map_while(|part| if let Part::Text(line) = part { Some(line) } else { None });
    let (mut items, mut first, mut last, mut is_lazy) = (Vec::new(), None, None::<Keys>, true);
    for line in lines.take_while(|line| !line.text.starts_with('^')) {
        let (mut item, keys) = (Item::new(line.number, &line.text, Mark::Plain), keys_of(line));
        let (role, start) = first.get_or_insert((line.role, keys.clone())).clone();
        let is_next = item.keys.as_ref().zip(last.as_ref()).is_some_and(|it| it.1.is_followed_by(it.0));
        let is_range = item.keys.as_ref().is_some_and(Keys::is_range);
        let goes_on = role != Role::Bullet && keys.is_some() && (is_lazy || keys != start);
        match line.role {
            Role::Bullet if role == Role::Bullet => item.mark = Mark::Bullet,
            Role::Numbered(number) if goes_on => {
                let counted = last.as_ref().filter(|_| is_lazy && keys == start);
                item.keys = Some(Keys::single(counted.map_or(number, |it| it.highest().saturating_add(1))));
                (item.text, item.mark) = (line.text.clone(), Mark::Bullet);
            }
            Role::Opening if goes_on => {}
            Role::Caption if goes_on && (items.is_empty() || is_next || is_range) => {}
            Role::Wrapped(_) if !matches!(role, Role::Bullet | Role::Numbered(_)) => {}
            Role::Wrapped(_) | Role::Inner if is_next && (is_range || !starts_low(&item.text)) => {}
            // At the margin, it may be a remark on the whole list.
            Role::Wrapped(true) if role != Role::Bullet && starts_high(&line.text) => {}
            Role::Wrapped(_) | Role::Inner => item = Item { keys: None, mark: Mark::Inner, ..item },
            _ => break,
        }
        is_lazy &= keys == start || keys.is_none() || item.mark == Mark::Inner;
        last = item.keys.clone().or(last);
        items.push(item);
    }
    items::rekey(&mut items);
    items
}

/// The run of headings such as "### 1. Rope" and "### 2. Axe" that `parts` start with, as a grid with their
/// prose. Where most have tables of their own, they are only chapters.
fn numbered_headings(parts: &[Part], level: u8) -> Option<Vec<Line>> {
    let (mut lines, mut tables) = (Vec::<Line>::new(), 0);
    for part in parts {
        let Part::Text(Text { number, text, role }) = part else {
            tables += usize::from(matches!(part, Part::Grid(_)));
            continue;
        };
        match (*role, keys::split(text), lines.last_mut()) {
            (Role::Heading(own), Some((keys, name)), last)
                if own == level && last.is_none() == (keys.lowest() <= 1) =>
            {
                lines.push(Line::new(*number, [&keys.to_string(), name, ""]));
            }
            (Role::Heading(own), ..) if own <= level => break,
            (_, _, Some(Line { cells, .. })) => cells[2] = format!("{} {text}", cells[2]).trim().into(),
            _ => break,
        }
        tables += usize::from(*role == Role::Numbered(1));
    }
    let header = Line::new(lines.first()?.number, ["roll", "text", "description"]);
    (lines.len() > 1 && tables * 2 <= lines.len()).then(|| [vec![header], lines].concat())
}
