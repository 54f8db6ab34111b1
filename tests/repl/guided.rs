use crate::{PLAY, assert_shows, parlour};

#[test]
fn it_sets_up_a_game_and_gives_the_opening_command() {
    let home = parlour();
    let shown = home.pipe(&[], "parlour\n\n\nscore\n").ok();
    assert_shows(&shown, &["Which game?", "Parlour: A game for", "1  Lit (default)", "1  Few (default)"]);
    assert_shows(&shown, &["Parlour, seed ", "`help`", "Good evening. 10 candles.", "You have scored 1."]);
    assert!(!home.path().join("data/saves").exists());
}

#[test]
fn a_default_follows_from_earlier_answers() {
    assert_shows(&parlour().pipe(&[], "parlour\n2\n\n").ok(), &["2  Many (default)", "40 candles."]);
}

#[test]
fn a_bad_answer_is_asked_for_again_and_any_good_value_is_taken() {
    let output = parlour().pipe(&[], "parlor\nPARLOUR\nmaybe\noff\n-3\n25\n");
    assert_shows(&output.stderr, &["Did you mean \"parlour\"?", "on or off", "at least 0"]);
    assert_shows(&output.ok(), &["25 candles."]);
}

#[test]
fn leaving_at_any_question_is_no_error() {
    for input in ["", "quit\nparlour\n\n\n", "parlour\n", "parlour\n\n/quit\n\n"] {
        assert!(!parlour().pipe(&[], input).ok().contains("Good evening"));
    }
}

#[test]
fn it_resumes_the_latest_unfinished_game_and_keeps_saving() {
    let home = parlour();
    home.pipe(PLAY, "score\nsave early\n").ok();
    home.pipe(PLAY, "score\nscore\nscore\nbed\nsave over\n").ok();
    assert_shows(&home.pipe(&[], "\nscore\n").ok(), &["1  Resume", "The story so far", "Score 1> score"]);
    assert_shows(&home.pipe(&[], "resume\nscore\n").ok(), &["Score 2> score"]);
    assert_shows(&home.pipe(&[], "load\nearly\nscore\n").ok(), &["Which save?", "Score 1> score"]);
    assert_shows(&home.pipe(&[], "new\nparlour\n\n\nscore\n").ok(), &["Score 0> score"]);
}

#[test]
fn every_save_can_be_reached() {
    let home = parlour();
    home.pipe(PLAY, (1..=14).map(|number| format!("score\nsave s{number:02}\n")).collect::<String>()).ok();
    assert_shows(&home.pipe(&[], "load\n13\ns01\nscore\n").ok(), &["13  Older saves", "Score 1> score"]);
}

#[test]
fn a_damaged_save_gives_its_message_and_a_way_on() {
    let home = parlour();
    let damaged = home.write("data/saves/torn.json", "{\"sporran_save\": 1, ");
    let output = home.pipe(&[], "load\ntorn\nnew\nparlour\n\n\n");
    assert_shows(&output.stderr, &["torn.json cannot be opened", "damaged"]);
    assert_shows(&output.ok(), &["torn: cannot be opened", "Good evening"]);
    assert_eq!(std::fs::read_to_string(damaged).unwrap(), "{\"sporran_save\": 1, ");
}

#[test]
fn a_broken_mod_gives_its_message_and_a_way_on() {
    let home = parlour();
    home.write("mods/broken.lua", "this is not Lua");
    let output = home.pipe(&[], "\n2\n");
    assert_shows(&output.stderr, &["broken.lua:1", "broken.lua:1"]);
    assert_shows(&output.ok(), &["Go on without mods", "Which game?", "Drowword"]);
}

#[test]
fn an_opening_advises_nothing_that_its_question_would_refuse() {
    let output = parlour().pipe(&[], "orcstabber\nWat\nguard\nfather\nleave\nagain\nNob\n1\n1\n");
    assert_eq!(output.stderr, "");
    let shown = output.ok();
    assert_shows(
        &shown,
        &["`/help`", "has a vacancy", "Wat the Guard is", "A new game begins.", "Nob the Farmer is"],
    );
    assert!(!shown.contains("`join"), "{shown}");
}

#[test]
fn the_opening_command_may_still_be_typed_in_full() {
    let shown = parlour().pipe(&[], "orcstabber\n/sheet\njoin Wat guard father\n").ok();
    assert_shows(&shown, &["Wat the Guard is oiled"]);
}

#[cfg(feature = "serve")]
#[test]
fn hosting_is_offered_once_and_then_the_game_is_picked() {
    let transcript = crate::parlour().pipe(&[], "/friends\n").ok();
    let (first, second) = transcript.split_once("You will host.").unwrap();
    assert!(
        first.contains("their own phone")
            && second.contains("Which game?")
            && !second.contains("their own phone")
    );
}

#[test]
fn drowword_recommends_a_night_that_ends_and_opens_with_a_question_that_it_explains() {
    let shown = parlour().pipe(&[], "drowword\noff\n\nAsh\ncharmer\nsheet\n").ok();
    assert_shows(
        &shown,
        &["or 50 if nobody spells (default)", "What is your Drow called?", "50 tiles to dawn"],
    );
    assert!(!shown.contains("join Ash"));
}
