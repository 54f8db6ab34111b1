//! `sporran table`.

mod json;

use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context as _, anyhow, bail};
use num_traits::ToPrimitive;

use self::json::{Fields, ListJson, ResultJson, RollJson, TableJson};
use super::chart::terminal_width;
use super::content;
use crate::chance::{Generator, fresh_seed};
use crate::import;
use crate::primitives::table::{
    Field, Keys, Reference, RollOptions, Rolled, Roller, TableSet, name_key, to_csv, to_markdown,
};
use crate::text::{did_you_mean, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A spreadsheet, Markdown, text, Foundry or Datasworn file, or a game's table, such as GAME/loot
    source: String,
    /// Pick one of several tables, by its name, part of its name, or its number
    #[arg(long)]
    name: Option<String>,
    /// Read the file by this layout, as a warning suggests, such as no-header or each-column
    #[arg(long, value_name = "NAME")]
    layout: Vec<String>,
    /// Show each row with its exact chance
    #[arg(long)]
    list: bool,
    /// Write the table, and those that it rolls on, in this format
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["list", "json", "times"])]
    export: Option<Format>,
    /// Roll this many times
    #[arg(long, value_name = "N", default_value_t = 1)]
    times: u64,
    /// Give the same rolls every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Add this to the roll of the table's die
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, conflicts_with_all = ["list", "export"])]
    modifier: i64,
    /// Print JSON: one object for a list, or one for each roll
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    #[value(alias = "markdown")]
    Md,
    Csv,
}

/// The tables that SOURCE names.
struct Found {
    set: Rc<TableSet>,
    /// How many are its own. The rest are of other files, which these roll on.
    own: usize,
    /// The one that SOURCE picks, if it picks one.
    table: Option<usize>,
    warnings: Vec<String>,
    /// What was passed over in a file, and how else it could be read.
    notes: Vec<String>,
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let path = Path::new(&args.source);
    let is_file = path.is_file()
        || path.extension().is_some()
        || args.source.split_once('/').is_none_or(|(game, _)| game.is_empty() || game.starts_with('.'));
    anyhow::ensure!(
        is_file || args.layout.is_empty(),
        "--layout is for a file. In a mod, put a line such as \"Layout: list\" above the table."
    );
    let Found { set, own, table, warnings, notes } =
        if is_file { from_file(&args)? } else { from_game(&args.source, content)? };
    // Freeing a large table row by row is slow, and the process is about to end.
    let set = std::mem::ManuallyDrop::new(set);
    let table = args.name.as_deref().map(|name| pick(&set, name)).transpose()?.or(table);
    let shown: Vec<_> = table.map_or_else(|| (0..own).collect(), |table| vec![table]);
    let mut out = BufWriter::new(io::stdout().lock());
    if args.list && args.json {
        let tables = shown.iter().map(|&table| TableJson::new(&set, table)).collect();
        serde_json::to_writer(&mut out, &ListJson { tables, warnings, notes })?;
        writeln!(out)?;
        return Ok(out.flush()?);
    }
    warnings.iter().for_each(|warning| tell("warning", warning));
    if let Some(format) = args.export {
        let all = || (0..set.tables().len()).collect();
        export(&set, &table.map_or_else(all, |table| set.reachable_from(table)), format, &mut out)?;
    } else if args.list {
        notes.iter().filter(|_| args.name.is_none()).for_each(|note| tell("note", note));
        let lists: Vec<_> = shown.iter().map(|&table| render_list(&set, table, terminal_width())).collect();
        out.write_all(lists.join("\n").as_bytes())?;
    } else {
        if shown.len() > 1 {
            let note =
                format!("rolling on the first table. Pick another with --name:\n{}", menu(&set, &shown));
            tell("note", &note);
        }
        roll(&set, shown[0], &args, &mut out)?;
    }
    Ok(out.flush()?)
}

fn tell(kind: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{kind}: {}", printable(message));
}

/// The folder of a table file.
struct Disk<'a>(&'a Path);

impl import::Folder for Disk<'_> {
    fn names(&self) -> Vec<String> {
        let entries = Path::new(".").join(self.0).read_dir().into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.path().is_file())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect()
    }

    fn read(&self, name: &str) -> Result<Vec<u8>, String> {
        read_bytes(&self.0.join(name)).map_err(|error| error.to_string())
    }
}

/// Reads no further than it takes to know that a file is too large.
fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(import::MOST_JSON_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn from_file(args: &Args) -> anyhow::Result<Found> {
    let path = Path::new(&args.source);
    let bytes = read_bytes(path).with_context(|| format!("cannot read {}", args.source))?;
    let folder = Disk(path.parent().unwrap_or(path));
    let import::Imported { mut tables, linked, mut warnings, notes } =
        import::read_with(&args.source, &bytes, &args.layout.join(","), Some(&folder))?;
    let own = tables.len();
    tables.extend(linked);
    let (set, problems) = TableSet::build(tables);
    if let Some(fatal) = problems.iter().find(|problem| problem.kind.is_fatal()) {
        bail!("{fatal}");
    }
    warnings.extend(problems.iter().map(ToString::to_string));
    Ok(Found { set: set.into(), own, table: None, warnings, notes })
}

/// The tables of the game that `GAME/TABLE` names, and the index of that one.
fn from_game(source: &str, content: &content::Args) -> anyhow::Result<Found> {
    let (game, name) = source.split_once('/').unwrap_or((source, ""));
    let rules = content.library().load(game)?;
    // The process is about to end, and freeing a large game row by row is slow.
    let rules = std::mem::ManuallyDrop::new(rules);
    let set = rules.tables();
    anyhow::ensure!(!set.tables().is_empty(), "{game} has no tables");
    let unknown = || {
        let names = || set.tables().iter().map(|table| table.name.as_str());
        let known = names().collect::<Vec<_>>().join(", ");
        anyhow!("{game} has no table \"{name}\".{} Its tables are {known}.", did_you_mean(name, names()))
    };
    let table = (!name.is_empty()).then(|| set.find(name).ok_or_else(unknown)).transpose()?;
    Ok(Found { own: set.tables().len(), set, table, warnings: rules.take_warnings(), notes: Vec::new() })
}

fn pick(set: &TableSet, name: &str) -> anyhow::Result<usize> {
    let all: Vec<_> = (0..set.tables().len()).collect();
    let numbered = name.parse::<usize>().ok().and_then(|number| all.get(number.checked_sub(1)?).copied());
    let key = name_key(name);
    let partial: Vec<_> =
        all.iter().copied().filter(|&table| name_key(&set.tables()[table].name).contains(&key)).collect();
    match (set.find(name).or(numbered), &partial[..]) {
        (Some(table), _) | (None, &[table]) => Ok(table),
        (None, []) => {
            let hint = did_you_mean(name, set.tables().iter().map(|table| &table.name));
            bail!("there is no table called \"{name}\".{hint} The tables are:\n{}", menu(set, &all))
        }
        _ => bail!("\"{name}\" fits several tables. Pick one:\n{}", menu(set, &partial)),
    }
}

fn menu(set: &TableSet, tables: &[usize]) -> String {
    tables
        .iter()
        .map(|&table| format!("{:4}  {}", table + 1, heading(set, table)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn export(set: &TableSet, tables: &[usize], format: Format, out: &mut impl Write) -> io::Result<()> {
    let specs: Vec<_> = tables.iter().map(|&table| set.tables()[table].spec()).collect();
    for spec in specs.iter().filter(|spec| spec.rows.iter().any(|row| row.conditional)) {
        tell(
            "warning",
            &format!("a file cannot hold the conditions on rows of \"{}\", so they are left out.", spec.name),
        );
    }
    let mut bytes = Vec::new();
    match format {
        Format::Md => to_markdown(&specs, &mut bytes)?,
        Format::Csv => to_csv(&specs, &mut bytes)?,
    }
    out.write_all(printable(&String::from_utf8_lossy(&bytes)).as_bytes())
}

fn roll(set: &TableSet, table: usize, args: &Args, out: &mut impl Write) -> anyhow::Result<()> {
    let mut roller = Roller::new(Generator::new(args.seed.unwrap_or_else(fresh_seed)));
    let options = RollOptions { modifier: args.modifier, die: None };
    let spec = &set.tables()[table];
    let mut results = Vec::new();
    for _ in 0..args.times {
        results.clear();
        roller.landings.clear();
        set.roll(table, &options, &mut roller, &mut results)
            .map_err(|error| anyhow!("{}: {error}", spec.place))?;
        let Some(&(.., total)) = roller.landings.first() else {
            bail!("{}: no row of the table \"{}\" can come up.", spec.place, spec.name);
        };
        if args.json {
            let result =
                |rolled| ResultJson { text: set.text_of(rolled), fields: Fields(set.fields_of(rolled)) };
            let results: Vec<_> = results.iter().map(result).collect();
            let text = results.iter().map(|result| result.text).collect::<Vec<_>>().join("; ");
            serde_json::to_writer(&mut *out, &RollJson { table: &spec.name, total, text, results })?;
            writeln!(out)?;
        } else {
            let texts: Vec<_> = results.iter().map(|rolled| render_result(set, rolled)).collect();
            writeln!(out, "{}", texts.join("; "))?;
        }
    }
    Ok(())
}

/// One result, with its fields, safe for a terminal.
pub fn render_result(set: &TableSet, rolled: &Rolled) -> String {
    describe(set.text_of(rolled), set.fields_of(rolled), &[])
}

fn describe(text: &str, fields: &[(String, Field)], roll_on: &[Reference]) -> String {
    let rolls = roll_on.iter().map(|Reference { table, times }| match times {
        Some(times) => format!("rolls {times} times on {table}"),
        None => format!("rolls on {table}"),
    });
    let notes: Vec<_> = fields.iter().map(|(name, value)| format!("{name}: {value}")).chain(rolls).collect();
    let line = match (text, notes.join(", ")) {
        ("", notes) if notes.is_empty() => "(nothing)".to_owned(),
        (_, notes) if notes.is_empty() => text.to_owned(),
        (_, notes) => format!("{text} [{notes}]"),
    };
    printable(line.trim_start()).replace(['\n', '\t'], " ")
}

fn heading(set: &TableSet, table: usize) -> String {
    let table = &set.tables()[table];
    let rows = format!("{} row{}", table.rows.len(), if table.rows.len() == 1 { "" } else { "s" });
    let facts: Vec<_> = table
        .die
        .iter()
        .cloned()
        .chain([rows])
        .chain((!table.repeats).then(|| "no repeats".into()))
        .collect();
    printable(&format!("{} ({})", table.name, facts.join(", "))).into_owned()
}

/// A table's name and die, then each row with its keys and its exact chance, wrapped to `width` columns.
pub fn render_list(set: &TableSet, table: usize, width: usize) -> String {
    const NARROWEST_TEXT: usize = 20;
    let rows = &set.tables()[table].rows;
    let chances = set.chances(table);
    let keys: Vec<_> =
        rows.iter().map(|row| row.keys.as_ref().map(Keys::to_string).unwrap_or_default()).collect();
    let fractions: Vec<_> = chances.iter().map(ToString::to_string).collect();
    let [keys_width, fraction_width] =
        [&keys, &fractions].map(|all| all.iter().map(String::len).max().unwrap_or(0).min(NARROWEST_TEXT));
    let mut list = heading(set, table) + "\n";
    for (index, row) in rows.iter().enumerate() {
        let percent = chances[index].to_f64().unwrap_or(0.0) * 100.0;
        let start =
            format!("  {:>keys_width$}  {:>fraction_width$} {percent:5.1}%  ", keys[index], fractions[index]);
        let text = describe(&row.text, &row.fields, &row.roll_on)
            + if row.conditional { " (only sometimes)" } else { "" };
        let indent = format!("\n{}", " ".repeat(start.len()));
        let _ = writeln!(
            list,
            "{start}{}",
            textwrap::wrap(&text, width.saturating_sub(start.len()).max(NARROWEST_TEXT)).join(&indent)
        );
    }
    list
}
