//! Words as lines for a terminal. All text is made printable here, before any style is added to it.

use std::io::{self, IsTerminal};

use anstyle::{AnsiColor, Style};
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthStr;

use crate::cli::chart::terminal_width;
use crate::text::printable;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const HEADING: Style = AnsiColor::Magenta.on_default().bold();
/// Anything that can be typed.
pub const KEY: Style = AnsiColor::Cyan.on_default();
/// Tiles, dice and bars.
pub const PIECE: Style = AnsiColor::Yellow.on_default();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const ERROR: Style = AnsiColor::Red.on_default();

const NARROWEST: usize = 16;
/// Longer lines are hard to read.
const WIDEST: usize = 100;

#[derive(Clone, Copy)]
pub struct Layout {
    pub width: usize,
    /// In a file or a pipe, a paragraph stays on one line.
    wraps: bool,
}

impl Layout {
    /// For stdout, at its size now.
    pub fn current() -> Self {
        Self { width: terminal_width().clamp(NARROWEST, WIDEST), wraps: io::stdout().is_terminal() }
    }

    /// What is left beside a margin.
    pub fn less(self, margin: usize) -> Self {
        Self { width: self.width.saturating_sub(margin).max(NARROWEST / 2), ..self }
    }

    /// Unstyled lines that fit. One that is broken keeps its indent.
    pub fn lines(self, text: &str) -> Vec<String> {
        let (text, mut lines) = (printable(text).replace('\t', "  "), Vec::new());
        for line in text.trim_end_matches('\n').split('\n') {
            if !self.wraps || line.width() <= self.width {
                lines.push(line.to_owned());
                continue;
            }
            let indent = (line.len() - line.trim_start_matches(' ').len()).min(self.width / 2);
            let options = Options::new(self.width)
                .subsequent_indent(&line[..indent])
                .word_splitter(WordSplitter::NoHyphenation);
            lines.extend(textwrap::wrap(line, options).into_iter().map(String::from));
        }
        lines
    }

    /// A paragraph in which `commands` stand out.
    pub fn prose(self, style: Style, text: &str) -> String {
        self.marked(style, text, ['`', '`'], KEY)
    }

    /// A paragraph with another style from each `open` to the next `close`.
    pub fn marked(self, style: Style, text: &str, [open, close]: [char; 2], inner: Style) -> String {
        let mut page = String::new();
        let text = self.lines(text).join("\n");
        let mut rest = text.as_str();
        while let Some(start) = rest.find(open)
            && let Some(length) = rest[start + 1..].find(close)
        {
            let end = start + length + 2;
            page += &(paint(style, &rest[..start]) + &paint(inner, &rest[start..end]));
            rest = &rest[end..];
        }
        page + &paint(style, rest) + "\n"
    }

    /// A paragraph that hangs beside a short label.
    pub fn labelled(self, label: &str, style: Style, text: &str) -> String {
        let (label, margin) = (one_line(label), one_line(label).width());
        let body = indented(&self.less(margin).prose(style, text), &" ".repeat(margin));
        paint(KEY, &label) + &body[margin..]
    }

    /// Names beside their meanings. A name that is too long for the column has its meaning below it.
    pub fn columns(self, rows: &[(String, String)]) -> String {
        const STACKED_MARGIN: usize = 6;
        let rows: Vec<_> =
            rows.iter().map(|(name, meaning)| (format!("  {}  ", one_line(name)), meaning)).collect();
        let widths = || rows.iter().map(|(name, _)| name.width());
        let fitting = widths().filter(|width| *width <= (self.width * 2 / 5).max(8));
        let margin =
            fitting.clone().max().filter(|_| fitting.count() * 2 > rows.len()).unwrap_or(STACKED_MARGIN);
        let row = |(name, meaning): &(String, &String)| match margin.checked_sub(name.width()) {
            _ if meaning.is_empty() => self.prose(KEY, name.trim_end()),
            Some(padding) => self.labelled(&(name.clone() + &" ".repeat(padding)), PLAIN, meaning),
            None => self.prose(KEY, name.trim_end()) + &self.labelled(&" ".repeat(margin), PLAIN, meaning),
        };
        rows.iter().map(row).collect()
    }
}

pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Styles printable text. No style runs past the end of a line.
pub fn paint(style: Style, text: &str) -> String {
    let line = |line: &str| if line.is_empty() { String::new() } else { format!("{style}{line}{style:#}") };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

pub fn indented(page: &str, margin: &str) -> String {
    page.lines().map(|line| format!("{margin}{line}\n")).collect()
}
