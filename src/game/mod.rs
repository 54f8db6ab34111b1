//! One model of a game, of which play, odds, playtests, search and checks are clients. It reads no file and
//! no clock, starts no thread, and never ends the process.

mod bots;
mod look;
mod model;
mod position;
mod search;
mod survey;

pub use bots::MOST_BOT_COMMANDS;
pub(crate) use look::Page;
pub(crate) use model::Game;
#[cfg(test)]
pub(crate) use model::RESERVED_WORDS;
pub(crate) use position::{Action, Moment, Pending, Position, State};
pub(crate) use search::Standing;
pub(crate) use survey::Survey;

pub(crate) use crate::lua::entries::{Row, Settings};
pub(crate) use crate::lua::error::Stop;
pub use crate::lua::error::{LoadError, ScriptError};
pub use crate::lua::outlines::GoalKind;
pub use crate::lua::outlines::{About, GameOption, GameSummary, Offer};
pub(crate) use crate::lua::outlines::{
    Band, Cast, LoadedMod, Measured, Outline, Plan, Progress, Sample, Uses,
};
pub(crate) use crate::lua::primitive::Primitive;
pub use crate::lua::primitive::{CallError, HostObject};
pub(crate) use crate::lua::runtime::{Listener, Supplies};
pub use crate::lua::talk::{Choice, Event, Piece, Question};
pub(crate) use crate::lua::testing::run_test_file;
