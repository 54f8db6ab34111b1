//! Builds the index of the shipped word list, which takes too long to do at start-up.

#[path = "../primitives/lexicon/index/build.rs"]
mod index;

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

use index::{Entry, Index};

/// A change to this code makes the index stale, as a change to the lists does.
const CODE: [&str; 2] = [include_str!("words.rs"), include_str!("../primitives/lexicon/index/build.rs")];

pub fn write_index(out: &Path) -> io::Result<()> {
    let (list, rude) = (read("content/words/english.txt")?, read("content/words/never-suggest.txt")?);
    let mut hasher = DefaultHasher::new();
    (&list, &rude, CODE).hash(&mut hasher);
    let (stamp, part) = (hasher.finish().to_le_bytes(), |name| out.join("english").with_extension(name));
    if fs::read(part("stamp")).is_ok_and(|built| built == stamp) {
        return Ok(());
    }
    let index = index_english(&list, &rude)?;
    // An interrupted build must not leave new parts under the old stamp.
    fs::write(part("stamp"), [])?;
    fs::write(part("text"), &*index.text)?;
    fs::write(part("starts"), index.starts)?;
    fs::write(part("lengths"), index.lengths)?;
    fs::write(part("ranks"), index.ranks)?;
    fs::write(part("nodes"), index.nodes)?;
    fs::write(part("planes"), index.planes)?;
    fs::write(part("words"), index.words)?;
    fs::write(part("stamp"), stamp)
}

fn read(path: &str) -> io::Result<String> {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path)
}

fn index_english(list: &str, rude: &str) -> io::Result<Index> {
    let rude: HashSet<_> = rude.lines().collect();
    let parse = |line: &str| {
        let (word, size) = line.split_once(' ')?;
        let letters = word.bytes().map(|byte| byte.is_ascii_lowercase().then(|| byte - b'a'));
        Some((letters.collect::<Option<Vec<_>>>()?, size.parse().ok()?, rude.contains(word)))
    };
    let refuse = |line| io::Error::other(format!("english.txt: {line:?} is not a word in a-z and its size"));
    let words =
        list.lines().map(|line| parse(line).ok_or_else(|| refuse(line))).collect::<io::Result<Vec<_>>>()?;
    let entries = words.iter().map(|(letters, rarity, rude)| Entry { letters, rarity: *rarity, rude: *rude });
    let faces: Vec<_> = ('a'..='z').map(String::from).collect();
    Ok(Index::build(&entries.collect::<Vec<_>>(), &faces))
}
