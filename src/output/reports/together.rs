//! The techniques that puzzles use together more often than by chance.

use crate::output::document::{Axis, Mark, Row, Section, Sentence, Table, TableCell};
use crate::schema::{Estimate, Report};
use crate::solver::Technique;
use crate::text::{grouped, rounded};

const MOST_ROWS: usize = 15;
/// For a rarer pair, the interval is not to be trusted.
const FEWEST_PUZZLES: u64 = 20;

pub(super) fn section(report: &Report) -> Section {
    // With the puzzles that singles solve, any two other techniques would seem to go together.
    let singles = Vec::from_iter(Technique::all().filter(Technique::is_single));
    let is_single = |name: &str| singles.iter().any(|single| single.name() == name);
    let pairs = report.sets.pairs(|used| !used.iter().all(|name| is_single(name)));
    let place = |name: &String| pairs.names.iter().position(|known| known == name);
    let places = Vec::from_iter(report.ordering.iter().filter(|name| !is_single(name)).filter_map(place));
    let all = places
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| places[at + 1..].iter().map(move |&other| (one, other)));
    let z = Estimate::z_among(all.clone().count());
    let mut found = Vec::from_iter(all.filter_map(|(one, other)| {
        let both = pairs.both[one][other];
        let lift = lift(both, [pairs.both[one][one], pairs.both[other][other]], pairs.puzzles, z)?;
        (both >= FEWEST_PUZZLES && lift.low > 1.0)
            .then(|| (format!("{} and {}", pairs.names[one], pairs.names[other]), both, lift))
    }));
    found.sort_by(|one, other| other.2.low.total_cmp(&one.2.low));

    let mut table = Table::new("techniques", &["puzzles", "by chance", "ratio"]);
    for (label, both, lift) in found.iter().take(MOST_ROWS) {
        let expected = TableCell::real(Some(*both as f64 / lift.value), |it| {
            if it < 100.0 { rounded(it) } else { grouped(it.round() as u64) }
        });
        let cells = vec![TableCell::count(*both), expected, TableCell::factor(Some(*lift), rounded)];
        table.add(Row::new(label, cells).marked(Mark::interval(*lift)));
    }
    let highest = found.iter().take(MOST_ROWS).map(|it| it.2.high).fold(1.0, f64::max);
    let shown = if found.len() > MOST_ROWS {
        format!(" Of {} such pairs, these {MOST_ROWS} have the intervals that start highest.", found.len())
    } else {
        String::new()
    };
    Section::new("Techniques that occur together")
        .with(Sentence::note(&format!(
            "Pairs that fire in the same puzzle more often than if they were independent, among the {} puzzles that use more \
             than singles. The intervals hold all at once with 95% confidence.{shown}",
            grouped(pairs.puzzles)
        )))
        .with_detail(table.on(Axis::between(1.0, highest, Axis::plainly)))
}

/// The puzzles that use `both`, divided by what independence would give. The interval is the delta method's, on the
/// logarithm.
fn lift(both: u64, each: [u64; 2], puzzles: u64, z: f64) -> Option<Estimate> {
    let [both, one, other, all] = [both, each[0], each[1], puzzles].map(|count| count as f64);
    let value = both * all / (one * other);
    let variance = 1.0 / both - 1.0 / one - 1.0 / other + (2.0 * value - 1.0) / all;
    let factor = (z * variance.max(0.0).sqrt()).exp();
    (value * factor).is_finite().then(|| Estimate { value, low: value / factor, high: value * factor })
}

#[test]
fn nineteen_in_twenty_intervals_hold_the_truth() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut holds = || {
        // The second has the chance 0.5 with the first and 0.1 without, and so 0.2 in all.
        let puzzles = Vec::from_iter((0..400).map(|_| rng.f64() < 0.25));
        let puzzles =
            Vec::from_iter(puzzles.into_iter().map(|one| (one, rng.f64() < if one { 0.5 } else { 0.1 })));
        let count = |test: fn(&&(bool, bool)) -> bool| puzzles.iter().filter(test).count() as u64;
        lift(count(|it| it.0 && it.1), [count(|it| it.0), count(|it| it.1)], 400, Estimate::Z)
            .unwrap()
            .spans(2.5)
    };
    let held = (0..2000).filter(|_| holds()).count();
    assert!((1860..1940).contains(&held), "{held}");
}
