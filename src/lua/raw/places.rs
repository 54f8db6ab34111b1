//! On 32 bits, Lua's `string.sub` and `string.byte` cut a starting place down to its low half. With these in
//! front of them, a published game gives what any other does.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

pub fn install(lua: &Lua) -> mlua::Result<()> {
    let string: Table = lua.globals().raw_get("string")?;
    for name in ["sub", "byte"] {
        let own: Function = string.raw_get(name)?;
        // SAFETY: the closure takes the one argument off the stack as its upvalue, and leaves itself.
        let clamped: Function =
            unsafe { lua.exec_raw(own, |state| ffi::lua_pushcclosure(state, clamped, 1)) }?;
        string.raw_set(name, clamped)?;
    }
    Ok(())
}

unsafe extern "C-unwind" fn clamped(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalue is a C function with no upvalues of its own, so it can run in this call's frame.
    unsafe {
        if ffi::lua_tointeger(state, 2) > i32::MAX.into() {
            ffi::lua_pushinteger(state, i32::MAX.into());
            ffi::lua_replace(state, 2);
        }
        ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |own| own(state))
    }
}
