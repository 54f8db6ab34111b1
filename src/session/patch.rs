//! The difference between two snapshots: JSON Patch, with one more step that moves a list along.
//!
//! A stock differ compares lists place by place, so taking the first of 25,000 items would rewrite them all.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::weight::DEEPEST;

/// Past these, the rest of a list is compared place by place.
const MOST_SPLICES: usize = 32;
const MOST_FRUITLESS_SEARCHES: usize = 4;
/// About what an edit takes, apart from its path and its value.
const EDIT_BYTES: usize = 36;
/// How many items applying may move along their lists: about half a second's worth.
pub const MOST_WORK: usize = 200_000_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Op {
    Add,
    Remove,
    Replace,
    /// Puts the items of `value` in place of `count` items, from the one at `path`.
    Splice,
}

#[derive(Serialize, Deserialize)]
pub struct Edit<V = Value> {
    op: Op,
    path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    count: Option<usize>,
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    value: Option<V>,
}

/// Part of a snapshot, which is written out without being copied.
#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Part<'a> {
    Value(&'a Value),
    Items(&'a [Value]),
}

/// About how long it is as text.
pub fn size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 3,
        Value::Array(items) => 2 + items.iter().map(size).sum::<usize>(),
        Value::Object(fields) => {
            2 + fields.iter().map(|(key, value)| key.len() + 3 + size(value)).sum::<usize>()
        }
        _ => 5,
    }
}

fn depth(value: &Value) -> usize {
    match value {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// The edits that turn `from` into `to`. They are never much longer than `to` itself.
pub fn diff<'a>(from: &Value, to: &'a Value) -> Vec<Edit<Part<'a>>> {
    let mut differ = Differ { edits: Vec::new(), path: String::new(), room: size(to) };
    match differ.compare(from, to) {
        Some(()) => differ.edits,
        None => {
            vec![Edit { op: Op::Replace, path: String::new(), count: None, value: Some(Part::Value(to)) }]
        }
    }
}

/// Its methods give `None` once there is no room left.
struct Differ<'a> {
    edits: Vec<Edit<Part<'a>>>,
    path: String,
    room: usize,
}

impl<'a> Differ<'a> {
    fn push(&mut self, op: Op, count: Option<usize>, value: Option<Part<'a>>) -> Option<()> {
        let bytes = match value {
            Some(Part::Value(value)) => size(value),
            Some(Part::Items(items)) => items.iter().map(size).sum(),
            None => 0,
        };
        self.room = self.room.checked_sub(EDIT_BYTES + self.path.len() + bytes)?;
        self.edits.push(Edit { op, path: self.path.clone(), count, value });
        Some(())
    }

    fn within(
        &mut self,
        key: impl std::fmt::Display,
        edit: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let outer = self.path.len();
        write!(self.path, "/{key}").ok()?;
        edit(self)?;
        self.path.truncate(outer);
        Some(())
    }

    fn compare(&mut self, from: &Value, to: &'a Value) -> Option<()> {
        let escaped = |key: &str| key.replace('~', "~0").replace('/', "~1");
        match (from, to) {
            (Value::Array(from), Value::Array(to)) => self.compare_lists(from, to),
            (Value::Object(from), Value::Object(to)) => {
                for (key, new) in to {
                    match from.get(key) {
                        Some(old) if old == new => {}
                        Some(old) => self.within(escaped(key), |differ| differ.compare(old, new))?,
                        None => self.within(escaped(key), |differ| {
                            differ.push(Op::Add, None, Some(Part::Value(new)))
                        })?,
                    }
                }
                let mut gone = from.keys().filter(|key| !to.contains_key(*key));
                gone.try_for_each(|key| {
                    self.within(escaped(key), |differ| differ.push(Op::Remove, None, None))
                })
            }
            _ => self.push(Op::Replace, None, Some(Part::Value(to))),
        }
    }

    fn compare_lists(&mut self, from: &[Value], to: &'a [Value]) -> Option<()> {
        let same_end = from.iter().rev().zip(to.iter().rev()).take_while(|(old, new)| old == new).count();
        let (mut old, to) = (&from[..from.len() - same_end], &to[..to.len() - same_end]);
        let (mut at, mut splices, mut fruitless) = (0, 0, 0);
        while let ([first, ..], new @ [wanted, ..]) = (old, &to[at..]) {
            if first != wanted {
                let may_search = splices < MOST_SPLICES && fruitless < MOST_FRUITLESS_SEARCHES;
                if may_search && old.get(1) != new.get(1) {
                    if let Some((removed, added)) = shift(old, new) {
                        self.splice(at, removed, &new[..added])?;
                        (old, at, splices) = (&old[removed..], at + added, splices + 1);
                        continue;
                    }
                    fruitless += 1;
                }
                self.within(at, |differ| differ.compare(first, wanted))?;
            }
            (old, at) = (&old[1..], at + 1);
        }
        if old.is_empty() && at == to.len() { Some(()) } else { self.splice(at, old.len(), &to[at..]) }
    }

    fn splice(&mut self, at: usize, count: usize, items: &'a [Value]) -> Option<()> {
        self.within(at, |differ| differ.push(Op::Splice, Some(count), Some(Part::Items(items))))
    }
}

/// How many items to remove from the start of `old`, or else to add there, for it to begin as `new` does.
fn shift(old: &[Value], new: &[Value]) -> Option<(usize, usize)> {
    // One equal item is too often a coincidence.
    let begin_alike =
        |a: &[Value], b: &[Value]| !a.is_empty() && a.iter().zip(b).take(3).all(|(a, b)| a == b);
    (1..old.len().max(new.len())).find_map(|by| {
        let removed = old.get(by..).is_some_and(|rest| begin_alike(rest, new)).then_some((by, 0));
        removed.or_else(|| new.get(by..).is_some_and(|rest| begin_alike(rest, old)).then_some((0, by)))
    })
}

/// The edits may come from a damaged or hostile save. They are charged to `work`.
pub fn apply(value: &mut Value, edits: Vec<Edit>, work: &mut usize) -> Option<()> {
    let mut edits = edits.into_iter().peekable();
    while let Some(mut edit) = edits.next() {
        let given = edit.value.take().unwrap_or_default();
        if edit.path.matches('/').count() + depth(&given) >= DEEPEST {
            return None;
        } else if edit.op == Op::Replace {
            *value.pointer_mut(&edit.path)? = given;
            continue;
        }
        let (parent, key) = edit.path.rsplit_once('/')?;
        match (value.pointer_mut(parent)?, edit.op) {
            (Value::Object(fields), Op::Add) => drop(fields.insert(unescaped(key), given)),
            (Value::Object(fields), Op::Remove) => drop(fields.remove(&unescaped(key))?),
            (Value::Array(items), op) => {
                let (count, added) = match (op, given) {
                    (Op::Add, item) => (0, vec![item]),
                    (Op::Splice, Value::Array(added)) => (edit.count?, added),
                    (Op::Remove, _) => {
                        // Format 1 cut a list short by removing at one place, over and over.
                        let is_repeat = |next: &Edit| next.op == Op::Remove && next.path == edit.path;
                        (1 + std::iter::from_fn(|| edits.next_if(is_repeat)).count(), Vec::new())
                    }
                    _ => return None,
                };
                let start: usize = key.parse().ok()?;
                let end = start.checked_add(count)?;
                *work = work.checked_sub(items.len().checked_sub(end)?)?;
                items.splice(start..end, added);
            }
            _ => return None,
        }
    }
    Some(())
}

fn unescaped(key: &str) -> String {
    key.replace("~1", "/").replace("~0", "~")
}
