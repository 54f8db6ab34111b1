//! What the loader needs: the mods, their files, and somewhere to report mistakes.

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, MultiValue, Table, Value};
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::binder::{Binder, place_of};
use super::dice;
use crate::lua::code::bytecode;
use crate::lua::code::uses::Uses;
use crate::lua::error::ScriptError;
use crate::lua::error::Stop;
use crate::lua::fault::Fault;
use crate::lua::json;
use crate::lua::protect::{located, message_of, protect, source_of};
use crate::lua::raw::lists::with_stand_in;
use crate::lua::shared::File;
use crate::lua::shared::Shared;
use crate::lua::texts::start_of;
use crate::mods::{decode, is_test_file, precompiled};
use crate::primitives::dice::Expr;
use crate::primitives::table::Place;
use crate::text::{did_you_mean, excerpt};

const MISREAD: &str = "This is a bug in sporran: bytecode was misread.";
const MOST_MISTAKES: usize = 1000;
const LONGEST_NAME: usize = 200;
const MOST_WARNINGS: usize = 200;
const MOST_LUA_BYTES: usize = 20_000_000;

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("mods", list_mods)?;
    host.add("compile", compile)?;
    host.add("compile_typed", |lua, _, (source, globals): (String, Table)| {
        let load = |source: &str| load_text(lua, source, "=typed", globals.clone());
        Ok(load(&format!("return {source}")).or_else(|_| load(&source))?)
    })?;
    host.add("is_shipped", |_, shared, name: String| {
        Ok(shared
            .host
            .borrow()
            .mods
            .iter()
            .take_while(|found| found.is_shipped)
            .any(|game| game.name == name))
    })?;
    host.add("has_script", |_, shared, (index, file): (usize, String)| {
        Ok(shared.host.borrow().mods[index].files.contains(&file))
    })?;
    host.add("mentions", |_, shared, (index, words): (usize, String)| {
        Ok(shared.host.borrow().mods[index].mentions(&words))
    })?;
    host.add("lua_files", |_, shared, index: usize| {
        let found = &shared.host.borrow().mods[index];
        let is_code = |file: &&String| {
            found.scripts.contains(file) || (file.ends_with(".lua") && !is_test_file(&format!("mod/{file}")))
        };
        Ok(found.files.iter().filter(is_code).cloned().collect::<Vec<_>>())
    })?;
    host.add("source_lines", |_, shared, file: String| {
        Ok(source_of(shared, &file).map(|text| text.lines().map(String::from).collect::<Vec<_>>()))
    })?;
    host.add("uses", |lua, _, function: Function| {
        let uses = Uses::of(&function.dump(false)).ok_or(MISREAD)?;
        Ok(json::to_lua(lua, &json!(uses))?)
    })?;
    host.add("assigned_fields", |_, _, chunk: Function| {
        let (names, has_unknown) = Uses::assigned_in_rules(&chunk.dump(false)).ok_or(MISREAD)?;
        Ok((names.into_iter().collect::<Vec<_>>(), has_unknown))
    })?;
    host.add("check_dice", |_, _, source: String| {
        Ok(Expr::parse(&source).map_err(|error| dice::fault(error, &source))?.hint().map(String::from))
    })?;
    host.add("attempt", attempt)?;
    host.add("here", here)?;
    host.add("unmetered", |lua, shared, (action, args): (Function, MultiValue)| {
        let result = shared.guard.unmetered(|| protect::<()>(lua, shared, &action, args));
        result.map_err(|stop| shared.host.borrow_mut().latch(stop))
    })?;
    host.add("with_stand_in", |lua, _, (own, stand_in, longest)| {
        Ok(with_stand_in(lua, own, stand_in, longest)?)
    })?;
    host.add("note_metatable", |_, shared, ()| {
        shared.guard.has_metatables.set(true);
        Ok(())
    })?;
    host.add("caught", |lua, shared, error: Value| {
        if shared.guard.tripped.get().is_some() || shared.host.borrow().is_stopped() {
            return Err(crate::chance::Halt.into());
        }
        Ok(if error.is_error() { Value::String(lua.create_string(message_of(&error))?) } else { error })
    })?;
    host.add("mistake", |_, shared, (place, message, word): (Table, String, Option<String>)| {
        mistake(shared, place_of(&place)?, message, word.as_deref());
        Ok(())
    })?;
    host.add(
        "fail_at",
        |_, shared, (place, message, word): (Table, String, Option<String>)| -> Result<(), _> {
            let error = located(shared, Some(place_of(&place)?), message, word.as_deref());
            Err(shared.host.borrow_mut().latch(Stop::Failed(Box::new(error))))
        },
    )?;
    host.add("located", |_, shared, (place, message): (Table, String)| {
        Ok(located(shared, Some(place_of(&place)?), message, None).to_string())
    })?;
    host.add("warn", |_, shared, warning: mlua::LuaString| {
        warn(shared, start_of(&warning, 1000));
        Ok(())
    })?;
    host.add("running", |_, shared, place: Table| {
        shared.host.borrow_mut().running = Some(place_of(&place)?);
        Ok(())
    })?;
    host.add("did_you_mean", |_, _, (typed, known): (mlua::LuaString, Table)| {
        let names = known.sequence_values::<Value>().flatten();
        let names = names.filter_map(|name| Some(start_of(name.as_string()?, LONGEST_NAME)));
        Ok(did_you_mean(&start_of(&typed, LONGEST_NAME), names))
    })?;
    host.add("excerpt", |_, _, text: mlua::LuaString| {
        Ok(excerpt(&start_of(&text, LONGEST_NAME)).into_owned())
    })?;
    host.add("fold", |_, _, text: mlua::LuaString| {
        Ok(text.to_string_lossy().to_lowercase().nfc().collect::<String>())
    })
}

pub fn mistake(shared: &Shared, place: Place, message: String, word: Option<&str>) {
    if shared.host.borrow().mistakes.len() < MOST_MISTAKES {
        let mut error = located(shared, Some(place), message, word);
        if let Some(range) = error.source.iter().find_map(|(_, line)| bare_range(line)) {
            error.message +=
                &format!(" Lua subtracts in roll = {range}. Put a range in quotes: \"{range}\".");
        }
        note(shared, error);
    }
}

/// The `1-3` of `roll = 1-3`.
fn bare_range(line: &str) -> Option<&str> {
    line.split("roll").skip(1).find_map(|rest| {
        let value = rest.trim_start().strip_prefix('=')?.split([',', '}']).next()?.trim();
        let is_number = |side: &str| side.trim().parse::<u32>().is_ok();
        value.split_once('-').filter(|(low, high)| is_number(low) && is_number(high)).map(|_| value)
    })
}

fn note(shared: &Shared, error: ScriptError) {
    let mistakes = &mut shared.host.borrow_mut().mistakes;
    if !mistakes.iter().any(|known| known.is_same_as(&error)) {
        mistakes.push(error);
    }
}

pub fn warn(shared: &Shared, warning: String) {
    let warnings = &mut shared.host.borrow_mut().warnings;
    if warnings.len() < MOST_WARNINGS {
        warnings.push(warning);
    }
}

fn list_mods(lua: &Lua, shared: &Shared, (): ()) -> Result<Value, Fault> {
    let mods = shared.host.borrow().mods.clone();
    let described = mods.iter().enumerate().map(|(index, found)| {
        let tables =
            found.table_files.iter().map(|table| json!({ "file": table.file, "folder": table.folder }));
        json!({
            "index": index,
            "name": found.name,
            "path": found.path.to_string_lossy(),
            "shipped": found.is_shipped,
            "built_in": found.full_path.is_none(),
            "on_request": found.is_on_request,
            "scripts": found.scripts,
            "table_files": tables.collect::<Vec<_>>(),
        })
    });
    Ok(json::to_lua(lua, &described.collect())?)
}

/// The file and line that a mod is running, innermost first.
fn here(lua: &Lua, shared: &Shared, index: usize) -> Result<(Option<String>, Option<usize>), Fault> {
    let files = shared.files.borrow();
    let own_line = |frame: &mlua::debug::Debug| {
        let source = frame.source().source?;
        let file = source
            .strip_prefix('@')
            .filter(|file| files.0.get(*file).is_some_and(|file| file.owner == index))?;
        Some((Some(file.to_owned()), frame.current_line()))
    };
    Ok((2..40).map_while(|level| lua.inspect_stack(level, own_line)).flatten().next().unwrap_or_default())
}

/// Bytecode can escape any sandbox, so only text is ever loaded.
fn load_text(lua: &Lua, source: &str, name: &str, globals: Table) -> mlua::Result<Function> {
    lua.load(source).set_name(name).set_mode(ChunkMode::Text).set_environment(globals).into_function()
}

/// Reads one of a mod's files, and remembers that it is the mod's.
pub fn read(
    shared: &Shared,
    index: usize,
    file: &str,
) -> Result<(String, std::borrow::Cow<'static, [u8]>), Fault> {
    let mods = shared.host.borrow().mods.clone();
    let (shown, bytes) = (mods[index].shown(file), mods[index].read(file)?);
    shared.files.borrow_mut().0.entry(shown.clone()).or_insert(File { owner: index, text: None });
    Ok((shown, bytes))
}

/// Returns the chunk, its name, and where it assigns to outer locals, which what is built in never does.
fn compile(
    lua: &Lua,
    shared: &Shared,
    (index, file, globals): (usize, String, Table),
) -> Result<(Function, String, Value), Fault> {
    let (shown, bytes) = read(shared, index, &file)?;
    if bytes.starts_with(b"\x1bLua") {
        return Err(format!("{shown}:1: This is compiled bytecode. Mods must be Lua source text.").into());
    } else if bytes.len() > MOST_LUA_BYTES {
        return Err(format!(
            "{shown} is over {} MB, which is too large for a Lua file.",
            MOST_LUA_BYTES / 1_000_000
        )
        .into());
    }
    let (text, name) = (decode(&shown, &bytes)?, format!("@{shown}"));
    let is_built_in = shared.host.borrow().mods[index].full_path.is_none();
    let compiled = precompiled(&shown).filter(|_| is_built_in);
    shared.files.borrow_mut().0.insert(shown, File { owner: index, text: Some(text.into()) });
    if let Some(bytecode) = compiled {
        let chunk = lua.load(bytecode).set_mode(ChunkMode::Binary);
        return Ok((chunk.set_environment(globals).into_function()?, name, Value::Nil));
    }
    let chunk = shared.guard.unmetered(|| load_text(lua, text, &name, globals))?;
    let code = bytecode::read(&chunk.dump(false)).ok_or(MISREAD)?;
    Ok((chunk, name, json::to_lua(lua, &json!(code.outer_assignments()))?))
}

fn attempt(
    lua: &Lua,
    shared: &Shared,
    (path, action, args): (String, Function, MultiValue),
) -> Result<bool, Fault> {
    let result = shared.guard.metered(|| protect::<()>(lua, shared, &action, args));
    let Err(stop) = result else { return Ok(true) };
    let mut error = stop.into_error();
    if error.place.is_none() && !error.message.contains(&path) {
        error.place = Some(Place { file: path.into(), line: None });
    }
    note(shared, error);
    Ok(false)
}
