//! A VM with its guard attached.

use std::cell::RefCell;
use std::ffi::c_int;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, LuaOptions, StdLib};

use super::guard::{Clock, Guard};
use crate::lua::host::Host;
use crate::lua::shared::Shared;

pub struct Vm {
    pub lua: Lua,
    pub shared: Rc<Shared>,
}

impl Drop for Vm {
    fn drop(&mut self) {
        self.shared.guard.detach();
    }
}

impl Vm {
    pub fn new(host: Host, clock: Clock) -> Self {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: only the engine's own scripts see the debug library. Mods get globals of their own.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let (host, guard) = (RefCell::new(host), Guard::new(&lua, clock));
        let shared = Rc::new(Shared { host, guard, files: RefCell::default(), fault: RefCell::default() });
        lua.set_app_data(shared.clone());
        // SAFETY: the VM's app data keeps `shared` alive and in place, and `drop` detaches the guard.
        unsafe {
            *ffi::lua_getextraspace(lua.state()).cast() = Rc::as_ptr(&shared);
            shared.guard.attach();
        }
        // Nearly all that loading makes is kept, so it collects only if it reaches the memory limit.
        lua.gc_stop();
        Self { lua, shared }
    }

    /// Lets memory double first, as after a collection, since loading left little to collect.
    pub fn start_collector(&self) {
        self.lua.gc_restart();
        // SAFETY: a step of negative size only adds to what may be allocated before the next one.
        unsafe {
            let kilobytes = ffi::lua_gc(self.lua.state(), ffi::LUA_GCCOUNT);
            ffi::lua_gc(self.lua.state(), ffi::LUA_GCSTEP, -kilobytes);
        }
    }
}

/// # Safety
/// `state` must belong to a live [`Vm`], which keeps this pointer in its extra space.
#[inline]
pub(super) unsafe fn shared_of<'a>(state: *mut lua_State) -> &'a Shared {
    unsafe { &**ffi::lua_getextraspace(state).cast::<*const Shared>() }
}

/// The message handler for every call into Lua: it notes where a mistake arose, and passes the error on.
pub fn trace_handler(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn note_trace(state: *mut lua_State) -> c_int {
        // SAFETY: Lua calls this as a C function, with the error on the stack.
        unsafe {
            let Shared { guard, host, .. } = shared_of(state);
            let is_no_mistake = host.try_borrow().is_ok_and(|host| host.stop.is_some() && !host.is_loading);
            if guard.tripped.get().is_none() && !is_no_mistake {
                guard.record_trace();
            }
        }
        1
    }
    // SAFETY: `note_trace` keeps to the rules for a C function.
    unsafe { lua.create_c_function(note_trace) }
}
