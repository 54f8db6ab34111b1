//! A playtest from end to end: loading, the sample that is played with text, the games and the reports.

use super::compare::{Comparison, Pairing};
use super::named::Named;
use super::player::Player;
use super::pool;
use super::report::Report;
use super::scenario::Scenario;
use super::settings::{Error, Observer, Playtest};
use super::tally::Tally;
use crate::game::LoadError;
use crate::text::{did_you_mean, excerpt};

impl Playtest {
    /// Plays the games, and reports on them.
    pub fn run(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Result<Report, Error> {
        let mut comparison =
            self.compare(&[(String::new(), scenario.clone())].into_iter().collect(), observer)?;
        Ok(comparison.reports.0.swap_remove(0).1)
    }

    /// Plays the same seeds in each scenario, and sets each of the later ones against the first.
    pub fn compare(
        &self,
        scenarios: &Named<Scenario>,
        observer: &mut dyn Observer,
    ) -> Result<Comparison, Error> {
        let load = |scenario| Player::load(self, scenario);
        let mut guarded: Vec<Player> = scenarios.values().map(load).collect::<Result<_, _>>()?;
        self.check_splits(&guarded)?;
        let mut warnings: Vec<String> =
            guarded.iter().flat_map(|player| player.game.take_warnings()).collect();
        warnings.sort();
        warnings.dedup();
        warnings.iter().for_each(|warning| observer.warning(warning));
        for player in &mut guarded {
            player.plan.own_rows = player.game.own_rows().map_err(LoadError::from)?;
            let strayed =
                player.sample((0..self.games).map(|game| self.seed_of(game))).map_err(|(seed, stop)| {
                    Error::Stuck {
                        seed,
                        cause: stop.into_error().to_string(),
                        replay: player.scenario.replay_command(seed),
                    }
                })?;
            if let Some(seed) = strayed {
                observer.warning(&format!(
                    "The game with seed {seed} goes another way when no text is made, so all games are played with \
                     theirs, which is far slower. Does `aloud` change something, or has a list a hole in it?"
                ));
            }
        }

        let mut tallies: Vec<Tally> = guarded.iter().map(|player| Tally::new(&player.plan)).collect();
        let mut pairings: Vec<Pairing> =
            guarded.iter().skip(1).map(|other| Pairing::new(&guarded[0].plan, &other.plan)).collect();
        let games = pool::play(self, &guarded, observer, |batches| {
            tallies.iter_mut().zip(batches).for_each(|(tally, batch)| tally.add(batch));
            pairings
                .iter_mut()
                .zip(&batches[1..])
                .for_each(|(pairing, batch)| pairing.add(&batches[0], batch));
        })?;
        let reports = tallies
            .iter()
            .zip(&guarded)
            .map(|(tally, player)| Report::new(self, player, tally, &guarded[0].plan));
        Ok(Comparison::new(games, scenarios.names().map(String::from).zip(reports).collect(), &pairings))
    }

    fn check_splits(&self, players: &[Player]) -> Result<(), LoadError> {
        let mut known: Vec<&str> =
            players.iter().flat_map(|player| &player.plan.all_splits).map(String::as_str).collect();
        known.sort_unstable();
        known.dedup();
        let Some(unknown) = self.by.iter().find(|name| !known.contains(&name.as_str())) else {
            return Ok(());
        };
        let others = match known.as_slice() {
            [] => "This game declares none.".into(),
            _ => format!("The splits are {}.", known.join(", ")),
        };
        Err(format!("There is no split \"{}\".{} {others}", excerpt(unknown), did_you_mean(unknown, &known))
            .into())
    }
}
