//! What other kinds of small game need: pools, clocks, long answers, and a sheet that they need not write.

use serde_json::json;

use crate::client::{Client, assert_has, event, text, write_toy};
use crate::common::Home;

#[test]
fn a_bot_answers_confirm_with_true_or_false() {
    for (answer, told) in
        [("true", "yes!"), ("false", "no!"), ("function() return false end", "no!"), ("'yes'", "yes!")]
    {
        let source = format!(
            "game:move({{ id = 'go', run = function() say(confirm('sure', 'Sure?') and 'yes!' or 'no!') end }})
            game:bot({{ id = 'b', answers = {{ sure = {answer} }} }})"
        );
        assert_has(Client::toy(&Home::new(), &source).text("auto"), &[told]);
    }
}

const DICE: &str = "
    game:move({ id = 'sum', run = function() outcome(roll_dice('2d6').total >= 12 and 'hit' or 'miss') end })
    game:move({ id = 'pool', run = function() outcome('dice_' .. #move_pool('2d6', 'Prowl').sorted) end })
    game:move({ id = 'plain', run = function() outcome('dice_' .. #roll_pool('2d6').faces) end })
    game:move({ id = 'wrong', run = function() move_pool('(1+1)d6') end })";

#[test]
fn the_gms_bonus_reaches_the_total_of_a_moves_dice_and_its_odds() {
    let home = Home::new();
    let mut game = Client::toy(&home, DICE);
    assert_eq!(event(&game.ok("gm bonus 2;odds sum"), "odds")["outcomes"]["hit"], "1/6");
    assert_has(game.text("next dice 1 1 5 5;roll 2d6;sum"), &["[5, 5] + 2 for the GM = 12", "Hit."]);
    assert_has(game.text("next dice 5 5;sum"), &["[5, 5] = 10", "Miss."]);
}

#[test]
fn a_pool_takes_bonuses_as_dice_and_shows_no_sum() {
    let home = Home::new();
    let mut game = Client::toy(&home, DICE);
    assert_has(game.text("gm bonus 2;plain"), &["Dice 2.", "the GM's +2 waits"]);
    let roll = event(&game.ok("next dice 1 2 3 4;pool"), "roll");
    assert_eq!(roll["text"], "Prowl: 4d6 [1, 2, 3, 4], counting +2 for the GM");
    assert_eq!(roll["pool"], true);
    assert_eq!(event(&game.ok("gm bonus -5;pool"), "outcome")["band"], "dice_0");
    assert_has(game.refused("wrong"), &["toy.lua:6", "begins with its number of dice"]);
}

#[test]
fn clocks_and_tracks_are_one_call() {
    let home = Home::new();
    let mut game = Client::toy(&home, "");
    let clock = event(&game.ok("lua show_clock('Alarm', 2, 6)"), "clock");
    assert_eq!(
        clock,
        json!({ "type": "clock", "text": "Alarm: 2 of 6", "name": "Alarm", "filled": 2, "size": 6 })
    );
    assert_eq!(event(&game.ok("lua show_track('Harm', 9, 4.0)"), "track")["text"], "Harm: 4 of 4");
    for wrong in ["'a', 1, 0", "'a', nil, 4", "'a', 1.5, 4", "'a', 1, 1e9", "nil, 1, 4"] {
        assert_has(game.refused(&format!("lua show_clock({wrong})")), &["show_clock takes a name"]);
    }
    let shown =
        home.pipe(&["play", "toy"], "lua show_clock('Alarm', 2, 3) show_track('Long', 1, 500)\n").ok();
    assert_has(shown, &["Alarm  ● ● ○ 2/3\n", "Long: 1 of 500\n"]);
}

#[test]
fn the_default_sheet_shows_tables_and_lists() {
    let source = "local items = game:list({ id = 'items', { id = 'rope', name = 'Rope', feet = 50 } })
        game:state({ gold = 3, pack = { 'lamp', items[1] }, none = {}, dog = { name = 'Fly', hurt = false, skills = { nose = 2 } } })
        game:on('start', function(state)
          state.deck, state.favours = sporran.bag({ 'ace', 'ace', 'ace' }), sporran.ledger()
          state.hand, state.dog.self = state.deck:draw(2), state.dog
          state.favours:grant('Mab', 'luck', 2)
        end)";
    let wanted = "deck: 1 left\ndog: Fly\n  hurt: false\n  self: Fly\n  skills:\n    nose: 2\nfavours:\n  Mab:\n    luck: 2\n\
                  gold: 3\nhand: ace, ace\nnone: none\npack: lamp, Rope";
    assert_eq!(Client::toy(&Home::new(), source).text("sheet"), wanted);
    let source =
        "game:on('view', function(_, view) view.crew = { { job = 'cook' } } end) game:state({ hidden = 1 })";
    assert_eq!(Client::toy(&Home::new(), source).text("sheet"), "crew:\n  1:\n    job: cook");
}

#[test]
fn a_long_list_is_cut_short_on_the_default_sheet() {
    let source = "game:on('start', function(s) s.a, s.b = {}, {} for i = 1, 9000 do s.a[i], s.b[i] = i, { n = i } end end)";
    let sheet = Client::toy(&Home::new(), source).text("sheet");
    assert_has(&sheet, &["99, 100 and 8900 more", "\n..."]);
    assert!(sheet.lines().count() < 210);
}

const JOURNAL: &str = "game:move({ id = 'day', args = { { id = 'deed', kind = 'text', optional = true } },
    run = function(state) state.entry = ask({ id = 'entry', text = 'What happened?', kind = 'paragraphs' }) end })";

#[test]
fn paragraphs_reach_the_rule_and_the_story_and_are_not_echoed() {
    let home = Home::new();
    let mut game = Client::toy(&home, JOURNAL);
    assert_eq!(game.ok("day I walk to the *pier*.")["question"]["kind"], "paragraphs");
    let reply = game.ok("One.\n\n# Two,\nthree.");
    assert_eq!((text(&reply).as_str(), &reply["view"]["entry"]), ("", &json!("One.\n\n# Two,\nthree.")));
    assert_eq!(game.text("log").matches("three").count(), 1);
    game.ok("export story");
    let story = std::fs::read_to_string(home.path().join("story.md")).unwrap();
    assert_has(story, &["\nI walk to the \\*pier\\*.\n\n*What happened?*\n\nOne.\n\n\\# Two,  \nthree.\n"]);
}

#[test]
fn the_prompt_gathers_paragraphs_until_a_full_stop_or_the_end_of_input() {
    let home = Home::new();
    write_toy(&home, JOURNAL);
    let typed = "day\n\nOne.\n\n/sheet\nundo\n.\nlua state.entry\nday\nDropped.\n/undo\nday\nLast\nwords";
    assert_has(
        home.pipe(&["play", "toy", "--save", "s.json"], typed).ok(),
        &["only `.`", r#""One.\n\nundo""#],
    );
    assert_eq!(Client::start(&home, &["toy", "--save", "s.json"]).last["view"]["entry"], "Last\nwords");
}

#[test]
fn a_draft_outlasts_a_line_too_many_and_leaving() {
    let home = Home::new();
    write_toy(&home, JOURNAL);
    let typed = format!("day\nKept.\n{}\n/quit\nday\nNot read.\n.\n", "x".repeat(19_999));
    assert_has(home.pipe(&["play", "toy", "--save", "s.json"], typed).stderr, &["no room for that line"]);
    assert_eq!(Client::start(&home, &["toy", "--save", "s.json"]).last["view"]["entry"], "Kept.");
}

#[test]
fn a_mechanics_fields_are_demanded_only_of_its_own_moves() {
    let home = Home::new();
    let rules = "game:mechanic({ fields = { stat = 'string' }, run = function() end })";
    let own = format!("{rules} game:move({{ id = 'rest', run = function() say('zz') end }})");
    assert_eq!(Client::toy(&home, &own).text("rest"), "zz");
    for (wrong, cause) in
        [("{ id = 'a' }", "needs `stat`"), ("{ id = 'a', stat = 1, run = print }", "must be text")]
    {
        write_toy(&home, &format!("{rules} game:move({wrong})"));
        assert_has(home.run(&["play", "toy"]).refused(), &[cause]);
    }
}

#[test]
fn a_band_reads_the_same_everywhere() {
    let source = "local bands = game:bands({ id = 'bands', { id = 'weak_hit', from = 1 } })
        game:move({ id = 'go', run = function() outcome(bands:find(1)) say('{}!', bands:find(1)) end })";
    let home = Home::new();
    let mut game = Client::toy(&home, source);
    assert_eq!(game.text("go"), "Weak hit.\nWeak hit!");
    assert_has(game.text("gm force weak_hit;go"), &["it is Weak hit."]);
}

#[test]
fn a_command_typed_with_a_space_is_suggested() {
    let home = Home::new();
    let mut game = Client::toy(
        &home,
        "for _, id in ipairs({ 'face_death', 'face_danger', 'fake' }) do game:move({ id = id, run = function() end }) end",
    );
    for (typed, meant) in
        [("face danger", "face_danger"), ("Face Danger boldly", "face_danger"), ("face", "face_death")]
    {
        assert_has(game.refused(typed), &[&format!("Did you mean \"{meant}\"?")]);
    }
}
