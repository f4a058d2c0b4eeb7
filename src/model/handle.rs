//! Lets a builder know the items and colours that it handed out, without making them larger than 32 bits.
//!
//! A handle is an index, with the builder's serial number in the bits that the index leaves free. A cover stores
//! only bare indices.

use std::sync::atomic::{AtomicU32, Ordering};

/// Set in a handle, and clear in a bare index.
const IS_HANDLE: u32 = 1 << 31;
/// The low bits, which the index and the serial number share. The five above them give the index's width.
const SHARED_BITS: u32 = 26;

/// The serial number of a builder. A clone gets a new one, since what it adds is unknown to the original.
#[derive(Debug)]
pub struct Serial(u32);

impl Default for Serial {
    fn default() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Clone for Serial {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Serial {
    /// The handle of an index. One that leaves no room stays bare.
    pub fn handle(&self, index: u32) -> u32 {
        let width = u32::BITS - index.leading_zeros();
        if width > SHARED_BITS {
            return index;
        }
        IS_HANDLE | width << SHARED_BITS | low_bits(self.0 << width, SHARED_BITS) | index
    }
}

/// The index of a handle or of a bare index.
#[inline(always)]
pub fn index(value: u32) -> u32 {
    if is_bare(value) { value } else { index_of_handle(value) }
}

#[inline(always)]
pub fn is_bare(value: u32) -> bool {
    value & IS_HANDLE == 0
}

/// Kept out of the engines' loops, which meet only bare indices.
#[cold]
#[inline]
fn index_of_handle(handle: u32) -> u32 {
    low_bits(handle, (handle & !IS_HANDLE) >> SHARED_BITS)
}

fn low_bits(value: u32, width: u32) -> u32 {
    value & ((1 << width) - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_keeps_an_index_of_any_width() {
        for serial in [0, 1, 12_345, u32::MAX].map(Serial) {
            for position in (0..31).flat_map(|bit| [(1 << bit) - 1, 1 << bit]) {
                assert_eq!(index(serial.handle(position)), position, "{serial:?}");
            }
        }
    }
}
