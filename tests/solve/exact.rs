//! Solutions, against independent calculations and published values.

use sporran::chance::Generator;

use super::*;

#[track_caller]
fn solved(home: &Home, flags: &str) -> Value {
    let solution = found(home, &format!("solve {flags} --games 20 --seed 1"));
    assert_eq!(solution["exact"], true, "{solution}");
    solution
}

#[test]
fn pig_matches_its_recurrence() {
    let solution = solved(&home(), "pig --goal won");
    assert_near(&solution["value"], pig_value(100, 10), 1e-12);
    assert_near(&solution["value"], 0.465443, 5e-7);
    assert_eq!((solution["states"].as_u64(), commands(&solution)), (Some(43_776), vec!["push"]));
    // The short rules beat the game's own bot, which wins 38%.
    assert!(
        (0.38..=0.4655).contains(&solution["strategy"]["value"].as_f64().unwrap()),
        "{}",
        solution["strategy"]
    );
}

/// Dubins and Savage: bold play is best against the odds, and timid play with them.
#[test]
fn red_and_black_has_cycles_and_a_numeric_argument() {
    let home = home();
    let bold = solved(&home, "stakes --set start=10 --set enough=40");
    assert_near(&bold["value"], 0.4 * 0.4, 1e-12);
    assert_eq!((commands(&bold)[0], commands(&bold).len()), ("bet 10", 10));
    let timid = solved(&home, "stakes --set start=5 --set enough=20 --set odds=6");
    let ratio: f64 = 0.4 / 0.6;
    assert_near(&timid["value"], (1.0 - ratio.powi(5)) / (1.0 - ratio.powi(20)), 1e-12);
    assert_eq!(timid["strategy"]["advice"][0]["rules"], json!([{ "when": [], "command": "bet 1" }]));
    // With a fair coin all stakes tie, and the highest ends soonest.
    let fair = solved(&home, "stakes --set start=10 --set enough=20 --set odds=5");
    assert_near(&fair["value"], 0.5, 1e-12);
    assert_eq!(commands(&fair)[0], "bet 10");
}

#[test]
fn questions_inside_a_move_are_decisions() {
    let home = home();
    let solution = solved(&home, "thrice --goal prize");
    assert_near(&solution["value"], 14.0 / 3.0, 1e-12);
    assert_near(&solved(&home, "thrice --goal prize --least")["value"], 7.0 - 14.0 / 3.0, 1e-12);
    let rules = |at: usize| &solution["strategy"]["advice"][at]["rules"];
    assert_eq!(rules(0)[0], json!({ "when": ["the roll is 4 or less"], "command": "yes" }));
    assert_eq!(rules(1)[1], json!({ "when": ["the roll is 4 or more"], "command": "no" }));
    assert_near(&solution["strategy"]["value"], 14.0 / 3.0, 1e-12);
}

#[test]
fn a_bag_is_drawn_from_without_putting_back() {
    let home = home();
    assert_near(&solved(&home, "cards --goal purse --set each=2")["value"], 2.0 / 3.0, 1e-12);
    assert_near(
        &solved(&home, "cards --goal purse")["value"],
        41_984_711_742_427.0 / 15_997_372_030_584.0,
        1e-12,
    );
}

#[test]
fn a_rule_may_read_the_count_of_moves() {
    let by_formula = 0.3 * (3..10).map(|passed| 1.0 / f64::from(passed)).sum::<f64>();
    assert_near(&solved(&home(), "hiring")["value"], by_formula, 1e-12);
}

/// Althoen, King and Schilling found 39.2 spins.
#[test]
fn the_fewest_moves_can_be_the_goal() {
    let home = home();
    assert_near(&solved(&home, "ladders --goal moves --least")["value"], 39.2251, 1e-4);
    assert_near(&solved(&home, "ladders --goal moves")["value"], 39.2251, 1e-4);
    assert!(run(&home, "solve dither --goal moves").refused().contains("no highest value"));
}

#[test]
fn endless_play_is_worst_and_a_tie_ends_soonest() {
    let home = home();
    for (goal, value, endless) in
        [("won", 0.25, 0.0), ("won --least", 0.25, 1.0), ("score", -7.5, -9.0), ("score --least", -7.5, -6.0)]
    {
        let solution = solved(&home, &format!("dither --goal {goal}"));
        assert_near(&solution["value"], value, 1e-12);
        assert_eq!(commands(&solution), ["throw", "wait", "pace", "trap"], "{goal}");
        assert_near(&solution["choices"][3]["value"], endless, 1e-12);
    }
}

#[test]
fn the_games_bot_makes_characters_and_answers_free_text() {
    let solution = solved(&home(), "gate");
    assert_near(&solution["value"], 2.0 + 2.0 * 20.0, 1e-12);
    assert_eq!(commands(&solution), ["Bo knock", "Al knock"]);
    assert_near(&solution["baselines"]["first"]["value"], 22.0, 1e-12);
}

#[test]
fn what_a_player_could_not_see_is_owned_up_to() {
    let home = home();
    let stacked = found(&home, "solve stacked");
    assert_eq!((&stacked["exact"], &stacked["sees"]["shuffled"]), (&json!(false), &json!(true)));
    assert!(run(&home, "solve stacked").ok().contains("can see the order of a shuffled list"));
    assert_near(&solved(&home, "stacked --set keeps=off")["value"], 1.0 / 3.0, 1e-12);
    let secret = found(&home, "solve gate --set secret=on");
    assert_eq!((&secret["exact"], &secret["sees"]["secrets"]), (&json!(false), &json!(true)));
}

#[test]
fn a_goal_must_be_known_and_always_a_number() {
    let home = home();
    assert!(run(&home, "solve pig").refused().contains("an ending (lost, won) or a metric (moves)"));
    assert!(run(&home, "solve pig --goal wan").refused().contains("Did you mean \"won\"?"));
    assert!(run(&home, "solve dither --goal sometimes").refused().contains("can be nil"));
    assert!(run(&home, "solve orcstabber --goal living").refused().contains("can be nil"));
    home.write("typo.lua", "sporran.game({ id = 'typo', goal = 'fame' })");
    assert!(run(&home, "solve typo.lua").refused().contains("`goal` names \"fame\""));
}

#[test]
fn a_game_that_is_too_large_is_searched() {
    let home = home();
    let output = run(&home, "solve pig --goal won --memory 1 --effort 0.02 --games 4 --seed 1 --json");
    assert!(output.stderr.contains("too large to solve"), "{}", output.stderr);
    let bound = output.json_lines().remove(0);
    assert_eq!(
        (&bound["exact"], &bound["games"], commands(&bound)),
        (&json!(false), &json!(4), vec!["push"])
    );
    assert!(bound["interval"][0].as_f64() < bound["interval"][1].as_f64());
}

/// Random games with cycles and dead ends, against plain value iteration.
#[test]
fn random_games_match_value_iteration() {
    const ROOMS: usize = 7;
    let mut generator = Generator::new(15);
    for _ in 0..12 {
        // By room, door and face of a d3. The two rooms past the last are the endings.
        let mut door = || [(); 3].map(|()| generator.pick(ROOMS as u64 + 2) as usize);
        let doors: Vec<[[usize; 3]; 2]> = (0..ROOMS).map(|_| [door(), door()]).collect();
        let mut values = [vec![0.0; ROOMS], vec![1.0, 0.0]].concat();
        for room in (0..20_000).flat_map(|_| 0..ROOMS) {
            let chances = doors[room].map(|faces| faces.map(|to| values[to]).iter().sum::<f64>() / 3.0);
            values[room] = chances[0].max(chances[1]);
        }
        let (home, doors) = (Home::new(), format!("{doors:?}").replace('[', "{").replace(']', "}"));
        let source = format!(
            "local game, DOORS = sporran.game({{ id = 'maze' }}), {doors}
             game:state({{ room = 0 }}) game:ending({{ id = 'won' }}) game:ending({{ id = 'lost' }})
             game:move({{ id = 'go', run = function(state)
               state.room = DOORS[state.room + 1][ask({{ id = 'door', kind = 'number', min = 1, max = 2 }})][roll('d3')]
               if state.room >= {ROOMS} then finish(state.room == {ROOMS} and 'won' or 'lost') end
             end }})"
        );
        home.write("mods/maze.lua", source);
        assert_near(
            &play(&home, "maze", &["hint won"])[0]["events"][0]["choices"][0]["value"],
            values[0],
            1e-9,
        );
    }
}

#[test]
fn the_strategy_is_drawn_in_the_terminal_and_on_the_page() {
    let home = home();
    let text = run(&home, "solve pig --goal won --set points=30 --set turns=3 --seed 1 --html pig.html").ok();
    for part in ["Solved exactly", "If ", "p = push", "points above random"] {
        assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(part), "{part}\n{text}");
    }
    let page = std::fs::read_to_string(home.path().join("pig.html")).unwrap();
    assert!(page.contains("<table class=\"choices\">") && page.contains("title=\"hold\""));
}
