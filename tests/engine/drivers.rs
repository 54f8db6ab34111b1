//! Small games on which play, odds and playtests once disagreed.

use serde_json::{Value, json};

use crate::client::{Client, assert_has, event, text, write_toy};
use crate::common::{Home, repo};

fn fault(name: &str) -> String {
    repo(&format!("tests/engine/faults/{name}.lua"))
}

fn playtest(home: &Home, args: &[&str]) -> Value {
    let stdout = home.run(&[&["simulate", "--json", "--seed", "1"], args].concat()).stdout;
    serde_json::from_str(&stdout).unwrap()
}

/// The number of the line that holds `part`.
fn line_of(path: &str, part: &str) -> usize {
    1 + std::fs::read_to_string(path).unwrap().lines().position(|line| line.contains(part)).unwrap()
}

#[test]
fn every_driver_gives_the_same_ending() {
    for (name, ending) in [("constant", "yes"), ("start_bonus", "no"), ("count_part", "yes")] {
        let (home, path) = (Home::new(), fault(name));
        let mut game = Client::start(&home, &["g", "--mod", &path]);
        assert_eq!(event(&game.ok("odds go"), "odds")["outcomes"], json!({ ending: "1" }), "{name}");
        assert_eq!(game.ok("go")["ending"], ending, "{name}");
        assert_eq!(
            playtest(&home, &["g", "--mod", &path, "--games", "600"])["endings"],
            json!({ ending: 600 })
        );
    }
}

#[test]
fn every_driver_names_the_line_of_what_is_forbidden() {
    for (name, part, cause) in [
        ("aloud", "state.n = state.n + 3", "may only look"),
        ("when", "s.n = s.n + 1", "may only look"),
        ("iterator", "next_name()", "iterator was made while loading"),
        ("content_write", "goblin.hp = goblin.hp -", "was made while loading"),
        ("stale_bag", "deck = deck or", "The local `deck`"),
    ] {
        let (home, path) = (Home::new(), fault(name));
        let wanted = [&format!("{name}.lua:{}:", line_of(&path, part)), cause];
        let mut game = Client::start(&home, &["g", "--mod", &path]);
        assert_has(game.refused("odds go"), &wanted);
        assert_has(game.refused("go"), &wanted);
        assert_has(home.run(&["simulate", "g", "--mod", &path, "--games", "30"]).refused(), &wanted);
        assert_has(home.run(&["check", &path]).stdout, &wanted);
    }
}

#[test]
fn a_playtest_counts_every_game_with_a_mistake_in_its_text() {
    let report = playtest(&Home::new(), &["g", "--mod", &fault("template"), "--games", "1000"]);
    assert!((420..580).contains(&report["failed"].as_u64().unwrap()), "{}", report["failed"]);
    assert_has(report["callouts"][0]["text"].to_string(), &["template.lua:", "{name}"]);
}

#[test]
fn a_playtest_finds_a_forbidden_write_that_is_too_rare_for_its_sample() {
    for (rare, cause) in [
        (
            "when = function(s)\n if s.n == 1 then\n  mend(s)\n end\n return true\nend, run = function(s)",
            "toy.lua:3:",
        ),
        ("run = function(s)\n if s.n == 1 then\n  GOBLIN.hp = 1 GOBLIN.hp = 3\n end", "toy.lua:8:"),
        ("run = function(s)\n if s.n == 1 then\n  s.f = print\n end", "`state.f`"),
    ] {
        let home = Home::new();
        write_toy(
            &home,
            &format!(
                "local GOBLIN = {{ hp = 3 }} local function mend(state)\n state.n = 2\nend game:ending({{ id = 'over' }})
                game:on('start', function(s) s.n = roll('d3000') end)
                game:move({{ id = 'go', {rare} finish('over') end }})"
            ),
        );
        let report = playtest(&home, &["toy", "--games", "12000"]);
        assert!((1..20).contains(&report["failed"].as_u64().unwrap()), "{rare}: {}", report["failed"]);
        assert_has(report["callouts"][0]["text"].to_string(), &[cause]);
    }
}

#[test]
fn the_very_line_is_named_past_scratch_tables_and_in_a_view() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:state({ seen = {} })
        game:command({ id = 'go', run = function(s) aloud(function()
          local words = {}
          words[1] = 'scratch'
          table.insert(s.seen, 1)
          say('{}', words)
        end) end })
        game:command({ id = 'peek', run = function(s) s.peeks = 1 end })
        game:on('view', function(s, view)
          view.peeks = s.peeks
          s.peeks = s.peeks and s.peeks + 1
        end)",
    );
    assert_has(game.refused("go"), &["toy.lua:6:", "may only look"]);
    assert_has(game.refused("peek"), &["toy.lua:12:", "may only look"]);
}

#[test]
fn text_that_changes_the_game_has_a_playtest_make_its_text() {
    let home = Home::new();
    write_toy(
        &home,
        "game:ending({ id = 'loud' }) game:ending({ id = 'quiet' })
        game:move({ id = 'go', run = function()
          local heard = 'quiet' aloud(function() heard = 'loud' end) finish(heard) end })",
    );
    let output = home.run(&["simulate", "toy", "--games", "600", "--json"]);
    assert_has(&output.stderr, &["goes another way when no text is made"]);
    assert_eq!(output.json_lines()[0]["endings"], json!({ "loud": 600 }));
}

#[test]
fn a_hole_gives_one_result_and_check_names_its_line() {
    let (home, path) = (Home::new(), fault("hole"));
    let ending = Client::start(&home, &["g", "--mod", &path]).ok("go;go")["ending"].clone();
    assert_eq!(
        playtest(&home, &["g", "--mod", &path, "--games", "600"])["endings"][ending.as_str().unwrap()],
        600
    );
    assert_has(
        home.run(&["check", &path]).stdout,
        &[&format!("hole.lua:{}:", line_of(&path, "= nil")), "table.remove"],
    );
}

const CONSTANTS: &str = "local SWORD, NAMELESS = { name = 'sword', harm = 2 }, { 1, 2 }
    local KIT = { { name = 'rope' }, { name = 'lamp', use = function() return 'lit' end } }
    local loot = game:list({ id = 'loot', { id = 'ring', stats = { shine = 1 } } })
    game:on('start', function(s) s.weapon, s.keyed, s.inner, s.kit = SWORD, { [NAMELESS] = 7 }, loot[1].stats, KIT[2] end)
    game:command({ id = 'look', run = function(s)
      say('{} {} {} {} {}', s.weapon == SWORD, s.keyed[NAMELESS], s.inner == loot[1].stats, s.kit.use(), s.weapon.harm)
    end })";

#[test]
fn a_constant_stays_itself_through_undo_a_resume_and_an_edit() {
    let (home, args) = (Home::new(), ["toy", "--save", "toy.json"]);
    write_toy(&home, CONSTANTS);
    assert_eq!(Client::start(&home, &args).text("look;undo;look"), "true 7 true lit 2");
    assert!(!std::fs::read_to_string(home.path().join("toy.json")).unwrap().contains("mods/toy.lua:"));
    write_toy(
        &home,
        &CONSTANTS
            .replace("harm = 2", "harm = 3")
            .replace("{ name = 'rope' }, ", "{ name = 'rope' }, { name = 'new' }, "),
    );
    assert_eq!(Client::start(&home, &args).text("look"), "true 7 true lit 3");
    write_toy(&home, "game:command({ id = 'look', run = function(s) say('{name} {harm}', s.weapon) end })");
    assert_eq!(Client::start(&home, &args).text("look"), "sword 3");
}

#[test]
fn a_long_playtest_sheds_the_bags_that_it_has_dropped() {
    let home = Home::new();
    write_toy(
        &home,
        "game:move({ id = 'go', run = function(s) s.bag = sporran.bag({ { id = 'A', count = 5000 } }) end })",
    );
    let report = playtest(&home, &["toy", "--games", "1", "--max-moves", "2500"]);
    assert_eq!((&report["failed"], &report["moves"]), (&json!(0), &json!(2500)));
}

#[test]
fn a_sample_that_never_varied_gives_no_interval() {
    let (home, path) = (Home::new(), fault("rare_metric"));
    let run =
        |seed: &str| ["simulate", "g", "--mod", &path, "--games", "200", "--seed", seed].map(String::from);
    let all_zero = (1..20).map(|seed| run(&seed.to_string())).find(|args| {
        let report =
            &home.run(&[&args.each_ref().map(String::as_str)[..], &["--json"]].concat()).json_lines()[0];
        assert_eq!(report["metrics"]["jack"]["interval"].is_null(), report["metrics"]["jack"]["mean"] == 0.0);
        report["metrics"]["jack"]["mean"] == 0.0
    });
    assert_has(home.run(&all_zero.unwrap().each_ref().map(String::as_str)).ok(), &["Every game gave 0."]);
}

#[test]
fn odds_count_the_last_outcome_and_go_through_questions() {
    let home = Home::new();
    assert_eq!(
        event(&Client::start(&home, &["g", "--mod", &fault("reroll")]).ok("odds go"), "odds")["outcomes"]["yes"],
        "5/9"
    );
    let mut game = Client::start(&home, &["g", "--mod", &fault("asks_first")]);
    assert_eq!(event(&game.ok("odds go"), "odds")["outcomes"], json!({ "(asks first)": "1" }));
    assert_eq!(event(&game.ok("odds go push=yes"), "odds")["outcomes"]["yes"], "671/1296");
    assert_has(game.refused("odds go push=maybe"), &["bad_answer", "\"maybe\""]);
    assert_has(game.text("odds go psh=yes"), &["never asks \"psh\"", "Did you mean \"push\"?"]);
    let asked = game.ok("go;/odds");
    let each: Vec<_> = asked["events"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["answer"], it["outcomes"]["yes"]]))
        .collect();
    assert_eq!(json!(each), json!([["yes", "671/1296"], ["no", "11/36"]]));
    assert_eq!(asked["question"]["id"], "push");
}

#[test]
fn odds_at_a_question_keep_the_dice_that_have_fallen() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:move({ id = 'go', run = function()
          local first = roll('d6') outcome(first > 4 and 'hit' or 'miss')
          if first <= 4 and confirm('more', 'Add a die?') then outcome(first + roll('d6') > 6 and 'hit' or 'miss') end
        end })",
    );
    let odds = event(&game.ok("odds go"), "odds");
    assert_eq!(
        (&odds["outcomes"], &odds["open"]),
        (&json!({ "hit": "1/3", "miss": "2/3" }), &json!({ "miss": "2/3" }))
    );
    assert_has(text(&game.last), &["A question may still change: Miss."]);
    assert_eq!(event(&game.ok("odds go more=yes"), "odds")["outcomes"]["hit"], "11/18");
    assert_eq!(
        event(&game.ok("next dice 2 6;go;/odds yes"), "odds")["outcomes"],
        json!({ "hit": "1/3", "miss": "2/3" })
    );
    assert_eq!(event(&game.ok("yes"), "outcome")["band"], "hit");
}

#[test]
fn sorted_dice_are_exact_for_a_dozen_and_heavy_dice_are_sampled_alike_each_time() {
    let home = Home::new();
    let rule = "game:move({ id = 'go', run = function() outcome(roll_dice('12d6').sorted[11] == 6 and 'two' or 'no') end })";
    let odds = event(&Client::toy(&home, rule).ok("odds go"), "odds");
    // No six, or one: (5^12 + 12 * 5^11) / 6^12.
    assert_eq!(odds["outcomes"]["no"], "830078125/2176782336");
    assert!(!odds["text"].as_str().unwrap().contains("830078125"));
    assert_has(
        Client::toy(&home, &rule.replace("12d6", "11d6")).text("odds go --fractions"),
        &["/362797056"],
    );
    let mut game = Client::start(&home, &["g", "--mod", &fault("slow_odds")]);
    let sampled = game.ok("odds battle");
    assert_eq!(event(&sampled, "odds")["exact"], false);
    assert_eq!(game.ok("odds battle"), sampled);
}

#[test]
fn a_final_outcome_binds_its_own_game_and_no_mod() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:move({ id = 'go', run = function() final_outcome(roll('d2') == 1 and 'hit' or 'miss') roll('1d6!') end })
        game:move({ id = 'lie', run = function() final_outcome('hit')
          outcome('miss') end })",
    );
    assert_eq!(event(&game.ok("odds go"), "odds")["outcomes"], json!({ "hit": "1/2", "miss": "1/2" }));
    assert_has(game.refused("lie"), &["toy.lua:4:", "after `final_outcome`"]);

    home.write(
        "mods/mercy.lua",
        "require('orcstabber'):on('result', function(_, band) if band.id == 'failure' and roll('d2') == 1 then outcome('spared') end end)",
    );
    let mut game = Client::start(&home, &["orcstabber"]);
    let odds =
        event(&game.ok("join Ash farmer college;gm set rations 0;odds try anything cost=harm"), "odds");
    assert_eq!(odds["outcomes"]["spared"], "5/24");
    assert_eq!(event(&game.ok("next dice 1 1 1;try anything;harm"), "outcome")["band"], "spared");
}

#[test]
fn a_state_as_large_or_as_deep_as_the_limits_say_is_kept() {
    let (home, args) = (Home::new(), ["toy", "--save", "toy.json"]);
    write_toy(&home, "");
    let mut game = Client::start(&home, &args);
    game.lua("for _ = 1, 500 do state.deep = { [0] = state.deep } end");
    game.lua("state.keys = {} for i = 1, 5000 do state.keys['k' .. i] = i end");
    assert_eq!(
        game.lua("local sum = 0 for _, v in next, state.keys do sum = sum + v end return sum"),
        "12502500"
    );
    drop(game);
    let depth = "local n, at = 0, state.deep while at do n, at = n + 1, at[0] end return n";
    assert_eq!(Client::start(&home, &args).lua(depth), "500");
    let mut game = Client::start(&home, &["toy"]);
    game.lua("state.list = {} for i = 1, 499000 do state.list[i] = i end");
    assert_has(game.refused("lua for i = 1, 2000 do table.insert(state.list, i) end"), &["too large"]);
}
