//! Other people's solvers, run on the files that we write.

use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy, Debug)]
pub enum Judge {
    Highs,
    Cbc,
    Glpk,
}

impl Judge {
    /// The optimum of an `.lp` or `.mps` file, or `None` if it is infeasible.
    pub fn optimum(self, file: &Path) -> Option<i128> {
        let report = file.with_extension("report");
        std::fs::write(&report, "").unwrap();
        let (file, report) = (file.to_str().unwrap(), report.to_str().unwrap());
        let glpk_format = if file.ends_with(".lp") { "--lp" } else { "--freemps" };
        let (program, arguments, optimal, before_value): (_, &[&str], _, _) = match self {
            Self::Highs => ("highs", &[file, "--solution_file", report], "\nOptimal", "\nObjective "),
            Self::Cbc => ("cbc", &[file, "solve", "solution", report], "Optimal - ", "objective value "),
            Self::Glpk => ("glpsol", &[glpk_format, file, "-o", report], "INTEGER OPTIMAL", "value = "),
        };
        let folder = Path::new(file).parent().unwrap();
        let run = Command::new(program).args(arguments).current_dir(folder).output();
        let log = run.unwrap_or_else(|error| panic!("`{program}` must be on PATH: {error}")).stdout;
        let report = std::fs::read_to_string(report).unwrap();
        if !report.contains(optimal) {
            let is_infeasible = ["nfeasible", "INTEGER EMPTY"].iter().any(|word| report.contains(word));
            let (text, log) = (std::fs::read_to_string(file).unwrap(), String::from_utf8_lossy(&log));
            assert!(is_infeasible, "{program} gave no verdict on\n{text}\n{log}\n{report}");
            return None;
        }
        let value = report.split_once(before_value).unwrap().1.split_whitespace().next().unwrap();
        Some(value.parse::<f64>().unwrap().round() as i128)
    }
}
