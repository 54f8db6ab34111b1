//! Between a live state and a snapshot. Tables wait on Lua's stack, so no depth needs recursion.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::ffi::{self, lua_State};
use mlua::{AnyUserData, Function, Lua, Table};
use rustc_hash::FxHashMap;

use super::fast::Args;
use crate::lua::handle::Handle;
use crate::lua::objects::Objects;
use crate::lua::snapshot::{self, Flaw, Item, MOST_TEXT_BYTES, MOST_VALUES, Snapshot};

/// The arguments of both walks. `NUMBERS` leads from content to its number and back.
const LIVE: c_int = 1;
const NUMBERS: c_int = 2;
const EMBEDDED: c_int = 3;
/// The slots that one table's fields need, at most.
const ROOM: c_int = 16;

/// What a walk has met, by address. It is kept between walks for its memory.
#[derive(Default)]
pub struct Met(FxHashMap<usize, Item>);

struct Capture<'a> {
    state: *mut lua_State,
    objects: &'a Objects,
    met: &'a mut FxHashMap<usize, Item>,
    snapshot: &'a mut Snapshot,
    tables: u32,
    embedded: u32,
    name_bytes: usize,
}

// SAFETY, for every method: `state` is in a protected call whose stack is as `capture` lays it out. Only a
// full stack can raise, and no frame here holds anything that needs dropping.
impl Capture<'_> {
    /// Reads the value at the top. A table that is new is left there, and anything else is taken off.
    #[inline]
    unsafe fn take(&mut self) -> Item {
        unsafe {
            let state = self.state;
            let item = match ffi::lua_type(state, -1) {
                ffi::LUA_TTABLE => return self.take_table(),
                kind => self.read(kind, -1),
            };
            ffi::lua_pop(state, 1);
            item
        }
    }

    /// Reads anything but a table.
    #[inline]
    unsafe fn read(&mut self, kind: c_int, at: c_int) -> Item {
        let state = self.state;
        unsafe {
            match kind {
                ffi::LUA_TSTRING => {
                    let (bytes, text) =
                        (Args { state, call: PhantomData }.string(at), &mut self.snapshot.text);
                    let start = text.len();
                    if start + bytes.len() - self.name_bytes > MOST_TEXT_BYTES {
                        self.snapshot.flaw = Some(Flaw::TooLarge);
                        return Item::Foreign(0);
                    }
                    text.extend_from_slice(bytes);
                    Item::Text(start as u32, text.len() as u32)
                }
                ffi::LUA_TNUMBER if ffi::lua_isinteger(state, at) != 0 => {
                    Item::Integer(ffi::lua_tointeger(state, at))
                }
                ffi::LUA_TNUMBER => Item::Float(ffi::lua_tonumber(state, at).to_bits()),
                ffi::LUA_TBOOLEAN => Item::Boolean(ffi::lua_toboolean(state, at) != 0),
                _ => self.read_object(kind, at),
            }
        }
    }

    unsafe fn read_object(&mut self, kind: c_int, at: c_int) -> Item {
        let address = unsafe { ffi::lua_topointer(self.state, at) }.cast_mut();
        if let Some(&item) = self.met.get(&address.addr()) {
            return item;
        }
        let item = match Handle::from_pointer(address).filter(|_| kind == ffi::LUA_TLIGHTUSERDATA) {
            Some(Handle::Bag(bag)) => return Item::Bag(self.copy_bag(bag)),
            Some(Handle::Draw(draw)) => {
                let (bag, draw) = &self.objects.draws[draw];
                let bag = self.copy_bag(*bag) as usize;
                Item::Draw(push(&mut self.snapshot.objects.draws, (bag, draw.clone())))
            }
            Some(Handle::Ledger(ledger)) => {
                Item::Ledger(push(&mut self.snapshot.objects.ledgers, self.objects.ledgers[ledger].clone()))
            }
            _ if kind == ffi::LUA_TUSERDATA => unsafe {
                self.embedded += 1;
                ffi::lua_pushvalue(self.state, at);
                ffi::lua_rawseti(self.state, EMBEDDED, self.embedded.into());
                Item::Object(self.embedded - 1)
            },
            _ => {
                self.snapshot.flaw.get_or_insert(Flaw::Foreign(self.snapshot.fields.len()));
                Item::Foreign(address.addr())
            }
        };
        self.met.insert(address.addr(), item);
        item
    }

    fn copy_bag(&mut self, bag: usize) -> u32 {
        let copy = || Item::Bag(push(&mut self.snapshot.objects.bags, self.objects.bags[bag].clone()));
        let Item::Bag(copy) = *self.met.entry(Handle::Bag(bag).to_pointer().addr()).or_insert_with(copy)
        else {
            unreachable!("no other value has the address of a handle");
        };
        copy
    }

    unsafe fn take_table(&mut self) -> Item {
        unsafe {
            let (state, fresh) = (self.state, Item::Table(self.tables));
            let item = self
                .content()
                .unwrap_or_else(|| *self.met.entry(ffi::lua_topointer(state, -1).addr()).or_insert(fresh));
            if item == fresh {
                self.tables += 1;
                ffi::luaL_checkstack(state, ROOM, c"the state".as_ptr());
            } else {
                ffi::lua_pop(state, 1);
            }
            item
        }
    }

    /// The number of the table at the top, if it is frozen.
    #[inline]
    unsafe fn content(&mut self) -> Option<Item> {
        let state = self.state;
        unsafe {
            let top = ffi::lua_gettop(state);
            if ffi::lua_getmetatable(state, top) == 0 {
                return None;
            }
            ffi::lua_pushvalue(state, top);
            let number = if ffi::lua_rawget(state, NUMBERS) != ffi::LUA_TNIL {
                Some(ffi::lua_tointeger(state, -1))
            } else if ffi::lua_getfield(state, top + 1, c"contents".as_ptr()) != ffi::LUA_TNIL {
                let number = ffi::lua_rawlen(state, NUMBERS) as i64 + 1;
                ffi::lua_pushvalue(state, top);
                ffi::lua_rawseti(state, NUMBERS, number);
                ffi::lua_pushvalue(state, top);
                ffi::lua_pushinteger(state, number);
                ffi::lua_rawset(state, NUMBERS);
                Some(number)
            } else {
                None
            };
            ffi::lua_settop(state, top);
            number.map(|number| Item::Content(number as u32))
        }
    }

    unsafe fn read_fields(&mut self, at: c_int) -> snapshot::Table {
        let (state, start) = (self.state, self.snapshot.fields.len() as u32);
        let (mut counted, mut highest, mut table) = (0, 0, snapshot::Table { start, ..Default::default() });
        unsafe {
            ffi::lua_pushnil(state);
            while ffi::lua_next(state, at) != 0 && self.snapshot.fields.len() <= MOST_VALUES + ROOM as usize {
                let waiting = self.tables;
                let value = self.take();
                // The key goes back on top, above any table that now waits.
                if self.tables > waiting {
                    ffi::lua_insert(state, -2);
                }
                let key = match ffi::lua_type(state, -1) {
                    ffi::LUA_TTABLE => {
                        ffi::lua_pushvalue(state, -1);
                        self.take_table()
                    }
                    kind => self.read(kind, -1),
                };
                match key {
                    Item::Integer(number @ 1..) => (counted, highest) = (counted + 1, highest.max(number)),
                    // The names of fields are the rule's own words, and not text that the state holds.
                    Item::Text(start, end) => self.name_bytes += (end - start).min(40) as usize,
                    _ => {}
                }
                self.snapshot.fields.push((key, value));
            }
            if highest <= 2 * counted {
                table.length = highest as u32;
            }
            let fields = self.snapshot.fields.len() as u32 - start;
            table.names = fields - if table.length > 0 { counted as u32 } else { 0 };
            if ffi::lua_getmetatable(state, at) != 0 {
                self.read_metatable(&mut table);
            }
        }
        snapshot::Table { end: self.snapshot.fields.len() as u32, ..table }
    }

    /// Takes the metatable off the top.
    unsafe fn read_metatable(&mut self, table: &mut snapshot::Table) {
        let state = self.state;
        unsafe {
            let meta = ffi::lua_gettop(state);
            let has = |name: &std::ffi::CStr| {
                let kind = ffi::lua_getfield(state, meta, name.as_ptr());
                ffi::lua_pop(state, 1);
                kind != ffi::LUA_TNIL
            };
            if ffi::lua_getfield(state, meta, c"bases".as_ptr()) == ffi::LUA_TTABLE {
                for base in 0..ffi::lua_rawlen(state, meta + 1) as u32 {
                    ffi::lua_rawgeti(state, meta + 1, i64::from(base) + 1);
                    let item = self.take();
                    self.snapshot.fields.push((Item::Base(base), item));
                }
            } else if has(c"is_map") {
                table.is_map = true;
            } else {
                let number = self.snapshot.tables.len() as u32;
                let flaw = if has(c"given") { Flaw::Metatable(number) } else { Flaw::Undecided };
                self.snapshot.flaw.get_or_insert(flaw);
            }
            ffi::lua_rotate(state, meta, -2);
            ffi::lua_pop(state, 2);
        }
    }
}

fn push<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// Copies `live.state` into `snapshot`, and returns any of an embedder's objects that it holds.
pub fn capture(
    lua: &Lua,
    (live, numbers): (&Table, &Table),
    objects: &Objects,
    Met(met): &mut Met,
    snapshot: &mut Snapshot,
) -> mlua::Result<Vec<AnyUserData>> {
    met.clear();
    // SAFETY: see `Capture`. Table `n` of the snapshot lies at `first + n`.
    let embedded: Option<Table> = unsafe {
        lua.exec_raw((live, numbers), |state| {
            ffi::luaL_checkstack(state, ROOM, c"the state".as_ptr());
            ffi::lua_newtable(state);
            ffi::lua_getfield(state, LIVE, c"state".as_ptr());
            let first = ffi::lua_gettop(state);
            let mut walk = Capture { state, objects, met, snapshot, tables: 0, embedded: 0, name_bytes: 0 };
            walk.take();
            while (walk.snapshot.tables.len() as u32) < walk.tables {
                let table = walk.read_fields(first + walk.snapshot.tables.len() as c_int);
                walk.snapshot.tables.push(table);
                if walk.snapshot.fields.len() > MOST_VALUES + ROOM as usize {
                    walk.snapshot.flaw = Some(Flaw::TooLarge);
                    break;
                }
            }
            ffi::lua_copy(state, EMBEDDED, 1);
            ffi::lua_settop(state, (walk.embedded > 0).into());
        })
    }?;
    embedded.map_or(Ok(Vec::new()), |embedded| embedded.sequence_values().collect())
}

/// Makes `live.state` from a snapshot with no flaw. `dress` gives a table its bases, or marks it as a map.
pub fn restore(
    lua: &Lua,
    (live, numbers): (&Table, &Table),
    (embedded, dress): (Option<Table>, &Function),
    snapshot: &Snapshot,
) -> mlua::Result<()> {
    const DRESS: c_int = 4;
    const FIRST: c_int = 5;
    // SAFETY: the call is protected, nothing here needs dropping, and table `n` lies at `FIRST + n`.
    unsafe {
        lua.exec_raw((live, numbers, embedded, dress), |state| {
            let push = |item: Item| match item {
                Item::Integer(number) => ffi::lua_pushinteger(state, number),
                Item::Float(bits) => ffi::lua_pushnumber(state, f64::from_bits(bits)),
                Item::Text(..) => {
                    let bytes = snapshot.bytes(item);
                    ffi::lua_pushlstring(state, bytes.as_ptr().cast(), bytes.len());
                }
                Item::Boolean(truth) => ffi::lua_pushboolean(state, truth.into()),
                Item::Table(table) => ffi::lua_pushvalue(state, FIRST + table as c_int),
                Item::Content(number) => _ = ffi::lua_rawgeti(state, NUMBERS, number.into()),
                Item::Object(object) => _ = ffi::lua_rawgeti(state, EMBEDDED, i64::from(object) + 1),
                Item::Bag(bag) => ffi::lua_pushlightuserdata(state, Handle::Bag(bag as usize).to_pointer()),
                Item::Draw(draw) => {
                    ffi::lua_pushlightuserdata(state, Handle::Draw(draw as usize).to_pointer())
                }
                Item::Ledger(at) => {
                    ffi::lua_pushlightuserdata(state, Handle::Ledger(at as usize).to_pointer())
                }
                Item::Base(_) | Item::Foreign(_) => ffi::lua_pushnil(state),
            };
            ffi::luaL_checkstack(state, snapshot.tables.len() as c_int + ROOM, c"the state".as_ptr());
            for table in &snapshot.tables {
                ffi::lua_createtable(state, table.length as c_int, table.names as c_int);
            }
            for (at, table) in (FIRST..).zip(&snapshot.tables) {
                let fields = &snapshot.fields[table.start as usize..table.end as usize];
                let (own, bases) =
                    fields.split_at(fields.partition_point(|it| !matches!(it.0, Item::Base(_))));
                for &(key, value) in own {
                    if let Item::Integer(index) = key {
                        push(value);
                        ffi::lua_rawseti(state, at, index);
                    } else {
                        push(key);
                        push(value);
                        ffi::lua_rawset(state, at);
                    }
                }
                if table.is_map || !bases.is_empty() {
                    ffi::luaL_checkstack(state, bases.len() as c_int + 2, c"the state".as_ptr());
                    ffi::lua_pushvalue(state, DRESS);
                    ffi::lua_pushvalue(state, at);
                    bases.iter().for_each(|base| push(base.1));
                    ffi::lua_call(state, 1 + bases.len() as c_int, 0);
                }
            }
            ffi::lua_getfield(state, LIVE, c"take_up".as_ptr());
            ffi::lua_pushvalue(state, FIRST);
            ffi::lua_call(state, 1, 0);
            ffi::lua_settop(state, 0);
        })
    }
}
