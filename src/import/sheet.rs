//! CSV and TSV, as spreadsheets save them and people type them.

use super::draft::Draft;
use super::grid::{self, Line};
use super::source::{Lines, Source};
use super::title::strip_prefix_in_any_case;
use super::{ImportError, MOST_CELLS, MOST_COLUMNS, cell, header, sections, text, typed};

/// In the order in which they win a tie. The last is in no file, and stands for a single column.
const SEPARATORS: [u8; 5] = [b'\t', b'|', b';', b',', 0];
/// What a spreadsheet takes for the start of a formula.
pub const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub fn read(text: &str, source: &mut Source) -> Result<Vec<Draft>, ImportError> {
    let declared =
        strip_prefix_in_any_case(text.trim_start_matches('"'), "sep=").and_then(|rest| rest.bytes().next());
    let separator = declared.filter(u8::is_ascii).unwrap_or_else(|| separator_of(text));
    source.has_decimal_commas = separator == b';';
    let mut lines = Vec::new();
    let mut cell_count = 0;
    for (line, written) in records(text, separator).skip(declared.is_some().into()) {
        cell_count += line.cells.len();
        if cell_count > MOST_CELLS {
            return Err(source.too_many("cells", MOST_CELLS));
        }
        if swallows_lines(&line, written, separator) {
            let cure = "Close it, and double any quote inside the cell (\"\").";
            return Err(source.refuse(
                line.number,
                format!("a quote (\") opens here, and does not close at the end of its cell. {cure}"),
            ));
        }
        // Quotes that hide tabs, and with them whole lines or columns, are part of the text.
        let is_short = lines.first().is_some_and(|first: &Line| line.cells.len() < first.cells.len());
        let hides_cells = |cell: &String| cell.contains('\t') && (is_short || cell.contains('\n'));
        if separator == b'\t' && line.cells.iter().any(hides_cells) {
            let unquoted =
                (line.number..).zip(written.lines()).map(|(number, text)| Line::split(number, text, '\t'));
            for line in unquoted {
                cell_count += line.cells.len();
                lines.push(line);
            }
            continue;
        }
        if holds_rows(&line, written, separator.into()) {
            let cure = "If they are rows of their own, double the quote (\"\") and put the cell in quotes.";
            source
                .warn(line.number, format_args!("a quote (\") here makes one cell of several lines. {cure}"));
        }
        lines.push(line);
    }
    lines.retain(|line| line.filled() > 0 && !typed::is_fence(line.cell(0)));
    let mut drafts = Vec::new();
    for (title, lines) in sections::split(lines, source) {
        let is_list = lines.iter().all(|line| line.is_lone());
        let mut found = if is_list && !lines.iter().take(3).any(header::has_known_name) {
            let mut cells = Vec::with_capacity(lines.len());
            for (at, line) in lines.iter().enumerate() {
                let is_after_blank = at > 0 && line.stands_apart_from(&lines[at - 1]);
                cells.extend(is_after_blank.then_some((line.number, "")));
                cells.push((line.number, line.cell(0)));
            }
            let mut items = typed::items(&cells);
            if !items.iter().any(|item| item.keyed.is_some()) {
                // A cell is never wrapped onto the next.
                items.iter_mut().for_each(|item| item.is_certain = true);
            }
            text::read_items(items, source)
        } else {
            grid::read(lines, separator.into(), false, source)?
        };
        if let (Some(title), [draft]) = (title, &mut found[..]) {
            draft.entitle(&title);
        }
        drafts.extend(found);
    }
    Ok(drafts)
}

/// Each line of cells, with the text that it came from.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (Line, &str)> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut record, mut lines) = (csv::StringRecord::new(), Lines::new(text.as_bytes()));
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        reader.read_record(&mut record).ok().filter(|&is_read| is_read)?;
        let end = reader.position().byte() as usize;
        let written = text.get(start..end)?.trim_start_matches('\n');
        // Text that only starts with a quotation keeps its marks.
        let mut typed = written.split(char::from(separator)).map(str::trim);
        let is_aligned = written.contains('"')
            && written.bytes().filter(|&byte| byte == separator).count() + 1 == record.len();
        let cells = record.iter().enumerate().filter_map(|(column, cell)| {
            let typed = is_aligned.then(|| typed.next()).flatten();
            let cell = typed
                .filter(|typed| typed.starts_with('"') && !typed.ends_with('"') && !typed.contains('\n'))
                .unwrap_or(cell);
            (column < MOST_COLUMNS || !cell.is_empty()).then(|| unguard(cell.trim()).to_owned())
        });
        let cells = cells.take(MOST_COLUMNS + 1).collect();
        Some((Line { number: lines.at(end - written.len()), cells }, written))
    })
}

/// Takes off what keeps a spreadsheet from reading text as a formula or a date.
fn unguard(cell: &str) -> &str {
    let guarded =
        cell.strip_prefix('\'').filter(|text| text.trim_start_matches('\'').starts_with(FORMULA_STARTS));
    guarded.or_else(|| cell.strip_prefix("=\"")?.strip_suffix('"')).unwrap_or(cell)
}

/// Whether a cell runs over several lines only because its quote was never closed.
fn swallows_lines(line: &Line, written: &str, separator: u8) -> bool {
    line.cells.iter().filter(|cell| cell.contains('\n')).any(|cell| {
        let after = written
            .split_once(&cell.replace('"', "\"\""))
            .and_then(|(_, after)| after.trim_start().strip_prefix('"'));
        !after.is_some_and(|after| {
            after.bytes().next().is_none_or(|next| [separator, b'\n', b' '].contains(&next))
        })
    })
}

/// Whether each line of a record would be a row like the others, but for a quote that happens to be closed.
fn holds_rows(line: &Line, written: &str, separator: char) -> bool {
    let shape =
        |text: &str| -> Vec<_> { text.split(separator).map(|text| cell::is_amount(text.trim())).collect() };
    line.cells.iter().any(|cell| cell.contains('\n')) && {
        let mut shapes = written.lines().filter(|text| !text.is_empty()).map(shape);
        let first = shapes.next().unwrap_or_default();
        first.len() == line.cells.len() && first.contains(&true) && shapes.all(|other| other == first)
    }
}

/// The separator that cuts the first lines most evenly, and best shows keys or a header.
fn separator_of(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(1 << 16)];
    let score = |separator: u8| {
        let lines: Vec<_> =
            records(sample, separator).filter(|(line, _)| line.filled() > 0).take(60).collect();
        let split: Vec<_> = lines.iter().map(|(line, _)| line).filter(|line| line.cells.len() > 1).collect();
        // The wrong separator tears a quoted cell of several lines apart, and may find a header inside it.
        let is_whole = lines.iter().all(|(_, written)| written.matches('"').count() % 2 == 0);
        if separator == 0 {
            let is_headed = lines.first().is_some_and(|(line, _)| header::has_known_name(line));
            return (false, lines.len() * if is_headed { 2 } else { 1 });
        }
        // In a list of sentences, a space follows each comma.
        let spaced = lines
            .iter()
            .filter(|(_, written)| written.contains(&format!("{} ", char::from(separator))))
            .count();
        let even = split
            .iter()
            .map(|line| split.iter().filter(|other| other.cells.len() == line.cells.len()).count())
            .max()
            .unwrap_or(0);
        let keyed = split.iter().filter(|line| line.is_keyed()).count();
        let headed =
            if split.iter().take(10).any(|line| header::has_known_name(line)) { lines.len() * 2 } else { 0 };
        let is_prose =
            b",;".contains(&separator) && keyed + headed == 0 && spaced >= split.len() && even < lines.len();
        (is_whole && headed > 0, if is_prose { 0 } else { split.len() + even + keyed + headed })
    };
    SEPARATORS.into_iter().rev().max_by_key(|&separator| score(separator)).unwrap_or(b',')
}
