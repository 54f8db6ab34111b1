use serde_json::{Value, json};

use crate::client::{Client, assert_has, event};
use crate::common::{Home, repo};

fn odds(game: &mut Client, line: &str) -> Value {
    let odds = event(&game.ok(&format!("odds {line}")), "odds");
    assert_eq!(odds["exact"], true, "{odds}");
    odds["outcomes"].clone()
}

fn bands([success, mixed_hold, mixed_discard, failure]: [&str; 4]) -> Value {
    json!({ "success": success, "mixed_hold": mixed_hold, "mixed_discard": mixed_discard, "failure": failure })
}

#[test]
fn a_full_bag_gives_the_reference_fractions() {
    let home = Home::new();
    let mut game = Client::drow(&home, &["--mod", &repo("examples/sing.lua")]);
    let ten = bands(["5/99", "2096077/11763675", "400504547/1192052400", "172980239/397350800"]);
    assert_eq!(odds(&mut game, "mischief"), ten);
    assert_eq!(odds(&mut game, "sing"), ten);
    assert_eq!(
        odds(&mut game, "ash steal"),
        bands(["151/1650", "305743/1120350", "525599003/1192052400", "77350663/397350800"])
    );
    game.ok("gm set holds.Ash.hold 1;next tiles Q");
    assert_eq!(
        odds(&mut game, "charm"),
        bands(["2/25", "817738/3921225", "493203787/1192052400", "50698867/170293200"])
    );
    assert_eq!(
        game.ok("odds")["events"].as_array().unwrap().iter().filter(|event| event["type"] == "odds").count(),
        6
    );
}

#[test]
fn odds_change_neither_the_game_nor_its_coming_draws() {
    let home = Home::new();
    let (mut asked, mut plain) = (Client::drow(&home, &[]), Client::drow(&home, &[]));
    assert_eq!(asked.ok("odds;odds steal;steal"), plain.ok("steal"));
}

const BAG: &str = "game:on('start', function(s) s.bag = sporran.bag({
    { id = 'A', value = 1, count = 2 }, { id = 'B', value = 1 }, { id = 'C', value = 3 }, { id = 'D' } }) end)";

fn odds_of(rule: &str) -> Value {
    let home = Home::new();
    odds(
        &mut Client::toy(&home, &format!("{BAG} game:move({{ id = 'go', run = function(s) {rule} end }})")),
        "go",
    )
}

#[test]
fn a_rule_that_looks_closer_is_still_exact() {
    let by_count = odds_of("outcome('n' .. #s.bag:draw_to(3))");
    assert_eq!(by_count, json!({ "n1": "1/5", "n2": "1/5", "n3": "3/10", "n4": "3/10" }));
    assert_eq!(odds_of("local d = s.bag:draw_to(3) d:ids() outcome('n' .. #d)"), by_count);
    assert_eq!(
        odds_of("outcome('t' .. s.bag:draw():total())"),
        json!({ "t0": "1/5", "t1": "3/5", "t3": "1/5" })
    );
    assert_eq!(
        odds_of("outcome(s.bag:draw():ids()[1])"),
        json!({ "A": "2/5", "B": "1/5", "C": "1/5", "D": "1/5" })
    );
    assert_eq!(
        odds_of("s.bag:draw(2) outcome('h' .. s.bag:highest(1))"),
        json!({ "h1": "2/5", "h3": "3/5" })
    );
    assert_eq!(
        odds_of("s.bag:draw():discard() outcome('b' .. s.bag:count('B'))"),
        json!({ "b0": "1/5", "b1": "4/5" })
    );
    assert_eq!(
        odds_of("s.bag:draw() outcome('n' .. #s.bag:draw_to(3))"),
        odds_of("s.bag:draw():ids() outcome('n' .. #s.bag:draw_to(3))")
    );
    assert_eq!(odds_of("outcome('n' .. #s.bag:draw_to(99))"), json!({ "n5": "1" }));
}

#[test]
fn dice_tables_and_math_random_all_branch() {
    assert_eq!(
        odds_of("bonus(1) outcome(move_roll('2d6') >= 10 and 'hit' or 'miss')"),
        json!({ "hit": "5/18", "miss": "13/18" })
    );
    assert_eq!(
        odds_of("local f = roll_dice('2d6').faces outcome(f[1] == f[2] and 'pair' or 'no')")["pair"],
        "1/6"
    );
    assert_eq!(odds_of("outcome(roll('30d6') > 104 and 'high' or 'low')").as_object().unwrap().len(), 2);
    assert_eq!(
        odds_of("if math.random(4) == 1 then outcome('rare') end"),
        json!({ "rare": "1/4", "(no outcome)": "3/4" })
    );
}

#[test]
fn a_broken_move_does_not_hide_the_odds_of_the_others() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:move({ id = 'bad', run = function() if roll('d20') == 1 then error('boom') end outcome('y') end })
        game:move({ id = 'shut', when = function() error('bang') end, run = function() end })
        game:move({ id = 'good', run = function() outcome(roll('d6') > 4 and 'y' or 'n') end })",
    );
    assert_has(game.text("odds"), &["bad has no odds", "boom", "shut has no odds", "bang"]);
    assert_eq!(event(&game.last, "odds")["outcomes"]["y"], "1/3");
    assert_has(game.refused("odds bad"), &["script_error", "boom"]);
}

#[test]
fn a_command_with_no_outcome_is_said_to_be_no_move() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    for line in ["home", "take", "ash oracle", "ash", "undo"] {
        assert_has(game.refused(&format!("odds {line}")), &["bad_command", "is not a move"]);
    }
    let mut game = Client::toy(&home, "game:command({ id = 'go', run = function() outcome('y') end })");
    assert_eq!(odds(&mut game, "go"), json!({ "y": "1" }));
}

#[test]
fn too_many_branches_are_sampled_and_labelled() {
    let home = Home::new();
    let rule = "game:move({ id = 'go', run = function() outcome(roll('1d6!') > 3 and 'high' or 'low') end })";
    let odds = event(&Client::toy(&home, rule).ok("odds go"), "odds");
    assert_eq!(odds["exact"], false);
    assert_has(odds["text"].to_string(), &["sampled", "95%"]);
    let [low, high] = [0, 1].map(|end| odds["intervals"]["high"][end].as_f64().unwrap());
    let reach = high - low;
    assert!(low - reach < 0.5 && 0.5 < high + reach, "{odds}");
}
