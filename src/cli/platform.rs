//! All that differs between platforms: reading keys without waiting for a whole line.
//!
//! While a `Keyboard` lives, keys are not echoed and Ctrl-C is a key like any other. `Keyboard::next_byte`
//! gives what a Unix terminal would send, or `None` after a tenth of a second with no key.

#[cfg(unix)]
pub use unix::Keyboard;
#[cfg(windows)]
pub use windows::Keyboard;

/// Linux, macOS and the BSDs. The terminal times each read itself, since `poll` on macOS fails on terminals.
#[cfg(unix)]
mod unix {
    use std::io;
    use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
    use std::sync::{Arc, LazyLock};

    use rustix::io::Errno;
    use rustix::stdio::stdin;
    use rustix::termios::{LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::{flag, low_level};

    /// Holds back a signal that would end the process, until the terminal is as it was.
    struct Signals {
        are_fatal: Arc<AtomicBool>,
        held: Arc<AtomicUsize>,
    }

    static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
        let signals = Signals { are_fatal: Arc::new(true.into()), held: Arc::default() };
        for signal in [SIGHUP, SIGTERM] {
            // If this fails, the signal ends the process as it did before.
            let _ = flag::register_conditional_default(signal, signals.are_fatal.clone())
                .and_then(|_| flag::register_usize(signal, signals.held.clone(), signal as usize));
        }
        signals
    });

    pub struct Keyboard {
        original: Termios,
    }

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            let keyboard = Self { original: tcgetattr(stdin())? };
            let mut raw = keyboard.original.clone();
            raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG | LocalModes::IEXTEN;
            raw.special_codes[SpecialCodeIndex::VMIN] = 0;
            raw.special_codes[SpecialCodeIndex::VTIME] = 1;
            SIGNALS.are_fatal.store(false, Ordering::SeqCst);
            tcsetattr(stdin(), OptionalActions::Now, &raw)?;
            Ok(keyboard)
        }

        /// Takes one byte at a time, so that what follows a line is left for the next prompt.
        pub fn next_byte(&mut self) -> io::Result<Option<u8>> {
            if SIGNALS.held.load(Ordering::SeqCst) != 0 {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let mut byte = [0];
            match rustix::io::read(stdin(), &mut byte) {
                // A terminal that has gone away reads as nothing too, but has no settings.
                Ok(0) | Err(Errno::INTR) => Ok(tcgetattr(stdin()).map(|_| None)?),
                Ok(_) => Ok(Some(byte[0])),
                Err(error) => Err(error.into()),
            }
        }
    }

    impl Drop for Keyboard {
        fn drop(&mut self) {
            let _ = tcsetattr(stdin(), OptionalActions::Now, &self.original);
            SIGNALS.are_fatal.store(true, Ordering::SeqCst);
            if let signal @ 1.. = SIGNALS.held.load(Ordering::SeqCst) {
                let _ = low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::collections::VecDeque;
    use std::io;
    use std::time::Duration;

    use crossterm::event::{self, KeyCode, KeyModifiers};
    use crossterm::terminal;

    pub struct Keyboard {
        /// The rest of a character that takes several bytes.
        unread: VecDeque<u8>,
    }

    impl Keyboard {
        pub fn open() -> io::Result<Self> {
            terminal::enable_raw_mode().map(|()| Self { unread: VecDeque::new() })
        }

        pub fn next_byte(&mut self) -> io::Result<Option<u8>> {
            if self.unread.is_empty()
                && event::poll(Duration::from_millis(100))?
                && let Some(key) = event::read()?.as_key_press_event()
            {
                match key.code {
                    KeyCode::Char(letter) if key.modifiers == KeyModifiers::CONTROL => {
                        self.unread.push_back(letter as u8 & 0x1f);
                    }
                    KeyCode::Char(letter) => self.unread.extend(letter.to_string().bytes()),
                    KeyCode::Enter => self.unread.push_back(b'\n'),
                    KeyCode::Tab => self.unread.push_back(b'\t'),
                    KeyCode::Backspace => self.unread.push_back(0x7f),
                    _ => {}
                }
            }
            Ok(self.unread.pop_front())
        }
    }

    impl Drop for Keyboard {
        fn drop(&mut self) {
            let _ = terminal::disable_raw_mode();
        }
    }
}
