//! A puzzle as a matrix or a program, for another solver.

use super::ExportFormat;
use crate::compile::Encoding;
use crate::format::export::{
    Comments, is_plain, write_annotated_lp, write_dlx, write_mps, write_opb, write_opb_size,
};
use crate::model::lowering::Lowered;
use crate::model::{Cover, Decimal, Objective, Program, Puzzle};
use crate::run::optimize::puzzle::lower;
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
        if let Some(rule) = self.puzzle.side_rule() {
            comments.write(&format!("the solutions are all {}", rule.surplus), out)?;
        }
        self.description.map_or(Ok(()), |description| comments.write(&format!("about: {description}"), out))
    }

    pub fn write_matrix(&self, encoding: &dyn Encoding, out: &mut impl Write) -> io::Result<()> {
        let has_costs = Objective::default_for(self.puzzle) == Objective::LeastCost;
        let costs = has_costs.then(|| encoding.weights(Objective::LeastCost));
        self.write_heading(ExportFormat::Dlx, Comments::DLX, out)?;
        write_dlx(
            encoding.cover(),
            costs.as_deref().map(|costs| (costs, Objective::LeastCost.decimals(self.puzzle))),
            out,
        )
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
        let lowered = lower(self.puzzle, objective, encoding.cover(), &encoding.weights(objective));
        let (note, items) = (format!("objective: {}", objective.name()), encoding.cover().items.iter());
        let rows = items.map(|item| format!("item {}", item.name));
        self.write_annotated(format, &lowered.program, &note, rows, meanings(encoding.cover(), &lowered), out)
    }

    /// Writes a program that was given as one. `own` is the same in the form that the format needs.
    pub fn write_stated(
        &self,
        format: ExportFormat,
        program: &Program,
        mut own: Program,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let rows = program.rows.iter().enumerate().flat_map(|(index, row)| {
            let suffixes = if row.min.zip(row.max).is_some_and(|(min, max)| min != max) {
                &["lo", "hi"][..]
            } else {
                &[""]
            };
            suffixes.iter().map(move |suffix| program.row_name(index).into_owned() + suffix)
        });
        let keeps_rows = format != ExportFormat::Opb
            && rows.clone().all_unique()
            && rows.clone().all(|name| is_plain(&name));
        let keeps_names = format != ExportFormat::Opb && program.names().all(|name| is_plain(&name));
        own.names.retain(|_| keeps_names);
        own.row_names
            .iter_mut()
            .zip(0..)
            .filter(|_| !keeps_rows)
            .for_each(|(name, row)| name.0 = format!("r{row}"));
        (own.decimals, own.constant) = (program.decimals, program.constant);
        let rows = program.row_names.iter().filter(|_| !keeps_rows).map(|(name, _)| format!("row {name}"));
        let variables = program.names().filter(|_| !keeps_names).map(|name| format!("variable {name}"));
        self.write_annotated(format, &own, "objective: as stated", rows, variables, out)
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
        if format == ExportFormat::Opb && (program.decimals, program.constant) != (0, 0) {
            let [unit, constant] = [1, program.constant].map(|digits| Decimal::new(digits, program.decimals));
            comments.write(
                &format!("The objective counts in units of {unit}, and lacks its constant of {constant}."),
                out,
            )?;
        }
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
