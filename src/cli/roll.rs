//! `sporran roll`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};

use crate::chance::{Generator, fresh_seed};
use crate::primitives::dice::{DiceError, Expr};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    expression: Expression,
    /// Give the same rolls every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Roll this many times
    #[arg(long, value_name = "N", default_value_t = 1)]
    times: u64,
    /// Print one JSON object for each roll
    #[arg(long)]
    json: bool,
}

/// A dice expression on the command line.
#[derive(clap::Args)]
pub struct Expression {
    /// Dice, such as 2d6+1, 4d6kh3, 3d6! or "6d10cs>=8"
    #[arg(value_name = "EXPR", required = true)]
    words: Vec<String>,
}

impl Expression {
    pub fn parse(&self) -> anyhow::Result<Expr> {
        let expr = Expr::parse(&self.source()).map_err(|error| self.point(&error))?;
        if let Some(hint) = expr.hint() {
            let _ = writeln!(io::stderr(), "note: {hint}");
        }
        Ok(expr)
    }

    fn source(&self) -> String {
        self.words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" ")
    }

    pub fn point(&self, error: &DiceError) -> anyhow::Error {
        anyhow::Error::msg(error.pointed(&self.source()))
    }
}

/// Puts a space before each word of an expression that begins with a minus, so that it is not taken for an
/// option. Clap's own `allow_hyphen_values` would swallow the options that follow the expression.
pub fn shield_minuses(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "roll" || command == "odds") {
        for argument in &mut arguments[2..] {
            match argument.as_encoded_bytes() {
                b"-h" | b"--" | [b'-', b'-', b'a'..=b'z', ..] => {}
                [b'-', ..] => *argument = OsString::from_iter([" ".as_ref(), argument.as_os_str()]),
                _ => {}
            }
        }
    }
    arguments
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let expr = args.expression.parse()?;
    let mut chance = Generator::new(args.seed.unwrap_or_else(fresh_seed));
    let mut out = BufWriter::new(io::stdout().lock());
    for _ in 0..args.times {
        let roll = expr.roll(&mut chance).map_err(|error| args.expression.point(&error))?;
        if args.json {
            serde_json::to_writer(&mut out, &roll)?;
            writeln!(out)?;
        } else {
            writeln!(out, "{roll} = {}", roll.total)?;
        }
    }
    Ok(out.flush()?)
}
