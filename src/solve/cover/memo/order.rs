//! Finds an order of the items that keeps few of them open at once, whatever their order in the file.

use crate::model::Limit;
use crate::solve::cover::problem::Problem;
use crate::solve::settings::Settings;
use itertools::Itertools;

/// Rounds in which each item moves to the mean place of its options.
const SMOOTHINGS: usize = 24;
/// Less work than this is over before a limit could matter.
const BRIEF: u64 = 1 << 22;

/// There are so few items that any order will do.
pub fn is_tiny(problem: &Problem) -> bool {
    problem.key_count <= 20
}

/// Roughly the work that [`best`] takes.
pub fn cost(problem: &Problem) -> u64 {
    if is_tiny(problem) {
        return 0;
    }
    let squares: usize = problem.cover.options().map(|entries| entries.len().pow(2)).sum();
    (2 * squares + 300 * problem.entry_count() + 2000 * problem.item_count()) as u64
}

/// Every item, in the best of several sweeps, and about the most that are open at once in it.
pub fn best(problem: &Problem, settings: &Settings) -> Result<(Vec<usize>, i64), Limit> {
    if is_tiny(problem) {
        return Ok(((0..problem.item_count()).collect(), problem.item_count() as i64));
    }
    let (settings, is_long) = (settings.for_planning(), cost(problem) > BRIEF);
    let poll = || settings.limit().filter(|_| is_long).map_or(Ok(()), Err);
    let neighbours: Vec<_> = problem.neighbour_counts().map(|count| poll().map(|()| count)).try_collect()?;
    let everything = vec![true; problem.item_count()];
    let mut orders = vec![(0..problem.item_count()).collect_vec()];
    for is_local in local_items(&neighbours).into_iter().chain([everything]) {
        let mut order = (0..problem.item_count()).filter(|&item| is_local[item]).collect_vec();
        // Each search begins where the last one ended, which leads to the rim.
        for round in 0..3 {
            poll()?;
            order.reverse();
            order = breadth_first(problem, &is_local, &order);
            orders.extend((round > 0).then(|| order.clone()));
        }
        for round in 1..=SMOOTHINGS {
            poll()?;
            smooth(problem, &is_local, &mut order);
            orders.extend((round % (SMOOTHINGS / 2) == 0).then(|| order.clone()));
        }
    }
    let completed = orders
        .into_iter()
        .map(|order| order.into_iter().chain(0..problem.item_count()).unique().collect_vec());
    let weighed: Vec<_> =
        completed.map(|order| poll().map(|()| (weight(problem, &order), order))).try_collect()?;
    let best = weighed.into_iter().min_by_key(|&(weight, _)| weight);
    Ok(best.map(|((_, _, widest), order)| (order, widest)).unwrap_or_default())
}

/// Pieces meet cells all over the board, and would hide its shape. They show as a gap in the numbers of neighbours.
fn local_items(neighbours: &[usize]) -> Option<Vec<bool>> {
    let upper = neighbours.iter().sorted_unstable().skip(neighbours.len() / 2);
    let (&below, _) = upper
        .tuple_windows()
        .filter(|(low, high)| low < high)
        .max_by_key(|&(low, high)| high * 1024 / (low + 1))?;
    Some(neighbours.iter().map(|&count| count <= below).collect())
}

/// Cuthill and McKee's order, begun afresh from the next seed whenever a part is used up.
fn breadth_first(problem: &Problem, is_local: &[bool], seeds: &[usize]) -> Vec<usize> {
    let (mut is_new, mut is_used) = (is_local.to_vec(), vec![false; problem.option_count()]);
    let (mut order, mut done) = (Vec::new(), 0);
    for &seed in seeds {
        order.extend(std::mem::take(&mut is_new[seed]).then_some(seed));
        while let Some(&item) = order.get(done) {
            let known = order.len();
            for &option in &problem.columns[item] {
                if !std::mem::replace(&mut is_used[option as usize], true) {
                    let items = problem.entries(option).iter().map(|entry| entry.item.index());
                    order.extend(items.filter(|&other| std::mem::take(&mut is_new[other])));
                }
            }
            order[known..].sort_by_key(|&other| problem.columns[other].len());
            done += 1;
        }
    }
    order
}

fn smooth(problem: &Problem, is_local: &[bool], order: &mut [usize]) {
    let mut places = vec![0; problem.item_count()];
    order.iter().zip(0u64..).for_each(|(&item, place)| places[item] = place << 8);
    let centres = problem.cover.options().map(|entries| {
        let local = entries.iter().map(|entry| entry.item.index()).filter(|&item| is_local[item]);
        mean(local.map(|item| places[item]))
    });
    let centres = centres.collect_vec();
    order.sort_by_cached_key(|&item| {
        mean(problem.columns[item].iter().map(|&option| centres[option as usize]))
    });
}

fn mean(values: impl Iterator<Item = u64>) -> u64 {
    let (sum, count) = values.fold((0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / count.max(1)
}

/// A guess at the states of a sweep, which grow by half with each open item. Returns its scale, the rest of it, and the
/// most open items.
fn weight(problem: &Problem, order: &[usize]) -> (i64, u64, i64) {
    let turns = super::steps::turns(problem, order);
    let mut changes = vec![0i64; order.len() + 1];
    for column in problem.columns.iter() {
        if let Some((first, last)) =
            column.iter().map(|&option| turns[option as usize]).minmax().into_option()
        {
            changes[first] += 1;
            changes[last] -= 1;
        }
    }
    let widths =
        changes.iter().scan(0, |open, change| Some(*open + change).inspect(|&now| *open = now)).collect_vec();
    let widest = widths.iter().copied().max().unwrap_or(0);
    let shrunk = |width: i64| (width..widest).take(40).fold(1 << 24, |states: u64, _| states * 2 / 3);
    let (mut scale, mut states) = (widest, widths.into_iter().map(shrunk).sum::<u64>());
    while states >= 3 << 23 {
        (scale, states) = (scale + 1, states * 2 / 3);
    }
    (scale, states, widest)
}
