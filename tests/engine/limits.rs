//! Each limit in the manual is true, and no mod makes the host take much more than Lua may. All of it runs
//! under a cap on memory and on processor time.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::client::{assert_has, text, write_toy};
use crate::common::Home;

const HELPERS: &str = "local function big(bytes, with) return (with or 'x'):rep(1000):rep(bytes // 1000) end \
    local function many(count, item) local t = {} for i = 1, count do t[i] = item or i end return t end \
    local function nest(depth, key) local t = {} for _ = 2, depth do t = { [key] = t } end return t end \
    local function spin() while true do end end \
    game:command({ id = 'fine', run = function() end })";

/// The replies to `lines`, or else what stopped the game from opening.
fn capped(home: &Home, lines: &[&str]) -> Result<Vec<Value>, String> {
    let requests: String = lines.iter().map(|line| format!("{}\n", json!({ "command": line }))).collect();
    let output = Command::new("sh")
        .args([
            "-c",
            "ulimit -v 1500000 && ulimit -t 100 && exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_sporran"),
        ])
        .args(["play", "toy", "--json", "--save", "s.json"])
        .current_dir(home.path())
        .env("SPORRAN_HOME", home.path().join("data"))
        .stdin(std::fs::File::open(home.write("requests", requests)).unwrap())
        .stdout(Stdio::piped())
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&output.stderr).into_owned();
    let replies = output.stdout.split(|byte| *byte == b'\n').skip(1).flat_map(serde_json::from_slice);
    match output.status.code() {
        Some(0) => Ok(replies.collect()),
        Some(1) => Err(errors),
        _ => panic!("the process died: {} {errors:.300}", output.status),
    }
}

/// Why the rules or their move `go` were refused. If they were not, their save opens again.
fn refusal(loading: &str, rule: &str) -> Option<String> {
    let home = Home::new();
    write_toy(
        &home,
        &format!("{HELPERS} {loading}\ngame:move({{ id = 'go', run = function(s) {rule} end }})"),
    );
    home.write("mods/toy.txt", "aaaa\n");
    let replies = match capped(&home, &["go", "fine"]) {
        Ok(replies) => replies,
        Err(message) => return Some(message),
    };
    assert_eq!(replies[1]["error"], Value::Null, "{rule}");
    let refusal = replies[0]["error"]["message"].as_str().map(String::from);
    if refusal.is_none() {
        assert_eq!(capped(&home, &[]), Ok(Vec::new()), "{rule}");
    }
    refusal
}

/// `N` in the sources stands for a size.
#[track_caller]
fn assert_limit(loading: &str, rule: &str, (works, refused): (u64, u64), cause: &str) {
    let at =
        |size: u64| refusal(&loading.replace('N', &size.to_string()), &rule.replace('N', &size.to_string()));
    assert_eq!(at(works), None, "{loading}{rule}");
    assert_has(at(refused).unwrap_or(format!("{loading}{rule} works at {refused}")), &[cause]);
}

#[track_caller]
fn assert_stopped(loading: &str, rule: &str, cause: &str) {
    assert_has(refusal(loading, rule).unwrap_or(format!("{loading}{rule} works")), &[cause]);
}

#[test]
fn the_limits_on_memory_and_talk_are_true() {
    assert_limit(
        "",
        "local t, mb = {}, big(1 << 20) for i = 1, N do t[i] = mb .. i end",
        (245, 257),
        "memory",
    );
    assert_limit("", "for _ = 1, N do say('a') end", (10_000, 10_001), "10000 things");
    assert_limit("", "say(big(N))", (8_388_000, 8_389_000), "8 MB");
    assert_limit("", "local _ = ('x'):rep(1024):rep(N)", (65_536, 65_537), "64 MB");
    assert_limit("", "table.move({}, 1, N, 1)", (1 << 22, (1 << 22) + 1), "at most");
    assert_limit("", "sporran.lexicon():contains(('x'):rep(1024):rep(N))", (16_384, 16_385), "too long");
}

#[test]
fn the_limits_on_a_state_are_true() {
    assert_limit("", "s.t = many(N)", (499_999, 500_100), "too large");
    assert_limit("", "s.t = { big(N) }", (16_777_000, 16_778_000), "too large");
    let ledgers = "s.t = {} for i = 1, N do s.t[i] = sporran.ledger() s.t[i]:grant('a', 'b', 1) end";
    assert_stopped("", &ledgers.replace('N', "100001"), "too large");
    for rule in ["s.t = nest(45, 0)", "s.t = nest(5000, 'a')", "s.t = { big(3000000, '\\255') }"] {
        assert_eq!(refusal("", rule), None, "{rule}");
    }
}

#[test]
fn the_limits_on_a_view_are_true() {
    let view =
        |value| format!("game:on('view', function(s, view) if s.is_big then view.t = {value} end end)");
    assert_limit(&view("many(N, 'a')"), "s.is_big = true", (999_990, 1_000_000), "too large");
    assert_limit(&view("nest(N, 'a')"), "s.is_big = true", (31, 32), "too deep");
}

#[test]
fn the_limits_on_bags_and_ledgers_are_true() {
    assert_limit("", "s.b = sporran.bag({ { id = 'A', count = N } })", (100_000, 100_001), "at most");
    assert_limit("", "s.b = sporran.bag(many(N))", (10_000, 10_001), "at most");
    assert_limit("", "s.b = sporran.bag({ ('x'):rep(N) })", (200, 201), "short id");
    assert_limit(
        "",
        "s.l = sporran.ledger() for i = 1, N do s.l:grant(('a'):rep(i % 100) .. i, 'b', 1) end",
        (10_000, 10_001),
        "10000",
    );
    assert_limit("", "sporran.ledger():grant('a', ('x'):rep(N), 1)", (200, 201), "200 bytes");
    assert_limit(
        "",
        "for _ = 1, N do sporran.bag({ { id = 'A', count = 100000 } }) end",
        (99, 101),
        "too much memory",
    );
}

#[test]
fn the_limits_on_loading_are_true() {
    let args = "local args = {} for i = 1, N do args[i] = { id = 'a' .. i, kind = 'word' } end
        game:command({ id = 'x', args = args, run = print })";
    assert_limit(args, "", (5, 6), "5");
    assert_limit(
        "for _ = 1, N do sporran.lexicon({ file = 'toy.txt', tiles = { 'A' } }) end",
        "",
        (20, 21),
        "20",
    );
    let faces = "local t = { 'A' } for i = 2, N do t[i] = utf8.char(0x4e00 + i) end sporran.lexicon({ file = 'toy.txt', tiles = t })";
    assert_limit(faces, "", (64, 65), "64");
    for (bytes, is_refused) in [(20_000_000, false), (20_000_001, true)] {
        let (home, game) = (Home::new(), "sporran.game({ id = 'toy' }) --");
        home.write("mods/toy.lua", game.to_owned() + &"x".repeat(bytes - game.len()));
        assert_eq!(capped(&home, &[]).is_err_and(|message| message.contains("20 MB")), is_refused);
    }
}

#[test]
fn a_line_has_at_most_20000_bytes() {
    let home = Home::new();
    write_toy(&home, "");
    let replies = capped(
        &home,
        &[19_995, 19_996].map(|bytes| format!("note {}", "\"".repeat(bytes))).each_ref().map(|line| &**line),
    );
    assert_eq!(replies.unwrap().iter().map(|reply| reply["ok"] == true).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn one_long_text_many_times_over_is_not_copied_each_time() {
    let list = "many(1000, big(10000000))";
    for (loading, rule) in [
        ("", "sporran.bag({ 'A' }):discard(LIST)"),
        ("", "sporran.lexicon():words(LIST)"),
        ("", "sporran.lexicon():words(big(15000000))"),
        ("", "say('{}', LIST)"),
        ("", "roll('d6', big(60000000, '\\1'))"),
        ("", "local _ = big(30000000):match(('('):rep(32) .. '.*' .. (')'):rep(32))"),
        ("game:table({ id = 't', { text = 'a', roll_on = LIST } })", ""),
        (
            "local row = { text = 'a' } for i, text in ipairs(LIST) do row['f' .. i] = text end game:table({ id = 't', row })",
            "",
        ),
        ("sporran.lexicon({ file = 'toy.lua', tiles = LIST })", ""),
    ] {
        assert_stopped(&loading.replace("LIST", list), &rule.replace("LIST", list), "too much memory");
    }
    assert_stopped(
        "game:on('view', function(s, view) view.t = many(1000, { [big(10000000)] = 1 }) end)",
        "",
        "too long",
    );
    let entries = format!(
        "local l = {{ id = 'l' }} for i, text in ipairs({list}) do l[i] = {{ id = 'e' .. i, text = text }} end game:list(l)"
    );
    assert_eq!(refusal(&entries, "s.t = { table.unpack(game:get('l')) }"), None);
    let audience = "s.t = {} for i = 1, 5000 do s.t[i] = { name = ('x'):rep(190) .. i } end
        only_for(s.t, function() for _ = 1, 9000 do say('a') end end)";
    assert_stopped("", audience, "8 MB");
}

#[test]
fn no_loop_hides_inside_one_instruction() {
    let endless = "setmetatable({}, { __len = function() return 1 << 60 end })";
    let rules = [
        format!("table.insert({endless}, 1, 0)"),
        "table.concat(setmetatable({}, { __index = table.concat }), '', 1, 1 << 60)".into(),
        "local t = {} for i = 61, 0, -1 do t[1 << i] = 1 end for i = 3, 9 do t[i] = 1 end table.remove(t, 1) spin()".into(),
        "local t = {} setmetatable(t, { __call = t })()".into(),
        "local a, b = big(60000000, '\\0'), big(60000000, '\\0') while a <= b do end".into(),
    ];
    std::thread::scope(|scope| {
        for rule in &rules {
            scope.spawn(move || assert_stopped("", rule, "ran too long"));
        }
    });
    assert_eq!(refusal("", "local word = big(200000, 'a') sporran.lexicon():spell(word, word)"), None);
}

#[test]
fn recursion_through_the_host_is_an_error() {
    for rule in [
        "local function f() return (('a'):gsub('a', f)) end f()",
        "local function f() sporran.bag({ setmetatable({}, { __index = f }) }) end f()",
        "local function f() sporran.lexicon():words('abcd', setmetatable({}, { __index = f })) end f()",
        "say('{}', setmetatable({}, { __tostring = function(t) return tostring(t) end }))",
    ] {
        assert_stopped("", rule, "overflow");
        // A playtest runs on other threads, whose stacks are smaller.
        let home = Home::new();
        write_toy(
            &home,
            &format!(
                "game:move({{ id = 'go', run = function() {} end }})",
                rule.replace("say('{}', ", "tostring(")
            ),
        );
        let output = home.run(&["simulate", "toy", "--games", "4", "--jobs", "2"]);
        assert_has(output.stdout + &output.stderr, &["overflow"]);
    }
}

#[test]
fn auto_stops_before_it_has_said_too_much() {
    let home = Home::new();
    write_toy(&home, "game:move({ id = 'go', run = function() for _ = 1, 9000 do say('a') end end })");
    let replies = capped(&home, &["auto all"]).unwrap();
    assert_has(text(&replies[0]), &["enough at one go"]);
}

#[test]
fn a_sheet_that_fails_does_not_keep_a_save_from_loading() {
    let home = Home::new();
    write_toy(&home, "game:on('sheet', function() error('No sheet.') end)");
    assert_has(text(&capped(&home, &["save q", "load q"]).unwrap()[1]), &["Loaded q", "No sheet."]);
}
