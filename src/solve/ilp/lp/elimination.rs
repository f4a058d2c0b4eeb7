//! Gaussian elimination of a sparse matrix: singletons first, then Markowitz's rule, and densely at the end.

use crate::model::Rows;

/// A pivot is at least this share of the largest entry in its column.
const THRESHOLD: f64 = 0.1;
/// A column with nothing larger depends on the others.
const LEAST_PIVOT: f64 = 1e-9;

/// The pivots, in order. Columns and rows may be left without one.
#[derive(Default)]
pub struct Elimination {
    /// The row, the column and the value of each.
    pub pivots: Vec<(u32, u32, f64)>,
    /// So many at the front changed no entry. Their rows of U are those of the matrix.
    pub singletons: usize,
    /// The column, the row and the value of each entry of L.
    pub lower: Vec<(u32, u32, f64)>,
    /// Likewise for the rest of U.
    pub upper: Vec<(u32, u32, f64)>,
    pub work: usize,
}

impl Elimination {
    pub fn new(height: usize, columns: &Rows<(u32, f64)>) -> Self {
        let mut own = Self { work: 24 * columns.values().len() + 4 * height, ..Self::default() };
        let (has_row, has_column) = own.take_singletons(height, columns);
        own.singletons = own.pivots.len();
        if own.singletons < columns.len() {
            let mut kernel = Kernel::new(columns, &has_row, &has_column);
            while kernel.is_sparse() {
                kernel.step(&mut own);
            }
            kernel.finish_densely(&mut own);
        }
        own
    }

    /// Says which rows and columns are left.
    fn take_singletons(&mut self, height: usize, columns: &Rows<(u32, f64)>) -> (Vec<bool>, Vec<bool>) {
        let entries = columns.iter().zip(0..);
        let entries =
            entries.flat_map(|(entries, column)| entries.iter().map(move |e| (e.0 as usize, column)));
        let rows = Rows::<u32>::grouped(height, entries);
        let (mut has_row, mut has_column) = (vec![true; height], vec![true; columns.len()]);
        let mut counts: Vec<usize> = columns.iter().map(<[_]>::len).collect();
        let mut row_counts: Vec<usize> = rows.iter().map(<[_]>::len).collect();

        let mut queue: Vec<u32> = (0..columns.len() as u32).filter(|&at| counts[at as usize] == 1).collect();
        while let Some(column) = queue.pop() {
            let entry = columns[column as usize].iter().find(|entry| has_row[entry.0 as usize]);
            let Some(&(row, value)) = entry.filter(|entry| entry.1.abs() > LEAST_PIVOT) else { continue };
            self.pivots.push((row, column, value));
            (has_row[row as usize], has_column[column as usize]) = (false, false);
            for &other in &rows[row as usize] {
                counts[other as usize] -= 1;
                queue.extend((counts[other as usize] == 1).then_some(other));
            }
        }

        queue
            .extend((0..height as u32).filter(|&row| has_row[row as usize] && row_counts[row as usize] == 1));
        while let Some(row) = queue.pop() {
            let Some(&column) = rows[row as usize].iter().find(|&&at| has_column[at as usize]) else {
                continue;
            };
            let left = || columns[column as usize].iter().filter(|entry| has_row[entry.0 as usize]);
            let value = left().find(|entry| entry.0 == row).map_or(0.0, |entry| entry.1);
            if left().any(|entry| value.abs() < (THRESHOLD * THRESHOLD * entry.1.abs()).max(LEAST_PIVOT)) {
                continue;
            }
            for &(other, entry) in left().filter(|entry| entry.0 != row) {
                self.lower.push((column, other, entry / value));
                row_counts[other as usize] -= 1;
                queue.extend((row_counts[other as usize] == 1).then_some(other));
            }
            self.pivots.push((row, column, value));
            (has_row[row as usize], has_column[column as usize]) = (false, false);
        }
        (has_row, has_column)
    }
}

/// What the singletons leave.
struct Kernel {
    columns: Vec<Vec<(u32, f64)>>,
    rows: Vec<Vec<u32>>,
    live_columns: Vec<u32>,
    live_rows: Vec<u32>,
    entries: usize,
    /// For each row, its entry of the present column of L, and the last column in which it was met.
    multipliers: Vec<(f64, u32)>,
}

impl Kernel {
    fn new(matrix: &Rows<(u32, f64)>, has_row: &[bool], has_column: &[bool]) -> Self {
        let (mut columns, mut rows) = (vec![Vec::new(); matrix.len()], vec![Vec::new(); has_row.len()]);
        let live_columns: Vec<u32> = (0..matrix.len() as u32).filter(|&at| has_column[at as usize]).collect();
        for &column in &live_columns {
            let (stated, kept) = (&matrix[column as usize], &mut columns[column as usize]);
            kept.reserve(2 * stated.len());
            kept.extend(stated.iter().filter(|entry| has_row[entry.0 as usize]));
            kept.iter().for_each(|&(row, _): &(u32, f64)| rows[row as usize].push(column));
        }
        Self {
            live_rows: (0..rows.len() as u32).filter(|&row| !rows[row as usize].is_empty()).collect(),
            entries: columns.iter().map(Vec::len).sum(),
            multipliers: vec![(0.0, u32::MAX); rows.len()],
            columns,
            rows,
            live_columns,
        }
    }

    fn is_sparse(&self) -> bool {
        3 * self.entries < self.live_columns.len() * self.live_rows.len()
    }

    /// The fill, the row and the value of a column's best pivot.
    fn best_in(&self, column: u32) -> Option<(usize, u32, f64)> {
        let entries = &self.columns[column as usize];
        let least = entries.iter().fold(LEAST_PIVOT, |least, entry| least.max(THRESHOLD * entry.1.abs()));
        let stable = entries.iter().filter(|entry| entry.1.abs() >= least);
        let fill = |row: u32| (self.rows[row as usize].len() - 1) * (entries.len() - 1);
        stable.map(|&(row, value)| (fill(row), row, value)).min_by_key(|pivot| pivot.0)
    }

    fn step(&mut self, out: &mut Elimination) {
        let column = shortest(&self.live_columns, &self.columns, &mut out.work);
        let Some(mut best) = self.best_in(column).map(|pivot| (pivot, column)) else {
            return drop(self.remove_column(column));
        };
        if best.0.0 > 1 {
            let row = shortest(&self.live_rows, &self.rows, &mut out.work);
            for &other in self.rows[row as usize].iter().take(4) {
                let better = self.best_in(other).filter(|pivot| pivot.0 < best.0.0);
                best = better.map_or(best, |pivot| (pivot, other));
            }
        }
        let ((_, row, value), column) = best;
        out.pivots.push((row, column, value));
        let mut lower = self.remove_column(column);
        lower.retain(|entry| entry.0 != row);
        for (other, entry) in &mut lower {
            *entry /= value;
            self.multipliers[*other as usize] = (*entry, u32::MAX);
            out.lower.push((column, *other, *entry));
        }
        remove(&mut self.live_rows, row);
        for other in std::mem::take(&mut self.rows[row as usize]) {
            let entries = &mut self.columns[other as usize];
            let at = entries.iter().position(|entry| entry.0 == row).expect("the rows mirror the columns");
            let upper = entries.swap_remove(at).1;
            out.upper.push((other, row, upper));
            self.entries -= 1 + entries.len();
            for (at, entry) in entries.iter_mut() {
                let (multiplier, met) = &mut self.multipliers[*at as usize];
                (*entry, *met) = (*entry - upper * *multiplier, other);
            }
            for &(at, multiplier) in
                lower.iter().filter(|entry| self.multipliers[entry.0 as usize].1 != other)
            {
                entries.push((at, -upper * multiplier));
                self.rows[at as usize].push(other);
            }
            self.entries += entries.len();
            out.work += 40 + 4 * entries.len();
        }
        lower.iter().for_each(|entry| self.multipliers[entry.0 as usize].0 = 0.0);
        out.work += 200 + 20 * lower.len();
    }

    fn remove_column(&mut self, column: u32) -> Vec<(u32, f64)> {
        let entries = std::mem::take(&mut self.columns[column as usize]);
        entries.iter().for_each(|entry| remove(&mut self.rows[entry.0 as usize], column));
        remove(&mut self.live_columns, column);
        self.entries -= entries.len();
        entries
    }

    fn finish_densely(mut self, out: &mut Elimination) {
        if self.entries == 0 {
            return;
        }
        let (height, rows) = (self.live_rows.len(), &mut self.live_rows);
        rows.iter().zip(0..).for_each(|(&row, place)| self.multipliers[row as usize].1 = place);
        let mut matrix = vec![0.0; height * self.live_columns.len()];
        for (dense, &column) in matrix.chunks_exact_mut(height).zip(&self.live_columns) {
            for &(row, value) in &self.columns[column as usize] {
                dense[self.multipliers[row as usize].1 as usize] = value;
            }
        }
        let mut rank = 0;
        for (index, &column) in self.live_columns.iter().enumerate() {
            let (own, later) = matrix[index * height..].split_at_mut(height);
            let largest = (rank..height).max_by(|&a, &b| own[a].abs().total_cmp(&own[b].abs()));
            let Some(place) = largest.filter(|&place| own[place].abs() > LEAST_PIVOT) else { continue };
            own.swap(rank, place);
            rows.swap(rank, place);
            let (row, value, lower) = (rows[rank], own[rank], &mut own[rank + 1..]);
            out.pivots.push((row, column, value));
            for (entry, &other) in lower.iter_mut().zip(&rows[rank + 1..]) {
                *entry /= value;
                out.lower.extend((entry.abs() > LEAST_PIVOT * 1e-5).then_some((column, other, *entry)));
            }
            for (dense, &other) in later.chunks_exact_mut(height).zip(&self.live_columns[index + 1..]) {
                dense.swap(rank, place);
                let upper = dense[rank];
                if upper.abs() > LEAST_PIVOT * 1e-5 {
                    out.upper.push((other, row, upper));
                    dense[rank + 1..].iter_mut().zip(&*lower).for_each(|(entry, by)| *entry -= upper * by);
                    out.work += 8 + lower.len() / 4;
                }
            }
            rank += 1;
        }
    }
}

/// The one of `live` whose list is shortest, or the first that is short enough.
fn shortest<T>(live: &[u32], lists: &[Vec<T>], work: &mut usize) -> u32 {
    let mut best = (usize::MAX, 0);
    for &index in live {
        *work += 1;
        let length = lists[index as usize].len();
        if length < best.0 {
            best = (length, index);
            if length <= 2 {
                break;
            }
        }
    }
    best.1
}

fn remove(list: &mut Vec<u32>, member: u32) {
    let at = list.iter().position(|&other| other == member).expect("it is a member");
    list.swap_remove(at);
}
