//! The constraints that the items of a cover put on literals. An item needs no auxiliary variable.

use super::literal::Literal;
use crate::model::Rows;
use crate::solve::cover::problem::Problem;
use itertools::Itertools;

/// The exclusions of an item with no more members than this are listed in pairs, which is faster to follow.
const LONGEST_PAIRWISE: usize = 12;
/// And of none at all beyond this many pairs.
const MOST_PAIRS: usize = 1 << 22;

/// At most so many of some literals are true.
pub struct Counter {
    pub most: u32,
    /// The item whose minimum this is, if it is one. The literals are then negative.
    pub needy_item: Option<u32>,
}

#[derive(Default)]
pub struct Formula {
    pub option_count: usize,
    /// The item and the index of the colour for each variable beyond the options.
    pub colours: Vec<(u32, usize)>,
    /// For each literal, those that it implies directly.
    pub implied: Rows<Literal>,
    /// Long sets of variables of which at most one is true, as negative literals.
    pub cliques: Rows<Literal>,
    pub cliques_of: Rows<u32>,
    pub counters: Vec<Counter>,
    pub counted: Rows<Literal>,
    pub counters_of: Rows<u32>,
}

/// Clauses, each with the item that needs one of its literals.
#[derive(Default)]
pub struct Demands {
    pub clauses: Rows<Literal>,
    pub items: Vec<u32>,
    /// So many are the items' own. The others follow from those.
    pub given: usize,
}

impl Demands {
    fn push(&mut self, item: usize, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(literals);
        self.items.push(item as u32);
    }
}

impl Formula {
    pub fn new(problem: &Problem) -> (Self, Demands) {
        let mut formula = Self { option_count: problem.option_count(), ..Self::default() };
        let mut demands = Demands::default();
        let (mut pairs, mut members) = (Vec::new(), Vec::new());
        let lengths = problem.columns.iter().map(<[u32]>::len).filter(|&length| length <= LONGEST_PAIRWISE);
        let has_pairs = lengths.map(|length| length * length).sum::<usize>() <= MOST_PAIRS;
        for (item, &(min, max)) in problem.bounds.iter().enumerate() {
            formula.list_members(problem, item, &mut members, &mut pairs);
            let negated = members.iter().map(|&member| !member);
            match min {
                0 => {}
                1 => demands.push(item, members.iter().copied()),
                _ if min as usize > members.len() => demands.push(item, []),
                _ => formula.count(negated.clone(), members.len() as u32 - min, Some(item as u32)),
            }
            match max {
                _ if max as usize >= members.len() => {}
                1 if has_pairs && members.len() <= LONGEST_PAIRWISE => {
                    for (index, &one) in members.iter().enumerate() {
                        pairs.extend(members[..index].iter().map(|&other| (one, !other)));
                    }
                }
                1 => formula.cliques.push(negated),
                _ => formula.count(members.iter().copied(), max, None),
            }
        }
        demands.given = demands.items.len();
        formula.index(&pairs);
        if problem.has_colours {
            (0..problem.item_count()).for_each(|item| formula.add_supports(problem, item, &mut demands));
        }
        (formula, demands)
    }

    pub fn variable_count(&self) -> usize {
        self.option_count + self.colours.len()
    }

    /// The options that use an item without a colour, and a new variable for each colour that others give it.
    fn list_members(
        &mut self,
        problem: &Problem,
        item: usize,
        members: &mut Vec<Literal>,
        pairs: &mut Vec<(Literal, Literal)>,
    ) {
        let options = problem.columns[item].iter().map(|&option| Literal::positive(option));
        members.clear();
        if !problem.has_colours {
            return members.extend(options);
        }
        let mut last = None;
        for (colour, option) in problem.column_colours[item].iter().zip(options).sorted_unstable() {
            let Some(colour) = colour else {
                members.push(option);
                continue;
            };
            if last.replace(colour) != Some(colour) {
                members.push(Literal::positive(self.variable_count() as u32));
                self.colours.push((item as u32, colour.index()));
            }
            pairs.push((option, members[members.len() - 1]));
        }
    }

    fn count(&mut self, literals: impl Iterator<Item = Literal>, most: u32, needy_item: Option<u32>) {
        self.counted.push(literals);
        self.counters.push(Counter { most, needy_item });
    }

    /// Each pair is an implication.
    fn index(&mut self, pairs: &[(Literal, Literal)]) {
        let literals = 2 * self.variable_count();
        let both_ways = pairs.iter().flat_map(|&(cause, effect)| [(cause, effect), (!effect, !cause)]);
        let repeated = Rows::grouped(literals, both_ways.map(|(cause, effect)| (cause.index(), effect)));
        let mut last_cause = vec![usize::MAX; literals];
        for (cause, effects) in repeated.iter().enumerate() {
            let is_new =
                |effect: &Literal| std::mem::replace(&mut last_cause[effect.index()], cause) != cause;
            self.implied.push(effects.iter().copied().filter(is_new));
        }
        let rows_of = |rows: &Rows<Literal>, sign: usize| {
            let members =
                rows.iter().zip(0..).flat_map(|(row, number)| row.iter().map(move |at| (at, number)));
            Rows::grouped(literals, members.map(|(member, number)| (member.index() ^ sign, number)))
        };
        (self.cliques_of, self.counters_of) = (rows_of(&self.cliques, 1), rows_of(&self.counted, 0));
    }

    /// If every option of a needy item colours another item, that takes only the colours of its live options.
    fn add_supports(&self, problem: &Problem, item: usize, demands: &mut Demands) {
        let column = &problem.columns[item];
        let Some(&first) = column.first().filter(|_| problem.bounds[item].0 > 0) else { return };
        for shared in problem.entries(first).iter().filter(|entry| entry.colour.is_some()) {
            let colour_in = |&option: &u32| {
                let entry = problem.entries(option).iter().find(|entry| entry.item == shared.item)?;
                Some((entry.colour?.index(), Literal::positive(option)))
            };
            let Some(mut givers) = column.iter().map(colour_in).collect::<Option<Vec<_>>>() else { continue };
            givers.sort_unstable();
            let start = self.colours.partition_point(|&(other, _)| other < shared.item.0);
            let own = self.colours[start..].iter().take_while(|&&(other, _)| other == shared.item.0);
            let (mut rest, mut variables) = (&givers[..], Vec::new());
            for (&(_, colour), variable) in own.zip((self.option_count + start) as u32..) {
                let support;
                (support, rest) = rest.split_at(rest.partition_point(|&(given, _)| given == colour));
                let variable = Literal::positive(variable);
                demands.push(item, support.iter().map(|&(_, option)| option).chain([!variable]));
                variables.push(variable);
            }
            demands.push(item, variables);
        }
    }
}
