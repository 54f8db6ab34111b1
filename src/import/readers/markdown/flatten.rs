//! Markdown's tree, reduced to headings, lines of plain text and grids.

use std::mem::{replace, take};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::import::words::{Words, is_rule};
use crate::import::{block::Line, input::line_finder, readers::html};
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
                let is_program = matches!(kind, CodeBlockKind::Fenced(name) if !PLAIN_CODE.has(&name));
                let code = Text { number, text: written.into(), role: Role::Code };
                flat.parts.extend((flat.list_depth == 0 && !is_program).then_some(Part::Text(code)));
                skipped = range;
            }
            Event::Start(Tag::HtmlBlock) if written.starts_with("<!--") || written.starts_with("<style") => {}
            Event::Start(Tag::HtmlBlock) => {
                // A table may go on past blank lines, which end the block.
                let mut start = range.start.max(skipped.end).min(range.end);
                while let Some(at) = find(&markdown[..range.end.max(start)], start, "<table") {
                    start =
                        find(markdown, at, "</table>").map_or(markdown.len(), |end| end + "</table>".len());
                    let lines = html::table(&markdown[at..start], |offset| line_at(at + offset));
                    flat.parts.push(Part::Grid(lines));
                }
                for (line, number) in written.lines().zip(number..).filter(|_| start == range.start) {
                    let roles = [("<li", Role::Bullet), ("<summary", Role::Caption)];
                    let role = roles.iter().find(|it| line.contains(it.0)).map_or(flat.line.role, |it| it.1);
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

/// Where a tag next stands, in any letter case.
fn find(text: &str, from: usize, tag: &str) -> Option<usize> {
    let mut windows = text.as_bytes()[from..].windows(tag.len());
    Some(from + windows.position(|it| it.eq_ignore_ascii_case(tag.as_bytes()))?)
}

impl Flattener {
    fn take(&mut self, event: Event, number: u32, markdown: &str, range: std::ops::Range<usize>) {
        let (before, written, after) =
            (&markdown[..range.start], &markdown[range.clone()], &markdown[range.end..]);
        self.line.number = if self.line.text.is_empty() { number } else { self.line.number };
        let is_dice = |it: &str| it.starts_with("dice:") || Expr::parse(it).is_ok_and(|dice| dice.has_dice());
        // In `1d6*10+1d6*2` the stars multiply.
        let multiplies = written.starts_with('*') && before.ends_with(char::is_numeric);
        let (is_blank, is_outer) = (self.line.text.is_empty(), self.list_depth == 0);
        let fills_line = || is_blank && after.trim_start_matches([' ', ':']).starts_with('\n');
        match event {
            Event::Code(code) if is_dice(&code) => self.line.text.extend(["`", &code, "`"]),
            Event::Text(text) | Event::Code(text) => self.line.text += &text,
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => self.line.text += "\n",
            Event::InlineHtml(tag) => self.line.text += &html::to_text(&tag),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) if multiplies => self.line.text += "*",
            Event::Start(Tag::Strong) if is_outer && fills_line() => self.line.role = Role::Caption,
            Event::SoftBreak | Event::HardBreak if self.list_depth > 1 => self.end_line(Role::Inner),
            Event::SoftBreak | Event::HardBreak => {
                self.end_line(Role::Wrapped(!after.starts_with([' ', '\t'])))
            }
            Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)) => {
                let step = if matches!(event, Event::Start(_)) { 1 } else { -1 };
                self.list_depth = self.list_depth.saturating_add_signed(step);
                self.end_block();
            }
            Event::Start(Tag::Item) if self.list_depth > 1 => self.line.text += "• ",
            Event::Start(Tag::Item) => {
                let number = written.trim_start().split(['.', ')']).next().and_then(|it| it.parse().ok());
                self.line.role = number.map_or(Role::Bullet, Role::Numbered);
            }
            Event::End(TagEnd::Heading(level)) if is_outer => {
                self.line.role = Role::Heading(level as u8);
                self.end_block();
            }
            Event::Start(Tag::Heading { .. } | Tag::Table(_)) if !is_blank => self.end_block(),
            Event::End(TagEnd::Item | TagEnd::Paragraph | TagEnd::Heading(_)) => self.end_block(),
            Event::End(TagEnd::BlockQuote(_)) if is_outer => self.parts.push(Part::QuoteEnd),
            Event::Start(Tag::TableHead | Tag::TableRow) => self.grid.push(Line::new(number, [""; 0])),
            Event::End(TagEnd::TableCell) => {
                let text = take(&mut self.line).text;
                self.add_cell(&text);
                self.cell_end = range.end;
            }
            // The parser drops the cells past the header's last.
            Event::End(TagEnd::TableRow) => {
                let rest = markdown.get(self.cell_end..range.end).unwrap_or_default();
                rest.split('|').filter(|cell| !cell.trim().is_empty()).for_each(|cell| self.add_cell(cell));
            }
            Event::End(TagEnd::Table) => self.parts.push(Part::Grid(take(&mut self.grid))),
            _ => {}
        }
    }

    fn add_cell(&mut self, text: &str) {
        if let Some(line) = self.grid.last_mut() {
            line.cells.push(text.trim().into());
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
