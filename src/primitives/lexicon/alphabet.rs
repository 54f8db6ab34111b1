//! A set of tile faces, and the one fold that turns any text into its letters.

use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, decompose_canonical, is_combining_mark};

use super::error::LexiconError;
use super::index::MOST_LETTERS;

/// The face of a blank tile.
pub const BLANK: &str = "?";

/// Letters that have no accent to drop, as they are written where no tile carries them.
const LIGATURES: [(char, &str); 3] = [('ß', "ss"), ('æ', "ae"), ('œ', "oe")];

/// Tiles, as their places in the alphabet.
pub type Letters = SmallVec<[u8; 24]>;

pub struct Alphabet {
    /// In lower case and in alphabetical order.
    faces: Vec<String>,
    /// Each character of a face, with the faces that begin with it, longest first. Sorted.
    carried: Vec<(char, Vec<u8>)>,
    /// For each ASCII character, its letter if that does not depend on what follows.
    plain: [Option<u8>; 128],
    /// The caller's replacements, longest first.
    pairs: Vec<(String, String)>,
    /// In Turkish, I and İ are two letters, whose lower cases are ı and i.
    dotted_i: bool,
}

impl Alphabet {
    pub fn new(tiles: &[&str], fold: &[(&str, &str)]) -> Result<Self, LexiconError> {
        let dotted_i = tiles.iter().any(|tile| tile.nfc().any(|c| c == 'İ' || c == 'ı'));
        let lower = |text: &str| lower_case(text.trim(), dotted_i);

        let mut faces: Vec<_> = tiles.iter().map(|tile| lower(tile)).collect();
        faces.retain(|face| face != BLANK && !face.is_empty());
        faces.sort_by_cached_key(|face| face.nfd().collect::<String>());
        faces.dedup();
        if faces.len() > MOST_LETTERS {
            return Err(LexiconError::TooManyFaces(faces.len()));
        }
        let mut pairs: Vec<_> = fold.iter().map(|(from, to)| (lower(from), lower(to))).collect();
        pairs.retain(|(from, _)| !from.is_empty());
        pairs.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));

        let mut carried: Vec<_> = faces.concat().chars().map(|c| (c, faces_from(c, &faces))).collect();
        carried.sort();
        carried.dedup();
        let mut alphabet = Self { faces, carried, plain: [None; 128], pairs, dotted_i };
        alphabet.plain = std::array::from_fn(|byte| alphabet.plain_letter(byte as u8 as char));
        Ok(alphabet)
    }

    pub fn faces(&self) -> &[String] {
        &self.faces
    }

    /// A letter as it is printed on its tile.
    pub fn shown(&self, letter: u8) -> String {
        let face = &self.faces[usize::from(letter)];
        if self.dotted_i { face.replace('i', "İ") } else { face.replace('ß', "ẞ") }.to_uppercase()
    }

    /// The letter on one tile.
    #[inline]
    pub fn letter(&self, face: &str) -> Option<u8> {
        let plain = if let &[byte] = face.as_bytes() { self.plain(byte) } else { None };
        plain.or_else(|| self.folded_letter(face))
    }

    /// The letter that a byte of text always stands for, if there is one.
    #[inline]
    pub fn plain(&self, byte: u8) -> Option<u8> {
        *self.plain.get(usize::from(byte))?
    }

    /// Adds the tiles that write `text`, taking the longest face at each step. Fails with the first character
    /// that no tile has.
    pub fn write(&self, text: &str, letters: &mut Letters) -> Result<(), char> {
        let before = letters.len();
        letters.extend(text.bytes().map_while(|byte| self.plain(byte)));
        if letters.len() - before == text.len() {
            return Ok(());
        }
        letters.truncate(before);
        let folded = self.fold(text);
        let mut rest = folded.as_str();
        while let Some(first) = rest.chars().next() {
            let mut faces = self.starting_with(first).unwrap_or_default().iter();
            let letter =
                *faces.find(|&&letter| rest.starts_with(&self.faces[usize::from(letter)])).ok_or(first)?;
            letters.push(letter);
            rest = &rest[self.faces[usize::from(letter)].len()..];
        }
        Ok(())
    }

    fn folded_letter(&self, face: &str) -> Option<u8> {
        let lower = lower_case(face.trim(), self.dotted_i);
        let place = |wanted: &str| self.faces.iter().position(|face| face == wanted);
        place(&lower).or_else(|| place(&self.fold(&lower))).map(|letter| letter as u8)
    }

    fn plain_letter(&self, c: char) -> Option<u8> {
        let lower = lower_case(c.encode_utf8(&mut [0; 4]), self.dotted_i);
        let is_replaced = self.pairs.iter().any(|(from, _)| from.starts_with(&lower));
        match self.starting_with(lower.chars().next()?)? {
            &[letter] if self.faces[usize::from(letter)] == lower && !is_replaced => Some(letter),
            _ => None,
        }
    }

    fn starting_with(&self, c: char) -> Option<&[u8]> {
        let place = self.carried.binary_search_by_key(&c, |(carried, _)| *carried).ok()?;
        Some(&self.carried[place].1)
    }

    fn carries(&self, c: char) -> bool {
        self.starting_with(c).is_some()
    }

    fn fold(&self, text: &str) -> String {
        let lower = lower_case(text, self.dotted_i);
        let (mut rest, mut folded) = (lower.as_str(), String::with_capacity(lower.len()));
        while let Some(first) = rest.chars().next() {
            let single = &rest[..first.len_utf8()];
            let pair = self.pairs.iter().find(|(from, _)| rest.starts_with(from));
            let (from, to) = pair.map_or((single, single), |(from, to)| (from, to));
            to.chars().for_each(|c| self.push_bare(c, &mut folded));
            rest = &rest[from.len()..];
        }
        folded
    }

    /// Adds `c` with only those of its accents that a tile carries.
    fn push_bare(&self, c: char, folded: &mut String) {
        if c.is_ascii() || self.carries(c) {
            return folded.push(c);
        }
        decompose_canonical(c, |part| {
            let accented = folded.chars().next_back().and_then(|base| compose(base, part));
            if let Some(accented) = accented.filter(|&accented| self.carries(accented)) {
                folded.pop();
                folded.push(accented);
            } else if self.carries(part) {
                folded.push(part);
            } else if let Some((_, letters)) = LIGATURES.iter().find(|(ligature, _)| *ligature == part) {
                folded.push_str(letters);
            } else if !is_combining_mark(part) {
                folded.push(part);
            }
        });
    }
}

/// The letters whose faces begin with `c`, longest first.
fn faces_from(c: char, faces: &[String]) -> Vec<u8> {
    let mut letters: Vec<_> = (0..faces.len()).filter(|&letter| faces[letter].starts_with(c)).collect();
    letters.sort_by_key(|&letter| std::cmp::Reverse(faces[letter].len()));
    letters.into_iter().map(|letter| letter as u8).collect()
}

/// Composed and in lower case, with one form of sigma.
fn lower_case(text: &str, dotted_i: bool) -> String {
    if text.is_ascii() && !dotted_i {
        return text.to_ascii_lowercase();
    }
    let one_form = |c| match c {
        'I' if dotted_i => 'ı',
        'İ' => 'i',
        'ς' => 'σ',
        _ => c,
    };
    text.nfc().map(one_form).flat_map(char::to_lowercase).collect()
}
