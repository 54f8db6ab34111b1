use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sporran::chance::{Chance, Generator, Halt};
use sporran::primitives::dice::{DiceError, Expr};

/// Takes each branch of chance in turn, and halts on a path that has become too unlikely.
#[derive(Default)]
struct Branches {
    /// Each choice on the path, and its bound.
    path: Vec<(u64, u64)>,
    taken: usize,
    one_in: u64,
}

impl Chance for Branches {
    fn below(&mut self, bound: u64) -> Result<u64, Halt> {
        if self.one_in * bound > 8000 {
            return Err(Halt);
        }
        if self.taken == self.path.len() {
            self.path.push((0, bound));
        }
        self.one_in *= bound;
        self.taken += 1;
        Ok(self.path[self.taken - 1].0)
    }

    fn is_exploring(&self) -> bool {
        true
    }
}

/// The chance of each total by rolling every path, with the halted paths under `None`.
fn enumerate(expr: &Expr) -> Result<BTreeMap<Option<i64>, BigRational>, DiceError> {
    let (mut branches, mut paths) = (Branches::default(), BTreeMap::<_, u64>::new());
    loop {
        (branches.taken, branches.one_in) = (0, 1);
        let total = match expr.total(&mut branches) {
            Err(DiceError::Halted) => None,
            total => Some(total?),
        };
        *paths.entry((total, branches.one_in)).or_default() += 1;
        while branches.path.pop_if(|(choice, bound)| *choice + 1 == *bound).is_some() {}
        let Some((choice, _)) = branches.path.last_mut() else { break };
        *choice += 1;
    }
    let mut chances = BTreeMap::<_, BigRational>::new();
    for ((total, one_in), count) in paths {
        *chances.entry(total).or_default() += BigRational::new(count.into(), one_in.into());
    }
    Ok(chances)
}

fn words(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split(' ').collect::<Vec<_>>())
}

fn pool() -> impl Strategy<Value = String> {
    let dice = words("d6 2d6 3d6 2d4 3d4 4d3 3d3 5d2 2dF 3dF d66 0d6 (1d3-1)d4 2d(1d2+2)");
    let modifier =
        words("kh kl kh2 kl2 kh0 dl dh dl2 ro ro>2 rr1 rr3 min2 max2 max5 min-1 ! !! !p !o !1 !!=-1");
    let successes = select(vec!["", "", "", "", "cs", "cs>=2", "cs=2"]);
    (dice, vec(modifier, 0..4), successes)
        .prop_map(|(dice, modifiers, successes)| format!("{dice}{}{successes}", modifiers.concat()))
}

fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![pool(), words("0 1 2 7 d2 d3 dF d6 2d2 d8!").prop_map(String::from)];
    leaf.prop_recursive(3, 5, 2, |inner| {
        let selections = words("kh kl2 dl dhdl khmin2 max3kh2 cs>1 dhcs=1 ");
        prop_oneof![
            (inner.clone(), words("+ - * /"), inner.clone()).prop_map(|(a, sign, b)| format!("{a}{sign}{b}")),
            (inner.clone(), words(">= < ="), inner.clone())
                .prop_map(|(a, sign, b)| format!("(({a}){sign}{b})")),
            (words("- ceil floor round"), inner.clone()).prop_map(|(name, a)| format!("{name}({a}/2)")),
            (vec(inner, 2..4), selections)
                .prop_map(|(members, rest)| format!("{{{}}}{rest}", members.join(","))),
        ]
    })
}

fn check_against_the_roller(source: &str) -> Result<(), TestCaseError> {
    let Ok(expr) = Expr::parse(source) else { return Ok(()) };
    let (mut rolled, odds) = match (enumerate(&expr), expr.odds()) {
        (Ok(rolled), Ok(odds)) => (rolled, odds),
        (Err(error), Ok(_)) => return Err(TestCaseError::fail(format!("only the roller refused: {error}"))),
        (Ok(rolled), Err(error)) if !rolled.contains_key(&None) => {
            return Err(TestCaseError::fail(error.to_string()));
        }
        _ => return Ok(()),
    };
    let halted = rolled.remove(&None).unwrap_or_default();
    for total in rolled.keys().flatten() {
        prop_assert!((odds.min().unwrap_or(i64::MIN)..=odds.max().unwrap_or(i64::MAX)).contains(total));
    }
    if odds.is_complete() {
        prop_assert_eq!(&odds.weights().map(|(_, weight)| weight).sum::<BigUint>(), odds.denominator());
    }
    if halted.is_zero() {
        prop_assert_eq!(
            odds.outcomes().map(|(total, chance)| (Some(total), chance)).collect::<BTreeMap<_, _>>(),
            rolled
        );
        return Ok(());
    }
    // Paths that were halted can only add to a total, so no total may have less than the finished paths give it.
    let weights: BTreeMap<_, _> = odds.weights().map(|(total, weight)| (Some(total), weight)).collect();
    for (total, chance) in rolled {
        let found = weights.get(&total).map_or(0.0, |weight| odds.chance(weight).to_f64().unwrap());
        prop_assert!(found > chance.to_f64().unwrap() - 1e-12, "{total:?} has {found}, under {chance}");
    }
    Ok(())
}

/// Whatever the text, each step gives a result or a refusal that points into it.
fn check_survives(source: &str) -> Result<(), TestCaseError> {
    let attempt = || {
        let expr = Expr::parse(source)?;
        let (mut first, mut second) = (Generator::new(5), Generator::new(5));
        let roll = expr.roll(&mut first)?;
        assert_eq!((expr.total(&mut second)?, second), (roll.total, first));
        assert!(!format!("{expr}{roll}").contains(char::is_control));
        let odds = expr.odds()?;
        assert!((odds.min().unwrap_or(i64::MIN)..=odds.max().unwrap_or(i64::MAX)).contains(&roll.total));
        assert!(odds.spread() >= 0.0);
        Ok(())
    };
    if let Err(error @ DiceError::Refused(refusal)) = &attempt() {
        prop_assert!((1..=source.chars().count() + 1).contains(&refusal.column));
        prop_assert_eq!(error.pointed(source).lines().count(), 3);
    }
    Ok(())
}

fn scrap() -> impl Strategy<Value = String> {
    let scraps = words(
        "d D 0 1 2 6 % F ( ) { } [ ] , + - − * x / < > = ! p k h l r o cs min max ceil( \n \u{1b} é 9223372036854775807 4611686018427387904",
    );
    prop_oneof![9 => scraps.prop_map(String::from), 1 => any::<char>().prop_map(String::from)]
}

/// `DICE_FUZZ=50 cargo test --test dice properties` runs fifty times as many cases, from another seed.
fn config(cases: u32) -> ProptestConfig {
    let scale = std::env::var("DICE_FUZZ").map_or(1, |scale| scale.parse().unwrap());
    ProptestConfig {
        cases: cases * scale,
        rng_seed: RngSeed::Fixed(scale.into()),
        failure_persistence: None,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn odds_of_pools_match_every_path_of_the_roller(source in pool()) {
        check_against_the_roller(&source)?;
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn odds_of_expressions_match_every_path_of_the_roller(source in expression()) {
        check_against_the_roller(&source)?;
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_text_is_survived(scraps in vec(scrap(), 0..8)) {
        check_survives(&scraps.concat())?;
    }

    #[test]
    fn damaged_expressions_are_survived(source in expression(), edits in vec((any::<Index>(), 0..2usize, scrap()), 1..3)) {
        let mut characters: Vec<_> = source.chars().collect();
        for (place, removed, scrap) in edits {
            let place = place.index(characters.len());
            characters.splice(place..place + removed, scrap.chars());
        }
        check_survives(&String::from_iter(characters))?;
    }
}
