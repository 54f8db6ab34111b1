//! Reads the rows of one upright table, once the columns of its keys and its chances are known.

use super::{columns::is_all, sheet::Sheet};
use crate::import::hints::{self, Force};
use crate::import::input::{Input, Result};
use crate::import::title::{Title, lone_die};
use crate::import::{block::Line, cell, draft::Draft, headers, keys, words::Words};
use crate::primitives::table::{AS_WRITTEN, Field, Reference, RowSpec, dice_length};

/// Days from 1900, as spreadsheets count them, for the years 2000 to 2064.
const DATE_SERIALS: std::ops::RangeInclusive<i64> = 36_526..=60_000;
const NO_ROLL: &str = "is not a roll, such as 3 or 1-3.";
pub const TICKS: Words = Words("x, ✓, ✔, ✗, •");

/// What each column holds.
pub struct Roles {
    pub keys: Option<usize>,
    pub weight: Option<usize>,
    /// The columns `id`, `roll_on` and `as_written`.
    pub named: [Option<usize>; 3],
    /// With none, a row's text is each of its fields, by name.
    pub text: Option<usize>,
    /// The text's column is among them.
    pub fields: Vec<(usize, String)>,
}

/// Moves what follows ` ### ` to a description, as Foundry's table importers write it.
pub fn split_description(row: &mut RowSpec) {
    if let Some((text, description)) = row.text.split_once(" ### ") {
        row.fields.push(("description".into(), Field::Text(description.trim().to_owned())));
        row.text = text.trim().to_owned();
    }
}

impl Roles {
    pub fn new(sheet: &Sheet, keys: Option<usize>, weight: Option<usize>) -> Self {
        // A program that wrote the file may have numbered its rows, in a column with no name.
        let index = (weight.is_some() && sheet.name(0).is_empty() && sheet.counts_up()).then_some(0);
        let mut free =
            Vec::from_iter((0..sheet.width).filter(|&at| ![keys, weight, index].contains(&Some(at))));
        let names = ["id", "roll_on, roll on, roll-on, rollon", AS_WRITTEN];
        let named = names.map(|names| free.extract_if(.., |at| Words(names).has(sheet.name(*at))).next());
        let (text, mut fields) = (sheet.text_column(&free, keys.is_some()), Vec::new());
        for at in free {
            let name = Vec::from_iter(sheet.name(at).split_whitespace().take(20)).join(" ").to_lowercase();
            let is_new = !name.is_empty() && fields.iter().all(|(_, known)| *known != name);
            let numbered = format!("{} {}", if name.is_empty() { "column" } else { &name }, at + 1);
            fields.push((at, if is_new { name } else { numbered }));
        }
        Self { keys, weight, named, text, fields }
    }

    /// For a table that is read by its keys. Chances count only for the rows that have none.
    pub fn keyed(sheet: &Sheet, keys: usize, input: &Input) -> Self {
        let is_needed = |at| sheet.column(keys).count() < sheet.body.len() || sheet.column(at).count() == 0;
        let weight = sheet.chance_column(Some(keys), input).map(|found| found.0);
        Self::new(sheet, Some(keys), weight.filter(|&at| is_needed(at)))
    }

    pub fn read(&self, sheet: &Sheet, input: &mut Input) -> Result<Draft> {
        let [key_name, text_name] = [self.keys, self.text].map(|at| at.map_or("", |at| sheet.name(at)));
        let (mut of_keys, of_text) = (Title::parse(key_name), Title::parse(text_name));
        of_keys.die = lone_die(key_name).or(of_keys.die);
        if of_keys.die.is_none() && dice_length(key_name).is_some() {
            input.warn(sheet.header.number, key_name, "cannot be rolled here, so the keys choose the die.");
        }
        self.check_weights(sheet, input);
        let rows = sheet.body.iter().map(|line| self.row(sheet, line, input)).collect::<Result<_>>()?;
        let mut draft = Draft::new(rows, input.place(sheet.header.number));
        draft.hints.extend(hints::in_title(&of_keys, Force::Header));
        draft.hints.extend(hints::in_title(&of_text, Force::ForTable).filter(|_| self.keys.is_none()));
        let names =
            [of_text.name, if headers::is_roll(&of_keys.name) { String::new() } else { of_keys.name }];
        draft.column =
            names.into_iter().find(|it| !it.is_empty() && !it.contains("dice:")).unwrap_or_default();
        let is_list = sheet.counts_up() || Words("text, result").has(text_name) || sheet.width == 1;
        Ok(Draft { is_for_rolling: is_list || self.keys.or(self.weight).is_some(), ..draft })
    }

    /// Warns of numbers that look like the rows' chances, and will not be.
    fn check_weights(&self, sheet: &Sheet, input: &mut Input) {
        let unused = self.fields.iter().find(|(_, name)| name == "weight" && input.chosen.is_empty());
        let Some(at) = self.weight.or(unused.map(|field| field.0)) else { return };
        let has = |mark| sheet.column(at).any(|text| text.contains(mark));
        let total = sheet.holds_percentages(at).then(|| sheet.total(at, input)).flatten();
        let is_mixed = has("%") && (has("/") || has(" in "));
        // A spreadsheet may keep 70% as 0.7.
        let cause = match (self.weight, total.filter(|&sum| !is_all(sum) && !is_all(sum * 100.0))) {
            (None, _) if self.keys.is_some() => "does not change the odds: every row has a roll.".into(),
            (None, _) => "does not change the odds: it does not hold plain numbers.".into(),
            _ if is_mixed => "mixes percentages and fractions. Use one kind.".into(),
            (_, Some(sum)) => format!("adds up to {sum:.0}, not 100, so it counts in proportion."),
            _ => return,
        };
        input.warn(sheet.header.number, sheet.name(at), cause);
    }

    fn row(&self, sheet: &Sheet, line: &Line, input: &mut Input) -> Result<RowSpec> {
        let cell = |at: Option<usize>| at.map(|at| line.cell(at)).filter(|cell| !cell.is_empty());
        let mut row = input.row(line.number, cell(self.text).unwrap_or_default());
        let [id, roll_on, as_written] = self.named.map(cell);
        row.id = id.map(Into::into);
        row.bare_dice = as_written.is_none_or(|it| Words("no, false, 0").has(it));
        let targets = roll_on.into_iter().flat_map(|it| it.split(';')).filter(|it| !it.trim().is_empty());
        row.roll_on.extend(targets.map(|name| Reference::parse(&name.replace("[[", "").replace("]]", ""))));
        for (at, name) in
            self.fields.iter().filter(|it| Some(it.0) != self.text && cell(Some(it.0)).is_some())
        {
            let (text, header) = (line.cell(*at), sheet.name(*at));
            let field = cell::field(text, line.number, input);
            row.text.extend((self.text.is_none() && !row.text.is_empty()).then_some(", "));
            match field {
                _ if self.text.is_some() => {}
                _ if TICKS.has(text) => row.text += header,
                // In a field too, the dice would come out otherwise.
                Field::Dice(_) => row.text.extend(["[[", text, "]] ", header]),
                Field::Text(_) | Field::Bool(_) => row.text.extend([header, ": ", text]),
                _ => row.text.extend([text, " ", header]),
            }
            let is_said = self.text.is_none() && matches!(field, Field::Dice(_));
            row.fields.extend((!is_said).then(|| (name.clone(), field)));
        }
        if sheet.header.cells.is_empty() {
            split_description(&mut row);
        }
        if let Some(text) = cell(self.weight) {
            let cause = || format!("the weight \"{text}\" is not a number. Write one such as 1, 3 or 0.5.");
            let weight = cell::weight(text, input.has_decimal_commas);
            row.weight = Some(weight.ok_or_else(|| input.refuse(line.number, cause()))?);
            weight.inspect(|&weight| cell::check_number(text, weight, line.number, input));
        }
        row.keys = cell(self.keys).and_then(keys::in_cell);
        // Only a very large die has such a face.
        let is_small =
            || sheet.body.len() < 1000 && self.keys.is_some_and(|at| !sheet.name(at).contains("0000"));
        let is_serial = |it: &str| it.parse().is_ok_and(|day| DATE_SERIALS.contains(&day)) && is_small();
        match cell(self.keys).filter(|text| row.keys.is_none() || is_serial(text)) {
            Some(text) if row.keys.is_some() || cell::is_date(text) => {
                return Err(input.refuse(line.number, format!("the roll \"{text}\" {}", cell::DATE_ADVICE)));
            }
            Some(text) if row.text.is_empty() => row.text = text.to_owned(),
            Some(it) if it.contains(char::is_alphanumeric) => input.warn(line.number, it, NO_ROLL),
            _ if !row.text.is_empty() || !row.roll_on.is_empty() || id.is_some() || self.text.is_none() => {}
            _ => input.warn(line.number, line.texts().next().unwrap_or(""), "is in a row with no text."),
        }
        Ok(row)
    }
}
