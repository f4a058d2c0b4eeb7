//! The numbers of a proof, on their way to a file.

use num_bigint::BigUint;
use std::io::{self, Seek, SeekFrom, Write};

const BUFFER: usize = 1 << 16;
/// The bytes of the longest number.
const BLANK: usize = 18;

/// Adds a number in LEB128: seven bits to a byte, the lowest first, with the top bit set on all but the last.
#[inline(always)]
pub(crate) fn push_number(bytes: &mut Vec<u8>, mut number: u128) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

pub(crate) trait Destination: Write + Seek {}

impl<T: Write + Seek> Destination for T {}

/// Writes a proof. The first failure is kept for [`Self::finish`], and nothing is written after it.
pub(crate) struct ProofWriter<'a> {
    destination: &'a mut dyn Destination,
    buffer: Vec<u8>,
    /// The bytes that come before the buffer.
    written: u64,
    failure: Option<io::Error>,
}

impl<'a> ProofWriter<'a> {
    pub fn new(destination: &'a mut dyn Destination) -> Self {
        Self { destination, buffer: Vec::new(), written: 0, failure: None }
    }

    pub fn number(&mut self, number: usize) {
        self.wide(number as u128);
    }

    pub fn wide(&mut self, number: u128) {
        push_number(&mut self.buffer, number);
        self.drain_if_full();
    }

    /// Numbers 0, -1, 1, -2 and so on are written as 0, 1, 2, 3.
    pub fn signed(&mut self, number: i128) {
        self.wide(zigzag(number));
    }

    /// Its length in bytes, then those bytes from the lowest.
    pub fn big(&mut self, number: &BigUint) {
        let bytes = number.to_bytes_le();
        self.number(bytes.len());
        self.bytes(&bytes);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
        self.drain_if_full();
    }

    pub fn position(&self) -> u64 {
        self.written + self.buffer.len() as u64
    }

    /// Leaves room for a number that is not known yet, and gives its position.
    pub fn blank(&mut self) -> u64 {
        self.bytes(&[0; BLANK]);
        self.position() - BLANK as u64
    }

    pub fn fill(&mut self, position: u64, number: u128) {
        let digit =
            |index: usize| (number >> (7 * index)) as u8 & 0x7f | if index + 1 < BLANK { 0x80 } else { 0 };
        let bytes: [u8; BLANK] = std::array::from_fn(digit);
        let Some(offset) = position.checked_sub(self.written) else {
            let end = self.written;
            return self.attempt(|destination, _| {
                destination.seek(SeekFrom::Start(position))?;
                destination.write_all(&bytes)?;
                destination.seek(SeekFrom::Start(end)).map(drop)
            });
        };
        self.buffer[offset as usize..][..BLANK].copy_from_slice(&bytes);
    }

    /// Takes back everything after an earlier position.
    pub fn rewind(&mut self, position: u64) {
        self.buffer.truncate(position.saturating_sub(self.written) as usize);
        if position < self.written {
            self.written = position;
            self.attempt(|destination, _| destination.seek(SeekFrom::Start(position)).map(drop));
        }
    }

    /// Whether going on is pointless, since [`Self::finish`] will fail.
    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// The length of the proof. After a rewind the destination may be longer.
    pub fn finish(mut self) -> io::Result<u64> {
        self.drain();
        self.attempt(|destination, _| destination.flush());
        self.failure.map_or(Ok(self.written), Err)
    }

    fn drain_if_full(&mut self) {
        if self.buffer.len() >= BUFFER {
            self.drain();
        }
    }

    fn drain(&mut self) {
        self.attempt(|destination, buffer| destination.write_all(buffer));
        self.written += self.buffer.len() as u64;
        self.buffer.clear();
    }

    fn attempt(&mut self, action: impl FnOnce(&mut dyn Destination, &[u8]) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = action(self.destination, &self.buffer).err();
        }
    }
}

/// The number that stands for a signed one.
pub(super) fn zigzag(number: i128) -> u128 {
    ((number << 1) ^ (number >> 127)) as u128
}
