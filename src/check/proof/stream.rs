//! The numbers of a proof, none of which is trusted, and the allowances of time and memory for checking it.

use crate::check::flaw::{Flaw, require};
use crate::model::{Error, Limit, Shard};
use num_bigint::BigUint;
use sha2::{Digest, Sha256};
use std::io::{self, BufReader, Bytes, Read};

/// The limits are looked at after this many small steps.
const WORK_BETWEEN_POLLS: usize = 1 << 20;

/// Why a check ended with no verdict.
pub enum Halt {
    Limit(Limit),
    Unreadable(io::Error),
    /// A matrix could not be built.
    Unbuilt(Error),
}

/// The steps that all the shards of a count have in common, while those are being read.
pub struct Division {
    pub shard: Shard,
    /// Of their bytes.
    pub hash: Sha256,
}

pub struct Stream<'a> {
    bytes: Bytes<BufReader<&'a mut dyn Read>>,
    /// The bytes read so far.
    pub position: u64,
    pub(super) memory_left: usize,
    pub(super) division: Option<Division>,
    work: usize,
    limit: &'a dyn Fn() -> Option<Limit>,
    /// If this is set, the flaw that ended the check says nothing about the proof.
    pub halt: Option<Halt>,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read, memory: usize, limit: &'a dyn Fn() -> Option<Limit>) -> Self {
        let bytes = BufReader::with_capacity(1 << 16, source).bytes();
        Self { bytes, position: 0, memory_left: memory, division: None, work: 0, limit, halt: None }
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8, Flaw> {
        let byte = self.next()?.ok_or_else(|| Flaw::new("the proof breaks off"))?;
        self.division.iter_mut().for_each(|division| division.hash.update([byte]));
        Ok(byte)
    }

    pub fn end(&mut self) -> Result<(), Flaw> {
        require!(self.next()?.is_none(), "more follows the end of the proof");
        Ok(())
    }

    /// A number in LEB128, of at most 126 bits.
    #[inline]
    pub fn number(&mut self) -> Result<u128, Flaw> {
        let mut number = 0;
        for shift in (0..126).step_by(7) {
            let byte = self.byte()?;
            number |= u128::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Flaw::new("a number is too long"))
    }

    #[inline]
    pub fn below(&mut self, bound: usize, what: &str) -> Result<usize, Flaw> {
        let number = self.number()?;
        require!(number < bound as u128, "{what} is {number}, but must be below {bound}");
        Ok(number as usize)
    }

    /// Numbers 0, 1, 2, 3 stand for 0, -1, 1, -2, and so on.
    pub fn signed(&mut self) -> Result<i128, Flaw> {
        self.number().map(from_zigzag)
    }

    /// 0 for none, or else one more than a signed number.
    pub fn optional(&mut self) -> Result<Option<i128>, Flaw> {
        Ok(self.number()?.checked_sub(1).map(from_zigzag))
    }

    /// Accepts a stated count that equals the one derived: its length in bytes, then those from the lowest.
    pub fn expect(&mut self, derived: &BigUint, what: &str) -> Result<(), Flaw> {
        let bytes = derived.to_bytes_le();
        let mut is_equal = self.number()? == bytes.len() as u128;
        for byte in bytes {
            is_equal = is_equal && self.byte()? == byte;
        }
        require!(is_equal, "the steps give {what} as {derived}, but the proof states another");
        Ok(())
    }

    /// Accounts for memory whose size the proof decides.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Flaw> {
        let Some(left) = self.memory_left.checked_sub(bytes) else {
            return Err(self.stop(Halt::Limit(Limit::Memory)));
        };
        self.memory_left = left;
        Ok(())
    }

    /// Runs a part of the check, and then takes back what it has reserved.
    pub fn scope<T>(&mut self, part: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.memory_left;
        let result = part(self);
        self.memory_left = left;
        result
    }

    /// Accounts for so many small steps, and now and then looks at the limits.
    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Flaw> {
        self.work += work;
        if self.work < WORK_BETWEEN_POLLS {
            return Ok(());
        }
        self.work = 0;
        (self.limit)().map_or(Ok(()), |limit| Err(self.stop(Halt::Limit(limit))))
    }

    #[inline]
    fn next(&mut self) -> Result<Option<u8>, Flaw> {
        self.position += 1;
        self.bytes.next().transpose().map_err(|error| self.stop(Halt::Unreadable(error)))
    }

    pub(super) fn stop(&mut self, halt: Halt) -> Flaw {
        self.halt = Some(halt);
        Flaw::new("the check was cut short")
    }
}

fn from_zigzag(number: u128) -> i128 {
    (number >> 1) as i128 ^ -((number & 1) as i128)
}
