//! The state of a game as JSON that does not depend on any VM. `docs/saves.md` describes the form.

mod capture;
mod restore;

pub use capture::capture;
pub use restore::restore;

/// Serde reads JSON no deeper than 128, and a save wraps the state in a few levels of its own.
const DEEPEST: usize = 100;
