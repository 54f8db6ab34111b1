//! Seeded sampling. Tests pin it, so that a seed means the same game in every release.

use rand::rngs::{SysRng, Xoshiro256PlusPlus};
use rand::{Rng, SeedableRng, TryRng};
use serde::{Deserialize, Serialize};

use super::sampling::{Chance, Halt};

/// A seeded stream of chance that never halts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Generator(Xoshiro256PlusPlus);

impl Generator {
    /// The stream that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, without bias. Written here (Lemire's method) because rand's own range
    /// sampling may change between its releases.
    #[inline]
    pub fn pick(&mut self, bound: u64) -> u64 {
        loop {
            let wide = u128::from(self.bits()) * u128::from(bound);
            let low = wide as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (wide >> 64) as u64;
            }
        }
    }
}

impl Chance for Generator {
    #[inline]
    fn below(&mut self, bound: u64) -> Result<u64, Halt> {
        Ok(self.pick(bound))
    }
}

/// A seed from the operating system, short enough to read out.
pub fn fresh_seed() -> u64 {
    u64::from(SysRng.try_next_u32().expect("the operating system gives random numbers"))
}

/// A seed that is too long for a player to find by trying them all against the rolls that they have seen.
pub fn long_seed() -> u64 {
    SysRng.try_next_u64().expect("the operating system gives random numbers") >> 1
}
