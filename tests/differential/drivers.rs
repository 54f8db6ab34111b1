//! The ways to run a game, set against each other.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use serde_json::{Value, json};
use sporran::analysis::{Observer, Playtest, Report, Scenario};
use sporran::chance::Generator;
use sporran::game::Question;
use sporran::session::{Config, MemoryStore, Reply, Session};

use crate::common::Home;

/// A game, and the bot that plays it if not its first.
pub struct Subject(Config, pub Option<&'static str>);

/// A playtest warns when its quick way differs from its careful one, and then hides the difference.
struct NoWarnings;

impl Observer for NoWarnings {
    fn warning(&mut self, message: &str) {
        panic!("{message}");
    }
}

/// One game in a session that stays open, and in one that is saved and opened anew after every line.
struct Twins<'a> {
    config: &'a Config,
    live: Session,
    saved: Option<Vec<u8>>,
    last: Reply,
}

fn bytes_of(session: &Session) -> Vec<u8> {
    let store = Rc::new(MemoryStore::default());
    session.copy_to(store.clone()).unwrap();
    store.save()
}

impl Twins<'_> {
    fn send(&mut self, line: &str) -> &Reply {
        self.last = self.live.send(line);
        assert!(
            self.last.error.as_ref().is_none_or(|error| error.code != "script_error"),
            "{line}: {:?}",
            self.last
        );
        if let Some(saved) = self.saved.take() {
            let store = Rc::new(MemoryStore::holding("twin", saved, Vec::new()));
            let (mut resumed, _) = Session::open_in(self.config.clone(), store.clone()).unwrap();
            assert_eq!(json!(resumed.send(line)), json!(self.last), "a resumed game differs at `{line}`");
            assert_eq!(digest(&resumed), digest(&self.live), "a resumed state differs after `{line}`");
            self.saved = Some(store.save());
        }
        &self.last
    }

    /// The chance of each outcome, if they are exact. Asking changes nothing, so the resumed twin is not asked.
    fn exact_odds(&mut self, line: &str) -> Option<BTreeMap<String, f64>> {
        let reply = self.live.send(&format!("/odds {line}"));
        assert!(reply.error.as_ref().is_none_or(|error| error.code != "script_error"), "{line}: {reply:?}");
        let odds = reply.events.iter().find(|event| event.kind == "odds" && event.data["exact"] == true)?;
        let row =
            |row: &Value| (row["outcome"].as_str().unwrap().to_owned(), row["chance"].as_f64().unwrap());
        let chances: BTreeMap<_, _> = odds.data["rows"].as_array().unwrap().iter().map(row).collect();
        assert!((chances.values().sum::<f64>() - 1.0).abs() < 1e-9, "{odds:?}");
        Some(chances)
    }
}

fn digest(session: &Session) -> String {
    session.evaluate("game:get('metrics', 'digest').value(state)").unwrap().as_str().unwrap().into()
}

fn any_answer(question: &Question, chance: &mut Generator) -> String {
    let first = chance.pick(question.options.len().max(1) as u64) as usize;
    let picks =
        (0..question.count.min(question.options.len())).map(|at| (first + at) % question.options.len() + 1);
    match question.kind.as_deref() {
        Some("number") => question.min.unwrap_or(1).to_string(),
        Some("name") => format!("Drow{}", chance.pick(1000)),
        _ if question.options.is_empty() => if question.optional { "/skip" } else { "something" }.into(),
        _ => picks.map(|number| number.to_string()).collect::<Vec<_>>().join(" "),
    }
}

impl Subject {
    pub fn new(home: &Home, game: &str, mods: &[PathBuf], settings: &[(&str, &str)]) -> Self {
        let metric = format!("require('{game}'):metric({{ id = 'digest', value = digest }})");
        let mut config = Config::new(game);
        config.library.mods = mods.to_vec();
        config
            .library
            .mods
            .push(home.write("digest.lua", include_str!("digest.lua").replace("return digest", &metric)));
        config.settings = settings.iter().map(|&(id, value)| (id.into(), value.into())).collect();
        Self(config, None)
    }

    fn open(&self, seed: u64, resumes: bool) -> Twins<'_> {
        let (live, last) = Session::open(Config { seed: Some(seed), ..self.0.clone() }).unwrap();
        Twins { config: &self.0, saved: resumes.then(|| bytes_of(&live)), live, last }
    }

    fn playtest(&self, seed: u64, games: u64, max_moves: u64) -> Report {
        let Config { game, library, settings, .. } = self.0.clone();
        let scenario = Scenario { library, settings, bot: self.1.map(String::from), ..Scenario::new(&game) };
        let report = Playtest { games, seed, max_moves, jobs: 1, ..Playtest::default() }
            .run(&scenario, &mut NoWarnings);
        Some(report.unwrap())
            .inspect(|report| assert_eq!(report.summary.failed, 0, "{:?}", report.callouts))
            .unwrap()
    }

    /// The game's own bot ends in the same states in play, in resumed play and in a playtest.
    pub fn bots_play_alike(&self, seed: u64, games: u64, commands: u64) {
        let mut played: BTreeMap<String, u64> = BTreeMap::new();
        for game in 0..games {
            let own_seed = Generator::new(Generator::new(seed).bits().wrapping_add(game)).bits() >> 16;
            let mut twins = self.open(own_seed, game == 0);
            for _ in 0..commands {
                if twins.last.ending.is_none() {
                    assert!(twins.send(&format!("/auto 1 {}", self.1.unwrap_or(""))).ok, "{:?}", twins.last);
                }
            }
            *played.entry(digest(&twins.live)).or_default() += 1;
        }
        let report = self.playtest(seed, games, commands);
        let counts = report.summary.metrics["digest"].counts.iter();
        assert_eq!(
            counts.map(|(digest, &count)| (digest.to_owned(), count)).collect::<BTreeMap<_, _>>(),
            played
        );
    }

    /// A generated game's bot takes no chance, so a person can type what it would do, one answer at a time.
    pub fn typing_plays_as_the_bot_does(&self, seed: u64, commands: u64) {
        let (mut person, mut bot) = (self.open(seed, true), self.open(seed, false));
        for _ in 0..commands {
            let mut line = person.live.evaluate("game.command_for(state)").unwrap();
            while let Some(question) = &person.send(line.as_str().unwrap()).clone().question {
                if !person.last.ok {
                    break;
                }
                line = person.live.evaluate(&format!("game.answer_for(state, '{}')", question.id)).unwrap();
            }
            let is_refused = bot.send("/auto 1").events.iter().any(|event| event.text.starts_with("Refused"));
            // A refusal takes back a person's answer and a bot's whole command, so here they part.
            assert_eq!(is_refused, !person.last.ok);
            if is_refused {
                return;
            }
            assert_eq!(digest(&person.live), digest(&bot.live));
            if person.last.ending.is_some() {
                return;
            }
        }
    }

    /// Whatever play comes to is among the exact odds, before a move and at each question. Returns how many
    /// were exact.
    pub fn odds_agree_with_play(&self, seed: u64, lines: u64) -> u64 {
        let (mut twins, mut chance, mut exact) = (self.open(seed, true), Generator::new(seed), 0);
        let mut band = None;
        for _ in 0..lines {
            let line = match &twins.last.question {
                Some(question) => any_answer(question, &mut chance),
                None => {
                    let mut open = twins.live.offers().unwrap();
                    open.retain(|offer| offer.open);
                    let is_time_to_move = chance.pick(4) > 0 && open.iter().any(|offer| offer.is_move);
                    open.retain(|offer| offer.is_move || !is_time_to_move);
                    band = None;
                    open.get(chance.pick(open.len().max(1) as u64) as usize)
                        .map_or("/again".into(), |it| it.id.clone())
                }
            };
            let odds = twins.exact_odds(&line);
            let reply = twins.send(&line);
            let last = reply.events.iter().rfind(|event| event.kind == "outcome");
            band = last.map(|event| event.data["band"].as_str().unwrap().to_owned()).or(band);
            let without_band = if reply.question.is_some() { "(asks first)" } else { "(no outcome)" };
            let came = if reply.ok { band.as_deref().unwrap_or(without_band) } else { "(refused)" };
            if let Some(odds) = odds {
                assert!(odds.contains_key(came), "`{line}` came to {came}, which is not in {odds:?}");
                exact += 1;
            }
        }
        exact
    }

    /// A generated game starts the same way every time, so its first move can be counted and tried.
    pub fn odds_agree_with_a_playtest(&self, seed: u64) {
        const GAMES: u64 = 1500;
        let mut twins = self.open(seed, false);
        let line = twins.live.evaluate("game.command_for(state) .. game.answers_as_typed").unwrap();
        let (line, report) = (line.as_str().unwrap(), self.playtest(seed, GAMES, 1));
        let tried = &report.summary.uses[line.split(' ').next().unwrap()].bands;
        for (band, chance) in
            twins.exact_odds(line).into_iter().flatten().filter(|(band, _)| !band.starts_with('('))
        {
            let share = tried.get(&band).map_or(0, |share| share.count) as f64 / GAMES as f64;
            let error = (chance * (1.0 - chance) / GAMES as f64).sqrt();
            assert!(
                (share - chance).abs() <= 5.0 * error + 0.002,
                "{line}: {band} has {chance}, and came to {share}"
            );
        }
    }
}
