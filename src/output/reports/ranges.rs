//! Turns counts into the few labelled rows of a chart.

use std::fmt::Display;

use crate::schema::{Bin, Counts, Distribution, Histogram};

/// With no more values than this, each gets a bar.
const MOST_BARS: u64 = 16;
/// Whole numbers that spread further than this get ranges that double.
const WIDEST_EVEN_SPREAD: u64 = 8 * MOST_BARS;

/// The counts above zero.
pub(super) fn occurring(counts: &Counts) -> Vec<(String, u64)> {
    counts.iter().filter(|&(_, &count)| count > 0).map(|(name, &count)| (name.clone(), count)).collect()
}

/// Such as `2 to 3`. A spreadsheet would take `2-3` for a date.
pub(super) fn label<T: Display + PartialEq>(first: T, last: T) -> String {
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// At most `rows` ranges of equal width, from the least value to the greatest.
pub(super) fn of_histogram(histogram: &Histogram, rows: u64) -> Vec<(String, u64)> {
    match (histogram.0.keys().next(), histogram.0.keys().next_back()) {
        (Some(&least), Some(&most)) => between(histogram, least, most, rows),
        _ => Vec::new(),
    }
}

/// At most `rows` ranges of equal width, from `least` to `most`.
pub(super) fn between(Histogram(counts): &Histogram, least: u64, most: u64, rows: u64) -> Vec<(String, u64)> {
    let row = |[first, last]: [u64; 2]| (label(first, last), counts.range(first..=last).map(|it| it.1).sum());
    even(least, most, rows).into_iter().map(row).collect()
}

/// A field may be counted only up to a `limit`. That gets a row of its own, since it stands for all above it too.
pub(super) fn of_field(Distribution(counts): &Distribution, limit: Option<u64>) -> Vec<(String, u64)> {
    let mut counts = counts.clone();
    let at_limit =
        limit.and_then(|limit| Some((format!("{limit} or more"), counts.remove(&Bin::Integer(limit))?)));
    let bins = |ranges: Vec<[u64; 2]>, bin: fn(u64) -> Bin| ranges.iter().map(|ends| ends.map(bin)).collect();
    let are_many = counts.len() as u64 > MOST_BARS;
    let ranges: Vec<[Bin; 2]> = match (counts.keys().next(), counts.keys().next_back()) {
        (Some(&Bin::Integer(least)), Some(&Bin::Integer(most))) if are_many => {
            let is_wide = most - least > WIDEST_EVEN_SPREAD;
            bins(if is_wide { doubling(least, most) } else { even(least, most, MOST_BARS) }, Bin::Integer)
        }
        (Some(&Bin::Tenths(least)), Some(&Bin::Tenths(most))) if are_many => {
            bins(even(least, most, MOST_BARS), Bin::Tenths)
        }
        _ => counts.keys().map(|bin| [bin.clone(), bin.clone()]).collect(),
    };
    let row =
        |[first, last]: [Bin; 2]| (label(&first, &last), counts.range(first..=last).map(|it| it.1).sum());
    ranges.into_iter().map(row).chain(at_limit).collect()
}

fn even(least: u64, most: u64, rows: u64) -> Vec<[u64; 2]> {
    cut(least, most, &|first| first.saturating_add((most - least) / rows))
}

/// Each range ends just below a power of two.
fn doubling(least: u64, most: u64) -> Vec<[u64; 2]> {
    cut(least, most, &|first| first.checked_ilog2().map_or(0, |bits| u64::MAX >> (63 - bits)))
}

/// Ranges from `least` to `most`. `end` gives the last value of the range that starts at a value.
fn cut(least: u64, most: u64, end: &dyn Fn(u64) -> u64) -> Vec<[u64; 2]> {
    let next = |&first: &u64| end(first).checked_add(1).filter(|&next| next <= most);
    std::iter::successors(Some(least), next).map(|first| [first, end(first).min(most)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(bins: impl Iterator<Item = Bin>, limit: Option<u64>) -> String {
        let counts = Distribution(bins.map(|bin| (bin, 1)).collect());
        let rows = of_field(&counts, limit);
        assert_eq!(rows.iter().map(|(_, count)| count).sum::<u64>(), counts.0.len() as u64);
        Vec::from_iter(rows.into_iter().map(|(label, _)| label)).join(" ").replace(" to ", "-")
    }

    #[test]
    fn every_value_falls_into_one_bar() {
        assert_eq!(labels([0, 1, 9].into_iter().map(Bin::Integer), Some(9)), "0 1 9 or more");
        assert_eq!(labels([true, false].into_iter().map(Bin::Boolean), None), "false true");
        let doubling = labels((0..=200).map(Bin::Integer), Some(200));
        assert_eq!(doubling, "0 1 2-3 4-7 8-15 16-31 32-63 64-127 128-199 200 or more");
        assert!(labels((12..=90).map(Bin::Tenths), None).starts_with("1.2-1.6 1.7-2.1 "));
        assert!(labels((0..20).map(|it| Bin::Integer(u64::MAX - it)), None).ends_with(&u64::MAX.to_string()));
    }
}
