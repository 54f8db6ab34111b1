//! The limits on a mod's time and memory, and where in the mod's source an error arose.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_int, c_void};
use std::ptr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use mlua::ffi::{self, lua_State};

use super::host::Shared;
use super::watchdog::Pulse;
use crate::primitives::table::Place;

/// For one command, or for loading one mod.
const MOST_TIME: Duration = Duration::from_millis(1500);
/// How much longer the watchdog waits for the hook to have its say.
const GRACE: Duration = Duration::from_millis(900);
/// For the engine's own work on large content.
const MOST_ENGINE_TIME: Duration = Duration::from_secs(60);
const MOST_MEMORY: usize = 256 << 20;
/// A block this large is refused outright if it would pass the limit. Smaller ones are granted, and the mod
/// is stopped at its next instruction. Lua's stack is always smaller, so it is safe to read at a refusal.
const HUGE_BLOCK: usize = 32 << 20;
/// Few enough that a loop of slow library calls is still stopped in time.
const INSTRUCTIONS_PER_CHECK: c_int = 100;

#[derive(Clone, Copy)]
pub enum Limit {
    Time,
    Memory,
}

impl Limit {
    pub fn message(self) -> String {
        match self {
            Self::Time => format!(
                "ran too long (over {} seconds), and was stopped. Is a loop endless?",
                MOST_TIME.as_secs_f32()
            ),
            Self::Memory => format!("used too much memory (over {} MB), and was stopped.", MOST_MEMORY >> 20),
        }
    }
}

pub struct Guard {
    state: *mut lua_State,
    inner_allocator: (ffi::lua_Alloc, *mut c_void),
    used: Cell<usize>,
    deadline: Cell<Option<Instant>>,
    unchecked_steps: Cell<u64>,
    /// The hook's, in instructions.
    interval: Cell<Option<c_int>>,
    pub tripped: Cell<Option<Limit>>,
    /// The mods' frames at the last error, innermost first.
    pub trace: RefCell<Vec<Place>>,
    pub pulse: Arc<Pulse>,
}

impl Guard {
    pub fn new(lua: &mlua::Lua) -> Self {
        let (state, mut data) = (lua.state(), ptr::null_mut());
        // SAFETY: `state` is the live main thread of `lua`.
        let allocate = unsafe { ffi::lua_getallocf(state, &mut data) };
        Self {
            state,
            inner_allocator: (allocate, data),
            used: Cell::new(lua.used_memory()),
            deadline: Cell::default(),
            unchecked_steps: Cell::default(),
            interval: Cell::default(),
            tripped: Cell::default(),
            trace: RefCell::default(),
            pulse: Pulse::register(),
        }
    }

    /// Starts to count memory.
    ///
    /// # Safety
    /// The guard must not move, and `detach` must be called before it or the VM is dropped.
    pub unsafe fn attach(&self) {
        unsafe { ffi::lua_setallocf(self.state, allocate, ptr::from_ref(self).cast_mut().cast()) }
    }

    pub fn detach(&self) {
        // SAFETY: this is the allocator that made every block, since `allocate` only passes calls on.
        unsafe { ffi::lua_setallocf(self.state, self.inner_allocator.0, self.inner_allocator.1) }
    }

    /// Runs a mod's code against a clock of its own. An outer clock stands still meanwhile.
    pub fn timed<T>(&self, run: impl FnOnce() -> T) -> T {
        self.with_time(Some(MOST_TIME), run)
    }

    /// Runs the engine's own work off the clock.
    pub fn untimed<T>(&self, run: impl FnOnce() -> T) -> T {
        self.with_time(None, run)
    }

    /// Counts work that the host does for a mod, in steps of about one Lua instruction. False means stop now.
    #[inline]
    pub fn spend(&self, steps: u64) -> bool {
        const STEPS_PER_CHECK: u64 = 10_000;
        self.unchecked_steps.update(|unchecked| unchecked + steps);
        if self.unchecked_steps.get() < STEPS_PER_CHECK {
            return true;
        }
        self.unchecked_steps.set(0);
        if self.deadline.get().is_some_and(|deadline| Instant::now() > deadline) {
            self.tripped.set(Some(Limit::Time));
            // SAFETY: only a running binding spends.
            unsafe { self.record_trace(self.state) };
        }
        self.tripped.get().is_none()
    }

    fn with_time<T>(&self, time: Option<Duration>, run: impl FnOnce() -> T) -> T {
        let outer = self.deadline.get().map(|deadline| deadline.saturating_duration_since(Instant::now()));
        self.set_clock(time, MOST_ENGINE_TIME);
        let result = run();
        self.set_clock(outer, Duration::ZERO);
        result
    }

    fn set_clock(&self, time: Option<Duration>, otherwise: Duration) {
        self.deadline.set(time.map(|time| Instant::now() + time));
        self.pulse.allow(time.map_or(otherwise, |time| time + GRACE));
        self.reset_hook();
    }

    /// The hook slows Lua by a third, so it is set only while the clock runs.
    pub fn reset_hook(&self) {
        self.check_every(self.deadline.get().map(|_| INSTRUCTIONS_PER_CHECK));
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
    /// The VM's stack must be in order, as it is in a hook or a C function.
    unsafe fn record_trace(&self, state: *mut lua_State) {
        const MOST_FRAMES: c_int = 60;
        let mut trace = self.trace.borrow_mut();
        trace.clear();
        for level in 0..MOST_FRAMES {
            // SAFETY: `lua_Debug` is plain data, and "Sl" neither allocates nor raises.
            unsafe {
                let mut frame: ffi::lua_Debug = std::mem::zeroed();
                if ffi::lua_getstack(state, level, &mut frame) == 0 {
                    break;
                }
                ffi::lua_getinfo(state, c"Sl".as_ptr(), &mut frame);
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
    if new > freed && used > MOST_MEMORY {
        guard.check_every(Some(1));
        if new > HUGE_BLOCK {
            guard.tripped.set(Some(Limit::Memory));
            // SAFETY: Lua is running, and is not moving its stack.
            unsafe { guard.record_trace(guard.state) };
            return ptr::null_mut();
        }
    } else if new > HUGE_BLOCK && matches!(guard.tripped.get(), Some(Limit::Memory)) {
        // Lua collects after a refusal and asks again, and there was room after all.
        guard.tripped.set(None);
    }
    guard.used.set(used);
    // SAFETY: the arguments are Lua's own.
    unsafe { (guard.inner_allocator.0)(guard.inner_allocator.1, block, old, new) }
}

unsafe extern "C-unwind" fn check_limits(state: *mut lua_State, _: *mut ffi::lua_Debug) {
    // SAFETY: Lua calls this as a hook, and nothing that needs dropping is alive when the error is raised.
    unsafe {
        let guard = &Shared::of(state).guard;
        if guard.tripped.get().is_none() {
            if guard.used.get() > MOST_MEMORY {
                ffi::lua_gc(state, ffi::LUA_GCCOLLECT);
            }
            let limit = match guard.deadline.get() {
                _ if guard.used.get() > MOST_MEMORY => Limit::Memory,
                Some(deadline) if Instant::now() > deadline => Limit::Time,
                _ => return guard.reset_hook(),
            };
            guard.tripped.set(Some(limit));
            guard.record_trace(state);
        }
        ffi::lua_pushboolean(state, 0);
        ffi::lua_error(state)
    }
}

/// The message handler for every call into Lua: it notes where the error arose, and passes it on.
pub unsafe extern "C-unwind" fn note_trace(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this as a C function, with the error on the stack.
    unsafe {
        let guard = &Shared::of(state).guard;
        if guard.tripped.get().is_none() {
            guard.record_trace(state);
        }
    }
    1
}
