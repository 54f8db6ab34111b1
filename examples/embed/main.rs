//! Embeds sporran, and gives Lua a primitive of its own: a tower of blocks that may fall at each pull.
//!
//! Run it from the repository with `cargo run --example embed`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sporran::chance::Chance;
use sporran::game::{CallError, HostObject};
use sporran::library::Library;
use sporran::session::{Config, Session};

#[derive(Serialize, Deserialize)]
struct Tower {
    blocks: u64,
    pulled: u64,
}

impl HostObject for Tower {
    const NAME: &'static str = "tower";

    fn new(args: &[Value]) -> Result<Self, CallError> {
        let blocks = args.first().and_then(Value::as_u64).filter(|&blocks| blocks > 0);
        Ok(Self {
            blocks: blocks.ok_or(CallError::Mistake("A tower needs a number of blocks.".into()))?,
            pulled: 0,
        })
    }

    fn call(&mut self, method: &str, _: &[Value], chance: &mut dyn Chance) -> Result<Value, CallError> {
        match method {
            "pull" => {
                let stands = chance.below(self.blocks)? >= self.pulled;
                self.pulled += 1;
                Ok(json!(stands))
            }
            "pulled" => Ok(json!(self.pulled)),
            other => Err(CallError::Mistake(format!("A tower has no `{other}`."))),
        }
    }
}

fn main() -> anyhow::Result<()> {
    let mut library = Library::default().with_primitive::<Tower>();
    library.mods.push(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/embed/tower.lua").into());
    let (mut session, _) = Session::open(Config { seed: Some(3), library, ..Config::new("tower") })?;

    // Undo and exact odds come with the primitive: it has no code for either.
    let opening = ["dare", "dare", "undo", "odds dare"];
    for line in opening.into_iter().chain(std::iter::repeat("dare")) {
        let reply = session.send(line);
        if let Some(refusal) = reply.error {
            return Err(refusal.into());
        }
        println!("> {line}");
        reply.events.iter().for_each(|event| println!("{}", event.text));
        if reply.ending.is_some() {
            break;
        }
    }
    Ok(())
}
