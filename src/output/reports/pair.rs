//! Two orderings against each other.

use std::cmp::Reverse;

use indexmap::IndexSet;

use super::hardest::matrix;
use super::{estimates, run};
use crate::output::document::{Gallery, Section, Sentence, Table};
use crate::schema::{Comparison, Pair, PairRun};
use crate::text::{counted, rounded};

const TOP_CHANGES: usize = 8;

/// The places of a pair's two orderings in the comparison.
pub(super) fn places(comparison: &Comparison, pair: &Pair) -> [usize; 2] {
    [&pair.a, &pair.b].map(|name| comparison.orderings.iter().position(|it| it.name == *name).unwrap_or(0))
}

pub(super) fn sections(comparison: &Comparison, labels: &[String]) -> Vec<Section> {
    let mut sections = Vec::new();
    for (pair, run) in comparison.pairs.iter().zip(&comparison.run.pairs) {
        let places = places(comparison, pair);
        let a = &labels[places[0]];
        let b = &labels[places[1]];
        let second = &comparison.orderings[places[1]].report;
        let solved = [
            ("both".into(), pair.both),
            (format!("only {a}"), pair.only_a),
            (format!("only {b}"), pair.only_b),
            ("neither".into(), pair.neither),
        ];
        let changes = Table::bars("change", "puzzles", &top_changes(pair), second.puzzles());
        let examples = run
            .examples
            .iter()
            .map(|it| run::example(&it.file, it.line, &it.puzzle, &format!("{} → {}", it.a, it.b)));
        let section = Section::new(&format!("{a} against {b}"))
            .with(time(run, a, b))
            .with(Table::bars("solved by", "puzzles", &solved, second.puzzles()).named("Solved by"))
            .with(changes.named(&format!("Hardest technique, {a} → {b}")))
            .with_detail(
                all_changes(pair, &second.ordering)
                    .named(&format!("Hardest technique, {a} in rows and {b} in columns")),
            )
            .with(Gallery { name: "Examples".into(), puzzles: examples.collect() });
        sections.push(section);
    }
    sections
}

fn time(run: &PairRun, a: &str, b: &str) -> Sentence {
    let cell = estimates::time_ratio(run.time_ratio);
    let text = match run.time_ratio {
        None => estimates::UNTIMED.into(),
        Some(ratio) if ratio.spans(1.0) => format!("no measurable difference, {}", cell.whole_text()),
        Some(ratio) => format!("{b} takes {} times as long as {a} ({})", rounded(ratio.value), cell.aside),
    };
    Sentence::labelled("Time", &text).stating(cell.number())
}

/// The commonest changes of the hardest technique, and one row for the rest.
fn top_changes(pair: &Pair) -> Vec<(String, u64)> {
    let mut changes = Vec::new();
    for (from, row) in &pair.hardest {
        let changed = row.iter().filter(|(to, _)| *to != from);
        changes.extend(changed.map(|(to, &count)| (format!("{from} → {to}"), count)));
    }
    changes.sort_by_key(|&(_, count)| Reverse(count));
    if changes.len() > TOP_CHANGES {
        let rest = changes.split_off(TOP_CHANGES);
        changes.push((counted(rest.len() as u64, "rarer change"), rest.iter().map(|it| it.1).sum()));
    }
    changes
}

/// The columns follow the second ordering, and statuses such as `stuck` come last.
fn all_changes(pair: &Pair, second_ordering: &[String]) -> Table {
    let occurring: IndexSet<&String> = pair.hardest.values().flat_map(|counts| counts.keys()).collect();
    let mut columns = Vec::from_iter(occurring.into_iter().map(String::as_str));
    columns.sort_by_key(|name| second_ordering.iter().position(|it| it == name).unwrap_or(usize::MAX));
    matrix("hardest", &columns, &pair.hardest)
}
