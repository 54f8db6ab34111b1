//! Walks the tree and rolls it.

use smallvec::SmallVec;

use super::arithmetic::{Fraction, Operator, fraction};
use super::error::{Column, DiceError};
use super::faces::Faces;
use super::modifier::{Action, Modifiers, Step};
use super::tray::{DROPPED, FEW, Handful, MEMBER_DROPPED, Tray};
use super::tree::{Given, Node, Pool, count_of};
use crate::chance::Chance;

/// Rolls `node` into `tray`. Without `RECORD`, the tray is only scratch space.
#[inline]
pub(super) fn roll<C: Chance + ?Sized, const RECORD: bool>(
    node: &Node,
    chance: &mut C,
    tray: &mut Tray,
) -> Result<i64, DiceError> {
    Roller::<C, RECORD> { chance, tray }.whole(node)
}

struct Roller<'a, C: ?Sized, const RECORD: bool> {
    chance: &'a mut C,
    tray: &'a mut Tray,
}

impl<C: Chance + ?Sized, const RECORD: bool> Roller<'_, C, RECORD> {
    /// The leaves are handled here, so that they cost no call.
    #[inline(always)]
    fn whole(&mut self, node: &Node) -> Result<i64, DiceError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Pool(pool @ Pool { count: Given::Fixed(count), faces: Given::Fixed(faces), .. }) => {
                self.handful(pool, *count, *faces)
            }
            _ => self.branch(node),
        }
    }

    fn branch(&mut self, node: &Node) -> Result<i64, DiceError> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Pool(pool) => self.computed_pool(pool),
            Node::Group(members, modifiers, at) => self.group(members, modifiers, *at),
            Node::Chain(first, links) => {
                let mut total = self.whole(first)?;
                for link in links {
                    total = link.operator.on_whole(total, self.whole(&link.operand)?, link.at)?;
                }
                Ok(total)
            }
            Node::Negated(inner, at) => Operator::Subtract.on_whole(0, self.whole(inner)?, *at),
            Node::Rounded(rounding, inner) => Ok(rounding.apply(self.exact(inner)?)),
            Node::Bracketed(inner) | Node::Labelled(inner, _) => self.whole(inner),
        }
    }

    /// Inside a rounding function, division leaves its remainder.
    fn exact(&mut self, node: &Node) -> Result<Fraction, DiceError> {
        match node {
            Node::Chain(first, links) => links.iter().try_fold(self.exact(first)?, |total, link| {
                link.operator.on_fractions(total, self.exact(&link.operand)?, link.at)
            }),
            Node::Negated(inner, at) => Operator::Subtract.on_fractions(fraction(0), self.exact(inner)?, *at),
            Node::Bracketed(inner) | Node::Labelled(inner, _) => self.exact(inner),
            _ => self.branch(node).map(fraction),
        }
    }

    #[inline(never)]
    fn computed_pool(&mut self, pool: &Pool) -> Result<i64, DiceError> {
        let count = match &pool.count {
            Given::Fixed(count) => *count,
            Given::Computed(node) => count_of(self.branch(node)?, pool.at)?,
        };
        let faces = match &pool.faces {
            Given::Fixed(faces) => *faces,
            Given::Computed(node) => Faces::numbered(self.branch(node)?, pool.at)?,
        };
        pool.check(count, faces)?;
        self.handful(pool, count, faces)
    }

    #[inline]
    fn handful(&mut self, pool: &Pool, count: usize, faces: Faces) -> Result<i64, DiceError> {
        let thrown = self.tray.throw(self.chance, count, faces, pool.at)?;
        let start = thrown.start;
        // `Pool::check` has shown that a plain sum fits.
        let total = match (pool.modifiers.steps.as_slice(), &pool.modifiers.successes) {
            ([], None) => self.tray.values[thrown].iter().sum(),
            ([Step { action: Action::Select(selection), .. }], None) if selection.dropped(count) == 1 => {
                self.tray.settle_dropping_one(start, *selection)
            }
            ([Step { action: Action::Select(selection), .. }], None) if count <= FEW => {
                self.tray.settle_few(start, *selection)
            }
            _ => self.tray.settle(self.chance, start, faces, &pool.modifiers, pool.at)?,
        };
        self.close(start, Some(faces));
        Ok(total)
    }

    #[inline(never)]
    fn group(&mut self, members: &[Node], modifiers: &Modifiers, at: Column) -> Result<i64, DiceError> {
        let mut rolled = SmallVec::<[_; 4]>::new();
        for member in members {
            let first = self.tray.values.len();
            rolled.push((self.branch(member)?, first..self.tray.values.len()));
        }
        let start = self.tray.values.len();
        self.tray.values.extend(rolled.iter().map(|(total, _)| *total));
        // The parser lets no modifier of a group roll dice or name their faces.
        let total = self.tray.settle(self.chance, start, Faces::Fudge, modifiers, at)?;
        for (member, (_, dice)) in rolled.into_iter().enumerate() {
            if self.tray.marks_of(start + member) & DROPPED != 0 {
                dice.for_each(|die| self.tray.mark(die, MEMBER_DROPPED));
            }
        }
        self.close(start, None);
        Ok(total)
    }

    #[inline]
    fn close(&mut self, start: usize, faces: Option<Faces>) {
        if RECORD {
            self.tray.handfuls.push(Handful { faces, end: self.tray.values.len() });
        } else {
            self.tray.values.truncate(start);
            self.tray.marks.truncate(start);
        }
    }
}
