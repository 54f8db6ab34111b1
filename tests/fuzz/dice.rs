//! Any text is refused, or rolls the same total with and without its dice shown.
#![no_main]

use sporran::chance::Generator;
use sporran::primitives::dice::Expr;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let dice = match Expr::parse(text) {
        Ok(dice) => dice,
        Err(error) => return drop(error.pointed(text)),
    };
    let (total, roll) = (dice.total(&mut Generator::new(1)), dice.roll(&mut Generator::new(1)));
    assert_eq!(total.as_ref().ok(), roll.as_ref().ok().map(|roll| &roll.total));
    drop(roll.map(|roll| roll.to_string()));
    drop(dice.in_words());
    // Odds may take seconds, so only expressions with short numbers get them.
    let is_small =
        text.len() < 20 && text.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() < 2);
    if let (Ok(total), Some(Ok(odds))) = (total, is_small.then(|| dice.odds())) {
        assert!(!odds.is_complete() || odds.weights().any(|(possible, _)| possible == total));
    }
});
