//! The workbooks of Excel and LibreOffice. Each sheet is read as its CSV would be.

use std::{error::Error, io::Cursor, io::read_to_string};

use calamine::{Data, DataType, Reader, SheetType, Sheets};

use super::sheets;
use crate::import::block::{Block, Line, Setting};
use crate::import::input::{Input, MOST_CELLS, MOST_JSON_BYTES, MOST_ROWS, Result};
use crate::import::{cell, draft::Draft, outline, words::Words};
use crate::primitives::table::ImportError;

/// What spreadsheets call a sheet, before its number, until someone names it.
const UNNAMED: Words = Words("sheet, tabelle, feuille, feuil, hoja, foglio, blad, planilha, arkusz, Лист");

type Opened<T> = std::result::Result<T, Box<dyn Error>>;

pub fn read(bytes: &[u8], is_ods: bool, input: &mut Input) -> Result<Vec<Draft>> {
    let refusal = match read_sheets(Cursor::new(bytes), is_ods, input) {
        Ok(drafts) => return Ok(drafts),
        Err(error) => error.downcast::<ImportError>(),
    };
    let cause = |why| format!("it cannot be opened ({why}). Save it again, with no password.");
    Err(refusal.map_or_else(|why| input.refuse(None, cause(why)), |refusal| *refusal))
}

fn read_sheets(file: Cursor<&[u8]>, is_ods: bool, input: &mut Input) -> Opened<Vec<Draft>> {
    // The archive states its sizes, and its reader holds it to them.
    let mut archive = zip::ZipArchive::new(file.clone())?;
    let sizes = (0..archive.len()).map(|index| archive.by_index_raw(index).map_or(0, |part| part.size()));
    let size = sizes.fold(0, u64::saturating_add).div_ceil(1 << 20);
    input.limit(None, size as usize, MOST_JSON_BYTES >> 20, "MB once it is unpacked")?;
    if is_ods {
        input.limit(None, area(&read_to_string(archive.by_name("content.xml")?)?), MOST_CELLS, "cells")?;
    }
    let mut book = if is_ods { Sheets::Ods(Reader::new(file)?) } else { Sheets::Xlsx(Reader::new(file)?) };
    let (mut sheets, mut drafts) = (book.sheets_metadata().to_vec(), Vec::new());
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for name in sheets.iter().map(|sheet| &sheet.name) {
        let is_named = sheets.len() > 1 || !UNNAMED.has(name.trim_end_matches(char::is_numeric).trim());
        let tab = if sheets.len() > 1 { format!("[{name}]") } else { String::new() };
        input.shown = (input.path.clone() + &tab).into();
        let mut blocks = Vec::from_iter(is_named.then(|| Block::Heading(1, name.clone())));
        blocks.extend(sheets::blocks(lines_of(&mut book, name, input)?, None, Setting::Alone, input));
        drafts.extend(outline::read(blocks, input)?);
    }
    input.shown = input.path.as_str().into();
    Ok(drafts)
}

/// The cells that the sheets of an `.ods` span. A few bytes can repeat a cell or a row a million times.
fn area(content: &str) -> usize {
    let of_sheet = |sheet: &str| {
        let (mut row, mut column, mut height, mut width) = (0, 0, 0usize, 0);
        for tag in sheet.split("<table:") {
            let times =
                tag.split_once("-repeated=").and_then(|it| it.1.split(['"', '\'']).nth(1)?.parse().ok());
            if tag.starts_with("table-row") {
                (row, column) = (times.unwrap_or(1usize).saturating_add(row), 0);
            } else if tag.trim_start_matches("covered-").starts_with("table-cell") {
                column = times.unwrap_or(1).saturating_add(column);
                (height, width) =
                    if tag.contains("value") { (row, column.max(width)) } else { (height, width) };
            }
        }
        height.saturating_mul(width)
    };
    content.split("</table:table>").map(of_sheet).fold(0, usize::saturating_add)
}

fn lines_of(book: &mut Sheets<Cursor<&[u8]>>, name: &str, input: &mut Input) -> Opened<Vec<Line>> {
    let mut lines = Vec::new();
    let Sheets::Xlsx(book) = book else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            put(&mut lines, (top + row as u32, left + column as u32), value.clone(), false, input)?;
        }
        return Ok(lines);
    };
    let mut cells = book.worksheet_cells_reader(name)?;
    let formats = cells.styles().iter().map(|style| style.number_format.as_ref());
    let percents = Vec::from_iter(formats.map(|it| it.is_some_and(|it| it.format_code.ends_with('%'))));
    while let Some((cell, style)) = cells.next_cell_with_style_id()? {
        let is_percent = percents.get(style) == Some(&true);
        put(&mut lines, cell.get_position(), cell.get_value().clone().into(), is_percent, input)?;
    }
    drop(cells);
    // A cell that is merged with those below it is in each of their lines. Finding them takes another pass.
    let has_blanks = lines.windows(2).any(|pair| pair[1].filled() < pair[0].filled());
    for merged in if has_blanks { book.merge_cells_by_sheet_name(name)? } else { Vec::new() } {
        let (first, at) = (lines.partition_point(|it| it.number <= merged.start.0), merged.start.1 as usize);
        let Some(text) = lines.get(first).and_then(|line| line.cells.get(at)).cloned() else { continue };
        for line in lines[first..].iter_mut().take_while(|line| line.number - 1 <= merged.end.0) {
            line.cells.resize(line.cells.len().max(at + 1), "".into());
            line.cells[at] = text.clone();
        }
    }
    Ok(lines)
}

/// Adds a cell, as its spreadsheet shows it. Cells come line by line.
fn put(lines: &mut Vec<Line>, at: (u32, u32), value: Data, percent: bool, input: &mut Input) -> Result<()> {
    // A spreadsheet shows 15 digits, and 0.1 + 0.2 has more.
    let shown = |it: f64| if it.fract() == 0.0 { it } else { format!("{it:.14e}").parse().unwrap_or(it) };
    let (number, width) = (at.0.saturating_add(1), at.1 as usize + 1);
    let text = match &value {
        Data::Float(share) if percent => format!("{}%", shown(share * 100.0)),
        Data::Float(amount) => shown(*amount).to_string(),
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month}-{day}")
        }
        other => other.to_string().replace("\r\n", "\n").replace('\u{a0}', " "),
    };
    if text.trim().is_empty() {
        return Ok(());
    } else if value.is_string() && cell::may_be_thousands(&text) && text.contains('.') {
        input.warn(number, &text, "is typed as text, and was read as a decimal. Type it as a number.");
    } else if let Data::Error(_) = value {
        input.warn(number, &text, "is what a formula gives here.");
    }
    let above = lines.last().map_or(0, |line| line.number);
    lines.extend((number > above).then(|| Line {
        number,
        cells: Vec::new(),
        is_after_blank: number > above + 1,
    }));
    input.limit(None, lines.len(), MOST_ROWS, "lines")?;
    let Some(Line { cells, .. }) = lines.last_mut() else { return Ok(()) };
    input.count_cells(number, width.saturating_sub(cells.len()), width)?;
    cells.resize(cells.len().max(width), "".into());
    cells[width - 1] = text.trim().into();
    Ok(())
}
