//! `sporran words`.

use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Write};

use anyhow::{Context, ensure};

use crate::primitives::lexicon::{Lexicon, Rack, Search};
use crate::text::printable;

const MOST_LINE_BYTES: usize = 1_000_000;
const BUFFER_BYTES: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// The tiles, with ? for a blank. Without them, each line of standard input is a rack
    tiles: Vec<String>,
    /// Print only one longest word
    #[arg(long)]
    longest: bool,
    /// Leave out slurs and obscenities, as games do
    #[arg(long)]
    polite: bool,
    /// Keep to an ordinary vocabulary
    #[arg(long)]
    common: bool,
    /// The fewest letters in a word
    #[arg(long, value_name = "LETTERS", default_value_t = Search::default().min_tiles)]
    min: usize,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock());
    if args.tiles.is_empty() {
        answer_lines(&args, &mut out)?;
    } else {
        answer(&Lexicon::english().parse_rack(&args.tiles.join(" "))?, &args, &mut out)?;
    }
    Ok(out.flush()?)
}

fn answer_lines(args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    if io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type some tiles on each line, with ? for a blank. Ctrl-D leaves.")?;
    }
    let mut input = BufReader::with_capacity(BUFFER_BYTES, io::stdin().lock());
    let (mut line, mut number, mut refused) = (String::new(), 1_u64, 0_u64);
    loop {
        // The writer may be waiting for its answers before it sends more.
        if !input.buffer().contains(&b'\n') {
            out.flush()?;
        }
        if !read_line(&mut input, &mut line).with_context(|| format!("line {number}"))? {
            ensure!(refused == 0, "{refused} of the lines could not be read");
            return Ok(());
        }
        // A carriage return on its own also ends a line.
        let racks = line.trim_end_matches('\n');
        for rack in racks.strip_suffix('\r').unwrap_or(racks).split('\r') {
            // A program that waits for each answer gets one for a bad rack too.
            match Lexicon::english().parse_rack(rack) {
                Ok(rack) => answer(&rack, args, out)?,
                Err(error) => {
                    refused += 1;
                    writeln!(io::stderr(), "error: line {number}: {}", printable(&error.to_string()))?;
                    writeln!(out)?;
                }
            }
            number += 1;
        }
    }
}

/// Replaces `line` with the next one. False at the end of the input.
fn read_line(input: &mut impl BufRead, line: &mut String) -> anyhow::Result<bool> {
    line.clear();
    let bytes = input.take(MOST_LINE_BYTES as u64 + 1).read_line(line)?;
    ensure!(bytes <= MOST_LINE_BYTES, "a rack can be at most {MOST_LINE_BYTES} bytes long");
    Ok(bytes > 0)
}

fn answer(rack: &Rack, args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let english = Lexicon::english();
    let max_rarity = if args.common { Search::ORDINARY } else { u8::MAX };
    let search = Search { min_tiles: args.min, max_rarity, polite: args.polite };
    if args.longest {
        out.write_all(english.longest(rack, &search).unwrap_or_default().as_bytes())?;
    } else {
        out.write_all(english.words(rack, &search).join(" ").as_bytes())?;
    }
    Ok(out.write_all(b"\n")?)
}
