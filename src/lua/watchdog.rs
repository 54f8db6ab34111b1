//! The last resort, for Lua that cannot be interrupted: a pattern that backtracks for ever, say.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

const TICK: Duration = Duration::from_millis(100);

static PULSES: Mutex<Vec<Weak<Pulse>>> = Mutex::new(Vec::new());

/// What one Lua VM is doing, for another thread to see.
#[derive(Default)]
pub struct Pulse {
    /// Counted down by the watcher, so that time spent suspended or asleep is not held against a mod.
    /// Zero while no Lua is being timed.
    ticks_left: AtomicU32,
    running: Mutex<String>,
}

impl Pulse {
    pub fn register() -> Arc<Self> {
        let pulse = Arc::new(Self::default());
        let mut pulses = PULSES.lock().unwrap_or_else(PoisonError::into_inner);
        pulses.retain(|pulse| pulse.strong_count() > 0);
        pulses.push(Arc::downgrade(&pulse));
        pulse
    }

    pub fn allow(&self, time: Duration) {
        self.ticks_left.store((time.as_millis() / TICK.as_millis()) as u32, Ordering::Relaxed);
    }

    pub fn name(&self, running: String) {
        *self.running.lock().unwrap_or_else(PoisonError::into_inner) = running;
    }

    fn has_run_out(&self) -> bool {
        self.ticks_left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1))
            == Ok(1)
    }
}

/// Starts a thread that calls `on_stuck` with a message when a mod has run past its time and cannot be
/// interrupted. The stuck thread never returns, so `on_stuck` should end the process.
pub fn watch(on_stuck: impl Fn(&str) + Send + 'static) {
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(TICK);
            let pulses = PULSES.lock().unwrap_or_else(PoisonError::into_inner).clone();
            for pulse in pulses.iter().filter_map(Weak::upgrade).filter(|pulse| pulse.has_run_out()) {
                let running = pulse.running.lock().unwrap_or_else(PoisonError::into_inner).clone();
                on_stuck(&format!(
                    "{running} ran too long and cannot be interrupted. A string pattern that backtracks is the \
                     usual cause. Any save is as it was before this command."
                ));
            }
        }
    });
}
