//! What a drawing is made of, and its markup in SVG.

use super::escape;
use crate::view::scene::palette::{INK, Rgb, blend};
use itertools::Itertools;

pub type Xy = [f64; 2];

#[derive(Clone)]
pub enum Element {
    /// Polygons with a faint edge.
    Fill(Vec<Vec<Xy>>, Rgb),
    /// Lines of a width.
    Stroke(Vec<Vec<Xy>>, Rgb, f64),
    /// A centre and a radius.
    Disc(Xy, f64, Rgb),
    /// `at` is on the baseline. A tag is bold and centred there, and other text begins there.
    Text { at: Xy, size: f64, words: String, colour: Rgb, is_tag: bool },
    /// Others, which are shifted and may run up the page.
    Group { shift: Xy, is_upward: bool, elements: Vec<Element> },
}

/// That of the edge of a fill.
pub fn edge_colour(fill: Rgb) -> Rgb {
    blend(fill, INK, 0.14)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn short(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

fn path(lines: &[Vec<Xy>], end: &str) -> String {
    let points = |line: &[Xy]| line.iter().map(|&[x, y]| format!("{} {}", short(x), short(y))).join(" ");
    lines.iter().map(|line| format!("M{}{end}", points(line))).join("")
}

impl Element {
    pub fn write(&self, out: &mut String) {
        let line = match self {
            Self::Fill(polygons, colour) => {
                let (fill, edge) = (hex(*colour), hex(edge_colour(*colour)));
                format!("<path d=\"{}\" fill=\"{fill}\" stroke=\"{edge}\"/>\n", path(polygons, "z"))
            }
            Self::Stroke(lines, colour, width) => {
                let (data, colour, width) = (path(lines, ""), hex(*colour), short(*width));
                format!("<path d=\"{data}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n")
            }
            &Self::Disc([x, y], radius, colour) => {
                let ([x, y, radius], fill) = ([x, y, radius].map(short), hex(colour));
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\"/>\n")
            }
            &Self::Text { at: [x, y], size, ref words, colour, is_tag } => {
                let ([x, y, size], words, fill) = ([x, y, size].map(short), escape(words), hex(colour));
                let style = if is_tag { "text-anchor=\"middle\" font-weight=\"600\" " } else { "" };
                format!(
                    "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {style}fill=\"{fill}\">{words}</text>\n"
                )
            }
            Self::Group { shift, is_upward, elements } => {
                let ([x, y], turn) = (shift.map(short), if *is_upward { " rotate(-90)" } else { "" });
                *out += &format!("<g transform=\"translate({x} {y}){turn}\">\n");
                elements.iter().for_each(|element| element.write(out));
                "</g>\n".to_owned()
            }
        };
        *out += &line;
    }
}
