//! Rows written as lines that start with their keys, perhaps wrapped or set in columns by a PDF.

use super::source::Source;
use super::wrapping::{WRAPPED_LENGTH, is_finished, join};
use super::{cell, folds};
use crate::primitives::table::{Field, Keys, RowSpec};
use crate::text::excerpt;

/// One line of a list.
#[derive(Debug)]
pub struct Item<'a> {
    pub number: u32,
    /// All of the line.
    pub line: &'a str,
    /// The keys that it seems to start with, and the text after them.
    pub keyed: Option<(Keys, &'a str)>,
    /// Whether markup shows if the line starts a row, so that there is no need to guess.
    pub is_certain: bool,
    pub is_after_blank: bool,
    pub mark: Mark,
}

/// How a line of plain text is set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    None,
    Bullet,
    Indented,
    /// Underlined, framed or otherwise shown to be a title.
    Heading,
}

impl<'a> Item<'a> {
    pub fn new(number: u32, line: &'a str) -> Self {
        Self {
            number,
            line,
            keyed: split_keys(line),
            is_certain: false,
            is_after_blank: false,
            mark: Mark::None,
        }
    }

    pub fn keys(&self) -> Option<&Keys> {
        self.keyed.as_ref().map(|(keys, _)| keys)
    }
}

pub fn lowest(keys: &Keys) -> i64 {
    keys.spans()[0].0
}

pub fn highest(keys: &Keys) -> i64 {
    keys.spans()[keys.spans().len() - 1].1
}

pub fn is_range(keys: &Keys) -> bool {
    lowest(keys) < highest(keys)
}

/// Whether `next` starts just after `keys` end. On a d66, 21 follows 16.
pub fn follows(keys: &Keys, next: &Keys) -> bool {
    let (last, next) = (highest(keys), lowest(next));
    match next.saturating_sub(last) {
        1 => true,
        5 => last % 10 == 6 && last > 10,
        45 => last % 100 == 66,
        _ => (last, next) == (9, 0),
    }
}

/// How many of `keys` follow the ones just before them.
pub fn count_steps<'a>(keys: impl Iterator<Item = &'a Keys> + Clone) -> usize {
    keys.clone().zip(keys.skip(1)).filter(|(keys, next)| follows(keys, next)).count()
}

/// The keys that a line starts with, and its text: "1-3 Rats", "4. Bats", "5 or 6: Cats".
pub fn split_keys(line: &str) -> Option<(Keys, &str)> {
    line.starts_with(|c: char| c.is_ascii_digit() || "-−–+<>≤≥".contains(c)).then_some(())?;
    if let Some(found) = split_at_leader(line) {
        return Some(found);
    }
    let mut found = None;
    let ends = line.char_indices().take(40).filter(|&(at, c)| {
        c.is_whitespace()
            || c == '|'
            || (c.is_alphabetic() && line[..at].ends_with(['.', ')', ':', ',', ';']))
    });
    for end in ends.map(|(at, _)| at).chain([line.len()]).take(6) {
        let (start, rest) = (line[..end].trim_end_matches([',', ';']), line[end..].trim_start());
        if !start.ends_with(['-', '–', '—', '+']) || !start.contains(' ') {
            found = cell::keys(start).map(|keys| (keys, rest)).or(found);
        }
        let could_go_on = !rest.starts_with(char::is_alphabetic)
            || super::title::mentions(rest.split(' ').next().unwrap_or_default(), &["or", "to", "and"])
            || found.as_ref().is_none_or(|(_, after)| after.len() > rest.len());
        if found.is_some() && (start.ends_with(['.', ')', ':']) || !could_go_on) {
            break;
        }
    }
    let (keys, rest) = found?;
    let text =
        ["|", ":", "- ", "– ", "— ", ". "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
    Some((keys, text.trim_start()))
}

/// The keys and the text on either side of a row of dots. Three dots are a range or an ellipsis.
fn split_at_leader(line: &str) -> Option<(Keys, &str)> {
    const DOTS: [char; 4] = ['.', '…', '·', '_'];
    let (start, rest) = line.split_at(line.find(|c: char| DOTS.contains(&c) || c.is_alphabetic())?);
    if rest.starts_with(char::is_alphabetic)
        || rest.strip_prefix(". ").is_some_and(|text| !text.starts_with(DOTS))
    {
        return None;
    }
    let text = rest.trim_start_matches(|c: char| DOTS.contains(&c) || c.is_whitespace());
    let leader = &rest[..rest.len() - text.len()];
    // In "1. ...and then", the first dot ends the key.
    let is_leader = leader.trim_end().chars().count() > 3 && leader != ". ..." || leader.contains("……");
    (is_leader && leader.matches(DOTS).count() > 1).then(|| Some((cell::keys(start.trim())?, text)))?
}

/// Whether lines start with keys, and not with numbers of things, as "10 arrows" does.
pub fn is_keyed(items: &[Item], has_die: bool) -> bool {
    let mut keys: Vec<_> = items.iter().filter_map(Item::keys).take(200).collect();
    let is_most = keys.len() * 5 >= items.len().min(200) * 4;
    let is_half = keys.len() > 1 && keys.len() * 2 >= items.len().min(200);
    let rises = keys.is_sorted_by(|a, b| lowest(a) < lowest(b))
        && keys.first().is_some_and(|first| lowest(first) <= 1);
    let has_range = keys.iter().copied().any(is_range);
    keys.sort_by_key(|keys| lowest(keys));
    let steps = count_steps(keys.iter().copied());
    let is_marked =
        |item: &Item| item.keyed.as_ref().is_some_and(|(_, text)| !text.starts_with(char::is_lowercase));
    let starts_well = keys.first().is_some_and(|first| lowest(first) <= 1) || is_most || has_die;
    (steps > 0
        && steps * 2 >= keys.len() - 1
        && starts_well
        && (is_most || items.iter().any(is_marked) || keys.len() * 3 >= items.len()))
        || (rises && is_half && items.iter().filter(|item| is_marked(item)).count() >= keys.len())
        || (is_most && (rises || has_die || has_range) && (has_range || items.iter().any(is_marked)))
}

/// Moves what follows ` ### ` to a description, as Foundry's table importers write it.
pub fn describe(row: &mut RowSpec) {
    if let Some((text, description)) = row.text.split_once(" ### ") {
        row.fields.push(("description".into(), Field::Text(description.trim().to_owned())));
        row.text = text.trim().to_owned();
    }
}

pub fn row(keys: Option<Keys>, text: &str, line: u32, source: &Source) -> RowSpec {
    RowSpec { keys, text: text.to_owned(), bare_dice: true, place: source.place(line), ..RowSpec::default() }
}

/// Reads lines of which the first has keys.
pub fn keyed_rows(items: &[Item], source: &mut Source) -> Vec<RowSpec> {
    let mut rows: Vec<RowSpec> = Vec::with_capacity(items.len());
    let mut keyed = items.iter().enumerate().filter_map(|(at, item)| Some((at, item.keys()?))).peekable();
    let has_capitals = !items[0].keyed.as_ref().is_some_and(|(_, text)| text.starts_with(char::is_lowercase));
    let mut last_keys: Option<&Keys> = None;
    let mut first_wrapped = None;
    // Where every row has a line below it, as a name has its description, those lines are no stray rows.
    let runs = || items.chunk_by(|_, next| next.keyed.is_none());
    let all_go_on = runs().all(|run| run.len() > 1) && runs().count() > 2;
    for (at, item) in items.iter().enumerate() {
        keyed.next_if(|(next, _)| *next == at);
        let next_keys = keyed.peek().map(|(_, keys)| *keys);
        let next_follows = last_keys.zip(next_keys).is_some_and(|(last, next)| follows(last, next));
        let above = rows.last().map_or("", |row| &row.text);
        let starts_row = match (&item.keyed, last_keys) {
            (_, None) => true,
            (keyed, _) if item.is_certain => keyed.is_some(),
            // "20 gold coins", wrapped from the line above, stands where the keys need no row.
            (Some((keys, text)), Some(last)) => {
                let is_in_order = follows(last, keys);
                let is_needless = next_follows || (next_keys.is_none() && !is_in_order);
                let is_prose = text.starts_with(char::is_lowercase) && (has_capitals || !is_in_order);
                let is_only_number =
                    item.line.starts_with(|c: char| c.is_ascii_digit()) && lowest(keys) == highest(keys);
                let is_wrapped = is_needless && is_prose && is_only_number && !is_finished(above);
                if is_wrapped
                    && !next_follows
                    && !above.is_empty()
                    && items[at - 1].line.len() < WRAPPED_LENGTH
                {
                    source.warn(
                        item.number,
                        format_args!(
                            "\"{}\" is out of order, so it was joined to the row above.",
                            excerpt(item.line)
                        ),
                    );
                }
                !(is_wrapped || (is_needless && above.is_empty()))
            }
            (None, _) => {
                let has_no_room = next_follows || (next_keys.is_none() && first_wrapped.is_some());
                let is_wrapped = above.is_empty()
                    || (all_go_on && has_no_room)
                    || (has_capitals
                        && !item.line.starts_with(char::is_uppercase)
                        && !item.line.starts_with(|c: char| c.is_ascii_digit()))
                    || above.ends_with([',', '-', ':'])
                    || (items[at - 1].line.len() >= WRAPPED_LENGTH
                        && (!is_finished(above) || next_follows)
                        && items[at - 1].number + 1 == item.number);
                if !is_wrapped && has_no_room {
                    let cure = "If it is a row of its own, give it one.";
                    source.warn(
                        item.number,
                        format_args!(
                            "\"{}\" has no key, so it was joined to the row above. {cure}",
                            excerpt(item.line)
                        ),
                    );
                }
                !is_wrapped && !has_no_room
            }
        };
        match rows.last_mut() {
            Some(above) if !starts_row => {
                if !above.text.is_empty() {
                    first_wrapped.get_or_insert(item);
                }
                join(&mut above.text, item.line);
            }
            _ => {
                let text = item.keyed.as_ref().map_or(item.line, |(_, text)| text);
                rows.push(row(item.keys().cloned(), text, item.number, source));
                last_keys = item.keys().or(last_keys);
            }
        }
    }
    drop_dashes(&mut rows);
    if !items[0].is_certain {
        if let (true, Some(item)) = (folds::split_columns(&mut rows), first_wrapped) {
            folds::warn_of_wrapping(item.number, item.line, source);
        }
        folds::split_run_on(&mut rows);
    }
    for row in &mut rows {
        describe(row);
        if row.text.is_empty() {
            source.warn(row.place.line.unwrap_or(1), "the row has no text.");
        }
    }
    rows
}

/// "6- Miss" is six or less, but in "1- Rats", "2- Bats" the dash is only punctuation.
fn drop_dashes(rows: &mut [RowSpec]) {
    let mut open: Vec<_> =
        rows.iter_mut().flat_map(|row| &mut row.keys).filter(|keys| lowest(keys) == i64::MIN).collect();
    if open.len() > 1 {
        open.iter_mut().for_each(|keys| **keys = Keys::range(highest(keys), highest(keys)));
    }
}
