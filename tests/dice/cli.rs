use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::common::Home;

#[test]
fn roll_prints_each_die_and_repeats_with_a_seed() {
    let args = ["roll", "4d6kh3", "--seed", "1", "--times", "50"];
    let text = Home::new().run(&args).ok();
    let rolls = Home::new().run(&[&args[..], &["--json"]].concat()).json_lines();
    assert_eq!((text.lines().count(), rolls.len()), (50, 50));
    for (line, roll) in text.lines().zip(rolls) {
        assert_eq!(line, format!("{} = {}", roll["breakdown"].as_str().unwrap(), roll["total"]));
        let kept = roll["dice"].as_array().unwrap().iter().filter(|die| die["dropped"] == false);
        assert_eq!(kept.map(|die| die["value"].as_i64().unwrap()).sum::<i64>(), roll["total"]);
    }
}

#[test]
fn an_expression_may_begin_with_a_minus_or_come_in_several_words() {
    let cases: [(&[&str], i64); 5] = [
        (&["roll", "-7/2", "--json"], -4),
        (&["roll", "--json", "-d1"], -1),
        (&["roll", "--seed", "1", "3d1", "-1d1", "-", "-(4)", "--json"], 6),
        (&["roll", "--json", "--", "-2"], -2),
        (&["roll", "--2", "--json"], 2),
    ];
    for (args, total) in cases {
        assert_eq!(Home::new().run(args).json_lines()[0]["total"], total, "{args:?}");
    }
    assert_eq!(Home::new().run(&["odds", "-1d4", "--json"]).json_lines()[0]["mean"], "-5/2");
}

#[test]
fn bad_input_is_status_1_and_bad_usage_status_2() {
    for command in ["roll", "odds"] {
        let message = Home::new().run(&[command, "-2", "+", "1d0"]).refused();
        assert_eq!(message, "error: a die cannot have 0 sides (column 8)\n  -2 + 1d0\n         ^\n");
        assert_eq!(Home::new().run(&[command]).status, 2);
        assert_eq!(Home::new().run(&[command, "2d6", "--jsno"]).status, 2);
    }
}

#[test]
fn a_test_that_looks_like_a_pool_points_to_cs() {
    let output = Home::new().run(&["roll", "6d10>=8"]);
    assert!(output.stderr.contains("6d10cs>=8"));
    assert!(output.ok().contains(">= 8 = "));
    assert!(Home::new().run(&["odds", "1d6!>=8"]).stderr.contains("(1d6!)>=8"));
    for source in ["1d6!>=5", "2d6>=10", "1d20>=8", "2d20kh1>=8"] {
        assert_eq!(Home::new().run(&["roll", source]).stderr, "");
    }
}

#[test]
fn odds_as_json() {
    let odds = &Home::new().run(&["odds", "2d2+8", "--json"]).json_lines()[0];
    assert_eq!((&odds["min"], &odds["max"], &odds["mean"]), (&json!(10), &json!(12), &json!("11")));
    assert_eq!(odds["outcomes"], json!({"10": "1/4", "11": "1/2", "12": "1/4"}));
    let odds = &Home::new().run(&["odds", "1d6!", "--json"]).json_lines()[0];
    assert_eq!(
        (&odds["max"], &odds["mean"], &odds["outcomes"]["8"]),
        (&json!(null), &json!("4.2"), &json!("1/36"))
    );
}

#[test]
fn the_chart_gives_each_chance_with_at_least_and_at_most() {
    let chart = Home::new().run(&["odds", "2d6"]).ok();
    assert!(chart.starts_with("2d6: 2 to 12, mean 7, spread 2.42\n"), "{chart}");
    let row: Vec<_> = chart.lines().nth(11).unwrap().split_whitespace().collect();
    assert_eq!([&row[..1], &row[2..]].concat(), ["10", "8.33%", "1/12", "16.67%", "91.67%"]);
}

#[test]
fn every_chart_fits_and_accounts_for_all_of_the_chance() {
    for source in [
        "5",
        "d%",
        "d66",
        "d10000",
        "100d6",
        "1d6!",
        "1d6!-1d6!",
        "d20*d20*1000000",
        "20d10kh5",
        "(d6!)>999",
        "d6!/999",
    ] {
        let chart = Home::new().run(&["odds", source]).ok();
        assert!(
            chart.lines().count() <= 110 && chart.lines().all(|line| line.chars().count() <= 80),
            "{chart}"
        );
        let percents =
            chart.lines().skip(3).filter_map(|line| line.split_whitespace().find(|word| word.ends_with('%')));
        let sum: f64 =
            percents.filter_map(|percent| percent.trim_matches(['%', '>']).parse::<f64>().ok()).sum();
        assert!((sum - 100.0).abs() < 0.3, "{chart}");
    }
    assert_eq!(Home::new().run(&["odds", "100d6", "--all"]).ok().lines().count(), 3 + 501);
}

#[test]
fn a_closed_pipe_ends_a_long_run_cleanly() {
    let home = Home::new();
    let mut command = home.command(&["roll", "d6", "--json", "--times", "999999999999"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn odds_say_how_modifiers_were_read() {
    let reading = |source| Home::new().run(&["odds", source]).ok().lines().nth(1).unwrap().to_owned();
    assert!(reading("4d6ro<3kh3").starts_with("Read as: "));
    assert!(reading("3d6x10").contains("times 10"), "{}", reading("3d6x10"));
    assert_eq!(reading("2d6+1"), "");
}

#[test]
fn a_die_can_explode_once() {
    let odds = &Home::new().run(&["odds", "1d6!o", "--json"]).json_lines()[0];
    assert_eq!((&odds["max"], &odds["mean"], &odds["complete"]), (&json!(12), &json!("49/12"), &json!(true)));
}
