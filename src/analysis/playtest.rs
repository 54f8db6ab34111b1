//! A playtest from end to end: loading, the sample that is played with text, the games and the reports.

use super::best::Verdict;
use super::choices::Spot;
use super::compare::{Comparison, Pairing};
use super::named::Named;
use super::player::Player;
use super::pool;
use super::report::Report;
use super::scenario::Scenario;
use super::settings::{Error, Observer, Playtest};
use super::strategy::Strategy;
use super::tally::Tally;
use crate::game::{Action, LoadError, Stop};
use crate::text::{did_you_mean, excerpt};

/// The turns that a bot may take to make its characters.
const MOST_SETUP_TURNS: usize = 100;

impl Playtest {
    /// Plays the games, and reports on them.
    pub fn run(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Result<Report, Error> {
        let mut comparison =
            self.compare(&[(String::new(), scenario.clone())].into_iter().collect(), observer)?;
        Ok(comparison.reports.0.swap_remove(0).1)
    }

    /// Finds the best play for the scenario's aim, with its opening choices and, if the game is solved, a strategy.
    pub fn solve(&self, scenario: &Scenario, observer: &mut dyn Observer) -> Result<Report, Error> {
        let game = scenario.library.load(&scenario.game)?;
        game.thaw().map_err(LoadError::from)?;
        let mut players = [Player::new(self, scenario, game, true)?];
        let mut report = self.play(&mut players, [""].into_iter(), observer)?.reports.0.swap_remove(0).1;
        let [Player { game, best: Some(best), .. }] = &mut players else {
            unreachable!("it was made with one")
        };
        if let Some(found) = report.best.as_mut().filter(|_| !report.interrupted) {
            let (best, settings) = (best.get_mut(), &scenario.settings);
            if found.states.is_some() {
                let strategy = Strategy::find(self, game, settings, best, found.attained.value);
                found.strategy = Some(strategy.map_err(LoadError::from)?);
            } else {
                let mut openings = || -> Result<_, Stop> {
                    let mut position = game.start(self.seed_of(0), settings)?.position();
                    for _ in 0..MOST_SETUP_TURNS {
                        let choices =
                            best.hint(game, Spot { position: &position, question: None }, None)?.choices;
                        if !choices.is_empty() {
                            return Ok(choices);
                        }
                        position =
                            game.play(&position.then(Action::Bot(Some(best.guide.clone()))), 0)?.position();
                    }
                    Ok(Vec::new())
                };
                // Whatever stops this has stopped the first game too, and is in the report.
                found.choices = openings().unwrap_or_default();
            }
        }
        Ok(report)
    }

    /// Plays the same seeds in each scenario, and sets each of the later ones against the first.
    pub fn compare(
        &self,
        scenarios: &Named<Scenario>,
        observer: &mut dyn Observer,
    ) -> Result<Comparison, Error> {
        let load = |scenario| Player::load(self, scenario);
        let mut guarded: Vec<Player> = scenarios.values().map(load).collect::<Result<_, _>>()?;
        self.play(&mut guarded, scenarios.names(), observer)
    }

    fn play<'a>(
        &self,
        guarded: &mut [Player],
        names: impl Iterator<Item = &'a str>,
        observer: &mut dyn Observer,
    ) -> Result<Comparison, Error> {
        self.check_splits(guarded)?;
        let mut warnings: Vec<String> =
            guarded.iter().flat_map(|player| player.game.take_warnings()).collect();
        warnings.sort();
        warnings.dedup();
        warnings.iter().for_each(|warning| observer.warning(warning));
        for player in &mut *guarded {
            player.plan.own_rows = player.game.own_rows().map_err(LoadError::from)?;
            if let Some(best) = player.best.as_mut().map(|best| best.get_mut()) {
                best.solve(&player.game, &mut |states| observer.solving(states)).map_err(LoadError::from)?;
                match &best.verdict {
                    Some(Verdict::TooLarge(why)) if observer.solving(0) => observer.too_large(why),
                    Some(Verdict::TooLarge(why)) => observer.warning(why),
                    _ => {}
                }
                continue;
            }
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

        let games = match (guarded.iter().any(Player::is_searching), guarded.iter().all(Player::is_solved)) {
            (true, _) => self.searched_games,
            (_, are_solved) => self.solved_games.filter(|_| are_solved),
        };
        let playtest = &Self { games: games.unwrap_or(self.games), ..self.clone() };
        let mut tallies: Vec<Tally> = guarded.iter().map(|player| Tally::new(&player.plan)).collect();
        let mut pairings: Vec<Pairing> =
            guarded.iter().skip(1).map(|other| Pairing::new(&guarded[0].plan, &other.plan)).collect();
        let games = pool::play(playtest, guarded, observer, |batches| {
            tallies.iter_mut().zip(batches).for_each(|(tally, batch)| tally.add(batch));
            pairings
                .iter_mut()
                .zip(&batches[1..])
                .for_each(|(pairing, batch)| pairing.add(&batches[0], batch));
        })?;
        let reports = tallies
            .iter()
            .zip(&*guarded)
            .map(|(tally, player)| Report::new(playtest, player, tally, &guarded[0].plan));
        Ok(Comparison::new(games, names.map(String::from).zip(reports).collect(), &pairings))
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
