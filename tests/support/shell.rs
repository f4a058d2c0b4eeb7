//! Runs lines of `sh` in a folder of their own, for what takes redirections, signals and limits.

use crate::support::command::{Run, finish};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    /// The folder holds a few puzzles that call for different methods.
    pub fn new() -> Self {
        let shell = Self(TempDir::new().unwrap());
        for side in [8, 14] {
            shell.write(
                &format!("dominoes-{side}"),
                format!("box = [{side}, {side}]\n[[piece]]\nshape = '##'\ncopies = 'any'"),
            );
        }
        shell.write("triples-15", partitions("a", 15, 3));
        shell.write("triples-21", partitions("a", 21, 3));
        shell.write("pairs-twice", partitions("ab", 12, 2));
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Nothing, if there is no such file.
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap_or_default()
    }

    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }

    pub fn start(&self, script: &str) -> Child {
        let programs = Path::new(env!("CARGO_BIN_EXE_tenfold")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).env_remove("TENFOLD_SIMD");
        command.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        #[cfg(unix)]
        heed_hangups(&mut command);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, script: &str) -> Run {
        finish(self.start(script))
    }

    /// Runs a script that must end with this code.
    #[track_caller]
    pub fn expect(&self, code: i32, script: &str) -> Run {
        let run = self.run(script);
        assert_eq!(run.code, Some(code), "{script}: {}", run.stderr);
        run
    }

    /// Starts a script, and returns once it has changed the checkpoint `saved`, or ended.
    pub fn start_until_saved(&self, script: &str) -> Child {
        let (before, mut child) = (self.read("saved"), self.start(script));
        while self.read("saved") == before && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(500));
        }
        child
    }
}

/// Under `nohup` a child would ignore them too, and a test that sends one would never end.
#[cfg(unix)]
#[allow(unsafe_code)]
fn heed_hangups(command: &mut Command) {
    // SAFETY: `signal` may be called between a fork and an exec.
    unsafe {
        std::os::unix::process::CommandExt::pre_exec(command, || {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
}

/// For each letter so many items, with every set of `size` of them as an option.
fn partitions(letters: &str, items: usize, size: usize) -> String {
    let sets = letters
        .chars()
        .map(|letter| (0..items).map(|item| format!("{letter}{item}")).collect_vec())
        .collect_vec();
    let options =
        sets.iter().flat_map(|names| names.iter().combinations(size)).map(|names| names.iter().join(" "));
    format!("{}\n{}\n", sets.concat().join(" "), options.format("\n"))
}
