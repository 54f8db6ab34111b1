//! The time left on each timed question of the command in hand. Whoever has a real clock counts it down.

use std::time::Duration;

use crate::game::Question;

/// One question's clock.
#[derive(Debug)]
pub struct Clock {
    /// At zero, the question has timed out.
    pub left: Duration,
    /// Whether it stands still.
    pub is_paused: bool,
}

/// Each runs only while its own question is being answered, and runs on if the command comes back to it.
#[derive(Debug, Default)]
pub struct Clocks(Vec<((String, String), Clock)>);

impl Clocks {
    /// None when the question has no clock, or has outlived it because it needs an answer.
    pub fn of(&mut self, question: &Question, is_paused: bool) -> Option<&mut Clock> {
        let left = Duration::try_from_secs_f64(question.seconds?).unwrap_or(Duration::MAX);
        let key = (question.id.clone(), question.text.clone());
        let at = self.0.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            self.0.push((key, Clock { left, is_paused }));
            self.0.len() - 1
        });
        self.0[at].1.is_paused = is_paused;
        Some(&mut self.0[at].1).filter(|clock| !clock.left.is_zero())
    }

    /// A question that comes back after its time ran out gets a new clock.
    pub fn forget_expired(&mut self) {
        self.0.retain(|(_, clock)| !clock.left.is_zero());
    }
}
