//! No typed line makes a shipped game fail, and one that is refused changes nothing.
#![no_main]

use std::cell::RefCell;
use std::collections::BTreeMap;

use sporran::session::{Config, Session};

thread_local! {
    static GAMES: RefCell<[(Session, &'static str); 2]> = RefCell::new(
        [("drowword", "join Ash stealer"), ("orcstabber", "join Ash noble elf")]
            .map(|(game, join)| (Session::open(Config::new(game)).unwrap().0, join)),
    );
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    // `export` writes files, `lua` and `gm set` may break any rule, and the others are slow.
    if ["export", "lua", "set", "auto", "odds", "reload"]
        .iter()
        .any(|word| text.to_lowercase().contains(word))
    {
        return;
    }
    GAMES.with_borrow_mut(|games| {
        for (session, join) in games {
            session.restart(1, BTreeMap::new()).unwrap();
            let mut view = session.send(join).view;
            for line in text.lines().take(8) {
                let reply = session.send(line);
                if let Some(error) = &reply.error {
                    assert!(error.code != "script_error" && reply.view == view, "{line}: {error}");
                }
                view = reply.view;
            }
        }
    });
});
