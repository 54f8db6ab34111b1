//! The figures of a report are right, and depend on the seed alone.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use sporran::analysis::{Observer, Playtest, Scenario};

use super::*;

/// Turns down a third of all runs, after rolling and changing the state.
pub const STUMBLES: &str = "race:on('before_move', function(state)
  state.actor.paces = state.actor.paces + 1
  if roll('d3') == 1 then refuse('A stumble.') end
end)";

fn scenario(home: &Home) -> Scenario {
    let mut scenario = Scenario::new("race");
    scenario.library.mod_folders.push(home.path().join("mods"));
    scenario
}

#[test]
fn a_night_is_as_long_as_in_an_independent_model() {
    for (dawn_at, moves) in [(75, 25.0), (50, 52.0), (30, 80.0)] {
        let flags =
            format!("drowword --bot plain --set narrator=off --set dawn_at={dawn_at} --games 600 --seed 1");
        let found = report(&Home::new(), &flags);
        assert_near(&found["metrics"]["moves"]["mean"], moves, 1.5);
        assert_eq!(found["endings"], json!({ "daybreak": 600 }));
        assert_near(&found["metrics"]["moves"]["mean"], found["moves"].as_f64().unwrap() / 600.0, 1e-9);
    }
}

#[test]
fn metrics_and_bands_pair_with_splits_by_actor() {
    let found = report(&race(""), "race --games 2000 --seed 1");
    assert_eq!(
        (&found["games"], &found["moves"], &found["unfinished"]),
        (&json!(2000), &json!(20_000), &json!(0))
    );
    assert_eq!(found["metrics"]["moves"]["counts"], json!({ "10": 2000 }));
    assert_eq!(found["metrics"]["paces"]["count"], 4000);
    assert_near(&found["metrics"]["paces"]["mean"], 15.0, 0.2);
    for (runner, paces, fast) in [("Ann", 17.5, 0.5), ("Bob", 12.5, 0.25)] {
        let group = &found["splits"]["runner"][runner];
        assert_eq!((&group["games"], &group["uses"]["run"]["count"]), (&json!(2000), &json!(10_000)));
        assert_near(&group["metrics"]["paces"]["mean"], paces, 0.3);
        assert_near(&group["uses"]["run"]["bands"]["fast"]["share"], fast, 0.02);
    }
    let (wet, rainy) =
        (&found["splits"]["wet"]["yes"], found["metrics"]["sky"]["counts"]["Rain"].as_u64().unwrap());
    assert_eq!(wet["metrics"]["sky"]["counts"], json!({ "Rain": rainy }));
    assert_eq!(
        (&wet["metrics"]["paces"]["count"], &wet["uses"]["run"]["count"]),
        (&json!(2 * rainy), &json!(10 * rainy))
    );
    assert_eq!(found["tables"]["weather"][1][1], rainy);
}

#[test]
fn by_narrows_the_splits() {
    let (home, flags) = (race(""), "race --games 50 --seed 1");
    let (all, narrow) = (report(&home, flags), report(&home, &format!("{flags} --by wet")));
    assert_eq!(narrow["splits"], json!({ "wet": all["splits"]["wet"] }));
}

#[test]
fn intervals_and_quantiles_match_the_values() {
    let home =
        race("race:metric({ id = 'far', value = function(state) return 1e12 + state.runners[1].paces end })");
    let playtest = Playtest { games: 11, seed: 3, ..Playtest::default() };
    let found = playtest.run(&scenario(&home), &mut ()).unwrap();
    let far = &found.summary.metrics["far"];
    let paces: Vec<f64> =
        far.numbers.iter().flat_map(|&(value, count)| vec![value - 1e12; count as usize]).collect();
    let mean = paces.iter().sum::<f64>() / 11.0;
    let error = (paces.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / 10.0 / 11.0).sqrt();
    // Student's t for 10 degrees of freedom.
    assert_near(&json!(far.interval.unwrap().1 - 1e12), mean + 2.228 * error, 0.005);
    let spread = far.quantiles.unwrap();
    assert_eq!(
        [spread.min, spread.p25, spread.median, spread.max].map(|at| at - 1e12),
        [0, 2, 5, 10].map(|at| paces[at])
    );
}

#[test]
fn values_that_repeat_within_a_game_do_not_narrow_the_interval() {
    let home = race(
        "local function ann(state) return state.runners[1].paces end
         race:metric({ id = 'once', value = ann })
         race:metric({ id = 'twice', value = ann, each_actor = true })",
    );
    let metrics = &report(&home, "race --games 100 --seed 1")["metrics"];
    assert_near(&metrics["twice"]["interval"][0], metrics["once"]["interval"][0].as_f64().unwrap(), 1e-9);
}

#[test]
fn endless_variety_is_capped_alike_for_any_jobs() {
    let home = race(
        "race:on('start', function(state) state.luck = roll('d1000000') end)
         race:metric({ id = 'luck', value = function(state) return state.luck / 7 end })
         race:metric({ id = 'tag', value = function(state) return 'n' .. state.luck end })
         race:split({ id = 'ticket', value = function(state) return state.luck end })",
    );
    let run = |jobs| {
        simulate(&home, &format!("race --set rounds=1 --games 4500 --seed 1 --json --jobs {jobs}")).ok()
    };
    let text = run(1);
    assert!(text == run(3));
    let found: Value = serde_json::from_str(&text).unwrap();
    let size = |map: &Value| map.as_object().unwrap().len();
    let luck = &found["metrics"]["luck"];
    assert!(size(&luck["counts"]) <= 4000 && luck["rounded_to"].is_number());
    assert_eq!(luck["count"], 4500);
    assert_near(&luck["quantiles"]["median"], 500_000.0 / 7.0, 4000.0);
    assert_eq!((size(&found["metrics"]["tag"]["counts"]), size(&found["splits"]["ticket"])), (1001, 101));
}

#[test]
fn neighbouring_seeds_share_no_games() {
    let home = race("race:metric({ id = 'luck', value = function() return roll('d1000000000') end })");
    let lucks = |seed| -> BTreeSet<String> {
        let found = report(&home, &format!("race --games 100 --seed {seed}"));
        found["metrics"]["luck"]["counts"].as_object().unwrap().keys().cloned().collect()
    };
    assert_eq!(lucks(1).union(&lucks(2)).count(), 200);
}

#[test]
fn a_replay_command_gives_the_same_game() {
    let home = race("");
    write_mod(&home, "stumbles.lua", STUMBLES);
    write_mod(
        &home,
        "sudden.lua",
        "race:on('after_move', function() if roll('d9') == 1 then finish('eclipse') end end)",
    );
    for flags in ["--set rounds=7", "--mod stumbles.lua", "--mod stumbles.lua --bot random"] {
        let found = report(&home, &format!("race --games 60 --seed 5 --mod sudden.lua {flags}"));
        let examples = found["examples"].as_object().unwrap();
        assert!(examples.len() >= 2);
        for (ending, example) in examples {
            let played = replay(&home, &example["replay"]);
            assert_eq!((&played["ending"], &played["view"]["moves"]), (&json!(ending), &example["moves"]));
        }
    }
}

#[test]
fn what_a_playtest_skips_changes_no_game() {
    const CLIMB: &str = "
        local climb = sporran.game({ id = 'climb' })
        climb:state({ height = 0 })
        climb:ending({ id = 'top' })
        climb:on('view', function(state, view) view.moves = state.moves end)
        local steps = climb:list({ id = 'steps', fields = { size = 'integer' } })
        for size = 1, 400 do climb:add('steps', { id = 's' .. size, size = size % 3 }) end
        local results = { 'Nothing.', function(state) state.height = state.height + pick(steps).size end }
        climb:move({ id = 'go', run = function(state)
          carry_out(pick(results), state)
          state.height = state.height + move_roll('d4') - move_target(pick({ 1, 2 }))
          if state.height > 300 then finish('top') end
        end })";
    let own_target = "function move_target(base) return base - 1 end";
    let unspent_bonus = "climb:move({ id = 'rest', run = function() bonus(9) end })";
    let second_argument = "
        climb:move({ id = 'leap', args = { { id = 'how', optional = true }, { id = 'far', kind = 'number', optional = true } },
          run = function(state, _, far) state.height = state.height + (far or 0) end })
        climb:bot({ id = 'b', play = function(state) if state.moves < 9 then return 'leap', nil, 30 end return 'go' end })";
    let own_length = "
        local padded = setmetatable({ 1 }, { __len = function() return 9 end, __index = function() return 20 end })
        climb:on('after_move', function(state) state.height = state.height + pick(padded) end)";
    let listener = "climb:on('bonus', function() bonus(2, 'rope') end)";
    for extra in ["", listener, own_target, unspent_bonus, second_argument, own_length] {
        let home = Home::new();
        home.write("mods/climb.lua", format!("{CLIMB}\n{extra}"));
        let example = &report(&home, "climb --games 1 --seed 5")["examples"]["top"];
        assert_eq!(replay(&home, &example["replay"])["view"]["moves"], example["moves"].as_u64().unwrap());
    }
}

#[test]
fn a_move_counts_for_whoever_made_it_and_a_row_goes_by_its_text() {
    let home = Home::new();
    let duel = "
        local duel = sporran.game({ id = 'duel', actors = function(state) return state.pair end })
        local prizes = duel:table({ id = 'prizes', 'A cup' })
        duel:ending({ id = 'over' })
        duel:on('start', function(state)
          state.pair = { { name = 'Ann', band = 'win' }, { name = 'Bo', band = 'lose' } }
          state.actor = state.pair[1]
        end)
        duel:move({ id = 'go', run = function(state)
          outcome(state.actor.band)
          state.actor = state.pair[state.moves % 2 + 1]
          if state.moves == 4 then finish('over') end
        end })
        duel:bot({ id = 'b', play = function() return 'go' end })
        duel:metric({ id = 'prize', value = function() return prizes[1] end })
        duel:split({ id = 'side', each_actor = true, value = function(_, actor) return actor.band end })";
    home.write("mods/duel.lua", duel);
    let found = report(&home, "duel --games 3");
    assert_eq!(found["metrics"]["prize"]["counts"], json!({ "A cup": 3 }));
    for side in ["win", "lose"] {
        assert_eq!(found["splits"]["side"][side]["uses"]["go"]["bands"][side]["count"], 6);
    }
}

#[test]
fn every_shipped_bot_replays() {
    let home = Home::new();
    for game in Scenario::default().library.games().unwrap() {
        for bot in ["", "--bot random"] {
            let found = report(&home, &format!("{} --games 4 --seed 2 {bot}", game.id));
            assert_eq!(found["failed"], 0, "{}", found["callouts"]);
            for (ending, example) in found["examples"].as_object().unwrap().iter().take(1) {
                assert_eq!(
                    replay(&home, &example["replay"])["ending"].as_str().unwrap_or("(unfinished)"),
                    ending
                );
            }
        }
    }
}

#[test]
fn a_refused_command_leaves_no_trace() {
    let found = report(&race(STUMBLES), "race --games 300 --seed 1");
    assert_eq!((&found["moves"], &found["uses"]["run"]["count"]), (&json!(3000), &json!(3000)));
    let bob = &found["splits"]["runner"]["Bob"];
    assert_eq!(bob["uses"]["run"]["count"], 1500);
    assert_near(&bob["metrics"]["paces"]["mean"], 17.5, 0.5);
    assert_eq!(found["tables"]["weather"][1][1], found["metrics"]["sky"]["counts"]["Rain"]);
}

#[test]
fn a_stopped_run_reports_its_first_games() {
    struct StopsAt(u64);
    impl Observer for StopsAt {
        fn progress(&mut self, games: u64) -> bool {
            games < self.0
        }
    }
    let (home, endless) = (race(""), Playtest { games: u64::MAX, seed: 4, ..Playtest::default() });
    let mut stopped = endless.run(&scenario(&home), &mut StopsAt(1)).unwrap();
    assert!(std::mem::take(&mut stopped.interrupted));
    let whole = Playtest { games: stopped.summary.games, ..endless }.run(&scenario(&home), &mut ()).unwrap();
    assert_eq!(json!(stopped), json!(whole));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn jobs_change_nothing_and_every_game_is_counted(seed: u64, games in 1..90u64, jobs in 2..6usize, max_moves in 9..14u64) {
        let home = race("race:on('before_move', function()
          local luck = roll('d30')
          if luck == 1 then refuse('No.') elseif luck == 2 then error('Boom.') end
        end)
        race:metric({ id = 'third', value = function(state) return state.runners[1].paces / 3 end })");
        let run = |jobs| Playtest { games, seed, jobs, max_moves, ..Playtest::default() }.run(&scenario(&home), &mut ()).unwrap();
        let found = run(jobs);
        prop_assert_eq!(json!(found), json!(run(1)));
        let summary = found.summary;
        prop_assert_eq!(summary.endings.values().sum::<u64>() + summary.unfinished + summary.failed, games);
        prop_assert_eq!(summary.uses["run"].count, found.moves);
    }
}
