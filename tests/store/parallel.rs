//! The lines that `docs/guides/shards.md` gives for GNU parallel.

use crate::support::shell::Shell;

#[test]
#[ignore = "needs GNU parallel"]
fn the_lines_for_gnu_parallel_count_and_resume() {
    let (_, section) = include_str!("../../docs/guides/shards.md").split_once("## GNU parallel").unwrap();
    let lines = section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let shell = Shell::new();
    shell.expect(0, "tenfold models pentominoes-6x10 > puzzle.toml");
    let script = format!("set -e; export PARALLEL_HOME=\"$PWD\"\n{lines}");
    let counts = "raw             9356\nup to rotation  4678\nup to symmetry  2339\n";
    let merged = || {
        let printed = shell.expect(0, &script).stdout;
        let is_of_plan = |line: &&str| line.starts_with("the count is split among");
        printed.split_inclusive('\n').skip_while(is_of_plan).collect::<String>()
    };
    assert!(merged().starts_with(counts));

    // As if one shard had been stopped, and another never begun.
    shell.expect(3, "rm shards/[12].*; tenfold count puzzle.toml --shard 1/64 --plan puzzle.plan --checkpoint shards/1.checkpoint --time-limit 0");
    assert!(merged().starts_with(counts));
}
