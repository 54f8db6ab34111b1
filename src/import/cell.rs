//! Values in single cells.

use super::{input::Input, keys, words::Words};
use crate::primitives::table::Field;

const MONTHS: Words = Words(
    "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec, mär, mrz, mai, okt, dez, fév, avr, aoû, déc, \
     ene, dic",
);
pub const DATE_ADVICE: &str = "looks like a range that a spreadsheet turned into a date. Format the column as \
                               Text and type the range again, or write it as \"1 to 3\".";

/// Whether a cell reads like `3-Jan`, `1/3` or `2024-01-03`.
pub fn is_date(cell: &str) -> bool {
    let marks = ['-', '/', '.', ' ', ',', ':', 'T', '月', '日'];
    let parts = || cell.split(marks).filter(|part| !part.is_empty() && cell.len() <= 30);
    let is_month = |part: &str| MONTHS.iter().any(|month| part.to_lowercase().starts_with(month));
    let mut words = parts().filter(|part| part.parse::<u32>().is_err());
    match (parts().count(), words.next(), words.next()) {
        (2, None, _) => cell.contains(['/', '月']) || cell.matches('.').count() == 2,
        (3.., None, _) => marks[..3].iter().any(|&mark| cell.matches(mark).count() > 1),
        (count @ 2.., Some(word), None) => (count == 3 || word.chars().count() <= 4) && is_month(word),
        _ => false,
    }
}

/// A number as people write it: `3`, `+3`, `−2`, `0.5`, `0,5`, `1,000` or `1 000`. Spreadsheets add `1.5E+00`.
pub fn number(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    if let (Ok(whole), false) = (cell.parse::<u32>(), cell.starts_with(['0', '+'])) {
        return Some(whole.into());
    }
    let (digits, power) = cell.split_at(cell.find(['E', 'e']).unwrap_or(cell.len()));
    let digits = digits.strip_prefix(['+', '-', '−']).unwrap_or(digits);
    let is_mark = |c: char| ".,' \u{202f}’".contains(c);
    // A leading zero, more digits than a float keeps, or "2E4" with no sign and no point, marks a code.
    let is_padded = digits.len() > 1 && digits.starts_with('0') && !digits[1..].starts_with(['.', ',']);
    let is_odd = digits.len() > 15 || !(power.is_empty() || power.contains(['+', '-']));
    let is_code = is_padded || (is_odd && !digits.contains(is_mark));
    (!is_code && digits.chars().all(|c| c.is_ascii_digit() || is_mark(c))).then_some(())?;
    let sign = if cell.starts_with(['-', '−']) { -1.0 } else { 1.0 };
    let is_group = |(at, it): (usize, &str)| it.len() == 3 || (at == 0 && it.len() < 3 && it > "0");
    let is_grouped = |whole: &str| whole.split(is_mark).enumerate().all(is_group);
    // The last mark is the point, unless it is one of several alike, or the locale's mark for thousands.
    let is_point = |&at: &usize| {
        let (mark, has_both) = (&digits[at..=at], digits.contains(',') && digits.contains('.'));
        !digits[..at].contains(mark)
            && ((mark == ",") == has_decimal_commas || has_both || !is_grouped(digits))
    };
    let point = digits.rfind([',', '.']).filter(is_point);
    let (whole, fraction) = point.map_or((digits, "0"), |at| (&digits[..at], &digits[at + 1..]));
    (!digits.is_empty() && !fraction.is_empty() && (!whole.contains(is_mark) || is_grouped(whole)))
        .then_some(())?;
    let size: f64 = format!("{}.{fraction}{power}", whole.replace(is_mark, "")).parse().ok()?;
    size.is_finite().then_some(size * sign)
}

/// Whether a cell holds a number, a range or dice.
pub fn is_amount(cell: &str) -> bool {
    let is_dice = || matches!(Field::from_text(cell), Field::Dice(_));
    keys::in_cell(cell).is_some() || number(cell, false).is_some() || is_dice()
}

/// Whether a cell holds an amount, or starts with one, as "2 gp" does.
pub fn is_numeric(cell: &str) -> bool {
    cell.trim_start_matches(['$', '£', '€']).starts_with(char::is_numeric) || is_amount(cell)
}

/// A weight: a number, a percentage or a fraction, such as `1/4` or `1 in 4`.
pub fn weight(cell: &str, has_decimal_commas: bool) -> Option<f64> {
    let number = |text: &str| number(text.trim(), has_decimal_commas).or_else(|| text.trim().parse().ok());
    if !cell.contains(['/', 'i']) {
        return number(cell.trim_end_matches('%')).filter(|weight| weight.is_finite());
    }
    let (part, whole) = cell.split_once('/').or_else(|| cell.split_once(" in ")).unwrap_or((cell, "1"));
    Some(number(part.trim_end_matches('%'))? / number(whole)?).filter(|weight| weight.is_finite())
}

/// Whether a cell reads like `1.500` or `1,500`.
pub fn may_be_thousands(cell: &str) -> bool {
    let (whole, fraction) = cell.split_once(['.', ',']).unwrap_or_default();
    let are_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    are_digits && fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole != "0"
}

/// Warns of such a number where either mark may be the decimal one.
pub fn check_number(cell: &str, value: f64, line: u32, input: &mut Input) {
    if input.has_decimal_commas && may_be_thousands(cell) {
        let cure = "If that is wrong, write it with no thousands mark, or with fewer decimals.";
        input.warn(line, cell, format_args!("was read as {value}. {cure}"));
    }
}

/// The value of a further column.
pub fn field(cell: &str, line: u32, input: &mut Input) -> Field {
    match number(cell, input.has_decimal_commas).inspect(|&value| check_number(cell, value, line, input)) {
        Some(value) if value.fract() == 0.0 && value.abs() < 1e15 => Field::Integer(value as i64),
        Some(value) => Field::Number(value),
        None if Words("true, false").has(cell) => Field::Bool(cell.eq_ignore_ascii_case("true")),
        None => Field::from_text(cell),
    }
}
