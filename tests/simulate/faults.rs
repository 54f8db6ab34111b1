//! What is wrong with a game, or with the command line, is named.

use serde_json::json;

use super::*;

#[test]
fn what_never_occurs_is_called_out() {
    let home = race(
        "race:add('weather', { id = 'frogs', weight = 1, when = function() return false end, text = 'Frogs' })
        race:add('weather', { id = 'toads', weight = 0, text = 'Toads' })",
    );
    let found = report(&home, "race --games 200 --seed 1");
    for (kind, name) in [
        ("unreached_endings", "eclipse"),
        ("unused_moves", "fly"),
        ("unrolled_tables", "omens"),
        ("unseen_rows", "frogs"),
    ] {
        assert_eq!(callouts(&found, kind)[0]["names"], json!([name]));
    }
    assert_eq!(found["endings"].get("eclipse"), None);
}

#[test]
fn a_game_is_unfinished_at_the_limit() {
    let home = race("");
    let found = report(&home, "race --games 2 --seed 1 --set rounds=5001");
    assert_eq!(
        (&found["unfinished"], &found["moves"], &found["endings"]),
        (&json!(2), &json!(20_000), &json!({}))
    );
    let played = replay(&home, &callouts(&found, "unfinished")[0]["replay"]);
    assert_eq!((&played["ending"], &played["view"]["moves"]), (&Value::Null, &json!(10_000)));
    assert_eq!(report(&home, "race --games 3 --max-moves 9")["unfinished"], 3);
    assert_eq!(report(&home, "race --games 3 --max-moves 10")["unfinished"], 0);
}

#[test]
fn refused_attempts_count_towards_the_limit() {
    let found = report(
        &race("race:on('before_move', function() refuse('Never.') end)"),
        "race --games 3 --max-moves 20",
    );
    assert_eq!((&found["unfinished"], &found["moves"]), (&json!(3), &json!(0)));
}

#[test]
fn errors_are_grouped_and_replay() {
    for (fault, message) in
        [("error('Boom.')", "extra.lua:3: Boom."), ("seen = seen + 1", "The local `seen`")]
    {
        let home = race(&format!(
            "local seen = 0\nrace:on('after_move', function() if roll('d40') == 1 then {fault} end end)"
        ));
        let found = report(&home, "race --games 200 --seed 1");
        let [error] = callouts(&found, "error")[..] else { panic!("{}", found["callouts"]) };
        assert!(error["text"].as_str().unwrap().contains(message), "{error}");
        assert_eq!(error["count"], found["failed"]);
        assert_near(&error["count"], 200.0 * (1.0 - 0.975f64.powi(10)), 18.0);
        assert!(replay(&home, &error["replay"]).to_string().contains(message));
    }
}

#[test]
fn a_run_fails_when_every_game_does() {
    for (extra, message) in [
        ("race:on('start', function() error('Boom.') end)", "Boom."),
        ("race:metric({ id = 'x', value = function() return 0 / 0 end })", "cannot be counted"),
        ("race:metric({ id = 'x', value = function() return 1e200 end })", "The metric x went beyond"),
        ("local n = 0\nrace:metric({ id = 'x', value = function() n = n + 1 end })", "The local `n`"),
        ("race:change('bots', 'steady', { play = function() return 'fly' end })", "Nobody can fly."),
    ] {
        let stderr = simulate(&race(extra), "race --games 20").refused();
        assert!(stderr.contains("Every game failed") && stderr.contains(message), "{stderr}");
    }
}

#[test]
fn a_stuck_game_is_named_with_its_line_and_seed() {
    let home =
        race("race:on('after_move', function()\n  if roll('d50') == 1 then while true do end end\nend)");
    let stderr = simulate(&home, "race --seed 1 --jobs 1").refused();
    for part in ["extra.lua:3", "The mod extra ran too long", "Replay it with: sporran play race --seed "] {
        assert!(stderr.contains(part), "{stderr}");
    }
}

#[test]
fn bad_input_is_refused() {
    let home = race("");
    home.write("broken.lua", "local race = require('race'");
    for (flags, message) in [
        ("rase", "Did you mean \"race\"?"),
        ("race --bot stedy", "Did you mean \"steady\"?"),
        ("race --set round=1", "Did you mean \"rounds\"?"),
        ("race --compare rounds=1,many", "not \"many\""),
        ("race --by runer", "Did you mean \"runner\"?"),
        ("race --mod broken.lua", "broken.lua:1"),
        ("race --compare-mod missing.lua", "missing.lua"),
        ("race --compare-mod mods/race.lua", "mods/race.lua defines the game race"),
        ("race --games 1 --html nowhere/page.html", "cannot write nowhere/page.html"),
    ] {
        let stderr = simulate(&home, flags).refused();
        assert!(stderr.contains(message), "{flags}: {stderr}");
    }
    for flags in [
        "--games 0",
        "--jobs 0",
        "--compare rounds=1",
        "--compare-bot a,a",
        "--compare a=1,2 --compare-bot a,b",
    ] {
        assert_eq!(simulate(&home, &format!("race {flags}")).status, 2, "{flags}");
    }
}
