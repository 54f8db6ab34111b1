//! Reads an expression's characters as people type and paste them.

use super::arithmetic::Comparison;
use super::error::{Column, DiceError};
use crate::text::{excerpt, printable};

/// Rests on the next character that is not a space.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub column: Column,
    pub follows_space: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(source: &'a str) -> Self {
        let mut cursor = Self { rest: source, column: 1, follows_space: false };
        cursor.advance(0);
        cursor
    }

    /// The next character in lower case, with a typesetter's signs as those of a keyboard.
    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next().map(|c| match c {
            '−' | '–' | '‑' | '‐' => '-',
            '×' => '*',
            '÷' => '/',
            c => c.to_ascii_lowercase(),
        })
    }

    pub fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.advance(1);
        }
        found
    }

    /// Takes an ASCII word in either letter case.
    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if found {
            self.advance(word.len());
        }
        found
    }

    pub fn digits(&self) -> &'a str {
        &self.rest[..self.rest.bytes().take_while(u8::is_ascii_digit).count()]
    }

    pub fn number(&mut self) -> Result<Option<i64>, DiceError> {
        let digits = self.digits();
        if digits.is_empty() {
            return Ok(None);
        }
        let number = digits.parse().map_err(|_| self.refuse("this number is too large for 64 bits"))?;
        self.advance(digits.len());
        Ok(Some(number))
    }

    pub fn signed_number(&mut self) -> Result<i64, DiceError> {
        let sign = if self.eat('-') { -1 } else { 1 };
        Ok(sign * self.number()?.ok_or_else(|| self.expected("a number"))?)
    }

    pub fn comparison(&mut self) -> Option<Comparison> {
        let comparison = match self.peek()? {
            '<' => Comparison::Less,
            '≤' => Comparison::AtMost,
            '=' => Comparison::Equal,
            '≥' => Comparison::AtLeast,
            '>' => Comparison::Greater,
            _ => return None,
        };
        self.advance(1);
        Some(match (comparison, self.eat('=')) {
            (Comparison::Less, true) => Comparison::AtMost,
            (Comparison::Greater, true) => Comparison::AtLeast,
            _ => comparison,
        })
    }

    /// The text of a `[label]`, if one comes next.
    pub fn label(&mut self) -> Result<Option<&'a str>, DiceError> {
        let Some(inside) = self.rest.strip_prefix('[') else { return Ok(None) };
        let (label, _) = inside.split_once(']').ok_or_else(|| self.refuse("this `[` is never closed"))?;
        self.advance(label.chars().count() + 2);
        Ok(Some(label))
    }

    pub fn refuse(&self, cause: impl Into<String>) -> DiceError {
        DiceError::at(self.column, cause)
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> DiceError {
        let Some(first) = self.rest.chars().next() else {
            return self.refuse(format!("expected {wanted}, but the expression ends"));
        };
        let word = self.rest.split(|c: char| !c.is_alphanumeric()).next().filter(|word| !word.is_empty());
        let found = word.unwrap_or(&self.rest[..first.len_utf8()]);
        let advice = match first {
            '.' => "; numbers are whole, so write *3/2 for *1.5",
            _ if found.len() > 2 && found.chars().all(char::is_alphabetic) => "; a label goes in [brackets]",
            _ => "",
        };
        self.refuse(format!("expected {wanted}, but found `{}`{advice}", printable(&excerpt(found))))
    }

    /// Passes some characters, and the spaces after them.
    pub fn advance(&mut self, count: usize) {
        let mut characters = self.rest.chars();
        characters.by_ref().take(count).for_each(drop);
        self.column += count as Column;
        self.rest = characters.as_str();
        self.follows_space = false;
        while characters.next().is_some_and(|c| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')) {
            self.rest = characters.as_str();
            self.column += 1;
            self.follows_space = true;
        }
    }
}

/// Part of an expression, as it is shown.
pub(super) fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned()
}
