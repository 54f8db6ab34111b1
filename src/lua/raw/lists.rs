//! A front for the functions of Lua's `table` library. It adds no frame, so their errors still name the mod's
//! own line and call.

use std::ffi::c_int;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua};

/// Gives a function that is `own`, but first puts `stand_in(list)` in place of a list that has a metatable or is
/// over `longest`. `own` is one of Lua's C functions, and has no upvalues.
pub fn with_stand_in(lua: &Lua, own: Function, stand_in: Function, longest: i64) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn front(state: *mut lua_State) -> c_int {
        // SAFETY: this holds nothing that needs dropping, uses three slots of the stack, and leaves the
        // arguments as a call of `own` would have them.
        unsafe {
            let (count, longest) =
                (ffi::lua_gettop(state), ffi::lua_tointeger(state, ffi::lua_upvalueindex(3)));
            if ffi::lua_type(state, 1) == ffi::LUA_TTABLE
                && (ffi::lua_getmetatable(state, 1) != 0 || ffi::lua_rawlen(state, 1) as u64 > longest as u64)
            {
                ffi::lua_pushvalue(state, ffi::lua_upvalueindex(2));
                ffi::lua_pushvalue(state, 1);
                ffi::lua_call(state, 1, 1);
                ffi::lua_replace(state, 1);
                ffi::lua_settop(state, count);
            }
            ffi::lua_tocfunction(state, ffi::lua_upvalueindex(1)).map_or(0, |own| own(state))
        }
    }
    // SAFETY: the three arguments are on the stack, and become the upvalues.
    unsafe { lua.exec_raw((own, stand_in, longest), |state| ffi::lua_pushcclosure(state, front, 3)) }
}
