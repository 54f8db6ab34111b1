//! HTTP: the page, a QR code and the socket under each link, and nothing anywhere else.
//!
//! The link is the only credential. No cookie is set and no Host or Origin is read, so any proxy can stand in front.

use std::io;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use axum::Router;
use axum::extract::{Path, Query, Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use tokio::sync::Semaphore;

use super::inbox::Message;
use super::links::{Links, fresh_key, is_key};
use super::socket;
use crate::session::Guest;
use crate::web::PAGE;

const MOST_PLAYER_SOCKETS: usize = 64;
/// Counted apart, so that a full table cannot lock the GM out.
const MOST_GM_SOCKETS: usize = 8;
/// Connections that are fetching the page, or have yet to ask for anything. A browser opens six.
const MOST_HTTP_CONNECTIONS: usize = 160;
/// An idle connection is closed after this long too.
const TIME_TO_ASK: Duration = Duration::from_secs(5);
const LONGEST_QR_TEXT: usize = 500;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "private, no-cache"),
];

/// One link.
#[derive(Clone)]
struct Door {
    key: String,
    is_gm: bool,
    room: Arc<Semaphore>,
}

pub struct Site {
    doors: [Door; 2],
    post: mpsc::Sender<Message>,
}

impl Site {
    pub fn new(links: &Links, post: mpsc::Sender<Message>) -> Self {
        let door =
            |key: &str, is_gm, most| Door { key: key.into(), is_gm, room: Arc::new(Semaphore::new(most)) };
        Self {
            doors: [door(&links.players, false, MOST_PLAYER_SOCKETS), door(&links.gm, true, MOST_GM_SOCKETS)],
            post,
        }
    }

    /// Every byte is compared, so that the time taken tells nothing about a key.
    fn door(&self, path: &str) -> Option<&Door> {
        let given = path.split('/').nth(1)?;
        let difference =
            |key: &str| key.bytes().zip(given.bytes()).fold(0, |so_far, (a, b)| so_far | (a ^ b));
        self.doors.iter().find(|door| door.key.len() == given.len() && difference(&door.key) == 0)
    }
}

/// Serves until the listener fails.
pub fn serve(listener: std::net::TcpListener, site: Site) -> io::Error {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let Err(error) = runtime.and_then(|runtime| runtime.block_on(accept(listener, router(site))));
    error
}

async fn accept(listener: std::net::TcpListener, router: Router) -> io::Result<std::convert::Infallible> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let room = Arc::new(Semaphore::new(MOST_HTTP_CONNECTIONS));
    loop {
        let (stream, _) = axum::serve::Listener::accept(&mut listener).await;
        let Ok(place) = room.clone().try_acquire_owned() else { continue };
        // Without this a small frame can wait 40 ms. Play is still right.
        let _ = stream.set_nodelay(true);
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIME_TO_ASK)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()))
            .with_upgrades();
        tokio::spawn(async move {
            let _ = connection.await;
            drop(place);
        });
    }
}

fn router(site: Site) -> Router {
    let site = Arc::new(site);
    Router::new()
        .route("/{key}", get(async |Path(key): Path<String>| Redirect::temporary(&format!("{key}/"))))
        .route("/{key}/", get(async || file("index.html")))
        .route("/{key}/socket", get(upgrade))
        .route("/{key}/qr.svg", get(qr_code))
        .route("/{key}/{*file}", get(async |Path((_, name)): Path<(String, String)>| file(&name)))
        .layer(middleware::from_fn_with_state(site.clone(), admit))
        .with_state(site)
}

async fn admit(State(site): State<Arc<Site>>, mut request: Request, next: Next) -> Response {
    let mut response = match site.door(request.uri().path()) {
        Some(door) => {
            request.extensions_mut().insert(door.clone());
            next.run(request).await
        }
        None => {
            let headers = [(header::CONNECTION, "close")];
            (StatusCode::NOT_FOUND, headers, "There is no table here. Ask your host for the link.\n")
                .into_response()
        }
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn file(name: &str) -> Response {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.iter().find(|(known, _)| *known == name) {
        Some((_, text)) => ([(header::CONTENT_TYPE, kind)], *text).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}

#[derive(Deserialize)]
struct Encoded {
    text: String,
}

async fn qr_code(Query(Encoded { text }): Query<Encoded>) -> Response {
    match (text.len() <= LONGEST_QR_TEXT).then(|| QrCode::new(text)) {
        Some(Ok(code)) => {
            ([(header::CONTENT_TYPE, "image/svg+xml")], code.render::<svg::Color>().build()).into_response()
        }
        _ => StatusCode::URI_TOO_LONG.into_response(),
    }
}

#[derive(Deserialize)]
struct Returning {
    token: Option<String>,
}

async fn upgrade(
    State(site): State<Arc<Site>>,
    axum::Extension(door): axum::Extension<Door>,
    Query(Returning { token }): Query<Returning>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let guest = match door.is_gm {
        true => Guest::Gm,
        false => Guest::Player(token.filter(|token| is_key(token)).unwrap_or_else(fresh_key)),
    };
    socket::open(upgrade, guest, door.room.try_acquire_owned().ok(), site.post.clone())
}
