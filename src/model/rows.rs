//! A list of lists in two allocations.

use std::ops::{Index, Range};

/// Rows of varying length, stored end to end. Holds fewer than 2^32 values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rows<T> {
    starts: Vec<u32>,
    values: Vec<T>,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { starts: vec![0], values: Vec::new() }
    }
}

impl<T> Rows<T> {
    pub fn with_capacity(rows: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self { starts, values: Vec::with_capacity(values) }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn push(&mut self, row: impl IntoIterator<Item = T>) {
        self.values.extend(row);
        self.starts.push(u32::try_from(self.values.len()).expect("the limits keep rows below 2^32 values"));
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.values.clear();
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        (0..self.len()).map(|row| &self[row])
    }

    /// Every value of every row.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// Where a row lies in [`Self::values`].
    #[inline(always)]
    pub fn span(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }
}

impl<T: Clone + Default> Rows<T> {
    /// Sorts `(row, value)` pairs into `rows` rows, keeping their order within each.
    pub fn grouped(rows: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; rows + 1];
        pairs.clone().for_each(|(row, _)| starts[row + 1] += 1);
        for row in 0..rows {
            starts[row + 1] += starts[row];
        }
        let mut values = vec![T::default(); starts[rows] as usize];
        let mut next = starts.clone();
        pairs.for_each(|(row, value)| {
            values[next[row] as usize] = value;
            next[row] += 1;
        });
        Self { starts, values }
    }
}

impl<T> Index<usize> for Rows<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, row: usize) -> &[T] {
        &self.values[self.span(row)]
    }
}

impl<T, R: IntoIterator<Item = T>> FromIterator<R> for Rows<T> {
    fn from_iter<I: IntoIterator<Item = R>>(rows: I) -> Self {
        let mut all = Self::default();
        rows.into_iter().for_each(|row| all.push(row));
        all
    }
}
