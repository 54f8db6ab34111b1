//! The index against a plain scan of the list.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sporran::primitives::lexicon::{Lexicon, Search};

use crate::{EVERY_WORD, faces};

/// A word, its rarity, and whether it is rude.
type Listed<'a> = (&'a str, u8, bool);

static ENGLISH: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    let rude: HashSet<_> = include_str!("../../content/words/never-suggest.txt").lines().collect();
    let lines =
        include_str!("../../content/words/english.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(word, size)| (word, size.parse().unwrap(), rude.contains(word))).collect()
});

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

fn can_spell(word: &str, rack: &str) -> bool {
    let mut counts = [0_i8; 128];
    rack.bytes().for_each(|tile| counts[usize::from(tile)] += 1);
    word.bytes().all(|letter| {
        let tile = usize::from(if counts[usize::from(letter)] > 0 { letter } else { b'?' });
        counts[tile] -= 1;
        counts[tile] >= 0
    })
}

fn check_against_scan(lexicon: &Lexicon, list: &[Listed], typed: &str, search: Search) {
    let wanted = |&&(word, rarity, rude): &&Listed| {
        let allowed = rarity <= search.max_rarity && !(rude && search.polite);
        allowed && (search.min_tiles..=typed.len()).contains(&word.len()) && can_spell(word, typed)
    };
    let mut expected: Vec<_> = list.iter().filter(wanted).map(|&(word, ..)| word).collect();
    expected.sort_by_key(|&word| (Reverse(word.len()), word));
    expected.dedup();

    let rack = lexicon.parse_rack(typed).unwrap();
    assert_eq!(lexicon.words(&rack, &search), expected);
    let longest = lexicon.longest(&rack, &search);
    assert_eq!(longest.map(str::len), expected.first().map(|word| word.len()));
    assert!(longest.is_none_or(|word| expected.contains(&word)));
    let backwards = lexicon.parse_rack(&typed.chars().rev().collect::<String>()).unwrap();
    assert_eq!(lexicon.longest(&backwards, &search), longest);
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn english_agrees_with_a_scan(
        rack in "([a-z]|[aeio]|[nrst]){4,14}\\?{0,3}",
        (min_tiles, max_rarity, polite) in (0..7_usize, 30..100_u8, any::<bool>()),
    ) {
        check_against_scan(Lexicon::english(), &ENGLISH, &rack, Search { min_tiles, max_rarity, polite });
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn any_list_agrees_with_a_scan(
        list in vec("[a-c]{1,7}|[a-p]{1,5}|[a-p]{14}", 1..300),
        rack in "[a-c]{0,8}[a-p]{0,12}(\\?{0,3}|\\?{4,16})",
    ) {
        let lexicon = Lexicon::from_list(&list.join("\n"), &faces("a b c d e f g h i j k l m n o p"), &[]).unwrap();
        let listed: Vec<_> = list.iter().map(|word| (word.as_str(), 0, false)).collect();
        check_against_scan(&lexicon, &listed, &rack, EVERY_WORD);
        prop_assert!(list.iter().all(|word| lexicon.contains(word)));
    }

    #[test]
    fn spelling_uses_each_tile_once_and_blanks_last(word in "[a-c]{1,6}", rack in "[a-c?]{0,10}") {
        let tiles: Vec<_> = rack.split_inclusive(|_| true).collect();
        let spelt = Lexicon::english().spell(&word, &tiles);
        prop_assert_eq!(spelt.is_ok(), can_spell(&word, &rack));
        if let Ok(places) = spelt {
            prop_assert_eq!(places.iter().collect::<HashSet<_>>().len(), word.len());
            for (&place, letter) in places.iter().zip(word.split_inclusive(|_| true)) {
                let none_left = (0..tiles.len()).all(|other| tiles[other] != letter || places.contains(&other));
                prop_assert!(tiles[place] == letter || tiles[place] == "?" && none_left);
            }
        }
    }

    #[test]
    fn a_word_that_a_list_gives_is_in_it(
        list in "([a-cßİıñéÑ]|\u{301}|\u{303}|[\n\r\t/#:, ]|\\PC){0,80}",
        tiles in vec("[A-CÑİẞ]{0,2}|\\PC", 0..12),
    ) {
        let tiles: Vec<_> = tiles.iter().map(String::as_str).collect();
        if let Ok(lexicon) = Lexicon::from_list(&list, &tiles, &[]) {
            let words = crate::words(&lexicon, &"?".repeat(160), EVERY_WORD);
            prop_assert_eq!(words.len(), lexicon.len());
            prop_assert!(words.iter().all(|word| lexicon.contains(word)), "{:?}", words);
        }
    }
}
