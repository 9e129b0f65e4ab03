//! Ending cleanly on a signal. Each move is already on disk, so there is nothing to save.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::Stop;

type Cleanup = Box<dyn Fn() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());
/// True while there is nothing to clean up, so that Ctrl-C needs no thread.
static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));

/// Gives Ctrl-C its exit status. Should that fail, the default still ends the program.
pub(crate) fn install() {
    let status = Stop::Interrupted.status().into();
    let _ = flag::register_conditional_shutdown(SIGINT, status, EXIT_AT_ONCE.clone());
    // Past a file size limit, a write then fails with an error and does not kill the program.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Runs `cleanup` if a signal ends the program.
pub(crate) fn before_exit(cleanup: impl Fn() + Send + 'static) {
    let mut cleanups = CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner);
    if cleanups.is_empty() && watch().is_ok() {
        EXIT_AT_ONCE.store(false, std::sync::atomic::Ordering::SeqCst);
    }
    cleanups.push(Box::new(cleanup));
}

/// Cleans up, and ends the program as `signal` would have.
fn end(signal: i32) -> ! {
    for cleanup in CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        cleanup();
    }
    if signal != SIGINT {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    signal_hook::low_level::exit(128 + signal)
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT])?;
    // Under nohup the input is no terminal, and a hang-up must stay ignored.
    if std::io::IsTerminal::is_terminal(&std::io::stdin()) {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new()
        .spawn(move || signals.forever().next().map(|signal| end(signal)))?;
    Ok(())
}

/// Windows has no blocking wait for signals, so a flag is polled.
#[cfg(not(unix))]
fn watch() -> std::io::Result<()> {
    let interrupted = Arc::<AtomicBool>::default();
    flag::register(SIGINT, interrupted.clone())?;
    std::thread::Builder::new().spawn(move || {
        while !interrupted.load(std::sync::atomic::Ordering::SeqCst) {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        end(SIGINT)
    })?;
    Ok(())
}
