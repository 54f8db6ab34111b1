//! A mod that defines an id which a shipped game also has.

use crate::client::{Client, assert_has, event, text};
use crate::common::Home;

const EMPTY_CHAMBER: &str = "next dice 1 1 1 1 1 1";

/// Orcstabber under the mod `mine`, with a champion, having checked the notice.
#[track_caller]
fn modded(home: &Home, source: &str, replaced: &str) -> Client {
    home.write("mods/mine.lua", format!("local game = require('orcstabber')\n{source}"));
    let mut game = Client::start(home, &["orcstabber"]);
    let notice = event(&game.last, "notice");
    assert_has(notice["text"].as_str().unwrap(), &["mine (mods/mine.lua:2) replaces", replaced]);
    game.ok("join Al thief college");
    game
}

#[test]
fn a_move_or_a_command_replaces_either() {
    for (verb, id) in [("move", "stab"), ("command", "stab"), ("move", "eat"), ("command", "eat")] {
        let source = format!("game:{verb}({{ id = '{id}', run = function() say('mine') end }})");
        assert_eq!(modded(&Home::new(), &source, id).text(id), "mine");
    }
}

#[test]
fn a_row_takes_the_place_of_the_shipped_one_on_the_die() {
    let home = Home::new();
    let mut game = modded(&home, "game:add('loot', { id = 'medal', text = 'Gold', wealth = 9 })", "medal");
    assert_eq!(game.ok(&format!("{EMPTY_CHAMBER} 5 1 1;go"))["view"]["wealth"], 9);
    assert_has(game.text("mods"), &["replaced loot: medal"]);
    let mut game = modded(&home, "game:add('loot', { id = 'medal', text = 'Gold', weight = 5 })", "medal");
    assert_has(game.text("table loot list"), &["1/8  12.5%  Gold"]);
}

#[test]
fn a_row_of_a_file_replaces_one_with_its_id() {
    let home = Home::new();
    home.write("mods/orcstabber/loot.csv", "id,text,wealth\nmedal,Gold,9\nhat,A hat,2\n");
    let mut game = Client::start(&home, &["orcstabber"]);
    assert_has(text(&game.last), &["loot.csv:2", "replaces", "medal"]);
    assert_eq!(game.ok("join Al thief college;gm give medal")["view"]["wealth"], 9);
}

#[test]
fn the_game_rolls_on_a_table_that_replaces_its_own() {
    let source =
        "game:table({ id = 'loot', die = 'd4', { roll = '1-4', id = 'gem', wealth = 7, shine = 2 } })";
    let home = Home::new();
    let mut game = modded(&home, source, "the table \"loot\"");
    assert_eq!(game.ok(&format!("{EMPTY_CHAMBER} 5 3;go;undo;redo"))["view"]["loot"][0], "gem");
}

#[test]
fn a_list_that_the_game_could_not_use_takes_only_the_name() {
    for source in
        ["game:list({ id = 'chambers', { id = 'a' } })", "game:list({ id = 'livings', { id = 'a' } })"]
    {
        let (home, id) = (Home::new(), source.split('\'').nth(1).unwrap());
        let mut game = modded(&home, source, id);
        assert_eq!(game.lua(&format!("#game:get('{id}')")), "1");
        let view = game.ok(&format!("{EMPTY_CHAMBER} 1;go;gm set wealth 20;leave"))["view"].clone();
        assert_eq!((&view["chamber"], &view["living"]), (&"waiting_room".into(), &3.into()));
    }
}

#[test]
fn a_hook_is_heard_only_by_those_who_meant_it() {
    let source =
        "local fire = game:hook('orc_harm') game:on('orc_harm', function(_, word) say(word .. '!') end)
        game:command({ id = 'shout', run = function(state) fire(state, 'oi') end })";
    let home = Home::new();
    let mut game = modded(&home, source, "the hook \"orc_harm\"");
    assert_eq!(game.text("gm set armor 1;shout"), "oi!");
    assert!(!game.text("gm set orcs standard;next dice 1 1;stab").contains('!'));
    assert_eq!((&game.last["view"]["armor"], &game.last["view"]["harm"]), (&0.into(), &0.into()));
}

#[test]
fn state_fields_options_and_helpers_are_replaced() {
    for (source, id, probe, wanted) in [
        ("game:state({ armor = 4 })", "armor", "state.armor", "4"),
        ("game:option({ id = 'legacy', default = 3 })", "legacy", "state.options.legacy", "3"),
        ("function game.purse() return 77 end", "purse", "game:purse()", "77"),
    ] {
        assert_eq!(modded(&Home::new(), source, id).lua(probe), wanted);
    }
}

#[test]
fn the_engines_own_names_and_other_mods_are_not_replaced() {
    let home = Home::new();
    for (source, cause) in [
        ("game:hook('start')", "The engine fires"),
        ("game:list({ id = 'moves' })", "already a list"),
        ("function game.add() end", "belongs to the engine"),
    ] {
        home.write("mods/a.lua", format!("local game = require('orcstabber') {source}"));
        assert_has(home.run(&["play", "orcstabber"]).refused(), &[cause]);
    }
    for source in [
        "game:command({ id = 'eat', run = function() end })",
        "game:table({ id = 'loot', 'A hat' })",
        "game:hook('kill')",
        "function game.purse() end",
    ] {
        for name in ["a", "b"] {
            home.write(&format!("mods/{name}.lua"), format!("local game = require('orcstabber') {source}"));
        }
        assert_has(home.run(&["play", "orcstabber"]).refused(), &["mods/b.lua:1", "a (mods/a.lua:1)"]);
    }
}
