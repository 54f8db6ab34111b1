//! Markdown's tree, reduced to headings, lines of plain text and grids.

use std::mem::{replace, take};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::import::words::{Words, is_rule};
use crate::import::{block::Line, readers::html, source::line_finder};
use crate::primitives::dice::Expr;

/// The languages of code blocks that may hold a table.
const PLAIN_CODE: Words = Words(", text, txt, plain, plaintext, csv, tsv, md, markdown");

pub enum Part {
    Text(Text),
    Grid(Vec<Line>),
    QuoteEnd,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    /// The first line of a paragraph.
    #[default]
    Opening,
    /// A later line of a paragraph or a list item, and whether it starts at the margin.
    Wrapped(bool),
    /// A later paragraph of a list item, or anything in a list inside it.
    Inner,
    Bullet,
    /// A list item, with its number as written.
    Numbered(i64),
    Heading(u8),
    /// A line that is all in bold.
    Caption,
    /// A whole block of code.
    Code,
}

#[derive(Default)]
pub struct Text {
    pub number: u32,
    pub text: String,
    pub role: Role,
}

#[derive(Default)]
struct Flattener {
    parts: Vec<Part>,
    line: Text,
    grid: Vec<Line>,
    /// Where the last cell ended.
    cell_end: usize,
    list_depth: usize,
}

pub fn parts(markdown: &str) -> Vec<Part> {
    let (mut flat, line_at, mut skipped) = (Flattener::default(), line_finder(markdown), 0..0);
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES);
    for (event, range) in parser.into_offset_iter() {
        let (written, number) = (&markdown[range.clone()], line_at(range.start));
        match event {
            _ if skipped.contains(&range.start) && range.end <= skipped.end => {}
            Event::Start(Tag::Image { .. } | Tag::FootnoteDefinition(_)) => skipped = range,
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_program =
                    matches!(kind, CodeBlockKind::Fenced(language) if !PLAIN_CODE.has(&language));
                let code = Text { number, text: written.into(), role: Role::Code };
                flat.parts.extend((flat.list_depth == 0 && !is_program).then_some(Part::Text(code)));
                skipped = range;
            }
            Event::Start(Tag::HtmlBlock)
                if !written.starts_with("<!--") && !written.starts_with("<style") =>
            {
                // A table may go on past blank lines, which end the block.
                let find = |text: &str, tag: &[u8]| {
                    text.as_bytes().windows(tag.len()).position(|it| it.eq_ignore_ascii_case(tag))
                };
                let mut start = range.start.max(skipped.end).min(range.end);
                while let Some(at) =
                    find(&markdown[start..range.end.max(start)], b"<table").map(|at| start + at)
                {
                    start = find(&markdown[at..], b"</table>")
                        .map_or(markdown.len(), |end| at + end + "</table>".len());
                    flat.parts
                        .push(Part::Grid(html::table(&markdown[at..start], |offset| line_at(at + offset))));
                }
                for (line, number) in written.lines().zip(number..).filter(|_| start == range.start) {
                    let role = if line.contains("<li") {
                        Role::Bullet
                    } else if line.contains("<summary") {
                        Role::Caption
                    } else {
                        flat.line.role
                    };
                    flat.line = Text { number, text: html::to_text(line), role };
                    flat.end_line(Role::Wrapped(false));
                }
                flat.end_block();
                skipped = range.start..range.end.max(start);
            }
            event => flat.take(event, number, markdown, range),
        }
    }
    flat.parts
}

impl Flattener {
    fn take(&mut self, event: Event, number: u32, markdown: &str, range: std::ops::Range<usize>) {
        let (before, written, after) =
            (&markdown[..range.start], &markdown[range.clone()], &markdown[range.end..]);
        self.line.number = if self.line.text.is_empty() { number } else { self.line.number };
        let is_dice =
            |code: &str| code.starts_with("dice:") || Expr::parse(code).is_ok_and(|dice| dice.has_dice());
        // In `1d6*10+1d6*2` the stars multiply.
        let multiplies = written.starts_with('*') && before.ends_with(char::is_numeric);
        let fills_line =
            || self.line.text.is_empty() && after.trim_start_matches([' ', ':']).starts_with('\n');
        match event {
            Event::Code(code) if is_dice(&code) => self.line.text.extend(["`", &code, "`"]),
            Event::Text(text) | Event::Code(text) => self.line.text += &text,
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => self.line.text += "\n",
            Event::InlineHtml(tag) => self.line.text += &html::to_text(&tag),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if multiplies => self.line.text += "*",
            Event::Start(Tag::Strong) if fills_line() && self.list_depth == 0 => {
                self.line.role = Role::Caption
            }
            Event::SoftBreak | Event::HardBreak if self.list_depth > 1 => self.end_line(Role::Inner),
            Event::SoftBreak | Event::HardBreak => {
                self.end_line(Role::Wrapped(!after.starts_with([' ', '\t'])))
            }
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => {
                self.list_depth = self
                    .list_depth
                    .saturating_add_signed(if matches!(event, Event::Start(_)) { 1 } else { -1 });
                self.end_block();
            }
            Event::Start(Tag::Item) if self.list_depth > 1 => self.line.text += "• ",
            Event::Start(Tag::Item) => {
                let number =
                    written.trim_start().split(['.', ')']).next().and_then(|digits| digits.parse().ok());
                self.line.role = number.map_or(Role::Bullet, Role::Numbered);
            }
            Event::End(TagEnd::Heading(level)) if self.list_depth == 0 => {
                self.line.role = Role::Heading(level as u8);
                self.end_block();
            }
            Event::Start(Tag::Heading { .. } | Tag::Table(_)) if !self.line.text.is_empty() => {
                self.end_block()
            }
            Event::End(TagEnd::Item | TagEnd::Paragraph | TagEnd::Heading(_)) => self.end_block(),
            Event::End(TagEnd::BlockQuote(_)) if self.list_depth == 0 => self.parts.push(Part::QuoteEnd),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.grid.push(Line { number, ..Line::default() })
            }
            Event::End(TagEnd::TableCell) => {
                let text = take(&mut self.line).text;
                self.grid.iter_mut().last().into_iter().for_each(|line| line.cells.push(text.trim().into()));
                self.cell_end = range.end;
            }
            // The parser drops the cells past the header's last.
            Event::End(TagEnd::TableRow) => {
                let rest =
                    markdown.get(self.cell_end..range.end).unwrap_or_default().trim().trim_matches('|');
                let cells = rest.split('|').map(str::trim).filter(|cell| !cell.is_empty()).map(Into::into);
                self.grid
                    .last_mut()
                    .into_iter()
                    .zip([cells])
                    .for_each(|(line, cells)| line.cells.extend(cells));
            }
            Event::End(TagEnd::Table) => self.parts.push(Part::Grid(take(&mut self.grid))),
            _ => {}
        }
    }

    fn end_block(&mut self) {
        self.end_line(if self.list_depth > 0 { Role::Inner } else { Role::Opening });
    }

    /// Lines of cells that the parser took for prose, for want of a sound `|---|` line, are a grid too.
    fn end_line(&mut self, next: Role) {
        let Text { number, text, role } = replace(&mut self.line, Text { role: next, ..Text::default() });
        let cells = text.trim().strip_prefix('|').map(|cells| cells.strip_suffix('|').unwrap_or(cells));
        match (cells.map(|cells| Line::new(number, cells.split('|').map(str::trim))), self.parts.last_mut()) {
            (Some(_), _) if is_rule(text.trim()) => {}
            (Some(row), Some(Part::Grid(grid))) if role != Role::Opening || row.is_keyed() => grid.push(row),
            (Some(row), _) => self.parts.push(Part::Grid(vec![row])),
            _ if text.trim().is_empty() && !matches!(role, Role::Numbered(_)) => {}
            _ => self.parts.push(Part::Text(Text { number, text: text.trim().to_owned(), role })),
        }
    }
}
