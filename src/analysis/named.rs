//! Things with names, in an order that means something.

use serde::{Serialize, Serializer};

/// A short list that is looked up by name. It serializes as a map, in its own order.
#[derive(Clone, Debug, PartialEq)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    /// The first with this name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> + Clone {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    /// The names alone.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| name)
    }

    /// The values alone.
    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<T> std::ops::Index<&str> for Named<T> {
    type Output = T;

    /// Panics when there is no such name.
    fn index(&self, name: &str) -> &T {
        self.get(name).unwrap_or_else(|| panic!("nothing is named {name:?}"))
    }
}

impl<S: Into<String>, T> FromIterator<(S, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (S, T)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// Stands for every name that came after a limit was reached.
pub const OTHER: &str = "(other)";

/// Gives names places in order of arrival. Past `MOST` names, the rest share the place of [`OTHER`].
#[derive(Clone)]
pub struct Capped<T, const MOST: usize> {
    places: rustc_hash::FxHashMap<Box<str>, usize>,
    pub entries: Vec<(String, T)>,
}

impl<T, const MOST: usize> Default for Capped<T, MOST> {
    fn default() -> Self {
        Self { places: Default::default(), entries: Vec::new() }
    }
}

impl<T, const MOST: usize> Capped<T, MOST> {
    pub fn place(&mut self, name: &str, make: impl FnOnce() -> T) -> usize {
        if let Some(&place) = self.places.get(name) {
            return place;
        }
        if self.entries.len() >= MOST && name != OTHER {
            return self.place(OTHER, make);
        }
        self.places.insert(name.into(), self.entries.len());
        self.entries.push((name.into(), make()));
        self.entries.len() - 1
    }

    pub fn entry(&mut self, name: &str, make: impl FnOnce() -> T) -> &mut T {
        let place = self.place(name, make);
        &mut self.entries[place].1
    }

    /// Numbers by size, then words by the alphabet, then the rest.
    pub fn sorted(&self) -> Vec<&(String, T)> {
        let size = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        let mut sorted: Vec<_> = self.entries.iter().collect();
        sorted.sort_by(|(a, _), (b, _)| {
            (a == OTHER).cmp(&(b == OTHER)).then(size(a).total_cmp(&size(b))).then(a.cmp(b))
        });
        sorted
    }
}
