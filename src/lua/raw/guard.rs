//! The limits on a mod's work and memory, and where in the mod's source an error arose.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::time::Duration;

use mlua::ffi::{self, lua_State};

use super::spares::Spares;
use crate::primitives::table::Place;

/// For one command, or for loading one mod. A step is one of Lua's instructions, or as much other work.
const MOST_STEPS: u64 = 250_000_000;
/// Some of Lua's own calls do much work in one step, so the clock that was handed in has the last word.
const MOST_TIME: Duration = Duration::from_secs(5);
const MOST_MEMORY: usize = 256 << 20;
/// A block this large is refused outright if it would pass the limit. Smaller ones are granted, and the mod
/// is stopped at its next instruction. Lua's stack is always smaller, so it is safe to read at a refusal.
const HUGE_BLOCK: usize = 32 << 20;
/// A string is no part of the stack, and so can be refused sooner.
const LARGE_STRING: usize = 1 << 20;
/// Filling a block larger than this is work worth counting.
const LARGE_BLOCK: usize = 4096;
const BYTES_PER_STEP: usize = 16;
/// Few enough that a loop of slow library calls is still stopped in time.
const INSTRUCTIONS_PER_CHECK: c_int = 128;

/// Comparing two strings of this length can take a tenth of a second, and is one instruction.
const LONG_STRING: usize = 4 << 20;
const INSTRUCTIONS_AMONG_LONG_STRINGS: c_int = 4;
/// How many allowances the engine's own work gets, once a mod's code could run inside it.
const ENGINE_ALLOWANCES: u32 = 8;

/// Tells the time since any fixed moment.
pub type Clock = fn() -> Duration;

#[derive(Clone, Copy)]
pub enum Limit {
    Work,
    Memory,
}

impl Limit {
    pub fn message(self) -> String {
        match self {
            Self::Work => "ran too long, and was stopped. Is a loop endless?".into(),
            Self::Memory => format!("used too much memory (over {} MB), and was stopped.", MOST_MEMORY >> 20),
        }
    }
}

/// The step and the moment at which the running code is stopped.
#[derive(Clone, Copy)]
struct Allowance(u64, Duration);

pub struct Guard {
    state: *mut lua_State,
    inner_allocator: (ffi::lua_Alloc, *mut c_void),
    used: Cell<usize>,
    spares: Spares,
    /// Only while Lua runs with no frame of Rust's above it, which the error for a refusal would jump over.
    may_refuse: Cell<bool>,
    spent: Cell<u64>,
    allowance: Cell<Option<Allowance>>,
    clock: Clock,
    /// The hook's, in instructions.
    interval: Cell<Option<c_int>>,
    usual_interval: Cell<c_int>,
    /// Whether a mod has set a metatable, and so can run whenever the engine reads one of its tables.
    pub has_metatables: Cell<bool>,
    pub tripped: Cell<Option<Limit>>,
    /// The mods' frames at the last error, innermost first.
    pub trace: RefCell<Vec<Place>>,
}

impl Guard {
    pub(super) fn new(lua: &mlua::Lua, clock: Clock) -> Self {
        let (state, mut data) = (lua.state(), ptr::null_mut());
        // SAFETY: `state` is the live main thread of `lua`.
        let allocate = unsafe { ffi::lua_getallocf(state, &mut data) };
        Self {
            state,
            inner_allocator: (allocate, data),
            used: Cell::new(lua.used_memory()),
            spares: Spares::default(),
            may_refuse: Cell::default(),
            spent: Cell::default(),
            allowance: Cell::default(),
            clock,
            interval: Cell::default(),
            usual_interval: Cell::new(INSTRUCTIONS_PER_CHECK),
            has_metatables: Cell::default(),
            tripped: Cell::default(),
            trace: RefCell::default(),
        }
    }

    /// Starts to count memory.
    ///
    /// # Safety
    /// The guard must not move, and `detach` must be called before it or the VM is dropped.
    pub(super) unsafe fn attach(&self) {
        unsafe { ffi::lua_setallocf(self.state, allocate, ptr::from_ref(self).cast_mut().cast()) }
    }

    pub(super) fn detach(&self) {
        let (allocate, data) = self.inner_allocator;
        // SAFETY: this is the allocator that made every block, since ours only passes calls on or reuses blocks.
        unsafe {
            self.spares.drain().for_each(|(block, size)| _ = allocate(data, block, size, 0));
            ffi::lua_setallocf(self.state, allocate, data);
        }
    }

    /// # Safety
    /// A guard must be attached to `state`.
    pub(super) unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        let mut guard = ptr::null_mut();
        unsafe {
            ffi::lua_getallocf(state, &mut guard);
            &*guard.cast()
        }
    }

    /// Runs a mod's code on an allowance of its own. An outer one stands still meanwhile.
    pub fn metered<T>(&self, run: impl FnOnce() -> T) -> T {
        let allowance = Allowance(self.spent.get() + MOST_STEPS, (self.clock)() + MOST_TIME);
        self.with_allowance(Some(allowance), run)
    }

    /// Runs the engine's own work with no count of steps, unless a mod could hide a loop in it.
    pub fn unmetered<T>(&self, run: impl FnOnce() -> T) -> T {
        let steps = self.spent.get() + MOST_STEPS * u64::from(ENGINE_ALLOWANCES);
        let generous = || Allowance(steps, (self.clock)() + MOST_TIME * ENGINE_ALLOWANCES);
        self.with_allowance(self.has_metatables.get().then(generous), run)
    }

    fn with_allowance<T>(&self, allowance: Option<Allowance>, run: impl FnOnce() -> T) -> T {
        let outer = self.allowance.replace(allowance).map(|outer| (outer, self.spent.get(), (self.clock)()));
        self.reset_hook();
        let result = run();
        self.allowance.set(outer.map(|(Allowance(step, moment), spent, started)| {
            Allowance(step + (self.spent.get() - spent), moment + (self.clock)().saturating_sub(started))
        }));
        self.reset_hook();
        result
    }

    /// Runs Lua from the host, or the host from Lua.
    #[inline]
    pub fn crossing<T>(&self, into_lua: bool, run: impl FnOnce() -> T) -> T {
        let outer = self.may_refuse.replace(into_lua);
        let result = run();
        self.may_refuse.set(outer);
        result
    }

    /// Counts work that Lua's instructions do not show. False means that the limit has tripped.
    #[inline]
    pub fn spend(&self, steps: u64) -> bool {
        self.spent.set(self.spent.get() + steps);
        let is_within = self.allowance.get().is_none_or(|Allowance(last, _)| self.spent.get() <= last);
        if !is_within && self.tripped.get().is_none() {
            // SAFETY: this is never called from the allocator, so the stack is in order.
            unsafe { self.trip(Limit::Work) };
        }
        is_within
    }

    /// All the steps that have been counted in this VM.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// The hook slows Lua by a third, so it is set only while steps are counted.
    pub fn reset_hook(&self) {
        self.check_every(self.allowance.get().map(|_| self.usual_interval.get()));
    }

    /// Takes the hook back from Lua's debug library.
    pub fn reclaim_hook(&self) {
        self.interval.set(Some(0));
        self.reset_hook();
    }

    fn check_every(&self, instructions: Option<c_int>) {
        // Setting the hook walks the whole call stack, which is slow in a deep recursion.
        if self.interval.replace(instructions) == instructions {
            return;
        }
        let mask = if instructions.is_some() { ffi::LUA_MASKCOUNT } else { 0 };
        // SAFETY: Lua allows this call at any moment from the VM's own thread, even inside its allocator.
        unsafe { ffi::lua_sethook(self.state, Some(check_limits), mask, instructions.unwrap_or(0)) }
    }

    /// # Safety
    /// As for `record_trace`.
    #[cold]
    unsafe fn trip(&self, limit: Limit) {
        self.tripped.set(Some(limit));
        unsafe { self.record_trace() }
    }

    /// # Safety
    /// The VM's stack must be in order, as it is in a hook or a C function.
    pub(super) unsafe fn record_trace(&self) {
        const MOST_FRAMES: c_int = 60;
        let mut trace = self.trace.borrow_mut();
        trace.clear();
        for level in 0..MOST_FRAMES {
            // SAFETY: `lua_Debug` is plain data, and "Sl" neither allocates nor raises.
            unsafe {
                let mut frame: ffi::lua_Debug = std::mem::zeroed();
                if ffi::lua_getstack(self.state, level, &mut frame) == 0 {
                    break;
                }
                ffi::lua_getinfo(self.state, c"Sl".as_ptr(), &mut frame);
                // The engine's own chunks are named with "=", and mods with "@".
                if let Some(file) = CStr::from_ptr(frame.source).to_string_lossy().strip_prefix('@') {
                    trace.push(Place { file: file.into(), line: frame.currentline.try_into().ok() });
                }
            }
        }
    }
}

unsafe extern "C" fn allocate(guard: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: `attach` passed this pointer, and its caller keeps it alive.
    let guard = unsafe { &*guard.cast::<Guard>() };
    let freed = if block.is_null() { 0 } else { old };
    let used = guard.used.get().saturating_sub(freed).saturating_add(new);
    // For a new block, `old` tells its type. One call can make many strings.
    let is_string = block.is_null() && old == ffi::LUA_TSTRING as usize;
    let is_refusable = new > HUGE_BLOCK || (is_string && new > LARGE_STRING);
    if is_string && new > LONG_STRING {
        guard.usual_interval.set(INSTRUCTIONS_AMONG_LONG_STRINGS);
    }
    if new > freed && used > MOST_MEMORY {
        guard.check_every(Some(1));
        if is_refusable && guard.may_refuse.get() {
            // SAFETY: Lua is running, and is not moving its stack.
            unsafe { guard.trip(Limit::Memory) };
            return ptr::null_mut();
        }
    } else if is_refusable && matches!(guard.tripped.get(), Some(Limit::Memory)) {
        // Lua collects after a refusal and asks again, and there was room after all.
        guard.tripped.set(None);
    }
    if new > LARGE_BLOCK {
        guard.spent.set(guard.spent.get() + (new / BYTES_PER_STEP) as u64);
    }
    guard.used.set(used);
    // SAFETY: the arguments are Lua's own, and it has done with a block that it frees.
    unsafe {
        let spare = match (block.is_null(), new) {
            (true, 0) => Some(block),
            (true, _) => guard.spares.take(new),
            (false, 0) => guard.spares.keep(block, old).then(ptr::null_mut),
            (false, _) => None,
        };
        spare.unwrap_or_else(|| (guard.inner_allocator.0)(guard.inner_allocator.1, block, old, new))
    }
}

unsafe extern "C-unwind" fn check_limits(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls this as a hook, and nothing that needs dropping is alive when the error is raised.
    unsafe {
        let guard = Guard::of(state);
        if guard.tripped.get().is_none() && guard.spend(guard.interval.get().unwrap_or(0) as u64) {
            if guard.used.get() > MOST_MEMORY {
                ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
            }
            guard.trip(match guard.allowance.get() {
                _ if guard.used.get() > MOST_MEMORY => Limit::Memory,
                Some(Allowance(_, moment)) if (guard.clock)() > moment => Limit::Work,
                _ => return guard.reset_hook(),
            });
        }
        ffi::lua_pushboolean(state, 0);
        ffi::lua_error(state)
    }
}
