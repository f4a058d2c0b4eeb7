//! A vector that knows where it is not zero.

/// Smaller values are rounding errors.
pub const NEGLIGIBLE: f64 = 1e-13;
/// Above this share of entries, to follow them costs more than to look at all.
const MOST_SPARSE_DENSITY: f32 = 0.08;

#[derive(Clone)]
pub struct Vector {
    pub values: Vec<f64>,
    /// Where it is not zero, in order, as of the last [`Self::collect`].
    pub support: Vec<u32>,
    /// A bit for each entry that has been written since.
    pub marks: Vec<u64>,
    /// A running mean over its contents.
    density: f32,
}

impl Vector {
    pub fn new(length: usize) -> Self {
        let marks = vec![0; length.div_ceil(64)];
        Self { values: vec![0.0; length], support: Vec::new(), marks, density: 0.0 }
    }

    /// Whether its next content is likely to be sparse.
    pub fn tends_to_be_sparse(&self) -> bool {
        self.density < MOST_SPARSE_DENSITY
    }

    pub fn clear(&mut self) {
        self.support.drain(..).for_each(|index| self.values[index as usize] = 0.0);
    }

    #[inline(always)]
    pub fn add(&mut self, index: u32, value: f64) {
        self.values[index as usize] += value;
        self.marks[index as usize / 64] |= 1 << (index % 64);
    }

    pub fn entries(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.support.iter().map(|&index| (index as usize, self.values[index as usize]))
    }

    /// Finds the support. Unless it `trusts_marks`, it looks at every entry.
    pub fn collect(&mut self, trusts_marks: bool) {
        self.support.clear();
        if trusts_marks {
            for (word, marks) in self.marks.iter_mut().enumerate() {
                while *marks != 0 {
                    let index = word * 64 + marks.trailing_zeros() as usize;
                    *marks &= *marks - 1;
                    if self.values[index].abs() > NEGLIGIBLE {
                        self.support.push(index as u32);
                    } else {
                        self.values[index] = 0.0;
                    }
                }
            }
        } else {
            self.marks.fill(0);
            self.support.resize(self.values.len(), 0);
            let mut count = 0;
            // Without a branch, which would be mispredicted at every other entry.
            for (value, index) in self.values.iter_mut().zip(0..) {
                let is_kept = value.abs() > NEGLIGIBLE;
                *value = f64::from_bits(value.to_bits() & u64::from(is_kept).wrapping_neg());
                self.support[count] = index;
                count += usize::from(is_kept);
            }
            self.support.truncate(count);
        }
        self.density += (self.support.len() as f32 / self.values.len().max(1) as f32 - self.density) / 8.0;
    }
}
