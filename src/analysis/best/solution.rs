//! Finds every state that can follow from a point, by running the rules down each branch of chance and of choice.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::budget::{Meter, Obstacle, work_of_run};
use super::goal::{Goal, Sight};
use super::graph::{Choice, Edge, Graph};
use super::values::Valuer;
use crate::analysis::choices::{Breadth, Choices, Spot, as_answer};
use crate::chance::{Answer, Explorer, Generator, Mode, Queue, Reason, Source};
use crate::game::{Action, Game, GoalKind, Position, Question, State, Stop};

/// Rolling until something happens has no last branch, so one this unlikely is let go.
const NEGLIGIBLE: f64 = 1e-15;
const MOST_QUESTIONS: usize = 100;
/// The runs of one command from one state.
const MOST_RUNS: u64 = 1_000_000;
/// For a state's key, with the room that its table keeps free.
const BYTES_PER_KEY: usize = 48;
/// The label of a choice that is none: the start of the game, or a turn of the guide's.
const FORCED: u32 = 0;

pub struct Solution {
    goal: Goal,
    guide: String,
    graph: Graph,
    /// The nodes before this one have their values.
    known: u32,
    /// By a hash of the state's key. At 128 bits, two states never share one.
    places: FxHashMap<[u64; 2], u32>,
    with_moves: bool,
    labels: Vec<String>,
    label_numbers: FxHashMap<String, u32>,
    least_seen: f64,
    explorer: Option<Box<Explorer>>,
    /// States that have been met and not yet followed, and about what they take.
    waiting: (VecDeque<(u32, State)>, usize),
    key: Vec<u8>,
    pub sight: Sight,
}

/// Why the branches of a state must be run again, or cannot be.
enum Setback {
    Refined,
    Obstacle(Obstacle),
}

impl<T: Into<Obstacle>> From<T> for Setback {
    fn from(obstacle: T) -> Self {
        Self::Obstacle(obstacle.into())
    }
}

/// One action that is being followed. With no position, it is the start of the game.
struct Walk<'a, 'b> {
    game: &'a Game,
    meter: &'a mut Meter<'b>,
    position: Option<&'a Position>,
    answers: Vec<(String, Answer)>,
    runs: u64,
}

/// The choices of one node, until all are known.
#[derive(Default)]
struct Draft {
    choices: Vec<Choice>,
    edges: Vec<Edge>,
}

impl Solution {
    pub fn new(goal: &Goal, guide: &str, with_moves: bool) -> Self {
        Self {
            goal: goal.clone(),
            guide: guide.into(),
            graph: Graph::default(),
            known: 0,
            places: FxHashMap::default(),
            with_moves,
            labels: vec![String::new()],
            label_numbers: FxHashMap::default(),
            least_seen: f64::INFINITY,
            explorer: Some(Box::default()),
            waiting: Default::default(),
            key: Vec::new(),
            sight: Sight::default(),
        }
    }

    pub fn states(&self) -> usize {
        self.places.len()
    }

    /// Solves all that can follow from a spot, or from the start of a game, and returns its node.
    pub fn extend(&mut self, game: &Game, spot: Option<Spot>, meter: &mut Meter) -> Result<u32, Obstacle> {
        let root = match spot {
            Some(Spot { position, question: None }) => self.place_of(&position.state),
            _ => self.add_root(game, spot, meter)?,
        };
        if self.known as usize == self.graph.nodes.len() {
            return Ok(root);
        }
        let (mut followed, first_work) = (0u64, meter.work);
        while let Some((node, state)) = self.waiting.0.pop_front() {
            self.waiting.1 -= bytes_of(&state);
            self.expand(game, node, state, meter)?;
            (followed, meter.states) = (followed + 1, self.states());
            if self.graph.bytes() + BYTES_PER_KEY * self.states() + self.waiting.1 > meter.budget.bytes {
                return Err(Obstacle::Memory);
            }
            let ahead = self.waiting.0.len() as u64 * ((meter.work - first_work) / followed);
            if followed >= 20 && ahead > 2 * meter.budget.work {
                return Err(Obstacle::Work);
            }
            if (followed.is_multiple_of(64) || self.waiting.0.is_empty())
                && !self.with_moves
                && game.reads_moves()?
            {
                *self = Self::new(&self.goal, &self.guide, true);
                return self.extend(game, spot, meter);
            }
        }
        self.valuer().evaluate(&mut self.graph, self.known, meter)?;
        self.known = self.graph.nodes.len() as u32;
        Ok(root)
    }

    /// The lines at a spot with their merits, best first, solving whatever is not known yet.
    pub fn rank(
        &mut self,
        game: &Game,
        spot: Spot,
        meter: &mut Meter,
    ) -> Result<Vec<(String, f64)>, Obstacle> {
        let (states, sizes) =
            (self.states(), [self.graph.nodes.len(), self.graph.choices.len(), self.graph.edges.len()]);
        let with_moves = self.with_moves;
        let node = self.extend(game, Some(spot), meter)?;
        let so_far = if self.goal.kind == GoalKind::Moves { spot.position.state.moves() as f64 } else { 0.0 };
        let ranked =
            self.ranked(node).map(|(line, merit)| (line.into(), merit + self.goal.signed(so_far))).collect();
        // A question has no key to be found by again.
        if (self.states(), self.with_moves) == (states, with_moves) {
            self.graph.nodes.truncate(sizes[0]);
            self.graph.choices.truncate(sizes[1]);
            self.graph.edges.truncate(sizes[2]);
            self.known = sizes[0] as u32;
        }
        Ok(ranked)
    }

    pub fn knows(&mut self, state: &State) -> bool {
        let hash = self.hash(state);
        self.places.contains_key(&hash)
    }

    fn ranked(&self, node: u32) -> impl Iterator<Item = (&str, f64)> {
        let ranked = self.valuer().ranked(&self.graph, node).into_iter();
        ranked
            .filter(|(it, _)| it.label != FORCED)
            .map(|(it, merit)| (&*self.labels[it.label as usize], merit))
    }

    pub fn merit(&self, node: u32) -> f64 {
        self.graph.nodes[node as usize].merit
    }

    /// The first choices after a node, each with its mean merit over the ways of coming to it, best first.
    pub fn openings(&self, root: u32) -> Vec<(String, f64)> {
        const MOST_FORCED: usize = 100;
        let (mut layer, mut sums) = (vec![(root, 1.0)], Vec::<(&str, f64, f64)>::new());
        for _ in 0..MOST_FORCED {
            let mut next = std::collections::BTreeMap::new();
            for (node, chance) in layer {
                let forced = self.graph.choices_of(node).iter().filter(|choice| choice.label == FORCED);
                for edge in forced.flat_map(|choice| self.graph.edges_of(choice)) {
                    *next.entry(edge.to).or_insert(0.0) += chance * edge.chance;
                }
                for (line, merit) in self.ranked(node) {
                    match sums.iter_mut().find(|sum| sum.0 == line) {
                        Some(sum) => (sum.1, sum.2) = (sum.1 + chance * merit, sum.2 + chance),
                        None => sums.push((line, chance * merit, chance)),
                    }
                }
            }
            layer = next.into_iter().collect();
        }
        let mut openings: Vec<_> =
            sums.into_iter().map(|(line, sum, chance)| (line.to_owned(), sum / chance)).collect();
        openings.sort_by(|a, b| b.1.total_cmp(&a.1));
        openings
    }

    fn valuer(&self) -> Valuer {
        let may_grow = self.goal.kind == GoalKind::Moves && !self.goal.least;
        Valuer { worst: self.goal.worst(self.least_seen), may_grow }
    }

    fn hash(&mut self, state: &State) -> [u64; 2] {
        self.key.clear();
        state.write_key(self.with_moves, &mut self.key);
        let hash = xxhash_rust::xxh3::xxh3_128(&self.key);
        [hash as u64, (hash >> 64) as u64]
    }

    fn place_of(&mut self, state: &State) -> u32 {
        let hash = self.hash(state);
        *self.places.entry(hash).or_insert_with(|| {
            let node = self.graph.add_node(false);
            self.waiting.0.push_back((node, state.clone()));
            self.waiting.1 += bytes_of(state);
            node
        })
    }

    fn label(&mut self, line: &str) -> u32 {
        self.label_numbers.get(line).copied().unwrap_or_else(|| {
            self.labels.push(line.into());
            *self.label_numbers.entry(line.into()).or_insert(self.labels.len() as u32 - 1)
        })
    }

    /// The node of a question in play, or of the start of a game.
    fn add_root(&mut self, game: &Game, spot: Option<Spot>, meter: &mut Meter) -> Result<u32, Obstacle> {
        let node = self.graph.add_node(spot.is_some());
        let actions = match spot.and_then(|spot| Some((spot, spot.question?.0))) {
            Some((spot, question)) => {
                let lines = complete(Choices::of_answers(question, Breadth::All))?;
                lines.iter().map(|line| (self.label(line), Some(spot.after(line)))).collect()
            }
            None => vec![(FORCED, None)],
        };
        self.fill(game, node, &actions, meter).map(|()| node)
    }

    fn expand(&mut self, game: &Game, node: u32, state: State, meter: &mut Meter) -> Result<(), Obstacle> {
        meter.spend(work_of_run(&state))?;
        let lines = complete(Choices::of_commands(game, &state, Breadth::All)?)?;
        let position =
            Position { state, generator: Generator::new(0), queue: Queue::default(), pending: None };
        let mut actions: Vec<_> = lines
            .into_iter()
            .map(|line| (self.label(&line), Some(position.then(Action::Command(line)))))
            .collect();
        if actions.is_empty() {
            actions.push((FORCED, Some(position.then(Action::Bot(Some(self.guide.clone()))))));
        }
        self.fill(game, node, &actions, meter)
    }

    fn fill(
        &mut self,
        game: &Game,
        node: u32,
        actions: &[(u32, Option<Position>)],
        meter: &mut Meter,
    ) -> Result<(), Obstacle> {
        let mut draft = Draft::default();
        for (label, position) in actions {
            let edges = draft.edges.len();
            loop {
                let mut walk =
                    Walk { game, meter, position: position.as_ref(), answers: Vec::new(), runs: 0 };
                match self.follow(&mut walk, node, *label, &mut draft) {
                    Ok(()) => break,
                    Err(Setback::Refined) => draft.edges.truncate(edges),
                    Err(Setback::Obstacle(obstacle)) => return Err(obstacle),
                }
            }
        }
        self.graph.fill(node, &draft.choices, &draft.edges);
        Ok(())
    }

    fn explorer(&mut self) -> &mut Explorer {
        self.explorer.get_or_insert_default()
    }

    /// Runs every branch that follows one choice at `node`, and adds it to the draft unless all are refused. A
    /// branch that is refused changes nothing, and so leads back to the node.
    fn follow(&mut self, walk: &mut Walk, node: u32, label: u32, draft: &mut Draft) -> Result<(), Setback> {
        let (forks, first) = (self.explorer().forks(), draft.edges.len());
        let (mut payoff, mut is_allowed) = (0.0, false);
        let moves_before = walk.position.map_or(0, |position| position.state.moves());
        loop {
            let arrival = self.run(walk)?;
            let chance = self.explorer().share_after(forks);
            let to = match arrival {
                Ok((standing, state)) => {
                    let counted =
                        if self.goal.kind == GoalKind::Moves { standing.moves - moves_before } else { 0 };
                    let merit = self.goal.signed(standing.score.unwrap_or(0.0) + counted as f64);
                    self.least_seen = self.least_seen.min(standing.score.map_or(f64::INFINITY, |_| merit));
                    (payoff, is_allowed) = (payoff + chance * merit, true);
                    state.map(|state| self.place_of(&state))
                }
                Err(Stop::Asks(question)) => {
                    let asked = self.follow_answers(walk, &question)?;
                    is_allowed |= asked.is_some();
                    asked.or(Some(node))
                }
                Err(Stop::Refused { code, .. }) if code != "bad_goal" => Some(node),
                Err(Stop::Chance(reason)) if self.explorer().refine(&reason) => return Err(Setback::Refined),
                Err(Stop::Chance(Reason::TooWide)) if chance < NEGLIGIBLE => Some(node),
                Err(Stop::Chance(_)) => return Err(walk.too_wide()),
                Err(mistake) => return Err(mistake.into()),
            };
            draft.edges.extend(to.map(|to| Edge { to, chance }));
            if !self.explorer().advance_after(forks) {
                break;
            }
        }
        merge_edges(&mut draft.edges, first);
        match is_allowed {
            true => {
                draft.choices.push(Choice { label, edges: first as u32..draft.edges.len() as u32, payoff })
            }
            false => draft.edges.truncate(first),
        }
        Ok(())
    }

    /// The node of a question that a branch has come to, unless every answer is refused.
    fn follow_answers(&mut self, walk: &mut Walk, question: &Question) -> Result<Option<u32>, Setback> {
        if walk.answers.len() >= MOST_QUESTIONS || self.graph.bytes() > walk.meter.budget.bytes {
            return Err(walk.too_wide());
        }
        let (node, mut draft) = (self.graph.add_node(true), Draft::default());
        self.explorer().rewind();
        for line in complete(Choices::of_answers(question, Breadth::All))? {
            let label = self.label(&line);
            walk.answers.push((question.id.clone(), as_answer(&line)));
            self.follow(walk, node, label, &mut draft)?;
            walk.answers.pop();
        }
        self.graph.fill(node, &draft.choices, &draft.edges);
        Ok((!draft.choices.is_empty()).then_some(node))
    }

    /// Runs the branch that is next. A game that goes on comes with its state.
    fn run(&mut self, walk: &mut Walk) -> Result<Arrival, Setback> {
        walk.runs += 1;
        if walk.runs > MOST_RUNS {
            return Err(walk.too_wide());
        }
        walk.meter.spend(walk.position.map_or(100, |position| work_of_run(&position.state)))?;
        let mut future =
            Source::new(Generator::new(0), Mode::Exploring(self.explorer.take().unwrap_or_default()));
        future.answers.clone_from(&walk.answers);
        let (result, source) = walk.game.step(walk.position, future);
        let Mode::Exploring(explorer) = source.mode else { unreachable!("the source was exploring") };
        self.explorer = Some(explorer);
        self.sight.note(walk.game, &result);
        Ok(result.and_then(|standing| {
            Ok((standing, standing.score.is_none().then(|| walk.game.state()).transpose()?))
        }))
    }
}

type Arrival = Result<(crate::game::Standing, Option<State>), Stop>;

impl Walk<'_, '_> {
    fn too_wide(&self) -> Setback {
        let line = self.position.and_then(Position::action);
        Obstacle::Wide(if let Some(Action::Command(line)) = line { Some(line.clone()) } else { None }).into()
    }
}

fn complete(choices: Choices) -> Result<Vec<String>, Obstacle> {
    choices.cut_short.map_or(Ok(choices.lines), |id| Err(Obstacle::ManyAnswers(id)))
}

fn bytes_of(state: &State) -> usize {
    700 + 48 * state.size()
}

/// Makes one edge of those from `first` on that lead to the same node.
fn merge_edges(edges: &mut Vec<Edge>, first: usize) {
    edges[first..].sort_by_key(|edge| edge.to);
    let mut end = first;
    for at in first..edges.len() {
        if end > first && edges[end - 1].to == edges[at].to {
            edges[end - 1].chance += edges[at].chance;
        } else {
            (edges[end], end) = (edges[at], end + 1);
        }
    }
    edges.truncate(end);
}
