//! An answer of several paragraphs, gathered line by line.

use crate::game::Question;

/// The line that ends it. An empty one cannot, since it parts two paragraphs.
pub const END: &str = ".";

pub fn is_wanted(question: &Question) -> bool {
    question.kind.as_deref() == Some("paragraphs")
}

#[derive(Default)]
pub struct Draft {
    lines: Vec<String>,
}

impl Draft {
    /// Reads until there is something to send: the answer, or a command, which leaves the draft as it is.
    /// When input ends or time runs out, what has been written is the answer.
    pub fn read(
        &mut self,
        mut next_line: impl FnMut(&str) -> anyhow::Result<Option<String>>,
    ) -> anyhow::Result<Option<String>> {
        loop {
            let is_begun = !self.lines.is_empty();
            match next_line(if is_begun { "| " } else { "> " })? {
                Some(line) if line.starts_with('/') && !(is_begun && line == "/timeout") => {
                    return Ok(Some(line));
                }
                Some(line) if line.is_empty() && !is_begun => {}
                Some(line) if line != END && !line.starts_with('/') => self.lines.push(line),
                None if !is_begun => return Ok(None),
                _ => return Ok(Some(std::mem::take(&mut self.lines).join("\n"))),
            }
        }
    }
}
