//! A running `play --json`.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::common::Home;

pub const PLAIN: [&str; 3] = ["drowword", "--set", "narrator=off"];

pub struct Client {
    pub child: Child,
    output: BufReader<ChildStdout>,
    pub last: Value,
}

impl Client {
    pub fn start(home: &Home, args: &[&str]) -> Self {
        let mut command = home.command(&[&["play", "--json", "--seed", "1"], args].concat());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let mut client = Self { child, output, last: Value::Null };
        client.read();
        client
    }

    /// Drowword with the narrator off, and Ash the Stealer up.
    pub fn drow(home: &Home, args: &[&str]) -> Self {
        let mut client = Self::start(home, &[&PLAIN, args].concat());
        client.ok("join Ash stealer");
        client
    }

    /// A game `toy` whose rules are `source`, with the game in the local `game`.
    pub fn toy(home: &Home, source: &str) -> Self {
        write_toy(home, source);
        Self::start(home, &["toy"])
    }

    fn read(&mut self) -> Value {
        let mut line = String::new();
        self.output.read_line(&mut line).unwrap();
        self.last = serde_json::from_str(&line).unwrap_or_else(|_| panic!("not a reply: {line:?}"));
        self.last.clone()
    }

    pub fn write(&mut self, line: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(&[line, b"\n"].concat()).unwrap();
    }

    pub fn raw(&mut self, line: &[u8]) -> Value {
        self.write(line);
        self.read()
    }

    pub fn send(&mut self, command: &str) -> Value {
        self.raw(json!({ "command": command }).to_string().as_bytes())
    }

    /// Sends each of the `;`-separated commands, and returns the last reply.
    #[track_caller]
    pub fn ok(&mut self, commands: &str) -> Value {
        for command in commands.split(';') {
            let reply = self.send(command);
            assert_eq!(reply["ok"], true, "{command}: {}", reply["error"]["message"].as_str().unwrap_or(""));
        }
        self.last.clone()
    }

    #[track_caller]
    pub fn text(&mut self, commands: &str) -> String {
        text(&self.ok(commands))
    }

    /// Returns `code: message`, having checked that nothing changed.
    #[track_caller]
    pub fn refused(&mut self, command: &str) -> String {
        let (before, reply) = (self.last.clone(), self.send(command));
        assert_eq!(reply["ok"], false, "{command} was accepted: {}", text(&reply));
        for field in ["view", "question", "ending"] {
            assert_eq!(reply[field], before[field], "{command} changed the {field}");
        }
        format!(
            "{}: {}",
            reply["error"]["code"].as_str().unwrap(),
            reply["error"]["message"].as_str().unwrap()
        )
    }

    #[track_caller]
    pub fn lua(&mut self, code: &str) -> String {
        let reply = self.send(&format!("/lua {code}"));
        assert_eq!(reply["ok"], true, "{code}: {}", reply["error"]);
        text(&reply)
    }

    pub fn hold(&self) -> i64 {
        self.last["view"]["drow"]["Ash"]["hold"].as_i64().unwrap()
    }

    pub fn bag(&self) -> &str {
        self.last["view"]["bag"].as_str().unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn write_toy(home: &Home, source: &str) {
    home.write("mods/toy.lua", format!("local game = sporran.game({{ id = 'toy' }})\n{source}"));
}

pub fn text(reply: &Value) -> String {
    let events = reply["events"].as_array().unwrap().iter();
    events.map(|event| event["text"].as_str().unwrap()).collect::<Vec<_>>().join("\n")
}

/// The last event of a kind.
#[track_caller]
pub fn event(reply: &Value, kind: &str) -> Value {
    let mut events = reply["events"].as_array().unwrap().iter();
    events.rfind(|event| event["type"] == kind).unwrap_or_else(|| panic!("no {kind} in {reply}")).clone()
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, parts: &[&str]) {
    for part in parts {
        assert!(text.as_ref().contains(part), "{part:?} is not in:\n{}", text.as_ref());
    }
}
