//! CSV and TSV, as spreadsheets save them and people type them.

use super::sheets;
use crate::import::block::{Block, Line, Setting};
use crate::import::input::{Input, MOST_COLUMNS, Result};
use crate::import::{headers, words::after};
use crate::text::FORMULA_STARTS;

/// In the order in which they win a tie. The last is in no file, and stands for a single column.
const SEPARATORS: [u8; 5] = [b'\t', b'|', b';', b',', 0];
const STRAY_QUOTE: &str = "Close each quote (\") at the end of its cell, and double any inside the cell.";

pub fn read(text: &str, input: &mut Input) -> Result<Vec<Block>> {
    let declared = after(text.trim_start_matches('"'), "sep=").and_then(|rest| rest.bytes().next());
    let separator = declared.filter(u8::is_ascii).unwrap_or_else(|| separator_of(text));
    input.has_decimal_commas = separator == b';';
    let mut lines: Vec<Line> = Vec::new();
    for (line, written) in records(text, separator).skip(declared.is_some().into()) {
        input.count_cells(line.number, line.cells.len(), line.cells.len())?;
        if let Some(cell) = line.texts().find(|cell| cell.contains('\n')) {
            let rest = written.split_once(&cell.replace('"', "\"\"")).map(|(_, rest)| rest.trim_start());
            let next = rest.and_then(|rest| rest.strip_prefix('"')).map(|rest| rest.bytes().next());
            if !next.is_some_and(|next| [separator, b'\n', b' '].contains(&next.unwrap_or(b'\n'))) {
                return Err(input.refuse(line.number, format!("a quote here never closes. {STRAY_QUOTE}")));
            }
            // Each line would be a row like the others, but for a quote that happens to be closed.
            if written.lines().all(|it| it.split(char::from(separator)).count() == line.cells.len().max(2)) {
                input.warn(line.number, cell, format_args!("is one cell of several lines. {STRAY_QUOTE}"));
            }
        }
        // Text that was copied from a chat may have a fence around it.
        lines.extend(Some(line).filter(|line| !line.cell(0).starts_with("```") || !line.is_lone()));
    }
    Ok(sheets::blocks(lines, None, Setting::Alone, input))
}

/// Each line of cells, with the text that it came from.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (Line, &str)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(move || {
        let start = reader.position().clone();
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let whole = text.get(start.byte() as usize..reader.position().byte() as usize)?;
        let written = whole.trim_start_matches('\n');
        // Text that only starts with a quotation keeps its marks.
        let typed = || written.split(char::from(separator)).map(str::trim);
        let is_aligned = written.contains('"') && typed().count() == record.len();
        let mut typed = typed().take_while(|_| is_aligned);
        let is_quotation = |it: &&str| it.starts_with('"') && !it.ends_with('"') && !it.contains('\n');
        let cells = record.iter().map(|it| unguard(typed.next().filter(is_quotation).unwrap_or(it).trim()));
        let cells = cells.zip(0..).filter(|(cell, at)| *at < MOST_COLUMNS || !cell.is_empty()).map(|it| it.0);
        let blanks = (whole.len() - written.len()) as u32;
        Some((Line { is_after_blank: blanks > 0, ..Line::new(start.line() as u32 + blanks, cells) }, written))
    })
}

/// Takes off what keeps a spreadsheet from reading text as a formula or a date.
fn unguard(cell: &str) -> &str {
    let guarded =
        cell.strip_prefix('\'').filter(|it| it.trim_start_matches('\'').starts_with(FORMULA_STARTS));
    guarded.or_else(|| cell.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(cell)
}

/// The separator that cuts the first lines most evenly, and best shows keys or a header.
fn separator_of(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(1 << 16)];
    let score = |separator: u8| {
        let lines: Vec<_> = records(sample, separator).filter(|it| it.0.filled() > 0).take(60).collect();
        let split: Vec<_> = lines.iter().map(|(line, _)| line).filter(|line| line.cells.len() > 1).collect();
        let as_wide_as = |line: &&Line| split.iter().filter(|it| it.cells.len() == line.cells.len()).count();
        let even = split.iter().map(as_wide_as).max().unwrap_or(0);
        let keyed = split.iter().filter(|line| line.is_keyed()).count();
        let is_headed = split.iter().take(10).any(|line| headers::has_known_name(line));
        // In a list of sentences, a space follows each comma.
        let spaced = lines.iter().filter(|it| it.1.contains(&format!("{} ", char::from(separator)))).count();
        let is_prose =
            b",;".contains(&separator) && keyed == 0 && spaced >= split.len() && even < lines.len();
        // The wrong separator tears a quoted cell of several lines apart, and may find a header inside it.
        let is_whole = lines.iter().all(|(_, written)| written.matches('"').count() % 2 == 0);
        let has_name = lines.first().is_some_and(|(line, _)| headers::has_known_name(line));
        match separator {
            0 => (false, lines.len() * (1 + usize::from(has_name))),
            _ if is_headed => (is_whole, split.len() + even + keyed + lines.len() * 2),
            _ => (false, if is_prose { 0 } else { split.len() + even + keyed }),
        }
    };
    SEPARATORS.into_iter().rev().max_by_key(|&separator| score(separator)).unwrap_or(b',')
}
