//! A slip in a mod's test fails that test, and says what to write.

use crate::home_with;

#[test]
fn a_slip_in_a_test_never_passes() {
    let slips = [
        ("game.send('nonsense')", "Write a colon before send"),
        ("game.refused('dig', 'nonsense')", "Write a colon before refused"),
        ("game.get('state.depth')", "Write a colon before get"),
        ("expect(1 == 1)", "`expect` takes two values"),
        ("expect(game.ending)", "`expect` takes two values"),
        ("expect_text(game.text)", "`expect_text` takes two values"),
        ("expect(game.state.depth, 0)", "game:get(\"state."),
        ("game:get('pack.rope')", "write `state.pack`"),
    ];
    let test = |code: &str| format!("test('it', function() local game = play('cave') {code} end)\n");
    let home = home_with("");
    let tests: String = slips.iter().map(|(code, _)| test(code)).collect();
    home.write("mods/mine_test.lua", test("expect(game:send('dig').ending, nil)") + &tests);
    let said = home.run(&["test", "mods/mine.lua"]).stdout;
    assert!(said.ends_with(&format!("1 passed, {} failed\n", slips.len())), "{said}");
    for ((_, advice), failure) in slips.iter().zip(said.split("FAIL").skip(1)) {
        assert!(failure.contains(advice), "{failure}");
    }
}

#[test]
fn a_mod_is_not_taken_for_a_test_by_its_name_or_its_place() {
    let home = crate::Home::new();
    for name in ["tests", "test", "spec"] {
        home.run(&["new", "game", name]).ok();
        home.run(&["test", &format!("mods/{name}.lua")]).ok();
    }
    let said = home.run(&["test", "mods"]).ok();
    std::fs::create_dir(home.path().join("tests")).unwrap();
    std::fs::rename(home.path().join("mods"), home.path().join("tests/mods")).unwrap();
    assert_eq!(home.run(&["test", "tests/mods"]).ok().replace("tests/mods", "mods"), said);
}
