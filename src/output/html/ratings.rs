//! A kept column against the hardest technique.

use indexmap::IndexMap;
use maud::{Markup, Render};

use super::tables::{heat_map, row, section, table, track};
use crate::schema::{Counts, Rating, Scale};
use crate::text::{counted, grouped};

pub(super) fn rating_section(rating: &Rating) -> Markup {
    let (note, chart) = match rating.scale {
        Scale::Numbers => (
            "The mark is the median, the box holds the middle half, and the line spans all values. \
             Values are rounded to three digits.",
            box_plots(&rating.by_hardest),
        ),
        Scale::Labels => ("Puzzles by label. Shades compare within a row.", label_table(&rating.by_hardest)),
    };
    let unrated = match rating.unrated {
        0 => String::new(),
        count => format!(" Left out for lack of a value: {}.", counted(count, "puzzle")),
    };
    section(&format!("Column “{}” by hardest technique", rating.column), &format!("{note}{unrated}"), chart)
}

/// The least value, the three quartiles and the greatest, by nearest rank.
fn five_numbers(counts: &Counts) -> Option<[f64; 5]> {
    let mut values: Vec<(f64, u64)> =
        counts.iter().filter_map(|(value, &count)| Some((value.parse().ok()?, count))).collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut total = 0;
    for (_, count) in &mut values {
        total += *count;
        *count = total;
    }
    let at = |quarters: u64| values[values.partition_point(|&(_, rank)| 4 * rank < quarters * total)].0;
    (total > 0).then(|| [0, 1, 2, 3, 4].map(at))
}

fn box_plots(by_hardest: &IndexMap<String, Counts>) -> Markup {
    let plots: Vec<_> =
        by_hardest.iter().filter_map(|(name, counts)| Some((name, counts, five_numbers(counts)?))).collect();
    let least = plots.iter().map(|(.., five)| five[0]).fold(f64::INFINITY, f64::min);
    let greatest = plots.iter().map(|(.., five)| five[4]).fold(f64::NEG_INFINITY, f64::max);
    let place = |value| if greatest > least { (value - least) / (greatest - least) } else { 0.5 };
    let rows = plots.iter().map(|(name, counts, five)| {
        let [min, low, median, high, max] = five.map(place);
        let plot = track(&[("whisker", min, max), ("bar", low, high), ("median", median, median)]);
        let figures = [grouped(counts.values().sum())].into_iter().chain(five.iter().map(f64::to_string));
        row(name, figures.map(|it| it.render()).chain([plot]))
    });
    let scale = format!("Scale: {least} to {greatest}");
    table(&["Hardest", "Puzzles", "Least", "25%", "Median", "75%", "Greatest", &scale], rows)
}

/// Labels go from easy to hard, by the mean row of their puzzles.
fn label_table(by_hardest: &IndexMap<String, Counts>) -> Markup {
    let mut sums = IndexMap::<&str, (f64, f64)>::new();
    for (place, counts) in by_hardest.values().enumerate() {
        for (label, &count) in counts {
            let (places, puzzles) = sums.entry(label).or_default();
            *places += place as f64 * count as f64;
            *puzzles += count as f64;
        }
    }
    sums.sort_by(|_, a, _, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    heat_map("Hardest", &Vec::from_iter(sums.into_keys()), by_hardest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_go_by_value_and_weight() {
        let counts = [("10", 2), ("9", 3), ("1.5", 2), ("11", 1)].map(|(value, count)| (value.into(), count));
        assert_eq!(five_numbers(&counts.into()), Some([1.5, 1.5, 9.0, 10.0, 11.0]));
        assert_eq!(five_numbers(&Counts::new()), None);
    }
}
