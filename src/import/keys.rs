//! Keys at the start of a cell or a line.

use super::words::Words;
use crate::primitives::table::Keys;

/// The highest faces of the dice that people own.
pub const USUAL_TOPS: [i64; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];
/// What may end a key, as in "1." and "1、".
const KEY_ENDS: [char; 9] = ['.', ')', ':', ',', ';', '、', '．', '）', '：'];

/// The keys that fill a cell. Spreadsheets add a `'` or a `.0`.
pub fn in_cell(cell: &str) -> Option<Keys> {
    let cell = cell.trim_start_matches('\'').trim_end_matches(['%', '、']);
    // Most cells that are asked about are prose, and a refusal is costly to word.
    (cell.len() <= 4000 && cell.chars().take(12).any(char::is_numeric)).then_some(())?;
    Keys::parse(cell.strip_suffix(".0").unwrap_or(cell)).ok()
}

/// The share of `keys` that follow the ones just before them. It is 1 when they leave no face out.
pub fn chained(keys: &[Keys]) -> f64 {
    let steps = keys.windows(2).filter(|pair| pair[0].is_followed_by(&pair[1])).count();
    steps as f64 / keys.len().saturating_sub(1).max(1) as f64
}

/// The keys that a line starts with, and its text: "1-3 Rats", "4. Bats", "5 or 6: Cats", "6 ..... Gnats".
pub fn split(line: &str) -> Option<(Keys, &str)> {
    line.starts_with(|c: char| c.is_numeric() || "-−–+<>≤≥".contains(c)).then_some(())?;
    let can_end = |at, c: char| c.is_whitespace() || "|…".contains(c) || line[at..].starts_with("....");
    let starts_word = |at, c: char| c.is_alphabetic() && line[..at].ends_with(KEY_ENDS);
    let ends = line.char_indices().take(40).filter(|&(at, c)| can_end(at, c) || starts_word(at, c));
    // The longest start that is keys, unless a full stop or a word ends them.
    let mut found = None;
    for end in ends.map(|(at, _)| at).chain([line.len()]).take(6) {
        let (start, rest) = (line[..end].trim_end_matches([',', ';']), line[end..].trim_start());
        let has_stray_mark =
            start.ends_with(['-', '–', '—', '+', '.']) && start.contains(' ') && found.is_some();
        let Some(keys) = in_cell(start).filter(|_| !has_stray_mark) else { continue };
        found = Some((keys, rest));
        let word = rest.split(' ').next().filter(|word| word.starts_with(char::is_alphabetic));
        if start.ends_with(KEY_ENDS) || word.is_some_and(|word| !Words("or, to, and").has(word)) {
            break;
        }
    }
    found.map(|(keys, rest)| (keys, without_joint(rest)))
}

/// Text without the dash or the row of dots that joins it to its key. Three dots are an ellipsis.
fn without_joint(text: &str) -> &str {
    if ["....", ". .", "……", "··", "___"].iter().any(|leader| text.starts_with(leader)) {
        return text.trim_start_matches(['.', '…', '·', '_', ' ', '\t']);
    }
    ["|", ":", "- ", "– ", "— ", ". "].iter().find_map(|mark| text.strip_prefix(mark)).unwrap_or(text).trim()
}

/// The total of a d66 that text starts with as two dice, such as "1-1" or "1 1", and the text after it.
pub fn split_pair(text: &str) -> Option<(i64, &str)> {
    let second = text.get(1..)?.trim_start_matches([' ', '\t', '-', '–', ',', '.', '/', ':']);
    let (tens, units, rest) = (text[..1].parse::<i64>(), second.get(..1)?.parse::<i64>(), &second[1..]);
    (second.len() < text.len() - 1 && !rest.starts_with(char::is_alphanumeric)).then_some(())?;
    Some((tens.ok()? * 10 + units.ok()?, without_joint(rest.trim_start_matches(['.', ')']).trim_start())))
}

/// Whether texts start 1-1, 1-2, 1-3, as no ranges do.
pub fn count_in_pairs<'a>(texts: impl Iterator<Item = &'a str>) -> bool {
    texts.take(3).map(|text| split_pair(text).map(|pair| pair.0)).eq([11, 12, 13].map(Some))
}
