//! One Lua VM with mods loaded in it.

use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::rc::Rc;

use mlua::state::{GcGenParams, GcMode};
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, Table};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;

use super::copier::Copier;
use super::entries::{self, Entry};
use super::error::{ScriptError, Stop};
use super::host::Host;
use super::primitive::Primitive;
use super::protect::{located, protect};
pub use super::raw::guard::Clock;
use super::raw::vm::Vm;
use super::snapshot::{Flaw, Snapshot};
use super::stored::write::{Named, content_in};
use super::{bind, json, stored, texts};
use crate::chance::{Grain, Mode, Reason, Source};
use crate::mods::Mod;
use crate::primitives::table::TableSet;

/// All that a VM is handed: it finds nothing for itself.
#[derive(Clone)]
pub struct Supplies {
    /// In loading order.
    pub mods: Vec<Mod>,
    pub primitives: Vec<Primitive>,
    pub clock: Clock,
    /// What the finder of the mods had to say about them.
    pub warnings: Vec<String>,
}

/// Who is listening to what rules say.
#[derive(Clone, Copy, PartialEq)]
pub enum Listener {
    Players,
    /// No text is made.
    Nobody,
    /// No text is made, and a command stops once its outcome is final.
    Odds,
    /// The same with text, for the mistakes in it.
    OddsAloud,
}

pub struct Runtime {
    require: Function,
    functions: RefCell<FxHashMap<&'static str, Function>>,
    copier: Rc<Copier>,
    listener: Cell<Listener>,
    is_metered: Cell<bool>,
    watches_locals: bool,
    /// By the numbers that snapshots use.
    content: RefCell<FxHashMap<u32, Named>>,
    /// For the fields that are stored with content, in case a mod drops it.
    stand_ins: RefCell<json::Allowance>,
    declared: OnceCell<Value>,
    pub(super) vm: Vm,
}

impl Runtime {
    /// With no mod loaded yet.
    pub fn new(Supplies { mods, primitives, clock, warnings }: Supplies) -> Result<Self, Stop> {
        let vm = Vm::new(Host::new(mods), clock);
        vm.shared.host.borrow_mut().warnings = warnings;
        let require = bind::install(&vm.lua, &vm.shared, &primitives)?;
        let copier = Rc::new(Copier {
            live: require.call("play.live")?,
            numbers: vm.lua.create_table()?,
            dress: require.call::<Table>("play.instances")?.raw_get("dress")?,
            primitives,
            met: RefCell::default(),
            usual_size: Cell::default(),
        });
        vm.lua.set_app_data(copier.clone());
        let (functions, content, stand_ins, declared) = Default::default();
        let (listener, is_metered) = (Cell::new(Listener::Players), Cell::new(true));
        Ok(Self {
            require,
            functions,
            copier,
            listener,
            is_metered,
            watches_locals: false,
            content,
            stand_ins,
            declared,
            vm,
        })
    }

    /// Loads the mods and one game to play, or with no `game` every game. Says whether it was found.
    pub fn load(&mut self, game: Option<&str>) -> (bool, Vec<ScriptError>) {
        let (loaded, mistakes) = self.collecting_mistakes(entries::LOAD, (game.map(String::from),));
        let is_found;
        (is_found, self.watches_locals) = loaded.unwrap_or_default();
        (is_found, mistakes)
    }

    /// Ends loading.
    pub fn open_for_play(&self) {
        self.host().is_loading = false;
        self.vm.start_collector();
    }

    /// Has the collector pass over the rules, which never change, and look only at what games make. Starting
    /// costs a whole collection, so it pays only before many games.
    pub fn collect_by_generations(&self) {
        self.vm.lua.gc_set_mode(GcMode::Generational(GcGenParams::default().minor_multiplier(8)));
    }

    /// Runs one of the engine's functions that go on after a mistake.
    pub fn collecting_mistakes<A: IntoLuaMulti, R: FromLuaMulti>(
        &self,
        entry: Entry<A, R>,
        args: A,
    ) -> (Option<R>, Vec<ScriptError>) {
        let result = self.unmetered(|| self.call(entry, args));
        let mut mistakes = std::mem::take(&mut self.host().mistakes);
        (result.map_err(|stop| mistakes.push(stop.into_error())).ok(), mistakes)
    }

    pub fn host(&self) -> RefMut<'_, Host> {
        self.vm.shared.host.borrow_mut()
    }

    pub(super) fn lua(&self) -> &Lua {
        &self.vm.lua
    }

    pub fn call<A: IntoLuaMulti, R: FromLuaMulti>(&self, entry: Entry<A, R>, args: A) -> Result<R, Stop> {
        let result = self.run(&self.function(entry.0)?, args);
        if !self.watches_locals {
            return result;
        }
        // A rule that assigned to a local outside itself would otherwise get past undo.
        let is_mistake = matches!(result, Ok(_) | Err(Stop::Settled));
        self.run::<()>(&self.function(entries::RESET_LOCALS.0)?, is_mistake).and(result)
    }

    fn function(&self, path: &'static str) -> mlua::Result<Function> {
        if let Some(function) = self.functions.borrow().get(path) {
            return Ok(function.clone());
        }
        let (script, name) = path.rsplit_once('.').unwrap_or_default();
        let function: Function = self.require.call::<Table>(script)?.raw_get(name)?;
        self.functions.borrow_mut().insert(path, function.clone());
        Ok(function)
    }

    pub(super) fn run<R: FromLuaMulti>(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> Result<R, Stop> {
        let Vm { lua, shared } = &self.vm;
        let run = || protect(lua, shared, function, args);
        if self.is_metered.get() { shared.guard.metered(run) } else { run() }
    }

    /// Counting steps slows Lua by a third. Whoever does without must watch for a game that is stuck.
    pub fn unmetered<T>(&self, run: impl FnOnce() -> T) -> T {
        let outer = self.is_metered.replace(false);
        let result = run();
        self.is_metered.set(outer);
        result
    }

    /// All the work that has been counted in this VM, in steps of about one instruction.
    pub fn steps(&self) -> u64 {
        self.vm.shared.guard.spent()
    }

    /// Sets where chance comes from and who hears what follows, until `close`.
    pub fn open(&self, source: Source, listener: Listener) -> Result<(), Stop> {
        self.host().source = source;
        if self.listener.replace(listener) != listener {
            let is_quiet = matches!(listener, Listener::Nobody | Listener::Odds);
            self.host().is_quiet = is_quiet;
            self.copier.live.raw_set("is_quiet", is_quiet)?;
            self.copier
                .live
                .raw_set("is_counting", matches!(listener, Listener::Odds | Listener::OddsAloud))?;
        }
        Ok(())
    }

    /// Takes the source back, leaving chance closed.
    pub fn close(&self) -> Source {
        let closed = Source::new(self.host().source.generator.clone(), Mode::Closed);
        let source = std::mem::replace(&mut self.host().source, closed);
        self.vm.shared.guard.spend(source.work);
        source
    }

    /// The last outcome of the command that has just run or stopped.
    pub fn band(&self) -> Result<Option<String>, Stop> {
        const LONGEST: usize = 1000;
        Ok(Some(texts::start_of(&self.copier.live.raw_get("band")?, LONGEST)).filter(|it| !it.is_empty()))
    }

    /// A copy of the state that is in the VM.
    pub fn capture(&self) -> Result<Snapshot, Stop> {
        let snapshot = self.copier.capture(&self.vm.lua, &self.vm.shared)?;
        let objects = &snapshot.objects;
        let grains =
            objects.bags.iter().map(|bag| bag.grain()).chain(objects.draws.iter().map(|it| it.1.grain));
        match snapshot.flaw {
            None if grains.min().is_some_and(|grain| grain < Grain::Pieces) => {
                Err(Stop::Chance(Reason::LookedCloser(Grain::Pieces)))
            }
            None => Ok(snapshot),
            Some(Flaw::Undecided) => Err(Stop::Chance(Reason::ReadDice(Grain::Pieces))),
            Some(flaw) => {
                let running = self.host().running.clone();
                Err(Stop::Failed(Box::new(located(&self.vm.shared, running, snapshot.describe(flaw), None))))
            }
        }
    }

    pub fn restore(&self, snapshot: &Snapshot) -> Result<(), Stop> {
        Ok(self.copier.restore(&self.vm.lua, &self.vm.shared, snapshot)?)
    }

    /// A state in a form that does not depend on this VM.
    pub fn to_json(&self, snapshot: &Snapshot) -> Result<Value, Stop> {
        let mut content = self.content.borrow_mut();
        for number in content_in(snapshot) {
            if let std::collections::hash_map::Entry::Vacant(place) = content.entry(number) {
                let table: Table = self.copier.numbers.raw_get(number)?;
                let name = self.unmetered(|| self.call(entries::NAME_CONTENT, (table.clone(),)))?;
                // A whole list is known by its id alone.
                let fields = if name.contains('/') {
                    self.stand_ins.borrow_mut().plain_copy(&table)
                } else {
                    serde_json::json!({})
                };
                place.insert((name, fields));
            }
        }
        let declared = match self.declared.get() {
            Some(declared) => declared,
            None => &self.unmetered(|| self.call(entries::DECLARED, ()))?.into(),
        };
        let mut parts = stored::write::write(snapshot, &content, &self.host().tables);
        parts.insert("declared".into(), self.declared.get_or_init(|| declared.clone()).clone());
        Ok(parts.into())
    }

    /// Takes up a stored state, with what mods have declared since.
    pub fn read_json(&self, stored: &Value) -> Result<Snapshot, Stop> {
        let find =
            |name: &str, fields| self.unmetered(|| self.call(entries::FIND_CONTENT, (name.into(), fields)));
        let state = stored::read::read((&self.vm.lua, &self.vm.shared, &self.copier), &find, stored)?;
        let declared = Vec::deserialize(&stored["declared"]).map_err(stored::read::damaged)?;
        self.call(entries::IMPORT, (state, declared))?;
        self.capture()
    }

    pub fn mods(&self) -> Rc<[Mod]> {
        self.host().mods.clone()
    }

    /// Whether a mod's file has been read, by the name that messages give it.
    pub fn has_read(&self, shown: &str) -> bool {
        self.vm.shared.files.borrow().0.contains_key(shown)
    }

    /// The random tables of the game in play.
    pub fn tables(&self) -> Rc<TableSet> {
        self.host().tables.set.clone()
    }
}
