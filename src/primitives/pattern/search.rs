//! The search: it goes forward token by token, and notes each fork that it may have to come back to.

use smallvec::SmallVec;

use super::class::Class;
use super::found::{Capture, Found, Progress};
use super::meter::{Meter, PatternError};
use super::token::{self, Repeat, Token};

/// Lua's limit on the repeats and ends of captures that one match passes. It bounds the forks too.
const MOST_DEPTH: u8 = 199;
const STEPS_PER_TOKEN: usize = 3;

/// A repeat that could take another number of bytes.
#[derive(Clone, Copy)]
struct Fork<'a> {
    /// Where the repeat ends in the text, as things stand.
    at: usize,
    other: Other<'a>,
    rest: &'a [u8],
    progress: Progress,
    depth: u8,
}

#[derive(Clone, Copy)]
enum Other<'a> {
    /// It can give back bytes, down to this place.
    Shorter(usize),
    /// It can take another byte of this class.
    Longer(Class<'a>),
    /// It is a `?` that can do without its byte.
    Skipped,
}

impl Fork<'_> {
    /// Moves to its next way on, if it has one.
    #[inline(always)]
    fn advance(
        &mut self,
        text: &[u8],
        meter: &mut Meter<impl FnMut(u64) -> bool>,
    ) -> Result<bool, PatternError> {
        meter.charge(if let Other::Longer(class) = self.other { class.cost() } else { 1 })?;
        match self.other {
            Other::Shorter(least) if self.at > least => self.at -= 1,
            Other::Longer(class) if text.get(self.at).is_some_and(|&byte| class.holds(byte)) => self.at += 1,
            Other::Skipped => {
                (self.at, self.depth, self.other) = (self.at - 1, self.depth - 1, Other::Shorter(self.at))
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

type Forks<'a> = SmallVec<[Fork<'a>; 6]>;

/// One pattern in one text. Between calls it holds nothing that needs dropping.
pub struct Search<'a> {
    pattern: &'a [u8],
    is_anchored: bool,
    /// The latest match.
    pub found: Found<'a>,
}

impl<'a> Search<'a> {
    /// A `^` at the start ties the match to where the search begins.
    #[inline(always)]
    pub fn new(text: &'a [u8], pattern: &'a [u8]) -> Self {
        let is_anchored = pattern.first() == Some(&b'^');
        Self { pattern: &pattern[usize::from(is_anchored)..], is_anchored, found: Found::new(text) }
    }

    /// As `gmatch` reads a pattern: a `^` at the start stands for itself.
    #[inline(always)]
    pub fn unanchored(text: &'a [u8], pattern: &'a [u8]) -> Self {
        Self { pattern, is_anchored: false, found: Found::new(text) }
    }

    pub fn is_anchored(&self) -> bool {
        self.is_anchored
    }

    /// Looks for the first match at or after `from`. Straight after a match, an empty one does not count.
    pub fn find(
        &mut self,
        from: usize,
        is_after_match: bool,
        meter: &mut Meter<impl FnMut(u64) -> bool>,
    ) -> Result<bool, PatternError> {
        let (text, mut start, mut forks) = (self.found.text, from, Forks::new());
        let first = if self.is_anchored { None } else { first_class(self.pattern) };
        while start <= text.len() {
            if let Some(class) = first {
                start += run_length(class, false, &text[start..], meter)?;
            }
            match self.match_at(start, &mut forks, meter)? {
                Some(end) if !(is_after_match && end == from) => {
                    (self.found.start, self.found.end) = (start, end);
                    return Ok(true);
                }
                _ if self.is_anchored => break,
                _ => start += 1,
            }
            forks.clear();
        }
        Ok(false)
    }

    /// Where the match that starts here ends.
    #[inline(always)]
    fn match_at(
        &mut self,
        mut at: usize,
        forks: &mut Forks<'a>,
        meter: &mut Meter<impl FnMut(u64) -> bool>,
    ) -> Result<Option<usize>, PatternError> {
        let (found, mut pattern, mut depth) = (&mut self.found, self.pattern, 0);
        let text = found.text;
        found.progress = Progress::default();
        loop {
            let (token, rest) = token::read(pattern)?;
            meter.charge(STEPS_PER_TOKEN + pattern.len() - rest.len())?;
            pattern = rest;
            let next = match token {
                Token::Item(class, repeat) if !text.get(at).is_some_and(|&byte| class.holds(byte)) => {
                    (!matches!(repeat, Repeat::Once | Repeat::MostButOne)).then_some(at)
                }
                Token::Item(_, Repeat::Once) => Some(at + 1),
                Token::Item(class, repeat) => {
                    let (at, other) = match repeat {
                        Repeat::Optional => (at + 1, Other::Skipped),
                        Repeat::Fewest => (at, Other::Longer(class)),
                        _ => (
                            at + 1 + run_length(class, true, &text[at + 1..], meter)?,
                            Other::Shorter(at + usize::from(repeat == Repeat::MostButOne)),
                        ),
                    };
                    deepen(&mut depth)?;
                    if rest.is_empty() {
                        return Ok(Some(at));
                    }
                    forks.push(Fork { at, other, rest, progress: found.progress, depth });
                    Some(at)
                }
                Token::Open | Token::Position => {
                    found.open(at, matches!(token, Token::Position))?;
                    deepen(&mut depth)?;
                    Some(at)
                }
                Token::Close => {
                    found.close(at)?;
                    deepen(&mut depth)?;
                    Some(at)
                }
                Token::Again(number) => match found.earlier(number)? {
                    Capture::Text(earlier) => {
                        meter.charge_bulk(earlier.len())?;
                        text[at..].starts_with(earlier).then_some(at + earlier.len())
                    }
                    Capture::Position(_) => None,
                },
                Token::Balanced(open, close) => {
                    balanced(open, close, &text[at..], meter)?.map(|length| at + length)
                }
                Token::Frontier(set) => {
                    // Beyond both ends of the text there is a zero byte.
                    let holds = |at: usize| set.holds(text.get(at).copied().unwrap_or(0));
                    (holds(at) && !holds(at.wrapping_sub(1))).then_some(at)
                }
                Token::EndOfText => (at == text.len()).then_some(at),
                Token::EndOfPattern => return Ok(Some(at)),
            };
            if let Some(next) = next {
                at = next;
                continue;
            }
            let Some(fork) = go_back(forks, text, meter)? else { return Ok(None) };
            (at, pattern, found.progress, depth) = (fork.at, fork.rest, fork.progress, fork.depth);
        }
    }
}

#[inline(always)]
fn deepen(depth: &mut u8) -> Result<(), PatternError> {
    *depth += 1;
    if *depth > MOST_DEPTH { Err(PatternError::TooComplex) } else { Ok(()) }
}

/// Takes the next way on at the latest fork that has one.
#[inline(always)]
fn go_back<'a, 'b>(
    forks: &'b mut Forks<'a>,
    text: &[u8],
    meter: &mut Meter<impl FnMut(u64) -> bool>,
) -> Result<Option<&'b Fork<'a>>, PatternError> {
    while let Some(fork) = forks.last_mut() {
        // A way on that lacks the next byte is not worth setting out on.
        let next = match fork.rest {
            [_, b'*' | b'?' | b'-', ..] | [b'(' | b')' | b'$' | b'%' | b'[' | b'.', ..] | [] => None,
            [byte, ..] => Some(byte),
        };
        while fork.advance(text, meter)? {
            if next.is_none() || text.get(fork.at) == next {
                return Ok(forks.last());
            }
        }
        forks.pop();
    }
    Ok(None)
}

/// The class that every match starts with, if that is plain to see.
#[inline(always)]
fn first_class(pattern: &[u8]) -> Option<Class<'_>> {
    let inside = match pattern {
        [b'(', next, ..] if *next != b')' => &pattern[1..],
        _ => pattern,
    };
    match token::read(inside) {
        Ok((Token::Item(class, Repeat::Once | Repeat::MostButOne), _)) => Some(class),
        Ok((Token::Balanced(open, _), _)) => Some(Class::Byte(open)),
        _ => None,
    }
}

/// How many bytes at the start of `text` are in the class, or with `is_in` false are not.
#[inline(always)]
fn run_length(
    class: Class,
    is_in: bool,
    text: &[u8],
    meter: &mut Meter<impl FnMut(u64) -> bool>,
) -> Result<usize, PatternError> {
    match class {
        Class::Any => return Ok(if is_in { text.len() } else { 0 }),
        Class::Byte(byte) if !is_in => {
            let length = memchr::memchr(byte, text).unwrap_or(text.len());
            return meter.charge_bulk(length).map(|()| length);
        }
        _ => {}
    }
    for (length, &byte) in text.iter().enumerate() {
        meter.charge(class.cost())?;
        if class.holds(byte) != is_in {
            return Ok(length);
        }
    }
    Ok(text.len())
}

/// The length of the text from an `open` at its start to the `close` that pairs with it.
#[inline(always)]
fn balanced(
    open: u8,
    close: u8,
    text: &[u8],
    meter: &mut Meter<impl FnMut(u64) -> bool>,
) -> Result<Option<usize>, PatternError> {
    let Some(inside) = text.strip_prefix(&[open]) else { return Ok(None) };
    let mut unclosed = 1usize;
    let last = inside.iter().position(|&byte| {
        unclosed = if byte == close { unclosed - 1 } else { unclosed + usize::from(byte == open) };
        unclosed == 0
    });
    meter.charge(last.unwrap_or(inside.len()))?;
    Ok(last.map(|last| last + 2))
}

/// Whether `find` takes this pattern as plain text.
pub fn is_plain(pattern: &[u8], meter: &mut Meter<impl FnMut(u64) -> bool>) -> Result<bool, PatternError> {
    let is_special =
        |byte: &u8| matches!(byte, b'^' | b'$' | b'*' | b'+' | b'?' | b'.' | b'(' | b'[' | b'%' | b'-');
    let special = pattern.iter().position(is_special);
    meter.charge(special.unwrap_or(pattern.len()))?;
    Ok(special.is_none())
}

/// Where `wanted` first stands in `text`.
pub fn find_plain(
    text: &[u8],
    wanted: &[u8],
    meter: &mut Meter<impl FnMut(u64) -> bool>,
) -> Result<Option<usize>, PatternError> {
    let Some((&first, rest)) = wanted.split_first() else { return Ok(Some(0)) };
    let (starts, mut at) = (&text[..text.len().saturating_sub(rest.len())], 0);
    loop {
        at += run_length(Class::Byte(first), false, &starts[at..], meter)?;
        if at == starts.len() {
            return Ok(None);
        }
        meter.charge_bulk(rest.len())?;
        if rest.is_empty() || text[at + 1..].starts_with(rest) {
            return Ok(Some(at));
        }
        at += 1;
    }
}
