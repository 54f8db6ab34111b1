//! The methods of ledgers.

use mlua::Value;

use super::binder::Binder;
use crate::lua::fault::Fault;
use crate::lua::handle::Handle;
use crate::lua::host::Host;
use crate::lua::json;
use crate::lua::objects::BYTES_PER_WEIGHT;
use crate::lua::raw::fast::{Args, Out};
use crate::primitives::ledger::{Entry, Ledger};

const LONGEST_NAME: usize = 200;

pub fn bind(host: &Binder, methods: &Binder) -> mlua::Result<()> {
    host.fast("ledger", |host, _| {
        host.during_play("A ledger")?;
        host.objects.charge(0)?;
        host.objects.ledgers.push(Ledger::default());
        Ok(Out::Handle(Handle::Ledger(host.objects.ledgers.len() - 1)))
    })?;
    host.add("is_ledger", |_, _, value: Value| Ok(matches!(Handle::of(&value), Some(Handle::Ledger(_)))))?;

    methods.fast("grant", grant)?;
    methods.fast("set", |host, args| {
        let (index, owner, name) = counter(args, "set")?;
        host.objects.ledgers[index].spend_all(owner, name, |_| {});
        grant(host, args)
    })?;
    methods.fast("get", |host, args| {
        let (index, owner, name) = counter(args, "get")?;
        Ok(Out::Integer(host.objects.ledgers[index].get(owner, name)))
    })?;
    methods.fast("spend", |host, args| {
        let (index, owner, name) = counter(args, "spend")?;
        let ledger = &mut host.objects.ledgers[index];
        Ok(Out::Integer(match args.optional_integer(4, "The amount")? {
            Some(most) => ledger.spend(owner, name, most),
            None => ledger.spend_all(owner, name, |_| {}),
        }))
    })?;
    methods.fast("spend_as_bonus", |host, args| {
        let (index, owner, name) = counter(args, "spend_as_bonus")?;
        let add = |entry: &Entry| {
            let why = (!host.is_quiet).then(|| if entry.why.is_empty() { name } else { &entry.why });
            host.modifiers.add(entry.amount.into(), why);
        };
        Ok(Out::Integer(host.objects.ledgers[index].spend_all(owner, name, add)))
    })?;
    methods.fast("expire", |host, args| {
        let (occasion, owner) = (args.text(2, "The occasion")?, args.optional_text(3, "The owner")?);
        host.objects.ledgers[index_of(args.receiver()?, "expire")?].expire(occasion, owner);
        Ok(Out::Nothing)
    })?;
    methods.add("entries", |lua, shared, (handle, owner): (Handle, Option<String>)| {
        let host = shared.host.borrow();
        let entries = host.objects.ledgers[index_of(handle, "entries")?].entries().iter();
        let wanted: Vec<_> =
            entries.filter(|entry| owner.as_ref().is_none_or(|owner| entry.owner == owner)).collect();
        Ok(json::to_lua(lua, &serde_json::json!(wanted))?)
    })
}

#[inline]
fn index_of(handle: Handle, method: &str) -> Result<usize, Fault> {
    match handle {
        Handle::Ledger(index) => Ok(index),
        other => Err(other.lacks(method).into()),
    }
}

#[inline]
fn counter<'a>(args: Args<'a>, method: &str) -> Result<(usize, &'a str, &'a str), Fault> {
    Ok((index_of(args.receiver()?, method)?, args.text(2, "The owner")?, args.text(3, "The counter's name")?))
}

#[inline]
fn grant(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let (index, owner, name) = counter(args, "grant")?;
    let amount =
        args.integer(4, "The amount")?.try_into().map_err(|_| "That amount is too large to count.")?;
    if amount == 0 {
        return Ok(Out::Nothing);
    }
    let why = args.optional_text(5, "The reason")?.unwrap_or("");
    let expires = args.optional_text(6, "The occasion")?.unwrap_or("");
    if [owner, name, why, expires].iter().any(|text| text.len() > LONGEST_NAME) {
        return Err(format!("A name or a reason in a ledger has at most {LONGEST_NAME} bytes.").into());
    }
    host.objects.charge((owner.len() + name.len() + why.len() + expires.len()) / BYTES_PER_WEIGHT)?;
    let entry =
        Entry { owner: owner.into(), name: name.into(), amount, why: why.into(), expires: expires.into() };
    host.objects.ledgers[index].grant(entry)?;
    Ok(Out::Nothing)
}
