//! `tenfold man`: one manual page for all the commands, made from the same definitions as `--help`.

use crate::exit::{self, Exit};
use crate::help::{EXAMPLES, builtin_models};
use crate::output;
use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};
use tenfold::Error;

const DESCRIPTION: &str = "Tenfold counts, solves and optimises packings and exact-cover matrices. \
A checker that shares no code with the solver verifies each solution, and replays proofs of counts and optima. \
Results go to standard output, and warnings and errors to standard error.";

const ENVIRONMENT: [(&str, &str); 2] = [
    ("TENFOLD_SIMD", "Caps the instruction set: scalar, avx2 or avx512. The results do not depend on it."),
    ("NO_COLOR", "Unless it is empty, turns off colour on a terminal."),
];

/// What clap_mangen calls the options that have no heading of their own.
const OWN_OPTIONS: &str = "OPTIONS";

pub fn run(program: Command) -> Result<Exit, Error> {
    let mut page = Page(Roff::new().render());
    page.introduction(&program);
    page.commands(program);
    page.appendices();
    output::print(page.0.trim_end())?;
    Ok(Exit::Finished)
}

/// The page so far, as roff.
struct Page(String);

/// The options under one heading of a command's help, as roff.
#[derive(PartialEq)]
struct Group {
    heading: String,
    options: String,
}

impl Page {
    fn introduction(&mut self, program: &Command) {
        let source = format!("tenfold {}", program.get_version().unwrap_or_default());
        // The date is empty, so that one version always prints the same page.
        self.control("TH", &["TENFOLD", "1", "\"\"", &source, "User Commands"]);
        self.control("SH", &["NAME"]).text(&format!("tenfold - {}", about(program)));
        self.control("SH", &["SYNOPSIS"]).usage(program);
        self.control("SH", &["DESCRIPTION"]).text(DESCRIPTION);
        self.control("PP", &[]).text("Every command prints its own part of this page if it is given --help.");
        groups(program).iter().for_each(|group| self.section(group));
    }

    /// A group of options that commands share is described once, after them all.
    fn commands(&mut self, program: Command) {
        let mut program = program.disable_help_flag(true).disable_help_subcommand(true);
        program.build();
        let mut shared = Vec::new();
        self.control("SH", &["COMMANDS"]);
        program.get_subcommands().for_each(|command| self.command(command, &mut shared));
        shared.iter().for_each(|group| self.section(group));
    }

    fn command(&mut self, command: &Command, shared: &mut Vec<Group>) {
        self.control("SS", &[command.get_bin_name().unwrap_or_default()]).text(&about(command));
        self.control("PP", &[]).usage(command);
        let mut references = Vec::new();
        for group in groups(command) {
            let namesake = shared.iter().find(|other| other.heading == group.heading);
            if group.heading == OWN_OPTIONS || namesake.is_some_and(|other| *other != group) {
                self.0 += &group.options;
                continue;
            }
            references.push(group.heading.clone());
            if namesake.is_none() {
                shared.push(group);
            }
        }
        if !references.is_empty() {
            self.control("PP", &[])
                .text(&format!("It takes more options: see {}.", references.join(" and ")));
        }
        command.get_subcommands().for_each(|inner| self.command(inner, shared));
    }

    fn appendices(&mut self) {
        self.control("SH", &["BUILT-IN MODELS"])
            .control("nh", &[])
            .text(&builtin_models())
            .control("hy", &[]);
        self.control("SH", &["ENVIRONMENT"]);
        ENVIRONMENT.iter().for_each(|(name, meaning)| self.definition(name, meaning));
        self.control("SH", &["EXIT STATUS"]);
        exit::MEANINGS
            .iter()
            .for_each(|&(exit, meaning)| self.definition(&(exit as u8).to_string(), meaning));
        self.control("SH", &["EXAMPLES"]).control("nf", &[]).text(&EXAMPLES.join("\n")).control("fi", &[]);
    }

    fn usage(&mut self, command: &Command) {
        let usage = command.clone().render_usage().to_string();
        self.0 += &Roff::from(bold(usage.trim_start_matches("Usage: "))).to_roff();
    }

    fn section(&mut self, group: &Group) {
        self.control("SH", &[&group.heading]).0 += &group.options;
    }

    fn definition(&mut self, term: &str, meaning: &str) {
        self.0 += &Roff::new().control("TP", []).text([bold(term)]).text([roman(meaning)]).to_roff();
    }

    fn control(&mut self, name: &str, arguments: &[&str]) -> &mut Self {
        self.0 += &Roff::new().control(name, arguments.iter().copied()).to_roff();
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.0 += &Roff::from(roman(text)).to_roff();
        self
    }
}

fn about(command: &Command) -> String {
    command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default()
}

/// clap_mangen writes a page for each command, so its sections are cut out of that.
fn groups(command: &Command) -> Vec<Group> {
    let mut roff = Vec::new();
    Man::new(command.clone()).render_options_section(&mut roff).expect("memory can be written to");
    // It doubles the break before a list of values, which formatters warn of.
    let roff = String::from_utf8_lossy(&roff).replace(".br\n\n.br\n", ".br\n");
    let sections = roff.split("\n.SH ").skip(1).filter_map(|section| section.split_once('\n'));
    let group = |(heading, options): (&str, &str)| Group {
        heading: heading.trim_matches('"').to_owned(),
        options: format!("{}\n", options.trim_end()),
    };
    sections.map(group).collect()
}
