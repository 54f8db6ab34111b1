//! Lines that head a group of rows inside one table, such as "WEAPONS".

use super::cell;
use super::grid::{Grid, Line};
use super::source::Source;
use super::text_column::is_column_name;
use super::title::{framed, is_in_capitals};
use crate::text::excerpt;

const CURE: &str = "If it is a heading, end it with a colon. If it is a row, fill another of its cells.";

impl Grid {
    /// A row whose further cells are blank has the shape of a heading, so it stays a row unless it is drawn
    /// as one, stands where keys should, or is one of several in capitals from the top down.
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
        let is_drawn = |at: usize| body[at].cell(0).ends_with(':') || framed(body[at].cell(0)).is_some();
        let is_loud = |at: usize| {
            is_in_capitals(body[at].cell(0))
                && body[at + 1].cells.iter().any(|cell| cell.contains(char::is_lowercase))
        };
        let are_several = |sign: &dyn Fn(usize) -> bool| lone.iter().filter(|&&at| sign(at)).count() > 1;
        let has_groups = lone.len() > 1 && lone[0] == 0;
        let several_drawn = are_several(&is_drawn);
        let loud_groups = has_groups && is_loud(0) && are_several(&is_loud);
        let spaced_groups = are_several(&is_set_off);
        let mut headings = Vec::new();
        for &at in &lone {
            let (line, below) = (&body[at], &body[at + 1]);
            let stands_out = (below.is_keyed() && (is_loud(at) || (spaced_groups && is_set_off(at))))
                || (below.cell(0).is_empty() && is_set_off(at));
            let may_lead_group = (is_set_off(at) && spaced_groups)
                || (is_after_blank(at) && is_loud(at))
                || (has_groups && is_full(2));
            let name = excerpt(line.cell(0));
            if is_drawn(at) && (is_set_off(at) || several_drawn || below.is_keyed()) {
                headings.push(at);
            } else if stands_out || (loud_groups && is_loud(at)) {
                headings.push(at);
                source.warn(
                    line.number,
                    format_args!("\"{name}\" was taken for a heading, and left out. {CURE}"),
                );
            } else if may_lead_group && !below.is_keyed() {
                source.warn(line.number, format_args!("\"{name}\" was taken for a row. {CURE}"));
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
