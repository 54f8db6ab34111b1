//! Means and their errors. The game is the unit of chance: values within one game may hang together.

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
    /// The interval that misses the true value with a chance of `doubt`.
    pub fn interval(&self, doubt: f64) -> Option<(f64, f64)> {
        let freedom = self.games - 1.0;
        let reach = student_t(doubt, freedom) * (self.variance.max(0.0) * self.games / freedom).sqrt();
        (freedom >= 1.0 && reach.is_finite() && self.variance.is_finite())
            .then_some((self.value - reach, self.value + reach))
    }
}

/// The size that Student's t passes, on either side, with a chance of `doubt`.
fn student_t(doubt: f64, freedom: f64) -> f64 {
    if freedom == 1.0 {
        return 1.0 / (doubt * std::f64::consts::FRAC_PI_2).tan();
    }
    if freedom == 2.0 {
        return (2.0 / (doubt * (2.0 - doubt)) - 2.0).sqrt();
    }
    // Hastings' approximation to the normal quantile, then Fisher's expansion in 1 / freedom.
    let t = (-2.0 * (doubt / 2.0).ln()).sqrt();
    let z = t
        - (2.515_517 + t * (0.802_853 + t * 0.010_328))
            / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)));
    let s = z * z;
    let terms = [
        (s + 1.0) / 4.0,
        ((5.0 * s + 16.0) * s + 3.0) / 96.0,
        (((3.0 * s + 19.0) * s + 17.0) * s - 15.0) / 384.0,
        ((((79.0 * s + 776.0) * s + 1482.0) * s - 1920.0) * s - 945.0) / 92160.0,
    ];
    z * (1.0 + terms.iter().rev().fold(0.0, |sum, term| (sum + term) / freedom))
}
