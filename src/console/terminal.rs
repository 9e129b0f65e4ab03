//! Raw mode and the full screen, and the promise to leave them however the program ends or stops.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::cursor::{MoveTo, Show};
use crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use crossterm::execute;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};

use crate::system::signals;

/// What has been done to the terminal. A signal's thread undoes it, so it is shared.
#[derive(Clone, Copy)]
pub(super) struct Modes {
    is_raw: bool,
    marks_pastes: bool,
    pub is_full_screen: bool,
    /// Whether the cursor rests after a prompt, so that the shell's must start on a new line.
    pub is_mid_line: bool,
    /// Whether the shell has had the screen since the last drawing.
    pub was_suspended: bool,
}

const UNTOUCHED: Modes = Modes {
    is_raw: false,
    marks_pastes: false,
    is_full_screen: false,
    is_mid_line: false,
    was_suspended: false,
};

static MODES: Mutex<Modes> = Mutex::new(UNTOUCHED);

fn modes() -> MutexGuard<'static, Modes> {
    MODES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The terminal is raw for as long as this lives.
pub(super) struct Terminal(());

impl Terminal {
    /// Raw mode in which pasted text can be told from keys.
    pub fn for_keys() -> io::Result<Self> {
        Self::open(true)
    }

    /// Raw mode that writes no codes.
    pub fn without_echo() -> io::Result<Self> {
        Self::open(false)
    }

    fn open(marks_pastes: bool) -> io::Result<Self> {
        static GUARDS: Once = Once::new();
        GUARDS.call_once(|| {
            signals::before_exit(restore);
            let report_panic = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                restore();
                report_panic(info);
            }));
            let _ = thread::Builder::new().spawn(exit_when_terminal_goes);
            #[cfg(unix)]
            let _ = follow_job_control();
        });
        let mut modes = modes();
        let wanted = Modes { is_raw: true, marks_pastes, ..UNTOUCHED };
        wanted.enter()?;
        *modes = wanted;
        Ok(Self(()))
    }

    /// Reads or changes what is known of the screen, with no signal's thread in between.
    pub fn with_modes<T>(&self, work: impl FnOnce(&mut Modes) -> T) -> T {
        work(&mut modes())
    }

    pub fn set_full_screen(&self, is_full_screen: bool) -> io::Result<()> {
        let mut modes = modes();
        (modes.is_full_screen, modes.is_mid_line) = (is_full_screen, false);
        switch_screen(is_full_screen)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

impl Modes {
    fn enter(self) -> io::Result<()> {
        if self.is_raw {
            terminal::enable_raw_mode()?;
        }
        if self.marks_pastes {
            // Old Windows consoles lack this, and play on without it.
            let _ = execute!(io::stdout(), EnableBracketedPaste);
        }
        if self.is_full_screen { switch_screen(true) } else { Ok(()) }
    }

    /// Errors are ignored: after a hang-up there is no terminal left to restore.
    fn leave(self) {
        let _ = terminal::disable_raw_mode();
        if self.is_full_screen {
            let _ = switch_screen(false);
        } else if self.is_mid_line {
            let _ = writeln!(io::stdout());
        }
        if self.marks_pastes {
            let _ = execute!(io::stdout(), DisableBracketedPaste);
        }
    }
}

fn switch_screen(to_full: bool) -> io::Result<()> {
    if to_full {
        execute!(io::stdout(), EnterAlternateScreen, MoveTo(0, 0))
    } else {
        execute!(io::stdout(), LeaveAlternateScreen, Show)
    }
}

fn restore() {
    let mut modes = modes();
    std::mem::replace(&mut *modes, UNTOUCHED).leave();
}

/// Does what Ctrl-Z does outside raw mode. Without a shell to come back from, that is nothing.
pub(super) fn suspend() {
    #[cfg(unix)]
    {
        use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

        if getsid(None).is_ok_and(|session| session != getpgrp()) {
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }
}

/// Gives the terminal back before a stop, and takes it again after one.
#[cfg(unix)]
fn follow_job_control() -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGSTOP, SIGTSTP, SIGWINCH};
    use signal_hook::low_level::raise;

    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP, SIGCONT])?;
    let follow = move |signal| {
        let mut modes = modes();
        // After a SIGSTOP, which cannot be caught, this comes late but clears the way.
        modes.leave();
        if signal == SIGTSTP {
            let _ = raise(SIGSTOP);
        }
        (modes.is_mid_line, modes.was_suspended) = (false, true);
        let _ = modes.enter();
        // Whoever waits for a key takes this for a resize, and draws again.
        let _ = raise(SIGWINCH);
    };
    thread::Builder::new().spawn(move || {
        let mut has_stopped_itself = false;
        for signal in &mut signals {
            if !(signal == SIGCONT && has_stopped_itself) {
                follow(signal);
            }
            has_stopped_itself = signal == SIGTSTP;
        }
    })?;
    Ok(())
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
