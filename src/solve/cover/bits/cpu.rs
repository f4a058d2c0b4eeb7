//! What the kernel asks of a processor.

/// Fills a list up to a whole octet. It clashes with every option, and adds alike to every item's count.
pub const PADDING: u64 = !0;

/// One word of each of eight items: the unit in which the matrix is stored.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub struct Octet(pub [u64; 8]);

impl Octet {
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn words_mut(octets: &mut [Self]) -> &mut [u64] {
        // SAFETY: an octet is exactly eight words, with no padding and a stricter alignment.
        unsafe { std::slice::from_raw_parts_mut(octets.as_mut_ptr().cast(), octets.len() * 8) }
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn bytes_mut(octets: &mut [Self]) -> &mut [u8] {
        // SAFETY: as above, and any bytes make valid words.
        unsafe { std::slice::from_raw_parts_mut(octets.as_mut_ptr().cast(), octets.len() * 64) }
    }
}

/// Operations on eight 64-bit lanes. Holding a value is proof that the processor has the instructions.
///
/// Every method must inline into [`Self::run`], to inherit its target features.
pub trait Cpu: Copy {
    type Lanes: Copy;
    /// A mask, prepared for [`Self::extract`].
    type Sieve: Copy;

    fn load(self, octet: &Octet) -> Self::Lanes;
    fn store(self, lanes: Self::Lanes) -> Octet;
    fn splat(self, word: u64) -> Self::Lanes;
    fn and(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn or(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn add(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn sub(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn shift_up(self, a: Self::Lanes, bits: u32) -> Self::Lanes;
    fn shift_down(self, a: Self::Lanes, bits: u32) -> Self::Lanes;
    /// Moves a count to its place in a rank.
    #[inline(always)]
    fn raise(self, a: Self::Lanes) -> Self::Lanes {
        self.shift_up(a, 16)
    }
    /// Moves the high half of each lane to the low half: all ones for a small negative number.
    #[inline(always)]
    fn high_half(self, a: Self::Lanes) -> Self::Lanes {
        self.shift_down(a, 32)
    }
    /// The smaller low half in each lane. The high halves are left undefined.
    fn min_low(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    /// The smallest low half of all lanes.
    fn least_low(self, a: Self::Lanes) -> u32;
    /// Lanes that are zero exactly where `a` or `b` is, given that `a` is all ones or came from here.
    fn keep_zeros(self, a: Self::Lanes, b: Self::Lanes) -> Self::Lanes;
    fn has_zero(self, a: Self::Lanes) -> bool;
    /// For each of eight columns, how many of its options are in `set`.
    fn count(self, columns: &[Octet], set: &[u64]) -> Self::Lanes;

    /// A bit for each of the 64 bytes, in the order of memory, that has this value.
    fn bytes_equal(self, octet: &Octet, value: u8) -> u64;

    fn sieve(self, mask: u64) -> Self::Sieve;
    /// The bits of `word` under the mask, packed at the low end.
    fn extract(self, word: u64, sieve: &Self::Sieve) -> u64;

    /// The union of the words that share no bit with `option`.
    fn union_of_disjoint(self, list: &[Octet], option: u64) -> u64;
    /// Copies those words to `out`, pads them and returns their number. `out` is an octet longer than `list`.
    fn keep_disjoint(self, list: &[Octet], option: u64, out: &mut [u64]) -> usize;
    /// Copies the words that have the bit `item` to `out`, which is as long as `list`, and returns their number.
    fn keep_sharing(self, list: &[Octet], item: u64, out: &mut [u64]) -> usize;
    /// Those of the `wanted` bits that the fewest words have, or none if the counts are too high to tell.
    fn rarest(self, list: &[Octet], wanted: u64) -> u64;

    /// Runs a routine, compiled for this processor.
    #[inline(never)]
    fn run<R: Routine>(self, routine: R) -> R::Output {
        routine.run(self)
    }
}

/// A loop that is written once and compiled for each processor. It must inline into [`Cpu::run`].
pub trait Routine {
    type Output;

    fn run<C: Cpu>(self, cpu: C) -> Self::Output;
}
