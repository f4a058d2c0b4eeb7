//! Drawings on a cube, with geometry that owes nothing to the library's.
//!
//! The cube is centred on the origin, and a sticker is 2 wide.

use crate::support::random::Random;
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

type Point = [i32; 3];
/// The middle of a sticker, and the two ends of an arc on it in order. A head ends at the middle.
type Arc = [Point; 3];
/// Where each axis goes, and its sign.
type Symmetry = ([usize; 3], Point);

fn plus(a: Point, times: i32, b: Point) -> Point {
    from_fn(|k| a[k] + times * b[k])
}

fn cross(a: Point, b: Point) -> Point {
    from_fn(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

fn are_next(a: Point, b: Point) -> bool {
    plus(a, -1, b).iter().map(|n| n.abs()).sum::<i32>() == 1
}

fn symmetries(handedness: i32) -> Vec<Symmetry> {
    let orders = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [2, 1, 0], [1, 0, 2]];
    let all = iproduct!(0..6, [1, -1], [1, -1], [1, -1]);
    let kept = all.filter(|&(order, x, y, z)| x * y * z * if order < 3 { 1 } else { -1 } == handedness);
    kept.map(|(order, x, y, z)| (orders[order], [x, y, z])).collect()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Drawing(BTreeSet<Arc>);

fn arc(middle: Point, a: Point, b: Point) -> Arc {
    [middle, a.min(b), a.max(b)]
}

impl Drawing {
    /// Lines round some random corners of stickers, which may cross, with two heads beside each of `cuts` sides.
    pub fn random(size: i32, rings: usize, cuts: usize, random: &mut Random) -> Self {
        let all = iproduct!(-size..=size, -size..=size, -size..=size).map(Point::from);
        let surface = all.filter(|point| point.iter().any(|n| n.abs() == size)).collect_vec();
        let [middles, sides, corners] = [1, 2, 3].map(|on_grid| {
            let is_kind = |point: &Point| point.iter().filter(|&n| (n + size) % 2 == 0).count() == on_grid;
            surface.iter().copied().filter(is_kind).collect_vec()
        });
        let rings = (0..rings).map(|_| corners[random.below(corners.len())]).collect_vec();
        let cuts = (0..cuts).map(|_| sides[random.below(sides.len())]).collect_vec();
        let is_crossed = |side: &Point| {
            (rings.iter().filter(|&&ring| are_next(ring, *side)).count() % 2 == 1) != cuts.contains(side)
        };
        let mut arcs = BTreeSet::new();
        for middle in middles {
            let mut ends =
                sides.iter().copied().filter(|&side| are_next(side, middle)).filter(is_crossed).collect_vec();
            while !ends.is_empty() {
                let one = ends.remove(random.below(ends.len()));
                arcs.insert(arc(middle, one, ends.pop().unwrap_or(middle)));
            }
        }
        Self(arcs)
    }

    fn moved(&self, (axes, signs): Symmetry) -> Self {
        let moved = |arc: &Arc| arc.map(|point| from_fn(|k| signs[k] * point[axes[k]]));
        Self(self.0.iter().map(moved).map(|[middle, a, b]| arc(middle, a, b)).collect())
    }

    fn least(&self, group: &[Symmetry]) -> Self {
        group.iter().map(|&symmetry| self.moved(symmetry)).min().unwrap()
    }

    fn sticker(&self, middle: Point, north: Point, east: Point) -> String {
        let ends =
            [(1, north), (1, east), (-1, north), (-1, east), (0, east)].map(|(by, to)| plus(middle, by, to));
        let index = |end: &Point| ends.iter().position(|known| known == end).unwrap();
        let arcs = self
            .0
            .iter()
            .filter(|arc| arc[0] == middle)
            .map(|arc| arc[1..].iter().map(index).sorted().collect_vec());
        let words = arcs.sorted().map(|arc| arc.iter().map(|&end| &"NESW*"[end..=end]).join("")).join(",");
        if words.is_empty() { "-".into() } else { words }
    }

    /// The cube on a net whose faces are the `#` of `rows`, with a letter of a legend for each sticker.
    pub fn on_net(&self, size: i32, rows: &[&str], [step, gap]: [i32; 2]) -> String {
        let has_face = |[row, column]: [i32; 2]| {
            rows.get(row as usize).and_then(|row| row.as_bytes().get(column as usize)) == Some(&b'#')
        };
        let mut faces = BTreeMap::new();
        let mut pending = vec![([0, rows[0].find('#').unwrap() as i32], [0, 0, -1], [0, -1, 0])];
        while let Some((at @ [row, column], out, up)) = pending.pop() {
            if has_face(at) && faces.insert(at, (out, up)).is_none() {
                let (right, minus) = (cross(up, out), |point| plus([0; 3], -1, point));
                pending.extend([([row - 1, column], up, minus(out)), ([row + 1, column], minus(up), out)]);
                pending.extend([([row, column + 1], right, up), ([row, column - 1], minus(right), up)]);
            }
        }
        let (mut page, mut legend) = (vec![vec![' '; 70]; 20], Vec::new());
        for ((&[down, across], &(out, up)), row, column) in iproduct!(&faces, 0..size, 0..size) {
            let right = cross(up, out);
            let middle =
                plus(plus(plus([0; 3], size, out), size - 1 - 2 * row, up), 2 * column + 1 - size, right);
            let (y, x) = (down * (size + gap.min(1)) + row, across * (size * step + gap) + column * step);
            page[y as usize][x as usize] = char::from_u32(0x100 + legend.len() as u32).unwrap();
            legend.push(format!(
                "legend.'{}' = '{}'",
                page[y as usize][x as usize],
                self.sticker(middle, up, right)
            ));
        }
        format!("net = '''\n{}'''\n{}", page.iter().map(String::from_iter).join("\n"), legend.join("\n"))
    }

    /// The corners of a 2x2x2, as a model lists them.
    pub fn corner_list(&self) -> String {
        let corner = |place: Point| {
            let mut normals: [Point; 3] = from_fn(|axis| from_fn(|k| place[k] * i32::from(k == axis)));
            if place.iter().product::<i32>() > 0 {
                normals.reverse();
            }
            (0..3)
                .map(|k| self.sticker(plus(place, 1, normals[k]), normals[(k + 1) % 3], normals[(k + 2) % 3]))
                .join(" ")
        };
        format!("corners = {:?}", places().map(corner).collect_vec())
    }

    fn corner(&self, place: Point) -> Self {
        Self(self.0.iter().copied().filter(|arc| arc[0].map(i32::signum) == place).collect())
    }

    /// The sides that only one arc reaches.
    fn loose_ends(&self) -> impl Iterator<Item = Point> {
        let ends = self.0.iter().flat_map(|arc| arc[1..].iter().filter(|&&end| end != arc[0]));
        ends.counts().into_iter().filter(|&(_, arcs)| arcs == 1).map(|(&end, _)| end)
    }

    fn loops(&self) -> usize {
        let (mut arcs, mut loops) = (self.0.iter().collect_vec(), 0);
        while let Some(first) = arcs.pop() {
            let mut line = vec![first];
            let touch = |a: &Arc, b: &Arc| a[0] != b[0] && a[1..].iter().any(|end| b[1..].contains(end));
            while let Some(next) = arcs.iter().position(|arc| line.iter().any(|other| touch(arc, other))) {
                line.push(arcs.remove(next));
            }
            loops += usize::from(line.iter().all(|arc| !arc[1..].contains(&arc[0])));
        }
        loops
    }

    /// For each number of loops, the three counts of the drawings that the corners of a 2x2x2 can make.
    pub fn brute_force(&self) -> Vec<[usize; 3]> {
        let turns = symmetries(1);
        let corners =
            |drawing: &Self| places().map(|place| drawing.corner(place).least(&turns)).sorted().collect_vec();
        let mut partial = BTreeSet::from([(Self::default(), corners(self))]);
        for (place, filled) in places().zip(1..) {
            let is_settled =
                |end: Point| places().skip(filled).all(|open| (0..3).any(|k| open[k] * end[k] < 0));
            let looks = |corner: &Self| {
                let turned = turns.iter().map(|&turn| corner.moved(turn));
                (corner.clone(), turned.filter(|look| look.corner(place) == *look).unique().collect_vec())
            };
            let looks: BTreeMap<_, _> = corners(self).iter().map(looks).collect();
            for (drawing, left) in std::mem::take(&mut partial) {
                for (index, look) in (0..left.len())
                    .flat_map(|index| looks[&left[index]].iter().map(move |look| (index, look)))
                {
                    let grown = Self(&drawing.0 | &look.0);
                    if !grown.loose_ends().any(is_settled) {
                        partial.insert((grown, [&left[..index], &left[index + 1..]].concat()));
                    }
                }
            }
        }
        let is_mirrored = corners(self) == corners(&self.moved(symmetries(-1)[0]));
        let all = if is_mirrored { [symmetries(1), symmetries(-1)].concat() } else { turns.clone() };
        let by_loops = partial.into_iter().map(|(drawing, _)| drawing).into_group_map_by(Self::loops);
        let row = |loops| {
            let drawings = by_loops.get(&loops).map_or(&[][..], Vec::as_slice);
            [&turns[..1], &turns, &all]
                .map(|group| drawings.iter().map(|drawing| drawing.least(group)).unique().count())
        };
        (0..=*by_loops.keys().max().unwrap()).map(row).collect()
    }
}

fn places() -> impl Iterator<Item = Point> {
    iproduct!([-1, 1], [-1, 1], [-1, 1]).map(Point::from)
}
