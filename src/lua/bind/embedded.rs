//! The constructors of an embedder's primitives.

use mlua::{Value, Variadic};

use super::binder::Binder;
use crate::lua::primitive::{Primitive, plain_args};

pub fn bind(added: &Binder, primitive: Primitive) -> mlua::Result<()> {
    added.add(primitive.name, move |_, shared, args: Variadic<Value>| {
        shared.host.borrow().during_play(primitive.name)?;
        Ok((primitive.new)(&plain_args(&args)?)?)
    })
}
