//! Turns the links and the calls in rows into rolls on tables, and warns of markup that is left over.

use std::{mem::take, ops::Range};

use super::words::{Words, words};
use super::{calls, directory::Directory, input::Input};
use crate::primitives::dice::Expr;
use crate::primitives::table::{Gap, Imported, Reference, RowSpec, TableSpec, gaps, name_key, unread_markup};

/// Words before a link that only points at a table, as in "If it opens, roll on [[Gems]]".
const POINTING: Words = Words("roll, rolls, reroll, see, consult, check");
/// What Obsidian's roller takes after a link, other than a column.
const ROLLER_OPTIONS: Words = Words(", nodice, form, noform, render, norender, round, noround, avg, none");

/// A link's label, its table, and whether that is rolled after the row.
type Pointer = (String, Reference, bool);
/// Where Obsidian's roller stands, its count and its column.
type Roller<'a> = (Range<usize>, Option<Expr>, Option<&'a str>);

struct Linker<'a> {
    directory: Directory<'a>,
    /// The tables that the first file has for rolling, and then those that they lead to.
    reached: Vec<usize>,
    /// The table and the line whose links are being followed.
    from: usize,
    line: u32,
}

pub fn follow(directory: Directory) -> Imported {
    let own: Vec<_> = (0..directory.drafts.len()).filter(|&at| directory.drafts[at].is_for_rolling).collect();
    let (own_count, mut tables, mut is_warned) = (own.len(), Vec::new(), false);
    let mut linker = Linker { directory, reached: own, from: 0, line: 0 };
    while let Some(&table) = linker.reached.get(tables.len()) {
        let mut rows = take(&mut linker.directory.drafts[table].spec.rows);
        for row in &mut rows {
            (linker.from, linker.line) = (table, row.place.line.unwrap_or(1));
            linker.link(row);
            let is_checked = row.bare_dice && !is_warned;
            let markup = row.texts_mut().filter(|_| is_checked).find_map(|text| unread_markup(text));
            if let Some(markup) = markup {
                let cause = "looks like another tool's markup. All such stays as written.";
                linker.say(Input::warn, markup, cause);
                is_warned = true;
            }
        }
        tables.push(TableSpec { rows, ..linker.directory.drafts[table].spec.clone() });
    }
    let files = &mut linker.directory.files;
    let notes = take(&mut files[0].0.notes).into_iter().map(|(_, note)| note).collect();
    files.retain(|(_, tables)| linker.reached.iter().any(|table| tables.contains(table)));
    let warnings = files.drain(..).flat_map(|(input, _)| input.warnings).map(|(_, text)| text).collect();
    Imported { linked: tables.split_off(own_count), tables, warnings, notes }
}

impl Linker<'_> {
    fn say(&mut self, say: fn(&mut Input, u32, &str, &'static str), words: &str, cause: &'static str) {
        let file = self.directory.file_of(self.from);
        say(&mut self.directory.files[file].0, self.line, words, cause);
    }

    /// The table that a link means, and its name. Unless it `may_leave`, only its own file is searched.
    fn find(&mut self, target: &str, may_leave: bool) -> Option<(usize, String)> {
        let (all, from) = (&mut self.directory, self.from);
        let table = if may_leave {
            all.find(target, from, self.line)
        } else {
            all.find_in(all.file_of(from), target, from)
        }?;
        let draft = &self.directory.drafts[table];
        if (self.directory.file_of(table) > 0 || !draft.is_for_rolling) && !self.reached.contains(&table) {
            self.reached.push(table);
        }
        Some((table, draft.spec.name.clone()))
    }

    fn link(&mut self, row: &mut RowSpec) {
        if !row.bare_dice {
            return row.rename_tables(|target| Some(self.find(target, true)?.1));
        }
        for reference in &mut row.roll_on {
            reference.table = self.find(&reference.table, true).map_or(take(&mut reference.table), |it| it.1);
        }
        let mut pointed_at = Vec::new();
        for (index, text) in row.texts_mut().enumerate().filter(|(_, text)| text.contains("[[")) {
            *text = self.rewrite(text, index == 0, &mut pointed_at);
        }
        let calls = if row.roll_on.is_empty() { calls::find(&row.text) } else { return };
        for (Reference { table, times }, is_sure) in calls {
            let linked = pointed_at.extract_if(.., |link| name_key(&link.0) == name_key(&table)).next();
            let found = match linked {
                _ if table.is_empty() => Some(self.directory.drafts[self.from].spec.name.clone()),
                Some((_, to, _)) => Some(to.table),
                None => self.find(&table, is_sure).map(|found| found.1).or(is_sure.then_some(table)),
            };
            row.roll_on.extend(found.map(|table| Reference { table, times }));
        }
        row.roll_on.extend(pointed_at.into_iter().filter_map(|(_, to, is_rolled)| is_rolled.then_some(to)));
    }

    /// Writes each link that is rolled in its place as a table's own text does, and any other as its label.
    /// Those of the row's text go into `pointed_at`.
    fn rewrite(&mut self, text: &str, is_row: bool, pointed_at: &mut Vec<Pointer>) -> String {
        let path = self.directory.files[self.directory.file_of(self.from)].0.path.to_lowercase();
        let (mut written, mut done) = (String::new(), 0);
        for (span, gap) in gaps(text, false) {
            let (Gap::Table(call, field), true) = (gap, span.start >= done) else { continue };
            let roller = roller(text, done, &span);
            // In a note, a link may be to anything. Only a roller surely asks for a roll.
            let is_loose = roller.is_none() && (path.ends_with(".md") || path.ends_with(".markdown"));
            let (span, times, field) = roller.clone().unwrap_or((span, call.times, field));
            let mut names = call.table.splitn(2, '|');
            let (target, label) = (names.next().unwrap_or_default(), names.next());
            let is_whole = is_row && span.len() == text.len() && field.is_none();
            let found = self.find(target, !is_loose || is_whole || target.contains(['#', '^']));
            let sentence = text[done..span.start].rsplit(['.', '!', ';']).next().unwrap_or_default();
            let is_pointer = POINTING.are_in(sentence) || words(&text[span.end..]).next() == Some("table");
            let points = roller.is_none() && is_pointer;
            let is_mention = |to: &(usize, _)| !is_whole && (points || label.is_some() || to.0 == self.from);
            let is_aside = is_loose && found.as_ref().is_none_or(is_mention);
            let column = found.as_ref().map(|to| name_key(&self.directory.drafts[to.0].column));
            let to = Reference { table: found.clone().map_or(target.into(), |to| to.1), times };
            written += &text[done..span.start];
            done = span.end;
            if !(is_whole || points || is_aside) {
                written += &to.in_text(field.filter(|field| Some(name_key(field)) != column));
                continue;
            }
            let shown = if roller.is_some() { &to.table } else { target }.rsplit(['#', '^']).next();
            let label = label.or(shown).unwrap_or(target).trim().to_owned();
            written += &label;
            match found {
                None if is_aside => self.say(Input::note, target, "is no table, so the link is only text."),
                _ => pointed_at.extend(is_row.then_some((label, to, !is_aside))),
            }
        }
        written + &text[done..]
    }
}

/// Obsidian's `` `dice: 2[[Note#^block]]|Column` `` around the link at `span`.
fn roller<'a>(text: &'a str, from: usize, span: &Range<usize>) -> Option<Roller<'a>> {
    let (before, count) = text[from..span.start].rsplit_once("`dice:").filter(|it| !it.1.contains('`'))?;
    let (options, _) = text[span.end..].split_once('`')?;
    let column = options.split('|').map(str::trim).find(|option| !ROLLER_OPTIONS.has(option));
    Some((from + before.len()..span.end + options.len() + 1, Expr::parse(count).ok(), column))
}
