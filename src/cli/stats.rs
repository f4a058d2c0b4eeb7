//! `--stats`: what the search did, printed when the command ends.

use crate::output;
use std::sync::OnceLock;
use std::time::Instant;
use tenfold::{Monitor, Simd};

static WANTED: OnceLock<(Monitor, Simd, Instant)> = OnceLock::new();

pub fn request(monitor: &Monitor, cap: Option<Simd>) {
    let allowed = Simd::available().into_iter().rfind(|&simd| cap.is_none_or(|cap| simd <= cap));
    WANTED.get_or_init(|| (monitor.clone(), allowed.unwrap_or(Simd::Scalar), Instant::now()));
}

pub fn report() {
    let Some((monitor, simd, begun)) = WANTED.get() else { return };
    let engines: Vec<_> = monitor.engines().into_iter().map(|engine| engine.name()).collect();
    output::note(format_args!(
        "nodes            {}\nengine           {}\ninstruction set  {}\nsymmetries       {}\nseconds          {:.3}",
        monitor.nodes(),
        if engines.is_empty() { "none".to_owned() } else { engines.join(", ") },
        simd.name(),
        monitor.symmetries(),
        begun.elapsed().as_secs_f64(),
    ));
}
