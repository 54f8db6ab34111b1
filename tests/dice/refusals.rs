use sporran::chance::Generator;
use sporran::primitives::dice::{DiceError, Expr, MOST_DEPTH};

use crate::parse;

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(
    result: Result<T, DiceError>,
    source: &str,
    column: usize,
    cause: &str,
) {
    let message = result.expect_err(source).to_string();
    assert!(
        message.contains(cause) && message.ends_with(&format!("(column {column})")),
        "{source:.40}: {message}"
    );
}

#[test]
fn faults_that_can_be_read_are_refused_before_any_roll() {
    let cases = [
        ("", 1, "expected a number or dice"),
        ("2d", 3, "number of sides"),
        ("1d0", 3, "0 sides"),
        ("1d-6", 3, "number of sides"),
        ("2d6+", 5, "the expression ends"),
        ("2d6 3", 5, "found `3`"),
        ("d6 d8", 4, "found `d8`"),
        ("d6d8", 3, "found `d8`"),
        ("3d6 d1", 5, "found `d1`"),
        ("2d6 radiant", 5, "[brackets]"),
        ("2 damage", 3, "[brackets]"),
        ("1d6*1.5", 6, "numbers are whole"),
        ("−(1d6", 2, "never closed"),
        ("1d6)", 4, "closes nothing"),
        ("1d6[fire", 4, "never closed"),
        ("1d6r1", 4, "`ro1` to reroll once, or `rr1`"),
        ("1d6r<3", 4, "`ro<3`"),
        ("3d6x", 4, "write `!`"),
        ("1d1!", 4, "never stop"),
        ("1d6!!>0", 4, "never stop"),
        ("d2!1!2", 3, "never stop"),
        ("d2rr1rr2", 3, "never stop"),
        ("d6rr<4rr>=4", 3, "never stop"),
        ("dFrr<=1", 3, "never stop"),
        ("d66rr>=11", 4, "never stop"),
        ("1d6!!!", 6, "already explode"),
        ("4d6k<3", 4, "k"),
        ("3d6cs6kh1", 7, "after the other"),
        ("{4d6}kh3", 6, "only one total"),
        ("{d6,d8}!", 8, "only dice"),
        ("1<2<3", 4, "one comparison"),
        ("99999999999999999999d6", 1, "too large"),
        ("1d99999999999999999999", 3, "too large"),
        ("2d9223372036854775807", 1, "too large"),
        ("100001d6", 1, "too many dice"),
        ("60000d6+60000d6", 9, "too many dice"),
        ("1d6/0", 4, "divide by zero"),
        (&"1+".repeat(100_000), 10_001, "too long"),
        (&"(".repeat(5_000), 51, "too many brackets"),
        (&"{floor(1d(".repeat(900), 170, "too many brackets"),
        (&format!("d6{}", "ro1".repeat(99)), 63, "too many modifiers"),
    ];
    for (source, column, cause) in cases {
        assert_refused(Expr::parse(source), source, column, cause);
    }
}

#[test]
fn faults_in_working_out_are_refused_by_rolls_and_odds_alike() {
    let cases = [
        ("9223372036854775807+1d6", 20, "too large"),
        ("-9223372036854775807-2d6", 21, "too large"),
        ("4611686018427387904*2d6", 20, "too large"),
        ("(-9223372036854775807-1)/-1", 25, "too large"),
        ("-(-9223372036854775807-1)", 1, "too large"),
        ("ceil(9223372036854775807/2*4)", 27, "too large"),
        ("2d6min9223372036854775807", 1, "too large"),
        ("{9223372036854775807,1}", 1, "too large"),
        ("6/(1d1-1)", 2, "divide by zero"),
        ("ceil(6/(1d1-1))", 7, "divide by zero"),
        ("(1d1-2)d6", 1, "-1 dice"),
        ("1d(1d1-1)", 1, "0 sides"),
        ("1d(1)!", 6, "never stop"),
        ("(1000*1000)d6", 1, "too many dice"),
    ];
    for (source, column, cause) in cases {
        assert_refused(parse(source).total(&mut Generator::new(1)), source, column, cause);
        assert_refused(parse(source).odds(), source, column, cause);
    }
}

#[test]
fn a_roll_that_all_but_never_stops_meets_the_limit() {
    for source in ["d1000000000000!>1", "d1000000000000!!>1", "d1000000000000rr>1"] {
        assert_refused(parse(source).roll(&mut Generator::new(1)), source, 15, "too many dice");
    }
}

#[test]
fn odds_that_cost_too_much_are_refused() {
    let cases = [
        ("100000d100000", 1),
        ("1+d9999999999", 3),
        ("d9999*d9999", 6),
        ("1000d1000kh500", 1),
        ("(1d1000)d1000", 1),
        ("30d20kh15!", 1),
        ("200d6*200d6*200d6", 12),
        ("3000d6+3000d6", 7),
    ];
    for (source, column) in cases {
        assert_refused(parse(source).odds(), source, column, "too long");
    }
}

#[test]
fn the_largest_expressions_that_are_allowed_work() {
    let depth = MOST_DEPTH as usize;
    let nested = |open: &str, close: &str| format!("{}1{}", open.repeat(depth), close.repeat(depth));
    let long = [vec!["1"; 5000].join("*"), "-".repeat(9998) + "1", "1".to_owned() + &"[]".repeat(4999)];
    for source in
        long.into_iter().chain([nested("ceil(0+1*", "/1)"), nested("{0,", "}kh"), nested("(", ")d1")])
    {
        let roll = parse(&source).roll(&mut Generator::new(1)).unwrap();
        assert_eq!((roll.total, parse(&source).odds().unwrap().max()), (1, Some(1)));
        assert!(roll.to_string().contains('1'));
    }
    assert_eq!(parse("100000d1").total(&mut Generator::new(1)), Ok(100_000));
}

#[test]
fn the_caret_stands_under_the_fault() {
    let pointed = |source: &str| Expr::parse(source).unwrap_err().pointed(source);
    assert_eq!(pointed("2[火]+1d0"), "a die cannot have 0 sides (column 8)\n  2[火]+1d0\n          ^");
    let long = pointed(&format!("{}?\u{1b}{}", "1+".repeat(500), "1+".repeat(500)));
    let [_, source, caret] = long.lines().collect::<Vec<_>>()[..] else { panic!("{long}") };
    assert_eq!(source.find('?'), caret.find('^'));
    assert!(source.chars().count() < 80 && !source.contains('\u{1b}'));
}
