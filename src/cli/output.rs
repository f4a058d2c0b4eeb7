//! Standard output and error, without the panics of `println!`.

use crate::progress;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};
use tenfold::report::{self, Claims};
use tenfold::{Error, Ink};

static HAS_PRINTED: AtomicBool = AtomicBool::new(false);
static IS_PRINTING: AtomicBool = AtomicBool::new(false);
static IS_STREAMING: AtomicBool = AtomicBool::new(false);
/// The buffer of the latest listing.
static BUFFER: Mutex<Weak<Mutex<BufWriter<Stdout>>>> = Mutex::new(Weak::new());

/// Prints a result and a newline. If the reader has gone, the command still ends with its own code.
pub fn print(result: impl Display) -> Result<(), Error> {
    progress::hide();
    let mut out = io::stdout().lock();
    HAS_PRINTED.store(true, Relaxed);
    IS_PRINTING.store(true, Relaxed);
    let written = writeln!(out, "{result}").and_then(|()| out.flush());
    IS_PRINTING.store(false, Relaxed);
    written.or_else(unless_pipe_closed)
}

pub fn print_json(report: &impl Serialize) -> Result<(), Error> {
    print(report::to_json(report))
}

/// Prints the claims below a result.
pub fn print_claims(claims: &Claims) -> Result<(), Error> {
    claims.lines().try_for_each(print)
}

/// For output that scripts read as data: the claims go to standard error, and only if that is a terminal.
pub fn tell_terminal(claims: &Claims) {
    if io::stderr().is_terminal() {
        claims.lines().for_each(note);
    }
}

pub fn has_printed() -> bool {
    HAS_PRINTED.load(Relaxed)
}

/// Whether [`print`] is at work, or waiting for its reader.
pub fn is_printing() -> bool {
    IS_PRINTING.load(Relaxed)
}

/// The same for a [`Buffer`].
pub fn is_streaming() -> bool {
    IS_STREAMING.load(Relaxed)
}

/// Writes what a [`Buffer`] still holds, and a last line. No other thread can write to standard output afterwards.
pub fn close_with(last_line: impl FnOnce() -> Option<String>) {
    let buffer = BUFFER.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
    let mut held = buffer.as_ref().map(|buffer| buffer.lock().unwrap_or_else(PoisonError::into_inner));
    // The exit code already tells of a stop, so failures go unreported.
    let _ = held.as_mut().map(|held| held.flush());
    let mut out = io::stdout().lock();
    let _ = out.write_all(last_line().unwrap_or_default().as_bytes()).and_then(|()| out.flush());
    std::mem::forget((held, out));
}

/// Prints a line on standard error.
pub fn note(line: impl Display) {
    progress::hide();
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}");
}

/// Clears the progress bar, if it is in the way of standard output.
pub fn make_way() {
    static IS_TERMINAL: LazyLock<bool> = LazyLock::new(|| io::stdout().is_terminal());
    if *IS_TERMINAL {
        progress::hide();
    }
}

/// The ink for standard output.
pub fn ink() -> Ink {
    ink_on(&io::stdout())
}

/// The ink for standard error.
pub fn ink_for_notes() -> Ink {
    ink_on(&io::stderr())
}

/// Colour is for terminals whose users have not declined it.
fn ink_on(stream: &impl IsTerminal) -> Ink {
    let term = std::env::var_os("TERM");
    let declined = anstyle_query::no_color() || term.as_ref().is_some_and(|name| name == "dumb");
    // A Windows console shows the codes themselves until it is told otherwise, and an old one cannot be told.
    let is_understood = || anstyle_query::windows::enable_ansi_colors().unwrap_or(true) || term.is_some();
    if stream.is_terminal() && !declined && is_understood() { Ink::Colour } else { Ink::Plain }
}

pub fn unless_pipe_closed(error: io::Error) -> Result<(), Error> {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Ok(());
    }
    Err(Error::input(format!("cannot write the output: {}", error.kind()), "check where it is redirected to"))
}

/// What a listing has yet to write. A stop can reach it, through [`close_with`].
pub struct Buffer(Arc<Mutex<BufWriter<Stdout>>>);

impl Buffer {
    pub fn with_capacity(bytes: usize) -> Self {
        let buffer = Arc::new(Mutex::new(BufWriter::with_capacity(bytes, io::stdout())));
        *BUFFER.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(&buffer);
        Self(buffer)
    }

    /// Gives the buffer back for as long as someone holds it.
    pub fn watch(&self) -> impl Fn() -> Option<Self> + use<> {
        let watched = Arc::downgrade(&self.0);
        move || watched.upgrade().map(Self)
    }

    /// The lock is held while `failed` runs, so that only one thread reports.
    pub fn attempt(
        &self,
        action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>,
        failed: fn(io::Error),
    ) {
        let mut out = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        IS_STREAMING.store(true, Relaxed);
        let written = action(&mut out);
        IS_STREAMING.store(false, Relaxed);
        written.unwrap_or_else(failed);
    }
}
