//! Plain values between Lua and JSON, for views, events and arguments. Saves use `stored`, which keeps
//! what this loses: identity, odd keys and references to content.

use mlua::{FromLua, Lua, LuaString, Table, Value as LuaValue};
use serde::de::DeserializeOwned;
use serde_json::map::Entry;
use serde_json::{Map, Value};

use super::fault::Fault;

const DEEPEST: usize = 32;
const MOST_VALUES: usize = 1_000_000;
const BYTES_PER_VALUE: usize = 16;
const TOO_LARGE: &str = "This table is too large or too deep to show. Does it contain itself?";

/// The table that really holds the fields of `table`, if it is frozen.
fn frozen_contents(table: &Table) -> Option<Table> {
    table.metatable()?.raw_get::<Option<Table>>("contents").ok()??.raw_get(table).ok()?
}

/// The content that `table` reads through to, if it is an instance.
fn bases(table: &Table) -> Vec<Table> {
    let bases = table.metatable().and_then(|meta| meta.raw_get::<Option<Vec<Table>>>("bases").ok());
    bases.flatten().unwrap_or_default()
}

/// The table that holds the fields of `table`, frozen or not.
pub fn unfrozen(table: &Table) -> Table {
    frozen_contents(table).unwrap_or_else(|| table.clone())
}

/// Shows `visit` the fields of a table in no fixed order. Lua can lend the host only so many values at once.
fn each_field(
    table: &Table,
    mut visit: impl FnMut(LuaValue, LuaValue) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let visit = |key, value| visit(key, value).map_err(|fault| mlua::Error::runtime(fault.into_message()));
    Ok(unfrozen(table).for_each(visit)?)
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
    Allowance::default().convert(value, 0)
}

/// How many more values may be made. A table or a text counts each time that it is met.
pub struct Allowance(usize);

impl Default for Allowance {
    fn default() -> Self {
        Self(MOST_VALUES)
    }
}

impl Allowance {
    fn take(&mut self, values: usize) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(values).ok_or(TOO_LARGE)?;
        Ok(())
    }

    fn text(&mut self, text: &LuaString) -> Result<String, Fault> {
        let too_long = |_| Fault::from("This text is too long to show.");
        let values = text.as_bytes().len() / BYTES_PER_VALUE;
        self.take(values).map_err(too_long)?;
        if values > 0 && text.to_str().is_err() {
            // A byte that is not UTF-8 becomes three.
            self.take(2 * values).map_err(too_long)?;
        }
        Ok(text.to_string_lossy())
    }

    pub fn convert(&mut self, value: &LuaValue, depth: usize) -> Result<Value, Fault> {
        self.take(1)?;
        Ok(match value {
            LuaValue::Boolean(truth) => (*truth).into(),
            LuaValue::Integer(number) => (*number).into(),
            LuaValue::Number(number) => (*number).into(),
            LuaValue::String(text) => self.text(text)?.into(),
            LuaValue::Table(_) if depth >= DEEPEST => return Err(TOO_LARGE.into()),
            LuaValue::Table(table) => self.convert_table(table, depth + 1)?,
            _ => Value::Null,
        })
    }

    fn convert_table(&mut self, table: &Table, depth: usize) -> Result<Value, Fault> {
        let (bases, mut numbered, mut named) = (bases(table), Vec::new(), Map::new());
        let mut is_list = bases.is_empty()
            && !table.metatable().is_some_and(|meta| meta.raw_get("is_map").unwrap_or(false));
        // What comes first hides the rest.
        for table in [table].into_iter().chain(&bases) {
            each_field(table, |key, value| {
                match (&key, value.is_function()) {
                    (LuaValue::Integer(at), false) => numbered.push((*at, self.convert(&value, depth)?)),
                    (LuaValue::String(name), false) => {
                        if let Entry::Vacant(field) = named.entry(self.text(name)?) {
                            field.insert(self.convert(&value, depth)?);
                        }
                    }
                    (_, is_function) => is_list &= self.take(1).map(|()| is_function)?,
                }
                Ok(())
            })?;
        }
        numbered.sort_by_key(|(at, _)| *at);
        if is_list && named.is_empty() && (1..).zip(&numbered).all(|(place, (at, _))| place == *at) {
            return Ok(numbered.into_iter().map(|(_, item)| item).collect());
        }
        for (at, item) in numbered {
            named.entry(at.to_string()).or_insert(item);
        }
        Ok(named.into())
    }

    /// As much of a table as JSON can hold, and as this allows.
    pub fn plain_copy(&mut self, table: &Table) -> Value {
        let is_numbered = unfrozen(table).raw_len() > 0 || unfrozen(table).is_empty();
        if let Some(Ok(list @ Value::Array(_))) = is_numbered.then(|| self.convert_table(table, 1)) {
            return list;
        }
        let mut fields = Map::new();
        let _ = each_field(table, |key, value| {
            let name = key.as_string().map(|name| self.text(name)).transpose()?;
            let plain = self.convert(&value, 0).ok().filter(|plain| !plain.is_null());
            fields.extend(name.zip(plain));
            self.take(1)
        });
        fields.into()
    }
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
