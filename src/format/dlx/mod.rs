//! Knuth's DLX text format: a line of items, then one option per line.

pub(crate) mod evidence;

use super::suggest::nearest;
use crate::model::{Cover, CoverBuilder, Decimal, Entry, Error, Rows, Rule, limits};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// Reads a matrix, and adds to `warnings` what is legal but probably a mistake.
pub fn read(text: &str, warnings: &mut Vec<Error>) -> Result<Cover, Error> {
    let mut lines = content_lines(text);
    let Some(item_line) = lines.next() else {
        let remedy = "begin with a line of item names, then give one option per line";
        return Err(Error::input("the file declares no items", remedy).at(text, 0));
    };
    let mut reader = Reader::new(text);
    // `#` may begin an item's name, but not that of a first item which the options never mention.
    let first_word = item_line.split_whitespace().next().unwrap_or_default();
    let mentions_first = |line: &str| line.split_whitespace().any(|word| word == first_word);
    if first_word.starts_with('#') && !content_lines(text).skip(1).any(mentions_first) {
        return Err(hash_comment(text, item_line));
    }
    match reader.items(item_line).and_then(|()| lines.try_for_each(|line| reader.option(line))) {
        Err(_) if first_word == "#" => return Err(hash_comment(text, item_line)),
        Err(error) => return Err(error),
        Ok(()) if first_word == "#" => warnings.push(hash_comment(text, item_line)),
        Ok(()) => {}
    }
    reader.finish(warnings)
}

/// The `expect = { ... }` in a comment, wherever that stands.
pub fn expect_comment(text: &str) -> Result<Option<&str>, Error> {
    let comments = text.lines().map(str::trim).filter(|line| line.starts_with('|') || is_slash_comment(line));
    let states_count = |comment: &&str| {
        comment.split_once('=').is_some_and(|(key, value)| {
            key.split('.').next().is_some_and(|key| key.trim().eq_ignore_ascii_case("expect"))
                && (value.trim().starts_with('{') || number::<u128>(value.trim()).is_some())
        })
    };
    let mut found =
        comments.map(|line| line.trim_start_matches(['|', '/']).trim_start()).filter(states_count);
    match (found.next(), found.next()) {
        (_, Some(second)) => Err(Error::input("`expect` is given twice", "keep one").at_part(text, second)),
        (first, None) => Ok(first),
    }
}

fn hash_comment(text: &str, line: &str) -> Error {
    let message = "this line declares the items, since `#` does not begin a comment in a matrix";
    Error::input(message, "begin a comment with `|`").at_part(text, line)
}

/// The lines that are neither blank nor comments.
pub fn content_lines(text: &str) -> impl Iterator<Item = &str> {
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

/// The options that have the same entries as an earlier one, in order.
fn repeated_options(cover: &Cover) -> Vec<usize> {
    let hash = |option: u32| {
        let hashes = cover.options[option as usize].iter().map(|entry| FxBuildHasher.hash_one(entry));
        hashes.fold(0u64, |sum, hash| sum.wrapping_add(hash.wrapping_mul(hash.rotate_left(29))))
    };
    let sorted = |option: u32| itertools::sorted(&cover.options[option as usize]);
    // Equal options have the same last item. One table for all would miss the cache at every option of a large matrix.
    let last_item = |entries: &[Entry]| entries.iter().map(|entry| entry.item.index()).max().unwrap_or(0);
    let (mut repeats, mut hashed) = (Vec::new(), Vec::new());
    for options in Rows::grouped(cover.items().len(), cover.options().map(last_item).zip(0u32..)).iter() {
        hashed.clear();
        hashed.extend(options.iter().map(|&option| (hash(option), option)));
        hashed.sort_unstable();
        let is_repeat =
            |pair: &&[(u64, u32)]| pair[0].0 == pair[1].0 && sorted(pair[0].1).eq(sorted(pair[1].1));
        repeats.extend(hashed.windows(2).filter(is_repeat).map(|pair| pair[1].1 as usize));
    }
    repeats.sort_unstable();
    repeats
}

/// Builds a cover from the parts of a text, and points its errors at them.
pub struct Reader<'a> {
    text: &'a str,
    cover: CoverBuilder,
    entries: Vec<Entry>,
    kept: Vec<&'a str>,
    dropped: Vec<&'a str>,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, cover: Cover::builder(), entries: Vec::new(), kept: Vec::new(), dropped: Vec::new() }
    }

    pub fn error(&self, part: &str, message: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::input(message, remedy).at_part(self.text, part)
    }

    pub fn finish(self, warnings: &mut Vec<Error>) -> Result<Cover, Error> {
        let Self { text, cover, kept, dropped, .. } = self;
        let cover = cover.build();
        // Our own export of a puzzle in which nothing fits has none.
        if kept.is_empty() && dropped.is_empty() && !text.starts_with("| Tenfold .dlx export") {
            let remedy = "after the items, give each option on a line of its own";
            let items = content_lines(text).next().unwrap_or(text);
            return Err(Error::input("the matrix has items, but no option", remedy).at_part(text, items));
        }
        if let Some(line) = dropped.first() {
            let message =
                format!("this option has no primary item, and is dropped{}", and_others(dropped.len()));
            let remedy = "to make it selectable, declare one of its items as primary, written `0:1|name`";
            warnings.push(Error::input(message, remedy).at_part(text, line));
        }
        if let repeats @ [first, ..] = &repeated_options(&cover)[..] {
            let message = format!(
                "this option repeats an earlier one, and both are counted{}",
                and_others(repeats.len())
            );
            warnings
                .push(Error::input(message, "remove it if that is not meant").at_part(text, kept[*first]));
        }
        Ok(cover)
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
                (name, self.rule(word, min, max)?)
            }
        };
        self.declare(word, name, rule)
    }

    pub fn declare(&mut self, word: &str, name: &str, rule: Rule) -> Result<(), Error> {
        if name.is_empty() || name.contains([':', '|']) || is_slash_comment(name) {
            let remedy = "a name has no `:` or `|` and does not begin with `//`; write bounds as `2|name` or \
                          `1:3|name`, and comments on lines of their own";
            return Err(self.error(word, format!("`{word}` is not an item name"), remedy));
        }
        self.cover.item(name, rule).map(drop).map_err(|error| error.at_part(self.text, word))
    }

    pub fn rule(&self, word: &str, min: &str, max: &str) -> Result<Rule, Error> {
        let (min, max) = (self.bound(min, word)?, self.bound(max, word)?);
        if min > max && min > u32::MAX.into() {
            return Err(self.error(
                word,
                format!("the bounds of `{word}` are reversed"),
                "give the smaller first",
            ));
        }
        // There are fewer than 2^32 options, so any larger bound is as far out of reach.
        let [min, max] = [min, max].map(|bound| u32::try_from(bound).unwrap_or(u32::MAX));
        Ok(Rule::Primary { min, max })
    }

    fn bound(&self, digits: &str, word: &str) -> Result<u64, Error> {
        number(digits).filter(|&bound| bound <= limits::NUMBER as u64).ok_or_else(|| {
            let remedy = "write bounds as `2|name` or `1:3|name`, up to 10^15; the `|` before the secondary items \
                          needs a space in front";
            self.error(word, format!("`{digits}` in `{word}` is not a bound"), remedy)
        })
    }

    fn option(&mut self, line: &'a str) -> Result<(), Error> {
        let mut cost: Option<Decimal> = None;
        for word in line.split_whitespace() {
            if let Some(digits) = word.strip_prefix('|') {
                let sum = digits.parse::<Decimal>().ok().and_then(|part| part.plus(cost.unwrap_or_default()));
                let remedy = "write a cost as `|5` or `|-2.5`, and a comment on a line of its own";
                cost = Some(sum.ok_or_else(|| self.error(word, format!("`{word}` is not a cost"), remedy))?);
            } else {
                let (name, colour) =
                    word.split_once(':').map_or((word, None), |(name, colour)| (name, Some(colour)));
                self.entry(word, name, colour)?;
            }
        }
        self.end_option(line, cost)
    }

    /// Makes an option of the entries since the last one.
    pub fn end_option(&mut self, line: &'a str, cost: Option<Decimal>) -> Result<(), Error> {
        let is_secondary = |entry: &Entry| self.cover.items()[entry.item.index()].rule == Rule::Secondary;
        if self.entries.iter().all(is_secondary)
            && itertools::Itertools::all_unique(&mut self.entries.iter().map(|entry| entry.item))
        {
            self.entries.clear();
            self.dropped.push(line);
            return Ok(());
        }
        self.kept.push(line);
        let entries = self.entries.drain(..);
        match cost {
            Some(cost) => self.cover.option_with_decimal_cost(entries, cost),
            None => self.cover.option(entries),
        }
        .map(drop)
        .map_err(|error| error.at_part(self.text, line))
    }

    pub fn entry(&mut self, word: &str, name: &str, colour: Option<&str>) -> Result<(), Error> {
        let Some(item) = self.cover.find(name) else {
            let names = self.cover.items().iter().map(|item| item.name.as_str());
            let remedy = match nearest(name, names) {
                _ if name.starts_with('#') || is_slash_comment(name) => {
                    "a comment stands on a line of its own that begins with `|`".to_owned()
                }
                Some(near) => format!("did you mean `{near}`? Otherwise declare it on the first line"),
                None => "declare it on the first line, which lists every item".to_owned(),
            };
            return Err(self.error(word, format!("unknown item `{name:.60}`"), remedy));
        };
        self.entries.push(match colour {
            None => item.into(),
            Some(colour) if colour.is_empty() || (colour.len() > 1 && colour.contains([':', '|'])) => {
                let message = format!("`{word}` does not give one colour");
                return Err(self.error(word, message, format!("write `{name}:red`, or `{name}` alone")));
            }
            Some(colour) => item.coloured(self.cover.colour(colour)),
        });
        Ok(())
    }
}

fn number<T: std::str::FromStr>(digits: &str) -> Option<T> {
    digits.bytes().all(|byte| byte.is_ascii_digit()).then(|| digits.parse().ok()).flatten()
}
