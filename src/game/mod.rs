//! One model of a game, of which play, odds, playtests and checks are clients.

pub(crate) use crate::lua::Stop;
pub use crate::lua::{CallError, Choice, Event, HostObject, LoadError, Question, ScriptError};
