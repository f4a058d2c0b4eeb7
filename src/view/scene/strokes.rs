//! Lines to draw on a face: letters, and the arcs of a snake. x runs to the right and y down.

use crate::model::snake::{HEAD, Sticker};
use glam::DVec2;

pub type Line = Vec<[f64; 2]>;

/// 0 to 9 and A to Z. Each word is a line, as the x (0 to 4) and y (0 to 6) of its points.
const GLYPHS: [&str; 36] = [
    "103041453616050110 3214",
    "112026 1636",
    "01103041420646",
    "01103041423323 334445361605",
    "36300444",
    "400002324345361605",
    "3010010516364544331304",
    "004016",
    "13020110304142331304051636454433",
    "1636454130100102133342",
    "062046 1434",
    "0600304142334445360605 0333",
    "4130100105163645",
    "06003041453606",
    "40000646 0333",
    "400006 0333",
    "41301001051636454323",
    "0006 4046 0343",
    "1030 2026 1636",
    "4045361605",
    "0006 4004 1346",
    "000646",
    "0600234046",
    "06004640",
    "103041453616050110",
    "06003041423303",
    "103041453616050110 2446",
    "06003041423303 2346",
    "413010010213334445361605",
    "0040 2026",
    "000516364540",
    "002640",
    "0016233640",
    "0046 4006",
    "002340 2326",
    "00400646",
];

/// A tag round the origin, at most 1 high and about as wide. Lower case is set in small capitals.
pub fn lettering(tag: &str) -> Vec<Line> {
    let count = tag.len() as f64;
    let mut lines = Vec::new();
    for (place, letter) in tag.chars().enumerate() {
        let Some(glyph) = letter.to_digit(36) else { continue };
        let size = (if letter.is_lowercase() { 0.75 } else { 1.0 }) / (3.0 + 3.0 * count);
        let left = 6.0 * place as f64 - 3.0 * count + 1.0;
        let point =
            |xy: &[u8]| [(left + f64::from(xy[0] - b'0')) * size, (f64::from(xy[1] - b'0') - 3.0) * size];
        let line = |word: &str| word.as_bytes().chunks(2).map(point).collect::<Line>();
        lines.extend(GLYPHS[glyph as usize].split(' ').map(line));
    }
    lines
}

/// The arcs of a sticker whose side is 1, round the origin, and the middle and radius of each head.
pub fn drawing(sticker: &Sticker) -> (Vec<Line>, Vec<([f64; 2], f64)>) {
    // A head that shares its sticker keeps to its own side.
    let (reach, radius): (f64, f64) = if sticker.arcs().len() > 1 { (0.65, 0.16) } else { (0.0, 0.23) };
    let (mut lines, mut heads) = (Vec::new(), Vec::new());
    for &ends in sticker.arcs() {
        let mut line = arc(ends);
        if ends[1] == HEAD {
            line[1] = line[0].map(|part| part * reach);
            heads.push((line[1], radius));
        }
        lines.push(line);
    }
    (lines, heads)
}

fn arc(ends: [usize; 2]) -> Line {
    let [from, to]: [[f64; 2]; 2] =
        ends.map(|end| [[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0], [0.0, 0.0]][end]);
    if from[0] * to[1] == from[1] * to[0] {
        return vec![from, to];
    }
    // A quarter circle round the sticker's corner, by the rational parametrisation.
    let point = |t: f64| {
        let (cosine, sine) = ((1.0 - t * t) / (1.0 + t * t), 2.0 * t / (1.0 + t * t));
        [0, 1].map(|k| from[k] * (1.0 - sine) + to[k] * (1.0 - cosine))
    };
    [0.0, 0.01, 0.12, 0.24, 0.36, 0.48, 0.62, 0.79, 0.98, 1.0].map(point).into()
}

/// Convex polygons that together make a line of this width.
pub fn ribbon(line: &[[f64; 2]], width: f64) -> Vec<Line> {
    let aside =
        |pair: &[[f64; 2]]| (DVec2::from(pair[1]) - DVec2::from(pair[0])).normalize().perp() * width / 2.0;
    let off = |point: [f64; 2], by: DVec2, sign: f64| (DVec2::from(point) + sign * by).to_array();
    let segments = line.windows(2).map(|pair| {
        [(0, 1.0), (1, 1.0), (1, -1.0), (0, -1.0)].map(|(end, sign)| off(pair[end], aside(pair), sign))
    });
    let joints = line.windows(3).map(|three| {
        [(0, 1.0), (1, 1.0), (0, -1.0), (1, -1.0)].map(|(k, sign)| off(three[1], aside(&three[k..]), sign))
    });
    segments.chain(joints).map(Vec::from).collect()
}

/// A polygon of twenty sides.
pub fn disc(centre: [f64; 2], radius: f64) -> Line {
    let quarter = [[1.0, 0.0], [0.951, 0.309], [0.809, 0.588], [0.588, 0.809], [0.309, 0.951]];
    let quarters = std::iter::successors(Some(quarter), |last| Some(last.map(|[x, y]: [f64; 2]| [-y, x])));
    quarters.take(4).flatten().map(|point| [0, 1].map(|k| centre[k] + point[k] * radius)).collect()
}
