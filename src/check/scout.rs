//! Bots play many games quickly, with no undo kept, to find the seeds that are worth playing in a session:
//! those that fail, and those that first come to one of the mods' own commands or rows.

use std::collections::{BTreeMap, BTreeSet};

use super::findings::{Effort, Played};
use crate::game::{Action, Game, Outline, Position, Progress, Row, Settings, Stop};

const MOST_ROW_LEADS: usize = 6;
const MOST_ROWS_NAMED: usize = 3;

/// A way to a position of interest: `auto TURNS BOT`.
#[derive(Clone, Default)]
pub struct Lead {
    pub seed: u64,
    pub settings: Settings,
    pub bot: String,
    pub turns: usize,
    /// A table, and the row that `next row` makes its first roll give.
    pub forced_row: Option<(String, String)>,
    /// The command that is open there.
    pub command: Option<String>,
    /// The command that failed there, and any of the mods' own rows that it rolled.
    pub failing_steps: Vec<String>,
    /// It fails by running into a limit, which takes too long to do again and again.
    pub is_runaway: bool,
}

pub struct Scout<'a> {
    game: &'a Game,
    played: &'a mut Played,
    unopened: Vec<String>,
    own_rows: BTreeSet<Row>,
    unrolled: BTreeSet<Row>,
    rolled_tables: BTreeSet<usize>,
    /// The shortest way to each failure, by its place or cause.
    failures: BTreeMap<String, Lead>,
    leads: Vec<Lead>,
    /// Errors in metrics, which no session runs.
    measuring_errors: BTreeSet<String>,
}

impl<'a> Scout<'a> {
    pub fn new(game: &'a Game, outline: &Outline, played: &'a mut Played) -> Result<Self, Stop> {
        let own_rows = game.own_rows()?;
        Ok(Self {
            game,
            played,
            unopened: outline.own_commands.clone(),
            unrolled: own_rows.clone(),
            own_rows,
            rolled_tables: BTreeSet::new(),
            failures: BTreeMap::new(),
            leads: Vec::new(),
            measuring_errors: BTreeSet::new(),
        })
    }

    /// Returns the leads, failures first, and the errors in metrics.
    pub fn run(
        mut self,
        game: &Outline,
        variants: &[Settings],
        effort: Effort,
    ) -> (Vec<Lead>, BTreeSet<String>) {
        let last_step = self.game.steps() + effort.most_steps();
        // Every other game is the random bot's, since it alone tries every command.
        let bots: Vec<&str> = game.bots.iter().flat_map(|bot| ["random", bot]).chain(["random"]).collect();
        for (round, seed) in (1..).enumerate() {
            let is_awaited = |(table, _): &Row| self.rolled_tables.contains(table);
            let is_searching = !self.unopened.is_empty() || self.unrolled.iter().any(is_awaited);
            let is_spent = self.played.commands >= effort.bot_commands * if is_searching { 4 } else { 1 };
            if (is_spent && round >= variants.len() * bots.len()) || self.game.steps() > last_step {
                break;
            }
            let (settings, bot) = (&variants[round / bots.len() % variants.len()], bots[round % bots.len()]);
            let mut lead = Lead { seed, settings: settings.clone(), bot: bot.into(), ..Lead::default() };
            lead.forced_row = self.row_to_force(round);
            match self.play(&mut lead, effort.longest_game) {
                Err(Stop::Failed(error)) if error.is_runaway() => {
                    self.fail("runaway".into(), Lead { is_runaway: true, ..lead });
                    break;
                }
                Err(Stop::Failed(error)) => self.fail(format!("{:?}", error.place), lead),
                Err(Stop::Refused { code, .. }) if code != "refused" => {
                    self.fail(format!("{bot} {code}"), lead)
                }
                _ => {}
            }
        }
        self.note_unreached();
        (self.failures.into_values().chain(self.leads).collect(), self.measuring_errors)
    }

    /// The mods' rows take turns, those that have not come up first. One with a condition is left to it.
    fn row_to_force(&self, round: usize) -> Option<(String, String)> {
        let set = self.game.tables();
        let spec = |(table, row): Row| (&set.tables()[table], &set.tables()[table].rows[row]);
        let is_free = |row: &Row| self.rolled_tables.contains(&row.0) && !spec(*row).1.conditional;
        let free = |rows: &BTreeSet<Row>| rows.iter().copied().filter(is_free).collect::<Vec<_>>();
        let rows = Some(free(&self.unrolled))
            .filter(|rows| !rows.is_empty())
            .unwrap_or_else(|| free(&self.own_rows));
        // One place in each cycle is left to chance.
        let (table, row) = spec(*rows.get(round % (rows.len() + 1))?);
        Some((table.name.clone(), row.name().into()))
    }

    fn fail(&mut self, cause: String, mut lead: Lead) {
        let commands = self.game.take_events(0).into_iter().filter(|event| event.kind == "command");
        let rolled = self.note_rolls().into_iter().map(|row| format!("the row {} comes up", self.name(row)));
        lead.failing_steps = commands.map(|event| event.text).chain(rolled).collect();
        let shortest = self.failures.entry(cause).or_insert_with(|| lead.clone());
        let length = |lead: &Lead| (lead.forced_row.is_some(), lead.turns);
        if length(&lead) < length(shortest) {
            *shortest = lead;
        }
    }

    fn play(&mut self, lead: &mut Lead, longest_game: usize) -> Result<(), Stop> {
        self.played.commands += 1;
        let mut position = self.game.start(lead.seed, &lead.settings)?.position();
        position.queue.rows.extend(lead.forced_row.clone());
        while !self.look(&position, lead)? {
            if lead.turns == longest_game {
                self.played.unfinished += usize::from(lead.bot == "random");
                return Ok(());
            }
            lead.turns += 1;
            self.played.commands += 1;
            position = self.game.play(&position.then(Action::Bot(Some(lead.bot.clone()))), 0)?.position();
        }
        self.played.ended += 1;
        if let Err(stop) = self.game.try_metrics(&position.state) {
            self.measuring_errors.insert(stop.into_error().to_string());
        }
        Ok(())
    }

    /// Notes what has been reached for the first time, and returns whether the game is over.
    fn look(&mut self, position: &Position, lead: &Lead) -> Result<bool, Stop> {
        let Progress { open, is_over } = self.game.progress(&position.state, &self.unopened)?;
        self.unopened.retain(|command| !open.contains(command));
        self.leads.extend(open.into_iter().map(|command| Lead { command: Some(command), ..lead.clone() }));
        let before = self.unrolled.len();
        self.note_rolls();
        let row_leads = || self.leads.iter().filter(|lead| lead.command.is_none()).count();
        if self.unrolled.len() < before && row_leads() < MOST_ROW_LEADS {
            self.leads.push(lead.clone());
        }
        Ok(is_over)
    }

    /// Returns the mods' own rows that have come up since this was last called.
    fn note_rolls(&mut self) -> Vec<Row> {
        let landings = if self.own_rows.is_empty() { Vec::new() } else { self.game.take_landings() };
        let mut rolled = Vec::new();
        for (table, counts) in landings.iter().enumerate() {
            for (row, _) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                self.rolled_tables.insert(table);
                self.unrolled.remove(&(table, row));
                rolled.extend(self.own_rows.get(&(table, row)));
            }
        }
        rolled
    }

    fn name(&self, (table, row): Row) -> String {
        let set = self.game.tables();
        format!("{} of {}", set.tables()[table].rows[row].label(), set.tables()[table].name)
    }

    fn note_unreached(&mut self) {
        let set = self.game.tables();
        let mut unreached: Vec<String> = self.unopened.iter().map(|command| format!("`{command}`")).collect();
        let rows: Vec<_> = self.unrolled.iter().collect();
        for rows in rows.chunk_by(|a, b| a.0 == b.0) {
            let table = &set.tables()[rows[0].0];
            if !self.rolled_tables.contains(&rows[0].0) {
                unreached.push(format!("the table {}", table.name));
            } else if rows.len() > MOST_ROWS_NAMED {
                unreached.push(format!("{} rows of {}", rows.len(), table.name));
            } else {
                unreached.extend(rows.iter().map(|row| self.name(**row)));
            }
        }
        self.played.unreached = unreached;
    }
}
