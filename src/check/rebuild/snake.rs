//! The matrix of a snake cube: an option for each look of a cubie, which colours the seams that its lines cross.

use super::super::motion::{self, Matrix, moved, plus};
use super::super::snake::HOMES;
use super::rebuilt::{Meaning, Rebuilt, add_option, sorted};
use crate::model::snake::{Cubie, HEAD};
use crate::model::{Answer, Cell, Cover, Entry, Error, Grid, Motion, Objective, Placement, Rule, Snake};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// What is seen of a cubie in its place.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Look {
    /// The sum of its stickers' normals.
    place: Cell,
    /// Sorted: each arc's normal, and its sorted ends, in half cubies from the cubie's middle.
    arcs: Vec<(Cell, [Cell; 2])>,
}

/// Each look in order, with every cubie that can have it and a turn that gives it.
struct Options(Arc<Snake>, Vec<(Look, BTreeMap<usize, Matrix>)>);

pub fn rebuild(snake: &Arc<Snake>) -> Result<Rebuilt, Error> {
    let [turns, mirrors] = motion::turns_and_mirrors(Grid::Cube);
    let mut looks = BTreeMap::<Look, BTreeMap<usize, Matrix>>::new();
    for (cubie, home) in snake.cubies.iter().map(Look::of).enumerate() {
        for &turn in &turns {
            looks.entry(home.turned(turn)).or_default().insert(cubie, turn);
        }
    }
    let looks = Vec::from_iter(looks);

    let (mut cover, mut places, mut sets) = (Cover::builder(), BTreeMap::new(), BTreeMap::new());
    for cell in BTreeSet::from_iter(looks.iter().map(|(look, _)| look.cell(snake.size))) {
        places.insert(cell, cover.primary(name("at", cell))?);
    }
    // Cubies that share one look share all, and are copies of one piece.
    let set_of = |cubies: &BTreeMap<usize, Matrix>| Vec::from_iter(cubies.keys().copied());
    for set in BTreeSet::from_iter(looks.iter().map(|(_, cubies)| set_of(cubies))) {
        let rule = Rule::Primary { min: set.len() as u32, max: set.len() as u32 };
        let item = cover.item(format!("cubie{}", set[0]), rule)?;
        sets.insert(set, item);
    }
    let colours = ["0", "1"].map(|colour| cover.colour(colour));
    for (look, cubies) in &looks {
        let cell = look.cell(snake.size);
        let mut entries: Vec<Entry> = vec![places[&cell].into(), sets[&set_of(cubies)].into()];
        for step in look.seams() {
            let name = name("seam", from_fn(|axis| 2 * cell[axis] + 1 + step[axis]));
            let seam = cover.find(&name).map_or_else(|| cover.secondary(name), Ok)?;
            let is_crossed = look.arcs.iter().any(|(_, ends)| ends.contains(&step));
            entries.push(seam.coloured(colours[usize::from(is_crossed)]));
        }
        add_option(&mut cover, entries)?;
    }

    // A mirror counts only if it makes each set of copies into one that the puzzle has.
    let permutation = |&matrix: &Matrix| {
        let image = |(look, cubies): &(Look, BTreeMap<usize, Matrix>)| {
            let image = looks.binary_search_by_key(&&look.turned(matrix), |(look, _)| look).ok()?;
            (looks[image].1.len() == cubies.len()).then_some(image as u32)
        };
        looks.iter().map(image).collect::<Option<Vec<u32>>>()
    };
    let symmetries = [turns, mirrors].map(|matrices| matrices.iter().filter_map(permutation).collect());
    Ok(Rebuilt::new(cover.build(), Options(Arc::clone(snake), looks), symmetries))
}

fn name(kind: &str, [x, y, z]: Cell) -> String {
    format!("{kind}{x}{y}{z}")
}

impl Look {
    fn of(cubie: &Cubie) -> Self {
        let squares = HOMES[cubie.stickers.len() - 1];
        let arcs = cubie.stickers.iter().zip(squares).flat_map(|(sticker, square)| {
            sticker.arcs().iter().map(|arc| (square[HEAD], arc.map(|end| square[end])))
        });
        Self { place: squares.iter().map(|square| square[HEAD]).fold([0; 3], plus), arcs: arcs.collect() }
    }

    fn turned(&self, rotation: Matrix) -> Self {
        let to = |step| moved(&Motion { rotation, shift: [0; 3] }, step);
        let arcs =
            self.arcs.iter().map(|&(normal, [a, b])| (to(normal), [to(a).min(to(b)), to(a).max(to(b))]));
        Self { place: to(self.place), arcs: sorted(arcs) }
    }

    fn cell(&self, size: i32) -> Cell {
        self.place.map(|n| (n + 1) * (size - 1) / 2)
    }

    /// The middles of the cubie's edges that lie between a side with a sticker and one without, in order.
    fn seams(&self) -> impl Iterator<Item = Cell> {
        let stickers = |step: Cell| (0..3).filter(|&k| step[k] != 0 && step[k] == self.place[k]).count();
        let is_edge = |step: Cell| step.iter().filter(|&&n| n != 0).count() == 2;
        motion::short_steps().filter(move |&step| is_edge(step) && stickers(step) == 1)
    }
}

impl Meaning for Options {
    fn answer(&self, options: &[u32]) -> Answer {
        let (Self(snake, looks), mut used) = (self, BTreeSet::new());
        let place = |&option: &u32| {
            let (look, cubies) = &looks[option as usize];
            let (&cubie, &rotation) = cubies.iter().find(|(cubie, _)| used.insert(**cubie))?;
            let shift = look.cell(snake.size);
            let motion = Some(Motion { rotation, shift });
            Some(Placement { motion, ..Placement::new(&snake.cubies[cubie].name, vec![shift]) })
        };
        Answer::Placements(options.iter().filter_map(place).collect())
    }

    fn weight(&self, _: usize, objective: Objective) -> i64 {
        objective.weight(0, 1)
    }
}
