//! Turns text into a tree, by recursive descent.

use super::arithmetic::{Operator, Rounding};
use super::cursor::{Cursor, one_line};
use super::error::{Column, DiceError};
use super::faces::Faces;
use super::limits::{MOST_CHARACTERS, MOST_DEPTH, MOST_DICE};
use super::modifier::{Action, Modifiers, Step};
use super::tree::{Given, Link, Node, Parsed, Pool, count_of};

const OPERATOR: &str = "a sign such as + or a modifier such as kh";

pub(super) fn parse(source: &str) -> Result<Parsed, DiceError> {
    let most = MOST_CHARACTERS as usize;
    if source.len() > most && source.chars().nth(most).is_some() {
        let cause = format!("the expression is too long: it can have {most} characters");
        return Err(DiceError::at(MOST_CHARACTERS + 1, cause));
    }
    let mut parser = Parser {
        cursor: Cursor::new(source),
        depth: 0,
        dice: None,
        explodes: false,
        needs_words: false,
        hint: None,
    };
    let root = parser.test()?;
    match parser.cursor.peek() {
        None => Ok(Parsed {
            source: source.into(),
            root,
            dice: parser.dice,
            explodes: parser.explodes,
            needs_words: parser.needs_words,
            hint: parser.hint,
        }),
        Some(close @ (')' | '}' | ']')) => {
            Err(parser.cursor.refuse(format!("this `{close}` closes nothing")))
        }
        Some(_) => Err(parser.cursor.expected(OPERATOR)),
    }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    depth: u32,
    /// How many dice every roll will need, once any are written.
    dice: Option<usize>,
    explodes: bool,
    needs_words: bool,
    hint: Option<String>,
}

impl Parser<'_> {
    fn test(&mut self) -> Result<Node, DiceError> {
        let start = self.cursor.rest;
        let left = self.sum()?;
        let Cursor { rest, column: at, .. } = self.cursor;
        let Some(comparison) = self.cursor.comparison() else { return Ok(left) };
        self.needs_words = true;
        let link = Link { operator: Operator::Test(comparison), operand: self.sum()?, at };
        if { self.cursor }.comparison().is_some() {
            return Err(self.cursor.refuse("a test has only one comparison"));
        }
        if let Node::Pool(Pool { count: Given::Fixed(2..), faces: Given::Fixed(faces), modifiers, .. }) =
            &left
            && let Node::Number(target) = link.operand
            && target <= faces.highest()
            && modifiers.successes.is_none()
            && !modifiers.steps.iter().any(|step| matches!(step.action, Action::Select(_)))
        {
            let (dice, sign) = (one_line(&start[..start.len() - rest.len()]), link.operator.symbol());
            self.hint = Some(format!(
                "{dice}{sign}{target} tests the total; to count the dice that succeed, write {dice}cs{sign}{target}"
            ));
        }
        Ok(Node::Chain(Box::new(left), vec![link]))
    }

    fn sum(&mut self) -> Result<Node, DiceError> {
        self.chain(Self::product, |sign| match sign {
            '+' => Some(Operator::Add),
            '-' => Some(Operator::Subtract),
            _ => None,
        })
    }

    fn product(&mut self) -> Result<Node, DiceError> {
        self.chain(Self::signed, |sign| match sign {
            '*' | 'x' => Some(Operator::Multiply),
            '/' => Some(Operator::Divide),
            _ => None,
        })
    }

    fn chain(
        &mut self,
        operand: impl Fn(&mut Self) -> Result<Node, DiceError>,
        operator: impl Fn(char) -> Option<Operator>,
    ) -> Result<Node, DiceError> {
        let first = operand(self)?;
        let mut links = Vec::new();
        while let Some(operator) = self.cursor.peek().and_then(&operator) {
            let (at, is_letter) = (self.cursor.column, self.cursor.peek() == Some('x'));
            self.cursor.advance(1);
            self.needs_words |= is_letter;
            if is_letter && self.cursor.peek().is_none_or(|next| "o<>=k".contains(next)) {
                return Err(DiceError::at(
                    at,
                    "`x` multiplies, as in 3d6x10; to make dice explode, write `!`",
                ));
            }
            let operand = operand(self)?;
            if matches!((operator, &operand), (Operator::Divide, Node::Number(0))) {
                return Err(DiceError::zero_divisor(at));
            }
            links.push(Link { operator, operand, at });
        }
        Ok(if links.is_empty() { first } else { Node::Chain(Box::new(first), links) })
    }

    fn signed(&mut self) -> Result<Node, DiceError> {
        let (at, mut is_negative) = (self.cursor.column, false);
        while let Some(sign @ ('-' | '+')) = self.cursor.peek() {
            is_negative ^= sign == '-';
            self.cursor.advance(1);
        }
        let mut node = self.term()?;
        if is_negative {
            node = Node::Negated(Box::new(node), at);
        }
        let mut labels = Vec::new();
        while let Some(label) = self.cursor.label()? {
            labels.push(label);
        }
        Ok(if labels.is_empty() { node } else { node.labelled(&labels.join(", ")) })
    }

    fn term(&mut self) -> Result<Node, DiceError> {
        let at = self.cursor.column;
        if let Some(number) = self.cursor.number()? {
            return if self.eat_d() {
                self.pool(Given::Fixed(count_of(number, at)?), at)
            } else {
                Ok(Node::Number(number))
            };
        }
        if self.eat_d() {
            return self.pool(Given::Fixed(1), at);
        }
        let node = match self.cursor.peek() {
            Some('{') => return self.group(),
            Some('(') => Node::Bracketed(self.bracketed()?),
            _ => {
                let rounding =
                    Rounding::ALL.into_iter().find(|rounding| self.cursor.eat_word(rounding.name()));
                let rounding =
                    rounding.ok_or_else(|| self.cursor.expected("a number or dice such as 2d6"))?;
                Node::Rounded(rounding, self.bracketed()?)
            }
        };
        if self.eat_d() { self.pool(Given::Computed(Box::new(node)), at) } else { Ok(node) }
    }

    /// Takes the `d` of dice, but not the start of a word such as `damage`.
    fn eat_d(&mut self) -> bool {
        let starts_word = |rest: &str| rest.starts_with(|c: char| c.is_alphabetic() && c != 'f' && c != 'F');
        self.cursor.peek() == Some('d') && !starts_word(&self.cursor.rest[1..]) && self.cursor.eat('d')
    }

    fn pool(&mut self, count: Given<usize>, at: Column) -> Result<Node, DiceError> {
        let faces = self.faces()?;
        let known_count = if let Given::Fixed(count) = count { Some(count) } else { None };
        let modifiers = Modifiers::parse(&mut self.cursor, known_count.unwrap_or(MOST_DICE))?;
        self.explodes |= modifiers.explodes();
        self.needs_words |= !modifiers.is_empty();
        let pool = Pool { count, faces, modifiers, at };
        if let Given::Fixed(faces) = pool.faces {
            pool.check(known_count.unwrap_or(0), faces)?;
        }
        if let (Given::Fixed(faces), [Step { action: Action::Explode(_, trigger), .. }, ..]) =
            (&pool.faces, &pool.modifiers.steps[..])
            && trigger.spared(*faces).first() == Some(&(0..faces.count()))
        {
            self.hint =
                Some("no face of these dice explodes; to test their total, write it as in (1d6!)>=8".into());
        }
        let dice = self.dice.get_or_insert(0);
        *dice += known_count.unwrap_or(0);
        if *dice > MOST_DICE { Err(DiceError::too_many_dice(at)) } else { Ok(Node::Pool(pool)) }
    }

    fn faces(&mut self) -> Result<Given<Faces>, DiceError> {
        let (at, digits) = (self.cursor.column, self.cursor.digits());
        Ok(Given::Fixed(match self.cursor.number()? {
            Some(66..) if digits.bytes().all(|digit| digit == b'6') => Faces::Digits(digits.len() as u64),
            Some(sides) => Faces::numbered(sides, at)?,
            None if self.cursor.eat('%') => Faces::Numbered(100),
            None if self.cursor.eat('f') => Faces::Fudge,
            None if self.cursor.peek() == Some('(') => return Ok(Given::Computed(self.bracketed()?)),
            None => return Err(self.cursor.expected("the number of sides after `d`")),
        }))
    }

    fn bracketed(&mut self) -> Result<Box<Node>, DiceError> {
        self.enclosed('(', ')', Self::test).map(Box::new)
    }

    fn group(&mut self) -> Result<Node, DiceError> {
        let at = self.cursor.column;
        let members = self.enclosed('{', '}', |parser| {
            let mut members = vec![parser.test()?];
            while parser.cursor.eat(',') {
                members.push(parser.test()?);
            }
            Ok(members)
        })?;
        let after = self.cursor;
        let modifiers = Modifiers::parse(&mut self.cursor, members.len())?;
        self.needs_words |= !modifiers.is_empty();
        let rolls_again = |action: &Action| !matches!(action, Action::Select(_) | Action::Clamp(..));
        if let Some(step) = modifiers.steps.iter().find(|step| rolls_again(&step.action)) {
            return Err(DiceError::at(step.at, "only dice reroll or explode: write this inside the braces"));
        }
        if modifiers.successes.as_ref().is_some_and(|trigger| trigger.highest) {
            return Err(self.cursor.expected("the total that `cs` should count, as in cs>=5"));
        }
        // Some tools look inside a lone member at its dice, so taking its total would mislead.
        let picks = modifiers.steps.iter().any(|step| matches!(step.action, Action::Select(_)));
        if members.len() == 1 && (picks || modifiers.successes.is_some()) {
            return Err(after.refuse(
                "there is only one total in the braces: separate them with commas, as in {1d8,1d6}kh1",
            ));
        }
        Ok(Node::Group(members, modifiers, at))
    }

    fn enclosed<T>(
        &mut self,
        open: char,
        close: char,
        inside: impl FnOnce(&mut Self) -> Result<T, DiceError>,
    ) -> Result<T, DiceError> {
        let start = self.cursor;
        if !self.cursor.eat(open) {
            return Err(start.expected(&format!("`{open}`")));
        }
        if self.depth == MOST_DEPTH {
            return Err(
                start.refuse(format!("too many brackets inside one another: there can be {MOST_DEPTH}"))
            );
        }
        self.depth += 1;
        let inside = inside(self)?;
        self.depth -= 1;
        if self.cursor.rest.is_empty() {
            return Err(start.refuse(format!("this `{open}` is never closed")));
        }
        if self.cursor.eat(close) {
            Ok(inside)
        } else {
            Err(self.cursor.expected(&format!("a sign or `{close}`")))
        }
    }
}
