//! Knuth's DLX text format, within the limits of his own programs where the matrix allows.

use super::Comments;
use crate::model::{Cover, Decimal, Rule};
use std::borrow::Cow;
use std::io::{self, Write};

/// Knuth's programs take no longer names, and only colours of one byte.
const NAME_BYTES: usize = 8;
const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// Writes the options in order, each with its cost if there are any. Comments record what was renamed.
pub(crate) fn write_dlx(cover: &Cover, costs: Option<(&[i64], u32)>, out: &mut impl Write) -> io::Result<()> {
    let names: Vec<_> = cover.items.iter().enumerate().map(|(index, item)| name(&item.name, index)).collect();
    let colours = colour_names(&cover.colours);
    let items = cover.items.iter().zip(&names);
    let has_bounds = cover.items.iter().any(|item| !matches!(item.rule, Rule::ONCE | Rule::Secondary));
    if has_bounds && costs.is_some() {
        Comments::DLX
            .write("None of Knuth's programs reads both bounds (DLX3) and costs (DLX5), as here.", out)?;
    }
    for (item, name) in items.clone().filter(|(item, name)| item.name != **name) {
        Comments::DLX.write(&format!("item {name} is {}", item.name), out)?;
    }
    for (old, new) in cover.colours.iter().zip(&colours).filter(|(old, new)| old != new) {
        Comments::DLX.write(&format!("colour {new} is {old}"), out)?;
    }

    let mut gap = "";
    for (item, name) in items.clone() {
        match item.rule {
            Rule::Secondary => continue,
            Rule::ONCE => write!(out, "{gap}{name}")?,
            Rule::Primary { min, max } if min == max => write!(out, "{gap}{max}|{name}")?,
            Rule::Primary { min, max } => write!(out, "{gap}{min}:{max}|{name}")?,
        }
        gap = " ";
    }
    if gap.is_empty() {
        // Without a primary item the line would be blank or a comment. This one asks for nothing.
        write!(out, "0:1|~none")?;
    }
    for (position, (_, name)) in items.filter(|(item, _)| item.rule == Rule::Secondary).enumerate() {
        write!(out, "{} {name}", if position == 0 { " |" } else { "" })?;
    }
    writeln!(out)?;

    for (option, entries) in cover.options().enumerate() {
        for (position, entry) in entries.iter().enumerate() {
            if position > 0 {
                out.write_all(b" ")?;
            }
            out.write_all(names[entry.item.index()].as_bytes())?;
            if let Some(colour) = entry.colour {
                write!(out, ":{}", colours[colour.index()])?;
            }
        }
        match costs {
            Some((costs, decimals)) => writeln!(out, " |{}", Decimal::new(costs[option].into(), decimals))?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

/// The item's own name if every reader takes it as one, else `~` and its position, which no kept name can be.
fn name(own: &str, index: usize) -> Cow<'_, str> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-+,.'()/".contains(letter);
    if (1..=NAME_BYTES).contains(&own.len()) && own.chars().all(is_plain) && !own.starts_with('/') {
        return own.into();
    }
    format!("~{index:x}").into()
}

fn colour_names(own: &[String]) -> Vec<String> {
    if own.iter().all(|name| matches!(name.as_bytes(), [byte] if COLOURS.contains(byte))) {
        return own.to_vec();
    }
    let short = |index| COLOURS.get(index).map(|&byte| char::from(byte).to_string());
    (0..own.len()).map(|index| short(index).unwrap_or_else(|| index.to_string())).collect()
}
