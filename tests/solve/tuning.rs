//! `tune`, and ranges in `--compare`.

use super::*;

#[test]
fn with_the_best_play_it_finds_the_exact_setting() {
    let tuned = found(&home(), "tune pig --bot best --set turns=3 --vary points=5..60 --target won=50%");
    let miss = |points: &usize| (pig_value(*points, 3) - 0.5).abs();
    let closest = (5..=60).min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap();
    assert_eq!(tuned["settings"], json!({ "points": closest }));
    assert_near(&tuned["value"], pig_value(closest, 3), 1e-12);
    assert!(tuned["tried"].as_array().unwrap().len() <= 10 && tuned["reached"] == true);
}

#[test]
fn most_games_are_spent_near_the_target() {
    let home = home();
    let line =
        "tune stakes --set odds=5 --set enough=40 --vary start=1..39 --target won=0.3 --games 6400 --seed 1";
    let tuned = found(&home, line);
    // With a fair coin, any play wins in proportion to its gold.
    assert_eq!(tuned["settings"]["start"], 12);
    let tried = tuned["tried"].as_array().unwrap();
    let games = |is_near: bool| -> u64 {
        let such = tried
            .iter()
            .filter(|it| (it["settings"]["start"].as_i64().unwrap().abs_diff(12) <= 2) == is_near);
        such.map(|it| it["games"].as_u64().unwrap()).sum()
    };
    assert!(games(true) > games(false), "{tuned}");
    assert_eq!(tuned, found(&home, &format!("{line} --jobs 1")));
}

#[test]
fn a_fraction_can_be_tuned_for_a_metric() {
    let home = home();
    let source = "local game = require('thrice') game:option({ id = 'rate', default = 1.0 })
                  game:metric({ id = 'pay', value = function(state) return state.prize * state.options.rate end })";
    home.write("rate.lua", source);
    let line = "tune thrice --mod rate.lua --bot best --vary rate=0..2 --target pay=3.5 --html curve.html";
    assert_near(&found(&home, line)["settings"]["rate"], 0.75, 1e-9);
    assert!(std::fs::read_to_string(home.path().join("curve.html")).unwrap().contains("class=\"curve\""));
}

#[test]
fn a_target_out_of_reach_and_bad_input_are_told() {
    let home = home();
    let text = run(&home, "tune pig --vary points=150..200 --target won=90% --games 200 --seed 1").ok();
    assert!(text.contains("No setting that was tried reaches 90.0%"), "{text}");
    assert!(
        run(&home, "tune pig --vary pints=1..9 --target won=50%")
            .refused()
            .contains("Did you mean \"points\"?")
    );
    assert!(run(&home, "tune pig --vary points=0..9 --target won=50%").refused().contains("at least 1"));
    assert!(run(&home, "tune pig --vary points=1..9 --target won=50").refused().contains("such as 50%"));
    assert!(run(&home, "tune dither --vary x=9..1 --target won=50%").status == 2);
    assert!(
        run(&home, "tune orcstabber --vary shooting=1..9 --target left=50%").refused().contains("on or off")
    );
}

#[test]
fn compare_takes_ranges() {
    let home = home();
    let names = |values: &str| {
        let text = run(&home, &format!("simulate pig --games 8 --json --compare points={values}")).ok();
        let comparison: Value = serde_json::from_str(&text).unwrap();
        let reports = comparison["reports"].as_object().unwrap().keys();
        let mut values: Vec<u64> = reports.map(|name| name["points=".len()..].parse().unwrap()).collect();
        values.sort_unstable();
        values
    };
    assert_eq!(names("3..6"), [3, 4, 5, 6]);
    assert_eq!(names("5,20..50:20"), [5, 20, 40, 50]);
    assert_eq!(names("50..150").len(), 11);
    assert_eq!(run(&home, "simulate pig --compare points=1..1000:1").status, 2);
}
