//! The one place that chooses among the layouts that have tried a table.

use super::input::{Input, Result};
use super::layout::{LIST, Layout};

/// How well a layout suits a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    /// The table fails its test.
    No,
    /// Nothing speaks for it, but it can be chosen.
    OnRequest,
    /// It is worth a note, if another is taken.
    Remote,
    /// It is worth a warning, if another is taken.
    Possible,
    Likely,
    /// The table says so, and no other is worth a word.
    Sure,
}

impl Fit {
    pub fn when(self, passes: bool) -> Self {
        if passes { self } else { Self::No }
    }
}

/// A layout's verdict on a table, with the line and the words that it turns on.
pub type Reading<'a> = (Layout, Fit, (u32, &'a str));

/// Takes the reading that the user chose, or else the best, and says what else the table could be. Of
/// readings that are equally good, the plainest must come first.
pub fn decide(readings: &[Reading], input: &mut Input) -> Result<Layout> {
    let is_chosen = |(layout, fit, _): &&Reading| *fit > Fit::No && input.chosen.contains(layout);
    if let Some(&(layout, ..)) = readings.iter().find(is_chosen) {
        input.used.push(layout);
        return Ok(layout);
    }
    let show = |Layout { name, meaning }| format!("\"{name}\" ({meaning})");
    let choice = |Layout { name, .. }| format!("a line \"Layout: {name}\" above it, or --layout {name}");
    let &(taken, fit, (line, words)) = readings.iter().rev().max_by_key(|one| one.1).unwrap_or(&readings[0]);
    if fit <= Fit::OnRequest {
        let cause = format!("no layout fits, since \"{words}\" is no roll such as 3 or 1-3.");
        return Err(input.refuse(line, format!("{cause} For a plain list, use {}.", choice(LIST))));
    }
    for &(other, other_fit, (line, words)) in readings.iter().filter(|_| fit != Fit::Sure) {
        let say = if other_fit == Fit::Remote { Input::note } else { Input::warn };
        if other != taken && other_fit > Fit::OnRequest {
            let doubt = format!("The table was read as {}, and not as {}.", show(taken), show(other));
            say(input, line, words, format!("leaves a doubt. {doubt} For that, use {}.", choice(other)));
        }
    }
    Ok(taken)
}

/// Refuses a layout that was chosen, but whose test no table passed.
pub fn check_used(line: Option<u32>, input: &Input) -> Result<()> {
    let Some(unused) = input.chosen.iter().find(|one| !input.used.contains(one)) else { return Ok(()) };
    let Layout { name, meaning } = unused;
    Err(input.refuse(line, format!("the layout \"{name}\" does not fit. It is for tables where {meaning}.")))
}
