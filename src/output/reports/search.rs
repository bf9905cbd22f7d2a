//! What a search for better orderings found, for the terminal.

use super::comparison::{interval, rounded};
use super::conclusion::correlation;
use crate::schema::{Found, OrderingSearch};
use crate::text::{counted, grouped, hanging};

pub(crate) const CUT_SHORT: &str = "The budget ended before each technique was tried, so the smallest may have some to spare. Raise --budget.";

pub(crate) fn search_section(search: &OrderingSearch, start: &[String]) -> String {
    let (tried, seen) = (counted(search.orderings_tried, "ordering"), counted(search.searched_on, "puzzle"));
    let others = grouped(search.confirmed_on);
    let mut text =
        hanging("", &format!("Search: tried {tried} on {seen}. The figures are from {others} others."));
    for (goal, found) in goals(search) {
        if found.ordering == start {
            text += &format!("\n{goal}: nothing better was found\n");
            continue;
        }
        text += &format!("\n{}", hanging(&format!("{goal}: "), &figures(found, search)));
        // On one line however long, so that it can be pasted.
        text += &format!("  --order {}\n", found.ordering.join(","));
    }
    if search.smallest_cut_short {
        text += &format!("\n{}", hanging("", CUT_SHORT));
    }
    text
}

pub(crate) fn figures(found: &Found, search: &OrderingSearch) -> String {
    let solves = match (found.lost, found.gained) {
        (0, 0) => "solves the same puzzles".into(),
        (lost, gained) => format!("NOT confirmed: loses {} and gains {gained}", counted(lost, "puzzle")),
    };
    let time = found.time_ratio.map_or("time unknown".into(), |ratio| match interval(ratio) {
        interval if ratio.spans(1.0) => format!("no measurable difference in time (ratio {interval})"),
        interval => format!("{} times the time ({interval})", rounded(ratio.value)),
    });
    let (techniques, sweeps) = (counted(found.ordering.len() as u64, "technique"), found.sweeps_per_puzzle);
    let tracking = found.correlation.map(|it| {
        format!("; correlation {} against {}", correlation(Some(it)), correlation(search.correlation))
    });
    let tracking = tracking.unwrap_or_default();
    format!(
        "{techniques}; {solves}; {sweeps:.2} sweeps a puzzle against {:.2}; {time}{tracking}",
        search.sweeps_per_puzzle
    )
}

pub(crate) fn goals(search: &OrderingSearch) -> impl Iterator<Item = (&str, &Found)> {
    let always = [
        ("Fastest", &search.fastest),
        ("Fewest sweeps", &search.fewest_sweeps),
        ("Smallest", &search.smallest),
    ];
    always.into_iter().chain(search.best_predictor.as_ref().map(|found| ("Best predictor", found)))
}
