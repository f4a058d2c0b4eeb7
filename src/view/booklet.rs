//! Puzzles on pages, with their solutions at the back.

use super::paper::Paper;
use super::pdf::{self, Page};
use super::svg::element::Xy;
use super::svg::sheet::Sheet;

const POINTS_PER_MILLIMETRE: f64 = 72.0 / 25.4;
/// These are in points.
const MARGIN: f64 = 42.0;
const GAP: f64 = 24.0;
const FOOT: f64 = 26.0;
/// Points to a pixel of text.
const TEXT_SCALE: f64 = 0.75;
/// The most columns of puzzles, and of solutions. For each, the least scale that is easy to read, and the greatest.
const PUZZLES: (usize, [f64; 2]) = (2, [0.42, 0.8]);
const SOLUTIONS: (usize, [f64; 2]) = (4, [0.27, 0.5]);

/// One puzzle of a booklet.
pub struct Card {
    pub heading: String,
    /// Lines below the heading.
    pub notes: Vec<String>,
    pub puzzle: Sheet,
    pub solution: Option<Sheet>,
}

struct Booklet {
    /// What content may take of a page.
    room: Xy,
    pages: Vec<Page>,
    /// How far down the last page is filled.
    filled: f64,
}

pub fn write(
    title: &str,
    description: Option<&str>,
    cards: Vec<Card>,
    paper: Paper,
) -> std::io::Result<Vec<u8>> {
    let size = paper.size().map(|side| side * POINTS_PER_MILLIMETRE);
    let mut booklet = Booklet {
        room: [size[0] - 2.0 * MARGIN, size[1] - 2.0 * MARGIN - FOOT],
        pages: Vec::new(),
        filled: 0.0,
    };
    let (mut puzzles, mut solutions) = (Vec::new(), Vec::new());
    for Card { heading, notes, puzzle, solution } in cards {
        solutions.extend(solution.map(|solution| (vec![heading.clone()], solution)));
        puzzles.push(([vec![heading], notes].concat(), puzzle));
    }
    booklet.add_part(title, description, puzzles, PUZZLES);
    if !solutions.is_empty() {
        booklet.add_part("Solutions", None, solutions, SOLUTIONS);
    }
    let count = booklet.pages.len();
    for (page, number) in booklet.pages.iter_mut().zip(1..) {
        let foot = Sheet::paragraph(11.0, &format!("Page {number} of {count}"), booklet.room[0]);
        page.push((foot, [MARGIN, size[1] - MARGIN - 8.0], TEXT_SCALE));
    }
    pdf::write(title, size, &booklet.pages)
}

impl Booklet {
    /// It begins a page. Each drawing comes with its heading and its notes.
    fn add_part(
        &mut self,
        title: &str,
        words: Option<&str>,
        drawings: Vec<(Vec<String>, Sheet)>,
        layout: (usize, [f64; 2]),
    ) {
        let ([width, height], (most_columns, [least, greatest])) = (self.room, layout);
        let head = [(26.0, title), (14.0, words.unwrap_or_default())];
        let head =
            Sheet::column(head.map(|(size, words)| Sheet::paragraph(size, words, width / TEXT_SCALE)), 12.0);
        self.filled = head.size()[1] * TEXT_SCALE + GAP;
        self.pages.push(vec![(head, [MARGIN; 2], TEXT_SCALE)]);

        let widest = drawings.iter().map(|(_, drawing)| drawing.size()[0]).fold(1.0, f64::max);
        let column = |columns: usize| (width + GAP) / columns as f64 - GAP;
        let columns = (2..=most_columns.min(drawings.len()))
            .rfind(|&columns| column(columns) >= least * widest)
            .unwrap_or(1);
        // A little smaller, if that gives each page another row.
        let (usual, room) = ((column(columns) / widest).clamp(least, greatest), height - self.filled + GAP);
        let highest = drawings.iter().map(|(_, drawing)| drawing.size()[1]).fold(1.0, f64::max);
        let rows = (room / (usual * highest + 2.0 * GAP)).floor();
        let smaller = (room / (rows + 1.0) - 2.0 * GAP) / highest;
        let usual =
            if smaller > 0.8 * usual && drawings.len() > columns * rows as usize { smaller } else { usual };
        let mut drawings = drawings.into_iter().peekable();
        while drawings.peek().is_some() {
            let card = |(lines, drawing): (Vec<String>, Sheet)| {
                let sizes = [16.0].into_iter().chain(std::iter::repeat(12.0));
                let lines = sizes
                    .zip(&lines)
                    .map(|(size, words)| Sheet::paragraph(size, words, column(columns) / TEXT_SCALE));
                let head = Sheet::column(lines, 6.0);
                let top = head.size()[1] * TEXT_SCALE + 8.0;
                let left = (height
                    - top
                    - self.filled * f64::from(self.pages.last().is_some_and(|page| page.len() == 1)))
                .max(GAP);
                let scale = (column(columns) / drawing.size()[0]).min(left / drawing.size()[1]).min(usual);
                (head, top, drawing, scale)
            };
            let row = Vec::from_iter(drawings.by_ref().take(columns).map(card));
            let tallest = row
                .iter()
                .map(|(_, top, drawing, scale)| top + scale * drawing.size()[1])
                .fold(0.0, f64::max);
            if self.filled + tallest > height + 0.5 {
                self.pages.push(Vec::new());
                self.filled = 0.0;
            }
            for (number, (head, top, drawing, scale)) in row.into_iter().enumerate() {
                let (x, y) = (MARGIN + number as f64 * (column(columns) + GAP), MARGIN + self.filled);
                let page = self.pages.last_mut().expect("a part has a page");
                page.extend([(head, [x, y], TEXT_SCALE), (drawing, [x, y + top], scale)]);
            }
            self.filled += tallest + GAP;
        }
    }
}
