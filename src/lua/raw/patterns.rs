//! `string.find`, `match`, `gmatch` and `gsub`, in place of Lua's own, which no limit can interrupt.
//!
//! Nearly any call into Lua here can raise an error, which jumps over these frames. So nothing in them needs
//! dropping, and `gsub` builds its result in Lua's memory, where the limit sees it.

use std::ffi::{CStr, c_int};
use std::io::{Cursor, Write};
use std::mem::{MaybeUninit, needs_drop};

use mlua::ffi::{self, lua_State, luaL_Buffer};
use mlua::{Lua, Table};

use super::vm::shared_of;
use crate::primitives::pattern::{Capture, Found, Meter, PatternError, Search, find_plain, is_plain, pieces};

const _: () = assert!(!needs_drop::<Search>() && !needs_drop::<PatternError>());

/// Changes the `string` table itself, which every string's methods come from.
pub fn install(lua: &Lua) -> mlua::Result<()> {
    let string: Table = lua.globals().raw_get("string")?;
    let functions: [(&str, ffi::lua_CFunction); 4] =
        [("find", find), ("match", first_match), ("gmatch", gmatch), ("gsub", gsub)];
    for (name, function) in functions {
        // SAFETY: each keeps to the rules for a C function.
        string.raw_set(name, unsafe { lua.create_c_function(function) }?)?;
    }
    Ok(())
}

unsafe extern "C-unwind" fn find(state: *mut lua_State) -> c_int {
    let call = Call(state);
    let (text, pattern, meter) = (call.text(1), call.text(2), &mut call.meter());
    let from = call.start(3, text);
    if from > text.len() {
        return call.fail(meter);
    }
    // SAFETY: Lua calls this as a C function, where any small index is acceptable.
    if unsafe { ffi::lua_toboolean(state, 4) } != 0 || call.or_raise(is_plain(pattern, meter)) {
        let Some(at) = call.or_raise(find_plain(&text[from..], pattern, meter)) else {
            return call.fail(meter);
        };
        call.or_raise(meter.settle());
        return call.push_bounds(from + at, from + at + pattern.len());
    }
    let mut search = Search::new(text, pattern);
    if !call.or_raise(search.find(from, false, meter)) {
        return call.fail(meter);
    }
    let found = &search.found;
    call.push_bounds(found.start, found.end) + call.push_captures(found, found.count(), meter)
}

unsafe extern "C-unwind" fn first_match(state: *mut lua_State) -> c_int {
    let call = Call(state);
    let (text, pattern, meter) = (call.text(1), call.text(2), &mut call.meter());
    let mut search = Search::new(text, pattern);
    if !call.or_raise(search.find(call.start(3, text), false, meter)) {
        return call.fail(meter);
    }
    call.push_captures(&search.found, search.found.count().max(1), meter)
}

/// The iterator's upvalues are the text, the pattern, where to go on from, and whether a match ended there.
unsafe extern "C-unwind" fn gmatch(state: *mut lua_State) -> c_int {
    let call = Call(state);
    let (text, _) = (call.text(1), call.text(2));
    let from = call.start(3, text);
    // SAFETY: Lua calls this as a C function, which has room for these values.
    unsafe {
        ffi::lua_settop(state, 2);
        ffi::lua_pushinteger(state, from as i64);
        ffi::lua_pushboolean(state, 0);
        ffi::lua_pushcclosure(state, next_match, 4);
    }
    1
}

unsafe extern "C-unwind" fn next_match(state: *mut lua_State) -> c_int {
    let (call, [text, pattern, from, has_matched]) = (Call(state), [1, 2, 3, 4].map(ffi::lua_upvalueindex));
    let (mut search, meter) = (Search::unanchored(call.text(text), call.text(pattern)), &mut call.meter());
    // SAFETY: this is a closure that `gmatch` made, with these four upvalues.
    unsafe {
        let is_after_match = ffi::lua_toboolean(state, has_matched) != 0;
        if !call.or_raise(search.find(ffi::lua_tointeger(state, from) as usize, is_after_match, meter)) {
            call.or_raise(meter.settle());
            return 0;
        }
        ffi::lua_pushinteger(state, search.found.end as i64);
        ffi::lua_replace(state, from);
        if !is_after_match {
            ffi::lua_pushboolean(state, 1);
            ffi::lua_replace(state, has_matched);
        }
    }
    call.push_captures(&search.found, search.found.count().max(1), meter)
}

unsafe extern "C-unwind" fn gsub(state: *mut lua_State) -> c_int {
    let call = Call(state);
    let (text, pattern, meter) = (call.text(1), call.text(2), &mut call.meter());
    let (mut search, mut buffer) = (Search::new(text, pattern), MaybeUninit::<luaL_Buffer>::uninit());
    // SAFETY: Lua calls this as a C function. The buffer stays in place, and whenever it is used the stack is
    // as it left it, but for the one value that `luaL_addvalue` takes.
    unsafe {
        let (kind, most) = (ffi::lua_type(state, 3), ffi::luaL_optinteger(state, 4, i64::MAX));
        let template = match kind {
            ffi::LUA_TSTRING | ffi::LUA_TNUMBER => Some(call.text(3)),
            ffi::LUA_TFUNCTION | ffi::LUA_TTABLE => None,
            _ => return luaL_typeerror(state, 3, c"string/function/table".as_ptr()),
        };
        let buffer = buffer.as_mut_ptr();
        ffi::luaL_buffinit(state, buffer);
        let add = |bytes: &[u8]| ffi::luaL_addlstring(buffer, bytes.as_ptr().cast(), bytes.len());
        // The text before `copied` is accounted for in the buffer.
        let (mut count, mut from, mut copied, mut is_changed) = (0, 0, 0, false);
        let most = if search.is_anchored() { most.min(1) } else { most };
        while count < most && call.or_raise(search.find(from, count > 0, meter)) {
            let found = &search.found;
            (count, from) = (count + 1, found.end);
            add(&text[copied..found.start]);
            copied = found.start;
            if let Some(template) = template {
                for piece in pieces(template, found) {
                    match call.or_raise(piece) {
                        Capture::Text(bytes) => {
                            call.or_raise(meter.charge_bulk(bytes.len()));
                            add(bytes);
                        }
                        position => {
                            call.push(position, meter);
                            ffi::luaL_addvalue(buffer);
                        }
                    }
                }
            } else if call.push_replacement(kind, found, meter) {
                ffi::luaL_addvalue(buffer);
            } else {
                continue;
            }
            (copied, is_changed) = (found.end, true);
        }
        if is_changed {
            add(&text[copied..]);
            call.or_raise(meter.charge_bulk(ffi::luaL_bufflen(buffer)));
            ffi::luaL_pushresult(buffer);
        } else {
            ffi::lua_pushvalue(state, 1);
        }
        call.or_raise(meter.settle());
        ffi::lua_pushinteger(state, count);
    }
    2
}

unsafe extern "C-unwind" {
    // Lua has it, and mlua does not declare it.
    fn luaL_typeerror(state: *mut lua_State, at: c_int, wanted: *const std::ffi::c_char) -> c_int;
}

/// A running call of one of the functions above.
#[derive(Clone, Copy)]
struct Call(*mut lua_State);

// SAFETY, for every block below: the state is a `Runtime`'s and is running a C function, which starts with room
// for 20 values. A string that is an argument or an upvalue lives as long as the call.
impl Call {
    #[inline(always)]
    fn meter(self) -> Meter<impl FnMut(u64) -> bool + Copy> {
        Meter::new(move |steps| unsafe { shared_of(self.0) }.guard.spend(steps))
    }

    #[inline(always)]
    fn text<'a>(self, at: c_int) -> &'a [u8] {
        let mut length = 0;
        unsafe { std::slice::from_raw_parts(ffi::luaL_checklstring(self.0, at, &mut length).cast(), length) }
    }

    /// Reads a place that counts from 1, or back from the end. One that is too far on gives the length and 1.
    #[inline(always)]
    fn start(self, at: c_int, text: &[u8]) -> usize {
        let (place, length) = (unsafe { ffi::luaL_optinteger(self.0, at, 1) }, text.len() as i64);
        (if place < 0 { length + place } else { place - 1 }).clamp(0, length + 1) as usize
    }

    #[inline(always)]
    fn fail(self, meter: &mut Meter<impl FnMut(u64) -> bool>) -> c_int {
        self.or_raise(meter.settle());
        unsafe { ffi::lua_pushnil(self.0) };
        1
    }

    #[inline(always)]
    fn push_bounds(self, start: usize, end: usize) -> c_int {
        unsafe {
            ffi::lua_pushinteger(self.0, start as i64 + 1);
            ffi::lua_pushinteger(self.0, end as i64);
        }
        2
    }

    #[inline(always)]
    fn push(self, capture: Capture, meter: &mut Meter<impl FnMut(u64) -> bool>) {
        match capture {
            Capture::Position(at) => unsafe { ffi::lua_pushinteger(self.0, at as i64 + 1) },
            Capture::Text(bytes) => {
                self.or_raise(meter.charge_bulk(bytes.len()));
                unsafe { ffi::lua_pushlstring(self.0, bytes.as_ptr().cast(), bytes.len()) };
            }
        }
    }

    /// Pushes the first `count` captures, and pays for all the work so far.
    #[inline(always)]
    fn push_captures(self, found: &Found, count: u8, meter: &mut Meter<impl FnMut(u64) -> bool>) -> c_int {
        if count > 10 {
            unsafe { ffi::luaL_checkstack(self.0, count.into(), c"too many captures".as_ptr()) };
        }
        (0..count).for_each(|index| self.push(self.or_raise(found.capture(index)), meter));
        self.or_raise(meter.settle());
        count.into()
    }

    /// Pushes what `gsub`'s function or table gives for a match, unless that is nil or false.
    #[inline(always)]
    fn push_replacement(
        self,
        kind: c_int,
        found: &Found,
        meter: &mut Meter<impl FnMut(u64) -> bool>,
    ) -> bool {
        const WRONG: &CStr = c"invalid replacement value (a %s)";
        unsafe {
            if kind == ffi::LUA_TFUNCTION {
                ffi::lua_pushvalue(self.0, 3);
                ffi::lua_call(self.0, self.push_captures(found, found.count().max(1), meter), 1);
            } else {
                self.push_captures(found, 1, meter);
                ffi::lua_gettable(self.0, 3);
            }
            if ffi::lua_toboolean(self.0, -1) == 0 {
                ffi::lua_pop(self.0, 1);
                return false;
            } else if ffi::lua_isstring(self.0, -1) == 0 {
                ffi::luaL_error(self.0, WRONG.as_ptr(), ffi::luaL_typename(self.0, -1));
            }
        }
        true
    }

    #[inline(always)]
    fn or_raise<T>(self, result: Result<T, PatternError>) -> T {
        match result {
            Ok(value) => value,
            Err(error) => self.raise(error),
        }
    }

    /// A stop travels as an error too, and the guard knows its cause.
    #[cold]
    fn raise(self, error: PatternError) -> ! {
        let mut message = Cursor::new([0u8; 64]);
        let _ = write!(message, "{error}");
        unsafe {
            ffi::luaL_where(self.0, 1);
            ffi::lua_pushlstring(self.0, message.get_ref().as_ptr().cast(), message.position() as usize);
            ffi::lua_concat(self.0, 2);
            ffi::lua_error(self.0)
        }
    }
}
