//! What Obsidian, Homebrewery and site makers add to Markdown, which the parser would take for text.

use crate::import::words::Words;

const PICTURES: Words = Words("png, jpg, jpeg, gif, webp, svg, bmp, avif");
const PAGE_BREAKS: Words = Words("}}, \\page, \\column, \\pagebreak, \\pagebreaknum, \\columnbreak, :, ::");

/// The document without its front matter, comments, pictures and page layout. Every line keeps its number.
pub fn visible(document: &str) -> String {
    // The parser's own option would also take any later pair of `---` lines, with the tables between them.
    let settings = document.trim_start().strip_prefix("---\n").and_then(|rest| rest.split_once("\n---"));
    let has_settings = |text: &str| text.lines().take(1).any(|it| it.contains(':') && !it.contains('|'));
    let body = settings.filter(|(settings, _)| has_settings(settings)).map_or(document, |(_, body)| body);
    let mut shown = String::from_iter(document[..document.len() - body.len()].matches('\n'));
    // Comments stand between pairs of marks, but a backslash makes them text, and "d%%" is a die.
    let (mut pieces, mut is_comment) = (body.split("%%").peekable(), false);
    while let Some(piece) = pieces.next() {
        let is_text = !is_comment && ["\\", " d", "|d"].iter().any(|end| piece.ends_with(end));
        let mark = |is_shown| if is_shown { "%%" } else { "" };
        match (is_comment, pieces.peek()) {
            (true, Some(_)) => shown.extend(piece.matches('\n')),
            (_, next) => shown.extend([mark(is_comment), piece, mark(is_text && next.is_some())]),
        }
        is_comment = !is_comment && !is_text;
    }
    shown.lines().map(|it| without_pictures(if is_page_layout(it.trim()) { "" } else { it }) + "\n").collect()
}

/// Whether a line only opens or closes a box, or breaks a page or a column.
fn is_page_layout(line: &str) -> bool {
    let tag = line.strip_prefix('<').and_then(|tag| tag.strip_suffix('>')).filter(|tag| !tag.contains('<'));
    let name = tag.and_then(|tag| tag.trim_start_matches('/').split(' ').next()).unwrap_or("none");
    let opens_box = line.starts_with("{{") && !line.contains("}}");
    opens_box || PAGE_BREAKS.has(line) || Words("div, details, center").has(name)
}

/// Any embed other than a picture is left as a link.
fn without_pictures(line: &str) -> String {
    let is_picture = |name: &str| name.split(['|', '\\', '#', '.']).any(|part| PICTURES.has(part));
    let mut pieces = line.split("![[");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |shown, piece| match piece.split_once("]]") {
        _ if shown.ends_with('\\') => shown + "![[" + piece,
        Some((name, after)) if is_picture(name) => shown + after.trim_start(),
        _ => shown + "[[" + piece,
    })
}
