//! Events, questions, refusals and a playtest's measures.

use mlua::{LuaString, Table, Value};

use super::binder::Binder;
use crate::chance::Answer;
use crate::lua::error::Stop;
use crate::lua::fault::Fault;
use crate::lua::host::Host;
use crate::lua::json::{self, Json};
use crate::lua::outlines::{Measured, Sample};
use crate::lua::raw::fast::{self, Arg, Args, Out};
use crate::lua::talk::{Event, Question};
use crate::lua::texts::Room;
use crate::text::printable;

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("emit", |_, shared, (kind, text, data): (String, LuaString, Value)| {
        let event = Event::new(&kind, text.to_string_lossy()).with(json::from_lua(&data)?);
        shared.host.borrow_mut().emit(event)
    })?;
    host.add("unless_quiet", |lua, _, tell| {
        let front = |host: &mut Host, _: Args| Ok(if host.is_quiet { Out::Nothing } else { Out::Defer });
        Ok(fast::function(lua, front, Some(tell))?)
    })?;
    host.add("columns", |_, shared, rows: Table| {
        let mut room = Room::default();
        let copy = |row: mlua::Result<[LuaString; 2]>| -> Result<_, Fault> {
            let [name, meaning] = row?;
            Ok((room.copy(&name)?, room.copy(&meaning)?))
        };
        let rows = rows.sequence_values().map(copy).collect::<Result<_, _>>()?;
        shared.host.borrow_mut().emit(Event::columns(rows))
    })?;
    host.add("refuse", |_, shared, (message, code): (LuaString, String)| -> Result<(), _> {
        Err(refuse(&mut shared.host.borrow_mut(), &code, &message.to_string_lossy()))
    })?;
    host.fast("refuse", |host, args| match (args.get(1), args.get(2)) {
        (Arg::Text(message), Arg::Text(code)) => Err(refuse(host, code, message)),
        _ => Ok(Out::Defer),
    })?;
    host.add("answer", |_, shared, id: String| {
        Ok(match shared.host.borrow_mut().source.answer(&id)? {
            Some((Answer::Typed(typed), seat)) => (Some("typed"), Some(typed), seat),
            Some((Answer::Skipped, seat)) => (Some("skipped"), None, seat),
            Some((Answer::TimedOut, seat)) => (Some("timeout"), None, seat),
            Some((Answer::LeftToBot, seat)) => (Some("deputy"), None, seat),
            None => (None, None, None),
        })
    })?;
    host.add("ask", |_, shared, Json(question): Json<Question>| -> Result<(), _> {
        let mut host = shared.host.borrow_mut();
        let question = Question { to: host.audience.clone(), ..question.printable() };
        Err(host.latch(Stop::Asks(Box::new(question))))
    })?;
    host.fast("all_answered", |host, args| {
        let (end, count) = (host.answers_taken(), args.integer(1, "The answers")? as usize);
        host.reopens = Some((end.saturating_sub(count), end));
        Ok(Out::Nothing)
    })?;
    host.add("set_audience", |_, shared, names: Option<Table>| {
        let names = names.map(|names| Room::default().copy_list(&names)).transpose()?.unwrap_or_default();
        shared.host.borrow_mut().audience = names;
        Ok(())
    })?;
    host.fast("keep_secret", |host, args| {
        host.has_secret = matches!(args.get(1), Arg::Boolean(true));
        Ok(Out::Nothing)
    })?;
    host.fast("has_secret", |host, _| Ok(Out::Boolean(host.has_secret)))?;
    // A half-finished command's past must still be replayed to its end.
    host.fast("settle", |host, _| match host.source.feed() {
        Some(_) => Ok(Out::Nothing),
        None => Err(host.latch(Stop::Settled)),
    })?;
    host.fast("end_command", |host, _| {
        host.modifiers.clear();
        host.commands_done += 1;
        Ok(Out::Boolean(host.objects.is_heavy()))
    })?;
    host.fast("next_stream", |host, args| {
        if let Some(streams) = &mut host.source.streams {
            host.source.generator = streams.next(args.text(1, "The command")?);
        }
        Ok(Out::Nothing)
    })?;
    host.fast("commands_done", |host, _| Ok(Out::Integer(host.commands_done as i64)))?;
    host.add("sample", |_, shared, (measure, actor, entry): (usize, usize, Table)| {
        let name = entry.get::<Option<String>>("id")?.or(entry.get("name")?).or(entry.get("text")?);
        let name =
            name.ok_or("A metric or a split gives a number, text, true or false, an entry, or nil.")?;
        record(&mut shared.host.borrow_mut(), measure, actor, Measured::Name(name.into()));
        Ok(())
    })?;
    host.fast("sample", sample)
}

fn refuse(host: &mut Host, code: &str, message: &str) -> Fault {
    const LONGEST: usize = 20_000;
    let (answers, message) = (host.answers_taken(), &message[..message.floor_char_boundary(LONGEST)]);
    let reopens =
        host.reopens.filter(|&(_, end)| end == answers && code == "refused").map(|(start, _)| start);
    let (message, to) = (printable(message).into_owned(), host.audience.clone());
    host.latch(Stop::Refused { code: code.into(), message, to, reopens })
}

fn sample(host: &mut Host, args: Args) -> Result<Out, Fault> {
    let value = match args.get(3) {
        Arg::Nil => return Ok(Out::Nothing),
        Arg::Boolean(truth) => Measured::Number(truth.into()),
        Arg::Number(number) if number.is_finite() => Measured::Number(number),
        Arg::Number(number) => return Err(format!("A metric gave {number}, which cannot be counted.").into()),
        Arg::Text(name) => Measured::Name(name.into()),
        Arg::Other => return Ok(Out::Defer),
    };
    record(host, args.integer(1, "The measure")? as usize, args.integer(2, "The actor")? as usize, value);
    Ok(Out::Nothing)
}

fn record(host: &mut Host, measure: usize, actor: usize, value: Measured) {
    host.samples.push(Sample { measure: measure - 1, actor: actor.checked_sub(1), value });
}
