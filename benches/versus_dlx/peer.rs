//! The `dlx` crate, with the variant and the heuristic that suit each file.

use dlx::choose::{knuth_tiebreak, mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder, Solver, Spec, c, m, mc, x};
use itertools::Itertools;
use std::collections::HashMap;

macro_rules! count {
    ($problem:expr, $tiebreak:expr) => {{
        let mut problem = $problem.expect("the peer takes this matrix");
        let (mut solver, mut chooser) = (Solver::new(&mut problem), mrv_chooser(prefer_any(), $tiebreak));
        let mut count = 0;
        while solver.next_solution(&mut chooser) {
            count += 1;
        }
        count
    }};
}

pub fn count(text: &str) -> u64 {
    let spec = Spec::new(text, false).expect("the peer reads this matrix");
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('|'));
    let has_bounds =
        |items: &str| items.split_whitespace().any(|word| word.find('|').is_some_and(|bar| bar > 0));
    match (lines.next().is_some_and(has_bounds), lines.any(|option| option.contains(':'))) {
        (false, false) => count!(x::Problem::from_spec(&spec, OptOrder::Seq), no_tiebreak()),
        (false, true) => count!(c::Problem::from_spec(&spec), no_tiebreak()),
        (true, false) => count!(m::Problem::from_spec(&spec, OptOrder::Seq), knuth_tiebreak()),
        (true, true) => count!(mc::Problem::from_spec(&spec), knuth_tiebreak()),
    }
}

/// The same matrix with its items renamed, if it has a name that the peer would refuse.
pub fn with_plain_names(text: &str) -> Option<String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('|'));
    let (mut numbers, mut is_needed) = (HashMap::new(), false);
    let mut rename = |word: &str| {
        let start = word.split_once('|').map_or(0, |(bounds, _)| bounds.len() + 1);
        let end = word[start..].find(':').map_or(word.len(), |colon| start + colon);
        let (name, next) = (&word[start..end], numbers.len());
        is_needed |= !name.chars().all(|letter| letter.is_alphanumeric() || letter == '#');
        let number = *numbers.entry(name.to_owned()).or_insert(next);
        if name.is_empty() { word.to_owned() } else { format!("{}i{number}{}", &word[..start], &word[end..]) }
    };
    let renamed = lines.map(|line| line.split_whitespace().map(&mut rename).join(" ") + "\n").collect();
    is_needed.then_some(renamed)
}
