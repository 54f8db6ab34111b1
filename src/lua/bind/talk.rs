//! Events, questions, refusals and a playtest's measures.

use compact_str::CompactString;
use mlua::{Function, LuaString, MultiValue, Table, Value};

use super::Binder;
use crate::chance::{Answer, Mode, Reason};
use crate::lua::fast::{Arg, Args, Out};
use crate::lua::host::{Fault, Host};
use crate::lua::protect::protect;
use crate::lua::{Event, Question, Stop, json};
use crate::text::printable;

/// One value of a metric or a split, for one game.
#[derive(Clone, Debug)]
pub struct Sample {
    /// Metrics are numbered first, then splits.
    pub measure: usize,
    /// Which actor it is of, or `None` for the game as a whole.
    pub actor: Option<usize>,
    pub value: Measured,
}

#[derive(Clone, Debug)]
pub enum Measured {
    Number(f64),
    Name(CompactString),
}

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("emit", |_, shared, (kind, text, data): (String, LuaString, Value)| {
        let event = Event::new(&kind, text.to_string_lossy()).with(json::from_lua(&data)?);
        shared.host.borrow_mut().emit(event)
    })?;
    host.add("columns", |_, shared, rows: Vec<[LuaString; 2]>| {
        shared.host.borrow_mut().emit(Event::columns(
            rows.iter().map(|[a, b]| (a.to_string_lossy(), b.to_string_lossy())).collect(),
        ))
    })?;
    host.add("refuse", |_, shared, (message, code): (LuaString, String)| -> Result<(), _> {
        let message = printable(&message.to_string_lossy()).into_owned();
        Err(shared.host.borrow_mut().latch(Stop::Refused { code, message }))
    })?;
    host.add("answer", |_, shared, id: String| answer(&mut shared.host.borrow_mut(), &id))?;
    host.add("ask", |_, shared, question: Value| -> Result<(), _> {
        let mut question: Question =
            serde_json::from_value(json::from_lua(&question)?).map_err(|error| error.to_string())?;
        let choices = question.options.iter_mut().flat_map(|choice| [&mut choice.id, &mut choice.text]);
        choices.chain([&mut question.text]).for_each(|text| *text = printable(text).into_owned());
        Err(shared.host.borrow_mut().latch(Stop::Asks(Box::new(question))))
    })?;
    host.fast("stop_at", |host, args| Err(host.latch(Stop::Reached(args.text(1, "The band")?.into()))))?;
    host.add("without_chance", |lua, shared, (action, args): (Function, MultiValue)| {
        let mode = std::mem::take(&mut shared.host.borrow_mut().source.mode);
        let before = shared.host.borrow().events.len();
        let result = protect::<()>(lua, shared, &action, args);
        let mut host = shared.host.borrow_mut();
        host.source.mode = mode;
        let answers = host.source.feed().map_or(0, |feed| feed.steps_taken);
        host.events[before..].iter_mut().for_each(|event| event.0 = answers);
        result.map_err(|stop| host.latch(stop))
    })?;
    host.add("engine_commands", |_, shared, ()| Ok(shared.host.borrow().engine_commands.clone()))?;
    host.add("is_engine_command", |_, shared, word: String| {
        Ok(shared.host.borrow().engine_commands.contains(&&*word))
    })?;
    host.add("sample", |_, shared, (measure, actor, entry): (usize, usize, Table)| {
        let name = entry.get::<Option<String>>("id")?.or(entry.get("name")?).or(entry.get("text")?);
        let name =
            name.ok_or("A metric or a split gives a number, text, true or false, an entry, or nil.")?;
        record(&mut shared.host.borrow_mut(), measure, actor, Measured::Name(name.into()));
        Ok(())
    })?;
    host.fast("sample", sample)
}

fn answer(host: &mut Host, id: &str) -> Result<(Option<&'static str>, Option<String>), Fault> {
    let recorded = match &mut host.source.mode {
        Mode::Fed(feed) => feed.answer(id),
        Mode::Closed => Err(Reason::Closed),
        Mode::Sampling | Mode::Exploring(_) => Ok(None),
    };
    Ok(match recorded.map_err(|reason| host.source.halt(reason))? {
        Some(Answer::Typed(typed)) => (Some("typed"), Some(typed)),
        Some(Answer::Skipped) => (Some("skipped"), None),
        Some(Answer::TimedOut) => (Some("timeout"), None),
        None => (None, None),
    })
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
