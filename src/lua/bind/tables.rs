//! Rolling on the game's tables.

use mlua::{Function, Lua, Table, Value};
use serde_json::json;

use super::binder::Binder;
use super::dice;
use crate::chance::{Generator, Halt, Mode, Source};
use crate::lua::error::Stop;
use crate::lua::fault::Fault;
use crate::lua::host::Host;
use crate::lua::protect::protect;
use crate::lua::raw::fast::{Args, Out};
use crate::lua::shared::Shared;
use crate::lua::tables::Tables;
use crate::lua::talk::Event;
use crate::primitives::dice::Expr;
use crate::primitives::table::{Field, RollOptions, Rolled};

/// Lua numbers tables and rows from 1.
pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.fast("roll_plain", roll_plain)?;
    host.add("last_rolled", |lua, shared, ()| results(lua, &shared.host.borrow().tables))?;
    host.add("roll_table", roll_with_conditions)?;
    host.fast("refill", |host, args| {
        let table = args.integer(1, "The table")? as usize - 1;
        host.tables.spent.refill(table);
        Ok(Out::Nothing)
    })
}

/// Returns the row, if one row as written is the whole result.
fn roll_plain(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let table = args.integer(1, "The table")? as usize - 1;
    host.tables.roll(table, &RollOptions::default(), &mut host.source, |_, _| Ok(true))?;
    if !host.is_quiet {
        tell(host, None)?;
    }
    Ok(match host.tables.results.as_slice() {
        [only] if is_as_written(only) => Out::Integer(only.row as i64 + 1),
        _ => Out::Nothing,
    })
}

#[inline]
fn is_as_written(rolled: &Rolled) -> bool {
    rolled.via.is_empty() && rolled.text.is_none() && rolled.fields.is_empty()
}

fn roll_with_conditions(
    lua: &Lua,
    shared: &Shared,
    (table, allows, modifier, die): (usize, Function, Option<i64>, Option<String>),
) -> Result<Table, Fault> {
    let parsed =
        die.as_deref().map(|die| Expr::parse(die).map_err(|error| dice::fault(error, die))).transpose()?;
    let options = RollOptions { modifier: modifier.unwrap_or(0), die: parsed.as_ref() };
    // A condition is Lua, which may call the host, so what the roll needs is taken out meanwhile.
    let closed = Source::new(Generator::new(0), Mode::Closed);
    let mut source = std::mem::replace(&mut shared.host.borrow_mut().source, closed);
    let mut tables = std::mem::take(&mut shared.host.borrow_mut().tables);
    let mut failure: Option<Stop> = None;
    let rolled = tables.roll(table - 1, &options, &mut source, |table, row| {
        protect(lua, shared, &allows, (table + 1, row + 1)).map_err(|stop| {
            failure = Some(stop);
            Halt
        })
    });
    let mut host = shared.host.borrow_mut();
    (host.source, host.tables) = (source, tables);
    if let Some(stop) = failure {
        return Err(host.latch(stop));
    }
    rolled?;
    if !host.is_quiet {
        tell(&mut host, Some((die.as_deref(), options.modifier)))?;
    }
    results(lua, &host.tables)
}

#[inline(never)]
fn tell(host: &mut Host, mut changes: Option<(Option<&str>, i64)>) -> Result<(), Fault> {
    let (set, mut totals) = (host.tables.set.clone(), std::mem::take(&mut host.tables.totals));
    totals.dedup();
    for (table, total) in totals {
        let (table, (die, modifier)) = (&set.tables()[table], changes.take().unwrap_or_default());
        let die = die.or(table.die.as_deref()).unwrap_or_default();
        let modifier = if modifier == 0 { String::new() } else { format!("{modifier:+}") };
        let data = json!({ "table": table.name, "die": die, "total": total });
        host.emit(Event::new("table", format!("Rolled {total} on {die}{modifier}.")).with(data))?;
    }
    Ok(())
}

pub fn field_to_lua(lua: &Lua, field: &Field) -> mlua::Result<Value> {
    Ok(match field {
        Field::Integer(number) => Value::Integer(*number),
        Field::Number(number) => Value::Number(*number),
        Field::Bool(truth) => Value::Boolean(*truth),
        Field::Text(_) | Field::Dice(_) => Value::String(lua.create_string(field.to_string())?),
    })
}

/// Each result as its rows (table and row in turn, innermost first) and any fields that were rolled.
fn results(lua: &Lua, tables: &Tables) -> Result<Table, Fault> {
    let list = lua.create_table()?;
    for rolled in &tables.results {
        let path = std::iter::once((rolled.table, rolled.row)).chain(rolled.via.iter().rev().copied());
        let rows = lua.create_sequence_from(path.flat_map(|(table, row)| [table + 1, row + 1]))?;
        let result = lua.create_table_from([("rows", rows)])?;
        if !is_as_written(rolled) {
            let fields = lua.create_table()?;
            for (name, field) in &rolled.fields {
                fields.raw_set(name.as_str(), field_to_lua(lua, field)?)?;
            }
            fields.raw_set("text", rolled.text.as_deref())?;
            result.raw_set("fields", fields)?;
        }
        list.raw_push(result)?;
    }
    Ok(list)
}
