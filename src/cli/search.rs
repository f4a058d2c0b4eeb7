//! The options that the searching commands share.

use crate::{backstop, progress, stats};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::time::Duration;
use tenfold::{Backend, Engine, Error, Simd, Solver, UpTo};

#[derive(clap::Args)]
#[command(next_help_heading = "Search options")]
pub struct Search {
    /// Print JSON
    #[arg(long)]
    pub json: bool,

    /// Threads to search with; the output never depends on it [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// The method of search
    #[arg(long, value_parser = one_of(Engine::ALL, Engine::name), ignore_case = true, default_value = "auto")]
    engine: Engine,

    /// The solver that optimises; cbc, glpk and highs must be installed
    #[arg(long, value_parser = one_of(Backend::ALL, Backend::name), ignore_case = true, default_value = "auto")]
    pub backend: Backend,

    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The most memory for tables that grow, such as 256M or 1.5G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_negative_numbers = true)]
    memory: Option<u64>,

    /// Do not use symmetry to shorten the search; the counts stay the same
    #[arg(long)]
    no_symmetry: bool,

    /// Do not drop useless options, presolve a program, or split the problem into parts
    #[arg(long)]
    no_reduction: bool,

    /// Do not merge equal subproblems, unless --engine memo asks for it
    #[arg(long)]
    no_memo: bool,

    /// Do not learn from conflicts, unless --engine learn asks for it
    #[arg(long)]
    no_learning: bool,

    /// Do not look for a reason why there is no solution until the search has ended
    #[arg(long)]
    no_reasons: bool,

    /// Do not look for a solution by a beam search
    #[arg(long)]
    no_beam: bool,

    /// When optimising, add no cutting planes
    #[arg(long)]
    no_cuts: bool,

    /// When optimising, look for solutions only in the tree
    #[arg(long)]
    no_heuristics: bool,

    /// When optimising, choose each split without trying it out
    #[arg(long)]
    no_strong_branching: bool,

    /// At the end, print the nodes, the engine and the instruction set on standard error
    #[arg(long)]
    stats: bool,
}

/// Parses the name of one of the library's values.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |given| {
        values
            .iter()
            .copied()
            .find(|&value| name(value).eq_ignore_ascii_case(&given))
            .ok_or("there is no such value")
    })
}

/// The values of `--up-to`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Classes {
    None,
    Rotation,
    Symmetry,
}

impl From<Classes> for UpTo {
    fn from(classes: Classes) -> Self {
        match classes {
            Classes::None => Self::None,
            Classes::Rotation => Self::Rotation,
            Classes::Symmetry => Self::Symmetry,
        }
    }
}

impl Search {
    /// The threads that may each try a puzzle of a batch for so long. Limits that are tight leave no room for trials.
    pub fn threads_for_trials(&self, trial: Duration) -> usize {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let is_tight = self.memory.is_some() || self.time_limit.is_some_and(|limit| limit < 4 * trial);
        if is_tight { 1 } else { self.threads.filter(|&threads| threads > 0).unwrap_or_else(cores) }
    }

    /// The solver for a command whose output holds only solutions.
    pub fn listing_solver(&self) -> Result<Solver, Error> {
        backstop::print_no_json();
        self.solver()
    }

    /// The solver for a command that prints one result. Its time limit counts from the start of the command.
    pub fn solver(&self) -> Result<Solver, Error> {
        self.backend.check_installed()?;
        let mut solver =
            Solver::new().threads(self.threads.unwrap_or(0)).engine(self.engine).backend(self.backend);
        if let Some(simd) = simd_cap()? {
            solver = solver.simd(simd);
        }
        if let Some(deadline) = backstop::deadline() {
            solver = solver.deadline(deadline);
        }
        if let Some(bytes) = self.memory {
            solver = solver.memory(bytes);
        }
        let monitor = backstop::monitor();
        progress::watch(monitor);
        if self.stats {
            stats::request(monitor, simd_cap()?);
        }
        Ok(solver
            .symmetry(!self.no_symmetry)
            .reduction(!self.no_reduction)
            .memo(!self.no_memo)
            .learning(!self.no_learning)
            .reasons(!self.no_reasons)
            .beam(!self.no_beam)
            .cuts(!self.no_cuts)
            .heuristics(!self.no_heuristics)
            .strong_branching(!self.no_strong_branching)
            .monitor(monitor))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| *seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// K, M, G and T are powers of 1024, with or without `B` or `iB`.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const REMEDY: &str = "give a size such as 256M, 256MiB or 1.5G, or a number of bytes";
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit {
        "" | "b" => 0,
        "k" | "kb" | "kib" => 10,
        "m" | "mb" | "mib" => 20,
        "g" | "gb" | "gib" => 30,
        "t" | "tb" | "tib" => 40,
        _ => return Err(REMEDY),
    };
    let number = number.trim_end();
    let (whole, fraction) = number.split_once('.').filter(|_| shift > 0).unwrap_or((number, ""));
    let digits: u128 = format!("{whole}{fraction}").parse().map_err(|_| REMEDY)?;
    let scale = 10u128.checked_pow(fraction.len() as u32).ok_or(REMEDY)?;
    Ok(u64::try_from(digits.saturating_mul(1 << shift) / scale).unwrap_or(u64::MAX))
}

fn simd_cap() -> Result<Option<Simd>, Error> {
    let value = std::env::var_os("TENFOLD_SIMD").unwrap_or_default();
    match value.to_string_lossy().trim().to_ascii_lowercase().as_str() {
        "" => Ok(None),
        "scalar" => Ok(Some(Simd::Scalar)),
        "avx2" => Ok(Some(Simd::Avx2)),
        "avx512" => Ok(Some(Simd::Avx512)),
        other => Err(Error::input(
            format!("TENFOLD_SIMD is `{other}`, which is not an instruction set"),
            "set it to scalar, avx2 or avx512, or unset it",
        )),
    }
}
