//! The layout of the index, and how it is built. The build script includes this file, so it uses only `std`.
//!
//! A word is a multiset of letters, cut in two. The first few copies of the list's commonest letters are
//! *planes*: one bit for each word, so that 64 words are tested against a rack at once. The rest of the word,
//! sorted, is its *path* in a trie. A search walks only the paths that its rack can pay for.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// The most different letters, since a set of them is a `u64`.
pub const MOST_LETTERS: usize = 64;
/// How many of the commonest letters have planes.
pub const COMMON: usize = 5;
/// How many copies of each have one. Further copies are part of the path.
pub const COPIES: usize = 3;
/// The planes in a block.
pub const PLANES: usize = COMMON * COPIES;
/// The words in a block.
pub const BLOCK: usize = u64::BITS as usize;

/// A word to be indexed.
pub struct Entry<'a> {
    /// One number below [`MOST_LETTERS`] for each tile, in the order of the alphabet.
    pub letters: &'a [u8],
    pub rarity: u8,
    pub rude: bool,
}

/// Plain little-endian bytes, so that the built-in index is used where it lies in the binary.
pub struct Index {
    /// Every word, longest first and then alphabetical, with nothing between them.
    pub text: Cow<'static, str>,
    /// For each letter, its place by frequency. Paths and planes are in terms of these ranks.
    pub ranks: Cow<'static, [u8]>,
    /// The trie, breadth first: the ranks that lead on (`u64`), the first child (`u32`) and the first word
    /// (`u32`). A node's words, longest first, end where the next node's begin.
    pub nodes: Cow<'static, [u8]>,
    /// For each block of words, [`PLANES`] `u64`s that say which of them need that copy of that letter.
    pub planes: Cow<'static, [u8]>,
    /// For each word: rude, rarity, tiles and length in bytes (`u8` each), and its start in `text` (`u32`).
    pub words: Cow<'static, [u8]>,
}

/// A word on its way into the index.
struct Placed<'a> {
    path: &'a [u8],
    planes: u32,
    record: [u8; 8],
}

impl Index {
    /// Indexes `entries`, whose letters are written as `faces`. No word may pass 255 bytes.
    pub fn build(mut entries: Vec<Entry>, faces: &[impl AsRef<str>]) -> Self {
        entries.sort_by_key(|entry| (Reverse(entry.letters.len()), entry.letters));
        entries.dedup_by_key(|entry| entry.letters);
        let ranks = rank_letters(&entries);

        let mut text = String::new();
        let mut paths = vec![0; entries.iter().map(|entry| entry.letters.len()).sum()];
        let mut room = paths.as_mut_slice();
        let mut placed = Vec::with_capacity(entries.len());
        for entry in &entries {
            let start = text.len();
            text.extend(entry.letters.iter().map(|&letter| faces[usize::from(letter)].as_ref()));
            let (planes, path_len) = split(entry.letters, &ranks, room);
            let path = room.split_off_mut(..path_len).expect("a path is no longer than its word");
            let (tiles, bytes) = (entry.letters.len() as u8, (text.len() - start) as u8);
            let [a, b, c, d] = (start as u32).to_le_bytes();
            let record = [entry.rude.into(), entry.rarity, tiles, bytes, a, b, c, d];
            placed.push(Placed { path, planes, record });
        }
        placed.sort_by_key(|word| word.path);

        let (nodes, ordered) = lay_out_trie(&placed);
        Self {
            text: text.into(),
            ranks: ranks.to_vec().into(),
            nodes: nodes.into(),
            planes: ordered.chunks(BLOCK).flat_map(block_planes).flat_map(u64::to_le_bytes).collect(),
            words: ordered.iter().flat_map(|word| word.record).collect(),
        }
    }
}

fn rank_letters(entries: &[Entry]) -> [u8; MOST_LETTERS] {
    let mut uses = [0_usize; MOST_LETTERS];
    for &letter in entries.iter().flat_map(|entry| entry.letters) {
        uses[usize::from(letter)] += 1;
    }
    let order = |letter: usize| (Reverse(uses[letter]), letter);
    std::array::from_fn(|letter| {
        (0..MOST_LETTERS).filter(|&other| order(other) < order(letter)).count() as u8
    })
}

/// Writes a word's path at the start of `room`. Returns its planes and the length of the path.
fn split(letters: &[u8], ranks: &[u8], room: &mut [u8]) -> (u32, usize) {
    let (mut planes, mut path_len, mut copies) = (0, 0, [0; COMMON]);
    for &letter in letters {
        let rank = ranks[usize::from(letter)];
        match copies.get_mut(usize::from(rank)) {
            Some(copy) if *copy < COPIES => {
                planes |= 1 << (usize::from(rank) * COPIES + *copy);
                *copy += 1;
            }
            _ => {
                room[path_len] = rank;
                path_len += 1;
            }
        }
    }
    room[..path_len].sort_unstable();
    (planes, path_len)
}

/// Turns words sorted by path into nodes, and returns the words in the order of their nodes.
fn lay_out_trie<'a>(sorted: &'a [Placed<'a>]) -> (Vec<u8>, Vec<&'a Placed<'a>>) {
    let (mut nodes, mut ordered) = (Vec::new(), Vec::with_capacity(sorted.len()));
    let mut write_node = |children: u64, first_child: u32, first_word: usize| {
        nodes.extend(children.to_le_bytes());
        nodes.extend(first_child.to_le_bytes());
        nodes.extend((first_word as u32).to_le_bytes());
    };
    let mut waiting = VecDeque::from([(sorted, 0)]);
    let mut next_node = 1;
    while let Some((words, depth)) = waiting.pop_front() {
        let (here, below) = words.split_at(words.partition_point(|word| word.path.len() == depth));
        let mut children = 0_u64;
        for branch in below.chunk_by(|a, b| a.path[depth] == b.path[depth]) {
            children |= 1 << branch[0].path[depth];
            waiting.push_back((branch, depth + 1));
        }
        write_node(children, next_node, ordered.len());
        next_node += children.count_ones();
        ordered.extend(here);
    }
    write_node(0, next_node, ordered.len());
    (nodes, ordered)
}

fn block_planes(block: &[&Placed]) -> [u64; PLANES] {
    let plane = |plane| block.iter().rfold(0, |bits, word| bits << 1 | u64::from(word.planes >> plane & 1));
    std::array::from_fn(plane)
}
