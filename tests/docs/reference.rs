use std::collections::BTreeSet;

use sporran::session::{Config, Session};

use crate::common::{Home, repo};

const LUAS_OWN: &str = "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal require select \
                        setmetatable string table tonumber tostring type utf8 xpcall";

fn read(path: &str) -> String {
    std::fs::read_to_string(repo(path)).unwrap()
}

/// Such as `say`, `sporran.bag` and `Game:add`.
fn stubbed() -> BTreeSet<String> {
    let stubs = read("scripts/stubs/sporran.lua");
    stubs
        .lines()
        .filter_map(|line| Some(line.strip_prefix("function ")?.split_once('(')?.0.to_owned()))
        .collect()
}

fn stubbed_under(prefixes: &[&str]) -> BTreeSet<String> {
    stubbed()
        .iter()
        .filter_map(|name| prefixes.iter().find_map(|prefix| name.strip_prefix(prefix)))
        .map(String::from)
        .collect()
}

fn between<'a>(source: &'a str, before: &'a str, after: char) -> impl Iterator<Item = String> + 'a {
    source.split(before).skip(1).filter_map(move |rest| Some(rest.split_once(after)?.0.to_owned()))
}

#[test]
fn the_stubs_name_exactly_what_is_exposed() {
    let home = Home::new();
    let toy = "local game = sporran.game({ id = 'toy' }) game:table({ id = 't', 'x' }) game:bands({ id = 'b', { id = 'x', from = 1 } })";
    let mut config = Config::new("toy");
    config.library.mods.push(home.write("toy.lua", toy));
    let (session, _) = Session::open(config).unwrap();
    let functions_in = |table: &str| -> BTreeSet<String> {
        let list = format!(
            "local t = {{}} for k, v in pairs({table}) do t[#t + 1] = type(v) == 'function' and k or nil end return t"
        );
        serde_json::from_value(session.evaluate(&list).unwrap()).unwrap()
    };
    let is_ours =
        |name: &String| !LUAS_OWN.split_whitespace().any(|own| own == name) && !name.contains([':', '.']);
    let testing = read("scripts/tools/testing.lua");
    let globals =
        functions_in("_G").into_iter().chain(["expect", "expect_text", "play", "test"].map(String::from));
    assert_eq!(
        globals.filter(is_ours).collect::<BTreeSet<_>>(),
        stubbed().into_iter().filter(is_ours).collect()
    );
    assert_eq!(functions_in("sporran"), stubbed_under(&["sporran."]));
    assert_eq!(functions_in("game"), stubbed_under(&["Game:"]));
    assert_eq!(
        between(&testing, "function methods.", '(').collect::<BTreeSet<_>>(),
        stubbed_under(&["Play:"])
    );

    // Lua cannot list the methods of these, so each stub is looked up, and the bindings' source is searched.
    for (object, class) in [("game:get('t')", "Table:"), ("game:get('b')", "Bands:")] {
        assert!(!stubbed_under(&[class]).is_empty());
        for method in stubbed_under(&[class]) {
            assert_eq!(session.evaluate(&format!("type({object}.{method})")).unwrap(), "function");
        }
    }
    let bindings =
        ["bag/mod", "ledger", "lexicon"].map(|file| read(&format!("src/lua/bind/{file}.rs"))).concat();
    let methods = between(&bindings, "methods.fast(\"", '"').chain(between(&bindings, "methods.add(\"", '"'));
    assert_eq!(methods.collect::<BTreeSet<_>>(), stubbed_under(&["Bag:", "Draw:", "Ledger:", "Lexicon:"]));
}

#[test]
fn the_reference_covers_every_stub() {
    let reference = read("docs/api.md") + &read("docs/checking.md");
    for name in stubbed() {
        let wanted = name.find(':').map_or(format!("`{name}("), |colon| format!("{}(", &name[colon..]));
        assert!(reference.contains(&wanted), "{name} is not in the reference");
    }
}

#[test]
fn the_manual_covers_every_engine_command_and_error_code() {
    let playing = read("docs/playing.md");
    let (mut session, _) = Session::open(Config::new("drowword")).unwrap();
    for row in session.send("help engine").events[0].data["rows"].as_array().unwrap() {
        let name = row[0].as_str().unwrap().split(' ').next().unwrap();
        assert!(playing.contains(&format!("`{name}")) || playing.contains(&format!("`/{name}")), "{name}");
    }
    let protocol = read("docs/protocol.md");
    let entries = walkdir::WalkDir::new(repo("src/session")).into_iter().map(Result::unwrap);
    for entry in entries.filter(|entry| entry.file_type().is_file()) {
        let source = std::fs::read_to_string(entry.path()).unwrap().replace(char::is_whitespace, "");
        between(&source, "Refusal::new(\"", '"')
            .for_each(|code| assert!(protocol.contains(&format!("`{code}`")), "{code}"));
    }
}
