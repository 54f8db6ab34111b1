//! String patterns: the same results as Lua's own, and none that can hold up a game.

use crate::client::{Client, assert_has};
use crate::common::Home;

const CASES: &str = include_str!("patterns.lua");
const CASES_PER_SEED: usize = 500;

/// `SPORRAN_PATTERN_SEEDS` asks for a longer run.
#[test]
fn generated_patterns_give_what_lua_gives() {
    let seeds = std::env::var("SPORRAN_PATTERN_SEEDS").map_or(60, |seeds| seeds.parse().unwrap());
    let (home, lua) = (Home::new(), mlua::Lua::new());
    let oracle: mlua::Function = lua.load(CASES).eval().unwrap();
    let source = format!(
        "local cases = (function() {CASES} end)()
        game:state({{ seed = 0 }})
        game:command({{ id = 'go', run = function(s) s.seed = s.seed + 1 say('{{}}', cases(s.seed, {CASES_PER_SEED})) end }})"
    );
    let (mut game, mut seen) = (Client::toy(&home, &source), String::new());
    for seed in 1..=seeds {
        let (expected, given) = (oracle.call::<String>((seed, CASES_PER_SEED)).unwrap(), game.text("go"));
        assert_eq!(given.lines().count(), CASES_PER_SEED);
        expected.lines().zip(given.lines()).for_each(|(expected, given)| assert_eq!(given, expected));
        if seed <= 60 {
            seen += &given;
        }
    }
    let errors = [
        "ends with '%'",
        "missing ']'",
        "missing arguments to '%b'",
        "missing '[' after '%f'",
        "invalid capture index",
        "invalid pattern capture",
        "unfinished capture",
        "too many captures",
        "pattern too complex",
        "invalid use of '%'",
        "invalid replacement value",
        "string/function/table expected",
    ];
    assert_eq!(errors.iter().find(|error| !seen.contains(**error)), None, "no case gave this error");
}

fn assert_stopped(code: &str, why: &str) {
    let home = Home::new();
    let source = format!(
        "game:state({{ n = 0 }}) game:command({{ id = 'up', run = function(s) s.n = s.n + 1 end }})
        game:command({{ id = 'go', run = function(s) s.n = 9 pcall(function() return ({code}) end) end }})"
    );
    let mut game = Client::toy(&home, &source);
    assert_has(game.refused("go"), &["toy.lua:3", why]);
    assert_eq!(game.ok("up")["view"]["n"], 1);
}

#[test]
fn a_slow_trim_is_stopped_and_play_goes_on() {
    assert_stopped("('a' .. (' '):rep(80000) .. 'b'):match('^%s*(.-)%s*$')", "too long");
}

#[test]
fn every_kind_of_slow_search_is_stopped() {
    let slow = [
        "('a'):rep(5000):find(('a*'):rep(20) .. 'b')",
        "('a'):rep(5000):gmatch(('a-'):rep(20) .. 'b')()",
        "('('):rep(1e6):gsub('%b()', '')",
        "('a'):rep(1e7):find(('a'):rep(5e6) .. 'b', 1, true)",
        "('a'):rep(1e7):match('[' .. ('b'):rep(1e6) .. 'a]*')",
        "('a'):rep(1e7):match('(.*)%1b')",
        "('a'):rep(1e6):gsub('', ('%0'):rep(1e6))",
    ];
    std::thread::scope(|scope| slow.map(|code| scope.spawn(move || assert_stopped(code, "too long"))).len());
}

#[test]
fn what_gsub_builds_counts_as_memory() {
    assert_stopped("('a'):rep(1000):gsub('.', ('b'):rep(1e6))", "too much memory");
}

#[test]
fn a_malformed_pattern_names_its_line() {
    let home = Home::new();
    let mut game = Client::toy(&home, "game:command({ id = 'go', run = function()\n('a'):find('[a') end })");
    assert_has(game.refused("go"), &["toy.lua:3", "missing ']'"]);
}
