//! The variables in the order of their part in recent conflicts.

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.97;
const RESCALE_AT: f64 = 1e100;

/// A binary heap with the most active variable on top.
pub struct Activity {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    increment: f64,
}

impl Activity {
    pub fn new(scores: Vec<f64>) -> Self {
        let mut activity =
            Self { heap: Vec::new(), places: vec![ABSENT; scores.len()], scores, increment: 1.0 };
        (0..activity.scores.len()).for_each(|variable| activity.insert(variable));
        activity
    }

    #[inline(always)]
    pub fn bump(&mut self, variable: usize) {
        self.scores[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.rise(self.places[variable] as usize, variable as u32);
        }
    }

    /// Later bumps count for more, which is the same as earlier ones fading.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_AT {
            self.scores.iter_mut().for_each(|score| *score /= RESCALE_AT);
            self.increment /= RESCALE_AT;
        }
    }

    #[inline(always)]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1, variable as u32);
        }
    }

    pub fn score(&self, variable: usize) -> f64 {
        self.scores[variable]
    }

    pub fn top(&self) -> Option<usize> {
        self.heap.first().map(|&variable| variable as usize)
    }

    pub fn pop(&mut self) {
        let top = self.heap.swap_remove(0);
        self.places[top as usize] = ABSENT;
        if let Some(&moved) = self.heap.first() {
            self.sink(0, moved);
        }
    }

    #[inline(always)]
    fn rise(&mut self, mut place: usize, variable: u32) {
        let score = self.scores[variable as usize];
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < score {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn sink(&mut self, mut place: usize, variable: u32) {
        let score_at = |this: &Self, place: usize| this.scores[this.heap[place] as usize];
        while 2 * place + 1 < self.heap.len() {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.heap.len() - 1));
            let child = left + usize::from(score_at(self, right) > score_at(self, left));
            if score_at(self, child) <= self.scores[variable as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, variable);
    }

    #[inline(always)]
    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
