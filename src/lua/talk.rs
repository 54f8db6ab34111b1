//! What rules tell players, and what they ask them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::text::printable;

/// Something that happened. `text` tells all of it, so a program may ignore kinds that it does not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Such as `text`, `roll`, `draw` or `outcome`.
    #[serde(rename = "type")]
    pub kind: String,
    /// The event in words, free of control characters.
    pub text: String,
    /// The names of those who may know of it, besides the GM. With none, everybody may.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<String>,
    /// The same as data. The fields depend on the kind.
    #[serde(flatten)]
    pub data: Map<String, Value>,
}

impl Event {
    /// An event that is only words.
    pub fn new(kind: &str, text: impl AsRef<str>) -> Self {
        Self {
            kind: kind.into(),
            text: printable(text.as_ref()).into_owned(),
            to: Vec::new(),
            data: Map::new(),
        }
    }

    /// Adds the fields of a JSON object.
    pub fn with(mut self, data: Value) -> Self {
        if let Value::Object(data) = data {
            self.data.extend(data);
        }
        self
    }

    /// About how many bytes it holds.
    pub(crate) fn size(&self) -> usize {
        let audience: usize = self.to.iter().map(|name| 8 + name.len()).sum();
        self.text.len() + audience + self.data.values().map(rough_size).sum::<usize>()
    }

    /// Names beside what they mean, as `help` lists commands.
    pub fn columns(rows: Vec<(String, String)>) -> Self {
        let rows: Vec<_> = rows.iter().map(|(name, meaning)| (printable(name), printable(meaning))).collect();
        let lines: Vec<String> = rows.iter().map(|(name, meaning)| format!("{name}  {meaning}")).collect();
        Self::new("columns", lines.join("\n")).with(serde_json::json!({ "rows": rows }))
    }
}

/// About what a value would take as JSON.
fn rough_size(value: &Value) -> usize {
    8 + match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(rough_size).sum(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| key.len().saturating_sub(16) + rough_size(value)).sum()
        }
        _ => 0,
    }
}

/// What a half-finished command is waiting to hear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Names the question for programs and bots.
    pub id: String,
    /// The question in words.
    pub text: String,
    /// What may be answered, by id or by number from 1.
    pub options: Vec<Choice>,
    /// How many options to pick.
    pub count: usize,
    /// Whether `/skip` declines it.
    pub optional: bool,
    /// Whether words other than the options are an answer.
    pub free_text: bool,
    /// The time allowed. Whoever keeps the clock sends `/timeout` when it runs out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    /// What a typed answer is: `word`, `text`, `paragraphs`, `number` or `name`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The least that a number may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<i64>,
    /// The most that a number may be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<i64>,
    /// The draw that the question is about, if the rule passed one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Piece>,
    /// The names of those who have yet to answer. With none, anybody may.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub who: Vec<String>,
    /// The names of those who may see it, besides the GM. With none, everybody may.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub to: Vec<String>,
    /// Whether those in `who` answer unseen by each other.
    #[serde(default, skip_serializing)]
    pub is_unseen: bool,
    /// Whether it asks for an argument that was left out of the line.
    #[serde(default, skip_serializing)]
    pub is_argument: bool,
}

impl Question {
    /// The same, with nothing in it that could command a terminal.
    pub(crate) fn printable(mut self) -> Self {
        let choices = self.options.iter_mut().flat_map(|choice| [&mut choice.id, &mut choice.text]);
        choices.chain([&mut self.text]).for_each(|text| *text = printable(text).into_owned());
        self
    }
}

/// One tile, card or token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// What it shows.
    pub id: String,
    /// What it is worth.
    pub value: i64,
}

/// One possible answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// What to type.
    pub id: String,
    /// What it means.
    pub text: String,
}
