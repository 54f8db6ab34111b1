//! One Lua VM with a game loaded in it.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaOptions, MultiValue, StdLib, Table, ffi};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::bind::{self, Sample};
use super::guard::Guard;
use super::host::{Host, Shared};
use super::primitive::Primitive;
use super::protect::protect;
use super::{Event, Library, LoadError, Stop, json, snapshot};
use crate::chance::{Mode, Source};
use crate::mods::Mod;
use crate::primitives::table::TableSet;
use crate::text::{did_you_mean, excerpt};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Play,
    /// No text is made, and a game runs with no clock: whoever asks for this must watch for a stuck one.
    Playtest,
}

pub struct Runtime {
    pub(super) lua: Lua,
    pub(super) shared: Rc<Shared>,
    pub(super) engine: Table,
    pub(super) primitives: Vec<Primitive>,
    purpose: Purpose,
}

impl Drop for Runtime {
    fn drop(&mut self) {
        self.shared.guard.detach();
    }
}

impl Runtime {
    /// Loads the mods and one game to play, or with no `game` loads every game.
    pub fn load(library: &Library, game: Option<&str>, purpose: Purpose) -> Result<Self, LoadError> {
        let (runtime, is_found) = Self::load_mods(library, game, purpose)?;
        if let (Some(game), false) = (game, is_found) {
            let games: Vec<String> = library.games()?.into_iter().map(|game| game.id).collect();
            let (hint, known) = (did_you_mean(game, &games), games.join(", "));
            return Err(
                format!("There is no game \"{}\".{hint} The games are {known}.", excerpt(game)).into()
            );
        }
        Ok(runtime)
    }

    /// Says too whether `game` was found.
    pub(crate) fn load_mods(
        library: &Library,
        game: Option<&str>,
        purpose: Purpose,
    ) -> Result<(Self, bool), LoadError> {
        let (mods, warnings) = library.discover()?;
        let runtime = Self::new(library, mods, purpose).map_err(Stop::from)?;
        runtime.shared.host.borrow_mut().warnings = warnings;
        let load: Function = runtime.engine.raw_get("load").map_err(Stop::from)?;
        let loaded =
            runtime.shared.guard.untimed(|| protect::<bool>(&runtime.lua, &runtime.shared, &load, game));
        let mut mistakes = std::mem::take(&mut runtime.shared.host.borrow_mut().mistakes);
        let is_found = loaded.map_err(|stop| mistakes.push(stop.into_error())).unwrap_or(false);
        if !mistakes.is_empty() {
            return Err(LoadError(mistakes));
        }
        runtime.shared.host.borrow_mut().is_loading = false;
        runtime.restart_collector();
        Ok((runtime, is_found))
    }

    /// Lets memory double first, as after a collection, since loading left little to collect.
    fn restart_collector(&self) {
        self.lua.gc_restart();
        // SAFETY: a step of negative size only adds to what may be allocated before the next one.
        unsafe {
            let kilobytes = ffi::lua_gc(self.lua.state(), ffi::LUA_GCCOUNT);
            ffi::lua_gc(self.lua.state(), ffi::LUA_GCSTEP, -kilobytes);
        }
    }

    pub(super) fn new(library: &Library, mods: Vec<Mod>, purpose: Purpose) -> mlua::Result<Self> {
        let libraries = StdLib::STRING | StdLib::TABLE | StdLib::MATH | StdLib::UTF8 | StdLib::DEBUG;
        // SAFETY: only the engine's own scripts see the debug library. Mods get globals of their own.
        let lua = unsafe { Lua::unsafe_new_with(libraries, LuaOptions::new()) };
        let host = RefCell::new(Host::new(mods, purpose == Purpose::Playtest));
        let shared = Rc::new(Shared {
            host,
            guard: Guard::new(&lua),
            files: RefCell::default(),
            fault: RefCell::default(),
        });
        lua.set_app_data(shared.clone());
        let engine = lua.create_table()?;
        let mut runtime = Self { lua, shared, engine, primitives: library.primitives.clone(), purpose };
        // SAFETY: the VM's app data keeps `shared` alive and in place, and `drop` detaches the guard.
        unsafe {
            *ffi::lua_getextraspace(runtime.lua.state()).cast() = Rc::as_ptr(&runtime.shared);
            runtime.shared.guard.attach();
        }
        // Nearly all that loading makes is kept, so it collects only if it reaches the memory limit.
        runtime.lua.gc_stop();
        runtime.engine = bind::install(&runtime.lua, &runtime.shared, &runtime.primitives)?;
        Ok(runtime)
    }

    /// Calls a function of `scripts/init.lua`, or with a name such as `look.view` one in `scripts/tools`.
    pub fn call<R: DeserializeOwned>(&self, name: &str, args: &[Value]) -> Result<R, Stop> {
        let args: MultiValue =
            args.iter().map(|arg| json::to_lua(&self.lua, arg)).collect::<Result<_, _>>()?;
        let result = self.run::<mlua::Value>(&self.function(name)?, args);
        // A rule that assigned to a local outside itself would otherwise get past undo.
        let reset = self.run::<()>(&self.function("reset_locals")?, result.is_ok());
        let result = json::from_lua(&result?).map_err(|fault| Stop::failed(fault.into_message()))?;
        reset?;
        serde_json::from_value(result)
            .map_err(|error| Stop::failed(format!("The game gave a wrong value: {error}.")))
    }

    pub(super) fn function(&self, name: &str) -> mlua::Result<Function> {
        match name.split_once('.') {
            Some((tool, name)) => self.engine.raw_get::<Function>("tool")?.call::<Table>(tool)?.raw_get(name),
            None => self.engine.raw_get(name),
        }
    }

    pub(super) fn run<R: FromLuaMulti>(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> Result<R, Stop> {
        let run = || protect(&self.lua, &self.shared, function, args);
        if self.purpose == Purpose::Play { self.shared.guard.timed(run) } else { run() }
    }

    /// The whole state of the game, apart from its chance, in a form that does not depend on this VM.
    pub fn capture(&self) -> Result<Value, Stop> {
        snapshot::capture(self)
    }

    pub fn restore(&self, snapshot: &Value) -> Result<(), Stop> {
        self.forget_game();
        snapshot::restore(self, snapshot)
    }

    /// Drops the host's part of the state, before another game starts or is restored.
    pub fn forget_game(&self) {
        let mut host = self.shared.host.borrow_mut();
        host.objects.clear();
        host.tally.clear();
        host.tables.spent.0.clear();
        host.events.clear();
        host.samples.clear();
        host.running = None;
    }

    /// Sets where chance comes from, and returns the source that was in use.
    pub fn swap_source(&self, source: Source) -> Source {
        let mut host = self.shared.host.borrow_mut();
        host.is_quiet =
            self.purpose == Purpose::Playtest || matches!(source.mode, Mode::Exploring(_) | Mode::Sampling);
        std::mem::replace(&mut host.source, source)
    }

    /// Takes the source back, leaving chance closed.
    pub fn take_source(&self) -> Source {
        let generator = self.shared.host.borrow().source.generator.clone();
        self.swap_source(Source::new(generator, Mode::Closed))
    }

    /// The events that came after at least `answers` answers.
    pub fn take_events(&self, answers: usize) -> Vec<Event> {
        let events = std::mem::take(&mut self.shared.host.borrow_mut().events);
        events.into_iter().filter(|(before, _)| *before >= answers).map(|(_, event)| event).collect()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.host.borrow_mut().warnings)
    }

    /// Names that the game should suggest for a typo, and keep its players from taking.
    pub fn reserve_commands(&self, names: Vec<&'static str>) {
        self.shared.host.borrow_mut().engine_commands = names;
    }

    pub fn mods(&self) -> Rc<[Mod]> {
        self.shared.host.borrow().mods.clone()
    }

    /// The random tables of the game in play.
    pub fn tables(&self) -> Rc<TableSet> {
        self.shared.host.borrow().tables.set.clone()
    }

    /// How often each row of each table has come up since this was last asked.
    pub fn take_landings(&self) -> Vec<Vec<u64>> {
        self.shared.host.borrow_mut().tables.take_landings()
    }

    /// A function of `scripts/tools/playtest.lua` that returns a game's moves and ending, made ready to be
    /// called for game after game.
    pub fn scorer(&self, name: &str) -> Result<Scorer, Stop> {
        Ok(Scorer(self.function(name)?))
    }

    /// Returns the number of moves and the index of the ending, and fills `samples` with the measures.
    pub fn score(&self, scorer: &Scorer, samples: &mut Vec<Sample>) -> Result<(u64, Option<usize>), Stop> {
        let score = self.run(&scorer.0, ())?;
        samples.clear();
        samples.append(&mut self.shared.host.borrow_mut().samples);
        Ok(score)
    }
}

pub struct Scorer(Function);
