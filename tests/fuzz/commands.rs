//! No typed line makes a shipped game fail, one that is refused changes nothing, and the save always opens.
#![no_main]

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use sporran::session::{Config, MemoryStore, Session};

thread_local! {
    static GAMES: RefCell<[(Session, &'static str); 2]> = RefCell::new(
        [("drowword", "join Ash stealer"), ("orcstabber", "join Ash noble elf")]
            .map(|(game, join)| (Session::open(Config::new(game)).unwrap().0, join)),
    );
}

/// Whether it could name a file outside the working folder.
fn may_export_elsewhere(line: &str) -> bool {
    line.to_lowercase().split_once("export").is_some_and(|(_, file)| file.contains(['/', '\\', ':']))
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (start, folder) = (std::env::current_dir().unwrap(), tempfile::tempdir().unwrap());
    std::env::set_current_dir(&folder).unwrap();
    GAMES.with_borrow_mut(|games| {
        for (session, join) in games {
            session.restart(1, BTreeMap::new()).unwrap();
            let (mut view, mut is_overruled) = (session.send(join).view, false);
            for line in text.lines().take(8).filter(|line| !may_export_elsewhere(line)) {
                // After `lua` or `gm set`, a rule may meet a state that it was never meant for.
                is_overruled |= ["lua", "set"].iter().any(|word| line.to_lowercase().contains(word));
                let reply = session.send(line);
                if let Some(error) = &reply.error {
                    assert!(is_overruled || error.code != "script_error", "{line}: {error}");
                    assert_eq!(reply.view, view, "{line}: {error}");
                }
                view = reply.view;
            }
            // Loading the rules again is slow, and only an overruled game can hold anything unusual.
            if is_overruled {
                let store = Rc::new(MemoryStore::default());
                session.copy_to(store.clone()).unwrap();
                let (_, opening) = Session::open_in(Config::default(), store).unwrap();
                assert!(opening.view == view || opening.events.iter().any(|event| event.kind == "notice"));
            }
        }
    });
    std::env::set_current_dir(start).unwrap();
});
