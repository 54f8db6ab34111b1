//! Calls into Lua that mlua cannot make safe.

pub mod patterns;
