//! Pages to print, measured in millimetres.

use super::paper::{MARGIN, TOP};
use super::{Artwork, Paper};
use crate::model::paint::{Facelet, Texture, material};
use crate::view::svg::escape;
use base64::Engine;

/// Between figures.
const GUTTER: f64 = 3.0;

pub const BOLD: &str = r#" font-weight="bold""#;
pub const FAINT: &str = r##" fill="#5c6470""##;
pub const CENTRED: &str = r#" text-anchor="middle""#;
pub const RIGHT: &str = r#" text-anchor="end""#;

/// A drawing that reaches right and down from the origin.
pub struct Figure {
    pub size: [f64; 2],
    pub svg: String,
}

/// Figures under a heading.
pub struct Section {
    pub heading: String,
    pub remark: String,
    pub figures: Vec<Figure>,
}

pub fn text([x, y]: [f64; 2], size: f64, style: &[&str], words: &str) -> String {
    format!(
        "<text x=\"{x:.2}\" y=\"{y:.2}\" font-size=\"{size:.2}\"{}>{}</text>\n",
        style.concat(),
        escape(words)
    )
}

pub fn shortened(words: &str, most: usize) -> String {
    if words.chars().count() <= most {
        words.into()
    } else {
        words.chars().take(most - 1).chain(['…']).collect()
    }
}

pub fn at([x, y]: [f64; 2], svg: &str) -> String {
    format!("<g transform=\"translate({x:.3} {y:.3})\">\n{svg}</g>\n")
}

pub fn line(path: &str, colour: &str, width: f64) -> String {
    format!(
        "<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\" stroke-linecap=\"round\"/>\n"
    )
}

pub fn outline(size: f64) -> String {
    line(&format!("M0 0H{size:.3}V{size:.3}H0Z"), "#20242b", 0.12)
}

/// A square of a texture, given by its top left corner and its edge in the units of the table.
pub fn patch(picture: Option<usize>, [u, v]: [i32; 2], span: i32, size: f64) -> String {
    format!(
        "<svg width=\"{size:.3}\" height=\"{size:.3}\" viewBox=\"{u} {v} {span} {span}\"><use xlink:href=\"#{}\"/></svg>\n",
        material(picture)
    )
}

/// A facelet's sticker, upright.
pub fn sticker(facelet: &Facelet, size: f64) -> String {
    patch(facelet.picture, facelet.uvs[0], facelet.uvs[2][0] - facelet.uvs[0][0], size) + &outline(size)
}

/// Sets figures in lines and lines on pages. A section that fits on a page is not split.
pub fn flow(sections: Vec<Section>, paper: Paper) -> Vec<String> {
    const HEADING: f64 = 8.0;
    let [width, height] = paper.room();
    let (mut pages, mut page, mut y) = (Vec::new(), String::new(), 0.0);
    for Section { heading, remark, figures } in sections {
        let (mut lines, mut x) = (Vec::<(f64, String)>::new(), 0.0);
        for Figure { size, svg } in figures {
            if lines.is_empty() || x + size[0] > width {
                lines.push((0.0, String::new()));
                x = 0.0;
            }
            let last = lines.len() - 1;
            lines[last].0 = lines[last].0.max(size[1] + GUTTER);
            lines[last].1 += &at([x, 0.0], &svg);
            x += size[0] + GUTTER;
        }
        if y > 0.0 && y + HEADING + lines.iter().map(|line| line.0).sum::<f64>() - GUTTER > height {
            pages.push(std::mem::take(&mut page));
            y = 0.0;
        }
        let head = line(&format!("M0 0H{width:.2}"), "#c9ced6", 0.2)
            + &text([0.0, 5.2], 3.6, &[BOLD], &heading)
            + &text([width, 5.2], 2.6, &[FAINT, RIGHT], &remark);
        page += &at([MARGIN, TOP + y], &head);
        y += HEADING;
        for (tall, svg) in lines {
            if y + tall - GUTTER > height {
                pages.push(std::mem::take(&mut page));
                y = 0.0;
            }
            page += &at([MARGIN, TOP + y], &svg);
            y += tall;
        }
    }
    pages.push(page);
    pages
}

impl Artwork<'_> {
    /// Makes whole files of pages, each with a heading and with the textures that it uses.
    pub(super) fn bind(
        &self,
        pages: Vec<String>,
        paper: Paper,
        heading: &str,
        notes: [&str; 2],
    ) -> Vec<String> {
        let ([width, height], edge, count) = (paper.size(), self.edge(), pages.len());
        let file = |(page, number): (String, usize)| {
            let mut svg = format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
                 width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\" \
                 font-family=\"Helvetica, Arial, sans-serif\" fill=\"#20242b\">\n<title>{}: {heading}</title>\n<defs>\n",
                escape(self.title)
            );
            for (picture, Texture { bytes, format }) in self.textures() {
                let name = material(picture);
                if page.contains(&format!("href=\"#{name}\"")) {
                    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
                    svg += &format!(
                        "<image id=\"{name}\" width=\"{edge}\" height=\"{edge}\" \
                         xlink:href=\"data:image/{format};base64,{data}\"/>\n"
                    );
                }
            }
            svg += &format!("</defs>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n");
            svg += &text([MARGIN, 16.0], 6.0, &[BOLD], heading);
            let folio = format!("{} · sheet {number} of {count}", shortened(self.title, 36));
            svg += &text([width - MARGIN, 16.0], 3.0, &[FAINT, RIGHT], &folio);
            svg += &text([MARGIN, 21.0], 2.6, &[FAINT], notes[0]);
            svg += &text([MARGIN, 24.6], 2.6, &[FAINT], notes[1]);
            svg + &page + "</svg>\n"
        };
        pages.into_iter().zip(1..).map(file).collect()
    }
}
