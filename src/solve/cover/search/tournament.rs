//! A list of scores that knows its least, at a cost in proportion to what changed.

/// Scores are compared in blocks of this many, which a vector loop scans faster than a tree would.
const BLOCK: usize = 64;

pub struct Tournament {
    scores: Vec<i32>,
    /// A binary heap layout whose leaves are the blocks. Each holds `score << 32 | index` of its winner.
    winners: Vec<i64>,
    is_stale: Vec<bool>,
    stale: Vec<u32>,
}

impl Tournament {
    pub fn new(scores: Vec<i32>) -> Self {
        let blocks = scores.len().div_ceil(BLOCK);
        let winners = vec![i64::MAX; 2 * blocks.max(1)];
        Self { scores, winners, is_stale: vec![true; blocks], stale: (0..blocks as u32).collect() }
    }

    #[inline(always)]
    pub fn add(&mut self, index: usize, change: i32) {
        self.scores[index] += change;
        let block = index / BLOCK;
        if !self.is_stale[block] {
            self.is_stale[block] = true;
            self.stale.push(block as u32);
        }
    }

    pub fn score(&self, index: usize) -> i32 {
        self.scores[index]
    }

    /// The first index whose score is below zero.
    pub fn first_negative(&mut self) -> Option<usize> {
        match self.least() {
            (0.., _) => None,
            (-1, index) => Some(index),
            _ => self.scores.iter().position(|&score| score < 0),
        }
    }

    /// The least score and the first index that has it. An empty list gives `i32::MAX`.
    pub fn least(&mut self) -> (i32, usize) {
        for block in self.stale.drain(..).map(|block| block as usize) {
            self.is_stale[block] = false;
            let scores = &self.scores[block * BLOCK..self.scores.len().min((block + 1) * BLOCK)];
            let least = scores.iter().fold(i32::MAX, |least, &score| least.min(score));
            let first = scores.iter().position(|&score| score == least).unwrap_or(0);
            let mut node = self.is_stale.len() + block;
            let mut winner = i64::from(least) << 32 | (block * BLOCK + first) as i64;
            while node > 0 && self.winners[node] != winner {
                self.winners[node] = winner;
                winner = winner.min(self.winners[node ^ 1]);
                node /= 2;
            }
        }
        ((self.winners[1] >> 32) as i32, self.winners[1] as u32 as usize)
    }
}
