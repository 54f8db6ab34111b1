//! How a Rust function becomes one of Lua's.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table, Value};

use crate::lua::fault::Fault;
use crate::lua::raw::fast::{self, Binding};
use crate::lua::shared::Shared;
use crate::lua::texts;
use crate::primitives::table::Place;

/// Adds bindings to one Lua table.
pub struct Binder<'a> {
    lua: &'a Lua,
    shared: &'a Rc<Shared>,
    pub table: Table,
}

impl<'a> Binder<'a> {
    pub fn new(lua: &'a Lua, shared: &'a Rc<Shared>) -> mlua::Result<Self> {
        Ok(Self { lua, shared, table: lua.create_table()? })
    }

    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        binding: impl Fn(&Lua, &Shared, A) -> Result<R, Fault> + 'static,
    ) -> mlua::Result<()> {
        let shared = self.shared.clone();
        let call = move |lua: &Lua, args: MultiValue| {
            if args.iter().filter_map(Value::as_string).any(|text| text.as_bytes().len() > texts::MOST_BYTES)
            {
                return Err(mlua::Error::runtime(texts::too_much().into_message()));
            }
            let args = A::from_lua_args(args, 1, None, lua)?;
            shared.guard.crossing(false, || match binding(lua, &shared, args) {
                Ok(results) => results.into_lua_multi(lua),
                Err(fault) => Err(mlua::Error::runtime(fault.into_message())),
            })
        };
        self.table.raw_set(name, self.lua.create_function(call)?)
    }

    /// Adds a [`fast`] binding. One that was added under the same name serves the calls that it defers.
    pub fn fast(&self, name: &str, binding: impl Binding) -> mlua::Result<()> {
        self.table.raw_set(name, fast::function(self.lua, binding, self.table.raw_get(name)?)?)
    }
}

/// Reads a `Place` of `scripts/define/places.lua`.
pub fn place_of(place: &Table) -> mlua::Result<Place> {
    Ok(Place { file: place.raw_get::<String>("file")?.into(), line: place.raw_get("line")? })
}
