//! The dual ratio test, with bound flipping and Harris's tolerance.

/// A variable whose reduced cost falls as the dual step grows.
#[derive(Clone, Copy)]
pub struct Breakpoint {
    pub variable: u32,
    /// How fast it falls, and how far it is from 0.
    pub pivot: f64,
    pub reduced: f64,
    /// What it takes off the infeasibility by moving to its other bound.
    pub relief: f64,
}

/// A pivot is at least this share of the largest that a shorter step offers.
const STABILITY: f64 = 0.05;

/// Picks the entering variable, and leaves in `points` those that change bounds.
///
/// If all together cannot remove the `infeasibility`, the error is what remains of it.
pub fn choose(points: &mut Vec<Breakpoint>, infeasibility: f64, tolerance: f64) -> Result<u32, f64> {
    points.iter_mut().for_each(|point| point.reduced /= point.pivot);
    points.sort_unstable_by(|a, b| a.reduced.total_cmp(&b.reduced).then(a.variable.cmp(&b.variable)));

    let mut left = infeasibility;
    let is_last = |point: &Breakpoint| {
        left -= point.relief;
        left <= 1e-9
    };
    let Some(stop) = points.iter().position(is_last) else { return Err(left) };
    let (mut chosen, mut limit) = (stop, f64::INFINITY);
    for (index, point) in points.iter().enumerate().skip(stop) {
        if point.reduced > limit {
            break;
        }
        limit = limit.min(point.reduced + tolerance / point.pivot);
        if point.pivot > points[chosen].pivot {
            chosen = index;
        }
    }
    let least = STABILITY * points[..stop].iter().fold(0.0f64, |most, point| most.max(point.pivot)).min(1.0);
    if points[chosen].pivot < least {
        chosen = points[..stop].iter().rposition(|point| point.pivot >= least).unwrap_or(chosen);
    }
    let entering = points[chosen].variable;
    points.truncate(chosen.min(stop));
    Ok(entering)
}
