//! Runs a mod's test file. It gets a sandbox of its own, and reaches games only as a player does.

use std::rc::Rc;

use mlua::Function;
use serde_json::Value;

use super::error::{ScriptError, Stop};
use super::runtime::{Clock, Runtime, Supplies};
use super::{entries, json};
use crate::mods::Mod;

/// One test's name, and why it failed if it did.
pub type Verdict = (String, Option<ScriptError>);

/// `drive` serves the requests of `scripts/tools/testing.lua`.
pub fn run_test_file(
    holder: &Mod,
    file: &str,
    clock: Clock,
    drive: impl Fn(Value) -> Result<Value, String> + 'static,
) -> Result<Vec<Verdict>, ScriptError> {
    let run = || -> Result<Vec<Verdict>, Stop> {
        let runtime = Runtime::new(Supplies {
            mods: vec![holder.clone()],
            primitives: Vec::new(),
            clock,
            warnings: Vec::new(),
        })?;
        let shared = Rc::clone(&runtime.vm.shared);
        let drive = runtime.lua().create_function(move |lua, request: mlua::Value| {
            let request =
                json::from_lua(&request).map_err(|fault| mlua::Error::runtime(fault.into_message()))?;
            let reply = shared.guard.unmetered(|| drive(request)).map_err(mlua::Error::runtime)?;
            shared.guard.crossing(false, || json::to_lua(lua, &reply))
        })?;
        let (names, bodies) = runtime.call(entries::COLLECT_TESTS, (drive, file.into()))?;
        let run_one = |body: &Function| runtime.run::<()>(body, ());
        Ok(names
            .into_iter()
            .zip(&bodies)
            .map(|(name, body)| (name, run_one(body).err().map(Stop::into_error)))
            .collect())
    };
    run().map_err(Stop::into_error)
}
