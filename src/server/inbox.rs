//! What the game's thread hears, and in which order.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use tokio::sync::{mpsc, oneshot};

use crate::session::{Advice, ConnectionId, Guest};

/// Carries frames to one socket.
pub type Line = mpsc::Sender<String>;

pub enum Message {
    Connect {
        guest: Guest,
        line: Line,
        seated: oneshot::Sender<ConnectionId>,
    },
    Request {
        from: ConnectionId,
        text: String,
        is_too_fast: bool,
        /// The socket reads no more until this is dropped, so that the sockets take turns.
        _turn: oneshot::Sender<()>,
    },
    Disconnect(ConnectionId),
    Advice(Box<Advice>),
    Failed(io::Error),
}

/// After each move every page asks for its panel. The next move does not wait behind them.
pub struct Inbox {
    messages: Receiver<Message>,
    /// At most one from each socket.
    looks: VecDeque<Message>,
}

impl Inbox {
    pub fn open() -> (Sender<Message>, Self) {
        let (post, messages) = channel();
        (post, Self { messages, looks: VecDeque::new() })
    }

    pub fn next(&mut self, wait: Duration) -> Result<Message, RecvTimeoutError> {
        for message in self.messages.try_iter() {
            match &message {
                Message::Request { text, .. } if !text.contains("\"command\"") => {
                    self.looks.push_back(message)
                }
                _ => return Ok(message),
            }
        }
        self.looks.pop_front().map_or_else(|| self.messages.recv_timeout(wait), Ok)
    }
}
