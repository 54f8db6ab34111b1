//! All that the bindings read and change on the Rust side of one Lua VM.

use std::cell::RefCell;
use std::rc::Rc;

use mlua::ffi::{self, lua_State};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::bind::{Lexicons, Sample, Tables, Tally};
use super::guard::Guard;
use super::{Event, ScriptError, Stop};
use crate::chance::{Generator, Halt, Mode, Source};
use crate::mods::Mod;
use crate::primitives::bag::{Bag, BagError, Draw, PieceSet};
use crate::primitives::dice::Expr;
use crate::primitives::ledger::Ledger;
use crate::primitives::table::Place;

const MOST_EVENTS: usize = 10_000;
const MOST_EVENT_BYTES: usize = 8 << 20;
/// Roughly, in pieces and entries. Lua's allocator does not see these objects.
const MOST_WEIGHT: usize = 10_000_000;

/// About what a value would take as JSON.
fn rough_size(value: &Value) -> usize {
    8 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(rough_size).sum(),
        Value::Object(fields) => fields.values().map(rough_size).sum(),
        _ => 0,
    }
}

/// The files that have been read, by the name that messages give them.
#[derive(Default)]
pub struct Files(pub FxHashMap<String, File>);

pub struct File {
    pub owner: usize,
    /// For Lua only.
    pub text: Option<Rc<str>>,
}

pub struct Shared {
    pub host: RefCell<Host>,
    pub guard: Guard,
    pub files: RefCell<Files>,
    /// The message that a fast binding is raising.
    pub fault: RefCell<String>,
}

impl Shared {
    /// # Safety
    /// `state` must belong to a live `Runtime`, which keeps this pointer in the VM's extra space.
    #[inline]
    pub unsafe fn of<'a>(state: *mut lua_State) -> &'a Self {
        unsafe { &**ffi::lua_getextraspace(state).cast::<*const Self>() }
    }
}

/// A binding cannot go on: with a message for a mistake, or without when a stop has been latched.
#[derive(Debug)]
pub struct Fault(Option<Box<str>>);

impl Fault {
    pub fn into_message(self) -> String {
        self.0.map_or_else(|| "stopped".into(), String::from)
    }
}

impl From<String> for Fault {
    #[cold]
    fn from(message: String) -> Self {
        Self(Some(message.into()))
    }
}

impl From<&str> for Fault {
    #[cold]
    fn from(message: &str) -> Self {
        Self(Some(message.into()))
    }
}

impl From<Halt> for Fault {
    fn from(_: Halt) -> Self {
        Self(None)
    }
}

impl From<BagError> for Fault {
    fn from(error: BagError) -> Self {
        match error {
            BagError::Halted => Halt.into(),
            BagError::Misuse(message) => message.into(),
        }
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        super::error::root_message(&error).into()
    }
}

/// The bags, draws and ledgers of the game in play. Handles are indices, and all are made anew whenever
/// a state is restored.
#[derive(Default)]
pub struct Objects {
    pub bags: Vec<Bag>,
    /// Each with the index of its bag.
    pub draws: Vec<(usize, Draw)>,
    pub ledgers: Vec<Ledger>,
    weight: usize,
}

impl Objects {
    pub fn clear(&mut self) {
        self.bags.clear();
        self.draws.clear();
        self.ledgers.clear();
        self.weight = 0;
    }

    #[inline]
    pub fn charge(&mut self, weight: usize) -> Result<(), Fault> {
        self.weight += weight + 4;
        if self.weight > MOST_WEIGHT {
            return Err("This uses too much memory for bags, draws and ledgers. Is a loop endless?".into());
        }
        Ok(())
    }
}

pub struct Host {
    pub source: Source,
    pub objects: Objects,
    pub tally: Tally,
    pub tables: Tables,
    pub lexicons: Lexicons,
    pub dice: FxHashMap<Box<str>, Expr>,
    /// By the address of the frozen table that they were read from.
    pub piece_sets: FxHashMap<usize, Rc<PieceSet>>,
    pub is_loading: bool,
    /// Nobody reads events, so none are made.
    pub is_quiet: bool,
    /// Each with the number of answers that came before it.
    pub events: Vec<(usize, Event)>,
    event_bytes: usize,
    /// Latched here, because a mod's `pcall` could swallow a Lua error.
    pub stop: Option<Stop>,
    /// Where the running command was written, for errors that have no line of their own.
    pub running: Option<Place>,
    pub mistakes: Vec<ScriptError>,
    pub warnings: Vec<String>,
    pub samples: Vec<Sample>,
    pub engine_commands: Vec<&'static str>,
    pub mods: Rc<[Mod]>,
}

impl Host {
    pub fn new(mods: Vec<Mod>, is_quiet: bool) -> Self {
        Self {
            source: Source::new(Generator::new(0), Mode::Closed),
            objects: Objects::default(),
            tally: Tally::default(),
            tables: Tables::default(),
            lexicons: Lexicons::default(),
            dice: FxHashMap::default(),
            piece_sets: FxHashMap::default(),
            is_loading: true,
            is_quiet,
            events: Vec::new(),
            event_bytes: 0,
            stop: None,
            running: None,
            mistakes: Vec::new(),
            warnings: Vec::new(),
            samples: Vec::new(),
            engine_commands: Vec::new(),
            mods: mods.into(),
        }
    }

    pub fn emit(&mut self, event: Event) -> Result<(), Fault> {
        if self.is_loading {
            return Err("There is nobody to hear this while mods load. Say it inside a rule.".into());
        }
        let size = event.text.len() + event.data.values().map(rough_size).sum::<usize>();
        self.event_bytes = size + if self.events.is_empty() { 0 } else { self.event_bytes };
        if self.events.len() >= MOST_EVENTS || self.event_bytes > MOST_EVENT_BYTES {
            let megabytes = MOST_EVENT_BYTES >> 20;
            let message =
                format!("One command can say {MOST_EVENTS} things, or {megabytes} MB. Is a loop endless?");
            return Err(message.into());
        }
        let answers = self.source.feed().map_or(0, |feed| feed.steps_taken);
        self.events.push((answers, event));
        Ok(())
    }

    pub fn latch(&mut self, stop: Stop) -> Fault {
        self.stop.get_or_insert(stop);
        Halt.into()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some() || self.source.halted.is_some()
    }

    /// Refuses to make, while mods load, what only the state may hold.
    pub fn during_play(&self, what: &str) -> Result<(), Fault> {
        if self.is_loading {
            let advice =
                "Make it in a \"start\" hook and keep it in `state`, where undo and saves can see it.";
            return Err(format!("{what} changes during play. {advice}").into());
        }
        Ok(())
    }
}
