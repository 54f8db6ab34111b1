//! Taking pieces by chance: out of a bag, and out of a draw.

use num_bigint::BigUint;

use super::{Bag, BagError, Draw, Piece, PieceSet, Pieces};
use crate::chance::{Chance, Grain, Halt, Mode, Reason, Source};

/// When to stop drawing. An empty bag stops it too.
#[derive(Clone, Copy)]
pub enum Goal {
    Count(usize),
    /// The values reach or pass this.
    Total(i64),
}

/// A draw in the making.
struct Handful {
    goal: Goal,
    pieces: Pieces,
    total: i64,
}

impl Handful {
    #[inline]
    fn is_enough(&self) -> bool {
        match self.goal {
            Goal::Count(count) => self.pieces.len() >= count,
            Goal::Total(total) => self.total >= total,
        }
    }

    fn still_wanted(&self) -> String {
        match self.goal {
            Goal::Count(count) => format!("{}", count - self.pieces.len()),
            Goal::Total(total) => format!("until you have {} points", total - self.total),
        }
    }
}

impl Bag {
    #[inline]
    pub fn draw(&mut self, goal: Goal, source: &mut Source) -> Result<Draw, BagError> {
        let mut handful = Handful { goal, pieces: Pieces::new(), total: 0 };
        if let Mode::Fed(_) = source.mode {
            self.take_fed(&mut handful, source)?;
        }
        match source.mode {
            Mode::Sampling => self.sample(&mut handful, &mut source.generator)?,
            Mode::Exploring(_) => self.explore(&mut handful, source)?,
            Mode::Fed(_) | Mode::Closed => self.sample(&mut handful, source)?,
        }
        Ok(Draw { pieces: handful.pieces, grain: source.grain() })
    }

    /// Picking among all slots until one is inside needs no order, and is faster than a search. Whether a
    /// slot is inside cannot be predicted, so it is added as 1 or 0 and never branched on.
    #[inline]
    fn sample(&mut self, handful: &mut Handful, chance: &mut impl Chance) -> Result<(), Halt> {
        while self.wants(handful) {
            let (piece, rank) = self.set.slots[chance.below(self.set.slots.len() as u64)? as usize];
            let inside = &mut self.inside[usize::from(piece)];
            let taken = u32::from(rank < *inside);
            (*inside, self.len) = (*inside - taken, self.len - taken);
            handful.total += i64::from(taken) * self.set.value(piece);
            let held = handful.pieces.len() + taken as usize;
            handful.pieces.push(piece);
            handful.pieces.truncate(held);
        }
        Ok(())
    }

    #[inline]
    fn wants(&self, handful: &Handful) -> bool {
        !handful.is_enough() && self.len > 0
    }

    #[inline]
    fn hand_over(&mut self, piece: Piece, handful: &mut Handful) -> Result<(), String> {
        self.take(piece)?;
        handful.pieces.push(piece);
        handful.total += self.set.value(piece);
        Ok(())
    }

    #[inline(never)]
    fn take_fed(&mut self, handful: &mut Handful, source: &mut Source) -> Result<(), Halt> {
        while self.wants(handful) {
            let Some(id) = source.feed().and_then(|feed| feed.queue.pieces.pop_front()) else { break };
            self.set
                .find(&id)
                .and_then(|piece| self.hand_over(piece, handful))
                .map_err(|cause| source.halt(Reason::BadQueue(cause)))?;
        }
        if !self.wants(handful) {
            return Ok(());
        }
        let wanted = handful.still_wanted();
        let ask =
            || format!("Draw {wanted}, and type what came out, in order. Enter alone lets the engine draw.");
        let Some(typed) = source.real("draw", ask)? else { return Ok(()) };
        self.take_typed(&typed, handful).map_err(|cause| source.halt(Reason::Impossible(cause)))
    }

    fn take_typed(&mut self, typed: &str, handful: &mut Handful) -> Result<(), String> {
        for piece in self.set.parse(typed)? {
            if handful.is_enough() {
                let (count, total, extra) = (handful.pieces.len(), handful.total, self.set.id(piece));
                return Err(format!(
                    "The draw ends before the {extra}, with {count} drawn for {total} points."
                ));
            }
            self.hand_over(piece, handful)?;
        }
        if self.wants(handful) {
            return Err(format!("That is too few. Draw {} more, and type them all.", handful.still_wanted()));
        }
        Ok(())
    }

    #[inline(never)]
    fn explore(&mut self, handful: &mut Handful, source: &mut Source) -> Result<(), BagError> {
        let grain = source.grain();
        if self.grain() < Grain::Values && matches!(handful.goal, Goal::Total(_)) {
            return Err(source.halt(Reason::LookedCloser(Grain::Values)).into());
        }
        if let (Grain::Count, Goal::Total(total)) = (grain, handful.goal) {
            if self.lowest(1) < 0 {
                return Err(source.halt(Reason::LookedCloser(Grain::Values)).into());
            }
            let more = source.branch(|| self.lengths_to_reach(total - handful.total))?;
            handful.goal = Goal::Count(handful.pieces.len() + more as usize);
        }
        while self.wants(handful) {
            let piece = source.branch(|| Some(self.distinct_at(grain)))?;
            self.hand_over(piece as Piece, handful)?;
        }
        if grain < Grain::Pieces {
            self.stand_ins += handful.pieces.len();
            self.grain = grain;
        }
        Ok(())
    }

    /// One piece for each group that `grain` can tell apart, with the size of the group.
    pub(super) fn distinct_at(&self, grain: Grain) -> Vec<(i64, BigUint)> {
        let inside =
            self.set.cheapest_first.iter().copied().filter(|&piece| self.inside[usize::from(piece)] > 0);
        let inside: Vec<Piece> = inside.collect();
        let groups = inside.chunk_by(|&a, &b| match grain {
            Grain::Count => true,
            Grain::Values => self.set.value(a) == self.set.value(b),
            Grain::Pieces => false,
        });
        let size = |group: &[Piece]| group.iter().map(|&piece| self.inside[usize::from(piece)]).sum::<u32>();
        groups.map(|group| (group[0].into(), size(group).into())).collect()
    }
}

impl Draw {
    /// Removes `count` pieces at random, or all if there are fewer.
    #[inline]
    pub fn pick(&mut self, count: usize, bag: &Bag, source: &mut Source) -> Result<Pieces, BagError> {
        if count >= self.pieces.len() {
            return Ok(std::mem::take(&mut self.pieces));
        }
        if count > 0 && source.feed().is_some() {
            let ask =
                || format!("Discard {count} at random, and type which. Enter alone lets the engine pick.");
            if let Some(typed) = source.real("discard", ask)? {
                let picked = self.pick_typed(&typed, count, bag);
                return Ok(picked.map_err(|cause| source.halt(Reason::Impossible(cause)))?);
            }
        }
        let mut picked = Pieces::new();
        for _ in 0..count {
            picked.push(self.pieces.remove(source.below(self.pieces.len() as u64)? as usize));
        }
        Ok(picked)
    }

    fn pick_typed(&mut self, typed: &str, count: usize, bag: &Bag) -> Result<Pieces, String> {
        let pieces = bag.set.parse(typed)?;
        if pieces.len() != count {
            return Err(format!("That is {}, and {count} must go.", pieces.len()));
        }
        pieces.into_iter().map(|piece| self.remove(piece, &bag.set)).collect()
    }

    /// Removes one named piece.
    pub fn remove(&mut self, piece: Piece, set: &PieceSet) -> Result<Piece, String> {
        let at = self.pieces.iter().position(|&held| held == piece);
        at.map(|at| self.pieces.remove(at))
            .ok_or_else(|| format!("There is no {} left to take.", set.id(piece)))
    }
}
