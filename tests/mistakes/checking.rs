//! What `check` looks at, what it lets pass, and that what it reports can be seen again.

use crate::common::Home;
use crate::{home_with, mistakes};

#[test]
fn legitimate_code_is_all_clear() {
    let home = home_with(
        r#"
        function worth(row) return row.wealth or 0 end
        LIMIT = LIMIT or 3
        function math.round(x) return math.floor(x + 0.5) end
        local unpack = table.unpack or unpack
        local count, made, helpers = 0, {}, {}
        function helpers.add(text)
          count = count + 1
          made[count] = text
          cave:add("loot", { id = "thing" .. count, text = text, wealth = count })
        end
        function helpers.total(state) return state.wealth + #made end
        helpers.add("A cup")
        function cave.register(text) helpers.add(text) end
        local Class = {}
        Class.__index = Class
        function Class:name() return "thing" end
        local thing, NONE = setmetatable({}, Class), {}
        cave:move({ id = "pray", run = function(state)
          local sum, list = 0, NONE
          local function add(n) sum = sum + n end
          add(math.round(worth(made)) + LIMIT + helpers.total(state))
          if state.depth >= 0 then list = {} end
          list[1] = thing:name()
          local target = state.pack or NONE
          target.last = unpack(list)
          state.depths = sum
          if cave.bless then cave.bless(state.depths) end
          say("{} and {}", table.unpack({ 1, 2 }))
          say("A set is written { 1, 2 }.")
        end })
        cave:on("after_move", function(state, move)
          if move.id == "dig" then move = move.id end
          if move == "dig" then say("Dug.") end
        end)
        cave:on("finish", function(state, move) if move == "left" then say("Out.") end end)
        cave:hook("graded", "(state, band): the band is an id")
        cave:on("graded", function(state, band) if band == "good" then say("Good.") end end)
        "#,
    );
    let said = home.run(&["check", "mods/mine.lua"]).ok();
    assert!(said.starts_with("All clear: ") && said.lines().count() == 1, "{said}");
}

#[test]
fn a_typo_is_found_on_its_line_however_long_the_file() {
    for rows in [130, 3000] {
        let filler: String =
            (0..rows).map(|n| format!("cave:rule({{ id = 'r{n}', text = 't{n}' }})\n")).collect();
        let home = home_with(&format!("{filler}if LATER then math.flor(1) end\nLATER = false"));
        let said = mistakes(&home, &["mods/mine.lua"]);
        assert!(said.starts_with(&format!("mods/mine.lua:{}: `math` has no `flor`", rows + 2)), "{said}");
        assert!(said.ends_with("found 1 mistake\n"), "{said}");
    }
}

#[test]
fn a_path_is_checked_alone_and_several_together() {
    let home = home_with("cave:change('loot', 'gem', { wealth = 6 })");
    home.write("mods/other.lua", "require('cave'):change('loot', 'gem', { wealth = 7 })");
    home.write("mods/broken.lua", "this is not Lua");
    home.run(&["check", "mods/mine.lua"]).ok();
    assert!(mistakes(&home, &["mods/mine.lua", "mods/other.lua"]).contains("other clashes with mine"));
    // With no shipped games, since playing them is the conformance test's job.
    home.write("games/bare/init.lua", "");
    assert!(mistakes(&home, &["--content", "games"]).contains("mods/broken.lua:1:"));
    assert!(mistakes(&home, &["nowhere.lua"]).contains("nowhere.lua cannot be read"));
}

#[test]
fn one_broken_mod_hides_no_mistake_of_another() {
    let home = home_with("cave:move({ id = 'pray', run = function(state) state.x = state.x + 1 end })");
    home.write("mods/pack/init.lua", "oops(");
    home.write("mods/pack/unused.lua", "return rol('d6')");
    let said = mistakes(&home, &["mods/mine.lua", "mods/pack"]);
    for place in ["mods/mine.lua:2:", "mods/pack/init.lua:1:", "mods/pack/unused.lua:1:"] {
        assert!(said.contains(place), "{said}");
    }
}

#[test]
fn the_directions_lead_to_the_same_error_in_play() {
    let home = home_with("cave:add('loot', { id = 'dust', text = 'Dust', weight = 0.01 })");
    let said = mistakes(&home, &["mods/mine.lua"]);
    let command = said.lines().find_map(|line| line.strip_prefix("  To see it, run: sporran ")).unwrap();
    let typed = said.split_once("and type:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let requests: String =
        typed.lines().map(|line| format!("{}\n", serde_json::json!({ "command": line }))).collect();
    let played = home.pipe(&command.split(' ').chain(["--json"]).collect::<Vec<_>>(), requests).ok();
    assert!(played.contains(said.lines().next().unwrap()), "{said}\n{played}");
}

#[test]
fn a_table_file_is_checked_where_it_lies_and_test_files_are_passed_over() {
    let home = Home::new();
    home.write("mods/orcstabber/loot.csv", "text,wealth\nRuby,3\nOpal,4\n");
    home.write("mods/loot_test.lua", "test('nothing', function() end)");
    let said = home.run(&["check", "mods/orcstabber/loot.csv", "mods/loot_test.lua"]).ok();
    assert!(said.starts_with("All clear: loot. Played") && said.ends_with("of orcstabber.\n"), "{said}");
}

#[test]
fn a_gap_in_a_table_file_is_only_a_warning() {
    let home = home_with("");
    home.write("mods/cave/gems.csv", "d6,text\n1-2,Ruby\n4-6,Opal\n");
    let said = home.run(&["check", "mods/cave.lua"]).ok();
    assert!(said.starts_with("warning: mods/cave/gems.csv:") && said.contains("All clear"), "{said}");
}

#[test]
fn a_bad_row_of_a_table_file_is_quoted() {
    let home = home_with("");
    home.write("mods/cave/loot.csv", "text,wealth\nRuby,3\nOpal,lots\n");
    assert!(mistakes(&home, &["mods/cave.lua"]).contains("    3 | Opal,lots"));
}

#[test]
fn a_table_file_of_no_game_is_reported_and_still_read() {
    let home = Home::new();
    home.write("mods/drowwrod/gems.csv", "d6,text\n1-2,Ruby\n4-6,Opal\n");
    let said = mistakes(&home, &["mods"]);
    assert!(said.contains("belongs to no game") && said.contains("Did you mean \"drowword\"?"), "{said}");
    assert!(said.contains("there is a gap"), "{said}");
}

#[test]
fn a_game_that_never_ends_is_warned_of() {
    let home = home_with("cave:change('moves', 'dig', { run = function() end })");
    let said = home.run(&["check", "mods/mine.lua"]).ok();
    assert!(said.starts_with("warning: no game of cave ended in random play"), "{said}");
}

#[test]
fn a_shipped_hooks_band_is_not_text() {
    let home = Home::new();
    home.write(
        "mine.lua",
        "require('orcstabber'):on('result', function(_, band) return 'failure' ~= band end)",
    );
    assert!(mistakes(&home, &["mine.lua"]).contains("mine.lua:1: `band` is the whole band"));
}

#[test]
fn a_name_that_notepad_ended_in_txt_is_pointed_out() {
    for (file, meant) in [
        ("mods/x.lua.txt", "x.lua"),
        ("mods/x/init.lua.TXT", "init.lua"),
        ("mods/cave/gems.csv.txt", "gems.csv"),
    ] {
        let home = home_with("");
        home.write(file, "d2,Gem\n1,Opal\n2,Jet\n");
        let advice = format!("{file} is not loaded, since its name ends in .txt. Rename it to {meant}.");
        let played = home.pipe(&["play", "cave"], "").stderr;
        for said in
            [mistakes(&home, &[]), mistakes(&home, &[file]), played, home.run(&["test", "mods"]).refused()]
        {
            assert_eq!(said.replace('\n', " ").matches(&advice).count(), 1, "{said}");
        }
    }
    let home = home_with("");
    home.write("mods/mine.lua.txt", "A copy of a mod that is there.");
    assert!(!home.run(&["check", "mods"]).ok().contains(".txt"));
}
