//! Runs the binary as a user would, in an empty folder of its own.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    /// Starts `tenfold` with the words of `line`. A first word with `=` in it sets a variable.
    pub fn start(&self, line: &str) -> Child {
        let mut words = line.split_whitespace().peekable();
        let variable = words.next_if(|word| word.contains('=')).and_then(|word| word.split_once('='));
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
        command.env_remove("TENFOLD_SIMD").env_remove("CLICOLOR_FORCE").env("COLUMNS", "100").envs(variable);
        command.args(words).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run(&self, line: &str, stdin: &str) -> Run {
        let mut child = self.start(line);
        // A command that fails early does not read its input.
        let _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
        finish(child)
    }

    /// Each command with its output and its exit code.
    pub fn transcript(&self, lines: &[&str]) -> String {
        let one = |line: &&str| {
            let Run { code, stdout, stderr } = self.run(line, "");
            let stderr: String =
                stderr.lines().map(|line| format!("2> {line}").trim_end().to_owned() + "\n").collect();
            format!("$ {line}\n{stdout}{stderr}exit {}\n\n", code.unwrap())
        };
        lines.iter().map(one).collect()
    }
}

pub fn finish(child: Child) -> Run {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
