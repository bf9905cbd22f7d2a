//! A decision tree over the columns of a table, and the best way to cut it back to any number of leaves.

use super::features::{NULL, Table};
use super::rules::{Bound, Rule};

/// A leaf with fewer rows would only learn them by heart.
const SMALLEST_LEAF: u32 = 2;
const DEEPEST: usize = 10;

/// A table whose values are replaced by their ranks, so that a node's rows can be counted by value.
pub(super) struct Ranked<'a> {
    pub table: &'a Table,
    labels: &'a [u8],
    levels: usize,
    /// For each column: its distinct values in order, and each row's place among them.
    columns: Vec<(Vec<u32>, Vec<u32>)>,
}

pub(super) struct Node {
    /// The commonest level of its rows.
    level: u8,
    /// For 1, 2, 3 and so on leaves: the fewest rows that it gets wrong, and how many of the leaves are on the low side.
    best: Vec<(u32, usize)>,
    split: Option<(Bound, Box<[Node; 2]>)>,
}

impl<'a> Ranked<'a> {
    pub(super) fn new(table: &'a Table, labels: &'a [u8], levels: usize) -> Self {
        let ranked = |column: &Vec<u32>| {
            let mut values = column.clone();
            values.sort_unstable();
            values.dedup();
            values.shrink_to_fit();
            let ranks =
                column.iter().map(|value| values.partition_point(|other| other < value) as u32).collect();
            (values, ranks)
        };
        Self { table, labels, levels, columns: table.columns.iter().map(ranked).collect() }
    }

    /// The tree for these rows, which can be cut back to up to `most_leaves`.
    pub(super) fn grow(&self, rows: Vec<u32>, most_leaves: usize) -> Node {
        self.grow_at(0, rows, most_leaves)
    }

    fn grow_at(&self, depth: usize, rows: Vec<u32>, most_leaves: usize) -> Node {
        let mut counts = vec![0; self.levels];
        rows.iter().for_each(|&row| counts[usize::from(self.labels[row as usize])] += 1);
        let level = (0..self.levels).rev().max_by_key(|&level| counts[level]).unwrap_or_default();
        let wrong = rows.len() as u32 - counts[level];
        let mut node = Node { level: level as u8, best: vec![(wrong, 0)], split: None };
        let may_split = wrong > 0 && most_leaves > 1 && depth < DEEPEST.max(self.levels);
        let Some(bound) = may_split.then(|| self.best_split(&rows, &counts)).flatten() else { return node };
        let (low, high) = rows
            .into_iter()
            .partition(|&row| self.table.columns[bound.column][row as usize] <= bound.threshold);
        let sides = [low, high].map(|rows| self.grow_at(depth + 1, rows, most_leaves - 1));
        for leaves in 2..=most_leaves.min(sides[0].best.len() + sides[1].best.len()) {
            let wrong = |low: usize| {
                Some((sides[0].best.get(low - 1)?.0 + sides[1].best.get(leaves - low - 1)?.0, low))
            };
            node.best.extend((1..leaves).filter_map(wrong).min());
        }
        Node { split: Some((bound, sides.into())), ..node }
    }

    /// The bound that leaves the least entropy on its two sides.
    fn best_split(&self, rows: &[u32], counts: &[u32]) -> Option<Bound> {
        let mut least = entropy(counts.iter().copied());
        let mut best = None;
        let mut entries = Vec::new();
        for (column, (values, ranks)) in self.columns.iter().enumerate() {
            self.count_by_rank(rows, (values.len(), ranks), &mut entries);
            let mut below = vec![0; self.levels];
            let mut size = 0;
            for pair in entries.windows(2) {
                let [(rank, level, count), (next, ..)] = [pair[0], pair[1]];
                below[level] += count;
                size += count;
                if rank == next || size.min(rows.len() as u32 - size) < SMALLEST_LEAF {
                    continue;
                }
                let left = entropy(below.iter().copied())
                    + entropy(counts.iter().zip(&below).map(|(all, low)| all - low));
                // Rounding must not decide between two tests that do equally well.
                if left < least - 1e-6 {
                    least = left;
                    best = Some(Bound {
                        column,
                        threshold: roundest(values[rank], values[next]),
                        is_above: false,
                    });
                }
            }
        }
        best
    }

    /// Each rank and level that these rows have, in order, with the number of rows.
    fn count_by_rank(
        &self,
        rows: &[u32],
        (width, ranks): (usize, &[u32]),
        entries: &mut Vec<(usize, usize, u32)>,
    ) {
        let key =
            |&row: &u32| ranks[row as usize] as usize * self.levels + usize::from(self.labels[row as usize]);
        let entry = |key: usize, count| (key / self.levels, key % self.levels, count);
        entries.clear();
        if width < rows.len() {
            let mut counts = vec![0; width * self.levels];
            rows.iter().for_each(|row| counts[key(row)] += 1);
            entries.extend(
                counts.into_iter().enumerate().filter(|it| it.1 > 0).map(|(key, count)| entry(key, count)),
            );
        } else {
            entries.extend(rows.iter().map(|row| entry(key(row), 1)));
            entries.sort_unstable();
        }
    }
}

/// In nats, and times the number of rows.
fn entropy(counts: impl Iterator<Item = u32> + Clone) -> f64 {
    let weighted = |count: u32| if count > 1 { f64::from(count) * f64::from(count).ln() } else { 0.0 };
    weighted(counts.clone().sum()) - counts.map(weighted).sum::<f64>()
}

/// A number from `low` to just under `high` that people would write: with many zeros, and else near the middle.
fn roundest(low: u32, high: u32) -> u32 {
    if high == NULL {
        return low;
    }
    let middle = low + (high - 1 - low) / 2;
    let round = [1000, 500, 100, 50, 10, 5].map(|unit| (middle + unit / 2) / unit * unit);
    round.into_iter().find(|it| (low..high).contains(it)).unwrap_or(middle)
}

impl Node {
    /// The leaves of its best cut with up to so many.
    pub(super) fn leaves(&self, most: usize) -> Vec<Rule> {
        let counts = 1..=most.min(self.best.len());
        let count = counts.min_by_key(|count| self.best[count - 1].0).unwrap_or(1);
        let Some((bound, sides)) = self.split.as_ref().filter(|_| count > 1) else {
            return vec![Rule { level: self.level, bounds: Vec::new() }];
        };
        let low = self.best[count - 1].1;
        let mut leaves = Vec::new();
        for (side, count, is_above) in [(&sides[0], low, false), (&sides[1], count - low, true)] {
            for mut leaf in side.leaves(count) {
                leaf.bounds.insert(0, Bound { is_above, ..*bound });
                leaves.push(leaf);
            }
        }
        leaves
    }
}
