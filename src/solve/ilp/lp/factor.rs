//! The inverse of a basis: its LU factors, and an eta vector for each change since.
//!
//! Position k of the basis holds the column of pivot k, so all four triangular solves are sweeps over one index.

use super::elimination::Elimination;
use super::vector::{NEGLIGIBLE, Vector};
use crate::model::Rows;

const NONE: u32 = u32::MAX;

/// For each pivot, the entries that its value is subtracted from.
#[derive(Clone, Default)]
struct Triangle {
    entries: Rows<(u32, f64)>,
    /// Pivots before this have no entries, and are 1.
    first: usize,
}

#[derive(Clone)]
enum Eta {
    Sparse(Vec<(u32, f64)>),
    /// A transposed solve meets few of its entries, and can then look them up.
    Dense(Vec<f64>),
}

#[derive(Clone, Default)]
pub struct Factor {
    pivot_of_row: Vec<u32>,
    row_of_pivot: Vec<u32>,
    reciprocals: Vec<f64>,
    /// By columns, and by rows.
    lower: [Triangle; 2],
    upper: [Triangle; 2],
    /// The position that changed, one over its pivot, and the rest of the new column.
    etas: Vec<(u32, f64, Eta)>,
    /// The work of making the factors, and that which the eta vectors have caused since.
    pub cost: usize,
    pub eta_work: usize,
}

impl Factor {
    /// Factors as many of the `members` as are independent, and fills up with slacks. Gives the basis in its order.
    ///
    /// The slack of row i is variable `columns.len() + i`, whose column is a unit vector.
    pub fn new(height: usize, columns: &Rows<(u32, f64)>, members: &[u32]) -> (Self, Vec<u32>) {
        let width = columns.len() as u32;
        let (mut basis, structurals): (Vec<u32>, Vec<u32>) = members.iter().partition(|&&at| at >= width);
        let mut row_of_pivot: Vec<u32> = basis.iter().map(|slack| slack - width).collect();
        let (slacks, mut pivot_of_row) = (basis.len(), vec![NONE; height]);
        row_of_pivot.iter().zip(0..).for_each(|(&row, pivot)| pivot_of_row[row as usize] = pivot);
        let tight = |&variable: &u32| {
            columns[variable as usize].iter().copied().filter(|entry| pivot_of_row[entry.0 as usize] == NONE)
        };
        let elimination = Elimination::new(height, &structurals.iter().map(tight).collect());

        let (mut reciprocals, mut pivot_of_column) = (vec![1.0; height], vec![NONE; structurals.len()]);
        for &(row, column, value) in &elimination.pivots {
            let pivot = basis.len();
            (pivot_of_row[row as usize], pivot_of_column[column as usize]) = (pivot as u32, pivot as u32);
            reciprocals[pivot] = 1.0 / value;
            basis.push(structurals[column as usize]);
            row_of_pivot.push(row);
        }
        for (pivot, row) in pivot_of_row.iter_mut().zip(0..).filter(|(pivot, _)| **pivot == NONE) {
            *pivot = basis.len() as u32;
            basis.push(width + row);
            row_of_pivot.push(row);
        }

        let renumber = |entries: &[(u32, u32, f64)]| -> Vec<(u32, u32, f64)> {
            let entries = entries.iter().filter(|entry| pivot_of_column[entry.0 as usize] != NONE);
            entries.map(|e| (pivot_of_column[e.0 as usize], pivot_of_row[e.1 as usize], e.2)).collect()
        };
        let (lower, mut upper) = (renumber(&elimination.lower), renumber(&elimination.upper));
        for pivot in slacks..slacks + elimination.pivots.len() {
            let end = pivot.min(slacks + elimination.singletons) as u32;
            let entries = columns[basis[pivot] as usize].iter();
            let entries = entries.map(|&(row, value)| (pivot as u32, pivot_of_row[row as usize], value));
            upper.extend(entries.filter(|entry| entry.1 < end));
        }
        let both = |entries: &[(u32, u32, f64)], first_row| {
            let by_column = entries.iter().map(|&(column, row, value)| (column as usize, (row, value)));
            let by_row = entries.iter().map(|&(column, row, value)| (row as usize, (column, value)));
            [
                Triangle { entries: Rows::grouped(height, by_column), first: slacks },
                Triangle { entries: Rows::grouped(height, by_row), first: first_row },
            ]
        };
        let cost = 1000 + elimination.work + 16 * (lower.len() + upper.len() + height);
        let (lower, upper) = (both(&lower, slacks), both(&upper, 0));
        (Self { pivot_of_row, row_of_pivot, reciprocals, lower, upper, cost, ..Self::default() }, basis)
    }

    pub fn updates(&self) -> usize {
        self.etas.len()
    }

    /// Takes back all but so many updates.
    pub fn truncate(&mut self, updates: usize) {
        self.etas.truncate(updates);
    }

    /// Puts at `position` the column for which [`Self::solve`] gave `column`.
    pub fn update(&mut self, position: usize, column: &Vector) {
        let eta = if 5 * column.support.len() > column.values.len() {
            let mut values = column.values.clone();
            values[position] = 0.0;
            Eta::Dense(values)
        } else {
            let others = column.entries().filter(|entry| entry.0 != position);
            Eta::Sparse(others.map(|(index, value)| (index as u32, value)).collect())
        };
        self.etas.push((position as u32, 1.0 / column.values[position], eta));
    }

    /// Writes a sum of entries, by rows, as a combination of the basis. Returns the work.
    pub fn solve(&mut self, entries: impl Iterator<Item = (usize, f64)>, out: &mut Vector) -> usize {
        out.clear();
        entries.for_each(|(row, value)| out.add(self.pivot_of_row[row], value));
        let mut is_sparse = out.tends_to_be_sparse();
        let work = self.lower[0].sweep::<true>(None, is_sparse, out)
            + self.upper[0].sweep::<false>(Some(&self.reciprocals), is_sparse, out);
        let mut eta_work = 2 * self.etas.len();
        for (position, reciprocal, eta) in &self.etas {
            let value = out.values[*position as usize] * reciprocal;
            out.values[*position as usize] = value;
            match eta {
                _ if value.abs() <= NEGLIGIBLE => {}
                Eta::Sparse(entries) => {
                    entries.iter().for_each(|&(index, entry)| out.add(index, -value * entry));
                    eta_work += 2 * entries.len();
                }
                Eta::Dense(entries) => {
                    out.values.iter_mut().zip(entries).for_each(|(sum, entry)| *sum -= value * entry);
                    (eta_work, is_sparse) = (eta_work + 4 + entries.len() / 3, false);
                }
            }
        }
        out.collect(is_sparse);
        self.eta_work += eta_work;
        work + eta_work + 3 * out.support.len()
    }

    /// Finds the weights of the rows that give these values at some positions, and 0 at the others.
    pub fn solve_transposed(
        &mut self,
        entries: &[(u32, f64)],
        scratch: &mut Vector,
        out: &mut Vector,
    ) -> usize {
        scratch.clear();
        for &(position, value) in entries {
            scratch.add(position, value);
            scratch.support.push(position);
        }
        let mut eta_work = 0;
        for &(position, reciprocal, ref eta) in self.etas.iter().rev() {
            let (length, sum): (_, f64) = match eta {
                Eta::Sparse(entries) => {
                    (entries.len(), entries.iter().map(|e| e.1 * scratch.values[e.0 as usize]).sum())
                }
                Eta::Dense(entries) => {
                    (scratch.support.len(), scratch.entries().map(|(at, value)| value * entries[at]).sum())
                }
            };
            eta_work += 4 + length;
            let value = (scratch.values[position as usize] - sum) * reciprocal;
            if value != 0.0 && scratch.marks[position as usize / 64] >> (position % 64) & 1 == 0 {
                scratch.add(position, 0.0);
                scratch.support.push(position);
            }
            scratch.values[position as usize] = value;
        }
        let is_sparse = scratch.tends_to_be_sparse();
        let work = self.upper[1].sweep::<true>(Some(&self.reciprocals), is_sparse, scratch)
            + self.lower[1].sweep::<false>(None, is_sparse, scratch);
        scratch.collect(is_sparse);
        out.clear();
        for (pivot, value) in scratch.entries() {
            out.values[self.row_of_pivot[pivot] as usize] = value;
            out.support.push(self.row_of_pivot[pivot]);
        }
        self.eta_work += eta_work;
        work + eta_work + 4 * out.support.len()
    }
}

impl Triangle {
    /// Eliminates each pivot in turn. A sparse sweep follows the marks, and so skips 64 zeros at a time.
    #[inline(always)]
    fn sweep<const ASCENDS: bool>(
        &self,
        scales: Option<&[f64]>,
        is_sparse: bool,
        vector: &mut Vector,
    ) -> usize {
        let (length, mut work) = (vector.values.len(), 0);
        let take = |pivot: usize, values: &mut [f64]| {
            let value = scales.map_or(values[pivot], |scales| values[pivot] * scales[pivot]);
            values[pivot] = value;
            (value, if value.abs() > NEGLIGIBLE { &self.entries[pivot] } else { &[] })
        };
        if !is_sparse {
            let values = &mut vector.values[..];
            for step in self.first..length {
                let pivot = if ASCENDS { step } else { length - 1 + self.first - step };
                let (value, entries) = take(pivot, values);
                entries.iter().for_each(|&(index, entry)| values[index as usize] -= value * entry);
                work += 3 + entries.len();
            }
            return work;
        }
        let words = self.first / 64..vector.marks.len();
        for step in words.clone() {
            let (word, mut done) = (if ASCENDS { step } else { words.end - 1 + words.start - step }, 0);
            while let marks @ 1.. = vector.marks[word] & !done {
                let bit = if ASCENDS { marks.trailing_zeros() } else { marks.ilog2() };
                done |= 1 << bit;
                let (value, entries) = take(word * 64 + bit as usize, &mut vector.values);
                entries.iter().for_each(|&(index, entry)| vector.add(index, -value * entry));
                work += 8 + 2 * entries.len();
            }
        }
        work + words.len()
    }
}
