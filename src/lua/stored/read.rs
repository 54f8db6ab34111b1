//! From JSON to Lua. The JSON may come from a damaged file, so nothing in it is trusted.

use mlua::{IntoLua, Lua, Table, Value as LuaValue, Variadic};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::lua::copier::Copier;
use crate::lua::error::Stop;
use crate::lua::handle::Handle;
use crate::lua::json;
use crate::lua::shared::Shared;
use crate::primitives::bag::{Bag, Draw, Part, Piece, StoredBag};
use crate::primitives::ledger::Ledger;

pub fn damaged(cause: impl std::fmt::Display) -> Stop {
    Stop::failed(format!("The stored state is damaged: {cause}"))
}

/// Finds content by its name. Given its stored fields too, it makes a stand-in of them.
pub type FindContent<'a> = &'a dyn Fn(&str, LuaValue) -> Result<Option<Table>, Stop>;

struct Builder<'a> {
    lua: &'a Lua,
    vm: &'a Shared,
    copier: &'a Copier,
    find_content: FindContent<'a>,
    content: &'a Value,
    entries: FxHashMap<String, Table>,
    shared: Vec<LuaValue>,
    /// How many of each piece the draws hold, by bag.
    held: FxHashMap<(usize, Piece), u32>,
}

/// Builds the state's table, and gives the host its part.
pub fn read(
    (lua, vm, copier): (&Lua, &Shared, &Copier),
    find_content: FindContent,
    snapshot: &Value,
) -> Result<Table, Stop> {
    let stored = snapshot["shared"].as_array().ok_or_else(|| damaged("`shared` is not a list."))?;
    let (shared, content) = (vec![LuaValue::Nil; stored.len()], &snapshot["content"]);
    let (entries, held) = Default::default();
    let mut builder = Builder { lua, vm, copier, find_content, content, entries, shared, held };
    vm.host.borrow_mut().forget_game();
    // Tables may refer to each other in circles, so all exist before any is filled. Draws need their bags.
    let is_table = |stored: &Value| stored.as_object().is_none_or(|object| tag(object).is_none());
    for draws in [false, true] {
        for (number, stored) in
            stored.iter().enumerate().filter(|(_, stored)| stored.get("$draw").is_some() == draws)
        {
            builder.shared[number] = if is_table(stored) {
                LuaValue::Table(lua.create_table()?)
            } else {
                builder.value(stored)?
            };
        }
    }
    for (stored, made) in stored.iter().zip(builder.shared.clone()) {
        if let (true, LuaValue::Table(table)) = (is_table(stored), made) {
            builder.fill(&table, stored)?;
        }
    }
    let state = builder.value(&snapshot["state"])?;
    restore_spent(vm, &snapshot["spent"]);
    vm.host.borrow_mut().has_secret = snapshot["secret"] == true;
    state
        .as_table()
        .filter(|state| state.metatable().is_none())
        .cloned()
        .ok_or_else(|| damaged("`state` is not a table."))
}

/// A row that a mod has since removed is no longer there to be spent.
fn restore_spent(shared: &Shared, spent: &Value) {
    let tables = &mut shared.host.borrow_mut().tables;
    for (name, keys) in spent.as_object().into_iter().flatten() {
        let Some(table) = tables.set.find(name) else { continue };
        let keys: rustc_hash::FxHashSet<&str> =
            keys.as_array().into_iter().flatten().filter_map(Value::as_str).collect();
        let rows = tables.keys[table].iter().enumerate().filter(|(_, key)| keys.contains(key.as_str()));
        tables.spent.0.extend(rows.map(|(row, _)| (table, row)));
    }
}

/// The key that says what an object stands for, unless it is a table.
fn tag(object: &Map<String, Value>) -> Option<(&str, &Value)> {
    let mut tags =
        object.iter().filter(|(key, _)| key.starts_with('$')).map(|(key, value)| (key.as_str(), value));
    tags.find(|(key, _)| !matches!(*key, "$pairs" | "$based_on" | "$map" | "$frozen"))
}

impl Builder<'_> {
    fn value(&mut self, stored: &Value) -> Result<LuaValue, Stop> {
        let Some((tag, body)) = stored.as_object().and_then(tag) else {
            if !stored.is_array() && !stored.is_object() {
                return Ok(json::to_lua(self.lua, stored)?);
            }
            let table = self.lua.create_table()?;
            self.fill(&table, stored)?;
            return Ok(LuaValue::Table(table));
        };
        let wrong = || damaged(format!("`{}` holds the wrong kind of value.", crate::text::excerpt(tag)));
        let objects = || std::cell::RefMut::map(self.vm.host.borrow_mut(), |host| &mut host.objects);
        let made = match tag {
            "$shared" => {
                return body
                    .as_u64()
                    .and_then(|number| self.shared.get(number as usize))
                    .cloned()
                    .ok_or_else(wrong);
            }
            "$entry" => return self.entry(body.as_str().ok_or_else(wrong)?),
            "$number" => {
                body.as_str().and_then(|text| text.parse::<f64>().ok()).ok_or_else(wrong)?.into_lua(self.lua)
            }
            "$bytes" => {
                let bytes = match body.as_str() {
                    Some(text) => {
                        text.chars().map(u8::try_from).collect::<Result<_, _>>().map_err(damaged)?
                    }
                    None => Vec::<u8>::deserialize(body).map_err(damaged)?,
                };
                self.lua.create_string(bytes).map(LuaValue::String)
            }
            "$bag" => {
                let (bag, mut objects) = (
                    Bag::from_stored(StoredBag::deserialize(body).map_err(damaged)?).map_err(damaged)?,
                    objects(),
                );
                objects.charge(bag.set().size()).map_err(|fault| damaged(fault.into_message()))?;
                objects.bags.push(bag);
                Handle::Bag(objects.bags.len() - 1).into_lua(self.lua)
            }
            "$ledger" => {
                let mut objects = objects();
                objects.ledgers.push(Ledger::deserialize(body).map_err(damaged)?);
                Handle::Ledger(objects.ledgers.len() - 1).into_lua(self.lua)
            }
            "$draw" => self.draw(body, &stored["from"])?.into_lua(self.lua),
            "$object" => {
                self.copier.object(body.as_str().ok_or_else(wrong)?, &stored["is"])?.into_lua(self.lua)
            }
            _ => return Err(wrong()),
        };
        Ok(made?)
    }

    fn fill(&mut self, table: &Table, stored: &Value) -> Result<(), Stop> {
        fn list(stored: &Value) -> impl Iterator<Item = &Value> {
            stored.as_array().into_iter().flatten()
        }
        for (at, item) in (1..).zip(list(stored)) {
            table.raw_seti(at, self.value(item)?)?;
        }
        for (key, value) in stored.as_object().into_iter().flatten().filter(|(key, _)| !key.starts_with('$'))
        {
            table.raw_set(key.as_str(), self.value(value)?)?;
        }
        for pair in list(&stored["$pairs"]) {
            let key = Some(self.value(&pair[0])?)
                .filter(|key| !key.is_nil() && !key.as_number().is_some_and(f64::is_nan));
            table.raw_set(key.ok_or_else(|| damaged("a key is missing."))?, self.value(&pair[1])?)?;
        }
        let bases = list(&stored["$based_on"]).map(|base| self.value(base)).collect::<Result<Vec<_>, _>>()?;
        if !bases.iter().all(LuaValue::is_table) {
            return Err(damaged("`$based_on` holds the wrong kind of value."));
        } else if !bases.is_empty() || stored["$map"] == true {
            self.copier.dress.call::<()>((table, Variadic::from(bases)))?;
        }
        Ok(())
    }

    fn entry(&mut self, name: &str) -> Result<LuaValue, Stop> {
        if !self.entries.contains_key(name) {
            let mut found = (self.find_content)(name, LuaValue::Nil)?;
            // The mod that defined it has dropped it. What the players hold of it stays theirs.
            if let (None, Some(fields @ (Value::Object(_) | Value::Array(_)))) =
                (&found, self.content.get(name))
            {
                found = (self.find_content)(name, json::to_lua(self.lua, fields)?)?;
            }
            self.entries
                .insert(name.into(), found.ok_or_else(|| damaged(format!("`content` lacks {name}.")))?);
        }
        Ok(LuaValue::Table(self.entries[name].clone()))
    }

    fn draw(&mut self, pieces: &Value, from: &Value) -> Result<Handle, Stop> {
        let Some(Handle::Bag(index)) = Handle::of(&self.value(from)?) else {
            return Err(damaged("a draw has no bag."));
        };
        let objects = &mut self.vm.host.borrow_mut().objects;
        let (bag, mut draw) = (&objects.bags[index], Draw::default());
        for id in Vec::<String>::deserialize(pieces).map_err(damaged)? {
            let piece = bag.set().find(&id).map_err(damaged)?;
            let held = self.held.entry((index, piece)).or_default();
            *held += 1;
            if *held > bag.count(piece, Part::Undiscarded) - bag.count(piece, Part::Inside) {
                return Err(damaged(format!("a draw holds more of {id} than has left its bag.")));
            }
            draw.pieces.push(piece);
        }
        objects.draws.push((index, draw));
        Ok(Handle::Draw(objects.draws.len() - 1))
    }
}
