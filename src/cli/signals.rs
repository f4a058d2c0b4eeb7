//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use tenfold::Monitor;

static IS_READING: AtomicBool = AtomicBool::new(false);

/// Has a signal interrupt the monitor.
pub fn catch(monitor: &'static Monitor) {
    // If no handler can be set, a signal ends the process in the usual way.
    keeping_nohup(|| _ = ctrlc::set_handler(|| monitor.interrupt()));
}

/// `nohup` has the process ignore SIGHUP, which setting a handler would undo.
#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library cannot tell whether a signal is ignored")]
fn keeping_nohup(set_handler: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    set_handler();
    if was_ignored {
        ignore();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(set_handler: impl FnOnce()) {
    set_handler();
}

/// Runs `read`, during which a signal has no search to wait for.
pub fn while_reading<T>(read: impl FnOnce() -> T) -> T {
    let was_reading = IS_READING.swap(true, Relaxed);
    let result = read();
    IS_READING.store(was_reading, Relaxed);
    result
}

pub fn is_reading() -> bool {
    IS_READING.load(Relaxed)
}
