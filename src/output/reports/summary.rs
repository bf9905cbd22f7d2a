//! The report as bar charts for a terminal of 80 columns.

use super::field_charts::{FieldChart, field_charts};
use super::score;
use crate::input::spoken_name;
use crate::schema::{Counts, Histogram, Percentiles, Report, RunInfo};
use crate::text::{WIDTH, counted, grouped, hanging, percent, printable};

const LABEL_WIDTH: usize = 20;
const BAR_WIDTH: usize = 34;
const HISTOGRAM_ROWS: u64 = 16;
const TOP_SETS: usize = 5;
const SKIPPED_EXAMPLES: usize = 3;

pub(crate) fn summary(report: &Report) -> String {
    let puzzles = report.puzzles();
    let histograms = &report.histograms;
    let bars = |title, rows: Vec<_>| chart(title, &rows, puzzles);
    let field_chart = |FieldChart { name, description, rows }| {
        let title = printable(format!("{name}: {description}").trim_end_matches([':', ' ']));
        let rows =
            Vec::from_iter(rows.iter().map(|(label, count): &(String, u64)| (printable(label), *count)));
        chart(hanging("", &title).trim_end(), &rows, puzzles)
    };
    let joined =
        |sections: Vec<String>| Vec::from_iter(sections.into_iter().filter(|it| !it.is_empty())).join("\n");
    if let Some(totals) = &report.score {
        let needs = chart(
            "What the first wrong cell needs",
            &occurring(&totals.first_wrong),
            totals.first_wrong.values().sum(),
        );
        return joined(
            [vec![heading(report, puzzles)], score::sections(totals), vec![needs, skipped(&report.run)]]
                .concat(),
        );
    }
    joined(vec![
        heading(report, puzzles),
        chart("Status", &occurring(&report.status), report.records),
        bars("Grade", occurring(&report.grade)),
        bars("Hardest technique", occurring(&report.hardest)),
        bars("Techniques used", occurring(&report.used)),
        bars("Essential techniques", report.essential.as_ref().map(occurring).unwrap_or_default()),
        top_sets(report, puzzles),
        bars("Clues", binned(&histograms.clues, HISTOGRAM_ROWS)),
        bars("Open cells when stuck", binned(&histograms.open_when_stuck, HISTOGRAM_ROWS / 2)),
        Vec::from_iter(field_charts(report, "-").map(field_chart).filter(|it| !it.is_empty())).join("\n"),
        percentiles(report),
        skipped(&report.run),
    ])
}

fn heading(report: &Report, puzzles: u64) -> String {
    let run = &report.run;
    let time = match run.seconds {
        ..1.0 => format!("{:.1} ms", run.seconds * 1e3),
        _ => format!("{:.2} s", run.seconds),
    };
    let rate = match puzzles as f64 / run.seconds {
        rate if puzzles > 1 && rate.is_finite() && rate >= 10.0 => {
            format!("{} a second, ", grouped(rate as u64))
        }
        _ => String::new(),
    };
    let threads = counted(run.threads as u64, "thread");
    let mut text =
        format!("{} in {time} ({rate}{threads}, {})\n", counted(puzzles, "puzzle"), printable(&run.backend));
    text.extend(run.shard_note().map(|note| note + "\n"));
    text += &hanging("Ordering: ", &report.ordering.join(", "));
    if report.options.assume_unique {
        text += "Solutions were not counted (--assume-unique): a stuck puzzle may have 0 or many.\n";
    }
    text
}

fn occurring(counts: &Counts) -> Vec<(String, u64)> {
    counts.iter().filter(|&(_, &count)| count > 0).map(|(name, &count)| (name.clone(), count)).collect()
}

/// At most `rows` ranges of equal width, from the least value to the greatest.
fn binned(Histogram(counts): &Histogram, rows: u64) -> Vec<(String, u64)> {
    let (Some(&least), Some(&greatest)) = (counts.keys().next(), counts.keys().next_back()) else {
        return Vec::new();
    };
    let width = (greatest - least) / rows + 1;
    let row = |first: u64| {
        let last = (first + width - 1).min(greatest);
        let label = if first == last { first.to_string() } else { format!("{first}-{last}") };
        (label, counts.range(first..=last).map(|(_, count)| count).sum())
    };
    (least..=greatest).step_by(width as usize).map(row).collect()
}

/// Bars are scaled to the longest, and shares are of `total`. Empty if there are no rows.
fn chart(title: &str, rows: &[(String, u64)], total: u64) -> String {
    let Some(largest) = rows.iter().map(|&(_, count)| count).max() else { return String::new() };
    let mut text = format!("{title}\n");
    for (label, count) in rows {
        let (figures, bar) = (figures(*count, total), bar(*count, largest, BAR_WIDTH));
        text += format!("  {label:<LABEL_WIDTH$}{figures}{bar}").trim_end();
        text.push('\n');
    }
    text
}

fn figures(count: u64, total: u64) -> String {
    format!("{:>13} {:>6}%  ", grouped(count), percent(count, total))
}

/// In eighths of a character, and never invisible for a count above zero.
pub(crate) fn bar(count: u64, largest: u64, width: usize) -> String {
    const ENDS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (count as f64 / largest as f64 * (8 * width) as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ENDS[eighths % 8]
}

fn top_sets(report: &Report, puzzles: u64) -> String {
    let mut counts = Vec::from_iter(report.sets.iter().map(|set| set.solved));
    counts.sort_unstable();
    let least = counts.iter().rev().nth(TOP_SETS).map_or(1, |&count| count.max(1));
    let mut sets: Vec<_> = report.sets.iter().filter(|set| set.solved >= least).collect();
    sets.sort_by_key(|set| std::cmp::Reverse(set.solved));
    let rows = sets.iter().take(TOP_SETS).map(|set| {
        let names = if set.used.is_empty() { "none: the grid was full".into() } else { set.used.join(", ") };
        hanging(&figures(set.solved, puzzles), &names)
    });
    titled("Commonest sets of techniques that solve a puzzle", rows.collect())
}

fn percentiles(report: &Report) -> String {
    const COLUMN: usize = 8;
    let row = |(label, percentiles): (&str, &Option<Percentiles>)| {
        let &Percentiles { min, p50, p90, p99, max } = percentiles.as_ref()?;
        let values = [min, p50, p90, p99, max].map(|value| format!("{value:>COLUMN$}")).concat();
        Some(format!("  {label:<0$}{values}\n", WIDTH / 3))
    };
    let rows = [
        ("candidates when stuck", &report.percentiles.candidates_when_stuck),
        ("sweeps per puzzle", &report.percentiles.sweeps_per_puzzle),
    ];
    let columns = ["min", "p50", "p90", "p99", "max"].map(|name| format!("{name:>COLUMN$}")).concat();
    titled(
        &format!("{:<1$}{columns}", "Percentiles", WIDTH / 3 + 2),
        rows.into_iter().filter_map(row).collect(),
    )
}

pub(crate) fn skipped(run: &RunInfo) -> String {
    let rows = run.skipped_examples.iter().take(SKIPPED_EXAMPLES).map(|it| {
        hanging("  ", &printable(&format!("{}, line {}: {}", spoken_name(&it.file), it.line, it.text)))
    });
    titled(&format!("Skipped {} of other text", counted(run.skipped, "line")), rows.collect())
}

fn titled(title: &str, rows: String) -> String {
    if rows.is_empty() { rows } else { format!("{title}\n{rows}") }
}
