use num_rational::BigRational;
use num_traits::{One, ToPrimitive};
use sporran::primitives::dice::Odds;

use crate::{parse, reference};

#[track_caller]
fn odds(source: &str) -> Odds {
    parse(source).odds().unwrap_or_else(|error| panic!("{}", error.pointed(source)))
}

fn chance_of(odds: &Odds, total: i64) -> String {
    let weight = odds.weights().find(|(other, _)| *other == total);
    weight.map_or("0".into(), |(_, weight)| odds.chance(weight).to_string())
}

#[test]
fn odds_match_the_reference_tables() {
    for [source, min, max, mean, value, p_value] in reference() {
        let odds = odds(source);
        assert_eq!((odds.min(), odds.max()), (min.parse().ok(), max.parse().ok()), "{source}");
        assert_eq!(odds.is_complete(), max != "inf", "{source}");
        let found = if odds.is_complete() {
            odds.mean().to_string()
        } else {
            format!("{:.6}", odds.mean().to_f64().unwrap())
        };
        assert_eq!(found, mean, "{source}");
        assert_eq!(chance_of(&odds, value.parse().unwrap()), p_value, "{source}");
    }
}

#[test]
fn exploding_odds_are_exact_until_less_than_a_trillionth_is_left() {
    let outcomes: Vec<_> = odds("1d6!").outcomes().collect();
    let (mut left, limit) = (BigRational::one(), BigRational::new(1.into(), 10u64.pow(12).into()));
    for (total, chance) in outcomes {
        assert!(left >= limit);
        assert_eq!(chance, BigRational::new(1.into(), 6.into()).pow(total as i32 / 6 + 1));
        left -= chance;
    }
    assert!(left < limit);
    assert_eq!(chance_of(&odds("(1d6!)>=8"), 1), "5/36");
    assert_eq!(chance_of(&odds("2d6!!kl1"), 7), "11/1296");
}

#[test]
fn a_range_has_no_limit_only_where_explosions_can_reach() {
    let cases = [
        ("-1d6!", None, Some(-1)),
        ("1d4!-1d4!", None, None),
        ("1d6!*-2", None, Some(-2)),
        ("1d6!*0", Some(0), Some(0)),
        ("1d6!/1000", Some(0), None),
        ("12/1d6!", Some(0), Some(12)),
        ("(1d6!)>=1000", Some(0), Some(1)),
        ("1d6!kl1", Some(1), Some(5)),
        ("2d6!kh2", Some(2), Some(12)),
        ("2d6!dl1", Some(1), None),
        ("1d6!!max400", Some(1), Some(400)),
        ("1d6!!cs>=400", Some(0), Some(1)),
        ("2d6!cs>=5", Some(0), None),
        ("2d6!cs1", Some(0), Some(2)),
        ("1dF!=-1", None, Some(1)),
        ("1d6!7", Some(1), Some(6)),
        ("{1d6!,1d8}kl1", Some(1), Some(8)),
        ("{1d6!,1d8!}kl1", Some(1), None),
        ("(1d10!)d2", Some(1), None),
        ("(1d10!)d2kh1", Some(1), Some(2)),
        ("1d(1d10!)", Some(1), None),
        ("ceil(1d6!/2)", Some(1), None),
    ];
    for (source, min, max) in cases {
        let odds = odds(source);
        assert_eq!((odds.min(), odds.max()), (min, max), "{source}");
    }
}

#[test]
fn summaries() {
    let odds = odds("2d6");
    assert_eq!((odds.at_least(10).to_string(), odds.at_most(6).to_string()), ("1/6".into(), "5/12".into()));
    assert!((odds.spread() - (35.0f64 / 6.0).sqrt()).abs() < 1e-12);
}

#[test]
fn fractions_are_in_lowest_terms() {
    for source in ["30d6", "3d6!", "(1d6)d10", "2d10007kh1", "5d12rr1ro2"] {
        for (_, chance) in odds(source).outcomes().step_by(7) {
            assert_eq!(chance.to_string(), chance.reduced().to_string(), "{source}");
        }
    }
}

/// Pools that are too large to enumerate, each worked out by two different methods.
#[test]
fn large_pools_agree_across_methods() {
    let listed = |source: &str| odds(source).outcomes().collect::<Vec<_>>();
    let members = |member: &str, count| format!("{{{}}}", vec![member; count].join(","));
    assert_eq!(listed("60d6"), listed(&members("d6", 60)));
    assert_eq!(listed("30d6ro1"), listed(&members("d6ro1", 30)));
    assert_eq!(listed("60d6kh4"), listed(&(members("d6", 60) + "kh4")));
    assert_eq!(listed("55d6dh1"), listed(&(members("d6", 55) + "dh1")));
    assert_eq!(listed("30d6ro1dh2dl1"), listed(&(members("d6ro1", 30) + "dh2dl1")));
    assert_eq!(listed("120d2dl60"), listed(&(members("d2", 120) + "dl60")));
    assert_eq!(listed("116d2kh58"), listed(&(members("d2", 116) + "kh58")));
    assert_eq!(odds("1000d6").mean().to_string(), "3500");
}
