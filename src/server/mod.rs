//! Hosts a [`Table`] for browsers: sockets, links, limits and timers. What a frame says is the table's business.
//!
//! The game runs on the thread that calls [`Server::run`]. One more thread serves every socket, and another
//! works out odds, so that neither can hold up a move.

mod address;
mod inbox;
mod links;
mod routes;
mod socket;

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;

use self::inbox::{Inbox, Line, Message};
use self::links::Links;
use crate::session::{Adviser, ConnectionId, Frames, Invite, Query, Refusal, Reply, Session, Table};

/// Tried first, so that a tunnel or a firewall can be set up once.
const USUAL_PORT: u16 = 7426;
/// Lua's C code recurses, and the main thread has this much.
const STACK_BYTES: usize = 8 << 20;

/// Where to listen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Listen {
    /// With none or 0: the port that this save had before, or else a free one.
    pub port: Option<u16>,
    /// Whether other machines can connect.
    pub lan: bool,
}

/// What the host may want to hear while the table runs.
pub enum News<'a> {
    /// The game has been saved for the first time, in this file.
    Saved(&'a Path),
    /// The links and seats could not be stored. Play goes on, and it is tried again.
    SeatsNotKept(&'a io::Error),
}

/// A table that is listening, and has yet to take its first guest.
pub struct Server {
    listener: TcpListener,
    hosts: Vec<IpAddr>,
    links: Links,
    has_moved: bool,
    table: Table,
}

impl Server {
    /// Takes a port. A resumed game gets back the links and seats that are kept beside its save.
    pub fn open(session: Session, opening: Reply, listen: Listen) -> anyhow::Result<Self> {
        let (mut links, seating) = Links::of(&session)?;
        let (ip, hosts) = match listen.lan {
            true => (Ipv4Addr::UNSPECIFIED, address::on_the_lan()?),
            false => (Ipv4Addr::LOCALHOST, vec![Ipv4Addr::LOCALHOST.into()]),
        };
        let bind = |port| TcpListener::bind((ip, port));
        let listener = match listen.port {
            Some(port @ 1..) => bind(port)
                .with_context(|| format!("port {port} cannot be used (`--port 0` takes a free one)"))?,
            any => bind(links.port.or(any).unwrap_or(USUAL_PORT)).or_else(|_| bind(0))?,
        };
        let port = listener.local_addr()?.port();
        let has_moved = links.port.replace(port).is_some_and(|before| before != port);
        let mut server =
            Self { listener, hosts, links, has_moved, table: Table::new(session, opening, seating) };
        server.table.invite =
            Some(Invite { url: server.url(), path: format!("../{}/", server.links.players) });
        server.links.keep(&server.table).context("the links cannot be kept beside the save")?;
        Ok(server)
    }

    fn link(&self, host: IpAddr, key: &str) -> String {
        format!("http://{host}:{}/{key}/", self.links.port.unwrap_or_default())
    }

    /// The players' link.
    pub fn url(&self) -> String {
        self.link(self.hosts[0], &self.links.players)
    }

    /// The players' link on each of this machine's other networks.
    pub fn other_urls(&self) -> Vec<String> {
        self.hosts[1..].iter().map(|host| self.link(*host, &self.links.players)).collect()
    }

    /// The GM's link.
    pub fn gm_url(&self) -> String {
        self.link(self.hosts[0], &self.links.gm)
    }

    /// Whether the port differs from last time, and so the links do.
    pub fn has_moved(&self) -> bool {
        self.has_moved
    }

    /// Plays until the process ends. It returns only if the network fails.
    pub fn run(self, mut tell: impl FnMut(News)) -> anyhow::Result<()> {
        let Self { listener, mut links, mut table, .. } = self;
        let (post, mut inbox) = Inbox::open();
        let advise = start_adviser(post.clone())?;
        table.defer_queries();
        let site = routes::Site::new(&links, post.clone());
        thread::Builder::new().name("sockets".into()).spawn(move || {
            let _ = post.send(Message::Failed(routes::serve(listener, site)));
        })?;
        let (started, mut lines) = (Instant::now(), HashMap::new());
        let (mut is_saved, mut were_seats_kept) = (table.session().save_path().is_some(), true);
        table.session().save_in_background();
        loop {
            let wait =
                table.deadline().map_or(Duration::MAX, |deadline| deadline.saturating_sub(started.elapsed()));
            let frames = match inbox.next(wait) {
                Ok(message) => take(&mut table, &mut lines, message, started.elapsed())?,
                Err(RecvTimeoutError::Timeout) => table.tick(started.elapsed()),
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            // Nobody is told of a seat that a crash could still take away.
            let failure = links.keep(&table).err();
            if let Some(error) = failure.as_ref().filter(|_| were_seats_kept) {
                tell(News::SeatsNotKept(error));
            }
            were_seats_kept = failure.is_none();
            for (to, frame) in frames {
                if lines.get(&to).is_some_and(|line: &Line| line.try_send(frame).is_err()) {
                    lines.remove(&to);
                }
            }
            if let Some(query) = table.next_query() {
                advise.send(query).ok().context("the thread that works out odds has stopped")?;
            }
            if let Some(path) = table.session().save_path().filter(|_| !is_saved) {
                is_saved = true;
                table.session().save_in_background();
                tell(News::Saved(path));
            }
        }
    }
}

fn take(
    table: &mut Table,
    lines: &mut HashMap<ConnectionId, Line>,
    message: Message,
    now: Duration,
) -> io::Result<Frames> {
    Ok(match message {
        Message::Connect { guest, line, seated } => {
            let (id, mut frames) = table.connect(guest, now);
            match seated.send(id) {
                Ok(()) => drop(lines.insert(id, line)),
                Err(id) => frames.extend(table.disconnect(id, now)),
            }
            frames
        }
        Message::Request { from, text, is_too_fast: false, .. } => table.request(from, &text, now),
        Message::Request { from, text, .. } => table.refuse(
            from,
            &text,
            Refusal::new("too_fast", "That is too many requests. Wait a moment."),
            now,
        ),
        Message::Disconnect(id) => {
            lines.remove(&id);
            table.disconnect(id, now)
        }
        Message::Advice(advice) => table.deliver(*advice, now),
        Message::Failed(error) => return Err(error),
    })
}

fn start_adviser(post: mpsc::Sender<Message>) -> io::Result<mpsc::Sender<Query>> {
    let (advise, queries) = mpsc::channel();
    thread::Builder::new().name("odds".into()).stack_size(STACK_BYTES).spawn(move || {
        let mut adviser = Adviser::default();
        queries.iter().try_for_each(|query| post.send(Message::Advice(adviser.advise(query).into())).ok());
    })?;
    Ok(advise)
}
