//! The little HTML that table files hold: Foundry's descriptions, and tags inside Markdown.

/// Tags that only change how text looks. Anything else in angle brackets, such as `<name>`, is text.
const INLINE: [&str; 25] = [
    "a", "b", "i", "u", "s", "em", "strong", "span", "small", "big", "sub", "sup", "code", "font", "mark",
    "img", "abbr", "del", "ins", "cite", "kbd", "q", "strike", "wbr", "label",
];
const BLOCKS: [&str; 29] = [
    "p",
    "div",
    "br",
    "hr",
    "li",
    "ul",
    "ol",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
    "blockquote",
    "section",
    "table",
    "thead",
    "tbody",
    "tfoot",
    "tr",
    "td",
    "th",
    "caption",
    "colgroup",
    "col",
    "pre",
    "center",
    "details",
    "summary",
];

/// A run of text, or the name of a tag. A closing tag's name starts with `/`.
pub enum Piece<'a> {
    Text(&'a str),
    Tag(String),
}

/// The pieces of some HTML, each with its offset. Comments are left out.
pub fn pieces(html: &str) -> impl Iterator<Item = (usize, Piece<'_>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while html[at..].starts_with("<!--") {
            at += html[at..].find("-->").map_or(html.len() - at, |end| end + "-->".len());
        }
        let (start, rest) = (at, &html[at..]);
        let first = rest.chars().next()?.len_utf8();
        let run = &rest[..rest[first..].find('<').map_or(rest.len(), |next| first + next)];
        let tag = run.strip_prefix('<').and_then(|tag| tag.split_once('>')).and_then(|(inside, _)| {
            let name = inside.split(char::is_whitespace).next()?.trim_end_matches('/').to_ascii_lowercase();
            let bare = name.trim_start_matches('/');
            // In "a<b and c>d", the words are no attributes.
            let has_words = inside[name.len()..].contains(char::is_alphanumeric) && !inside.contains('=');
            ((INLINE.contains(&bare) && !has_words) || BLOCKS.contains(&bare))
                .then_some((inside.len() + "<>".len(), name))
        });
        let (length, piece) =
            tag.map_or((run.len(), Piece::Text(run)), |(length, name)| (length, Piece::Tag(name)));
        at += length;
        Some((start, piece))
    })
}

/// The words of some HTML, on one line.
pub fn to_text(html: &str) -> String {
    if !html.contains(['<', '&', '\n']) {
        return html.trim().to_owned();
    }
    let mut text = String::new();
    for (_, piece) in pieces(html) {
        match piece {
            Piece::Text(words) => text += &html_escape::decode_html_entities(words),
            Piece::Tag(name) if BLOCKS.contains(&name.trim_start_matches('/')) => text.push(' '),
            Piece::Tag(_) => {}
        }
    }
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The cells of each `<tr>`, with the offset of the row.
pub fn table_rows(html: &str) -> Vec<(usize, Vec<String>)> {
    let mut rows: Vec<(usize, Vec<String>)> = Vec::new();
    let mut cell_start = None;
    for (at, piece) in pieces(html) {
        let Piece::Tag(name) = piece else { continue };
        if ["tr", "td", "th", "caption", "table"].contains(&name.trim_start_matches('/')) {
            if let Some((start, (_, cells))) = cell_start.take().zip(rows.last_mut()) {
                cells.push(to_text(&html[start..at]));
            }
            if name == "tr" || name == "caption" {
                rows.push((at, Vec::new()));
            }
            cell_start = ["td", "th", "caption"].contains(&name.as_str()).then_some(at);
        }
    }
    rows
}
