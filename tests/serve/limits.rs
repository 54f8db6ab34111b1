//! What one connection cannot do to the rest.

use serde_json::json;
use tungstenite::Message;

use crate::client::{Host, close_code, socket};
use crate::{code, home};

#[test]
fn a_malformed_request_is_refused_and_play_goes_on() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let mut phone = host.phone();
    for text in ["", "bow", "[1]", "{}", r#"{"command": 3}"#, r#"{"get": "seed"}"#, &"[".repeat(10_000)] {
        phone.socket.send(Message::text(text)).unwrap();
        assert_eq!(code(&phone.read()), "bad_request", "{text}");
    }
    assert_eq!(code(&phone.request(json!({ "command": "bow", "serial": "x" }))), "bad_request");
    assert_eq!(code(&phone.send(&"x".repeat(20_001))), "bad_request");
    phone.ok("join Ash");
}

#[test]
fn a_frame_that_is_too_large_or_not_text_closes_its_socket() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut large, mut binary) = (host.phone(), host.phone());
    // The server may close before all of it is sent, and then its last words can be lost.
    let _ = large.socket.send(Message::text("x".repeat(129 << 10)));
    assert!(matches!(close_code(&mut large.socket), Some(1009) | None));
    binary.socket.send(Message::binary(vec![1])).unwrap();
    assert_eq!(close_code(&mut binary.socket), Some(1003));
    host.join("Ash");
}

#[test]
fn a_full_table_turns_players_away_but_not_the_gm() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let mut phones: Vec<_> = (0..64).map(|_| host.phone()).collect();
    assert_eq!(close_code(&mut socket(&format!("{}socket", host.url)).unwrap()), Some(1013));
    let mut gm = host.gm();
    phones[0].ok("join Ash");
    drop(phones.remove(0));
    gm.hear(r#""here":false"#);
    host.join("Bryn");
}

#[test]
fn a_flood_is_refused_and_the_others_play_on() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut flood, mut ash) = (host.phone(), host.join("Ash"));
    let is_refused = (0..500).any(|_| {
        (0..50).for_each(|_| flood.socket.write(Message::text("{}")).unwrap());
        flood.socket.flush().unwrap();
        let replies = std::iter::repeat_with(|| flood.read()).filter(|frame| frame["ok"] == false).take(50);
        replies.filter(|reply| code(reply) == "too_fast").count() > 0
    });
    assert!(is_refused);
    ash.ok("bow");
}

#[test]
fn a_client_that_stops_reading_holds_up_nobody() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut asleep, mut gm) = (host.join("Ash"), host.gm());
    let note = format!("note {}", "z".repeat(19_000));
    for _ in 0..1200 {
        gm.ok(&note);
    }
    let delivered = std::iter::from_fn(|| asleep.socket.read().ok()).filter(Message::is_text).count();
    assert!(delivered < 1200, "it was never dropped");
    let mut awake = host.again(&asleep);
    assert!(awake.opening.to_string().len() < 2 << 20);
    awake.ok("bow");
}
