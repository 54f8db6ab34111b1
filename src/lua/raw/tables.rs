//! Reading, copying and picking from whole tables on Lua's stack.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi::{self, lua_State};
use mlua::{Function, Lua, Table};

use super::fast::{Arg, Args, defer};
use super::vm::shared_of;
use crate::chance::Mode;
use crate::lua::fault::Fault;
use crate::lua::texts::Room;
use crate::primitives::table::Field;

// SAFETY: as for the other methods of `Args`.
impl Args<'_> {
    fn field(self, at: c_int) -> Option<Field> {
        Some(match self.get(at) {
            Arg::Boolean(truth) => Field::Bool(truth),
            _ if unsafe { ffi::lua_isinteger(self.state, at) } != 0 => {
                Field::Integer(unsafe { ffi::lua_tointeger(self.state, at) })
            }
            Arg::Number(number) => Field::Number(number),
            Arg::Text(text) => Field::Text(text.into()),
            _ if unsafe { ffi::lua_type(self.state, at) } == ffi::LUA_TSTRING => {
                Field::Text(String::from_utf8_lossy(self.string(at)).into())
            }
            Arg::Nil | Arg::Other => return None,
        })
    }
}

/// The named fields of a table that is not frozen, with `None` for a value that is not plain. A long table
/// loads much faster this way than with an mlua handle for each key and value.
pub fn plain_fields(
    lua: &Lua,
    table: &Table,
    room: &mut Room,
) -> Result<Vec<(String, Option<Field>)>, Fault> {
    let (mut fields, mut fits) = (Vec::new(), Ok(()));
    // SAFETY: the table is the only argument, so its key and value lie at 2 and 3. `lua_next` cannot raise
    // while the table does not change.
    unsafe {
        lua.exec_raw::<()>(table, |state| {
            let args = Args { state, call: PhantomData };
            ffi::lua_pushnil(state);
            while fits.is_ok() && ffi::lua_next(state, 1) != 0 {
                if let Arg::Text(name) = args.get(2) {
                    let is_text = ffi::lua_type(state, 3) == ffi::LUA_TSTRING;
                    fits = room.take(name.len() + if is_text { args.string(3).len() } else { 0 });
                    fields.extend(fits.is_ok().then(|| (name.to_owned(), args.field(3))));
                }
                ffi::lua_pop(state, 1);
            }
        })?;
    }
    fits.map(|()| fields)
}

/// Makes the Lua function that copies a table's own fields into a new one, with room for more. Growing a
/// table field by field would take most of the time that starting a game does.
pub fn table_copier(lua: &Lua) -> mlua::Result<Function> {
    const SPARE_FIELDS: c_int = 8;
    unsafe extern "C-unwind" fn copy(state: *mut lua_State) -> c_int {
        // SAFETY: this holds nothing that needs dropping, and uses five slots of the stack.
        unsafe {
            ffi::luaL_checktype(state, 1, ffi::LUA_TTABLE);
            ffi::lua_settop(state, 1);
            let mut fields = SPARE_FIELDS;
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, 1) != 0 {
                ffi::lua_pop(state, 1);
                fields += 1;
            }
            ffi::lua_createtable(state, 0, fields);
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, 1) != 0 {
                ffi::lua_pushvalue(state, -2);
                ffi::lua_insert(state, -2);
                ffi::lua_rawset(state, 2);
            }
        }
        1
    }
    // SAFETY: `copy` keeps to the rules for a C function.
    unsafe { lua.create_c_function(copy) }
}

/// Makes a quicker `pick`, for sampled chance and a list that is plain or frozen. It leaves the rest to `slow`.
pub fn picker(lua: &Lua, slow: Function, contents: Table) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn pick(state: *mut lua_State) -> c_int {
        // SAFETY: only `defer` can raise, and the host is not borrowed then.
        unsafe {
            let host = &shared_of(state).host;
            ffi::lua_settop(state, 1);
            ffi::lua_pushvalue(state, 1);
            let list = if ffi::lua_rawget(state, ffi::lua_upvalueindex(2)) == ffi::LUA_TNIL { 1 } else { 2 };
            let is_plain = ffi::lua_istable(state, list) != 0 && ffi::lua_getmetatable(state, list) == 0;
            if is_plain && matches!(host.borrow().source.mode, Mode::Sampling) {
                let index =
                    host.borrow_mut().source.generator.pick(ffi::lua_rawlen(state, list).max(1) as u64);
                ffi::lua_rawgeti(state, list, 1 + index as i64);
            } else {
                defer(state);
            }
        }
        1
    }
    // SAFETY: the closure takes the two arguments off the stack as its upvalues, and leaves itself.
    unsafe { lua.exec_raw((slow, contents), |state| ffi::lua_pushcclosure(state, pick, 2)) }
}

/// Adds the value at `at` to the list that is the second argument, if it is a table or a function.
///
/// # Safety
/// It may raise, so nothing that needs dropping can be alive.
unsafe fn note_work(state: *mut lua_State, at: c_int) {
    unsafe {
        if matches!(ffi::lua_type(state, at), ffi::LUA_TTABLE | ffi::LUA_TFUNCTION) {
            ffi::lua_pushvalue(state, at);
            ffi::lua_rawseti(state, 2, ffi::lua_rawlen(state, 2) as i64 + 1);
        }
    }
}

/// Makes `hollow(table, work)`, which moves a table's fields to a new one and returns that. Freezing in Lua alone
/// would be a third of start-up. The tables and functions among them are added to `work`.
pub fn hollower(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn hollow(state: *mut lua_State) -> c_int {
        // SAFETY: this holds nothing that needs dropping, and a field may be cleared during `lua_next`.
        unsafe {
            let (items, mut fields) = (ffi::lua_rawlen(state, 1) as c_int, 0);
            ffi::lua_settop(state, 2);
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, 1) != 0 {
                ffi::lua_pop(state, 1);
                fields += 1;
            }
            ffi::lua_createtable(state, items.min(fields), fields - items.min(fields));
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, 1) != 0 {
                note_work(state, 4);
                note_work(state, 5);
                ffi::lua_pushvalue(state, 4);
                ffi::lua_insert(state, 5);
                ffi::lua_rawset(state, 3);
                ffi::lua_pushvalue(state, 4);
                ffi::lua_pushnil(state);
                ffi::lua_rawset(state, 1);
            }
        }
        1
    }
    // SAFETY: `hollow` keeps to the rules for a C function.
    unsafe { lua.create_c_function(hollow) }
}

/// Makes `open_up(function, work)`. For a mod's function, it adds the tables and functions among its upvalues to
/// `work`, and returns its chunk's name.
pub fn upvalue_lister(lua: &Lua) -> mlua::Result<Function> {
    unsafe extern "C-unwind" fn open_up(state: *mut lua_State) -> c_int {
        // SAFETY: `lua_Debug` is plain data, and its source lives as long as the function.
        unsafe {
            let mut info: ffi::lua_Debug = std::mem::zeroed();
            ffi::luaL_checktype(state, 1, ffi::LUA_TFUNCTION);
            ffi::lua_pushvalue(state, 1);
            ffi::lua_getinfo(state, c">Su".as_ptr(), &mut info);
            if *info.source.cast::<u8>() != b'@' {
                return 0;
            }
            for upvalue in 1..=info.nups.into() {
                ffi::lua_getupvalue(state, 1, upvalue);
                note_work(state, -1);
                ffi::lua_pop(state, 1);
            }
            ffi::lua_pushstring(state, info.source);
        }
        1
    }
    // SAFETY: `open_up` keeps to the rules for a C function.
    unsafe { lua.create_c_function(open_up) }
}
