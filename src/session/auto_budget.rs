//! When `auto` has done enough at one go. Each of its commands has its own limits, but ten thousand of them
//! could still take hours, or all memory.

use std::time::Duration;

use crate::game::{Event, State};
use crate::library::clock;

const MOST_STEPS: u64 = 4_000_000_000;
/// For work that steps do not show.
const MOST_TIME: Duration = Duration::from_secs(120);
const MOST_EVENT_BYTES: usize = 64 << 20;
/// What an event takes in memory, however little it says.
const EVENT_BYTES: usize = 200;
/// For keeping one of the state's values in the undo history.
const STEPS_PER_VALUE: u64 = 50;

pub struct AutoBudget {
    last_step: u64,
    deadline: Duration,
    events_seen: usize,
    event_bytes: usize,
}

impl AutoBudget {
    /// `steps` is the game's count so far.
    pub fn new(steps: u64) -> Self {
        Self { last_step: steps + MOST_STEPS, deadline: clock() + MOST_TIME, events_seen: 0, event_bytes: 0 }
    }

    /// Counts the command that has just led to `state`. `events` are all those of the run.
    pub fn is_spent(&mut self, steps: u64, state: &State, events: &[Event]) -> bool {
        self.last_step = self.last_step.saturating_sub(STEPS_PER_VALUE * state.size() as u64);
        let new = &events[std::mem::replace(&mut self.events_seen, events.len())..];
        self.event_bytes += new.iter().map(|event| EVENT_BYTES + event.size()).sum::<usize>();
        steps > self.last_step || self.event_bytes > MOST_EVENT_BYTES || clock() > self.deadline
    }
}
