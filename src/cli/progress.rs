//! The progress bar, shown on a terminal once a command has been silent for a second.

use indicatif::{ProgressBar, ProgressStyle};
use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tenfold::{Decimal, Monitor};

const PATIENCE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

struct Display {
    bar: Option<ProgressBar>,
    silent_since: Instant,
}

static DISPLAY: Mutex<Option<Display>> = Mutex::new(None);

fn display() -> MutexGuard<'static, Option<Display>> {
    DISPLAY.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn watch(monitor: &Monitor) {
    if !std::io::stderr().is_terminal() {
        return;
    }
    let (monitor, begun) = (monitor.clone(), Instant::now());
    *display() = Some(Display { bar: None, silent_since: begun });
    // Without this thread there is only no bar.
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(TICK);
            let (left, elapsed) = (monitor.time_left(), begun.elapsed().as_secs_f64());
            let mut display = display();
            let Some(Display { bar, silent_since }) = display.as_mut() else { return };
            if silent_since.elapsed() < PATIENCE {
                continue;
            } else if let Some(state) = optimum(monitor.value_and_bound()) {
                let bar = bar.get_or_insert_with(|| ProgressBar::new(STEPS));
                bar.set_style(ProgressStyle::default_spinner());
                bar.set_message(format!("{state}, after {}", in_words(elapsed)));
                bar.tick();
            } else if monitor.nodes() > 0 {
                draw(bar.get_or_insert_with(|| ProgressBar::new(STEPS)), elapsed, left, monitor.nodes());
            }
        }
    });
}

/// The best value, the bound and the gap between them, if something is being optimised.
fn optimum((value, bound): (Option<Decimal>, Option<Decimal>)) -> Option<String> {
    let float = |number: Decimal| number.to_string().parse::<f64>().unwrap_or(f64::NAN);
    let gap = value.map(float).zip(bound.map(float)).map(|(value, bound)| {
        format!(
            ", gap {:.2}%",
            100.0 * (value - bound).abs() / value.abs().max(bound.abs()).max(f64::MIN_POSITIVE)
        )
    });
    let [best, limit] =
        [value, bound].map(|number| number.map_or("none yet".into(), |number| number.to_string()));
    value.or(bound).map(|_| format!("best {best}, bound {limit}{}", gap.unwrap_or_default()))
}

/// The bar shows the share of the time that has passed, so it moves back if the estimate rises.
fn draw(bar: &ProgressBar, elapsed: f64, left: Option<Duration>, nodes: u64) {
    let template = if left.is_some() { "{bar:24} {wide_msg}" } else { "{spinner} {wide_msg}" };
    bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
    let outlook = match left {
        Some(left) if left.as_secs() > 1 << 40 => ", with no end in sight".to_owned(),
        Some(left) => format!(", about {} left", in_words(left.as_secs_f64().max(1.0))),
        None => String::new(),
    };
    bar.set_message(format!("{:.1e} nodes in {}{outlook}", nodes as f64, in_words(elapsed)));
    bar.set_position(left.map_or(0, |left| (STEPS as f64 * elapsed / (elapsed + left.as_secs_f64())) as u64));
    bar.tick();
}

/// Clears the bar, before something else is written to the terminal.
pub fn hide() {
    if let Some(display) = display().as_mut() {
        display.bar.take().inspect(|bar| bar.finish_and_clear());
        display.silent_since = Instant::now();
    }
}

pub fn in_words(seconds: f64) -> String {
    let units: [(f64, &str); 5] =
        [(365.25 * 86400.0, "years"), (86400.0, "days"), (3600.0, "hours"), (60.0, "min"), (1.0, "s")];
    let (size, unit) =
        units.into_iter().find(|&(size, _)| seconds >= size.max(2.0 * size - 2.0)).unwrap_or((1e-3, "ms"));
    match seconds / size {
        count @ ..10.0 => format!("{count:.1} {unit}"),
        count @ ..1e4 => format!("{count:.0} {unit}"),
        count => format!("{count:.1e} {unit}"),
    }
}
