//! Models of `kind = "snake"`.

mod net;
mod sticker;

use super::node::Node;
use crate::format::{Expect, Model};
use crate::model::snake::{CUBIE_KINDS, Cubie, Sticker};
use crate::model::{Error, Snake};
use itertools::Itertools;
use sticker::sticker;

pub const KEYS: [&str; 11] = [
    "version",
    "kind",
    "description",
    "expect",
    "loops",
    "net",
    "legend",
    "centres",
    "edges",
    "corners",
    "centers",
];

/// How many centres, edges and corners a 3x3x3 cube has, and one of each.
const PARTS: [(usize, &str); 3] = [(6, "NE"), (12, "ES EW"), (8, "ES NS NE")];

pub fn read(root: Node<'_>) -> Result<Model, Error> {
    let [_, _, _, _, loops, drawn, legend, centres, edges, corners, centers] = root.fields(KEYS, &[], "")?;
    if let (Some(_), Some(again)) = (centres, centers) {
        return Err(again.error("`centres` is given twice", "keep one"));
    }
    let lists = [centres.or(centers), edges, corners];
    let (parts, node) = match (drawn, lists.into_iter().flatten().next(), legend) {
        (Some(drawn), None, _) => (net::read(drawn, legend)?, drawn),
        (Some(_), Some(list), _) => {
            return Err(list.error("the cubies are given both as lists and on a net", "keep one of the two"));
        }
        (None, _, Some(legend)) => {
            return Err(legend.error("there is a legend but no `net`", "remove the legend"));
        }
        (None, Some(list), _) => (read_lists(list, lists)?, list),
        (None, None, _) => {
            let remedy = "draw the cube as `net`, or list its `centres`, `edges` and `corners`";
            return Err(root.error("the model has no cubies", remedy));
        }
    };
    let mut cubies = Vec::new();
    for (kind, count) in CUBIE_KINDS.iter().zip(1..) {
        let of_kind = parts.iter().filter(|stickers| stickers.len() == count).cloned();
        cubies.extend(
            of_kind.zip(1..).map(|(stickers, number)| Cubie { name: format!("{kind} {number}"), stickers }),
        );
    }
    let loops = loops.map_or(Ok(false), |loops| loops.boolean("loops = false"))?;
    let snake = Snake { size: if cubies.len() == PARTS[2].0 { 2 } else { 3 }, loops, cubies };
    check_heads(&snake, node)?;
    Ok(Model::new(snake, Vec::new(), Expect::default()))
}

fn check_heads(snake: &Snake, node: Node<'_>) -> Result<(), Error> {
    let heads = snake.heads();
    let remedy = match heads {
        _ if heads % 2 == 1 => "every line has two ends: look for a head that was missed, or one too many",
        _ if heads == 2 || snake.loops => return Ok(()),
        _ => "mark each head with `*`, or set `loops = true` to accept any drawing whose lines meet",
    };
    Err(node.error(format!("a snake has 2 heads, but the stickers have {heads}"), remedy))
}

/// A cube with corners alone is a 2x2x2.
fn read_lists(first: Node<'_>, lists: [Option<Node<'_>>; 3]) -> Result<Vec<Vec<Sticker>>, Error> {
    let mut parts = [const { Vec::new() }; 3];
    for (kind, list) in lists.into_iter().enumerate() {
        let Some(list) = list else { continue };
        let example = format!("{}s = [\"{}\", ...]", CUBIE_KINDS[kind], PARTS[kind].1);
        for node in list.list().ok_or_else(|| list.must_be("a list of cubies", &example))? {
            let text = node.text().ok_or_else(|| node.must_be("a list of cubies in quotes", &example))?;
            parts[kind].push(cubie(node, text, kind)?);
        }
    }
    let smallest = if parts[..2].iter().all(Vec::is_empty) { 2 } else { 0 };
    if let Some(kind) = (smallest..3).find(|&kind| parts[kind].len() != PARTS[kind].0) {
        let message =
            format!("the cube needs {} {}s, not {}", PARTS[kind].0, CUBIE_KINDS[kind], parts[kind].len());
        let remedy =
            "list 6 centres, 12 edges and 8 corners, blank ones too; or for a 2x2x2 the corners alone";
        return Err(lists[kind].unwrap_or(first).error(message, remedy));
    }
    Ok(parts.concat())
}

fn cubie(node: Node<'_>, text: &str, kind: usize) -> Result<Vec<Sticker>, Error> {
    // A space beside a comma does not end a sticker.
    let joined = text.split(',').map(str::trim).join(",");
    let words = if joined == text { text } else { &joined }.split_whitespace();
    let stickers: Vec<_> = words.map(|word| sticker(node, word)).try_collect()?;
    if stickers.len() != kind + 1 {
        let wanted = ["a centre has 1 sticker", "an edge has 2 stickers", "a corner has 3 stickers"][kind];
        let remedy = format!("write, for example, \"{}\", with `-` for a blank sticker", PARTS[kind].1);
        return Err(node.error(format!("{wanted}, not {}", stickers.len()), remedy));
    }
    // On an edge N meets N. On a corner N meets the next sticker's E.
    let is_broken =
        |&at: &usize| stickers[at].reaches(0) != stickers[(at + 1) % (kind + 1)].reaches(kind - 1);
    if let Some(at) = (0..=kind).filter(|_| kind > 0).find(is_broken) {
        let message = format!(
            "a line breaks off at the fold between stickers {} and {}",
            at + 1,
            (at + 1) % (kind + 1) + 1
        );
        let remedy = match kind {
            1 => "on an edge N is the fold, so both stickers reach N or neither does",
            _ => "a corner's stickers run clockwise, and a line that leaves one at N enters the next at E",
        };
        return Err(node.error(message, remedy));
    }
    Ok(stickers)
}
