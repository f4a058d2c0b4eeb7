//! Drawings on the pages of a PDF file.

use super::scene::palette::Rgb;
use super::svg::element::{Element, Xy, edge_colour};
use super::svg::sheet::Sheet;
use super::terminal::printable;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use std::io::{self, Write};

/// It names the version of the layout, and tells our files from others.
pub const PRODUCER: &str = "Tenfold booklet, version 1";
/// Every reader has these, so none is embedded. They have the letters of Windows-1252.
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

/// Sheets, each with the place of its top left corner in points, and the points to one of its pixels.
pub type Page = Vec<(Sheet, Xy, f64)>;

/// `size` is that of the paper, in points.
pub fn write(title: &str, size: Xy, pages: &[Page]) -> io::Result<Vec<u8>> {
    let (mut pdf, [width, height]) = (Pdf::new(), size.map(|side| side as f32));
    let ([catalog, tree, info], fonts) = ([1, 2, 3].map(Ref::new), [4, 5].map(Ref::new));
    let ids = (0..pages.len() as i32).map(|number| [6, 7].map(|first| Ref::new(first + 2 * number)));
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(&printable(title))).producer(TextStr(PRODUCER));
    pdf.pages(tree).kids(ids.clone().map(|[page, _]| page)).count(pages.len() as i32);
    for (id, font) in fonts.into_iter().zip(FONTS) {
        pdf.type1_font(id).base_font(font).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    for ([id, stream], sheets) in ids.zip(pages) {
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        page.resources().fonts().pairs(FONTS.into_iter().zip(fonts));
        page.finish();
        let mut content = Content::new();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for (sheet, [x, y], scale) in sheets {
            let [left, top] = sheet.corner().map(|along| along * scale);
            let matrix = [*scale, 0.0, 0.0, -scale, x - left, size[1] - (y - top)];
            group(&mut content, matrix, &sheet.elements);
        }
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::default());
        packed.write_all(&content.finish())?;
        pdf.stream(stream, &packed.finish()?).filter(Filter::FlateDecode);
    }
    Ok(pdf.finish())
}

fn group(content: &mut Content, matrix: [f64; 6], elements: &[Element]) {
    content.save_state().transform(matrix.map(|number| number as f32));
    elements.iter().for_each(|element| draw(content, element));
    content.restore_state();
}

fn draw(content: &mut Content, element: &Element) {
    let parts = |colour: Rgb| colour.map(|part| f32::from(part) / 255.0);
    let trace = |content: &mut Content, lines: &[Vec<Xy>], is_closed: bool, colour: Rgb, width: f64| {
        let [red, green, blue] = parts(colour);
        content.set_stroke_rgb(red, green, blue).set_line_width(width as f32);
        for line in lines {
            for (number, point) in line.iter().enumerate() {
                let [x, y] = point.map(|along| ((along * 100.0).round() / 100.0) as f32);
                if number == 0 {
                    content.move_to(x, y)
                } else {
                    content.line_to(x, y)
                };
            }
            if is_closed {
                content.close_path();
            }
        }
    };
    if let Element::Fill(_, colour) | Element::Text { colour, .. } = element {
        let [red, green, blue] = parts(*colour);
        content.set_fill_rgb(red, green, blue);
    }
    match element {
        Element::Fill(polygons, colour) => {
            trace(content, polygons, true, edge_colour(*colour), 1.0);
            content.fill_nonzero_and_stroke();
        }
        Element::Stroke(lines, colour, width) => {
            trace(content, lines, false, *colour, *width);
            content.stroke();
        }
        // It is a very short line with round ends.
        &Element::Disc([x, y], radius, colour) => {
            trace(content, &[vec![[x, y], [x + 0.02, y]]], false, colour, 2.0 * radius);
            content.stroke();
        }
        Element::Text { at, size, words, is_tag, .. } => {
            text(content, *at, *size, &printable(words), *is_tag)
        }
        &Element::Group { shift: [x, y], is_upward, ref elements } => {
            let [cosine, sine] = if is_upward { [0.0, -1.0] } else { [1.0, 0.0] };
            group(content, [cosine, sine, -sine, cosine, x, y], elements);
        }
    }
}

/// A letter that the fonts lack shows as `?`, but is still found and copied as itself.
fn text(content: &mut Content, [x, y]: Xy, size: f64, words: &str, is_tag: bool) {
    let byte = |letter: char| match &*encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).0 {
        &[byte] => byte,
        _ => b'?',
    };
    let advance = |letter: char| match letter {
        'I' | 'i' | 'j' | 'l' | 'f' | 't' | 'r' | '\'' => 0.3,
        'M' | 'W' | 'm' | 'w' => 0.87,
        _ if letter.is_uppercase() => 0.69,
        _ => 0.57,
    };
    let x = if is_tag { x - size * words.chars().map(advance).sum::<f64>() / 2.0 } else { x };
    content.begin_marked_content_with_properties(Name(b"Span")).properties().actual_text(TextStr(words));
    content.begin_text().set_font(FONTS[usize::from(is_tag)], size as f32);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x as f32, y as f32]);
    content.show(Str(&Vec::from_iter(words.chars().map(byte)))).end_text().end_marked_content();
}
