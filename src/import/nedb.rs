//! The `.db` packs of older Foundry versions, which add a line for each change and remove none.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Record {
    #[serde(rename = "_id")]
    id: String,
    #[serde(default, rename = "$$deleted")]
    is_deleted: bool,
}

/// The last version of each document that was not deleted, in the order in which they were made.
pub fn current(lines: Vec<&RawValue>) -> Vec<&RawValue> {
    if lines.len() < 2 {
        return lines;
    }
    let mut documents = Vec::new();
    let mut places = FxHashMap::default();
    for line in lines {
        let record = serde_json::from_str::<Record>(line.get()).ok().filter(|record| !record.id.is_empty());
        let Some(Record { id, is_deleted }) = record else {
            documents.push(Some(line));
            continue;
        };
        let place = *places.entry(id).or_insert_with(|| {
            documents.push(None);
            documents.len() - 1
        });
        documents[place] = (!is_deleted).then_some(line);
    }
    documents.into_iter().flatten().collect()
}
