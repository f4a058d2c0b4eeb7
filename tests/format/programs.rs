//! Integer programs in LP, MPS and OPB files.

use crate::support::command::Folder;
use crate::support::random::Random;
use itertools::{Itertools, iproduct};
use tenfold::{Decimal, Export, ExportFormat, Model, Objective, Proved, Puzzle, Solver, Status};

const CPLEX: &str = "\\ A comment\nMaximize\n obj: 5 x + 4.5 y - z\n   + 2 b + 10\nSubject To\n c1: 6 x + 4 y <= 24\n \
    c2: 1 <= x + 2 y <= 6\n c3: z - x >= -2.5\n c4: z + b <= 3\nBounds\n -1 <= y <= 3\n z free\nGenerals\n x y z\n\
    Binaries\n b\nEnd\n";
const TERSE: &str = "max: 10+5x+45e-1y-z+2b\nst\n3x+3x+4y<24\nx+2y=>1\n-x-2y>-6\n.5z-.5x>=-1.25\nz+b=<3\nbounds\n\
    y>=-1\n3.7>=y\n-inf<=z<=+infinity\nx<=1e30\nbin\nb\ngen\nx\ny z\nend";
const FREE: &str = "NAME demo\nOBJSENSE\n MAX\nROWS\n N obj\n L c1\n G c2\n G c3\n L c4\nCOLUMNS\n M 'MARKER' 'INTORG'\n \
    x obj 5 c1 6\n x c2 1 c3 -1\n y obj 4.5 c1 4\n y c2 2\n z obj -1 c3 1\n z c4 1\n M 'MARKER' 'INTEND'\n b obj 2 c4 1\n\
    RHS\n rhs obj -10 c1 24\n rhs c2 1 c3 -2.5\n rhs c4 3\nRANGES\n rng c2 5\nBOUNDS\n PL bnd x\n LO bnd y -1\n UP bnd y 3\n \
    FR bnd z\n BV bnd b\nENDATA\n";
/// Names with spaces, no names of sets, a range on an equation, and integers by their bounds.
const FIXED: &str = "*SENSE:Maximize
NAME          the demo
ROWS
 N  the obj
 L  row 1
 E  row 2
 G  row 3
 L  row 4
COLUMNS
    x 1       the obj            5.0   row 1              6.0
    x 1       row 2              1.0   row 3             -1.0
    y 1       the obj            4.5   row 1              4.0
    y 1       row 2              2.0
    z 1       the obj           -1.0   row 3              1.0
    z 1       row 4              1.0
    b 1       the obj            2.0   row 4              1.0
RHS
              the obj          -10.0   row 1             24.0
              row 2              6.0   row 3             -2.5
              row 4              3.0
RANGES
              row 2             -5.0
BOUNDS
 LI           x 1                0.0
 LI           y 1               -1.0
 UI           y 1                3.0
 MI           z 1
 UI           z 1              1e+30
 BV           b 1
ENDATA
";

/// The number of solutions and the optimum.
fn figures(puzzle: &Puzzle) -> (String, Option<Decimal>) {
    let count = Solver::new().count(puzzle).unwrap().complete().unwrap().raw;
    (count.to_string(), Solver::new().optimize(puzzle, Objective::Stated).unwrap().decimal_value())
}

#[test]
fn every_spelling_of_a_program_has_the_solutions_of_brute_force() {
    let holds = |&(x, y, z, b): &(i128, i128, i128, i128)| {
        6 * x + 4 * y <= 24 && (1..=6).contains(&(x + 2 * y)) && 2 * (z - x) >= -5 && z + b <= 3
    };
    let points = iproduct!(0..20, -1..=3, -20..20, 0..=1).filter(holds);
    let values =
        points.map(|(x, y, z, b)| Decimal::new(50 * x + 45 * y - 10 * z + 20 * b + 100, 1)).collect_vec();
    let expected = (values.len().to_string(), values.into_iter().max());
    for text in [CPLEX, TERSE, FREE, FIXED] {
        let mut spellings = vec![text.to_owned(), format!("\n\n{}", text.replace('\n', "  \r\n"))];
        spellings.extend((text != FIXED).then(|| text.replace(' ', "\t")));
        for text in spellings {
            let puzzle = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert_eq!(figures(&puzzle), expected, "{text}");
        }
    }
}

#[test]
fn opb_has_negated_literals_and_variables_that_only_its_header_names() {
    let text =
        "* #variable= 4 #constraint= 2\nmin: +2 x1 +3 ~x2 -1 x3 ;\n+1 x1 +1 ~x2 >= 1 ;\n+1 x2 +1 x3 = 1;\n";
    assert_eq!(figures(&text.parse().unwrap()), ("6".to_owned(), Some(2.into())));
}

#[test]
fn decimals_are_exact() {
    let sum =
        |side| format!("Minimize\n 0.1 x + 0.2 y\nSubject To\n 0.1 x + 0.2 y = {side}\nBinaries\n x y\nEnd");
    assert_eq!(figures(&sum("0.3").parse().unwrap()), ("1".to_owned(), Some(Decimal::new(3, 1))));
    assert_eq!(figures(&sum("0.30000000000000004").parse().unwrap()), ("0".to_owned(), None));
}

#[test]
fn floats_that_are_printed_with_17_digits_stand_for_short_decimals() {
    let printed = |side| {
        format!(
            "min\n obj: +0.5 x\nst\n c: +0.10000000000000001 x +0.20000000000000001 y = +{side}\nbin\n x y\nend"
        )
    };
    for (side, count, warnings) in
        [("0.29999999999999999", "1", 1), ("0.30000000000000004", "1", 1), ("0.3", "0", 0)]
    {
        let model = Model::from_bytes(printed(side).as_bytes()).unwrap();
        assert_eq!((figures(&model.puzzle).0.as_str(), model.warnings.len()), (count, warnings), "{side}");
    }
}

#[test]
fn an_export_reads_back_as_the_same_program() {
    let mut random = Random(3);
    for round in 0..300 {
        let is_binary = round % 2 == 0;
        let text = random.program(is_binary);
        let puzzle: Puzzle = text.parse().unwrap();
        let (count, value) = figures(&puzzle);
        for format in [ExportFormat::Lp, ExportFormat::Mps, ExportFormat::Opb]
            .into_iter()
            .take(2 + usize::from(is_binary))
        {
            let mut bytes = Vec::new();
            Export::new(&puzzle).write(format, &mut bytes).unwrap();
            let written = String::from_utf8(bytes).unwrap();
            let (new_count, new_value) =
                figures(&written.parse().unwrap_or_else(|error| panic!("{error}\n{written}")));
            assert_eq!(new_count, count, "{text}\n{written}");
            if format == ExportFormat::Lp || format == ExportFormat::Mps && text.starts_with("Min") {
                assert_eq!(new_value, value, "{text}\n{written}");
            }
        }
    }
}

#[test]
fn no_cut_or_swap_makes_a_reader_panic() {
    let mut random = Random(4);
    for text in [CPLEX, TERSE, FREE, FIXED, "* #variable= 2\nmin: 2 x1 -3 ~x2;\n+1 x1 +1 x2 >= 1;\n"] {
        let mut refused = 0;
        for end in 0..text.len() {
            let mut spoilt = text.to_owned();
            spoilt.replace_range(end..=end, ["é", "-", "\n", "9e99", ":", "", "<", "["][random.below(8)]);
            refused += [&text[..end], &spoilt].iter().filter(|text| text.parse::<Puzzle>().is_err()).count();
        }
        assert!(refused > text.len() / 2, "{refused}\n{text}");
    }
}

#[test]
fn what_is_not_an_integer_program_is_refused_by_name_and_line() {
    let files = [
        ("continuous.lp", CPLEX.replace(" x y z\n", " x z\n")),
        ("quadratic.lp", CPLEX.replace("+ 2 b", "+ [ 2 x ^ 2 ] / 2")),
        ("product.lp", CPLEX.replace("c4: z + b", "c4: z + [ b * x ]")),
        ("sos.lp", CPLEX.replace("End", "SOS\n s1: S1:: x:1 y:2\nEnd")),
        ("semi.lp", CPLEX.replace("End", "Semi-continuous\n x\nEnd")),
        ("indicator.lp", CPLEX.replace("c4: z + b", "c4: b = 1 -> z")),
        ("comma.lp", CPLEX.replace("4.5", "4,5")),
        ("no-sign.lp", CPLEX.replace("6 x + 4 y", "6 x 4 y")),
        ("no-side.lp", CPLEX.replace(" <= 24", "")),
        ("digits.lp", CPLEX.replace("6 x + 4 y", "6000000000 x + 0.0000000004 y")),
        ("continuous.mps", FREE.replace(" BV bnd b\n", "")),
        ("quadratic.mps", FREE.replace("ENDATA", "QUADOBJ\n x x 2\nENDATA")),
        ("sos.mps", FREE.replace("ENDATA", "SOS\n S1 SOS s1 1\n x 1\nENDATA")),
        ("row.mps", FREE.replace("y c2 2", "y c22 2")),
        ("cut.mps", FREE.replace("ENDATA\n", "")),
        ("product.opb", "min: +1 x1 x2 ;\n+1 x1 >= 1 ;\n".to_owned()),
        ("open.opb", "+1 x1 +1 x2 >= 1\n+1 x1 >= 1 ;\n".to_owned()),
    ];
    let folder = Folder::with(&files.iter().map(|(name, text)| (*name, text.as_str())).collect_vec());
    let lines = files.iter().map(|(name, _)| format!("optimize {name}")).collect_vec();
    insta::assert_snapshot!(folder.transcript(&lines.iter().map(String::as_str).collect_vec()));
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_programs_and_covers_have_their_optima_with_proofs() {
    let optima = "assignment-250.dlx.gz 1670 assignment-3d-24.dlx.gz 133 covering-200.dlx.gz 451 covering-400.dlx.gz 226 \
        crews-50.dlx.gz 8069 knights-11.dlx.gz 21 matching-300.dlx.gz 5530 most-L3-24.dlx.gz 47 most-X-26.dlx.gz 179 \
        most-dominoes-80.dlx.gz 10 squares-28.dlx.gz 111 bins-10.lp 5 bins-20.lp 8 knapsack-100.lp 33799 buttons.lp 1346 \
        jobs-5x80.lp 1447.41 colours-25.lp 5 air03 340160 cap6000 -2451377 enigma 0 gt2 21166 l152lav 4722 lseu 1120 \
        mitre 115155 mod008 307 mod010 6548 p0033 3089 p0201 7615 p0282 258411 p0548 8691 p2756 3124 stein27 18 stein45 30";
    let read = |name: &str| {
        let name = if name.contains('.') { name.to_owned() } else { format!("miplib3/{name}.mps.gz") };
        Model::read(format!("{}/../shared/cases/optimize/{name}", env!("CARGO_MANIFEST_DIR")))
    };
    for (name, value) in optima.split_whitespace().tuples() {
        let (puzzle, file) = (read(name).unwrap().puzzle, tempfile::NamedTempFile::new().unwrap());
        let optimum =
            Solver::new().prove_optimum(&puzzle, Objective::default_for(&puzzle), file.path()).unwrap();
        assert_eq!(
            (optimum.status, optimum.decimal_value()),
            (Status::Optimal, value.parse().ok()),
            "{name}"
        );
        let proved = Solver::new().check_proof(&puzzle, &std::fs::read(&file).unwrap()[..]).unwrap().unwrap();
        assert!(
            matches!(proved, Proved::Optimum { best: Some((_, value)), .. } if Some(value) == optimum.value),
            "{name}"
        );
    }
    assert!(read("flugpl").unwrap_err().message().contains("is continuous"));
}
