//! The bot `best`: one command at a time, with its answers. Playtests and sessions both play it from here.

use super::budget::{Budget, Meter};
use super::race::Race;
use super::search::Field;
use super::{Best, Rated, Verdict};
use crate::analysis::choices::Spot;
use crate::game::{Action, Game, Listener, Moment, Position, Stop};

/// After so many moves a game is searched less and less, so that one that never ends is still soon over.
const MOVES_AT_FULL_EFFORT: f64 = 200.0;
const MOST_ANSWERS: usize = 1000;

/// A command that has been played to its end.
pub struct Turn {
    /// With its action and all its answers.
    pub position: Position,
    pub end: Moment,
    pub decisions: Vec<Decision>,
}

/// One choice that was made.
pub struct Decision {
    /// With none, it was of a command.
    pub question: Option<String>,
    /// The one that was taken comes first.
    pub lines: Vec<String>,
}

impl Best {
    /// Chooses a command and plays it, choosing each answer when its question comes. If the rules refuse it,
    /// [`Game::last_generator`] has the chance to try again with.
    pub fn take_turn(&mut self, game: &Game, from: &Position) -> Result<Turn, Stop> {
        self.solve(game, &mut |_| true)?;
        // A stream that is seeded from the game's tells nothing of it, and differs from one turn to the next.
        let seed = xxhash_rust::xxh3::xxh3_64(&from.generator.clone().bits().to_le_bytes());
        let play = |position: &Position| game.uncounted(|| game.play_for(Listener::Nobody, position, 0));
        let lines = self.preferences(game, Spot { position: from, question: None }, seed)?;
        let action =
            lines.first().cloned().map_or_else(|| Action::Bot(Some(self.guide.clone())), Action::Command);
        let mut position = from.then(action);
        let (mut end, mut decisions) = (play(&position)?, vec![Decision { question: None, lines }]);
        while let Some(question) = end.question.take() {
            if decisions.len() > MOST_ANSWERS {
                return Err(Stop::failed(format!("The bot best was asked \"{}\" without end.", question.id)));
            }
            let spot = Spot { position: &position, question: Some((&question, end.digest)) };
            let mut lines = self.preferences(game, spot, seed.wrapping_add(decisions.len() as u64))?;
            (position, end) = loop {
                let none = || Stop::refused("refused", format!("No answer to \"{}\" will do.", question.id));
                let next = spot.after(lines.first().ok_or_else(none)?);
                match play(&next) {
                    Err(Stop::Refused { .. }) if lines.len() > 1 => drop(lines.remove(0)),
                    played => break (next, played?),
                }
            };
            decisions.push(Decision { question: Some(question.id), lines });
        }
        self.turns += 1;
        Ok(Turn { position, end, decisions })
    }

    /// The choices at a spot with their values, if the game is solved.
    pub fn look_up(&mut self, game: &Game, spot: Spot, seed: u64) -> Option<Vec<Rated>> {
        let budget = Budget::for_solving(self.aim.memory);
        let found = self
            .is_solved()
            .then(|| self.exact_choices(game, spot, &mut Meter::new(game, budget, &mut |_| true), seed));
        found?.map_err(|_| self.verdict = Some(Verdict::TooLarge("it has been changed in play".into()))).ok()
    }

    /// The lines at a spot, with the one to take first.
    fn preferences(&mut self, game: &Game, spot: Spot, seed: u64) -> Result<Vec<String>, Stop> {
        if let Some(choices) = self.look_up(game, spot, seed) {
            return Ok(choices.into_iter().map(|choice| choice.command).collect());
        }
        let state = &spot.position.state;
        self.sight.secrets |= state.has_secret();
        let field = game.uncounted(|| Field::at(game, spot, seed))?;
        let effort = self.aim.effort * (MOVES_AT_FULL_EFFORT / state.moves().max(1) as f64).min(1.0).powi(2);
        if field.lines.len() < 2 {
            return Ok(field.lines);
        }
        let seeds = (16, (2000.0 * effort) as usize + 1);
        let race = Race {
            goal: &self.goal,
            favourite: field.favourite,
            seeds,
            doubt: 1.5,
            finalists: 2,
            size: state.size(),
        };
        let mut results = field.race(game, spot, &race, Budget::for_search(effort), seed)?;
        self.rollouts += results.games() as u64;
        self.mistake = self.mistake.take().or_else(|| Some(results.mistake.take()?.into_error().to_string()));
        let winner = results.winner(field.favourite, 1.0);
        let others = (0..field.lines.len()).filter(|&at| at != winner && results.is_playable(at));
        Ok(std::iter::once(winner).chain(others).map(|at| field.lines[at].clone()).collect())
    }
}
