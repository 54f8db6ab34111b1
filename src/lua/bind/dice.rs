//! Rolls and targets, with each modifier named.

use std::fmt::Write;

use mlua::{Lua, Value};
use rustc_hash::FxHashMap;
use serde_json::json;

use super::binder::Binder;
use crate::chance::{Chance, Grain, Halt, Outcomes, Reason};
use crate::lua::fault::Fault;
use crate::lua::host::Host;
use crate::lua::json;
use crate::lua::objects::{Modifier, Modifiers};
use crate::lua::raw::fast::{Arg, Args, Out};
use crate::lua::raw::tables::picker;
use crate::lua::shared::Shared;
use crate::lua::talk::Event;
use crate::primitives::dice::{DiceError, Expr, Roll};
use crate::text::excerpt;

const MOST_CACHED: usize = 1000;
/// What one roll's exact odds may cost, in the dice's own prices, before a move's odds are sampled.
const MOST_PRICE: f64 = 2e7;
const PRICE_PER_STEP: f64 = 8.0;
const STEPS_PER_DIE: u64 = 50;

type DiceWithBonus = (String, Option<String>, Option<i64>, Option<String>);

/// What a roll means to its players, and so what its modifiers have done.
#[derive(Clone, Copy)]
enum Reading<'a> {
    /// They are added to the total.
    Sum(&'a Modifiers),
    /// They are among the dice already, and the total means nothing.
    Pool(&'a Modifiers),
}

impl Reading<'_> {
    fn total(self, natural: i64) -> i64 {
        match self {
            Self::Sum(modifiers) => natural.saturating_add(modifiers.sum),
            Self::Pool(_) => natural,
        }
    }
}

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.fast("below", |host, args| {
        Ok(Out::Integer(1 + host.source.below(args.integer(1, "The bound")?.max(1) as u64)? as i64))
    })?;
    host.add("quick_pick", |lua, _, (slow, contents)| Ok(picker(lua, slow, contents)?))?;
    host.fast("bonus", |host, args| {
        add_from(&mut host.modifiers, args, 1, host.is_quiet).map(|()| Out::Nothing)
    })?;
    host.fast("roll", |host, args| {
        let mut modifiers = Modifiers::default();
        for at in (3..=args.count()).step_by(2) {
            add_from(&mut modifiers, args, at, host.is_quiet)?;
        }
        roll(host, args, &modifiers).map(|(total, _)| Out::Integer(total))
    })?;
    host.fast("modified_roll", |host, args| {
        let modifiers = std::mem::take(&mut host.modifiers);
        roll(host, args, &modifiers).map(|(total, natural)| Out::Pair(total, natural))
    })?;
    host.fast("modified_target", target)?;
    host.add("roll_dice", |lua, shared, (source, label, amount, why): DiceWithBonus| {
        let mut modifiers = Modifiers::default();
        modifiers.add(amount.unwrap_or(0), why.as_deref());
        roll_dice(lua, shared, &source, label.as_deref(), Reading::Sum(&modifiers))
    })?;
    host.add("roll_pool", |lua, shared, (source, label): (String, Option<String>)| {
        roll_dice(lua, shared, &source, label.as_deref(), Reading::Pool(&Modifiers::default()))
    })?;
    host.add("modified_pool", |lua, shared, (source, label): (String, Option<String>)| {
        let modifiers = std::mem::take(&mut shared.host.borrow_mut().modifiers);
        let source = with_more_dice(&source, modifiers.sum)?;
        roll_dice(lua, shared, &source, label.as_deref(), Reading::Pool(&modifiers))
    })?;
    host.fast("read_dice", |host, args| {
        let grain = if matches!(args.get(1), Arg::Text("sorted")) { Grain::Values } else { Grain::Pieces };
        Err(host.source.halt(Reason::ReadDice(grain)).into())
    })?;
    host.add("is_dice", |_, _, text: String| Ok(Expr::parse(&text).is_ok_and(|dice| dice.has_dice())))
}

/// Adds the amount at `at`, with the reason after it.
#[inline]
fn add_from(modifiers: &mut Modifiers, args: Args, at: i32, is_quiet: bool) -> Result<(), Fault> {
    let amount = args.integer(at, "A bonus")?;
    let why = if is_quiet {
        None
    } else {
        args.optional_text(at + 1, "The reason for a bonus")?.or(Some("a bonus"))
    };
    modifiers.add(amount, why);
    Ok(())
}

/// Changes the number that a pool begins with, to no less than 0.
fn with_more_dice(source: &str, more: i64) -> Result<String, Fault> {
    let source = source.trim();
    let (count, rest) = source.split_at(source.find(['d', 'D']).unwrap_or(source.len()));
    match if count.is_empty() { Ok(1) } else { count.parse::<i64>() } {
        Ok(count) if !rest.is_empty() => Ok(format!("{}{rest}", count.saturating_add(more).max(0))),
        _ => Err(format!(
            "A pool begins with its number of dice, as \"3d6\" does. \"{}\" does not.",
            excerpt(source)
        )
        .into()),
    }
}

/// Exact odds decide no more of a roll than its rule has been seen to read, and then leave fields out.
fn roll_dice(
    lua: &Lua,
    shared: &Shared,
    source: &str,
    label: Option<&str>,
    reading: Reading,
) -> Result<Value, Fault> {
    let mut host = shared.host.borrow_mut();
    let grain = host.source.explorer().map_or(Grain::Pieces, |explorer| explorer.dice_grain);
    if grain == Grain::Count {
        return Ok(json::to_lua(lua, &json!({ "total": reading.total(explore(&mut host, source)?) }))?);
    }
    let ignore_order = |host: &mut Host, ignores| host.source.explorer().map(|it| it.ignores_order = ignores);
    ignore_order(&mut host, grain == Grain::Values);
    let roll = roll_each(&mut host, source, label, reading);
    ignore_order(&mut host, false);
    let (roll, result) = (roll?, lua.create_table_with_capacity(0, 4)?);
    let mut faces: Vec<i64> =
        roll.dice().filter(|die| !die.dropped && !die.rerolled).map(|die| die.value).collect();
    if grain == Grain::Pieces {
        result.raw_set("faces", lua.create_sequence_from(faces.iter().copied())?)?;
        result.raw_set("dice", json::to_lua(lua, &json!(roll.dice().collect::<Vec<_>>()))?)?;
    }
    faces.sort_unstable();
    shared.guard.spend(STEPS_PER_DIE * faces.len() as u64);
    result.raw_set("sorted", faces)?;
    result.raw_set("total", reading.total(roll.total))?;
    Ok(Value::Table(result))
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
fn roll(host: &mut Host, args: Args, modifiers: &Modifiers) -> Result<(i64, i64), Fault> {
    let source = args.text(1, "The dice")?;
    let natural = if !host.is_quiet {
        roll_each(host, source, args.optional_text(2, "The name of a roll")?, Reading::Sum(modifiers))?.total
    } else if host.source.is_exploring() {
        explore(host, source)?
    } else {
        with_parsed(&mut host.dice, source, |dice| dice.total(&mut host.source))?
    };
    Ok((natural.checked_add(modifiers.sum).ok_or("This total is too large for 64 bits.")?, natural))
}

/// The rule sees only the total, so odds need one branch for each total, not for each way to roll it.
#[inline(never)]
fn explore(host: &mut Host, source: &str) -> Result<i64, Fault> {
    with_parsed(&mut host.dice, source, |dice| {
        let Some(explorer) = host.source.explorer() else { return dice.total(&mut host.source) };
        let mut price = 0.0;
        let totals = explorer.totals.get(source).cloned().unwrap_or_else(|| {
            let odds;
            (odds, price) = dice.odds_within(MOST_PRICE);
            let weights =
                odds.as_ref().map(|odds| odds.weights().map(|(total, it)| (total, it.clone())).collect());
            let totals = weights.map(Outcomes::new);
            explorer.totals.insert(source.into(), totals.clone());
            totals
        });
        host.source.work += (price / PRICE_PER_STEP) as u64;
        Ok(host.source.branch_among(|| totals)?)
    })
}

#[inline(never)]
fn roll_each(host: &mut Host, source: &str, label: Option<&str>, reading: Reading) -> Result<Roll, Fault> {
    let (roll, hint) = with_parsed(&mut host.dice, source, |dice| {
        Ok((dice.roll(&mut host.source)?, dice.hint().map(String::from)))
    })?;
    if !host.is_quiet {
        host.emit(told(&roll, source, label, reading))?;
        hint.map(|hint| host.emit(Event::new("aside", hint))).transpose()?;
    }
    Ok(roll)
}

fn told(roll: &Roll, source: &str, label: Option<&str>, reading: Reading) -> Event {
    let (Reading::Sum(modifiers) | Reading::Pool(modifiers)) = reading;
    let (is_pool, total) = (matches!(reading, Reading::Pool(_)), reading.total(roll.total));
    let mut text = format!("{}{source} {roll}", label.map(|label| format!("{label}: ")).unwrap_or_default());
    for (at, Modifier { amount, why }) in modifiers.reasons.iter().enumerate() {
        let _ = if is_pool {
            write!(text, ", {}{amount:+} for {why}", if at == 0 { "counting " } else { "" })
        } else {
            write!(text, " {} {} for {why}", if *amount < 0 { '-' } else { '+' }, amount.unsigned_abs())
        };
    }
    let dice: Vec<_> = roll.dice().collect();
    let data = json!({ "expression": source, "label": label, "dice": dice, "modifiers": modifiers.reasons, "total": total });
    if is_pool {
        Event::new("roll", text).with(data).with(json!({ "pool": true }))
    } else {
        Event::new("roll", format!("{text} = {total}")).with(data)
    }
}

/// A bonus helps, so it lowers a target.
fn target(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (base, least) = (args.integer(1, "The target")?, args.optional_integer(2, "The lowest target")?);
    let modified = base.saturating_sub(host.modifiers.sum);
    let target = modified.max(least.unwrap_or(modified));
    if !host.is_quiet {
        let mut text = format!("Target {target}");
        if !host.modifiers.reasons.is_empty() {
            let _ = write!(text, ": {base}");
        }
        for Modifier { amount, why } in &host.modifiers.reasons {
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
        let data = json!({ "target": target, "base": base, "modifiers": host.modifiers.reasons });
        host.emit(Event::new("target", text + ".").with(data))?;
    }
    host.modifiers.clear();
    Ok(Out::Integer(target))
}
