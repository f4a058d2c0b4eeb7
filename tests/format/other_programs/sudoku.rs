//! Sudokus of every size, as people save them.

use itertools::{Itertools, iproduct};
use tenfold::{Error, InputFormat, Model, Models, Solver};

const FROM_ONE: &str = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FROM_ZERO: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A full grid with so few cells hidden that it is the only solution.
#[derive(Clone)]
struct Sudoku {
    height: usize,
    width: usize,
    symbols: Vec<String>,
    blank: &'static str,
    /// A row that is hidden whole.
    blank_row: Option<usize>,
}

impl Sudoku {
    /// With no alphabet, the symbols are numbers.
    fn new(height: usize, width: usize, alphabet: &str, blank: &'static str) -> Self {
        let symbol = |at: usize| alphabet.get(at..=at).map_or((at + 1).to_string(), str::to_owned);
        Self { height, width, symbols: (0..height * width).map(symbol).collect(), blank, blank_row: None }
    }

    fn classic(blank: &'static str) -> Self {
        Self::new(3, 3, FROM_ONE, blank)
    }

    fn symbol(&self, row: usize, column: usize) -> &str {
        &self.symbols[(row % self.height * self.width + row / self.height + column + 2) % self.symbols.len()]
    }

    /// One cell of each column is hidden, two to a row.
    fn rows(&self) -> Vec<Vec<&str>> {
        let side = self.symbols.len();
        let is_hidden = |row, column| self.blank_row.map_or(column / 2 * 2 == row, |blank| blank == row);
        let cell = |row, column| if is_hidden(row, column) { self.blank } else { self.symbol(row, column) };
        (0..side).map(|row| (0..side).map(|column| cell(row, column)).collect()).collect()
    }

    fn plain(&self, gap: &str, end: &str) -> String {
        self.rows().iter().map(|row| row.join(gap) + end).collect()
    }

    fn framed(&self, gap: &str, bar: &str, rule: &str) -> String {
        let row = |row: &Vec<&str>| {
            let parts = row.chunks(self.width).map(|part| format!("{gap}{}{gap}", part.join(gap)));
            format!("{bar}{}{bar}\n", { parts }.join(bar))
        };
        let bands = self.rows().chunks(self.height).map(|band| band.iter().map(row).join("")).collect_vec();
        format!("{rule}\n{}{rule}\n", bands.join(&format!("{rule}\n")))
    }

    #[track_caller]
    fn assert_read_from(&self, text: &str) {
        let model = Model::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        let answer = Solver::new().threads(1).solve_one(&model.puzzle).unwrap();
        let side = self.symbols.len();
        let gap = if self.symbols.iter().any(|symbol| symbol.len() > 1) { " " } else { "" };
        let solution = iproduct!(0..side, 0..side).map(|(row, column)| self.symbol(row, column)).join(gap);
        assert_eq!(answer.and_then(|answer| model.sudoku_grid(&answer)), Some(solution), "\n{text}");
    }
}

fn refusal(text: &str) -> Error {
    Models::parse(text).and_then(Iterator::collect::<Result<Vec<_>, _>>).expect_err(text)
}

#[test]
fn every_size_is_read_in_every_alphabet() {
    let boxes =
        [(2, 2), (2, 3), (2, 4), (3, 3), (2, 5), (3, 4), (3, 5), (4, 4), (4, 5), (5, 5), (5, 6), (6, 6)];
    for ((height, width), alphabet) in iproduct!(boxes, [FROM_ONE, FROM_ZERO, LETTERS, ""]) {
        let sudoku = Sudoku::new(height, width, alphabet, ".");
        if !alphabet.is_empty() && alphabet.len() < height * width {
            continue;
        }
        for text in [
            sudoku.plain(" ", "\n"),
            sudoku.plain(",", "\n"),
            sudoku.plain(" ", " "),
            sudoku.framed(" ", "|", "+---+"),
        ] {
            sudoku.assert_read_from(&text);
        }
        if !alphabet.is_empty() {
            sudoku.assert_read_from(&sudoku.plain("", "\n"));
            sudoku.assert_read_from(&sudoku.plain("", ""));
        }
    }
}

#[test]
fn the_ruling_gives_the_shape_of_the_boxes() {
    for (height, width) in [(3, 2), (4, 2), (2, 6), (4, 3)] {
        let sudoku = Sudoku::new(height, width, FROM_ONE, ".");
        sudoku.assert_read_from(&sudoku.framed("", "|", "-----"));
        sudoku.assert_read_from(&sudoku.framed(" ", "", ""));
    }
}

#[test]
fn every_blank_is_read_in_every_frame() {
    for (blank, blank_row) in
        iproduct!([".", "0", "_", "x", "X", "-", "*", "?"], [None, Some(0), Some(3), Some(8)])
    {
        let sudoku = Sudoku { blank_row, ..Sudoku::classic(blank) };
        let texts = [
            sudoku.plain("", ""),
            sudoku.plain("", "\n"),
            sudoku.plain(" ", "\n"),
            sudoku.plain("\t", "\n"),
            sudoku.framed(" ", "|", "+-------+-------+-------+"),
            sudoku.framed("", "|", "*-----------*"),
            sudoku.framed("", "!", "-----------"),
            sudoku.framed(" ", "║", "╠═══════╬═══════╬═══════╣"),
            format!("#AAn author\n[Puzzle]\n{0}[State]\n{0}", sudoku.plain("", "\n")),
            format!("An easy one\n\n{}\nGood luck!\n", sudoku.plain(" ", "\n")),
        ];
        texts.iter().for_each(|text| sudoku.assert_read_from(text));
    }
    let spaced = Sudoku::classic(" ");
    spaced.assert_read_from(&spaced.framed(" ", "|", "+-------+-------+-------+"));
    for (alphabet, blank) in [(FROM_ONE, "0"), ("", "0"), (LETTERS, "x"), (FROM_ZERO, "x"), ("", "--")] {
        let large = Sudoku::new(4, 4, alphabet, blank);
        large.assert_read_from(&large.plain(" ", "\n"));
    }
}

#[test]
fn spreadsheets_and_lists_are_read() {
    for (blank, blank_row) in iproduct!(["", "0"], [None, Some(4), Some(8)]) {
        let sudoku = Sudoku { blank_row, ..Sudoku::classic(blank) };
        let each = |row: &dyn Fn(usize, &[&str]) -> String| {
            sudoku.rows().iter().enumerate().map(|(at, cells)| row(at, cells) + "\n").join("")
        };
        let float = |cell: &&str| if cell.is_empty() { String::new() } else { format!("{cell}.0") };
        let texts = [
            sudoku.plain(",", "\n"),
            sudoku.plain(";", "\r\n"),
            sudoku.plain("\t", "\n"),
            sudoku.plain(",", ",\n"),
            each(&|_, cells| format!("\"{}\"", cells.join("\",\""))),
            each(&|_, cells| cells.iter().map(float).join(",")),
            each(&|_, cells| format!("[\"{}\"],", cells.join("\", \""))),
            format!("Monday,,,,,,,,\n{}", sudoku.plain(",", "\n")),
            format!("A,B,C,D,E,F,G,H,I\n{}", sudoku.plain(",", "\n")),
            format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", sudoku.plain(",", "\n")),
            format!("0,1,2,3,4,5,6,7,8\n{}", sudoku.plain(",", "\n")),
            format!(",0,1,2,3,4,5,6,7,8\n{}", each(&|at, cells| format!("{at},{}", cells.join(",")))),
        ];
        texts.iter().for_each(|text| sudoku.assert_read_from(text));
    }
    let sudoku = Sudoku::classic("");
    sudoku.assert_read_from(&format!(",,,,,,,,,\n,{}", sudoku.plain(",", "\n,").trim_end_matches(',')));
    let sudoku = Sudoku::classic("0");
    sudoku.assert_read_from(&format!("[[{}]]", sudoku.rows().iter().map(|row| row.join(", ")).join("], [")));
    let labelled =
        sudoku.rows().iter().zip('A'..).map(|(row, label)| format!("{label} | {}\n", row.join(" "))).join("");
    sudoku.assert_read_from(&format!("    1 2 3 4 5 6 7 8 9\n{labelled}"));
}

#[test]
fn indented_json_is_read() {
    for sudoku in [Sudoku::classic("0"), Sudoku::new(2, 3, FROM_ONE, "0"), Sudoku::new(3, 4, "", "0")] {
        let numbers = |row: &Vec<&str>| row.iter().map(|cell| cell.parse::<u8>().unwrap()).collect_vec();
        let rows = sudoku.rows().iter().map(numbers).collect_vec();
        sudoku.assert_read_from(&serde_json::to_string_pretty(&rows).unwrap());
        sudoku.assert_read_from(&serde_json::to_string_pretty(&rows.concat()).unwrap());
        sudoku.assert_read_from(&serde_json::to_string_pretty(&sudoku.rows()).unwrap());
    }
}

#[test]
fn a_date_is_a_title() {
    for (date, blank) in iproduct!(["2026-12-29", "29/12/2026", "1.2.1999"], [".", "-", "0"]) {
        let sudoku = Sudoku::classic(blank);
        let text = format!("{date}\n{}", sudoku.plain("", "\n"));
        sudoku.assert_read_from(&text);
        assert_eq!(Model::parse(&text).unwrap().label.as_deref(), Some(date));
    }
}

#[test]
fn lists_hold_several_grids() {
    let labels = |text: String| {
        Models::parse(&text).unwrap().map(|model| model.unwrap().label.unwrap_or_default()).collect_vec()
    };
    let (rows, line) = (Sudoku::classic("0").plain("", "\n"), Sudoku::classic("0").plain("", ""));
    assert_eq!(labels(format!("Grid 01\n{rows}Grid 02\n{rows}")), ["Grid 01", "Grid 02"]);
    assert_eq!(labels(format!("{rows}\n{rows}{rows}")).len(), 3);
    assert_eq!(labels(format!("quizzes,solutions\n{line},{line}\n{line},{line}\n")).len(), 2);
    assert_eq!(labels((Sudoku::new(2, 2, FROM_ONE, ".").plain("", "") + "\n").repeat(16)).len(), 16);
}

#[test]
fn a_doubtful_blank_or_a_slip_is_refused() {
    assert!(
        refusal(&Sudoku::new(5, 5, LETTERS, "X").plain("", "\n")).message().contains("ambiguous whether `X`")
    );
    let rows = Sudoku::classic(".").framed(" ", "|", "+---+");
    let line = |text: String| refusal(&text).place().map(|place| place.line);
    assert_eq!(line(rows.replacen("6 7 8", "6 q 8", 1)), Some(2));
    assert_eq!(line(rows.replacen("| 9 1 . |", "| 9 1 |", 1)), Some(4));
    assert!(refusal(&rows.lines().skip(2).join("\n")).message().contains("8 rows"));
}

#[test]
fn sparse_small_grids_are_neither_titles_nor_figures() {
    for text in ["0020\n0000\n0000\n0000\n", "---A\nBAD-\n----\nCDA-\n"] {
        assert_eq!(Model::parse(text).unwrap().format, InputFormat::Sudoku, "{text}");
    }
}

#[test]
fn givens_that_clash_are_named() {
    let model = Model::parse(&format!("{:.<81}", "7.........7")).unwrap();
    assert_eq!(model.format, InputFormat::Sudoku);
    assert_eq!(model.warnings[0].message(), "the givens clash: 7 is at r1c1 and at r2c2, in one box");
    assert_eq!(super::counts(&model), "0");
}

#[test]
fn boxes_that_are_not_marked_have_the_shape_that_fits_the_givens() {
    for (height, width) in [(3, 2), (4, 2), (4, 3), (2, 6)] {
        let sudoku = Sudoku::new(height, width, FROM_ONE, ".");
        for text in [sudoku.plain(" ", "\n"), sudoku.plain("", "")] {
            sudoku.assert_read_from(&text);
            let warning = Model::parse(&text).unwrap().warnings.pop().unwrap();
            assert!(warning.message().contains(&format!("{height} high and {width} wide")), "{warning}");
        }
    }
}
