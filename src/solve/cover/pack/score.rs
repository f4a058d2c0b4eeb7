//! Scores are logarithms to base 2, in fixed point. They run straight between the powers of 2, and unlike `ln` they
//! are the same on every processor.

/// The score of 2.
pub const UNIT: i32 = 256;

#[inline(always)]
pub fn log(number: f32) -> i32 {
    (number.to_bits() >> 15) as i32 - 127 * UNIT
}

/// The number with a score of at most 0.
pub fn power(score: i64) -> f32 {
    f32::from_bits(((score.clamp(-100 * i64::from(UNIT), 0) as i32 + 127 * UNIT) as u32) << 15)
}
