//! JSON that is parsed one level at a time, so that each value knows its line and objects keep their order.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::import::input::{Input, MOST_ROWS, Result};

/// How many lists and objects can stand around a table.
pub const MOST_DEPTH: usize = 30;

/// A value as it is written. One that is missing is `null`.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a str);

#[derive(Default)]
pub struct Object<'a>(pub BTreeMap<String, &'a RawValue>);

/// The values in a file. A Foundry pack has one on each line.
pub fn values<'a>(text: &'a str, input: &Input) -> Result<Vec<Json<'a>>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().take(MOST_ROWS + 1);
    let values: serde_json::Result<Vec<_>> = values.map(|value| Ok(Json(value?.get()))).collect();
    let values =
        values.map_err(|it| input.refuse(it.line() as u32, format!("it is not valid JSON: {it}.")))?;
    input.limit(None, values.len(), MOST_ROWS, "lines").map(|()| values)
}

impl<'a> Json<'a> {
    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    fn parse<T: serde::Deserialize<'a>>(self, opening: char) -> Option<T> {
        self.0.starts_with(opening).then(|| serde_json::from_str(self.0).ok())?
    }

    pub fn object(self) -> Object<'a> {
        Object(self.parse('{').unwrap_or_default())
    }

    pub fn items(self) -> Vec<Self> {
        self.parse::<Vec<&RawValue>>('[').into_iter().flatten().map(|item| Self(item.get())).collect()
    }

    /// A string, or any other value as it is written. `null` is blank.
    pub fn text(self) -> String {
        self.parse::<String>('"').as_deref().unwrap_or(if self.is_null() { "" } else { self.0 }).trim().into()
    }
}

impl<'a> Object<'a> {
    /// The first member that is there and not `null`, of names with commas between them.
    pub fn get(&self, names: &str) -> Json<'a> {
        let mut found = names.split(", ").filter_map(|name| Some(Json(self.0.get(name)?.get())));
        found.find(|value| !value.is_null()).unwrap_or(Json("null"))
    }

    pub fn text(&self, names: &str) -> String {
        self.get(names).text()
    }
}
