//! Bindings for the calls that rules make most. They read Lua's stack directly, which takes a third of the
//! time of an mlua callback. While they hold the host, they never call back into Lua or allocate in it.

use std::ffi::c_int;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

use super::vm::shared_of;
use crate::lua::fault::Fault;
use crate::lua::handle::{Handle, NEEDS_COLON};
use crate::lua::host::Host;
use crate::lua::shared::Shared;
use crate::lua::texts;

/// What a fast binding returns to Lua.
#[derive(Clone, Copy)]
pub enum Out {
    Nothing,
    Boolean(bool),
    Integer(i64),
    Pair(i64, i64),
    Handle(Handle),
    /// These arguments are for the ordinary binding that was registered beside this one.
    Defer,
}

pub enum Arg<'a> {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(&'a str),
    Other,
}

/// The arguments of a running call, numbered from 1.
#[derive(Clone, Copy)]
pub struct Args<'a> {
    pub(super) state: *mut lua_State,
    pub(super) call: PhantomData<&'a ()>,
}

// SAFETY, for every block below: `state` is running a C function, small positive indices are always
// acceptable there, none of these calls can raise, and an argument lives as long as its call.
impl<'a> Args<'a> {
    #[inline]
    pub fn is_nil(self, at: c_int) -> bool {
        unsafe { ffi::lua_type(self.state, at) <= ffi::LUA_TNIL }
    }

    #[inline]
    pub fn count(self) -> c_int {
        unsafe { ffi::lua_gettop(self.state) }
    }

    #[inline]
    pub fn get(self, at: c_int) -> Arg<'a> {
        match unsafe { ffi::lua_type(self.state, at) } {
            ffi::LUA_TNONE | ffi::LUA_TNIL => Arg::Nil,
            ffi::LUA_TBOOLEAN => Arg::Boolean(unsafe { ffi::lua_toboolean(self.state, at) } != 0),
            ffi::LUA_TNUMBER => Arg::Number(unsafe { ffi::lua_tonumber(self.state, at) }),
            ffi::LUA_TSTRING => std::str::from_utf8(self.string(at)).map_or(Arg::Other, Arg::Text),
            _ => Arg::Other,
        }
    }

    /// Only for an argument that is known to be a string.
    #[inline]
    pub(super) fn string(self, at: c_int) -> &'a [u8] {
        let mut length = 0;
        unsafe { std::slice::from_raw_parts(ffi::lua_tolstring(self.state, at, &mut length).cast(), length) }
    }

    #[inline]
    pub fn integer(self, at: c_int, what: &str) -> Result<i64, Fault> {
        let mut is_whole = 0;
        let number = unsafe { ffi::lua_tointegerx(self.state, at, &mut is_whole) };
        if is_whole == 0 { Err(self.wrong(at, what, "a whole number")) } else { Ok(number) }
    }

    #[inline]
    pub fn optional_integer(self, at: c_int, what: &str) -> Result<Option<i64>, Fault> {
        if self.is_nil(at) { Ok(None) } else { self.integer(at, what).map(Some) }
    }

    #[inline(always)]
    pub fn text(self, at: c_int, what: &str) -> Result<&'a str, Fault> {
        if unsafe { ffi::lua_type(self.state, at) } == ffi::LUA_TSTRING {
            let bytes = self.string(at);
            if bytes.len() > texts::MOST_BYTES {
                return Err(texts::too_much());
            } else if bytes.is_ascii() {
                // SAFETY: ASCII is UTF-8. Names are short, and this test is the faster by far.
                return Ok(unsafe { std::str::from_utf8_unchecked(bytes) });
            } else if let Ok(text) = std::str::from_utf8(bytes) {
                return Ok(text);
            }
        }
        Err(self.wrong(at, what, "text in quotes"))
    }

    #[inline]
    pub fn optional_text(self, at: c_int, what: &str) -> Result<Option<&'a str>, Fault> {
        if self.is_nil(at) { Ok(None) } else { self.text(at, what).map(Some) }
    }

    /// The object before the colon.
    #[inline]
    pub fn receiver(self) -> Result<Handle, Fault> {
        // A full userdata is aligned, so its address never looks like a handle.
        Handle::from_pointer(unsafe { ffi::lua_touserdata(self.state, 1) }).ok_or_else(|| NEEDS_COLON.into())
    }

    #[cold]
    fn wrong(self, at: c_int, what: &str, wanted: &str) -> Fault {
        let given = match self.get(at) {
            Arg::Nil => "nil".into(),
            Arg::Boolean(truth) => truth.to_string(),
            Arg::Number(number) => number.to_string(),
            Arg::Text(text) => format!("the text \"{}\"", crate::text::excerpt(text)),
            Arg::Other if unsafe { ffi::lua_istable(self.state, at) } != 0 => "a table".into(),
            Arg::Other => "a value of another kind".into(),
        };
        format!("{what} must be {wanted}, not {given}.").into()
    }
}

pub trait Binding: Fn(&mut Host, Args) -> Result<Out, Fault> + Copy + 'static {}
impl<F: Fn(&mut Host, Args) -> Result<Out, Fault> + Copy + 'static> Binding for F {}

/// Makes a Lua function of `binding`, which must capture nothing. `deferred` serves [`Out::Defer`].
pub fn function<F: Binding>(lua: &Lua, _binding: F, deferred: Option<Function>) -> mlua::Result<Function> {
    const { assert!(size_of::<F>() == 0) };
    // SAFETY: the closure takes the one argument off the stack as its upvalue, and leaves itself.
    unsafe { lua.exec_raw(deferred, |state| ffi::lua_pushcclosure(state, trampoline::<F>, 1)) }
}

unsafe extern "C-unwind" fn trampoline<F: Binding>(state: *mut lua_State) -> c_int {
    // SAFETY: `F` has no size, so any value of it is the one that `function` was given. The host's borrow
    // ends, and every value that needs dropping is gone, before any call that can raise.
    unsafe {
        let (shared, binding) = (shared_of(state), std::mem::zeroed::<F>());
        let run = || binding(&mut shared.host.borrow_mut(), Args { state, call: PhantomData });
        let out = match catch_unwind(AssertUnwindSafe(run)) {
            Ok(Ok(out)) => Some(out),
            Ok(Err(fault)) => stash(shared, fault),
            Err(_) => stash(shared, "This is a bug in sporran: a primitive panicked.".into()),
        };
        match out {
            Some(Out::Nothing) => return 0,
            Some(Out::Boolean(truth)) => ffi::lua_pushboolean(state, truth.into()),
            Some(Out::Integer(number)) => ffi::lua_pushinteger(state, number),
            Some(Out::Handle(handle)) => ffi::lua_pushlightuserdata(state, handle.to_pointer()),
            Some(Out::Pair(first, second)) => {
                ffi::lua_pushinteger(state, first);
                ffi::lua_pushinteger(state, second);
                return 2;
            }
            Some(Out::Defer) => defer(state),
            None => {
                let message = &*shared.fault.as_ptr();
                ffi::lua_pushlstring(state, message.as_ptr().cast(), message.len());
                ffi::lua_error(state)
            }
        }
        1
    }
}

/// Calls the running function's upvalue with its arguments, for one result.
///
/// # Safety
/// It may raise, so nothing that needs dropping can be alive.
pub(super) unsafe fn defer(state: *mut lua_State) {
    unsafe {
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_insert(state, 1);
        ffi::lua_call(state, ffi::lua_gettop(state) - 1, 1);
    }
}

#[cold]
fn stash(shared: &Shared, fault: Fault) -> Option<Out> {
    shared.fault.replace(fault.into_message());
    None
}
