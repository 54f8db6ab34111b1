//! Tables and rolls as JSON.

use serde::{Serialize, Serializer};

use crate::primitives::table::{Field, RowSpec, TableSet};

#[derive(Serialize)]
pub struct ListJson<'a> {
    pub tables: Vec<TableJson<'a>>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct TableJson<'a> {
    name: &'a str,
    die: Option<&'a str>,
    repeats: bool,
    rows: Vec<RowJson<'a>>,
}

#[derive(Serialize)]
struct RowJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<String>,
    text: &'a str,
    chance: String,
    fields: Fields<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    roll_on: Vec<ReferenceJson<'a>>,
}

#[derive(Serialize)]
struct ReferenceJson<'a> {
    table: &'a str,
    times: String,
}

#[derive(Serialize)]
pub struct RollJson<'a> {
    pub table: &'a str,
    pub total: Option<i64>,
    /// The texts of all the results.
    pub text: String,
    pub results: Vec<ResultJson<'a>>,
}

#[derive(Serialize)]
pub struct ResultJson<'a> {
    pub text: &'a str,
    pub fields: Fields<'a>,
}

/// Fields as an object, in their own order.
pub struct Fields<'a>(pub &'a [(String, Field)]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, field)| {
            let value: serde_json::Value = match *field {
                Field::Integer(number) => number.into(),
                Field::Number(number) => number.into(),
                Field::Bool(truth) => truth.into(),
                Field::Text(_) | Field::Dice(_) => field.to_string().into(),
            };
            (name, value)
        }))
    }
}

impl<'a> TableJson<'a> {
    pub fn new(set: &'a TableSet, index: usize) -> Self {
        let table = &set.tables()[index];
        let rows = table
            .rows
            .iter()
            .zip(set.chances(index))
            .map(|(row, chance)| RowJson::new(row, chance.to_string()));
        Self { name: &table.name, die: table.die.as_deref(), repeats: table.repeats, rows: rows.collect() }
    }
}

impl<'a> RowJson<'a> {
    fn new(row: &'a RowSpec, chance: String) -> Self {
        let roll_on = row.roll_on.iter().map(|reference| ReferenceJson {
            table: &reference.table,
            times: reference.times.as_ref().map_or_else(|| "1".into(), ToString::to_string),
        });
        let (id, roll) = (row.id.as_deref(), row.keys.as_ref().map(ToString::to_string));
        Self { id, roll, text: &row.text, chance, fields: Fields(&row.fields), roll_on: roll_on.collect() }
    }
}
