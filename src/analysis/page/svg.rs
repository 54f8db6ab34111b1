//! Shapes and scales for charts. All text is escaped here.

use crate::analysis::Unit;
use crate::analysis::numbers::{round_step, tidy};
use crate::text::printable;

pub const WIDTH: f64 = 800.0;

pub type Point = (f64, f64);

/// Safe between tags and inside quotes.
pub fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

/// Maps values onto a stretch of the picture, between round numbers.
pub struct Scale {
    unit: Unit,
    step: f64,
    /// In steps.
    ends: (f64, f64),
    pixels: (f64, f64),
}

impl Scale {
    /// Holds zero and every value.
    pub fn new(unit: Unit, values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        Self::around(unit, values.chain([0.0]), pixels)
    }

    /// Holds every value.
    pub fn around(unit: Unit, values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        const MOST_STEPS: f64 = 6.0;
        let values = values.filter(|value| value.is_finite());
        let (low, high) =
            values.fold((f64::MAX, f64::MIN), |(low, high), value| (value.min(low), value.max(high)));
        let (low, high) = if low == high { (low - 0.01, high + 0.01) } else { (low, high) };
        let step = round_step(high / MOST_STEPS - low / MOST_STEPS);
        Self { unit, step, ends: ((low / step).floor(), (high / step).ceil()), pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        let along = (value / self.step - self.ends.0) / (self.ends.1 - self.ends.0);
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * if along.is_finite() { along } else { 0.0 }
    }

    /// Each tick's place, its label, and the class of its line.
    pub fn ticks(&self) -> impl Iterator<Item = (f64, String, &'static str)> {
        (self.ends.0 as i64..=self.ends.1 as i64).map(|steps| {
            let value = steps as f64 * self.step;
            let label = if self.unit == Unit::Share { tidy(100.0 * value) + "%" } else { tidy(value) };
            (self.at(value), label, if steps == 0 { "axis" } else { "grid" })
        })
    }
}

#[derive(Default)]
pub struct Svg(String);

impl Svg {
    pub fn text(&mut self, (x, y): Point, class: &str, text: &str) {
        self.0 += &format!("<text x=\"{x:.1}\" y=\"{y:.1}\" class=\"{class}\">{}</text>\n", escaped(text));
    }

    /// Text that is turned anticlockwise about its anchor.
    pub fn turned_text(&mut self, (x, y): Point, degrees: f64, class: &str, text: &str) {
        self.0 += &format!("<g transform=\"rotate({} {x:.1} {y:.1})\">", -degrees);
        self.text((x, y), class, text);
        self.0 += "</g>";
    }

    pub fn line(&mut self, (x1, y1): Point, (x2, y2): Point, class: &str) {
        self.0 += &format!("<path d=\"M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}\" class=\"{class}\"/>\n");
    }

    /// Between two corners. `tip` shows under the pointer.
    pub fn rect(&mut self, a: Point, b: Point, class: &str, tip: &str) {
        let (x, y, width, height) = (a.0.min(b.0), a.1.min(b.1), (a.0 - b.0).abs(), (a.1 - b.1).abs());
        self.0 += &format!(
            "<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\" class=\"{class}\"><title>{}</title></rect>\n",
            escaped(tip)
        );
    }

    pub fn dot(&mut self, (x, y): Point, class: &str) {
        self.0 += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"4\" class=\"{class}\"/>\n");
    }

    /// A level or upright line with a cap at each end.
    pub fn whisker(&mut self, from: Point, to: Point, is_upright: bool) {
        let (across, down) = if is_upright { (4.0, 0.0) } else { (0.0, 4.0) };
        self.line(from, to, "interval");
        for (x, y) in [from, to] {
            self.line((x - across, y - down), (x + across, y + down), "interval");
        }
    }

    pub fn finish(self, title: &str, height: f64) -> String {
        format!(
            "<svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
            escaped(title),
            self.0
        )
    }
}
