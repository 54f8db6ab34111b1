//! Reading the next part of a pattern.

use super::class::Class;
use super::meter::PatternError;

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Once,
    /// `?`
    Optional,
    /// `*`
    Most,
    /// `+`
    MostButOne,
    /// `-`
    Fewest,
}

#[derive(Clone, Copy)]
pub enum Token<'a> {
    Item(Class<'a>, Repeat),
    Open,
    Close,
    /// `()`
    Position,
    /// `%1`, by its number.
    Again(u8),
    /// `%bxy`
    Balanced(u8, u8),
    /// `%f[set]`
    Frontier(Class<'a>),
    /// `$`
    EndOfText,
    EndOfPattern,
}

/// The first token, and the pattern after it.
#[inline(always)]
pub fn read(pattern: &[u8]) -> Result<(Token<'_>, &[u8]), PatternError> {
    let (class, rest) = match pattern {
        [] => return Ok((Token::EndOfPattern, pattern)),
        [b'(', b')', rest @ ..] => return Ok((Token::Position, rest)),
        [b'(', rest @ ..] => return Ok((Token::Open, rest)),
        [b')', rest @ ..] => return Ok((Token::Close, rest)),
        [b'$'] => return Ok((Token::EndOfText, &[])),
        [b'%'] => return Err(PatternError::EndsWithPercent),
        [b'%', b'b', open, close, rest @ ..] => return Ok((Token::Balanced(*open, *close), rest)),
        [b'%', b'b', ..] => return Err(PatternError::BalanceWithoutPair),
        [b'%', b'f', b'[', rest @ ..] => return set(rest).map(|(set, rest)| (Token::Frontier(set), rest)),
        [b'%', b'f', ..] => return Err(PatternError::FrontierWithoutSet),
        [b'%', digit @ b'0'..=b'9', rest @ ..] => return Ok((Token::Again(digit - b'0'), rest)),
        [b'%', name, rest @ ..] => (Class::escaped(*name), rest),
        [b'[', rest @ ..] => set(rest)?,
        [b'.', rest @ ..] => (Class::Any, rest),
        [byte, rest @ ..] => (Class::Byte(*byte), rest),
    };
    let (repeat, rest) = match rest {
        [b'?', rest @ ..] => (Repeat::Optional, rest),
        [b'*', rest @ ..] => (Repeat::Most, rest),
        [b'+', rest @ ..] => (Repeat::MostButOne, rest),
        [b'-', rest @ ..] => (Repeat::Fewest, rest),
        _ => (Repeat::Once, rest),
    };
    Ok((Token::Item(class, repeat), rest))
}

/// Reads what follows a `[`. A `]` that comes first is a member.
#[inline(always)]
fn set(pattern: &[u8]) -> Result<(Class<'_>, &[u8]), PatternError> {
    let is_negated = pattern.first() == Some(&b'^');
    let (inside, mut length) = (&pattern[usize::from(is_negated)..], 0);
    loop {
        length += match inside.get(length) {
            None => return Err(PatternError::UnclosedSet),
            Some(b']') if length > 0 => break,
            Some(b'%') => 2,
            Some(_) => 1,
        };
    }
    Ok((Class::Set { members: &inside[..length], is_negated }, &inside[length + 1..]))
}
