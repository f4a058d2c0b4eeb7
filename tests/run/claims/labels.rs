//! A piece has one label in every view.

use std::collections::BTreeSet;
use tenfold::{Export, ExportFormat, Ink, Puzzle, Solver};

#[test]
fn text_drawings_and_pages_agree() {
    for (names, labels) in [
        (["21", "x", "long"], ["21", "x", "L"]),
        (["piece 1", "piece 2", "A"], ["B", "C", "A"]),
        (["étoile", "Tee", "t"], ["A", "T", "t"]),
    ] {
        let pieces = names
            .iter()
            .zip(1..)
            .map(|(name, size)| format!("[[piece]]\nname = '{name}'\nshape = '{}'\n", "#".repeat(size)));
        let puzzle: Puzzle = format!("box = [6, 1]\n{}", pieces.collect::<String>()).parse().unwrap();
        let answers = [Solver::new().solve_one(&puzzle).unwrap().unwrap()];
        let written = |format| {
            let mut bytes = Vec::new();
            Export::new(&puzzle).answers(&answers).write(format, &mut bytes).unwrap();
            String::from_utf8(bytes).unwrap()
        };
        let (text, svg, page) =
            (puzzle.draw(&answers[0], Ink::Plain), written(ExportFormat::Svg), written(ExportFormat::Html));
        let cells: Vec<&str> = text.lines().next().unwrap().split_whitespace().collect();
        assert_eq!(BTreeSet::from_iter(cells.iter().copied()), BTreeSet::from(labels), "{text}");
        for ((name, label), size) in names.iter().zip(labels).zip(1..) {
            assert_eq!(cells.iter().filter(|&&cell| cell == label).count(), size, "{text}");
            assert!(svg.contains(&format!(">{label}</text>")), "{label}");
            assert!(page.contains(&format!(r#""name":"{name}","label":"{label}""#)), "{label}");
        }
    }
}
