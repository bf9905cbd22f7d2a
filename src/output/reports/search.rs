//! What a search for better orderings found.

use super::estimates::{correlation, mean, sweeps, time_ratio};
use crate::output::document::{Row, Section, Sentence, Style, Table, TableCell};
use crate::schema::{Found, OrderingSearch};
use crate::text::{counted, grouped};

/// `start` is the ordering that the search started from.
pub(super) fn section(search: &OrderingSearch, start: &[String]) -> Section {
    let mut goals = vec![
        ("Fastest", &search.fastest),
        ("Fewest sweeps", &search.fewest_sweeps),
        ("Smallest", &search.smallest),
    ];
    goals.extend(search.least_cost.iter().map(|found| ("Least cost", found)));
    goals.extend(search.best_predictor.iter().map(|found| ("Best predictor", found)));
    let mut table = Table::new("ordering", &["length", "sweeps", "moves", "cost", "time", "correlation"]);
    let given = vec![
        TableCell::count(start.len() as u64),
        sweeps(Some(search.sweeps_per_puzzle)),
        TableCell::real(search.moves_per_puzzle, mean),
        TableCell::real(search.cost_per_puzzle, mean),
        TableCell::unknown(),
        correlation(search.correlation),
    ];
    table.add(Row::new("As given", given));
    for (goal, found) in &goals {
        let cells = vec![
            TableCell::count(found.ordering.len() as u64),
            sweeps(Some(found.sweeps_per_puzzle)),
            TableCell::real(found.moves_per_puzzle, mean),
            TableCell::real(found.cost_per_puzzle, mean),
            time_ratio(found.time_ratio),
            correlation(found.correlation),
        ];
        table.add(Row::new(goal, cells).noting([remark(found, start)]));
    }

    let extent = format!(
        "Tried {} on {}. The figures are from {} others. Times are against the given ordering, and the rest are means for one puzzle.",
        counted(search.orderings_tried, "ordering"),
        counted(search.searched_on, "puzzle"),
        grouped(search.confirmed_on)
    );
    let mut section = Section::new("Search").with(Sentence::new(&extent)).with(table.without_empty_columns());
    if search.smallest_cut_short {
        section.add(Sentence::new(
            "The budget ended before each technique was tried, so the smallest may have some to spare. Raise --budget.",
        ));
    }
    for (goal, found) in goals.iter().filter(|(_, found)| found.ordering != start) {
        section.add(
            Sentence::labelled(goal, &format!("--order {}", found.ordering.join(","))).styled(Style::Code),
        );
    }
    section
}

fn remark(found: &Found, start: &[String]) -> String {
    if found.ordering == start {
        return "nothing better was found".into();
    }
    let solves = match (found.lost, found.gained) {
        (0, 0) => "solves the same puzzles".into(),
        (lost, gained) => format!("NOT confirmed: loses {} and gains {gained}", counted(lost, "puzzle")),
    };
    match found.time_ratio {
        Some(ratio) if ratio.spans(1.0) => solves + "; no measurable difference in time",
        Some(_) => solves,
        None => solves + "; time unknown",
    }
}
