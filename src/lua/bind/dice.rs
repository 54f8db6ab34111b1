//! Rolls and targets, with each modifier named.

use std::fmt::Write;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::Binder;
use crate::chance::{Chance, Halt};
use crate::lua::fast::{Args, Out};
use crate::lua::host::{Fault, Host};
use crate::lua::{Event, json};
use crate::primitives::dice::{DiceError, Expr, Roll};

const MOST_CACHED: usize = 1000;
const MOST_MODIFIERS: usize = 1000;

#[derive(Serialize)]
struct Modifier {
    amount: i64,
    why: String,
}

/// The modifiers gathered for one roll or target. Their reasons are kept only if someone will read them.
#[derive(Default)]
pub struct Tally {
    sum: i64,
    reasons: Vec<Modifier>,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, amount: i64, why: Option<&str>) {
        self.sum = self.sum.saturating_add(amount);
        if let Some(why) = why.filter(|_| amount != 0 && self.reasons.len() < MOST_MODIFIERS) {
            self.reasons.push(Modifier { amount, why: why.chars().take(200).collect() });
        }
    }

    /// Adds the amount at `at`, with the reason after it.
    #[inline]
    fn add_from(&mut self, args: Args, at: i32, is_quiet: bool) -> Result<(), Fault> {
        let amount = args.integer(at, "A bonus")?;
        let why = if is_quiet {
            None
        } else {
            args.optional_text(at + 1, "The reason for a bonus")?.or(Some("a bonus"))
        };
        self.add(amount, why);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.sum = 0;
        self.reasons.clear();
    }
}

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.fast("below", |host, args| {
        Ok(Out::Integer(1 + host.source.below(args.integer(1, "The bound")?.max(1) as u64)? as i64))
    })?;
    host.fast("bonus", |host, args| host.tally.add_from(args, 1, host.is_quiet).map(|()| Out::Nothing))?;
    host.fast("forget_bonuses", |host, _| {
        host.tally.clear();
        Ok(Out::Nothing)
    })?;
    host.fast("roll", |host, args| {
        let mut tally = Tally::default();
        for at in (3..=args.count()).step_by(2) {
            tally.add_from(args, at, host.is_quiet)?;
        }
        roll(host, args, &tally).map(|(total, _)| Out::Integer(total))
    })?;
    host.fast("tallied_roll", |host, args| {
        let tally = std::mem::take(&mut host.tally);
        roll(host, args, &tally).map(|(total, natural)| Out::Pair(total, natural))
    })?;
    host.fast("tallied_target", target)?;
    host.add("roll_dice", |lua, shared, (dice, label): (String, Option<String>)| {
        let roll = roll_each(&mut shared.host.borrow_mut(), &dice, label.as_deref(), &Tally::default())?;
        let kept: Vec<i64> =
            roll.dice().filter(|die| !die.dropped && !die.rerolled).map(|die| die.value).collect();
        let all: Vec<_> = roll.dice().collect();
        Ok(json::to_lua(lua, &json!({ "total": roll.total, "faces": kept, "dice": all }))?)
    })?;
    host.add("is_dice", |_, _, text: String| Ok(Expr::parse(&text).is_ok_and(|dice| dice.has_dice())))
}

pub fn fault(error: DiceError, source: &str) -> Fault {
    match error {
        DiceError::Halted => Halt.into(),
        error => format!("These dice cannot be rolled: {}", error.pointed(source)).into(),
    }
}

#[inline]
fn with_parsed<T>(
    cache: &mut FxHashMap<Box<str>, Expr>,
    source: &str,
    roll: impl FnOnce(&Expr) -> Result<T, DiceError>,
) -> Result<T, Fault> {
    let rolled = match cache.get(source) {
        Some(dice) => roll(dice),
        None => parse_into(cache, source).and_then(|dice| roll(&dice)),
    };
    rolled.map_err(|error| fault(error, source))
}

#[cold]
fn parse_into(cache: &mut FxHashMap<Box<str>, Expr>, source: &str) -> Result<Expr, DiceError> {
    if cache.len() >= MOST_CACHED {
        cache.clear();
    }
    let dice = Expr::parse(source)?;
    cache.insert(source.into(), dice.clone());
    Ok(dice)
}

/// Returns the total with and without the modifiers.
#[inline]
fn roll(host: &mut Host, args: Args, tally: &Tally) -> Result<(i64, i64), Fault> {
    let source = args.text(1, "The dice")?;
    let natural = if !host.is_quiet {
        roll_each(host, source, args.optional_text(2, "The name of a roll")?, tally)?.total
    } else if host.source.is_exploring() {
        explore(host, source)?
    } else {
        with_parsed(&mut host.dice, source, |dice| dice.total(&mut host.source))?
    };
    Ok((natural.checked_add(tally.sum).ok_or("This total is too large for 64 bits.")?, natural))
}

/// The rule sees only the total, so odds need one branch for each total, not for each way to roll it.
#[inline(never)]
fn explore(host: &mut Host, source: &str) -> Result<i64, Fault> {
    with_parsed(&mut host.dice, source, |dice| {
        let totals = || {
            let odds = dice.odds().ok().filter(|odds| odds.is_complete())?;
            Some(odds.weights().map(|(total, weight)| (total, weight.clone())).collect())
        };
        Ok(host.source.branch(totals)?)
    })
}

#[inline(never)]
fn roll_each(host: &mut Host, source: &str, label: Option<&str>, tally: &Tally) -> Result<Roll, Fault> {
    let (roll, hint) = with_parsed(&mut host.dice, source, |dice| {
        Ok((dice.roll(&mut host.source)?, dice.hint().map(String::from)))
    })?;
    if !host.is_quiet {
        let total = roll.total.saturating_add(tally.sum);
        let mut text =
            format!("{}{source} {roll}", label.map(|label| format!("{label}: ")).unwrap_or_default());
        for Modifier { amount, why } in &tally.reasons {
            let _ =
                write!(text, " {} {} for {why}", if *amount < 0 { '-' } else { '+' }, amount.unsigned_abs());
        }
        let dice: Vec<_> = roll.dice().collect();
        let data = json!({ "expression": source, "label": label, "dice": dice, "modifiers": tally.reasons, "total": total });
        host.emit(Event::new("roll", format!("{text} = {total}")).with(data))?;
        hint.map(|hint| host.emit(Event::new("aside", hint))).transpose()?;
    }
    Ok(roll)
}

/// A bonus helps, so it lowers a target.
fn target(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (base, least) = (args.integer(1, "The target")?, args.optional_integer(2, "The lowest target")?);
    let modified = base.saturating_sub(host.tally.sum);
    let target = modified.max(least.unwrap_or(modified));
    if !host.is_quiet {
        let mut text = format!("Target {target}");
        if !host.tally.reasons.is_empty() {
            let _ = write!(text, ": {base}");
        }
        for Modifier { amount, why } in &host.tally.reasons {
            let _ = write!(
                text,
                ", {} {} for {why}",
                if *amount < 0 { "plus" } else { "less" },
                amount.unsigned_abs()
            );
        }
        if target != modified {
            let _ = write!(text, ", but never below {target}");
        }
        let data = json!({ "target": target, "base": base, "modifiers": host.tally.reasons });
        host.emit(Event::new("target", text + ".").with(data))?;
    }
    host.tally.clear();
    Ok(Out::Integer(target))
}
