//! All that the bindings read and change on the Rust side of one Lua VM.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::error::{ScriptError, Stop};
use super::fault::Fault;
use super::objects::{Lexicons, Modifiers, Objects};
use super::outlines::Sample;
use super::tables::Tables;
use super::talk::Event;
use crate::chance::{Generator, Halt, Mode, Source};
use crate::mods::Mod;
use crate::primitives::bag::PieceSet;
use crate::primitives::dice::Expr;
use crate::primitives::table::Place;

const MOST_EVENTS: usize = 10_000;
const MOST_EVENT_BYTES: usize = 8 << 20;

pub struct Host {
    pub source: Source,
    pub objects: Objects,
    pub modifiers: Modifiers,
    pub tables: Tables,
    pub lexicons: Lexicons,
    pub dice: FxHashMap<Box<str>, Expr>,
    /// By the address of the frozen table that they were read from.
    pub piece_sets: FxHashMap<usize, Rc<PieceSet>>,
    pub is_loading: bool,
    /// Nobody reads events, so none are made.
    pub is_quiet: bool,
    /// The names of those who may know what happens now. With none, everybody may.
    pub audience: Vec<String>,
    /// Whether anything has been kept from a player in this game. This is part of its state.
    pub has_secret: bool,
    /// Where on the tape a question for several began, and where it ended.
    pub reopens: Option<(usize, usize)>,
    /// It rises at the end of each command, and whenever another state takes this one's place.
    pub commands_done: u64,
    pub has_seen_a_look_change: bool,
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
    pub mods: Rc<[Mod]>,
}

impl Host {
    pub fn new(mods: Vec<Mod>) -> Self {
        Self {
            source: Source::new(Generator::new(0), Mode::Closed),
            objects: Objects::default(),
            modifiers: Modifiers::default(),
            tables: Tables::default(),
            lexicons: Lexicons::default(),
            dice: FxHashMap::default(),
            piece_sets: FxHashMap::default(),
            is_loading: true,
            is_quiet: false,
            audience: Vec::new(),
            has_secret: false,
            reopens: None,
            commands_done: 0,
            has_seen_a_look_change: false,
            events: Vec::new(),
            event_bytes: 0,
            stop: None,
            running: None,
            mistakes: Vec::new(),
            warnings: Vec::new(),
            samples: Vec::new(),
            mods: mods.into(),
        }
    }

    pub fn emit(&mut self, mut event: Event) -> Result<(), Fault> {
        if self.is_loading {
            return Err("There is nobody to hear this while mods load. Say it inside a rule.".into());
        }
        event.to.clone_from(&self.audience);
        self.event_bytes = event.size() + if self.events.is_empty() { 0 } else { self.event_bytes };
        if self.events.len() >= MOST_EVENTS || self.event_bytes > MOST_EVENT_BYTES {
            let megabytes = MOST_EVENT_BYTES >> 20;
            let message =
                format!("One command can say {MOST_EVENTS} things, or {megabytes} MB. Is a loop endless?");
            return Err(message.into());
        }
        let answers = self.answers_taken();
        self.events.push((answers, event));
        Ok(())
    }

    pub fn answers_taken(&mut self) -> usize {
        self.source.feed().map_or(0, |feed| feed.steps_taken)
    }

    /// Drops all that belongs to one game, before another starts or is restored.
    pub fn forget_game(&mut self) {
        self.objects.clear();
        self.modifiers.clear();
        self.tables.spent.0.clear();
        self.events.clear();
        self.samples.clear();
        self.audience.clear();
        (self.running, self.has_secret, self.reopens) = (None, false, None);
        self.commands_done += 1;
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
