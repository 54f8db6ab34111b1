//! Tries each layout on a grid, and reads it by the one that is chosen.

use super::rows::{Roles, TICKS};
use super::{first_line, sheet::Sheet, two_dice};
use crate::import::block::{Grid, Line, Setting};
use crate::import::decide::{Fit, decide};
use crate::import::input::{Input, Result};
use crate::import::title::{Title, lone_die};
use crate::import::{cell, draft::Draft, headers, keys, layout::*};
use crate::primitives::table::Keys;

pub fn read(grid: Grid, input: &mut Input) -> Result<Vec<Draft>> {
    let Grid { mut lines, has_header, setting } = grid;
    let (number, mut layout) = (lines[0].number, top(&lines, has_header, true, input)?);
    if layout == ACROSS {
        let width = lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        lines = (0..width).map(|at| Line::new(number, lines.iter().map(|line| line.cell(at)))).collect();
        layout = top(&lines, has_header, false, input)?;
    }
    let header = if layout == HEADER { lines.remove(0) } else { Line { number, ..Line::default() } };
    let mut sheet = Sheet::new(header, lines, setting != Setting::Alone);
    sheet.mend_long_lines(input)?;
    sheet.drop_other_lines(input);
    sheet.join_bounds();
    let is_looked_up = headers::is_looked_up(sheet.name(0)) && sheet.mostly(0, cell::is_numeric);
    let is_reference = is_looked_up && sheet.is_in_prose && sheet.key_column(input).1 < Fit::Likely;
    if is_reference && input.chosen.is_empty() {
        input.pass_over(number..=number + sheet.body.drain(..).len() as u32);
    }
    if sheet.body.is_empty() { Ok(Vec::new()) } else { read_body(&sheet, input) }
}

fn top(lines: &[Line], has_header: Option<bool>, may_turn: bool, input: &mut Input) -> Result<Layout> {
    let (first, below, at) = (&lines[0], &lines[1..], (lines[0].number, lines[0].cell(0)));
    let across = first_line::across_fit(first, below).when(may_turn);
    let header = first_line::header_fit(first, below, has_header, &input.stem());
    decide(&[(ACROSS, across, at), (HEADER, header, at), (NO_HEADER, Fit::Likely, at)], input)
}

fn read_body(sheet: &Sheet, input: &mut Input) -> Result<Vec<Draft>> {
    let ((key_column, of_keys), chances) = (sheet.key_column(input), sheet.chance_column(None, input));
    let keys = (of_keys >= Fit::Likely).then_some(key_column);
    let is_number = |&at: &usize| sheet.width > 1 && sheet.mostly(at, |it| cell::weight(it, false).is_some());
    let weights = chances.map(|found| found.0).or((0..sheet.width).find(is_number));
    let roles = Roles::new(sheet, keys, chances.map(|found| found.0));
    let results: Vec<_> = roles.fields.iter().map(|field| field.0).collect();
    let (of_each_column, of_all_columns) = result_columns_fit(sheet, &results);
    let (second_die, of_two_dice) = two_dice::test(sheet);
    let (groups, dice) = (groups(sheet), columns_of_rolls(sheet));
    let has_odd_keys =
        lone_die(sheet.name(0)).is_some() && sheet.width > 1 && sheet.mostly(0, cell::is_numeric);
    let of_list = match chances {
        None if of_keys == Fit::Likely => Fit::Possible,
        _ if keys.is_some() || has_odd_keys => Fit::OnRequest,
        _ => chances.map_or(Fit::Likely, |(_, doubt)| doubt),
    };
    let of_weights = if chances.is_some() && of_keys != Fit::Sure { Fit::Likely } else { Fit::OnRequest };
    let name = |at| if has_odd_keys && keys.is_none() { sheet.body[0].cell(0) } else { sheet.name(at) };
    let at = |column: Option<usize>| (sheet.header.number, name(column.unwrap_or(key_column)));
    let readings = [
        (KEYS, of_keys.min(Fit::Likely), at(None)),
        (WEIGHTS, of_weights.when(weights.is_some()), at(weights)),
        (LIST, of_list, at(roles.weight)),
        (TWO_DICE, of_two_dice, at(None)),
        (SIDE_BY_SIDE, Fit::Sure.when(groups.len() > 2), at(None)),
        (EACH_DIE, Fit::Sure.when(dice.len() > 1), at(None)),
        (EACH_COLUMN, of_each_column, at(results.last().copied())),
        (ALL_COLUMNS, of_all_columns, at(results.last().copied())),
    ];
    let layout = decide(&readings, input)?;
    let mut by_keys = |sheet: &Sheet, keys| Roles::keyed(sheet, keys, input).read(sheet, input);
    match layout {
        KEYS => Ok(vec![by_keys(sheet, key_column)?]),
        TWO_DICE => Ok(vec![by_keys(&two_dice::join(sheet, second_die), 0)?]),
        SIDE_BY_SIDE => stacked(sheet, &groups).iter().map(|table| by_keys(table, 0)).collect(),
        EACH_DIE => dice.iter().map(|&die| read_die(sheet, die, &dice, input)).collect(),
        EACH_COLUMN => results.iter().map(|&column| read_column(sheet, keys, column, input)).collect(),
        ALL_COLUMNS => Ok(vec![Roles { text: None, ..roles }.read(sheet, input)?]),
        _ => Ok(vec![Roles::new(sheet, None, weights.filter(|_| layout == WEIGHTS)).read(sheet, input)?]),
    }
}

/// The test of `side-by-side`: the columns of keys that start a table or carry one on, and then the width.
fn groups(sheet: &Sheet) -> Vec<usize> {
    let mut starts = vec![0];
    for at in (2..sheet.width.saturating_sub(1)).filter(|&at| sheet.holds_keys(0) && sheet.holds_keys(at)) {
        let (start, name) = (starts[starts.len() - 1], sheet.name(at));
        let (left, right) = (sheet.keys(start), sheet.keys(at));
        let takes_up = left.iter().any(|keys| right.first().is_some_and(|next| keys.is_followed_by(next)));
        let is_new = right.iter().filter(|keys| left.contains(keys)).count() * 2 <= right.len();
        let is_named = headers::is_roll(name) || name == sheet.name(0);
        let is_start = if name.is_empty() { takes_up && is_new } else { is_named };
        starts.extend((at > start + 1 && is_start).then_some(at));
    }
    [starts, vec![sheet.width]].concat()
}

/// Puts each group of columns below the one to its left, unless it starts another table.
fn stacked(sheet: &Sheet, groups: &[usize]) -> Vec<Sheet> {
    let (mut tables, lowest) = (Vec::<Sheet>::new(), |table: &Sheet| table.keys(0).first().map(Keys::lowest));
    for right in groups.windows(2).map(|ends| sheet.select(&Vec::from_iter(ends[0]..ends[1]), |_| true)) {
        let has_same_die = |left: &Sheet| [None, lone_die(left.name(0))].contains(&lone_die(right.name(0)));
        match tables.last_mut().filter(|left| lowest(left) != lowest(&right) && has_same_die(left)) {
            Some(left) => {
                left.width = left.width.max(right.width);
                left.body.extend(right.body);
                left.body
                    .sort_by_cached_key(|it| keys::in_cell(it.cell(0)).map_or(i64::MAX, |it| it.lowest()));
            }
            None => tables.push(right),
        }
    }
    tables
}

/// The test of `each-die`: columns of ranges that share their results, as in "Day | Night | Encounter".
fn columns_of_rolls(sheet: &Sheet) -> Vec<usize> {
    let is_rolls = |&at: &usize| {
        let (name, keys) = (sheet.name(at), sheet.keys(at));
        let is_other = headers::is_first_roll(name) || headers::is_looked_up(name);
        let is_named = Title::parse(name).die.is_some() || !is_other;
        is_named && keys.iter().any(Keys::is_range) && keys[0].lowest() <= 2 && keys::chained(&keys) > 0.6
    };
    let later = (1..sheet.width).filter(|at| is_rolls(at) && sheet.later_column_fit(*at) == Fit::Sure);
    if sheet.holds_keys(0) { (0..sheet.width - 1).take_while(is_rolls).collect() } else { later.collect() }
}

fn read_die(sheet: &Sheet, die: usize, dice: &[usize], input: &mut Input) -> Result<Draft> {
    let columns: Vec<_> = [die].into_iter().chain((0..sheet.width).filter(|at| !dice.contains(at))).collect();
    let table = sheet.select(&columns, |line| line.cell(die).contains(char::is_alphanumeric));
    let name = Some(Title::parse(sheet.name(die)).name).filter(|name| !name.is_empty());
    let draft = Roles::keyed(&table, 0, input).read(&table, input)?;
    Ok(Draft { column: name.unwrap_or(sheet.name(die).into()), ..draft })
}

/// The tests of `each-column` and `all-columns`: several columns hold the same kind of thing, and no header
/// says that one is the text. Blank cells show that they do not describe one another.
fn result_columns_fit(sheet: &Sheet, columns: &[usize]) -> (Fit, Fit) {
    let all = |test: &dyn Fn(usize) -> bool| columns.iter().all(|&at| test(at));
    let is_peer = |it: &str| !it.is_empty() && !headers::TEXT.has(it) && headers::merit_as_text(it).is_none();
    let is_full = |at| sheet.column(at).count() == sheet.body.len();
    let runs_on = |at| is_full(at) || !sheet.body.is_sorted_by_key(|line| line.cell(at).is_empty());
    let doubt = |is_strong| if is_strong { Fit::Possible } else { Fit::Remote };
    match all(&|at| is_peer(sheet.name(at))) {
        _ if columns.len() < 2 => (Fit::No, Fit::No),
        true if all(&|at| sheet.column(at).all(|text| TICKS.has(text))) => (Fit::OnRequest, Fit::Sure),
        true if all(&|at| sheet.mostly(at, cell::is_amount)) => (Fit::OnRequest, doubt(!is_full(columns[0]))),
        true if all(&|at| !sheet.mostly(at, cell::is_numeric)) => (doubt(!all(&runs_on)), Fit::OnRequest),
        _ => (Fit::OnRequest, Fit::OnRequest),
    }
}

/// One table of `each-column`. A column that stops short has a smaller die.
fn read_column(sheet: &Sheet, keys: Option<usize>, column: usize, input: &mut Input) -> Result<Draft> {
    let columns: Vec<_> = keys.into_iter().chain([column]).collect();
    let table = sheet.select(&columns, |line| !line.cell(column).is_empty());
    let mut draft = Roles::new(&table, keys.map(|_| 0), None).read(&table, input)?;
    draft.hints.retain(|_| table.body.len() == sheet.body.len());
    Ok(Draft { is_for_rolling: true, ..draft })
}
