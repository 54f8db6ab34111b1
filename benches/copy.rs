//! Times a copy of each shipped game's state, into Lua and out again, at each turn of some games.

use std::time::Instant;

use sporran::session::{Config, Session};

const COPIES: u32 = 200;

fn main() {
    println!("| Copying a state of | Median | Slowest | Target | Met |\n|---|---|---|---|---|");
    for (name, game, narrator, target) in [
        ("Orcstabber", "orcstabber", None, 10.0),
        ("Drowword, narrator off", "drowword", Some("off"), 20.0),
        ("Drowword, narrated", "drowword", Some("on"), 20.0),
    ] {
        let mut times = Vec::new();
        for seed in 0..10 {
            let settings = narrator.map(|value| ("narrator".into(), value.into())).into_iter().collect();
            let (mut session, _) =
                Session::open(Config { seed: Some(seed), settings, ..Config::new(game) }).unwrap();
            for _ in 0..50 {
                if session.send("auto").ending.is_some() {
                    break;
                }
                let start = Instant::now();
                (0..COPIES).for_each(|_| session.copy_state().unwrap());
                times.push(start.elapsed().as_secs_f64() * 1e6 / f64::from(COPIES));
            }
        }
        times.sort_by(f64::total_cmp);
        let (median, slowest) = (times[times.len() / 2], times[times.len() - 1]);
        let verdict = if median <= target { "yes" } else { "**no**" };
        println!("| {name} | {median:.1} µs | {slowest:.1} µs | {target} µs | {verdict} |");
    }
}
