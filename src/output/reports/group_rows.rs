//! Turns the groups of a field into the few rows of a table.

use super::ranges;
use crate::output::document::{Section, Sentence};
use crate::schema::fields::Key;
use crate::schema::{Grouped, Groups, MOST_GROUPS};
use crate::text::{counted, grouped};

/// A field with more values gets ranges of its numbers, and one row for the rarest of its words.
const MOST_ROWS: usize = 24;
const RANGES: u64 = 10;

pub(super) fn is_number(value: &str) -> bool {
    Key::of_text(value).is_some_and(|key| !key.is_text())
}

/// Each row's label and sum: first the numbers, then the words.
pub(super) fn of<T: Default>(
    field: &str,
    groups: &Groups<T>,
    size: fn(&T) -> u64,
    plus: fn(T, &T) -> T,
) -> Vec<(String, T)> {
    let (numbers, words): (Vec<_>, Vec<_>) = groups.iter().partition(|(value, _)| is_number(value));
    let mut rows = Vec::new();

    // Ranges have about the same size.
    let total: u64 = numbers.iter().map(|(_, it)| size(it)).sum();
    let enough = if numbers.len() > MOST_ROWS { total.div_ceil(RANGES) } else { 0 };
    let mut first = 0;
    let mut sum = T::default();
    for (place, &(value, more)) in numbers.iter().enumerate() {
        sum = plus(sum, more);
        if size(&sum) >= enough || place + 1 == numbers.len() {
            rows.push((ranges::label(numbers[first].0, value), std::mem::take(&mut sum)));
            first = place + 1;
        }
    }

    // Every technique keeps its row, however long the ordering is. Of words that are equally common, the first do.
    let most = if field == "hardest" { usize::MAX } else { MOST_ROWS };
    let mut places = Vec::from_iter(0..words.len());
    places.sort_by_key(|&place| std::cmp::Reverse(size(words[place].1)));
    let (common, rare) = places.split_at_mut(most.min(words.len()));
    common.sort_unstable();
    rows.extend(common.iter().map(|&place| (words[place].0.clone(), plus(T::default(), words[place].1))));
    if !rare.is_empty() {
        let rest = rare.iter().fold(T::default(), |rest, &place| plus(rest, words[place].1));
        rows.push((counted(rare.len() as u64, "other value"), rest));
    }
    rows
}

/// Names the fields that have no groups.
pub(super) fn given_up<T>(by: &Grouped<T>) -> Section {
    let label = format!("Over {} values, and so no table", grouped(MOST_GROUPS as u64));
    Section::new("").with(Sentence::labelled(&label, &Vec::from_iter(by.given_up()).join(", ")))
}
