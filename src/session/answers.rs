//! Answering the open question.

use super::{Refusal, Session, engine};
use crate::chance::{Answer, Step};
use crate::game::Event;

fn no_question() -> Refusal {
    Refusal::new("not_open", "No question is open.")
}

impl Session {
    pub(super) fn answer(&mut self, answer: Answer, typed: &str) -> Result<(), Refusal> {
        let mut position = self.timeline.now.clone();
        let (waiting, pending) =
            self.scene.waiting.as_ref().zip(position.pending.as_mut()).ok_or_else(no_question)?;
        let question = &waiting.question;
        self.may_answer(&self.seat)?;
        if !matches!(answer, Answer::Typed(_)) && !question.optional {
            return Err(Refusal::new(
                "bad_answer",
                "This question needs an answer. /undo takes the command back.",
            ));
        }
        // The log says whose secret the answer is.
        if self.seat.actor().is_none() && (question.is_unseen || !question.to.is_empty()) {
            self.seat.giver.actor = question.who.first().cloned();
        }
        let (seat, queue) =
            (self.seat.giver.actor.clone().filter(|_| question.is_unseen), pending.queue.take());
        pending.tape.push(Step {
            question: question.id.clone(),
            answer,
            seat,
            digest: waiting.digest,
            queue,
        });
        let answers = pending.tape.len();
        let ran =
            self.run(position, answers).map_err(|failure| engine::hint_at_slash(failure.into(), typed))?;
        let position = self.accept(self.seat_newcomer(ran)?, typed);
        self.timeline.amend(position);
        Ok(())
    }

    /// A rule has refused what several seats answered, so all but the first `standing` answers are dropped.
    pub(super) fn reopen(&mut self, standing: usize, refusal: &Refusal, typed: &str) -> Result<(), Refusal> {
        let mut position = self.timeline.now.clone();
        let pending = position.pending.as_mut().ok_or_else(no_question)?;
        let dropped = pending.tape.split_off(standing.min(pending.tape.len()));
        pending.queue = pending.queue.take().or(dropped.into_iter().rev().find_map(|step| step.queue));
        let mut ran = self.run(position, usize::MAX)?;
        let why = Event { to: refusal.to.clone(), ..Event::new("warning", &refusal.message) };
        ran.events = vec![why, Event::new("aside", "The question is put to everybody again.")];
        let position = self.accept(ran, typed);
        self.timeline.amend(position);
        Ok(())
    }
}
