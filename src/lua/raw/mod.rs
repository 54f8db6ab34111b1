//! All that uses Lua's C interface directly, and so all the unsafe code.

pub mod copying;
pub mod fast;
pub mod guard;
pub mod lists;
pub mod patterns;
pub mod places;
mod spares;
pub mod tables;
pub mod vm;
