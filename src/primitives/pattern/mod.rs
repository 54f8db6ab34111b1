//! Lua 5.4's string patterns, with the work counted so that a search can be stopped.
//!
//! A pattern is read as it is matched, so nothing is compiled or kept, and a malformed part is an error only
//! once a search reaches it, as in Lua.

mod class;
mod found;
mod meter;
mod search;
mod token;

pub use found::{Capture, Found, pieces};
pub use meter::{Meter, PatternError};
pub use search::{Search, find_plain, is_plain};
