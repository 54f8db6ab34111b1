//! `sporran new`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::content;
use crate::game::{Outline, Survey};
use crate::library::Library;
use crate::mods::is_test_file;
use crate::session::{Config, Session};
use crate::text::{did_you_mean, excerpt, printable};

const FOLDER: &str = "mods";
const LONGEST_NAME: usize = 40;
/// The table that a new one joins, in a game that has it.
const LOOT: &str = "loot";
const PLAYER: &str = "Ash";
const MOST_ANSWERS: usize = 10;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../examples/templates/", $name, ".template"))
    };
}

#[derive(clap::Args)]
pub struct Args {
    /// What to write
    kind: Kind,
    /// What to call it
    #[arg(required = true)]
    name: Vec<String>,
    /// The game that a move or a table is for
    #[arg(long)]
    game: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Move,
    Table,
    Game,
}

/// What is about to be written. `@NAME@` in any of its texts is a gap.
struct Start {
    code: String,
    test: &'static str,
    gaps: Vec<(&'static str, String)>,
    /// How to try it.
    commands: &'static str,
}

/// The name as players will type it, and as a title.
fn id_and_title(name: &str) -> anyhow::Result<(String, String)> {
    let name = name.strip_suffix(".lua").unwrap_or(name);
    let words = name.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c) && c != '\'');
    let words: Vec<&str> = words.filter(|word| word.contains(char::is_alphanumeric)).collect();
    let plain =
        |word: &&str| word.nfkd().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    let id = words.iter().map(plain).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    ensure!(!id.is_empty(), "\"{}\" cannot be a name: it needs a letter from a to z", excerpt(name));
    ensure!(id.len() <= LONGEST_NAME, "a name has at most {LONGEST_NAME} letters");
    let title = words.join(" ");
    let mut letters = title.chars();
    Ok((id, letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()))
}

fn pick_game<'a>(games: &'a [Outline], args: &Args) -> anyhow::Result<&'a Outline> {
    let Some(wanted) = &args.game else {
        let mut shipped = games.iter().filter(|game| game.is_shipped);
        let with_loot =
            shipped.clone().find(|game| args.kind == Kind::Table && game.tables.contains_key(LOOT));
        return with_loot.or(shipped.next()).context("there is no game to add to. Name one with --game");
    };
    games.iter().find(|game| game.id.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        let ids: Vec<&str> = games.iter().map(|game| game.id.as_str()).collect();
        let hint = did_you_mean(wanted, &ids);
        anyhow!("There is no game \"{}\".{hint} The games are {}.", excerpt(wanted), ids.join(", "))
    })
}

/// Gives the game's opening command with its first choices, and returns the lines that were typed.
fn opening_lines(session: &mut Session, game: &Outline) -> Vec<String> {
    let (mut lines, mut next) = (Vec::new(), game.opening.clone());
    while let Some(line) = next.filter(|_| lines.len() < MOST_ANSWERS) {
        next = session.send(&line).question.map(|question| {
            let first = question.options.iter().take(question.count).map(|option| option.id.as_str());
            if question.options.is_empty() { PLAYER.into() } else { first.collect::<Vec<_>>().join(" ") }
        });
        lines.push(line);
    }
    lines
}

fn new_move(game: &Outline, opening: &[String]) -> Start {
    let setup = opening.iter().map(|line| format!("{line:?}")).collect::<Vec<_>>().join(", ");
    let mut gaps = vec![("SETUP", if setup.is_empty() { setup } else { format!("  game:send({setup})\n") })];
    let commands = "  sporran play @GAME@\n      and there type: @OPENING@@ID@\n  sporran simulate @GAME@";
    gaps.push(("OPENING", game.opening.as_ref().map(|line| format!("{line}, then ")).unwrap_or_default()));
    let Some(band) = &game.result_band else {
        return Start {
            code: template!("own_move").into(),
            test: template!("own_move_test"),
            gaps,
            commands,
        };
    };
    let result =
        |name: &String| format!("  {name} = \"@TITLE@: write here what happens on a {name} result.\",\n");
    gaps.extend([("RESULTS", game.results.iter().rev().map(result).collect()), ("BAND", band.clone())]);
    Start { code: template!("move").into(), test: template!("move_test"), gaps, commands }
}

fn new_table(game: &Outline) -> Start {
    let field = game.tables.get(LOOT).and_then(|fields| fields.first());
    let worth = |amount: &str| field.map(|field| format!(", {field} = {amount}")).unwrap_or_default();
    let joining = if game.tables.contains_key(LOOT) { template!("table_in_loot") } else { "" };
    Start {
        code: [template!("table"), joining].concat(),
        test: template!("table_test"),
        gaps: vec![("LITTLE", worth("1")), ("SOME", worth("\"1d4\"")), ("MUCH", worth("10"))],
        commands: "  sporran table @GAME@/@ID@\n  sporran table @GAME@/@ID@ --list",
    }
}

fn new_game() -> Start {
    let commands = "  sporran play @ID@\n      and there type: climb, or odds climb\n  sporran simulate @ID@";
    Start { code: template!("game").into(), test: template!("game_test"), gaps: Vec::new(), commands }
}

fn write_new(path: &Path, text: &str) -> io::Result<()> {
    File::create_new(path)?.write_all(text.as_bytes())
}

/// The stubs are the engine's, and follow its version. The settings are the author's once they exist.
fn write_editor_files<'a>(games: impl Iterator<Item = &'a str>) -> io::Result<()> {
    let stubs = Path::new(FOLDER).join(".sporran");
    fs::create_dir_all(&stubs)?;
    fs::write(stubs.join("sporran.lua"), include_str!("../../scripts/stubs/sporran.lua"))?;
    for game in games {
        fs::write(stubs.join(format!("{game}.lua")), template!("stub").replace("@GAME@", game))?;
    }
    match write_new(&Path::new(FOLDER).join(".luarc.json"), template!("luarc")) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(()),
        written => written,
    }
}

/// The first form of `wanted` that means nothing else.
fn free_id(wanted: &str, noun: &str, taken: &[String]) -> Option<String> {
    let is_free = |id: &String| {
        !taken.contains(id)
            && !matches!(id.as_str(), "init" | "sporran")
            && !is_test_file(&format!("{id}.lua"))
            && id.starts_with(char::is_alphabetic)
            && !Path::new(FOLDER).join(id).exists()
    };
    [wanted.into(), format!("my_{wanted}"), format!("my_{wanted}_{noun}")].into_iter().find(is_free)
}

fn files_of(id: &str) -> anyhow::Result<[String; 2]> {
    let files = [format!("{FOLDER}/{id}.lua"), format!("{FOLDER}/{id}_test.lua")];
    for file in &files {
        ensure!(
            fs::symlink_metadata(file).is_err(),
            "{file} already exists, and is left as it is. Pick another name"
        );
    }
    Ok(files)
}

/// The start for a move or a table, and the names that it must not take.
fn addition(kind: Kind, game: &Outline, mut library: Library) -> anyhow::Result<(Start, Vec<String>)> {
    // A test sees only its own mod and game, and a broken mod should not stand in the way of a new one.
    library.mod_folders.retain(|_| !game.is_shipped);
    let (mut session, _) = Session::open(Config { seed: Some(1), library, ..Config::new(&game.id) })?;
    let engine_commands = session.complete("/").into_iter().map(|command| command[1..].to_owned());
    let taken = engine_commands.chain(game.names.clone()).collect();
    Ok((
        if kind == Kind::Move { new_move(game, &opening_lines(&mut session, game)) } else { new_table(game) },
        taken,
    ))
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let (wanted, title) = id_and_title(&args.name.join(" "))?;
    files_of(&wanted)?;
    let library = content.library();
    let Survey { games, examined, .. } = Survey::of(library.supplies().map_err(anyhow::Error::msg)?, true)?;
    let (game, noun) = match args.kind {
        Kind::Move => (Some(pick_game(&games, &args)?), "move"),
        Kind::Table => (Some(pick_game(&games, &args)?), "table"),
        Kind::Game => (None, "game"),
    };
    ensure!(
        game.is_some() || args.game.is_none(),
        "--game is for a move or a table. A new game stands alone"
    );
    let (start, mut taken) =
        game.map_or_else(|| Ok((new_game(), Vec::new())), |game| addition(args.kind, game, library))?;
    taken.extend(games.iter().map(|game| game.id.clone()).chain(examined));
    let id = free_id(&wanted, noun, &taken)
        .with_context(|| format!("\"{wanted}\" is taken. Pick another name"))?;
    let [file, test_file] = files_of(&id)?;

    let game = game.map_or(&id, |game| &game.id);
    let gaps = [start.gaps, vec![("ID", id.clone()), ("TITLE", title), ("GAME", game.clone())]].concat();
    let fill = |text: &str| {
        gaps.iter().fold(text.to_owned(), |text, (gap, with)| text.replace(&format!("@{gap}@"), with))
    };
    write_editor_files(games.iter().map(|game| game.id.as_str()).chain([game.as_str()]))
        .and_then(|()| write_new(file.as_ref(), &fill(&start.code)))
        .and_then(|()| write_new(test_file.as_ref(), &fill(start.test)))
        .with_context(|| format!("{file} cannot be written"))?;

    let mut out = io::stdout().lock();
    if id != wanted {
        writeln!(
            out,
            "The name \"{wanted}\" is taken or means something else, so this {noun} is called {id}."
        )?;
    }
    writeln!(out, "Wrote {file} and {test_file}. Open them in any text editor, and try:")?;
    writeln!(out, "{}\n  sporran check {file}\n  sporran test {file}", printable(&fill(start.commands)))?;
    Ok(writeln!(out, "While you play, `reload` picks up your edits.")?)
}
