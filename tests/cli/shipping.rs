//! What an installation needs: the version, completions and the manual page.

use crate::support::command::Folder;
use std::collections::BTreeSet;
use std::process::Command;

const SHELLS: [&str; 5] = ["bash", "zsh", "fish", "elvish", "powershell"];

fn printed(line: &str) -> String {
    let run = Folder::with(&[]).run(line, "");
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{line}");
    run.stdout
}

/// The long options that begin lines.
fn options_in(text: &str) -> BTreeSet<String> {
    let first_words = text.lines().filter_map(|line| line.trim_start().split([' ', '[', '=']).next());
    first_words.filter(|word| word.starts_with("--")).map(str::to_owned).collect()
}

/// Every command below `parent`, with its options, as `--help` lists them.
fn commands(parent: &str) -> Vec<(String, BTreeSet<String>)> {
    let help = printed(&format!("{parent} --help"));
    let listed =
        help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names =
        listed.filter_map(|line| line[2..].split(' ').next()).filter(|name| !["", "help"].contains(name));
    let mut all = Vec::new();
    for name in names {
        let path = format!("{parent} {name}").trim().to_owned();
        // A description that wraps may begin a line with another command's option.
        let help = printed(&format!("{path} --help"));
        let heads: Vec<_> = help.lines().filter(|line| line.starts_with("      --")).collect();
        all.push((path.clone(), options_in(&heads.join("\n"))));
        all.extend(commands(&path));
    }
    all
}

/// The manual page without its fonts and escapes.
fn manual() -> String {
    ["\\fB", "\\fI", "\\fR", "\\", "\""].iter().fold(printed("man"), |page, mark| page.replace(mark, ""))
}

/// What follows a heading, up to the next.
fn under<'a>(page: &'a str, heading: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!("\n{heading}\n")).unwrap_or_else(|| panic!("no {heading}"));
    rest.split("\n.S").next().unwrap()
}

#[test]
fn the_version_is_the_crates() {
    for flag in ["--version", "-V"] {
        assert_eq!(printed(flag), format!("tenfold {}\n", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn the_guide_states_the_minimum_rust_version() {
    let statement = format!("Rust {} or later", env!("CARGO_PKG_RUST_VERSION"));
    assert!(include_str!("../../docs/guides/installing.md").contains(&statement));
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_options_and_values() {
    // Calls the function that the script registers, as bash does on Tab.
    const PRESS_TAB: &str = r#"
        eval "$("$0" completions bash)"
        [[ $(complete -p tenfold) =~ -F\ ([^ ]+) ]] || exit 1
        COMP_WORDS=(tenfold "$@") COMP_CWORD=$#
        "${BASH_REMATCH[1]}" tenfold "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
        echo "${COMPREPLY[*]}""#;
    for (typed, offered) in [
        ("opt", "optimize"),
        ("count soma --up", "--up-to"),
        ("count soma --up-to r", "rotation"),
        ("solve --engine d", "dancing-links"),
        ("generate snake --se", "--seed"),
        ("models --up", ""),
    ] {
        let mut bash = Command::new("bash");
        bash.args(["-c", PRESS_TAB, env!("CARGO_BIN_EXE_tenfold")]).args(typed.split(' '));
        let run = bash.output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{typed}: {run:?}");
        assert_eq!(String::from_utf8_lossy(&run.stdout).trim_end(), offered, "{typed}");
    }
}

#[test]
fn each_shell_gets_its_own_script_with_every_option() {
    let scripts = SHELLS.map(|shell| printed(&format!("completions {shell}")));
    assert_eq!(BTreeSet::from_iter(&scripts).len(), SHELLS.len());
    for option in commands("").into_iter().flat_map(|(_, options)| options) {
        for (shell, script) in SHELLS.into_iter().zip(&scripts) {
            let spelling = if shell == "fish" { option.replace("--", "-l ") } else { option.clone() };
            assert!(script.contains(&spelling), "{shell} lacks {option}");
        }
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_known_ones() {
    let run = Folder::with(&[]).run("completions tcsh", "");
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    assert!(SHELLS.iter().all(|shell| run.stderr.contains(shell)), "{}", run.stderr);
}

#[test]
fn the_manual_gives_each_command_exactly_its_options() {
    let (page, commands) = (manual(), commands(""));
    assert_eq!(page.matches("\n.TH ").count(), 1);
    assert_eq!(page.matches("\n.SS ").count(), commands.len());
    assert!(commands.iter().any(|(name, options)| name == "generate snake" && options.contains("--seed")));
    for (name, options) in commands {
        let own = under(&page, &format!(".SS tenfold {name}"));
        let mut described = options_in(own);
        if let Some((_, headings)) = own.split_once("It takes more options: see ") {
            for heading in headings.trim_end_matches('.').split(" and ") {
                described.extend(options_in(under(&page, &format!(".SH {heading}"))));
            }
        }
        assert_eq!(described, options, "{name}");
    }
}

#[test]
fn the_manual_has_the_exit_codes_and_the_environment() {
    let page = manual();
    let terms = |heading| -> Vec<_> {
        under(&page, heading).split(".TP\n").filter_map(|entry| entry.lines().next()).collect()
    };
    assert_eq!(terms(".SH EXIT STATUS"), ["0", "1", "2", "3"]);
    assert_eq!(terms(".SH ENVIRONMENT"), ["TENFOLD_SIMD", "NO_COLOR"]);
    assert_eq!(page.matches("\n--threads").count(), 1, "shared options are described once");
}

#[test]
fn a_closed_pipe_ends_them_quietly() {
    for words in SHELLS.map(|shell| vec!["completions", shell]).into_iter().chain([vec!["man"]]) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Command::new(env!("CARGO_BIN_EXE_tenfold")).args(&words).stdout(writer).output().unwrap();
        assert!(run.status.success() && run.stderr.is_empty(), "{words:?}: {run:?}");
    }
}
