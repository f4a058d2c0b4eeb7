//! Reads the solution files of other solvers. Whatever does not parse is no report at all.

use crate::model::Limit;
use itertools::Itertools;
use std::collections::HashMap;

const STOPPED: Claim = Claim::Stopped(Limit::Time);

/// How a back end says that its search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// No solution is better than the one given.
    Optimal,
    Infeasible,
    Stopped(Limit),
}

/// What a back end says. None of it has been checked.
#[derive(Debug, PartialEq)]
pub struct Report {
    pub claim: Claim,
    pub values: Option<Vec<f64>>,
}

/// A status line, then the number, name, value and reduced cost of each variable that is not 0.
pub fn cbc(text: &str, variables: usize) -> Option<Report> {
    let mut lines = text.lines();
    let claim = match lines.next()?.split_whitespace().next()? {
        "Optimal" => Claim::Optimal,
        "Infeasible" | "Integer" => return Some(Report { claim: Claim::Infeasible, values: None }),
        "Stopped" => STOPPED,
        _ => return None,
    };
    let pairs = lines.map(|line| line.trim_start_matches([' ', '*']).split_whitespace().skip(1).next_tuple());
    Some(Report { claim, values: Some(values(pairs, variables)?) })
}

/// `s mip ROWS COLUMNS STATUS VALUE`, then `j COLUMN VALUE`. The file of names has lines `n j COLUMN NAME`.
pub fn glpk(text: &str, names: &str, variables: usize) -> Option<Report> {
    let claim = match text.lines().find_map(|line| line.strip_prefix("s mip "))?.split(' ').nth(2)? {
        "o" => Claim::Optimal,
        "f" => STOPPED,
        "n" => return Some(Report { claim: Claim::Infeasible, values: None }),
        "u" => return Some(Report { claim: STOPPED, values: None }),
        _ => return None,
    };
    let names: HashMap<_, _> =
        names.lines().filter_map(|line| line.strip_prefix("n j ")?.split_once(' ')).collect();
    let pairs = text.lines().filter_map(|line| line.strip_prefix("j ")).map(|line| {
        let (column, value) = line.split_once(' ')?;
        Some((*names.get(column)?, value))
    });
    Some(Report { claim, values: Some(values(pairs, variables)?) })
}

/// `Model status` and a line that gives it; later `# Columns N`, then a name and a value on each line.
pub fn highs(text: &str, variables: usize) -> Option<Report> {
    let mut lines = text.lines().skip_while(|&line| line != "Model status").skip(1);
    let claim = match lines.next()? {
        "Optimal" => Claim::Optimal,
        "Infeasible" => return Some(Report { claim: Claim::Infeasible, values: None }),
        "Time limit reached" => STOPPED,
        _ => return None,
    };
    if !lines.any(|line| line.starts_with("# Columns")) {
        return Some(Report { claim, values: None });
    }
    let pairs =
        lines.take_while(|line| !line.starts_with('#')).map(|line| line.split_whitespace().next_tuple());
    Some(Report { claim, values: Some(values(pairs, variables)?) })
}

fn values<'a>(pairs: impl Iterator<Item = Option<(&'a str, &'a str)>>, variables: usize) -> Option<Vec<f64>> {
    let mut values = vec![0.0; variables];
    for pair in pairs {
        let (name, value) = pair?;
        let value = value.parse().ok().filter(|value: &f64| value.is_finite())?;
        // A file may have a variable of its own, to stand in an empty row.
        if let Some(slot) =
            name.strip_prefix('x').and_then(|index| values.get_mut(index.parse::<usize>().ok()?))
        {
            *slot = value;
        }
    }
    Some(values)
}
