//! The totals that bring a row up, as rulebooks print them.

use std::fmt;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::text::excerpt;

const AND_UP: [&str; 12] = [
    "+",
    "or more",
    "or higher",
    "or greater",
    "or above",
    "or over",
    "or better",
    "and up",
    "and above",
    "and over",
    "and higher",
    "plus",
];
const AND_DOWN: [&str; 9] =
    ["or less", "or lower", "or fewer", "or below", "or under", "and below", "and under", "and lower", "-"];
/// Words before a number, with the step from it to the last total that is included.
const AT_MOST: [(&str, i64); 7] =
    [("<=", 0), ("≤", 0), ("up to", 0), ("<", -1), ("less than", -1), ("under", -1), ("below", -1)];
const AT_LEAST: [(&str, i64); 6] =
    [(">=", 0), ("≥", 0), (">", 1), ("more than", 1), ("over", 1), ("above", 1)];
const THROUGH: [&str; 6] = ["-", "to", "...", "..", "…", "~"];
const ALSO: [&str; 6] = [", or", ",", ";", "&", "or", "and"];
const MOST_DIGITS: usize = 15;

/// A set of totals, such as `1-3`, `11,12` or `6+`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Keys(SmallVec<[(i64, i64); 1]>);

/// Why some text is not a row's keys.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KeysError {
    /// It has another form altogether.
    #[error("\"{0}\" is not a roll. Write a number or a range, such as 3, 1-3, 11,12, 6+ or 2 or less.")]
    Unreadable(String),
    /// A range ends below its start.
    #[error("the range \"{0}\" runs backwards. Put the lower number first.")]
    Backwards(String),
}

impl Keys {
    /// Reads keys in any usual spelling. `00` is 100, also at the end of a range.
    pub fn parse(text: &str) -> Result<Self, KeysError> {
        let quoted = || excerpt(text.trim()).into_owned();
        let tidy;
        let mut rest = if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            text
        } else {
            let plain = |c: char| match c {
                '‐'..='―' | '−' | '－' => '-',
                '\u{a0}' => ' ',
                '、' => ',',
                '〜' => '~',
                // The full-width forms of ASCII, as Chinese and Japanese keyboards type them.
                '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
                _ => c.to_ascii_lowercase(),
            };
            tidy = text.chars().map(plain).collect::<CompactString>();
            tidy.trim().trim_end_matches(['.', ')', ':'])
        };
        let mut spans = SmallVec::<[_; 2]>::new();
        loop {
            let (low, high) = span(&mut rest).ok_or_else(|| KeysError::Unreadable(quoted()))?;
            // Books count penalties away from zero: "-1 to -3".
            if low > high && high >= 0 {
                return Err(KeysError::Backwards(quoted()));
            }
            spans.push((low.min(high), low.max(high)));
            if rest.trim().is_empty() {
                return Ok(Self::from_spans(spans));
            }
            if !take_any(&mut rest, &ALSO) {
                return Err(KeysError::Unreadable(quoted()));
            }
        }
    }

    /// The totals from `low` to `high`. `i64::MIN` and `i64::MAX` are open ends.
    pub fn range(low: i64, high: i64) -> Self {
        Self::from_spans([(low.min(high), low.max(high))])
    }

    /// The one total.
    pub fn single(total: i64) -> Self {
        Self::range(total, total)
    }

    /// The lowest total, which is `i64::MIN` at an open end.
    pub fn lowest(&self) -> i64 {
        self.0[0].0
    }

    /// The highest total, which is `i64::MAX` at an open end.
    pub fn highest(&self) -> i64 {
        self.0[self.0.len() - 1].1
    }

    /// Whether there is more than one total.
    pub fn is_range(&self) -> bool {
        self.lowest() < self.highest()
    }

    /// Whether `next` starts just after these end. On a d66, 21 follows 16, and on a printed d10, 0 follows 9.
    pub fn is_followed_by(&self, next: &Self) -> bool {
        let (last, next) = (self.highest(), next.lowest());
        match next.saturating_sub(last) {
            1 => true,
            5 => last % 10 == 6 && last > 10,
            45 => last % 100 == 66,
            _ => (last, next) == (9, 0),
        }
    }

    /// The totals that are in either.
    pub fn union(&self, other: &Self) -> Self {
        Self::from_spans(self.0.iter().chain(&other.0).copied())
    }

    fn from_spans(spans: impl IntoIterator<Item = (i64, i64)>) -> Self {
        let mut spans: SmallVec<[(i64, i64); 1]> = spans.into_iter().collect();
        spans.sort_unstable();
        spans.dedup_by(|next, last| {
            let touches = next.0 <= last.1.saturating_add(1);
            if touches {
                last.1 = last.1.max(next.1);
            }
            touches
        });
        Self(spans)
    }

    /// Inclusive ranges, in order, none touching the next. There is at least one.
    pub fn spans(&self) -> &[(i64, i64)] {
        &self.0
    }

    /// The numbers that were written: the ends of each range, without open ends.
    pub fn ends(&self) -> impl Iterator<Item = i64> + '_ {
        self.0.iter().flat_map(|&(low, high)| [low, high]).filter(|&end| end != i64::MIN && end != i64::MAX)
    }

    /// Whether `total` is one of them.
    pub fn contains(&self, total: i64) -> bool {
        self.0.iter().any(|&(low, high)| (low..=high).contains(&total))
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &span) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match span {
                (i64::MIN, i64::MAX) => f.write_str("0 or less,1+")?,
                (i64::MIN, high) => write!(f, "{high} or less")?,
                (low, i64::MAX) => write!(f, "{low}+")?,
                (low, high) if low == high => write!(f, "{low}")?,
                (low, high) if low < 0 => write!(f, "{low} to {high}")?,
                (low, high) => write!(f, "{low}-{high}")?,
            }
        }
        Ok(())
    }
}

impl From<Keys> for String {
    fn from(keys: Keys) -> Self {
        keys.to_string()
    }
}

impl TryFrom<String> for Keys {
    type Error = KeysError;

    fn try_from(text: String) -> Result<Self, KeysError> {
        Self::parse(&text)
    }
}

fn take(rest: &mut &str, word: &str) -> bool {
    rest.trim_start().strip_prefix(word).map(|after| *rest = after).is_some()
}

fn take_any(rest: &mut &str, words: &[&str]) -> bool {
    words.iter().any(|word| take(rest, word))
}

/// A number, and what it means if it is all zeros and stands for a die's top face.
fn number(rest: &mut &str) -> Option<(i64, i64)> {
    let text = rest.trim_start();
    let sign = usize::from(text.starts_with(['-', '+']));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    let value: i64 = text[..sign + digits].parse().ok().filter(|_| digits <= MOST_DIGITS)?;
    *rest = &text[sign + digits..];
    Some((value, if value == 0 && sign == 0 { 10_i64.pow(digits as u32) } else { value }))
}

fn span(rest: &mut &str) -> Option<(i64, i64)> {
    let Some((low, low_as_top)) = number(rest) else {
        if let Some((_, step)) = AT_MOST.iter().find(|(word, _)| take(rest, word)) {
            return Some((i64::MIN, number(rest)?.0 + step));
        }
        let (_, step) = AT_LEAST.iter().find(|(word, _)| take(rest, word))?;
        return Some((number(rest)?.0 + step, i64::MAX));
    };
    let mut ahead = *rest;
    if !ahead.is_empty()
        && take_any(&mut ahead, &THROUGH)
        && let Some((high, high_as_top)) = number(&mut ahead)
    {
        *rest = ahead;
        // A doubled hyphen between positive numbers is a typed dash.
        return Some((low, if low > 0 { high_as_top.abs() } else { high }));
    }
    let lone = if low_as_top >= 100 { low_as_top } else { low };
    Some(match () {
        () if rest.is_empty() => (lone, lone),
        () if take_any(rest, &AND_UP) => (lone, i64::MAX),
        () if take_any(rest, &AND_DOWN) => (i64::MIN, lone),
        () => (lone, lone),
    })
}
