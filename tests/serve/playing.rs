//! Several devices at one table.

use serde_json::{Value, json};

use crate::client::Host;
use crate::{code, home, told};

/// A line as the page sends it, with what was on the screen.
fn tap(line: &str, seen: &Value) -> Value {
    json!({ "command": line, "step": seen["table"]["step"], "serial": seen["table"]["serial"] })
}

fn offer<'a>(panel: &'a Value, id: &str) -> &'a Value {
    panel["panel"]["offers"].as_array().unwrap().iter().find(|offer| offer["id"] == id).unwrap()
}

#[test]
fn a_move_reaches_everybody_and_its_question_is_the_movers() {
    let home = home();
    let host = Host::start(&home, &["drowword", "--set", "narrator=off"]);
    let (mut ash, mut bryn, mut gm) = (host.join("Ash stealer"), host.join("Bryn charmer"), host.gm());
    gm.ok("next tiles RETAINSO");
    assert_eq!(ash.ok("steal the spoon")["table"]["may_answer"], true);
    let heard = bryn.hear("the spoon");
    assert_eq!((&heard["entry"]["by"], &heard["entry"]["typed"]), (&json!("Ash"), &json!("steal the spoon")));
    assert!(heard["table"]["clock"]["left"].as_f64().unwrap() > 0.0);
    assert_eq!((&heard["question"]["who"], &heard["table"]["may_answer"]), (&json!(["Ash"]), &json!(false)));
    assert_eq!(code(&bryn.send("RETAINS")), "not_your_turn");
    ash.ok("RETAINS");
    assert_eq!(bryn.hear(r#""typed":"RETAINS""#)["question"]["id"], "apt");
    assert!(!bryn.ok("/log all").to_string().contains("Next out of the bag"));
}

#[test]
fn a_device_plays_only_the_actors_that_it_made() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, _bryn, mut onlooker) = (host.join("Ash"), host.join("Bryn"), host.phone());
    assert!(told(&ash.ok("bow")).contains("Ash bows."));
    assert_eq!(code(&ash.send("Bryn bow")), "not_allowed");
    assert_eq!(code(&ash.request(json!({ "command": "bow", "seat": "Bryn" }))), "not_allowed");
    assert_eq!(code(&ash.request(json!({ "command": "bow", "for": "Bryn" }))), "not_allowed");
    for line in ["bow", "deal", "leave", "rename Thief", "rename", "roll d6", "note hello", "undo"] {
        assert_eq!(code(&onlooker.send(line)), "no_seat", "{line}");
    }
    assert_eq!(ash.ok("join Cora")["table"]["seats"], json!(["Ash", "Cora"]));
    assert!(told(&ash.ok("bow")).contains("Cora bows."));
    assert!(told(&ash.request(json!({ "command": "bow", "seat": "ash" }))).contains("Ash bows."));
    assert!(told(&ash.ok("Cora bow")).contains("Cora bows."));
    assert_eq!(
        host.gm().ok("join Dag")["table"]["people"][3],
        json!({ "name": "Dag", "held": false, "here": false })
    );
}

#[test]
fn a_newcomer_answers_their_own_questions() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, mut new, mut other) = (host.join("Ash"), host.phone(), host.phone());
    new.ok("join");
    assert_eq!(code(&ash.send("bow")), "not_your_turn");
    assert_eq!(code(&other.send("Thief")), "not_your_turn");
    assert_eq!(new.ok("Bryn")["table"]["seats"], json!(["Bryn"]));
}

#[test]
fn a_seat_follows_its_actor_and_not_its_name() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut first, mut gm) = (host.join("Ash"), host.gm());
    first.ok("deal");
    assert_eq!(first.ok("rename Bryn")["table"]["seats"], json!(["Bryn"]));
    let mut second = host.join("Ash");
    assert!(!second.ok("log all").to_string().contains("zqAsh"));
    assert!(first.ok("log all").to_string().contains("zqAsh"));
    gm.ok("undo");
    gm.ok("undo");
    assert_eq!(second.ok("sheet")["table"]["seats"], json!([]));
    assert_eq!(first.ok("sheet")["table"]["seats"], json!(["Ash"]));
    assert!(told(&first.ok("deal")).contains("zqAsh"));
    assert!(!second.ok("log all").to_string().contains("zqAsh"));
}

#[test]
fn seats_follow_their_actors_through_a_bots_many_steps() {
    let home = home();
    let swapper = "require('masque'):bot({ id = 'swapper', play = function(state)
        local first, second = state.guests[1], state.guests[2]
        if first.name == 'Ash' then return first, 'rename', 'Zed' end
        return second, 'rename', 'Ash'
    end })";
    home.write("mods/swapper.lua", swapper);
    let host = Host::start(&home, &["masque"]);
    let (mut first, mut second) = (host.join("Ash"), host.join("Bryn"));
    host.gm().ok("auto 2 swapper");
    assert_eq!(first.ok("sheet")["table"]["seats"], json!(["Zed"]));
    assert_eq!(second.ok("sheet")["table"]["seats"], json!(["Ash"]));
}

#[test]
fn a_player_gets_a_hint_but_cannot_set_the_hosts_budget() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, _bryn) = (host.join("Ash"), host.join("Bryn"));
    for flag in ["--effort 9", "--memory 900000"] {
        assert_eq!(code(&ash.send(&format!("hint unmasked {flag}"))), "not_allowed");
    }
    let hint = ash.ok("hint unmasked")["events"][0].take();
    assert!(
        hint["type"] == "hint" && !hint["choices"][0].is_null() && !hint.to_string().contains("Bryn bow"),
        "{hint}"
    );
}

#[test]
fn in_a_game_without_actors_everybody_shares_one_seat() {
    let home = home();
    let solo = "local game = sporran.game({ id = 'solo' })
        game:move({ id = 'peek', run = function() say('{}', ask({ id = 'door', from = { 'left', 'right' } })) end })";
    home.write("mods/solo.lua", solo);
    let host = Host::start(&home, &["solo"]);
    let (mut one, mut other) = (host.phone(), host.phone());
    one.ok("peek");
    assert_eq!(told(&other.ok("left")), "left");
    one.ok("undo");
    assert_eq!(code(&one.send("gm set x 1")), "not_allowed");
    one.ok("roll d6");
    host.gm().ok("gm reroll");
    assert_eq!(code(&one.send("undo")), "not_allowed");
}

#[test]
fn late_and_double_taps_answer_nothing_else() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, mut bryn) = (host.join("Ash"), host.join("Bryn"));
    let calm = ash.ok("sheet");
    assert_eq!(ash.request(tap("bow", &calm))["ok"], true);
    assert_eq!(code(&ash.request(tap("bow", &calm))), "repeated");
    assert_eq!(bryn.request(tap("bow", &calm))["ok"], true);
    assert_eq!(code(&bryn.request(tap("/undo", &calm))), "too_late");

    let first = ash.request(tap("riddle", &calm));
    assert_eq!(code(&bryn.request(tap("riddle", &calm))), "question_open");
    assert_eq!(ash.request(tap("an egg", &first))["ok"], true);
    assert_eq!(code(&bryn.request(tap("bow", &first))), "too_late");
    let second = ash.ok("riddle");
    for late in ["a hen", "/skip"] {
        assert_eq!(code(&bryn.request(tap(late, &first))), "too_late");
    }
    assert_eq!(told(&bryn.request(tap("time", &second))), "The riddle ends: time.");

    let both = ash.ok("agree");
    assert_eq!(bryn.request(tap("jig", &both))["table"]["serial"], both["table"]["serial"]);
    assert_eq!(told(&ash.request(tap("jig", &both))), "They dance a jig.");
}

#[test]
fn the_server_keeps_the_clock() {
    let home = home();
    let host = Host::start(&home, &["masque", "--set", "seconds=1"]);
    let (mut ash, mut bryn) = (host.join("Ash"), host.join("Bryn"));
    ash.ok("riddle");
    assert_eq!(bryn.hear("The riddle ends: timeout.")["entry"]["by"], Value::Null);
    ash.ok("deal");
    ash.ok("confide");
    assert_eq!(bryn.hear("Everybody has whispered.")["question"], Value::Null);
}

#[test]
fn the_panel_says_what_can_be_done_and_with_what_chance() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let mut ash = host.phone();
    assert_eq!(ash.get("panel")["panel"]["offers"].as_array().unwrap().len(), 1);
    ash.ok("join Ash");
    let panel = ash.get("panel");
    assert_eq!(
        (&offer(&panel, "pry")["open"], &offer(&panel, "pry")["why"]),
        (&json!(false), &json!("No masks yet."))
    );
    assert_eq!(offer(&panel, "join")["args"][0]["kind"], "name");
    assert_eq!(panel["panel"]["gm"], json!([]));
    assert!(!host.gm().get("panel")["panel"]["gm"].as_array().unwrap().is_empty());
    let bow = ash.get("chances")["chances"]["moves"]["bow"].take();
    let graceful = bow["rows"].as_array().unwrap().iter().find(|row| row["outcome"] == "graceful").unwrap();
    assert_eq!((&bow["exact"], graceful["chance"].as_f64()), (&json!(true), Some(1.0 / 3.0)));
    assert_eq!(ash.ok("odds bow")["events"][0]["outcomes"]["stiff"], "2/3");
    assert_eq!(ash.request(json!({ "get": "completions", "line": "ri" }))["completions"], json!(["riddle"]));
    assert!(ash.get("journal")["journal"]["text"].as_str().unwrap().contains("Ash arrives."));
}

#[test]
fn an_edit_reaches_the_table_and_its_chances_on_reload() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, mut gm) = (host.join("Ash"), host.gm());
    home.write(
        "mods/masque.lua",
        include_str!("masque.lua").replace("> 4", "> 3").replace("bows.", "curtsies."),
    );
    assert_eq!(ash.ok("odds bow")["events"][0]["outcomes"]["stiff"], "2/3");
    assert_eq!(code(&ash.send("reload")), "not_allowed");
    gm.ok("reload");
    assert_eq!(ash.ok("odds bow")["events"][0]["outcomes"]["stiff"], "1/2");
    assert!(told(&ash.ok("bow")).contains("Ash curtsies."));
}

#[test]
fn the_gm_hears_of_a_fault_that_a_player_meets() {
    let home = home();
    let host = Host::start(&home, &["masque"]);
    let (mut ash, mut gm) = (host.join("Ash"), host.gm());
    ash.ok("deal");
    assert_eq!(code(&ash.send("stumble")), "script_error");
    assert!(told(&gm.hear("tripped over")).contains("masque.lua"));
}

#[test]
fn nobody_reaches_a_file_or_ends_the_program() {
    let home = home();
    let host = Host::start(&home, &["masque", "--save", "ball.json"]);
    for mut phone in [host.join("Ash"), host.gm()] {
        for line in
            ["export out.md", "/export", "/ EXPORT\tout", "save copy", "saves", "load copy", "quit", "exit"]
        {
            assert_eq!(code(&phone.send(line)), "not_allowed", "{line}");
        }
    }
    let (mut gm, private) = (host.gm(), home.write("mods/private.txt", "hidden\n"));
    for read in
        ["sporran.lexicon({ file = F, tiles = { 'a' } })", "game:table({ id = 'x', file = F })", "require(F)"]
    {
        for file in ["private.txt", private.to_str().unwrap()] {
            let reply = gm.send(&format!("lua {}", read.replace('F', &format!("[[{file}]]"))));
            assert!(reply["ok"] == false && !reply.to_string().contains("hidden"), "{read}: {reply}");
        }
    }
    let names = std::fs::read_dir(home.path())
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    assert!(
        names
            .into_iter()
            .all(|name| ["ball.json", "data", "mods"].iter().any(|known| name.starts_with(known)))
    );
    assert!(!home.path().join("data/saves").exists());
}
