//! What may follow dice: keeping, rerolling, exploding, limiting and counting.

use super::arithmetic::Comparison;
use super::cursor::{Cursor, one_line};
use super::error::{Column, DiceError};
use super::faces::{Faces, Trigger};
use super::limits::MOST_MODIFIERS;

#[derive(Debug, Default)]
pub(super) struct Modifiers {
    /// In the order written. At most one explodes.
    pub steps: Vec<Step>,
    /// With `cs`, a die that matches scores 1 and any other 0.
    pub successes: Option<Box<Trigger>>,
}

#[derive(Debug)]
pub(super) struct Step {
    pub action: Action,
    pub at: Column,
}

#[derive(Debug)]
pub(super) enum Action {
    Select(Selection),
    RerollOnce(Trigger),
    RerollUntil(Trigger),
    Explode(Explosion, Trigger),
    /// Brings each die within these bounds.
    Clamp(i64, i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Explosion {
    /// `!`: another die joins the pool.
    Separate,
    /// `!!`: another die is added to this one.
    Compound,
    /// `!p`: another die joins the pool, and counts one less than it shows.
    Penetrating,
    /// `!o`: another die joins the pool, and does not explode.
    Once,
}

/// Keeps or drops the highest or the lowest dice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Selection {
    pub keeps: bool,
    pub highest: bool,
    pub count: usize,
}

impl Selection {
    /// How many of `live` dice it drops.
    pub fn dropped(self, live: usize) -> usize {
        if self.keeps { live.saturating_sub(self.count) } else { self.count.min(live) }
    }

    /// Orders values so that those to drop come first.
    #[inline]
    pub fn merit(self, value: i64) -> i64 {
        // Flipping every bit reverses the order, and cannot overflow as a minus can.
        value ^ -i64::from(!self.drops_lowest())
    }

    pub fn drops_lowest(self) -> bool {
        self.keeps == self.highest
    }
}

impl Modifiers {
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty() && self.successes.is_none()
    }

    pub fn explodes(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.action, Action::Explode(..)))
    }

    /// What a kept die adds to the total.
    #[inline]
    pub fn score(&self, faces: Faces, value: i64) -> i64 {
        self.successes.as_ref().map_or(value, |trigger| trigger.matches(faces, value).into())
    }

    /// Reads the modifiers of `count` dice.
    pub fn parse(cursor: &mut Cursor, count: usize) -> Result<Self, DiceError> {
        let mut modifiers = Self::default();
        let mut at = cursor.column;
        for _ in 0..=MOST_MODIFIERS {
            at = cursor.column;
            if cursor.eat_word("cs") {
                modifiers.successes = Some(Box::new(trigger(cursor, true)?));
                let after = *cursor;
                return match action(cursor, count)? {
                    None => Ok(modifiers),
                    Some(_) => {
                        Err(after.refuse("`cs` counts the dice, so write it after the other modifiers"))
                    }
                };
            }
            let Some(action) = action(cursor, count)? else { return Ok(modifiers) };
            modifiers.push(action, at)?;
        }
        Err(DiceError::at(at, format!("too many modifiers: dice can have {MOST_MODIFIERS}")))
    }

    /// Neighbours such as `rr1rr2` or `!5!6` are one step, which either face sets off.
    fn push(&mut self, action: Action, at: Column) -> Result<(), DiceError> {
        let explodes = self.explodes();
        match (self.steps.last_mut().map(|step| &mut step.action), action) {
            (Some(Action::RerollUntil(earlier)), Action::RerollUntil(later)) => earlier.absorb(later),
            (Some(Action::Explode(kind, earlier)), Action::Explode(same, later)) if *kind == same => {
                earlier.absorb(later);
            }
            (_, Action::Explode(..)) if explodes => {
                return Err(DiceError::at(at, "these dice already explode"));
            }
            (_, action) => self.steps.push(Step { action, at }),
        }
        Ok(())
    }
}

fn action(cursor: &mut Cursor, count: usize) -> Result<Option<Action>, DiceError> {
    const NAMES: [&str; 19] = [
        "kh", "kl", "k", "dh", "dl", "d", "!!", "!p", "!o", "xo", "!", "e", "ro", "rr", "r", "min", "mi",
        "max", "ma",
    ];
    // A word such as `radiant` or `damage` is a label that lacks its brackets.
    let letters = cursor.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    if (letters == 0 && !cursor.rest.starts_with('!')) || (letters > 3 && cursor.follows_space) {
        return Ok(None);
    }
    let start = *cursor;
    let select = |cursor: &mut Cursor, keeps, highest| {
        let count = cursor.number()?.map_or(1, |count| count.try_into().unwrap_or(usize::MAX));
        Ok::<_, DiceError>(Action::Select(Selection { keeps, highest, count }))
    };
    let number_follows =
        |cursor: &Cursor| cursor.peek().is_some_and(|c| c.is_ascii_digit() || "<>=≤≥".contains(c));
    let Some(&name) = NAMES.iter().find(|name| cursor.eat_word(name)) else { return Ok(None) };
    Ok(Some(match name {
        "k" if { *cursor }.comparison().is_some() => {
            let advice = "to keep the highest die and test it, write `kh`; to count dice, write `cs`";
            return Err(start.refuse(format!(
                "`k` before a comparison means different things in different tools: {advice}"
            )));
        }
        "kh" | "k" => select(cursor, true, true)?,
        "kl" => select(cursor, true, false)?,
        "dh" => select(cursor, false, true)?,
        "dl" => select(cursor, false, false)?,
        // `4d6d1` drops a die, but `2d6 d1` and `d6d8` are two rolls that lack their sign.
        "d" if !start.follows_space
            && cursor.digits().parse().is_ok_and(|dropped: usize| dropped < count) =>
        {
            select(cursor, false, false)?
        }
        "!!" => Action::Explode(Explosion::Compound, trigger(cursor, true)?),
        "!p" => Action::Explode(Explosion::Penetrating, trigger(cursor, true)?),
        "!o" | "xo" => Action::Explode(Explosion::Once, trigger(cursor, true)?),
        "!" | "e" if name == "!" || number_follows(cursor) => {
            Action::Explode(Explosion::Separate, trigger(cursor, true)?)
        }
        "ro" => Action::RerollOnce(trigger(cursor, false)?),
        "rr" => Action::RerollUntil(trigger(cursor, false)?),
        "r" => {
            let written = cursor.rest;
            trigger(cursor, false)?;
            let faces = one_line(&written[..written.len() - cursor.rest.len()]);
            let advice = format!("write `ro{faces}` to reroll once, or `rr{faces}` to reroll until it stops");
            return Err(start.refuse(format!("`r` means different things in different tools: {advice}")));
        }
        "min" | "mi" => Action::Clamp(cursor.signed_number()?, i64::MAX),
        "max" | "ma" => Action::Clamp(i64::MIN, cursor.signed_number()?),
        _ => {
            *cursor = start;
            return Ok(None);
        }
    }))
}

/// Reads `5` or `>=5`. With neither, the trigger is the highest face or else the lowest.
fn trigger(cursor: &mut Cursor, highest: bool) -> Result<Trigger, DiceError> {
    let range = if let Some(comparison) = cursor.comparison() {
        let at = cursor.column;
        let number = cursor.signed_number()?;
        match comparison {
            Comparison::Less => i64::MIN..=number - 1,
            Comparison::AtMost => i64::MIN..=number,
            Comparison::Equal => number..=number,
            Comparison::AtLeast => number..=i64::MAX,
            Comparison::Greater => number.checked_add(1).ok_or_else(|| DiceError::overflow(at))?..=i64::MAX,
        }
    } else if let Some(number) = cursor.number()? {
        number..=number
    } else {
        return Ok(Trigger { ranges: Vec::new(), highest, lowest: !highest });
    };
    Ok(Trigger { ranges: vec![range], ..Trigger::default() })
}
