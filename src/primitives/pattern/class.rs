//! The parts of a pattern that stand for one byte.

/// The letters that name a class after `%`. Each has a bit in [`MEMBERSHIP`].
const NAMES: [u8; 11] = *b"acdglpsuwxz";

/// For each byte, the classes that it is in. Only ASCII is in any, whatever the machine's locale.
static MEMBERSHIP: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 0u8);
    while byte < 128 {
        let is_in = [
            byte.is_ascii_alphabetic(),
            byte.is_ascii_control(),
            byte.is_ascii_digit(),
            byte.is_ascii_graphic(),
            byte.is_ascii_lowercase(),
            byte.is_ascii_punctuation(),
            matches!(byte, b' ' | b'\t'..=b'\r'),
            byte.is_ascii_uppercase(),
            byte.is_ascii_alphanumeric(),
            byte.is_ascii_hexdigit(),
            byte == 0,
        ];
        let mut bit = 0;
        while bit < NAMES.len() {
            table[byte as usize] |= (is_in[bit] as u16) << bit;
            bit += 1;
        }
        byte += 1;
    }
    table
};

/// For each byte, the bit of the class that it names in either case, or 0.
static NAMED: [u16; 256] = {
    let (mut table, mut bit) = ([0; 256], 0);
    while bit < NAMES.len() {
        table[NAMES[bit] as usize] = 1 << bit;
        table[NAMES[bit].to_ascii_uppercase() as usize] = 1 << bit;
        bit += 1;
    }
    table
};

#[derive(Clone, Copy)]
pub enum Class<'a> {
    Any,
    Byte(u8),
    Named {
        bit: u16,
        is_negated: bool,
    },
    /// `members` is what stands between the brackets, after any `^`.
    Set {
        members: &'a [u8],
        is_negated: bool,
    },
}

impl Class<'_> {
    /// What `%` and this byte stand for.
    #[inline(always)]
    pub fn escaped(name: u8) -> Self {
        match NAMED[usize::from(name)] {
            0 => Self::Byte(name),
            bit => Self::Named { bit, is_negated: name.is_ascii_uppercase() },
        }
    }

    #[inline(always)]
    pub fn holds(self, byte: u8) -> bool {
        match self {
            Self::Any => true,
            Self::Byte(only) => byte == only,
            Self::Named { bit, is_negated } => (MEMBERSHIP[usize::from(byte)] & bit != 0) != is_negated,
            Self::Set { members, is_negated } => is_member(members, byte) != is_negated,
        }
    }

    /// The steps that one call of `holds` takes.
    #[inline(always)]
    pub fn cost(self) -> usize {
        if let Self::Set { members, .. } = self { 1 + members.len() / 2 } else { 1 }
    }
}

#[inline]
fn is_member(mut members: &[u8], byte: u8) -> bool {
    loop {
        let is_found;
        (is_found, members) = match members {
            [] => return false,
            [b'%', name, rest @ ..] => (is_escaped(*name, byte), rest),
            // A range that ends in `%` can leave the last escape to take the closing bracket.
            [b'%'] => return byte == b']',
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [only, rest @ ..] => (*only == byte, rest),
        };
        if is_found {
            return true;
        }
    }
}

#[inline(always)]
fn is_escaped(name: u8, byte: u8) -> bool {
    match NAMED[usize::from(name)] {
        0 => byte == name,
        bit => (MEMBERSHIP[usize::from(byte)] & bit != 0) != name.is_ascii_uppercase(),
    }
}
