//! TOML values that know where they stand, so that every error has a place.

use crate::format::suggest;
use crate::model::Error;
use itertools::Itertools;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Parses `toml`, which is a slice of `file`.
pub fn parse<'a>(file: &str, toml: &'a str) -> Result<Spanned<DeValue<'a>>, Error> {
    let table = DeTable::parse(toml).map_err(|error| {
        let remedy =
            "write each setting as `key = value`, with text in quotes and a picture between `'''` lines";
        let at = error.span().and_then(|span| toml.get(span.start..)).unwrap_or(toml);
        Error::input(format!("invalid TOML: {}", error.message()), remedy).at_part(file, at)
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

/// A value, and the key that it belongs to.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    file: &'a str,
    toml: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Node<'a> {
    pub fn root(file: &'a str, toml: &'a str, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { file, toml, key: "model", value }
    }

    pub fn value(self) -> &'a DeValue<'a> {
        self.value.get_ref()
    }

    pub fn key(self) -> &'a str {
        self.key
    }

    /// The value as it is written.
    fn source(self) -> &'a str {
        self.toml.get(self.value.span()).unwrap_or(self.toml)
    }

    pub fn error(self, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at_part(self.file, self.source())
    }

    /// An error at a slice of [`Self::text`], or at the whole value if escapes have hidden the place.
    pub fn error_at(self, part: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        let is_in_file = self.file.as_bytes().as_ptr_range().contains(&part.as_ptr());
        Error::input(message, remedy).at_part(self.file, if is_in_file { part } else { self.source() })
    }

    /// The error for a value that is not `wanted`.
    pub fn must_be(self, wanted: &str, example: &str) -> Error {
        self.error(format!("`{}` must be {wanted}", self.key), format!("write, for example, `{example}`"))
    }

    /// The string, as a slice of the file where it has no escapes.
    pub fn text(self) -> Option<&'a str> {
        let (decoded, source) = (self.value().as_str()?, self.source());
        let quotes = if source.starts_with("'''") || source.starts_with("\"\"\"") { 3 } else { 1 };
        let end = source.len().saturating_sub(quotes);
        let written = source.get(end.saturating_sub(decoded.len())..end);
        Some(written.filter(|&written| written == decoded).unwrap_or(decoded))
    }

    pub fn integer(self, allowed: RangeInclusive<i64>) -> Option<i64> {
        let integer = self.value().as_integer()?;
        i64::from_str_radix(integer.as_str(), integer.radix()).ok().filter(|number| allowed.contains(number))
    }

    pub fn boolean(self, example: &str) -> Result<bool, Error> {
        self.value().as_bool().ok_or_else(|| self.must_be("true or false", example))
    }

    /// The string without white space at its ends, unless that is spelt as an escape.
    pub fn name(self) -> Option<&'a str> {
        let written = self.source().trim_matches('"');
        let is_bare = |end: Option<char>| end.is_some_and(char::is_whitespace);
        let (mut name, is_literal) = (self.text()?, written.starts_with('\''));
        if is_literal || is_bare(written.chars().next()) {
            name = name.trim_start();
        }
        Some(if is_literal || is_bare(written.chars().next_back()) { name.trim_end() } else { name })
    }

    /// The name of a colour or a mark, which may be a number.
    pub fn label(self) -> Result<String, Error> {
        let number = || self.integer(i64::MIN..=i64::MAX).map(|number| number.to_string());
        let label = self.name().map(str::to_owned).or_else(number);
        label.ok_or_else(|| self.error("this is not a name", "write a word in quotes, or a whole number"))
    }

    /// A list of pairs of labels, each with its place.
    pub fn pairs(list: Option<Self>, example: &str) -> Result<Vec<[(String, Self); 2]>, Error> {
        let Some(list) = list else { return Ok(Vec::new()) };
        let wrong = |node: Self| node.must_be("a list of pairs", example);
        let read = |pair: Self| {
            let [a, b] = pair.list().and_then(Itertools::collect_array).ok_or_else(|| wrong(pair))?;
            Ok([(a.label()?, a), (b.label()?, b)])
        };
        list.list().ok_or_else(|| wrong(list))?.map(read).collect()
    }

    pub fn list(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        Some(self.value().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    /// The keys and values of a table whose keys are the author's own.
    pub fn entries(self) -> Option<impl Iterator<Item = (&'a str, Self)>> {
        let entries = self.value().as_table()?.iter();
        Some(entries.map(move |(key, value)| (&**key.get_ref(), Self { value, ..self })))
    }

    /// What the string stands for among `known`, in any letter case.
    pub fn keyword<T: Copy>(self, what: &str, known: &[(&str, T)]) -> Result<T, Error> {
        let example = || format!("{} = \"{}\"", self.key, known[0].0);
        let word = self.text().ok_or_else(|| self.must_be("a word in quotes", &example()))?.trim();
        let found = known.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let remedy = suggest::choices(word, &format!("the {what}s"), known.iter().map(|&(name, _)| name));
            self.error(format!("unknown {what} `{word}`"), remedy)
        })
    }

    /// The value of one key, whatever the others are.
    pub fn peek(self, key: &'a str) -> Option<Self> {
        let mut entries = self.value().as_table()?.iter();
        let (_, value) = entries.find(|(written, _)| is_spelling_of(written.get_ref(), key))?;
        Some(Self { key, value, ..self })
    }

    /// The values of `keys` in a table that has no others. `misplaced` are the keys of the enclosing table.
    pub fn fields<const N: usize>(
        self,
        keys: [&'a str; N],
        misplaced: &[&str],
        example: &str,
    ) -> Result<[Option<Self>; N], Error> {
        let mut fields = [None; N];
        for (written, value) in self.value().as_table().ok_or_else(|| self.must_be("a table", example))? {
            let (word, at) = (&**written.get_ref(), self.toml.get(written.span()).unwrap_or_default());
            let Some(index) = keys.iter().position(|key| is_spelling_of(word, key)) else {
                let remedy = match misplaced.iter().any(|key| is_spelling_of(word, key)) {
                    true => {
                        "it belongs to the whole model: move it above the first header in brackets".into()
                    }
                    false => suggest::choices(word, "the keys here", keys.into_iter()),
                };
                return Err(self.error_at(at, format!("unknown key `{word}`"), remedy));
            };
            if fields[index].replace(Self { key: keys[index], value, ..self }).is_some() {
                let remedy = "keep one, and spell it the same way throughout";
                return Err(self.error_at(at, format!("`{}` is given twice", keys[index]), remedy));
            }
        }
        Ok(fields)
    }
}

pub fn is_spelling_of(written: &str, key: &str) -> bool {
    written.len() <= key.len()
        && written.to_ascii_lowercase().replace('-', "_").replace("color", "colour") == key
}
