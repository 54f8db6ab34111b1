use std::collections::VecDeque;

use num_rational::BigRational;
use num_traits::ToPrimitive;
use sporran::chance::{Chance, Die, Generator, Halt};
use sporran::primitives::dice::{DiceError, Roll, RolledDie};

use crate::{parse, reference};

/// Gives the faces it was handed, and notes each handful that was asked for.
struct Forced {
    faces: VecDeque<i64>,
    handfuls: Vec<(Die, usize)>,
}

impl Forced {
    fn new(faces: &[i64]) -> Self {
        Self { faces: faces.iter().copied().collect(), handfuls: Vec::new() }
    }
}

impl Chance for Forced {
    fn below(&mut self, _: u64) -> Result<u64, Halt> {
        Err(Halt)
    }

    fn dice(&mut self, die: Die, faces: &mut [i64]) -> Result<(), Halt> {
        self.handfuls.push((die, faces.len()));
        faces.iter_mut().try_for_each(|face| self.faces.pop_front().map(|next| *face = next).ok_or(Halt))
    }
}

#[track_caller]
fn forced(source: &str, faces: &[i64]) -> Roll {
    let mut chance = Forced::new(faces);
    let roll = parse(source).roll(&mut chance).unwrap();
    assert!(chance.faces.is_empty(), "{source} left dice unrolled");
    assert_eq!(parse(source).total(&mut Forced::new(faces)), Ok(roll.total), "{source}");
    roll
}

#[test]
fn each_notation_gives_its_total_and_breakdown() {
    let cases: &[(&str, &[i64], i64, &str)] = &[
        ("2d6+1", &[3, 4], 8, "[3, 4] + 1"),
        ("d%", &[100], 100, "[100]"),
        ("4dF", &[-1, 0, 1, 1], 1, "[-1, 0, 1, 1]"),
        ("1D66", &[3, 5], 35, "[35]"),
        ("2d666kh", &[1, 2, 3, 4, 5, 6], 456, "[123 dropped, 456]"),
        ("d(66)", &[7], 7, "[66 sides: 7]"),
        ("0d6", &[], 0, "[]"),
        ("4d6k3", &[5, 3, 1, 6], 14, "[5, 3, 1 dropped, 6]"),
        ("4d6d1", &[5, 3, 1, 6], 14, "[5, 3, 1 dropped, 6]"),
        ("2d6kh5", &[1, 2], 3, "[1, 2]"),
        ("2d6dl5", &[1, 2], 0, "[1 dropped, 2 dropped]"),
        ("3d6dh1dl1", &[6, 1, 4], 4, "[6 dropped, 1 dropped, 4]"),
        ("4d6kh2", &[4, 4, 4, 4], 8, "[4, 4, 4 dropped, 4 dropped]"),
        ("4d6kl3", &[4, 4, 4, 4], 12, "[4, 4, 4, 4 dropped]"),
        ("2d6!", &[6, 2, 6, 1], 15, "[6 exploded, 2, 6 exploded, 1]"),
        ("1d10!>=9", &[9, 10, 8], 27, "[9 exploded, 10 exploded, 8]"),
        ("1d6!5!6", &[6, 5, 6, 1], 18, "[6 exploded, 5 exploded, 6 exploded, 1]"),
        ("1d6e6", &[6, 1], 7, "[6 exploded, 1]"),
        ("1d6!-1", &[3], 2, "[3] - 1"),
        ("2d6!!kh1", &[6, 6, 6, 2, 1], 13, "[6+6+1 exploded, 6+2 exploded dropped]"),
        ("1d6!p", &[6, 6, 1], 11, "[6 exploded, 6->5 exploded, 1->0]"),
        ("3d4kh1!", &[4, 4, 1, 2], 6, "[4 exploded, 4 dropped, 1 dropped, 2]"),
        ("2d4!kh1", &[4, 1, 2], 4, "[4 exploded, 1 dropped, 2 dropped]"),
        ("2d6ro<3", &[2, 3, 1], 4, "[2 rerolled, 3, 1]"),
        ("1d6rr1rr2", &[2, 1, 2, 3], 3, "[2 rerolled, 1 rerolled, 2 rerolled, 3]"),
        ("1dFro=-1", &[-1, 1], 1, "[-1 rerolled, 1]"),
        ("2d20min10", &[3, 15], 25, "[3->10, 15]"),
        ("2d6mi2ma4", &[1, 6], 6, "[1->2, 6->4]"),
        ("3d10cs>=8", &[8, 7, 10], 2, "[8 success, 7, 10 success]"),
        ("3d10cs>8", &[8, 7, 10], 1, "[8, 7, 10 success]"),
        ("2d6>=10", &[5, 5], 1, "[5, 5] >= 10"),
        ("2d6>10", &[5, 5], 0, "[5, 5] > 10"),
        ("{1d8,1d6+1}kh1", &[4, 4], 5, "{[4] dropped, [4] + 1}"),
        ("{d6,d6}cs>=4", &[4, 3], 1, "{[4] success, [3]}"),
        ("(1d4)d6", &[2, 5, 6], 11, "[([2]) dice: 5, 6]"),
        ("3d6x10", &[1, 2, 3], 60, "[1, 2, 3] * 10"),
        (" −1 D 6 × 2 [cold  iron] ", &[3], -6, "-[3] * 2 cold iron"),
        ("1d6[fire]+1d4[ice]", &[1, 2], 3, "[1] fire + [2] ice"),
        ("CEIL(1d6/2)", &[3], 2, "ceil([3] / 2)"),
    ];
    for &(source, faces, total, breakdown) in cases {
        let roll = forced(source, faces);
        assert_eq!((roll.total, roll.to_string().as_str()), (total, breakdown), "{source}");
    }
}

#[test]
fn division_rounds_down_unless_a_function_rounds_the_exact_value() {
    let cases = [
        ("7/2", 3),
        ("-7/2", -4),
        ("7/-2", -4),
        ("-(7/2)", -3),
        ("7/2*2", 6),
        ("ceil(7/2)", 4),
        ("ceil(-7/2)", -3),
        ("ceil((7/2)+1)", 5),
        ("floor(7/2*2)", 7),
        ("round(7/2)", 4),
        ("round(-7/2)", -3),
        ("round(4/3)", 1),
        ("2+3*4-1", 13),
        ("1--1", 2),
    ];
    for (source, total) in cases {
        assert_eq!(forced(source, &[]).total, total, "{source}");
        assert_eq!(parse(source).odds().unwrap().min(), Some(total), "{source}");
        assert!(!parse(source).has_dice());
    }
}

#[test]
fn of_equal_dice_the_later_is_dropped_in_pools_of_any_size() {
    let mut chance = Generator::new(3);
    for count in 1..30 {
        for (modifier, sign) in [("kh", -1), ("kl", 1), ("min0kh", -1)] {
            let roll = parse(&format!("{count}d3{modifier}{0}+{count}d3{modifier}{0}", count / 2))
                .roll(&mut chance)
                .unwrap();
            let mut dice: Vec<_> = roll.dice().collect();
            assert_eq!(roll.total, dice.iter().filter(|die| !die.dropped).map(|die| die.value).sum::<i64>());
            for pool in dice.chunks_mut(count) {
                pool.sort_by_key(|die| sign * die.value);
                assert!(
                    pool.iter().enumerate().all(|(rank, die)| die.dropped == (rank >= count / 2)),
                    "{roll}"
                );
            }
        }
    }
}

#[test]
fn rules_can_read_the_single_dice() {
    let die = |value, sides| RolledDie { value, sides, dropped: false, rerolled: false, exploded: false };
    let dice: Vec<_> = forced("{1d8!,1d6ro1}kh1+d66", &[8, 1, 1, 2, 3, 4]).dice().collect();
    let expected = [
        RolledDie { exploded: true, ..die(8, 8) },
        die(1, 8),
        RolledDie { dropped: true, rerolled: true, ..die(1, 6) },
        RolledDie { dropped: true, ..die(2, 6) },
        die(34, 66),
    ];
    assert_eq!(dice, expected);
}

#[test]
fn each_handful_is_one_question_in_the_order_written() {
    let mut chance = Forced::new(&[1; 50]);
    parse("40d8+d66+0d4+3d10ro1+2dF").total(&mut chance).unwrap();
    let [d8, d6, d10] = [8, 6, 10].map(Die::Sides);
    assert_eq!(chance.handfuls, [(d8, 40), (d6, 2), (d10, 3), (d10, 3), (Die::Fudge, 2)]);
}

#[test]
fn a_halt_is_passed_on() {
    let chance: &mut dyn Chance = &mut Forced::new(&[6]);
    assert_eq!(parse("1d6!").total(chance), Err(DiceError::Halted));
}

#[test]
fn a_seed_gives_the_same_rolls_in_every_release() {
    let mut chance = Generator::new(2024);
    let sources = ["1d20", "2d6", "d66", "4d6kh3", "4dF", "10d4!", "6d6rr<3", "100d100"];
    assert_eq!(
        sources.map(|source| parse(source).total(&mut chance).unwrap()),
        [11, 4, 35, 15, 1, 31, 23, 4532]
    );
}

#[test]
fn sampled_rolls_agree_with_the_reference_tables() {
    const ROLLS: u32 = 4000;
    let number =
        |text: &str| text.parse().unwrap_or_else(|_| text.parse::<BigRational>().unwrap().to_f64().unwrap());
    let mut chance = Generator::new(7);
    for [source, min, max, mean, value, p_value] in reference() {
        let expr = parse(source);
        let totals: Vec<_> = (0..ROLLS).map(|_| expr.total(&mut chance).unwrap() as f64).collect();
        assert!(totals.iter().all(|total| (number(min)..=number(max)).contains(total)), "{source}");
        let assert_near = |sample: Vec<f64>, expected: f64, variance: f64| {
            let error = sample.iter().sum::<f64>() / f64::from(ROLLS) - expected;
            assert!(error.abs() <= 4.5 * (variance / f64::from(ROLLS)).sqrt(), "{source} is off by {error}");
        };
        let (mean, p_value): (f64, f64) = (number(mean), number(p_value));
        let variance = totals.iter().map(|total| (total - mean).powi(2)).sum::<f64>() / f64::from(ROLLS);
        assert_near(
            totals.iter().map(|total| f64::from(*total == number(value))).collect(),
            p_value,
            p_value * (1.0 - p_value),
        );
        assert_near(totals, mean, variance);
    }
}

#[test]
fn a_large_handful_is_the_digits_of_its_picks() {
    /// Picks the lowest, the highest and any other number in turn, and notes each with its bound.
    struct Noting(Generator, Vec<(u64, u64)>);

    impl Chance for Noting {
        fn below(&mut self, bound: u64) -> Result<u64, Halt> {
            let picked = [0, bound - 1, self.0.pick(bound)][self.1.len().min(2)];
            self.1.push((picked, bound));
            Ok(picked)
        }
    }

    for sides in [2, 3, 6, 7, 20, 100, 1625, 65_535, 65_536] {
        let mut chance = Noting(Generator::new(sides), Vec::new());
        let roll = parse(&format!("997d{sides}")).roll(&mut chance).unwrap();
        let digits = chance.1.iter().flat_map(|&(picked, bound)| {
            (0..bound.ilog(sides)).rev().map(move |place| 1 + (picked / sides.pow(place) % sides) as i64)
        });
        assert!(roll.dice().map(|die| die.value).eq(digits), "d{sides}");
    }
}
