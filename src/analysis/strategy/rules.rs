//! A few rules that lose little: the cases are cut in two, again and again, wherever that saves the most. The first
//! cut may save nothing until others follow it, so several are tried.

use serde::Serialize;

use super::cases::{Case, Cases, Feature, least};
use crate::analysis::distribution::number_key;

const MOST_RULES: usize = 8;
/// A cut must save this part of what one rule for all cases would lose.
const WORTHWHILE: f64 = 0.004;
/// First cuts are tried at so many places of a feature, while this much work allows.
const FIRST_CUTS: usize = 6;
const MOST_WORK: usize = 3_000_000;

/// One line of a strategy.
#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    /// All of these hold.
    pub when: Vec<String>,
    /// What to type.
    pub command: String,
}

/// A feature lies from the first number to the second.
type Bound = (Feature, f64, f64);

#[derive(Clone)]
struct Leaf {
    /// Its cases, in the order of each feature.
    sorted: Vec<Vec<usize>>,
    bounds: Vec<Bound>,
    line: usize,
    loss: f64,
    /// The best, with what it saves.
    cut: Option<(Cut, f64)>,
}

/// A feature, and the highest value on the lower side.
type Cut = (usize, f64);

#[derive(Clone)]
pub struct Rules(Vec<(Vec<Bound>, String)>);

impl Leaf {
    fn new(all: &Cases, cases: &[usize], sorted: Vec<Vec<usize>>, bounds: Vec<Bound>) -> Self {
        let mut whole = vec![0.0; all.lines.len()];
        cases.iter().for_each(|&case| all.add_to(&mut whole, case));
        let ((line, loss), mut cut) = (least(whole.iter().copied()), None::<(Cut, f64)>);
        for (feature, ((_, values), sorted)) in all.features.iter().zip(&sorted).enumerate() {
            let mut below = vec![0.0; whole.len()];
            for pair in sorted.windows(2) {
                all.add_to(&mut below, pair[0]);
                if values[pair[0]] < values[pair[1]] {
                    let above = whole.iter().zip(&below).map(|(whole, below)| whole - below);
                    let saving = loss - least(below.iter().copied()).1 - least(above).1;
                    if saving > cut.map_or(loss * 1e-9, |(_, best)| best * (1.0 + 1e-9)) {
                        cut = Some(((feature, values[pair[0]]), saving));
                    }
                }
            }
        }
        Self { sorted, bounds, line, loss, cut }
    }

    fn halves(&self, all: &Cases, (feature, last): Cut) -> [Self; 2] {
        let (feature, values) = &all.features[feature];
        let next = if values.iter().all(|it| it.fract() == 0.0) { last + 1.0 } else { last.next_up() };
        [(f64::NEG_INFINITY, last), (next, f64::INFINITY)].map(|(low, high)| {
            let mut bounds = self.bounds.clone();
            match bounds.iter_mut().find(|bound| bound.0 == *feature) {
                Some(bound) => (bound.1, bound.2) = (bound.1.max(low), bound.2.min(high)),
                None => bounds.push((feature.clone(), low, high)),
            }
            let within = |cases: &Vec<usize>| {
                cases.iter().copied().filter(|&it| (low..=high).contains(&values[it])).collect()
            };
            let sorted: Vec<Vec<usize>> = self.sorted.iter().map(within).collect();
            Self::new(all, &sorted[0].clone(), sorted, bounds)
        })
    }
}

fn grown(all: &Cases, mut leaves: Vec<Leaf>, worthwhile: f64) -> Vec<Leaf> {
    while leaves.len() < MOST_RULES {
        let cuts = leaves.iter().enumerate().filter_map(|(at, leaf)| Some((at, leaf.cut?)));
        let best = cuts.max_by(|a, b| a.1.1.total_cmp(&b.1.1));
        let Some((at, (cut, _))) = best.filter(|(_, (_, saving))| *saving > worthwhile) else { break };
        let halves = leaves[at].halves(all, cut);
        leaves.splice(at..=at, halves);
    }
    leaves
}

impl Rules {
    pub fn fit(all: &Cases) -> Self {
        let cases: Vec<usize> = (0..all.count).collect();
        let in_order = |(_, values): &(Feature, Vec<f64>)| {
            let mut sorted = cases.clone();
            sorted.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
            sorted
        };
        let root = Leaf::new(all, &cases, all.features.iter().map(in_order).collect(), Vec::new());
        let worthwhile = WORTHWHILE * root.loss;
        let mut first_cuts: Vec<Cut> = Vec::new();
        for part in 1..=FIRST_CUTS {
            for (feature, ((_, values), sorted)) in all.features.iter().zip(&root.sorted).enumerate() {
                let cut = (feature, values[sorted[all.count * part / (FIRST_CUTS + 1)]]);
                first_cuts.extend(
                    (cut.1 < values[sorted[all.count - 1]] && !first_cuts.contains(&cut)).then_some(cut),
                );
            }
        }
        first_cuts.truncate(MOST_WORK / (all.count * all.features.len() * all.lines.len()).max(1));
        let starts = std::iter::once(vec![root.clone()])
            .chain(first_cuts.iter().map(|&cut| root.halves(all, cut).into()));
        let cost = |leaves: &Vec<Leaf>| leaves.iter().map(|leaf| leaf.loss + worthwhile).sum::<f64>();
        let best =
            starts.map(|leaves| grown(all, leaves, worthwhile)).min_by(|a, b| cost(a).total_cmp(&cost(b)));
        Self(best.into_iter().flatten().map(|leaf| (leaf.bounds, all.lines[leaf.line].clone())).collect())
    }

    /// The place of its choice among a case's losses. If that cannot be typed there, the worst is assumed.
    pub fn choose(&self, case: &Case) -> usize {
        let holds = |(feature, low, high): &Bound| (*low..=*high).contains(&feature.of(case));
        let line = self.0.iter().find(|(bounds, _)| bounds.iter().all(holds)).map(|(_, line)| line);
        case.losses.iter().position(|it| Some(&it.0) == line).unwrap_or(case.losses.len() - 1)
    }

    pub fn in_words(&self) -> Vec<Rule> {
        let rule = |(bounds, line): &(Vec<Bound>, String)| Rule {
            when: bounds.iter().map(phrase).collect(),
            command: line.clone(),
        };
        self.0.iter().map(rule).collect()
    }
}

fn phrase((Feature { name, is }, low, high): &Bound) -> String {
    let from = if low.fract() == 0.0 { number_key(*low) } else { format!("just over {}", low.next_down()) };
    match (is, low.is_finite(), high.is_finite()) {
        (Some(value), holds, _) => {
            format!("{name} is {}{}", if holds { "" } else { "not " }, value.as_str().unwrap_or("true"))
        }
        (None, true, true) if low == high => format!("{name} is {from}"),
        (None, true, true) => format!("{name} is {from} to {}", number_key(*high)),
        (None, true, false) => format!("{name} is {from} or more"),
        (None, false, _) => format!("{name} is {} or less", number_key(*high)),
    }
}
