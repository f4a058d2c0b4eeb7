//! Binary STL and 3MF, in millimetres.

use crate::view::scene::bed::Print;
use crate::view::scene::space::area_vector;
use crate::view::svg::escape;
use std::io::{self, BufWriter, Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Of the arrangement and the names.
const VERSION: u32 = 1;

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"#;
const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"#;
const CORE: &str = "http://schemas.microsoft.com/3dmanufacturing/core/2015/02";

pub(crate) fn stl(prints: &[Print], out: &mut impl Write) -> io::Result<()> {
    write!(out, "{:80}", format!("Tenfold .stl export, version {VERSION}, in millimetres"))?;
    let count: usize = prints.iter().map(|print| print.places.len() * print.mesh.triangles.len()).sum();
    out.write_all(&(count as u32).to_le_bytes())?;
    for Print { mesh, places, .. } in prints {
        for (&place, &triangle) in itertools::iproduct!(places, &mesh.triangles) {
            let [a, b, c] = mesh.corners(triangle).map(|point| point + place);
            let numbers = [area_vector([a, b, c]).normalize(), a, b, c]
                .map(|v| v.as_vec3().to_array().map(f32::to_le_bytes));
            out.write_all(numbers.as_flattened().as_flattened())?;
            out.write_all(&[0; 2])?;
        }
    }
    Ok(())
}

/// An object for each piece, and an item of the build for each copy.
pub(crate) fn three_mf(prints: &[Print], title: &str, out: &mut impl Write) -> io::Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for (name, text) in [("[Content_Types].xml", CONTENT_TYPES), ("_rels/.rels", RELATIONSHIPS)] {
        archive.start_file(name, options)?;
        write!(archive, "{DECLARATION}{text}")?;
    }
    archive.start_file("3D/3dmodel.model", options)?;
    model(prints, title, BufWriter::new(&mut archive))?;
    out.write_all(&archive.finish()?.into_inner())
}

fn model(prints: &[Print], title: &str, mut out: impl Write) -> io::Result<()> {
    writeln!(out, r#"{DECLARATION}<model unit="millimeter" xml:lang="en" xmlns="{CORE}">"#)?;
    writeln!(out, r#"<metadata name="Title">{}</metadata>"#, escape(title))?;
    writeln!(out, r#"<metadata name="Application">Tenfold .3mf export, version {VERSION}</metadata>"#)?;
    writeln!(out, "<resources>\n<basematerials id=\"1\">")?;
    for Print { name, colour: [red, green, blue], .. } in prints {
        writeln!(out, r##"<base name="{}" displaycolor="#{red:02X}{green:02X}{blue:02X}"/>"##, escape(name))?;
    }
    writeln!(out, "</basematerials>")?;
    let short = |number: f64| (number * 1e7).round() / 1e7;
    for (index, Print { name, mesh, .. }) in prints.iter().enumerate() {
        let (id, name) = (index + 2, escape(name));
        writeln!(out, r#"<object id="{id}" type="model" name="{name}" pid="1" pindex="{index}">"#)?;
        writeln!(out, "<mesh>\n<vertices>")?;
        for [x, y, z] in mesh.points.iter().map(|point| point.to_array().map(short)) {
            writeln!(out, r#"<vertex x="{x}" y="{y}" z="{z}"/>"#)?;
        }
        writeln!(out, "</vertices>\n<triangles>")?;
        for [a, b, c] in &mesh.triangles {
            writeln!(out, r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#)?;
        }
        writeln!(out, "</triangles>\n</mesh>\n</object>")?;
    }
    writeln!(out, "</resources>\n<build>")?;
    for (index, print) in prints.iter().enumerate() {
        for [x, y, z] in print.places.iter().map(|place| place.to_array().map(short)) {
            writeln!(out, r#"<item objectid="{}" transform="1 0 0 0 1 0 0 0 1 {x} {y} {z}"/>"#, index + 2)?;
        }
    }
    writeln!(out, "</build>\n</model>")?;
    out.flush()
}
