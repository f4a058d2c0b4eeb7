//! No command replaces its input, and none leaves a draft, a folder or a process behind.

use crate::support::command::finish;
use crate::support::shell::Shell;
use std::process::Child;
use std::time::Duration;

const MODEL: &str = "# My own notes\nbox = [4, 2]\npieces = 'dominoes'\ncopies = 'any'\n";
/// Its proof is never finished.
const PROVE: &str = "exec tenfold count endless --threads 1 --prove";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("endless", "box = [9, 9, 9]\npieces = 'tricubes'\ncopies = 'any'");
    shell
}

fn drafts(shell: &Shell) -> Vec<String> {
    shell.names().into_iter().filter(|name| name.contains("tenfold-")).collect()
}

fn wait_until(is_so: impl Fn() -> bool) {
    for _ in 0..6000 {
        if is_so() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never came about");
}

/// Starts a script, and returns with the name of its draft.
fn start_drafting(shell: &Shell, script: &str) -> (Child, String) {
    let (before, child) = (drafts(shell), shell.start(script));
    let new = || drafts(shell).into_iter().find(|name| !before.contains(name));
    wait_until(|| new().is_some());
    (child, new().unwrap())
}

#[test]
fn no_command_replaces_its_input_under_any_name() {
    let shell = Shell::new();
    shell.write("mine.toml", MODEL);
    shell.expect(0, "ln mine.toml hard.toml; ln -s mine.toml soft.toml; ln -s . here");
    let inputs = ["- < mine.toml", "/dev/stdin < mine.toml", "hard.toml", "soft.toml", "here/mine.toml"];
    for input in inputs {
        for rest in [
            "export INPUT mine.toml",
            "export INPUT soft.toml",
            "count INPUT --prove mine.toml",
            "count INPUT --checkpoint mine.toml",
            "optimize INPUT --prove mine.toml",
            "faces INPUT --prove mine.toml",
            "solve INPUT --all --checkpoint saved --output mine.toml",
        ] {
            let run = shell.expect(2, &format!("tenfold {}", rest.replace("INPUT", input)));
            assert!(run.stderr.contains(" own "), "{rest} with {input}: {}", run.stderr);
            assert_eq!(shell.read("mine.toml"), MODEL.as_bytes());
        }
    }
    shell.expect(0, "cp mine.toml copy.toml; tenfold export - copy.toml < mine.toml");
}

#[test]
fn paint_replaces_its_own_images_and_no_others() {
    let shell = Shell::new();
    shell.expect(0, "tenfold faces soma --json > faces; tenfold paint soma --faces faces --out first");
    shell.expect(0, "cp first/Face7.png seven.png; mkdir album; cp seven.png album/Face3.png; ln album/Face3.png linked.png");
    for (pictures, reason) in [("", "this image"), ("linked.png", "this input")] {
        let run = shell.expect(2, &format!("tenfold paint soma --faces faces --out album {pictures}"));
        assert!(run.stderr.contains(reason), "{}", run.stderr);
        assert!(shell.read("album/Face3.png") == shell.read("seven.png"));
    }
    let before = shell.read("first/Face0.png");
    shell.expect(0, "tenfold paint soma --faces faces --out first seven.png");
    assert!(shell.read("first/Face0.png") != before);
}

#[test]
fn a_link_to_a_new_file_stays_a_link() {
    Shell::new()
        .expect(0, "ln -s real.lp link.lp; tenfold export soma link.lp && test -L link.lp -a -s real.lp");
}

#[test]
fn a_stop_removes_the_draft() {
    let shell = shell();
    for signal in ["INT", "TERM", "HUP"] {
        let (child, _) = start_drafting(&shell, &format!("{PROVE} proof"));
        shell.expect(0, &format!("kill -s {signal} {}", child.id()));
        assert_eq!((finish(child).code, drafts(&shell)), (Some(3), vec![]), "{signal}");
    }
    shell.write("large", "box = [16, 16, 16]\npieces = 'pentacubes'\ncopies = 'any'");
    for limit in ["--time-limit 0.3", "--memory 1M"] {
        shell.expect(3, &format!("tenfold export large large.opb {limit}"));
        assert!(drafts(&shell).is_empty() && !shell.path("large.opb").exists(), "{limit}");
    }
}

#[test]
fn the_next_run_removes_the_draft_of_a_killed_one_and_no_other() {
    let shell = shell();
    let (alive, kept) = start_drafting(&shell, &format!("{PROVE} first"));
    let (mut killed, left) = start_drafting(&shell, &format!("{PROVE} second"));
    killed.kill().unwrap();
    killed.wait().unwrap();
    let was_left = shell.path(&left).exists();
    shell.run("tenfold export soma soma.lp");
    let afterwards = drafts(&shell);
    shell.expect(0, &format!("kill {}", alive.id()));
    finish(alive);
    assert_eq!((was_left, afterwards), (true, vec![kept]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_back_end_and_its_folder_do_not_outlast_a_kill() {
    let shell = Shell::new();
    shell.write("cbc", "#!/bin/sh\necho $$ > ../started\nexec sleep 100");
    shell.expect(0, "chmod +x cbc");
    let line = "PATH=$PWD:$PATH TMPDIR=$PWD exec tenfold optimize soma --backend cbc";
    let start = || {
        shell.write("started", "");
        let child = shell.start(line);
        wait_until(|| shell.read("started").ends_with(b"\n"));
        (child, String::from_utf8(shell.read("started")).unwrap())
    };
    // A process that has ended has no command line, even before it is reaped.
    let has_ended =
        |id: &str| std::fs::read(format!("/proc/{}/cmdline", id.trim())).unwrap_or_default().is_empty();

    let (mut killed, back_end) = start();
    killed.kill().unwrap();
    killed.wait().unwrap();
    wait_until(|| has_ended(&back_end));
    assert_eq!(drafts(&shell).len(), 1);

    let (next, back_end) = start();
    shell.expect(0, &format!("kill {}", next.id()));
    assert_eq!((finish(next).code, drafts(&shell), has_ended(&back_end)), (Some(3), vec![], true));
}
