//! The scores of a report as tables, and those as text for a terminal.

use super::summary::bar;
use crate::schema::fields::Key;
use crate::schema::{Accuracy, Estimate, Groups, ScoreTotals};
use crate::text::{counted, grouped, hanging, percent, printable};

/// A field with more values gets ranges of its numbers, and one row for the rarest of its words.
const MOST_ROWS: usize = 24;
const RANGES: u64 = 10;

/// The rows for a field's values. `dash` stands between the ends of a range.
pub(crate) fn rows(name: &str, groups: &Groups, dash: &str) -> Vec<(String, Accuracy)> {
    let is_number = |value: &str| Key::of_text(value).is_some_and(|key| !key.is_text());
    let (numbers, words): (Vec<_>, Vec<_>) = groups.iter().partition(|(value, _)| is_number(value));
    let total = numbers.iter().map(|(_, it)| it.answers).sum::<u64>();
    let least = if numbers.len() > MOST_ROWS { total.div_ceil(RANGES) } else { 0 };
    let mut ranges: Vec<([&String; 2], Accuracy)> = Vec::new();
    for (value, more) in numbers {
        match ranges.last_mut().filter(|(_, sum)| sum.answers < least) {
            Some(([_, last], sum)) => (*last, *sum) = (value, sum.plus(more)),
            None => ranges.push(([value; 2], *more)),
        }
    }
    let label = |[first, last]: [&String; 2]| {
        if first == last { first.clone() } else { format!("{first}{dash}{last}") }
    };
    let mut sizes = Vec::from_iter(words.iter().map(|(_, it)| it.answers));
    sizes.sort_unstable();
    let too_rare = sizes.iter().rev().nth(MOST_ROWS).filter(|_| name != "hardest").copied().unwrap_or(0);
    let (common, rare): (Vec<_>, Vec<_>) = words.into_iter().partition(|(_, it)| it.answers > too_rare);
    let others = rare.iter().map(|(_, it)| **it).reduce(|sum, more| sum.plus(&more));
    let rows = ranges.into_iter().map(|(ends, sum)| (label(ends), sum));
    let rows = rows.chain(common.into_iter().map(|(value, it)| (value.clone(), *it)));
    let rows = rows.chain(others.map(|sum| (counted(rare.len() as u64, "other value"), sum)));
    rows.map(|(label, sum)| (label, sum.estimated())).collect()
}

/// Such as `41.2 to 44.0`, in percent.
pub(crate) fn interval(sum: &Accuracy) -> String {
    let outwards = |it: Estimate| {
        format!("{:.1} to {:.1}", (1e3 * it.low).floor() / 10.0, (1e3 * it.high).ceil() / 10.0)
    };
    sum.accuracy.map(outwards).unwrap_or_default()
}

pub(crate) fn headline(ScoreTotals { all, unreadable, .. }: &ScoreTotals) -> String {
    let mut text = format!("Correct: {} of {}", grouped(all.correct), counted(all.answers, "answer"));
    if all.answers > 0 {
        text += &format!(", {}% (95% interval {}).", percent(all.correct, all.answers), interval(all));
    }
    if all.blanks > 0 {
        let [blanks, cells] =
            [(all.blanks_right, all.blanks), (all.cells_right, 81 * all.answers)].map(|(a, b)| percent(a, b));
        text += &format!(" Right are {blanks}% of the blanks, and {cells}% of all cells.");
    }
    if *unreadable > 0 {
        text += &format!(" Missing or unreadable, and so wrong: {}.", grouped(*unreadable));
    }
    text
}

/// The fields with too many values to go by.
pub(crate) fn left_out(totals: &ScoreTotals) -> Option<String> {
    let names = Vec::from_iter(
        totals.by.iter().filter(|(_, groups)| groups.is_none()).map(|(name, _)| name.as_str()),
    );
    let most = grouped(ScoreTotals::MOST_VALUES as u64);
    (!names.is_empty()).then(|| format!("Over {most} values, and so no table: {}.", names.join(", ")))
}

/// The sections of a summary.
pub(crate) fn sections(totals: &ScoreTotals) -> Vec<String> {
    let table = |(name, groups): (&String, &Option<Groups>)| {
        let title = printable(&format!("By {name}"));
        let mut text = format!(
            "{title:<22}{:>11}{:>9}{:>16}{:>14}\n",
            "answers", "correct", "95% interval", "blanks right"
        );
        for (label, sum) in rows(name, groups.as_ref().filter(|it| !it.is_empty())?, "-") {
            let blanks =
                if sum.blanks > 0 { percent(sum.blanks_right, sum.blanks) + "%" } else { "-".into() };
            let (label, answers, correct) =
                (printable(&label), grouped(sum.answers), percent(sum.correct, sum.answers));
            let figures = format!("{answers:>11}{correct:>8}%{:>16}{blanks:>14}", interval(&sum));
            text += format!("  {label:<20}{figures}  {}", bar(sum.correct, sum.answers, 6)).trim_end();
            text.push('\n');
        }
        Some(text)
    };
    let note = left_out(totals).map(|note| hanging("", &printable(&note)));
    [hanging("", &headline(totals))]
        .into_iter()
        .chain(totals.by.iter().filter_map(table))
        .chain(note)
        .collect()
}
