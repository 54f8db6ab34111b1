//! The HTML that table files hold: Foundry's descriptions, and tables and tags inside Markdown.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::import::{block::Line, input::MOST_COLUMNS, words::Words};

/// Tags that only change how text looks. Anything else in angle brackets, such as `<name>`, is text.
const INLINE: Words = Words(
    "a, b, i, u, s, em, strong, span, small, big, sub, sup, code, font, mark, img, abbr, del, ins, cite, kbd, \
     q, strike, wbr, label",
);
const BLOCKS: Words = Words(
    "p, div, br, hr, li, ul, ol, h1, h2, h3, h4, h5, h6, blockquote, section, table, thead, tbody, tfoot, tr, \
     td, th, caption, colgroup, col, pre, center, details, summary",
);

/// Each token, with what it adds to the text.
fn tokens(html: &str) -> impl Iterator<Item = (Token<usize>, String)> {
    Tokenizer::new_with_emitter(html, DefaultEmitter::<usize>::new_with_span()).flatten().map(|token| {
        let (name, span, has_words) = match &token {
            Token::String(text) => return (token.clone(), String::from_utf8_lossy(text).into_owned()),
            // In "a<b and c>d", the words are no attributes.
            Token::StartTag(tag) => (&tag.name, tag.span, !tag.attributes.is_empty()),
            Token::EndTag(tag) => (&tag.name, tag.span, false),
            _ => return (token, String::new()),
        };
        let written = html.get(span.start..span.end).unwrap_or_default();
        let text = match &*String::from_utf8_lossy(name) {
            name if BLOCKS.has(name) => " ",
            name if INLINE.has(name) && (!has_words || written.contains('=')) => "",
            _ => written,
        };
        (token, text.to_owned())
    })
}

fn on_one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// The words of some HTML, on one line.
pub fn to_text(html: &str) -> String {
    if !html.contains(['<', '&', '\n']) {
        return html.trim().to_owned();
    }
    // A last "<" that never closes, as in "if HP<half", would take the rest with it.
    let (closed, open) = html.split_at(html.rfind('>').map_or(0, |end| end + 1));
    on_one_line(&String::from_iter(tokens(&[closed, &open.replace('<', "&lt;")].concat()).map(|it| it.1)))
}

/// A cell's text, and how many lines and columns it spans.
type SpanningCell = (String, [usize; 2]);

/// The lines of a table, numbered by `line_at` from their offsets. A cell that spans lines is in each.
pub fn table(html: &str, line_at: impl Fn(usize) -> u32) -> Vec<Line> {
    let mut rows: Vec<(u32, Vec<SpanningCell>)> = Vec::new();
    for (token, text) in tokens(html) {
        if let Token::StartTag(tag) = &token {
            let span = |of: &str| str::from_utf8(tag.attributes.get(of.as_bytes())?).ok()?.parse().ok();
            let spans = ["rowspan", "colspan"].map(|of| span(of).unwrap_or(1).max(1));
            match (&tag.name[..], rows.last_mut()) {
                (b"tr", _) => rows.push((line_at(tag.span.start), Vec::new())),
                (b"caption", _) => rows.push((line_at(tag.span.start), vec![(String::new(), spans)])),
                (b"td" | b"th", Some((_, cells))) => cells.push((String::new(), spans)),
                _ => {}
            }
        }
        if let Some((cell, _)) = rows.last_mut().and_then(|(_, cells)| cells.last_mut()) {
            *cell += &text;
        }
    }
    // For each column, the text that hangs down into it and for how many more lines.
    let mut hanging = vec![(String::new(), 0); MOST_COLUMNS + 1];
    let line = |(number, cells): (u32, Vec<(String, [usize; 2])>)| {
        let mut cells = cells.into_iter().flat_map(|(text, [lines, columns])| {
            (0..columns).map(move |at| (on_one_line(if at == 0 { &text } else { "" }), lines))
        });
        let filled = hanging.iter_mut().map_while(|above| {
            *above = if above.1 > 0 { above.clone() } else { cells.next()? };
            above.1 -= 1;
            Some(above.0.clone())
        });
        Line::new(number, filled)
    };
    rows.into_iter().map(line).collect()
}
