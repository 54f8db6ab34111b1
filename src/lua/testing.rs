//! Runs a mod's test file. It gets a sandbox of its own, and reaches games only as a player does.

use std::rc::Rc;

use mlua::Function;
use serde_json::Value;

use super::protect::protect;
use super::{Library, Purpose, Runtime, ScriptError, Stop, json};
use crate::mods::Mod;

/// One test's name, and why it failed if it did.
pub type Verdict = (String, Option<ScriptError>);

/// `drive` serves the requests of `scripts/tools/testing.lua`.
pub fn run_test_file(
    holder: &Mod,
    file: &str,
    drive: impl Fn(Value) -> Result<Value, String> + 'static,
) -> Result<Vec<Verdict>, ScriptError> {
    let run = || -> Result<Vec<Verdict>, Stop> {
        let runtime = Runtime::new(&Library::default(), vec![holder.clone()], Purpose::Play)?;
        let shared = Rc::clone(&runtime.shared);
        let drive = runtime.lua.create_function(move |lua, request: mlua::Value| {
            let request =
                json::from_lua(&request).map_err(|fault| mlua::Error::runtime(fault.into_message()))?;
            json::to_lua(lua, &shared.guard.untimed(|| drive(request)).map_err(mlua::Error::runtime)?)
        })?;
        runtime.shared.guard.pulse.name(format!("A test in {}", holder.shown(file)));
        let (names, bodies): (Vec<String>, Vec<Function>) =
            runtime.run(&runtime.function("testing.collect")?, (drive, file))?;
        let run_one = |body: &Function| {
            runtime.shared.guard.timed(|| protect::<()>(&runtime.lua, &runtime.shared, body, ()))
        };
        Ok(names
            .into_iter()
            .zip(&bodies)
            .map(|(name, body)| (name, run_one(body).err().map(Stop::into_error)))
            .collect())
    };
    run().map_err(Stop::into_error)
}
