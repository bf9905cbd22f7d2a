//! Combines the `run` of several reports.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;

use super::named::Named;
use crate::pipeline::EXAMPLES;
use crate::schema::{Counts, FileRead, MAX_RECORDS, Rating, RatingScale, Report, RunInfo};
use crate::solver::Status;
use crate::tally::MOST_LABELS;

/// Items to be sorted into input order, each with the place of its file among all files and its line.
type Placed<T> = Vec<((usize, u64), T)>;

/// The combined `run`, without its `parts`. There must be at least one report.
pub(super) fn combine(reports: &[Named]) -> RunInfo {
    let runs = || reports.iter().map(|(_, report)| &report.run);
    let mut files = Vec::<FileRead>::new();
    let mut shared_start = None;
    let mut malformed = Placed::new();
    let mut skipped = Placed::new();
    let mut examples = Placed::new();
    let mut unreadable = Placed::new();
    for run in runs() {
        // Shards all list the same files, though perhaps under other paths.
        let is_shard = run.parts.iter().any(|part| part.shard.is_some());
        let start = if is_shard { *shared_start.get_or_insert(files.len()) } else { files.len() };
        let mut places = FxHashMap::default();
        for (place, file) in (start..).zip(&run.files) {
            places.entry(&file.file).or_insert(place);
            match files.get_mut(place) {
                // A shard that had no record of a file cannot say how it is read.
                Some(known) if known.format.is_none() => {
                    *known = FileRead {
                        file: known.file.clone(),
                        records: known.records + file.records,
                        ..file.clone()
                    }
                }
                Some(known) => known.records += file.records,
                None => files.push(file.clone()),
            }
        }
        let locate = |file: &mut String, line: u64| {
            let place = places.get(&*file).copied();
            if let Some(place) = place {
                file.clone_from(&files[place].file);
            }
            (place.unwrap_or(start), line)
        };
        let RunInfo { malformed_examples, skipped_examples, examples: firsts, .. } = run.clone();
        malformed.extend(malformed_examples.into_iter().map(|mut it| (locate(&mut it.file, it.line), it)));
        skipped.extend(skipped_examples.into_iter().map(|mut it| (locate(&mut it.file, it.line), it)));
        unreadable.extend(run.unreadable_example.clone().map(|mut it| (locate(&mut it.file, it.line), it)));
        examples.extend(firsts.into_iter().map(|mut it| (locate(&mut it.file, it.line), it)));
    }
    let classes: Vec<_> =
        reports[0].1.ordering.iter().map(String::as_str).chain([Status::Stuck.name()]).collect();
    let examples: Vec<_> = in_input_order(examples).collect();
    let first_of = |class: &&str| examples.iter().find(|example| example.hardest == *class).cloned();
    let columns: IndexSet<_> = runs().flat_map(|run| &run.ratings).map(|rating| &rating.column).collect();
    RunInfo {
        version: distinct(runs().map(|run| &run.version)),
        backend: distinct(runs().map(|run| &run.backend)),
        threads: runs().map(|run| run.threads).max().unwrap_or(1),
        seconds: runs().map(|run| run.seconds).sum(),
        files,
        malformed_examples: in_input_order(malformed).take(EXAMPLES).collect(),
        skipped: runs().fold(0, |sum, run| (sum + run.skipped).min(MAX_RECORDS)),
        skipped_examples: in_input_order(skipped).take(EXAMPLES).collect(),
        unreadable_example: in_input_order(unreadable).next(),
        examples: classes.iter().filter_map(first_of).collect(),
        ratings: columns.into_iter().filter_map(|column| rating(column, reports, &classes)).collect(),
        parts: Vec::new(),
    }
}

fn in_input_order<T>(mut lines: Placed<T>) -> impl Iterator<Item = T> {
    lines.sort_by_key(|&(place, _)| place);
    lines.into_iter().map(|(_, line)| line)
}

fn distinct<'a>(lists: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(lists.flat_map(|list| list.split(", ")).collect::<IndexSet<_>>()).join(", ")
}

/// A kept column as a rating, if reports that cover at least half of the puzzles took it for one on the same scale.
/// The other reports' puzzles count as unrated.
fn rating(column: &str, reports: &[Named], classes: &[&str]) -> Option<Rating> {
    let ratable =
        |report: &Report| report.hardest.values().sum::<u64>() + report.status[Status::Stuck.name()];
    let total: u64 = reports.iter().map(|(_, report)| ratable(report)).sum();
    let on = |scale: RatingScale| {
        reports.iter().filter_map(move |(_, report)| {
            let rating = report.run.ratings.iter().find(|it| it.column == column && it.scale == scale)?;
            Some((ratable(report), rating))
        })
    };
    let is_common = |&scale: &RatingScale| 2 * on(scale).map(|(puzzles, _)| puzzles).sum::<u64>() >= total;
    let scale = [RatingScale::Numbers, RatingScale::Labels].into_iter().find(is_common)?;
    let mut by_hardest = IndexMap::new();
    for &class in classes {
        let mut row = Counts::new();
        for (value, count) in on(scale).filter_map(|(_, rating)| rating.by_hardest.get(class)).flatten() {
            *row.entry(value.clone()).or_default() += count;
        }
        let number = |value: &str| value.parse::<f64>().unwrap_or(0.0);
        row.sort_by(|a, _, b, _| number(a).total_cmp(&number(b)).then(a.cmp(b)));
        by_hardest.extend((!row.is_empty()).then(|| (class.to_owned(), row)));
    }
    let values: IndexSet<_> = by_hardest.values().flat_map(Counts::keys).collect();
    let is_free_text = scale == RatingScale::Labels && values.len() > MOST_LABELS;
    let unrated = total.saturating_sub(by_hardest.values().flat_map(Counts::values).sum());
    (!is_free_text).then(|| Rating { column: column.into(), scale, unrated, by_hardest })
}
