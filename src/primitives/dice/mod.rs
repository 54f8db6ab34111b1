//! Dice notation: parsing, rolling and exact odds.
