//! Word lists, and the words that a rack of tiles can spell.
