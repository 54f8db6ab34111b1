//! `export`: a story or a transcript, in a file that holds nobody else's words.

use std::path::{Path, PathBuf};

use super::{Refusal, Session, markdown};
use crate::game::Event;

/// Begins an export's last line, which goes on with the length of the log, its digest, and the page's digest.
const SIGNATURE: &str = "<!-- Exported by sporran: ";
const EMPTY_DIGEST: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, since the standard hasher may change between releases.
fn digest(so_far: u64, text: &str) -> u64 {
    text.bytes().chain([0]).fold(so_far, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

impl Session {
    /// The story so far as a Markdown page, without what was undone.
    pub fn markdown(&self) -> Result<String, Refusal> {
        Ok(markdown::story(&self.about()?.name, &self.story(usize::MAX)))
    }

    /// The same with every command and hint, and then the sheet.
    pub fn transcript(&self) -> Result<String, Refusal> {
        let entries = self.story(usize::MAX);
        let sheet = self.game.show(&self.scene.state, crate::game::Page::Sheet(None))?;
        Ok(markdown::transcript(&self.about()?.name, self.seed(), &entries, &sheet))
    }

    /// Adds the line by which a later export knows that it may write over this one.
    fn signed(&self, page: &str) -> String {
        let (log_length, page_digest) = (self.journal.len(), digest(EMPTY_DIGEST, page));
        format!("{page}{SIGNATURE}{log_length} {} {page_digest:x} -->\n", self.digest_of_log(log_length))
    }

    /// Tells one evening from another, even of the same seed. The log only grows, so its start stays the same.
    fn digest_of_log(&self, length: u64) -> String {
        let mut hash = digest(EMPTY_DIGEST, &format!("{} {}", self.config.game, self.seed()));
        self.journal.walk_back(|entry| {
            if entry.number < length {
                let told = entry.events.iter().map(|event| event.text.as_str());
                hash = told.fold(digest(hash, &entry.typed), digest);
            }
            true
        });
        format!("{hash:x}")
    }

    /// Why writing over `path` would lose something, if it would.
    fn reason_to_keep(&self, path: &Path) -> Option<&'static str> {
        if !path.exists() {
            return None;
        }
        let old = path.is_file().then(|| std::fs::read_to_string(path).ok()).flatten().unwrap_or_default();
        let Some((page, signature)) = old.rsplit_once(SIGNATURE) else {
            return Some("is not an export of this game");
        };
        match signature.split_whitespace().collect::<Vec<_>>()[..] {
            [length, log, written, "-->"] if written == format!("{:x}", digest(EMPTY_DIGEST, page)) => {
                (log != self.digest_of_log(length.parse().unwrap_or(0))).then_some("tells another game")
            }
            _ => Some("has been edited since it was exported"),
        }
    }

    /// The first name for this game that is free, or is its own export.
    fn default_export_path(&self, suffix: &str) -> PathBuf {
        let stem = format!("{}-{}{suffix}", self.config.game, self.seed());
        let (mut path, mut number) = (PathBuf::from(format!("{stem}.md")), 1);
        while self.reason_to_keep(&path).is_some() {
            number += 1;
            path = format!("{stem}-{number}.md").into();
        }
        path
    }

    pub(super) fn export(&mut self, args: &str, _: &str) -> Result<(), Refusal> {
        let (first, rest) = args.split_once(char::is_whitespace).unwrap_or((args, ""));
        let (noun, suffix, file, page) = if first.eq_ignore_ascii_case("transcript") {
            ("transcript", "-transcript", rest.trim_start(), self.transcript()?)
        } else {
            ("story", "", args, self.markdown()?)
        };
        let mut path = if file.is_empty() { self.default_export_path(suffix) } else { file.into() };
        if path.extension().is_none_or(|extension| extension != "md" && extension != "markdown") {
            path.as_mut_os_string().push(".md");
        }
        let shown = path.display();
        if let Some(reason) = self.reason_to_keep(&path) {
            return Err(Refusal::new(
                "write_failed",
                format!("{shown} exists and {reason}, so it is left as it is. Pick another name."),
            ));
        }
        super::disk::write_atomically(&path, self.signed(&page).as_bytes()).map_err(|error| {
            Refusal::new("write_failed", format!("{shown} could not be written: {error}"))
        })?;
        self.events.push(
            Event::new("text", format!("The {noun} is in {shown}."))
                .with(serde_json::json!({ "file": path.to_string_lossy() })),
        );
        self.warn_of_gaps();
        Ok(())
    }
}
