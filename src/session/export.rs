//! The story of a game as Markdown.

use std::fmt::Write;
use std::path::PathBuf;

use super::{Refusal, Session};
use crate::script::Event;

/// Only a file that ends with this is ever written over.
const SIGNATURE: &str = "<!-- Exported by sporran -->\n";

/// Keeps text from being read as Markdown or HTML.
fn escape(text: &str) -> String {
    let escape_line = |line: &str| {
        let line = line.trim();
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
    text.lines().map(escape_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("  \n")
}

fn write_events(page: &mut String, events: &[Event]) {
    for event in events.iter().filter(|event| !event.text.trim().is_empty()) {
        let text = escape(&event.text);
        let _ = match event.kind.as_str() {
            "heading" => write!(page, "### {text}\n\n"),
            "note" => write!(page, "> {text}\n\n"),
            "outcome" | "ending" | "command" => write!(page, "**{text}**\n\n"),
            "text" | "warning" | "columns" => write!(page, "{text}\n\n"),
            _ => write!(page, "*{text}*\n\n"),
        };
    }
}

impl Session {
    /// The story so far as a Markdown page, without what was undone.
    pub fn markdown(&self) -> Result<String, Refusal> {
        let mut page = format!("# {}\n\nSeed {}.\n\n", escape(&self.about()?.name), self.seed());
        for entry in self.journal.story(self.timeline.now.entry, usize::MAX)? {
            if entry.kind != Some(super::journal::Kind::Note)
                && !entry.typed.is_empty()
                && entry.typed != "auto"
            {
                let _ = write!(page, "**» {}**\n\n", escape(&entry.typed));
            }
            write_events(&mut page, &entry.events);
        }
        page += "## Where things stand\n\n";
        write_events(&mut page, &self.inspect::<()>("look.sheet", &[])?.1);
        Ok(page + SIGNATURE)
    }

    pub(super) fn export(&mut self, file: &str, _: &str) -> Result<(), Refusal> {
        let mut path = PathBuf::from(if file.is_empty() {
            format!("{}-{}", self.config.game, self.seed())
        } else {
            file.into()
        });
        if path.extension().is_none_or(|extension| extension != "md" && extension != "markdown") {
            path.as_mut_os_string().push(".md");
        }
        let shown = path.display();
        if path.exists()
            && !(path.is_file() && std::fs::read_to_string(&path).is_ok_and(|old| old.ends_with(SIGNATURE)))
        {
            return Err(Refusal::new(
                "write_failed",
                format!("{shown} exists, and is not an export. Pick another name."),
            ));
        }
        super::save::write_atomically(&path, self.markdown()?.as_bytes()).map_err(|error| {
            Refusal::new("write_failed", format!("{shown} could not be written: {error}"))
        })?;
        self.events.push(
            Event::new("text", format!("The story is in {shown}."))
                .with(serde_json::json!({ "file": path.to_string_lossy() })),
        );
        Ok(())
    }
}
