//! `sporran test`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::check::with_only;
use super::content;
use crate::game::run_test_file;
use crate::library::{Library, folder};
use crate::mods::names::is_archive;
use crate::mods::{Mod, is_test_file};
use crate::session::{Config, Session};
use crate::text::printable;

#[derive(clap::Args)]
pub struct Args {
    /// Mods, or their test files. With none, the shipped games are tested
    paths: Vec<PathBuf>,
    /// Run only the tests' files whose name contains this
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Request {
    Open { game: String, settings: Vec<(String, String)>, seed: u64 },
    Send { session: usize, line: String, seat: Option<String> },
    Get { session: usize, expression: String },
}

/// Serves one test file's games.
fn driver(library: Library) -> impl Fn(Value) -> Result<Value, String> {
    let sessions = RefCell::new(Vec::<Session>::new());
    move |request| {
        let mut sessions = sessions.borrow_mut();
        let wrong = |_| "`play` takes a game's id and its options, and `send` takes lines, all in quotes.";
        match serde_json::from_value(request).map_err(wrong)? {
            Request::Open { game, settings, seed } => {
                let (settings, library) = (settings.into_iter().collect(), library.clone());
                let config = Config { game, seed: Some(seed), settings, library, ..Config::default() };
                let (session, reply) = Session::open(config).map_err(|refusal| refusal.message)?;
                sessions.push(session);
                Ok(json!({ "session": sessions.len() - 1, "reply": reply }))
            }
            Request::Send { session, line, seat } => {
                let seat = seat.map(|name| sessions[session].seat(&name)).unwrap_or_default();
                Ok(json!({ "reply": sessions[session].send_as(&seat, &line) }))
            }
            Request::Get { session, expression } => Ok(
                json!({ "value": sessions[session].evaluate(&expression).map_err(|refusal| refusal.message)? }),
            ),
        }
    }
}

/// A test file, as the mod that holds it and its name there.
type TestFile = (Mod, String);

fn tests_within(found: &Mod) -> Vec<TestFile> {
    let is_test = |file: &&String| {
        file.ends_with(".lua") && is_test_file(&format!("mod/{file}")) && !found.scripts.contains(file)
    };
    found.files.iter().filter(is_test).map(|file| (found.clone(), file.clone())).collect()
}

/// The test files that are named after a one-file mod.
fn tests_beside(file: &Path) -> Vec<PathBuf> {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let named = ["{}_test.lua", "{}.test.lua", "test_{}.lua"].map(|name| name.replace("{}", &stem));
    named.iter().map(|name| file.with_file_name(name)).filter(|test| test.is_file()).collect()
}

/// A mod may be called `tests`, or be kept somewhere below a folder of that name.
fn holds_tests(file: &Path) -> bool {
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (name, folder) = (name_of(file), file.parent().map(name_of).unwrap_or_default());
    let may_be_mod = folder == "mods" || !tests_beside(file).is_empty();
    is_test_file(&name) || (!may_be_mod && is_test_file(&format!("{folder}/{name}")))
}

/// Each mod that `path` stands for, with its test files.
fn suites(path: &Path) -> anyhow::Result<Vec<(PathBuf, Vec<TestFile>)>> {
    let open = |path: &Path| folder::mod_at(path).map_err(anyhow::Error::msg);
    let found = open(path)?;
    let on_its_own = |file: &Path| open(file).map(|test| (test.clone(), test.files[0].clone()));
    if let Some(advice) = folder::misnamed(&found).next() {
        bail!("{advice}");
    }
    if path.is_file() && is_archive(&path.to_string_lossy()) {
        return Ok(vec![(path.into(), tests_within(&found))]);
    } else if path.is_file() && holds_tests(path) {
        let folder = path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new("."));
        let stem =
            found.name.strip_suffix("test").or(found.name.strip_prefix("test_")).unwrap_or(&found.name);
        let sibling = folder.join(format!("{}.lua", stem.trim_end_matches(['_', '.', '-'])));
        let folder = if folder.ends_with("tests") { folder.join("..") } else { folder.into() };
        return Ok(vec![(
            if sibling.is_file() && sibling != path { sibling } else { folder },
            vec![on_its_own(path)?],
        )]);
    }
    if path.is_file() {
        let beside = tests_beside(path).iter().map(|file| on_its_own(file)).collect::<Result<_, _>>()?;
        return Ok(vec![(path.into(), [beside, tests_within(&found)].concat())]);
    }
    // A folder in which each test is named after its own file is a shelf of mods, not one mod.
    let inner = folder::mods_in(path, &[]).map_err(anyhow::Error::msg)?;
    let inner: Vec<_> = if found.files.iter().any(|file| file == "init.lua") { Vec::new() } else { inner };
    let inner: Vec<_> = inner.iter().map(|each| suites(&each.path)).collect::<Result<Vec<_>, _>>()?.concat();
    let is_shelf = inner.iter().filter(|(_, tests)| !tests.is_empty()).count() > 1 || path.ends_with("mods");
    Ok(if is_shelf { inner } else { vec![(path.into(), tests_within(&found))] })
}

pub fn run(args: Args, content: &content::Args) -> anyhow::Result<()> {
    let mut runs: Vec<(Library, Vec<TestFile>)> = Vec::new();
    if args.paths.is_empty() {
        let mut base = content.library();
        base.mod_folders.clear();
        let (mods, _) = base.discover().map_err(anyhow::Error::msg)?;
        runs.extend(
            mods.iter().filter(|game| game.is_shipped).map(|game| (base.clone(), tests_within(game))),
        );
    }
    for (path, tests) in args.paths.iter().map(|path| suites(path)).collect::<Result<Vec<_>, _>>()?.concat() {
        runs.push((with_only(content.library(), &[path]), tests));
    }
    let (mut out, mut passed, mut failed) = (io::stdout().lock(), 0, 0);
    for (library, (holder, file)) in
        runs.iter().flat_map(|(library, tests)| tests.iter().map(move |test| (library, test)))
    {
        if args.only.as_ref().is_some_and(|only| !file.contains(only)) {
            continue;
        }
        writeln!(out, "{}", printable(&holder.shown(file)))?;
        let verdicts = run_test_file(holder, file, crate::library::clock, driver(library.clone()));
        for (name, failure) in verdicts.unwrap_or_else(|error| vec![("the file loads".into(), Some(error))]) {
            writeln!(out, "  {} {}", if failure.is_some() { "FAIL" } else { "ok  " }, printable(&name))?;
            match failure {
                Some(error) => {
                    failed +=
                        writeln!(out, "{}", textwrap::indent(&error.to_string(), "       ")).map(|()| 1)?
                }
                None => passed += 1,
            }
        }
    }
    if passed + failed == 0 {
        bail!("no tests were found. The tests of NAME.lua go in NAME_test.lua, beside it");
    }
    writeln!(out, "{passed} passed, {failed} failed")?;
    ensure!(failed == 0, "{failed} of the tests failed");
    Ok(())
}
