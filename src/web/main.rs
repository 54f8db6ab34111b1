//! The WebAssembly module of published games. `.ci/build-runtime` builds it.
//!
//! Each export reads so many bytes of standard input and writes to standard output, which `published/worker.js` provides.
//! So no pointer crosses over.

#![cfg_attr(target_family = "wasm", no_main)]

use std::cell::RefCell;
use std::io::{self, Read, Write};

use sporran::web::Worker;

thread_local! {
    static WORKER: RefCell<Result<Worker, String>> = const { RefCell::new(Err(String::new())) };
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    eprintln!("This runs only as WebAssembly, inside a published game.");
}

fn input(length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    io::stdin().read_exact(&mut bytes).expect("the Worker gives as much as it says");
    bytes
}

/// Takes the game's bundle.
#[unsafe(no_mangle)]
extern "C" fn install(length: usize) {
    WORKER.set(Worker::new(input(length).leak()));
}

/// Takes an order, and writes its outcome.
#[unsafe(no_mangle)]
extern "C" fn obey(length: usize) {
    let order = input(length);
    let outcome = WORKER.with_borrow_mut(|worker| match worker {
        Ok(worker) => worker.obey(&order),
        Err(error) => serde_json::json!({ "error": error }).to_string().into(),
    });
    io::stdout()
        .write_all(&outcome)
        .and_then(|()| io::stdout().flush())
        .expect("the Worker takes all output");
}
