//! Plain values between Lua and JSON, for views, events and arguments. Saves use `stored`, which keeps
//! what this loses: identity, odd keys and references to content.

use mlua::{FromLua, Lua, Table, Value as LuaValue};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::fault::Fault;

const DEEPEST: usize = 32;
const MOST_VALUES: usize = 1_000_000;

/// The table that really holds the fields of `table`, if it is frozen.
pub fn frozen_contents(table: &Table) -> Option<Table> {
    table.metatable()?.raw_get::<Option<Table>>("contents").ok()??.raw_get(table).ok()?
}

/// The content that `table` reads through to, if it is an instance.
pub fn bases(table: &Table) -> Vec<Table> {
    let bases = table.metatable().and_then(|meta| meta.raw_get::<Option<Vec<Table>>>("bases").ok());
    bases.flatten().unwrap_or_default()
}

/// The fields of a table, frozen or not, in no fixed order.
pub fn fields(table: &Table) -> mlua::Result<Vec<(LuaValue, LuaValue)>> {
    let mut fields = Vec::new();
    frozen_contents(table).as_ref().unwrap_or(table).for_each(|key, value| {
        fields.push((key, value));
        Ok(())
    })?;
    Ok(fields)
}

/// The numbered part of a table, frozen or not.
pub fn items<T: FromLua>(table: &Table) -> mlua::Result<Vec<T>> {
    frozen_contents(table).as_ref().unwrap_or(table).sequence_values().collect()
}

/// A result of Lua's, as the Rust type that it describes.
pub struct Json<T>(pub T);

impl<T: DeserializeOwned> FromLua for Json<T> {
    fn from_lua(value: LuaValue, _: &Lua) -> mlua::Result<Self> {
        let value = from_lua(&value).map_err(|fault| mlua::Error::runtime(fault.into_message()))?;
        let wrong = |error| mlua::Error::runtime(format!("The game gave a wrong value: {error}."));
        serde_json::from_value(value).map(Self).map_err(wrong)
    }
}

pub fn from_lua(value: &LuaValue) -> Result<Value, Fault> {
    convert(value, 0, &mut 0)
}

fn convert(value: &LuaValue, depth: usize, count: &mut usize) -> Result<Value, Fault> {
    *count += 1;
    if depth > DEEPEST || *count > MOST_VALUES {
        return Err("This table is too large or too deep to show. Does it contain itself?".into());
    }
    Ok(match value {
        LuaValue::Boolean(truth) => (*truth).into(),
        LuaValue::Integer(number) => (*number).into(),
        LuaValue::Number(number) => (*number).into(),
        LuaValue::String(text) => {
            // A byte that is not UTF-8 becomes three.
            *count += text.as_bytes().len() * if text.to_str().is_ok() { 1 } else { 3 } / 16;
            if *count > MOST_VALUES {
                return Err("This text is too long to show.".into());
            }
            text.to_string_lossy().into()
        }
        LuaValue::Table(table) => convert_table(table, depth + 1, count)?,
        _ => Value::Null,
    })
}

fn convert_table(table: &Table, depth: usize, count: &mut usize) -> Result<Value, Fault> {
    let (mut own, bases) = (fields(table)?, bases(table));
    own.retain(|(_, value)| !value.is_function());
    let is_map = table.metatable().is_some_and(|meta| meta.raw_get("is_map").unwrap_or(false));
    let length = own.len() as i64;
    if !is_map
        && bases.is_empty()
        && own.iter().all(|(key, _)| key.as_integer().is_some_and(|at| (1..=length).contains(&at)))
    {
        own.sort_by_key(|(key, _)| key.as_integer());
        return own.iter().map(|(_, item)| convert(item, depth, count)).collect();
    }
    for base in &bases {
        own.extend(fields(base)?);
    }
    let mut object = Map::new();
    for (key, value) in own.iter().rev().filter(|(_, value)| !value.is_function()) {
        let key = match key {
            LuaValue::String(key) => key.to_string_lossy(),
            LuaValue::Integer(key) => key.to_string(),
            _ => continue,
        };
        object.insert(key, convert(value, depth, count)?);
    }
    Ok(object.into())
}

/// As much of a table as JSON can hold.
pub fn plain_copy(table: &Table) -> mlua::Result<Value> {
    let is_plain = |value: &Value| !value.is_null();
    if let Ok(list @ Value::Array(_)) = from_lua(&LuaValue::Table(table.clone())) {
        return Ok(list);
    }
    let plain = |(key, value): (LuaValue, LuaValue)| {
        Some((key.as_string()?.to_string_lossy(), from_lua(&value).ok().filter(is_plain)?))
    };
    Ok(fields(table)?.into_iter().filter_map(plain).collect::<Map<_, _>>().into())
}

pub fn to_lua(lua: &Lua, value: &Value) -> mlua::Result<LuaValue> {
    Ok(match value {
        Value::Null => LuaValue::Nil,
        Value::Bool(truth) => LuaValue::Boolean(*truth),
        Value::Number(number) => match number.as_i64() {
            Some(whole) => LuaValue::Integer(whole),
            None => LuaValue::Number(number.as_f64().unwrap_or_default()),
        },
        Value::String(text) => LuaValue::String(lua.create_string(text)?),
        Value::Array(items) => {
            let items = items.iter().map(|item| to_lua(lua, item)).collect::<mlua::Result<Vec<_>>>()?;
            LuaValue::Table(lua.create_sequence_from(items)?)
        }
        Value::Object(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            for (key, value) in fields {
                table.raw_set(key.as_str(), to_lua(lua, value)?)?;
            }
            LuaValue::Table(table)
        }
    })
}
