//! Runs `sporran serve` on loopback, and talks to it as a browser would.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::common::Home;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Host {
    process: Child,
    pub url: String,
    pub gm_url: String,
}

impl Host {
    pub fn start(home: &Home, args: &[&str]) -> Self {
        let mut command = home.command(&[&["serve", "--json", "--port", "0"], args].concat());
        let mut process =
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let links: Value = serde_json::from_str(&line).unwrap();
        let link = |name: &str| links[name].as_str().unwrap().to_owned();
        Self { process, url: link("url"), gm_url: link("gm_url") }
    }

    pub fn gm(&self) -> Phone {
        Phone::open(&format!("{}socket", self.gm_url))
    }

    pub fn phone(&self) -> Phone {
        Phone::open(&format!("{}socket", self.url))
    }

    /// A new connection from the same device.
    pub fn again(&self, phone: &Phone) -> Phone {
        Phone::open(&format!("{}socket?token={}", self.url, phone.opening["token"].as_str().unwrap()))
    }

    pub fn join(&self, name: &str) -> Phone {
        let mut phone = self.phone();
        phone.ok(&format!("join {name}"));
        phone
    }
}

/// It is killed, and so has no chance to tidy up.
impl Drop for Host {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn connect(url: &str) -> (TcpStream, &str) {
    let rest = url.strip_prefix("http://").unwrap();
    let (address, path) = rest.split_at(rest.find('/').unwrap());
    assert!(address.starts_with("127.0.0.1:"));
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_nodelay(true).unwrap();
    (stream, path)
}

/// The whole response, to a request such as a proxy passes on.
pub fn fetch(url: &str) -> String {
    let ((mut stream, path), mut response) = (connect(url), String::new());
    let request = format!("GET {path} HTTP/1.1\r\nHost: table.example\r\nConnection: close\r\n\r\n");
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut response).unwrap();
    response
}

pub fn socket(url: &str) -> Option<WebSocket<TcpStream>> {
    tungstenite::client(url.replacen("http", "ws", 1), connect(url).0).ok().map(|(socket, _)| socket)
}

/// Reads on to the end, and returns the code with which the server closed.
pub fn close_code(socket: &mut WebSocket<TcpStream>) -> Option<u16> {
    loop {
        if let Message::Close(frame) = socket.read().ok()? {
            return frame.map(|frame| frame.code.into());
        }
    }
}

pub struct Phone {
    pub socket: WebSocket<TcpStream>,
    pub opening: Value,
    /// Frames that came while it waited for a reply.
    unread: VecDeque<Value>,
    requests: u64,
}

impl Phone {
    fn open(url: &str) -> Self {
        let mut phone =
            Self { socket: socket(url).unwrap(), opening: Value::Null, unread: VecDeque::new(), requests: 0 };
        phone.opening = phone.read();
        phone
    }

    pub fn read(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.socket.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }

    pub fn request(&mut self, mut request: Value) -> Value {
        self.requests += 1;
        request["id"] = json!(self.requests);
        self.socket.send(Message::text(request.to_string())).unwrap();
        loop {
            match self.read() {
                frame if frame["id"] == self.requests => return frame,
                frame => self.unread.push_back(frame),
            }
        }
    }

    pub fn send(&mut self, line: &str) -> Value {
        self.request(json!({ "command": line }))
    }

    #[track_caller]
    pub fn ok(&mut self, line: &str) -> Value {
        let reply = self.send(line);
        assert_eq!(reply["ok"], true, "{line}: {}", reply["error"]);
        reply
    }

    pub fn get(&mut self, what: &str) -> Value {
        self.request(json!({ "get": what }))
    }

    /// The next frame that nobody here asked for, and that has these words in it.
    #[track_caller]
    pub fn hear(&mut self, words: &str) -> Value {
        loop {
            let frame = self.unread.pop_front().unwrap_or_else(|| self.read());
            assert!(frame.get("id").is_none(), "{frame}");
            if frame.to_string().contains(words) {
                return frame;
            }
        }
    }
}
