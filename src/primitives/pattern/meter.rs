//! What a search may spend, and why one fails.

/// Few enough that a stop is prompt, and enough that paying costs nothing.
const STEPS_PER_PAYMENT: u64 = 4096;
/// How many bytes are copied or compared in the time of one step.
const BYTES_PER_STEP: usize = 16;

/// The messages are Lua's own.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum PatternError {
    #[error("stopped")]
    Stopped,
    #[error("malformed pattern (ends with '%')")]
    EndsWithPercent,
    #[error("malformed pattern (missing ']')")]
    UnclosedSet,
    #[error("malformed pattern (missing arguments to '%b')")]
    BalanceWithoutPair,
    #[error("missing '[' after '%f' in pattern")]
    FrontierWithoutSet,
    #[error("invalid capture index %{0}")]
    NoSuchCapture(u8),
    #[error("invalid pattern capture")]
    NothingToClose,
    #[error("unfinished capture")]
    UnclosedCapture,
    #[error("too many captures")]
    TooManyCaptures,
    #[error("pattern too complex")]
    TooComplex,
    #[error("invalid use of '%' in replacement string")]
    StrayPercent,
}

/// Counts steps, each about one Lua instruction, and pays for them in batches. `pay` returns false to stop.
pub struct Meter<P> {
    owed: u64,
    pay: P,
}

impl<P: FnMut(u64) -> bool> Meter<P> {
    pub fn new(pay: P) -> Self {
        Self { owed: 0, pay }
    }

    #[inline(always)]
    pub fn charge(&mut self, steps: usize) -> Result<(), PatternError> {
        self.owed += steps as u64;
        if self.owed < STEPS_PER_PAYMENT { Ok(()) } else { self.settle() }
    }

    /// For bytes that are copied or compared all at once.
    #[inline(always)]
    pub fn charge_bulk(&mut self, bytes: usize) -> Result<(), PatternError> {
        self.charge(1 + bytes / BYTES_PER_STEP)
    }

    #[inline]
    pub fn settle(&mut self) -> Result<(), PatternError> {
        if (self.pay)(std::mem::take(&mut self.owed)) { Ok(()) } else { Err(PatternError::Stopped) }
    }
}
