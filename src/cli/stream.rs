//! Standard output for a long listing: buffered, yet never far behind a slow search.

use crate::exit::{self, Exit};
use crate::output::{self, Buffer};
use crate::{backstop, progress};
use std::cell::RefCell;
use std::io::{self, Write};
use std::time::Duration;

/// A failure to write ends the process, since nobody is left to search for.
pub enum Stream {
    Live(Buffer),
    /// None once there has been too much to hold.
    Held(RefCell<Option<Held>>),
}

/// Output whose turn has not come.
#[derive(Default)]
pub struct Held {
    text: String,
    /// Each line for standard error, after so many bytes of the text.
    notes: Vec<(usize, String)>,
}

impl Stream {
    const BUFFER: usize = 1 << 16;
    /// A pipe takes this much whole or not at all, so a limit that ends a blocked write leaves no half line.
    const TIMED_BUFFER: usize = 1 << 12;
    const LONGEST_WAIT: Duration = Duration::from_millis(50);
    const MOST_HELD: usize = 1 << 18;

    pub fn new() -> Self {
        let buffer =
            Buffer::with_capacity(if backstop::is_timed() { Self::TIMED_BUFFER } else { Self::BUFFER });
        let watched = buffer.watch();
        // Without this thread the lines still arrive, only later.
        let _ = std::thread::Builder::new().spawn(move || {
            while let Some(buffer) = watched() {
                Self::Live(buffer).flush();
                std::thread::sleep(Self::LONGEST_WAIT);
            }
        });
        Self::Live(buffer)
    }

    /// One that prints nothing yet.
    pub fn held() -> Self {
        Self::Held(RefCell::new(Some(Held::default())))
    }

    pub fn into_held(self) -> Option<Held> {
        if let Self::Held(held) = self { held.into_inner() } else { None }
    }

    /// Prints what another has held.
    pub fn release(&self, Held { text, notes }: Held) {
        let mut written = 0;
        for (place, note) in notes {
            self.write(&text[std::mem::replace(&mut written, place)..place]);
            self.note(note);
        }
        self.write(&text[written..]);
    }

    pub fn write(&self, text: &str) {
        match self {
            Self::Live(buffer) => {
                output::make_way();
                buffer.attempt(|out| out.write_all(text.as_bytes()), end);
            }
            Self::Held(held) => {
                let mut held = held.borrow_mut();
                held.take_if(|held| held.text.len() + text.len() > Self::MOST_HELD);
                held.iter_mut().for_each(|held| held.text.push_str(text));
            }
        }
    }

    /// Prints a line on standard error, after the results so far.
    pub fn note(&self, line: String) {
        self.flush();
        match self {
            Self::Live(_) => output::note(line),
            Self::Held(held) => {
                _ = held.borrow_mut().as_mut().map(|held| held.notes.push((held.text.len(), line)))
            }
        }
    }

    pub fn flush(&self) {
        if let Self::Live(buffer) = self {
            buffer.attempt(Write::flush, end);
        }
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
