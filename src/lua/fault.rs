//! Why a binding cannot go on.

use crate::chance::Halt;
use crate::primitives::bag::BagError;

/// A binding cannot go on: with a message for a mistake, or without when a stop has been latched.
#[derive(Debug)]
pub struct Fault(Option<Box<str>>);

impl Fault {
    pub fn into_message(self) -> String {
        self.0.map_or_else(|| "stopped".into(), String::from)
    }
}

impl From<String> for Fault {
    #[cold]
    fn from(message: String) -> Self {
        Self(Some(message.into()))
    }
}

impl From<&str> for Fault {
    #[cold]
    fn from(message: &str) -> Self {
        Self(Some(message.into()))
    }
}

impl From<Halt> for Fault {
    fn from(_: Halt) -> Self {
        Self(None)
    }
}

impl From<BagError> for Fault {
    fn from(error: BagError) -> Self {
        match error {
            BagError::Halted => Halt.into(),
            BagError::Misuse(message) => message.into(),
        }
    }
}

impl From<mlua::Error> for Fault {
    fn from(error: mlua::Error) -> Self {
        super::error::root_message(&error).into()
    }
}
