//! The moves and the cost of compared orderings.

use indexmap::IndexSet;

use super::estimates::{mean, signed_mean};
use crate::output::document::{Axis, Mark, Row, Section, Sentence, Table, TableCell};
use crate::schema::{MovesCompared, PerPuzzle};
use crate::text::counted;

pub(super) fn sections(moves: &MovesCompared, labels: &[String]) -> [Section; 2] {
    let puzzles = moves.orderings[0].mean.puzzles;
    let mut means = Table::new("ordering", &["moves", "cost"]);
    for (label, it) in labels.iter().zip(&moves.orderings) {
        let marks = Vec::from_iter(it.mean.cost.or(it.mean.moves).map(Mark::EstimatedBar));
        means.add(Row { marks, ..Row::new(label, cells(&it.mean, mean)) });
    }
    let highest = moves
        .orderings
        .iter()
        .filter_map(|it| it.mean.cost.or(it.mean.moves))
        .map(|it| it.high)
        .fold(0.0, f64::max);

    let label_of =
        |name: &String| &labels[moves.orderings.iter().position(|it| it.name == *name).unwrap_or(0)];
    let mut changes = Table::new("orderings", &["moves", "cost"]).named("Change in a puzzle that both solve");
    for pair in &moves.pairs {
        let [a, b] = [&pair.a, &pair.b].map(label_of);
        let note = pair.change.cost.map(|_| {
            let [less, more] =
                [pair.cheaper_under_b, pair.cheaper_under_a].map(|count| counted(count, "puzzle"));
            format!("the cost falls for {less}, and rises for {more}")
        });
        changes.add(Row::new(&format!("from {a} to {b}"), cells(&pair.change, signed_mean)).noting(note));
    }

    let mut taken = Table::new("technique", &Vec::from_iter(labels.iter().map(String::as_str)))
        .named("Moves of each technique in 100 puzzles");
    let occurring = moves.orderings.iter().flat_map(|it| &it.taken).filter(|&(_, &count)| count > 0);
    for technique in IndexSet::<&String>::from_iter(occurring.map(|(technique, _)| technique)) {
        let counts = moves
            .orderings
            .iter()
            .map(|it| it.taken.get(technique).map(|&count| 100.0 * count as f64 / puzzles as f64));
        taken.add(Row::new(technique, counts.map(|count| TableCell::real(count, mean)).collect()));
    }

    let solvers = if labels.len() == 1 { "it solves" } else { "every ordering solves" };
    let note = format!(
        "Means over the {} that {solvers}, with 95% intervals. Moves are those beyond singles.",
        counted(puzzles, "puzzle")
    );
    let side_by_side = Section::new(&format!("Moves on the scale {}", moves.scale))
        .with(Sentence::note(&note))
        .with(means.without_empty_columns().on(Axis::up_to(highest)))
        .with(changes.without_empty_columns())
        .with_detail(taken);

    let mut without = Table::new("left out", &["moves", "cost"]);
    for it in &moves.ablation {
        without.add(Row::new(&it.technique, cells(&it.change, signed_mean)));
    }
    let ablation = Section::new("Moves without each")
        .with(Sentence::note(
            "The mean change in the puzzles that are still solved. Above 0, what was left out saves work.",
        ))
        .with(without.without_empty_columns());
    [side_by_side, ablation]
}

fn cells(means: &PerPuzzle, show: fn(f64) -> String) -> Vec<TableCell> {
    [means.moves, means.cost].map(|it| TableCell::estimate(it, show)).into()
}
