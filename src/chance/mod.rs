//! The one source of randomness. Play samples it, `next` and real dice feed it, and odds enumerate it.

mod explorer;
mod feed;
mod generator;
mod reason;
mod sampling;
mod source;
mod streams;

pub(crate) use explorer::{Explorer, Outcomes};
pub(crate) use feed::{Answer, Feed, Queue, Step};
pub use generator::{Generator, fresh_seed, long_seed};
pub(crate) use reason::{Grain, Reason};
pub use sampling::{Chance, Die, Halt};
pub(crate) use source::{Mode, Source};
pub(crate) use streams::Streams;

/// The 95% interval for a chance that came up `count` times in `trials`, by Wilson's method.
pub fn wilson_interval(count: u64, trials: u64) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let trials = trials.max(1) as f64;
    let (share, pull) = (count as f64 / trials, Z * Z / trials);
    let reach = Z * (share * (1.0 - share) / trials + pull / (4.0 * trials)).sqrt();
    let bound = |reach: f64| ((share + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0);
    (bound(-reach), bound(reach))
}
