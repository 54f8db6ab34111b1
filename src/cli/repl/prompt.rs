//! What stands before the cursor: the game's status, what can be done now, or a question.

use unicode_width::UnicodeWidthStr;

use super::layout::{FAINT, KEY, Layout, STRONG, indented, one_line, paint};
use crate::game::{Choice, Question};

/// The columns that a prompt must leave for typing.
const ROOM_TO_TYPE: usize = 24;

/// The line that ends an answer of several paragraphs. An empty one cannot, since it parts two paragraphs.
pub const DRAFT_END: &str = ".";

pub fn wants_draft(question: &Question) -> bool {
    question.kind.as_deref() == Some("paragraphs")
}

/// A line for above the prompt, which holds the status if that is too long, and the prompt.
pub fn status(phrases: &[String], layout: Layout) -> (String, String) {
    let status = one_line(&phrases.join(" · "));
    if status.is_empty() || status.width() + ROOM_TO_TYPE <= layout.width {
        (String::new(), status + "> ")
    } else {
        (layout.prose(KEY, &status), "> ".into())
    }
}

pub fn offers(open: &[String], is_over: bool, layout: Layout) -> String {
    let always: &[&str] = match (is_over, open.is_empty()) {
        (false, _) => &["help"],
        (true, true) => &["again", "undo", "export", "quit"],
        (true, false) => &["undo", "export", "quit"],
    };
    let commands: Vec<&str> = open.iter().map(String::as_str).chain(always.iter().copied()).collect();
    layout.prose(FAINT, &format!("You can: {}", commands.join(", ")))
}

/// What to type for each option. Where an id could be taken for another option's number, ids are shown.
fn keys(options: &[Choice]) -> Vec<String> {
    let is_number = |option: &Choice| option.id.parse().is_ok_and(|id| (1..=options.len()).contains(&id));
    if options.iter().any(is_number) {
        options.iter().map(|option| option.id.clone()).collect()
    } else {
        (1..=options.len()).map(|number| number.to_string()).collect()
    }
}

/// The option that was typed, by its id or as `menu` numbered it.
pub fn picked<'a>(options: &'a [Choice], typed: &str) -> Option<&'a Choice> {
    let by_key = || keys(options).iter().position(|key| key == typed).map(|at| &options[at]);
    options.iter().find(|option| option.id.eq_ignore_ascii_case(typed)).or_else(by_key)
}

/// A question above its numbered options, and a hint on how to answer.
pub fn menu(text: &str, options: &[Choice], hint: &str, layout: Layout) -> String {
    let label = |(key, option): (String, &Choice)| {
        let text = if option.text == key { String::new() } else { option.text.clone() };
        (key, text)
    };
    let rows: Vec<_> = keys(options).into_iter().zip(options).map(label).collect();
    let hint =
        if hint.is_empty() { String::new() } else { indented(&layout.less(2).prose(FAINT, hint), "  ") };
    format!("\n{}{}{hint}", layout.labelled("? ", STRONG, text), layout.columns(&rows))
}

pub fn question(question: &Question, layout: Layout) -> String {
    let mut hints = Vec::new();
    if wants_draft(question) {
        hints.push(format!(
            "Write as many lines as you like, and end with a line that is only `{}`.",
            DRAFT_END
        ));
    } else if question.count > 1 {
        hints.push(format!("Pick {}, with spaces between.", question.count));
    } else if question.free_text && !question.options.is_empty() {
        hints.push("Pick one, or type your own answer.".into());
    }
    if question.optional {
        hints.push("`/skip` passes.".into());
    }
    menu(&question.text, &question.options, &hints.join(" "), layout)
}

/// A line with its prompt, for one that was not typed there.
pub fn echo(prompt: &str, line: &str) -> String {
    format!("{}{}", paint(KEY, prompt), one_line(line)).trim_end().to_owned() + "\n"
}
