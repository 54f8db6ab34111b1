use sporran::primitives::lexicon::{Lexicon, LexiconError, Search};

use crate::{EVERY_WORD, faces, words};

#[test]
fn holds_british_american_scots_and_modern_words() {
    let english = Lexicon::english();
    assert_eq!(english.len(), include_str!("../../content/words/english.txt").lines().count());
    for word in "colour color loch kirk auld magick drowie dtrow maths intro selfie CAFÉ Œuvre".split(' ') {
        assert!(english.contains(word), "{word}");
    }
    for word in ["", "wrod", "orkney", "don't", "wor?", "two words", &"a".repeat(1000)] {
        assert!(!english.contains(word), "{word}");
    }
}

#[test]
fn rude_words_are_playable_and_never_suggested() {
    let english = Lexicon::english();
    for rude in include_str!("../../content/words/never-suggest.txt").lines() {
        let anagrams = Search { min_tiles: rude.len(), ..Search::default() };
        assert!(english.contains(rude) && !words(english, rude, anagrams).contains(&rude), "{rude}");
    }
    for harmless in ["assess", "pudding", "spice", "tested", "pixie", "ginger"] {
        assert!(words(english, harmless, Search::default()).contains(&harmless), "{harmless}");
    }
}

#[test]
fn the_longest_word_keeps_to_the_vocabulary() {
    let english = Lexicon::english();
    let rack = english.rack(faces("u E a O u e")).unwrap();
    let ordinary = Search { max_rarity: Search::ORDINARY, ..Search::default() };
    assert_eq!(english.longest(&rack, &Search::default()), Some("euouae"));
    assert_eq!(english.longest(&rack, &ordinary), None);
    assert_eq!(english.longest(&english.parse_rack("drowie").unwrap(), &ordinary), Some("weirdo"));
    assert_eq!(english.longest(&rack, &Search { min_tiles: usize::MAX, ..EVERY_WORD }), None);
    assert_eq!(english.longest(&english.rack([]).unwrap(), &Search { min_tiles: 0, ..EVERY_WORD }), None);
}

#[test]
fn a_rack_takes_only_tiles() {
    for face in ["", "QU", "7", "??"] {
        assert_eq!(Lexicon::english().rack(["A", face]).unwrap_err(), LexiconError::NoSuchTile(face.into()));
    }
}

#[test]
fn spelling_takes_real_tiles_before_blanks() {
    let spell = |word, tiles| Lexicon::english().spell(word, &faces(tiles)).unwrap();
    assert_eq!(spell("trow", "? W O R T"), [4, 3, 2, 1]);
    assert_eq!(spell(" Été ", "? ? t E"), [3, 2, 0]);
    assert_eq!(spell("zxq", "Q ? Z"), [2, 1, 0]);
}

#[test]
fn a_refusal_says_what_is_missing() {
    let refusal = |word, tiles| Lexicon::english().spell(word, &faces(tiles)).unwrap_err().to_string();
    assert_eq!(refusal("trow", "T R O"), "Your tiles cannot spell that: you are missing W.");
    assert_eq!(refusal("sporran", "P O A"), "Your tiles cannot spell that: you are missing S, 2 Rs and N.");
    assert_eq!(
        refusal("trow", "T R ?"),
        "Your tiles cannot spell that: you are missing O and W, and have only 1 blank."
    );
    assert_eq!(refusal("don't", "D O N T ?"), "\"'\" is not a letter on any tile.");
    assert_eq!(refusal("a b", "A B ?"), "A space is not a letter on any tile.");
    assert_eq!(refusal("tro?", "T R O ?"), "Type the letter that the blank stands for, in place of \"?\".");
    assert_eq!(refusal(" ", "A"), "A word needs at least one letter.");
}
