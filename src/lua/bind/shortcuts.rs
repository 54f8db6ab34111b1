//! Fronts for functions of the API, which deal with a playtest's commonest calls and pass on the rest.

use mlua::Function;

use super::Binder;
use crate::lua::fast::{self, Args, Out};
use crate::lua::host::{Fault, Host};

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("quick_pick", |lua, _, rest: Function| Ok(fast::picker(lua, rest)?))?;
    host.add("only_for_functions", |lua, _, rest: Function| Ok(fast::function(lua, skip_words, Some(rest))?))
}

fn skip_words(_: &mut Host, args: Args) -> Result<Out, Fault> {
    Ok(if args.is_function(1) { Out::Defer } else { Out::Nothing })
}
