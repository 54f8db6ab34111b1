//! `export`, `log` and `recap`.

use crate::client::{Client, PLAIN, assert_has, write_toy};
use crate::common::Home;

fn read(home: &Home, file: &str) -> String {
    std::fs::read_to_string(home.path().join(file)).unwrap()
}

#[test]
fn an_evening_replaces_its_own_export_in_a_later_sitting_too() {
    let home = Home::new();
    Client::drow(&home, &["--save", "s.json"]).ok("note first;export ev;note second;export ev");
    Client::start(&home, &[&PLAIN[..], &["--save", "s.json"]].concat()).ok("undo;note third;export ev");
    assert_has(read(&home, "ev.md"), &["first", "second", "third"]);
}

#[test]
fn an_export_never_replaces_other_words() {
    let home = Home::new();
    let mut game = Client::drow(&home, &[]);
    game.ok("note ours;export ev");
    let page = read(&home, "ev.md");
    let mut same_seed = Client::drow(&home, &[]);
    same_seed.ok("note theirs");
    for mut other in [same_seed, Client::start(&home, &["orcstabber"])] {
        assert_has(other.refused("export ev"), &["write_failed", "another game"]);
    }
    assert_eq!(read(&home, "ev.md"), page);
    for (words, reason) in [
        (page.replace("ours", "ours, and how"), "edited"),
        (page + "An afterword.", "edited"),
        ("precious".into(), "not an export"),
    ] {
        home.write("ev.md", &words);
        assert_has(game.refused("export ev"), &[reason]);
        assert_eq!(read(&home, "ev.md"), words);
    }
}

#[test]
fn an_export_with_no_name_finds_a_free_one() {
    let home = Home::new();
    Client::drow(&home, &[]).ok("note ours;export");
    assert_has(Client::drow(&home, &[]).text("note theirs;export;export"), &["drowword-1-2.md"]);
    assert_has(read(&home, "drowword-1.md"), &["ours"]);
}

#[test]
fn a_long_log_is_read_whole_from_its_end() {
    let home = Home::new();
    write_toy(
        &home,
        "game:command({ id = 'go', run = function(s) s.n = (s.n or 0) + 1 say(('é'):rep(s.n * 3000)) end })",
    );
    let [mut saved, mut unsaved] =
        [&["toy", "--save", "s.json"][..], &["toy"]].map(|args| Client::start(&home, args));
    for commands in ["note early;auto 30;undo;log all", "recap"] {
        assert_eq!(saved.ok(commands), unsaved.ok(commands));
    }
}

#[test]
fn a_story_has_scenes_words_and_rolls_and_a_transcript_has_the_rest() {
    let home = Home::new();
    let mut game = Client::start(&home, &["orcstabber"]);
    game.ok("join Wat guard father;next dice 1 5 1 1 3 4 2;go;next dice 1 1;try to <bribe> it;harm");
    game.ok("next dice 5 5 1;gm reroll;story;note I am *so* sorry.;gm set orcs none;leave;again");
    game.ok("export story;export transcript all");
    let (story, transcript) = (read(&home, "story.md"), read(&home, "all.md"));
    assert_has(
        &story,
        &["# Orcstabber\n", "## Chamber 1: The Toll Bridge\n", "Here is an orc", "## Epilogue"],
    );
    assert_has(&story, &["You try to &lt;bribe&gt; it. *(Try 2d6: 10; Success)* It works", "\n---\n"]);
    assert_has(&story, &["\n\nI am \\*so\\* sorry.\n\n", "**Wat the Guard retires"]);
    assert_has(
        &transcript,
        &["Seed 1.", "**» go**", "You could \\`try\\`", "It goes wrong", "## Where things stand"],
    );
    for unwanted in ["»", "`", "You could", "It goes wrong", "The GM", "d66", "Seed"] {
        assert!(!story.contains(unwanted), "{unwanted} is in:\n{story}");
    }
}

#[test]
fn a_story_leaves_out_only_the_sentences_that_name_a_command() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:on('start', function() say('Night falls. Type `go on. now` to begin! An owl (a small one.) hoots') end)",
    );
    game.ok("note I typed `go`.;export story");
    assert_has(read(&home, "story.md"), &["Night falls. An owl (a small one.) hoots", "I typed \\`go\\`."]);
}

#[test]
fn escape_codes_in_a_name_reach_neither_an_export_nor_a_spreadsheet() {
    let home = Home::new();
    home.write(
        "mods/toy.lua",
        r#"local game = sporran.game({ id = "toy", name = "\27[2JA\n# B" })
        game:ending({ id = "\27]0;end" })
        game:move({ id = "go", run = function() outcome("\27[1m") finish("\27]0;end") end })
        game:metric({ id = "\27[31m", value = function() return "\27[5m" end })"#,
    );
    Client::start(&home, &["toy"]).ok("go;export story;export transcript all");
    home.run(&["simulate", "toy", "--games", "2", "--csv", "games.csv"]).ok();
    for file in ["story.md", "all.md", "games.csv"] {
        let written = read(&home, file);
        assert!(!written.contains('\x1b') && written.contains('\u{fffd}'), "{written}");
    }
    assert!(read(&home, "story.md").starts_with("# \u{fffd}\\[2JA \\# B\n"));
}
