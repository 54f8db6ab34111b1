//! `play --json`: one reply on opening, then one for each line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::lines::read_line;
use crate::session::{Refusal, Reply, Seat, Session};

#[derive(Serialize)]
struct Line<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(flatten)]
    reply: &'a Reply,
}

pub fn serve(mut session: Session, opening: Reply) -> anyhow::Result<()> {
    let (mut input, mut output) = (io::stdin().lock(), io::stdout().lock());
    let mut write = |id: Option<&Value>, reply: &Reply| -> anyhow::Result<()> {
        let mut line = serde_json::to_vec(&Line { id, reply })?;
        line.push(b'\n');
        Ok(output.write_all(&line).and_then(|()| output.flush())?)
    };
    write(None, &opening)?;
    while let Some(line) = read_line(&mut input)? {
        let request = line.and_then(|line| {
            serde_json::from_str::<Value>(&line)
                .map_err(|error| malformed(&format!("This is not JSON: {error}.")))
        });
        let reply = match &request {
            Ok(request) => answer(&mut session, request),
            // It may have named a seat.
            Err(refusal) => session.refuse_as(&Seat::onlooker(), refusal.clone()),
        };
        write(request.as_ref().ok().and_then(|request| request.get("id")), &reply)?;
        if reply.events.iter().any(|event| event.kind == "quit") {
            break;
        }
    }
    Ok(())
}

fn malformed(cause: &str) -> Refusal {
    Refusal::new("bad_request", format!("A request is {{\"command\": \"...\"}} on one line. {cause}"))
}

fn answer(session: &mut Session, request: &Value) -> Reply {
    let seat = match &request["seat"] {
        Value::Null => Seat::default(),
        Value::String(name) => session.seat(name),
        _ => return session.refuse_as(&Seat::onlooker(), malformed("Its `seat` is not a name in quotes.")),
    };
    match request["command"].as_str() {
        Some(command) => session.send_as(&seat, command),
        None => session.refuse_as(&seat, malformed("This has no `command` text.")),
    }
}
