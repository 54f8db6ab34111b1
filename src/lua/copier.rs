//! Takes and restores snapshots of one VM's state, the host's part included.

use std::cell::{Cell, RefCell};

use mlua::{Function, Lua, Table};

use super::host::Host;
use super::primitive::{Object, Primitive};
use super::raw::copying::{self, Met};
use super::shared::Shared;
use super::snapshot::{Flaw, MOST_VALUES, Snapshot};

/// What copying one key and its value costs.
const STEPS_PER_FIELD: u64 = 8;

pub struct Copier {
    /// `scripts/play/live.lua`.
    pub live: Table,
    /// From content to the number that snapshots know it by, and back.
    pub numbers: Table,
    /// `dress` of `scripts/play/instances.lua`.
    pub dress: Function,
    pub primitives: Vec<Primitive>,
    pub met: RefCell<Met>,
    /// The tables, fields and bytes of the last snapshot, since the next will have about as many.
    pub usual_size: Cell<[usize; 3]>,
}

impl Copier {
    /// A state that cannot be kept is copied too, with its flaw noted.
    pub fn capture(&self, lua: &Lua, shared: &Shared) -> mlua::Result<Snapshot> {
        let (host, [tables, fields, bytes]) = (shared.host.borrow(), self.usual_size.get());
        let mut snapshot = Snapshot {
            tables: Vec::with_capacity(tables + 4),
            fields: Vec::with_capacity(fields + 16),
            text: Vec::with_capacity(bytes + 64),
            spent: host.tables.spent.clone(),
            has_secret: host.has_secret,
            ..Snapshot::default()
        };
        let (roots, met) = ((&self.live, &self.numbers), &mut self.met.borrow_mut());
        for object in copying::capture(lua, roots, &host.objects, met, &mut snapshot)? {
            let (kind, stored) = object.borrow::<Object>()?.0.store();
            let failed =
                |error| mlua::Error::runtime(format!("A {kind} in the state cannot be saved: {error}"));
            snapshot.stored.push((kind, stored.map_err(failed)?));
        }
        if !snapshot.objects.fit() || snapshot.objects.values() > MOST_VALUES {
            snapshot.flaw = Some(Flaw::TooLarge);
        }
        self.usual_size.set([snapshot.tables.len(), snapshot.fields.len(), snapshot.text.len()]);
        shared.guard.spend(STEPS_PER_FIELD * snapshot.size() as u64);
        Ok(snapshot)
    }

    pub fn restore(&self, lua: &Lua, shared: &Shared, snapshot: &Snapshot) -> mlua::Result<()> {
        let restore_host = |host: &mut Host| {
            host.forget_game();
            host.objects.clone_from(&snapshot.objects);
            host.tables.spent.0.clone_from(&snapshot.spent.0);
            host.has_secret = snapshot.has_secret;
        };
        restore_host(&mut shared.host.borrow_mut());
        let objects = snapshot.stored.iter().map(|(kind, stored)| self.object(kind, stored));
        let objects = objects.collect::<mlua::Result<Vec<_>>>()?;
        let embedded = (!objects.is_empty()).then(|| lua.create_sequence_from(objects)).transpose()?;
        shared.guard.spend(STEPS_PER_FIELD * snapshot.size() as u64);
        copying::restore(lua, (&self.live, &self.numbers), (embedded, &self.dress), snapshot)
    }

    /// One of an embedder's objects, from what was stored of it.
    pub fn object(&self, kind: &str, stored: &serde_json::Value) -> mlua::Result<Object> {
        let missing = || format!("This game holds a \"{kind}\", which this program does not provide.");
        let known = self.primitives.iter().find(|primitive| primitive.name == kind).ok_or_else(missing);
        let restore = known.map_err(mlua::Error::runtime)?.restore;
        restore(stored).map_err(|error| mlua::Error::runtime(format!("A stored {kind} is damaged: {error}")))
    }
}
