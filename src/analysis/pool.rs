//! Threads play batches of games. The calling thread takes them in order, and watches for a stuck game.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::player::{Batch, Player};
use super::scenario::Scenario;
use super::settings::{Error, MOST_JOBS, Observer, Playtest, SEED_BITS};
use crate::game::LoadError;

const TICK: Duration = Duration::from_millis(50);
/// How long a game may take before it is checked.
const PATIENCE: Duration = Duration::from_secs(2);
/// A check is far slower than the game itself, so a game that outlasts this many will not end.
const MOST_CHECKS: u32 = 5;
/// Bounds the memory of batches that wait for an earlier one.
const BATCHES_AHEAD_PER_JOB: u64 = 4;
const IDLE: u64 = u64::MAX;
const STACK_BYTES: usize = 16 << 20;

/// The games' numbers, and a batch of them for each scenario that is not solved.
type Played = Result<(Range<u64>, Vec<Option<Batch>>), LoadError>;

struct Order {
    scenario: Scenario,
    is_careful: bool,
    is_best: bool,
}

struct Work {
    playtest: Playtest,
    /// A solution is good only in the VM that found it, so the calling
    /// thread plays a scenario that has one.
    scenarios: Vec<Option<Order>>,
    orders: Mutex<Receiver<Range<u64>>>,
    is_over: AtomicBool,
}

/// The scenario's index above the seed of the game in play. Each has a cache line to itself.
#[repr(align(128))]
struct Playing(AtomicU64);

impl Work {
    fn serve(&self, playing: &Playing, results: &Sender<Played>) -> Option<()> {
        let load = |Order { scenario, is_careful, is_best }: &Order| {
            let game = scenario.library.load(&scenario.game)?;
            game.thaw()?;
            let player = Player::new(&self.playtest, scenario, game, *is_best)?;
            player.best.iter().for_each(|best| best.borrow_mut().only_search());
            Ok(Player { is_careful: *is_careful, ..player })
        };
        let players: Vec<Option<Player>> =
            match self.scenarios.iter().map(|it| it.as_ref().map(load).transpose()).collect() {
                Ok(players) => players,
                Err(error) => return results.send(Err(error)).ok(),
            };
        loop {
            let games = self.orders.lock().ok()?.recv().ok()?;
            let seeds: Vec<u64> = games.clone().map(|game| self.playtest.seed_of(game)).collect();
            let batches = players.iter().zip(0u64..).map(|(player, index)| {
                let Some(player) = player else { return Some(None) };
                let may_start = |seed| {
                    // The search counts its steps, so it cannot be stuck, however long it takes.
                    playing
                        .0
                        .store(if player.best.is_some() { IDLE } else { index << SEED_BITS | seed }, Relaxed);
                    !self.is_over.load(Relaxed)
                };
                player.play_batch(&seeds, &may_start).map(Some)
            });
            let batches = batches.collect::<Option<_>>()?;
            playing.0.store(IDLE, Relaxed);
            results.send(Ok((games, batches))).ok()?;
        }
    }
}

struct Worker {
    work: Arc<Work>,
    thread: JoinHandle<Option<()>>,
    playing: Arc<Playing>,
    last_seen: u64,
    waited: Duration,
    checks: u32,
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.work.is_over.store(true, Relaxed);
    }
}

impl Worker {
    fn start(work: &Arc<Work>, results: &Sender<Played>) -> std::io::Result<Self> {
        let playing = Arc::new(Playing(AtomicU64::new(IDLE)));
        let own = (work.clone(), playing.clone(), results.clone());
        let thread =
            std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || own.0.serve(&own.1, &own.2))?;
        Ok(Self { work: work.clone(), thread, playing, last_seen: IDLE, waited: Duration::ZERO, checks: 0 })
    }

    /// Plays a game that has taken long again, with its steps counted, which stops an endless loop at its line.
    fn watch(
        &mut self,
        passed: Duration,
        guarded: &[Player],
        observer: &mut dyn Observer,
    ) -> Result<(), Error> {
        let playing = self.playing.0.load(Relaxed);
        if playing != self.last_seen || playing == IDLE {
            (self.last_seen, self.waited, self.checks) = (playing, Duration::ZERO, 0);
            return Ok(());
        }
        self.waited += passed;
        if self.waited < PATIENCE {
            return Ok(());
        }
        (self.waited, self.checks) = (Duration::ZERO, self.checks + 1);
        let (player, seed) = (&guarded[(playing >> SEED_BITS) as usize], playing & ((1 << SEED_BITS) - 1));
        let replay = player.scenario.replay_command(seed);
        observer.slow_game(&replay);
        let cause = match player.play_carefully(seed, &mut Vec::new()) {
            _ if self.playing.0.load(Relaxed) != playing => return Ok(()),
            Ok(_) if self.checks < MOST_CHECKS => return Ok(()),
            Ok(_) => {
                "It does not get stuck when played alone. Does a mod keep anything outside `state`?".into()
            }
            Err(stop) => stop.into_error().to_string(),
        };
        Err(Error::Stuck { seed, cause, replay })
    }
}

/// Plays each game in the scenario of each `guarded` player, and returns how many were handed to `take`.
pub fn play(
    playtest: &Playtest,
    guarded: &[Player],
    observer: &mut dyn Observer,
    mut take: impl FnMut(&[Batch]),
) -> Result<u64, Error> {
    let total = if guarded.is_empty() { 0 } else { playtest.games };
    let largest = if guarded.iter().any(Player::is_solved) { 32 } else { 512 };
    let batch_size =
        if guarded.iter().any(Player::is_searching) { 1 } else { (total / 64).clamp(8, largest) };
    let jobs = total.div_ceil(batch_size).min(playtest.jobs.clamp(1, MOST_JOBS) as u64);
    let ((order, orders), (results, arrivals)) = (channel(), channel());
    let order_of = |it: &Player| Order {
        scenario: it.scenario.clone(),
        is_careful: it.is_careful,
        is_best: it.best.is_some(),
    };
    let scenarios = guarded.iter().map(|player| (!player.is_solved()).then(|| order_of(player))).collect();
    let work = Arc::new(Work {
        playtest: playtest.clone(),
        scenarios,
        orders: orders.into(),
        is_over: false.into(),
    });
    let mut workers: Vec<Worker> =
        (0..jobs).map(|_| Worker::start(&work, &results)).collect::<Result<_, _>>()?;

    observer.playing(total);
    let (mut ordered, mut done, mut early, mut last_watch) = (0, 0, BTreeMap::new(), Instant::now());
    while done < total && observer.progress(done) {
        while ordered < total && ordered - done < jobs * BATCHES_AHEAD_PER_JOB * batch_size {
            let end = ordered.saturating_add(batch_size).min(total);
            order.send(ordered..end).expect("`work` holds the receiver");
            ordered = end;
        }
        let has_lost_a_thread = workers.iter().any(|worker| worker.thread.is_finished());
        match arrivals.recv_timeout(TICK) {
            Ok(played) => early.extend([played.map(|(games, batches)| (games.start, (games.end, batches)))?]),
            Err(_) if has_lost_a_thread => return Err(std::io::Error::other("it ended early").into()),
            Err(_) => {}
        }
        while let Some((end, batches)) = early.remove(&done) {
            let play_here = |player: &Player| {
                let seeds: Vec<u64> = (done..end).map(|game| playtest.seed_of(game)).collect();
                player.play_batch(&seeds, &|_| true).unwrap_or_default()
            };
            let batches = batches
                .into_iter()
                .zip(guarded)
                .map(|(batch, player)| batch.unwrap_or_else(|| play_here(player)));
            take(&batches.collect::<Vec<_>>());
            done = end;
        }
        // Time spent suspended, or checking another game, is not held against this one.
        let passed = std::mem::replace(&mut last_watch, Instant::now()).elapsed().min(2 * TICK);
        workers.iter_mut().try_for_each(|worker| worker.watch(passed, guarded, observer))?;
    }
    Ok(done)
}
