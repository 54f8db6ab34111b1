//! A table that has been read, but not yet given its die, its name or its links.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{hints::Hint, title::Title, words::Words};
use crate::primitives::table::{Keys, Place, RowSpec, TableSpec, name_key};

#[derive(Default)]
pub struct Draft {
    pub spec: TableSpec,
    /// The header above the rows' text.
    pub column: String,
    /// Its own title, where it has more than a heading that it may share.
    pub title: Option<Title>,
    /// The heading above the one that names it.
    pub section: Option<String>,
    /// What links call it: an Obsidian block, or an id in JSON.
    pub anchor: Option<String>,
    /// Dice that may be its own, the nearest first.
    pub hints: Vec<Hint>,
    /// Whether it has a die, keys or weights of its own. Otherwise it may be a list of prices or steps.
    pub is_for_rolling: bool,
}

impl Draft {
    pub fn new(rows: Vec<RowSpec>, place: Place) -> Self {
        let spec = TableSpec { rows, place, ..TableSpec::default() };
        Self { spec, is_for_rolling: true, ..Self::default() }
    }

    pub fn keys(&self) -> impl DoubleEndedIterator<Item = &Keys> {
        self.spec.rows.iter().flat_map(|row| &row.keys)
    }

    /// The lowest and highest numbers among its keys.
    pub fn reach(&self) -> Option<(i64, i64)> {
        self.keys().flat_map(Keys::ends).min().zip(self.keys().flat_map(Keys::ends).max())
    }

    pub fn lines(&self) -> std::ops::RangeInclusive<u32> {
        self.spec.place.line.unwrap_or(1)..=self.spec.rows.last().and_then(|row| row.place.line).unwrap_or(1)
    }

    /// The header above the rows' text, if it could name the table.
    pub fn telling_column(&self) -> Option<&str> {
        let is_plain = Words(", result, results, text, name, entry, outcome, description").has(&self.column);
        (!is_plain).then_some(&self.column)
    }
}

/// Names each table that has no title after its column or its file. A name that several share gets their
/// sections, as in "Weather (Spring)", or else a number. The title keeps the name without them.
pub fn name_all(drafts: &mut [Draft], stem: &str) {
    let is_alone = drafts.iter().filter(|draft| draft.is_for_rolling).count() == 1;
    let (mut sections_of, mut uses) = (FxHashMap::<_, FxHashSet<_>>::default(), FxHashMap::default());
    for draft in drafts.iter_mut() {
        let column = draft.telling_column().filter(|_| !is_alone || !draft.is_for_rolling);
        let own = Some(draft.spec.name.as_str()).filter(|name| !name.is_empty());
        let name = own.or(column).unwrap_or(stem).to_owned();
        let section = draft.is_for_rolling.then(|| draft.section.clone());
        sections_of.entry(name_key(&name)).or_default().extend(section);
        (draft.spec.name, draft.title) = (name.clone(), Some(Title { name, ..Title::default() }));
    }
    for Draft { spec, section, .. } in drafts {
        if let Some(section) = section.as_ref().filter(|_| sections_of[&name_key(&spec.name)].len() > 1) {
            spec.name = format!("{} ({section})", spec.name);
        }
        while let Some(count) = uses.get_mut(&name_key(&spec.name)) {
            *count += 1;
            spec.name = format!("{} {count}", spec.name);
        }
        uses.insert(name_key(&spec.name), 1);
    }
}
