//! How Lua holds the host's bags, draws, ledgers and word lists: as a number that it cannot forge, which
//! costs no allocation.

use std::ffi::c_void;

use mlua::{FromLua, IntoLua, LightUserData, Lua, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Handle {
    Bag(usize),
    Draw(usize),
    Ledger(usize),
    Lexicon(usize),
}

impl Handle {
    #[inline]
    pub fn to_pointer(self) -> *mut c_void {
        let (index, tag) = match self {
            Self::Bag(index) => (index, 1),
            Self::Draw(index) => (index, 2),
            Self::Ledger(index) => (index, 3),
            Self::Lexicon(index) => (index, 4),
        };
        std::ptr::without_provenance_mut(index << 3 | tag)
    }

    #[inline]
    pub fn from_pointer(pointer: *mut c_void) -> Option<Self> {
        let index = pointer.addr() >> 3;
        match pointer.addr() & 7 {
            1 => Some(Self::Bag(index)),
            2 => Some(Self::Draw(index)),
            3 => Some(Self::Ledger(index)),
            4 => Some(Self::Lexicon(index)),
            _ => None,
        }
    }

    pub fn of(value: &Value) -> Option<Self> {
        value.as_light_userdata().and_then(|pointer| Self::from_pointer(pointer.0))
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Bag(_) => "a bag",
            Self::Draw(_) => "a draw",
            Self::Ledger(_) => "a ledger",
            Self::Lexicon(_) => "a word list",
        }
    }

    /// The message for a method that belongs to another kind.
    #[cold]
    pub fn lacks(self, method: &str) -> String {
        format!("This is {}, which has no `{method}`.", self.noun())
    }
}

pub const NEEDS_COLON: &str = "Write a colon before the method's name, not a dot, as in bag:draw(2).";

impl IntoLua for Handle {
    fn into_lua(self, _: &Lua) -> mlua::Result<Value> {
        Ok(Value::LightUserData(LightUserData(self.to_pointer())))
    }
}

impl FromLua for Handle {
    fn from_lua(value: Value, _: &Lua) -> mlua::Result<Self> {
        Self::of(&value).ok_or_else(|| mlua::Error::FromLuaConversionError {
            from: value.type_name(),
            to: "handle".into(),
            message: Some(NEEDS_COLON.into()),
        })
    }
}
