//! Rolls inside text: `[[1d6]] rats`, `{1d6} rats`, `a [[mood]] smith` and, in files, a bare `1d6 rats`.

use std::ops::Range;

use super::reference::Reference;
use crate::primitives::dice::Expr;

/// The commands with which Foundry rolls dice. Others, such as `/damage`, are for later.
const ROLL_COMMANDS: [&str; 10] =
    ["r", "roll", "gmr", "gmroll", "br", "blindroll", "sr", "selfroll", "pr", "publicroll"];
const MARKS: [(&str, &str); 3] = [("[[", "]]"), ("{", "}"), ("`", "`")];
/// The longest marked expression, in bytes.
const LONGEST: usize = 200;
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

/// What is rolled at one place in some text.
#[derive(Debug)]
pub enum Gap<'a> {
    /// Dice, whose total goes there.
    Dice(Expr),
    /// A table, whose result goes there: its text, or else this field.
    Table(Reference, Option<&'a str>),
}

/// Whether `text` has unmarked dice that [`RowSpec::bare_dice`](super::RowSpec::bare_dice) would roll.
pub fn has_bare_dice(text: &str) -> bool {
    gaps(text, true).count() != gaps(text, false).count()
}

/// Each place in `text` where something is rolled, in order.
pub fn gaps(text: &str, bare_dice: bool) -> impl Iterator<Item = (Range<usize>, Gap<'_>)> {
    let mut done = 0;
    // Brackets that open with dice give a thing's statistics: "Sword (d6 one hand, d8 both)". In square
    // brackets, unmarked dice are part of another tool's markup.
    let mut is_aside = false;
    text.bytes().enumerate().filter_map(move |(at, byte)| {
        match byte {
            b'(' | b')' => is_aside = byte == b'(' && dice_length(&text[at + 1..]).is_some(),
            b'[' | b']' => is_aside = byte == b'[' && text[..at].ends_with('['),
            _ => {}
        }
        let dice = |(span, dice)| (span, Gap::Dice(dice));
        let found = match byte {
            b'[' | b'{' | b'`' if at >= done => marked(text, at).map(dice).or_else(|| table(text, at)),
            b'd' | b'D' if bare_dice && at >= done && !is_aside => bare(text, at).map(dice),
            _ => None,
        };
        found.filter(|(span, _)| span.start >= done).inspect(|(span, _)| done = span.end)
    })
}

/// The `[[gems]]`, `[[gems x 2]]` or `[[folk > job]]` at `at`.
fn table(text: &str, at: usize) -> Option<(Range<usize>, Gap<'_>)> {
    let (inside, _) =
        text[at..text.floor_char_boundary(at + LONGEST)].strip_prefix("[[")?.split_once("]]")?;
    let is_faulty_dice = dice_length(inside).is_some() && !inside.contains(' ');
    let is_markup = inside.starts_with('/') || inside.contains(['[', '@', '\n']);
    (!is_faulty_dice && !is_markup && inside.contains(char::is_alphabetic)).then_some(())?;
    let (call, field) =
        inside.rsplit_once(" > ").map_or((inside, None), |(call, field)| (call, Some(field.trim())));
    Some((at..at + inside.len() + "[[]]".len(), Gap::Table(Reference::parse(call), field)))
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
    let inside = match inside.strip_prefix('/') {
        Some(command) => command.split_once(' ').filter(|(name, _)| ROLL_COMMANDS.contains(name))?.1,
        None => inside,
    };
    let inside = inside.strip_prefix("dice:").unwrap_or(inside).split(['#', '|']).next()?;
    Expr::parse(inside.trim()).ok().filter(Expr::has_dice)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The length of the `2d6` or `d6` that `text` starts with.
pub fn dice_length(text: &str) -> Option<usize> {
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

/// The first thing in `text` that looks like another tool's markup and that nothing rolls: `[d6]`, `[@Beast]`,
/// `{a,b}`, `[[/damage 2d6]]`, `@Check[dex]` and the like.
pub fn unread_markup(text: &str) -> Option<&str> {
    text.contains(['[', '{', '`', '%']).then_some(())?;
    let mut rolled = gaps(text, false).map(|(span, _)| span).peekable();
    text.match_indices(['[', '{', '`', '<', '@', '&']).find_map(|(at, mark)| {
        while rolled.next_if(|span| span.end <= at).is_some() {}
        rolled.peek().is_none_or(|span| !span.contains(&at)).then_some(())?;
        let rest = &text[at..text.floor_char_boundary(at + LONGEST)];
        let end = rest
            .find([']', '}'])
            .map_or(rest.len(), |end| rest.len() - rest[end..].trim_start_matches([']', '}']).len());
        let inside = &rest[1..end];
        let is_markup = match mark {
            "[" => inside.starts_with(['[', '@', '#', '!', '|']) || dice_length(inside).is_some(),
            "{" => {
                inside.starts_with(['{', '@', '$', '!'])
                    || inside.contains([',', '|'])
                    || dice_length(inside).is_some()
            }
            "@" | "&" => inside
                .split_once('[')
                .is_some_and(|(name, _)| !name.is_empty() && name.chars().all(char::is_alphabetic)),
            _ => rest.starts_with("`dice") || rest.starts_with("<%"),
        };
        is_markup.then(|| &rest[..end])
    })
}
