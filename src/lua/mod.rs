//! The Lua side: finding mods, running them in a sandbox, and the bindings that they call.

mod bind;
mod error;
mod fast;
mod guard;
mod handle;
mod host;
mod json;
pub(crate) mod lint;
mod primitive;
mod protect;
mod raw;
mod runtime;
mod snapshot;
mod talk;
mod testing;
mod watchdog;

use crate::library::Library;
use crate::mods::Mod;
pub(crate) use bind::{Measured, Sample};
pub(crate) use error::Stop;
pub use error::{LoadError, ScriptError};
pub(crate) use primitive::Primitive;
pub use primitive::{CallError, HostObject};
pub(crate) use runtime::{Purpose, Runtime, Scorer};
pub use talk::{Choice, Event, Question};
pub(crate) use testing::run_test_file;
pub use watchdog::watch;
