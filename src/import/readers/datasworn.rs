//! Datasworn JSON, versions 0.0 and 0.1, in which the oracles of Ironsworn and Starforged are published.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::json::{Json, MOST_DEPTH, Object};
use crate::import::input::{Input, MOST_ROWS, MOST_TABLES, Result};
use crate::import::{draft::Draft, words::rewrite_after};
use crate::primitives::dice::Expr;
use crate::primitives::table::{Field, Keys, Reference, RowSpec};

struct Reader<'a> {
    line_of: &'a dyn Fn(Json) -> u32,
    input: &'a mut Input,
    /// Each oracle's id, the names of what holds it and then its own, and its JSON.
    oracles: Vec<(String, Vec<String>, Json<'a>)>,
}

pub fn read(root: Json, line_of: &dyn Fn(Json) -> u32, input: &mut Input) -> Result<Vec<Draft>> {
    let mut reader = Reader { line_of, input, oracles: Vec::new() };
    let (mut drafts, mut row_count) = (Vec::new(), 0);
    reader.gather(root, 0, Vec::new())?;
    for (id, mut path, value) in reader.oracles.clone() {
        let (table, place) = (value.object(), reader.input.place(line_of(value)));
        let (rows, labels) = (table.get("rows, options").items(), table.get("column_labels").object());
        row_count += rows.len();
        reader.input.limit(None, row_count, MOST_ROWS, "rows")?;
        let rows = rows.iter().map(|row| reader.row(*row, &id, &labels));
        let mut draft = Draft::new(rows.collect::<Result<_>>()?, place);
        (draft.spec.name, draft.anchor) = (path.pop().unwrap_or_default(), Some(id));
        draft.section = path.rchunks(2).next().map(|holders| holders.join(", "));
        draft.spec.die = Some(table.text("dice")).filter(|dice| !dice.is_empty());
        drafts.push(draft);
    }
    Ok(drafts)
}

impl<'a> Reader<'a> {
    /// Finds everything that has rows: oracles, those inside moves and assets, and a setting's truths.
    fn gather(&mut self, value: Json<'a>, depth: usize, mut path: Vec<String>) -> Result<()> {
        self.input.limit(None, depth, MOST_DEPTH, "lists around a table")?;
        let (table, line) = (value.object(), (self.line_of)(value));
        path.extend(Some(table.text("name")).filter(|name| !name.is_empty()));
        if !table.get("rows").is_null() || !(table.get("options").is_null() || table.get("dice").is_null()) {
            let id = Some(table.text("_id")).filter(|id| !id.is_empty()).unwrap_or(format!("oracle {line}"));
            self.oracles.push((id, path.clone(), value));
            self.input.limit(None, self.oracles.len(), MOST_TABLES, "tables")?;
        } else if !table.get("dangers, denizens").is_null() {
            self.input.note(line, &table.text("name"), "has only part of a table, and was passed over.");
        }
        let mut inner = Vec::from_iter(table.0.values().map(|it| Json(it.get())).chain(value.items()));
        inner.retain(|inner| inner.0.contains("\"rows\"") || inner.0.matches("\"min\"").nth(1).is_some());
        inner.sort_by_key(|inner| inner.0.as_ptr());
        inner.into_iter().try_for_each(|inner| self.gather(inner, depth + 1, path.clone()))
    }

    fn row(&mut self, value: Json, own_id: &str, labels: &Object) -> Result<RowSpec> {
        let (line, entry) = ((self.line_of)(value), value.object());
        let (mut rolls, mut offered) = (Vec::new(), Vec::new());
        let range = if entry.get("roll").is_null() { value } else { entry.get("roll") }.object();
        let ends = ["min", "max"].map(|end| range.text(end).replace(".0", ""));
        let keys = Some(ends).filter(|ends| ends != &["", ""]);
        let keys = keys.map(|it| Keys::parse(&it.join(" to ")).map_err(|why| self.input.refuse(line, why)));
        // A row with no range is only shown.
        let (weight, keys) = (keys.is_none().then_some(0.0), keys.transpose()?);
        let mut row = RowSpec { keys, weight, bare_dice: false, ..self.input.row(line, "") };
        for roll in entry.get("oracle_rolls").items().into_iter().map(Json::object) {
            let id = Some(roll.text("oracle")).filter(|id| !id.is_empty()).unwrap_or(own_id.to_owned());
            let times = Expr::parse(&roll.text("number_of_rolls")).ok().filter(|it| it.to_string() != "1");
            let name =
                self.oracles.iter().find(|it| it.0 == id).and_then(|it| it.1.last()).unwrap_or(&id).clone();
            if !roll.get("dice").is_null() {
                self.input.warn(line, &name, "is rolled with its own die, not the one that this row names.");
            } else if times.is_some() && roll.text("duplicates") == "reroll" && self.input.notes.is_empty() {
                self.input.note(line, &name, "may give one result twice, as may other tables rolled twice.");
            }
            match roll.text("auto").as_str() {
                "false" => offered.push(Reference { table: name, times }.to_string()),
                _ => rolls.push(Reference { table: self.target(&id), times }),
            }
        }
        for name in ["text", "text2", "text3", "summary", "description", "quest_starter"] {
            let template = Some(entry.get("template").object().text(name)).filter(|text| !text.is_empty());
            let label = Some(labels.text(name).to_lowercase()).filter(|label| !label.is_empty());
            match self.plain(&template.unwrap_or(entry.text(name)), &mut rolls) {
                text if row.text.is_empty() => row.text = text,
                text if text.is_empty() => {}
                text => row.fields.push((label.unwrap_or(name.into()), Field::Text(text))),
            }
        }
        row.fields.extend((!offered.is_empty()).then(|| ("see".to_owned(), Field::Text(offered.join("; ")))));
        Ok(RowSpec { roll_on: rolls, ..row })
    }

    /// What links call an oracle. Some ids leave out a collection. Another package is the file of its name.
    fn target(&self, id: &str) -> String {
        let (start, end) = id.split_at(id.rfind('/').unwrap_or(0));
        let near = self.oracles.iter().filter(|it| it.0.starts_with(start) && it.0.ends_with(end));
        let package = id.rsplit(':').next().and_then(|path| path.split('/').next()).unwrap_or_default();
        near.min_by_key(|it| it.0.len()).map_or(format!("{package}#{id}"), |it| it.0.clone())
    }

    /// Markdown as plain text. A link to one of `rolls` takes that roll to its place, and so does `{{text>id}}`.
    fn plain(&self, markdown: &str, rolls: &mut Vec<Reference>) -> String {
        let mut take = |table: &str| rolls.extract_if(.., |roll| roll.table == table).next();
        let (mut text, mut call) = (String::new(), None);
        for event in Parser::new(markdown) {
            match event {
                Event::Start(Tag::Link { dest_url: url, .. }) => {
                    call = take(&self.target(url.trim_start_matches("datasworn:").trim_start_matches("id:")));
                }
                Event::End(TagEnd::Link) => text.extend(call.take().map(|call| call.in_text(None))),
                Event::Text(words) | Event::Code(words) if call.is_none() => text += &words,
                Event::SoftBreak | Event::HardBreak => text += " ",
                Event::End(TagEnd::Paragraph | TagEnd::Item) => text += " ",
                _ => {}
            }
        }
        let rewrite = |piece: &str| {
            let (call, after) = piece.split_once("}}")?;
            let (field, table) = call.split_once(['>', ':']).map(|(field, id)| (field, self.target(id)))?;
            let call = take(&table).unwrap_or(Reference { table, times: None });
            // `{{table>id}}` only shows a table, which is read where it stands.
            let ours = (field != "table").then(|| call.in_text(Some(field).filter(|it| *it != "text")));
            Some(ours.unwrap_or_default() + after)
        };
        rewrite_after(&text, "{{", rewrite).trim().into()
    }
}
