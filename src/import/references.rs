//! Rows that send the reader to another table, in words or with a link.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use super::title::{mentions, strip_prefix_in_any_case, strip_suffix_in_any_case};
use crate::primitives::dice::Expr;
use crate::primitives::table::{Reference, RowSpec, name_key};

const COUNTS: [(&str, &str); 8] = [
    ("once", "1"),
    ("twice", "2"),
    ("thrice", "3"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
];
/// A sentence with one of these leaves the roll to the players.
const CHOICES: [&str; 11] =
    ["if", "may", "can", "or", "when", "whenever", "unless", "must", "each", "every", "chance"];
/// What may follow "Roll twice" when it means this table, now.
const AGAIN: [&str; 9] =
    ["ignoring", "ignore", "combine", "combining", "both", "rerolling", "use", "apply", "keep"];
const LONGEST_NAME: usize = 100;

/// A call for a roll that was found in a row's words.
struct Call<'a> {
    /// Empty for the row's own table.
    name: &'a str,
    times: Option<Expr>,
    /// Whether the words surely name a table. "Roll for initiative" does not.
    is_sure: bool,
}

/// Every name by which the tables of a file are known.
struct Directory {
    known: FxHashMap<String, Vec<usize>>,
    names: Vec<String>,
}

/// A name's key, without the words and the plural that references leave out.
fn stem(name: &str) -> String {
    let name = strip_prefix_in_any_case(name, "the ").unwrap_or(name);
    let key = name_key(name);
    let key = key
        .strip_suffix("tables")
        .or(key.strip_suffix("table"))
        .filter(|key| !key.is_empty())
        .unwrap_or(&key);
    key.strip_suffix("ies").map_or_else(|| key.trim_end_matches('s').to_owned(), |start| format!("{start}y"))
}

impl Directory {
    fn new(drafts: &[Draft], short_names: &[String]) -> Self {
        let mut known: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, name) in short_names.iter().enumerate() {
            known.entry(stem(name)).or_default().push(index);
        }
        let names: Vec<_> = drafts.iter().map(|draft| draft.spec.name.clone()).collect();
        for (index, draft) in drafts.iter().enumerate() {
            for alias in [Some(names[index].as_str()), draft.anchor.as_deref(), draft.telling_column()]
                .iter()
                .flatten()
            {
                known.entry(stem(alias)).or_insert_with(|| vec![index]);
            }
            // Sets "Gem" apart from "Gems".
            known.insert(format!("={}", name_key(&names[index])), vec![index]);
        }
        Self { known, names }
    }

    /// The table that `name` means. Of several, it is the nearest to the table that asks.
    fn find(&self, name: &str, from: usize) -> Option<&String> {
        let found =
            self.known.get(&format!("={}", name_key(name))).or_else(|| self.known.get(&stem(name)))?;
        let after = found.partition_point(|&index| index < from);
        let near = found[after.saturating_sub(1)..].iter().take(2).rev();
        near.min_by_key(|index| index.abs_diff(from)).map(|&index| &self.names[index])
    }
}

/// Turns links and calls for rolls into references, and points references at the tables' full names.
pub fn follow(drafts: &mut [Draft], short_names: &[String]) {
    let directory = Directory::new(drafts, short_names);
    for (index, draft) in drafts.iter_mut().enumerate() {
        let find = |name: &str| directory.find(name, index).cloned();
        for row in &mut draft.spec.rows {
            for reference in &mut row.roll_on {
                reference.table = find(&reference.table).unwrap_or_else(|| reference.table.clone());
            }
            if !row.bare_dice || !(row.text.contains('[') || has_roll(&row.text)) {
                continue;
            }
            let linked = take_links(row, draft.has_note_links, find);
            if row.roll_on.is_empty() {
                for Call { name, times, is_sure } in calls(&row.text) {
                    let table =
                        if name.is_empty() { Some(directory.names[index].clone()) } else { find(name) };
                    let table = table.or_else(|| is_sure.then(|| name.to_owned()));
                    row.roll_on.extend(table.map(|table| Reference { table, times }));
                }
                let called: Vec<_> =
                    row.roll_on.iter().take(LONGEST_NAME).map(|call| call.table.clone()).collect();
                let linked = linked.into_iter().filter(|table| !called.contains(table));
                row.roll_on.extend(linked.map(|table| Reference { table, times: None }));
            }
        }
    }
}

/// Whether reading `text` from a file could find a link or a call for a roll in it.
pub fn might_refer(text: &str) -> bool {
    calls(text).next().is_some() || text.split("[[").skip(1).any(|inside| !is_dice(inside))
}

fn is_dice(inside: &str) -> bool {
    let inside = inside.split("]]").next().unwrap_or_default().trim();
    inside.starts_with('/')
        || inside.contains(['@', '['])
        || Expr::parse(inside.split('#').next().unwrap_or_default()).is_ok()
}

/// Replaces each `[[Table]]`, `[[Note|label]]` and `` `dice: [[Note#^block]]` `` by its label, and gives the
/// tables to roll on.
fn take_links(row: &mut RowSpec, has_note_links: bool, find: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let mut tables = Vec::new();
    if !row.text.contains("[[") {
        return tables;
    }
    let mut pieces = row.text.split("[[");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let Some((inside, mut after)) = piece.split_once("]]").filter(|_| !is_dice(piece)) else {
            text.extend(["[[", piece]);
            continue;
        };
        let roller = text.trim_end().strip_suffix("`dice:").map(str::len);
        if let Some(start) = roller {
            text.truncate(start);
            after = after.split_once('`').map_or(after, |(_, after)| after);
        }
        let (target, label) =
            inside.split_once('|').map_or((inside, None), |(target, label)| (target, Some(label)));
        let target = target.rsplit(['#', '^']).next().unwrap_or(target).trim();
        let found = find(target);
        text.extend([label.or(found.as_deref().filter(|_| roller.is_some())).unwrap_or(target), after]);
        // In a note, a link within a sentence is only a cross-reference.
        let is_whole_row = row.text.len() == inside.len() + "[[]]".len();
        if roller.is_some() || !has_note_links || (is_whole_row && found.is_some()) {
            tables.push(found.unwrap_or_else(|| target.to_owned()));
        }
    }
    row.text = text.trim().to_owned();
    tables
}

fn has_roll(text: &str) -> bool {
    text.as_bytes().windows(4).any(|word| word[0] | 0x20 == b'r' && word.eq_ignore_ascii_case(b"roll"))
}

/// Finds "Roll twice", "Roll for Trinket" and "Roll 1d4 times on the Gems table".
fn calls(text: &str) -> impl Iterator<Item = Call<'_>> {
    let sentences = text.split(['.', '!', ';', '\n']).enumerate();
    sentences.filter(|(_, sentence)| !mentions(sentence, &CHOICES)).flat_map(|(index, sentence)| {
        let clauses = sentence.split([':', '(', ')', ',', '—']).flat_map(|clause| clause.split(" then "));
        clauses.enumerate().flat_map(move |(place, clause)| {
            let mut is_rolling = false;
            let parts: Vec<_> = clause.split(" and ").map(str::trim).collect();
            let found = parts.iter().enumerate().filter_map(|(part, words)| {
                let order = ["roll ", "reroll ", "re-roll "]
                    .iter()
                    .find_map(|verb| strip_prefix_in_any_case(words, verb));
                let is_reroll = ["reroll", "re-roll"].iter().any(|verb| words.eq_ignore_ascii_case(verb));
                is_rolling |= order.is_some() || is_reroll;
                let found =
                    call(if is_reroll { "again" } else { order.unwrap_or(words) }).filter(|_| is_rolling)?;
                // "Roll twice and take the higher" is about some other roll.
                let is_this_table = found.is_sure
                    || (index + place + part == 0 && parts.get(1).is_none_or(|next| mentions(next, &AGAIN)));
                (!found.name.is_empty() || is_this_table).then_some(found)
            });
            found.collect::<Vec<_>>()
        })
    })
}

/// Reads the words after "roll".
fn call(order: &str) -> Option<Call<'_>> {
    let (mut rest, mut times, mut is_again) = (order, None, false);
    let preposition = loop {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let word = word.to_lowercase();
        rest = after.trim_start();
        let is_count = rest.split(' ').take(2).any(|next| next == "times");
        match word.as_str() {
            "on" | "for" | "from" => break word,
            "" | "ignoring" | "rerolling" | "combining" => {
                return (is_again || times.is_some()).then_some(Call { name: "", times, is_sure: false });
            }
            "again" | "more" => is_again = true,
            "times" | "a" => {}
            _ => match COUNTS.iter().find(|(count, _)| *count == word) {
                Some((_, count)) => times = Expr::parse(count).ok(),
                None if is_count => times = Some(Expr::parse(&word).ok()?),
                // In "roll d6 on Gems", the die is that table's own.
                None => drop(Expr::parse(&word).ok().filter(Expr::has_dice)?),
            },
        }
    };
    let name = strip_prefix_in_any_case(rest, "the ").unwrap_or(rest);
    let name = [" for ", " to ", " below", " above", " ignoring"]
        .iter()
        .fold(name, |name, end| name.split(end).next().unwrap_or(name));
    let short = strip_suffix_in_any_case(name, " table");
    let is_sure =
        preposition != "for" && (mentions(name, &["table"]) || name.starts_with(char::is_uppercase));
    let name = short.unwrap_or(name).trim_matches([' ', '"', '“', '”']);
    if name.eq_ignore_ascii_case("this") {
        return Some(Call { name: "", times, is_sure: true });
    }
    (1..=LONGEST_NAME).contains(&name.len()).then_some(Call { name, times, is_sure })
}

/// Reads a `roll_on` cell: names with `;` between them, each perhaps with a count, as in `gems x 1d4`.
pub fn parse_cell(cell: &str) -> Vec<Reference> {
    let parse = |part: &str| {
        let counted =
            part.rsplit_once(" x ").and_then(|(name, times)| Some((name, Expr::parse(times).ok()?)));
        let (name, times) = counted.map_or((part, None), |(name, times)| (name, Some(times)));
        Reference { table: name.trim().trim_start_matches("[[").trim_end_matches("]]").to_owned(), times }
    };
    cell.split(';').map(str::trim).filter(|part| !part.is_empty()).map(parse).collect()
}
