//! Raw mode, and the promise to leave it however the program ends.

use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::{execute, terminal};

use crate::system::signals;

static MARKS_PASTES: AtomicBool = AtomicBool::new(false);
static IS_MID_LINE: AtomicBool = AtomicBool::new(false);

/// The terminal is raw for as long as this lives.
pub(super) struct Terminal(());

impl Terminal {
    /// Raw mode in which pasted text can be told from keys.
    pub fn for_keys() -> io::Result<Self> {
        let terminal = Self::without_echo()?;
        MARKS_PASTES.store(true, Ordering::SeqCst);
        // Old Windows consoles lack this, and play on without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(terminal)
    }

    /// Raw mode that writes no codes.
    pub fn without_echo() -> io::Result<Self> {
        static GUARDS: Once = Once::new();
        GUARDS.call_once(|| {
            signals::before_exit(restore);
            let report_panic = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report_panic(info);
            }));
            let _ = thread::Builder::new().spawn(exit_when_terminal_goes);
        });
        terminal::enable_raw_mode()?;
        Ok(Self(()))
    }

    /// Notes whether the cursor rests after a prompt, so that the shell's starts on a new line.
    pub fn set_mid_line(&self, is_mid_line: bool) {
        IS_MID_LINE.store(is_mid_line, Ordering::SeqCst);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored: after a hang-up there is no terminal left to restore.
fn restore() {
    let _ = terminal::disable_raw_mode();
    let mut stdout = io::stdout();
    if IS_MID_LINE.swap(false, Ordering::SeqCst) {
        let _ = writeln!(stdout);
    }
    if MARKS_PASTES.swap(false, Ordering::SeqCst) {
        let _ = execute!(stdout, DisableBracketedPaste);
    }
}

/// crossterm spins for ever on a closed terminal, and not every process gets the hang-up signal.
fn exit_when_terminal_goes() {
    while io::stdin().is_terminal() || signals::is_delayed() {
        thread::sleep(Duration::from_millis(500));
    }
    std::process::exit(0);
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    const NAME: &str = "console::terminal::tests::a_panic_restores_the_terminal";
    const IS_CHILD: &str = "WORDPLAY_TEST_PANIC";

    /// No input makes the program panic, so the test runs itself on a terminal, and does so there.
    #[test]
    fn a_panic_restores_the_terminal() {
        if std::env::var_os(IS_CHILD).is_some() {
            // A release build aborts without dropping anything.
            std::mem::forget(Terminal::for_keys().unwrap());
            panic!("on purpose");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let before = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["--exact", NAME, "--nocapture"]);
        command.env(IS_CHILD, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut written = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut written).unwrap();

        assert!(!child.wait().unwrap().success());
        assert_eq!(pty.master.get_termios().unwrap(), before);
        let paste_marks_off = written.find("\x1b[?2004l").unwrap();
        assert!(paste_marks_off < written.find("on purpose").unwrap());
    }
}
