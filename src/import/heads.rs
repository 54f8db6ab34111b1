//! Tells the title and the header of a plain-text list from its first rows.

use super::header;
use super::list::{Item, Mark, split_keys};
use super::source::Source;
use super::title::{Title, caption, is_in_capitals, lone_die};
use super::wrapping::is_finished;
use crate::primitives::table::die_range;
use crate::text::excerpt;

pub const LONGEST_TITLE: usize = 100;
/// Capitals that are no longer than this may be an abbreviation, such as "TNT".
const LONGEST_ABBREVIATION: usize = 6;

/// Whether a line is marked as a title, by `#`, by "Table:", or by a die at its start or its end.
pub fn is_title(line: &str) -> bool {
    is_labelled(line) || Diced::of(line).is_some()
}

fn is_labelled(line: &str) -> bool {
    line.len() <= LONGEST_TITLE
        && (line.starts_with("# ") || line.starts_with("## ") || caption(line).is_some())
}

/// Whether a line is a header such as "d6" or "d6 Result", which leaves the naming to the line above.
pub fn lone_or_plain(line: &str) -> bool {
    let title = Title::parse(line);
    lone_die(line).is_some() || (title.die.is_some() && header::is_text(&title.name))
}

/// A line with dice at one end, as titles have, and so do the rows "2d6 wolves" and "Dagger (d4)".
struct Diced {
    die: String,
    is_die_first: bool,
    is_lowercase: bool,
}

impl Diced {
    fn of(line: &str) -> Option<Self> {
        let Title { name, die, .. } = (line.len() <= LONGEST_TITLE).then(|| Title::parse(line))?;
        let die = die.filter(|_| name.len() < line.trim_end_matches(':').len())?;
        let is_lowercase = name.starts_with(char::is_lowercase);
        Some(Self { die, is_die_first: name.is_empty() || !line.starts_with(&name), is_lowercase })
    }

    /// Whether at least half of the first rows are written in the same way.
    fn is_like(&self, rows: &[Item]) -> bool {
        let sample = &rows[..rows.len().min(20)];
        let shape = |line: &Self| (line.is_die_first, line.is_lowercase);
        let alike =
            sample.iter().filter_map(|row| Self::of(row.line)).filter(|row| shape(row) == shape(self));
        alike.count() * 2 >= sample.len()
    }

    /// Whether the die has about a face for each row, or else reads as "d20 Omens" does.
    fn heads(&self, rows: &[Item]) -> bool {
        let Some((low, high)) = die_range(&self.die) else { return false };
        let faces = if (low, high) == (11, 66) { 36 } else { high.abs_diff(low).saturating_add(1) };
        let fits = faces.abs_diff(rows.len() as u64) <= faces / 10;
        let is_one_die = self.die.starts_with('d') || self.die.starts_with("1d");
        (fits || (is_one_die && (!self.is_lowercase || faces >= 20)))
            && (self.is_die_first || !self.is_like(rows))
    }
}

fn is_title_of(line: &str, rows: &[Item]) -> bool {
    let is_plainly_so = || line.ends_with(':') || lone_or_plain(line);
    is_labelled(line) || Diced::of(line).is_some_and(|diced| is_plainly_so() || diced.heads(rows))
}

/// Whether the first of `items` is the title of the block of lines below it.
pub fn opens_table(items: &[Item]) -> bool {
    let [first, below @ ..] = items else { return false };
    let block = || below.chunk_by(|_, next| !next.is_after_blank).next().unwrap_or_default();
    is_title(first.line)
        && (below.iter().take(5).any(|item| item.keyed.is_some()) || is_title_of(first.line, block()))
}

/// Parts "d6 Names: 1. Ada 2. Bo" into its title and its rows.
pub fn split_inline(line: &str) -> Option<(&str, &str)> {
    let (title, rows) = line.split_once(": ")?;
    let is_list = [("1. ", " 2. "), ("1) ", " 2) ")]
        .iter()
        .any(|(one, two)| rows.starts_with(one) && rows.contains(two));
    (is_list && split_keys(title).is_none() && is_title(title)).then_some((title, rows))
}

/// Parts a list without keys into its titles and its rows.
pub fn split_unkeyed<'a, 'b>(items: &'a [Item<'b>], source: &mut Source) -> (&'a [Item<'b>], &'a [Item<'b>]) {
    if let Some(bullet) = items.iter().take(4).position(|item| item.mark == Mark::Bullet) {
        return items.split_at(bullet);
    }
    let (first, rows, rest) = match items {
        [first, _, rest @ ..] => (first, &items[1..], rest),
        _ => return (&[], items),
    };
    let stands_apart =
        !rest.is_empty() && rows[0].is_after_blank && !rest.iter().any(|item| item.is_after_blank);
    let is_marked = stands_apart
        || header::is_text(first.line)
        || first.mark == Mark::Heading
        || first.line.ends_with(':');
    if is_marked || is_title_of(first.line, rows) {
        if !is_marked && Diced::of(first.line).is_some_and(|diced| diced.is_lowercase && diced.is_like(rows))
        {
            let cause =
                "was taken for the title. If it is, end it with a colon. If not, put a title above it.";
            source.warn(first.number, format_args!("\"{}\" {cause}", excerpt(first.line)));
        }
        return items.split_at(1 + usize::from(!rest.is_empty() && lone_or_plain(rows[0].line)));
    }
    if header::heads_list(first.number, first.line, rows.iter().map(|row| row.line), source) {
        return (&[], rows);
    }
    let is_loud = |item: &Item| is_in_capitals(item.line);
    let is_only_loud = is_loud(first) && first.line.len() > LONGEST_ABBREVIATION && !rows.iter().any(is_loud);
    if is_only_loud || Diced::of(first.line).is_some_and(|diced| !diced.is_lowercase && !diced.is_like(rows))
    {
        warn_of_row(first, source);
    }
    (&[], items)
}

/// Warns of a row that may be a title.
pub fn warn_of_row(item: &Item, source: &mut Source) {
    let cure = "If it is the title of a table, write \"Table:\" before it.";
    source.warn(item.number, format_args!("\"{}\" was taken for a row. {cure}", excerpt(item.line)));
}

/// Warns of lines above the rows that are not the name, a header or prose, and so may be rows themselves.
pub fn warn_of_unused(heads: &[Item], name: Option<&str>, source: &mut Source) {
    let prose = heads.iter().rposition(|item| is_finished(item.line) || item.line.ends_with(':'));
    for item in &heads[prose.map_or(0, |last| last + 1)..] {
        let is_header = header::is_text(item.line)
            || item.line.split_whitespace().next().is_some_and(header::is_first_roll);
        if Some(item.line) != name && !is_header && Title::parse(item.line).die.is_none() {
            let cause = "stands above the first row, and was left out.";
            source.warn(item.number, format_args!("\"{}\" {cause}", excerpt(item.line)));
        }
    }
}
