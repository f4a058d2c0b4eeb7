//! A beam search over designs, a move at a time. When the beam dies out, it goes back ever further, and at last
//! starts again wider.

use super::cutting::Cutting;
use super::frame::Frame;
use super::growth::{Addition, Design};
use super::repair::Repairer;
use super::task::{Dissection, Task};
use crate::model::{Budget, Error};
use crate::solve::Random;
use crate::topics::design::threads::{Ending, attempts};

const FIRST_WIDTH: usize = 16;
/// The rounds of attempts for each move, and the most if the beam is then still thin.
const ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 15;
/// Of so many designs, the one nearest to coming apart is extended. Otherwise the beam drifts to those that never do.
const TOURNAMENT: usize = 3;
/// After more beams in a row in which no design comes apart, one hardly ever does again.
const MOST_LOCKED: usize = 4;

/// Calls `better` with each dissection that has a higher level than those before.
pub fn search<const MOST: usize>(task: &Task, better: &mut dyn FnMut(Dissection)) -> Result<Ending, Error> {
    let (request, settings, grid) = (task.request, &task.solver.start(), task.shape.grid);
    let (pieces, cells) = (request.pieces, Vec::from_iter(task.shape.target()));
    let bytes = Frame::offsets(grid, &cells).saturating_mul(5 * pieces * pieces + 8 * MOST + 50);
    settings.require_room_for(if bytes > i32::MAX as usize { usize::MAX } else { bytes })?;
    // Tiny pieces would be alike, and so give a second solution.
    let (frame, mean) = (Frame::new(grid, &cells), (cells.len() - request.holes) / pieces);
    let smallest = (mean / 4).max(mean.clamp(2, 4) - 1);
    // The attempts with nothing better after which the search gives up.
    let patience = cells.len().pow(3).min(100_000_000 / cells.len()).max(16_000);
    let worker = |_| Repairer::<MOST>::new(Cutting::new(&frame, pieces), smallest, settings);
    let mut workers =
        Vec::from_iter((0..settings.threads.min(settings.memory_bytes() / bytes).max(1)).map(worker));
    let (seeds, mut width, mut best, mut in_vain) = (&mut Random::new(request.seed), FIRST_WIDTH, 0, 0);
    // The designs of each beam hold for as many moves as there are beams before it.
    let (mut beams, mut deepest, mut retreat, mut hides_holes) = (Vec::<Vec<Design>>::new(), 0, 0, true);
    loop {
        let (mut next, mut rounds) = (Vec::new(), 0);
        let wanted = if beams.is_empty() { width / 2 } else { width };
        while next.len() < wanted && rounds < if next.len() > width / 8 { ROUNDS } else { MOST_ROUNDS } {
            let results = attempts(&mut workers, (wanted, seeds), |worker, random| match &beams[..] {
                _ if settings.limit().is_some() => None,
                [] => Some((worker.first_design(request.holes, hides_holes, random)?, true)),
                [before @ .., beam] => {
                    let rivals = (0..TOURNAMENT).map(|_| &beam[random.below(beam.len())]);
                    let parent = rivals.min_by_key(|design| design.gap)?;
                    let addition = match random.below(6) {
                        0 if best <= before.len() => Addition::Exit,
                        luck => [Addition::MoveAndExit, Addition::Move][luck % 2],
                    };
                    Some((worker.extend(parent, before.len(), addition, random)?, addition != Addition::Exit))
                }
            });
            (rounds, in_vain) = (rounds + 1, in_vain + wanted);
            for (design, has_grown) in results.into_iter().flatten() {
                if design.level > best
                    && let Some(found) = task.confirm(&design.owners)?.filter(|found| found.level > best)
                {
                    (best, in_vain) = (found.level, 0);
                    better(found);
                }
                if request.level.is_some_and(|level| best >= level) {
                    return Ok(Ending::Complete);
                }
                next.extend(has_grown.then_some(design));
            }
            // It tries longest where the wanted level is near.
            let is_near = request.level.is_some_and(|level| level <= 3 * best.max(1));
            if let Some(limit) = settings.limit() {
                return Ok(Ending::Stopped(limit));
            } else if settings.deadline.is_none() && in_vain > if is_near { patience } else { patience / 32 }
            {
                let is_enough = request.level.is_none() && best > 0;
                return Ok(if is_enough { Ending::Complete } else { Ending::GaveUp });
            }
        }
        let is_alive = !next.is_empty() && request.level != Some(1);
        beams.push(next);
        let opened = beams.iter().rposition(|beam| beam.iter().any(|design| design.level > 0));
        let opened = opened.map_or(0, |last| last + 1);
        if is_alive && beams.len() <= opened + MOST_LOCKED {
            continue;
        }
        (retreat, deepest) = if opened > deepest { (2, opened) } else { (2 * retreat, deepest) };
        beams.truncate(deepest.saturating_sub(retreat).min(opened));
        if beams.is_empty() {
            (deepest, retreat, width) = (0, 0, (width + width / 2).min(1 << 14));
            hides_holes &= request.level.is_none() || in_vain < patience / 3;
        }
    }
}
