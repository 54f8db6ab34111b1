//! The bot `best`.

use super::*;

/// Plays an example of each ending again, through `play --bot best`.
#[track_caller]
fn assert_replays(home: &Home, report: &Value) {
    for (ending, example) in report["examples"].as_object().unwrap() {
        let line = example["replay"].as_str().unwrap().strip_prefix("sporran ").unwrap();
        let replies = play(home, line.strip_prefix("play ").unwrap(), &["lua print(state.moves)"]);
        assert_eq!(replies[0]["ending"], json!(ending), "{line}");
        assert_eq!(replies[0]["events"][0]["text"], example["moves"].to_string(), "{line}");
    }
}

#[test]
fn it_plays_the_solution() {
    let (home, line) =
        (home(), "simulate pig --bot best --goal won --set points=30 --set turns=3 --games 2000 --seed 1");
    let report = found(&home, &format!("{line} --jobs 1"));
    assert_near(&report["ending_shares"]["won"]["share"], pig_value(30, 3), 0.035);
    assert_near(&report["best"]["value"], pig_value(30, 3), 1e-12);
    let uses = ["push", "hold"].map(|id| report["uses"][id]["count"].as_u64().unwrap());
    assert_eq!(report["moves"], uses[0] + uses[1]);
    assert_eq!(report, found(&home, &format!("{line} --jobs 3")));
    assert_replays(&home, &report);
}

#[test]
fn its_search_is_the_same_on_any_threads_and_replays() {
    let (home, line) = (home(), "simulate orcstabber --bot best --memory 4 --effort 0.03 --games 4 --seed 2");
    let report = found(&home, &format!("{line} --jobs 1"));
    assert_eq!((&report["best"]["exact"], &report["failed"]), (&json!(false), &json!(0)));
    assert_eq!(report, found(&home, &format!("{line} --jobs 3")));
    assert_replays(&home, &report);
    // The game's own bot makes the champions.
    let champions = |report: &Value| {
        let groups = report["splits"]["motive"].as_object().unwrap().iter();
        groups.map(|(motive, group)| (motive.clone(), group["games"].clone())).collect::<Vec<_>>()
    };
    assert_eq!(champions(&report), champions(&found(&home, "simulate orcstabber --games 4 --seed 2")));
}

#[test]
fn it_cannot_see_the_coming_chance() {
    let home = home();
    for noise in [1, 1000] {
        let line = format!(
            "simulate coin --bot best --goal right --set noise={noise} --memory 4 --effort 0.01 --games 100 --seed 1"
        );
        let report = found(&home, &line);
        assert_eq!(report["best"]["exact"], noise == 1);
        assert_near(&report["goal"]["value"], 3.0, 0.45);
    }
}

#[test]
fn it_finds_a_mods_move_and_says_what_it_never_and_always_does() {
    let home = home();
    let peek = "require('coin'):move({ id = 'peek', run = function(state)
                  state.right, state.noise = state.right + 2, state.noise * 7 + math.random(1000)
                  if state.moves == 6 then finish('won') end
                end })";
    home.write("peek.lua", peek);
    let line = "simulate coin --bot best --goal right --set noise=1000 --memory 4 --effort 0.2 --games 20 --seed 1 --compare-mod peek.lua";
    let with = &found(&home, line)["reports"]["with peek"];
    assert_near(&with["goal"]["value"], 12.0, 0.3);
    assert!(with["best"]["baselines"]["random"]["value"].as_f64().unwrap() < 8.0);
    let text = run(&home, "simulate dither --bot best --games 30").ok();
    assert!(text.contains("Never: `pace`, `trap`, `wait`") && text.contains("Always: `throw`"), "{text}");
}

#[test]
fn auto_takes_a_count_and_a_goal() {
    let home = home();
    let replies =
        play(&home, "thrice", &["next dice 2 6", "auto best prize", "undo", "auto best all prize --least"]);
    assert_eq!((&replies[1]["view"]["prize"], &replies[3]["view"]["prize"]), (&json!(6), &json!(2)));
    let texts: Vec<_> = replies[1]["events"].as_array().unwrap().iter().map(|event| &event["text"]).collect();
    assert!(texts.contains(&&json!("throw")) && texts.contains(&&json!("Roll again? yes")), "{texts:?}");
}

#[test]
fn a_games_own_bot_may_be_called_best() {
    let home = home();
    home.write("own.lua", "require('pig'):bot({ id = 'best', play = function() return 'push' end })");
    let report = found(&home, "simulate pig --mod own.lua --bot best --games 20");
    assert_eq!((&report["uses"]["hold"]["count"], &report["best"]), (&json!(0), &Value::Null));
    // Only the mod has it, so the game's first bot plays without the mod.
    home.write("bold.lua", "require('pig'):bot({ id = 'bold', play = function() return 'push' end })");
    let reports = &found(&home, "simulate pig --compare-mod bold.lua --bot bold --games 20")["reports"];
    assert_eq!(
        (&reports["without bold"]["bot"], &reports["with bold"]["bot"]),
        (&json!("twenty"), &json!("bold"))
    );
}

#[test]
fn stopping_early_reports_what_was_done() {
    use sporran::analysis::{Observer, Playtest, Scenario, Tuning};

    struct StopsAt(usize);
    impl Observer for StopsAt {
        fn setting(&mut self, _: &str) {
            self.0 -= 1;
        }
        fn progress(&mut self, _: u64) -> bool {
            self.0 > 0
        }
    }
    let mut scenario = Scenario::new("pig");
    scenario.library.mods.push(common::repo("examples/pig.lua").into());
    scenario.aim.goal = Some("won".into());
    let tuning = Tuning { option: "points".into(), range: (20.0, 100.0), target: 0.5 };
    let tuned =
        Playtest { games: 320, ..Playtest::default() }.tune(&scenario, &tuning, &mut StopsAt(4)).unwrap();
    assert_eq!((tuned.interrupted, tuned.tried.len()), (true, 3));
}
