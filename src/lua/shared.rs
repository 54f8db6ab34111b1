//! What one VM's bindings share.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::host::Host;
use super::raw::guard::Guard;

/// The files that have been read, by the name that messages give them.
#[derive(Default)]
pub struct Files(pub FxHashMap<String, File>);

pub struct File {
    pub owner: usize,
    /// For Lua only.
    pub text: Option<Rc<str>>,
}

pub struct Shared {
    pub host: RefCell<Host>,
    pub guard: Guard,
    pub files: RefCell<Files>,
    /// The message that a fast binding is raising.
    pub fault: RefCell<String>,
}
