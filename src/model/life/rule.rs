//! Which numbers of neighbours give birth, and which let a cell survive.

use crate::model::Error;
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

const REMEDY: &str =
    "write it as B3/S23 or 23/3; for counts above 9 use commas and ranges, as in B5,10-12/S4-7";

/// Well-known rules, in lower case and without punctuation. LifeHistory only adds marks to Conway's.
const NAMED: [(&str, &str); 14] = [
    ("life", "B3/S23"),
    ("conway", "B3/S23"),
    ("conwayslife", "B3/S23"),
    ("lifehistory", "B3/S23"),
    ("highlife", "B36/S23"),
    ("seeds", "B2/S"),
    ("daynight", "B3678/S34678"),
    ("dayandnight", "B3678/S34678"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("replicator", "B1357/S1357"),
    ("diamoeba", "B35678/S5678"),
    ("morley", "B368/S245"),
    ("maze", "B3/S12345"),
    ("2x2", "B36/S125"),
];

/// A birth and survival rule. The default is Conway's, B3/S23.
///
/// It is parsed from `B3/S23`, `B3S23`, `S23/B3`, `23/3` or a well-known name such as `HighLife`.
/// Each digit is a count, unless that half has a comma or
/// a range: `B5,10-12/S13,` means birth on 5, 10, 11 or 12 neighbours, and survival on 13.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LifeRule {
    /// Sorted ranges, with both ends included, that neither overlap nor touch.
    pub(crate) birth: Vec<(u32, u32)>,
    pub(crate) survival: Vec<(u32, u32)>,
}

impl Default for LifeRule {
    fn default() -> Self {
        Self { birth: vec![(3, 3)], survival: vec![(2, 3)] }
    }
}

impl LifeRule {
    /// Whether a cell with so many live neighbours is alive one cycle later.
    pub fn lives(&self, is_alive: bool, neighbours: u32) -> bool {
        let ranges = if is_alive { &self.survival } else { &self.birth };
        ranges.iter().any(|&(low, high)| (low..=high).contains(&neighbours))
    }

    /// The most neighbours that the rule names.
    pub fn largest_count(&self) -> u32 {
        self.birth.iter().chain(&self.survival).map(|range| range.1).max().unwrap_or(0)
    }
}

impl FromStr for LifeRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let fault = |why: &str| Error::input(format!("the rule `{}` {why}", text.trim()), REMEDY);
        let rule = text.trim().to_ascii_lowercase();
        let name = rule.replace(['&', '\'', ' ', '-', '_'], "");
        if let Some((_, digits)) = NAMED.iter().find(|(known, _)| *known == name) {
            return digits.parse();
        }
        if name.len() > 3 && name.chars().all(char::is_alphabetic) {
            return Err(fault("has a name that is not known; only a few rules are read by name"));
        }
        if rule.contains(':') {
            let message = format!("the rule `{}` asks for a bounded grid, but ours has no edge", text.trim());
            return Err(Error::input(message, "remove the colon and what follows it"));
        }
        let second_letter = || rule.rfind(['b', 's']).filter(|&at| at > 0).map(|at| rule.split_at(at));
        let (first, second) =
            rule.split_once('/').or_else(second_letter).ok_or_else(|| fault("does not have two halves"))?;
        let (first, second) = (first.trim(), second.trim());
        let (birth, survival) = match (first.chars().next(), second.chars().next()) {
            (Some('b'), Some('s')) => (&first[1..], &second[1..]),
            (Some('s'), Some('b')) => (&second[1..], &first[1..]),
            (Some('b'), None) => (&first[1..], ""),
            _ => (second, first),
        };
        let (birth, survival) = (counts(birth).map_err(fault)?, counts(survival).map_err(fault)?);
        if birth.first().is_some_and(|range| range.0 == 0) {
            let message = format!(
                "the rule `{}` has B0: every cell with no live neighbour would be born, and an unbounded grid \
                 has infinitely many",
                text.trim()
            );
            return Err(Error::input(
                message,
                "remove 0 from the births; a lone count above 9 takes a comma, as in B10,",
            ));
        }
        Ok(Self { birth, survival })
    }
}

fn counts(half: &str) -> Result<Vec<(u32, u32)>, &'static str> {
    const NOT_COUNTS: &str = "is not two lists of neighbour counts";
    let half = half.trim().replace("..", "-");
    if !half.chars().all(|letter| letter.is_ascii_digit() || ",- ".contains(letter)) {
        return Err(NOT_COUNTS);
    }
    let mut ranges = Vec::new();
    if half.contains([',', '-']) {
        let number = |digits: &str| {
            digits.trim().parse::<u32>().map_err(|_| "has a count that is not a number below 2^32")
        };
        for part in half.split(',').filter(|part| !part.trim().is_empty()) {
            let (low, high) = part.split_once('-').unwrap_or((part, part));
            ranges.push((number(low)?, number(high)?));
        }
    } else {
        for digit in half.chars() {
            let count = digit.to_digit(10).ok_or(NOT_COUNTS)?;
            if ranges.contains(&(count, count)) {
                return Err("repeats a digit, so it is unclear where each count ends");
            }
            ranges.push((count, count));
        }
    }
    if ranges.iter().any(|(low, high)| low > high) {
        return Err("has a range that runs backward");
    }
    let join = |a: (u32, u32), b: (u32, u32)| {
        if b.0 <= a.1.saturating_add(1) { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }
    };
    Ok(ranges.into_iter().sorted().coalesce(join).collect())
}

impl fmt::Display for LifeRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range =
            |&(low, high): &(u32, u32)| if low == high { low.to_string() } else { format!("{low}-{high}") };
        let half = |ranges: &[(u32, u32)]| match ranges {
            _ if ranges.iter().all(|range| range.1 <= 9) => {
                ranges.iter().flat_map(|&(low, high)| low..=high).join("")
            }
            [(low, high)] if low == high => format!("{low},"),
            _ => ranges.iter().map(range).join(","),
        };
        write!(out, "B{}/S{}", half(&self.birth), half(&self.survival))
    }
}
