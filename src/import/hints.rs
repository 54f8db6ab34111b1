//! Dice that the words around a table name, as in "Omens (d20)" or "Roll 2d6 and add your Charisma."

use super::title::{self, Title, find_die};
use super::words::{Words, words};

/// How many dice above a table are considered.
pub const MOST_HINTS: usize = 6;
const VERBS: Words = Words("roll, rolls, rolling, rolled, throw, throws, use, using, make");
/// Words just after dice that give an amount, and not a row.
const AMOUNTS: Words = Words("times, damage, hours, days, rounds");
const ADDING: Words = Words("add, adding, plus, subtract, subtracting, minus, modifier, modified");
const NUMBERS: Words =
    Words("zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve");

/// How firmly a die is given to a table, the firmest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Force {
    /// It stands above the keys.
    Header,
    Title,
    /// The reader is told to roll it, and for nothing else.
    ForTable,
    /// The reader is told to roll it, perhaps for initiative.
    Told,
    /// It is in a heading that may be about something else, as "d20 Modern" is.
    Distant,
    Mention,
}

#[derive(Clone)]
pub struct Hint {
    pub die: String,
    pub force: Force,
    /// What is added to the die, so that keys may lie past its ends.
    pub bonus: Option<String>,
    pub is_for_several: bool,
}

pub fn in_title(title: &Title, force: Force) -> Option<Hint> {
    Some(Hint { die: title.die.clone()?, force, bonus: title.bonus.clone(), is_for_several: false })
}

/// The last dice in a paragraph, the last first.
pub fn in_prose(text: &str) -> Vec<Hint> {
    if let Some(title) = title::with_die(text).filter(|title| !title.name.contains('.')) {
        return Vec::from_iter(in_title(&title, Force::ForTable));
    }
    let sentences = text.rsplit(['.', '!', '?']).take(20).filter(|sentence| sentence.len() <= 400);
    sentences.flat_map(|text| text.rsplit(" then ")).filter_map(in_sentence).take(MOST_HINTS).collect()
}

fn in_sentence(sentence: &str) -> Option<Hint> {
    let (before, die, after) = find_die(sentence).or_else(|| find_spelled_die(sentence))?;
    let has_bonus = ADDING.are_in(after) || after.trim_start().starts_with('+');
    let is_told = words(before).rev().take(4).any(|word| VERBS.has(word)) || (before.is_empty() && has_bonus);
    let is_bare = words(before).count() <= 2 && words(after).next().is_none();
    let force = match Words("table, tables, list, below").are_in(after) {
        _ if words(after).take(2).any(|word| AMOUNTS.has(word)) => Force::Mention,
        is_for_table if is_told && (is_for_table || is_bare) => Force::ForTable,
        is_for_table if is_told || is_for_table || sentence.ends_with("):") => Force::Told,
        _ => Force::Mention,
    };
    let is_for_several = sentence.contains("tables") || sentence.contains("each table");
    Some(Hint { die, force, bonus: has_bonus.then(|| after.trim().to_owned()), is_for_several })
}

/// A number up to twelve in words, twenty, or any in figures.
pub fn spelled(word: &str) -> Option<usize> {
    NUMBERS.iter().position(|name| name == word).or((word == "twenty").then_some(20)).or(word.parse().ok())
}

/// Finds "two six-sided dice", with what comes before and after.
fn find_spelled_die(sentence: &str) -> Option<(&str, String, &str)> {
    let (before, after) = sentence.split_once("-sided")?;
    let (before, sides) = before.rsplit_once(' ')?;
    Some((before, format!("{}d{}", spelled(words(before).next_back()?).unwrap_or(1), spelled(sides)?), after))
}
