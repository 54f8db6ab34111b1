//! Between a table as Lua holds it and as the host lays it out.

use std::path::Path;

use mlua::{Lua, Table, Value};
use rustc_hash::FxHashMap;

use super::binder::{Binder, place_of};
use super::loading::{mistake, warn};
use crate::lua::fault::Fault;
use crate::lua::json;
use crate::lua::raw::tables::plain_fields;
use crate::lua::shared::Shared;
use crate::lua::tables::Tables;
use crate::lua::texts::Room;
use crate::primitives::dice::Expr;
use crate::primitives::table::{
    Field, Keys, Place, ProblemKind, Reference, RowSpec, TableSet, TableSpec, is_table_file, name_key,
};

/// In all the tables of a game.
const MOST_TEXT_BYTES: usize = 128 << 20;

/// For each table that another can lead to.
const LINK_BYTES: usize = 32;

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("covers", |_, _, (keys, face): (String, i64)| {
        Ok(Keys::parse(&keys).is_ok_and(|keys| keys.contains(face)))
    })?;
    host.add("build_tables", build)
}

fn scalar_text(value: &Value) -> mlua::Result<String> {
    value.as_string().map_or_else(|| value.to_string(), |text| Ok(text.to_string_lossy()))
}

fn references(value: &Value, times: Option<&Expr>, room: &mut Room) -> Result<Vec<Reference>, Fault> {
    let wrong = "`roll_on` is a table's id, or a list of ids, each of which may be { \"id\", times = 2 }";
    let mut one = |value: &Value| -> Result<Reference, Fault> {
        let (name, own) = match value {
            Value::Table(pair) => (pair.get(1)?, pair.get::<Option<Value>>("times")?),
            name => (name.clone(), None),
        };
        let times = own.map(|own| parse_times(&own)).transpose()?.or(times.cloned());
        Ok(Reference { table: room.copy(name.as_string().ok_or(wrong)?)?, times })
    };
    match value {
        Value::Table(list) if list.get::<Value>("times")?.is_nil() => {
            json::unfrozen(list).sequence_values().map(|value| one(&value?)).collect()
        }
        single => Ok(vec![one(single)?]),
    }
}

fn parse_times(times: &Value) -> Result<Expr, Fault> {
    Ok(Expr::parse(&scalar_text(times)?).map_err(|error| format!("`times` is a number or dice: {error}"))?)
}

/// `row` is not frozen. `texts` says which of its fields never hold dice.
fn read_row(
    lua: &Lua,
    row: &Table,
    texts: &FxHashMap<String, bool>,
    spec: &mut RowSpec,
    room: &mut Room,
) -> Result<(), Fault> {
    let (mut roll_on, mut times) = (None, None);
    for (name, value) in plain_fields(lua, row, room)? {
        match (name.as_str(), value) {
            ("when", _) => spec.conditional = true,
            ("roll_on", _) => roll_on = Some(row.raw_get::<Value>(name)?),
            ("times", _) => times = Some(parse_times(&row.raw_get(name)?)?),
            ("text", Some(Field::Text(text))) => spec.text = text,
            ("text", Some(text)) => spec.text = text.to_string(),
            ("id", Some(id)) => spec.id = Some(id.to_string()),
            ("roll", Some(keys)) => {
                let keys = Keys::parse(&keys.to_string());
                spec.keys = Some(keys.map_err(|error| format!("`roll` is wrong: {error}"))?);
            }
            ("weight", Some(Field::Integer(weight))) => spec.weight = Some(weight as f64),
            ("weight", Some(Field::Number(weight))) => spec.weight = Some(weight),
            ("weight", _) => return Err("`weight` must be a number".into()),
            (_, Some(Field::Text(text))) if texts.get(&name) != Some(&true) => {
                spec.fields.push((name, Field::from_text(&text)));
            }
            (_, Some(value)) => spec.fields.push((name, value)),
            (_, None) => {}
        }
    }
    // Dice are rolled in the order of the fields, and Lua's own order changes from run to run.
    spec.fields.sort_by(|a, b| a.0.cmp(&b.0));
    if spec.text.is_empty()
        && let Some((_, Field::Text(name))) = spec.fields.iter().find(|(name, _)| name == "name")
    {
        spec.text = name.clone();
    }
    match roll_on {
        Some(roll_on) => spec.roll_on = references(&roll_on, times.as_ref(), room)?,
        None if times.is_some() => return Err("`times` needs `roll_on`, to say which table".into()),
        None => {}
    }
    Ok(())
}

struct Origin {
    title: Option<String>,
    is_imported: bool,
    is_broken: bool,
    keys: Vec<String>,
}

/// Reads one row's place after another. Most share a whole place or its file with the row before.
#[derive(Default)]
struct PlaceReader {
    last: Option<(Table, Value)>,
    place: Place,
    has_bare_dice: bool,
}

impl PlaceReader {
    fn read(&mut self, place: Table) -> mlua::Result<()> {
        if self.last.as_ref().is_some_and(|(last, _)| last.to_pointer() == place.to_pointer()) {
            return Ok(());
        }
        let file: Value = place.raw_get("file")?;
        if self.last.as_ref().is_some_and(|(_, last)| last.to_pointer() == file.to_pointer()) {
            self.place.line = place.raw_get("line")?;
        } else {
            self.place = place_of(&place)?;
        }
        self.has_bare_dice = place.raw_get("bare_dice")?;
        self.last = Some((place, file));
        Ok(())
    }
}

fn read_table(
    lua: &Lua,
    shared: &Shared,
    table: &Table,
    places: &Table,
    room: &mut Room,
) -> Result<(TableSpec, Origin), Fault> {
    let (name, repeats): (String, bool) = (table.raw_get("id")?, table.raw_get("repeats")?);
    let (texts, row_keys): (_, Table) = (table.raw_get("texts")?, table.raw_get("keys")?);
    let mut source = Origin {
        title: table.raw_get("title")?,
        is_imported: table.raw_get("is_imported")?,
        is_broken: table.raw_get("is_broken")?,
        keys: Vec::new(),
    };
    let (written, contents): (Table, Table) = (table.raw_get("rows")?, table.raw_get("contents")?);
    let (mut rows, mut reader) = (Vec::with_capacity(written.raw_len()), PlaceReader::default());
    let (before, tail): (usize, Option<(Table, Table)>) = match table.raw_get::<Option<Table>>("tail")? {
        Some(tail) => (tail.raw_get("before")?, Some((tail.raw_get("rows")?, tail.raw_get("places")?))),
        None => (0, None),
    };
    for (at, row) in (1..).zip(written.sequence_values::<Table>()) {
        let row = row?;
        let (held, place): (Option<Table>, _) = match tail.as_ref().filter(|_| at > before) {
            Some((rows, places)) => (rows.raw_get(at - before)?, places.raw_get(at - before)?),
            None => (contents.raw_get(&row)?, places.raw_get(&row)?),
        };
        reader.read(place)?;
        let mut spec =
            RowSpec { place: reader.place.clone(), bare_dice: reader.has_bare_dice, ..RowSpec::default() };
        let read = read_row(lua, held.as_ref().unwrap_or(&row), &texts, &mut spec, room);
        if let (Err(fault), false) = (read, source.is_broken) {
            let key: String = row_keys.raw_get(&row)?;
            let message =
                format!("In the entry \"{key}\" of {name}: {}.", fault.into_message().trim_end_matches('.'));
            mistake(shared, spec.place.clone(), message, Some(&key));
            source.is_broken = true;
        }
        if !repeats && !source.is_broken {
            source.keys.push(room.copy(&row_keys.raw_get(&row)?)?);
        }
        rows.push(spec);
    }
    let retired =
        table.raw_get::<Vec<String>>("retired")?.iter().filter_map(|keys| Keys::parse(keys).ok()).collect();
    let (die, place) = (table.raw_get("die")?, place_of(&table.raw_get("place")?)?);
    Ok((TableSpec { name, die, rows, repeats, retired, place }, source))
}

/// A file's table goes by the file's name in a game, while other files know it by its title.
fn follow_titles(specs: &mut [TableSpec], sources: &[Origin]) {
    let titles = sources
        .iter()
        .zip(&*specs)
        .filter_map(|(source, spec)| Some((name_key(source.title.as_ref()?), spec.name.clone())));
    let mut ids: FxHashMap<String, String> = titles.collect();
    ids.retain(|title, _| !specs.iter().any(|spec| name_key(&spec.name) == *title));
    for row in specs.iter_mut().flat_map(|spec| &mut spec.rows).filter(|_| !ids.is_empty()) {
        row.rename_tables(|name| ids.get(&name_key(name)).cloned());
    }
}

fn build(
    lua: &Lua,
    shared: &Shared,
    (tables, places, is_in_play): (Vec<Table>, Table, bool),
) -> Result<Value, Fault> {
    let mut room = Room(MOST_TEXT_BYTES);
    let read = tables.iter().map(|table| read_table(lua, shared, table, &places, &mut room));
    let (mut specs, sources): (Vec<_>, Vec<_>) = read.collect::<Result<_, _>>()?;
    follow_titles(&mut specs, &sources);
    let (set, problems) = TableSet::build(specs);
    for problem in problems.into_iter().filter(|problem| !sources[problem.table].is_broken) {
        let is_from_file =
            sources[problem.table].is_imported || is_table_file(Path::new(&*problem.place.file));
        match problem.kind {
            // In Lua these are on purpose: a row that joins by weight, one that takes a modifier to reach,
            // and a table left for other mods to fill.
            ProblemKind::Unkeyed | ProblemKind::Empty if !sources[problem.table].is_imported => {}
            ProblemKind::Unreachable if !is_from_file => {}
            ProblemKind::MissingInText => warn(shared, problem.to_string()),
            kind if is_from_file && !kind.is_fatal() => warn(shared, problem.to_string()),
            _ => mistake(shared, problem.place, problem.message.replacen("in the", "In the", 1), None),
        }
    }
    let has_conditions: Vec<bool> =
        set.tables().iter().map(|table| table.rows.iter().any(|row| row.conditional)).collect();
    let built = lua.create_table()?;
    for table in 0..set.tables().len() {
        let reachable = set.reachable_from(table);
        room.take(LINK_BYTES * reachable.len()).map_err(|_| "Too many tables lead to too many others.")?;
        let is_plain = !reachable.iter().any(|&inner| has_conditions[inner]);
        let inner = reachable.iter().filter(|&&inner| inner != table).map(|inner| inner + 1);
        let described = lua.create_table_from([("inner", lua.create_sequence_from(inner)?)])?;
        described.raw_set("is_plain", is_plain)?;
        built.raw_push(described)?;
    }
    if is_in_play {
        shared.host.borrow_mut().tables =
            Tables::new(set, sources.into_iter().map(|source| source.keys).collect());
    }
    Ok(Value::Table(built))
}
