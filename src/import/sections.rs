//! Cuts lines of cells that hold several tables, one below another.

use super::grid::Line;
use super::header::{self, MOST_TITLE_LINES};
use super::source::Source;
use super::title::{Title, caption, lone_die};

/// Splits at each `Table: Name` line and at each new header. Each part has its title.
pub fn split(lines: Vec<Line>, source: &mut Source) -> Vec<(Option<Title>, Vec<Line>)> {
    let mut sections: Vec<(Option<Title>, Vec<Line>)> = vec![(None, Vec::new())];
    let mut lines = lines.into_iter();
    while let Some(line) = lines.next() {
        if line.is_lone() && caption(line.cell(0)).is_some() {
            sections.push((Some(Title::parse(line.cell(0))), Vec::new()));
            continue;
        }
        let last = sections.len() - 1;
        let (title, above) = &mut sections[last];
        if is_new_die(above, &line, lines.as_slice()) || is_set_off_header(above, &line, lines.as_slice()) {
            if !header::has_known_name(&line) {
                let cure = "If it is, put a line such as \"Table: Gems\" above it. If not, close the gap.";
                source.warn(
                    line.number,
                    format_args!("this line was taken for the header of another table. {cure}"),
                );
            }
            let heading = above.pop_if(|line| is_heading(line));
            if title.is_none()
                && heading.is_some()
                && above[0].filled() == 1
                && lone_die(above[0].cell(0)).is_none()
            {
                *title = Some(Title::parse(&above[0].cells.concat()));
            }
            sections.push((heading.map(|line| Title::parse(&line.cells.concat())), vec![line]));
        } else {
            above.push(line);
        }
    }
    sections
}

fn is_heading(line: &Line) -> bool {
    line.filled() == 1 && !line.is_keyed()
}

/// Whether `line` is a header with a die, between the keyed rows of two tables.
fn is_new_die(above: &[Line], line: &Line, below: &[Line]) -> bool {
    let starts_over = |next: &Line| {
        above.iter().find(|line| line.is_keyed()).is_some_and(|first| {
            next.is_keyed()
                && (first.cell(0) == next.cell(0) || above.iter().take(20).all(|old| old.cells != line.cells))
        })
    };
    // Below another header, "1d4" in the first column is a value.
    let has_roll_first = || {
        above
            .iter()
            .find(|line| line.filled() > 1)
            .is_some_and(|top| top.is_keyed() || header::is_first_roll(top.cell(0)))
    };
    // A quick test that nearly every row fails.
    let may_be_header =
        line.cell(0).len() <= 20 && line.cell(0).bytes().any(|byte| byte.is_ascii_alphabetic());
    may_be_header
        && line.filled() > 1
        && above.iter().rev().take(2).any(Line::is_keyed)
        && has_roll_first()
        && header::is_roll(line.cell(0))
        && below.first().is_some_and(starts_over)
}

/// Whether `line` is a header that a blank line, and perhaps a heading, parts from a whole table above.
fn is_set_off_header(above: &[Line], line: &Line, below: &[Line]) -> bool {
    let ([.., before, last], [next, ..]) = (above, below) else { return false };
    let is_set_off = line.stands_apart_from(last) || (last.stands_apart_from(before) && is_heading(last));
    if !is_set_off || next.stands_apart_from(line) || line.filled() < 2 || line.is_keyed() {
        return false;
    }
    if line.cells.iter().any(|cell| cell.parse::<f64>().is_ok()) {
        return false;
    }
    let is_named = header::is_text(line.cell(0));
    if !is_named && !header::tops_numbers(line, below) {
        return false;
    }
    let start = &above[..above.len().min(MOST_TITLE_LINES)];
    let top = start.iter().position(header::has_known_name);
    let Some(at) = top.or_else(|| start.iter().position(|line| line.filled() > 1)) else { return false };
    let (old, rows) = (&start[at], &start[at + 1..]);
    let (has_numbers, has_rows) = (header::tops_numbers(old, rows), rows.len() > 1);
    // What is not a table may be credits, such as "Author, Sam" and "Version, 2".
    let is_table = match top {
        Some(_) => has_numbers || has_rows,
        None => old.is_keyed() || (has_numbers && has_rows && line.filled() <= old.filled()),
    };
    is_table && (old.cells != line.cells || (is_heading(last) && !next.is_keyed()))
}
