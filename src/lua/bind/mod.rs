//! The `host` module that the engine's scripts require. `scripts/stubs/host.lua` describes it.

mod bag;
mod binder;
mod dice;
mod embedded;
mod ledger;
mod lexicon;
mod loading;
mod looking;
mod table_files;
mod table_specs;
mod tables;
mod talk;

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, LightUserData, Lua, Value};

use self::binder::Binder;
use super::primitive::Primitive;
use super::protect::Caller;
use super::raw::tables::{hollower, table_copier, upvalue_lister};
use super::shared::Shared;
use crate::mods::precompiled;

/// Sets up the host's side, and returns the `require` of the engine's scripts.
pub fn install(lua: &Lua, shared: &Rc<Shared>, primitives: &[Primitive]) -> mlua::Result<Function> {
    lua.set_app_data(Caller::new(lua)?);
    super::raw::patterns::install(lua)?;
    if usize::BITS == 32 {
        super::raw::places::install(lua)?;
    }
    let [host, methods, meta, added] = [(); 4].map(|()| Binder::new(lua, shared));
    let (host, methods, meta, added) = (host?, methods?, meta?, added?);
    loading::bind(&host)?;
    talk::bind(&host)?;
    looking::bind(&host)?;
    dice::bind(&host)?;
    tables::bind(&host)?;
    table_files::bind(&host)?;
    table_specs::bind(&host)?;
    bag::bind(&host, &methods, &meta)?;
    ledger::bind(&host, &methods)?;
    lexicon::bind(&host, &methods)?;
    primitives.iter().try_for_each(|primitive| embedded::bind(&added, *primitive))?;
    host.table.raw_set("copy", table_copier(lua)?)?;
    host.table.raw_set("hollow", hollower(lua)?)?;
    host.table.raw_set("open_up", upvalue_lister(lua)?)?;
    host.table.raw_set("primitives", added.table)?;
    host.table.raw_set("methods", &methods.table)?;
    meta.table.raw_set("__index", methods.table)?;
    lua.set_type_metatable::<LightUserData>(Some(meta.table));

    let loaded = lua.create_table_from([("host", host.table)])?;
    let require = lua.create_function(move |lua, name: String| {
        if let found @ (Value::Table(_) | Value::Function(_)) = loaded.raw_get(name.as_str())? {
            return Ok(found);
        }
        let script = precompiled(&format!("scripts/{}.lua", name.replace('.', "/")));
        let module: Value = script
            .map(|bytecode| lua.load(bytecode).set_mode(ChunkMode::Binary))
            .ok_or_else(|| mlua::Error::runtime(format!("The engine has no script {name}.")))?
            .call(())?;
        loaded.raw_set(name, &module)?;
        Ok(module)
    })?;
    lua.globals().raw_set("require", &require)?;
    Ok(require)
}
