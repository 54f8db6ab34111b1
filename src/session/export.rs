//! The story of a game as Markdown.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::{Refusal, Session};
use crate::game::Event;

/// Begins an export's last line, which goes on with the length of the log, its digest, and the page's digest.
const SIGNATURE: &str = "<!-- Exported by sporran: ";
const EMPTY_DIGEST: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, since the standard hasher may change between releases.
fn digest(so_far: u64, text: &str) -> u64 {
    text.bytes().chain([0]).fold(so_far, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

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
        let (log_length, page_digest) = (self.journal.len(), digest(EMPTY_DIGEST, &page));
        Ok(format!("{page}{SIGNATURE}{log_length} {} {page_digest:x} -->\n", self.digest_of_log(log_length)?))
    }

    /// Tells one evening from another, even of the same seed. The log only grows, so its start stays the same.
    fn digest_of_log(&self, length: u64) -> Result<String, Refusal> {
        let mut hash = digest(EMPTY_DIGEST, &format!("{} {}", self.config.game, self.seed()));
        self.journal.walk_back(|entry| {
            if entry.number < length {
                let told = entry.events.iter().map(|event| event.text.as_str());
                hash = told.fold(digest(hash, &entry.typed), digest);
            }
            true
        })?;
        Ok(format!("{hash:x}"))
    }

    /// Why writing over `path` would lose something, if it would.
    fn reason_to_keep(&self, path: &Path) -> Result<Option<&'static str>, Refusal> {
        if !path.exists() {
            return Ok(None);
        }
        let old = path.is_file().then(|| std::fs::read_to_string(path).ok()).flatten().unwrap_or_default();
        let Some((page, signature)) = old.rsplit_once(SIGNATURE) else {
            return Ok(Some("is not an export of this game"));
        };
        Ok(match signature.split_whitespace().collect::<Vec<_>>()[..] {
            [length, log, written, "-->"] if written == format!("{:x}", digest(EMPTY_DIGEST, page)) => {
                (log != self.digest_of_log(length.parse().unwrap_or(0))?).then_some("tells another game")
            }
            _ => Some("has been edited since it was exported"),
        })
    }

    /// The first name for this game that is free, or is its own export.
    fn default_export_path(&self) -> Result<PathBuf, Refusal> {
        let stem = format!("{}-{}", self.config.game, self.seed());
        let (mut path, mut number) = (PathBuf::from(format!("{stem}.md")), 1);
        while self.reason_to_keep(&path)?.is_some() {
            number += 1;
            path = format!("{stem}-{number}.md").into();
        }
        Ok(path)
    }

    pub(super) fn export(&mut self, file: &str, _: &str) -> Result<(), Refusal> {
        let mut path = if file.is_empty() { self.default_export_path()? } else { file.into() };
        if path.extension().is_none_or(|extension| extension != "md" && extension != "markdown") {
            path.as_mut_os_string().push(".md");
        }
        let shown = path.display();
        if let Some(reason) = self.reason_to_keep(&path)? {
            return Err(Refusal::new(
                "write_failed",
                format!("{shown} exists and {reason}, so it is left as it is. Pick another name."),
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
