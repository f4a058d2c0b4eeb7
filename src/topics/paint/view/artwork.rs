//! The pictures that fill in for missing ones, and the filler, as squares of red, green and blue bytes.

use std::array::from_fn;

pub const EDGE: u32 = 512;
const SIZE: f32 = EDGE as f32;

type Colour = [f32; 3];
type Spot = [f32; 2];

const WHITE: Colour = [255.0; 3];
/// The top of each sky, and its horizon.
const SKIES: [[[u8; 3]; 2]; 10] = [
    [[200, 48, 60], [255, 176, 110]],
    [[20, 92, 178], [140, 214, 240]],
    [[16, 122, 84], [200, 228, 120]],
    [[98, 52, 164], [244, 152, 190]],
    [[214, 104, 10], [255, 216, 100]],
    [[8, 118, 138], [140, 232, 200]],
    [[182, 36, 122], [255, 172, 150]],
    [[34, 44, 112], [150, 142, 230]],
    [[122, 74, 42], [236, 196, 132]],
    [[52, 70, 88], [178, 204, 212]],
];

/// The strokes of each digit, on a grid 6 wide and 10 high. Their corners are rounded off.
const DIGITS: [&[&[[i8; 2]]]; 10] = [
    &[&[[3, 0], [6, 0], [6, 5], [6, 10], [0, 10], [0, 5], [0, 0], [3, 0]]],
    &[&[[1, 2], [4, 0]], &[[4, 0], [4, 10]]],
    &[&[[0, 2], [1, 0], [6, 0], [6, 4], [3, 7], [0, 10]], &[[0, 10], [6, 10]]],
    &[&[[0, 1], [2, 0], [6, 0], [6, 4], [3, 5]], &[[2, 5], [6, 5], [6, 10], [2, 10], [0, 9]]],
    &[&[[5, 0], [0, 7]], &[[0, 7], [6, 7]], &[[5, 0], [5, 10]]],
    &[&[[5, 0], [1, 0]], &[[1, 0], [1, 4]], &[[1, 4], [6, 4], [6, 10], [2, 10], [0, 9]]],
    &[&[[5, 0], [1, 0], [0, 5], [0, 10], [6, 10], [6, 4], [1, 4], [0, 7]]],
    &[&[[0, 0], [6, 0]], &[[6, 0], [2, 10]]],
    &[&[[3, 5], [0, 4], [0, 0], [6, 0], [6, 4], [0, 6], [0, 10], [6, 10], [6, 6], [3, 5]]],
    &[&[[1, 10], [5, 10], [6, 5], [6, 0], [0, 0], [0, 6], [5, 6], [6, 3]]],
];

/// A number over a landscape with the sun at its top left, which no turn or mirror leaves alike.
pub fn numbered(number: usize) -> Vec<u8> {
    let [top, horizon] = SKIES[(number - 1) % SKIES.len()].map(|colour| colour.map(f32::from));
    let ink = numeral(number);
    pixels(|[x, y], at| {
        let mut colour = mix(top, horizon, 1.4 * y + 0.2 * (1.0 - x) - 0.15);
        let from_sun = ((x - 0.17) * (x - 0.17) + (y - 0.17) * (y - 0.17)).sqrt();
        for (radius, strength) in [(0.62, 0.05), (0.40, 0.06), (0.22, 0.1), (0.095, 0.95)] {
            colour = mix(colour, [255.0, 244.0, 205.0], strength * inside(radius - from_sun));
        }
        let peak = |at: f32, height: f32| height + 0.85 * (x - at).abs();
        let hills = [
            (peak(0.84, 0.42).min(peak(0.2, 0.63)), mix(top, horizon, 0.12)),
            (0.7 + 0.45 * (x - 0.95) * (x - 0.95), mix(top, [0.0; 3], 0.25)),
            (0.83 + 0.3 * (x - 0.1) * (x - 0.1), mix(top, [0.0; 3], 0.55)),
        ];
        for (skyline, shade) in hills {
            colour = mix(colour, shade, inside(y - skyline));
        }
        let shadow = at.checked_sub(7 * EDGE as usize + 5).map_or(0.0, |above| ink[above]);
        mix(mix(colour, [0.0; 3], 0.3 * shadow), WHITE, ink[at])
    })
}

/// A plain tile, the same whichever way up.
pub fn filler() -> Vec<u8> {
    pixels(|spot, _| {
        let [x, y] = spot.map(|along| (along - 0.5).abs());
        let pattern = inside(0.012 - (x.max(y) - 0.41).abs()).max(inside(0.11 - x - y));
        mix([232.0, 221.0, 200.0], [196.0, 176.0, 142.0], pattern)
    })
}

fn pixels(shade: impl Fn(Spot, usize) -> Colour) -> Vec<u8> {
    let edge = EDGE as usize;
    let pixel = |at: usize| shade([at % edge, at / edge].map(|along| (along as f32 + 0.5) / SIZE), at);
    (0..edge * edge).flat_map(|at| pixel(at).map(|value| value.round() as u8)).collect()
}

fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    from_fn(|k| from[k] + (to[k] - from[k]) * share.clamp(0.0, 1.0))
}

/// How much of a pixel is covered, at this depth within a shape.
fn inside(depth: f32) -> f32 {
    (depth * SIZE + 0.5).clamp(0.0, 1.0)
}

/// How much of each pixel the number covers.
fn numeral(number: usize) -> Vec<f32> {
    let digits = number.to_string();
    let width = 9.0 * digits.len() as f32 - 3.0;
    let unit = (0.62 / width).min(0.05);
    let mut ink = vec![0.0; (EDGE * EDGE) as usize];
    for (position, digit) in digits.bytes().enumerate() {
        let left = 9.0 * position as f32 - width / 2.0;
        let spot =
            |&[x, y]: &[i8; 2]| [0.5 + (left + f32::from(x)) * unit, 0.5 + (f32::from(y) - 5.0) * unit];
        for stroke in DIGITS[usize::from(digit - b'0')] {
            let curve = (0..4).fold(stroke.iter().map(spot).collect(), |line: Vec<Spot>, _| rounded(&line));
            curve.windows(2).for_each(|ends| draw(&mut ink, ends[0], ends[1], 0.85 * unit));
        }
    }
    ink
}

/// Cuts off every corner of a line.
fn rounded(line: &[Spot]) -> Vec<Spot> {
    let cuts = line.windows(2).flat_map(|ends| [0.25, 0.75].map(|share| mix(ends[0], ends[1], share)));
    [line[0]].into_iter().chain(cuts).chain([line[line.len() - 1]]).collect()
}

fn draw(ink: &mut [f32], from: Spot, to: Spot, radius: f32) {
    let span = |axis: usize| {
        let (low, high) = (from[axis].min(to[axis]) - radius, from[axis].max(to[axis]) + radius);
        (low * SIZE - 1.0) as usize..((high * SIZE + 2.0) as usize).min(EDGE as usize)
    };
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    for (row, column) in itertools::iproduct!(span(1), span(0)) {
        let [x, y] = [column, row].map(|along| (along as f32 + 0.5) / SIZE);
        let share = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy).max(f32::MIN_POSITIVE);
        let [near_x, near_y] = mix(from, to, share);
        let distance = ((x - near_x) * (x - near_x) + (y - near_y) * (y - near_y)).sqrt();
        let pixel = &mut ink[row * EDGE as usize + column];
        *pixel = pixel.max(inside(radius - distance));
    }
}
