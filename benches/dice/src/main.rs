//! Times sporran's dice and their peers in turns, by CPU time, and keeps the best round of each.

use std::hint::black_box;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cpu_time::ThreadTime;
use sporran::chance::Generator;
use sporran::primitives::dice::Expr;
use tyche::dice::roller::FastRand;

const ROUNDS: usize = 15;

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let python = arguments.next().context("start this with benches/dice/run")?;
    let only = arguments.next();
    if only.as_deref() != Some("odds") {
        println!(
            "| Million rolls a second | tyche | `roll` | ratio | `total` | ratio |\n|---|---|---|---|---|---|"
        );
        ["2d6+2", "4d6kh3", "100d6", "1d20", "3d8+2d6-1", "10d10kl4"].into_iter().try_for_each(rolls)?;
        println!();
    }
    if only.as_deref() != Some("rolls") {
        println!("| Exact odds, ms | sporran | xdy | ratio | icepool | ratio |\n|---|---|---|---|---|---|");
        let pools = [(20, 10, 5), (100, 20, 10), (100, 6, 100), (1000, 6, 1000), (4, 6, 3), (50, 12, 25)];
        pools.into_iter().try_for_each(|(count, sides, kept)| odds(count, sides, kept, &python))?;
    }
    Ok(())
}

/// Wraps work so that it can be timed over any number of runs, with its result kept from the optimiser.
fn timed<T>(mut work: impl FnMut() -> T) -> impl FnMut(u32) -> f64 {
    move |runs| {
        let start = ThreadTime::now();
        for _ in 0..runs {
            black_box(&work());
        }
        start.elapsed().as_secs_f64()
    }
}

/// The seconds that one run of each takes.
fn race<const N: usize>(mut runners: [&mut dyn FnMut(u32) -> f64; N]) -> [f64; N] {
    let runs = runners
        .each_mut()
        .map(|runner| (0..30).map(|power| 1 << power).find(|&runs| runner(runs) > 0.01).unwrap_or(1));
    let mut best = [f64::INFINITY; N];
    for _ in 0..ROUNDS {
        for (index, runner) in runners.iter_mut().enumerate() {
            best[index] = best[index].min(runner(runs[index]) / f64::from(runs[index]));
        }
    }
    best
}

/// Tyche's result holds every die, as that of `roll` does. `total` keeps only the sum.
fn rolls(source: &str) -> Result<()> {
    let (ours, theirs) = (Expr::parse(source)?, source.parse::<tyche::Expr>()?);
    let parse = || Expr::parse(black_box(source)).unwrap();
    let (mut peer, mut first, mut second) = (FastRand::with_seed(1), Generator::new(1), Generator::new(1));
    let each_time = race([
        &mut timed(|| black_box(source).parse::<tyche::Expr>().unwrap().eval(&mut peer).unwrap().calc()),
        &mut timed(|| parse().roll(&mut first)),
        &mut timed(|| parse().total(&mut second)),
    ]);
    let once = race([
        &mut timed(|| black_box(&theirs).eval(&mut peer).unwrap().calc()),
        &mut timed(|| black_box(&ours).roll(&mut first)),
        &mut timed(|| black_box(&ours).total(&mut second)),
    ]);
    for (how, seconds) in [("parsed each time", each_time), ("parsed once", once)] {
        let [tyche, roll, total] = seconds.map(|seconds| 1e-6 / seconds);
        println!(
            "| `{source}`, {how} | {tyche:.2} | {roll:.2} | {:.1}x | {total:.2} | {:.1}x |",
            roll / tyche,
            total / tyche
        );
    }
    Ok(())
}

/// Each tool goes from its own notation to whole-number weights over one denominator.
fn odds(count: u32, sides: u32, kept: u32, python: &str) -> Result<()> {
    let dice = format!("{count}d{sides}");
    let [source, xdy_source] = if kept == count {
        [dice.clone(), dice]
    } else {
        [format!("{dice}kh{kept}"), format!("{dice} drop lowest {}", count - kept)]
    };
    let ours = || Expr::parse(black_box(&source)).unwrap().odds().unwrap();
    let theirs = || {
        let evaluator = xdy::Evaluator::new(xdy::compile(black_box(&xdy_source)).unwrap());
        evaluator.plan_distribution([]).unwrap().build(xdy::Budget::UNLIMITED, &xdy::Unobserved).unwrap()
    };
    let mean = ours().mean();
    ensure!(mean == theirs().mean().to_string().parse()?, "xdy disagrees on {source}");
    let [sporran, xdy] = race([&mut timed(ours), &mut timed(theirs)]);

    // Icepool remembers its results, so each round needs a new process.
    let mut icepool = f64::INFINITY;
    for _ in 0..if count < 1000 { 5 } else { 1 } {
        let numbers = [count, sides, kept].map(|number| number.to_string());
        let output =
            Command::new(python).arg("icepool_odds.py").args(numbers).stderr(Stdio::inherit()).output()?;
        let text = String::from_utf8(output.stdout)?;
        let (seconds, their_mean) = text.trim().split_once(' ').context("icepool failed")?;
        ensure!(mean == their_mean.parse()?, "icepool disagrees on {source}");
        icepool = icepool.min(seconds.parse()?);
    }
    let [sporran, xdy, icepool] = [sporran, xdy, icepool].map(|seconds| seconds * 1e3);
    println!(
        "| `{source}` | {sporran:.4} | {xdy:.3} | {:.1}x | {icepool:.1} | {:.0}x |",
        xdy / sporran,
        icepool / sporran
    );
    Ok(())
}
