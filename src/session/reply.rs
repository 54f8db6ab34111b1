//! What a session answers with.

use serde::Serialize;
use serde_json::Value;

use crate::chance::Reason;
use crate::game::{Event, LoadError, Question, ScriptError, Stop};

pub(super) const BAD_QUEUE: &str = "bad_queue";

/// The answer to one request. It serializes as a line of the JSON protocol.
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    /// False when the request was refused, and so changed nothing.
    pub ok: bool,
    /// Why it was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Refusal>,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// What the next request must answer.
    pub question: Option<Question>,
    /// The character sheet as data.
    pub view: Value,
    /// How the game ended, once it has.
    pub ending: Option<String>,
}

/// Why a request, or the opening of a session, was refused.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// For programs. `docs/protocol.md` lists the codes.
    pub code: String,
    /// For people.
    pub message: String,
    /// The names of those who may know why, besides the GM. With none, everybody may.
    #[serde(skip)]
    pub(crate) to: Vec<String>,
    /// When a rule refused what several seats answered: how many earlier answers still stand.
    #[serde(skip)]
    pub(super) reopens: Option<usize>,
}

impl Refusal {
    /// A refusal whose message is safe to print.
    pub fn new(code: &str, message: impl AsRef<str>) -> Self {
        let message = crate::text::printable(message.as_ref()).into_owned();
        Self { code: code.into(), message, to: Vec::new(), reopens: None }
    }

    /// Whether a mod or the host's files are at fault. Such a message can quote the state, or a path.
    pub(super) fn is_fault(&self) -> bool {
        ["script_error", "load_failed", "save_failed", "bad_save", BAD_QUEUE].contains(&self.code.as_str())
    }

    pub(super) fn bad_command(message: impl AsRef<str>) -> Self {
        Self::new("bad_command", message)
    }
}

impl From<Stop> for Refusal {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Refused { code, message, to, reopens } => Self { to, reopens, ..Self::new(&code, message) },
            Stop::Chance(Reason::Impossible(message)) => Self::new("impossible", message),
            Stop::Chance(Reason::BadQueue(cause)) => {
                Self::new(BAD_QUEUE, cause + " The queue has been emptied.")
            }
            other => other.into_error().into(),
        }
    }
}

impl From<ScriptError> for Refusal {
    fn from(error: ScriptError) -> Self {
        Self::new("script_error", error.to_string())
    }
}

impl From<LoadError> for Refusal {
    fn from(error: LoadError) -> Self {
        Self::new("load_failed", error.to_string())
    }
}
