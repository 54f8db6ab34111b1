//! Values in single cells.

use super::source::Source;
use crate::primitives::table::{Field, Keys};
use crate::text::excerpt;

const MONTHS: [&str; 23] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec", "mär", "mrz", "mai",
    "okt", "dez", "fév", "avr", "aoû", "déc", "ene", "dic",
];
/// Days from 1900, as spreadsheets count them, for the years 2000 to 2064.
const DATE_SERIALS: std::ops::RangeInclusive<i64> = 36_526..=60_000;

/// A row's keys. Spreadsheets add a `'` or a `.0`.
pub fn keys(cell: &str) -> Option<Keys> {
    let cell = cell.trim_start_matches('\'').trim_end_matches('%');
    // Most cells that are asked about are prose, and a refusal is costly to word.
    (cell.len() <= 4000 && cell.bytes().take(12).any(|byte| byte.is_ascii_digit())).then_some(())?;
    Keys::parse(cell.strip_suffix(".0").unwrap_or(cell)).ok()
}

/// Whether a cell reads like `3-Jan`, `1/3` or `2024-01-03`.
pub fn is_date(cell: &str) -> bool {
    if cell.len() > 30 || !cell.bytes().any(|byte| byte.is_ascii_digit()) {
        return false;
    }
    let parts: Vec<_> =
        cell.split(['-', '/', '.', ' ', ',', ':', 'T', '月', '日']).filter(|part| !part.is_empty()).collect();
    let numbers = parts.iter().filter(|part| part.bytes().all(|byte| byte.is_ascii_digit())).count();
    let is_month = |part: &&str| {
        let part = part.to_lowercase();
        MONTHS.iter().any(|month| part.starts_with(month)) && (part.chars().count() <= 4 || parts.len() == 3)
    };
    match parts.len() - numbers {
        0 if numbers == 2 => cell.contains(['/', '月']) || cell.matches('.').count() == 2,
        0 => numbers >= 3 && keys(cell).is_none(),
        1 => parts.iter().any(is_month),
        _ => false,
    }
}

/// Whether a key is the number that a spreadsheet keeps for a date.
pub fn is_date_serial(keys: &Keys) -> bool {
    matches!(keys.spans(), [(low, high)] if low == high && DATE_SERIALS.contains(low))
}

pub fn date_message(cell: &str) -> String {
    let cure = "Format the column as Text and type the range again, or write it as \"1 to 3\".";
    format!("the roll \"{cell}\" looks like a range that a spreadsheet turned into a date. {cure}")
}

/// A number as people write it: `3`, `+3`, `−2`, `0.5`, `0,5`, `1,000` or `1 000`. Spreadsheets add `1.5E+00`.
pub fn number(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    let Some((digits, power)) = cell.split_once(['E', 'e']) else { return decimal(cell, has_decimal_commas) };
    // With no sign and no point, "2E4" is as likely a code.
    (power.starts_with(['+', '-']) || digits.contains(['.', ','])).then_some(())?;
    let power: i16 = power.parse().ok()?;
    format!("{}e{power}", decimal(digits, has_decimal_commas)?)
        .parse()
        .ok()
        .filter(|size: &f64| size.is_finite())
}

fn decimal(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    let digits = cell.strip_prefix(['+', '-', '−']).unwrap_or(cell);
    let is_separator = |c: char| ".,' \u{a0}\u{202f}’".contains(c);
    // A leading zero, or more digits than a float keeps, marks a code.
    let is_code = digits.len() > 1 && digits.starts_with('0') && !digits[1..].starts_with(['.', ',']);
    if is_code || !digits.chars().all(|c| c.is_ascii_digit() || is_separator(c)) {
        return None;
    }
    let sign = if cell.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    if !digits.contains(is_separator) {
        return digits.parse().ok().filter(|_| digits.len() <= 15).map(|size: f64| size * sign);
    }
    let is_grouped = |whole: &str| {
        let mut groups = whole.split(is_separator);
        let first = groups.next().unwrap_or_default();
        (1..=3).contains(&first.len()) && first != "0" && groups.all(|group| group.len() == 3)
    };
    let (point, other) = if has_decimal_commas { (',', '.') } else { ('.', ',') };
    let (whole, fraction) = match digits.rfind([',', '.']).map(|at| (&digits[..at], &digits[at + 1..])) {
        Some((_, "")) => return None,
        Some(parts) if digits[parts.0.len()..].starts_with(point) && !parts.0.contains(point) => parts,
        Some(parts) if parts.0.contains(point) && digits.matches(other).count() == 1 => parts,
        Some(parts) if !is_grouped(digits) => parts,
        _ => (digits, "0"),
    };
    (!whole.contains(is_separator) || is_grouped(whole)).then_some(())?;
    format!("{}.{fraction}", whole.replace(is_separator, "")).parse().ok().map(|size: f64| size * sign)
}

/// Whether a cell holds a number, a range or dice.
pub fn is_amount(cell: &str) -> bool {
    keys(cell).is_some() || number(cell, false).is_some() || matches!(Field::from_text(cell), Field::Dice(_))
}

/// Whether a cell labels a line of sums.
pub fn is_total(cell: &str) -> bool {
    ["total", "totals", "sum", "grand total"]
        .iter()
        .any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

/// A weight: a number, a percentage or a fraction, such as `1/4` or `1 in 4`.
pub fn weight(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    let number = |text: &str| number(text.trim(), has_decimal_commas).or_else(|| text.trim().parse().ok());
    match cell.split_once('/').or_else(|| cell.split_once(" in ")) {
        Some((part, whole)) => Some(number(part)? / number(whole)?),
        None => number(cell.trim_end_matches('%')),
    }
}

/// Warns of `1.500` or `1,500` where either mark may be the decimal one.
pub fn check_number(cell: &str, value: f64, line: u32, source: &mut Source) {
    if source.has_decimal_commas
        && let Some((whole, fraction)) = cell.split_once(['.', ','])
        && fraction.len() == 3
        && (1..=3).contains(&whole.len())
        && whole != "0"
    {
        let cure = "If that is wrong, write it with no thousands mark, or with fewer decimals.";
        source.warn(line, format_args!("\"{}\" was read as {value}. {cure}", excerpt(cell)));
    }
}

/// The value of a further column.
pub fn field(cell: &str, line: u32, source: &mut Source) -> Field {
    match number(cell, source.has_decimal_commas) {
        Some(value) => {
            check_number(cell, value, line, source);
            let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
            if is_whole { Field::Integer(value as i64) } else { Field::Number(value) }
        }
        None if cell.eq_ignore_ascii_case("true") => Field::Bool(true),
        None if cell.eq_ignore_ascii_case("false") => Field::Bool(false),
        None => Field::from_text(cell),
    }
}
