//! A copy of a game's whole state, apart from its chance. It is quick to take and to restore, and belongs to
//! the VM that it was taken from, since it knows content by number.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use serde_json::Value;
use smallvec::SmallVec;

use super::objects::Objects;
use crate::primitives::table::Spent;
use crate::text::excerpt;

pub const MOST_VALUES: usize = 500_000;
pub const MOST_TEXT_BYTES: usize = 16 << 20;

/// A key or a value. The numbers are places in the snapshot's own lists, but for that of content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Item {
    Integer(i64),
    /// By its bits.
    Float(u64),
    /// Its start and its end.
    Text(u32, u32),
    Boolean(bool),
    Content(u32),
    Table(u32),
    Bag(u32),
    Draw(u32),
    Ledger(u32),
    Object(u32),
    /// As a key: the value is what an instance reads through to, the first being asked first.
    Base(u32),
    /// What no state may hold, by its address.
    Foreign(usize),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Table {
    pub start: u32,
    pub end: u32,
    /// The highest whole key, if most of those below it are there too.
    pub length: u32,
    pub names: u32,
    pub is_map: bool,
}

/// Why a state cannot be kept.
#[derive(Clone, Copy)]
pub enum Flaw {
    TooLarge,
    /// The field, by its place.
    Foreign(usize),
    Metatable(u32),
    /// It holds a roll of which exact odds have decided only a part.
    Undecided,
}

#[derive(Default)]
pub struct Snapshot {
    /// The state itself comes first.
    pub(super) tables: Vec<Table>,
    pub(super) fields: Vec<(Item, Item)>,
    pub(super) text: Vec<u8>,
    pub(super) objects: Objects,
    /// An embedder's objects, by kind.
    pub(super) stored: Vec<(&'static str, Value)>,
    pub(super) spent: Spent,
    pub(super) has_secret: bool,
    pub(super) flaw: Option<Flaw>,
}

/// Keeps all that it is given, so that equal keys mean equal states and not merely equal hashes.
struct Key<'a>(&'a mut Vec<u8>);

impl Hasher for Key<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("the bytes are the key")
    }
}

impl Snapshot {
    /// Whether anything has been kept from a player, in a game that has not ended.
    pub fn has_secret(&self) -> bool {
        self.has_secret && self.ending().is_none()
    }

    /// The id of the ending, once there is one.
    pub fn ending(&self) -> Option<&str> {
        self.as_text(self.field(0, "ending")?)
    }

    /// The name of whoever is up.
    pub fn actor(&self) -> Option<&str> {
        let Item::Table(actor) = self.field(0, "actor")? else { return None };
        self.as_text(self.field(actor, "name")?)
    }

    /// How many moves have been made.
    pub fn moves(&self) -> i64 {
        if let Some(Item::Integer(moves)) = self.field(0, "moves") { moves } else { 0 }
    }

    /// How many keys and values it holds, which is what copying it costs.
    pub fn size(&self) -> usize {
        self.fields.len()
    }

    /// Appends bytes that are the same for two states just when no rule can tell them apart. The count of
    /// moves makes every state differ, so it can be left out.
    pub fn write_key(&self, with_moves: bool, into: &mut Vec<u8>) {
        let key = &mut Key(into);
        // What has an identity is numbered in the order in which it is met.
        let (mut met, mut next) = (SmallVec::<[Item; 16]>::from_elem(Item::Table(0), 1), 0);
        let mut sorted = SmallVec::<[(Item, Item); 16]>::new();
        // A table's number is at its own place, and 0 until it is met.
        let mut table_numbers = SmallVec::<[u32; 16]>::from_elem(0, self.tables.len());
        let mut numbers = rustc_hash::FxHashMap::default();
        while let Some(&item) = met.get(next) {
            let mut write = |item: Item, key: &mut Key| match item {
                Item::Text(..) => (b't', self.bytes(item)).hash(key),
                Item::Table(_) | Item::Bag(_) | Item::Draw(_) | Item::Ledger(_) | Item::Object(_) => {
                    let number = match item {
                        Item::Table(table) => &mut table_numbers[table as usize],
                        _ => numbers.entry(item).or_default(),
                    };
                    if *number == 0 && item != Item::Table(0) {
                        *number = met.len() as u32;
                    }
                    let number = *number;
                    met.extend((number as usize == met.len()).then_some(item));
                    (b'#', number).hash(key);
                }
                plain => (b'=', plain).hash(key),
            };
            std::mem::discriminant(&item).hash(key);
            match item {
                Item::Table(table) => {
                    sorted.clear();
                    let counts =
                        |field: &&(Item, Item)| with_moves || table > 0 || self.bytes(field.0) != b"moves";
                    sorted.extend(self.fields_of(table).iter().filter(counts).copied());
                    sorted.sort_unstable_by(|a, b| self.order(a.0, b.0));
                    (sorted.len() as u32, self.tables[table as usize].is_map).hash(key);
                    sorted.iter().flat_map(|&(name, value)| [name, value]).for_each(|item| write(item, key));
                }
                Item::Draw(draw) => {
                    let (bag, draw) = &self.objects.draws[draw as usize];
                    write(Item::Bag(*bag as u32), key);
                    draw.hash(key);
                }
                Item::Bag(bag) => self.objects.bags[bag as usize].hash(key),
                Item::Ledger(ledger) => self.objects.ledgers[ledger as usize].hash(key),
                Item::Object(object) => self.stored[object as usize].hash(key),
                _ => {}
            }
            next += 1;
        }
        let mut spent: Vec<_> = self.spent.0.iter().collect();
        spent.sort_unstable();
        spent.hash(key);
    }

    /// Whether no rule can tell the two apart.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let key = |snapshot: &Self, is_whole: bool| {
            let (mut bytes, Objects { bags, draws, ledgers, .. }) = (Vec::new(), &snapshot.objects);
            match is_whole {
                true => snapshot.write_key(true, &mut bytes),
                false => (bags, draws, ledgers, &snapshot.stored).hash(&mut Key(&mut bytes)),
            }
            bytes
        };
        // Tables that nothing has touched are walked in the same order, and then need no sorting.
        let is_untouched = (&self.fields, &self.tables, &self.text, &self.spent.0)
            == (&other.fields, &other.tables, &other.text, &other.spent.0);
        let is_cut_short = [self, other].iter().any(|it| matches!(it.flaw, Some(Flaw::TooLarge)));
        is_cut_short || key(self, !is_untouched) == key(other, !is_untouched)
    }

    /// What is wrong with it, in the words of a rule's author.
    pub(super) fn describe(&self, flaw: Flaw) -> String {
        let (field, cause) = match flaw {
            Flaw::TooLarge => {
                let megabytes = MOST_TEXT_BYTES >> 20;
                return format!(
                    "`state` is too large. It can hold {MOST_VALUES} values and {megabytes} MB of text."
                );
            }
            Flaw::Foreign(field) => (
                Some(field),
                "is a function or a word list, which cannot be saved. Keep it in an entry of a list or a table, \
                 and keep that entry in the state.",
            ),
            Flaw::Metatable(table) => (
                self.field_holding(table),
                "has a metatable, which cannot be saved. sporran.new(entry) makes a table that can.",
            ),
            Flaw::Undecided => (None, "holds a roll that is not decided."),
        };
        let holder = |field: usize| self.tables.partition_point(|table| table.end as usize <= field) as u32;
        let outwards = std::iter::successors(field, |&field| self.field_holding(holder(field)));
        let steps: Vec<String> = outwards.take(100).map(|field| self.step(self.fields[field].0)).collect();
        format!("`state{}` {cause}", steps.into_iter().rev().take(12).collect::<String>())
    }

    /// The field that first led to a table.
    fn field_holding(&self, table: u32) -> Option<usize> {
        let wanted = Item::Table(table);
        self.fields.iter().position(|&(key, value)| table > 0 && (key == wanted || value == wanted))
    }

    fn step(&self, key: Item) -> String {
        match key {
            Item::Integer(number) => format!("[{number}]"),
            Item::Float(bits) => format!("[{}]", f64::from_bits(bits)),
            Item::Boolean(truth) => format!("[{truth}]"),
            Item::Text(..) => format!(".{}", excerpt(&String::from_utf8_lossy(self.bytes(key)))),
            Item::Base(_) => "[what it was made from]".into(),
            _ => format!("[{}]", self.as_text(self.label(key)).unwrap_or("?")),
        }
    }

    pub(super) fn fields_of(&self, table: u32) -> &[(Item, Item)] {
        let Table { start, end, .. } = self.tables[table as usize];
        &self.fields[start as usize..end as usize]
    }

    pub(super) fn field(&self, table: u32, name: &str) -> Option<Item> {
        self.fields_of(table).iter().find(|(key, _)| self.bytes(*key) == name.as_bytes()).map(|field| field.1)
    }

    /// Those of text, and otherwise none.
    #[inline]
    pub(super) fn bytes(&self, item: Item) -> &[u8] {
        if let Item::Text(start, end) = item { &self.text[start as usize..end as usize] } else { &[] }
    }

    pub(super) fn as_text(&self, item: Item) -> Option<&str> {
        str::from_utf8(self.bytes(item)).ok().filter(|_| matches!(item, Item::Text(..)))
    }

    /// A table that is a key goes by its name or its id.
    fn label(&self, key: Item) -> Item {
        let Item::Table(table) = key else { return key };
        self.field(table, "name").or_else(|| self.field(table, "id")).unwrap_or(key)
    }

    /// An order of keys that does not depend on where Lua keeps them.
    #[inline]
    pub(super) fn order(&self, a: Item, b: Item) -> Ordering {
        match (a, b) {
            (Item::Text(..), Item::Text(..)) => self.bytes(a).cmp(self.bytes(b)),
            (Item::Table(_), Item::Table(_)) => {
                self.bytes(self.label(a)).cmp(self.bytes(self.label(b))).then(a.cmp(&b))
            }
            _ => a.cmp(&b),
        }
    }
}
