//! The merit of every node under the best play, and among equally good choices the one that ends soonest.

use super::budget::{Meter, Obstacle};
use super::graph::{Choice, Graph};
use crate::game::MOST_BOT_COMMANDS;

/// Two merits that differ by less than this part of their size are a tie.
const TIE: f64 = 1e-10;
/// A cycle is settled when a pass changes no figure by more than this part of it.
const SETTLED: f64 = 1e-15;
/// The length of endless play.
const ENDLESS: f64 = 1e9;
/// An answer counts for a little, so that a question that comes again is not answered for ever.
const ANSWER_LENGTH: f64 = 1.0 / 1024.0;
const EDGES_PER_WORK: usize = 64;

pub struct Valuer {
    /// The merit of endless play.
    pub worst: f64,
    /// Moves add merit, so a cycle may add it without end.
    pub may_grow: bool,
}

impl Valuer {
    /// Works out the nodes from `first` on. Those before it are known.
    pub fn evaluate(&self, graph: &mut Graph, first: u32, meter: &mut Meter) -> Result<(), Obstacle> {
        for node in &mut graph.nodes[first as usize..] {
            (node.merit, node.length) = (self.worst, ENDLESS);
        }
        graph.each_cycle(first, |graph, members| {
            if self.may_grow && !has_way_out(graph, members) {
                return Ok(());
            }
            // Each figure starts at its worst and only improves, so no cycle can hold up a merit that it lacks.
            self.settle(graph, members, meter, |graph, node| {
                let merits = graph.choices_of(node).iter().map(|choice| {
                    repeated(graph, node, choice, choice.payoff, |to| graph.nodes[to as usize].merit)
                });
                let merit = merits.filter(|merit| *merit > f64::NEG_INFINITY).fold(self.worst, f64::max);
                let old = std::mem::replace(&mut graph.nodes[node as usize].merit, merit);
                if self.may_grow && merit > MOST_BOT_COMMANDS as f64 {
                    return Err(Obstacle::Unbounded);
                }
                Ok(merit - old > SETTLED * merit.abs())
            })?;
            self.settle(graph, members, meter, |graph, node| {
                let best = graph.nodes[node as usize].merit;
                let tied = graph.choices_of(node).iter().filter(|it| self.is_tie(best, merit_of(graph, it)));
                let own = own_length(graph, node);
                let lengths =
                    tied.map(|it| repeated(graph, node, it, own, |to| graph.nodes[to as usize].length));
                let length = lengths.fold(ENDLESS, f64::min);
                let old = std::mem::replace(&mut graph.nodes[node as usize].length, length);
                Ok(old - length > TIE * length)
            })
        })
    }

    /// Passes over a cycle, one way and then the other, until `improve` finds nothing to change.
    fn settle(
        &self,
        graph: &mut Graph,
        members: &[u32],
        meter: &mut Meter,
        improve: impl Fn(&mut Graph, u32) -> Result<bool, Obstacle>,
    ) -> Result<(), Obstacle> {
        if let [only] = members {
            return improve(graph, *only).map(drop);
        }
        let edges: usize = members.iter().map(|&node| graph.edges_from(node).len()).sum();
        for pass in 0u64.. {
            let mut has_changed = false;
            for at in 0..members.len() {
                has_changed |=
                    improve(graph, members[if pass % 2 == 0 { members.len() - 1 - at } else { at }])?;
            }
            if !has_changed {
                break;
            }
            meter.spend(1 + edges / EDGES_PER_WORK)?;
        }
        Ok(())
    }

    fn is_tie(&self, best: f64, other: f64) -> bool {
        best - other <= TIE * best.abs().max(other.abs())
    }

    /// A node's choices with their merits, best first.
    pub fn ranked<'a>(&self, graph: &'a Graph, node: u32) -> Vec<(&'a Choice, f64)> {
        let length_of = |choice| -> f64 {
            graph.edges_of(choice).iter().map(|edge| edge.chance * graph.nodes[edge.to as usize].length).sum()
        };
        let mut ranked: Vec<_> = graph.choices_of(node).iter().map(|it| (it, merit_of(graph, it))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        for at in 1..ranked.len() {
            if self.is_tie(ranked[at - 1].1, ranked[at].1) {
                ranked[at].1 = ranked[at - 1].1;
            }
        }
        // Lengths are rounded, so that a tie in both goes to the choice that the game lists first.
        let key = |choice: &'a Choice| (length_of(choice) as f32, std::ptr::from_ref(choice));
        for tied in ranked.chunk_by_mut(|a, b| a.1 == b.1) {
            tied.sort_by(|a, b| key(a.0).0.total_cmp(&key(b.0).0).then(key(a.0).1.cmp(&key(b.0).1)));
        }
        ranked
    }
}

fn merit_of(graph: &Graph, choice: &Choice) -> f64 {
    let later = graph.edges_of(choice).iter().map(|edge| edge.chance * graph.nodes[edge.to as usize].merit);
    choice.payoff + later.sum::<f64>()
}

fn own_length(graph: &Graph, node: u32) -> f64 {
    if graph.nodes[node as usize].is_question { ANSWER_LENGTH } else { 1.0 }
}

/// What comes of making a choice until it leads somewhere else. If it never does, that is infinite or no number.
fn repeated(graph: &Graph, node: u32, choice: &Choice, each_time: f64, figure: impl Fn(u32) -> f64) -> f64 {
    let (mut sum, mut leaves) = (each_time, 1.0);
    for edge in graph.edges_of(choice) {
        if edge.to == node { leaves -= edge.chance } else { sum += edge.chance * figure(edge.to) }
    }
    if leaves > 1e-13 { sum / leaves } else { each_time * f64::INFINITY }
}

fn has_way_out(graph: &Graph, members: &[u32]) -> bool {
    let inside: rustc_hash::FxHashSet<u32> = members.iter().copied().collect();
    members.iter().flat_map(|&node| graph.choices_of(node)).any(|choice| {
        let staying = graph.edges_of(choice).iter().filter(|edge| inside.contains(&edge.to));
        staying.map(|edge| edge.chance).sum::<f64>() < 1.0 - 1e-13
    })
}
