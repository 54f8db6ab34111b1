//! One WebSocket, and the limits that keep it from troubling the others.

use std::sync::mpsc::Sender;
use std::time::Duration;

use axum::extract::ws::{self, CloseFrame, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::time::{Instant, interval_at, timeout};

use super::inbox::Message;
use crate::session::{ConnectionId, Guest};

/// Room for the longest command, even if JSON writes each of its bytes as six.
const LARGEST_FRAME: usize = 128 << 10;
/// A client that falls this many frames behind is dropped. It gets the story when it comes back.
const MOST_FRAMES_BEHIND: usize = 512;
const REQUESTS_A_SECOND: f64 = 100.0;
const LARGEST_BURST: f64 = 1000.0;
const TIME_BETWEEN_PINGS: Duration = Duration::from_secs(20);
const LONGEST_SILENCE: Duration = Duration::from_secs(90);
const TIME_TO_SEND: Duration = Duration::from_secs(30);
const TIME_TO_CLOSE: Duration = Duration::from_secs(1);

/// The code and the words with which a socket is closed.
type Farewell = (u16, &'static str);

const GONE: Farewell = (close_code::NORMAL, "");
const FULL: Farewell = (close_code::AGAIN, "The table is full.");
const TOO_SLOW: Farewell = (close_code::AGAIN, "This connection fell too far behind.");
const TOO_FAST: Farewell = (close_code::POLICY, "Too many requests.");
const NOT_TEXT: Farewell = (close_code::UNSUPPORTED, "Requests are text frames.");
const UNREADABLE: Farewell = (close_code::SIZE, "A frame is UTF-8 text of at most 128 KiB.");

/// With no `place`, the table is full.
pub fn open(
    upgrade: WebSocketUpgrade,
    guest: Guest,
    place: Option<OwnedSemaphorePermit>,
    post: Sender<Message>,
) -> Response {
    let upgrade =
        upgrade.max_message_size(LARGEST_FRAME).max_frame_size(LARGEST_FRAME).read_buffer_size(4 << 10);
    upgrade.on_upgrade(async move |mut socket| {
        let (code, reason) = if place.is_some() { attend(&mut socket, guest, &post).await } else { FULL };
        drop(place);
        let farewell = ws::Message::Close(Some(CloseFrame { code, reason: reason.into() }));
        let _ = timeout(TIME_TO_CLOSE, socket.send(farewell)).await;
    })
}

async fn attend(socket: &mut WebSocket, guest: Guest, post: &Sender<Message>) -> Farewell {
    let allowance = (guest != Guest::Gm).then(Allowance::full);
    let ((line, frames), (seated, id)) = (mpsc::channel(MOST_FRAMES_BEHIND), oneshot::channel());
    // Nothing can be posted once the game's thread has gone, and then the process is ending.
    let _ = post.send(Message::Connect { guest, line, seated });
    let Ok(id) = id.await else { return GONE };
    let farewell = relay(socket, id, frames, allowance, post).await;
    let _ = post.send(Message::Disconnect(id));
    farewell
}

async fn relay(
    socket: &mut WebSocket,
    id: ConnectionId,
    mut frames: mpsc::Receiver<String>,
    mut allowance: Option<Allowance>,
    post: &Sender<Message>,
) -> Farewell {
    let (mut heard, mut turn) = (Instant::now(), None::<oneshot::Receiver<()>>);
    let mut pings = interval_at(heard + TIME_BETWEEN_PINGS, TIME_BETWEEN_PINGS);
    loop {
        let is_waiting = turn.is_some();
        let outgoing = tokio::select! {
            biased;
            frame = frames.recv() => match frame {
                Some(frame) => ws::Message::text(frame),
                None => return TOO_SLOW,
            },
            _ = async { turn.as_mut()?.await.ok() }, if is_waiting => {
                turn = None;
                continue;
            }
            incoming = socket.recv(), if !is_waiting => {
                heard = Instant::now();
                match incoming {
                    Some(Ok(ws::Message::Text(text))) => {
                        let left = allowance.as_mut().map_or(0.0, Allowance::spend);
                        if left < -LARGEST_BURST {
                            return TOO_FAST;
                        }
                        let (_turn, taken) = oneshot::channel();
                        let (text, is_too_fast) = (text.as_str().into(), left < 0.0);
                        let _ = post.send(Message::Request { from: id, text, is_too_fast, _turn });
                        turn = Some(taken);
                    }
                    Some(Ok(ws::Message::Binary(_))) => return NOT_TEXT,
                    // A close is answered by reading on.
                    Some(Ok(_)) => {}
                    Some(Err(_)) => return UNREADABLE,
                    None => return GONE,
                }
                continue;
            }
            _ = pings.tick() => match heard.elapsed() > LONGEST_SILENCE {
                true => return TOO_SLOW,
                false => ws::Message::Ping(Default::default()),
            },
        };
        if !matches!(timeout(TIME_TO_SEND, socket.send(outgoing)).await, Ok(Ok(()))) {
            return TOO_SLOW;
        }
    }
}

/// How many more requests a player may make at once. It fills again with time.
struct Allowance {
    left: f64,
    counted: Instant,
}

impl Allowance {
    fn full() -> Self {
        Self { left: LARGEST_BURST, counted: Instant::now() }
    }

    /// What is left after one more request. Below 0, that request was too many.
    fn spend(&mut self) -> f64 {
        let earned =
            std::mem::replace(&mut self.counted, Instant::now()).elapsed().as_secs_f64() * REQUESTS_A_SECOND;
        self.left = (self.left + earned).min(LARGEST_BURST) - 1.0;
        self.left
    }
}
