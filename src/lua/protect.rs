//! Calling Lua, and turning whatever went wrong into a stop that names the mod's own line.

use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::error::{ScriptError, Stop, root_message};
use super::raw::guard::Limit;
use super::raw::vm::trace_handler;
use super::shared::Shared;
use crate::chance::Reason;
use crate::mods::decode;
use crate::primitives::table::Place;

const MOST_CALLERS: usize = 3;
const LONGEST_MESSAGE: usize = 2000;

/// Lua's own `xpcall`, and the handler for it.
pub struct Caller(Function, Function);

impl Caller {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self(lua.globals().raw_get("xpcall")?, trace_handler(lua)?))
    }
}

pub fn protect<R: FromLuaMulti>(
    lua: &Lua,
    shared: &Shared,
    function: &Function,
    args: impl IntoLuaMulti,
) -> Result<R, Stop> {
    let caller = lua.app_data_ref::<Caller>().ok_or_else(|| Stop::failed("The game has been closed."))?;
    let (is_ok, results): (bool, MultiValue) =
        shared.guard.crossing(true, || caller.0.call((function, &caller.1, args)))?;
    if is_ok {
        return Ok(R::from_lua_multi(results, lua)?);
    }
    Err(explain(lua, shared, results.front().unwrap_or(&Value::Nil)))
}

pub fn message_of(error: &Value) -> String {
    let message = match error {
        Value::String(text) => super::texts::start_of(text, LONGEST_MESSAGE),
        Value::Error(error) => root_message(error),
        Value::Integer(number) => number.to_string(),
        other => format!("An error was raised with a {} in place of a message.", other.type_name()),
    };
    message.chars().take(LONGEST_MESSAGE).collect()
}

#[cold]
fn explain(lua: &Lua, shared: &Shared, error: &Value) -> Stop {
    let limit = shared.guard.tripped.take();
    let mut trace = shared.guard.trace.take();
    shared.guard.reset_hook();
    let (stop, halted, running, is_loading) = {
        let mut host = shared.host.borrow_mut();
        (host.stop.take(), host.source.halted.take(), host.running.clone(), host.is_loading)
    };
    let message = match (limit, stop, halted) {
        (Some(limit), ..) => {
            if matches!(limit, Limit::Memory) {
                let _ = lua.gc_collect();
            }
            let owner = trace.first().or(running.as_ref()).and_then(|place| owner_of(shared, place));
            format!(
                "{} {}",
                owner.map_or("The game".into(), |name| format!("The mod {name}")),
                limit.message()
            )
        }
        (None, Some(Stop::Refused { message, .. }), _) if is_loading => message,
        (None, Some(stop), _) => return stop,
        (None, None, Some(Reason::Closed)) if is_loading => {
            "Rolling, drawing and asking are for use during play, inside a rule, not while mods load. In a \
             table's row, write dice in quotes: \"1d6\"."
                .into()
        }
        (None, None, Some(Reason::Closed)) => {
            "This code only looks at the game, so it cannot roll, draw or ask. Do that in a command.".into()
        }
        (None, None, Some(reason)) => return Stop::Chance(reason),
        (None, None, None) => {
            let message = message_of(error);
            let origin = if message.starts_with("sporran.") { "engine" } else { "library" };
            let (place, message) = split_place(shared, &message);
            let origin = if place.is_some() { "mod" } else { origin };
            trace.splice(..0, place);
            let (plain, line) =
                reword(lua, message, origin, trace.first()).unwrap_or_else(|_| (message.into(), None));
            if let (Some(place), Some(_)) = (trace.first_mut(), line) {
                place.line = line;
            }
            plain
        }
    };
    trace.extend(running.filter(|running| !trace.iter().any(|place| place.file == running.file)));
    trace.dedup_by(|outer, inner| outer.file == inner.file);
    let mut trace = trace.into_iter();
    let mut error = located(shared, trace.next(), message, None);
    error.callers = trace.take(MOST_CALLERS).collect();
    Stop::Failed(Box::new(error))
}

/// Lets `scripts/tools/explain.lua` put one of Lua's own messages into plainer words, and pick a better line.
fn reword(
    lua: &Lua,
    message: &str,
    origin: &str,
    place: Option<&Place>,
) -> mlua::Result<(String, Option<u32>)> {
    let explain: Table = lua.globals().raw_get::<Function>("require")?.call("tools.explain")?;
    let (file, line) = (place.map(|place| &*place.file), place.and_then(|place| place.line));
    explain.raw_get::<Function>("reword")?.call((message, origin, file, line))
}

/// Takes off the `file:line: ` that Lua puts before a message. Lua shortens a long name to its end.
fn split_place<'a>(shared: &Shared, message: &'a str) -> (Option<Place>, &'a str) {
    let files = shared.files.borrow();
    for (at, _) in message.match_indices(':') {
        let Some((line, rest)) = message[at + 1..].split_once(": ") else { break };
        let (name, Ok(line)) = (&message[..at], line.parse()) else { continue };
        let is_named =
            |file: &&String| *file == name || name.strip_prefix("...").is_some_and(|end| file.ends_with(end));
        return match files.0.keys().filter(is_named).min() {
            Some(file) => (Some(Place { file: file.as_str().into(), line: Some(line) }), rest),
            None if name.starts_with("sporran.") || name == "typed" => split_place(shared, rest),
            None => (None, message),
        };
    }
    (None, message)
}

fn owner_of(shared: &Shared, place: &Place) -> Option<String> {
    let owner = shared.files.borrow().0.get(&*place.file)?.owner;
    Some(shared.host.borrow().mods[owner].name.clone())
}

/// The text of a file that a mod has read. A table file is read again, since few are ever quoted.
pub fn source_of(shared: &Shared, shown: &str) -> Option<Rc<str>> {
    let mut files = shared.files.borrow_mut();
    let file = files.0.get_mut(shown)?;
    if file.text.is_none() {
        let holder = &shared.host.borrow().mods[file.owner];
        let bytes = holder.read(holder.files.iter().find(|name| holder.shown(name) == shown)?).ok()?;
        file.text = Some(decode(shown, &bytes).ok().filter(|text| !text.starts_with('\x1b'))?.into());
    }
    file.text.clone()
}

/// An error at a place, with the source quoted. `word` helps to find the very line.
pub fn located(shared: &Shared, place: Option<Place>, message: String, word: Option<&str>) -> ScriptError {
    let owner = place.as_ref().and_then(|place| owner_of(shared, place));
    let text = place.as_ref().and_then(|place| source_of(shared, &place.file));
    let mut error = ScriptError { message, place, owner, ..ScriptError::default() };
    error.quote(text.as_deref().unwrap_or(""), word);
    error
}
