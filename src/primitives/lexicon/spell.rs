//! Matches the letters of a word to the tiles at hand.

use smallvec::SmallVec;

use super::alphabet::{Alphabet, BLANK, Letters};
use super::error::SpellError;

pub fn spell(alphabet: &Alphabet, word: &str, faces: &[&str]) -> Result<Vec<usize>, SpellError> {
    let mut letters = Letters::new();
    alphabet.write(word.trim(), &mut letters).map_err(SpellError::NoLetter)?;
    if letters.is_empty() {
        return Err(SpellError::Empty);
    }
    // The places of each letter's tiles, so that a long word takes no longer than it must.
    let mut tiles: SmallVec<[(u8, usize); 24]> =
        faces.iter().enumerate().filter_map(|(place, face)| Some((alphabet.letter(face)?, place))).collect();
    tiles.sort_unstable();
    let mut taken = [0; 1 << u8::BITS];
    let mut blanks = (0..faces.len()).filter(|&place| faces[place] == BLANK);
    let mut short = Letters::new();
    let tile_for = |&letter: &u8| {
        let next = tiles.partition_point(|&(tile, _)| tile < letter) + taken[usize::from(letter)];
        let Some(&(_, place)) = tiles.get(next).filter(|(tile, _)| *tile == letter) else {
            short.push(letter);
            return blanks.next();
        };
        taken[usize::from(letter)] += 1;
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
