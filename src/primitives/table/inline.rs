//! Dice inside text: `[[1d6]] rats`, `{1d6} rats` and, in files, a bare `1d6 rats`.

use std::fmt::Write;
use std::ops::Range;

use crate::chance::Chance;
use crate::primitives::dice::{DiceError, Expr};

const MARKS: [(&str, &str); 3] = [("[[", "]]"), ("{", "}"), ("`", "`")];
/// The longest marked expression, in bytes.
const LONGEST: usize = 120;
/// Words before dice that someone rolls later: "roll 2d6", "a d20", "deals 1d8".
const LATER_AFTER: [&str; 24] = [
    "roll", "rolls", "rolling", "reroll", "a", "an", "the", "one", "two", "your", "their", "its", "deal",
    "deals", "dealing", "does", "add", "adds", "subtract", "use", "uses", "damage", "dmg", "+",
];
/// Words after dice that do not count anything: "d6 to hit", "d20 table".
const LATER_BEFORE: [&str; 25] = [
    "to", "or", "and", "on", "for", "if", "when", "instead", "in", "with", "against", "vs", "is", "as", "at",
    "per", "each", "die", "dice", "roll", "rolls", "table", "check", "weapon", "x",
];

/// Text cut at its dice.
#[derive(Debug)]
pub(super) struct Template {
    /// Each piece of text, with the dice that follow it.
    pieces: Vec<(String, Expr)>,
    tail: String,
}

/// Whether `text` has unmarked dice that [`RowSpec::bare_dice`](super::RowSpec::bare_dice) would roll.
pub fn has_bare_dice(text: &str) -> bool {
    let count = |bare_dice| Template::of(text, bare_dice).map(|template| template.pieces.len());
    count(true) != count(false)
}

impl Template {
    /// `None` when there are no dice to roll.
    pub fn of(text: &str, bare_dice: bool) -> Option<Self> {
        let mut pieces = Vec::new();
        let mut done = 0;
        // Brackets that open with dice give a thing's statistics: "Sword (d6 one hand, d8 both)".
        let mut in_statistics = false;
        for (at, byte) in text.bytes().enumerate() {
            let found = match byte {
                b'[' | b'{' | b'`' if at >= done => marked(text, at),
                b'd' | b'D' if bare_dice && at >= done && !in_statistics => bare(text, at),
                b'(' | b')' => {
                    in_statistics = byte == b'(' && dice_length(&text[at + 1..]).is_some();
                    None
                }
                _ => None,
            };
            if let Some((span, dice)) = found.filter(|(span, _)| span.start >= done) {
                pieces.push((text[done..span.start].to_owned(), dice));
                done = span.end;
            }
        }
        (!pieces.is_empty()).then(|| Self { pieces, tail: text[done..].to_owned() })
    }

    pub fn fill<C: Chance + ?Sized>(&self, chance: &mut C) -> Result<String, DiceError> {
        let mut filled = String::new();
        for (before, dice) in &self.pieces {
            let _ = write!(filled, "{before}{}", dice.total(chance)?);
        }
        Ok(filled + &self.tail)
    }
}

fn marked(text: &str, at: usize) -> Option<(Range<usize>, Expr)> {
    let (open, close) = MARKS.iter().find(|(open, _)| text[at..].starts_with(open))?;
    let inside = &text[at + open.len()..text.floor_char_boundary(at + LONGEST)];
    // The first closing mark may belong to the dice, as in `[[1d6[fire]]]` or `{{1d8,1d6}kh1}`.
    let ends = (0..inside.len()).filter(|&end| inside.as_bytes()[end..].starts_with(close.as_bytes()));
    let (length, dice) = ends.take(3).find_map(|end| Some((end, marked_dice(&inside[..end])?)))?;
    let mut end = at + open.len() + length + close.len();
    // Foundry shows a label in place of the roll: `[[/r 1d6]]{some}`.
    if *open == "[[" && text[end..].starts_with('{') {
        end += text[end..text.floor_char_boundary(end + LONGEST)].find('}').map_or(0, |label| label + 1);
    }
    Some((at..end, dice))
}

/// Dice without Foundry's `/r` and `#flavour`, or Obsidian's `dice:` and `|options`.
fn marked_dice(inside: &str) -> Option<Expr> {
    let inside = inside.trim();
    let inside = if inside.starts_with('/') { inside.split_once(' ')?.1 } else { inside };
    let inside = inside.strip_prefix("dice:").unwrap_or(inside).split(['#', '|']).next()?;
    Expr::parse(inside.trim()).ok().filter(Expr::has_dice)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the `2d6` or `d6` that `text` starts with.
fn dice_length(text: &str) -> Option<usize> {
    let count = digits(text);
    let sides = digits(text[count..].strip_prefix(['d', 'D'])?);
    (sides > 0).then_some(count + 1 + sides)
}

/// The length of the `+ 2`, `+1d4` or `x 1,000` that `text` starts with.
fn term_length(text: &str) -> Option<usize> {
    let signed = text.trim_start_matches(' ');
    let operand = signed.strip_prefix(['+', '-', '−', '–', 'x', 'X', '×', '*'])?.trim_start_matches(' ');
    let mut length = dice_length(operand).unwrap_or_else(|| digits(operand));
    while length > 0 && operand[length..].strip_prefix(',').is_some_and(|group| digits(group) == 3) {
        length += 4;
    }
    (length > 0).then_some(text.len() - operand.len() + length)
}

/// Unmarked dice, whose `d` is at `at`, if they count something: "d6 torches", "d6 x 10p".
fn bare(text: &str, at: usize) -> Option<(Range<usize>, Expr)> {
    let mut end = at + dice_length(&text[at..])?;
    let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
    if !before.is_empty() && !before.ends_with(char::is_whitespace) {
        return None;
    }
    let is_among = |word: Option<&str>, words: &[&str]| {
        let word = word.unwrap_or_default().trim_matches([',', '.', ';', ':', ')', '(']);
        words.iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    if is_among(before.split_whitespace().next_back(), &LATER_AFTER) {
        return None;
    }
    while let Some(length) = term_length(&text[end..]).filter(|_| end - at < LONGEST) {
        end += length;
    }
    let after = &text[end..text.floor_char_boundary(end + LONGEST)];
    let unit = after.bytes().take_while(u8::is_ascii_alphabetic).count();
    let counts = if unit > 0 {
        is_among(
            Some(&after[..unit]),
            &["p", "g", "gp", "sp", "cp", "pp", "ep", "ft", "m", "km", "lb", "lbs", "xp"],
        )
    } else {
        let is_whole_text = before.is_empty() && after.is_empty();
        is_whole_text || after.trim_start().starts_with(char::is_alphabetic)
    };
    let clause = after.split([',', '.', ';', ':']).next().unwrap_or_default();
    let is_damage = clause.split_whitespace().take(3).any(|word| is_among(Some(word), &["damage", "dmg"]));
    if !counts || is_damage || is_among(clause.split_whitespace().next(), &LATER_BEFORE) {
        return None;
    }
    let dice = Expr::parse(&text[before.len()..end].replace(',', "").replace('–', "-")).ok()?;
    Some((before.len()..end, dice))
}
