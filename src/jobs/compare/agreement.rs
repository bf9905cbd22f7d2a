//! How well the place of an ordering's hardest technique tracks a rating, in bounded memory.

use std::collections::BTreeMap;

use crate::input::{Batch, Entry};
use crate::schema::fields::{Facts, Origin};
use crate::schema::{Estimate, Field, Misfit, Value};
use crate::solver::allowance::Stopped;
use crate::solver::analysis::Analyses;
use crate::tally::Classes;
use crate::tally::{UNIT, millionths, three_digits};

const MISFITS_EACH_WAY: usize = 3;

/// In millionths, to three significant digits.
pub(super) type Rating = i64;

/// The rating of each puzzle of a batch, where it has one. `kept` names the batch's kept columns.
pub(super) fn ratings_of(
    field: &Field,
    batch: &Batch,
    kept: &[String],
    analyses: &mut Analyses,
) -> Result<Vec<Option<Rating>>, Stopped> {
    if matches!(field.origin(), Origin::Kept) {
        let column = kept.iter().position(|name| Some(name.as_str()) == field.kept_column());
        let places = batch.entries().enumerate().filter(|(_, entry)| matches!(entry, Entry::Puzzle { .. }));
        return Ok(places.map(|(place, _)| millionths(batch.kept(place).nth(column?)??.trim())).collect());
    }
    analyses.run(batch.puzzles())?;
    let values = field.values(Facts::new(batch.puzzles(), analyses));
    let rating = |slot| match values.as_ref()?(slot) {
        Value::Integer(number) => three_digits(number as f64),
        Value::Decimal(number) => three_digits(number),
        _ => None,
    };
    Ok((0..batch.puzzles().len()).map(rating).collect())
}

/// Costs that agree in three digits share a class, which bounds how many there are.
pub(super) fn class_of_cost(cost: u64) -> usize {
    (cost - cost % 10_u64.pow(cost.checked_ilog10().unwrap_or(0).saturating_sub(2))) as usize
}

/// Counts of puzzles by class and rating. Each cell also keeps a `T` about its first puzzle.
pub(super) struct Table<T>(BTreeMap<(usize, Rating), (u64, T)>);

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Table<T> {
    pub(super) fn add(&mut self, class: usize, rating: Rating, first: impl FnOnce() -> T) {
        self.0.entry((class, rating)).or_insert_with(|| (0, first())).0 += 1;
    }

    pub(super) fn puzzles(&self) -> u64 {
        self.0.values().map(|cell| cell.0).sum()
    }

    /// For each cell: its count, and the ranks of its class and of its rating. Ties share their mean rank, and ranks
    /// are scaled to run from −½ to ½.
    fn ranks(&self) -> Vec<(f64, [f64; 2])> {
        let ranks = |key: fn(&(usize, Rating)) -> i64| {
            let (mut counts, mut before, all) = (BTreeMap::<i64, f64>::new(), 0.0, self.puzzles() as f64);
            self.0
                .iter()
                .for_each(|(cell, (count, _))| *counts.entry(key(cell)).or_default() += *count as f64);
            for count in counts.values_mut() {
                (*count, before) = ((before + *count / 2.0) / all - 0.5, before + *count);
            }
            move |cell| counts[&key(cell)]
        };
        let of_class = ranks(|cell| cell.0 as i64);
        let of_rating = ranks(|cell| cell.1);
        self.0.iter().map(|(cell, (count, _))| (*count as f64, [of_class(cell), of_rating(cell)])).collect()
    }

    /// Spearman's rank correlation, with Bonett and Wright's 95% interval. It needs at least four puzzles, among
    /// which both the class and the rating vary.
    pub(super) fn correlation(&self) -> Option<Estimate> {
        let ranks = self.ranks();
        let sum = |one: usize, other: usize| {
            ranks.iter().map(|(count, it)| count * it[one] * it[other]).sum::<f64>()
        };
        let value = (sum(0, 1) / (sum(0, 0) * sum(1, 1)).sqrt()).clamp(-1.0, 1.0);
        let margin = Estimate::Z * ((1.0 + value * value / 2.0) / (self.puzzles() as f64 - 3.0)).sqrt();
        let [low, high] = [-margin, margin].map(|shift| (value.atanh() + shift).tanh());
        (value.is_finite() && margin.is_finite()).then_some(Estimate { value, low, high })
    }
}

/// A puzzle's file, line and text.
pub(super) type Example = (String, u64, String);

impl Table<Example> {
    /// The puzzles that the ordering ranks furthest above their ratings, and then those furthest below.
    pub(super) fn misfits(&self, classes: Classes) -> Vec<Misfit> {
        let mut cells =
            Vec::from_iter(self.ranks().into_iter().map(|(_, [class, rating])| class - rating).zip(&self.0));
        cells.sort_by(|one, other| other.0.total_cmp(&one.0));
        let above = cells.iter().take(MISFITS_EACH_WAY).filter(|cell| cell.0 > 0.0);
        let below = cells.iter().rev().take(MISFITS_EACH_WAY).filter(|cell| cell.0 < 0.0);
        let misfits = above.chain(below).map(|&(rank_gap, (&(class, rating), (_, source)))| {
            let (file, line, puzzle) = source.clone();
            let rating = rating as f64 / UNIT;
            Misfit { file, line, puzzle, hardest: classes.name(class), rating, rank_gap }
        });
        misfits.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn correlation(pairs: impl IntoIterator<Item = (usize, Rating)>) -> Option<Estimate> {
        let mut table = Table::default();
        pairs.into_iter().for_each(|(class, rating)| table.add(class, rating, || ()));
        table.correlation()
    }

    #[test]
    fn ties_share_their_mean_rank() {
        // The ranks are 1.5 1.5 3 4.5 4.5 and 1 3 3 3 5.
        let tied = correlation([(0, 1), (0, 5), (1, 5), (7, 5), (7, 90)]).unwrap();
        assert!((tied.value - 6.0 / 72_f64.sqrt()).abs() < 1e-12 && tied.spans(0.0));
        assert_eq!(correlation((0..9).map(|it| (it, -(it as i64)))).unwrap().value, -1.0);
        assert_eq!(
            [correlation((0..9).map(|it| (it, 3))), correlation([(0, 0), (1, 1)]), correlation([])],
            [None; 3]
        );
    }

    #[test]
    fn nineteen_in_twenty_intervals_hold_the_truth() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut draw = |size| {
            let pairs = (0..size).map(|_| (rng.usize(..12), rng.i64(..20).rem_euclid(20)));
            correlation(pairs.map(|(class, noise)| (class, 2 * class as i64 + noise))).unwrap()
        };
        let truth = draw(200_000).value;
        let held = (0..1000).filter(|_| draw(100).spans(truth)).count();
        assert!((930..=990).contains(&held), "{held}");
    }
}
