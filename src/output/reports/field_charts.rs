//! The rows of the chart of a field.

use crate::schema::{Bin, Distribution, Field, Report};

/// With no more values than this, each gets a bar.
const MOST_BARS: u64 = 16;
/// Whole numbers that spread further than this get ranges that double.
const WIDEST_EVEN_SPREAD: u64 = 8 * MOST_BARS;

/// The chart of one field of a report.
pub(crate) struct FieldChart<'a> {
    pub name: &'a str,
    /// Empty for a field that this release does not know.
    pub description: &'static str,
    pub rows: Vec<(String, u64)>,
}

/// `dash` stands between the ends of a range.
pub(crate) fn field_charts<'a>(report: &'a Report, dash: &str) -> impl Iterator<Item = FieldChart<'a>> {
    report.histograms.fields.iter().map(move |(name, counts)| {
        let field = name.parse::<Field>().ok();
        let limit =
            field.as_ref().and_then(|field| report.options.others.get(&field.limit_option())?.as_u64());
        FieldChart {
            name,
            description: field.map_or("", |it| it.description()),
            rows: rows(counts, limit, dash),
        }
    })
}

/// The limit has a row of its own, since it stands for all above it too.
fn rows(Distribution(counts): &Distribution, limit: Option<u64>, dash: &str) -> Vec<(String, u64)> {
    let mut counts = counts.clone();
    let at_limit =
        limit.and_then(|limit| Some((format!("{limit} or more"), counts.remove(&Bin::Integer(limit))?)));
    let ranges = match counts.keys().next().zip(counts.keys().next_back()) {
        _ if counts.len() as u64 <= MOST_BARS => None,
        Some((&Bin::Integer(least), &Bin::Integer(most))) if most - least > WIDEST_EVEN_SPREAD => {
            Some(ranges(least, most, Bin::Integer, |first| {
                first.checked_ilog2().map_or(0, |bits| u64::MAX >> (63 - bits))
            }))
        }
        Some((&Bin::Integer(least), &Bin::Integer(most))) => Some(even_ranges(least, most, Bin::Integer)),
        Some((&Bin::Tenths(least), &Bin::Tenths(most))) => Some(even_ranges(least, most, Bin::Tenths)),
        _ => None,
    };
    let ranges = ranges.unwrap_or_else(|| counts.keys().map(|bin| [bin.clone(), bin.clone()]).collect());
    let row = |[first, last]: [Bin; 2]| {
        let label = if first == last { first.to_string() } else { format!("{first}{dash}{last}") };
        (label, counts.range(first..=last).map(|(_, count)| count).sum())
    };
    ranges.into_iter().map(row).chain(at_limit).collect()
}

fn even_ranges(least: u64, most: u64, bin: fn(u64) -> Bin) -> Vec<[Bin; 2]> {
    ranges(least, most, bin, |first| first.saturating_add((most - least) / MOST_BARS))
}

/// From `least` to `most`, each range ending where `end` says for its first value.
fn ranges(least: u64, most: u64, bin: fn(u64) -> Bin, end: impl Fn(u64) -> u64) -> Vec<[Bin; 2]> {
    let firsts =
        std::iter::successors(Some(least), |&first| end(first).checked_add(1).filter(|&next| next <= most));
    firsts.map(|first| [first, end(first).min(most)].map(bin)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(bins: impl Iterator<Item = Bin>, limit: Option<u64>) -> String {
        let counts = Distribution(bins.map(|bin| (bin, 1)).collect());
        let rows = rows(&counts, limit, "-");
        assert_eq!(rows.iter().map(|(_, count)| count).sum::<u64>(), counts.0.len() as u64);
        Vec::from_iter(rows.into_iter().map(|(label, _)| label)).join(" ")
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
