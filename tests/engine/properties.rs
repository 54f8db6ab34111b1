use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sporran::session::{Config, Reply, Session};

use crate::client::{Client, PLAIN};
use crate::common::Home;

fn open(seed: u64) -> (Session, Reply) {
    let settings =
        [("narrator", "off"), ("six_tiles", "on")].map(|(id, value)| (id.into(), value.into())).into();
    let (mut session, _) =
        Session::open(Config { seed: Some(seed), settings, ..Config::new("drowword") }).unwrap();
    session.send("join Bo charmer");
    let reply = session.send("join Ash stealer");
    (session, reply)
}

fn lines() -> impl Strategy<Value = Vec<&'static str>> {
    let choices = vec![
        "steal",
        "bo charm",
        "mischief",
        "vanish",
        "/skip",
        "6",
        "tone",
        "rite",
        "yes",
        "no",
        "/timeout",
        "stael",
        "nightfall",
    ];
    prop::collection::vec(prop::sample::select(choices), 1..60)
}

fn scene(reply: &Reply) -> String {
    format!("{} {:?} {:?}", reply.view, reply.question, reply.ending)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn tiles_are_conserved(seed: u64, lines in lines()) {
        let (mut session, _) = open(seed);
        let all = "local ids = state.bag:ids('undiscarded') for _, id in ipairs(state.bag:ids('discarded')) do ids[#ids + 1] = id end \
                   table.sort(ids) return table.concat(ids)";
        let full = session.evaluate(all).unwrap();
        prop_assert_eq!(full.as_str().unwrap().len(), 100);
        for line in lines {
            let reply = session.send(line);
            prop_assert_eq!(&session.evaluate(all).unwrap(), &full);
            if reply.question.is_none() {
                prop_assert_eq!(session.evaluate("#state.bag").unwrap(), reply.view["bag"].as_str().unwrap().len());
            }
        }
    }

    #[test]
    fn undo_restores_everything_and_redo_puts_it_back(seed: u64, lines in lines()) {
        let (mut session, mut last) = open(seed);
        let (mut before, mut first_run) = (Vec::new(), Vec::new());
        for line in &lines {
            let reply = session.send(line);
            if reply.ok && last.question.is_none() {
                before.push(scene(&last));
            }
            first_run.push(serde_json::to_string(&reply).unwrap());
            last = reply;
        }
        for expected in before.iter().rev() {
            prop_assert_eq!(&scene(&session.send("/undo")), expected);
        }
        let redone = before.iter().map(|_| scene(&session.send("/redo"))).collect::<Vec<_>>();
        prop_assert!(redone.last().is_none_or(|redone| *redone == scene(&last)));
        before.iter().for_each(|_| drop(session.send("/undo")));
        let second_run: Vec<_> = lines.iter().map(|line| serde_json::to_string(&session.send(line)).unwrap()).collect();
        prop_assert_eq!(first_run, second_run);
    }

    #[test]
    fn a_game_resumed_in_another_process_goes_on_as_an_unbroken_one(lines in lines(), cut in 0usize..60) {
        let home = Home::new();
        let saved = [&PLAIN[..], &["--save", "night.json"]].concat();
        let (mut unbroken, mut broken) = (Client::drow(&home, &[]), Client::drow(&home, &saved[3..]));
        for (at, line) in lines.iter().chain(&["/undo", "/undo", "/redo", "/log", "/recap"]).enumerate() {
            if at == cut % lines.len() {
                drop(broken);
                broken = Client::start(&home, &saved);
                prop_assert_eq!(&broken.last["question"], &unbroken.last["question"]);
            }
            prop_assert_eq!(broken.send(line), unbroken.send(line));
        }
    }

    #[test]
    fn no_typed_line_breaks_the_engine(lines in prop::collection::vec(typed_line(), 150)) {
        let (mut session, mut last) = open(1);
        for line in lines {
            let reply = session.send(&line);
            if let Some(error) = &reply.error {
                prop_assert!(error.code != "script_error", "{line:?}: {error}");
                prop_assert_eq!(scene(&reply), scene(&last));
            }
            session.complete(&line);
            last = reply;
        }
    }
}

fn typed_line() -> impl Strategy<Value = String> {
    let known = "/|/undo|/skip|gm|gm set|gm bonus|gm force|gm remove|gm return|next|next tiles|next dice|help|rules|roll|table|log|join|\
                 steal|Ash|note|auto 2|odds 1d|holds.Ash.hold|drow.1.name|actor.type|options|moves|night|bag|\"|{}|%|%1|.|-1|0|\
                 99999999999999999999|1e308|nan|é|\u{0}|\u{1b}[2J|İ|?|stealer";
    let word = prop_oneof![4 => prop::sample::select(known.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => "\\PC{0,6}"];
    prop::collection::vec(word, 0..4).prop_map(|words| words.join(" "))
}
