//! Knuth's DLX text format: a line of items, then one option per line.

use super::suggest::nearest;
use crate::model::{Cover, CoverBuilder, Entry, Error, Rule};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// Reads a matrix, and adds to `warnings` what is legal but probably a mistake.
pub fn read(text: &str, warnings: &mut Vec<Error>) -> Result<Cover, Error> {
    let mut lines = content_lines(text);
    let Some(item_line) = lines.next() else {
        let remedy = "begin with a line of item names, then give one option per line";
        return Err(Error::input("the file declares no items", remedy).at(text, 0));
    };
    let mut reader = Reader { text, cover: Cover::builder(), entries: Vec::new() };
    let (mut dropped, mut kept) = (Vec::new(), Vec::new());
    // `#` may begin an item's name, but not that of a first item which the options never mention.
    let first_word = item_line.split_whitespace().next().unwrap_or_default();
    let mentions_first = |line: &str| line.split_whitespace().any(|word| word == first_word);
    if first_word.starts_with('#') && !content_lines(text).skip(1).any(mentions_first) {
        return Err(hash_comment(text, item_line));
    }
    let read_all = reader.items(item_line).and_then(|()| {
        lines.try_for_each(|line| {
            if reader.option(line)? { &mut kept } else { &mut dropped }.push(line);
            Ok(())
        })
    });
    let cover = reader.cover.build();
    match read_all {
        Err(_) if first_word == "#" => return Err(hash_comment(text, item_line)),
        Err(error) => return Err(error),
        Ok(()) if first_word == "#" => warnings.push(hash_comment(text, item_line)),
        Ok(()) => {}
    }
    if let Some(line) = dropped.first() {
        let message = format!("this option has no primary item, and is dropped{}", and_others(dropped.len()));
        let remedy = "to make it selectable, declare one of its items as primary, written `0:1|name`";
        warnings.push(Error::input(message, remedy).at_part(text, line));
    }
    if let repeats @ [first, ..] = &repeated_options(&cover)[..] {
        let message =
            format!("this option repeats an earlier one, and both are counted{}", and_others(repeats.len()));
        warnings.push(Error::input(message, "remove it if that is not meant").at_part(text, kept[*first]));
    }
    Ok(cover)
}

/// The `expect = { ... }` in a comment above the items.
pub fn expect_comment(text: &str) -> Option<&str> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let mut comments = lines.map_while(|line| line.strip_prefix('|')).map(str::trim_start);
    comments.find(|comment| comment.starts_with("expect = {"))
}

fn hash_comment(text: &str, line: &str) -> Error {
    let message = "this line declares the items, since `#` does not begin a comment in a matrix";
    Error::input(message, "begin a comment with `|`").at_part(text, line)
}

/// The lines that are neither blank nor comments.
fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('|') && !is_slash_comment(line))
}

fn is_slash_comment(line: &str) -> bool {
    line.starts_with("//")
}

fn and_others(count: usize) -> String {
    if count > 1 { format!(" (likewise {} more)", count - 1) } else { String::new() }
}

/// The options that have the same entries as an earlier one.
fn repeated_options(cover: &Cover) -> Vec<usize> {
    let sorted = |option: usize| itertools::sorted(&cover.options[option]);
    let mut first_with_hash = FxHashMap::<u64, u32>::default();
    let is_repeat = |&option: &usize| {
        let hashes = cover.options[option].iter().map(|entry| FxBuildHasher.hash_one(entry));
        let hash = hashes.fold(0u64, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash.rotate_left(29))));
        let first = *first_with_hash.entry(hash).or_insert(option as u32) as usize;
        first != option && sorted(first).eq(sorted(option))
    };
    (0..cover.options.len()).filter(is_repeat).collect()
}

struct Reader<'a> {
    text: &'a str,
    cover: CoverBuilder,
    entries: Vec<Entry>,
}

impl Reader<'_> {
    fn error(&self, part: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at_part(self.text, part)
    }

    fn items(&mut self, line: &str) -> Result<(), Error> {
        let mut secondary = false;
        for word in line.split_whitespace() {
            let mut rest = word;
            if let Some(after_bar) = word.strip_prefix('|') {
                if std::mem::replace(&mut secondary, true) {
                    let remedy = "write the primary items, one `|`, then the secondary items";
                    return Err(self.error(word, "the item line has a second `|`", remedy));
                }
                rest = after_bar;
            }
            if !rest.is_empty() {
                self.item(rest, secondary)?;
            }
        }
        Ok(())
    }

    fn item(&mut self, word: &str, secondary: bool) -> Result<(), Error> {
        let (name, rule) = match word.split_once('|') {
            None => (word, if secondary { Rule::Secondary } else { Rule::ONCE }),
            Some(_) if secondary => {
                let message = format!("secondary item `{word}` has a `|` in it");
                return Err(self.error(
                    word,
                    message,
                    "only primary items have bounds; move it before the lone `|`",
                ));
            }
            Some((bounds, name)) => {
                let (min, max) = bounds.split_once(':').unwrap_or((bounds, bounds));
                (name, Rule::Primary { min: self.bound(min, word)?, max: self.bound(max, word)? })
            }
        };
        if name.is_empty() || name.contains([':', '|']) || is_slash_comment(name) {
            let remedy = "a name has no `:` or `|` and does not begin with `//`; write bounds as `2|name` or \
                          `1:3|name`, and comments on lines of their own";
            return Err(self.error(word, format!("`{word}` is not an item name"), remedy));
        }
        self.cover.item(name, rule).map(drop).map_err(|error| error.at_part(self.text, word))
    }

    fn bound(&self, digits: &str, word: &str) -> Result<u32, Error> {
        number(digits).ok_or_else(|| {
            let remedy = "write bounds as `2|name` or `1:3|name`, below 2^32; the `|` before the secondary items \
                          needs a space in front";
            self.error(word, format!("`{digits}` in `{word}` is not a bound"), remedy)
        })
    }

    /// Reads an option, and says whether it was kept.
    fn option(&mut self, line: &str) -> Result<bool, Error> {
        self.entries.clear();
        let mut cost: Option<u64> = None;
        for word in line.split_whitespace() {
            if let Some(digits) = word.strip_prefix('|') {
                let sum = number::<u64>(digits).and_then(|part| part.checked_add(cost.unwrap_or(0)));
                let remedy = "write a cost as `|5`, and a comment on a line of its own";
                cost = Some(sum.ok_or_else(|| self.error(word, format!("`{word}` is not a cost"), remedy))?);
            } else {
                let entry = self.entry(word)?;
                self.entries.push(entry);
            }
        }
        let is_secondary = |entry: &Entry| self.cover.items()[entry.item.index()].rule == Rule::Secondary;
        if self.entries.iter().all(is_secondary)
            && itertools::Itertools::all_unique(&mut self.entries.iter().map(|entry| entry.item))
        {
            return Ok(false);
        }
        let entries = self.entries.iter().copied();
        match cost {
            Some(cost) => self.cover.option_with_cost(entries, cost),
            None => self.cover.option(entries),
        }
        .map(|_| true)
        .map_err(|error| error.at_part(self.text, line))
    }

    fn entry(&mut self, word: &str) -> Result<Entry, Error> {
        let (name, colour) = word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
        let Some(item) = self.cover.find(name) else {
            let names = self.cover.items().iter().map(|item| item.name.as_str());
            let remedy = match nearest(name, names) {
                _ if name.starts_with('#') || is_slash_comment(name) => {
                    "a comment stands on a line of its own that begins with `|`".to_owned()
                }
                Some(near) => format!("did you mean `{near}`? Otherwise declare it on the first line"),
                None => "declare it on the first line, which lists every item".to_owned(),
            };
            return Err(self.error(word, format!("unknown item `{name}`"), remedy));
        };
        match colour {
            None => Ok(item.into()),
            Some(colour) if colour.is_empty() || (colour.len() > 1 && colour.contains([':', '|'])) => {
                let message = format!("`{word}` does not give one colour");
                Err(self.error(word, message, format!("write `{name}:red`, or `{name}` alone")))
            }
            Some(colour) => Ok(item.coloured(self.cover.colour(colour))),
        }
    }
}

fn number<T: std::str::FromStr>(digits: &str) -> Option<T> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok()).flatten()
}
