//! A state as JSON that does not depend on any VM. `docs/saves.md` describes the form.

pub mod read;
pub mod write;
