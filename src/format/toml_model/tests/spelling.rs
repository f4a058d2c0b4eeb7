//! Writes a statement as a model file, choosing at random among the ways that docs/reference/model-files.md allows.

use super::brute_force::{Look, is_triangular};
use super::statement::{ANY, Piece, Statement, one_in, pick, plus, sides};
use crate::model::{Cell, Grid};
use crate::solve::Random;
use itertools::Itertools;

pub struct Speller<'a> {
    statement: &'a Statement,
    random: Random,
    lines: Vec<String>,
    /// The target's picture has the letters of these pieces, which then need no `placed`.
    lettered: Vec<usize>,
}

impl<'a> Speller<'a> {
    pub fn write(statement: &'a Statement, seed: u64) -> String {
        let mut speller =
            Self { statement, random: Random::new(!seed), lines: Vec::new(), lettered: Vec::new() };
        speller.target();
        speller.plain_pieces();
        speller.rules();
        speller.rarer_rules();
        speller.grid();
        for last in 1..speller.lines.len() {
            speller.lines.swap(last, speller.random.below(last + 1));
        }
        (statement.plain..statement.pieces.len()).for_each(|piece| speller.table(piece));
        speller.lines.join("\n")
    }

    fn sometimes(&mut self) -> bool {
        one_in(&mut self.random, 2)
    }

    fn key(&mut self, key: &str, value: impl std::fmt::Display) {
        let key =
            pick(&mut self.random, &[key, key, key, &key.to_uppercase(), &key.replace("colour", "color")])
                .to_owned();
        self.lines.push(format!("{key} = {value}"));
    }

    fn grid(&mut self) {
        let Statement { grid, set, target, .. } = self.statement;
        let has_layers = target.iter().any(|(cell, _)| cell[2] > 0);
        let has_caret =
            self.lines.iter().any(|line| line.to_lowercase().starts_with("target") && line.contains('^'));
        let tile_shows = matches!(grid, Grid::Square | Grid::Cube) || set.is_some() || has_caret;
        if !(tile_shows && (grid.is_flat() || has_layers) && self.sometimes()) {
            let name = match grid {
                Grid::Square => "square",
                Grid::Cube => "cube",
                Grid::Hex => "hex",
                Grid::Triangle => "Triangle",
                Grid::HexLayers => "hex-layers",
                _ => "triangle-layers",
            };
            self.key("grid", format!("'{name}'"));
        }
    }

    fn target(&mut self) {
        let statement @ Statement { grid, optional, pieces, .. } = self.statement;
        let mut target = statement.target.clone();
        statement.rules.blocked.inspect(|&(index, cell)| target.insert(index, (cell, None)));
        let mut is_optional_drawn = false;
        let has_plain_cell =
            target.iter().any(|&(cell, _)| !optional.contains(&cell) && statement.placed_on(cell).is_none());
        if let Some(size) = statement.cuboid.filter(|_| self.sometimes()) {
            let sides = self.points(&[size]);
            self.key("box", &sides[1..sides.len() - 1]);
        } else if (has_plain_cell || !is_triangular(*grid)) && !one_in(&mut self.random, 3) {
            is_optional_drawn = self.sometimes();
            let may_letter = |piece: &Piece| {
                ["P", "Q", "7"].contains(&&*piece.name)
                    && !(is_optional_drawn && piece.placed.iter().any(|cell| optional.contains(cell)))
            };
            self.lettered = pieces.iter().positions(may_letter).filter(|_| self.sometimes()).collect();
            let symbol = |&(cell, _): &(Cell, _)| match statement
                .placed_on(cell)
                .filter(|piece| self.lettered.contains(piece))
            {
                Some(piece) => (cell, pieces[piece].name.parse().unwrap()),
                None if is_optional_drawn && optional.contains(&cell) => (cell, '?'),
                None => (cell, self.plain_symbol(cell)),
            };
            let drawn = self.picture(&target.iter().map(symbol).collect_vec(), 0);
            self.key("target", drawn);
        } else {
            target.reverse();
            let listed = self.points(&target.iter().map(|site| site.0).collect_vec());
            self.key("target", listed);
        }
        if !optional.is_empty() && !is_optional_drawn {
            let listed = self.points(optional);
            self.key("optional", listed);
        }
        self.colours(&target);
    }

    fn plain_pieces(&mut self) {
        let Statement { grid, set, plain, pieces, .. } = self.statement;
        let Some(first) = pieces[..*plain].first() else { return };
        let copies = self.copies(first.range);
        let without = self.statement.rules.without;
        match set {
            Some(name) if self.sometimes() => {
                let only = without.map(|_| format!(", only = ['{}']", first.name)).unwrap_or_default();
                return self.key("pieces", format!("[{{ set = '{name}', copies = {copies}{only} }}]"));
            }
            Some(name) => {
                self.key("pieces", format!("'{name}'"));
                without.inspect(|name| self.key("without", format!("['{name}']")));
            }
            None => {
                // Each lies below the last, and the top left corner is the place of a `^`.
                let rows = if is_triangular(*grid) { 15 } else { 5 };
                let letters = pieces[..*plain].iter().zip(0..).flat_map(|(piece, index)| {
                    piece.look.cells.iter().map(move |&(cell, _)| {
                        (plus(cell, [0, rows * index, 0]), piece.name.parse().unwrap())
                    })
                });
                let drawn = self.picture(&letters.collect_vec(), is_triangular(*grid).into());
                self.key("pieces", drawn);
            }
        }
        self.key("copies", copies);
    }

    fn rules(&mut self) {
        let Statement { holes, flip, colour_fits, equal_colours_fit, matches, border, .. } = self.statement;
        let pairs = |pairs: &[(char, char)]| {
            format!("[{}]", pairs.iter().map(|(a, b)| format!("['{a}', '{b}']")).join(", "))
        };
        let keys = [
            ("holes", holes.map(|most| if most == ANY { "'any'".into() } else { most.to_string() })),
            ("flip", flip.map(|flip| flip.to_string())),
            ("colour_fits", (!colour_fits.is_empty()).then(|| pairs(colour_fits))),
            ("equal_colours_fit", equal_colours_fit.map(|fit| fit.to_string())),
            ("matches", matches.map(|pair| pairs(&[pair]))),
            ("border", border.map(|label| format!("'{label}'"))),
            ("version", self.sometimes().then(|| "1".into())),
            ("kind", self.sometimes().then(|| "'pack'".into())),
            ("description", Some("'Random'".into())),
            ("expect", Some("{ raw = '12', up_to_symmetry = 3 }".into())),
        ];
        keys.into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .for_each(|(key, value)| self.key(key, value));
    }

    fn rarer_rules(&mut self) {
        let Statement { grid, pieces, rules, .. } = self.statement;
        rules.rotate.inspect(|rotate| self.key("rotate", rotate));
        let period = if is_triangular(*grid) { [3, 3, 1] } else { [1; 3] };
        let mut axes =
            ["x", "y", "z"].into_iter().zip(0..).filter(|&(_, axis)| rules.wrap[axis] > 0).peekable();
        if axes.peek().is_some() && matches!(grid, Grid::Square | Grid::Cube) && self.sometimes() {
            self.key("wrap", format!("'{}'", axes.map(|axis| axis.0).join("")));
        } else if axes.peek().is_some() {
            let mut lengths =
                axes.map(|(name, axis)| format!("{name} = {}", rules.wrap[axis] / period[axis]));
            self.key("wrap", format!("{{ {} }}", lengths.join(", ")));
        }
        if let Some((_, cell)) = rules.blocked {
            let listed = self.points(&[cell]);
            let is_named = self.sometimes();
            is_named.then(|| self.key("names", format!("{{ Jan = {cell:?} }}")));
            self.key("blocked", if is_named { "'jan'".into() } else { listed });
        }
        for (must, [border, contact]) in
            [(true, ["on_border", "touching"]), (false, ["off_border", "not_touching"])]
        {
            let named = pieces.iter().filter(|piece| piece.on_border == Some(must)).map(quoted).join(", ");
            let pairs = rules.contacts.iter().filter(|contact| contact.1 == must);
            let pairs = pairs
                .map(|&([a, b], _)| format!("[{}, {}]", quoted(&pieces[b]), quoted(&pieces[a])))
                .join(", ");
            for (key, list) in
                [(border, named), (contact, pairs)].into_iter().filter(|(_, list)| !list.is_empty())
            {
                self.key(key, format!("[{list}]"));
            }
        }
        rules.symmetric.inspect(|(name, _)| self.key("symmetric", format!("'{name}'")));
        if !rules.one_hole_among.is_empty() {
            let listed = self.points(&rules.one_hole_among);
            self.key("one_hole_among", format!("[{listed}]"));
        }
    }

    fn table(&mut self, index: usize) {
        let piece @ Piece { look, range, cost, placed, rotate, flip, .. } = &self.statement.pieces[index];
        self.lines.push("\n[[piece]]".into());
        self.key("name", quoted(piece));
        rotate.inspect(|rotate| self.key("rotate", rotate));
        flip.inspect(|flip| self.key("flip", flip));
        let mut cells = look.cells.clone();
        let shape = if self.sometimes() {
            cells.sort_by_key(|&(cell, _)| self.position(cell));
            self.picture(&cells.iter().map(|&(cell, _)| (cell, self.plain_symbol(cell))).collect_vec(), 0)
        } else {
            self.points(&cells.iter().map(|cell| cell.0).collect_vec())
        };
        self.key("shape", shape);
        if *range != (1, 1) || self.sometimes() {
            let copies = self.copies(*range);
            self.key("copies", copies);
        }
        cost.inspect(|cost| self.key("cost", cost));
        if !placed.is_empty() && !self.lettered.contains(&index) {
            let listed = self.points(placed);
            self.key("placed", listed);
        }
        self.colours(&cells);
        if !look.marks.is_empty() {
            let marks = self.marks(look, &cells.iter().map(|cell| cell.0).collect_vec());
            self.key("marks", marks);
        }
    }

    fn copies(&mut self, range: (u32, u32)) -> String {
        match range {
            (0, ANY) if self.sometimes() => "'any'".into(),
            (min, ANY) => format!("'{min}..'"),
            (min, max) if min == max && self.sometimes() => min.to_string(),
            (min, max) => format!("'{min}..{max}'"),
        }
    }

    /// The cells are in the order in which the model gives them.
    fn colours(&mut self, cells: &[(Cell, Option<char>)]) {
        if cells.iter().any(|(_, colour)| colour.is_some()) {
            let symbols = cells.iter().map(|&(cell, colour)| (cell, colour.unwrap_or('-'))).collect_vec();
            let word =
                |&(_, colour): &(Cell, char)| if colour == '2' { "2".into() } else { format!("'{colour}'") };
            let value = if self.sometimes() {
                self.picture(&symbols, 0)
            } else {
                format!("[{}]", symbols.iter().map(word).join(", "))
            };
            self.key("colours", value);
        }
    }

    fn marks(&mut self, look: &Look, cells: &[Cell]) -> String {
        let (grid, gap, as_rows) =
            (self.statement.grid, pick(&mut self.random, &["", " "]), self.sometimes());
        let mut entries = Vec::new();
        for &cell in cells {
            let label = |step| {
                look.marks.iter().find(|mark| (mark.0, mark.1) == (cell, plus(cell, step))).map(|mark| mark.2)
            };
            let labels = sides(grid, cell).into_iter().map(|(side, step)| (side, label(step))).collect_vec();
            if as_rows {
                entries.push(format!("'{}'", labels.iter().map(|(_, label)| label.unwrap_or('-')).join(gap)));
                continue;
            }
            for (side, label) in labels.into_iter().filter_map(|(side, label)| Some((side, label?))) {
                let [x, y, z] = cell;
                entries.push(format!("{{ cell = [{x}, {y}, {z}], side = '{side}', label = '{label}' }}"));
            }
        }
        if as_rows && cells.len() == 1 && self.sometimes() {
            entries.remove(0)
        } else {
            format!("[{}]", entries.join(", "))
        }
    }

    fn points(&mut self, cells: &[Cell]) -> String {
        let axes = if self.statement.grid.is_flat() && self.sometimes() { 2 } else { 3 };
        format!("[{}]", cells.iter().map(|cell| format!("{:?}", &cell[..axes])).join(", "))
    }

    fn plain_symbol(&self, [x, ..]: Cell) -> char {
        if is_triangular(self.statement.grid) { ['v', '^'][x as usize % 3 - 1] } else { '#' }
    }

    /// The layer, row and column of a cell.
    fn position(&self, [x, y, z]: Cell) -> [usize; 3] {
        let (row, column) = match self.statement.grid {
            Grid::Square | Grid::Cube => (y, x),
            Grid::Hex | Grid::HexLayers => (y, 2 * x + y),
            _ => (y / 3, 2 * (x / 3) + y / 3 + x % 3 - 1),
        };
        [z, row, column].map(|number| number as usize)
    }

    fn picture(&mut self, cells: &[(Cell, char)], margin: usize) -> String {
        let positions = cells.iter().map(|&(cell, _)| self.position(cell)).collect_vec();
        let [depth, height, width] =
            [0, 1, 2].map(|axis| positions.iter().map(|at| at[axis] + 1).max().unwrap());
        let mut layers = vec![vec![vec!['.'; margin + width]; height]; depth];
        for ([layer, row, column], &(_, symbol)) in positions.into_iter().zip(cells) {
            layers[layer][row][margin + column] = symbol;
        }
        let indent = pick(&mut self.random, &["", "    "]);
        let row = |layer: &Vec<Vec<char>>, row: usize| String::from_iter(&layer[row]);
        let text = if self.sometimes() {
            (0..height)
                .map(|y| format!("{indent}{}", layers.iter().map(|layer| row(layer, y)).join(" | ")))
                .join("\n")
        } else {
            layers
                .iter()
                .map(|layer| (0..height).map(|y| format!("{indent}{}", row(layer, y))).join("\n"))
                .join("\n\n")
        };
        format!("'''\n{text}\n'''")
    }
}

fn quoted(piece: &Piece) -> String {
    format!("\"{}\"", piece.name.chars().map(|letter| format!("\\U{:08x}", u32::from(letter))).join(""))
}
