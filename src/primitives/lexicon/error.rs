//! What can be wrong with a word list, a rack or a word.

use super::index::MOST_LETTERS;

pub const MOST_LIST_BYTES: usize = 64_000_000;

/// A word list or a rack that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum LexiconError {
    /// No line of the list is a word that the tiles can write.
    #[error("the word list has no word that the tiles can write; it should hold one word on each line")]
    NoWords,
    /// The list is past the limit of size.
    #[error("the word list is larger than the limit of {} MB", MOST_LIST_BYTES / 1_000_000)]
    TooLarge,
    /// The tile set has this many different faces, which is past the limit.
    #[error("the tiles have {0} different faces, and a word list can use at most {MOST_LETTERS}")]
    TooManyFaces(usize),
    /// A rack holds something that is not in the tile set.
    #[error("{0:?} is not a tile; use letters, and ? for a blank")]
    NoSuchTile(String),
}

/// Why some tiles do not spell a word. It displays as a sentence for the player.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SpellError {
    /// The word has no letters.
    #[error("A word needs at least one letter.")]
    Empty,
    /// No tile in the whole set has this character.
    #[error("{}", no_letter(*.0))]
    NoLetter(char),
    /// The word needs tiles that are not there.
    #[error("Your tiles cannot spell that: you are missing {}{}.", list_tiles(.tiles), too_few(*.blanks))]
    Missing {
        /// Each face that is short, and by how many, in the order of the word.
        tiles: Vec<(String, usize)>,
        /// The blanks at hand, which are too few to stand for them all.
        blanks: usize,
    },
}

fn no_letter(c: char) -> String {
    match c {
        '?' => "Type the letter that the blank stands for, in place of \"?\".".into(),
        ' ' => "A space is not a letter on any tile.".into(),
        _ => format!("{:?} is not a letter on any tile.", c.to_string()),
    }
}

fn list_tiles(tiles: &[(String, usize)]) -> String {
    let name =
        |(face, count): &(String, usize)| if *count == 1 { face.clone() } else { format!("{count} {face}s") };
    match tiles.iter().map(name).collect::<Vec<_>>().as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        one => one.concat(),
    }
}

fn too_few(blanks: usize) -> String {
    match blanks {
        0 => String::new(),
        1 => ", and have only 1 blank".into(),
        _ => format!(", and have only {blanks} blanks"),
    }
}
