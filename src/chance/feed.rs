//! Results that come from outside: the `next` queue, real dice, and a command's answers so far.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::reason::Reason;
use super::sampling::Die;
use crate::text::excerpt;

/// Faces, pieces and rows set aside for the coming rolls and draws.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Queue {
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub dice: VecDeque<i64>,
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub pieces: VecDeque<String>,
    /// A table's name and a row's.
    #[serde(default, skip_serializing_if = "VecDeque::is_empty")]
    pub rows: VecDeque<(String, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Typed(String),
    Skipped,
    TimedOut,
    /// A search leaves it to its bot. No game in play has such an answer.
    #[serde(skip)]
    LeftToBot,
}

/// One answered question on the tape of a half-finished command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub question: String,
    pub answer: Answer,
    /// Who answered a question that was put to several. With none, the first who had yet to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<String>,
    /// The chance results up to the question, so that edited rules cannot quietly change them.
    pub digest: u32,
    /// The queue as `next` left it while the question was open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub queue: Option<Queue>,
}

pub struct Feed {
    pub queue: Queue,
    is_physical: bool,
    tape: Vec<Step>,
    pub steps_taken: usize,
    pub digest: u32,
}

impl Feed {
    pub fn new(queue: Queue, tape: Vec<Step>, is_physical: bool) -> Self {
        Self { queue, is_physical, tape, steps_taken: 0, digest: 0 }
    }

    pub(super) fn witness(&mut self, bound: u64, result: u64) {
        self.digest = self.digest.wrapping_mul(16_777_619) ^ (bound as u32).rotate_left(16) ^ result as u32;
    }

    /// The recorded answer to the question now being asked, or `None` at the end of the tape.
    pub(super) fn answer(&mut self, question: &str) -> Result<Option<&Step>, Reason> {
        let Some(step) = self.tape.get(self.steps_taken) else { return Ok(None) };
        if step.question != question || step.digest != self.digest {
            return Err(Reason::Misfit);
        }
        self.steps_taken += 1;
        if let Some(queue) = &step.queue {
            self.queue = queue.clone();
        }
        Ok(Some(step))
    }

    pub fn is_used_up(&self) -> bool {
        self.steps_taken == self.tape.len()
    }

    pub(super) fn real(
        &mut self,
        id: &'static str,
        text: impl FnOnce() -> String,
    ) -> Result<Option<String>, Reason> {
        if !self.is_physical {
            return Ok(None);
        }
        match self.answer(id)?.map(|step| &step.answer) {
            Some(Answer::Typed(typed)) if !typed.is_empty() => Ok(Some(typed.clone())),
            Some(_) => Ok(None),
            None => Err(Reason::Wants { id, text: text() }),
        }
    }

    /// Fills the first of `faces` from the queue and the table, and says how many.
    pub(super) fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<usize, Reason> {
        let shows = |face: i64| face.checked_sub(die.lowest()).is_some_and(|at| (at as u64) < die.sides());
        let queued = faces.len().min(self.queue.dice.len());
        for (slot, face) in faces.iter_mut().zip(self.queue.dice.drain(..queued)) {
            if !shows(face) {
                let cause = format!("{face} is queued next, but a {die} cannot show it.");
                return Err(Reason::BadQueue(cause));
            }
            *slot = face;
        }
        let wanted = faces.len() - queued;
        if wanted == 0 {
            return Ok(queued);
        }
        let ask =
            || format!("Roll {wanted}{die} and type what each shows. Enter alone lets the engine roll.");
        let Some(typed) = self.real("dice", ask)? else { return Ok(queued) };
        let typed = split_faces(&typed, die, wanted);
        if typed.len() != wanted {
            let cause = format!("That is {} for {wanted}{die}. Type one number for each die.", typed.len());
            return Err(Reason::Impossible(cause));
        }
        for (slot, word) in faces[queued..].iter_mut().zip(typed) {
            let face = word.parse().ok().filter(|&face| shows(face));
            *slot =
                face.ok_or_else(|| Reason::Impossible(format!("A {die} cannot show {}.", excerpt(word))))?;
        }
        Ok(faces.len())
    }
}

/// Small dice may be typed run together, as a d66 is read: "35".
fn split_faces(typed: &str, die: Die, wanted: usize) -> Vec<&str> {
    let is_digits = typed.len() == wanted && typed.bytes().all(|byte| byte.is_ascii_digit());
    if is_digits && die.sides() <= 9 {
        return (0..wanted).map(|at| &typed[at..=at]).collect();
    }
    typed.split([' ', ',', '+', '\t']).filter(|word| !word.is_empty()).collect()
}
