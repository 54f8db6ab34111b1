//! From a snapshot to JSON.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use crate::lua::snapshot::{Item, Snapshot};
use crate::lua::tables::Tables;

/// Serde reads JSON no deeper than 128, so a table that would lie deeper than this is listed on its own.
const DEEPEST: usize = 90;

/// A piece of content's name in saves, and its plain fields, which stand in for it if a mod drops it.
pub type Named = (String, Value);

struct Writer<'a> {
    snapshot: &'a Snapshot,
    content: &'a FxHashMap<u32, Named>,
    references: FxHashMap<Item, u32>,
    /// What is not written in place, in order, and each one's place in that.
    shared: Vec<Item>,
    numbers: FxHashMap<Item, usize>,
}

/// The numbers of the content that a snapshot holds.
pub fn content_in(snapshot: &Snapshot) -> impl Iterator<Item = u32> {
    items(snapshot).filter_map(|item| if let Item::Content(number) = item { Some(number) } else { None })
}

fn items(snapshot: &Snapshot) -> impl Iterator<Item = Item> {
    snapshot.fields.iter().flat_map(|&(key, value)| [key, value])
}

/// `content` names all of [`content_in`].
pub fn write(snapshot: &Snapshot, content: &FxHashMap<u32, Named>, tables: &Tables) -> Map<String, Value> {
    let bags = snapshot.objects.draws.iter().map(|(bag, _)| Item::Bag(*bag as u32));
    let mut references = FxHashMap::default();
    for item in items(snapshot).chain(bags).chain([Item::Table(0)]).filter(|&item| has_identity(item)) {
        *references.entry(item).or_default() += 1;
    }
    let mut writer =
        Writer { snapshot, content, references, shared: Vec::new(), numbers: FxHashMap::default() };
    // Actors always come first, so that passing the turn moves none of them and undo stays small.
    actors(snapshot).into_iter().for_each(|actor| _ = writer.share(actor));
    let (state, mut shared) = (writer.value(Item::Table(0), 0), Vec::new());
    while let Some(&item) = writer.shared.get(shared.len()) {
        shared.push(writer.body(item, 0));
    }
    let held: BTreeMap<_, _> =
        content_in(snapshot).map(|number| (&content[&number].0, &content[&number].1)).collect();
    let parts = [
        ("state", state),
        ("shared", shared.into()),
        ("content", json!(held)),
        ("spent", spent(snapshot, tables)),
    ];
    let secret = snapshot.has_secret.then_some(("secret", true.into()));
    parts.into_iter().chain(secret).map(|(name, part)| (name.into(), part)).collect()
}

fn has_identity(item: Item) -> bool {
    matches!(item, Item::Table(_) | Item::Bag(_) | Item::Draw(_) | Item::Ledger(_) | Item::Object(_))
}

/// The list nearest to the top of the state that holds whoever is up.
fn actors(snapshot: &Snapshot) -> Vec<Item> {
    let Some(actor @ Item::Table(_)) = snapshot.field(0, "actor") else { return Vec::new() };
    let lists = sorted(snapshot, 0).into_iter().filter_map(|(_, value)| match value {
        Item::Table(table) => Some(snapshot.fields_of(table)),
        _ => None,
    });
    let mut lists =
        lists.filter(|fields| fields.iter().any(|it| it.1 == actor && matches!(it.0, Item::Integer(_))));
    let mut fields = lists.next().unwrap_or_default().to_vec();
    fields.sort_unstable_by(|a, b| snapshot.order(a.0, b.0));
    fields.into_iter().map(|field| field.1).filter(|&item| has_identity(item)).collect()
}

fn sorted(snapshot: &Snapshot, table: u32) -> Vec<(Item, Item)> {
    let mut fields = snapshot.fields_of(table).to_vec();
    fields.sort_unstable_by(|a, b| snapshot.order(a.0, b.0));
    fields
}

fn spent(snapshot: &Snapshot, tables: &Tables) -> Value {
    let mut spent: Vec<_> = snapshot.spent.0.iter().collect();
    spent.sort();
    let mut by_table: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for &(table, row) in spent {
        by_table.entry(&tables.set.tables()[table].name).or_default().push(&tables.keys[table][row]);
    }
    json!(by_table)
}

impl Writer<'_> {
    fn share(&mut self, item: Item) -> usize {
        let number = *self.numbers.entry(item).or_insert(self.shared.len());
        self.shared.extend((number == self.shared.len()).then_some(item));
        number
    }

    fn value(&mut self, item: Item, depth: usize) -> Value {
        if has_identity(item)
            && (self.references[&item] > 1 || depth > DEEPEST || self.numbers.contains_key(&item))
        {
            return json!({ "$shared": self.share(item) });
        }
        self.body(item, depth)
    }

    fn body(&mut self, item: Item, depth: usize) -> Value {
        let (snapshot, objects) = (self.snapshot, &self.snapshot.objects);
        match item {
            Item::Integer(number) => number.into(),
            Item::Boolean(truth) => truth.into(),
            Item::Float(bits) => match f64::from_bits(bits) {
                number if number.is_finite() => number.into(),
                number => json!({ "$number": number.to_string() }),
            },
            Item::Text(..) => snapshot.as_text(item).map_or_else(
                || json!({ "$bytes": snapshot.bytes(item).iter().copied().map(char::from).collect::<String>() }),
                Value::from,
            ),
            Item::Content(number) => json!({ "$entry": self.content[&number].0 }),
            Item::Bag(bag) => json!({ "$bag": objects.bags[bag as usize].store() }),
            Item::Ledger(ledger) => json!({ "$ledger": objects.ledgers[ledger as usize] }),
            Item::Draw(draw) => {
                let (bag, draw) = &objects.draws[draw as usize];
                let pieces: Vec<_> = draw.pieces.iter().map(|&piece| objects.bags[*bag].set().id(piece)).collect();
                json!({ "$draw": pieces, "from": self.value(Item::Bag(*bag as u32), depth + 1) })
            }
            Item::Object(object) => {
                let (kind, stored) = &snapshot.stored[object as usize];
                json!({ "$object": kind, "is": stored })
            }
            Item::Table(table) => self.table(table, depth),
            Item::Base(_) | Item::Foreign(_) => Value::Null,
        }
    }

    fn table(&mut self, table: u32, depth: usize) -> Value {
        let (snapshot, mut fields) = (self.snapshot, sorted(self.snapshot, table));
        // The numbers of content depend on the order in which it was met, and its names do not.
        let name =
            |key: Item| if let Item::Content(number) = key { Some(&self.content[&number].0) } else { None };
        fields.sort_by_key(|field| name(field.0));
        let is_map = snapshot.tables[table as usize].is_map;
        if !fields.is_empty() && !is_map && (1..).zip(&fields).all(|(at, field)| field.0 == Item::Integer(at))
        {
            return fields.iter().map(|field| self.value(field.1, depth + 1)).collect();
        }
        let (mut object, mut pairs, mut bases) = (Map::new(), Vec::new(), Vec::new());
        for (key, value) in fields {
            match (key, snapshot.as_text(key)) {
                (Item::Base(_), _) => bases.push(self.value(value, depth + 2)),
                (_, Some(name)) if !name.starts_with('$') => {
                    object.insert(name.into(), self.value(value, depth + 1));
                }
                _ => pairs.push(Value::Array(vec![self.value(key, depth + 3), self.value(value, depth + 3)])),
            }
        }
        let lists =
            [("$pairs", pairs), ("$based_on", bases)].into_iter().filter(|(_, list)| !list.is_empty());
        object.extend(lists.map(|(key, list)| (key.into(), list.into())));
        object.extend(is_map.then(|| ("$map".into(), true.into())));
        object.into()
    }
}
