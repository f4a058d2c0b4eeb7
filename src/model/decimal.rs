//! Exact decimal numbers.

use super::Error;
use serde::{Serialize, Serializer};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

const MOST_PLACES: u32 = 36;

/// An exact decimal number. In JSON it is a number, or a string if floating point would round it.
///
/// ```
/// use tenfold::Decimal;
///
/// let price: Decimal = "-1.250e1".parse()?;
/// assert_eq!((price, price.to_string()), (Decimal::new(-125, 1), "-12.5".to_owned()));
/// assert!(Decimal::from(-13) < price && price < Decimal::new(-1249, 2));
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// They end in 0 only if there are no places.
    pub(crate) digits: i128,
    pub(crate) places: u32,
}

impl Decimal {
    /// The number whose last `places` digits stand after the point.
    pub fn new(mut digits: i128, mut places: u32) -> Self {
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        Self { digits, places }
    }

    /// The floor and the ceiling of the number times 10 to this power, unless they overflow.
    pub(crate) fn rounded(self, places: u32) -> Option<(i128, i128)> {
        let power = 10i128.checked_pow(self.places.abs_diff(places))?;
        if places >= self.places {
            return self.digits.checked_mul(power).map(|whole| (whole, whole));
        }
        Some((self.digits.div_euclid(power), -(-self.digits).div_euclid(power)))
    }

    /// The number times 10 to this power, if that is whole.
    pub(crate) fn scaled(self, places: u32) -> Option<i128> {
        self.rounded(places).filter(|(floor, ceiling)| floor == ceiling).map(|(whole, _)| whole)
    }

    pub(crate) fn plus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(self.scaled(places)?.checked_add(other.scaled(places)?)?, places))
    }

    pub(crate) fn times(self, sign: i128) -> Self {
        Self { digits: sign * self.digits, ..self }
    }
}

impl Ord for Decimal {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.places > other.places {
            return other.cmp(self).reverse();
        }
        match other.rounded(self.places) {
            Some(range) => (self.digits, self.digits).cmp(&range),
            // The other is nearer to 0 than this one's last place.
            None => self.digits.cmp(&0).then(0.cmp(&other.digits)),
        }
    }
}

impl PartialOrd for Decimal {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<i64> for Decimal {
    fn from(whole: i64) -> Self {
        Self::new(whole.into(), 0)
    }
}

impl FromStr for Decimal {
    type Err = Error;

    /// Reads a number such as `3`, `-0.25` or `1.5e-3`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.strip_prefix(['+', '-']).unwrap_or(mantissa);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let Some(exponent) =
            exponent.parse::<i16>().ok().filter(|_| is_plain && whole.len() + fraction.len() > 0)
        else {
            return Err(Error::input(
                format!("`{text:.60}` is not a number"),
                "write it as in `3`, `-0.25` or `1e6`",
            ));
        };
        let fraction = fraction.trim_end_matches('0');
        let push = |digits: i128, byte: u8| digits.checked_mul(10)?.checked_add((byte - b'0').into());
        let places = fraction.len() as i64 - i64::from(exponent);
        let digits = whole.bytes().chain(fraction.bytes()).try_fold(0, push);
        let digits = digits.and_then(|digits| Self::new(digits, 0).scaled((-places).max(0) as u32));
        let number = digits.map(|digits| Self::new(digits, places.clamp(0, 1 << 20) as u32));
        let number = number.filter(|number| number.places <= MOST_PLACES);
        let too_long =
            || Error::input(format!("`{text:.60}` has too many digits"), "round it, or change the unit");
        Ok(number.ok_or_else(too_long)?.times(if mantissa.starts_with('-') { -1 } else { 1 }))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = self.places as usize;
        let mut digits = format!("{:01$}", self.digits.unsigned_abs(), places + 1);
        if places > 0 {
            digits.insert(digits.len() - places, '.');
        }
        out.pad_integral(self.digits >= 0, "", &digits)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let float =
            || self.to_string().parse::<f64>().ok().filter(|float| float.to_string().parse() == Ok(*self));
        match (self.places, i64::try_from(self.digits), u64::try_from(self.digits)) {
            (0, Ok(whole), _) => out.serialize_i64(whole),
            (0, _, Ok(whole)) => out.serialize_u64(whole),
            (1.., ..) if float().is_some() => float().serialize(out),
            _ => out.collect_str(self),
        }
    }
}
