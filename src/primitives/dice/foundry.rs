//! Foundry's dice, put into ours. There `x` explodes, `r` rerolls once, and a d66 has 66 sides.

use super::parser::parse;

/// Foundry's modifiers and ours, the longest first.
const MODIFIERS: [(&str, &str); 13] = [
    ("min", "min"),
    ("max", "max"),
    ("xo", "!o"),
    ("rr", "rr"),
    ("kh", "kh"),
    ("kl", "kl"),
    ("dh", "dh"),
    ("dl", "dl"),
    ("cs", "cs"),
    ("x", "!"),
    ("r", "ro"),
    ("k", "kh"),
    ("d", "dl"),
];

fn digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A Foundry formula in our notation, or why there are none.
pub fn from_foundry(formula: &str) -> Result<String, String> {
    let lowered = formula.replace('X', "x").replace('R', "r");
    let (mut ours, mut rest) = (String::new(), lowered.as_str());
    while let Some(at) = rest.find(['d', 'D', '[']) {
        let length = if rest[at..].starts_with('[') { rest[at..].find(']').unwrap_or(0) + 1 } else { 1 };
        ours += &rest[..at + length];
        rest = &rest[at + length..];
        let (sides, after) = digits(rest);
        if length > 1 || sides.is_empty() {
            continue;
        }
        let is_sixes = sides.len() > 1 && sides.bytes().all(|digit| digit == b'6');
        ours += &if is_sixes { format!("({sides})") } else { sides.to_owned() };
        rest = after;
        while let Some((after, name)) =
            MODIFIERS.iter().find_map(|(theirs, name)| Some((rest.strip_prefix(theirs)?, name)))
        {
            let (count, after) = digits(after);
            let (target, last) = digits(after.trim_start_matches(['<', '>', '=']));
            if !count.is_empty() && !target.is_empty() {
                return Err("a limit on how many dice explode or are rerolled has no notation here".into());
            }
            ours.extend([name, count, &after[..after.len() - last.len()]]);
            rest = last;
        }
    }
    ours += rest;
    parse(&ours).map(|_| ours).map_err(|error| error.to_string())
}

/// Translates each inline roll, such as `[[/r 1d6x # bats]]`. One that cannot be is given as a command that
/// nothing rolls, so that it is never rolled as something else.
pub fn from_foundry_text(text: &str) -> String {
    let mut pieces = text.split("[[");
    let mut ours = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let start = if piece.starts_with('/') { piece.find(' ').map_or(0, |space| space + 1) } else { 0 };
        let end = piece.find('#').into_iter().chain(piece.rfind("]]")).min().unwrap_or(0).max(start);
        let (command, formula) = (&piece[..start], &piece[start..end]);
        match from_foundry(formula) {
            Ok(formula) => ours.extend(["[[", command, &formula, &piece[end..]]),
            Err(_) if parse(formula).is_ok() => ours.extend(["[[/foundry ", piece]),
            Err(_) => ours.extend(["[[", piece]),
        }
    }
    ours
}
