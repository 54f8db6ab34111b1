//! `sporran odds`.

use std::io::{self, BufWriter, Write};

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::ToPrimitive;
use serde::{Serialize, Serializer};

use super::chart;
use super::roll::Expression;
use crate::primitives::dice::{Expr, Odds};

/// A longer chart leaves its thin ends to one row each, and then puts several totals in a row.
const MOST_ROWS: usize = 60;
/// The share of an end that is too thin to chart total by total.
const THIN_END: f64 = 0.0005;
const LONGEST_FRACTION: usize = 17;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    expression: Expression,
    /// Give every total a row of its own, however many there are
    #[arg(long)]
    all: bool,
    /// Print exact fractions as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let expr = args.expression.parse()?;
    let odds = expr.odds().map_err(|error| args.expression.point(&error))?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        let mean = if odds.is_complete() { odds.mean().to_string() } else { decimal(&odds.mean(), 9) };
        let (min, max, spread, complete) = (odds.min(), odds.max(), odds.spread(), odds.is_complete());
        serde_json::to_writer(
            &mut out,
            &OddsJson { reading: expr.in_words(), min, max, mean, spread, complete, outcomes: &odds },
        )?;
        writeln!(out)?;
    } else if args.all {
        out.write_all(page(&expr, &odds, &single_rows(&odds), chart::terminal_width()).as_bytes())?;
    } else {
        out.write_all(render(&expr, &odds, chart::terminal_width()).as_bytes())?;
    }
    Ok(out.flush()?)
}

#[derive(Serialize)]
struct OddsJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<String>,
    min: Option<i64>,
    max: Option<i64>,
    mean: String,
    spread: f64,
    complete: bool,
    #[serde(serialize_with = "fractions")]
    outcomes: &'a Odds,
}

fn fractions<S: Serializer>(odds: &&Odds, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(odds.outcomes().map(|(total, chance)| (total, chance.to_string())))
}

/// The range, mean and spread of `expr`, and a chart of its odds in `width` columns.
pub fn render(expr: &Expr, odds: &Odds, width: usize) -> String {
    page(expr, odds, &gathered(single_rows(odds), odds), width)
}

/// Neighbouring totals, and their weight together.
struct Row {
    low: Option<i64>,
    high: Option<i64>,
    weight: BigUint,
}

impl Row {
    fn absorb(&mut self, higher: Self) {
        self.high = higher.high;
        self.weight += higher.weight;
    }
}

fn single_rows(odds: &Odds) -> Vec<Row> {
    odds.weights()
        .map(|(total, weight)| Row { low: Some(total), high: Some(total), weight: weight.clone() })
        .collect()
}

fn gathered(mut rows: Vec<Row>, odds: &Odds) -> Vec<Row> {
    let is_long = rows.len() > MOST_ROWS;
    let thin = |end: &mut dyn Iterator<Item = &Row>, limit: Option<i64>| {
        let mut sum = 0.0;
        let thin = end.take_while(|row| {
            sum += share(&row.weight, odds);
            sum < THIN_END
        });
        // An even run such as 1d10000 has no thin end: its last totals are as likely as any.
        if limit.is_none() || is_long { thin.count() } else { 0 }
    };
    let is_even = rows.iter().all(|row| row.weight == rows[0].weight);
    let [low, high] = if is_even {
        [0, 0]
    } else {
        [thin(&mut rows.iter(), odds.min()), thin(&mut rows.iter().rev(), odds.max())]
    };
    let merged = |rows: Vec<Row>| {
        rows.into_iter().reduce(|mut row, higher| {
            row.absorb(higher);
            row
        })
    };
    let last = merged(rows.split_off(rows.len() - high)).map(|row| Row { high: odds.max(), ..row });
    let first = merged(rows.drain(..low).collect()).map(|row| Row { low: odds.min(), ..row });
    first.into_iter().chain(banded(rows)).chain(last).collect()
}

/// Puts too many rows into bands of one round width: 1 to 5, 6 to 10 and so on.
fn banded(rows: Vec<Row>) -> Vec<Row> {
    if rows.len() <= MOST_ROWS {
        return rows;
    }
    let total = |row: &Row| i128::from(row.low.unwrap_or(0));
    let span = total(&rows[rows.len() - 1]) - total(&rows[0]);
    let mut widths = (0..20).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10i128.pow(zeros)));
    let width = widths.find(|width| span / width < MOST_ROWS as i128).unwrap_or(span);
    let band = |row: &Row| (total(row) - 1).div_euclid(width);
    let mut bands: Vec<Row> = Vec::new();
    for row in rows {
        match bands.last_mut() {
            Some(last) if band(last) == band(&row) => last.absorb(row),
            _ => bands.push(row),
        }
    }
    bands
}

fn page(expr: &Expr, odds: &Odds, rows: &[Row], width: usize) -> String {
    let (mean, spread) = (odds.mean(), odds.spread());
    let (mut mean_text, exact) = (decimal(&mean, 3), mean.to_string());
    if odds.is_complete() && !mean.is_integer() && exact.len() <= LONGEST_FRACTION {
        mean_text += &format!(" ({exact})");
    }
    let heading = format!("{expr}: {}, mean {mean_text}, spread {spread:.2}", range(odds.min(), odds.max()));

    // Fractions are the first thing to go from a narrow terminal, and all go if any is too long to read.
    let fractions = rows.iter().map(|row| {
        let is_single = row.low.is_some() && row.high.is_some();
        let text = if is_single { odds.chance(&row.weight).to_string() } else { String::new() };
        (text.len() <= LONGEST_FRACTION && width >= 64).then_some(text)
    });
    let fractions: Vec<_> = fractions.collect::<Option<_>>().unwrap_or_default();
    let fraction_width = fractions.iter().map(|text| text.len().max("exactly".len()) + 2).max().unwrap_or(0);
    let note = |chance: &str, exactly: &str, at_least: &str, at_most: &str| {
        format!("{chance:>7}{exactly:>fraction_width$}{at_least:>10}{at_most:>9}")
    };
    let exactly = if fractions.is_empty() { "" } else { "exactly" };
    let mut lines = vec![("total".to_owned(), 0.0, note("chance", exactly, "at least", "at most"))];
    let mut below = BigUint::ZERO;
    for (index, row) in rows.iter().enumerate() {
        let at_least = percent(&(odds.denominator() - &below), odds);
        below += &row.weight;
        let at_most = if row.high.is_none() { "100%".to_owned() } else { percent(&below, odds) };
        let exactly = fractions.get(index).map_or("", String::as_str);
        let note = note(&percent(&row.weight, odds), exactly, &at_least, &at_most);
        lines.push((range(row.low, row.high), share(&row.weight, odds), note));
    }
    let reading = expr.in_words().map(|words| format!("\nRead as: {words}.")).unwrap_or_default();
    format!("{}\n\n{}", textwrap::fill(&(heading + &reading), width), chart::bars(&lines, width))
}

fn range(low: Option<i64>, high: Option<i64>) -> String {
    match (low, high) {
        (Some(low), Some(high)) if low == high => low.to_string(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} or more"),
        (None, Some(high)) => format!("{high} or less"),
        (None, None) => "any total".to_owned(),
    }
}

fn share(weight: &BigUint, odds: &Odds) -> f64 {
    BigRational::new_raw(weight.clone().into(), odds.denominator().clone().into()).to_f64().unwrap_or(0.0)
}

/// Never rounds a possibility to nothing, nor a doubt to a certainty.
fn percent(weight: &BigUint, odds: &Odds) -> String {
    match share(weight, odds) * 100.0 {
        _ if weight == odds.denominator() => "100%".to_owned(),
        ..0.005 => "<0.01%".to_owned(),
        99.995.. => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

/// Rounds to `places`, and leaves off trailing zeros.
fn decimal(number: &BigRational, places: u32) -> String {
    let scale = 10i128.pow(places);
    let scaled = BigRational::new_raw(number.numer() * scale, number.denom().clone());
    let scaled = scaled.round().to_integer().to_i128().unwrap_or(0);
    let (sign, whole, part) = (if scaled < 0 { "-" } else { "" }, scaled.abs() / scale, scaled.abs() % scale);
    let text = format!("{sign}{whole}.{part:0width$}", width = places as usize);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
