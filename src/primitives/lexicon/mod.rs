//! Word lists, and the words that a rack of tiles can spell.
//!
//! ```
//! use sporran::primitives::lexicon::{Lexicon, Search};
//!
//! let english = Lexicon::english();
//! let rack = english.parse_rack("NSPORRA")?;
//! assert_eq!(english.longest(&rack, &Search::default()), Some("sporran"));
//! assert_eq!(english.spell("drow", &["W", "?", "R", "D"])?, [3, 2, 1, 0]);
//! # Ok::<(), anyhow::Error>(())
//! ```

mod alphabet;
mod error;
mod index;
mod list;
mod spell;

use self::error::MOST_LIST_BYTES;
use std::fmt;
use std::sync::{LazyLock, OnceLock};

use alphabet::{Alphabet, BLANK, Letters};
pub use error::{LexiconError, SpellError};
use index::Index;
pub(crate) use index::{EnglishIndex, english_index, supply_english};

use crate::text::excerpt;

/// The notices that must be shown with the English word list.
pub const NOTICES: &str = include_str!("../../../content/words/NOTICES.txt");

/// The full terms of the English word list's sources, each with its title.
pub const LICENCES: [(&str, &str); 3] = [
    ("SCOWL", include_str!("../../../content/words/licences/scowl.txt")),
    ("The UK Advanced Cryptics Dictionary", include_str!("../../../content/words/licences/ukacd.txt")),
    ("cuss", include_str!("../../../content/words/licences/cuss.txt")),
];

/// A word list, with the tiles that it is written in.
pub struct Lexicon {
    alphabet: Alphabet,
    /// A mod's list, which is indexed when it is first used.
    list: String,
    index: OnceLock<Index>,
}

/// Tiles to make words from. A rack belongs to the lexicon that made it.
#[derive(Debug, Clone, Default)]
pub struct Rack {
    letters: Letters,
    blanks: usize,
}

impl Rack {
    fn size(&self) -> usize {
        self.letters.len() + self.blanks
    }
}

/// Which words a search may give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Search {
    /// The fewest tiles in a word.
    pub min_tiles: usize,
    /// The rarest word, as a SCOWL size from 10 to 80: 35 is an ordinary vocabulary. A mod's words always pass.
    pub max_rarity: u8,
    /// Leave out slurs and obscenities.
    pub polite: bool,
}

impl Search {
    /// The `max_rarity` of an ordinary vocabulary, of about 40,000 words.
    pub const ORDINARY: u8 = 35;
}

impl Default for Search {
    /// Polite words of four tiles or more, however rare.
    fn default() -> Self {
        Self { min_tiles: 4, max_rarity: u8::MAX, polite: true }
    }
}

impl Lexicon {
    /// The built-in English list, in the tiles A to Z. Its index is made at compile time.
    ///
    /// # Panics
    /// If the crate was built without its `words` feature.
    pub fn english() -> &'static Self {
        static ENGLISH: LazyLock<Lexicon> = LazyLock::new(|| {
            let tiles: Vec<_> = "abcdefghijklmnopqrstuvwxyz".split("").collect();
            let alphabet = Alphabet::new(&tiles, &[]).expect("26 faces are within the limit");
            let index = Index::from(english_index().expect("the `words` feature is on"));
            Lexicon { alphabet, list: String::new(), index: index.into() }
        });
        &ENGLISH
    }

    /// Reads a list of one word a line, in tiles with faces such as `"A"`, `"CH"` and `"Ñ"`.
    ///
    /// The list, and every word or rack given later, is folded in one way: letter case is ignored, the `fold`
    /// pairs (such as `ß` to `SS`) are replaced, and accents that no tile carries are dropped. Words that the
    /// tiles cannot write are passed over. The list is indexed when it is first used.
    pub fn from_list(text: &str, tiles: &[&str], fold: &[(&str, &str)]) -> Result<Self, LexiconError> {
        if text.len() > MOST_LIST_BYTES {
            return Err(LexiconError::TooLarge);
        }
        let alphabet = Alphabet::new(tiles, fold)?;
        list::usable_words(text, &alphabet).next().ok_or(LexiconError::NoWords)?;
        Ok(Self { alphabet, list: text.into(), index: OnceLock::new() })
    }

    /// How many different words the list holds.
    #[expect(clippy::len_without_is_empty, reason = "a lexicon is never empty")]
    pub fn len(&self) -> usize {
        self.index().len()
    }

    /// Whether the list holds `word`, however rare or rude it is.
    pub fn contains(&self, word: &str) -> bool {
        let mut rack = Rack::default();
        if self.alphabet.write(word.trim(), &mut rack.letters).is_err() {
            return false;
        }
        let folded: String =
            rack.letters.iter().map(|&letter| &*self.alphabet.faces()[usize::from(letter)]).collect();
        let anagrams = Search { min_tiles: rack.letters.len(), max_rarity: u8::MAX, polite: false };
        self.words(&rack, &anagrams).contains(&folded.as_str())
    }

    /// A rack of the tiles with these faces, in any letter case. `"?"` is a blank.
    pub fn rack<'a>(&self, faces: impl IntoIterator<Item = &'a str>) -> Result<Rack, LexiconError> {
        let mut rack = Rack::default();
        for face in faces {
            match self.alphabet.letter(face) {
                Some(letter) => rack.letters.push(letter),
                None if face == BLANK => rack.blanks += 1,
                None => return Err(LexiconError::NoSuchTile(excerpt(face).into())),
            }
        }
        Ok(rack)
    }

    /// A rack as a person types it, such as `ear?k`. Spaces and commas may part the tiles: in Spanish, `ch` is
    /// one tile and `c h` is two.
    pub fn parse_rack(&self, typed: &str) -> Result<Rack, LexiconError> {
        let mut rack =
            Rack { letters: Letters::new(), blanks: typed.bytes().filter(|&byte| byte == b'?').count() };
        for run in typed.split(|c: char| matches!(c, '?' | ',' | '\u{feff}') || c.is_whitespace()) {
            let written = self.alphabet.write(run, &mut rack.letters);
            written.map_err(|c| LexiconError::NoSuchTile(c.into()))?;
        }
        Ok(rack)
    }

    /// Which of `faces` spell `word`: one index for each tile of the word, in the word's order. A blank is used
    /// only where no real tile is left. The word need not be in the list.
    pub fn spell(&self, word: &str, faces: &[&str]) -> Result<Vec<usize>, SpellError> {
        spell::spell(&self.alphabet, word, faces)
    }

    /// Every word that the rack spells, in lower case: most tiles first, and then alphabetical.
    pub fn words(&self, rack: &Rack, search: &Search) -> Vec<&str> {
        self.index().words(rack, search)
    }

    /// One of the longest words that the rack spells. The same tiles, in any order, give the same word.
    pub fn longest(&self, rack: &Rack, search: &Search) -> Option<&str> {
        self.index().longest(rack, search)
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| list::index(&self.list, &self.alphabet))
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Lexicon").field("tiles", &self.alphabet.faces()).finish_non_exhaustive()
    }
}
