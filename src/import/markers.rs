//! Markdown lists: where each ends, and the keys that its markers stand for.

use std::iter::Peekable;

use super::list::{self, Item};
use super::markup::{Block, Role, TextLine};
use crate::primitives::table::Keys;

pub fn marker_of(line: &TextLine) -> Option<Role> {
    matches!(line.role, Role::Bullet | Role::Numbered(_)).then_some(line.role)
}

/// The keys that a line's list marker or text starts with.
fn keys_of(line: &TextLine) -> Option<Keys> {
    match line.role {
        Role::Numbered(number) => Some(Keys::range(number, number)),
        Role::Inner => None,
        _ => list::split_keys(&line.text).map(|(keys, _)| keys),
    }
}

/// Takes the lines of one list. "4-5. Bats" is no list item to Markdown, but it is to its author.
pub fn take_list(first: TextLine, blocks: &mut Peekable<impl Iterator<Item = Block>>) -> Vec<TextLine> {
    let (first_role, first_keys) = (first.role, keys_of(&first));
    let mut lines = vec![first];
    let mut has_moved_on = false;
    let mut belongs = |block: &Block| {
        let Block::Text(line) = block else { return false };
        let keys = keys_of(line);
        let starts_over = has_moved_on && keys == first_keys && keys.is_some();
        has_moved_on |= keys.is_some() && keys != first_keys && line.role != Role::Wrapped;
        match line.role {
            Role::Wrapped | Role::Inner => !line.text.starts_with('^'),
            Role::Bullet => first_role == Role::Bullet,
            Role::Numbered(_) => first_role != Role::Bullet && !starts_over,
            Role::Opening => {
                first_role != Role::Bullet
                    && !starts_over
                    && keys.is_some()
                    && !matches!(first_role, Role::Numbered(_) if line.text.split(' ').next().is_some_and(|word| word.parse::<i64>().is_ok()))
            }
        }
    };
    while let Some(Block::Text(line)) = blocks.next_if(&mut belongs) {
        lines.push(line);
    }
    lines
}

/// The lines of a list, with the keys that they have. A list numbered "1. 1. 1." counts up, as it is shown.
pub fn items_of(lines: &[TextLine]) -> Vec<Item<'_>> {
    let mut markers = lines.iter().filter_map(marker_of);
    let is_lazy = markers.next().is_some_and(|first| markers.all(|other| other == first));
    let mut items: Vec<Item> = Vec::with_capacity(lines.len());
    let mut last: Option<Keys> = None;
    for line in lines {
        let mut item = Item::new(line.number, &line.text);
        let is_next = item.keys().zip(last.as_ref()).is_some_and(|(keys, last)| list::follows(last, keys));
        match line.role {
            Role::Numbered(number) => {
                let number = last
                    .as_ref()
                    .filter(|_| is_lazy)
                    .and_then(|last| last.ends().max())
                    .map_or(number, |last| last + 1);
                item =
                    Item { keyed: Some((Keys::range(number, number), &line.text)), is_certain: true, ..item };
            }
            Role::Wrapped if marker_of(&lines[0]).is_none() => {}
            Role::Wrapped
                if is_next
                    && item.keyed.as_ref().is_some_and(|(_, text)| !text.starts_with(char::is_lowercase)) => {
            }
            Role::Wrapped | Role::Inner
                if item.keys().is_some_and(|keys| keys.ends().min() < keys.ends().max()) && is_next => {}
            Role::Wrapped | Role::Inner => item = Item { keyed: None, is_certain: true, ..item },
            Role::Bullet | Role::Opening => {}
        }
        last = item.keys().cloned().or(last);
        items.push(item);
    }
    items
}
