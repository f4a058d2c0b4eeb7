//! The command line. It uses only the library's public interface.
//!
//! `python/command` mounts this file as a module, so what other files name by `crate::` is `pub(crate)`.

pub(crate) mod allocator;
pub(crate) mod answered;
pub(crate) mod apart;
pub(crate) mod backstop;
pub(crate) mod batch;
pub(crate) mod check;
pub(crate) mod completions;
pub(crate) mod count;
pub(crate) mod estimate;
pub(crate) mod exit;
pub(crate) mod export;
pub(crate) mod faces;
pub(crate) mod fold;
pub(crate) mod generate;
pub(crate) mod help;
pub(crate) mod hint;
pub(crate) mod input;
pub(crate) mod life;
pub(crate) mod long_run;
pub(crate) mod man;
pub(crate) mod merge;
pub(crate) mod models;
pub(crate) mod nets;
pub(crate) mod optimize;
pub(crate) mod output;
pub(crate) mod paint;
pub(crate) mod plan;
pub(crate) mod progress;
pub(crate) mod sample;
pub(crate) mod search;
pub(crate) mod signals;
pub(crate) mod snake;
pub(crate) mod solve;
pub(crate) mod stats;
pub(crate) mod stream;
pub(crate) mod walk;

use backstop::Terms;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use tenfold::ErrorKind;

/// Counts and solves packing puzzles and exact-cover problems, and checks every answer.
#[derive(Parser)]
#[command(name = "tenfold", bin_name = "tenfold", version, after_help = help::epilogue())]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count the solutions: raw, up to rotation and up to symmetry
    Count(count::Args),
    /// Find one solution, several or all
    Solve(solve::Args),
    /// Take every assembly of a solid puzzle apart: which come apart, and in how many moves
    Apart(apart::Args),
    /// Place one more piece, or say which to take back
    Hint(hint::Args),
    /// Find the most pictures that the assemblies of a cube can show
    Faces(faces::Args),
    /// Find the best solution: the cheapest, the fullest, or that with the most or fewest pieces
    Optimize(optimize::Args),
    /// Estimate the solutions, nodes and time of a long count
    Estimate(estimate::Args),
    /// Draw random solutions, each as likely as any other
    Sample(sample::Args),
    /// Put pictures on the faces of a cube: stickers, a 3D model and a page
    Paint(paint::Args),
    /// Verify saved answers, from this program or another
    Check(check::Args),
    /// Plan a count once, for all its shards
    Plan(plan::Args),
    /// Add up the shards of a count
    Merge(merge::Args),
    /// Write a puzzle in another format
    Export(export::Args),
    /// List the built-in models, print one, or draw a set of pieces
    Models(models::Args),
    /// Make new puzzles: challenges with a booklet, interlocking pieces, or a snake cube
    Generate(generate::Args),
    /// Run Life in any number of dimensions, backward too
    Life(life::Args),
    /// Follow a path on a net, flat and folded
    Walk(walk::Args),
    /// Fold a net into a cube or a box
    Fold(fold::Args),
    /// Count or list the nets of a box, or those that several boxes share
    Nets(nets::Args),
    /// Print the script that makes a shell complete commands and options
    Completions(completions::Args),
    /// Print the manual page, as roff
    Man,
}

/// The value of an option, in whichever command has it.
fn option<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    match matches.subcommand() {
        Some((_, inner)) => option(inner, name),
        None => matches.try_get_one(name).ok().flatten().cloned(),
    }
}

fn terms(command: &Command, matches: &ArgMatches) -> Terms {
    use Command::{Estimate, Faces, Generate, Optimize, Paint};
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let memory = option(matches, "memory");
    Terms {
        time_limit: option(matches, "time_limit"),
        memory,
        threads: memory.map_or(0, |_| option(matches, "threads").filter(|&n| n > 0).unwrap_or_else(cores)),
        prints_json: option(matches, "json").unwrap_or(false),
        has_result_when_stopped: matches!(
            command,
            Estimate(_) | Faces(_) | Generate(_) | Optimize(_) | Paint(_)
        ) || option::<u32>(matches, "still").is_some(),
        works_on: matches!(command, Paint(_)) || option::<u32>(matches, "challenges").is_some(),
        has_checkpoint: option::<PathBuf>(matches, "checkpoint").is_some(),
    }
}

/// Runs the command with the arguments of the process.
pub fn main() -> ExitCode {
    // Windows leaves it to each program to expand `*.jpg`.
    run(&wild::args_os().collect::<Vec<_>>()).into()
}

/// Runs the command and gives its exit code. It takes over the signals and the standard streams for good, so the
/// process must then end. The Python package calls it, through `python/command`.
pub fn run(arguments: &[OsString]) -> u8 {
    allocator::stop_at_refusal();
    // The main thread has 1 MB of stack on Windows, and 8 MB where the program is tested.
    let run = move || run_here(arguments) as u8;
    std::thread::scope(|scope| {
        if cfg!(windows)
            && let Ok(thread) = std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, run)
        {
            return thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        run()
    })
}

fn run_here(arguments: &[OsString]) -> exit::Exit {
    let matches = Cli::command().get_matches_from(arguments);
    let command = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command;
    backstop::start(terms(&command, &matches));
    let result = match command {
        Command::Count(args) => count::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Apart(args) => apart::run(&args),
        Command::Hint(args) => hint::run(&args),
        Command::Faces(args) => faces::run(&args),
        Command::Optimize(args) => optimize::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Models(args) => models::run(&args),
        Command::Nets(args) => nets::run(&args),
        Command::Fold(args) => fold::run(&args),
        Command::Walk(args) => walk::run(&args),
        Command::Life(args) => life::run(&args),
        Command::Estimate(args) => estimate::run(&args),
        Command::Sample(args) => sample::run(&args),
        Command::Paint(args) => paint::run(&args),
        Command::Plan(args) => plan::run(&args),
        Command::Merge(args) => merge::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
        Command::Man => man::run(Cli::command()),
    };
    backstop::stand_down();
    progress::hide();
    if let Err(ErrorKind::Stopped(limit)) = result.as_ref().map_err(tenfold::Error::kind) {
        output::close_with(|| backstop::last_line(limit));
    }
    let exit = result.unwrap_or_else(|error| exit::report(&error));
    stats::report();
    exit
}
