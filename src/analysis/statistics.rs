//! Means and their errors. The game is the unit of chance: values within one game may hang together.

use distrs::StudentsT;

/// The chance of calling noise a finding.
pub const DOUBT: f64 = 0.05;

/// What one game adds to a mean: the sum of its values, and how many there were.
#[derive(Clone, Copy, Default)]
pub struct Part {
    pub sum: f64,
    pub count: f64,
}

impl Part {
    pub fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    /// Each term of the product of two parts.
    fn times(self, other: Self) -> [f64; 4] {
        [self.sum * other.sum, self.sum * other.count, self.count * other.sum, self.count * other.count]
    }
}

/// The sum, over games, of the product of two parts' distances from their means.
#[derive(Clone, Default)]
struct Products([f64; 4]);

impl Products {
    fn add(&mut self, a: Part, b: Part) {
        self.0.iter_mut().zip(a.times(b)).for_each(|(sum, term)| *sum += term);
    }

    /// The covariance of the two means.
    fn around(&self, a: &Mean, b: &Mean) -> f64 {
        let ([sums, sum_count, count_sum, counts], x, y) = (self.0, a.shifted_mean(), b.shifted_mean());
        (sums - y * sum_count - x * count_sum + x * y * counts) / (a.total.count * b.total.count)
    }
}

#[derive(Clone, Default)]
pub struct Mean {
    /// Taken off every value, so that squares of large values keep their small differences.
    shift: f64,
    games: f64,
    total: Part,
    squares: Products,
}

impl Mean {
    /// Returns the part as it was counted.
    pub fn add(&mut self, part: Part) -> Part {
        if part.count == 0.0 {
            return part;
        }
        if self.games == 0.0 {
            self.shift = (part.sum / part.count).round();
        }
        let part = Part { sum: part.sum - self.shift * part.count, ..part };
        self.games += 1.0;
        self.total = Part { sum: self.total.sum + part.sum, count: self.total.count + part.count };
        self.squares.add(part, part);
        part
    }

    fn shifted_mean(&self) -> f64 {
        self.total.sum / self.total.count
    }

    pub fn value(&self) -> Option<f64> {
        (self.games > 0.0).then(|| (self.total.sum + self.shift * self.total.count) / self.total.count)
    }

    /// With 95% confidence. One game gives none.
    pub fn interval(&self) -> Option<(f64, f64)> {
        Uncertain { value: self.value()?, variance: self.squares.around(self, self), games: self.games }
            .interval(DOUBT)
    }
}

/// Two means over the same seeds.
#[derive(Clone, Default)]
pub struct Pair {
    pub before: Mean,
    pub after: Mean,
    cross: Products,
}

impl Pair {
    pub fn add(&mut self, before: Part, after: Part) {
        self.cross.add(self.before.add(before), self.after.add(after));
    }

    pub fn difference(&self) -> Option<Uncertain> {
        let (a, b) = (&self.before, &self.after);
        let variance = a.squares.around(a, a) + b.squares.around(b, b) - 2.0 * self.cross.around(a, b);
        Some(Uncertain { value: b.value()? - a.value()?, variance, games: a.games.min(b.games) })
    }
}

pub struct Uncertain {
    pub value: f64,
    /// Of the value, before the correction for a small sample.
    pub variance: f64,
    pub games: f64,
}

impl Uncertain {
    /// Whether every game gave the same, but for rounding.
    pub fn never_varied(&self) -> bool {
        self.variance.max(0.0).sqrt() <= self.value.abs() * 1e-15
    }

    /// The interval that misses the true value with a chance of `doubt`. A sample that never varied says nothing
    /// of how far the truth may be, so it gives none.
    pub fn interval(&self, doubt: f64) -> Option<(f64, f64)> {
        let freedom = Some(self.games - 1.0).filter(|&freedom| freedom >= 1.0 && !self.never_varied())?;
        let reach =
            StudentsT::ppf(1.0 - doubt / 2.0, freedom) * (self.variance * self.games / freedom).sqrt();
        (reach.is_finite() && self.variance.is_finite()).then_some((self.value - reach, self.value + reach))
    }
}
