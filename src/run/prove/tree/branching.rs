//! Chooses the variable to split, by what splitting it has taken off the relaxation's score before.

/// A value this close to a whole number is one.
const WHOLE: f64 = 1e-4;
/// The mean of all variables counts as this many observations of each.
const PRIOR: f64 = 0.2;

/// One part of a split, until its relaxation is solved.
#[derive(Clone, Copy)]
pub struct Child {
    variable: usize,
    is_upper: bool,
    /// How far it moves the variable from its value in the relaxation.
    distance: f64,
    /// The margin before the split.
    margin: f64,
}

pub struct Split {
    pub variable: usize,
    pub point: i64,
    pub upper: Child,
    pub lower: Child,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

/// The loss of score for each unit that a variable is pushed down, and up.
pub struct Pseudocosts {
    each: Vec<[Mean; 2]>,
    all: [Mean; 2],
}

impl Pseudocosts {
    pub fn new(variables: usize) -> Self {
        Self { each: vec![Default::default(); variables], all: [Mean { sum: 1e-3, count: 1.0 }; 2] }
    }

    pub fn record(&mut self, part: Child, margin: f64) {
        let loss = (part.margin - margin.max(0.0)).max(0.0) / part.distance.max(0.05);
        let side = usize::from(part.is_upper);
        for mean in [&mut self.each[part.variable][side], &mut self.all[side]] {
            (mean.sum, mean.count) = (mean.sum + loss, mean.count + 1.0);
        }
    }

    fn expected(&self, part: Child) -> f64 {
        let side = usize::from(part.is_upper);
        let (own, all) = (self.each[part.variable][side], self.all[side]);
        part.distance * (own.sum + PRIOR * all.sum / all.count) / (own.count + PRIOR)
    }

    /// The split whose parts promise to lose most, unless every variable is fixed.
    pub fn choose(&self, domains: &[(i64, i64)], value: impl Fn(usize) -> f64, margin: f64) -> Option<Split> {
        let open = domains.iter().enumerate().filter(|(_, (min, max))| min < max);
        let splits = open.map(|(variable, &(min, max))| {
            let value = value(variable);
            let is_whole = (value - value.round()).abs() < WHOLE;
            let point =
                if is_whole { min + (max - min) / 2 } else { (value.floor() as i64).clamp(min, max - 1) };
            let above = (value - point as f64).clamp(0.0, 1.0);
            let part = |is_upper, distance| Child { variable, is_upper, distance, margin };
            let (upper, lower) = (part(true, 1.0 - above), part(false, above));
            let merit = if is_whole {
                above - 2.0
            } else {
                self.expected(upper).max(1e-6) * self.expected(lower).max(1e-6)
            };
            (merit, Split { variable, point, upper, lower })
        });
        splits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, split)| split)
    }
}
