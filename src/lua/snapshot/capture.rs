//! From Lua to JSON.

use std::collections::BTreeMap;

use mlua::{Table, Value as LuaValue};
use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};

use super::DEEPEST;
use crate::lua::handle::Handle;
use crate::lua::primitive::Object;
use crate::lua::protect::located;
use crate::lua::{Runtime, Stop, json};

const MOST_VALUES: usize = 500_000;
const MOST_TEXT_BYTES: usize = 16 << 20;

enum Slot {
    Plain(Value),
    Node(usize),
}

enum Body {
    Unread(LuaValue),
    Table { fields: Vec<(Slot, Slot)>, bases: Vec<Slot>, is_frozen: bool },
    Draw { bag: Slot, pieces: Value },
    Stored(Value),
}

/// Something with an identity. It is written in place, unless several things refer to it.
struct Node {
    body: Body,
    references: usize,
    /// Its place in the list of what is shared.
    number: Option<usize>,
    /// The node and the key that first led here, for messages.
    parent: Option<(usize, String)>,
}

struct Graph<'a> {
    runtime: &'a Runtime,
    paths: Table,
    nodes: Vec<Node>,
    known: FxHashMap<usize, usize>,
    /// The plain fields of the content that is referred to, to stand in for it if a mod drops it.
    content: Map<String, Value>,
    size: usize,
    text_bytes: usize,
}

pub fn capture(runtime: &Runtime) -> Result<Value, Stop> {
    let (state, declared, actors): (LuaValue, Vec<String>, Vec<LuaValue>) =
        runtime.run(&runtime.function("export")?, ())?;
    let paths = runtime.engine.raw_get("paths")?;
    let mut graph = Graph {
        runtime,
        paths,
        nodes: Vec::new(),
        known: FxHashMap::default(),
        content: Map::new(),
        size: 0,
        text_bytes: 0,
    };
    let root = graph.slot(&state, None)?;
    // Breadth first, so that a long chain of tables needs no deep recursion.
    let mut next = 0;
    while next < graph.nodes.len() {
        graph.nodes[next].body = graph.read(next)?;
        next += 1;
    }
    // Actors always come first, so that passing the turn moves none of them and undo stays small.
    let actors = actors.iter().filter_map(|actor| graph.known.get(&actor.to_pointer().addr()).copied());
    let mut shared: Vec<usize> =
        actors.chain((0..graph.nodes.len()).filter(|&node| graph.nodes[node].references > 1)).collect();
    let mut numbers = 0..;
    shared.retain(|&node| {
        graph.nodes[node].number.is_none() && {
            graph.nodes[node].number = numbers.next();
            true
        }
    });
    let (state, content) = (graph.write(&root, 0)?, std::mem::take(&mut graph.content));
    let shared = shared.iter().map(|&node| graph.write_node(node, 0)).collect::<Result<Vec<_>, _>>()?;
    Ok(
        json!({ "state": state, "shared": shared, "content": content, "declared": declared, "spent": spent_rows(runtime) }),
    )
}

fn spent_rows(runtime: &Runtime) -> Value {
    let tables = &runtime.shared.host.borrow().tables;
    let mut spent: Vec<_> = tables.spent.0.iter().collect();
    spent.sort();
    let mut by_table: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for &(table, row) in spent {
        by_table.entry(&tables.set.tables()[table].name).or_default().push(&tables.keys[table][row]);
    }
    json!(by_table)
}

/// Orders keys as `pairs` does, and names them in messages.
#[derive(PartialEq, PartialOrd)]
enum Label {
    Integer(i64),
    Float(f64),
    Text(String),
    Other(String),
}

impl Label {
    fn of(key: &LuaValue) -> Option<Self> {
        Some(match key {
            LuaValue::Integer(number) => Self::Integer(*number),
            LuaValue::Number(number) => Self::Float(*number),
            LuaValue::String(text) => Self::Text(text.to_string_lossy()),
            LuaValue::Boolean(truth) => Self::Other(truth.to_string()),
            LuaValue::Table(table) => {
                let field = |name| table.get::<Option<String>>(name).ok().flatten();
                Self::Other(field("name").or_else(|| field("id"))?)
            }
            _ => return None,
        })
    }

    fn step(&self) -> String {
        match self {
            Self::Integer(number) => format!("[{number}]"),
            Self::Float(number) => format!("[{number}]"),
            Self::Text(name) => format!(".{}", crate::text::excerpt(name)),
            Self::Other(name) => format!("[{name}]"),
        }
    }
}

impl Graph<'_> {
    fn refuse(&self, mut at: Option<(usize, String)>, cause: &str) -> Stop {
        let mut steps = Vec::new();
        while let Some((node, step)) = at {
            steps.push(step);
            at = self.nodes[node].parent.clone();
        }
        let path: String = steps.into_iter().rev().take(12).collect();
        let running = self.runtime.shared.host.borrow().running.clone();
        Stop::Failed(Box::new(located(&self.runtime.shared, running, format!("`state{path}` {cause}"), None)))
    }

    fn slot(&mut self, value: &LuaValue, at: Option<(usize, &Label)>) -> Result<Slot, Stop> {
        let parent = || at.map(|(node, label)| (node, label.step()));
        self.size += 1;
        self.text_bytes += value.as_string().map_or(0, |text| text.as_bytes().len());
        if self.size > MOST_VALUES || self.text_bytes > MOST_TEXT_BYTES {
            let megabytes = MOST_TEXT_BYTES >> 20;
            return Err(self.refuse(
                None,
                &format!("is too large. It can hold {MOST_VALUES} values and {megabytes} MB of text."),
            ));
        }
        let identity = match value {
            LuaValue::Number(number) if !number.is_finite() => {
                return Ok(Slot::Plain(json!({ "$number": number.to_string() })));
            }
            LuaValue::String(text) if text.to_str().is_err() => {
                return Ok(Slot::Plain(json!({ "$bytes": &*text.as_bytes() })));
            }
            LuaValue::Boolean(_) | LuaValue::Integer(_) | LuaValue::Number(_) | LuaValue::String(_) => {
                return Ok(Slot::Plain(json::from_lua(value).unwrap_or_default()));
            }
            LuaValue::Table(table) => match self.paths.get::<Option<String>>(table)? {
                Some(path) => return self.entry(path, table),
                None => value.to_pointer(),
            },
            LuaValue::LightUserData(_) | LuaValue::UserData(_)
                if !matches!(Handle::of(value), Some(Handle::Lexicon(_))) =>
            {
                value.to_pointer()
            }
            _ => {
                let cause = "is a function or a word list, which cannot be saved. Keep it in an entry of a list or a \
                             table, and keep that entry in the state.";
                return Err(self.refuse(parent(), cause));
            }
        };
        let node = *self.known.entry(identity.addr()).or_insert(self.nodes.len());
        if node == self.nodes.len() {
            self.nodes.push(Node {
                body: Body::Unread(value.clone()),
                references: 0,
                number: None,
                parent: parent(),
            });
        }
        self.nodes[node].references += 1;
        Ok(Slot::Node(node))
    }

    fn entry(&mut self, path: String, entry: &Table) -> Result<Slot, Stop> {
        if !self.content.contains_key(&path) {
            let mut plain = Map::new();
            for (key, value) in if path.contains('/') { json::fields(entry)? } else { Vec::new() } {
                if let (LuaValue::String(key), Ok(value)) = (key, json::from_lua(&value))
                    && !value.is_null()
                {
                    plain.insert(key.to_string_lossy(), value);
                }
            }
            self.content.insert(path.clone(), plain.into());
        }
        Ok(Slot::Plain(json!({ "$entry": path })))
    }

    fn read(&mut self, node: usize) -> Result<Body, Stop> {
        let Body::Unread(value) = std::mem::replace(&mut self.nodes[node].body, Body::Stored(Value::Null))
        else {
            unreachable!("each node is read once");
        };
        let runtime = self.runtime;
        let objects = || std::cell::Ref::map(runtime.shared.host.borrow(), |host| &host.objects);
        Ok(match (Handle::of(&value), &value) {
            (Some(Handle::Bag(index)), _) => Body::Stored(json!({ "$bag": objects().bags[index].store() })),
            (Some(Handle::Ledger(index)), _) => Body::Stored(json!({ "$ledger": objects().ledgers[index] })),
            (Some(Handle::Draw(index)), _) => {
                let bag = objects().draws[index].0;
                let pieces = objects().draws[index]
                    .1
                    .pieces
                    .iter()
                    .map(|&piece| Value::from(objects().bags[bag].set().id(piece)))
                    .collect();
                Body::Draw {
                    bag: self.slot(&mlua::IntoLua::into_lua(Handle::Bag(bag), &runtime.lua)?, None)?,
                    pieces,
                }
            }
            (_, LuaValue::Table(table)) => self.read_table(node, table)?,
            (_, other) => {
                let object =
                    other.as_userdata().ok_or_else(|| Stop::failed("The state holds an unknown value."))?;
                let (kind, stored) = object.borrow::<Object>()?.0.store();
                let stored = stored.map_err(|error| {
                    self.refuse(self.nodes[node].parent.clone(), &format!("cannot be saved: {error}"))
                })?;
                Body::Stored(json!({ "$object": kind, "is": stored }))
            }
        })
    }

    fn read_table(&mut self, node: usize, table: &Table) -> Result<Body, Stop> {
        let refuse = |graph: &Self, cause| graph.refuse(graph.nodes[node].parent.clone(), cause);
        if table.metatable().is_some_and(|meta| meta.raw_get("given").unwrap_or(false)) {
            return Err(refuse(
                self,
                "has a metatable, which cannot be saved. sporran.new(entry) makes a table that can.",
            ));
        }
        let mut labelled = Vec::new();
        for (key, value) in json::fields(table)? {
            let cause =
                "has a key that cannot be saved. Use names, numbers, or tables that have a name or an id.";
            labelled.push((Label::of(&key).ok_or_else(|| refuse(self, cause))?, key, value));
        }
        labelled.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        let mut fields = Vec::with_capacity(labelled.len());
        for (label, key, value) in &labelled {
            fields.push((self.slot(key, Some((node, label)))?, self.slot(value, Some((node, label)))?));
        }
        let base = Label::Other("what it was made from".into());
        let bases = json::bases(table)
            .into_iter()
            .map(|table| self.slot(&LuaValue::Table(table), Some((node, &base))));
        Ok(Body::Table {
            fields,
            bases: bases.collect::<Result<_, _>>()?,
            is_frozen: json::frozen_contents(table).is_some(),
        })
    }

    fn write(&self, slot: &Slot, depth: usize) -> Result<Value, Stop> {
        match slot {
            Slot::Plain(value) => Ok(value.clone()),
            Slot::Node(node) => match self.nodes[*node].number {
                Some(number) => Ok(json!({ "$shared": number })),
                None => self.write_node(*node, depth),
            },
        }
    }

    fn write_node(&self, node: usize, depth: usize) -> Result<Value, Stop> {
        if depth > DEEPEST {
            return Err(
                self.refuse(self.nodes[node].parent.clone(), "and so on is nested too deeply to be saved.")
            );
        }
        let write = |slot: &Slot, levels: usize| self.write(slot, depth + levels);
        let (fields, bases, is_frozen) = match &self.nodes[node].body {
            Body::Table { fields, bases, is_frozen } => (fields, bases, *is_frozen),
            Body::Draw { bag, pieces } => return Ok(json!({ "$draw": pieces, "from": write(bag, 1)? })),
            Body::Stored(stored) => return Ok(stored.clone()),
            Body::Unread(_) => unreachable!("every node has been read"),
        };
        let is_at = |(at, (key, _)): (i64, &(Slot, Slot))| matches!(key, Slot::Plain(key) if key.as_i64() == Some(at));
        if !fields.is_empty() && bases.is_empty() && !is_frozen && (1..).zip(fields).all(is_at) {
            return fields.iter().map(|(_, item)| write(item, 1)).collect();
        }
        let (mut object, mut pairs) = (Map::new(), Vec::new());
        for (key, value) in fields {
            match key {
                Slot::Plain(Value::String(name)) if !name.starts_with('$') => {
                    drop(object.insert(name.clone(), write(value, 1)?))
                }
                key => pairs.push(Value::Array(vec![write(key, 3)?, write(value, 3)?])),
            }
        }
        let bases = bases.iter().map(|base| write(base, 2)).collect::<Result<Vec<_>, _>>()?;
        object.extend(
            [("$pairs", pairs), ("$based_on", bases)]
                .into_iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(key, list)| (key.into(), list.into())),
        );
        object.extend(is_frozen.then(|| ("$frozen".into(), true.into())));
        Ok(object.into())
    }
}
