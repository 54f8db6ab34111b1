//! The result of a roll, and its breakdown in plain text.

use std::fmt;
use std::sync::Arc;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::faces::Faces;
use super::modifier::Modifiers;
use super::tray::{Change, DROPPED, EXPLODED, MEMBER_DROPPED, REROLLED, Tray};
use super::tree::{Given, Node, Parsed};

/// A total and the dice behind it. It displays as a breakdown, such as `[5, 3, 1 dropped, 6] + 2`, and
/// serializes as `total`, `breakdown` and `dice`.
#[derive(Clone, Debug)]
pub struct Roll {
    /// What the whole expression came to.
    pub total: i64,
    pub(super) tray: Tray,
    pub(super) parsed: Arc<Parsed>,
}

/// One die of a roll. A d66 is one die, and so is a die with all that `!!` added to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RolledDie {
    /// What it counts as, after `min`, `max`, `!!` and `!p`.
    pub value: i64,
    /// The number after the `d`: 100 for `d%`, and 3 for `dF`.
    pub sides: u64,
    /// It does not count, because it or its member of a group was not kept.
    pub dropped: bool,
    /// It does not count, because a later die took its place.
    pub rerolled: bool,
    /// It caused another die to be rolled.
    pub exploded: bool,
}

impl Roll {
    /// Every die, in the order rolled.
    pub fn dice(&self) -> impl Iterator<Item = RolledDie> + '_ {
        let mut start = 0;
        let pools = self.tray.handfuls.iter().filter_map(move |handful| {
            let indexes = std::mem::replace(&mut start, handful.end)..handful.end;
            Some((indexes, handful.faces?.sides()))
        });
        pools.flat_map(move |(indexes, sides)| {
            indexes.map(move |index| {
                let has = |mark| self.tray.marks_of(index) & mark != 0;
                let (dropped, rerolled, exploded) =
                    (has(DROPPED | MEMBER_DROPPED), has(REROLLED), has(EXPLODED));
                RolledDie { value: self.tray.values[index], sides, dropped, rerolled, exploded }
            })
        })
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Roll", 3)?;
        fields.serialize_field("total", &self.total)?;
        fields.serialize_field("breakdown", &self.to_string())?;
        fields.serialize_field("dice", &self.dice().collect::<Vec<_>>())?;
        fields.end()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut changes = self.tray.changes.clone();
        changes.sort_by_key(|change| change.index);
        f.pad(&Breakdown { tray: &self.tray, changes, handfuls: 0 }.node(&self.parsed.root))
    }
}

/// Walks the tree as the roller did, and so meets the handfuls in the tray's order.
struct Breakdown<'a> {
    tray: &'a Tray,
    changes: Vec<Change>,
    handfuls: usize,
}

impl Breakdown<'_> {
    fn node(&mut self, node: &Node) -> String {
        match node {
            Node::Number(number) => number.to_string(),
            Node::Pool(pool) => {
                let count = self.computed(&pool.count).map(|count| format!("{count} dice: "));
                let sides = self.computed(&pool.faces).map(|sides| format!("{sides} sides: "));
                let dice = self.handful(&pool.modifiers, Vec::new());
                format!("[{}{}{dice}]", count.unwrap_or_default(), sides.unwrap_or_default())
            }
            Node::Group(members, modifiers, _) => {
                let members = members.iter().map(|member| self.node(member)).collect();
                format!("{{{}}}", self.handful(modifiers, members))
            }
            Node::Chain(first, links) => links.iter().fold(self.node(first), |text, link| {
                text + " " + link.operator.symbol() + " " + &self.node(&link.operand)
            }),
            Node::Negated(inner, _) => format!("-{}", self.node(inner)),
            Node::Rounded(rounding, inner) => format!("{}({})", rounding.name(), self.node(inner)),
            Node::Bracketed(inner) => format!("({})", self.node(inner)),
            Node::Labelled(inner, label) => format!("{} {label}", self.node(inner)),
        }
    }

    fn computed<T>(&mut self, given: &Given<T>) -> Option<String> {
        if let Given::Computed(node) = given { Some(self.node(node)) } else { None }
    }

    /// The next handful. A group's values are shown as its `members`.
    fn handful(&mut self, modifiers: &Modifiers, members: Vec<String>) -> String {
        let start = self.handfuls.checked_sub(1).map_or(0, |last| self.tray.handfuls[last].end);
        let handful = self.tray.handfuls[self.handfuls];
        self.handfuls += 1;
        let mut members = members.into_iter();
        let items = (start..handful.end).map(|index| {
            let (value, marks) = (self.tray.values[index], self.tray.marks_of(index));
            let succeeds = modifiers.successes.is_some()
                && marks & (DROPPED | REROLLED) == 0
                && modifiers.score(handful.faces.unwrap_or(Faces::Fudge), value) == 1;
            let words = [
                (marks & EXPLODED != 0, " exploded"),
                (marks & REROLLED != 0, " rerolled"),
                (marks & DROPPED != 0, " dropped"),
                (succeeds, " success"),
            ];
            let mut text = self.history(index, members.next());
            text.extend(words.into_iter().filter_map(|(applies, word)| applies.then_some(word)));
            text
        });
        items.collect::<Vec<_>>().join(", ")
    }

    /// A value from its first face on: `6+6+2` for `!!`, and `1->10` for any other change.
    fn history(&self, index: usize, member: Option<String>) -> String {
        let changes = &self.changes[self.changes.partition_point(|change| change.index < index)..];
        let changes = &changes[..changes.partition_point(|change| change.index == index)];
        let value_before =
            |step: usize| changes.get(step).map_or(self.tray.values[index], |change| change.before);
        let mut text = member.unwrap_or_else(|| value_before(0).to_string());
        text.extend(changes.iter().enumerate().map(|(step, change)| match change.added {
            Some(face) => format!("{face:+}"),
            None => format!("->{}", value_before(step + 1)),
        }));
        text
    }
}
