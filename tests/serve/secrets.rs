//! No frame holds another's secret, whatever anybody does. These drive a table directly, and hand in the time.

use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config as Trials, RngSeed};
use serde_json::{Value, json};
use sporran::session::{Adviser, Config, ConnectionId, Frames, Guest, Seating, Session, Table};

use crate::common::repo;
use crate::{code, told};

const SEED: u64 = 987_654_321;
/// The first three join.
const GUESTS: [&str; 5] = ["Ash", "Bryn", "Cora", "Onlooker", "GM"];
const GM: usize = 4;

/// `*` stands for the sender's own secret.
const LINES: &str = "deal|bow|pilfer|scheme *|scheme|*|*|*|*|1|2|softly|confide|agree|riddle|pry Ash|pry Bryn|pry|stumble|\
    unmask|Ash bow|Bryn pilfer|/skip|/undo|/undo|/redo|/log all|/log|/recap|/sheet|/sheet Ash|/bag|/odds|/odds pilfer|/hint|\
    /help|/help pilfer|/rules|/rules options|/export|/mods|/saves|/save|/table|/table gossip|/roll d6|/next|/next dice 9|\
    /next tiles zqGM|/gm set plot zqGM|/gm remove zqGM|/gm reroll|/gm|/lua state|/lua state.bows = #'zqGM' print(state.plot)|\
    /auto 3|/reload|/timeout|/pause|/claim Ash|/credits|nonsense";

#[derive(Clone, Debug)]
enum Deed {
    Line(&'static str),
    Get(&'static str),
    Reconnect,
    Wait,
}

struct Ball {
    table: Table,
    adviser: Adviser,
    ids: Vec<ConnectionId>,
    now: Duration,
    /// Every frame so far, with the guest that it went to.
    frames: Vec<(usize, String)>,
}

impl Ball {
    fn open() -> Self {
        Self::with(false, false)
    }

    fn with(has_own_views: bool, has_adviser: bool) -> Self {
        let mut config = Config { seed: Some(SEED), ..Config::new("masque") };
        config.library.mods.push(repo("tests/serve/masque.lua").into());
        config.library.mods.extend(has_own_views.then(|| repo("tests/serve/mirror.lua").into()));
        let (session, opening) = Session::open(config).unwrap();
        let mut table = Table::new(session, opening, Seating::default());
        if has_adviser {
            table.defer_queries();
        }
        let mut ball = Self {
            table,
            adviser: Adviser::default(),
            ids: Vec::new(),
            now: Duration::ZERO,
            frames: Vec::new(),
        };
        (0..GUESTS.len()).for_each(|guest| ball.connect(guest));
        (0..3).for_each(|guest| drop(ball.send(guest, &format!("join {}", GUESTS[guest]))));
        ball
    }

    fn connect(&mut self, guest: usize) {
        let who = if guest == GM { Guest::Gm } else { Guest::Player(format!("token{guest}")) };
        let (id, frames) = self.table.connect(who, self.now);
        self.ids.insert(guest, id);
        self.keep(frames);
    }

    fn keep(&mut self, frames: Frames) {
        let guest = |id| self.ids.iter().position(|known| *known == id).unwrap();
        self.frames.extend(frames.into_iter().map(|(id, frame)| (guest(id), frame)));
    }

    fn request(&mut self, guest: usize, mut request: Value) -> Value {
        request["id"] = json!("mine");
        let mut frames = self.table.request(self.ids[guest], &request.to_string(), self.now);
        if let Some(query) = self.table.next_query() {
            frames.extend(self.table.deliver(self.adviser.advise(query), self.now));
        }
        let parsed = frames.iter().map(|(_, frame)| serde_json::from_str::<Value>(frame).unwrap());
        let mut replies: Vec<_> = parsed.filter(|frame| frame["id"] == "mine").collect();
        self.keep(frames);
        assert_eq!(replies.len(), 1, "{request}");
        replies.remove(0)
    }

    fn send(&mut self, guest: usize, line: &str) -> Value {
        self.request(guest, json!({ "command": line }))
    }

    fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
        let frames = self.table.tick(self.now);
        self.keep(frames);
    }

    fn act(&mut self, guest: usize, deed: &Deed) {
        let session = self.table.session();
        // What is typed in the open, or in answer to an open riddle, is no secret.
        let is_open =
            !session.has_secret() || session.question().is_some_and(|question| question.id == "riddle");
        let is_for_other =
            guest == GM && (session.question().is_some() || matches!(deed, Deed::Line("scheme *")));
        let own = if is_open || is_for_other { "plain".into() } else { format!("zq{}", GUESTS[guest]) };
        match deed {
            Deed::Line(line) if is_open && line.contains("zq") => {}
            // Going back past a join would give the seats other owners.
            Deed::Line("/undo") if self.send(GM, "/credits")["table"]["undo"] == "join Cora" => {}
            Deed::Line(line) => drop(self.send(guest, &line.replace('*', &own))),
            Deed::Get(what) => drop(self.request(guest, json!({ "get": what }))),
            Deed::Wait => self.wait(45),
            Deed::Reconnect => {
                let frames = self.table.disconnect(self.ids[guest], self.now);
                self.keep(frames);
                self.ids.remove(guest);
                self.connect(guest);
            }
        }
    }
}

fn deeds() -> impl Strategy<Value = Vec<(usize, Deed)>> {
    let deed = prop_oneof![
        20 => select(LINES.split('|').collect::<Vec<_>>()).prop_map(Deed::Line),
        3 => select(vec!["panel", "chances", "story", "journal", "completions"]).prop_map(Deed::Get),
        1 => Just(Deed::Reconnect),
        1 => Just(Deed::Wait),
    ];
    prop::collection::vec((select(vec![0, 1, 2, 3, GM, GM]), deed), 20..120)
}

proptest! {
    #![proptest_config(Trials { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Trials::default() })]

    #[test]
    fn no_frame_holds_anothers_secret(deeds in deeds(), has_own_views: bool, has_adviser: bool) {
        let mut ball = Ball::with(has_own_views, has_adviser);
        ball.send(0, "deal");
        deeds.iter().for_each(|(guest, deed)| ball.act(*guest, deed));
        for guest in 0..GM {
            [Deed::Reconnect, Deed::Line("/log all"), Deed::Get("journal"), Deed::Get("panel")].iter().for_each(|deed| ball.act(guest, deed));
        }
        prop_assert!(ball.frames.iter().any(|(guest, frame)| *guest == 1 && frame.contains("zqBryn")));
        for (guest, frame) in ball.frames.iter().filter(|(guest, _)| *guest != GM) {
            let others = frame.replace(&format!("zq{}", GUESTS[*guest]), "").replace(&format!("token{guest}"), "");
            for secret in ["zq", "token0", "token1", "token2", "masque.lua", &SEED.to_string()] {
                prop_assert!(!others.contains(secret), "{} was sent {secret}: {frame}", GUESTS[*guest]);
            }
        }
    }
}

#[test]
fn a_secret_move_shows_neither_its_giver_nor_its_question() {
    let mut ball = Ball::open();
    ball.send(0, "deal");
    ball.frames.clear();
    for line in ["pilfer", "scheme", "a plan", "softly"] {
        assert_eq!(ball.send(0, line)["ok"], true);
    }
    for (_, frame) in ball.frames.iter().filter(|(guest, _)| *guest == 1) {
        let mut frame: Value = serde_json::from_str(frame).unwrap();
        frame["table"]["people"].take();
        assert!(
            ["Ash", "pilfer", "scheme", "plan"].iter().all(|word| !frame.to_string().contains(word)),
            "{frame}"
        );
    }
}

#[test]
fn the_clock_is_shared_and_only_the_gm_stops_it() {
    let mut ball = Ball::open();
    ball.send(0, "riddle");
    ball.wait(20);
    assert_eq!(ball.table.deadline(), Some(Duration::from_secs(60)));
    assert_eq!(code(&ball.send(1, "/pause")), "not_allowed");
    assert_eq!(
        ball.send(GM, "/pause")["table"]["clock"],
        json!({ "seconds": 60.0, "left": 40.0, "paused": true })
    );
    ball.wait(500);
    assert_eq!(ball.table.deadline(), None);
    ball.send(GM, "/pause");
    ball.wait(39);
    assert_eq!(ball.send(2, "/help")["table"]["clock"]["left"], 1.0);
    ball.wait(1);
    assert_eq!(
        told(&serde_json::from_str(&ball.frames.last().unwrap().1).unwrap()),
        "The riddle ends: timeout."
    );
    assert_eq!(ball.send(0, "riddle")["table"]["clock"]["left"], 60.0);
}

#[test]
fn the_gm_answers_for_somebody_who_has_wandered_off() {
    let mut ball = Ball::open();
    ball.send(0, "agree");
    let reply = ball.request(GM, json!({ "command": "jig", "for": "Cora" }));
    assert_eq!(reply["question"]["who"], json!(["Ash", "Bryn"]));
    assert_eq!(ball.send(GM, "jig")["question"]["who"], json!(["Bryn"]));
    assert_eq!(told(&ball.send(1, "jig")), "They dance a jig.");
}

#[test]
fn a_move_does_not_wait_for_odds_and_old_chances_are_dropped() {
    let mut ball = Ball::with(false, true);
    let (ash, bryn, now) = (ball.ids[0], ball.ids[1], ball.now);
    assert!(ball.table.request(ash, r#"{"command": "odds bow"}"#, now).is_empty());
    assert!(ball.table.request(bryn, r#"{"get": "chances"}"#, now).is_empty());
    let query = ball.table.next_query().unwrap();
    assert!(told(&ball.send(2, "bow")).contains("Cora bows."));
    let frames = ball.table.deliver(ball.adviser.advise(query), now);
    assert!(frames[0].0 == ash && frames[0].1.contains(r#""stiff":"2/3""#));
    assert!(frames[1].0 == bryn && frames[1].1.contains(r#""moves":{}"#));
    assert!(ball.table.next_query().is_none());
}
