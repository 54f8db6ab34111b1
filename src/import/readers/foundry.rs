//! Foundry VTT's RollTable JSON, from version 0.6 to 13.

use rustc_hash::{FxHashMap, FxHashSet};

use super::html;
use super::json::{Json, MOST_DEPTH};
use crate::import::hints::{Force, Hint};
use crate::import::input::{Input, MOST_ROWS, MOST_TABLES, Result};
use crate::import::{cell, die, draft::Draft, words::Words, words::rewrite_after};
use crate::primitives::dice::{from_foundry, from_foundry_text};
use crate::primitives::table::{Keys, Reference, RowSpec};

const NO_FORMULA: &str = "cannot be rolled, so the ranges choose the die";
/// Documents that a link may lead to, other than tables.
const OTHERS: Words = Words("Item, Actor, JournalEntry, Macro, Scene");

/// A table, with its id and its results.
type Found<'a> = (Json<'a>, String, Vec<Json<'a>>);

struct Reader<'a> {
    line_of: &'a dyn Fn(Json) -> u32,
    input: &'a mut Input,
    /// The ids of the file's tables.
    ids: FxHashSet<String>,
}

pub fn read(values: Vec<Json>, line_of: &dyn Fn(Json) -> u32, input: &mut Input) -> Result<Vec<Draft>> {
    // An old pack adds a line for each change, so the last with each id counts, and may delete it.
    let (mut current, mut places, mut tables) = (values.clone(), FxHashMap::default(), Vec::new());
    for (index, value) in values.iter().enumerate().filter(|_| values.len() > 1) {
        let id = Some(value.object().text("_id")).filter(|id| !id.is_empty());
        current[index] = Json("null");
        current[id.map_or(index, |id| *places.entry(id).or_insert(index))] = *value;
    }
    current.into_iter().try_for_each(|value| gather(value, 0, &mut tables, input))?;
    input.limit(None, tables.iter().map(|(.., results)| results.len()).sum(), MOST_ROWS, "rows")?;
    let ids = tables.iter().map(|(_, id, _)| id.clone()).filter(|id| !id.is_empty()).collect();
    let mut reader = Reader { line_of, input, ids };
    tables.into_iter().map(|(table, id, results)| reader.table(table, id, &results)).collect()
}

/// Finds each table in a table, a list, an adventure or an exported compendium.
fn gather<'a>(value: Json<'a>, depth: usize, tables: &mut Vec<Found<'a>>, input: &Input) -> Result<()> {
    input.limit(None, depth, MOST_DEPTH, "lists around a table")?;
    let document = value.object();
    let results = Some(document.get("results, entries")).filter(|results| results.0.starts_with('['));
    tables.extend(results.map(|results| (value, document.text("_id"), results.items())));
    input.limit(None, tables.len(), MOST_TABLES, "tables")?;
    let inner = ["tables", "items"].map(|name| document.get(name)).into_iter().filter(|it| !it.is_null());
    inner.chain(value.items()).try_for_each(|inner| gather(inner, depth + 1, tables, input))
}

impl Reader<'_> {
    fn table(&mut self, value: Json, id: String, results: &[Json]) -> Result<Draft> {
        let (line, table) = ((self.line_of)(value), value.object());
        let (name, formula) = (table.text("name"), table.text("formula"));
        let rows = results.iter().map(|result| self.row(*result)).collect::<Result<Vec<_>>>()?;
        let is_id = |result: &Json| result.0.len() == 18 && result.text().chars().all(char::is_alphanumeric);
        if rows.is_empty() {
            self.input.warn(line, &name, "has no results, and was left out.");
        } else if !id.is_empty() && results.iter().all(is_id) {
            let cure = "In Foundry, right-click the table and choose Export Data.";
            return Err(self.input.refuse(line, format!("it holds only the ids of its results. {cure}")));
        } else if results.iter().any(|it| it.0.contains("true") && it.object().text("drawn") == "true") {
            self.input.warn(line, &name, "has results that are marked as drawn. Here none starts so.");
        }
        let mut draft = Draft { anchor: Some(id), ..Draft::new(rows, self.input.place(line)) };
        (draft.spec.name, draft.spec.repeats) = (name, !Words("false, 0").has(&table.text("replacement")));
        // Keys that are all in sixes were meant for a d66, whatever Foundry makes of it.
        let in_sixes =
            |end: i64| end > 10 && end.to_string().chars().all(|digit| ('1'..='6').contains(&digit));
        let is_d66 =
            Words("d66, 1d66, d666, 1d666").has(&formula) && draft.keys().flat_map(Keys::ends).all(in_sixes);
        let force = if draft.reach().is_some() { Force::Header } else { Force::ForTable };
        match if is_d66 { Ok(formula.clone()) } else { from_foundry(&formula) } {
            Ok(die) => draft.hints.push(Hint { die, force, bonus: None, is_for_several: false }),
            Err(_) if formula.is_empty() => {}
            Err(why) => self.input.warn(line, &formula, format!("{NO_FORMULA}: {why}")),
        }
        die::settle(&mut draft, self.input);
        Ok(draft)
    }

    fn row(&mut self, value: Json) -> Result<RowSpec> {
        let (line, entry) = ((self.line_of)(value), value.object());
        let text = if value.0.starts_with('{') { entry.text("text") } else { value.text() };
        let name = html::to_text(&if text.is_empty() { entry.text("name") } else { text });
        // What a row links to: since version 13, from 10 to 12, and until 9.
        let holder = entry.text("documentUuid, documentCollection, collection");
        let target = self.table_at(&holder, &entry.text("documentUuid, documentId, resultId"), &name);
        let target = target.filter(|_| !Words("0, text").has(&entry.text("type")));
        let text = match html::to_text(&entry.text("description")) {
            description if description.is_empty() || description == name => name,
            description if name.is_empty() || target.is_some() => description,
            description => format!("{name}: {description}"),
        };
        if text.is_empty() && target.is_none() {
            self.input.warn(line, "text", "is blank in this result.");
        }
        let mut row = self.input.row(line, self.with_our_links(&from_foundry_text(&text)));
        row.roll_on.extend(target.map(|table| Reference { table, times: None }));
        let ends = match entry.get("range") {
            range if range.0.starts_with('[') => range.items(),
            range => vec![range, entry.get("rangeL"), entry.get("rangeH")],
        };
        let ends =
            Vec::from_iter(ends.iter().map(|it| it.text().replace(".0", "")).filter(|it| !it.is_empty()));
        let keys = (!ends.is_empty()).then(|| Keys::parse(&ends.join(" to "))).transpose();
        let label = row.label().to_string();
        row.keys = keys.map_err(|why| self.input.refuse(line, format!("in the row {label}, {why}")))?;
        let weight = entry.text("weight");
        if row.keys.is_none() && !Words(", 1").has(&weight) {
            let refusal = || self.input.refuse(line, format!("the weight of {label} is not a number."));
            row.weight = Some(cell::weight(&weight, false).ok_or_else(refusal)?);
        }
        Ok(row)
    }

    /// The id of the table that a link leads to or, if the file lacks that id, its name. `holder` is a kind of
    /// document, a compendium, or a whole UUID.
    fn table_at(&self, holder: &str, id: &str, name: &str) -> Option<String> {
        let (id, parts) = (id.rsplit('.').next().unwrap_or(id), Vec::from_iter(holder.split('.')));
        let pack = parts.get(if parts[0] == "Compendium" { 2 } else { 1 }).unwrap_or(&"").to_lowercase();
        let is_pack = (pack.contains("tables") || pack.ends_with("table")) && !OTHERS.are_in(holder);
        let is_here = self.ids.contains(id);
        let known_as = if is_here || name.is_empty() { id } else { name };
        (is_here || is_pack || parts.contains(&"RollTable")).then(|| known_as.into())
    }

    /// Writes a link such as `@UUID[RollTable.abc]{Gems}` as `[[abc|Gems]]`, and any other as its label.
    fn with_our_links(&self, text: &str) -> String {
        rewrite_after(text, "@", |piece| {
            let (kind, rest) = piece.split_once('[').filter(|it| it.0.chars().all(char::is_alphabetic))?;
            let (target, after) = rest.split_once(']')?;
            // With no label, such as `@Damage[2d6]`, it may be a game system's own markup.
            let is_link = Words("UUID, Compendium, RollTable").has(kind) || OTHERS.has(kind);
            let unlabelled = target.rsplit('.').next().filter(|_| is_link).map(|name| (name, after));
            let (label, after) = after.strip_prefix('{').and_then(|it| it.split_once('}')).or(unlabelled)?;
            let table = self.table_at(format!("{kind}.{target}").trim_start_matches("UUID."), target, label);
            Some(table.map_or(label.to_owned(), |table| format!("[[{table}|{label}]]")) + after)
        })
    }
}
