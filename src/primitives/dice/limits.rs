//! How large an expression can be.

/// The most characters in an expression.
pub const MOST_CHARACTERS: u32 = 10_000;
/// The most brackets, braces and functions inside one another.
pub const MOST_DEPTH: u32 = 50;
/// The most dice in one roll, counting those that rerolls and explosions add.
pub const MOST_DICE: usize = 100_000;
/// The most modifiers on one handful of dice.
pub const MOST_MODIFIERS: usize = 20;
