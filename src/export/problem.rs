//! A puzzle as a matrix or a program, for another solver.

use super::ExportFormat;
use crate::compile::Encoding;
use crate::format::export::{Comments, write_annotated_lp, write_dlx, write_mps, write_opb, write_opb_size};
use crate::model::lowering::Lowered;
use crate::model::{Cover, Objective, Program, Puzzle};
use itertools::Itertools;
use std::io::{self, Write};

/// Of the names, numbering and comments in the matrices and programs that we write.
const VERSION: u32 = 1;

pub struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    pub description: Option<&'a str>,
    pub objective: Option<Objective>,
}

impl Problem<'_> {
    fn write_heading(
        &self,
        format: ExportFormat,
        comments: Comments,
        out: &mut impl Write,
    ) -> io::Result<()> {
        comments.write(&format!("Tenfold .{} export, version {VERSION}", format.extension()), out)?;
        if self.puzzle.side_rule().is_some() {
            comments.write("the solutions are all matching assemblies, also those with closed loops", out)?;
        }
        self.description.map_or(Ok(()), |description| comments.write(&format!("about: {description}"), out))
    }

    pub fn write_matrix(&self, encoding: &dyn Encoding, out: &mut impl Write) -> io::Result<()> {
        let has_costs = Objective::default_for(self.puzzle) == Objective::LeastCost;
        let costs = has_costs.then(|| encoding.weights(Objective::LeastCost));
        self.write_heading(ExportFormat::Dlx, Comments::DLX, out)?;
        write_dlx(encoding.cover(), costs.as_deref(), out)
    }

    pub fn objective(&self) -> Objective {
        self.objective.unwrap_or_else(|| Objective::default_for(self.puzzle))
    }

    pub fn write_program(
        &self,
        format: ExportFormat,
        encoding: &dyn Encoding,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let objective = self.objective();
        let lowered = encoding.cover().lower(objective.sense(), &encoding.weights(objective));
        let (note, items) = (format!("objective: {}", objective.name()), encoding.cover().items.iter());
        let rows = items.map(|item| format!("item {}", item.name));
        self.write_annotated(format, &lowered.program, &note, rows, meanings(encoding.cover(), &lowered), out)
    }

    /// The comments say what each row and variable stands for, so that another solver's answer can be read.
    pub fn write_annotated(
        &self,
        format: ExportFormat,
        program: &Program,
        note: &str,
        rows: impl Iterator<Item = String>,
        variables: impl Iterator<Item = String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let (comments, first_variable) = match format {
            ExportFormat::Lp => (Comments::LP, 0),
            ExportFormat::Mps => (Comments::MPS, 0),
            _ => {
                write_opb_size(program, out)?;
                (Comments::OPB, 1usize)
            }
        };
        self.write_heading(format, comments, out)?;
        comments.write(note, out)?;
        let rows = rows.enumerate().map(|(row, meaning)| format!("r{row}: {meaning}"));
        let variables =
            variables.zip(first_variable..).map(|(meaning, variable)| format!("x{variable}: {meaning}"));
        if format == ExportFormat::Lp {
            return write_annotated_lp(program, rows, variables, out);
        }
        rows.chain(variables).try_for_each(|line| comments.write(&line, out))?;
        if format == ExportFormat::Mps { write_mps(program, out) } else { write_opb(program, out) }
    }
}

fn meanings(cover: &Cover, lowered: &Lowered) -> impl Iterator<Item = String> {
    let name = |item: usize| &cover.items[item].name;
    let options = cover.options().map(move |entries| {
        format!("option {}", entries.iter().map(|entry| name(entry.item.index())).join(" "))
    });
    let colours = lowered.colours.iter().map(move |entry| {
        let colour = entry.colour.and_then(|colour| cover.colour_name(colour)).unwrap_or_default();
        format!("item {} has colour {colour}", name(entry.item.index()))
    });
    options.chain(colours)
}
