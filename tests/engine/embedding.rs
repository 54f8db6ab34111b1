use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sporran::chance::{Chance, Die};
use sporran::game::{CallError, HostObject};
use sporran::library::Library;
use sporran::session::{Config, Session};

use crate::client::{assert_has, write_toy};
use crate::common::Home;

#[derive(Serialize, Deserialize)]
struct Purse(i64);

impl HostObject for Purse {
    const NAME: &'static str = "purse";

    fn new(_: &[Value]) -> Result<Self, CallError> {
        Ok(Self(0))
    }

    fn call(&mut self, method: &str, _: &[Value], chance: &mut dyn Chance) -> Result<Value, CallError> {
        if method != "fill" {
            return Err(CallError::Mistake(format!("A purse cannot {method}.")));
        }
        let mut face = [0];
        chance.dice(Die::Sides(4), &mut face)?;
        self.0 += face[0];
        Ok(json!(self.0))
    }
}

#[test]
fn a_primitive_of_ones_own_gets_next_undo_odds_and_saves() {
    let home = Home::new();
    write_toy(&home, "game:on('start', function(s) s.purse = sporran.purse() s.same = s.purse end)
        game:move({ id = 'fill', run = function(s) s.n = s.same:fill() outcome(s.n > 3 and 'rich' or 'poor') end })
        game:move({ id = 'sing', run = function(s) s.purse:sing() end })");
    let open = |mut library: Library| {
        library.mod_folders.push(home.path().join("mods"));
        Session::open(Config { library, save: Some(home.path().join("s.json")), ..Config::new("toy") })
            .map(|opened| opened.0)
    };
    let mut session = open(Library::default().with_primitive::<Purse>()).unwrap();
    assert_eq!(session.send("odds fill").events[0].data["outcomes"]["rich"], "1/4");
    assert_has(session.send("sing").error.unwrap().message, &["toy.lua:4", "A purse cannot sing."]);
    for line in ["next dice 2 3", "fill", "fill", "undo"] {
        assert!(session.send(line).ok);
    }
    drop(session);
    assert_has(open(Library::default()).err().unwrap().message, &["purse"]);
    assert_eq!(open(Library::default().with_primitive::<Purse>()).unwrap().send("fill").view["n"], 5);
}
