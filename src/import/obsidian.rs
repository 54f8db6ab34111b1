//! What Obsidian adds to Markdown: comments, embedded pictures and callouts.

use std::borrow::Cow;

const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "avif"];

/// The note without its `%% comments %%` and its `![[pictures.png]]`. Every line keeps its number.
pub fn visible(note: &str) -> Cow<'_, str> {
    if !note.contains("%%") && !note.contains("![[") {
        return note.into();
    }
    let mut shown = String::with_capacity(note.len());
    let (mut rest, mut is_in_code) = (note, false);
    while let Some(at) = rest.find(['%', '!', '`']) {
        shown += &rest[..at];
        rest = &rest[at..];
        is_in_code ^= rest.starts_with("```") && (shown.is_empty() || shown.ends_with('\n'));
        // A backslash makes them text, and "d%%" is a die.
        let is_text = is_in_code || shown.ends_with('\\') || shown.ends_with(" d") || shown.ends_with("|d");
        let Some(length) = (!is_text).then(|| hidden_length(rest)).flatten() else {
            shown += &rest[..1];
            rest = &rest[1..];
            continue;
        };
        shown.extend(rest[..length].matches('\n'));
        rest = &rest[length..];
        if shown.ends_with([' ', '\n']) {
            rest = rest.strip_prefix(' ').unwrap_or(rest);
        }
    }
    (shown + rest).into()
}

/// The length of the comment or the picture that `text` starts with. Any other embed is left as a link.
fn hidden_length(text: &str) -> Option<usize> {
    const LONGEST_EMBED: usize = 300;
    if let Some(comment) = text.strip_prefix("%%") {
        return Some(comment.find("%%")? + "%%%%".len());
    }
    let embed = text.strip_prefix("![[")?;
    let (inside, _) = embed[..embed.floor_char_boundary(LONGEST_EMBED)].split_once("]]")?;
    let kind = inside.split(['|', '\\', '#']).next()?.trim().rsplit('.').next()?;
    let is_picture = PICTURES.iter().any(|known| known.eq_ignore_ascii_case(kind));
    Some(if is_picture { inside.len() + "![[]]".len() } else { "!".len() })
}

/// The title in the first line of a callout, such as "[!note]- Omens". It may be empty.
pub fn callout_title(line: &str) -> Option<&str> {
    let (_, title) = line.strip_prefix("[!")?.split_once(']')?;
    Some(title.trim_start_matches(['+', '-']).trim())
}
