//! Plain text that was set in columns side by side, put into reading order.

use super::folds::warn_of_wrapping;
use super::list::{count_steps, follows, highest, lowest, split_keys};
use super::source::Source;
use super::title::{Title, find_die};
use crate::primitives::table::{Keys, die_range};

/// The text of a line, with its number.
pub type Numbered<'a> = (u32, &'a str);
/// Each line of a block, cut into its left and right parts.
type Halves<'a> = Vec<(u32, &'a str, &'a str)>;

const MOST_COLUMNS: usize = 6;
/// How far down a block the first row can be.
const MOST_HEADER_LINES: usize = 4;
/// The highest key that is taken to start a table, as on 2d6.
const STARTS_BY: i64 = 2;
const LONGEST_LINE: usize = 400;

/// The lines, with each right-hand column moved below the one to its left.
pub fn in_reading_order<'a>(lines: &[Numbered<'a>], source: &mut Source) -> Vec<Numbered<'a>> {
    let mut ordered = Vec::with_capacity(lines.len());
    let mut start = 0;
    for (at, (_, line)) in lines.iter().enumerate() {
        // A title stays with the rows that a blank line parts it from.
        let is_title = || at == start + 1 && !lines[start].1.trim_start().starts_with(char::is_numeric);
        if (line.trim().is_empty() && !is_title()) || at + 1 == lines.len() {
            add_block(&lines[start..=at], MOST_COLUMNS, &mut ordered, source);
            start = at + 1;
        }
    }
    ordered
}

fn add_block<'a>(
    block: &[Numbered<'a>],
    most_columns: usize,
    ordered: &mut Vec<Numbered<'a>>,
    source: &mut Source,
) {
    if block.len() < 3 && block.last().is_some_and(|(_, line)| line.is_empty()) {
        return ordered.extend(block);
    }
    let first_row = block.iter().take(MOST_HEADER_LINES).position(|(_, line)| keys_of(line).is_some());
    let halves = first_row
        .filter(|&at| most_columns > 1 && block[at].1.len() <= LONGEST_LINE)
        .and_then(|at| cut_at_gutter(block, at).or_else(|| cut_at_keys(block, at, source)));
    let Some(halves) = halves else { return ordered.extend(block) };
    let is_filled = |(_, line): &Numbered| !line.trim().is_empty();
    let left: Vec<_> = halves.iter().map(|&(number, left, _)| (number, left)).filter(is_filled).collect();
    let right: Vec<_> = halves.iter().map(|&(number, _, right)| (number, right)).filter(is_filled).collect();
    let blank = (block[0].0, "");
    ordered.extend(&left);
    if right.iter().find_map(|line| keys_of(line.1)).map(|keys| lowest(&keys)) <= Some(STARTS_BY) {
        ordered.push(blank);
    }
    add_block(&right, most_columns - 1, ordered, source);
    ordered.push(blank);
}

fn keys_of(line: &str) -> Option<Keys> {
    split_keys(line.trim()).map(|(keys, _)| keys)
}

/// Cuts the lines where spaces run down the block, and keys stand to their right.
fn cut_at_gutter<'a>(block: &[Numbered<'a>], first_row: usize) -> Option<Halves<'a>> {
    let row = block[first_row].1;
    let starts = row.match_indices(' ').map(|(at, _)| at + 1).filter(|&at| row[..at].ends_with("  "));
    let is_start = |&at: &usize| {
        !row[at..].starts_with(' ')
            && keys_of(&row[at..]).is_some()
            && row[..at].contains(char::is_alphabetic)
    };
    starts.filter(is_start).take(MOST_COLUMNS).find_map(|start| {
        let column = row[..start].chars().count();
        let cut = |(at, &(number, line)): (usize, &Numbered<'a>)| {
            // A title may run across both columns.
            let (left, right) = cut_near(line, column).or((at < first_row).then_some((line, "")))?;
            Some((number, left, right))
        };
        block.iter().enumerate().map(cut).collect::<Option<Halves>>().filter(|halves| is_two_lists(halves))
    })
}

/// Cuts a line at the spaces before `column`, give or take the width of a key.
fn cut_near(line: &str, column: usize) -> Option<(&str, &str)> {
    let offset = |column| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    let at = (column.saturating_sub(3)..=column + 2).rev().map(offset).find(|&at| line[..at].ends_with("  "));
    let at = at.or((offset(column) == line.len()).then_some(line.len()))?;
    Some((line[..at].trim_end(), line[at..].trim()))
}

/// Whether the right halves are rows that carry on the left or start anew, and not a column such as "1 gp".
fn is_two_lists(halves: &Halves) -> bool {
    let left: Vec<_> = halves.iter().filter_map(|line| split_keys(line.1.trim())).collect();
    let right: Vec<_> = halves.iter().filter_map(|line| split_keys(line.2)).collect();
    let (Some((last, text)), Some((first, other))) = (left.last(), right.first()) else { return false };
    let steps = count_steps(right.iter().map(|(keys, _)| keys));
    let starts_anew = right.len() > 1 && (lowest(first) <= STARTS_BY || *first == left[0].0);
    (follows(last, first) || starts_anew)
        && steps * 3 >= (right.len() - 1) * 2
        && text.starts_with(char::is_lowercase) == other.starts_with(char::is_lowercase)
        && !other.is_empty()
        && (right.len() == 1 || right.iter().any(|(_, text)| text != other))
}

/// Where the second title starts in a header such as "d4 Omens d6 Smells" or "Omens (d4) Smells (d6)".
fn second_title(header: &str) -> Option<usize> {
    let (before, _, after) = Some(header).filter(|header| header.len() <= LONGEST_LINE).and_then(find_die)?;
    let (between, ..) = find_die(after).filter(|(between, ..)| between.contains(char::is_alphabetic))?;
    let second = if before.trim().is_empty() {
        &after[between.len()..]
    } else {
        after.trim_start_matches([')', ']', ':'])
    };
    Some(header.len() - second.len())
}

/// Cuts lines whose gutter has shrunk to a space, under a header with two dice, where the next key is due.
fn cut_at_keys<'a>(block: &[Numbered<'a>], first_row: usize, source: &mut Source) -> Option<Halves<'a>> {
    let (above, rows) = block.split_at(first_row);
    let header = above.iter().enumerate().rev().find_map(|(at, line)| Some((at, second_title(line.1)?)));
    let Some((header, middle)) = header else {
        warn_of_twin_keys(rows, source);
        return None;
    };
    let (left_title, right_title) = above[header].1.split_at(middle);
    let range = |title| die_range(&Title::parse(title).die?);
    let ((_, left_top), (right_start, _)) = range(left_title).zip(range(right_title))?;
    let mut halves: Halves = above.iter().map(|&(number, line)| (number, line, "")).collect();
    halves[header] = (above[header].0, left_title, right_title);
    let (mut last_left, mut last_right, mut wrapped) = (None::<Keys>, None::<Keys>, None);
    for &(number, line) in rows {
        let is_due =
            |keys: &Keys| last_right.as_ref().map_or(lowest(keys) == right_start, |last| follows(last, keys));
        let is_left_done = last_left.as_ref().is_some_and(|last| highest(last) >= left_top);
        let (left, right) =
            if is_left_done && keys_of(line).is_some() { ("", line) } else { cut_before(line, is_due) };
        if keys_of(left).is_none() && !left.trim().is_empty() {
            wrapped.get_or_insert((number, left));
        }
        (last_left, last_right) = (keys_of(left).or(last_left), keys_of(right).or(last_right));
        halves.push((number, left, right));
    }
    if halves[first_row].2.is_empty() {
        // One table in two columns has its header twice.
        (left_title.trim() == right_title.trim()).then_some(())?;
        let whole = |&(number, line): &Numbered<'a>| (number, line, "");
        halves = block.iter().map(whole).collect();
        halves[header].1 = left_title;
    } else if let Some((number, line)) = wrapped {
        warn_of_wrapping(number, line, source);
    }
    Some(halves)
}

/// Cuts a line, after some words, before keys that are due. Of several, those before a capital come first.
fn cut_before(line: &str, is_due: impl Fn(&Keys) -> bool) -> (&str, &str) {
    let text = split_keys(line.trim_start()).map_or(line, |(_, text)| text);
    let words = line.len() - text.trim_start_matches(|c: char| !c.is_alphabetic()).len();
    let cuts = line[words..].match_indices([' ', '\t']).filter_map(|(at, _)| {
        let (keys, text) = split_keys(&line[words + at + 1..])?;
        (is_due(&keys) && !text.is_empty()).then_some((!text.starts_with(char::is_uppercase), words + at))
    });
    cuts.min().map_or((line, ""), |(_, at)| (&line[..at], &line[at + 1..]))
}

/// Warns of "1 Cat 1 Smoke", "2 Moon 2 Rot" and so on, where nothing else shows two tables.
fn warn_of_twin_keys(rows: &[Numbered], source: &mut Source) {
    let twin = |&(_, line): &Numbered<'_>| {
        let keys = keys_of(line)?;
        let (_, text) = split_keys(cut_before(line, |other| *other == keys).1)?;
        text.starts_with(char::is_uppercase).then(|| text.to_owned())
    };
    if let Some([first, second, _]) = rows.iter().take(3).map(twin).collect::<Option<Vec<_>>>().as_deref()
        && first != second
    {
        let cure = "If two tables stand side by side, give each title its die, as in \"d6 Omens d6 Smells\".";
        source.warn(rows[0].0, format_args!("each line has its key twice, and was read as one row. {cure}"));
    }
}
