use sporran::primitives::lexicon::{Lexicon, LexiconError, Search};

use crate::{EVERY_WORD, faces, words};

const LATIN: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z ?";

fn lexicon(list: &str, more_tiles: &str, fold: &[(&str, &str)]) -> Lexicon {
    Lexicon::from_list(list, &faces(&format!("{more_tiles} {LATIN}")), fold).unwrap()
}

fn everything(lexicon: &Lexicon) -> Vec<&str> {
    words(lexicon, &"?".repeat(30), EVERY_WORD)
}

#[test]
fn a_list_reads_the_same_however_it_was_saved() {
    for list in [
        "niño\ncafé\n",
        "\u{feff}NIÑO\r\n\r\n  Café  \r\ncafe",
        "niño\rcafé",
        "nin\u{303}o\ncafe\u{301}",
        "My Spanish words\n# comment\n// comment\n; comment\n-- comment\nniño # a child\ncafé",
        "2\nniño/GS\ncafé/S po:noun\n",
        "niño po:noun\ncafé\t",
        "niño 120\ncafé 0.5",
        "word,count\n\"niño\",120\ncafé;7\n,\n",
        "niño\t120\ncafé\t7",
        "1\tniño\ta child\n2\tcafé\tcoffee",
        "1. niño\n2. café",
        "niño\ncafé\ncafé solo\nco-op\nl'eau\nслово\nmp3",
    ] {
        let spanish = lexicon(list, "Ñ", &[]);
        assert_eq!((everything(&spanish), spanish.len()), (vec!["cafe", "niño"], 2), "{list:?}");
    }
}

#[test]
fn words_are_counted_in_tiles() {
    let spanish = lexicon("chorro\ncoche\ncuna\naño\ncalle", "CH LL RR Ñ", &[]);
    assert_eq!(everything(&spanish), ["calle", "coche", "cuna", "chorro", "año"]);
    assert_eq!(words(&spanish, "ocech", Search::default()), ["coche"]);
    assert!(words(&spanish, "o c e c h", Search::default()).is_empty());
    assert!(words(&spanish, "oña", Search::default()).is_empty());
    assert!(spanish.contains("AÑO") && !spanish.contains("ano"));
    assert_eq!(spanish.spell("Chorro", &faces("O ? o Ch")).unwrap(), [3, 0, 1, 2]);
    assert!(spanish.spell("calle", &faces("C A L L E")).unwrap_err().to_string().contains("missing LL."));
}

#[test]
fn accents_are_kept_only_where_a_tile_carries_them() {
    let german = lexicon("Größe\nCafé\nSTRAẞE", "Ä Ö Ü", &[("ß", "SS")]);
    assert_eq!(everything(&german), ["strasse", "grösse", "cafe"]);
    assert!(german.contains("GRÖSSE") && german.contains("größe") && !german.contains("grosse"));
    assert_eq!(everything(&lexicon("cœur\nÉlève", "", &[])), ["coeur", "eleve"]);
    assert_eq!(everything(&lexicon("tiếng\nviệt", "Ê", &[])), ["tiêng", "viêt"]);
}

#[test]
fn the_given_pairs_come_first() {
    let folded = lexicon("Größe\nl'eau\nwow", "Ö", &[("Ö", "oe"), ("'", ""), ("w", "VV"), ("", "x")]);
    assert_eq!(everything(&folded), ["groesse", "vvovv", "leau"]);
}

#[test]
fn letter_case_is_ignored_in_other_scripts() {
    let turkish = lexicon("ılık\nİLİK", "İ", &[]);
    assert_eq!(words(&turkish, "IILK", EVERY_WORD), ["ılık"]);
    assert_eq!(words(&turkish, "iİlk", EVERY_WORD), ["ilik"]);
    assert!(turkish.spell("il", &["L"]).unwrap_err().to_string().contains("missing İ."));
    let greek = Lexicon::from_list("λόγος", &faces("Γ Λ Ο Σ"), &[]).unwrap();
    assert!(greek.contains("ΛΟΓΟΣ"));
}

#[test]
fn a_mods_words_are_all_common_and_polite() {
    assert_eq!(
        words(&lexicon("zyxt", "", &[]), "txyz", Search { max_rarity: 0, ..Search::default() }),
        ["zyxt"]
    );
}

#[test]
fn an_unusable_list_is_an_error() {
    for list in ["", "\n# nothing\n", "слово", "all on one line", &"a".repeat(300)] {
        assert_eq!(
            Lexicon::from_list(list, &faces(LATIN), &[]).unwrap_err(),
            LexiconError::NoWords,
            "{list}"
        );
    }
    let tiles: Vec<_> = ('一'..).take(65).map(String::from).collect();
    let tiles: Vec<_> = tiles.iter().map(String::as_str).collect();
    assert_eq!(Lexicon::from_list("一", &tiles, &[]).unwrap_err(), LexiconError::TooManyFaces(65));
    let all_faces = tiles[..64].concat();
    assert!(Lexicon::from_list(&all_faces, &tiles[..64], &[]).unwrap().contains(&all_faces));
}
