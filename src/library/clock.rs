//! The clock that stops a mod whose work its count of steps does not show.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

fn wall_time() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The processor time of this thread, so that a busy or a suspended machine stops no honest rule.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub fn clock() -> Duration {
    use rustix::time::{ClockId, clock_gettime};

    /// Asking is a system call, and the guard asks every few microseconds.
    const FRESH: Duration = Duration::from_millis(10);
    thread_local! {
        /// The last answer, and the wall time until which it stands.
        static LAST: std::cell::Cell<(Duration, Duration)> = const { std::cell::Cell::new((Duration::ZERO, Duration::ZERO)) };
    }
    let now = wall_time();
    if now >= LAST.get().1 {
        LAST.set((clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default(), now + FRESH));
    }
    LAST.get().0
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub fn clock() -> Duration {
    wall_time()
}
