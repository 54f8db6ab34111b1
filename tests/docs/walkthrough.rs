//! Runs each page from top to bottom in one folder. A block marked `file=PATH` is written there. In a
//! `console` block, `$ sporran ...` is run with the `> ` lines as its input, and the other lines must appear
//! in its output, in order.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::common::{Home, repo};

fn blocks(page: &str) -> Vec<(String, String)> {
    let (mut blocks, mut is_inside) = (Vec::<(String, String)>::new(), false);
    for event in Parser::new(page) {
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                blocks.push((info.to_string(), String::new()));
                is_inside = true;
            }
            Event::Text(text) if is_inside => blocks.last_mut().unwrap().1 += &text,
            _ => is_inside = false,
        }
    }
    blocks
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn run(home: &Home, session: &str) -> Result<(), String> {
    let (command, rest) = session.split_once('\n').unwrap_or((session, ""));
    let words = shlex::split(command).unwrap();
    assert_eq!(words[0], "sporran", "only sporran runs in a console block: {command}");
    let (typed, shown): (Vec<&str>, Vec<&str>) =
        rest.lines().partition(|line| line.starts_with("> ") || *line == ">");
    let input: String = typed.iter().map(|line| format!("{}\n", line[1..].trim())).collect();
    let (args, into) = match &words[1..] {
        [args @ .., arrow, file] if arrow == ">" => (args, Some(file)),
        args => (args, None),
    };
    let output = home.pipe(&args.iter().map(String::as_str).collect::<Vec<_>>(), input);
    into.map(|file| home.write(file, &output.stdout));
    let mut streams = [squeezed(&output.stdout), squeezed(&output.stderr)];
    let mut shows_stderr = false;
    for line in shown.iter().map(|line| squeezed(line)).filter(|line| !line.is_empty() && line != "...") {
        let Some(found) = streams.iter().position(|stream| stream.contains(&line)) else {
            return Err(format!("$ {command}\ndid not show: {line}\n{}{}", output.stdout, output.stderr));
        };
        shows_stderr |= found == 1;
        streams[found] = streams[found].split_once(&line).unwrap().1.to_owned();
    }
    let is_meant = output.status == 0
        || shows_stderr
        || ["check", "test"].contains(&words[1].as_str()) && !shown.is_empty();
    if is_meant { Ok(()) } else { Err(format!("$ {command}\nfailed: {}", output.stderr)) }
}

fn walk(path: &Path) -> Vec<Result<(), String>> {
    let (home, mut results) = (Home::new(), Vec::new());
    for example in std::fs::read_dir(repo("examples"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
    {
        home.write(
            &format!("examples/{}", example.file_name().unwrap().display()),
            std::fs::read(&example).unwrap(),
        );
    }
    for (info, code) in blocks(&std::fs::read_to_string(path).unwrap()) {
        if let Some((_, file)) = info.split_once("file=") {
            home.write(file, code);
        } else if info == "console" {
            results.extend(format!("\n{code}").split("\n$ ").skip(1).map(|session| run(&home, session)));
        } else if info == "lua" {
            // A fragment cannot run on its own, but it must be Lua.
            let compiled = mlua::Lua::new().load(&code).into_function().map(drop);
            results.push(compiled.map_err(|error| format!("{error}\n{code}")));
        }
    }
    results
        .into_iter()
        .map(|result| result.map_err(|failure| format!("{}: {failure}", path.display())))
        .collect()
}

fn pages() -> Vec<std::path::PathBuf> {
    let docs = std::fs::read_dir(repo("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.chain(["README.md", "examples/README.md"].map(|page| repo(page).into()))
        .filter(|page| page.extension().is_some_and(|kind| kind == "md"))
        .collect()
}

#[test]
fn what_the_pages_show_is_what_happens() {
    let pages = pages();
    let results: Vec<_> = std::thread::scope(|scope| {
        let halves: Vec<_> = pages
            .chunks(pages.len().div_ceil(2))
            .map(|half| scope.spawn(|| half.iter().flat_map(|page| walk(page)).collect::<Vec<_>>()))
            .collect();
        halves.into_iter().flat_map(|half| half.join().unwrap()).collect()
    });
    let failures: Vec<&str> =
        results.iter().filter_map(|result| result.as_ref().err().map(String::as_str)).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    assert!(results.len() > 30);
}

#[test]
fn links_lead_somewhere() {
    for page in pages() {
        for event in Parser::new(&std::fs::read_to_string(&page).unwrap()) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event {
                let file = dest_url.split('#').next().unwrap();
                assert!(
                    file.contains("://") || page.parent().unwrap().join(file).exists(),
                    "{}: {dest_url}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn the_shipped_games_and_the_examples_pass_their_own_tests() {
    for args in [vec!["test"], vec!["test", &repo("examples")]] {
        assert!(Home::new().run(&args).ok().ends_with(" passed, 0 failed\n"));
    }
}
