//! The `dlx` crate, with the variant and the heuristic that suit each file.

use dlx::choose::{knuth_tiebreak, mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder, Solver, Spec, c, m, mc, x};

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
