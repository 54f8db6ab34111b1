//! The REPL.

use std::io::{self, IsTerminal, Write};

use super::lines::read_line;
use crate::session::{Reply, Session};

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn run(mut session: Session, mut reply: Reply) -> anyhow::Result<()> {
    let mut output = io::stdout().lock();
    loop {
        for event in &reply.events {
            writeln!(output, "{}", event.text)?;
        }
        if let Some(error) = &reply.error {
            writeln!(output, "! {error}")?;
        }
        if let Some(question) = &reply.question {
            writeln!(output, "? {}", question.text)?;
            for option in &question.options {
                writeln!(output, "  {}: {}", option.id, option.text)?;
            }
        }
        reply = match read_line(&mut io::stdin().lock())? {
            Some(Ok(line)) => {
                writeln!(output, "{}> {line}", session.prompt()?.status.join(", "))?;
                session.send(&line)
            }
            Some(Err(refusal)) => session.refuse(refusal),
            None => return Ok(()),
        };
    }
}
