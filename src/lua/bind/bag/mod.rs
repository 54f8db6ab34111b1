//! The methods of bags and draws.

mod making;
pub mod reading;
mod telling;

use mlua::{Lua, Table, Value};

use self::making::{kind, new_bag, weight_of};
use self::reading::{look, with_pieces};
use self::telling::{joined, show_bag, tell};
use crate::chance::Grain;
use crate::lua::bind::binder::Binder;
use crate::lua::error::Stop;
use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::host::Host;
use crate::lua::raw::fast::{Arg, Args, Out};
use crate::lua::shared::Shared;
use crate::lua::texts::Room;
use crate::primitives::bag::{Bag, Draw, Goal, Part, Piece, PieceSet, Pieces};

/// Enough for every piece of the largest bag.
const MOST_ID_BYTES: usize = 32 << 20;

pub fn bind(host: &Binder, methods: &Binder, meta: &Binder) -> mlua::Result<()> {
    host.add("bag", new_bag)?;
    host.add("is_bag", |_, _, value: Value| Ok(matches!(Handle::of(&value), Some(Handle::Bag(_)))))?;
    host.add("is_draw", |_, _, value: Value| Ok(matches!(Handle::of(&value), Some(Handle::Draw(_)))))?;
    host.add("show_bag", |_, shared, (name, bag): (String, Handle)| {
        show_bag(&mut shared.host.borrow_mut(), &name, bag)
    })?;
    host.add("find_pieces", find_pieces)?;

    methods.fast("draw", |host, args| draw(host, args, Goal::Count(amount(args, 2)?.unwrap_or(1))))?;
    methods.fast("draw_to", |host, args| {
        draw(host, args, Goal::Total(args.integer(2, "The total to draw to")?))
    })?;
    methods.fast("count", count)?;
    methods.fast("total", total)?;
    methods.fast("lowest", |host, args| extreme(host, args, "lowest", Bag::lowest))?;
    methods.fast("highest", |host, args| extreme(host, args, "highest", Bag::highest))?;
    methods.add("discard", |_, shared, (handle, ids): (Handle, Table)| {
        let ids = Room(MOST_ID_BYTES).copy_list(&ids)?;
        discard_named(&mut shared.host.borrow_mut(), handle, ids.iter().map(String::as_str))
    })?;
    methods.fast("discard", discard)?;
    methods.fast("put_back", put_back)?;
    methods.fast("restore", restore)?;
    methods.fast("add", add)?;
    methods.add("ids", |lua, shared, (handle, part): (Handle, Option<String>)| {
        with_pieces(&mut shared.host.borrow_mut(), handle, part.as_deref(), Grain::Pieces, |set, pieces| {
            Ok(lua.create_sequence_from(pieces.iter().map(|&piece| set.id(piece)))?)
        })
    })?;
    methods.add("values", |lua, shared, (handle, part): (Handle, Option<String>)| {
        with_pieces(&mut shared.host.borrow_mut(), handle, part.as_deref(), Grain::Values, |set, pieces| {
            let mut values: Vec<i64> = pieces.iter().map(|&piece| set.value(piece)).collect();
            if matches!(handle, Handle::Bag(_)) {
                values.sort_unstable();
            }
            Ok(lua.create_sequence_from(values)?)
        })
    })?;

    meta.fast("__len", |host, args| len(host, args.receiver()?))?;
    meta.add("__tostring", |_, shared, handle: Handle| match handle {
        Handle::Bag(_) | Handle::Draw(_) => {
            with_pieces(&mut shared.host.borrow_mut(), handle, None, Grain::Pieces, |set, pieces| {
                Ok(joined(set, pieces))
            })
        }
        other => Ok(other.noun().into()),
    })
}

#[inline]
fn amount(args: Args, at: i32) -> Result<Option<usize>, Fault> {
    Ok(args.optional_integer(at, "The number of pieces")?.map(|count| count.max(0) as usize))
}

#[inline]
fn draw(host: &mut Host, args: Args, goal: Goal) -> Result<Out, Fault> {
    let handle = args.receiver()?;
    let bag = match handle {
        Handle::Bag(index) => index,
        Handle::Draw(index) => host.objects.draws[index].0,
        other => return Err(other.lacks("draw").into()),
    };
    let drawn = host.objects.bags[bag].draw(goal, &mut host.source)?;
    host.objects.charge(drawn.pieces.len() / 8)?;
    if !host.is_quiet {
        tell(host, "draw", "Drawn:", bag, &drawn.pieces)?;
    }
    if let Handle::Draw(index) = handle {
        let held = &mut host.objects.draws[index].1;
        look(&mut host.source, drawn.grain, held.grain)?;
        held.pieces.extend(drawn.pieces);
        return Ok(Out::Handle(handle));
    }
    host.objects.draws.push((bag, drawn));
    Ok(Out::Handle(Handle::Draw(host.objects.draws.len() - 1)))
}

#[inline]
fn len(host: &Host, handle: Handle) -> Result<Out, Fault> {
    Ok(Out::Integer(match handle {
        Handle::Draw(index) => host.objects.draws[index].1.pieces.len(),
        Handle::Bag(index) => host.objects.bags[index].len(),
        Handle::Lexicon(index) => host.lexicons.get(index).len(),
        other => return Err(other.lacks("count").into()),
    } as i64))
}

fn count(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (handle, which) = (args.receiver()?, args.optional_text(3, "The part")?);
    let Some(id) = args.optional_text(2, "The piece")? else {
        let count = |_: &PieceSet, pieces: &[Piece]| Ok(Out::Integer(pieces.len() as i64));
        return if which.is_some() {
            with_pieces(host, handle, which, Grain::Count, count)
        } else {
            len(host, handle)
        };
    };
    with_pieces(host, handle, which, Grain::Pieces, |set, pieces| {
        let wanted = set.find(id).ok();
        Ok(Out::Integer(pieces.iter().filter(|&&piece| Some(piece) == wanted).count() as i64))
    })
}

fn total(host: &mut Host, args: Args) -> Result<Out, Fault> {
    with_pieces(host, args.receiver()?, None, Grain::Values, |set, pieces| {
        Ok(Out::Integer(pieces.iter().map(|&piece| set.value(piece)).sum()))
    })
}

#[inline]
fn bag_for<'a>(host: &'a mut Host, args: Args, method: &str, needed: Grain) -> Result<&'a mut Bag, Fault> {
    let index = match args.receiver()? {
        Handle::Bag(index) => index,
        other => return Err(other.lacks(method).into()),
    };
    look(&mut host.source, host.objects.bags[index].grain(), needed)?;
    Ok(&mut host.objects.bags[index])
}

#[inline]
fn extreme(
    host: &mut Host,
    args: Args,
    method: &str,
    total: impl Fn(&Bag, usize) -> i64,
) -> Result<Out, Fault> {
    Ok(Out::Integer(total(bag_for(host, args, method, Grain::Values)?, amount(args, 2)?.unwrap_or(1))))
}

#[inline]
fn discard(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (index, count) = match (args.receiver()?, args.get(2)) {
        (Handle::Draw(index), Arg::Nil | Arg::Number(_)) => (index, amount(args, 2)?.unwrap_or(usize::MAX)),
        (handle, Arg::Text(id)) => {
            return discard_named(host, handle, [id].into_iter()).map(|()| Out::Nothing);
        }
        (_, Arg::Other) => return Ok(Out::Defer),
        _ => return Err("Name the piece to discard from a bag. To discard at random, draw first.".into()),
    };
    let (bag, draw) = &mut host.objects.draws[index];
    let (bag, picked) = (*bag, draw.pick(count, &host.objects.bags[*bag], &mut host.source)?);
    finish_discard(host, bag, &picked).map(|()| Out::Nothing)
}

#[inline]
fn finish_discard(host: &mut Host, bag: usize, pieces: &[Piece]) -> Result<(), Fault> {
    host.objects.bags[bag].discard(pieces);
    if host.is_quiet || pieces.is_empty() { Ok(()) } else { tell(host, "discard", "Discarded:", bag, pieces) }
}

/// Takes named pieces out of a draw or a bag, all or none. Returns the bag's index too.
fn take_named<'a>(
    host: &mut Host,
    handle: Handle,
    ids: impl Iterator<Item = &'a str>,
) -> Result<(usize, Pieces), Fault> {
    let pieces: Pieces = with_pieces(host, handle, None, Grain::Pieces, |set, held| {
        let mut left = Draw { pieces: held.into(), grain: Grain::Pieces };
        Ok(ids.map(|id| left.remove(set.find(id)?, set)).collect::<Result<_, _>>()?)
    })?;
    let objects = &mut host.objects;
    match handle {
        Handle::Draw(index) => {
            let (bag, draw) = &mut objects.draws[index];
            pieces.iter().try_for_each(|&piece| draw.remove(piece, objects.bags[*bag].set()).map(drop))?;
            Ok((*bag, pieces))
        }
        Handle::Bag(bag) | Handle::Ledger(bag) | Handle::Lexicon(bag) => {
            pieces.iter().try_for_each(|&piece| objects.bags[bag].take(piece))?;
            Ok((bag, pieces))
        }
    }
}

fn discard_named<'a>(
    host: &mut Host,
    handle: Handle,
    ids: impl Iterator<Item = &'a str>,
) -> Result<(), Fault> {
    let (bag, pieces) = take_named(host, handle, ids)?;
    finish_discard(host, bag, &pieces)
}

#[inline]
fn put_back(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let handle = args.receiver()?;
    let Handle::Draw(index) = handle else { return Err(handle.lacks("put_back").into()) };
    if let Some(id) = args.optional_text(2, "The piece")? {
        let (bag, pieces) = take_named(host, handle, [id].into_iter())?;
        host.objects.bags[bag].put_back(&pieces, Grain::Pieces);
    } else {
        let (bag, draw) = &mut host.objects.draws[index];
        host.objects.bags[*bag].put_back(&draw.pieces, draw.grain);
        draw.pieces.clear();
    }
    Ok(Out::Nothing)
}

fn restore(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let bag = bag_for(host, args, "restore", Grain::Pieces)?;
    let pieces = match args.optional_text(2, "The piece")? {
        Some(id) => vec![bag.set().find(id)?],
        None => bag.list(Part::Discarded).collect(),
    };
    pieces.into_iter().try_for_each(|piece| bag.restore(piece))?;
    Ok(Out::Nothing)
}

fn add(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (count, value) = (amount(args, 3)?.unwrap_or(1), args.optional_integer(4, "The value")?.unwrap_or(0));
    let bag = bag_for(host, args, "add", Grain::Count)?;
    let copied = if bag.shares_set() { weight_of(bag.set()) } else { 0 };
    bag.add(kind(args.text(2, "The piece")?.into(), value as f64, count as f64)?)?;
    host.objects.charge(copied + count).map(|()| Out::Nothing)
}

/// The first of the game's bags that has all the pieces typed, and their ids.
fn find_pieces(
    _: &Lua,
    shared: &Shared,
    (bags, typed): (Vec<Table>, String),
) -> Result<(Handle, Vec<String>), Fault> {
    let mut host = shared.host.borrow_mut();
    let mut message = String::from("This game has no bag yet.");
    for found in bags {
        let handle @ Handle::Bag(index) = found.raw_get("bag")? else { continue };
        let set = host.objects.bags[index].set();
        match set.parse(&typed) {
            Ok(pieces) => return Ok((handle, pieces.iter().map(|&piece| set.id(piece).into()).collect())),
            Err(cause) => message = cause,
        }
    }
    Err(host.latch(Stop::refused("impossible", message)))
}
