//! A stream that fails once a limit is reached, and so stops any writer.

use crate::model::{Error, Limit};
use crate::solve::Settings;
use std::io::{self, Write};

const BYTES_BETWEEN_POLLS: usize = 1 << 16;

pub struct Limited<'a, W> {
    out: W,
    settings: &'a Settings,
    since_poll: usize,
    stopped: Option<Limit>,
}

impl<'a, W: Write> Limited<'a, W> {
    /// Lets `fill` write to `out`. If a limit makes that fail, the limit is the error.
    pub fn fill(
        out: W,
        settings: &'a Settings,
        fill: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut limited = Self { out, settings, since_poll: 0, stopped: None };
        let filled = fill(&mut limited);
        limited.stopped.map_or(filled, |limit| Err(Error::stopped(limit)))
    }

    #[inline]
    fn admit(&mut self, bytes: usize) -> io::Result<()> {
        if self.since_poll >= BYTES_BETWEEN_POLLS {
            self.stopped = self.settings.limit();
            self.stopped.map_or(Ok(()), |limit| Err(io::Error::other(limit.to_string())))?;
            self.since_poll = 0;
        }
        self.since_poll += bytes;
        Ok(())
    }
}

impl<W: Write> Write for Limited<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.admit(bytes.len())?;
        self.out.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.admit(bytes.len())?;
        self.out.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
