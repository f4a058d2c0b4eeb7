//! Part of a drawing that knows its own size, in pixels.

pub use super::element::Xy;

use super::element::Element;
use super::escape;
use crate::view::scene::palette::{INK, PAPER, Rgb, Swatch, blend, ink_on};

/// Of the layout.
const VERSION: u32 = 1;
const MARGIN: f64 = 28.0;
/// Rows are broken at this width.
const PAGE: f64 = 1100.0;
/// A generous width for a character, in heights.
const ADVANCE: f64 = 0.62;
/// Running text takes at most this part of that.
const NARROWER: f64 = 0.85;

#[derive(Clone, Default)]
pub struct Sheet {
    pub elements: Vec<Element>,
    /// The least and the greatest corner.
    bounds: Option<[Xy; 2]>,
}

/// In heights.
fn width(words: &str) -> f64 {
    words.chars().map(|letter| if letter.is_ascii() { ADVANCE } else { 1.0 }).sum()
}

pub fn rectangle([x, y]: Xy, [width, height]: Xy) -> Vec<Xy> {
    vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]]
}

impl Sheet {
    pub fn reach(&mut self, [x, y]: Xy) {
        let [low, high] = self.bounds.unwrap_or([[x, y]; 2]);
        self.bounds = Some([[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]);
    }

    pub fn size(&self) -> Xy {
        let [low, high] = self.bounds.unwrap_or_default();
        [high[0] - low[0], high[1] - low[1]]
    }

    /// The top left one.
    pub fn corner(&self) -> Xy {
        self.bounds.unwrap_or_default()[0]
    }

    fn add_path(&mut self, lines: &[Vec<Xy>], element: Element) {
        lines.iter().flatten().for_each(|&point| self.reach(point));
        self.elements.extend((!lines.is_empty()).then_some(element));
    }

    /// Polygons with a faint edge.
    pub fn fill(&mut self, polygons: &[Vec<Xy>], colour: Rgb) {
        self.add_path(polygons, Element::Fill(polygons.into(), colour));
    }

    pub fn stroke(&mut self, lines: &[Vec<Xy>], colour: Rgb, width: f64) {
        self.add_path(lines, Element::Stroke(lines.into(), colour, width));
    }

    pub fn disc(&mut self, [x, y]: Xy, radius: f64, colour: Rgb) {
        self.reach([x - radius, y - radius]);
        self.reach([x + radius, y + radius]);
        self.elements.push(Element::Disc([x, y], radius, colour));
    }

    fn text(&mut self, [x, y]: Xy, size: f64, words: &str, colour: Rgb, is_tag: bool) {
        let text = Element::Text { at: [x, y + 0.36 * size], size, words: words.into(), colour, is_tag };
        self.elements.extend((!words.is_empty()).then_some(text));
    }

    /// A tag, centred on something of this colour. A long one is set smaller.
    pub fn tag(&mut self, at: Xy, size: f64, tag: &str, background: Rgb) {
        self.text(at, size * f64::min(1.0, 1.7 / tag.chars().count() as f64), tag, ink_on(background), true);
    }

    /// A line of text, from the middle of its left end.
    pub fn write(&mut self, [x, y]: Xy, size: f64, words: &str) {
        self.reach([x, y - size / 2.0]);
        self.reach([x + width(words) * size, y + size / 2.0]);
        self.text([x, y], size, words, blend(INK, PAPER, if size < 15.0 { 0.3 } else { 0.0 }), false);
    }

    /// A line of text that runs up the page.
    pub fn write_upward(&mut self, [x, y]: Xy, size: f64, words: &str) {
        let mut line = Self::default();
        line.write([0.0; 2], size, words);
        self.reach([x, y - line.size()[0]]);
        self.elements.push(Element::Group { shift: [x, y], is_upward: true, elements: line.elements });
    }

    /// Adds another sheet, with its top left corner here.
    fn place(&mut self, other: Self, [x, y]: Xy) {
        let (Some([low, _]), [width, height]) = (other.bounds, other.size()) else { return };
        self.reach([x, y]);
        self.reach([x + width, y + height]);
        self.elements.push(Element::Group {
            shift: [x - low[0], y - low[1]],
            is_upward: false,
            elements: other.elements,
        });
    }

    /// Left to right, and on to a new row at the width of the page.
    pub fn flow(sheets: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::rows(sheets, [gap; 2], PAGE)
    }

    pub fn column(sheets: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::rows(sheets, [gap; 2], 0.0)
    }

    pub fn rows(sheets: impl IntoIterator<Item = Self>, gap: Xy, width: f64) -> Self {
        let (mut whole, mut x, mut y) = (Self::default(), 0.0, 0.0);
        for sheet in sheets.into_iter().filter(|sheet| sheet.bounds.is_some()) {
            if x > 0.0 && x + sheet.size()[0] > width {
                (x, y) = (0.0, whole.size()[1] + gap[1]);
            }
            let next = x + sheet.size()[0] + gap[0];
            whole.place(sheet, [x, y]);
            x = next;
        }
        whole
    }

    pub fn line_of_text(size: f64, words: &str) -> Self {
        let mut sheet = Self::default();
        sheet.write([0.0; 2], size, words);
        sheet
    }

    /// Text that is broken between words, so as to keep within a width.
    pub fn paragraph(size: f64, text: &str, most: f64) -> Self {
        let mut lines = Vec::<String>::new();
        for word in text.split_whitespace() {
            match lines.last_mut().filter(|line| NARROWER * size * (width(line) + width(word)) < most) {
                Some(line) => *line = format!("{line} {word}"),
                None => lines.push(word.into()),
            }
        }
        let mut sheet = Self::column(lines.iter().map(|line| Self::line_of_text(size, line)), 0.3 * size);
        sheet.bounds.iter_mut().for_each(|[low, high]| high[0] = high[0].min(low[0] + most));
        sheet
    }

    pub fn under(self, heading: &str, size: f64) -> Self {
        Self::column([Self::line_of_text(size, heading), self], 0.8 * size)
    }

    /// Says what the tags stand for, unless each is its own name.
    pub fn legend<'a>(swatches: impl Iterator<Item = &'a Swatch> + Clone) -> Self {
        let is_needed = swatches.clone().any(|swatch| swatch.tag != swatch.name);
        let entry = |swatch: &Swatch| {
            let mut sheet = Self::default();
            sheet.fill(&[rectangle([0.0; 2], [22.0; 2])], swatch.colour);
            sheet.tag([11.0; 2], 13.0, &swatch.tag, swatch.colour);
            sheet.write([29.0, 11.0], 13.0, &swatch.name);
            sheet
        };
        Self::flow(swatches.filter(|_| is_needed).map(entry), 14.0)
    }

    /// The file, with the solutions numbered if there are several.
    pub fn gallery(title: &str, solutions: Vec<Self>, legend: Self) -> String {
        let is_numbered = solutions.len() > 1;
        let numbered = |(index, sheet): (usize, Self)| match is_numbered {
            true => sheet.under(&format!("Solution {}", index + 1), 15.0),
            false => sheet,
        };
        let solutions = Self::flow(solutions.into_iter().enumerate().map(numbered), 40.0);
        Self::column([solutions, legend], 26.0).file(title)
    }

    pub fn file(self, title: &str) -> String {
        let mut page = Self::default();
        page.place(self.under(title, 20.0), [MARGIN; 2]);
        let [width, height] = page.size().map(|side| (side + 2.0 * MARGIN).ceil());
        let mut elements = String::new();
        page.elements.iter().for_each(|element| element.write(&mut elements));
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" data-version=\"{VERSION}\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            escape(title),
            elements
        )
    }
}
