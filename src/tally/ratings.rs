//! Counts the values of kept columns by hardest technique, so that a report can set a list's own ratings against it.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::examples::Classes;
use crate::input::{Batch, Entry};
use crate::schema::{Counts, Rating, RatingScale};
use crate::solver::Outcomes;

pub(crate) const MOST_LABELS: usize = 12;
const LONGEST_LABEL: usize = 60;
/// Numbers are counted in millionths and rounded to three significant digits. That bounds how many distinct ones
/// there are.
pub(crate) const UNIT: f64 = 1e6;
const LARGEST_NUMBER: f64 = 1e9;

/// The values of one column in solved and stuck puzzles. Tallies merge in any order.
#[derive(Clone, Default)]
pub(crate) struct ColumnTally {
    puzzles: u64,
    /// By class and value.
    numbers: FxHashMap<(usize, i64), u64>,
    /// Values that are neither blank nor numbers.
    texts: u64,
    /// Counts by text and then by class. They are incomplete once `is_free_text` is set, for too many or too long
    /// labels.
    labels: BTreeMap<String, BTreeMap<usize, u64>>,
    is_free_text: bool,
}

pub(crate) fn add_to_columns(
    columns: &mut [ColumnTally],
    classes: Classes,
    batch: &Batch,
    outcomes: &Outcomes,
) {
    if columns.is_empty() {
        return;
    }
    for (place, entry) in batch.entries().enumerate() {
        let Entry::Puzzle { slot, .. } = entry else { continue };
        let Some(class) = classes.of(outcomes, slot) else { continue };
        let mut values = batch.kept(place);
        columns.iter_mut().for_each(|column| column.add(class, values.next().flatten().unwrap_or("").trim()));
    }
}

impl ColumnTally {
    fn add(&mut self, class: usize, value: &str) {
        self.puzzles += 1;
        if let Some(number) = millionths(value) {
            *self.numbers.entry((class, number)).or_default() += 1;
        } else if !value.is_empty() {
            self.texts += 1;
            self.add_label(value, class, 1);
        }
    }

    fn add_label(&mut self, label: &str, class: usize, count: u64) {
        if self.is_free_text {
            return;
        }
        if let Some(counts) = self.labels.get_mut(label) {
            *counts.entry(class).or_default() += count;
        } else if self.labels.len() < MOST_LABELS && label.chars().count() <= LONGEST_LABEL {
            self.labels.insert(label.into(), [(class, count)].into());
        } else {
            self.is_free_text = true;
        }
    }

    pub(crate) fn merged(mut self, other: &Self) -> Self {
        self.puzzles += other.puzzles;
        self.texts += other.texts;
        self.is_free_text |= other.is_free_text;
        other.numbers.iter().for_each(|(&key, count)| *self.numbers.entry(key).or_default() += count);
        for (label, counts) in &other.labels {
            counts.iter().for_each(|(&class, &count)| self.add_label(label, class, count));
        }
        self
    }

    /// The column as a rating. It is one only if most of its values are numbers, or if it has a few labels that
    /// recur.
    pub(crate) fn rating(&self, column: &str, classes: Classes) -> Option<Rating> {
        let mut rows = vec![Counts::new(); classes.count()];
        let numbers: u64 = self.numbers.values().sum();
        let (scale, rated) = if numbers > 0 && numbers >= self.texts {
            for (&(class, number), &count) in BTreeMap::from_iter(&self.numbers) {
                rows[class].insert((number as f64 / UNIT).to_string(), count);
            }
            (RatingScale::Numbers, numbers)
        } else if !self.is_free_text && self.texts > self.labels.len() as u64 {
            for (label, counts) in &self.labels {
                counts.iter().for_each(|(&class, &count)| rows[class].extend([(label.clone(), count)]));
            }
            (RatingScale::Labels, self.texts)
        } else {
            return None;
        };
        let rows = rows.into_iter().enumerate().filter(|(_, row)| !row.is_empty());
        let by_hardest = rows.map(|(class, row)| (classes.name(class), row)).collect();
        Some(Rating { column: column.into(), scale, unrated: self.puzzles - rated, by_hardest })
    }
}

/// A number with a decimal point or comma, to three significant digits.
pub(crate) fn millionths(text: &str) -> Option<i64> {
    three_digits(if text.contains(',') { text.replace(',', ".").parse() } else { text.parse() }.ok()?)
}

/// In millionths.
pub(crate) fn three_digits(number: f64) -> Option<i64> {
    let size = (number.abs() < LARGEST_NUMBER).then(|| (number.abs() * UNIT).round() as i64)?;
    let step = 10_i64.pow(size.checked_ilog10().unwrap_or(0).saturating_sub(2));
    Some((size + step / 2) / step * step * number.signum() as i64)
}

/// The first values of a column, which tell whether it numbers the puzzles rather than rating them.
#[derive(Clone, Default)]
pub(crate) struct IdProbe(Vec<Option<i64>>);

impl IdProbe {
    const RECORDS: usize = 1000;
    /// With at least this many whole numbers that all differ, the column holds ids. Fewer scores may differ by
    /// chance.
    const TELLING: usize = 200;
    const NAMES: [&str; 9] = ["id", "no", "nr", "num", "number", "index", "line", "row", "seed"];

    /// Must see the batches in input order.
    pub(crate) fn note(&mut self, batch: &Batch, column: usize) {
        let places = (0..batch.records()).take(Self::RECORDS - self.0.len());
        self.0.extend(places.map(|place| batch.kept(place).nth(column)??.trim().parse().ok()));
    }

    pub(crate) fn finds_ids(&self, column: &str) -> bool {
        let last_word = column.rsplit(|it: char| !it.is_alphanumeric()).find(|word| !word.is_empty());
        let values: Vec<i64> = self.0.iter().flatten().copied().collect();
        let count_up = values.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let all_differ = FxHashSet::from_iter(&values).len() == values.len();
        let are_whole = values.len() * 10 >= self.0.len() * 9;
        last_word.is_some_and(|word| Self::NAMES.contains(&&*word.to_lowercase()))
            || are_whole && (count_up && values.len() > 5 || all_differ && values.len() >= Self::TELLING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let read = |text| millionths(text).map(|number| number as f64 / UNIT);
        assert_eq!(["11,9", "-0.25", "12351", "0"].map(read), [11.9, -0.25, 12400.0, 0.0].map(Some));
        assert_eq!(["", "NaN", "inf", "1,2,3", "12345678901"].map(read), [None; 5]);
    }
}
