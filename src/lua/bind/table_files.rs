//! From a mod's table files into Lua.

use std::path::Path;

use mlua::{Lua, LuaString, Table};
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::binder::Binder;
use super::loading::{read, warn};
use super::tables::field_to_lua;
use crate::lua::fault::Fault;
use crate::lua::shared::Shared;
use crate::mods::Mod;
use crate::primitives::dice::Expr;
use crate::primitives::table::{
    ImportError, Keys, RowSpec, TableSet, TableSpec, is_table_file, is_workbook, name_key,
};

pub fn bind(host: &Binder) -> mlua::Result<()> {
    host.add("read_tables", |lua, shared, args| shared.guard.unmetered(|| read_file(lua, shared, args)))?;
    host.add("stray_table", |_, shared, (index, file): (usize, String)| {
        let shown = shared.host.borrow().mods[index].shown(&file);
        if (is_spreadsheet(&file) || is_workbook(&file)) && !shared.files.borrow().0.contains_key(&shown) {
            warn(shared, format!("{shown} is not loaded. Put it in a folder that is named after its game."));
        }
        Ok(())
    })
}

/// Other kinds of file are as likely to be notes as tables.
fn is_spreadsheet(file: &str) -> bool {
    Path::new(file)
        .extension()
        .is_some_and(|kind| kind.eq_ignore_ascii_case("csv") || kind.eq_ignore_ascii_case("tsv"))
}

/// How likely each row is beside an average row, unless a plain die makes them all alike.
fn shares(table: &TableSpec) -> Option<Vec<f64>> {
    let sides = table.die.as_deref()?.trim_start_matches('1').strip_prefix('d');
    let has_one_face =
        |row: &RowSpec| matches!(row.keys.as_ref().map(Keys::spans), Some([(low, high)]) if low == high);
    if sides.is_some_and(|sides| sides.parse::<u64>().is_ok()) && table.rows.iter().all(has_one_face) {
        return None;
    }
    let bare = |row: &RowSpec| RowSpec { keys: row.keys.clone(), weight: row.weight, ..RowSpec::default() };
    let rows = table.rows.iter().map(bare).collect();
    let (set, _) = TableSet::build(vec![TableSpec { die: table.die.clone(), rows, ..TableSpec::default() }]);
    let mut chances: Vec<f64> = set.chances(0).iter().map(|chance| chance.to_f64().unwrap_or(0.0)).collect();
    // A row that takes a modifier to reach is as rare as any, and not lost.
    let least = chances.iter().copied().filter(|&chance| chance > 0.0).reduce(f64::min)?;
    for (chance, _) in chances.iter_mut().zip(&table.rows).filter(|(_, row)| row.keys.is_some()) {
        *chance = chance.max(least);
    }
    let mean = chances.iter().sum::<f64>() / chances.len() as f64;
    let share = |&chance: &f64| if chance > 0.0 { (chance / mean).max(1e-6) } else { 0.0 };
    set.tables()[0].rows.iter().any(|row| row.keys.is_some()).then(|| chances.iter().map(share).collect())
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// Lua's strings for the names of fields. To make one again for each row is a search among all its texts.
#[derive(Default)]
struct Names<'a>(FxHashMap<&'a str, LuaString>);

impl<'a> Names<'a> {
    fn of(&mut self, lua: &Lua, name: &'a str) -> mlua::Result<&LuaString> {
        if !self.0.contains_key(name) {
            self.0.insert(name, lua.create_string(name)?);
        }
        Ok(&self.0[name])
    }
}

fn row_to_lua<'a>(lua: &Lua, row: &'a RowSpec, names: &mut Names<'a>) -> mlua::Result<Table> {
    let made = lua.create_table_with_capacity(0, 2 + row.fields.len())?;
    for (name, field) in &row.fields {
        // A column must not pass for one of the fields that the engine reads.
        let is_reserved =
            matches!(name.as_str(), "roll" | "when" | "times" | "text" | "id" | "weight" | "roll_on");
        match field_to_lua(lua, field)? {
            value if is_reserved => made.raw_set(format!("{name}_"), value)?,
            value => made.raw_set(names.of(lua, name)?, value)?,
        }
    }
    made.raw_set(names.of(lua, "text")?, row.text.as_str())?;
    row.id.as_deref().map_or(Ok(()), |id| made.raw_set("id", id))?;
    row.keys.as_ref().map_or(Ok(()), |keys| made.raw_set("roll", keys.to_string()))?;
    row.weight.map_or(Ok(()), |weight| made.raw_set(names.of(lua, "weight")?, weight))?;
    if !row.roll_on.is_empty() {
        let list = lua.create_table()?;
        for reference in &row.roll_on {
            let pair = lua.create_sequence_from([reference.table.as_str()])?;
            pair.raw_set("times", reference.times.as_ref().map(Expr::to_string))?;
            list.raw_push(pair)?;
        }
        made.raw_set("roll_on", list)?;
    }
    Ok(made)
}

/// Whether a workbook is left to the CSV that was exported from it, and what to say if that loses anything.
fn is_superseded(shared: &Shared, found: &Mod, file: &str) -> bool {
    let is_export = |other: &&String| {
        is_spreadsheet(other) && Path::new(other).with_extension("") == Path::new(file).with_extension("")
    };
    let Some(export) = found.files.iter().find(is_export) else {
        if !is_table_file(file) {
            warn(
                shared,
                format!("{} is not loaded. In your spreadsheet, save it as .xlsx.", found.shown(file)),
            );
        }
        return !is_table_file(file);
    };
    // Only looking at a file does not make it part of the game.
    let copy = found.unread();
    let rows = |file: &str| {
        let tables = copy.tables_in(file, &copy.read(file).ok()?, "").ok()?.tables;
        Some(
            tables
                .into_iter()
                .flat_map(|table| table.rows)
                .map(|row| (row.text, row.keys, row.fields.len()))
                .collect::<Vec<_>>(),
        )
    };
    if rows(file).is_some_and(|own| Some(own) != rows(export)) {
        let (file, export) = (found.shown(file), found.shown(export));
        warn(
            shared,
            format!("{file} is not loaded, since {export} stands in for it, but they differ. Keep one."),
        );
    }
    true
}

/// With a `wanted` name, the one table that Lua asks for. Without, all those of a file that no Lua has read.
/// The tables of other files that they roll on come second.
fn read_file(
    lua: &Lua,
    shared: &Shared,
    (index, file, wanted, layouts): (usize, String, Option<String>, Option<String>),
) -> Result<(Vec<Table>, Vec<Table>), Fault> {
    let mods = shared.host.borrow().mods.clone();
    let found = &mods[index];
    let is_claimed = shared.files.borrow().0.contains_key(&found.shown(&file));
    if wanted.is_none() && (is_claimed || (is_workbook(&file) && is_superseded(shared, found, &file))) {
        return Ok(Default::default());
    }
    let (shown, bytes) = read(shared, index, &file)?;
    let mut imported = match found.tables_in(&file, &bytes, layouts.as_deref().unwrap_or_default()) {
        Err(ImportError::NoTables { .. })
            if wanted.is_none() && !is_spreadsheet(&file) && !is_workbook(&file) =>
        {
            found.pass_over(&file);
            return Ok(Default::default());
        }
        result => result.map_err(|error| error.to_string())?,
    };
    // A file that another links to is read twice.
    imported.warnings.retain(|warning| !shared.host.borrow().warnings.contains(warning));
    imported.warnings.drain(..).for_each(|warning| warn(shared, warning));
    let is_alone = imported.tables.len() == 1;
    if let (Some(wanted), false) = (wanted, is_alone) {
        let names: Vec<&str> = imported.tables.iter().map(|table| table.name.as_str()).collect();
        let missing =
            format!("{shown} has no table \"{wanted}\". Set `name` to one of: {}.", names.join(", "));
        let is_wanted = |table: &TableSpec| name_key(&table.name) == name_key(&wanted);
        let at = imported.tables.iter().position(is_wanted).ok_or(missing)?;
        // Those that it rolls on come along.
        let (set, _) = TableSet::build(imported.tables.clone());
        imported
            .linked
            .extend(set.reachable_from(at)[1..].iter().map(|&other| imported.tables[other].clone()));
        imported.tables = vec![imported.tables.swap_remove(at)];
    }
    let stem = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
    let convert = |table: &TableSpec, is_alone: bool| -> mlua::Result<Table> {
        let made = lua.create_table_from([
            ("stem", slug(&stem)),
            ("id", slug(if is_alone { &stem } else { &table.name })),
            ("name", table.name.clone()),
            ("file", table.place.file.to_string()),
        ])?;
        made.raw_set("line", table.place.line)?;
        made.raw_set("die", table.die.as_deref())?;
        made.raw_set("shares", shares(table))?;
        made.raw_set("repeats", table.repeats)?;
        let rows = lua.create_table_with_capacity(table.rows.len(), 0)?;
        let mut names = Names::default();
        table.rows.iter().try_for_each(|row| rows.raw_push(row_to_lua(lua, row, &mut names)?))?;
        made.raw_set("rows", rows)?;
        made.raw_set("lines", lua.create_sequence_from(table.rows.iter().map(|row| row.place.line))?)?;
        made.raw_set("bare_dice", lua.create_sequence_from(table.rows.iter().map(|row| row.bare_dice))?)?;
        Ok(made)
    };
    let own = imported.tables.iter().map(|table| convert(table, is_alone)).collect::<Result<_, _>>()?;
    Ok((own, imported.linked.iter().map(|table| convert(table, false)).collect::<Result<_, _>>()?))
}
