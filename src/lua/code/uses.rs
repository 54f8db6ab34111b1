//! What a function does with the names outside it, worked out from its bytecode without running it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::bytecode::{self, Capture, Instruction, Prototype, op};

/// Stands in a path for a key that is only known when the code runs.
const ANY_KEY: &str = "[]";
/// How many of a call's arguments are looked at.
const MOST_ARGS: usize = 3;

#[derive(Clone, Serialize)]
#[serde(rename_all = "lowercase")]
enum Root {
    /// Numbered from 1. The globals are one of these.
    Upvalue(usize),
    /// What `require` gave for a name.
    Module(String),
    /// A parameter called `state`.
    State(bool),
}

#[derive(Clone, Serialize)]
struct Path {
    #[serde(flatten)]
    root: Root,
    keys: Vec<String>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Read,
    /// The code asks whether it is there.
    Test,
    Call,
    Write,
}

#[derive(Serialize)]
struct Use {
    kind: Kind,
    line: u32,
    #[serde(flatten)]
    path: Path,
    /// A call's arguments: the text of those that are constant, and `false` for the others.
    args: Vec<serde_json::Value>,
}

/// A parameter of the outermost function is compared with constant text.
#[derive(Serialize)]
struct Comparison {
    line: u32,
    parameter: usize,
    text: String,
}

/// The `Uses` of `scripts/tools/code.lua`. It covers the functions inside the function too.
#[derive(Default, Serialize)]
pub struct Uses {
    uses: Vec<Use>,
    comparisons: Vec<Comparison>,
    /// Every name that the code could give to a field.
    spelt: BTreeSet<String>,
    /// The methods that it calls on values which could be anything, with "" for any other call or write of those.
    blind: BTreeSet<String>,
    /// The fields that it sets by name in tables that it has not just made.
    #[serde(skip)]
    assigned: BTreeSet<String>,
    /// Whether it sets one whose name is known only when it runs.
    #[serde(skip)]
    assigns_unknown: bool,
}

#[derive(Clone, Default)]
enum Known {
    #[default]
    Nothing,
    Text(String),
    Path(Path),
    /// Of the outermost function, numbered from 1.
    Parameter(usize),
    /// A table or a function that the code itself has just made.
    Own,
    Number,
    /// A method of a value that is not known.
    Method(String),
}

impl Known {
    fn at(root: Root) -> Self {
        Self::Path(Path { root, keys: Vec::new() })
    }

    fn field(&self, key: &Self) -> Self {
        let Self::Path(Path { root, keys }) = self else { return Self::Nothing };
        let key = if let Self::Text(key) = key { key } else { ANY_KEY };
        Self::Path(Path { root: root.clone(), keys: [keys.as_slice(), &[key.into()]].concat() })
    }
}

#[derive(Clone)]
struct Upvalue {
    holds: Known,
    /// It belongs to none of the functions that are being read.
    is_outer: bool,
}

impl Uses {
    pub fn of(dump: &[u8]) -> Option<Self> {
        let (function, mut found) = (bytecode::read(dump)?, Self::default());
        let outer = |index| Upvalue { holds: Known::at(Root::Upvalue(index)), is_outer: true };
        found.scan(&function, (1..=function.captures.len()).map(outer).collect(), function.parameters.len());
        Some(found)
    }

    /// The names that a file's functions can assign to, and whether they can assign to others besides.
    pub fn assigned_in_rules(dump: &[u8]) -> Option<(BTreeSet<String>, bool)> {
        let mut found = Self::default();
        for function in &bytecode::read(dump)?.inner {
            found.scan(
                function,
                vec![Upvalue { holds: Known::Nothing, is_outer: true }; function.captures.len()],
                0,
            );
        }
        Some((found.assigned, found.assigns_unknown))
    }

    fn scan(&mut self, function: &Prototype, upvalues: Vec<Upvalue>, followed_parameters: usize) {
        let mut frame = Frame { found: self, function, upvalues, registers: Vec::new(), at: 0 };
        frame.registers.resize(function.register_count + MOST_ARGS + 1, Default::default());
        (0..followed_parameters).for_each(|at| frame.set(at, Known::Parameter(at + 1)));
        if let Some(state) = function.parameters.iter().position(|name| name == "state") {
            frame.set(state, Known::at(Root::State(true)));
        }
        let mut earliest_jumps = FxHashMap::default();
        for (at, &instruction) in function.code.iter().enumerate() {
            frame.at = at;
            // Where two courses meet, what either of them set is unknown.
            if let Some(jump) = earliest_jumps.remove(&at) {
                frame
                    .registers
                    .iter_mut()
                    .filter(|(_, set_at)| *set_at > jump)
                    .for_each(|r| r.0 = Known::Nothing);
            }
            if let (op::JMP, Some(distance)) = (instruction.op(), instruction.forward()) {
                earliest_jumps.entry(at + 1 + distance).or_insert(at);
            }
            frame.step(instruction);
        }
    }
}

struct Frame<'a> {
    found: &'a mut Uses,
    function: &'a Prototype,
    upvalues: Vec<Upvalue>,
    /// Each with the instruction that set it.
    registers: Vec<(Known, usize)>,
    at: usize,
}

impl Frame<'_> {
    fn get(&self, register: usize) -> Known {
        self.registers[register].0.clone()
    }

    fn set(&mut self, register: usize, known: Known) {
        self.registers[register] = (known, self.at);
    }

    fn forget(&mut self, registers: std::ops::Range<usize>) {
        registers.for_each(|register| self.set(register, Known::Nothing));
    }

    fn constant(&self, index: usize) -> Known {
        self.function.constants[index].clone().map_or(Known::Nothing, Known::Text)
    }

    fn note(&mut self, kind: Kind, known: Known, args: Vec<serde_json::Value>) {
        match (known, kind) {
            (Known::Path(path), _) => {
                self.found.uses.push(Use { kind, line: self.function.lines[self.at], path, args })
            }
            (Known::Own, _) | (_, Kind::Read | Kind::Test) => {}
            (Known::Method(name), _) => _ = self.found.blind.insert(name),
            _ => _ = self.found.blind.insert(String::new()),
        }
    }

    fn read(&mut self, into: usize, known: Known) {
        self.note(Kind::Read, known.clone(), Vec::new());
        self.set(into, known);
    }

    fn spell(&mut self, known: &Known) {
        if let Known::Text(name) = known
            && !name.contains(' ')
        {
            self.found.spelt.insert(name.clone());
        }
    }

    fn write(&mut self, table: Known, key: Known) {
        self.spell(&key);
        if matches!(table, Known::Own) {
            return;
        }
        match &key {
            Known::Text(name) => _ = self.found.assigned.insert(name.clone()),
            Known::Number => {}
            _ => self.found.assigns_unknown = true,
        }
        self.note(Kind::Write, table.field(&key), Vec::new());
    }

    fn call(&mut self, function: usize, count: usize) {
        let text = |known| if let Known::Text(text) = known { text.into() } else { false.into() };
        let args = (1..=count.min(MOST_ARGS)).map(|arg| text(self.get(function + arg))).collect();
        let (callee, first) =
            (self.get(function), if count > 0 { self.get(function + 1) } else { Known::Nothing });
        self.note(Kind::Call, callee.clone(), args);
        self.forget(function..self.registers.len());
        let Known::Path(Path { keys, .. }) = callee else { return };
        match (keys.join(".").as_str(), first) {
            ("require", Known::Text(name)) => self.set(function, Known::at(Root::Module(name))),
            ("table.insert" | "table.remove" | "table.sort", list) => self.write(list, Known::Number),
            _ => {}
        }
    }

    fn compare(&mut self, left: Known, right: Known) {
        if let (Known::Parameter(parameter), Known::Text(text)) = (left, right) {
            self.found.comparisons.push(Comparison { line: self.function.lines[self.at], parameter, text });
        }
    }

    fn close_over(&mut self, inner: &Prototype) {
        let captured = inner.captures.iter().map(|capture| match *capture {
            Capture::Register(register) => Upvalue { holds: self.get(register), is_outer: false },
            Capture::Upvalue(index) => self.upvalues[index].clone(),
        });
        let captured = captured.collect();
        self.found.scan(inner, captured, 0);
    }

    fn step(&mut self, instruction: Instruction) {
        let (a, b, c) = (instruction.a(), instruction.b(), instruction.c());
        match instruction.op() {
            op::MOVE => self.set(a, self.get(b)),
            op::LOADK => {
                self.spell(&self.constant(instruction.bx()));
                self.set(a, self.constant(instruction.bx()));
            }
            op::LOADNIL => self.forget(a..a + b + 1),
            op::GETUPVAL => self.read(a, self.upvalues[b].holds.clone()),
            op::GETTABUP => self.read(a, self.upvalues[b].holds.field(&self.constant(c))),
            op::GETTABLE => self.read(a, self.get(b).field(&self.get(c))),
            op::GETI => self.read(a, self.get(b).field(&Known::Nothing)),
            op::GETFIELD => self.read(a, self.get(b).field(&self.constant(c))),
            op::SELF => {
                let (object, key) =
                    (self.get(b), if instruction.k() { self.constant(c) } else { self.get(c) });
                match (object.field(&key), key) {
                    (Known::Nothing, Known::Text(name)) => self.set(a, Known::Method(name)),
                    (method, _) => self.read(a, method),
                }
                self.set(a + 1, object);
            }
            op::SETUPVAL if self.upvalues[b].is_outer => {
                self.note(Kind::Write, self.upvalues[b].holds.clone(), Vec::new());
            }
            op::SETUPVAL => self.upvalues[b].holds = Known::Nothing,
            op::SETTABUP => self.write(self.upvalues[a].holds.clone(), self.constant(b)),
            op::SETTABLE => self.write(self.get(a), self.get(b)),
            op::SETI => self.write(self.get(a), Known::Number),
            op::SETFIELD => {
                self.write(self.get(a), self.constant(b));
                if instruction.k() {
                    self.spell(&self.constant(c));
                }
            }
            op::TEST => self.note(Kind::Test, self.get(a), Vec::new()),
            op::EQK => {
                self.note(Kind::Test, self.get(a), Vec::new());
                self.compare(self.get(a), self.constant(b));
            }
            op::TESTSET | op::NOT => {
                self.note(Kind::Test, self.get(b), Vec::new());
                self.set(a, Known::Nothing);
            }
            // With no count, the last argument is a call, which has left nothing known behind it.
            op::CALL | op::TAILCALL => self.call(a, b.checked_sub(1).unwrap_or(MOST_ARGS)),
            op::LOADI | op::ADDI..=op::SHR | op::LEN => self.set(a, Known::Number),
            op::FORPREP => {
                self.forget(a..self.registers.len());
                self.set(a + 3, Known::Number);
            }
            op::NEWTABLE => self.set(a, Known::Own),
            op::CLOSURE => {
                self.set(a, Known::Own);
                self.close_over(&self.function.inner[instruction.bx()]);
            }
            op::FORLOOP..=op::TFORLOOP | op::VARARG => self.forget(a..self.registers.len()),
            op::MMBIN..=op::MMBINK | op::CLOSE..=op::JMP | op::EQ..=op::RETURN1 => {}
            op::SETLIST | op::VARARGPREP | op::EXTRAARG => {}
            _ => self.set(a, Known::Nothing),
        }
    }
}
