//! Mistakes in mods, told in the mod's own terms.

use std::fmt;
use std::iter::once;

use super::talk::Question;
use crate::chance::Reason;
use crate::primitives::table::Place;
use crate::text::printable;

/// A mistake in a game or a mod. It displays with its file, line and source.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScriptError {
    /// What is wrong, with a suggestion where there is one.
    pub message: String,
    /// Where it is.
    pub place: Option<Place>,
    /// The name of the mod that the place is in.
    pub owner: Option<String>,
    /// The lines to show, by number.
    pub source: Vec<(u32, String)>,
    /// The lines of other files that led there, innermost first.
    pub callers: Vec<Place>,
}

impl ScriptError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// Whether two reports are of one mistake, however it was reached.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        self.place == other.place && self.message == other.message && self.source == other.source
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.message.contains("ran too long")
    }

    /// Whether a mod ran into the limit on work, memory or depth.
    pub(crate) fn is_runaway(&self) -> bool {
        self.message.contains("and was stopped") || self.message.contains("(stack overflow)")
    }

    /// Quotes the place's line. Lua knows only where a call begins, so the very line is looked for below
    /// it: by the names that the message quotes, which lead to the entry, and then by `word`.
    pub(super) fn quote(&mut self, text: &str, word: Option<&str>) {
        let Some(line) = self.place.as_ref().and_then(|place| place.line) else { return };
        let mut lines = (1..).zip(text.lines()).skip((line as usize).saturating_sub(1));
        let Some(first) = lines.next() else { return };
        let indent = |text: &str| text.len() - text.trim_start().len();
        let is_within = |(_, text): &(u32, &str)| {
            indent(text) > indent(first.1) || !text.trim_start().starts_with(char::is_alphabetic)
        };
        let is_call = first.1.matches(['{', '(']).count() > first.1.matches(['}', ')']).count();
        let call: Vec<_> = once(first).chain(lines.take_while(|line| is_call && is_within(line))).collect();
        let said = self.message.split("Did you mean").next().unwrap_or_default();
        let quoted = said.split('"').skip(1).step_by(2).filter(|_| said.starts_with("In "));
        let state_field = said.strip_prefix("`state.").and_then(|rest| rest.split(['`', '.', '[']).next());
        let mut at = 0;
        for name in quoted.map(|name| name.trim_end_matches("...")).chain(word.or(state_field)) {
            at += call[at..].iter().position(|(_, text)| holds(text, name)).unwrap_or(0);
        }
        let shown = |(number, text): (u32, &str)| (number, text.trim_end().chars().take(200).collect());
        self.source = once(first).chain((at > 0).then(|| call[at])).map(shown).collect();
    }
}

/// Whether a line's code has `word` in it, and not just as part of a longer name.
fn holds(line: &str, word: &str) -> bool {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let code = line.split("--").next().unwrap_or(line);
    let is_cut_short = word.contains(' ');
    let stands_alone = |at: usize| {
        !code[..at].ends_with(is_name) && (is_cut_short || !code[at + word.len()..].starts_with(is_name))
    };
    !word.is_empty() && code.match_indices(word).any(|(at, _)| stands_alone(at))
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{}: ", printable(&place.to_string()))?;
        }
        f.write_str(&printable(&self.message))?;
        for (number, line) in &self.source {
            write!(f, "\n{number:>5} | {}", printable(line))?;
        }
        for caller in &self.callers {
            write!(f, "\n  called from {}", printable(&caller.to_string()))?;
        }
        Ok(())
    }
}

impl std::error::Error for ScriptError {}

/// Why a game and its mods could not be loaded: every mistake that was found.
#[derive(Clone, Debug, PartialEq)]
pub struct LoadError(pub Vec<ScriptError>);

impl LoadError {
    const MOST_SHOWN: usize = 50;
}

impl From<String> for LoadError {
    fn from(message: String) -> Self {
        Self(vec![ScriptError::new(message)])
    }
}

impl From<Stop> for LoadError {
    fn from(stop: Stop) -> Self {
        Self(vec![stop.into_error()])
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self.0.iter().take(Self::MOST_SHOWN).map(ScriptError::to_string).collect();
        f.write_str(&shown.join("\n\n"))?;
        match self.0.len() - shown.len() {
            0 => Ok(()),
            more => write!(f, "\n\nThere are {more} more mistakes."),
        }
    }
}

impl std::error::Error for LoadError {}

/// Why a call into Lua did not run to its end.
#[derive(Debug)]
pub enum Stop {
    /// The request is not allowed, which is nobody's bug.
    Refused {
        code: String,
        message: String,
        /// The names of those who may read it. With none, everybody may.
        to: Vec<String>,
        /// The answers of several were refused: the tape goes back to this length, and all answer again.
        reopens: Option<usize>,
    },
    Asks(Box<Question>),
    /// Odds are being counted, and the command's outcome is final.
    Settled,
    Chance(Reason),
    Failed(Box<ScriptError>),
}

impl Stop {
    pub fn refused(code: &str, message: impl Into<String>) -> Self {
        Self::Refused { code: code.into(), message: message.into(), to: Vec::new(), reopens: None }
    }

    /// Whether a rule called `refuse`.
    pub fn is_rule_refusal(&self) -> bool {
        matches!(self, Self::Refused { code, .. } if code == "refused")
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::Failed(Box::new(ScriptError::new(message)))
    }

    /// For callers that expect no stop of any kind.
    pub fn into_error(self) -> ScriptError {
        match self {
            Self::Failed(error) => *error,
            Self::Refused { message, .. } | Self::Chance(Reason::Impossible(message)) => {
                ScriptError::new(message)
            }
            Self::Asks(question) => ScriptError::new(format!("\"{}\" cannot be asked here.", question.id)),
            Self::Settled | Self::Chance(_) => ScriptError::new("Chance cannot be used here."),
        }
    }
}

impl From<mlua::Error> for Stop {
    fn from(error: mlua::Error) -> Self {
        Self::failed(root_message(&error))
    }
}

/// An error's own words, without the frames of the host that it passed through.
pub(super) fn root_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_message(cause),
        mlua::Error::BadArgument { cause, .. } => root_message(cause),
        mlua::Error::FromLuaConversionError { to, message: Some(message), .. } if to == "handle" => {
            message.clone()
        }
        mlua::Error::FromLuaConversionError { from, to, .. } => {
            format!("This call needs {} where it was given {}.", plain_type(to), plain_type(from))
        }
        mlua::Error::SyntaxError { message, .. } | mlua::Error::RuntimeError(message) => {
            message.split("\nstack traceback:").next().unwrap_or(message).to_owned()
        }
        other => other.to_string(),
    }
}

/// A type of Rust's or of Lua's, as a mod's author knows it.
fn plain_type(name: &str) -> &'static str {
    match name.to_lowercase().as_str() {
        "nil" => "nothing (nil)",
        "boolean" | "bool" => "true or false",
        "function" => "a function",
        name if name.contains("table") || name.contains("vec") || name.contains("map") => "a table in { }",
        name if name.contains("str") => "text in quotes",
        name if name.contains("userdata") => "a bag or another object",
        name if name.starts_with(['i', 'u', 'f', 'n']) => "a number",
        _ => "another kind of value",
    }
}
