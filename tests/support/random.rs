//! Small seeded puzzles, with and without solutions.

use tenfold::{Cover, Objective, Puzzle, Rule, Sense};

pub struct Random(pub u64);

/// Names that a careless writer would let a reader mistake.
const NAMES: [&str; 12] =
    ["a", "b c", "2|d", "e:f", "//g", "#", "", "~1", "é", "box = [1]", "line\nbreak", "a_very_long_name"];
const SHAPES: [&str; 8] = ["#", "##", "##", "###", "##\n#.", "###\n.#.", "##.\n.##", "#.#"];

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    /// With bounds, secondary items, colours and perhaps costs.
    pub fn cover(&mut self) -> Puzzle {
        let mut cover = Cover::builder();
        let (first, has_costs) = (self.below(NAMES.len()), self.below(2) == 0);
        let mut items = Vec::new();
        for name in NAMES.iter().cycle().skip(first).take(self.below(7)) {
            let (min, max) = [(1, 1), (1, 1), (1, 1), (0, 1), (1, 2), (2, 2)][self.below(6)];
            let rule = if self.below(4) == 0 { Rule::Secondary } else { Rule::Primary { min, max } };
            items.push((cover.item(*name, rule).unwrap(), rule));
        }
        let colours = [cover.colour("r"), cover.colour(["g", "dark: red"][self.below(2)])];
        for _ in 0..self.below(11) {
            let mut entries = Vec::new();
            for &(item, rule) in &items {
                match self.below(5) {
                    0 | 1 if rule == Rule::Secondary => entries.push(item.coloured(colours[self.below(2)])),
                    1 | 2 => entries.push(item.into()),
                    _ => {}
                }
            }
            // An option with no primary item is refused, and so left out.
            let cost = self.below(9) as u64;
            let _ = if has_costs { cover.option_with_cost(entries, cost) } else { cover.option(entries) };
        }
        cover.build().into()
    }

    /// The text of a model with ranges, optional cells, and perhaps a cap on holes or one-sided pieces.
    pub fn packing(&mut self) -> String {
        let symbols = [b"######.", b"####?.?"][self.below(2)];
        let mut row = || (0..4).map(|_| char::from(symbols[self.below(7)])).collect::<String>();
        let mut text = format!("target = '''\n{}#\n{}.\n{}.'''\n", row(), row(), row());
        text += ["", "", "holes = 0\n", "holes = 1\n", "flip = false\n"][self.below(5)];
        for _ in 0..=self.below(3) {
            let copies = ["1", "2", "'0..1'", "'1..3'", "'any'", "'any'", "'any'"][self.below(7)];
            text += &format!("[[piece]]\nshape = '''\n{}'''\ncopies = {copies}\n", SHAPES[self.below(8)]);
        }
        text
    }

    /// An LP file of knapsack-like rows with decimals, which need cuts and branching.
    #[allow(dead_code)]
    pub fn program(&mut self, is_binary: bool) -> String {
        let count = if is_binary { 5 + self.below(7) } else { 2 + self.below(3) };
        let sum = |random: &mut Self, tenths: bool| -> String {
            let term = |at| {
                let (sign, whole) = (["+", "+", "+", "-"][random.below(4)], 1 + random.below(9));
                format!(" {sign} {whole}.{} v{at}", random.below(10) * usize::from(tenths))
            };
            (0..count).map(term).collect()
        };
        let mut text =
            format!("{}\n{}\nSubject To\n", ["Minimize", "Maximize"][self.below(2)], sum(self, !is_binary));
        for _ in 0..=self.below(4) {
            let relation = ["<=", "<=", ">=", ">=", "="][self.below(5)];
            text += &format!("{} {relation} {}\n", sum(self, relation != "="), count + self.below(count));
        }
        let names: String = (0..count).map(|at| format!(" v{at}")).collect();
        if is_binary {
            return format!("{text}Binaries\n{names}\nEnd\n");
        }
        let bounds: String =
            (0..count).map(|at| format!(" -{} <= v{at} <= {}\n", self.below(3), self.below(5))).collect();
        format!("{text}Bounds\n{bounds}Generals\n{names}\nEnd\n")
    }
}

/// The best value among some solutions of a matrix.
#[allow(dead_code)]
pub fn best_value(
    cover: &Cover,
    objective: Objective,
    solutions: impl Iterator<Item = Vec<usize>>,
) -> Option<i128> {
    let value = |option: usize| match objective {
        Objective::LeastCost => {
            cover.costs().map_or(0, |mut costs| costs.nth(option).unwrap().to_string().parse().unwrap())
        }
        Objective::MostCells => {
            let rules =
                cover.option(option).unwrap().iter().map(|entry| cover.items()[entry.item.index()].rule);
            rules.filter(|&rule| rule != Rule::Secondary).count() as i128
        }
        _ => 1,
    };
    let values = solutions.map(|options| options.into_iter().map(value).sum());
    if objective.sense() == Sense::Maximise { values.max() } else { values.min() }
}
