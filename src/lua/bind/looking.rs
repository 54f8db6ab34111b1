//! Holds code that may only look at the game to that.

use mlua::{AnyUserData, Function, Lua, MultiValue, UserData};

use super::binder::Binder;
use crate::lua::copier::Copier;
use crate::lua::fault::Fault;
use crate::lua::protect::protect;
use crate::lua::shared::Shared;
use crate::lua::snapshot::Snapshot;

/// All that a rule could change: the state, and the bonuses that are waiting.
struct Mark(Snapshot, i64);

impl UserData for Mark {}

impl Mark {
    fn now(lua: &Lua, shared: &Shared) -> Result<Self, Fault> {
        let copier = lua.app_data_ref::<std::rc::Rc<Copier>>().ok_or("No game is in play.")?;
        Ok(Self(copier.capture(lua, shared)?, shared.host.borrow().modifiers.sum))
    }

    fn still_stands(&self, lua: &Lua, shared: &Shared) -> Result<bool, Fault> {
        Self::now(lua, shared).map(|now| now.1 == self.1 && now.0.is_same_as(&self.0))
    }
}

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("mark", |lua, shared, ()| Mark::now(lua, shared))?;
    host.add("is_unchanged", |lua, shared, mark: AnyUserData| {
        mark.borrow::<Mark>()?.still_stands(lua, shared)
    })?;
    host.add("only_looking", only_looking)
}

/// Calls `action` with chance closed. Returns whether it left the game as it was, and then its results.
fn only_looking(
    lua: &Lua,
    shared: &Shared,
    (action, args): (Function, MultiValue),
) -> Result<(bool, MultiValue), Fault> {
    let (before, said) = (Mark::now(lua, shared)?, shared.host.borrow().events.len());
    let mode = std::mem::take(&mut shared.host.borrow_mut().source.mode);
    let results = protect::<MultiValue>(lua, shared, &action, args);
    shared.guard.reclaim_hook();
    shared.host.borrow_mut().source.mode = mode;
    let results = results.map_err(|stop| shared.host.borrow_mut().latch(stop))?;
    let (is_unchanged, mut host) = (before.still_stands(lua, shared)?, shared.host.borrow_mut());
    let answers = host.answers_taken();
    host.events[said..].iter_mut().for_each(|event| event.0 = answers);
    host.has_seen_a_look_change |= !is_unchanged;
    Ok((is_unchanged, results))
}
