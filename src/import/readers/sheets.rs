//! Cuts lines of cells, from any format, into grids and the titles above them.

use super::{items, lines};
use crate::import::block::{Block, Grid, Item, Line, Mark, Setting};
use crate::import::headers::{self, has_known_name, tops_numbers};
use crate::import::{cell, input::Input, keys, layout, title::caption};

/// How far down a header can be.
const MOST_TITLE_LINES: usize = 20;

/// The blocks in lines that may be blank, titles, or of several tables.
pub fn blocks(lines: Vec<Line>, header: Option<bool>, setting: Setting, input: &mut Input) -> Vec<Block> {
    let (mut lines, mut is_blank) = (lines, false);
    lines.retain_mut(|line| {
        line.is_after_blank |= std::mem::replace(&mut is_blank, line.filled() == 0);
        !is_blank
    });
    let (mut parts, mut lines) = (vec![(None, Vec::new())], lines.into_iter());
    while let (Some(line), Some((_, above))) = (lines.next(), parts.last_mut()) {
        if let Some(names) = layout::named_in(line.cell(0)) {
            let names = Vec::from_iter([names].into_iter().chain(line.texts().skip(1))).join(",");
            parts.push((Some(Block::Layouts(line.number, names)), Vec::new()));
        } else if line.is_lone() && caption(line.cell(0)).is_some() {
            parts.push((Some(Block::Caption(line.cell(0).into())), Vec::new()));
        } else if is_next_header(above, &line, lines.as_slice()) {
            let cause = "was taken for the header of another table. If it is a row, close the gap above it.";
            if !has_known_name(&line) {
                input.warn(line.number, line.cell(0), cause);
            }
            let heading = above.pop_if(|line| line.filled() == 1 && !line.is_keyed());
            parts.push((None, heading.into_iter().chain([line]).collect()));
        } else {
            above.push(line);
        }
    }
    // A sheet's only table goes by the sheet's name.
    let is_named = parts.len() == 1 && setting == Setting::Alone;
    let mut blocks = Vec::new();
    for (label, mut lines) in parts {
        let is_named = is_named || matches!(label, Some(Block::Caption(_)));
        blocks.extend(label);
        drop_blank_columns(&mut lines);
        if let Some(items) = as_list(&lines, setting) {
            blocks.extend(lines::blocks(items, setting, input));
            continue;
        }
        let titles = titles_above(&lines, header, input);
        for line in lines.drain(..titles) {
            let block = if line.filled() == 1 && !is_named { Block::Caption } else { Block::Prose };
            blocks.push(block(line.cells.join(" ").trim().into()));
        }
        blocks.push(Block::Grid(Grid { lines, has_header: header.filter(|_| titles == 0), setting }));
    }
    blocks
}

fn drop_blank_columns(lines: &mut [Line]) {
    let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
    let used: Vec<_> = (0..width).map(|at| lines.iter().any(|line| !line.cell(at).is_empty())).collect();
    for (line, mut used) in lines.iter_mut().map(|line| (line, used.iter())) {
        line.cells.retain(|_| used.next() == Some(&true));
    }
}

/// The items of a grid that is only a list: one column with no header, or cells such as "1. Tall | 4. Thin".
fn as_list(lines: &[Line], setting: Setting) -> Option<Vec<Item>> {
    let has_key = |it: &str| keys::split(it).is_some_and(|(_, rest)| rest.starts_with(char::is_alphabetic));
    let is_row = |it: &str| !it.starts_with('+') && has_key(it);
    let (title, rest) = lines.split_at(lines.iter().take(1).filter(|line| !line.texts().all(is_row)).count());
    if rest.iter().all(|line| line.texts().all(is_row)) {
        let cells = rest.iter().flat_map(|it| it.texts().map(|text| Item::new(it.number, text, Mark::Cell)));
        let mut items: Vec<_> = cells.collect();
        items.sort_by_key(|item| item.keys.as_ref().map(|keys| keys.lowest()));
        if keys::chained(&Vec::from_iter(items.iter().filter_map(|item| item.keys.clone()))) == 1.0 {
            items.splice(..0, title.iter().map(|it| Item::new(it.number, it.cell(0), Mark::Cell)));
            return Some(items);
        }
    }
    let is_bare = lines.iter().all(Line::is_lone) && !lines.iter().take(3).any(has_known_name);
    ((is_bare && setting == Setting::Alone) || lines.is_empty()).then_some(())?;
    let blank = |line: &Line| line.is_after_blank.then_some((line.number, ""));
    let mut items =
        items::of_lines(lines.iter().flat_map(|it| [blank(it), Some((it.number, it.cell(0)))]).flatten());
    items.iter_mut().filter(|item| item.mark == Mark::Plain).for_each(|item| item.mark = Mark::Cell);
    Some(items)
}

/// Whether `line` is the header of another table: a die above keys that start over, or names that a blank
/// line parts from a whole table above.
fn is_next_header(above: &[Line], line: &Line, below: &[Line]) -> bool {
    let ([.., before, last], [next, ..]) = (above, below) else { return false };
    let has_gap = line.is_after_blank || (last.is_after_blank && last.filled() == 1);
    let (is_set_off, name) = (has_gap && !next.is_after_blank, line.cell(0));
    let may_be_die = name.len() <= 20 && name.contains(char::is_alphabetic) && next.is_keyed();
    if !(is_set_off || may_be_die) || line.filled() < 2 || line.is_keyed() {
        return false;
    }
    let start = &above[..above.len().min(MOST_TITLE_LINES)];
    let full = start.iter().position(|line| line.filled() > 1);
    let at = start.iter().position(has_known_name).or(full).unwrap_or(0);
    let (old, rows) = (&start[at], &start[at + 1..]);
    if may_be_die && headers::is_roll(line.cell(0)) && (last.is_keyed() || before.is_keyed()) {
        return old.cells != line.cells || rows.first().is_some_and(|first| first.cell(0) == next.cell(0));
    }
    // What is not a table may be credits, such as "Author, Sam" and "Version, 2".
    let (is_named, is_wide) = (has_known_name(old), rows.len() > 1 && line.filled() <= old.filled());
    let signs = [is_named, is_wide, tops_numbers(old, rows)].into_iter().filter(|&sign| sign).count();
    let is_table = old.is_keyed() || signs > 1 || (is_named && at == 0 && !has_known_name(line));
    let is_value =
        |it: &str| cell::is_amount(it) || next.texts().chain(last.texts()).any(|value| value == it);
    let has_names = line.texts().any(headers::is_common) || tops_numbers(line, below);
    let is_new = old.cells != line.cells || last.filled() == 1;
    is_set_off && is_table && has_names && is_new && !line.texts().any(is_value)
}

/// How many lines at the top are titles and credits. They end at the line that is most like a header.
fn titles_above(lines: &[Line], has_header: Option<bool>, input: &mut Input) -> usize {
    let lines = &lines[..lines.len().min(MOST_TITLE_LINES)];
    let full = lines.iter().position(|line| line.filled() > 1 || line.is_keyed()).unwrap_or(0);
    let end = lines.iter().position(|line| line.is_keyed() && line.filled() > 1).unwrap_or(lines.len());
    let likeness = |at: usize| {
        let (line, first) = (&lines[at], &lines[full]);
        let is_widest = lines[..at].iter().all(|above| above.filled() < line.filled());
        let is_sealed =
            has_header == Some(true) || first.counts_across() || (at > full + 1 && has_known_name(first));
        match (has_known_name(line), tops_numbers(line, &lines[at + 1..])) {
            _ if is_sealed && !is_widest => 0,
            (true, has_numbers) if has_numbers || is_widest => 2 + u8::from(has_numbers),
            (_, true) => u8::from(at == full || line.is_after_blank || line.texts().any(headers::is_common)),
            _ => 0,
        }
    };
    let best = (full..end).rev().max_by_key(|&at| likeness(at)).filter(|&at| likeness(at) > 0);
    // Lines with one cell are titles above a full table, but rows in a list where only some have a note.
    let is_sparse = end == lines.len() && lines.iter().filter(|it| it.is_lone()).count() * 2 >= lines.len();
    let start = best.unwrap_or(if is_sparse || has_header == Some(false) { 0 } else { full });
    for line in &lines[..start] {
        let is_lone = line.filled() == 1 && (best.is_some() || end < lines.len());
        let say = if is_lone || has_known_name(&lines[start]) { Input::note } else { Input::warn };
        say(input, line.number, line.cell(0), "was taken for a title. If it is a row, put a header above.");
    }
    start
}
