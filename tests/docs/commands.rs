//! Runs the commands of each page, from top to bottom, in a folder of its own.

#![cfg(unix)]

use super::page::{Block, Mark, Page};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

#[test]
fn every_command_does_what_its_page_shows() {
    let faults = Page::all().iter().filter_map(|page| follow(page).err()).join("\n\n");
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn a_page_that_is_wrong_is_noticed() {
    let holds = |language: &str, text: &str| {
        follow(&Page::parse("page", &format!("```{language}\n{text}\n```"))).is_ok()
    };
    assert!(holds("console", "$ tenfold count soma\nraw ... 11520\n...\nup to symmetry  240\n..."));
    assert!(holds("console", "$ tenfold count nothing   # exits with 2"));
    assert!(!holds("console", "$ tenfold count soma\nraw ... 11521\n..."));
    assert!(!holds("console", "$ tenfold count soma\nraw ..."));
    assert!(!holds("console", "$ tenfold count nothing"));
    assert!(!holds("console", "tenfold count soma"));
    assert!(!holds("sh", "tenfold count nothing\ntenfold count soma"));
    assert!(!holds("toml", "box = [2, 2]\npieces = 'no such set'"));
}

fn follow(page: &Page) -> Result<(), String> {
    let folder = TempDir::new().unwrap();
    // The one thing that a reader has and a page cannot show.
    fs::create_dir(folder.path().join("photos")).unwrap();
    image::RgbImage::new(256, 256).save(folder.path().join("photos/first.jpg")).unwrap();
    for block in page.blocks.iter().filter(|block| block.is_ours()) {
        follow_block(block, folder.path()).map_err(|fault| format!("{}: {fault}", block.place))?;
    }
    Ok(())
}

fn follow_block(block: &Block, folder: &Path) -> Result<(), String> {
    if let Mark::File(name) = &block.mark {
        fs::write(folder.join(name), &block.text).unwrap();
    }
    match block.language.as_str() {
        "toml" => {
            fs::write(folder.join(".model"), &block.text).unwrap();
            run("tenfold export .model .model.dlx --as toml --problem 1", 0, folder).map(drop)
        }
        "sh" => run(&format!("set -e\n{}", block.text), 0, folder).map(drop),
        "console" => {
            let session = block.text.strip_prefix("$ ").ok_or("a command begins with `$ `")?;
            session.split("\n$ ").try_for_each(|exchange| follow_command(exchange, &block.mark, folder))
        }
        _ => Ok(()),
    }
}

/// `exchange` is a command, and on its later lines the output that the page shows.
fn follow_command(exchange: &str, mark: &Mark, folder: &Path) -> Result<(), String> {
    let (command, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
    let code = command.split_once("# exits with ").map_or(0, |(_, code)| code.parse().unwrap());
    let output = run(command, code, folder)?;
    let lines = |text: &str| -> Vec<String> {
        let part = |line: &str| match mark {
            Mark::OutputVaries => line.split(' ').take(1).collect(),
            _ => line.trim_end().to_owned(),
        };
        text.trim_end().lines().map(part).collect()
    };
    if shown.trim().is_empty() || lines_match(&lines(shown), &lines(&output)) {
        return Ok(());
    }
    Err(format!("the page shows\n$ {exchange}\nbut the output is\n{output}"))
}

/// Gives standard output and standard error together, as a terminal shows them.
fn run(script: &str, code: i32, folder: &Path) -> Result<String, String> {
    let binary = env::var_os("TENFOLD_BINARY").map_or(env!("CARGO_BIN_EXE_tenfold").into(), PathBuf::from);
    let path = format!("{}:{}", binary.parent().unwrap().display(), env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1\n{script}")).current_dir(folder).stdin(Stdio::null());
    let result = shell.env("PATH", path).env("HOME", folder).env_remove("CLICOLOR_FORCE").output().unwrap();
    let output = String::from_utf8(result.stdout).unwrap();
    if result.status.code() == Some(code) {
        return Ok(output);
    }
    Err(format!("`{script}` should exit with {code}, but gave {}:\n{output}", result.status))
}

/// A line of `...` stands for any lines.
fn lines_match(shown: &[String], output: &[String]) -> bool {
    match shown {
        [] => output.is_empty(),
        [cut, rest @ ..] if cut == "..." => (0..=output.len()).any(|from| lines_match(rest, &output[from..])),
        [first, rest @ ..] => {
            output.first().is_some_and(|line| line_matches(first, line)) && lines_match(rest, &output[1..])
        }
    }
}

/// Within a line, `...` stands for any text.
fn line_matches(shown: &str, line: &str) -> bool {
    let Some((before, after)) = shown.split_once("...") else { return shown == line };
    line.strip_prefix(before).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|from| rest.get(from..)).any(|end| line_matches(after, end))
    })
}
