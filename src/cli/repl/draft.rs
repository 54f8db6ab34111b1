//! An answer of several paragraphs, gathered line by line.

use super::console::{Completions, Console};
use super::prompt::DRAFT_END;
use crate::session::{Clock, LONGEST_LINE};

#[derive(Default)]
pub struct Draft {
    text: String,
}

impl Draft {
    /// Reads until there is something to send: the answer, or a command, which leaves the draft as it is.
    /// If the player leaves or time runs out, what has been written is the answer.
    pub fn read(
        &mut self,
        console: &mut Console,
        completions: &Completions,
        mut clock: Option<&mut Clock>,
    ) -> anyhow::Result<Option<String>> {
        loop {
            let is_begun = !self.text.is_empty();
            let line = console.read(if is_begun { "| " } else { "> " }, completions, clock.as_deref_mut())?;
            match line.as_deref() {
                None | Some("/timeout" | "/quit") if !is_begun => return Ok(line),
                None | Some(DRAFT_END | "/timeout") => break,
                Some("/quit") => {
                    console.put_back("/quit");
                    break;
                }
                Some(command) if command.starts_with('/') => return Ok(line),
                Some("") if !is_begun => {}
                Some(line) if self.text.len() + line.len() > LONGEST_LINE => console.refuse(&format!(
                    "An answer holds {LONGEST_LINE} bytes, so there is no room for that line. `{DRAFT_END}` sends the rest."
                )),
                Some(line) => self.text += &format!("{line}\n"),
            }
        }
        Ok(Some(std::mem::take(&mut self.text).trim_end().into()))
    }
}
