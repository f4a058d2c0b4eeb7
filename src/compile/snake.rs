//! The snake cube as a cover with colours.
//!
//! Each place is an item, and so is each set of identical cubies. An option is one look of a cubie in one place,
//! and colours the seams round it by whether a line crosses them. No cover can forbid loops, so its solutions
//! are all the assemblies that match, and the side rule picks among them.

use super::{Encoding, Mirror, Symmetry};
use crate::geometry::cubies::{Look, cell, count_loops, middle, rotations};
use crate::geometry::{Lattice, Matrix, add};
use crate::model::{
    Answer, Cover, CoverBuilder, Entry, Error, Grid, Meter, Motion, Objective, Placement, Rule, Snake,
};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::Arc;

pub struct SnakeEncoding {
    snake: Arc<Snake>,
    cover: Cover,
    /// Each set of identical cubies, as positions in the puzzle's list.
    sets: Vec<Vec<usize>>,
    poses: Vec<Pose>,
}

/// What an option stands for.
struct Pose {
    look: Look,
    set: usize,
    /// For each cubie of the set, a rotation that gives it this look.
    rotations: Vec<Matrix>,
    links: Vec<[u16; 2]>,
}

impl SnakeEncoding {
    pub fn new(snake: &Arc<Snake>) -> Result<Self, Error> {
        let (sets, poses) = sets_and_poses(snake);
        let mut cover = Cover::builder();
        let place_name = |look: &Look| format!("at{}", cell(snake.size, look.place).iter().join(""));
        for name in poses.iter().map(|pose| place_name(&pose.look)).sorted().dedup() {
            cover.primary(name)?;
        }
        let mut items = Vec::new();
        for set in &sets {
            let rule = Rule::Primary { min: set.len() as u32, max: set.len() as u32 };
            items.push(cover.item(snake.cubies[set[0]].name.replace(' ', ""), rule)?);
        }
        for Pose { look, set, .. } in &poses {
            let place = cover.find(&place_name(look)).expect("every place is an item");
            let seams = seams(&mut cover, snake.size, look)?;
            cover.option([place.into(), items[*set].into()].into_iter().chain(seams))?;
        }
        Ok(Self { snake: Arc::clone(snake), cover: cover.build(), sets, poses })
    }

    /// How the matrices move the options. There are none if they turn the cubies into others than the puzzle has.
    fn permutations(&self, matrices: &[Matrix]) -> Vec<Box<dyn Symmetry>> {
        let options: BTreeMap<&Look, usize> = self.poses.iter().map(|pose| &pose.look).zip(0..).collect();
        let image = |pose: &Pose, matrix| {
            let &image = options.get(&pose.look.moved(matrix))?;
            (self.poses[image].rotations.len() == pose.rotations.len()).then_some(image as u32)
        };
        let table = |matrix| self.poses.iter().map(|pose| image(pose, matrix)).collect::<Option<Vec<u32>>>();
        matrices.iter().map(table).collect::<Option<_>>().map(Symmetry::boxed).unwrap_or_default()
    }
}

fn sets_and_poses(snake: &Snake) -> (Vec<Vec<usize>>, Vec<Pose>) {
    let (mut sets, mut poses) = (Vec::<Vec<usize>>::new(), BTreeMap::<Look, Pose>::new());
    for (index, cubie) in snake.cubies.iter().enumerate() {
        let home = Look::home(&cubie.stickers);
        let set = poses.get(&home).map_or(sets.len(), |pose| pose.set);
        sets.resize(sets.len().max(set + 1), Vec::new());
        sets[set].push(index);
        let looks = rotations().iter().map(|rotation| (home.moved(rotation), rotation));
        for (look, &rotation) in looks.unique_by(|(look, _)| look.clone()) {
            let links = look.links(snake.size).collect();
            let pose = poses.entry(look.clone()).or_insert(Pose { look, set, rotations: Vec::new(), links });
            pose.rotations.push(rotation);
        }
    }
    (sets, poses.into_values().collect())
}

/// The seams between a cubie and its neighbours, each named after its middle and coloured.
fn seams(cover: &mut CoverBuilder, size: i32, look: &Look) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    for (_, frame) in look.faces() {
        let sticker = look.sticker(frame);
        let is_fold = |side: usize| look.faces().any(|(_, other)| other.normal == frame.towards(side));
        for side in (0..4).filter(|&side| !is_fold(side)) {
            let point = add(middle(size, look.place, frame.normal), frame.towards(side));
            let name = format!("seam{}", point.iter().map(|n| n + size).join(""));
            let seam = cover.find(&name).map_or_else(|| cover.secondary(name), Ok)?;
            entries.push(seam.coloured(cover.colour(if sticker.reaches(side) { "1" } else { "0" })));
        }
    }
    Ok(entries)
}

impl Encoding for SnakeEncoding {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The closed loops, whether or not they are forbidden.
    fn breaches(&self, options: &[u32]) -> usize {
        count_loops(options.iter().flat_map(|&option| &self.poses[option as usize].links).copied())
    }

    fn answer(&self, options: &[u32]) -> Answer {
        let mut used = vec![0; self.sets.len()];
        let mut placements = BTreeMap::new();
        for Pose { look, set, rotations, .. } in options.iter().map(|&option| &self.poses[option as usize]) {
            let (cubie, rotation) = (self.sets[*set][used[*set]], rotations[used[*set]]);
            used[*set] += 1;
            let shift = cell(self.snake.size, look.place);
            let placement = Placement {
                motion: Some(Motion { rotation, shift }),
                shows: look
                    .faces()
                    .map(|(name, frame)| (name.into(), look.sticker(frame).to_string()))
                    .collect(),
                ..Placement::new(&self.snake.cubies[cubie].name, vec![shift])
            };
            placements.insert(cubie, placement);
        }
        Answer::Placements(placements.into_values().collect())
    }

    /// Two lines that cross reach the same seams as two that bend.
    fn legend(&self) -> String {
        self.poses.iter().map(|pose| pose.links.iter().flatten().join(" ") + "\n").collect()
    }

    fn weights(&self, objective: Objective) -> Vec<i64> {
        vec![objective.weight(0, 1); self.poses.len()]
    }

    fn rotations(&self, _: &mut Meter) -> Result<Vec<Box<dyn Symmetry>>, Error> {
        Ok(self.permutations(&rotations()[1..]))
    }

    fn mirror(&self, _: &mut Meter) -> Result<Mirror, Error> {
        Ok(Mirror::Whole(self.permutations(Lattice::of(Grid::Cube).reflections())))
    }
}
