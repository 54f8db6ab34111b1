//! Foundry VTT's RollTable JSON, from version 0.6 to 13.

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::draft::Draft;
use super::source::{Lines, Source};
use super::{ImportError, MOST_ROWS, MOST_TABLES, cell, html, list, nedb};
use crate::primitives::dice::Expr;
use crate::primitives::table::{Keys, Reference, RowSpec};
use crate::text::excerpt;

/// How many lists and wrappers can stand around a table.
const MOST_WRAPPERS: usize = 8;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(rename = "_id")]
    id: Option<Value>,
    name: Option<Value>,
    formula: Option<Value>,
    replacement: Option<Value>,
    #[serde(borrow, alias = "entries")]
    results: Option<&'a RawValue>,
    /// The tables of an adventure or an exported compendium.
    #[serde(borrow)]
    tables: Option<&'a RawValue>,
    #[serde(borrow)]
    items: Option<&'a RawValue>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// 0, 1 and 2 until version 11; "text", "document" and "pack" since.
    #[serde(rename = "type")]
    kind: Option<Value>,
    text: Option<Value>,
    name: Option<Value>,
    description: Option<Value>,
    weight: Option<Value>,
    range: Option<Value>,
    range_l: Option<Value>,
    range_h: Option<Value>,
    // What the row links to: until version 9, from 10 to 12, and since 13.
    collection: Option<String>,
    result_id: Option<String>,
    document_collection: Option<String>,
    document_id: Option<String>,
    document_uuid: Option<String>,
}

struct Reader<'a, 's> {
    json: &'a str,
    lines: Lines<'a>,
    source: &'s mut Source,
    tables: Vec<(u32, Document<'a>, Vec<&'a RawValue>)>,
    ids: FxHashSet<String>,
}

pub fn read(json: &str, source: &mut Source) -> Result<Vec<Draft>, ImportError> {
    let mut reader = Reader {
        json,
        lines: Lines::new(json.as_bytes()),
        source,
        tables: Vec::new(),
        ids: FxHashSet::default(),
    };
    // A compendium's .db file has one document on each line.
    let values = serde_json::Deserializer::from_str(json).into_iter().take(MOST_ROWS + 1);
    let values: Vec<_> = values.collect::<Result<_, _>>().map_err(|error| {
        reader.source.refuse(error.line() as u32, format!("the file is not valid JSON: {error}."))
    })?;
    if values.len() > MOST_ROWS {
        return Err(reader.source.too_many("lines", MOST_ROWS));
    }
    nedb::current(values).into_iter().try_for_each(|value| reader.gather(value, 0))?;
    if reader.tables.iter().map(|(.., results)| results.len()).sum::<usize>() > MOST_ROWS {
        return Err(reader.source.too_many("rows", MOST_ROWS));
    }
    std::mem::take(&mut reader.tables)
        .into_iter()
        .map(|(line, table, results)| reader.table(line, table, &results))
        .collect()
}

/// A string, or a number as it is written.
fn words(value: Option<&Value>) -> Cow<'_, str> {
    match value {
        Some(Value::String(text)) => text.trim().into(),
        None | Some(Value::Null) => "".into(),
        Some(other) => other.to_string().into(),
    }
}

impl<'a> Reader<'a, '_> {
    fn line_of(&mut self, value: &RawValue) -> u32 {
        self.lines.at(value.get().as_ptr().addr() - self.json.as_ptr().addr())
    }

    fn parse<T: Deserialize<'a>>(&mut self, value: &'a RawValue) -> Result<T, ImportError> {
        serde_json::from_str(value.get()).map_err(|error| {
            let line = self.line_of(value) + error.line().saturating_sub(1) as u32;
            let cause = error.to_string();
            self.source.refuse(
                line,
                format!(
                    "this is not as Foundry writes a table: {}.",
                    cause.split(" at line ").next().unwrap_or_default()
                ),
            )
        })
    }

    fn list(&mut self, value: &'a RawValue) -> Result<Vec<&'a RawValue>, ImportError> {
        self.parse(value)
    }

    /// Finds the tables in a value.
    fn gather(&mut self, value: &'a RawValue, depth: usize) -> Result<(), ImportError> {
        let inner = match value.get().as_bytes()[0] {
            _ if depth > MOST_WRAPPERS => {
                return Err(self.source.too_many("lists around a table", MOST_WRAPPERS));
            }
            _ if self.tables.len() > MOST_TABLES => return Err(self.source.too_many("tables", MOST_TABLES)),
            b'[' => self.list(value)?,
            b'{' => {
                let document: Document = self.parse(value)?;
                match document
                    .results
                    .filter(|results| results.get().starts_with('[') || document.formula.is_some())
                {
                    Some(results) => {
                        let (line, results) = (self.line_of(value), self.list(results)?);
                        self.ids.insert(words(document.id.as_ref()).into_owned());
                        self.tables.push((line, document, results));
                        Vec::new()
                    }
                    None => document.tables.into_iter().chain(document.items).collect(),
                }
            }
            _ => Vec::new(),
        };
        inner.into_iter().try_for_each(|value| self.gather(value, depth + 1))
    }

    fn table(&mut self, line: u32, table: Document, results: &[&'a RawValue]) -> Result<Draft, ImportError> {
        let rows = results.iter().map(|result| self.row(result)).collect::<Result<Vec<_>, _>>()?;
        let name = words(table.name.as_ref());
        let is_id = |row: &RowSpec| {
            row.keys.is_none()
                && row.text.len() == 16
                && row.text.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        if rows.is_empty() {
            self.source.warn(
                line,
                format_args!("the table \"{}\" has no results, and was left out.", excerpt(&name)),
            );
        } else if table.id.is_some() && rows.iter().all(is_id) {
            return Err(self.source.refuse(line, "the table holds only the ids of its results. In Foundry, right-click the table and choose Export Data."));
        }
        let mut draft = Draft::new(rows, self.source.place(line));
        draft.spec.name = name.into_owned();
        draft.spec.repeats =
            !["false", "0"].contains(&words(table.replacement.as_ref()).to_lowercase().as_str());
        draft.anchor = table.id.map(|id| words(Some(&id)).into_owned());
        let formula = words(table.formula.as_ref());
        match Expr::parse(&formula) {
            _ if formula.is_empty() => {}
            Ok(_) if draft.is_keyed() => draft.spec.die = Some(formula.into_owned()),
            Ok(_) => draft.offer_die(Some(&formula.into_owned())),
            Err(error) => {
                let cause = format!(
                    "the formula \"{}\" cannot be rolled here, so the ranges choose the die: {error}",
                    excerpt(&formula)
                );
                self.source.warn(line, cause);
            }
        }
        Ok(draft)
    }

    fn row(&mut self, value: &'a RawValue) -> Result<RowSpec, ImportError> {
        let line = self.line_of(value);
        let entry = if value.get().starts_with('{') {
            self.parse(value)?
        } else {
            Entry { text: self.parse(value)?, ..Entry::default() }
        };
        let [text, name, description] =
            [&entry.text, &entry.name, &entry.description].map(|text| html::to_text(&words(text.as_ref())));
        let name = if text.is_empty() { name } else { text };
        let target = self.linked_table(&entry, &name);
        let text = match () {
            () if description.is_empty() || description == name => name,
            () if name.is_empty() || target.is_some() => description,
            () => format!("{name}: {description}"),
        };
        let mut row = list::row(None, "", line, self.source);
        row.roll_on.extend(target.map(|table| Reference { table, times: None }));
        self.set_text(&mut row, &text);
        if row.text.is_empty() && row.roll_on.is_empty() {
            self.source.warn(line, "the result has no text, name or description.");
        }
        let range = match &entry.range {
            Some(Value::Array(ends)) => {
                ends.iter().map(|end| words(Some(end))).filter(|end| !end.is_empty()).collect()
            }
            Some(range) => vec![words(Some(range))],
            None => {
                [&entry.range_l, &entry.range_h].into_iter().flatten().map(|end| words(Some(end))).collect()
            }
        };
        row.keys =
            match range.iter().map(|end| cell::weight(end, false)).collect::<Option<Vec<_>>>().as_deref() {
                Some(&[low, high]) if low <= high && low.fract() == 0.0 && high.fract() == 0.0 => {
                    Some(Keys::range(low as i64, high as i64))
                }
                Some([]) => None,
                _ => Some(Keys::parse(&range.join("-")).map_err(|error| {
                    self.source.refuse(line, format!("in the row {}, {error}", row.label()))
                })?),
            };
        let weight = words(entry.weight.as_ref());
        if row.keys.is_none() && !weight.is_empty() {
            let refusal =
                || self.source.refuse(line, format!("the weight \"{}\" is not a number.", excerpt(&weight)));
            row.weight =
                Some(cell::weight(&weight, false).ok_or_else(refusal)?).filter(|&weight| weight != 1.0);
        }
        Ok(row)
    }

    /// The id of the table that a row links to or, if the file lacks that id, its name.
    fn linked_table(&self, entry: &Entry, name: &str) -> Option<String> {
        if ["0", "text"].contains(&&*words(entry.kind.as_ref())) {
            return None;
        }
        let holder = [&entry.document_uuid, &entry.document_collection, &entry.collection]
            .into_iter()
            .flatten()
            .next()?;
        let id = [&entry.document_uuid, &entry.document_id, &entry.result_id].into_iter().flatten().next();
        self.table_at(holder, id.map_or("", String::as_str), name)
    }

    /// `holder` is a kind of document, a compendium, or a whole UUID.
    fn table_at(&self, holder: &str, id: &str, name: &str) -> Option<String> {
        let id = id.rsplit('.').next().unwrap_or(id);
        if !id.is_empty() && self.ids.contains(id) {
            return Some(id.to_owned());
        }
        let parts: Vec<_> = holder.split('.').collect();
        let is_other =
            ["Item", "Actor", "JournalEntry", "Macro", "Scene"].iter().any(|kind| parts.contains(kind));
        let pack = parts
            .get(if parts[0] == "Compendium" { 2 } else { 1 })
            .copied()
            .unwrap_or_default()
            .to_lowercase();
        let is_table = parts.contains(&"RollTable")
            || (!is_other && (pack.contains("tables") || pack.ends_with("table")));
        is_table.then(|| if name.is_empty() { id } else { name }.to_owned())
    }

    /// Replaces each link, such as `@UUID[RollTable.abc]{Gems}`, by its label, and follows those to tables.
    fn set_text(&self, row: &mut RowSpec, text: &str) {
        let mut pieces = text.split('@');
        row.text = pieces.next().unwrap_or_default().to_owned();
        let mut linked = Vec::new();
        for piece in pieces {
            let link = piece
                .split_once('[')
                .filter(|(kind, _)| !kind.is_empty() && kind.chars().all(char::is_alphabetic));
            let Some((kind, (target, after))) =
                link.and_then(|(kind, rest)| Some((kind, rest.split_once(']')?)))
            else {
                row.text.extend(["@", piece]);
                continue;
            };
            let (label, after) = after
                .strip_prefix('{')
                .and_then(|rest| rest.split_once('}'))
                .unwrap_or((target.rsplit('.').next().unwrap_or(target), after));
            let holder = if kind == "UUID" { target.to_owned() } else { format!("{kind}.{target}") };
            linked
                .extend(self.table_at(&holder, target, label).map(|table| Reference { table, times: None }));
            row.text.extend([label, after]);
        }
        // "Roll twice on Gems" says more than its link does.
        if !linked.is_empty() && !super::references::might_refer(&row.text) {
            row.roll_on.extend(linked);
        }
    }
}
