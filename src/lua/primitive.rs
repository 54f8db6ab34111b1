//! Primitives that an embedding program adds.

use std::rc::Rc;

use mlua::{AnyUserData, Lua, MetaMethod, UserData, UserDataMethods, Variadic};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::fault::Fault;
use super::handle::NEEDS_COLON;
use super::json;
use super::shared::Shared;
use crate::chance::{Chance, Halt};

/// An object that rules make with `sporran.NAME(...)`, keep in their state, and call methods on. It is
/// stored through serde, so it gets undo and saves. If it takes all its randomness from the `Chance` that
/// it is given, it gets seeds, `next`, real dice and exact odds too.
pub trait HostObject: Serialize + DeserializeOwned + 'static {
    /// The name of its constructor in Lua, and of its kind in saves.
    const NAME: &'static str;

    /// Serves `sporran.NAME(args...)`.
    fn new(args: &[Value]) -> Result<Self, CallError>;

    /// Serves `object:method(args...)`.
    fn call(&mut self, method: &str, args: &[Value], chance: &mut dyn Chance) -> Result<Value, CallError>;
}

/// Why a method of a [`HostObject`] gave no result.
#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The rule made a mistake. The message is shown with the rule's file and line.
    #[error("{0}")]
    Mistake(String),
    /// Chance halted. Pass this on with `?`.
    #[error(transparent)]
    Halted(#[from] Halt),
}

impl From<CallError> for Fault {
    fn from(error: CallError) -> Self {
        match error {
            CallError::Mistake(message) => message.into(),
            CallError::Halted(halt) => halt.into(),
        }
    }
}

pub(crate) trait Erased {
    fn call(&mut self, method: &str, args: &[Value], chance: &mut dyn Chance) -> Result<Value, CallError>;
    fn store(&self) -> (&'static str, serde_json::Result<Value>);
}

impl<T: HostObject> Erased for T {
    fn call(&mut self, method: &str, args: &[Value], chance: &mut dyn Chance) -> Result<Value, CallError> {
        HostObject::call(self, method, args, chance)
    }

    fn store(&self) -> (&'static str, serde_json::Result<Value>) {
        (T::NAME, serde_json::to_value(self))
    }
}

/// One kind of [`HostObject`].
#[derive(Clone, Copy)]
pub(crate) struct Primitive {
    pub name: &'static str,
    pub new: fn(&[Value]) -> Result<Object, CallError>,
    pub restore: fn(&Value) -> serde_json::Result<Object>,
}

impl Primitive {
    pub fn of<T: HostObject>() -> Self {
        Self {
            name: T::NAME,
            new: |args| Ok(Object(Box::new(T::new(args)?))),
            restore: |stored| Ok(Object(Box::new(T::deserialize(stored)?))),
        }
    }
}

pub(super) fn plain_args(args: &[mlua::Value]) -> Result<Vec<Value>, Fault> {
    let mut allowance = json::Allowance::default();
    args.iter().map(|arg| allowance.convert(arg, 0)).collect()
}

pub(crate) struct Object(pub Box<dyn Erased>);

impl UserData for Object {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::ToString, |_, object, ()| Ok(object.0.store().0));
        methods.add_meta_function(MetaMethod::Index, |lua, (_, method): (AnyUserData, String)| {
            lua.create_function(move |lua, args: Variadic<mlua::Value>| {
                call_method(lua, &method, &args).map_err(|fault| mlua::Error::runtime(fault.into_message()))
            })
        });
    }
}

fn call_method(lua: &Lua, method: &str, args: &[mlua::Value]) -> Result<mlua::Value, Fault> {
    let mut object =
        args.first().and_then(mlua::Value::as_userdata).ok_or(NEEDS_COLON)?.borrow_mut::<Object>()?;
    let shared = lua.app_data_ref::<Rc<Shared>>().ok_or("The game has been closed.")?;
    let result = object.0.call(method, &plain_args(&args[1..])?, &mut shared.host.borrow_mut().source)?;
    Ok(shared.guard.crossing(false, || json::to_lua(lua, &result))?)
}
