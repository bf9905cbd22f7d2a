//! Where two groups differ, and by how much.

use super::estimates::{mean, signed_mean};
use super::measures::Measures;
use crate::output::document::{Axis, Mark, Row, Section, Sentence, Shown, Style, Table, TableCell, Tone};
use crate::schema::Estimate;
use crate::text::{counted, grouped};

const MOST_ROWS_IN_BRIEF: usize = 10;
const COLUMNS: [&str; 3] = ["A", "B", "B less A"];

pub(super) fn section(field: &str, [(a_name, a), (b_name, b)]: [(&String, &Measures); 2]) -> Section {
    let both = a.clone().plus(b);
    let mut shares = Vec::from_iter(
        both.shares.keys().flat_map(|field| both.values(field).into_iter().map(move |value| (field, value))),
    );
    // The other statuses tell the same.
    shares.retain(|&(field, value)| (field.as_str(), value) != ("status", "solved"));
    let measures = shares.len() + both.means.len();
    let risk = Estimate::risk_among(measures);
    let z = Estimate::z_among(measures);

    let share_row = |&(field, value): &(&String, &str)| {
        let [of_a, of_b] = [a, b].map(|it| (it.count(field, value), it.puzzles));
        let gap = share_gap(of_a, of_b, z);
        let cells = vec![
            TableCell::share(of_a.0, of_a.1),
            TableCell::share(of_b.0, of_b.1),
            TableCell::estimate(gap, points),
        ];
        Row { marks: Vec::from_iter(gap.map(Mark::interval)), ..Row::new(&format!("{field} {value}"), cells) }
    };
    let mean_row = |field: &String| {
        let [of_a, of_b] = [a, b].map(|it| it.mean(field));
        let gap = of_a.scaled(of_b.moments.less(&of_a.moments, risk));
        let [of_a, of_b] = [of_a, of_b].map(|it| TableCell::real(it.value(), mean));
        Row::new(field, vec![of_a, of_b, TableCell::estimate(gap, signed_mean)])
    };
    let gap = |row: &Row| row.cells[2].interval();
    let differs = |row: &Row| gap(row).is_some_and(|gap| !gap.spans(0.0));
    let (mut differing, alike): (Vec<_>, Vec<_>) = shares.iter().map(share_row).partition(differs);
    let size = |row: &Row| gap(row).map_or(0.0, |gap| gap.value.abs());
    differing.sort_by(|one, other| size(other).total_cmp(&size(one)));
    differing.iter_mut().skip(MOST_ROWS_IN_BRIEF).for_each(|row| row.shown = Shown::InFull);
    let means = Vec::from_iter(both.means.keys().map(mean_row));
    let reach = |rows: &[Row]| rows.iter().filter_map(gap).map(|it| it.high.max(-it.low)).fold(0.0, f64::max);

    let found = differing.len() + means.iter().filter(|row| differs(row)).count();
    let verdict = match found {
        0 => format!("A and B differ no more than chance explains, in all {measures} measures."),
        _ => format!("A and B differ in {found} of {}.", counted(measures as u64, "measure")),
    };
    let mut section = Section::new(&format!("Differences by {field}"))
        .with(Sentence::labelled("A", &format!("{a_name} ({})", counted(a.puzzles, "puzzle"))))
        .with(Sentence::labelled("B", &format!("{b_name} ({})", counted(b.puzzles, "puzzle"))))
        .with(Sentence::new(&verdict).styled(Style::Headline(Tone::Neutral)));
    if differing.is_empty() && !alike.is_empty() {
        let bound = (1e3 * reach(&alike)).ceil() / 10.0;
        section.add(Sentence::new(&format!("No share can differ by more than {bound:.1} points.")));
    } else if differing.len() > MOST_ROWS_IN_BRIEF {
        let count = grouped(differing.len() as u64);
        section.add_in_brief(Sentence::new(&format!(
            "The {MOST_ROWS_IN_BRIEF} largest of {count} differences in a share follow. --report has all."
        )));
    }
    section.add(Sentence::note(
        "The intervals hold all at once with 95% confidence, if the puzzles are independent random samples.",
    ));
    let table = |name: &str, rows: Vec<Row>| Table { rows, ..Table::new("measure", &COLUMNS).named(name) };
    let charted = |name: &str, rows: Vec<Row>| {
        let reach = reach(&rows);
        table(name, rows).on(Axis { band: Some([0.0, 0.0]), ..Axis::between(-reach, reach, points) })
    };
    section
        .with(charted("Shares that differ, in points", differing))
        .with(table("Means", means))
        .with_detail(charted("Shares that do not differ measurably, in points", alike))
}

fn points(gap: f64) -> String {
    match 100.0 * gap {
        0.0 => "0".into(),
        // So that an end near zero shows on which side it lies.
        small @ -0.095..0.095 => format!("{small:+.2}"),
        points => format!("{points:+.1}"),
    }
}

/// The second share less the first, with Newcombe's interval.
fn share_gap(a: (u64, u64), b: (u64, u64), z: f64) -> Option<Estimate> {
    let [a, b] = [Estimate::share(a.0, a.1, z)?, Estimate::share(b.0, b.1, z)?];
    let value = b.value - a.value;
    let low = value - (b.value - b.low).hypot(a.high - a.value);
    let high = value + (b.high - b.value).hypot(a.value - a.low);
    Some(Estimate { value, low, high })
}

#[test]
fn nineteen_in_twenty_intervals_hold_the_truth() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut draw = |total, chance| ((0..total).filter(|_| rng.f64() < chance).count() as u64, total);
    let held = (0..2000)
        .filter(|_| share_gap(draw(60, 0.1), draw(200, 0.4), Estimate::Z).unwrap().spans(0.3))
        .count();
    assert!((1860..1940).contains(&held), "{held}");
}
