//! Looking at the pieces of a bag or a draw.

use crate::chance::{Grain, Reason, Source};
use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::host::Host;
use crate::primitives::bag::{Part, Piece, PieceSet};

/// Restarts exact odds at a finer grain when a rule reads more than has been decided.
#[inline]
pub fn look(source: &mut Source, known: Grain, needed: Grain) -> Result<(), Fault> {
    if known < needed { Err(source.halt(Reason::LookedCloser(needed)).into()) } else { Ok(()) }
}

fn part(name: Option<&str>) -> Result<Part, Fault> {
    match name {
        None | Some("inside") => Ok(Part::Inside),
        Some("discarded") => Ok(Part::Discarded),
        Some("undiscarded") => Ok(Part::Undiscarded),
        Some(other) => {
            Err(format!("Look at \"inside\", \"discarded\" or \"undiscarded\", not \"{other}\".").into())
        }
    }
}

/// Shows `read` the pieces of a draw, or of one part of a bag.
pub fn with_pieces<T>(
    host: &mut Host,
    handle: Handle,
    which: Option<&str>,
    needed: Grain,
    read: impl FnOnce(&PieceSet, &[Piece]) -> Result<T, Fault>,
) -> Result<T, Fault> {
    match handle {
        Handle::Draw(index) => {
            let (bag, draw) = &host.objects.draws[index];
            look(&mut host.source, draw.grain, needed)?;
            read(host.objects.bags[*bag].set(), &draw.pieces)
        }
        Handle::Bag(index) => {
            let bag = &host.objects.bags[index];
            look(&mut host.source, bag.grain(), needed)?;
            read(bag.set(), &bag.list(part(which)?).collect::<Vec<_>>())
        }
        other => Err(format!("This is {}, and a bag or a draw is needed.", other.noun()).into()),
    }
}
