use crate::client::{Client, assert_has, event, write_toy};
use crate::common::{Home, repo};

fn says(name: &str) -> String {
    format!("require('drowword'):on('start', function() say('<{name}>') end)")
}

fn order(home: &Home, args: &[&str]) -> String {
    let opening = crate::client::text(&Client::start(home, &[&["drowword"], args].concat()).last);
    opening.lines().filter(|line| line.starts_with('<')).collect()
}

#[test]
fn mods_load_in_a_fixed_order_once_each_and_after_what_they_require() {
    let home = Home::new();
    home.write("data/mods/z.lua", says("data"));
    home.write("mods/a.lua", format!("assert(require('m').gift == 1) {}", says("a")));
    home.write("mods/B/one.lua", says("b1"));
    home.write("mods/B/two.lua", says("b2"));
    home.write("mods/m/init.lua", "require('parts.inner') return { gift = 1 }");
    home.write("mods/m/parts/inner.lua", says("m"));
    home.write("mods/m/unused.lua", "error('not content')");
    home.write("extra.lua", format!("\u{feff}-- Saved on Windows\r\n{}\r\n", says("extra")));
    for other in [
        "README.md",
        "a_test.lua",
        "B/one_test.lua",
        "B/tests/x.lua",
        "B/words.txt",
        "drowword/README.md",
        ".hidden.lua",
    ] {
        home.write(&format!("mods/{other}"), "1. not\n2. content");
    }
    assert_eq!(
        order(&home, &["--mod", "extra.lua", "--mod", "./mods/a.lua", "--mod", "mods/B/one.lua"]),
        "<data><m><a><b1><b2><extra>"
    );
    assert_eq!(order(&home, &["--without", "B", "--without", "z"]), "<m><a>");
    assert_has(home.run(&["play", "drowword", "--without", "m"]).refused(), &["mods/a.lua:1", "\"m\""]);
}

#[test]
fn clashes_name_both_mods_and_require_settles_them() {
    let home = Home::new();
    let change = |field: &str, text: &str| {
        format!("require('drowword'):change('moves', 'steal', {{ {field} = '{text}' }})")
    };
    home.write("mods/ann.lua", change("success", "Ann's".trim_end_matches("'s")));
    home.write("mods/bob.lua", change("failure", "Bob"));
    assert_has(Client::drow(&home, &[]).text("mods"), &["ann (mods/ann.lua): changed moves: steal", "bob"]);
    for clash in [change("success", "Bob"), "require('drowword'):remove('moves', 'steal')".into()] {
        home.write("mods/bob.lua", clash);
        assert_has(
            home.run(&["play", "drowword"]).refused(),
            &["mods/bob.lua:1", "bob clashes with ann (mods/ann.lua:1)"],
        );
    }
    home.write("mods/bob.lua", format!("require('ann') {}", change("success", "Bob wins")));
    assert_has(Client::drow(&home, &[]).text("next tiles Q;steal"), &["Bob wins"]);
    std::fs::copy(repo("examples/sing.lua"), home.path().join("mods/croon.lua")).unwrap();
    assert_has(
        home.run(&["play", "drowword", "--mod", &repo("examples/sing.lua")]).refused(),
        &["sing.lua:4", "croon"],
    );
}

#[test]
fn mods_that_require_each_other_are_told_so() {
    let home = Home::new();
    home.write("mods/a.lua", "require('b')");
    home.write("mods/b.lua", "require('a')");
    assert_has(home.run(&["play", "drowword"]).refused(), &["require each other"]);
}

#[test]
fn a_mod_can_extend_a_game_that_a_later_mod_defines() {
    let home = Home::new();
    home.write("mods/addon.lua", "require('heist'):command({ id = 'wave', run = function() say('hi') end })");
    home.write("mods/zz.lua", "sporran.game({ id = 'heist' })");
    assert_eq!(Client::start(&home, &["heist"]).text("wave"), "hi");
}

#[test]
fn content_runs_from_disk() {
    let home = Home::new();
    home.write("games/tiny/init.lua", "sporran.game({ id = 'tiny' }):state({ n = 4 })");
    assert_eq!(Client::start(&home, &["tiny", "--content", "games"]).last["view"]["n"], 4);
    let mut game = Client::drow(&home, &["--content", &repo("content")]);
    assert_eq!(event(&game.ok("next tiles Q;steal"), "outcome")["band"], "success");
}

#[test]
fn reload_keeps_the_game_and_a_broken_edit_keeps_the_old_rules() {
    let home = Home::new();
    let rules = |step: &str| {
        format!(
            "game:state({{ n = 0 }}) game:command({{ id = 'up', run = function(s) s.n = s.n + {step} end }})"
        )
    };
    let mut game = Client::toy(&home, &rules("1"));
    game.ok("up");
    write_toy(&home, &(rules("s.step") + " game:state({ step = 10 })"));
    assert_eq!(game.ok("reload;up")["view"]["n"], 11);
    for broken in [rules("+"), rules("1") + " game:on('view', function() error('boom') end)"] {
        write_toy(&home, &broken);
        assert_has(game.refused("reload"), &["toy.lua:2", "old rules"]);
    }
    assert_eq!(game.ok("up")["view"]["n"], 21);
    assert_eq!(game.ok("undo;undo;undo;up")["view"]["n"], 10);
}

#[test]
fn a_half_finished_command_survives_a_reload_unless_it_no_longer_fits() {
    let home = Home::new();
    let rule = |dice: &str, text: &str| {
        format!(
            "game:command({{ id = 'go', run = function(s) s.n = roll('{dice}') confirm('a', 'A?') confirm('b', '{text}') end }})"
        )
    };
    let mut game = Client::toy(&home, &rule("d6", "Old?"));
    game.ok("go;yes");
    write_toy(&home, &rule("d6", "New?"));
    assert_eq!(game.ok("/reload")["question"]["text"], "New?");
    write_toy(&home, &rule("d20", "New?"));
    assert_has(game.text("/reload"), &["cancelled"]);
    assert!(game.last["question"].is_null() && game.last["view"]["n"].is_null());
}
