//! A report as people read it: sections of figures, which a terminal and a page each draw their own way.

mod best;
mod bins;
mod comparison;
mod report;

pub use self::bins::Bin;
use super::numbers::{Unit, counted, to_figures};
use super::{Callout, Chart, Difference, Named, Share};

/// What to show, in order.
#[derive(Clone, Debug)]
pub struct Outline {
    /// What was played.
    pub title: String,
    /// How it was played.
    pub subtitle: String,
    /// Callouts come first.
    pub sections: Vec<Section>,
}

/// Figures under one heading.
#[derive(Clone, Debug)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Who wants it.
    pub depth: Depth,
    /// Each with its caption, which may be empty.
    pub figures: Named<Figure>,
}

/// How far a reader wants to go. Each takes in those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The main findings.
    Main,
    /// All there is on each split.
    Splits,
    /// Everything.
    Full,
}

/// One thing to show.
#[derive(Clone, Debug)]
pub enum Figure {
    /// A paragraph.
    Text(String),
    /// A warning.
    Callout(Callout),
    /// Shares of one whole.
    Shares(Vec<Estimate>),
    /// A short list.
    Lines(Vec<String>),
    /// One measure of several things.
    Values {
        /// The measure.
        name: String,
        /// How it is written.
        unit: Unit,
        /// Its value for each thing.
        estimates: Vec<Estimate>,
    },
    /// One measure at several values of an option.
    Curve {
        /// The option.
        option: String,
        /// The measure.
        name: String,
        /// How it is written.
        unit: Unit,
        /// What it should come to.
        target: Option<f64>,
        /// Each value of the option, from the lowest, with the measure there.
        points: Vec<(f64, Estimate)>,
    },
    /// What to do, by one number or two.
    Chart(Chart),
    /// By metric, its mean in each of several groups.
    Means(Named<Vec<Estimate>>),
    /// A metric's name, and how its values are spread.
    Histogram(String, Vec<Bin>),
    /// Several wholes, each cut into the same parts.
    Parts {
        /// What the wholes count, such as "games".
        counted: &'static str,
        /// The names of the parts.
        columns: Vec<String>,
        /// Each whole's size, and its share in each column.
        rows: Named<(u64, Vec<Share>)>,
    },
    /// Changes, by what changed.
    Differences(Named<(Unit, Difference)>),
}

/// A figure that has been measured.
#[derive(Clone, Debug)]
pub struct Estimate {
    /// What it is of.
    pub label: String,
    /// The share or the mean.
    pub value: f64,
    /// With 95% confidence.
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    /// A mean with the reach of its interval, such as `11.19 ±0.48`.
    pub fn with_margin(&self) -> String {
        let margin = self.interval.map(|(low, high)| format!(" ±{}", to_figures((high - low) / 2.0, 2)));
        Unit::Number.show(self.value) + &margin.unwrap_or_default()
    }
}

impl Section {
    fn new<S: Into<String>>(
        title: impl Into<String>,
        figures: impl IntoIterator<Item = (S, Figure)>,
    ) -> Self {
        Self { title: title.into(), depth: Depth::Main, figures: figures.into_iter().collect() }
    }
}

impl Outline {
    fn new(title: String, subtitle: String, mut sections: Vec<Section>) -> Self {
        sections.retain(|section| !section.figures.is_empty());
        Self { title, subtitle, sections }
    }
}
