//! Copying a mod's text out of Lua. One string may be in a list a million times over at no cost to Lua, and
//! each copy would cost the host all of its length.

use mlua::{LuaString, Table};

use super::fault::Fault;
use super::json;

/// For one argument of a binding, and for all the text in one list.
pub const MOST_BYTES: usize = 16 << 20;
/// What a `String` takes, however short.
const STRING_BYTES: usize = 48;

/// How many bytes may still be copied.
pub struct Room(pub usize);

impl Default for Room {
    fn default() -> Self {
        Self(MOST_BYTES)
    }
}

impl Room {
    pub fn take(&mut self, bytes: usize) -> Result<(), Fault> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    pub fn copy(&mut self, text: &LuaString) -> Result<String, Fault> {
        self.take(STRING_BYTES + text.as_bytes().len())?;
        Ok(text.to_string_lossy())
    }

    /// The numbered part of a table, frozen or not.
    pub fn copy_list(&mut self, list: &Table) -> Result<Vec<String>, Fault> {
        json::unfrozen(list).sequence_values().map(|text| self.copy(&text?)).collect()
    }
}

#[cold]
pub fn too_much() -> Fault {
    "This text is too long, and would use too much memory.".into()
}

/// The first `most` characters, without copying the rest.
pub fn start_of(text: &LuaString, most: usize) -> String {
    let bytes = text.as_bytes();
    String::from_utf8_lossy(&bytes[..bytes.len().min(4 * most)]).chars().take(most).collect()
}
