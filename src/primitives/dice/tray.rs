//! The dice of one roll as they lie, and what modifiers do to them.

use std::hint::select_unpredictable;
use std::ops::Range;

use smallvec::SmallVec;

use super::error::{Column, DiceError};
use super::faces::{Faces, Trigger};
use super::limits::MOST_DICE;
use super::modifier::{Action, Explosion, Modifiers, Selection};
use crate::chance::Chance;

pub(super) const DROPPED: u8 = 1;
pub(super) const REROLLED: u8 = 2;
pub(super) const EXPLODED: u8 = 4;
/// The die belongs to a member of a group, and the whole member was dropped.
pub(super) const MEMBER_DROPPED: u8 = 8;

/// So many dice need no allocation.
pub(super) const FEW: usize = 12;

type Indexes = SmallVec<[usize; 8]>;

#[derive(Clone, Debug, Default)]
pub(super) struct Tray {
    /// What each die counts as, in the order rolled. The totals of a group's members lie here too.
    pub values: SmallVec<[i64; FEW]>,
    /// Flags for each value. It stops short when the last values have none.
    pub marks: SmallVec<[u8; 16]>,
    pub handfuls: SmallVec<[Handful; 2]>,
    pub changes: Vec<Change>,
    thrown: usize,
}

/// The values of one pool, or with no faces of one group. They start where the last handful ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handful {
    pub faces: Option<Faces>,
    pub end: usize,
}

/// A value changed after it was rolled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub index: usize,
    pub before: i64,
    /// The die that `!!` added, if that was the change.
    pub added: Option<i64>,
}

impl Tray {
    #[inline]
    pub fn marks_of(&self, index: usize) -> u8 {
        self.marks.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn mark(&mut self, index: usize, mark: u8) {
        if self.marks.is_empty() {
            self.marks = SmallVec::from_buf([0; 16]);
        }
        if self.marks.len() <= index {
            self.marks.resize(self.values.len(), 0);
        }
        self.marks[index] |= mark;
    }

    /// Rolls `count` more dice, and gives their places.
    #[inline(always)]
    pub fn throw<C: Chance + ?Sized>(
        &mut self,
        chance: &mut C,
        count: usize,
        faces: Faces,
        at: Column,
    ) -> Result<Range<usize>, DiceError> {
        self.thrown += count;
        if self.thrown > MOST_DICE {
            return Err(DiceError::too_many_dice(at));
        }
        let start = self.values.len();
        // Most rolls have one handful, and a new vector is quicker than growing an empty one.
        match start {
            0 if count <= FEW => self.values = SmallVec::from_buf_and_len([0; FEW], count),
            0 => self.values = SmallVec::from_vec(vec![1; count]),
            _ => self.values.resize(start + count, 0),
        }
        faces.throw(chance, &mut self.values[start..])?;
        Ok(start..start + count)
    }

    /// Applies modifiers to the values from `start` on, and adds up those that still count.
    pub fn settle<C: Chance + ?Sized>(
        &mut self,
        chance: &mut C,
        start: usize,
        faces: Faces,
        modifiers: &Modifiers,
        at: Column,
    ) -> Result<i64, DiceError> {
        for step in &modifiers.steps {
            match &step.action {
                Action::Select(selection) => self.select(start, *selection),
                Action::Clamp(least, most) => {
                    for index in self.live(start).collect::<Indexes>() {
                        self.change(index, self.values[index].clamp(*least, *most), None);
                    }
                }
                Action::RerollOnce(trigger) => {
                    let count = self.mark_matches(start, faces, trigger, REROLLED).len();
                    self.throw(chance, count, faces, step.at)?;
                }
                Action::RerollUntil(trigger) => self.reroll_until(chance, start, faces, trigger, step.at)?,
                Action::Explode(kind, trigger) => {
                    self.explode(chance, start, faces, *kind, trigger, step.at)?
                }
            }
        }
        let total: i128 =
            self.live(start).map(|index| i128::from(modifiers.score(faces, self.values[index]))).sum();
        total.try_into().map_err(|_| DiceError::overflow(at))
    }

    #[inline]
    fn live(&self, start: usize) -> impl Iterator<Item = usize> {
        (start..self.values.len()).filter(|&index| self.marks_of(index) & (DROPPED | REROLLED) == 0)
    }

    fn mark_matches(&mut self, start: usize, faces: Faces, trigger: &Trigger, mark: u8) -> Indexes {
        let matches: Indexes =
            self.live(start).filter(|&index| trigger.matches(faces, self.values[index])).collect();
        matches.iter().for_each(|&index| self.mark(index, mark));
        matches
    }

    fn change(&mut self, index: usize, value: i64, added: Option<i64>) {
        let before = std::mem::replace(&mut self.values[index], value);
        if before != value || added.is_some() {
            self.changes.push(Change { index, before, added });
        }
    }

    /// Of equal dice, the one rolled later is dropped first.
    fn select(&mut self, start: usize, selection: Selection) {
        let mut ranked: SmallVec<[(i64, usize); 16]> =
            self.live(start).map(|index| (selection.merit(self.values[index]), !index)).collect();
        let dropped = selection.dropped(ranked.len());
        if dropped < ranked.len() {
            ranked.select_nth_unstable(dropped);
        }
        ranked[..dropped].iter().for_each(|&(_, flipped)| self.mark(!flipped, DROPPED));
    }

    /// Does what `settle` would for dice whose only modifier drops one of them, as in `4d6kh3` and `2d20kh1`.
    #[inline]
    pub fn settle_dropping_one(&mut self, start: usize, selection: Selection) -> i64 {
        let (mut total, mut worst, mut least) = (0, start, i64::MAX);
        for (index, &value) in (start..).zip(&self.values[start..]) {
            total += value;
            worst = select_unpredictable(selection.merit(value) <= least, index, worst);
            least = least.min(selection.merit(value));
        }
        self.mark(worst, DROPPED);
        total - self.values[worst]
    }

    /// Does what `settle` would for up to `FEW` dice whose only modifier is `selection`. It counts the dice
    /// that beat each one, since the branches of a sort are mispredicted on random numbers.
    #[inline]
    pub fn settle_few(&mut self, start: usize, selection: Selection) -> i64 {
        let values = &self.values[start..];
        let (count, mut beaten_by) = (values.len().min(FEW), [0; FEW]);
        for later in 1..count {
            let (merit, mut losses) = (selection.merit(values[later]), 0);
            for earlier in 0..later {
                let wins = usize::from(merit > selection.merit(values[earlier]));
                beaten_by[earlier] += wins;
                losses += 1 - wins;
            }
            beaten_by[later] = losses;
        }
        let (kept, mut total, mut marks) = (count - selection.dropped(count), 0, [0; 16]);
        for index in 0..count {
            let is_dropped = beaten_by[index] >= kept;
            total += select_unpredictable(is_dropped, 0, values[index]);
            marks[index] = u8::from(is_dropped) * DROPPED;
        }
        match start {
            0 => self.marks = SmallVec::from_buf(marks),
            _ => (0..count).for_each(|index| self.mark(start + index, marks[index])),
        }
        total
    }

    fn reroll_until<C: Chance + ?Sized>(
        &mut self,
        chance: &mut C,
        mut start: usize,
        faces: Faces,
        trigger: &Trigger,
        at: Column,
    ) -> Result<(), DiceError> {
        while let count @ 1.. = self.mark_matches(start, faces, trigger, REROLLED).len() {
            start = self.values.len();
            if !chance.is_exploring() {
                self.throw(chance, count, faces, at)?;
                continue;
            }
            // One choice among the faces that stop it has the same odds, and finitely many branches.
            let spared = trigger.spared(faces);
            for _ in 0..count {
                let pick = chance.below(spared.iter().map(|run| run.end - run.start).sum())?;
                let index = spared.iter().cloned().flatten().nth(pick as usize);
                self.values.extend(index.map(|index| faces.face(index)));
            }
        }
        Ok(())
    }

    fn explode<C: Chance + ?Sized>(
        &mut self,
        chance: &mut C,
        start: usize,
        faces: Faces,
        kind: Explosion,
        trigger: &Trigger,
        at: Column,
    ) -> Result<(), DiceError> {
        let mut exploding = self.mark_matches(start, faces, trigger, EXPLODED);
        while !exploding.is_empty() {
            let extras = self.throw(chance, exploding.len(), faces, at)?;
            if kind == Explosion::Once {
                break;
            } else if kind == Explosion::Compound {
                for (extra, &index) in extras.clone().zip(&exploding) {
                    let face = self.values[extra];
                    let sum = self.values[index].checked_add(face).ok_or_else(|| DiceError::overflow(at))?;
                    self.change(index, sum, Some(face));
                }
                let mut added = self.values.drain(extras);
                exploding.retain(|_| added.next().is_some_and(|face| trigger.matches(faces, face)));
                continue;
            }
            exploding = self.mark_matches(extras.start, faces, trigger, EXPLODED);
            if kind == Explosion::Penetrating {
                extras.for_each(|extra| self.change(extra, self.values[extra] - 1, None));
            }
        }
        Ok(())
    }
}
