//! Finds a grid's header, and says what the names in it mean.

use super::cell;
use super::grid::Line;
use super::list::follows;
use super::source::Source;
use super::text_column::is_column_name;
use super::title::{Title, lone_die, mentions};
use crate::primitives::table::name_key;
use crate::text::excerpt;

/// Columns that hold a row's text, the likeliest first.
pub const TEXT: [&str; 5] = ["text", "result", "name", "item", "entry"];
/// Headers of a column of keys, wherever it stands.
const ROLL: [&str; 7] = ["roll", "rolls", "keys", "die roll", "dice roll", "roll range", "roll result"];
/// Headers that mean keys only over the first column.
const FIRST_ROLL: [&str; 17] = [
    "", "key", "die", "dice", "d", "range", "result", "total", "face", "faces", "#", "no", "no.", "nr",
    "nr.", "number", "%",
];
/// Words over a first column of numbers that are looked up, not rolled.
const LOOKED_UP: [&str; 18] = [
    "level",
    "levels",
    "lvl",
    "cr",
    "challenge",
    "dc",
    "xp",
    "score",
    "rank",
    "tier",
    "age",
    "year",
    "page",
    "version",
    "step",
    "hd",
    "distance",
    "size",
];
/// Words that stand in for a number, and so name no column.
const NO_AMOUNT: [&str; 12] = [
    "n",
    "na",
    "nil",
    "none",
    "free",
    "varies",
    "variable",
    "special",
    "unknown",
    "priceless",
    "worthless",
    "tbd",
];
/// How far down a header can be.
pub const MOST_TITLE_LINES: usize = 20;

/// What a format says of a grid's first line.
#[derive(Clone, Copy, PartialEq)]
pub enum FirstLine {
    Header,
    /// A header that its author left blank.
    Blank,
    Unknown,
}

/// A header in lower case, with single spaces, as a field is named.
pub fn column_name(header: &str) -> String {
    let words: Vec<_> = header[..header.floor_char_boundary(100)].split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// Whether a header says that its column holds the rows' text.
pub fn is_text(header: &str) -> bool {
    TEXT.contains(&column_name(header).as_str())
}

/// Whether a header says that its column holds keys.
pub fn is_roll(header: &str) -> bool {
    ROLL.contains(&column_name(header).as_str()) || lone_die(header).is_some()
}

/// Whether a header over the first column says that it holds keys.
pub fn is_first_roll(header: &str) -> bool {
    is_roll(header)
        || FIRST_ROLL.contains(&column_name(header).as_str())
        || mentions(header, &["roll"])
        || Title::parse(header).die.is_some()
}

pub fn is_looked_up(header: &str) -> bool {
    mentions(header, &LOOKED_UP) && !is_first_roll(header)
}

/// Whether a line has a name that only a header would have.
pub fn has_known_name(line: &Line) -> bool {
    let is_known =
        |name: &str| [&TEXT[..], &ROLL, &["weight", "id"]].iter().any(|names| names.contains(&name));
    !line.is_keyed()
        && (line.cells.iter().any(|cell| is_known(&column_name(cell))) || lone_die(line.cell(0)).is_some())
}

/// Whether a line has a name over each column in which the next lines have numbers.
pub fn tops_numbers(line: &Line, below: &[Line]) -> bool {
    let is_number = |text: &str| text.starts_with(char::is_numeric) || cell::is_amount(text);
    let cells = |column: usize| {
        let lines = below.iter().take(5).take_while(|line| !has_known_name(line));
        lines.map(move |line| line.cell(column)).filter(|text| !text.is_empty())
    };
    let holds_numbers = |&column: &usize| cells(column).next().is_some() && cells(column).all(is_number);
    // A die heads keys. Above anything else, it is a value like the rest.
    let holds_keys = |column| {
        let keys: Option<Vec<_>> = cells(column).map(cell::keys).collect();
        keys.is_some_and(|keys| column == 0 || matches!(&keys[..], [a, b, ..] if follows(a, b)))
    };
    let is_named = |column| match line.cell(column) {
        name if lone_die(name).is_some() => holds_keys(column),
        name => {
            name.contains(|c: char| c.is_alphabetic() || c == '%')
                && !(is_number(name) || mentions(name, &NO_AMOUNT))
        }
    };
    let mut columns = (0..line.cells.len()).filter(holds_numbers).peekable();
    columns.peek().is_some() && columns.all(is_named)
}

/// Whether the first line of a plain list is its header: the file's own name, or a word such as "Encounter".
pub fn heads_list<'a>(
    number: u32,
    first: &str,
    rows: impl Iterator<Item = &'a str>,
    source: &mut Source,
) -> bool {
    if first.len() > 2 && name_key(first) == name_key(&source.stem()) {
        return true;
    }
    let is_name = |text: &str| is_column_name(text) || text.strip_suffix('s').is_some_and(is_column_name);
    // "Monster" is a row above "Trap" and "Treasure".
    let is_header = is_name(first) && !rows.take(MOST_TITLE_LINES).any(is_name);
    if is_header {
        let cure = "If it is one, change it to \"text\". If it is a row, put a line \"text\" above it.";
        source.warn(number, format_args!("\"{}\" was taken for the header. {cure}", excerpt(first)));
    }
    is_header
}

fn warn_of_title(line: &Line, source: &mut Source) {
    let cause = "was taken for a title. If it is not one, start with a header such as text,weight.";
    source.warn(line.number, format_args!("\"{}\" {cause}", excerpt(line.cell(0))));
}

/// Whether the first line is a title as wide as the table, such as "My loot, v2, by Sam", with the header below.
fn starts_with_wide_title(lines: &[Line], source: &mut Source) -> bool {
    let [first, second, below @ ..] = lines else { return false };
    if below.is_empty() || first.is_keyed() || second.is_keyed() || second.filled() < first.filled() {
        return false;
    }
    // Above no keys, "1d6" in the first column is a value.
    let is_known = has_known_name(second) && (below[0].is_keyed() || lone_die(second.cell(0)).is_none());
    let tops_numbers = tops_numbers(second, below);
    if has_known_name(first) {
        return is_known && tops_numbers;
    }
    let is_credit = |text: &String| {
        (text.contains(char::is_numeric) && !cell::is_amount(text))
            || mentions(text, &["by", "updated", "draft"])
    };
    let looks_like_title = first.cells.iter().any(is_credit)
        || first.cell(0) == first.cell(1)
        || (second.stands_apart_from(first) && !below[0].stands_apart_from(second));
    let signs = [is_known, tops_numbers, looks_like_title].into_iter().filter(|&sign| sign).count();
    if signs == 1 && !looks_like_title {
        let cure = "If it is the header, put a blank line above it.";
        source.warn(
            second.number,
            format_args!("this line was taken for a row, and the one above for the header. {cure}"),
        );
    } else if signs > 1 && !is_known {
        warn_of_title(first, source);
    }
    signs > 1
}

/// Takes titles and the header off the top of a grid.
pub fn split_off(
    lines: &mut Vec<Line>,
    first_line: FirstLine,
    source: &mut Source,
) -> (Vec<Line>, Option<Line>) {
    let top = &lines[..lines.len().min(MOST_TITLE_LINES)];
    let is_wide = top.iter().filter(|line| line.filled() > 1).count() > usize::from(top.len() > 2);
    let first_full =
        top.iter().position(|line| line.filled() > 1 || line.is_keyed()).filter(|_| is_wide).unwrap_or(0);
    let is_row = |line: &Line| line.is_keyed() && line.filled() > 1;
    let known = top.iter().take_while(|line| !is_row(line)).enumerate().position(|(at, line)| {
        let is_widest = top[..at].iter().all(|above| above.filled() < line.filled());
        let tops_keys = lone_die(line.cell(0)).is_some() && top.get(at + 1).is_some_and(is_row);
        at >= first_full && has_known_name(line) && (is_widest || tops_keys)
    });
    let is_plain = |at: usize| {
        top.get(at).is_some_and(|line| !tops_numbers(line, &top[at + 1..]))
            && known.is_none()
            && !top.iter().any(is_row)
    };
    if first_line == FirstLine::Blank && is_plain(first_full) {
        return (Vec::new(), None);
    }
    // Lines with one cell are titles above a full table, but rows in a list where only some have a note.
    if first_line == FirstLine::Unknown
        && let [first, below @ ..] = top
        && first.is_lone()
        && is_plain(first_full)
        && top[first_full + 1..].iter().any(Line::is_lone)
    {
        if top.iter().filter(|line| line.is_lone()).count() * 2 >= top.len() {
            let rows = below.iter().map(|line| line.cell(0));
            let has_header = heads_list(first.number, first.cell(0), rows, source);
            return (Vec::new(), has_header.then(|| lines.remove(0)));
        }
        top[..first_full].iter().for_each(|line| warn_of_title(line, source));
    }
    let first_is_header = first_line == FirstLine::Header;
    let mut start = known.unwrap_or(first_full);
    if is_wide {
        // Credits may take several lines, such as "Author, Sam" and "Version, 2".
        let is_header = |&at: &usize| has_known_name(&top[at]) && tops_numbers(&top[at], &top[at + 1..]);
        let lower = (start..top.len()).take_while(|&at| !is_row(&top[at])).find(is_header);
        start = match lower.filter(|_| known.is_none()) {
            Some(lower) => lower,
            None => start + usize::from(!first_is_header && starts_with_wide_title(&top[start..], source)),
        };
    }
    let titles: Vec<_> = lines.drain(..start).collect();
    let has_header = lines.first().is_some_and(|first| {
        let is_data = first.is_keyed() || cell::is_date(first.cell(0));
        let is_unkeyed_row = first.cell(0).is_empty() && !first_is_header && first.filled() == 1;
        let is_single = lines.iter().all(|line| line.cells.len() == 1);
        known.is_some()
            || (first_is_header && titles.is_empty() && !is_data)
            || !(is_data || is_single || is_unkeyed_row)
    });
    (titles, has_header.then(|| lines.remove(0)))
}
