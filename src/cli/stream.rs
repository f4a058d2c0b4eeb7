//! Standard output for a long listing: buffered, yet never far behind a slow search.

use crate::exit::{self, Exit};
use crate::output::{self, Buffer};
use crate::{backstop, progress};
use std::io::{self, Write};
use std::time::Duration;

/// A failure to write ends the process, since nobody is left to search for.
pub struct Stream(Buffer);

impl Stream {
    const BUFFER: usize = 1 << 16;
    /// A pipe takes this much whole or not at all, so a limit that ends a blocked write leaves no half line.
    const TIMED_BUFFER: usize = 1 << 12;
    const LONGEST_WAIT: Duration = Duration::from_millis(50);

    pub fn new() -> Self {
        let buffer =
            Buffer::with_capacity(if backstop::is_timed() { Self::TIMED_BUFFER } else { Self::BUFFER });
        let watched = buffer.watch();
        // Without this thread the lines still arrive, only later.
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(buffer) = watched() {
                Self(buffer).flush();
                std::thread::sleep(Self::LONGEST_WAIT);
            }
        });
        Self(buffer)
    }

    pub fn write(&self, text: &str) {
        output::make_way();
        self.0.attempt(|out| out.write_all(text.as_bytes()), end);
    }

    pub fn flush(&self) {
        self.0.attempt(Write::flush, end);
    }
}

fn end(error: io::Error) {
    backstop::stand_down();
    let code =
        output::unless_pipe_closed(error).map_or_else(|error| exit::report(&error), |()| Exit::Finished);
    progress::hide();
    tenfold::remove_temporaries();
    std::process::exit(code as i32);
}
