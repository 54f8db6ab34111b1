//! Numbers as people read them.

use super::distribution::number_key;

/// How numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// From 0 to 1, written as a percentage.
    Share,
    /// Written to about four figures.
    Number,
}

impl Unit {
    /// A share that is not quite none or all is never rounded to look so.
    pub fn show(self, value: f64) -> String {
        let size = value.abs();
        match self {
            Self::Share if size > 1e-12 && size < 0.0005 => {
                format!("{}%", to_figures(100.0 * value, 1))
            }
            Self::Share if (0.9995..1.0 - 1e-12).contains(&value) => ">99.9%".into(),
            Self::Share => format!("{:.1}%", if size < 0.0005 { 0.0 } else { 100.0 * value }),
            Self::Number => to_figures(value, if size < 1.0 { 3 } else { 4 }),
        }
    }

    /// With its sign.
    pub fn show_change(self, value: f64) -> String {
        format!("{}{}", if value > 0.0 { "+" } else { "" }, self.show(value))
    }

    /// The value, and its interval in brackets.
    pub fn show_with(self, value: f64, interval: Option<(f64, f64)>) -> String {
        let range = interval.map(|(low, high)| format!(" ({} to {})", self.show(low), self.show(high)));
        self.show(value) + &range.unwrap_or_default()
    }
}

/// Digits before the point are all kept, unless there are too many to read.
pub fn to_figures(value: f64, figures: usize) -> String {
    if value != 0.0 && !(1e-7..1e15).contains(&value.abs()) {
        return format!("{value:.*e}", figures - 1);
    }
    let decimals = (figures as f64 - 1.0 - value.abs().log10().floor()).clamp(0.0, 10.0) as usize;
    number_key(format!("{value:.decimals$}").parse().unwrap_or(value))
}

/// "1 game", "2 games".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The smallest of 1, 2 and 5 times a power of ten that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|times| times * power).find(|step| *step >= least).unwrap_or(10.0 * power)
}

/// A multiple of a step, without the dust of binary fractions.
pub fn tidy(number: f64) -> String {
    let number = format!("{number:.13e}").parse().unwrap_or(number) + 0.0;
    if number == 0.0 || (1e-7..1e15).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}
