//! Tiles and cards, drawn in boxes.

use anstyle::Style;
use serde::Deserialize;
use unicode_width::UnicodeWidthStr;

use super::layout::{FAINT, Layout, PLAIN, STRONG, one_line, paint};

/// More than this are listed in words.
const MOST_DRAWN: usize = 120;
const WIDEST_CARD: usize = 18;

#[derive(Deserialize)]
pub struct Piece {
    id: String,
    pub value: i64,
    /// How many are alike, in a bag.
    count: Option<usize>,
}

/// One piece: how many in its top edge, its name inside, and its points in its bottom edge.
struct Face {
    top: String,
    name: Vec<String>,
    bottom: String,
    inner_width: usize,
}

impl Face {
    fn new(piece: &Piece, shows_points: bool, layout: Layout) -> Self {
        let top = piece.count.filter(|count| *count > 1).map(|count| format!("×{count}")).unwrap_or_default();
        let bottom = if shows_points { piece.value.to_string() } else { String::new() };
        let room = WIDEST_CARD.min(layout.width - 4);
        let name: Vec<_> = textwrap::wrap(&one_line(&piece.id), room).into_iter().map(String::from).collect();
        let widths = name.iter().map(|line| line.width() + 2).chain([top.width(), bottom.width()]);
        Self { inner_width: widths.max().unwrap_or_default(), top, name, bottom }
    }

    /// Line `at`, counted from the top edge, of a box with `height` lines inside.
    fn line(&self, at: usize, height: usize, edge: Style) -> String {
        let width = self.inner_width;
        if at == 0 {
            return paint(edge, &format!("┌{:─<width$}┐", self.top));
        } else if at > height {
            return paint(edge, &format!("└{:─>width$}┘", self.bottom));
        }
        let name = self.name.get(at - 1).map_or("", String::as_str);
        let (spare, side) = (width - name.width(), paint(edge, "│"));
        let (left, right) = (" ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)));
        format!("{side}{left}{}{right}{side}", paint(if edge == FAINT { PLAIN } else { STRONG }, name))
    }
}

/// Rows of boxes, with a caption beside the last or below it. `None` for too few or too many to draw.
pub fn boxes(pieces: &[Piece], edge: Style, caption: &str, layout: Layout) -> Option<String> {
    if !(1..=MOST_DRAWN).contains(&pieces.len()) {
        return None;
    }
    let shows_points = pieces.iter().any(|piece| piece.value != 0);
    let (mut rows, mut used) = (vec![Vec::new()], 0);
    for face in pieces.iter().map(|piece| Face::new(piece, shows_points, layout)) {
        if used > 0 && used + face.inner_width + 2 > layout.width {
            rows.push(Vec::new());
            used = 0;
        }
        used += face.inner_width + 2;
        rows.last_mut()?.push(face);
    }
    let mut lines: Vec<String> = Vec::new();
    for row in rows {
        let height = row.iter().map(|face| face.name.len()).max()?;
        lines.extend((0..height + 2).map(|at| row.iter().map(|face| face.line(at, height, edge)).collect()));
    }
    let beside = lines.len() - 2;
    match caption.width() {
        0 => {}
        width if used + 1 + width <= layout.width => lines[beside] += &format!(" {}", paint(FAINT, caption)),
        _ => lines.push(paint(FAINT, caption)),
    }
    Some(lines.join("\n") + "\n")
}
