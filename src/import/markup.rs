//! Markdown, reduced to headings, lines of plain text and grids.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use super::grid::Line;
use super::source::Lines;
use super::typed::is_rule;
use super::{html, obsidian};
use crate::primitives::dice::Expr;

/// The languages of code blocks that may hold a table.
const PLAIN_CODE: [&str; 9] = ["", "text", "txt", "plain", "plaintext", "csv", "tsv", "md", "markdown"];

#[derive(Debug)]
pub enum Block {
    /// A level, and the line.
    Heading(u8, TextLine),
    /// The start of a callout, with its title.
    Callout(String),
    CalloutEnd,
    /// A block of code, with the number of its first line.
    Code(u32, String),
    Text(TextLine),
    Grid(Vec<Line>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    /// The first line of a paragraph.
    #[default]
    Opening,
    /// A later line of a paragraph or a list item.
    Wrapped,
    /// A later paragraph of a list item, or anything in a list inside it.
    Inner,
    Bullet,
    /// A list item, with its number as written.
    Numbered(i64),
}

#[derive(Debug, Default)]
pub struct TextLine {
    pub number: u32,
    pub text: String,
    pub role: Role,
    /// Whether it is all in bold, as captions are.
    pub is_bold: bool,
    /// Whether its text starts at the margin.
    pub is_flush: bool,
}

struct Flattener<'a> {
    markdown: &'a str,
    lines: Lines<'a>,
    blocks: Vec<Block>,
    line: TextLine,
    grid: Vec<Line>,
    /// Where the last cell that had any text ended.
    cell_end: usize,
    list_depth: usize,
    /// How deep we are in images, footnotes and code blocks, whose text is not prose.
    hidden: usize,
    code: Option<(u32, String)>,
    is_in_callout: bool,
    open_html_table: Option<usize>,
    /// A table that opens after this is never closed.
    last_html_table_end: Option<usize>,
}

pub fn blocks(markdown: &str) -> Vec<Block> {
    let markdown = &*obsidian::visible(markdown);
    let start = front_matter_length(markdown);
    let (blocks, line, grid) = Default::default();
    let lines = Lines::new(markdown.as_bytes());
    let mut flat = Flattener {
        markdown,
        lines,
        blocks,
        line,
        grid,
        cell_end: 0,
        list_depth: 0,
        hidden: 0,
        code: None,
        is_in_callout: false,
        open_html_table: None,
        last_html_table_end: markdown.to_ascii_lowercase().rfind("</table>"),
    };
    for (event, range) in
        Parser::new_ext(&markdown[start..], Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES)
            .into_offset_iter()
    {
        flat.take(event, range.start + start..range.end + start);
    }
    flat.blocks
}

/// The parser's own option would also take any later pair of `---` lines, with the tables between them.
fn front_matter_length(markdown: &str) -> usize {
    let Some(rest) = markdown.trim_start().strip_prefix("---\n") else { return 0 };
    let is_setting = rest.lines().next().is_some_and(|line| line.contains(':') && !line.contains('|'));
    rest.find("\n---")
        .filter(|_| is_setting)
        .map_or(0, |end| markdown.len() - rest.len() + end + "\n---".len())
}

impl Flattener<'_> {
    fn take(&mut self, event: Event, range: Range<usize>) {
        let written = &self.markdown[range.clone()];
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let is_program =
                    matches!(kind, CodeBlockKind::Fenced(language) if !PLAIN_CODE.contains(&&*language));
                self.code = (self.hidden + self.list_depth == 0 && !is_program).then(Default::default);
                self.hidden += 1;
            }
            Event::Start(Tag::Image { .. } | Tag::FootnoteDefinition(_)) => self.hidden += 1,
            Event::End(TagEnd::Image | TagEnd::CodeBlock | TagEnd::FootnoteDefinition) => {
                self.blocks.extend(self.code.take().map(|(line, code)| Block::Code(line, code)));
                self.hidden -= 1;
            }
            Event::Text(text) if self.hidden > 0 => {
                if let Some((line, code)) = &mut self.code {
                    *line = if code.is_empty() { self.lines.at(range.start) } else { *line };
                    *code += &text;
                }
            }
            Event::Start(Tag::HtmlBlock) => self.take_html(range),
            _ if self.hidden > 0 || self.open_html_table.is_some() => {}
            Event::Text(text) => self.add(&text, range.start),
            Event::Code(code)
                if code.starts_with("dice:") || Expr::parse(&code).is_ok_and(|dice| dice.has_dice()) =>
            {
                self.add(&format!("`{code}`"), range.start);
            }
            Event::Code(code) => self.add(&code, range.start),
            Event::InlineHtml(tag) if tag.to_ascii_lowercase().starts_with("<br") => {
                self.add("\n", range.start)
            }
            Event::InlineHtml(tag) => self.add(&html::to_text(&tag), range.start),
            // In `1d6*10+1d6*2` the stars multiply.
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
                if written.starts_with('*')
                    && self.markdown[..range.start].ends_with(|c: char| c.is_ascii_digit()) =>
            {
                self.add("*", range.start);
            }
            Event::Start(Tag::Strong) if self.line.text.is_empty() => {
                self.line.is_bold =
                    self.markdown[range.end..].trim_start_matches([' ', ':']).starts_with('\n');
            }
            Event::SoftBreak | Event::HardBreak => {
                self.end_line(if self.list_depth > 1 { Role::Inner } else { Role::Wrapped })
            }
            Event::Start(Tag::List(_)) => {
                self.end_line(Role::Inner);
                self.list_depth += 1;
            }
            Event::End(TagEnd::List(_)) => {
                // The list may have opened inside an HTML table, and gone uncounted.
                self.list_depth = self.list_depth.saturating_sub(1);
                self.end_block();
            }
            Event::Start(Tag::Item) if self.list_depth == 1 => {
                let number =
                    written.trim_start().split(['.', ')']).next().and_then(|digits| digits.parse().ok());
                self.line = TextLine {
                    number: self.lines.at(range.start),
                    role: number.map_or(Role::Bullet, Role::Numbered),
                    ..TextLine::default()
                };
            }
            Event::Start(Tag::Item) => self.add("• ", range.start),
            Event::End(TagEnd::Item | TagEnd::Paragraph) => self.end_block(),
            Event::Start(Tag::Heading { .. } | Tag::Table(_)) if !self.line.text.is_empty() => {
                self.end_block()
            }
            Event::End(TagEnd::Heading(level)) if self.list_depth == 0 => {
                self.blocks.push(Block::Heading(level as u8, std::mem::take(&mut self.line)));
            }
            Event::End(TagEnd::BlockQuote(_)) if self.is_in_callout => {
                self.is_in_callout = false;
                self.blocks.push(Block::CalloutEnd);
            }
            Event::End(TagEnd::Heading(_)) => self.end_block(),
            Event::Start(Tag::TableHead | Tag::TableRow) => {
                self.grid.push(Line { number: self.lines.at(range.start), cells: Vec::new() });
            }
            Event::End(TagEnd::TableCell) => {
                self.cell_end = range.end;
                let text = std::mem::take(&mut self.line).text;
                self.grid.last_mut().into_iter().for_each(|line| line.cells.push(text.trim().to_owned()));
            }
            Event::End(TagEnd::TableRow) => self.end_row(range),
            Event::End(TagEnd::Table) => self.blocks.push(Block::Grid(std::mem::take(&mut self.grid))),
            _ => {}
        }
    }

    fn add(&mut self, text: &str, offset: usize) {
        if self.line.number == 0 {
            self.line.number = self.lines.at(offset);
            self.line.is_flush = self.markdown[..offset].ends_with('\n');
        }
        self.line.text += text;
    }

    fn end_block(&mut self) {
        self.end_line(if self.list_depth > 0 { Role::Inner } else { Role::Opening });
    }

    /// Lines of cells that the parser took for prose, for want of a sound `|---|` line, are a grid too.
    fn end_line(&mut self, next: Role) {
        let mut line = std::mem::replace(&mut self.line, TextLine { role: next, ..TextLine::default() });
        line.text = line.text.trim().to_owned();
        if let Some(title) = obsidian::callout_title(&line.text).filter(|_| self.list_depth == 0) {
            self.is_in_callout = true;
            self.line.role = Role::Opening;
            return self.blocks.push(Block::Callout(title.to_owned()));
        }
        match line.text.strip_prefix('|') {
            Some(_) if is_rule(&line.text) => {}
            Some(cells) => {
                let row = Line::split(line.number, cells, '|');
                match self.blocks.last_mut() {
                    Some(Block::Grid(grid)) if line.role == Role::Wrapped || row.is_keyed() => grid.push(row),
                    _ => self.blocks.push(Block::Grid(vec![row])),
                }
            }
            None if line.text.is_empty() && !matches!(line.role, Role::Numbered(_)) => {}
            None => self.blocks.push(Block::Text(line)),
        }
    }

    /// Keeps the cells past the header's last, which the parser drops.
    fn end_row(&mut self, range: Range<usize>) {
        let rest = self.markdown.get(self.cell_end..range.end).and_then(|rest| rest.trim().strip_prefix('|'));
        if let Some((rest, line)) = rest.filter(|rest| !rest.is_empty()).zip(self.grid.last_mut()) {
            line.cells.extend(Line::split(line.number, rest, '|').cells);
        }
    }

    /// Gathers an HTML table, which blank lines may cut into several blocks.
    fn take_html(&mut self, range: Range<usize>) {
        for (at, piece) in html::pieces(&self.markdown[range.clone()]) {
            match (piece, self.open_html_table) {
                (html::Piece::Tag(name), None) if name == "table" => {
                    self.open_html_table = Some(range.start + at)
                }
                (html::Piece::Tag(name), Some(start)) if name == "/table" => {
                    let rows =
                        html::table_rows(&format!("{}</table>", &self.markdown[start..range.start + at]));
                    let line = |(at, cells)| Line { number: self.lines.at(start + at), cells };
                    self.blocks.push(Block::Grid(rows.into_iter().map(line).collect()));
                    self.open_html_table = None;
                }
                (html::Piece::Tag(_) | html::Piece::Text(_), _) => {}
            }
        }
        self.open_html_table.take_if(|start| Some(*start) > self.last_html_table_end);
    }
}
