//! A reader for each format. Those of JSON yield whole tables, since it says how they are laid out. The others
//! yield blocks, for the layouts to try.

mod datasworn;
mod delimited;
mod foundry;
mod html;
mod items;
mod json;
mod lines;
mod markdown;
mod sheets;
mod workbook;

use std::{borrow::Cow, path::Path};

use super::block::{Block, Setting};
use super::input::{Input, MOST_BYTES, MOST_JSON_BYTES, MOST_ROWS, MOST_TABLES, Result, line_finder};
use super::words::{Words, is_rule};
use super::{decide, draft, draft::Draft, keys, outline};
use crate::primitives::table::{ImportError, is_table_file, without_added_txt};

const FORMATS: &str = "tables are read from .xlsx, .ods, .csv, .tsv, .md, .txt and .json files.";
const NEEDS_DIE: &str = "Give a table's first column or its heading a die, such as d6.";
const KINDS_OF_JSON: &str = "JSON is read if it is a Foundry VTT RollTable, a pack of them, or Datasworn.";

/// The tables of one file, with their names but not yet their links. There is at least one.
pub fn read(bytes: &[u8], input: &mut Input) -> Result<Vec<Draft>> {
    let name = Path::new(&input.path).file_name().unwrap_or_default().to_string_lossy().into_owned();
    if let Some(meant) = without_added_txt(&name).filter(|meant| is_table_file(meant)) {
        return Err(input.refuse(None, format!("an editor added .txt to its name. Rename it to {meant}.")));
    }
    let format = name.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_json = matches!(format.as_str(), "json" | "db");
    let most = if is_json { MOST_JSON_BYTES } else { MOST_BYTES };
    input.limit(None, bytes.len().div_ceil(1 << 20), most >> 20, "MB")?;
    let mut lay_out = |read: fn(&str, &mut Input) -> Result<Vec<Block>>| {
        let text = decode(bytes, input)?;
        input.limit(None, text.lines().count(), MOST_ROWS, "lines")?;
        outline::read(read(&text, input)?, input)
    };
    let mut drafts = match format.as_str() {
        "csv" | "tsv" => lay_out(delimited::read)?,
        "md" | "markdown" => lay_out(markdown::read)?,
        "txt" => lay_out(plain_text)?,
        "xlsx" | "ods" => workbook::read(bytes, format == "ods", input)?,
        "json" | "db" => read_json(&decode(bytes, input)?, input)?,
        _ => return Err(input.refuse(None, format!("{FORMATS} In a spreadsheet, save it as .xlsx."))),
    };
    drafts.retain(|draft| !draft.spec.rows.is_empty());
    input.limit(None, drafts.len(), MOST_TABLES, "tables")?;
    if drafts.is_empty() {
        let advice = if is_json { KINDS_OF_JSON } else { NEEDS_DIE };
        let place = input.place(input.notes.first().map(|note| note.0));
        return Err(ImportError::NoTables { place, advice: advice.into() });
    }
    decide::check_used(None, input)?;
    drafts.sort_by_key(|draft| !draft.is_for_rolling);
    draft::name_all(&mut drafts, &input.stem());
    Ok(drafts)
}

/// The file's text, with plain spaces and with `\n` between lines.
fn decode<'a>(bytes: &'a [u8], input: &Input) -> Result<Cow<'a, str>> {
    let (mut text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) = text.find('\0').or(is_damaged.then(|| text.find('\u{fffd}')).flatten()) {
        let cure = "Save it again with the encoding UTF-8 or, from a spreadsheet, as .xlsx.";
        return Err(input.refuse(line_finder(&text)(at), format!("the file is not UTF-8 text. {cure}")));
    }
    for (typed, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{a0}", " "), ("\u{feff}", ""), ("\u{1a}", "")] {
        text = if text.contains(typed) { text.replace(typed, plain).into() } else { text };
    }
    Ok(text)
}

fn read_json(text: &str, input: &mut Input) -> Result<Vec<Draft>> {
    let values = json::values(text, input)?;
    let root = values.first().map(|root| root.object()).unwrap_or_default();
    let is_datasworn = !root.get("datasworn_version").is_null() || root.text("type").starts_with("oracle_");
    let (breaks, start) = (line_finder(text), text.as_ptr().addr());
    let line_of = |value: json::Json| breaks(value.0.as_ptr().addr() - start);
    match is_datasworn {
        true => datasworn::read(values[0], &line_of, input),
        false => foundry::read(values, &line_of, input),
    }
}

/// Text as it is typed, or pasted from a PDF, a forum or a spreadsheet.
fn plain_text(text: &str, input: &mut Input) -> Result<Vec<Block>> {
    // Cells from a spreadsheet have tabs between them, and so does "1<tab>Rats" from a PDF.
    let sample: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(50).collect();
    let tabbed = sample.iter().filter(|line| line.contains('\t') && items::bulleted(line).is_none()).count();
    let has_cells = |it: &&str| it.matches('\t').count() > 1 || (it.contains("\t\"") && it.ends_with('"'));
    let is_sheet = sample.iter().any(has_cells) || sample.iter().all(|line| keys::split(line).is_none());
    let names = Vec::from_iter(sample.iter().take(1).flat_map(|line| line.split([',', ';', '|', '\t'])));
    let has_header = names.len() > 1 && names.iter().any(|name| Words("text, weight, roll").has(name.trim()));
    match text.lines().any(|line| is_rule(line) && line.contains('|')) {
        true => markdown::read(text, input),
        _ if has_header || (is_sheet && tabbed * 5 >= sample.len() * 4) => delimited::read(text, input),
        _ => Ok(lines::blocks(items::of_lines((1..).zip(text.lines())), Setting::Alone, input)),
    }
}
