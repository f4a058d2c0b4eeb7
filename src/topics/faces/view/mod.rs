//! Draws a set of faces, and says what is known about it.

mod panel;

use crate::model::{Backend, Evidence, FaceSet, FaceStats, Status, Uniqueness};
use crate::view::terminal::Ink;
use itertools::Itertools;
use panel::{Labels, Panel};
use std::fmt::{self, Display, Formatter};

/// The columns of the terminal.
const WIDTH: usize = 80;
/// The columns between two faces.
const GUTTER: usize = 3;
/// The columns for the name of a figure.
const LEAD: usize = 14;

struct FaceDrawing<'a> {
    set: &'a FaceSet,
    ink: Ink,
}

impl FaceSet {
    /// Draws each face from outside with its assembly below it, then gives the figures, the reading and the
    /// result. There is a newline after each line.
    pub fn draw(&self, ink: Ink) -> String {
        FaceDrawing { set: self, ink }.to_string()
    }
}

impl FaceDrawing<'_> {
    fn faces(&self, out: &mut Formatter) -> fmt::Result {
        let FaceSet { faces, cube, names, .. } = self.set;
        let labels = Labels::new(names, faces, self.ink);
        let panels = faces
            .iter()
            .zip(1..)
            .map(|(face, number)| Panel::new(face, number, *cube, &labels))
            .collect_vec();
        let Some(widest) = panels.iter().map(Panel::width).max() else { return Ok(()) };
        let fitting = ((WIDTH + GUTTER) / (widest + GUTTER)).max(1);
        for row in panels.chunks(panels.len().div_ceil(panels.len().div_ceil(fitting))) {
            for line in 0..row[0].height() {
                let text: String = row.iter().map(|panel| panel.line(line, widest + GUTTER)).collect();
                writeln!(out, "{}", text.trim_end())?;
            }
            writeln!(out)?;
        }
        let key = "Each face is seen from outside. Below it is its assembly, layer by layer along z, with x to the \
                   right and y down.";
        paragraph(out, "", &format!("{key} {}", labels.legend()))?;
        writeln!(out)
    }

    fn result(&self) -> String {
        let FaceSet { status, faces, bound, evidence, method, stats, count, .. } = self.set;
        let found = match faces.len() {
            0 => "No face".to_owned(),
            1 => "1 face".to_owned(),
            many => format!("{many} faces of different assemblies, with no facelet in common"),
        };
        let found = match method {
            Backend::Search => found,
            _ => format!("{found}, found by {} from the integer program, through good_lp", method.name()),
        };
        let describe_evidence = match evidence {
            Evidence::Checker => "which the checker confirmed in integers",
            Evidence::Search => "which an exhaustive search proved",
            Evidence::Backend => "which the back end proved in floating point",
        };
        let count = count.iter().map(|count| format!(" Sets of this size: {count}.")).join("");
        match status {
            Status::Stopped(limit) if faces.len() == *bound => {
                let open = self
                    .set
                    .open()
                    .into_iter()
                    .map(|claim| claim.replace("stats", "statistics"))
                    .join(" and the ");
                format!(
                    "{found}. That meets the bound of {bound}, {describe_evidence}, so it is the maximum. Stopped by {limit}, \
                     with only the {open} unfinished."
                )
            }
            Status::Stopped(limit) if stats.is_none() => format!(
                "Stopped by {limit} before every face had been seen. {found}. There may be more, up to the bound of \
                 {bound}, {describe_evidence}."
            ),
            Status::Stopped(limit) => format!(
                "Stopped by {limit}. {found}. There may be more, up to the bound of {bound}, {describe_evidence}."
            ),
            _ => format!("{found}: optimal. The bound is {bound}, {describe_evidence}.{count}"),
        }
    }

    fn stats(&self, out: &mut Formatter, stats: &FaceStats) -> fmt::Result {
        let FaceStats {
            assemblies,
            facelets,
            ever_external,
            faces,
            distinct,
            unique,
            candidates,
            groups,
            ..
        } = stats;
        let reading = self.set.unique;
        let poses = if reading == Uniqueness::FixedPose { "" } else { " in all poses" };
        let kind = if reading == Uniqueness::Picture { "pictures" } else { "sets of facelets" };
        let unique = if reading == Uniqueness::None { String::new() } else { format!(", {unique} unique") };
        let rows = [
            ("Assemblies", format!("{assemblies}, up to rotation")),
            ("Facelets", format!("{facelets}, of which {ever_external} can be outside")),
            ("Faces", format!("{faces}{poses}; {distinct} distinct {kind}{unique}")),
            ("Program", format!("{candidates} candidates, {groups} groups of facelets")),
        ];
        rows.iter().try_for_each(|(name, text)| paragraph(out, &format!("{name:LEAD$}"), text))
    }
}

impl Display for FaceDrawing<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let unique = self.set.unique;
        self.faces(out)?;
        if let Some(stats) = &self.set.stats {
            self.stats(out, stats)?;
        }
        paragraph(out, &format!("{:LEAD$}", "Reading"), &format!("{}. {}", unique.name(), unique.meaning()))?;
        writeln!(out)?;
        if let Some(stats) = &self.set.stats {
            table(out, ["Shown by so many assemblies", "Faces"], &stats.histogram)?;
            table(out, ["With so many faces that count", "Assemblies"], &stats.unique_per_assembly)?;
        }
        paragraph(out, "", &self.result())
    }
}

/// Each pair as a column under the two headings, in as many blocks as the width calls for.
fn table(out: &mut Formatter, headings: [&str; 2], pairs: &[(usize, usize)]) -> fmt::Result {
    let lead = headings[0].len().max(headings[1].len());
    let column = 2 + pairs.iter().map(|&(top, bottom)| top.max(bottom)).max().unwrap_or(0).to_string().len();
    for block in pairs.chunks((WIDTH - lead) / column) {
        let (tops, bottoms): (Vec<_>, Vec<_>) = block.iter().copied().unzip();
        for (heading, numbers) in headings.iter().zip([tops, bottoms]) {
            writeln!(
                out,
                "{heading:lead$}{}",
                numbers.iter().map(|number| format!("{number:column$}")).join("")
            )?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// Wraps text at the width, with `lead` before its first line and as much space before the others.
fn paragraph(out: &mut Formatter, lead: &str, text: &str) -> fmt::Result {
    out.write_str(lead)?;
    let mut column = lead.len();
    for (index, word) in text.split_whitespace().enumerate() {
        let length = word.chars().count();
        if index > 0 && column + 1 + length > WIDTH {
            column = lead.len();
            write!(out, "\n{:column$}", "")?;
        } else if index > 0 {
            column += 1;
            out.write_str(" ")?;
        }
        column += length;
        out.write_str(word)?;
    }
    writeln!(out)
}
