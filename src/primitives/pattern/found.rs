//! A match, its captures, and the templates that refer to them.

use super::meter::PatternError;

const MOST_CAPTURES: u8 = 32;

#[derive(Clone, Copy)]
pub enum Capture<'a> {
    Text(&'a [u8]),
    /// Counted from 0.
    Position(usize),
}

/// Which captures a search has passed. Their bounds need no undoing, since going on again rewrites them.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    count: u8,
    /// A bit for each capture that has yet to close.
    open: u32,
}

/// A match in `text`.
pub struct Found<'a> {
    pub text: &'a [u8],
    pub start: usize,
    pub end: usize,
    pub(super) progress: Progress,
    /// A bit for each capture that is a position.
    positions: u32,
    bounds: [(usize, usize); MOST_CAPTURES as usize],
}

impl<'a> Found<'a> {
    #[inline(always)]
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, start: 0, end: 0, progress: Progress::default(), positions: 0, bounds: [(0, 0); _] }
    }

    #[inline(always)]
    pub(super) fn open(&mut self, at: usize, is_position: bool) -> Result<(), PatternError> {
        let index = self.progress.count;
        self.bounds.get_mut(usize::from(index)).ok_or(PatternError::TooManyCaptures)?.0 = at;
        *if is_position { &mut self.positions } else { &mut self.progress.open } |= 1 << index;
        self.progress.count += 1;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn close(&mut self, at: usize) -> Result<(), PatternError> {
        let index = self.progress.open.checked_ilog2().ok_or(PatternError::NothingToClose)?;
        self.bounds[index as usize].1 = at;
        self.progress.open ^= 1 << index;
        Ok(())
    }

    /// What `%1` and its kin stand for inside a pattern.
    pub(super) fn earlier(&self, number: u8) -> Result<Capture<'a>, PatternError> {
        let index = number.checked_sub(1).filter(|&index| index < self.count());
        index.and_then(|index| self.capture(index).ok()).ok_or(PatternError::NoSuchCapture(number))
    }

    /// How many captures the pattern has.
    pub fn count(&self) -> u8 {
        self.progress.count
    }

    pub fn whole(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// Counted from 0. In a pattern with no captures, the whole match is the first.
    #[inline]
    pub fn capture(&self, index: u8) -> Result<Capture<'a>, PatternError> {
        if index >= self.count() {
            return if index == 0 {
                Ok(Capture::Text(self.whole()))
            } else {
                Err(PatternError::NoSuchCapture(index + 1))
            };
        }
        let (start, end) = self.bounds[usize::from(index)];
        match (self.positions >> index & 1, self.progress.open >> index & 1) {
            (1, _) => Ok(Capture::Position(start)),
            (_, 1) => Err(PatternError::UnclosedCapture),
            _ => Ok(Capture::Text(&self.text[start..end])),
        }
    }
}

/// What a template such as `<%1>` makes of a match.
#[inline]
pub fn pieces<'a>(
    mut template: &'a [u8],
    found: &'a Found,
) -> impl Iterator<Item = Result<Capture<'a>, PatternError>> {
    std::iter::from_fn(move || {
        let (piece, length) = match template {
            [] => return None,
            [b'%', b'%', ..] => (Ok(Capture::Text(b"%")), 2),
            [b'%', b'0', ..] => (Ok(Capture::Text(found.whole())), 2),
            [b'%', digit @ b'1'..=b'9', ..] => (found.capture(digit - b'1'), 2),
            [b'%', ..] => (Err(PatternError::StrayPercent), template.len()),
            _ => {
                let length = template.iter().position(|&byte| byte == b'%').unwrap_or(template.len());
                (Ok(Capture::Text(&template[..length])), length)
            }
        };
        template = &template[length..];
        Some(piece)
    })
}
