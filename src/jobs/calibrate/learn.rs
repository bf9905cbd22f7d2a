//! Chooses the ordering and the size of a scale by cross-validation, and tries the whole procedure on unseen rows.

use super::features::Table;
use super::labels::Labels;
use super::rules::{self, Rule};
use super::tree::Ranked;
use crate::error::Error;
use crate::pipeline::Pipeline;

const FOLDS: u64 = 5;
/// A scale is to be read, so it has at most so many rules for each level.
const LEAVES_FOR_A_LEVEL: usize = 4;
/// A longer scale must get this share of the rows right besides, or one row in a small archive.
const LEAST_GAIN: f64 = 0.003;

pub(super) struct Learned {
    /// The place of the table that the rules refer to.
    pub table: usize,
    pub rules: Vec<Rule>,
    pub confusions: Vec<Vec<u64>>,
}

struct Learner<'a> {
    tables: Vec<Ranked<'a>>,
    labels: &'a [u8],
    levels: usize,
    /// By row. Isomorphs have the same, so that they land in the same fold.
    hashes: &'a [u64],
}

/// The rules for all rows. For the confusions, each fifth of the rows is judged by rules from the other four fifths.
pub(super) fn with_trial(
    tables: &[Table],
    labels: &Labels,
    hashes: &[u64],
    pipeline: &Pipeline,
) -> Result<Learned, Error> {
    let levels = labels.levels.len();
    let ranked = tables.iter().map(|table| Ranked::new(table, &labels.of_rows, levels)).collect();
    let learner = Learner { tables: ranked, labels: &labels.of_rows, levels, hashes };
    let all = Vec::from_iter(0..hashes.len() as u32);
    let mut confusions = vec![vec![0; levels]; levels];
    for fold in 0..FOLDS {
        let [unseen, seen] = learner.cut(&all, 1, fold);
        let (table, rules) = learner.learn(&seen, pipeline)?;
        for row in unseen {
            let level = rules::level_of(&rules, &tables[table], row);
            confusions[usize::from(labels.of_rows[row as usize])][usize::from(level)] += 1;
        }
    }
    let (table, rules) = learner.learn(&all, pipeline)?;
    Ok(Learned { table, rules, confusions })
}

impl Learner<'_> {
    /// The rows of one fold, and the others. The `divisor` picks the digit of the hash that decides.
    fn cut(&self, rows: &[u32], divisor: u64, fold: u64) -> [Vec<u32>; 2] {
        rows.iter().partition(|&&row| self.hashes[row as usize] / divisor % FOLDS == fold).into()
    }

    /// The shortest rules that do about as well as any on rows that they were not grown from, and their table.
    fn learn(&self, rows: &[u32], pipeline: &Pipeline) -> Result<(usize, Vec<Rule>), Error> {
        let most = LEAVES_FOR_A_LEVEL * self.levels;
        // By number of leaves, and then by table.
        let mut right = vec![vec![0; self.tables.len()]; most + 1];
        for fold in 0..FOLDS {
            pipeline.check_cancelled()?;
            let [unseen, seen] = self.cut(rows, FOLDS, fold);
            for (place, ranked) in self.tables.iter().enumerate() {
                let tree = ranked.grow(seen.clone(), most);
                for (leaves, right) in right.iter_mut().enumerate().skip(self.levels) {
                    let rules = rules::in_order(tree.leaves(leaves));
                    let is_right = |&&row: &&u32| {
                        rules::level_of(&rules, ranked.table, row) == self.labels[row as usize]
                    };
                    right[place] += unseen.iter().filter(is_right).count();
                }
            }
        }
        let best = right.iter().flatten().max().copied().unwrap_or(0);
        let enough = best.saturating_sub((LEAST_GAIN * rows.len() as f64).ceil() as usize);
        let leaves =
            (self.levels..most).find(|&leaves| right[leaves].iter().any(|&it| it >= enough)).unwrap_or(most);
        let table = (0..self.tables.len()).rev().max_by_key(|&place| right[leaves][place]).unwrap_or(0);
        let ranked = &self.tables[table];
        let rules = rules::in_order(ranked.grow(rows.to_vec(), most).leaves(leaves));
        Ok((table, rules::shortened(rules, ranked.table, rows)))
    }
}
