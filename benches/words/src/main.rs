//! Times sporran's dictionary beside `fst`, on the same list and racks, after checking that they agree.

mod peer;

use std::hint::black_box;
use std::io::{self, Write};
use std::time::Duration;

use cpu_time::ThreadTime;
use peer::Peer;
use sporran::primitives::lexicon::{Lexicon, Search};

const LIST: &str = include_str!("../../../content/words/english.txt");
/// Failing draws from a full Drowword bag.
const DRAWS: &str = include_str!("../racks.txt");
const ROUNDS: usize = 3;
/// Each turn repeats whole passes for this long, so that neither side is timed on cold caches alone.
const LEAST_TURN: Duration = Duration::from_millis(200);

fn main() -> io::Result<()> {
    let english = Lexicon::english();
    let peer = |search: &Search| Peer::new(words_up_to(search.max_rarity));
    let every_word = Search { polite: false, ..Search::default() };
    let ordinary = Search { max_rarity: Search::ORDINARY, ..every_word };
    let draws: Vec<_> = DRAWS.lines().map(String::from).collect();
    let workloads = [
        ("10,000 failing draws", draws.clone(), every_word),
        ("The same, ordinary words only", draws, ordinary),
        ("7 letters", racks_from_list(7, "", 3000), every_word),
        ("6 letters and 2 blanks", racks_from_list(6, "??", 300), every_word),
        ("20 letters", racks_from_list(20, "", 300), every_word),
    ];

    let mut out = io::stdout().lock();
    writeln!(out, "| Racks | Search | fst, ns a rack | sporran, ns a rack | Ratio |\n|---|---|--:|--:|--:|")?;
    for (name, racks, search) in workloads {
        let peer = peer(&search);
        let rack = |typed: &str| english.parse_rack(typed).expect("racks hold only tiles");
        let words = |typed: &str| english.words(&rack(typed), &search);
        let longest = |typed: &str| english.longest(&rack(typed), &search).unwrap_or_default();
        for typed in &racks {
            let ours = words(typed).into_iter().map(str::as_bytes);
            assert!(ours.eq(peer.words(typed, &mut Vec::new())), "{typed}");
            assert_eq!(longest(typed).len(), peer.longest(typed).len(), "{typed}");
        }
        let all = race(&racks, |typed| peer.words(typed, &mut Vec::new()).len(), |typed| words(typed).len());
        let one = race(&racks, |typed| peer.longest(typed).len(), |typed| longest(typed).len());
        for (job, (theirs, ours)) in [("all words", all), ("longest", one)] {
            writeln!(out, "| {name} | {job} | {theirs:.0} | {ours:.0} | {:.0}x |", theirs / ours)?;
        }
    }
    Ok(())
}

fn words_up_to(max_rarity: u8) -> impl Iterator<Item = &'static str> {
    let entries = LIST.lines().filter_map(|line| line.split_once(' '));
    entries
        .filter(move |(_, size)| size.parse().is_ok_and(|size: u8| size <= max_rarity))
        .map(|(word, _)| word)
}

/// Racks of letters taken at scattered places in the list, so with the frequencies of English.
fn racks_from_list(letters: usize, blanks: &str, count: usize) -> Vec<String> {
    let text: Vec<_> = words_up_to(u8::MAX).flat_map(str::chars).collect();
    let mut picks = (0..).map(|step: usize| text[step * 1_000_003 % text.len()]);
    (0..count).map(|_| picks.by_ref().take(letters).chain(blanks.chars()).collect()).collect()
}

/// The best CPU time for a rack, in nanoseconds, of each side. They take turns.
fn race(racks: &[String], theirs: impl Fn(&str) -> usize, ours: impl Fn(&str) -> usize) -> (f64, f64) {
    let turn = |search: &dyn Fn(&str) -> usize| {
        let (start, mut searched) = (ThreadTime::now(), 0);
        while start.elapsed() < LEAST_TURN {
            black_box(racks.iter().map(|rack| search(black_box(rack))).sum::<usize>());
            searched += racks.len();
        }
        start.elapsed().as_nanos() as f64 / searched as f64
    };
    let rounds = (0..ROUNDS).map(|_| (turn(&theirs), turn(&ours)));
    rounds.fold((f64::MAX, f64::MAX), |best, round| (best.0.min(round.0), best.1.min(round.1)))
}
