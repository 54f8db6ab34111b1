//! The index that the build script made of the English list. A build without it can be handed it.

use std::borrow::Cow;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::build::Index;

/// The parts of an [`Index`], where they lie.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct EnglishIndex<'a> {
    text: &'a str,
    #[serde(borrow)]
    tables: [&'a [u8]; 6],
}

#[cfg(feature = "words")]
static BUILT_IN: Option<EnglishIndex> = {
    macro_rules! built {
        ($include:ident, $($part:literal),+) => {
            [$($include!(concat!(env!("OUT_DIR"), "/english.", $part))),+]
        };
    }
    Some(EnglishIndex {
        text: built!(include_str, "text")[0],
        tables: built!(include_bytes, "starts", "lengths", "ranks", "nodes", "words", "planes"),
    })
};
#[cfg(not(feature = "words"))]
static BUILT_IN: Option<EnglishIndex> = None;

static SUPPLIED: OnceLock<EnglishIndex> = OnceLock::new();

pub fn english_index() -> Option<EnglishIndex<'static>> {
    BUILT_IN.or_else(|| SUPPLIED.get().copied())
}

pub fn supply_english(index: EnglishIndex<'static>) {
    SUPPLIED.get_or_init(|| index);
}

impl From<EnglishIndex<'static>> for Index {
    fn from(EnglishIndex { text, tables }: EnglishIndex<'static>) -> Self {
        let [starts, lengths, ranks, nodes, words, planes] = tables.map(Cow::Borrowed);
        Self { text: text.into(), starts, lengths, ranks, nodes, words, planes }
    }
}
