//! Real processes are killed, signalled, timed out and left without disk, and still reach the exact result.

use crate::support::command::finish;
use crate::support::random::Random;
use crate::support::shell::Shell;
use std::time::Duration;

/// Plain search, memo, a large group, a product, a shard and a snake.
const COUNTS: [&str; 6] = [
    "count pentominoes-6x10 --engine bits",
    "count dominoes-14 --engine memo",
    "count triples-21 --no-memo",
    "count pairs-twice --no-memo --no-symmetry",
    "count pentominoes-6x10 --shard 2/3",
    "count snake",
];

const LISTINGS: [&str; 7] = [
    "solve soma --all --up-to none",
    "solve tetracubes --all --json",
    "solve tetracubes --all --up-to symmetry --no-symmetry",
    "solve dominoes-8 --limit 3000 --up-to symmetry",
    "solve pentominoes-3x20 --all --up-to none --engine sparse",
    "solve tetracubes --all --shard 2/3",
    "solve snake --all",
];

/// Ends runs of `command` with `signal`, at random moments and with any threads and instruction set, and lets the last
/// one finish. On a machine that is too quick for that it begins again.
fn assert_survives(signal: &str, command: &str, random: &mut Random) {
    let expected = Shell::new().expect(0, &format!("tenfold {command}")).stdout;
    let mut hits = 0;
    while hits < 3 {
        let shell = Shell::new();
        let output =
            if command.starts_with("count") { "> out" } else { [">> out", "--output out"][random.below(2)] };
        for round in 0.. {
            let (simd, threads) = (["scalar", "avx2", "avx512"][random.below(3)], 1 + random.below(4));
            let every = if round < 8 { 0.002 } else { 0.1 };
            let mut child = shell.start_until_saved(&format!(
                "TENFOLD_SIMD={simd} exec tenfold {command} --threads {threads} --checkpoint saved --checkpoint-every {every} {output}"
            ));
            std::thread::sleep(Duration::from_micros(random.below(20_000) as u64 >> random.below(8)));
            // A child that has not been waited for keeps its number.
            if round < 8 && child.try_wait().unwrap().is_none() {
                match signal {
                    "KILL" => child.kill().unwrap(),
                    _ => drop(shell.expect(0, &format!("kill -s {signal} {}", child.id()))),
                }
            }
            let run = finish(child);
            if run.code == Some(0) {
                break;
            }
            assert_eq!(run.code, (signal != "KILL").then_some(3), "{command}: {}", run.stderr);
            hits += 1;
        }
        assert!(shell.read("out") == expected.as_bytes(), "{command} {output}, after {signal}");
    }
}

#[test]
fn counts_survive_kill_9() {
    let mut random = Random(1);
    COUNTS.iter().for_each(|command| assert_survives("KILL", command, &mut random));
}

#[test]
fn listings_survive_kill_9() {
    let mut random = Random(2);
    LISTINGS.iter().for_each(|command| assert_survives("KILL", command, &mut random));
}

#[test]
fn both_survive_sigterm_and_ctrl_c() {
    let mut random = Random(3);
    for signal in ["TERM", "INT"] {
        [COUNTS[0], COUNTS[1], LISTINGS[1]]
            .iter()
            .for_each(|command| assert_survives(signal, command, &mut random));
    }
}

#[test]
fn the_shortest_time_limit_still_makes_progress() {
    let commands = [
        "count soma",
        "count soma --engine sparse --shard 1/2",
        "count snake-crossing",
        "count dominoes-8 --engine memo",
        "count triples-15 --no-memo",
        "count pairs-twice --no-memo",
        "solve dominoes-4x4 --all --up-to symmetry --no-symmetry",
        "solve queens-8 --limit 9 --json",
    ];
    for command in commands {
        let shell = Shell::new();
        let expected = shell.expect(0, &format!("tenfold {command}")).stdout;
        let output = if command.starts_with("count") { ">" } else { ">>" };
        let line = format!("tenfold {command} --checkpoint saved --time-limit 0 {output} out");
        let stops = (0..1000).take_while(|_| shell.run(&line).code == Some(3)).count();
        assert!((1..1000).contains(&stops), "{command}: {stops}");
        assert_eq!(shell.read("out"), expected.as_bytes(), "{command}");
    }
}

#[test]
fn a_sweep_gets_past_a_step_that_is_longer_than_the_time_limit() {
    let shell = Shell::new();
    // Its widest layers take many looks at the clock.
    let line = "tenfold count triples-21 --engine memo --checkpoint saved --time-limit 0";
    assert!((0..100).any(|_| shell.run(line).stdout.contains("36212176000")));
}

/// Files may not grow past so many blocks of 512 bytes.
fn on_a_small_disk(blocks: usize, line: &str) -> String {
    format!("trap '' XFSZ; ulimit -f {blocks}; {line}")
}

#[test]
fn a_full_disk_leaves_the_last_checkpoint_of_a_count() {
    let (shell, line) = (Shell::new(), "tenfold count soma --engine sparse --up-to none --checkpoint saved");
    shell.expect(3, &format!("{line} --time-limit 0"));
    let before = (shell.read("saved"), shell.names());
    assert!(shell.expect(2, &on_a_small_disk(1, line)).stderr.contains("saved: cannot write"));
    assert_eq!((shell.read("saved"), shell.names()), before);
    assert_eq!(shell.expect(0, line).stdout, "11520\n");
}

#[test]
fn a_listing_goes_on_when_the_disk_has_room_again() {
    for (command, output) in
        [("solve soma --all --json", ">> out"), ("solve soma --all --up-to none", "--output out")]
    {
        let shell = Shell::new();
        let line = format!("tenfold {command} --checkpoint saved --checkpoint-every 0.002 {output}");
        for blocks in [0, 1, 77, 78, 333] {
            assert!(shell.expect(2, &on_a_small_disk(blocks, &line)).stderr.contains("cannot write"));
        }
        shell.expect(0, &line);
        assert!(shell.read("out") == shell.expect(0, &format!("tenfold {command}")).stdout.as_bytes());
    }
}
