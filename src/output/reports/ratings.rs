//! A kept column against the hardest technique.

use indexmap::IndexMap;

use super::hardest::matrix;
use crate::output::document::{Axis, Mark, Row, Section, Sentence, Table, TableCell};
use crate::schema::{Counts, Rating, RatingScale};
use crate::text::counted;

pub(super) fn section(rating: &Rating) -> Section {
    let mut section = Section::new(&format!("Column “{}” by hardest technique", rating.column));
    match rating.scale {
        RatingScale::Numbers => add_box_plots(&mut section, &rating.by_hardest),
        RatingScale::Labels => {
            section.add(Sentence::note("Puzzles, with a column for each label."));
            section.add_detail(label_matrix(&rating.by_hardest));
        }
    }
    if rating.unrated > 0 {
        let puzzles = counted(rating.unrated, "puzzle");
        section.add_detail(Sentence::labelled("Left out for lack of a value", &puzzles));
    }
    section
}

fn add_box_plots(section: &mut Section, by_hardest: &IndexMap<String, Counts>) {
    let mut table = Table::new("hardest", &["puzzles", "min", "p25", "median", "p75", "max"]);
    let mut least = f64::INFINITY;
    let mut greatest = f64::NEG_INFINITY;
    for (technique, counts) in by_hardest {
        let Some(quartiles) = five_numbers(counts) else { continue };
        least = least.min(quartiles[0]);
        greatest = greatest.max(quartiles[4]);
        let mut cells = vec![TableCell::count(counts.values().sum())];
        cells.extend(quartiles.map(|value| TableCell::real(Some(value), |it| it.to_string())));
        table.add(Row::new(technique, cells).marked(Mark::Quartiles(quartiles)));
    }
    section.add(Sentence::note("Values are rounded to three digits."));
    table.legend = format!(
        "A box holds the middle half, with a mark at the median, and its line spans all values. \
         Scale: {least} to {greatest}."
    );
    section.add_detail(table.on(Axis::between(least, greatest, Axis::plainly)));
}

/// The least value, the three quartiles and the greatest, by nearest rank.
fn five_numbers(counts: &Counts) -> Option<[f64; 5]> {
    let mut values: Vec<(f64, u64)> =
        counts.iter().filter_map(|(value, &count)| Some((value.parse().ok()?, count))).collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Each count becomes a rank: the number of puzzles up to and including its value.
    let mut total = 0;
    for (_, count) in &mut values {
        total += *count;
        *count = total;
    }
    let at = |quarters: u64| values[values.partition_point(|&(_, rank)| 4 * rank < quarters * total)].0;
    (total > 0).then(|| [0, 1, 2, 3, 4].map(at))
}

/// Labels go from easy to hard, by the mean row of their puzzles.
fn label_matrix(by_hardest: &IndexMap<String, Counts>) -> Table {
    #[derive(Default)]
    struct Sums {
        rows: f64,
        puzzles: f64,
    }
    let mut labels = IndexMap::<&str, Sums>::new();
    for (row, counts) in by_hardest.values().enumerate() {
        for (label, &count) in counts {
            let sums = labels.entry(label).or_default();
            sums.rows += row as f64 * count as f64;
            sums.puzzles += count as f64;
        }
    }
    labels.sort_by(|_, a, _, b| (a.rows / a.puzzles).total_cmp(&(b.rows / b.puzzles)));
    matrix("hardest", &Vec::from_iter(labels.into_keys()), by_hardest)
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
