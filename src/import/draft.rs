//! Tables that have been read, but not yet named or linked.

use rustc_hash::{FxHashMap, FxHashSet};

use super::references;
use super::source::Source;
use super::title::Title;
use crate::primitives::table::{Keys, Place, RowSpec, TableSpec, die_range, implied_die, name_key};

/// Headers that say nothing about what a table holds.
const PLAIN_WORDS: [&str; 8] = ["", "result", "results", "text", "name", "entry", "outcome", "description"];
pub const USUAL_TOPS: [i64; 9] = [2, 3, 4, 6, 8, 10, 12, 20, 100];

#[derive(Debug, Default)]
pub struct Draft {
    pub spec: TableSpec,
    /// The header above the rows' text.
    pub column: String,
    /// The headings above the table, outermost first, without the one that names it.
    pub sections: Vec<String>,
    /// What links call it: an Obsidian block or a Foundry id.
    pub anchor: Option<String>,
    /// Whether it has a die, keys or weights of its own. Otherwise it may be a list of prices or steps.
    pub is_for_rolling: bool,
    /// Whether `[[Name]]` in a row may be a link to any note, and so is no reference unless a table matches.
    pub has_note_links: bool,
}

impl Draft {
    pub fn new(rows: Vec<RowSpec>, place: Place) -> Self {
        Self { spec: TableSpec { rows, place, ..TableSpec::default() }, ..Self::default() }
    }

    pub fn is_keyed(&self) -> bool {
        self.spec.rows.iter().any(|row| row.keys.is_some())
    }

    /// The header above the rows' text, if it could name the table.
    pub fn telling_column(&self) -> Option<&str> {
        Some(self.column.as_str()).filter(|column| !PLAIN_WORDS.contains(&name_key(column).as_str()))
    }

    /// Takes the name, the die and the rule on repeats from the table's own title.
    pub fn entitle(&mut self, title: &Title) {
        self.spec.name.clone_from(&title.name);
        self.spec.repeats &= !title.has_no_repeats;
        self.is_for_rolling |= title.die.is_some();
        if self.spec.rows.iter().any(|row| row.keys.is_some() || row.weight.is_none()) {
            self.spec.die = self.spec.die.take().or_else(|| title.die.clone());
        }
    }

    /// Takes a die that was named further off, and may be meant for something else, if it suits the rows.
    pub fn offer_die(&mut self, die: Option<&String>) {
        let Some((lowest, highest)) = die.filter(|_| self.spec.die.is_none()).and_then(|die| die_range(die))
        else {
            return;
        };
        let fits = match (self.key_ends().min(), self.key_ends().max()) {
            (Some(low), Some(high)) => {
                low == lowest && (high == highest || (high < highest && !USUAL_TOPS.contains(&high)))
            }
            _ => highest.saturating_sub(lowest) == self.spec.rows.len() as i64 - 1,
        };
        if fits && self.spec.rows.iter().all(|row| row.weight.is_none()) {
            self.spec.die = die.cloned();
            self.is_for_rolling = true;
        }
    }

    fn key_ends(&self) -> impl Iterator<Item = i64> {
        self.spec.rows.iter().flat_map(|row| &row.keys).flat_map(Keys::ends)
    }

    /// Keys that count from 1 leave no doubt about the die. Others do, so the guess is told.
    fn imply_die(&mut self, source: &mut Source) {
        let Some(die) = self.spec.die.is_none().then(|| implied_die(&self.spec)).flatten() else {
            return;
        };
        if !die.starts_with('d')
            || die.contains('-')
            || self.spec.rows.iter().flat_map(|row| &row.keys).any(|keys| keys.contains(i64::MIN))
        {
            let cure = "To choose, put the die in the title or above the keys.";
            source.warn(
                self.spec.place.line.unwrap_or(1),
                format_args!("the table names no die, so {die} was chosen to suit its keys. {cure}"),
            );
        }
        self.spec.die = Some(die);
    }

    /// Settles two habits of print: a `d66` whose keys count to 66, and a 0 for the top face of a d10 or d100.
    fn settle_die(&mut self) {
        let die = self.spec.die.as_deref().unwrap_or_default().to_lowercase();
        if matches!(die.as_str(), "d66" | "1d66") && self.key_ends().any(|end| (1..=6).contains(&end)) {
            self.spec.die = Some("d(66)".into());
        }
        let has = |total| self.spec.rows.iter().flat_map(|row| &row.keys).any(|keys| keys.contains(total));
        let ends_in_zero = || self.spec.rows.last().is_some_and(|row| row.keys == Some(Keys::range(0, 0)));
        let top = match die_range(&die) {
            Some((1, top @ (10 | 100))) => top,
            None if die.is_empty() && ends_in_zero() && self.key_ends().max() == Some(9) => 10,
            _ => return,
        };
        if self.key_ends().min() == Some(0) && !has(top) && !has(-1) {
            for keys in
                self.spec.rows.iter_mut().flat_map(|row| &mut row.keys).filter(|keys| keys.contains(0))
            {
                let rest = keys
                    .spans()
                    .iter()
                    .filter(|span| span.1 > 0)
                    .map(|&(low, high)| Keys::range(low.max(1), high));
                *keys = rest.fold(Keys::range(top, top), |all, keys| all.union(&keys));
            }
        }
    }
}

/// Gives each table a name of its own and a die, and follows the references between them.
pub fn finish(mut drafts: Vec<Draft>, stem: &str, source: &mut Source) -> Vec<TableSpec> {
    drafts.retain(|draft| !draft.spec.rows.is_empty());
    let is_lone = drafts.len() == 1;
    for draft in &mut drafts {
        // A single column may be headed by the file's own name.
        let is_heading = |row: &RowSpec| {
            row.keys.is_none() && row.fields.is_empty() && name_key(&row.text) == name_key(stem)
        };
        if is_lone
            && draft.telling_column().is_none()
            && draft.spec.name.is_empty()
            && draft.spec.rows.len() > 1
            && stem.len() > 2
            && is_heading(&draft.spec.rows[0])
        {
            draft.spec.rows.remove(0);
        }
        if draft.spec.name.is_empty() {
            draft.spec.name = draft.telling_column().filter(|_| !is_lone).unwrap_or(stem).to_owned();
        }
        draft.settle_die();
        draft.imply_die(source);
    }
    let short_names: Vec<_> = drafts.iter().map(|draft| draft.spec.name.clone()).collect();
    tell_apart(&mut drafts);
    references::follow(&mut drafts, &short_names);
    drafts.into_iter().map(|draft| draft.spec).collect()
}

/// Adds its section to a name that several tables share, as in "Weather (Spring)", or else a number.
fn tell_apart(drafts: &mut [Draft]) {
    let mut sections_of: FxHashMap<String, FxHashSet<Option<String>>> = FxHashMap::default();
    for draft in drafts.iter() {
        sections_of.entry(name_key(&draft.spec.name)).or_default().insert(draft.sections.last().cloned());
    }
    let mut uses = FxHashMap::default();
    for Draft { spec, sections, .. } in drafts {
        if let Some(section) = sections.last().filter(|_| sections_of[&name_key(&spec.name)].len() > 1) {
            spec.name = format!("{} ({section})", spec.name);
        }
        while let Some(count) = uses.get_mut(&name_key(&spec.name)) {
            *count += 1;
            spec.name = format!("{} {count}", spec.name);
        }
        uses.insert(name_key(&spec.name), 1);
    }
}
