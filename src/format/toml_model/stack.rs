//! Models of `kind = "stack"`.

use super::node::Node;
use crate::format::{Expect, Model};
use crate::model::{Error, Stack};
use itertools::Itertools;
use std::collections::HashMap;

pub const KEYS: [&str; 5] = ["version", "kind", "description", "expect", "cubes"];

const EXAMPLE: &str = r#"cubes = ["YB BR GG", "YY YG RB"]"#;
const CUBE_REMEDY: &str =
    "write three pairs of opposite faces, as \"YB BR GG\" or \"red/blue red/red white/green\"";

pub fn read(root: Node<'_>) -> Result<Model, Error> {
    let [.., list] = root.fields(KEYS, &[], "")?;
    let none = |node: Node| node.error("the model has no cubes", format!("write, for example, `{EXAMPLE}`"));
    let list = list.ok_or_else(|| none(root))?;
    let (mut stack, mut numbers) = (Stack { colours: Vec::new(), cubes: Vec::new() }, HashMap::new());
    for cube in list.list().ok_or_else(|| list.must_be("a list of cubes", EXAMPLE))? {
        stack.cubes.push(faces(cube)?.map(|name| {
            *numbers.entry(name).or_insert_with_key(|name| {
                stack.colours.push(name.clone());
                stack.colours.len() - 1
            })
        }));
    }
    if stack.cubes.is_empty() {
        return Err(none(list));
    }
    let warnings = warning(&stack, list).into_iter().collect();
    Ok(Model::new(stack, warnings, Expect::default()))
}

fn warning(stack: &Stack, list: Node<'_>) -> Option<Error> {
    let (colours, cubes) = (stack.colours.len(), stack.cubes.len());
    if colours < cubes {
        let message = format!("each side needs {cubes} different colours, but the cubes have only {colours}");
        return Some(list.error(message, "there is no solution: add colours, or remove cubes"));
    }
    // Large sets need both cases of a letter, but then there are no colours to spare.
    let twin =
        stack.colours.iter().duplicates_by(|name| name.to_lowercase()).next().filter(|_| colours > cubes)?;
    let message = format!("colour `{twin}` differs from another only in letter case");
    Some(list.error(message, "if they are one colour, spell it the same way throughout"))
}

/// Six colours, of which the first two are opposite, and so on.
fn faces(cube: Node<'_>) -> Result<[String; 6], Error> {
    let groups: Vec<(Vec<String>, &str)> = match (cube.text(), cube.list()) {
        (Some(text), _) => groups(text),
        (_, Some(parts)) => parts.map(listed_group).try_collect()?,
        _ => return Err(cube.error("this is not a cube", CUBE_REMEDY)),
    };
    let names: Vec<String> = match groups.len() {
        6 if groups.iter().all(|(names, _)| names.len() == 1) => {
            groups.into_iter().flat_map(|(names, _)| names).collect()
        }
        3 => {
            let read = |(names, at): (Vec<String>, &str)| {
                let message = || format!("`{}` is not a pair of colours", names.join("/"));
                pair(&names).ok_or_else(|| cube.error_at(at, message(), CUBE_REMEDY))
            };
            groups.into_iter().map(read).flatten_ok().try_collect()?
        }
        count => return Err(cube.error(format!("a cube has 3 pairs of faces, not {count}"), CUBE_REMEDY)),
    };
    let names = names.into_iter().filter(|name| !name.is_empty()).collect_array();
    names.ok_or_else(|| cube.error("a face of this cube has no colour", CUBE_REMEDY))
}

/// The runs of words that slashes join, each with its first word as its place.
fn groups(text: &str) -> Vec<(Vec<String>, &str)> {
    let mut groups: Vec<(Vec<String>, &str)> = Vec::new();
    for (index, part) in text.split('/').enumerate() {
        let mut words =
            part.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|w| !w.is_empty());
        if let Some((names, _)) = groups.last_mut().filter(|_| index > 0) {
            names.push(words.next().unwrap_or_default().to_owned());
        }
        groups.extend(words.map(|word| (vec![word.to_owned()], word)));
    }
    groups
}

/// An element of a cube that is written as a list: a colour, a pair in one string, or a list of two.
fn listed_group(part: Node<'_>) -> Result<(Vec<String>, &str), Error> {
    let names = match (part.list(), part.text()) {
        (Some(names), _) => names.map(Node::label).try_collect()?,
        (_, Some(text)) => text.split('/').map(|name| name.trim().to_owned()).collect(),
        _ => vec![part.label()?],
    };
    Ok((names, part.text().unwrap_or("")))
}

/// Two names, or one word that is two letters or has one hyphen or space.
fn pair(names: &[String]) -> Option<[String; 2]> {
    match names {
        [one, other] => Some([one.clone(), other.clone()]),
        [word] if word.contains(['-', ' ']) => word.split(['-', ' ']).map(str::to_owned).collect_array(),
        [word] => word.chars().map(String::from).collect_array(),
        _ => None,
    }
}
