//! Reading a bag's pieces from Lua.

use std::rc::Rc;

use mlua::{Lua, Table, Value};

use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::json;
use crate::lua::objects::BYTES_PER_WEIGHT;
use crate::lua::shared::Shared;
use crate::lua::texts::start_of;
use crate::primitives::bag::{Bag, Kind, PieceSet};

const LONGEST_ID: usize = 200;

fn read_kind(piece: &Value) -> Result<Kind, Fault> {
    let wrong = "A piece is its name, or a table such as { id = \"A\", value = 1, count = 9 }.";
    let (id, value, count): (Value, Option<f64>, Option<f64>) = match piece {
        Value::Table(piece) => {
            (piece.get("id")?, piece.get("value").map_err(|_| wrong)?, piece.get("count").map_err(|_| wrong)?)
        }
        name => (name.clone(), name.as_integer().map(|number| number as f64), None),
    };
    let id = match id {
        Value::String(id) => start_of(&id, LONGEST_ID + 1),
        Value::Integer(id) => id.to_string(),
        _ => return Err(wrong.into()),
    };
    kind(id, value.unwrap_or(0.0), count.unwrap_or(1.0))
}

pub fn kind(id: String, value: f64, count: f64) -> Result<Kind, Fault> {
    if id.is_empty()
        || id.len() > LONGEST_ID
        || f64::from(value as i32) != value
        || f64::from(count as u32) != count
    {
        let id = crate::text::excerpt(&id);
        return Err(format!(
            "The piece \"{id}\" needs a short id, a whole value, and a whole count of 0 or more."
        )
        .into());
    }
    Ok(Kind { id, value: value as i32, count: count as u32 })
}

fn read_set(pieces: &Table) -> Result<Rc<PieceSet>, Fault> {
    let (mut kinds, mut positions) = (Vec::<Kind>::new(), rustc_hash::FxHashMap::default());
    let pieces = json::unfrozen(pieces);
    for piece in pieces.sequence_values::<Value>().take(pieces.raw_len()) {
        if kinds.len() > PieceSet::MOST_KINDS {
            break;
        }
        let kind = read_kind(&piece?)?;
        match *positions.entry(kind.id.clone()).or_insert(kinds.len()) {
            at if at == kinds.len() => kinds.push(kind),
            at if kinds[at].value == kind.value => {
                kinds[at].count = kinds[at].count.saturating_add(kind.count)
            }
            _ => return Err(format!("The piece \"{}\" is listed with two different values.", kind.id).into()),
        }
    }
    if kinds.is_empty() && !pieces.is_empty() {
        return Err("sporran.bag takes a list, such as { { id = \"A\", value = 1, count = 9 } }.".into());
    }
    Ok(Rc::new(PieceSet::new(kinds)?))
}

/// What a copy of its own takes, in the units of `Objects::charge`.
pub fn weight_of(set: &PieceSet) -> usize {
    set.size() + set.ids().map(|id| 2 + id.len() / BYTES_PER_WEIGHT).sum::<usize>()
}

pub fn new_bag(_: &Lua, shared: &Shared, (pieces, is_content): (Table, bool)) -> Result<Handle, Fault> {
    shared.host.borrow().during_play("A bag")?;
    let key = pieces.to_pointer().addr();
    let known = shared.host.borrow().piece_sets.get(&key).filter(|_| is_content).cloned();
    let set = known.map_or_else(|| read_set(&pieces), Ok)?;
    let mut host = shared.host.borrow_mut();
    if is_content {
        host.piece_sets.insert(key, set.clone());
    }
    host.objects.charge(if is_content { set.size() } else { weight_of(&set) })?;
    host.objects.bags.push(Bag::new(set));
    Ok(Handle::Bag(host.objects.bags.len() - 1))
}
