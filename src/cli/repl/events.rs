//! How each kind of event looks. One of an unknown kind, or with data of another shape, is shown as its text.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use unicode_width::UnicodeWidthStr;

use super::layout::{
    ERROR, FAINT, HEADING, KEY, Layout, PIECE, PLAIN, STRONG, WARNING, indented, one_line, paint,
};
use super::pieces::{Piece, boxes};
use crate::cli::{chart, odds};
use crate::game::Event;
use crate::primitives::dice::Expr;

pub fn render(event: &Event, layout: Layout) -> String {
    let text = event.text.as_str();
    let drawn = match event.kind.as_str() {
        "quit" => Some(String::new()),
        "heading" => Some(format!("\n{}", layout.prose(HEADING, text))),
        "command" => Some(layout.labelled("> ", STRONG, text)),
        "note" => Some(layout.labelled("Note: ", PLAIN.italic(), text)),
        "row" | "mod" => Some(layout.labelled("• ", PLAIN, text)),
        "roll" => Some(roll(text, field(event, "pool") != Some(true), layout)),
        "ending" => Some(ending(text, layout)),
        "draw" => draw(event, layout),
        "clock" | "track" => progress(event, layout),
        "bag" => bag(event, layout),
        "columns" => field(event, "rows").map(|rows: Vec<_>| layout.columns(&rows)),
        "odds" => dice_odds(event, layout).or_else(|| move_odds(event, layout)),
        "hint" => hint(event, layout),
        "log" => field(event, "event").map(|past| history(&past, layout)),
        _ => None,
    };
    let style = match event.kind.as_str() {
        "outcome" => STRONG,
        "warning" | "notice" => WARNING,
        "error" => ERROR,
        "lua" => KEY,
        "aside" | "again" | "discard" | "target" | "table" | "print" | "queue" | "undo" | "redo"
        | "pause" | "reload" => FAINT,
        _ => PLAIN,
    };
    drawn.unwrap_or_else(|| layout.prose(style, text))
}

fn field<T: DeserializeOwned>(event: &Event, name: &str) -> Option<T> {
    T::deserialize(event.data.get(name)?).ok()
}

fn pieces(event: &Event, name: &str) -> Option<Vec<Piece>> {
    field(event, name)
}

/// The working is faint, so that the dice and the total stand out.
fn roll(text: &str, has_total: bool, layout: Layout) -> String {
    let mut page = layout.marked(FAINT, text, ['[', ']'], PIECE.bold());
    if let Some(equals) = page.rfind("= ").filter(|_| has_total) {
        page.insert_str(equals, &format!("{FAINT:#}{STRONG}"));
    }
    page
}

/// A clock's segments or a track's boxes. Too many to fit on the line are left to the event's words.
fn progress(event: &Event, layout: Layout) -> Option<String> {
    let (name, filled, size): (String, usize, usize) =
        (field(event, "name")?, field(event, "filled")?, field(event, "size")?);
    let (name, count) = (one_line(&name), format!("{filled}/{size}"));
    let room = layout.width.checked_sub(name.width() + count.len() + 3)?;
    let gap = if size <= room / 2 { " " } else { (size <= room).then_some("")? };
    let [full, empty] = if event.kind == "clock" { ["●", "○"] } else { ["■", "□"] };
    let marks = |mark: &str, count: usize| format!("{mark}{gap}").repeat(count);
    let unfilled = marks(empty, size.checked_sub(filled)?);
    let filled = paint(if filled == size { WARNING } else { PIECE }, &marks(full, filled));
    let rest = format!("{unfilled}{}{count}", if gap.is_empty() { " " } else { "" });
    Some(format!("{}  {filled}{}\n", paint(STRONG, &name), paint(FAINT, &rest)))
}

fn points(total: i64) -> String {
    format!("{total} point{}", if total == 1 { "" } else { "s" })
}

fn draw(event: &Event, layout: Layout) -> Option<String> {
    let drawn = pieces(event, "pieces")?;
    let has_points = drawn.iter().any(|piece| piece.value != 0);
    let caption = if has_points { points(field(event, "total")?) } else { String::new() };
    boxes(&drawn, PIECE, &caption, layout)
}

fn bag(event: &Event, layout: Layout) -> Option<String> {
    let (name, count): (String, usize) = (field(event, "name")?, field(event, "count")?);
    let worth =
        field(event, "total").filter(|total| *total != 0).map(|total| format!(", worth {}", points(total)));
    let mut page = layout.prose(STRONG, &format!("In the {name}: {count}{}.", worth.unwrap_or_default()));
    page += &boxes(&pieces(event, "pieces")?, PIECE, "", layout)?;
    let discarded = pieces(event, "discarded")?;
    if !discarded.is_empty() {
        page += &(layout.prose(STRONG, "Discarded:") + &boxes(&discarded, FAINT, "", layout)?);
    }
    Some(page)
}

fn ending(text: &str, layout: Layout) -> String {
    let longest = layout.lines(text).iter().map(|line| line.width()).max().unwrap_or_default();
    let rule = paint(HEADING, &"═".repeat(longest.min(layout.width)));
    format!("\n{rule}\n{}{rule}\n", layout.prose(STRONG, text))
}

/// The past is set off by a margin, so that it is not taken for what has just happened.
fn history(past: &Event, layout: Layout) -> String {
    indented(render(past, layout.less(2)).trim_start_matches('\n'), &paint(FAINT, "│ "))
}

fn dice_odds(event: &Event, layout: Layout) -> Option<String> {
    let dice = Expr::parse(&field::<String>(event, "dice")?).ok()?;
    let page = odds::render(&dice, &dice.odds().ok()?, layout.width);
    Some(page.lines().map(|line| one_line(line) + "\n").collect())
}

/// Every move is drawn to the same scale, so that several can be compared.
fn move_odds(event: &Event, layout: Layout) -> Option<String> {
    const USUAL_NOTE: usize = 14;
    const LONGEST_NOTE: usize = 25;
    const WIDTH_FOR_NOTES: usize = 72;
    #[derive(Deserialize)]
    struct Row {
        name: String,
        chance: f64,
        note: String,
    }
    let (rows, is_exact): (Vec<Row>, bool) = (field(event, "rows")?, field(event, "exact")?);
    let longest = rows.iter().map(|row| row.note.width()).max()?;
    let room = if layout.width >= WIDTH_FOR_NOTES { longest.max(USUAL_NOTE) } else { 0 };
    // A short fraction can be left out. An interval, or one that was asked for, has the event shown as its text.
    if longest > LONGEST_NOTE {
        return None;
    }
    let note = |row: &Row| {
        let note = if row.note.width() <= room { row.note.as_str() } else { is_exact.then_some("")? };
        Some(if room == 0 { String::new() } else { format!("  {note:room$}") })
    };
    let mut bars = vec![(String::new(), 1.0, String::new())];
    for row in &rows {
        bars.push((row.name.clone(), row.chance, format!("{:5.1}%{}", 100.0 * row.chance, note(row)?)));
    }
    let chart = chart::bars(&bars, layout.less(2).width);
    let remarks: String =
        event.text.lines().skip(1 + rows.len()).map(|line| layout.prose(FAINT, line)).collect();
    Some(
        layout.prose(STRONG, event.text.lines().next()?)
            + &indented(chart.split_once('\n')?.1, "  ")
            + &remarks,
    )
}

/// Each line of its text below the first is a choice with its figure, and gets a bar between the two.
fn hint(event: &Event, layout: Layout) -> Option<String> {
    #[derive(Deserialize)]
    struct Choice {
        command: String,
        value: f64,
    }
    let (choices, mut lines): (Vec<Choice>, _) = (field(event, "choices")?, event.text.lines());
    let heading = layout.prose(STRONG, lines.next()?);
    let floor = choices.iter().map(|choice| choice.value).fold(0.0, f64::min);
    let bar = |(line, Choice { command, value }): (&str, &Choice)| {
        let figure = line.trim_start().strip_prefix(command.as_str())?.trim().to_owned();
        Some((command.clone(), value - floor, figure))
    };
    let bars: Vec<_> = lines.clone().zip(&choices).map_while(bar).collect();
    let rest: String = lines.skip(bars.len()).map(|line| layout.prose(FAINT, line)).collect();
    Some(heading + &indented(&chart::bars(&bars, layout.less(2).width), "  ") + &rest)
}
