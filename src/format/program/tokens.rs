//! The words of the LP and OPB formats, and their sums.

use super::draft::{Draft, End, ONLY_LINEAR, Sum};
use crate::model::{Decimal, Error};
use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    Name,
    Sign(i128),
    /// How the left side stands to the right, if they are not equal.
    Relation(Ordering),
    /// One character of `:;*^[]~`, or an arrow.
    Mark,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub begins_line: bool,
}

/// A place among the tokens of a text.
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    /// It begins a comment, which runs to the end of the line. A `*` does so only at the beginning of one.
    comment: char,
    pub next: Token<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, comment: char) -> Self {
        let mut tokens =
            Self { rest: text, comment, next: Token { kind: Kind::End, text: "", begins_line: true } };
        tokens.read(true);
        tokens
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.next;
        self.read(false);
        token
    }

    pub fn take_if(&mut self, text: &str) -> bool {
        self.next.text.eq_ignore_ascii_case(text).then(|| self.take()).is_some()
    }

    /// The token after the next.
    pub fn second(&self) -> Token<'a> {
        let mut ahead = self.clone();
        ahead.take();
        ahead.next
    }

    fn read(&mut self, mut begins_line: bool) {
        let end_of_last = &self.rest[..0];
        loop {
            let rest = self.rest.trim_start();
            begins_line |= self.rest[..self.rest.len() - rest.len()].contains('\n');
            self.rest = rest;
            if !rest.starts_with(self.comment) || self.comment == '*' && !begins_line {
                break;
            }
            self.rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        }
        let (kind, length) = classify(self.rest);
        let (text, rest) = self.rest.split_at(length);
        let is_end = kind == Kind::End;
        self.next =
            Token { kind, text: if is_end { end_of_last } else { text }, begins_line: begins_line || is_end };
        self.rest = rest;
    }

    /// The product of any signs that come next.
    pub fn signs(&mut self) -> Option<i128> {
        let mut product = None;
        while let Kind::Sign(sign) = self.next.kind {
            product = Some(sign * product.unwrap_or(1));
            self.take();
        }
        product
    }

    /// A number with its signs, which may be infinite.
    pub fn end(&mut self, draft: &Draft) -> Result<End, Error> {
        let (sign, token) = (self.signs().unwrap_or(1), self.take());
        match End::parse(token.text) {
            Ok(end) => Ok(end.times(sign)),
            Err(error) if token.kind == Kind::Number => Err(error.at_part(draft.text, token.text)),
            Err(_) => Err(unexpected(
                draft,
                token,
                "a number",
                "put the variables on the left, and a number on the right",
            )),
        }
    }

    /// Reads terms for as long as a sign joins them, or in OPB a number begins one, and `is_over` does not object.
    pub fn sum(
        &mut self,
        draft: &mut Draft<'a>,
        is_over: impl Fn(&Self, &Draft) -> bool,
    ) -> Result<Sum, Error> {
        let (mut sum, mut is_first, is_opb) = (Sum::default(), true, self.comment == '*');
        loop {
            let sign = match self.signs() {
                None if is_opb && self.next.kind == Kind::Number => 1,
                None if !is_first || is_over(self, draft) => return Ok(sum),
                None if !matches!(self.next.kind, Kind::Number | Kind::Name)
                    && !"[~".contains(self.next.text) =>
                {
                    return Ok(sum);
                }
                sign => sign.unwrap_or(1),
            };
            is_first = false;
            let number = (self.next.kind == Kind::Number).then(|| self.take().text);
            let number =
                number.map(|text| text.parse::<Decimal>().map_err(|error| error.at_part(draft.text, text)));
            let number = number.transpose()?;
            let is_product = number.is_some() && self.take_if("*");
            let is_negated = is_opb && self.take_if("~");
            if self.next.text == "[" {
                return Err(self.nonlinear(draft, None));
            }
            let has_name = self.next.kind == Kind::Name && (number.is_none() || !is_over(self, draft));
            let coefficient = number.unwrap_or(1.into()).times(sign);
            if !has_name && (number.is_none() || is_product || is_negated) {
                return Err(unexpected(draft, self.next, "a variable", "write each term as in `+ 3 x`"));
            } else if !has_name {
                sum.constants.push(coefficient);
                continue;
            }
            let name = self.take().text;
            if ["*", "^"].contains(&self.next.text)
                || is_opb && (self.next.kind == Kind::Name || self.next.text == "~")
            {
                return Err(self.nonlinear(draft, Some(name)));
            }
            sum.constants.extend(is_negated.then_some(coefficient));
            sum.terms.push((draft.variable(name, name), coefficient.times(if is_negated { -1 } else { 1 })));
        }
    }

    fn nonlinear(&mut self, draft: &Draft, name: Option<&'a str>) -> Error {
        while name.is_none() && !matches!(self.next.kind, Kind::Name | Kind::End) {
            self.take();
        }
        let name = name.unwrap_or(self.next.text);
        draft.error(
            name,
            format!("`{name:.60}` is in a quadratic term, or another product of variables"),
            ONLY_LINEAR,
        )
    }
}

pub fn unexpected(draft: &Draft, found: Token, wanted: &str, remedy: &str) -> Error {
    let message = match found.kind {
        Kind::End => format!("the file ends where {wanted} is expected"),
        _ => format!("{wanted} is expected, not `{:.60}`", found.text),
    };
    draft.error(found.text, message, remedy)
}

/// The kind and the length of the token with which a text begins.
fn classify(text: &str) -> (Kind, usize) {
    use Ordering::{Equal, Greater, Less};
    let Some(first) = text.chars().next() else { return (Kind::End, 0) };
    let digits = |from: usize| from + text[from..].bytes().take_while(u8::is_ascii_digit).count();
    match (first, text.as_bytes().get(1)) {
        ('-', Some(b'>')) => (Kind::Mark, 2),
        ('<', Some(b'=')) | ('=', Some(b'<')) => (Kind::Relation(Less), 2),
        ('>', Some(b'=')) | ('=', Some(b'>')) => (Kind::Relation(Greater), 2),
        ('=', Some(b'=')) => (Kind::Relation(Equal), 2),
        ('<' | '≤', _) => (Kind::Relation(Less), first.len_utf8()),
        ('>' | '≥', _) => (Kind::Relation(Greater), first.len_utf8()),
        ('=', _) => (Kind::Relation(Equal), 1),
        ('+', _) => (Kind::Sign(1), 1),
        ('-' | '−' | '–', _) => (Kind::Sign(-1), first.len_utf8()),
        (':' | ';' | '*' | '^' | '[' | ']' | '~' | ',', _) => (Kind::Mark, 1),
        ('0'..='9', _) | ('.', Some(b'0'..=b'9')) => {
            let mantissa = if text[digits(0)..].starts_with('.') { digits(digits(0) + 1) } else { digits(0) };
            let exponent = text[mantissa..]
                .strip_prefix(['e', 'E'])
                .map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
            let start = exponent.map_or(mantissa, |rest| text.len() - rest.len());
            (Kind::Number, if digits(start) > start { digits(start) } else { mantissa })
        }
        _ => {
            // Within brackets, as in `x[-1]`, a name goes on.
            let mut depth = 0;
            let ends_name = |&(at, letter): &(usize, char)| {
                depth += i32::from("[(".contains(letter)) - i32::from("])".contains(letter));
                at > 0
                    && (letter.is_whitespace()
                        || depth <= 0 && "+-−–<>=≤≥:;*^\\".contains(letter)
                        || depth < 0 && letter == ']')
            };
            (Kind::Name, text.char_indices().find(ends_name).map_or(text.len(), |(at, _)| at))
        }
    }
}
