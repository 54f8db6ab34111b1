//! Any save and log are refused and left as they were, or open, take commands, and open again.
#![no_main]

use std::rc::Rc;

use sporran::session::{Config, MemoryStore, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A form feed parts the save from its log.
    let (save, log) = bytes.split_at(bytes.iter().position(|byte| *byte == 0x0c).unwrap_or(bytes.len()));
    let store = Rc::new(MemoryStore::holding("game.json", save.into(), log.into()));
    let Ok((mut session, _)) = Session::open_in(Config::default(), store.clone()) else {
        return assert_eq!(store.save(), save);
    };
    for line in ["/recap", "/log all", "/gm reroll", "/undo", "/undo", "/undo", "/redo", "/auto"] {
        session.send(line);
    }
    drop(session.markdown());
    Session::open_in(Config::default(), store).unwrap();
});
