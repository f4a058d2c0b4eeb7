//! XML within limits, with errors that point at their place.

use crate::model::{Error, limits};
use roxmltree::{Document, Node};

const SAVE_AGAIN: &str = "open the file in BurrTools and save it again";

pub fn parse(text: &str) -> Result<Document<'_>, Error> {
    check_limits(text)?;
    Document::parse(text).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let (message, position) = (error.to_string(), error.pos());
        let message = message.replace(&format!(" at {position}"), "");
        let above: usize = text.split_inclusive('\n').take(position.row as usize - 1).map(str::len).sum();
        let before: usize = text[above..].chars().take(position.col as usize - 1).map(char::len_utf8).sum();
        let is_cut_short = matches!(error, UnclosedRootNode | UnexpectedEndOfStream);
        let offset = if is_cut_short { text.trim_end().len() } else { above + before };
        Error::input(format!("malformed XML: {message}"), SAVE_AGAIN).at(text, offset)
    })
}

/// Follows the tags without building anything.
fn check_limits(text: &str) -> Result<(), Error> {
    let (mut rest, mut depth, mut parts) = (text, 0usize, 0);
    while let Some(start) = rest.find('<') {
        let tag = &rest[start..];
        let refuse = |message: String| Err(Error::input(message, SAVE_AGAIN).at_part(text, tag));
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| tag.starts_with(open)) {
            rest = tag[open.len()..].split_once(close).map_or("", |(_, after)| after);
        } else if tag.starts_with("<!") {
            return refuse("a BurrTools file declares no document type or entities".into());
        } else {
            let Some((length, attributes)) = measure(tag) else { break };
            if attributes > limits::XML_ATTRIBUTES {
                return refuse(format!("the element has more than {} attributes", limits::XML_ATTRIBUTES));
            }
            rest = &tag[length..];
            if tag.starts_with("</") {
                depth = depth.saturating_sub(1);
                continue;
            }
            depth += usize::from(!tag[..length].ends_with("/>"));
            parts += attributes;
        }
        parts += 1;
        if depth > limits::XML_DEPTH {
            return refuse(format!("elements are nested more than {} deep", limits::XML_DEPTH));
        }
        if parts > limits::XML_PARTS {
            return refuse(format!("the file has more than {} elements and attributes", limits::XML_PARTS));
        }
    }
    Ok(())
}

/// The length of the tag at the start and the number of its attributes, unless the text ends inside it.
fn measure(tag: &str) -> Option<(usize, usize)> {
    let (mut quote, mut attributes) = (None, 0);
    let end = tag.bytes().position(|byte| {
        match quote {
            Some(open) if open == byte => (quote, attributes) = (None, attributes + 1),
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            _ => {}
        }
        attributes > limits::XML_ATTRIBUTES || (quote.is_none() && byte == b'>')
    })?;
    Some((end + 1, attributes))
}

/// A fault and its offset. Finding a line takes time, so that waits until the fault is reported.
#[derive(Clone)]
pub struct Fault(pub Error, pub usize);

/// An element. Names are matched in either case.
#[derive(Clone, Copy)]
pub struct Element<'a>(pub Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn is(self, name: &str) -> bool {
        self.0.tag_name().name().eq_ignore_ascii_case(name)
    }

    pub fn children(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.0.children().map(Self).filter(move |child| child.is(name))
    }

    /// The `item` elements in the `list` children.
    pub fn listed(self, list: &'static str, item: &'static str) -> impl Iterator<Item = Self> {
        self.children(list).flat_map(move |list| list.children(item))
    }

    pub fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found = self.0.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case(name));
        found.map(|attribute| attribute.value().trim()).filter(|value| !value.is_empty() || name != "name")
    }

    pub fn number(self, name: &str) -> Result<Option<u32>, Fault> {
        let parse = |value: &str| {
            let message = format!("`{name}` is `{value}`, which is not a whole number below 2^32");
            value.parse().map_err(|_| self.damage(message))
        };
        self.attribute(name).map(parse).transpose()
    }

    pub fn required(self, name: &str) -> Result<u32, Fault> {
        let missing = || self.damage(format!("`{}` has no `{name}`", self.0.tag_name().name()));
        self.number(name)?.ok_or_else(missing)
    }

    pub fn fault(self, message: impl Into<String>, remedy: &str) -> Fault {
        Fault(Error::input(message, remedy), self.0.range().start)
    }

    /// A fault that BurrTools would not have written.
    pub fn damage(self, message: impl Into<String>) -> Fault {
        self.fault(message, "correct it here, or save the puzzle again from BurrTools")
    }
}
