//! What a connection sends.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::session::Refusal;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Get {
    Panel,
    Chances,
    Story,
    Journal,
    Completions,
}

#[derive(Deserialize)]
pub struct Request {
    pub command: Option<String>,
    pub get: Option<Get>,
    pub seat: Option<String>,
    #[serde(rename = "for")]
    pub acting_for: Option<String>,
    /// The question that the sender saw, or `Some(None)` for a sender who saw that there was none.
    #[serde(default, deserialize_with = "given")]
    pub serial: Option<Option<u64>>,
    pub step: Option<u64>,
    pub before: Option<u64>,
    #[serde(default)]
    pub line: String,
}

fn given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

pub fn malformed(cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(
        "bad_request",
        format!("A request is {{\"command\": \"...\"}} or {{\"get\": \"...\"}}. {cause}"),
    )
}

/// The `id` to repeat, which even a malformed request may have, and the request.
pub fn read(text: &str) -> (Option<Value>, Result<Request, Refusal>) {
    match serde_json::from_str::<Value>(text) {
        Ok(value @ Value::Object(_)) => {
            let request =
                Request::deserialize(&value).map_err(|error| malformed(format!("This has an {error}.")));
            (value.get("id").cloned(), request)
        }
        Ok(_) => (None, Err(malformed("This is not an object."))),
        Err(error) => (None, Err(malformed(format!("This is not JSON: {error}.")))),
    }
}
