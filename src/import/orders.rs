//! Dice that the words above a table name, as in "Roll 2d6 and add your Charisma."

use super::title::{Title, find_die, mentions};

/// How many dice above a table are considered.
pub const MOST_ORDERS: usize = 6;
const LONGEST_SENTENCE: usize = 400;
/// How much of the end of a paragraph is searched.
const LONGEST_PROSE: usize = 2000;
const VERBS: [&str; 9] = ["roll", "rolls", "rolling", "rolled", "throw", "throws", "use", "using", "make"];
/// Words just after dice that give an amount, and not a row.
const AMOUNTS: [&str; 5] = ["times", "damage", "hours", "days", "rounds"];
const COUNTS: [&str; 4] = ["one", "two", "three", "four"];
const SIDES: [(&str, u8); 6] =
    [("four", 4), ("six", 6), ("eight", 8), ("ten", 10), ("twelve", 12), ("twenty", 20)];

#[derive(Clone, Debug)]
pub struct Order {
    pub die: String,
    /// Whether the reader is told to roll it. Otherwise it is only mentioned.
    pub is_firm: bool,
    /// Whether something is added, so that keys may lie past the die's ends.
    pub has_modifier: bool,
    pub is_for_several: bool,
    /// Whether the words give it no other purpose, as "Roll a d20 for initiative" does.
    pub is_for_table: bool,
}

impl Order {
    /// The die in a title, which is meant for what stands below it.
    pub fn of_title(title: &Title) -> Option<Self> {
        Some(Self {
            die: title.die.clone()?,
            is_firm: true,
            has_modifier: false,
            is_for_several: true,
            is_for_table: true,
        })
    }
}

/// The last dice in some prose, the last first.
pub fn in_prose(text: &str) -> Vec<Order> {
    let text = &text[text.floor_char_boundary(text.len().saturating_sub(LONGEST_PROSE))..];
    let sentences = text
        .split_inclusive(['.', '!', '?', ';'])
        .rev()
        .filter(|sentence| sentence.len() <= LONGEST_SENTENCE);
    sentences
        .flat_map(|sentence| sentence.rsplit(" then "))
        .filter_map(in_sentence)
        .take(MOST_ORDERS)
        .collect()
}

/// The dice in prose that may be about something else, whatever it says.
pub fn in_passing(text: &str) -> Vec<Order> {
    in_prose(text).into_iter().map(|order| Order { is_firm: false, ..order }).collect()
}

fn in_sentence(sentence: &str) -> Option<Order> {
    let (before, die, after) = find_die(sentence).or_else(|| find_spelled_die(sentence))?;
    let is_told = before.split_whitespace().rev().take(4).any(|word| mentions(word, &VERBS));
    let is_amount = after.split_whitespace().take(2).any(|word| mentions(word, &AMOUNTS));
    let adds = mentions(
        after,
        &["add", "adding", "plus", "subtract", "subtracting", "minus", "modifier", "modified"],
    );
    let has_modifier = adds || after.trim_start().starts_with('+');
    let is_bare =
        before.split_whitespace().count() <= 2 && !after.contains(|c: char| c.is_alphabetic() || c == ';');
    Some(Order {
        die,
        is_for_table: is_bare || mentions(after, &["table", "tables", "list", "below"]),
        is_firm: (is_told || (before.trim().is_empty() && has_modifier)) && !is_amount,
        has_modifier,
        is_for_several: mentions(sentence, &["tables"]) || sentence.contains("each table"),
    })
}

/// Finds "two six-sided dice", with what comes before and after.
fn find_spelled_die(sentence: &str) -> Option<(&str, String, &str)> {
    let (before, after) = sentence.split_once("-sided")?;
    let (before, sides) = before.rsplit_once(' ')?;
    let sides = SIDES.iter().find(|(word, _)| *word == sides).map(|found| found.1).or(sides.parse().ok())?;
    let word = before.rsplit(' ').next()?;
    let count = COUNTS.iter().position(|count| *count == word).map_or(word.parse().unwrap_or(1), |at| at + 1);
    Some((before, format!("{count}d{sides}"), after))
}
