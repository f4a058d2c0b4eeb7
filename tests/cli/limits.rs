//! The limits hold wherever a command is: reading, writing, or at work that never looks at them.

use crate::support::command::finish;
use crate::support::shell::Shell;
use std::io::{BufRead, BufReader, Read};
use std::time::{Duration, Instant};
use tenfold::{
    ErrorKind, Export, ExportFormat, LifePattern, LifeRule, Limit, Monitor, Objective, Puzzle, Solver, Status,
};

/// Far too many solutions to list, and too irregular to count.
const ENDLESS: &str =
    "box = [9, 9, 9]\n[[piece]]\ncopies = 'any'\nshape = '#'\n[[piece]]\ncopies = 'any'\nshape = '##'";
/// Opens a pipe that is never written to or closed, as descriptor 3.
const STALLED: &str = "mkfifo pipe; exec 3<> pipe; rm pipe;";

fn stopped(limit: &str) -> String {
    format!("{{\"status\":\"stopped\",\"limit\":\"{limit}\"}}\n")
}

/// A solid square of live cells.
fn block(side: usize) -> String {
    format!("x = {side}, y = {side}\n{}!", format!("{side}o$").repeat(side))
}

#[test]
fn the_time_limit_ends_a_read_that_blocks() {
    let shell = Shell::new();
    let results =
        ["count -", "optimize -", "faces -", "estimate -", "life -", "check soma -", "paint - --out o"];
    let listings = ["solve -", "sample -", "export - out.lp", "solve - --all --checkpoint saved"];
    let start = |(number, command): (usize, &&str)| {
        let stalled = STALLED.replace("pipe", &format!("pipe{number}"));
        shell.start(&format!("{stalled} tenfold {command} --json --time-limit 0.1 <&3"))
    };
    let children: Vec<_> = results.iter().chain(&listings).enumerate().map(start).collect();
    for (number, run) in children.into_iter().map(finish).enumerate() {
        let expected = if number < results.len() { stopped("time") } else { String::new() };
        assert_eq!((run.code, run.stdout), (Some(3), expected), "command {number}");
        assert_eq!(run.stderr, "stopped by the time limit\n");
    }
}

#[test]
fn a_batch_keeps_its_results_when_a_read_blocks() {
    let run =
        Shell::new().expect(3, &format!("{STALLED} tenfold count queens-8 - --json --time-limit 2 <&3"));
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].contains(r#""raw":"92""#), "{}", run.stdout);
    assert_eq!(lines[1..], [r#"{"file":"<stdin>","status":"stopped","limit":"time"}"#]);
}

#[test]
fn each_puzzle_of_a_batch_has_the_whole_time_limit() {
    let shell = Shell::new();
    shell.write("endless", ENDLESS);
    let run = shell.expect(3, "tenfold count endless dominoes-4x4 --time-limit 1 --up-to none");
    assert_eq!(run.stdout, "endless: stopped by the time limit\ndominoes-4x4: 36\n");
}

#[test]
fn a_listing_that_nobody_reads_ends_on_a_whole_line() {
    let shell = Shell::new();
    let mut child = shell.start("exec tenfold solve triples-21 --all --json --time-limit 1");
    assert_eq!(child.wait().unwrap().code(), Some(3));
    let mut listing = String::new();
    child.stdout.take().unwrap().read_to_string(&mut listing).unwrap();
    assert!(listing.is_empty() || listing.ends_with("]}\n"));
    assert!(listing.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
}

#[test]
fn a_hangup_stops_a_command_unless_it_is_ignored() {
    let shell = Shell::new();
    // The warning that `flip` draws shows that the handler is in place.
    shell.write("endless", format!("flip = false\n{ENDLESS}"));
    for (prelude, seconds, limit) in [("", 100, "interrupt"), ("trap '' HUP;", 2, "time")] {
        let mut child =
            shell.start(&format!("{prelude} exec tenfold count endless --json --time-limit {seconds}"));
        let mut warnings = BufReader::new(child.stderr.take().unwrap());
        warnings.read_line(&mut String::new()).unwrap();
        shell.expect(0, &format!("kill -s HUP {}", child.id()));
        assert_eq!(finish(child).stdout, stopped(limit));
    }
}

#[test]
fn the_cap_on_memory_covers_reading() {
    let shell = Shell::new();
    shell.write("block.rle", block(2900));
    let run = shell.expect(3, "tenfold life block.rle --memory 8M --threads 1 --json");
    assert_eq!(run.stdout, stopped("memory"));
    assert!(run.stderr.contains("--memory"), "{}", run.stderr);
    // Only the corners and the cells along the outside of the edges live.
    let run = shell.expect(0, "tenfold life block.rle --cycles 1");
    assert!(run.stdout.starts_with(&format!("{} active", 4 + 4 * 2898)), "{}", run.stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_the_system_refuses_is_a_stop_and_no_abort() {
    let shell = Shell::new();
    shell.write("block.rle", block(3100));
    let run = shell.expect(3, "ulimit -v 120000; tenfold life block.rle --json");
    assert_eq!(run.stdout, stopped("memory"));
    assert!(run.stderr.contains("ulimit"), "{}", run.stderr);
}

#[test]
fn a_count_with_little_memory_keeps_to_the_memo() {
    let shell = Shell::new();
    shell.write("board", "box = [18, 18]\npieces = 'dominoes'\ncopies = 'any'");
    for memory in ["0", "200K"] {
        let run =
            shell.expect(0, &format!("tenfold count board --up-to none --memory {memory} --time-limit 300"));
        assert_eq!(run.stdout, "548943583215388338077567813208427340288\n");
    }
}

#[test]
fn calls_share_a_deadline_until_a_time_limit_replaces_it() {
    let (soma, solver) =
        (tenfold::Model::builtin("soma").unwrap().puzzle, Solver::new().deadline(Instant::now()));
    assert_eq!(solver.count(&soma).unwrap().complete().unwrap_err().kind(), ErrorKind::Stopped(Limit::Time));
    assert_eq!(
        solver.time_limit(Duration::MAX).count(&soma).unwrap().complete().unwrap().raw,
        11520u32.into()
    );
}

/// Interrupts a monitor at the first byte, and counts the bytes.
struct Interrupting(Monitor, usize);

impl std::io::Write for Interrupting {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.interrupt();
        self.1 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn an_export_stops_while_it_is_written() {
    let puzzle: Puzzle =
        "box = [16, 16]\npieces = 'pentominoes'\ncopies = 'any'\nholes = 'any'".parse().unwrap();
    for format in [ExportFormat::Dlx, ExportFormat::Lp, ExportFormat::Mps, ExportFormat::Opb] {
        let mut out = Interrupting(Monitor::default(), 0);
        let solver = Solver::new().monitor(&out.0);
        let error = Export::new(&puzzle).solver(&solver).write(format, &mut out).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped(Limit::Interrupt));
        assert!((1..100_000).contains(&out.1), "{} bytes of {format:?}", out.1);
    }
}

#[test]
fn the_library_stops_while_it_sets_up_large_work() {
    let (solver, rule) = (Solver::new().time_limit(Duration::ZERO), LifeRule::default());
    let pattern: LifePattern = block(400).parse().unwrap();
    assert_eq!(solver.evolve(&pattern, 2, &rule).unwrap_err().kind(), ErrorKind::Stopped(Limit::Time));

    let still = tenfold::life::still_life(&solver, 60, &rule).unwrap();
    assert_eq!((still.status, still.value, still.bound), (Status::Stopped(Limit::Time), None, Some(3600)));

    let puzzle: Puzzle =
        "box = [200, 200]\npieces = 'pentominoes'\ncopies = 'any'\nholes = 'any'".parse().unwrap();
    let best = solver.optimize(&puzzle, Objective::MostCells).unwrap();
    assert_eq!((best.status, best.value, best.bound), (Status::Stopped(Limit::Time), None, Some(40_000)));
}
