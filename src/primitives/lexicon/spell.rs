//! Matches the letters of a word to the tiles at hand.

use super::SpellError;
use super::alphabet::{Alphabet, BLANK, Letters};

pub fn spell(alphabet: &Alphabet, word: &str, faces: &[&str]) -> Result<Vec<usize>, SpellError> {
    let mut letters = Letters::new();
    alphabet.write(word.trim(), &mut letters).map_err(SpellError::NoLetter)?;
    if letters.is_empty() {
        return Err(SpellError::Empty);
    }
    let mut unused: smallvec::SmallVec<[_; 24]> = faces.iter().map(|face| alphabet.letter(face)).collect();
    let mut blanks = (0..faces.len()).filter(|&place| faces[place] == BLANK);
    let mut short = Letters::new();
    let tile_for = |&letter: &u8| {
        let Some(place) = unused.iter().position(|&tile| tile == Some(letter)) else {
            short.push(letter);
            return blanks.next();
        };
        unused[place] = None;
        Some(place)
    };
    let places: Vec<_> = letters.iter().filter_map(tile_for).collect();
    if places.len() == letters.len() {
        return Ok(places);
    }
    let blanks = faces.iter().filter(|&&face| face == BLANK).count();
    Err(SpellError::Missing { tiles: tally(alphabet, &short), blanks })
}

/// Each face among `letters` with its count, in the order that they first appear.
fn tally(alphabet: &Alphabet, letters: &[u8]) -> Vec<(String, usize)> {
    let mut counts: Vec<(u8, usize)> = Vec::new();
    for &letter in letters {
        match counts.iter_mut().find(|(counted, _)| *counted == letter) {
            Some((_, count)) => *count += 1,
            None => counts.push((letter, 1)),
        }
    }
    counts.into_iter().map(|(letter, count)| (alphabet.shown(letter), count)).collect()
}
