//! Cuts lines of cells that hold several tables, one below another.

use super::grid::Line;
use super::header;
use super::title::{Title, caption, lone_die};

/// Splits at each `Table: Name` line and at each new header with a die. Each part has its title.
pub fn split(lines: Vec<Line>) -> Vec<(Option<Title>, Vec<Line>)> {
    let mut sections: Vec<(Option<Title>, Vec<Line>)> = vec![(None, Vec::new())];
    let mut lines = lines.into_iter().peekable();
    while let Some(line) = lines.next() {
        if line.is_lone() && caption(line.cell(0)).is_some() {
            sections.push((Some(Title::parse(line.cell(0))), Vec::new()));
            continue;
        }
        let last = sections.len() - 1;
        let (title, above) = &mut sections[last];
        let starts_over = |next: &Line| {
            above.iter().find(|line| line.is_keyed()).is_some_and(|first| {
                next.is_keyed()
                    && (first.cell(0) == next.cell(0)
                        || above.iter().take(20).all(|old| old.cells != line.cells))
            })
        };
        // Below another header, "1d4" in the first column is a value.
        let has_roll_first = || {
            above
                .iter()
                .find(|line| line.filled() > 1)
                .is_some_and(|top| top.is_keyed() || header::is_first_roll(top.cell(0)))
        };
        let follows_rows = || above.iter().rev().take(2).any(Line::is_keyed);
        // A quick test that nearly every row fails.
        let may_be_header =
            line.cell(0).len() <= 20 && line.cell(0).bytes().any(|byte| byte.is_ascii_alphabetic());
        if may_be_header
            && line.filled() > 1
            && follows_rows()
            && has_roll_first()
            && header::is_roll(line.cell(0))
            && lines.peek().is_some_and(starts_over)
        {
            let heading = above.pop_if(|line| line.filled() == 1 && !line.is_keyed());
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
