//! Tables that have been read, but not yet named or linked.

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::follows;
use super::references;
use super::source::Source;
use super::title::Title;
use crate::primitives::table::{Place, RowSpec, TableSpec, name_key};

/// Headers that say nothing about what a table holds.
const PLAIN_WORDS: [&str; 8] = ["", "result", "results", "text", "name", "entry", "outcome", "description"];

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
    /// A die that suits the keys, but is only mentioned in passing.
    pub doubted_die: Option<String>,
}

impl Draft {
    pub fn new(rows: Vec<RowSpec>, place: Place) -> Self {
        Self { spec: TableSpec { rows, place, ..TableSpec::default() }, ..Self::default() }
    }

    pub fn is_keyed(&self) -> bool {
        self.spec.rows.iter().any(|row| row.keys.is_some())
    }

    /// Whether this is the rest of `above`, with the header again after a break.
    pub fn carries_on(&self, above: &Self) -> bool {
        let last = above.spec.rows.last().and_then(|row| row.keys.as_ref());
        let first = self.spec.rows.first().and_then(|row| row.keys.as_ref());
        self.column == above.column
            && (self.spec.die.is_none() || self.spec.die == above.spec.die)
            && last.zip(first).is_some_and(|(last, first)| follows(last, first))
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
            self.spec.die =
                self.spec.die.take().or_else(|| title.die.clone().filter(|die| !self.counts_things(die)));
        }
    }
}

/// Gives each table a name of its own and a die, and follows the references between them.
pub fn finish(mut drafts: Vec<Draft>, source: &mut Source) -> Vec<TableSpec> {
    drafts.retain(|draft| !draft.spec.rows.is_empty());
    let (is_lone, stem) = (drafts.len() == 1, source.stem());
    for draft in &mut drafts {
        if draft.spec.name.is_empty() {
            draft.spec.name = draft.telling_column().filter(|_| !is_lone).unwrap_or(&stem).to_owned();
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
