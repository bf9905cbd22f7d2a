//! What is lost without each technique, or each family of techniques.

use indexmap::{IndexMap, IndexSet};

use super::estimates::{UNTIMED, time_ratio};
use super::hardest::matrix;
use crate::output::document::{Row, Section, Sentence, Table, TableCell};
use crate::schema::{Ablated, AblatedRun};
use crate::text::grouped;

const TOP_REPLACEMENTS: usize = 3;

pub(super) fn sections(losses: &[Ablated], runs: &[AblatedRun]) -> [Section; 2] {
    let are_techniques = losses.iter().all(|it| it.members == [it.technique.as_str()]);
    let unit = if are_techniques { "technique" } else { "family" };
    [lost(unit, losses, runs), solved_anyway(unit, losses)]
}

fn lost(unit: &str, losses: &[Ablated], runs: &[AblatedRun]) -> Section {
    let mut table = Table::new(unit, &["used", "essential", "time without it", "effect"]);
    for (loss, run) in losses.iter().zip(runs) {
        let mut time = time_ratio(run.time_ratio);
        let effect = match run.time_ratio {
            Some(ratio) if ratio.spans(1.0) => TableCell::text("unclear"),
            Some(ratio) if ratio.value > 1.0 => TableCell::text("saves time"),
            Some(_) => TableCell::text("costs time"),
            None => {
                time.text = UNTIMED.into();
                TableCell::unknown()
            }
        };
        table.add(Row::new(
            &loss.technique,
            vec![TableCell::count(loss.used), TableCell::count(loss.essential), time, effect],
        ));
    }
    Section::new(&format!("Without each {unit}"))
        .with(Sentence::note("It is essential to the solved puzzles that are lost without it."))
        .with(table.without_empty_columns())
}

fn solved_anyway(unit: &str, losses: &[Ablated]) -> Section {
    let mut table = Table::new(unit, &["puzzles"]);
    let mut replacements = IndexMap::new();
    for loss in losses.iter().filter(|it| it.covered > 0) {
        let top = loss.covered_by.iter().take(TOP_REPLACEMENTS);
        let top = Vec::from_iter(top.map(|(name, &count)| format!("{name} {}", grouped(count))));
        let note = (!top.is_empty()).then(|| top.join(", "));
        table.add(Row::new(&loss.technique, vec![TableCell::count(loss.covered)]).noting(note));
        replacements.insert(loss.technique.clone(), loss.covered_by.clone());
    }
    let occurring: IndexSet<&String> = replacements.values().flat_map(|counts| counts.keys()).collect();
    let mut columns = Vec::from_iter(occurring.into_iter().map(String::as_str));
    columns.sort_by_key(|name| losses.iter().position(|it| it.members.iter().any(|member| member == name)));
    Section::new("Solved without it")
        .with(Sentence::note(
            "Puzzles that use it but are solved without it too, and the later techniques that most of them then newly use.",
        ))
        .with(table)
        .with_detail(matrix("left out", &columns, &replacements).named("All techniques newly used"))
}
