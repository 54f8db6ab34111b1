//! Chance that stays alike when games take different turns, so that rollouts differ by their choices and not by luck.

use smallvec::SmallVec;

use super::generator::Generator;

/// Gives each use of each command a generator of its own. So the third `go` has the same dice in every game of one
/// seed, whatever came before it.
#[derive(Clone)]
pub struct Streams {
    seed: u64,
    /// By a hash of the command's id.
    uses: SmallVec<[(u64, u64); 8]>,
}

impl Streams {
    pub fn new(seed: u64) -> Self {
        Self { seed, uses: SmallVec::new() }
    }

    pub fn next(&mut self, command: &str) -> Generator {
        let command = xxhash_rust::xxh3::xxh3_64(command.as_bytes());
        let at = self.uses.iter().position(|(known, _)| *known == command).unwrap_or_else(|| {
            self.uses.push((command, 0));
            self.uses.len() - 1
        });
        self.uses[at].1 += 1;
        let stream = Generator::new(self.seed ^ command).bits();
        Generator::new(stream.wrapping_add(self.uses[at].1))
    }
}
