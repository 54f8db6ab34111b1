//! Words that send the reader to a table: "Roll twice", "Roll for Trinket", "Roll 1d4 times on Gems".

use super::hints::spelled;
use super::words::{Words, after, before, starts_high};
use crate::primitives::{dice::Expr, table::Reference};

/// A sentence with one of these leaves the roll to the players.
const CHOICES: Words = Words("if, may, can, or, when, whenever, unless, must, each, every, chance");
/// What may follow "Roll twice" when it means this table, now.
const AGAIN: Words = Words("ignoring, ignore, combine, combining, both, rerolling, use, apply, keep");

const CLAUSE_ENDS: [char; 5] = [':', '(', ')', ',', '—'];

/// Each call, and whether its words surely name a table, as "Roll for initiative" does not. A call for the
/// row's own table has no name.
pub fn find(text: &str) -> Vec<(Reference, bool)> {
    let has_roll = text.contains("oll") || text.contains("OLL");
    let sentences = text.split(['.', '!', ';', '\n']).take_while(|_| has_roll);
    let clauses = sentences.filter(|it| !CHOICES.are_in(it)).flat_map(|it| it.split(CLAUSE_ENDS));
    let mut calls = Vec::new();
    for clause in clauses.flat_map(|it| it.split(" then ")) {
        let order = |part| ["roll", "reroll", "re-roll"].iter().find_map(|verb| after(part, verb));
        let parts = Vec::from_iter(clause.split(" and ").map(str::trim).skip_while(|it| order(it).is_none()));
        for part in &parts {
            let words = Words("reroll, re-roll").has(part).then_some("again").or(order(part)).unwrap_or(part);
            // "Roll twice and take the higher" is about some other roll.
            let is_own = part.as_ptr() == text.as_ptr() && parts.get(1).is_none_or(|it| AGAIN.are_in(it));
            calls.extend(
                call(words.trim()).filter(|(to, is_sure)| !to.table.is_empty() || *is_sure || is_own),
            );
        }
    }
    calls
}

/// Reads the words after "roll".
fn call(mut rest: &str) -> Option<(Reference, bool)> {
    let (mut times, mut is_again) = (None, false);
    let preposition = loop {
        let (word, after) = rest.split_once(' ').unwrap_or((rest, ""));
        let word = word.to_lowercase();
        rest = after.trim_start();
        let count = ["once", "twice", "thrice"].iter().position(|known| *known == word).map(|at| at + 1);
        let is_count = rest.split(' ').take(2).any(|next| next == "times");
        match (word.as_str(), count.or(spelled(&word)), word.contains(char::is_numeric)) {
            ("on" | "for" | "from", ..) => break word,
            ("" | "ignoring" | "rerolling" | "combining", ..) if !is_again && times.is_none() => return None,
            ("" | "ignoring" | "rerolling" | "combining", ..) => {
                return Some((Reference { table: String::new(), times }, false));
            }
            ("again" | "more", ..) => is_again = true,
            ("times" | "a" | "one", ..) => {}
            (.., true) if is_count => times = Expr::parse(&word).ok(),
            (_, Some(count), false) => times = Expr::parse(&count.to_string()).ok(),
            // In "roll d6 on Gems", the die is that table's own.
            _ if Expr::parse(&word).is_ok_and(|dice| dice.has_dice()) => {}
            _ => return None,
        }
    };
    let end = [" for ", " to ", " below", " above", " ignoring"].iter().flat_map(|end| rest.find(end)).min();
    let name = &rest[..end.unwrap_or(rest.len())];
    let name = after(name, "the ").unwrap_or(name);
    let is_sure = preposition != "for" && (Words("table, this").are_in(name) || starts_high(name));
    let name = before(name, " table").unwrap_or(name).trim_matches([' ', '"', '“', '”']);
    let table = if name.eq_ignore_ascii_case("this") { "" } else { name }.to_owned();
    (1..=100).contains(&name.len()).then_some((Reference { table, times }, is_sure))
}
