//! A comparison for a terminal of 80 columns.

use super::conclusion::{conclusion, correlation};
use super::search::search_section;
use super::summary::skipped;
use crate::input::spoken_name;
use crate::schema::{
    Ablated, AblatedRun, AgainstRating, Comparison, Counts, Estimate, Pair, PairRun, Report,
};
use crate::text::{counted, grouped, hanging, percent, printable};

const LABEL_WIDTH: usize = 24;
const COLUMN_WIDTH: usize = 18;
const COLUMNS: usize = 3;
const TOP_CHANGES: usize = 8;
const TOP_COVERS: usize = 3;
const UNTIMED: &str = "too few puzzles to tell";

/// A label and a cell for each ordering. Without cells, it is a title.
type SideBySideRow = (String, Vec<String>);

pub(crate) fn comparison_summary(comparison: &Comparison) -> String {
    let first = &comparison.orderings[0].report;
    let puzzles = first.puzzles();
    let labels = labels(comparison);
    let label = |name: &str| {
        comparison.orderings.iter().position(|it| it.name == name).map_or("", |place| labels[place].as_str())
    };
    let mut sections = vec![heading(comparison, &labels, puzzles)];
    sections.push(side_by_side(&labels, &rows(comparison, puzzles)));
    for (pair, run) in comparison.pairs.iter().zip(&comparison.run.pairs) {
        sections.push(pair_section(pair, run, [label(&pair.a), label(&pair.b)], puzzles));
    }
    let ablation = comparison.ablation.as_ref().zip(comparison.run.ablation.as_ref());
    sections.extend(ablation.map(|(losses, runs)| ablation_section(losses, runs)));
    sections.extend(comparison.run.search.as_ref().map(|search| search_section(search, &first.ordering)));
    sections.extend(comparison.against_rating.as_ref().map(|it| rating_section(it, &labels)));
    sections.push(skipped(&comparison.run.common));
    let sentences = String::from_iter(conclusion(comparison, &labels).iter().map(|it| hanging("  ", it)));
    sections.extend((!sentences.is_empty()).then(|| format!("Conclusion\n{sentences}")));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

/// The orderings' names, or their numbers where those would not fit a column.
fn labels(comparison: &Comparison) -> Vec<String> {
    let names = comparison.orderings.iter().map(|it| printable(&it.name));
    let fitted = |(number, name): (usize, String)| {
        if name.chars().count() < COLUMN_WIDTH { name } else { format!("ordering {number}") }
    };
    (1..).zip(names).map(fitted).collect()
}

fn heading(comparison: &Comparison, labels: &[String], puzzles: u64) -> String {
    let run = &comparison.run.common;
    let (puzzles, threads) = (counted(puzzles, "puzzle"), counted(run.threads as u64, "thread"));
    let mut text = format!("{puzzles} in {:.2} s ({threads}, {})\n", run.seconds, run.backend);
    for (label, ordering) in labels.iter().zip(&comparison.orderings) {
        text += &hanging(&format!("{label}: "), &ordering.report.ordering.join(", "));
    }
    if comparison.orderings[0].report.options.assume_unique {
        text += "Solutions were not counted (--assume-unique): a stuck puzzle may have 0 or many.\n";
    }
    text
}

fn rows(comparison: &Comparison, puzzles: u64) -> Vec<SideBySideRow> {
    let Comparison { orderings, run, .. } = comparison;
    let counts = |title: &str, total: u64, of: fn(&Report) -> Option<&Counts>| {
        let all: Vec<_> = orderings.iter().filter_map(|it| of(&it.report)).collect();
        let mut sums = Counts::new();
        all.iter()
            .copied()
            .flatten()
            .for_each(|(name, count)| *sums.entry(name.clone()).or_default() += count);
        sums.retain(|_, sum| *sum > 0);
        let cell = |count: Option<&u64>| count.map_or("-".into(), |&count| figures(count, total));
        let rows =
            sums.keys().map(|name| (format!("  {name}"), all.iter().map(|it| cell(it.get(name))).collect()));
        (!sums.is_empty())
            .then(|| (title.into(), Vec::new()))
            .into_iter()
            .chain(rows)
            .collect::<Vec<SideBySideRow>>()
    };
    let or_dash = |cell: Option<String>| cell.unwrap_or("-".into());
    let sweeps = orderings.iter().map(|it| or_dash(it.sweeps_per_puzzle.map(|mean| format!("{mean:.2}"))));
    let times = |show: fn(Estimate) -> String| {
        run.orderings.iter().map(|it| or_dash(it.microseconds_per_puzzle.map(show))).collect()
    };
    let cost = vec![
        ("Cost of a puzzle".into(), Vec::new()),
        ("  sweeps".into(), sweeps.collect()),
        ("  µs on one thread".into(), times(|time| rounded(time.value))),
        ("  95% interval".into(), times(interval)),
    ];
    [
        counts("Status", orderings[0].report.records, |report| Some(&report.status)),
        cost,
        counts("Hardest technique", puzzles, |report| Some(&report.hardest)),
        counts("Techniques used", puzzles, |report| Some(&report.used)),
        counts("Essential techniques", puzzles, |report| report.essential.as_ref()),
    ]
    .concat()
}

/// Orderings that do not fit the width get a further table.
fn side_by_side(labels: &[String], rows: &[SideBySideRow]) -> String {
    let table = |first: usize| {
        let line = |label: &str, cells: &[String]| {
            let cells = cells.iter().skip(first).take(COLUMNS);
            let cells: String = cells.map(|cell| format!(" {cell:>0$}", COLUMN_WIDTH - 1)).collect();
            format!("{label:<LABEL_WIDTH$}{cells}\n")
        };
        let row = |(label, cells): &SideBySideRow| {
            if cells.is_empty() { format!("\n{}", line(label, labels)) } else { line(label, cells) }
        };
        rows.iter().map(row).collect::<String>()
    };
    (0..labels.len()).step_by(COLUMNS).map(table).collect::<String>().trim_start().into()
}

fn pair_section(pair: &Pair, run: &PairRun, [a, b]: [&str; 2], puzzles: u64) -> String {
    let line = |label: &str, count| format!("  {label:<58}{:>COLUMN_WIDTH$}\n", figures(count, puzzles));
    let mut text = format!("{a} against {b}\n");
    text += &line("solved by both", pair.both);
    text += &line(&format!("solved only by {a}"), pair.only_a);
    text += &line(&format!("solved only by {b}"), pair.only_b);
    text += &line("solved by neither", pair.neither);
    let time = run.time_ratio.map_or(UNTIMED.into(), |ratio| match interval(ratio) {
        interval if ratio.spans(1.0) => format!("no measurable difference (ratio {interval})"),
        interval => format!("{b} takes {} times as long as {a} ({interval})", rounded(ratio.value)),
    });
    text += &hanging("  time: ", &time);
    let cells = pair.hardest.iter().flat_map(|(from, row)| row.iter().map(move |(to, &n)| (from, to, n)));
    let mut changes: Vec<_> = cells.filter(|(from, to, _)| from != to).collect();
    changes.sort_by_key(|&(_, _, count)| std::cmp::Reverse(count));
    if !changes.is_empty() {
        text += &format!("\n  Hardest technique, {a} → {b}\n");
    }
    let (top, rest) = changes.split_at(changes.len().min(TOP_CHANGES));
    text.extend(top.iter().map(|(from, to, count)| line(&format!("  {from} → {to}"), *count)));
    if !rest.is_empty() {
        let label = format!("  {}", counted(rest.len() as u64, "rarer change"));
        text += &line(&label, rest.iter().map(|change| change.2).sum());
    }
    if !run.examples.is_empty() {
        text += "\n  Examples\n";
    }
    for it in &run.examples {
        let place = printable(spoken_name(&it.file));
        text += &hanging("    ", &format!("{place}, line {}: {} → {}", it.line, it.a, it.b));
    }
    text
}

fn rating_section(against: &AgainstRating, labels: &[String]) -> String {
    let field = printable(&against.field);
    let mut text = format!("Rank correlation of the hardest technique with {field}\n");
    for (it, label) in against.orderings.iter().zip(labels) {
        text +=
            &format!("  {label}: {}, on {}\n", correlation(it.correlation), counted(it.puzzles, "puzzle"));
        for misfit in &it.misfits {
            let (file, side) =
                (printable(spoken_name(&misfit.file)), if misfit.rank_gap > 0.0 { "is only" } else { "is" });
            text += &hanging(
                "    ",
                &format!(
                    "{file}, line {}: {}, but {field} {side} {}",
                    misfit.line, misfit.hardest, misfit.rating
                ),
            );
        }
    }
    text
}

fn ablation_section(losses: &[Ablated], runs: &[AblatedRun]) -> String {
    let line = |label: &str, used: &str, essential: &str, time: &str| {
        format!("{label:<LABEL_WIDTH$}{used:>12}{essential:>12}  {time}\n")
    };
    let title = if losses.iter().all(|it| it.members == [it.technique.as_str()]) {
        "Each technique"
    } else {
        "Each family"
    };
    let (mut text, mut covers) = (line(title, "used", "essential", "time without it"), String::new());
    for (loss, run) in losses.iter().zip(runs) {
        let time = run.time_ratio.map_or(UNTIMED.into(), |ratio| match ratio.spans(1.0) {
            true => "no measurable difference".into(),
            false => format!("×{} ({})", rounded(ratio.value), interval(ratio)),
        });
        text += &line(&format!("  {}", loss.technique), &grouped(loss.used), &grouped(loss.essential), &time);
        if loss.covered > 0 {
            let top = loss.covered_by.iter().take(TOP_COVERS);
            let top: Vec<_> = top.map(|(name, &count)| format!("{name}={}", grouped(count))).collect();
            let label = format!("  {:<1$}{2:>12}  ", loss.technique, LABEL_WIDTH - 2, grouped(loss.covered));
            covers += &hanging(&label, &if top.is_empty() { "none".into() } else { top.join(", ") });
        }
    }
    if !covers.is_empty() {
        let title = "Solved without it";
        text += &format!("\n{title:<LABEL_WIDTH$}{:>12}  later techniques newly used\n{covers}", "puzzles");
    }
    text
}

fn figures(count: u64, total: u64) -> String {
    format!("{} {:>5}%", grouped(count), percent(count, total.max(1)))
}

pub(crate) fn interval(estimate: Estimate) -> String {
    format!("{} to {}", rounded(estimate.low), rounded(estimate.high))
}

/// About three significant digits.
pub(crate) fn rounded(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].into_iter().filter(|&bound| value < bound).count();
    format!("{value:.decimals$}")
}
