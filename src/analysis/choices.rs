//! What can be done at a point of a game, as the lines that a person would type.

use crate::chance::Answer;
use crate::game::{Action, Game, Position, Question, State, Stop};

pub const SKIP: &str = "/skip";
/// Stands for whatever free text the game's own bot would answer with.
pub const LEFT_TO_BOT: &str = "/bot";
/// The most ways to fill one argument, or to answer one question, that are listed.
const MOST_ANSWERS: usize = 2000;
const MOST_LINES: usize = 20_000;
/// How far a number with no upper limit is followed.
const OPEN_RANGE: i64 = 100;

/// A point at which players decide.
#[derive(Clone, Copy)]
pub struct Spot<'a> {
    pub position: &'a Position,
    /// With the digest of the chance before it.
    pub question: Option<(&'a Question, u32)>,
}

impl Spot<'_> {
    /// The position in which a line is about to take effect.
    pub fn after(&self, typed: &str) -> Position {
        match self.question {
            Some((question, digest)) => self.position.answering(question, digest, as_answer(typed)),
            None => self.position.then(Action::Command(typed.into())),
        }
    }
}

/// The id of the command in a line, which may begin with an actor.
pub fn command_in<'a>(game: &Game, line: &'a str) -> &'a str {
    line.split(' ').take(2).find(|word| game.claims(word).unwrap_or(false)).unwrap_or(line)
}

pub fn as_answer(typed: &str) -> Answer {
    match typed {
        SKIP => Answer::Skipped,
        LEFT_TO_BOT => Answer::LeftToBot,
        _ => Answer::Typed(typed.into()),
    }
}

/// At most `most` of a question's answers: each choice of its options, and each number in its range.
pub fn listed_answers(question: &Question, in_any_order: bool, most: usize) -> Vec<String> {
    let options = &question.options;
    let is_plain = |id: &str| {
        let is_word = !id.is_empty() && !id.contains([' ', ',', '"', '/']);
        is_word && options.iter().filter(|it| it.id.eq_ignore_ascii_case(id)).count() == 1
    };
    let word =
        |at: usize| if is_plain(&options[at].id) { options[at].id.clone() } else { (at + 1).to_string() };
    let mut picks: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..question.count {
        let further = |picked: &Vec<usize>| {
            let first = picked.last().filter(|_| !in_any_order).map_or(0, |last| last + 1);
            let unpicked = (first..options.len()).filter(|at| !picked.contains(at));
            unpicked.map(|at| [&picked[..], &[at]].concat()).collect::<Vec<_>>()
        };
        picks = picks.iter().flat_map(further).take(most).collect();
    }
    let picks = picks.into_iter().map(|picked| picked.into_iter().map(word).collect::<Vec<_>>().join(" "));
    let numbers = question.min.zip(question.max).into_iter().flat_map(|(least, most)| least..=most);
    picks.chain(numbers.map(|number| number.to_string())).take(most).collect()
}

/// The lines that can be typed at one point.
#[derive(Default)]
pub struct Choices {
    pub lines: Vec<String>,
    /// The argument or the question that has more answers than were listed.
    pub cut_short: Option<String>,
}

/// How many of them are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Breadth {
    All,
    /// Without picks in another order, and without the commands that bots are to leave alone.
    Likely,
}

fn is_text(question: &Question) -> bool {
    question.free_text && question.kind.as_deref() != Some("number")
}

impl Choices {
    /// There are none while it is for the game's own bot to make characters.
    pub fn of_commands(game: &Game, state: &State, breadth: Breadth) -> Result<Self, Stop> {
        let mut choices = Self::default();
        let mut open = game.open_commands(state)?;
        if breadth == Breadth::Likely && open.iter().any(|command| !command.is_minor) {
            open.retain(|command| !command.is_minor);
        }
        for command in open {
            if !command.has_arguments {
                choices.lines.push(command.line);
            } else {
                choices.add_arguments(game, state, command.line, breadth)?;
            }
        }
        Ok(choices)
    }

    /// Free text is left out if it may be, and is otherwise asked for when the line runs.
    fn add_arguments(
        &mut self,
        game: &Game,
        state: &State,
        line: String,
        breadth: Breadth,
    ) -> Result<(), Stop> {
        let (argument, is_last) = game.next_argument(state, &line)?;
        self.lines.extend((argument.optional || is_text(&argument)).then(|| line.clone()));
        for answer in self.answers(&argument, breadth) {
            if self.lines.len() >= MOST_LINES {
                self.cut_short = Some(argument.id);
                break;
            }
            let quote = if answer.contains(' ') { "\"" } else { "" };
            let longer = format!("{line} {quote}{answer}{quote}");
            match is_last {
                true => self.lines.push(longer),
                false => self.add_arguments(game, state, longer, breadth)?,
            }
        }
        Ok(())
    }

    pub fn of_answers(question: &Question, breadth: Breadth) -> Self {
        let mut choices = Self::default();
        choices.lines = choices.answers(question, breadth);
        let last = if is_text(question) { Some(LEFT_TO_BOT) } else { question.optional.then_some(SKIP) };
        choices.lines.extend(last.map(String::from));
        choices
    }

    /// A range that is too long or has no end is listed in part.
    fn answers(&mut self, question: &Question, breadth: Breadth) -> Vec<String> {
        let mut listed = listed_answers(question, breadth == Breadth::All, MOST_ANSWERS + 1);
        let is_open = question.kind.as_deref() == Some("number") && question.min.zip(question.max).is_none();
        if is_open || listed.len() > MOST_ANSWERS {
            self.cut_short = Some(question.id.clone());
            if question.kind.as_deref() == Some("number") {
                let least =
                    question.min.unwrap_or(question.max.map_or(0, |most| most.saturating_sub(OPEN_RANGE)));
                let span =
                    i128::from(question.max.unwrap_or(least.saturating_add(OPEN_RANGE))) - i128::from(least);
                let (steps, least) = (i128::from(OPEN_RANGE), i128::from(least));
                listed.truncate(question.options.len());
                listed.extend((0..=steps).map(|step| (least + span * step / steps).to_string()));
            }
        }
        listed
    }
}
