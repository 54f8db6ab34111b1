//! Every save that is written opens, and its undo history gives way first.

use std::rc::Rc;

use proptest::prelude::*;
use serde_json::{Value, json};
use sporran::session::{Config, MemoryStore, Session};

use crate::client::{Client, assert_has, write_toy};
use crate::common::Home;

const SAVED: [&str; 3] = ["toy", "--save", "s.json"];

fn size(home: &Home) -> u64 {
    home.path().join("s.json").metadata().unwrap().len()
}

fn undo_all(game: &mut Client) -> usize {
    (0..).find(|_| game.send("undo")["ok"] == false).unwrap()
}

#[test]
fn moving_a_long_list_along_costs_one_item() {
    let home = Home::new();
    write_toy(
        &home,
        "game:on('start', function(s) s.t = {} for i = 1, 500 do s.t[i] = { name = 'n' .. i, hp = i } end end)
        game:on('view', function(s, view) view.first = s.t[1].hp end)
        game:move({ id = 'go', run = function(s) table.insert(s.t, table.remove(s.t, 1)) end })",
    );
    let mut game = Client::start(&home, &SAVED);
    let (start, empty) = (game.last["view"].clone(), size(&home));
    game.ok("auto 100;save q;load q");
    assert!(size(&home) < empty + 100 * 600, "{empty} grew to {}", size(&home));
    assert_eq!(undo_all(&mut game), 100);
    assert_eq!(game.last["view"], start);
}

#[test]
fn the_oldest_steps_give_way_when_each_rewrites_the_state() {
    let home = Home::new();
    write_toy(
        &home,
        "game:state({ n = 0 }) game:on('view', function(s, view) view.n = s.n end)
        game:move({ id = 'go', run = function(s) s.n = s.n + 1 s.text = (s.n .. ''):rep(500000):sub(1, 500000) end })
        game:move({ id = 'huge', run = function(s) s.text = ('x'):rep(6000000) end })
        game:move({ id = 'wipe', run = function(s) s.text = nil end })",
    );
    let mut game = Client::start(&home, &SAVED);
    game.ok(&["go"; 20].join(";"));
    assert!(size(&home) < 6_000_000, "{}", size(&home));
    drop(game);
    let mut game = Client::start(&home, &SAVED);
    assert_eq!(undo_all(&mut game), 10);
    assert_eq!(game.ok(&["redo"; 10].join(";"))["view"]["n"], 20);
    game.ok("huge;wipe;undo");
    assert_eq!(game.lua("#state.text"), "6000000");
}

fn saved_toy(home: &Home) -> Value {
    write_toy(
        home,
        "game:state({ n = 0 }) game:move({ id = 'go', run = function(s) s.n = s.n + roll('d6') end })",
    );
    Client::start(home, &SAVED).ok("go;go");
    serde_json::from_slice(&std::fs::read(home.path().join("s.json")).unwrap()).unwrap()
}

#[test]
fn damage_to_the_undo_history_costs_only_the_history() {
    let home = Home::new();
    let good = saved_toy(&home);
    let deepen = |level| json!({ "op": "add", "path": "/a".repeat(level), "value": {} });
    let churn = [
        json!({ "op": "add", "path": "/a", "value": vec![0; 100_000] }),
        json!({ "op": "add", "path": "/a/0", "value": 0 }),
    ];
    for (field, damage) in [
        ("snapshot", json!([{ "op": "copy", "from": "", "path": "/a" }])),
        ("snapshot", json!([{ "op": "remove", "path": "/state/nothing" }])),
        ("snapshot", json!([{ "op": "splice", "path": "/declared/0", "count": u64::MAX, "value": [] }])),
        ("snapshot", (1..500).map(deepen).collect()),
        ("snapshot", churn[..1].iter().chain([&churn[1]; 3000]).cloned().collect()),
        ("generator", json!({ "s": [0, 0, 0, 0] })),
    ] {
        let mut damaged = good.clone();
        damaged["timeline"]["undo"][1][field] = damage;
        home.write("s.json", damaged.to_string());
        let mut game = Client::start(&home, &SAVED);
        assert_has(game.refused("undo"), &["bad_save", "undo history"]);
        game.ok("go;undo");
    }
}

#[test]
fn a_hostile_save_is_refused_before_it_can_balloon() {
    let home = Home::new();
    let good = saved_toy(&home);
    for (place, text, cause) in [
        ("/timeline/now/snapshot", "[".repeat(100_000) + &"]".repeat(100_000), "too deeply"),
        ("/timeline/now/snapshot", format!("[{}0]", "{\"\":0},".repeat(1_000_000)), "too many"),
        ("/timeline/now/generator", "{\"s\":[0,0,0,0]}".into(), "zeros"),
        ("/game", format!("\"{}\"", "x".repeat(1_000_000)), "not of toy"),
    ] {
        let mut damaged = good.clone();
        *damaged.pointer_mut(place).unwrap() = json!("HERE");
        home.write("s.json", damaged.to_string().replace("\"HERE\"", &text));
        let message = home.run(&["play", "toy", "--save", "s.json"]).refused();
        assert!(message.contains(cause) && message.len() < 500, "{message:.500}");
    }
    std::fs::File::create(home.path().join("s.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_has(home.run(&["play", "toy", "--save", "s.json"]).refused(), &["over 256 MB"]);
}

fn lua_value() -> impl Strategy<Value = String> {
    let leaf =
        prop::sample::select(vec!["1", "2", "3", "0.5", "'a'", "'b'", "true", "{}"]).prop_map(String::from);
    leaf.prop_recursive(3, 40, 12, |inner| {
        let key = prop::sample::select(vec!["a", "b", "c/d", "~0", "", "$x"]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..12).prop_map(|items| format!("{{{}}}", items.join(","))),
            prop::collection::btree_map(key, inner, 0..4).prop_map(|fields| {
                format!(
                    "{{{}}}",
                    fields.iter().map(|(key, value)| format!("['{key}']={value},")).collect::<String>()
                )
            }),
        ]
    })
}

fn lua_edit() -> impl Strategy<Value = String> {
    (0..5, 0..40, lua_value()).prop_map(|(kind, at, value)| match kind {
        0 => format!("table.insert(state.t, {at} % (#state.t + 1) + 1, {value})"),
        1 => format!("for _ = 0, {at} % 4 do table.remove(state.t, math.min({at} + 1, #state.t)) end"),
        2 => format!("state.t[{at} % (#state.t + 1) + 1] = {value}"),
        3 => format!("table.insert(state.t, table.remove(state.t, 1) or {value})"),
        _ => format!("state.other = {value}"),
    })
}

#[test]
fn undo_and_redo_restore_any_edit_through_a_save() {
    let home = Home::new();
    // The ballast keeps a patch from being dropped for the whole snapshot.
    write_toy(
        &home,
        "game:state({ n = 0, t = { 1, 2, 3, 1, 2, 3, 4, 5, 6, 7, 8, 9 }, ballast = ('x'):rep(9000) })",
    );
    let mut config = Config { seed: Some(1), ..Config::new("toy") };
    config.library.mod_folders.push(home.path().join("mods"));
    let cases = ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(cases, |(commands in prop::collection::vec(prop::collection::vec(lua_edit(), 1..5), 1..8))| {
        let store = Rc::new(MemoryStore::default());
        let snapshot = || serde_json::from_slice::<Value>(&store.save()).unwrap()["timeline"]["now"]["snapshot"].take();
        let (mut session, _) = Session::open_in(config.clone(), store.clone()).unwrap();
        let mut seen = vec![snapshot()];
        for edits in &commands {
            let line = format!("lua state.n = state.n + 1 {}", edits.join(" "));
            prop_assert_eq!(session.send(&line).error, None);
            seen.push(snapshot());
        }
        let (mut session, _) = Session::open_in(config.clone(), store.clone()).unwrap();
        let back = seen.iter().rev().skip(1).map(|snapshot| ("undo", snapshot));
        for (step, expected) in back.chain(seen.iter().skip(1).map(|snapshot| ("redo", snapshot))) {
            prop_assert_eq!(session.send(step).error, None);
            prop_assert_eq!(&snapshot(), expected);
        }
    });
}
