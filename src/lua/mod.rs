//! The Lua side: the VM, its sandbox and limits, the bindings that rules call, and copies of their state.

mod bind;
mod code;
mod copier;
pub mod entries;
pub mod error;
mod fault;
mod handle;
mod host;
mod json;
mod objects;
pub mod outlines;
pub mod primitive;
mod protect;
#[allow(unsafe_code, reason = "it works on Lua's own stack and allocator")]
mod raw;
pub mod runtime;
mod shared;
pub mod snapshot;
mod stored;
mod tables;
pub mod talk;
pub mod testing;
mod texts;
