//! Back ends that are programs of their own, run on files in a private temporary folder.

use super::reports::{self, Claim, Report};
use crate::model::{Backend, Error, Limit};
use crate::solve::Settings;
use crate::solve::temporary::{Running, Temporary};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const LONGEST_POLL: Duration = Duration::from_millis(10);

/// Writes a program to minimise in the LP format, with variables named `x0`, `x1` and so on.
pub type WriteLp<'a> = &'a dyn Fn(&mut BufWriter<File>) -> io::Result<()>;

impl Backend {
    /// Makes sure that the back end can be run.
    ///
    /// # Errors
    /// If it is a program of its own that is not on `PATH`. The remedy says how to install it.
    pub fn check_installed(self) -> Result<(), Error> {
        self.locate().map(drop)
    }

    /// Where its program is, if it has one.
    pub(super) fn locate(self) -> Result<Option<PathBuf>, Error> {
        let (program, install) = match self {
            Self::Auto | Self::Search | Self::Microlp => return Ok(None),
            Self::Highs if cfg!(feature = "highs") => return Ok(None),
            Self::Cbc => ("cbc", "`apt install coinor-cbc` or `brew install cbc`"),
            Self::Glpk => ("glpsol", "`apt install glpk-utils` or `brew install glpk`"),
            Self::Highs => ("highs", "`conda install -c conda-forge highs` or `brew install highs`"),
        };
        let found = which::which(program).ok().and_then(|path| std::path::absolute(path).ok());
        found.map(Some).ok_or_else(|| {
            Error::input(
                format!("the back end `{}` needs the program `{program}`, which is not on PATH", self.name()),
                format!("install it with {install}, or leave out `--backend`"),
            )
        })
    }
}

/// Runs the program at `path`, and reads what it says of a program with this many variables.
pub fn solve(
    path: &Path,
    variables: usize,
    write: WriteLp<'_>,
    seconds: Option<f64>,
    settings: &Settings,
) -> io::Result<Report> {
    let folder = Temporary::folder()?;
    let mut model = BufWriter::new(File::create(folder.path().join("model.lp"))?);
    write(&mut model)?;
    model.flush()?;

    // glpsol counts in whole seconds.
    let seconds = seconds
        .map(|seconds| if settings.backend == Backend::Glpk { seconds.floor().max(1.0) } else { seconds });
    let mut command = Command::new(path);
    command.args(arguments(settings.backend, seconds, folder.path())?.split(' ')).current_dir(folder.path());
    let started = Instant::now();
    let running = Running::start(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()))?;
    let status = loop {
        match (running.try_wait()?, settings.limit()) {
            (Some(status), _) => break status,
            (None, Some(limit)) => return Ok(Report { claim: Claim::Stopped(limit), values: None }),
            (None, None) => std::thread::sleep((started.elapsed() / 16).min(LONGEST_POLL)),
        }
    };
    // HiGHS before 1.11 exits with 1 after a warning, and its time limit is one.
    let has_warned = settings.backend == Backend::Highs && status.code() == Some(1);
    if !status.success() && !has_warned {
        return Err(io::Error::other(status.to_string()));
    }
    let read = |name| fs::read_to_string(folder.path().join(name));
    let report = match settings.backend {
        Backend::Cbc => reports::cbc(&read("answer")?, variables),
        Backend::Glpk => reports::glpk(&read("answer")?, &read("names")?, variables),
        _ => reports::highs(&read("answer")?, variables),
    };
    let mut report = report.ok_or_else(|| io::Error::other("its answer cannot be read"))?;
    // Back ends have been known to call a time-out optimal or infeasible.
    if seconds.is_some_and(|seconds| started.elapsed().as_secs_f64() >= seconds) {
        report.claim = Claim::Stopped(Limit::Time);
    }
    Ok(report)
}

/// Each is told to leave no gap, since by default some stop within a fraction of a per cent.
fn arguments(backend: Backend, seconds: Option<f64>, folder: &Path) -> io::Result<String> {
    let limit = |flag: &str, digits: usize| {
        seconds.map_or(String::new(), |seconds| format!(" {flag} {seconds:.digits$}"))
    };
    Ok(match backend {
        Backend::Cbc => {
            format!("model.lp timeMode elapsed{} ratioGap 0 solve solution answer", limit("seconds", 3))
        }
        Backend::Glpk => format!("--lp model.lp{} --wglp names --write answer", limit("--tmlim", 0)),
        _ => {
            fs::write(folder.join("options"), "mip_rel_gap = 0\n")?;
            format!(
                "--model_file model.lp{} --options_file options --solution_file answer",
                limit("--time_limit", 3)
            )
        }
    })
}
