//! A log as Markdown: a story to post, or a transcript of all that was typed.

use std::fmt::Write;

use super::journal::{Entry, Kind, is_shown};
use crate::game::Event;
use crate::text::{printable, without_commands};

/// A paragraph that has grown this long takes no further sentences.
const FULL_PARAGRAPH: usize = 200;
/// A longer outcome is prose, and not just the name of a band.
const LONGEST_VERDICT: usize = 32;

/// Keeps text from being read as Markdown or HTML. An empty line still parts two paragraphs.
fn escape(text: &str) -> String {
    let escape_line = |line: &str| {
        let marker = line.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
        let mut escaped = String::new();
        for (at, c) in line.char_indices() {
            match c {
                '<' => escaped += "&lt;",
                '>' => escaped += "&gt;",
                '&' => escaped += "&amp;",
                '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', c]),
                '-' | '+' | '=' | '.' | ')' if at == marker => escaped.extend(['\\', c]),
                c => escaped.push(c),
            }
        }
        escaped
    };
    let lines: Vec<String> = printable(text).lines().map(|line| escape_line(line.trim())).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join("  \n")).collect::<Vec<_>>().join("\n\n")
}

/// For a heading or for emphasis, which end with their line.
fn escape_as_one_line(text: &str) -> String {
    escape(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Every command, and all that came of it.
pub fn transcript(title: &str, seed: u64, entries: &[Entry], sheet: &[Event]) -> String {
    let mut page = format!("# {}\n\nSeed {seed}.\n\n", escape_as_one_line(title));
    for entry in entries {
        if entry.kind != Some(Kind::Note) && !entry.typed.is_empty() && entry.typed != "auto" {
            let _ = write!(page, "**» {}**\n\n", escape_as_one_line(&entry.typed));
        }
        transcribe(&mut page, &entry.events);
    }
    page += "## Where things stand\n\n";
    transcribe(&mut page, sheet);
    page
}

fn transcribe(page: &mut String, events: &[Event]) {
    for event in events.iter().filter(|event| !event.text.trim().is_empty()) {
        let (text, line) = (escape(&event.text), escape_as_one_line(&event.text));
        let _ = match event.kind.as_str() {
            _ if !is_shown(event) => Ok(()),
            "heading" => write!(page, "### {line}\n\n"),
            "note" => write!(page, "> {line}\n\n"),
            "outcome" | "ending" | "command" => write!(page, "**{line}**\n\n"),
            "text" | "warning" | "columns" => write!(page, "{text}\n\n"),
            _ => write!(page, "*{line}*\n\n"),
        };
    }
}

/// Scenes, the players' own words, and rolls as asides. It has no commands, and no hints.
pub fn story(title: &str, entries: &[Entry]) -> String {
    let mut story = Story::default();
    story.block(&format!("# {}", escape_as_one_line(title)));
    for turn in turns(entries) {
        story.tell(&turn);
    }
    story.page
}

/// A command with its answers, or a note.
type Turn<'a> = Vec<&'a Entry>;

fn first_words(entry: &Entry) -> Vec<String> {
    entry.typed.trim_start_matches('/').split_whitespace().take(2).map(str::to_lowercase).collect()
}

/// Leaves out each turn that the GM had rolled again.
fn turns(entries: &[Entry]) -> Vec<Turn<'_>> {
    let (mut turns, mut last_command) = (Vec::<Turn>::new(), None::<usize>);
    for entry in entries {
        match (entry.kind, last_command) {
            (Some(Kind::Engine), _) => {}
            (Some(Kind::Note | Kind::Missing), _) => turns.push(vec![entry]),
            (Some(Kind::Answer), Some(at)) if at + 1 == turns.len() => turns[at].push(entry),
            (Some(Kind::Answer), _) => turns.push(vec![entry]),
            (None, last) => {
                if let Some(at) = last.filter(|_| first_words(entry) == ["gm", "reroll"]) {
                    turns[at..]
                        .iter_mut()
                        .for_each(|turn| turn.retain(|entry| entry.kind == Some(Kind::Note)));
                }
                last_command = Some(turns.len());
                turns.push(vec![entry]);
            }
        }
    }
    turns
}

#[derive(Default)]
struct Story {
    page: String,
    paragraph: String,
    /// Rolls and draws since the last words of the story.
    asides: Vec<String>,
}

impl Story {
    fn tell(&mut self, turn: &Turn) {
        let Some(first) = turn.first() else { return };
        let (command, events) = (first_words(first), || turn.iter().flat_map(|entry| &entry.events));
        let is_from_gm = command.first().is_some_and(|word| word == "gm");
        // A player may put anything in backticks. When only the game does, it is naming a command.
        let may_hint = !turn.iter().any(|entry| entry.typed.contains('`'));
        if command == ["again"] {
            self.block("---");
        }
        for (at, event) in events().enumerate() {
            let text = event.text.as_str();
            match event.kind.as_str() {
                "heading" => self.block(&format!("## {}", escape_as_one_line(text))),
                "note" => self.block(&escape(text)),
                "notice" if first.kind == Some(Kind::Missing) => {
                    self.block(&format!("*[{}]*", escape_as_one_line(text)));
                }
                "words" if events().skip(at).any(|other| repeats(other, text)) => {}
                "words" => self.own_words(event),
                "roll" => self.asides.push(roll_in_short(event)),
                "draw" | "discard" | "clock" | "track" => self.asides.push(text.into()),
                "outcome" if !self.asides.is_empty() && text.len() <= LONGEST_VERDICT => {
                    self.asides.push(text.into());
                }
                "text" if is_from_gm && text.starts_with("The GM ") => {}
                "text" | "outcome" | "row" | "ending" => {
                    let text = if may_hint { without_commands(text) } else { text.into() };
                    match event.kind.as_str() {
                        _ if text.trim().is_empty() => {}
                        "ending" => self.block(&format!("**{}**", escape_as_one_line(&text))),
                        _ => self.prose(&escape(&text)),
                    }
                }
                _ => {}
            }
        }
        self.end_paragraph();
    }

    fn own_words(&mut self, event: &Event) {
        let asked = event.data.get("asked").and_then(|asked| asked.as_str()).map(without_commands);
        if let Some(asked) = asked.filter(|asked| !asked.is_empty()) {
            self.block(&format!("*{}*", escape_as_one_line(&asked)));
        }
        self.block(&escape(&event.text));
    }

    /// Short sentences run on, as they would in a book.
    fn prose(&mut self, text: &str) {
        let is_open = self.paragraph.len() < FULL_PARAGRAPH
            && self.paragraph.trim_end_matches(['\'', '"', '’', '”']).ends_with(['.', '!', '?']);
        if !self.paragraph.is_empty() && (!is_open || text.contains('\n')) {
            self.end_paragraph();
        }
        self.put_in_asides();
        self.run_on(text);
    }

    fn run_on(&mut self, text: &str) {
        self.paragraph += if self.paragraph.is_empty() { "" } else { " " };
        self.paragraph += text;
    }

    fn put_in_asides(&mut self) {
        if !self.asides.is_empty() {
            let asides: Vec<&str> = self.asides.iter().map(|aside| aside.trim_end_matches('.')).collect();
            let text = format!("*({})*", escape_as_one_line(&asides.join("; ")));
            self.run_on(&text);
            self.asides.clear();
        }
    }

    fn end_paragraph(&mut self) {
        self.put_in_asides();
        if !self.paragraph.is_empty() {
            self.page += &(std::mem::take(&mut self.paragraph) + "\n\n");
        }
    }

    fn block(&mut self, markdown: &str) {
        self.end_paragraph();
        self.paragraph += markdown;
        self.end_paragraph();
    }
}

/// Whether the game works what a player wrote into its own telling.
fn repeats(event: &Event, words: &str) -> bool {
    let spaced = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
    };
    matches!(event.kind.as_str(), "text" | "heading" | "outcome" | "ending")
        && spaced(&event.text).contains(&spaced(words))
}

/// As in "Stab 2d6+2: 10". A pool has no total, so it keeps its faces.
fn roll_in_short(event: &Event) -> String {
    let field = |name: &str| event.data.get(name);
    let (Some(dice), Some(total), None) =
        (field("expression").and_then(|dice| dice.as_str()), field("total"), field("pool"))
    else {
        return event.text.clone();
    };
    let modifiers = field("modifiers").and_then(|modifiers| modifiers.as_array()).into_iter().flatten();
    let sum = modifiers.filter_map(|modifier| modifier["amount"].as_i64()).fold(0, i64::saturating_add);
    let label = field("label").and_then(|label| label.as_str()).map(|label| format!("{label} "));
    let sum = if sum == 0 { String::new() } else { format!("{sum:+}") };
    format!("{}{dice}{sum}: {total}", label.unwrap_or_default())
}
