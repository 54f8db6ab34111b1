//! Bar charts for the terminal.

use unicode_width::UnicodeWidthStr;

use crate::text::printable;

/// The columns of the terminal that shows stdout, or 80 when there is none.
pub fn terminal_width() -> usize {
    terminal_size::terminal_size_of(std::io::stdout()).map_or(80, |(width, _)| width.0.into())
}

/// One line for each `(label, size, note)`, in `width` columns. Labels and notes are aligned to the right.
/// The largest size fills the room that they leave, up to a length that is still easy to read.
pub fn bars(rows: &[(String, f64, String)], width: usize) -> String {
    const GAP: &str = "  ";
    const LONGEST_BAR: usize = 60;
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let flat = |text: &str| printable(text).replace(['\n', '\t'], " ");
    let rows: Vec<_> = rows.iter().map(|(label, size, note)| (flat(label), *size, flat(note))).collect();
    let note_width = rows.iter().map(|(.., note)| note.width()).max().unwrap_or(0);
    let room = width.saturating_sub(note_width + 2 * GAP.len());
    let label_width =
        rows.iter().map(|(label, ..)| label.width()).max().unwrap_or(0).min((room * 2 / 3).max(20));
    let bar_width = room.saturating_sub(label_width).min(LONGEST_BAR);
    let largest = rows.iter().map(|(_, size, _)| *size).fold(0.0, f64::max);
    let mut chart = String::new();
    for (label, size, note) in &rows {
        let eighths = (size / largest * (bar_width * 8) as f64).round() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        let (label, note) = (right_aligned(label, label_width), right_aligned(note, note_width));
        chart += format!("{label}{GAP}{bar:bar_width$}{GAP}{note}").trim_end();
        chart.push('\n');
    }
    chart
}

/// Pads or shortens text to exactly `width` columns.
fn right_aligned(text: &str, width: usize) -> String {
    let mut text = text.to_owned();
    if text.width() > width {
        let ends = text.char_indices().map(|(end, _)| end);
        text.truncate(ends.take_while(|&end| text[..end].width() < width).last().unwrap_or(0));
        text.push('…');
    }
    " ".repeat(width.saturating_sub(text.width())) + &text
}
