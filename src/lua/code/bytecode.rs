//! Reads what `lua_dump` writes for Lua 5.4. The input is always the VM's own output, never a user's file.

/// The signature, the version, and samples of each kind of number.
const HEADER_BYTES: usize = 32;
/// In place of a step from the line before, this says that the line is listed in full.
const LISTED_LINE: i8 = -128;

/// The codes of instructions, as in `lopcodes.h`.
pub mod op {
    pub const MOVE: u8 = 0;
    pub const LOADI: u8 = 1;
    pub const LOADK: u8 = 3;
    pub const LOADNIL: u8 = 8;
    pub const GETUPVAL: u8 = 9;
    pub const SETUPVAL: u8 = 10;
    pub const GETTABUP: u8 = 11;
    pub const GETTABLE: u8 = 12;
    pub const GETI: u8 = 13;
    pub const GETFIELD: u8 = 14;
    pub const SETTABUP: u8 = 15;
    pub const SETTABLE: u8 = 16;
    pub const SETI: u8 = 17;
    pub const SETFIELD: u8 = 18;
    pub const NEWTABLE: u8 = 19;
    pub const SELF: u8 = 20;
    pub const ADDI: u8 = 21;
    pub const SHR: u8 = 45;
    pub const MMBIN: u8 = 46;
    pub const MMBINK: u8 = 48;
    pub const NOT: u8 = 51;
    pub const LEN: u8 = 52;
    pub const CLOSE: u8 = 54;
    pub const JMP: u8 = 56;
    pub const EQ: u8 = 57;
    pub const EQK: u8 = 60;
    pub const TEST: u8 = 66;
    pub const TESTSET: u8 = 67;
    pub const CALL: u8 = 68;
    pub const TAILCALL: u8 = 69;
    pub const RETURN1: u8 = 72;
    pub const FORLOOP: u8 = 73;
    pub const FORPREP: u8 = 74;
    pub const TFORLOOP: u8 = 77;
    pub const SETLIST: u8 = 78;
    pub const CLOSURE: u8 = 79;
    pub const VARARG: u8 = 80;
    pub const VARARGPREP: u8 = 81;
    pub const EXTRAARG: u8 = 82;
}

/// One compiled function.
pub struct Prototype {
    pub code: Vec<Instruction>,
    /// The line of each instruction.
    pub lines: Vec<u32>,
    /// Only those that are text.
    pub constants: Vec<Option<String>>,
    pub captures: Vec<Capture>,
    pub inner: Vec<Prototype>,
    pub parameters: Vec<String>,
    pub register_count: usize,
    upvalue_names: Vec<String>,
}

impl Prototype {
    /// The name and the line of each assignment to a local of another function, here and further in.
    pub fn outer_assignments(&self) -> Vec<(&str, u32)> {
        let own =
            self.code.iter().zip(&self.lines).filter(|(instruction, _)| instruction.op() == op::SETUPVAL);
        let own = own.map(|(instruction, &line)| (self.upvalue_names[instruction.b()].as_str(), line));
        own.chain(self.inner.iter().flat_map(Self::outer_assignments)).collect()
    }
}

/// Where a function's upvalue comes from, in the function around it.
#[derive(Clone, Copy)]
pub enum Capture {
    Register(usize),
    Upvalue(usize),
}

/// The operands have the names that `lopcodes.h` gives them.
#[derive(Clone, Copy)]
pub struct Instruction(u32);

impl Instruction {
    pub fn op(self) -> u8 {
        (self.0 & 0x7f) as u8
    }

    pub fn a(self) -> usize {
        (self.0 >> 7 & 0xff) as usize
    }

    pub fn k(self) -> bool {
        self.0 >> 15 & 1 == 1
    }

    pub fn b(self) -> usize {
        (self.0 >> 16 & 0xff) as usize
    }

    pub fn c(self) -> usize {
        (self.0 >> 24) as usize
    }

    pub fn bx(self) -> usize {
        (self.0 >> 15) as usize
    }

    /// How far a jump goes, if it goes forward.
    pub fn forward(self) -> Option<usize> {
        ((self.0 >> 7) as usize).checked_sub((1 << 24) - 1)
    }
}

pub fn read(dump: &[u8]) -> Option<Prototype> {
    Reader(dump.get(HEADER_BYTES..)?).prototype()
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// Seven bits to a byte, of which the last has its top bit set.
    fn size(&mut self) -> Option<usize> {
        let mut size = 0;
        loop {
            let byte = self.byte()?;
            size = size << 7 | usize::from(byte & 0x7f);
            if byte >= 0x80 {
                return Some(size);
            }
        }
    }

    fn text(&mut self) -> Option<String> {
        let length = self.size()?.saturating_sub(1);
        Some(String::from_utf8_lossy(self.bytes(length)?).into_owned())
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.size()?).map(|_| item(self)).collect()
    }

    fn constant(&mut self) -> Option<Option<String>> {
        const NUMBER: u8 = 3;
        const TEXT: u8 = 4;
        match self.byte()? & 0xf {
            NUMBER => self.bytes(8).map(|_| None),
            TEXT => self.text().map(Some),
            _ => Some(None),
        }
    }

    fn capture(&mut self) -> Option<Capture> {
        let &[is_register, index, _] = self.bytes(3)? else { return None };
        Some(if is_register == 1 { Capture::Register(index.into()) } else { Capture::Upvalue(index.into()) })
    }

    fn lines(&mut self, mut line: u32) -> Option<Vec<u32>> {
        let steps = self.list(Self::byte)?;
        let mut listed = self.list(|reader| reader.size().and_then(|_| reader.size()))?.into_iter();
        let next = |step: u8| {
            line = match step as i8 {
                LISTED_LINE => listed.next()? as u32,
                step => line.checked_add_signed(step.into())?,
            };
            Some(line)
        };
        steps.into_iter().map(next).collect()
    }

    fn prototype(&mut self) -> Option<Prototype> {
        let (_source, first_line, _last_line) = (self.text()?, self.size()?, self.size()?);
        let &[parameter_count, _, register_count] = self.bytes(3)? else { return None };
        let code =
            self.list(|reader| Some(Instruction(u32::from_ne_bytes(reader.bytes(4)?.try_into().ok()?))))?;
        let (constants, captures) = (self.list(Self::constant)?, self.list(Self::capture)?);
        let (inner, lines) = (self.list(Self::prototype)?, self.lines(first_line as u32)?);
        let mut parameters = self.list(|reader| Some((reader.text()?, reader.size()?, reader.size()?).0))?;
        parameters.truncate(parameter_count.into());
        let upvalue_names = self.list(Self::text)?;
        Some(Prototype {
            code,
            lines,
            constants,
            captures,
            inner,
            parameters,
            upvalue_names,
            register_count: register_count.into(),
        })
    }
}
