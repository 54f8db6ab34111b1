//! A game as decisions, and the chances that lead from each to the next.

use std::ops::Range;

/// One thing to do at a decision.
#[derive(Clone)]
pub struct Choice {
    /// The line, by its number.
    pub label: u32,
    pub edges: Range<u32>,
    /// The merit that comes of it at once: from the branches that end the game, and from moves if those are the goal.
    pub payoff: f64,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: u32,
    pub chance: f64,
}

/// A state between commands, or a question within one.
#[derive(Clone, Default)]
pub struct Node {
    pub choices: Range<u32>,
    pub is_question: bool,
    /// With the best play.
    pub merit: f64,
    /// The commands that are still to come with that play, on average.
    pub length: f64,
}

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub choices: Vec<Choice>,
    pub edges: Vec<Edge>,
}

impl Graph {
    pub fn add_node(&mut self, is_question: bool) -> u32 {
        self.nodes.push(Node { is_question, ..Node::default() });
        self.nodes.len() as u32 - 1
    }

    /// Gives a node its choices, whose edges are places in `edges`.
    pub fn fill(&mut self, node: u32, choices: &[Choice], edges: &[Edge]) {
        let (first, offset) = (self.choices.len() as u32, self.edges.len() as u32);
        let moved = |it: &Choice| Choice { edges: it.edges.start + offset..it.edges.end + offset, ..*it };
        self.choices.extend(choices.iter().map(moved));
        self.edges.extend_from_slice(edges);
        self.nodes[node as usize].choices = first..self.choices.len() as u32;
    }

    pub fn choices_of(&self, node: u32) -> &[Choice] {
        let Range { start, end } = self.nodes[node as usize].choices;
        &self.choices[start as usize..end as usize]
    }

    pub fn edges_of(&self, choice: &Choice) -> &[Edge] {
        &self.edges[choice.edges.start as usize..choice.edges.end as usize]
    }

    /// Those of all of a node's choices.
    pub fn edges_from(&self, node: u32) -> &[Edge] {
        let choices = self.choices_of(node);
        let ends = choices.first().zip(choices.last());
        ends.map_or(&[], |(first, last)| &self.edges[first.edges.start as usize..last.edges.end as usize])
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.choices[..]) + size_of_val(&self.edges[..])
    }

    /// Hands over the groups of nodes from `first` on that can all reach each other, each after all that it leads
    /// to. This is Tarjan's method, with a stack of its own.
    pub fn each_cycle<E>(
        &mut self,
        first: u32,
        mut visit: impl FnMut(&mut Self, &[u32]) -> Result<(), E>,
    ) -> Result<(), E> {
        const DONE: u32 = u32::MAX;
        // By node: 0 if unseen, and otherwise the lowest place in `open`, from 1, that it is known to reach.
        let mut lowest = vec![0; self.nodes.len() - first as usize];
        let (mut open, mut path): (Vec<u32>, Vec<(u32, u32, u32)>) = Default::default();
        let at = |node: u32| (node - first) as usize;
        for root in first..self.nodes.len() as u32 {
            let mut next = Some(root).filter(|&root| lowest[at(root)] == 0);
            loop {
                if let Some(node) = next.take() {
                    open.push(node);
                    lowest[at(node)] = open.len() as u32;
                    path.push((node, open.len() as u32, 0));
                }
                let Some((node, place, followed)) = path.last_mut() else { break };
                match self.edges_from(*node).get(*followed as usize) {
                    Some(edge) if edge.to >= first && lowest[at(edge.to)] == 0 => next = Some(edge.to),
                    Some(edge) => {
                        if edge.to >= first {
                            lowest[at(*node)] = lowest[at(*node)].min(lowest[at(edge.to)]);
                        }
                        *followed += 1;
                    }
                    None => {
                        if lowest[at(*node)] == *place {
                            let start = *place as usize - 1;
                            visit(self, &open[start..])?;
                            open.drain(start..).for_each(|member| lowest[at(member)] = DONE);
                        }
                        path.pop();
                    }
                }
            }
        }
        Ok(())
    }
}
