//! Times whole processes.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

/// A short run is repeated until this much time is spent, and the fastest is kept.
const SECONDS_PER_MEASURE: f64 = 1.0;

pub struct Run {
    pub seconds: f64,
    pub peak_bytes: u64,
    /// What it printed, unless it gave up.
    pub count: Option<String>,
}

pub fn measure(command: &mut Command) -> Run {
    let start = Instant::now();
    let mut best = run(command);
    while start.elapsed().as_secs_f64() < SECONDS_PER_MEASURE {
        best = std::cmp::min_by(best, run(command), |a, b| a.seconds.total_cmp(&b.seconds));
    }
    best
}

fn run(command: &mut Command) -> Run {
    // On Linux a child inherits our own peak of memory, unless this resets it.
    let _ = std::fs::write("/proc/self/clear_refs", "5");
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("the solver starts");
    let mut printed = String::new();
    child.stdout.take().expect("a pipe").read_to_string(&mut printed).expect("the solver prints text");
    let end = child.wait4().expect("the solver ends");
    let count = end.status.success().then(|| printed.trim().to_owned());
    Run { seconds: start.elapsed().as_secs_f64(), peak_bytes: end.rusage.maxrss, count }
}
