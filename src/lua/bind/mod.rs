//! The `host` module that the engine's scripts require. `scripts/stubs/host.lua` describes it.

mod bag;
mod dice;
mod ledger;
mod lexicon;
mod loading;
mod shortcuts;
mod table_files;
mod table_specs;
mod tables;
mod talk;

use std::rc::Rc;

pub use dice::Tally;
pub use lexicon::Lexicons;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, LightUserData, Lua, Table, Value};
pub use tables::Tables;
pub use talk::{Measured, Sample};

use super::fast::{self, Binding};
use super::host::{Fault, Shared};
use super::primitive::Primitive;
use super::protect::Caller;
use crate::mods::precompiled;
use crate::primitives::table::Place;

/// Adds bindings to one Lua table.
pub struct Binder<'a> {
    lua: &'a Lua,
    shared: &'a Rc<Shared>,
    table: Table,
}

impl<'a> Binder<'a> {
    fn new(lua: &'a Lua, shared: &'a Rc<Shared>) -> mlua::Result<Self> {
        Ok(Self { lua, shared, table: lua.create_table()? })
    }

    pub fn add<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        binding: impl Fn(&Lua, &Shared, A) -> Result<R, Fault> + 'static,
    ) -> mlua::Result<()> {
        let shared = self.shared.clone();
        let call = move |lua: &Lua, args| {
            binding(lua, &shared, args).map_err(|fault| mlua::Error::runtime(fault.into_message()))
        };
        self.table.raw_set(name, self.lua.create_function(call)?)
    }

    /// Adds a [`fast`] binding. One that was added under the same name serves the calls that it defers.
    pub fn fast(&self, name: &str, binding: impl Binding) -> mlua::Result<()> {
        self.table.raw_set(name, fast::function(self.lua, binding, self.table.raw_get(name)?)?)
    }
}

/// Reads a `Place` of `scripts/define/places.lua`.
fn place_of(place: &Table) -> mlua::Result<Place> {
    Ok(Place { file: place.raw_get::<String>("file")?.into(), line: place.raw_get("line")? })
}

/// Sets up the host's side, runs the engine's scripts, and returns what `scripts/init.lua` does.
pub fn install(lua: &Lua, shared: &Rc<Shared>, primitives: &[Primitive]) -> mlua::Result<Table> {
    lua.set_app_data(Caller::new(lua)?);
    super::raw::patterns::install(lua)?;
    let [host, methods, meta, added] = [(); 4].map(|()| Binder::new(lua, shared));
    let (host, methods, meta, added) = (host?, methods?, meta?, added?);
    loading::bind(&host)?;
    talk::bind(&host)?;
    shortcuts::bind(&host)?;
    dice::bind(&host)?;
    tables::bind(&host)?;
    table_files::bind(&host)?;
    table_specs::bind(&host)?;
    bag::bind(&host, &methods, &meta)?;
    ledger::bind(&host, &methods)?;
    lexicon::bind(&host, &methods)?;
    primitives.iter().try_for_each(|primitive| primitive.bind(&added))?;
    host.table.raw_set("copy", fast::table_copier(lua)?)?;
    host.table.raw_set("primitives", added.table)?;
    host.table.raw_set("methods", &methods.table)?;
    host.table.raw_set("is_playtest", shared.host.borrow().is_quiet)?;
    meta.table.raw_set("__index", methods.table)?;
    lua.set_type_metatable::<LightUserData>(Some(meta.table));

    let loaded = lua.create_table_from([("host", host.table)])?;
    let require = lua.create_function(move |lua, name: String| {
        if let found @ (Value::Table(_) | Value::Function(_)) = loaded.raw_get(name.as_str())? {
            return Ok(found);
        }
        let script = precompiled(&format!("scripts/{}.lua", name.replace('.', "/")));
        let module: Value = script
            .map(|bytecode| lua.load(bytecode).set_mode(mlua::chunk::ChunkMode::Binary))
            .ok_or_else(|| mlua::Error::runtime(format!("The engine has no script {name}.")))?
            .call(())?;
        loaded.raw_set(name, &module)?;
        Ok(module)
    })?;
    lua.globals().raw_set("require", &require)?;
    Function::call(&require, "init")
}
