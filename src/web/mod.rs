//! A game as one HTML file: the page, the engine compiled to WebAssembly, and the game's own files.
//!
//! `page/` is the table that `serve` shows too, `published/` joins it to a Worker, and `runtime/` holds what
//! `.ci/build-runtime` makes of `main.rs`.

mod bundle;
#[cfg(feature = "cli")]
mod html;
#[cfg(feature = "cli")]
mod page_files;
#[cfg(feature = "cli")]
mod publication;
mod worker;

#[cfg(feature = "serve")]
pub(crate) use page_files::PAGE;
pub use worker::Worker;
#[cfg(feature = "cli")]
pub(crate) use {html::MARK, publication::Publication};
