//! A snapshot of what `check` says of each mistake in `cases.txt`.

use crate::{home_with, mistakes};

/// What would give away Rust, the engine's own scripts, or Lua's own wording.
const LEAKS: [&str; 7] =
    ["stack traceback", "sporran.play", "sporran.define", "[string", ".rs:", "attempt to", " near '"];

fn cases() -> impl Iterator<Item = (&'static str, String)> {
    include_str!("cases.txt").split("\n=== ").skip(1).map(|case| {
        let (heading, code) = case.split_once('\n').unwrap();
        let Some(name) = heading.strip_suffix(" in a rule") else { return (heading, code.into()) };
        let body = textwrap::indent(code, "  ");
        (name, format!("cave:move({{ id = \"pray\", run = function(state)\n{body}\nend }})\n"))
    })
}

/// Every other case, so that two tests share the work.
fn check_half(half: usize) {
    for (name, code) in cases().skip(half).step_by(2) {
        let said = mistakes(&home_with(&code), &["mods/mine.lua"]);
        assert!(!LEAKS.iter().any(|leak| said.contains(leak)), "{name}: {said}");
        insta::assert_snapshot!(name, said, &code);
    }
}

#[test]
fn half_of_the_typical_mistakes_are_told_in_plain_words() {
    check_half(0);
}

#[test]
fn so_are_the_other_half() {
    check_half(1);
}
