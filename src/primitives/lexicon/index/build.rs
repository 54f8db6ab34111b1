//! The layout of the index, and how it is built. The build script includes this file, so it uses only `std`.
//!
//! A word is a multiset of letters, cut in two. The first copies of the list's commonest letters are each a bit
//! in a *plane*, so that 64 words are tested against a rack at once. The rest of the word, sorted, is its *path*
//! in a trie, of which there is one for each length of word. A search walks only the paths that its rack can pay
//! for, and that leave few enough tiles unused to reach that length.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::VecDeque;

/// The most different letters, since a set of them is a `u64`.
pub const MOST_LETTERS: usize = 64;
/// How many of the commonest letters have a plane. Fewer make more paths to walk, and more make longer scans.
const ONCE: usize = 12;
/// How many of them have another plane, for a second copy.
const TWICE: usize = 4;
/// The planes in a block.
pub const PLANES: usize = ONCE + TWICE;
/// The words in a block of planes.
pub const BLOCK: usize = u64::BITS as usize;

/// A word to be indexed.
pub struct Entry<'a> {
    /// One number below [`MOST_LETTERS`] for each tile, in the order of the alphabet.
    pub letters: &'a [u8],
    /// Below 128.
    pub rarity: u8,
    pub rude: bool,
}

/// Plain little-endian bytes, so that the built-in index is used where it lies in the binary.
pub struct Index {
    /// Every word, shortest first and then alphabetical, with nothing between them.
    pub text: Cow<'static, str>,
    /// Where each word starts in `text` (`u32`), and then where the last one ends.
    pub starts: Cow<'static, [u8]>,
    /// Where the words of each length start in `starts` (`u32`), and then where the longest end.
    pub lengths: Cow<'static, [u8]>,
    /// For each letter, its place by frequency. Paths and planes are in terms of these ranks.
    pub ranks: Cow<'static, [u8]>,
    /// The tries, breadth first: the ranks that lead on (`u64`), the first child (`u32`) and the first of `words`
    /// (`u32`). Node `n` is the root for `n` tiles. A node's words, commonest first, end where the next's begin.
    pub nodes: Cow<'static, [u8]>,
    /// A `u32` for each word: 24 bits of its place among those of its length, 7 of rarity, and 1 if it is rude.
    pub words: Cow<'static, [u8]>,
    /// For each block of `words`, [`PLANES`] `u64`s that say which of them need that letter.
    pub planes: Cow<'static, [u8]>,
}

/// A word on its way into the index.
struct Placed<'a> {
    path: &'a [u8],
    planes: u32,
    record: u32,
}

impl Index {
    /// Indexes `entries`, whose letters are written as `faces`. No length may have 2^24 different words.
    pub fn build(entries: &[Entry], faces: &[impl AsRef<str>]) -> Self {
        let ranks = rank_letters(entries);
        let (mut text, mut starts, mut lengths) = (String::new(), vec![0], vec![0]);
        let mut paths = vec![0; entries.iter().map(|entry| entry.letters.len()).sum()];
        let mut room = paths.as_mut_slice();
        let mut tries = Vec::new();
        for same_length in by_length(entries) {
            let mut placed = Vec::with_capacity(same_length.len());
            for (place, entry) in (0..).zip(same_length) {
                text.extend(entry.letters.iter().map(|&letter| faces[usize::from(letter)].as_ref()));
                starts.push(text.len() as u32);
                let (planes, path) = split(entry.letters, &ranks, &mut room);
                let record = place << 8 | u32::from(entry.rarity) << 1 | u32::from(entry.rude);
                placed.push(Placed { path, planes, record });
            }
            lengths.push(starts.len() as u32 - 1);
            tries.push(placed);
        }
        let (nodes, words) = lay_out(&mut tries);
        Self {
            text: text.into(),
            starts: starts.into_iter().flat_map(u32::to_le_bytes).collect(),
            lengths: lengths.into_iter().flat_map(u32::to_le_bytes).collect(),
            ranks: ranks.to_vec().into(),
            nodes: nodes.into(),
            words: words.iter().flat_map(|word| word.record.to_le_bytes()).collect(),
            planes: words.chunks(BLOCK).flat_map(block_planes).flat_map(u64::to_le_bytes).collect(),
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

/// For each length from 0 up, its words in alphabetical order, once each.
fn by_length<'a>(entries: &'a [Entry<'a>]) -> Vec<Vec<&'a Entry<'a>>> {
    let longest = entries.iter().map(|entry| entry.letters.len()).max().unwrap_or_default();
    let mut lengths = vec![Vec::new(); longest + 1];
    for entry in entries {
        lengths[entry.letters.len()].push(entry);
    }
    for words in &mut lengths {
        words.sort_by_key(|entry| entry.letters);
        words.dedup_by_key(|entry| entry.letters);
    }
    lengths
}

/// Adds a plane for one more copy of a letter to `planes`. False if there is none, so that it goes on the path.
#[inline]
pub fn take_plane(planes: &mut u32, rank: u8) -> bool {
    let among = |commonest: usize| (1_u64 << rank & ((1 << commonest) - 1)) as u32;
    let free = (among(ONCE) | among(TWICE) << ONCE) & !*planes;
    *planes |= free & free.wrapping_neg();
    free != 0
}

/// A word's planes and its path, which is cut from the start of `room`.
fn split<'a>(letters: &[u8], ranks: &[u8], room: &mut &'a mut [u8]) -> (u32, &'a [u8]) {
    let (mut planes, mut path_len) = (0, 0);
    for &letter in letters {
        let rank = ranks[usize::from(letter)];
        room[path_len] = rank;
        path_len += usize::from(!take_plane(&mut planes, rank));
    }
    let path = room.split_off_mut(..path_len).expect("a path is no longer than its word");
    path.sort_unstable();
    (planes, path)
}

/// Turns the words of each trie into nodes, and returns them in the order of their nodes.
fn lay_out<'a>(tries: &'a mut [Vec<Placed<'a>>]) -> (Vec<u8>, Vec<&'a Placed<'a>>) {
    let (mut nodes, mut ordered) = (Vec::new(), Vec::new());
    let mut write_node = |children: u64, first_child: u32, first_word: usize| {
        nodes.extend(children.to_le_bytes());
        nodes.extend(first_child.to_le_bytes());
        nodes.extend((first_word as u32).to_le_bytes());
    };
    let mut waiting: VecDeque<_> = tries.iter_mut().map(|words| (words.as_mut_slice(), 0)).collect();
    let mut next_node = waiting.len() as u32;
    while let Some((words, depth)) = waiting.pop_front() {
        words.sort_unstable_by_key(|word| word.path.get(depth).copied());
        let (here, below) = words.split_at_mut(words.partition_point(|word| word.path.len() == depth));
        let mut children = 0_u64;
        for branch in below.chunk_by_mut(|a, b| a.path[depth] == b.path[depth]) {
            children |= 1 << branch[0].path[depth];
            waiting.push_back((branch, depth + 1));
        }
        write_node(children, next_node, ordered.len());
        next_node += children.count_ones();
        // By rarity, and then alphabetically.
        here.sort_unstable_by_key(|word| word.record.rotate_right(8));
        ordered.extend(&*here);
    }
    write_node(0, next_node, ordered.len());
    (nodes, ordered)
}

fn block_planes(block: &[&Placed]) -> [u64; PLANES] {
    let plane = |plane| block.iter().rfold(0, |bits, word| bits << 1 | u64::from(word.planes >> plane & 1));
    std::array::from_fn(plane)
}
