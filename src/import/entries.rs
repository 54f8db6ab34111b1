//! Markdown headings that are the rows of a table, as in "### 1. Rope" and "### 2. Axe".

use rustc_hash::FxHashMap;

use super::grid::Line;
use super::list::{follows, split_keys};
use super::markup::{Block, Role};
use crate::primitives::table::Keys;

/// A run of such headings.
pub struct Entries {
    /// A header, then each entry's keys, title and prose.
    pub lines: Vec<Line>,
    /// How many tables and numbered lists stand inside the entries.
    tables: usize,
    level: u8,
    last_keys: Keys,
}

impl Entries {
    /// Whether they are only numbered sections, with a table in most.
    pub fn are_chapters(&self) -> bool {
        self.tables * 2 >= self.lines.len()
    }
}

/// Each run, by the line of its first heading.
pub fn find(blocks: &[Block]) -> FxHashMap<u32, Entries> {
    let mut runs: Vec<Entries> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    for block in blocks {
        match (block, open.last().and_then(|&run| runs.get_mut(run))) {
            (Block::Heading(level, heading), _) => {
                let keyed = split_keys(&heading.text);
                let goes_on = |run: &Entries| {
                    let is_next =
                        |(keys, _): &(Keys, _)| follows(&run.last_keys, keys) || run.lines.len() > 2;
                    run.level < *level || (run.level == *level && keyed.as_ref().is_some_and(is_next))
                };
                open.retain(|&run| goes_on(&runs[run]));
                let Some((keys, text)) = keyed else { continue };
                let line = Line {
                    number: heading.number,
                    cells: vec![keys.to_string(), text.into(), String::new()],
                };
                if let Some(run) = open.last().map(|&run| &mut runs[run]).filter(|run| run.level == *level) {
                    run.lines.push(line);
                    run.last_keys = keys;
                } else {
                    let lines = vec![Line::split(heading.number, "roll,text,description", ','), line];
                    open.push(runs.len());
                    runs.push(Entries { lines, tables: 0, level: *level, last_keys: keys });
                }
            }
            (Block::Text(line), Some(run)) => {
                run.tables += usize::from(line.role == Role::Numbered(1));
                if let Some(prose) = run.lines.last_mut().and_then(|entry| entry.cells.last_mut()) {
                    prose.extend([if prose.is_empty() { "" } else { " " }, &line.text]);
                }
            }
            (Block::Grid(_), Some(run)) => run.tables += 1,
            _ => {}
        }
    }
    runs.into_iter().filter(|run| run.lines.len() > 2).map(|run| (run.lines[0].number, run)).collect()
}
