//! miniexact's two forms of a matrix: `< a b > [ c ]` with options that end in `;`, and `p xcc`.

use super::dlx::{self, Reader};
use crate::model::{Cover, Error, Rule, limits};
use itertools::Itertools;

const FORM: &str = "write `< a b > [ c ]`, and then options such as `a c:red;`";
const NUMBERED_FORM: &str = "write `p xcc PRIMARY SECONDARY`, and then options such as `1 3 -2 0`";

pub fn is_xcc(head: &str) -> bool {
    is_numbered(head) || head.trim_start().starts_with('<') && head.contains(['>', ';'])
}

fn is_numbered(text: &str) -> bool {
    numbered_words(text).take(2).eq(["p", "xcc"])
}

fn numbered_words(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.lines().map(str::split_whitespace);
    lines.filter(|words| words.clone().next() != Some("c")).flatten()
}

/// Reads either form, or Knuth's, as miniexact does.
pub fn read(text: &str, warnings: &mut Vec<Error>) -> Result<Cover, Error> {
    let mut reader = Reader::new(text);
    if is_numbered(text) {
        read_numbered(text, &mut reader)?;
    } else if let Some(rest) = text.trim_start().strip_prefix('<') {
        read_named(rest, &mut reader)?;
    } else {
        return dlx::read(text, warnings);
    }
    reader.finish(warnings)
}

/// Names and numbers, with each `:` and `;` as a token of its own.
fn tokens(part: &str) -> impl Iterator<Item = &str> {
    let pieces = part.split_whitespace().flat_map(|word| word.split_inclusive([':', ';']));
    let halves =
        pieces.flat_map(|piece| <[&str; 2]>::from(piece.split_at(piece.trim_end_matches([':', ';']).len())));
    halves.filter(|token| !token.is_empty())
}

fn read_named<'a>(rest: &'a str, reader: &mut Reader<'a>) -> Result<(), Error> {
    let unclosed = |reader: &Reader, part| reader.error(part, "the list of items is never closed", FORM);
    let (primary, mut rest) = rest.split_once('>').ok_or_else(|| unclosed(reader, rest))?;
    let mut words = tokens(primary).peekable();
    while let Some(name) = words.next() {
        let mut after = |mark| words.next_if_eq(&mark).map(|mark| words.next().unwrap_or(mark));
        let rule = match after(":") {
            Some(min) => reader.rule(name, min, after(";").unwrap_or(min))?,
            None => Rule::ONCE,
        };
        reader.declare(name, name, rule)?;
    }
    if let Some(list) = rest.trim_start().strip_prefix('[') {
        let (secondary, options) = list.split_once(']').ok_or_else(|| unclosed(reader, list))?;
        tokens(secondary).try_for_each(|name| reader.declare(name, name, Rule::Secondary))?;
        rest = options;
    }
    for option in rest.split_inclusive(';').map(str::trim).filter(|option| !matches!(*option, "" | ";")) {
        let unended = || reader.error(option, "this option does not end with `;`", FORM);
        let mut words = tokens(option.strip_suffix(';').ok_or_else(unended)?).peekable();
        while let Some(name) = words.next() {
            let colour = words.next_if_eq(&":").map(|_| words.next().unwrap_or_default());
            reader.entry(name, name, colour)?;
        }
        reader.end_option(option, None)?;
    }
    Ok(())
}

fn read_numbered<'a>(text: &'a str, reader: &mut Reader<'a>) -> Result<(), Error> {
    let mut words = numbered_words(text).peekable();
    let header = words.by_ref().take(4).collect_vec();
    let size = |at: usize| header.get(at)?.parse().ok().filter(|&size: &usize| size <= limits::ITEMS);
    let Some((primary, secondary)) = size(2).zip(size(3)) else {
        let message = format!("the header needs two numbers of items, each {} at most", limits::ITEMS);
        return Err(reader.error(header[0], message, NUMBERED_FORM));
    };
    for number in 1..=primary + secondary {
        let rule = if number <= primary { Rule::ONCE } else { Rule::Secondary };
        reader.declare(header[0], &number.to_string(), rule)?;
    }
    let mut start = None;
    while let Some(word) = words.next() {
        if word == "0" {
            start.take().map(|start| reader.end_option(start, None)).transpose()?;
        } else if word.parse().is_ok_and(|item: usize| item <= primary + secondary) {
            start.get_or_insert(word);
            let is_colour = |next: &&str| next.parse::<i64>().is_ok_and(|number| number < 0);
            reader.entry(word, word, words.next_if(is_colour).map(|colour| &colour[1..]))?;
        } else {
            let message = format!("`{word}` is not an item from 1 to {}", primary + secondary);
            return Err(reader.error(word, message, NUMBERED_FORM));
        }
    }
    start.map_or(Ok(()), |start| Err(reader.error(start, "this option does not end with 0", NUMBERED_FORM)))
}
