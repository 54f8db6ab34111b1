//! Lines that head a group of rows inside one table, such as "WEAPONS".

use super::cell;
use super::grid::{Grid, Line};
use super::source::Source;
use super::text_column::is_column_name;
use super::title::{framed, is_in_capitals};
use crate::text::excerpt;

impl Grid {
    /// Leaves out the lines that surely are headings, and warns of those that may be. A row whose further
    /// cells are blank has the same shape, so it takes two signs to be sure.
    pub fn drop_subheadings(&mut self, source: &mut Source) {
        let body = &self.body;
        let is_full = |at: usize| body.get(at).is_some_and(|line| line.filled() > 1);
        let is_lone =
            |&at: &usize| body[at].is_lone() && is_full(at + 1) && !cell::is_amount(body[at].cell(0));
        let lone: Vec<_> = (0..body.len()).filter(is_lone).collect();
        let is_after_blank = |at: usize| {
            at > 0
                && !self.is_in_prose
                && body[at].stands_apart_from(&body[at - 1])
                && !body[at + 1].stands_apart_from(&body[at])
        };
        let is_set_off = |at: usize| at == 0 || is_after_blank(at);
        let is_marked = |at: usize| {
            let (text, below) = (body[at].cell(0), &body[at + 1]);
            text.ends_with(':')
                || framed(text).is_some()
                || (is_in_capitals(text) && below.cells.iter().any(|cell| cell.contains(char::is_lowercase)))
        };
        let are_several = |sign: &dyn Fn(usize) -> bool| lone.iter().filter(|&&at| sign(at)).count() > 1;
        let (several_marked, several_set_off) = (are_several(&is_marked), are_several(&is_set_off));
        let all_lead_groups = lone.len() > 1 && lone[0] == 0 && is_full(2);
        let mut headings = Vec::new();
        for &at in &lone {
            let is_sure = (is_marked(at) && (is_set_off(at) || several_marked))
                || (is_set_off(at) && (several_set_off || body[at + 1].cell(0).is_empty()));
            if is_sure {
                headings.push(at);
            } else if (is_marked(at) || is_after_blank(at) || all_lead_groups) && !body[at + 1].is_keyed() {
                warn_of_heading(&body[at], source);
            }
        }
        let names_columns =
            |line: &Line| line.filled() > 1 && line.cells.iter().any(|cell| is_column_name(cell));
        for at in
            (1..body.len().saturating_sub(2)).filter(|&at| is_after_blank(at) && names_columns(&body[at]))
        {
            let is_usual =
                |name: &String| body[at + 1].cells.contains(name) || body[at - 1].cells.contains(name);
            if !body[at].cells.iter().any(|cell| cell::is_amount(cell) || is_usual(cell)) {
                let cure =
                    "If it is the header of another table, put a line such as \"Table: Gems\" above it.";
                source.warn(body[at].number, format_args!("this line was taken for a row. {cure}"));
            }
        }
        let mut places = 0..;
        self.body.retain(|_| places.next().is_none_or(|at| headings.binary_search(&at).is_err()));
    }
}

fn warn_of_heading(line: &Line, source: &mut Source) {
    let cure = "If it is a heading, delete it. If it is a row, fill another of its cells.";
    source.warn(line.number, format_args!("\"{}\" was taken for a row. {cure}", excerpt(line.cell(0))));
}
