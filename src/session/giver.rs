//! What the log and the timeline record for seats: who gave a line, and who may know of it.

use serde::{Deserialize, Serialize};

/// Who gave a line. The default is the GM, acting for nobody in particular.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Giver {
    /// False for the GM.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_player: bool,
    /// The actor for whom it was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<String>,
}

impl Giver {
    pub(crate) fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// How much of a log entry is kept from all but its giver and the GM. Its events have their own audiences too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Privacy {
    /// No secret was in play.
    #[default]
    Open,
    /// What was typed, and by whom.
    Line,
    /// What came of it too.
    Whole,
}

impl Privacy {
    pub(crate) fn is_open(&self) -> bool {
        *self == Self::Open
    }
}
