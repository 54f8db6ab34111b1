//! What the state can hold, and that nothing else can change.

use serde_json::json;

use crate::client::{Client, assert_has, write_toy};
use crate::common::Home;

#[test]
fn odd_values_and_identity_survive_a_save() {
    let home = Home::new();
    write_toy(
        &home,
        r#"local kinds = game:list({ id = 'kinds', { id = 'orc', harm = 2, hit = function() return 7 end } })
        local FIXED = { 1 }
        game:on('start', function(s)
          local shared = { n = 1 } shared.me = shared
          s.a, s.b, s.mixed = shared, { shared }, { 1, 2, name = 'x', [4.5] = true, ['$entry'] = 'y', [kinds[1]] = 'z' }
          s.numbers, s.bytes, s.fixed = { 1, 1.0, 0.1, 1 / 0, math.mininteger }, '\255\0', FIXED
          s.kind, s.orc, s.deck = kinds[1], sporran.new(kinds[1], { name = 'Gob' }), sporran.bag({ 'ace', 'two', 'ten' })
          s.hand, s.debts = s.deck:draw(2), sporran.ledger() s.debts:grant('me', 'gold', 3, 'a loan', 'dawn')
          local room = {} s.rooms = { room } for i = 2, 500 do room.on = {} room = room.on s.rooms[i] = room end
        end)"#,
    );
    drop(Client::start(&home, &["toy", "--save", "s.json"]));
    let mut game = Client::start(&home, &["toy", "--save", "s.json"]);
    assert_eq!(
        game.lua(
            "state.a == state.b[1] and state.a.me == state.a and state.rooms[499].on == state.rooms[500]"
        ),
        "true"
    );
    assert_eq!(
        game.lua("state.mixed"),
        r#"{ 1, 2, [4.5] = true, ["$entry"] = "y", name = "x", [<kinds/orc>] = "z" }"#
    );
    assert_eq!(game.lua("state.numbers"), "{ 1, 1.0, 0.1, inf, -9223372036854775808 }");
    assert_eq!(game.lua("state.bytes == '\\255\\0', state.kind == game:get('kinds', 'orc'), state.orc.hit(), state.orc.name"), "true, true, 7, \"Gob\"");
    assert_eq!(
        game.lua("state.hand:put_back() return #state.deck, state.debts:entries()[1].why"),
        "3, \"a loan\""
    );
    assert_has(game.refused("lua state.fixed[1] = 2"), &["read-only"]);
}

#[test]
fn what_cannot_be_saved_is_refused_by_its_path() {
    let home = Home::new();
    let mut game = Client::toy(&home, "");
    assert_has(game.refused("lua state.pack = { { use = print } }"), &["`state.pack[1].use`", "function"]);
    assert_has(game.refused("lua state.x = setmetatable({}, {})"), &["`state.x`", "metatable"]);
    assert_has(game.refused("lua state.x = { [print] = 1 }"), &["`state.x[?]`", "function"]);
    assert_has(game.refused("lua state.options = nil"), &["options"]);
}

#[test]
fn state_kept_outside_the_state_is_an_error_and_rolls_back() {
    let home = Home::new();
    let mut game = Client::toy(&home, "local count, seen = 0, {} total = 0
        local loot = game:list({ id = 'loot', { id = 'ring', uses = 1 } })
        game:command({ id = 'a', run = function() count = count + 1 end })
        game:command({ id = 'b', run = function() table.insert(seen, 1) end })
        game:command({ id = 'c', run = function() total = 1 end })
        game:command({ id = 'd', run = function() loot[1].uses = 0 end })
        game:command({ id = 'look', run = function() say('{} {} {} {}', count, #seen, total, loot[1].uses) end })");
    for (command, line) in [("a", 4), ("b", 5), ("c", 6), ("d", 7)] {
        assert_has(game.refused(command), &[&format!("toy.lua:{line}"), "`state`"]);
    }
    assert_eq!(game.text("look"), "0 0 0 1");
}

#[test]
fn a_ledger_grants_spends_expires_and_names_its_bonuses() {
    let home = Home::new();
    let mut game = Client::toy(&home, "game:on('start', function(s) s.l = sporran.ledger() end)");
    game.lua("local l = state.l l:grant('A', 'luck', 2, 'a charm') l:grant('A', 'luck', 3, 'a prayer', 'dusk') l:grant('B', 'luck', 1, 'x', 'dusk')");
    assert_eq!(
        game.lua("state.l:spend('A', 'luck', 1), state.l:get('A', 'luck'), state.l:spend('B', 'none', 5)"),
        "1, 4, 0"
    );
    game.ok("next dice 1");
    assert_has(
        game.lua("state.l:spend_as_bonus('A', 'luck') move_roll('d6')"),
        &["+ 1 for a charm + 3 for a prayer = 5"],
    );
    game.ok("undo");
    assert_eq!(
        game.lua("state.l:expire('dusk', 'A') return state.l:get('A', 'luck'), state.l:get('B', 'luck')"),
        "1, 1"
    );
}

#[test]
fn a_bag_draws_discards_restores_and_grows() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "game:on('start', function(s) s.bag = sporran.bag({ { id = 'Ace of Cups', value = 11 }, 'pip', 'pip' }) end)",
    );
    game.ok("next cards ace of cups, PIP");
    game.lua("state.hand = state.bag:draw(1) state.hand:draw(1) state.hand:discard('Ace of Cups')");
    assert_eq!(
        game.lua("state.hand:ids(), state.bag:ids(), state.bag:ids('discarded')"),
        r#"{ "pip" }, { "pip" }, { "Ace of Cups" }"#
    );
    assert_eq!(game.lua("state.bag:restore() state.bag:add('skull', 2, -1) return #state.bag, state.bag:total(), state.bag:lowest(3)"), "4, 9, -2");
    assert_has(game.lua("#state.bag:draw(99), #state.bag:draw_to(5)"), &["4, 0"]);
}

#[test]
fn the_campaign_outlasts_a_game() {
    let home = Home::new();
    let mut game = Client::toy(&home, "game:ending({ id = 'done' }) game:on('start', function(s) s.born = (s.campaign.lives or 0) + 1 end)
        game:command({ id = 'die', run = function(s) s.scar, s.campaign.lives = true, s.born finish('done') end })");
    assert_has(game.refused("again"), &["not over"]);
    assert_eq!(game.ok("die")["ending"], "done");
    assert_has(game.refused("die"), &["over"]);
    assert_eq!(game.ok("again")["view"], json!({ "born": 2 }));
}

#[test]
fn a_field_declared_inside_a_table_arrives_on_reload_and_a_cleared_one_stays_cleared() {
    let home = Home::new();
    let mut game = Client::toy(&home, "game:state({ dog = { hp = 3, bone = true } })");
    game.lua("state.dog.hp, state.dog.bone = 1, nil");
    write_toy(&home, "game:state({ dog = { hp = 3, bone = true, tricks = { sit = 0 } } })");
    assert_eq!(game.text("reload;lua state.dog"), "{ hp = 1, tricks = { sit = 0 } }");
}

#[test]
fn natural_slips_either_work_or_say_why_not() {
    let home = Home::new();
    home.write("mods/user.lua", "local toy = require('toy') toy:command({ id = 'pay', run = function(s) toy:earn(s, 2) toy.earn(s, 3) end })");
    let mut game = Client::toy(&home, "game:state({ coins = 0, bag = { 'A silver spoon', 'A tin cup' } })
        function game.earn(s, n) s.coins = s.coins + n end
        game:command({ id = 'bid', args = { { id = 'bid', kind = 'number', min = 1, max = function(s) return s.coins end } }, run = print })
        game:command({ id = 'drop', args = { { id = 'item', from = function(s) return s.bag end } }, run = function(_, item) say(item) end })");
    assert_eq!(game.ok("pay")["view"]["coins"], 5);
    assert_has(game.refused("bid 6"), &["from 1 to 5"]);
    assert_eq!(game.text("drop spoon"), "A silver spoon");
    assert_has(game.refused("drop a"), &["not a choice"]);
    assert_has(game.refused("lua bonus(nil, 'weather')"), &["must be a whole number, not nil"]);
}
