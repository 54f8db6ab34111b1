//! Any file is refused and left as it was, or opens and takes commands.
#![no_main]

use sporran::session::{Config, Session};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    std::fs::write(&path, bytes).unwrap();
    match Session::open(Config { save: Some(path.clone()), ..Config::default() }) {
        Ok((mut session, _)) => {
            for line in ["/sheet", "/undo", "/undo", "/redo", "/auto"] {
                session.send(line);
            }
        }
        Err(_) => assert_eq!(std::fs::read(&path).unwrap(), bytes),
    }
});
