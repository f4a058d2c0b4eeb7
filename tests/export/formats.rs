//! What we write means what the puzzle does.

use crate::support::random::Random;
use crate::support::solvers::Judge;
use std::time::Duration;
use tenfold::{Cover, ErrorKind, Export, ExportFormat, Limit, Model, Objective, Puzzle, Sense, Solver, UpTo};

fn written(export: Export, format: ExportFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    export.write(format, &mut bytes).unwrap();
    bytes
}

fn text(export: Export, format: ExportFormat) -> String {
    String::from_utf8(written(export, format)).unwrap()
}

fn round_trip(puzzle: &Puzzle, format: ExportFormat) -> Puzzle {
    let export = Export::new(puzzle).description("two\nlines\rexpect = { raw = 77 }");
    let bytes = written(export, format);
    let model =
        Model::from_bytes(&bytes).unwrap_or_else(|e| panic!("{e}\n{}", String::from_utf8_lossy(&bytes)));
    assert_eq!(model.expect, Default::default());
    model.puzzle
}

fn sorted_solutions(cover: &Cover) -> Vec<Vec<usize>> {
    itertools::sorted(cover.solutions().map(|options| itertools::sorted(options).collect())).collect()
}

#[test]
fn a_matrix_keeps_its_solutions_and_costs_within_knuths_limits() {
    let mut random = Random(2);
    for _ in 0..300 {
        let puzzle = random.cover();
        let (old, new) =
            (puzzle.to_cover().unwrap(), round_trip(&puzzle, ExportFormat::Dlx).to_cover().unwrap());
        let [new_costs, old_costs] = [&new, &old].map(|cover| cover.costs().map(Vec::from_iter));
        assert_eq!((sorted_solutions(&new), new_costs), (sorted_solutions(&old), old_costs));
        assert!(new.items().iter().all(|item| item.name.len() <= 8));
        let mut colours = new.options().flatten().filter_map(|entry| new.colour_name(entry.colour?));
        assert!(colours.all(|name| name.len() == 1));
    }
}

#[test]
fn a_packing_keeps_its_counts() {
    let (solver, mut random) = (Solver::new().threads(1), Random(3));
    for _ in 0..100 {
        let model = random.packing();
        let puzzle: Puzzle = model.parse().unwrap();
        let count = |puzzle: &Puzzle| solver.count(puzzle).unwrap().complete().unwrap();
        let (counts, through) = (count(&puzzle), |format| count(&round_trip(&puzzle, format)));
        assert_eq!(through(ExportFormat::Toml), counts, "{model}");
        assert_eq!(through(ExportFormat::Dlx).raw, counts.raw, "{model}");
        // BurrTools cannot state every rule, and the writer then refuses.
        if let Err(refusal) = Export::new(&puzzle).write(ExportFormat::Xmpuzzle, std::io::sink()) {
            assert!(model.contains("flip") || model.contains("holes"), "{refusal}\n{model}");
        } else {
            assert_eq!(through(ExportFormat::Xmpuzzle).raw, counts.raw, "{model}");
        }
    }
}

/// The best value of any solution of a matrix, from a list of them all.
fn best(cover: &Cover, objective: Objective) -> Option<i128> {
    crate::support::random::best_value(cover, objective, cover.solutions())
}

/// What a format that only minimises should give.
fn as_minimum(value: Option<i128>, objective: Objective) -> Option<i128> {
    value.map(|value| if objective.sense() == Sense::Maximise { -value } else { value })
}

/// Reads OPB strictly, and tries every assignment.
fn opb_minimum(text: &str) -> Option<i128> {
    let mut lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    let header = lines.next().unwrap();
    let ["*", "#variable=", variables, "#constraint=", constraints, "#equal=", equal, "intsize=", bits] =
        header[..]
    else {
        panic!("{header:?}")
    };
    let variables: u32 = variables.parse().unwrap();
    let terms = |words: &[&str]| -> Vec<(i128, u32)> {
        let term =
            |pair: &[&str]| (pair[0].parse().unwrap(), pair[1].strip_prefix('x').unwrap().parse().unwrap());
        let terms: Vec<_> = words.chunks(2).map(term).collect();
        assert!(!terms.is_empty() && terms.iter().all(|(_, variable)| (1..=variables).contains(variable)));
        terms
    };
    let (mut objective, mut rows) = (Vec::new(), Vec::new());
    for words in lines.filter(|words| words[0] != "*") {
        match words[..] {
            ["min:", ref sum @ .., ";"] if rows.is_empty() => objective = terms(sum),
            [ref sum @ .., relation @ ("=" | ">="), side, ";"] => {
                rows.push((terms(sum), relation == "=", side.parse::<i128>().unwrap()))
            }
            _ => panic!("{words:?}"),
        }
    }
    assert_eq!(rows.len().to_string(), constraints);
    assert_eq!(rows.iter().filter(|row| row.1).count().to_string(), equal);
    let size = |terms: &[(i128, u32)]| terms.iter().map(|term| term.0.abs()).sum::<i128>();
    let largest =
        rows.iter().map(|(terms, _, side)| size(terms) + side.abs()).fold(size(&objective), i128::max);
    assert_eq!(format!("{largest:b}").len().to_string(), bits);
    let sum = |terms: &[(i128, u32)], set: u32| -> i128 {
        terms.iter().map(|(factor, variable)| factor * i128::from(set >> (variable - 1) & 1)).sum()
    };
    let holds = |&set: &u32| {
        rows.iter().all(
            |(terms, is_exact, side)| {
                if *is_exact { sum(terms, set) == *side } else { sum(terms, set) >= *side }
            },
        )
    };
    (0..1 << variables).filter(holds).map(|set| sum(&objective, set)).min()
}

#[test]
fn opb_has_the_same_optimum() {
    let mut random = Random(4);
    for &objective in Objective::ALL.iter().cycle().take(200) {
        let puzzle = random.cover();
        let opb = text(Export::new(&puzzle).objective(objective), ExportFormat::Opb);
        assert_eq!(
            opb_minimum(&opb),
            as_minimum(best(&puzzle.to_cover().unwrap(), objective), objective),
            "{opb}"
        );
    }
}

fn finds_our_optimum(judge: Judge) {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Random(5));
    for (round, &objective) in Objective::ALL.iter().cycle().take(80).enumerate() {
        let puzzle = if round < 40 { random.cover() } else { random.packing().parse().unwrap() };
        let ours = Solver::new().optimize(&puzzle, objective).unwrap().value;
        let description = "End\nENDATA \u{1b} ".to_owned() + &"é".repeat(2000);
        for (name, expected) in [("p.lp", ours), ("p.mps", as_minimum(ours, objective))] {
            let file = folder.path().join(name);
            Export::new(&puzzle).description(&description).objective(objective).save(&file).unwrap();
            assert_eq!(judge.optimum(&file), expected, "{}", std::fs::read_to_string(&file).unwrap());
        }
    }
}

#[test]
#[ignore = "needs HiGHS"]
fn highs_finds_our_optimum() {
    finds_our_optimum(Judge::Highs);
}

#[test]
#[ignore = "needs cbc"]
fn cbc_finds_our_optimum() {
    finds_our_optimum(Judge::Cbc);
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_finds_our_optimum() {
    finds_our_optimum(Judge::Glpk);
}

#[test]
fn an_lp_file_has_no_long_run_of_comments() {
    let puzzle: Puzzle = ("a b\n".to_owned() + &"a\nb\n".repeat(1000)).parse().unwrap();
    let description = "word ".repeat(20_000);
    let lp = text(Export::new(&puzzle).description(&description), ExportFormat::Lp);
    let is_comment: Vec<bool> = lp.lines().map(|line| line.starts_with('\\')).collect();
    assert!(is_comment.split(|is_comment| !is_comment).all(|run| run.len() < 300));
    assert!(lp.contains("\\ r1: item b\n r1:") && lp.contains("\\ x1999: option b\n 0 <= x1999 <="));
}

#[test]
fn a_matrix_that_none_of_knuths_programs_reads_says_so() {
    for (matrix, says_so) in [("2|a\na |1\na |2", true), ("2|a\na\na", false), ("a | x\na x:r |1", false)] {
        let dlx = text(Export::new(&matrix.parse().unwrap()), ExportFormat::Dlx);
        assert_eq!(dlx.contains("None of Knuth's programs"), says_so, "{dlx}");
    }
}

#[test]
fn a_sample_of_each_format() {
    let matrix = "a 1:2|long_name_b | x\na x:red |3\nlong_name_b x:red |5\nlong_name_b x:blue";
    let puzzle: Puzzle = matrix.parse().unwrap();
    let export = Export::new(&puzzle).description("A sample");
    insta::assert_snapshot!("dlx", text(export, ExportFormat::Dlx));
    for format in [ExportFormat::Lp, ExportFormat::Mps, ExportFormat::Opb] {
        insta::assert_snapshot!(format.extension(), text(export.objective(Objective::MostPieces), format));
    }
}

#[test]
fn the_limits_of_the_solver_hold_for_the_search_of_a_drawing() {
    let (puzzle, hasty) = (Model::builtin("soma").unwrap().puzzle, Solver::new().time_limit(Duration::ZERO));
    for format in [ExportFormat::Svg, ExportFormat::Glb, ExportFormat::Html] {
        let error = Export::new(&puzzle).solver(&hasty).write(format, Vec::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Stopped(Limit::Time));
    }
    let given =
        Solver::new().solutions_to_draw(&puzzle, ExportFormat::Html, UpTo::Rotation, Some(2)).unwrap();
    let without_moves =
        Export::new(&puzzle).answers(&given).solver(&hasty).write(ExportFormat::Html, Vec::new());
    assert_eq!(without_moves.unwrap_err().kind(), ErrorKind::Stopped(Limit::Time));
}
