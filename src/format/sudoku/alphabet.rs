//! Works out which symbols a Sudoku is written in, and which of its cells are blank.

use super::line::Sign;
use crate::model::Error;
use itertools::Itertools;

/// Consecutive numbers, or consecutive characters of `0-9A-Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alphabet {
    /// The lowest symbol: 0, 1, or 10 for `A`.
    first: u8,
    /// Symbols above 9 have two digits.
    pub is_decimal: bool,
    is_lower_case: bool,
}

impl Alphabet {
    /// Appends the symbol of a value from 1, or `.` for 0.
    pub fn write(self, value: u8, out: &mut String) {
        let Some(code) = (value > 0).then(|| self.first + value - 1) else { return out.push('.') };
        match char::from_digit(code.into(), 36).filter(|_| !self.is_decimal) {
            Some(symbol) => out.push(if self.is_lower_case { symbol } else { symbol.to_ascii_uppercase() }),
            None => out.push_str(&code.to_string()),
        }
    }

    pub fn symbol(self, value: u8) -> String {
        let mut symbol = String::new();
        self.write(value, &mut symbol);
        symbol
    }

    fn value(self, sign: Sign, side: usize) -> Option<u8> {
        let code = match sign {
            Sign::Number(number) if self.is_decimal || number < 10 => number,
            Sign::Letter(letter) if !self.is_decimal => letter.to_digit(36)? as u8,
            _ => return None,
        };
        code.checked_sub(self.first).filter(|&index| usize::from(index) < side).map(|index| index + 1)
    }
}

/// The alphabet and the value of each cell, with 0 for a blank. A fault comes with its cell.
pub fn read(signs: &[Sign], side: usize) -> Result<(Alphabet, Vec<u8>), (Error, usize)> {
    let x_is_blank = x_is_blank(signs, side)?;
    let is_blank = |sign: Sign| matches!(sign, Sign::Blank(_)) || x_is_blank && sign.is_x();
    let givens = || signs.iter().copied().filter(|&sign| !is_blank(sign));
    let count = |test: fn(Sign) -> bool| givens().filter(|&sign| test(sign)).count();
    let letters = count(|sign| matches!(sign, Sign::Letter(_)));
    let is_lettered = side <= 26 && letters > count(|sign| matches!(sign, Sign::Number(1..)));
    let is_lettered = is_lettered && (side < 10 || count(|sign| matches!(sign, Sign::Number(1..))) == 0);
    let from_one = Alphabet {
        first: if is_lettered { 10 } else { 1 },
        is_decimal: side > 9
            && (count(|sign| matches!(sign, Sign::Number(10..))) > letters || side == 36 && letters == 0),
        is_lower_case: letters > 0 && letters == count(|sign| matches!(sign, Sign::Letter('a'..='z'))),
    };
    let has_blanks = signs.iter().any(|&sign| is_blank(sign));
    let has_zero_symbol = if side == 36 && !from_one.is_decimal {
        true
    } else {
        // Hexadecimal may be given with no digit but 0.
        let is_hexadecimal = |sign| Alphabet { first: 0, ..from_one }.value(sign, side).is_some();
        (!is_lettered || has_blanks && givens().all(is_hexadecimal))
            && zero_is_symbol(signs, side, Alphabet { first: 1, ..from_one }, has_blanks)?
    };
    let alphabet = if has_zero_symbol { Alphabet { first: 0, ..from_one } } else { from_one };
    let value = |(cell, &sign): (usize, &Sign)| match alphabet.value(sign, side) {
        _ if is_blank(sign) => Ok(0),
        Some(value) => Ok(value),
        None if sign == Sign::Number(0) => Ok(0),
        None => {
            let (first, last) = (alphabet.symbol(1), alphabet.symbol(side as u8));
            let remedy = format!("use {first} to {last}, and `.` for a blank");
            Err((Error::input(format!("this is not a cell of a {side}x{side} Sudoku"), remedy), cell))
        }
    };
    Ok((alphabet, signs.iter().enumerate().map(value).try_collect()?))
}

fn ambiguous(symbol: char, cell: usize) -> (Error, usize) {
    let message = format!("it is ambiguous whether `{symbol}` is a symbol or a blank");
    (Error::input(message, "write every blank as `.`"), cell)
}

fn x_is_blank(signs: &[Sign], side: usize) -> Result<bool, (Error, usize)> {
    let Some(first) = signs.iter().position(|sign| sign.is_x()) else { return Ok(false) };
    let has = |test: &dyn Fn(Sign) -> bool| signs.iter().any(|&sign| test(sign));
    let has_other_blanks =
        has(&|sign| matches!(sign, Sign::Blank(_)) || side < 36 && sign == Sign::Number(0));
    let is_upper = signs[first] == Sign::Letter('X');
    let shares_case = has(&|sign| {
        !sign.is_x() && matches!(sign, Sign::Letter(letter) if letter.is_uppercase() == is_upper)
    });
    let has_both_cases = has(&|sign| sign == Sign::Letter(if is_upper { 'x' } else { 'X' }));
    let is_in_alphabet =
        shares_case && (side == 36 || side >= 24 && !has(&|sign| matches!(sign, Sign::Number(1..))));
    if !is_in_alphabet {
        // Beside other blanks it is more likely a slip, or a Roman ten. 0 may be a symbol, though.
        return Ok(!has(&|sign| matches!(sign, Sign::Blank(_))) && (side > 9 || !has_other_blanks));
    }
    if !has_other_blanks && (has_both_cases || signs.iter().filter(|sign| sign.is_x()).count() > side) {
        return Err(ambiguous('X', first));
    }
    Ok(false)
}

/// `from_one` is the alphabet if it is not.
fn zero_is_symbol(
    signs: &[Sign],
    side: usize,
    from_one: Alphabet,
    has_blanks: bool,
) -> Result<bool, (Error, usize)> {
    let zeros = || signs.iter().positions(|&sign| sign == Sign::Number(0));
    let Some(first) = zeros().next() else { return Ok(false) };
    let values = || signs.iter().filter_map(|&sign| from_one.value(sign, side));
    let has_highest = values().any(|value| usize::from(value) == side);
    let is_repeated = || {
        zeros().count() > side
            || !zeros().map(|cell| cell / side).all_unique()
            || !zeros().map(|cell| cell % side).all_unique()
    };
    match (has_blanks, has_highest) {
        (false, true) => Ok(false),
        (false, false) => Ok(side > 9 && !is_repeated()),
        (true, _) if side <= 9 && (has_highest || is_repeated()) => Ok(false),
        (true, true) if is_repeated() => Ok(false),
        (true, false) if side > 9 || values().unique().count() == side - 1 => Ok(true),
        (true, _) => Err(ambiguous('0', first)),
    }
}
