//! The open question as a table keeps it: with a serial number, and a clock that everybody shares.

use std::time::Duration;

use serde::Serialize;

use crate::game::Question;
use crate::session::{Clocks, Session};

struct Asked {
    question: Question,
    serial: u64,
    /// The log entry at which the game stood.
    entry: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct ClockFace {
    seconds: f64,
    left: f64,
    paused: bool,
}

#[derive(Default)]
pub struct Asking {
    asked: Option<Asked>,
    clocks: Clocks,
    /// The time up to which the clock has been counted down.
    counted: Duration,
    is_paused: bool,
}

impl Asking {
    pub fn serial(&self) -> Option<u64> {
        self.asked.as_ref().map(|asked| asked.serial)
    }

    /// Catches up with the session. Serials are numbers from the log, so none comes twice, even after a restart.
    pub fn follow(&mut self, session: &Session) {
        self.is_paused = session.is_clock_paused();
        let (entry, Some(question)) = (session.timeline.now.entry, session.question()) else {
            return (self.asked, self.clocks) = Default::default();
        };
        let serial = match &self.asked {
            Some(asked) if asked.entry == entry && asked.question == *question => return,
            Some(asked) if is_one_answer_on(&asked.question, question) => asked.serial,
            _ => {
                self.clocks.forget_expired();
                session.journal.len()
            }
        };
        self.asked = Some(Asked { question: question.clone(), serial, entry });
    }

    /// Counts the clock down to `now`, and says whether that has used it up.
    pub fn count_down(&mut self, now: Duration) -> bool {
        let passed = now.saturating_sub(std::mem::replace(&mut self.counted, now));
        let clock = self.asked.as_ref().and_then(|asked| self.clocks.of(&asked.question, self.is_paused));
        clock.filter(|clock| !clock.is_paused).is_some_and(|clock| {
            clock.left = clock.left.saturating_sub(passed);
            clock.left.is_zero()
        })
    }

    pub fn face(&mut self) -> Option<ClockFace> {
        let question = &self.asked.as_ref()?.question;
        let clock = self.clocks.of(question, self.is_paused)?;
        Some(ClockFace {
            seconds: question.seconds?,
            left: clock.left.as_secs_f64(),
            paused: clock.is_paused,
        })
    }

    pub fn deadline(&mut self) -> Option<Duration> {
        let clock = self.clocks.of(&self.asked.as_ref()?.question, self.is_paused)?;
        self.counted.checked_add(clock.left).filter(|_| !clock.is_paused)
    }
}

/// Whether it is still the same question to several seats, with one fewer to hear from.
fn is_one_answer_on(before: &Question, after: &Question) -> bool {
    !after.who.is_empty()
        && after.who.len() + 1 == before.who.len()
        && after.who.iter().all(|name| before.who.contains(name))
        && (&before.id, &before.text, &before.options) == (&after.id, &after.text, &after.options)
}
