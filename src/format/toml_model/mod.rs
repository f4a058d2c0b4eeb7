//! Model files in TOML.

mod balls;
mod colours;
mod customary;
mod grid;
mod keys;
mod marks;
mod node;
mod pack;
mod pieces;
mod polyforms;
mod rules;
mod sets;
mod shape;
mod snake;
mod stack;
mod target;
#[cfg(test)]
pub(crate) mod tests;
mod writer;

pub(crate) use writer::{quoted, write};

use super::{Expect, Model};
use crate::model::{Error, UpTo};
use itertools::Itertools;
use keys::PACK_KEYS;
use node::Node;
use num_bigint::BigUint;
use pack::Keys;
use toml::de::DeValue;

/// The latest version of the format.
const VERSION: i64 = 2;

/// Reads the rest of a model once its kind is known. A packing may be several.
type KindReader = Option<fn(Node<'_>) -> Result<Model, Error>>;

const KINDS: &[(&str, KindReader)] =
    &[("pack", None), ("stack", Some(stack::read)), ("snake", Some(snake::read))];

/// Whether a model may have this key at its top level.
pub fn is_key(word: &str) -> bool {
    PACK_KEYS.iter().chain(&stack::KEYS).chain(&snake::KEYS).any(|key| node::is_spelling_of(word, key))
}

/// The puzzles of a file: one, or one for each `[[target]]`.
pub fn read(text: &str) -> Result<Vec<Result<Model, Error>>, Error> {
    read_with(text, pack::read)
}

/// The one puzzle of a file, which may still lack its target or its pieces.
pub fn read_sketch(text: &str) -> Result<Model, Error> {
    let only = read_with(text, |keys| pack::read(keys.of_sketch()))?.into_iter().exactly_one();
    only.unwrap_or_else(|_| Err(Error::input("the file holds several puzzles", "draw one at a time")))
}

/// The fewest and the most copies, as the key `copies` gives them.
pub fn read_copies(copies: &str) -> Result<(u32, u32), Error> {
    let line = format!("copies = {}", quoted(copies));
    let bounds = Node::root(&line, &line, &node::parse(&line, &line)?).peek("copies").map(pieces::bounds);
    bounds.expect("it was just written").map_err(|error| Error::input(error.message(), error.remedy()))
}

fn read_with(
    text: &str,
    read_packing: fn(Keys<'_>) -> Result<Model, Error>,
) -> Result<Vec<Result<Model, Error>>, Error> {
    let document = node::parse(text, text)?;
    let root = Node::root(text, text, &document);
    if let Some(node) = root.peek("version") {
        let version =
            node.integer(1..=i64::MAX).ok_or_else(|| node.must_be("a whole number", "version = 1"))?;
        if version > VERSION {
            let message =
                format!("the file is of version {version}, and this program reads versions up to {VERSION}");
            return Err(node.error(message, "use a newer Tenfold"));
        }
    }
    if root.peek("kind").is_none() {
        require_kind(root)?;
    }
    let puzzles = match root.peek("kind").map_or(Ok(None), |kind| kind.keyword("kind", KINDS))? {
        Some(read_kind) => vec![(read_kind(root), Keys::alone(root))],
        None => Keys::all(root)?.into_iter().map(|keys| (read_packing(keys), keys)).collect(),
    };
    let described = |(model, keys): (Result<Model, Error>, Keys<'_>)| {
        let model = model?;
        let words = |node: Node<'_>| {
            node.text()
                .map(|words| words.trim().to_owned())
                .ok_or_else(|| node.must_be("text", "description = \"My puzzle\""))
        };
        Ok(Model {
            expect: expect(keys.get("expect"))?,
            description: keys.get("description").map(words).transpose()?,
            ..model
        })
    };
    let mut models = Vec::from_iter(puzzles.into_iter().map(described));
    Ok(if models.len() == 1 { vec![Ok(models.remove(0)?)] } else { models })
}

/// Refuses a model that is not a packing but does not say what it is.
fn require_kind(root: Node<'_>) -> Result<(), Error> {
    for (key, kind) in [("cubes", "stack"), ("corners", "snake"), ("net", "snake")] {
        if let Some(node) = root.peek(key) {
            return Err(node.error(format!("a packing has no `{key}`"), format!("add `kind = \"{kind}\"`")));
        }
    }
    Ok(())
}

/// Reads an `expect = { ... }` that stands in a file of another format.
pub fn read_expect(file: &str, line: &str) -> Result<Expect, Error> {
    expect(Node::root(file, line, &node::parse(file, line)?).peek("expect"))
}

fn expect(table: Option<Node<'_>>) -> Result<Expect, Error> {
    let Some(table) = table else { return Ok(Expect::default()) };
    let keys = ["raw", "up_to_rotation", "up_to_symmetry"];
    let fields = table.fields(keys, &PACK_KEYS, "expect = { raw = 11520 }")?;
    let given = [UpTo::None, UpTo::Rotation, UpTo::Symmetry].into_iter().zip(fields);
    let counts = given.filter_map(|(up_to, node)| Some(count(node?).map(|count| (up_to, count))));
    Ok(Expect { counts: counts.collect::<Result<_, _>>()? })
}

fn count(node: Node<'_>) -> Result<BigUint, Error> {
    /// Reading a number takes quadratic time.
    const MOST_DIGITS: usize = 1_000_000;
    let digits = match node.value() {
        DeValue::Integer(integer) => Some((integer.as_str(), integer.radix())),
        _ => node.text().map(|digits| (digits.trim(), 10)),
    };
    digits
        .filter(|(digits, _)| digits.len() <= MOST_DIGITS)
        .and_then(|(digits, radix)| BigUint::parse_bytes(digits.as_bytes(), radix))
        .ok_or_else(|| node.must_be("a whole number, bare or in quotes", "raw = \"11520\""))
}
