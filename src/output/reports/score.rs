//! The report of `score`.

use super::{ranges, run};
use crate::output::document::{
    Axis, Content, Document, Mark, Number, Row, Section, Sentence, Style, Table, TableCell, Tone,
};
use crate::schema::fields::Key;
use crate::schema::{Accuracy, Groups, Report, ScoreTotals, SkippedLine};
use crate::text::{counted, grouped};

/// A field with more values gets ranges of its numbers, and one row for the rarest of its words.
const MOST_ROWS: usize = 24;
const RANGES: u64 = 10;

pub(super) fn document(report: &Report, totals: &ScoreTotals) -> Document {
    let mut sections = vec![run::opening(report)];
    let mut left_out = Vec::new();
    for (name, groups) in &totals.by {
        match groups {
            Some(groups) => sections.push(by_field(name, groups)),
            None => left_out.push(name.as_str()),
        }
    }
    let label = format!("Over {} values, and so no table", grouped(ScoreTotals::MOST_VALUES as u64));
    sections.push(Section::new("").with(Sentence::labelled(&label, &left_out.join(", "))));
    sections.push(first_wrong(totals));
    sections.extend(run::unread_lines(report, &report.run));
    Document {
        title: "Scores".into(),
        subject: run::subject(report, &report.run),
        findings: vec![overall(totals, report.run.unreadable_example.as_ref())],
        sections,
    }
}

fn overall(ScoreTotals { all, unreadable, .. }: &ScoreTotals, example: Option<&SkippedLine>) -> Section {
    let correct = accuracy(all);
    let mut text = format!("{} of {}", grouped(all.correct), counted(all.answers, "answer"));
    if all.answers > 0 {
        text += &format!(", {} (95% interval {}).", correct.text, correct.aside);
    }
    let headline = Sentence::labelled("Correct", &text).styled(Style::Headline(Tone::Neutral));
    let mut section = Section::new("").with(headline.stating(correct.number()));
    let mut add = |label: &str, cell: TableCell| {
        section.add(Sentence::labelled(label, &cell.text).stating(cell.number()))
    };
    if all.blanks > 0 {
        add("Blanks right", TableCell::share(all.blanks_right, all.blanks));
        add("Cells right", TableCell::share(all.cells_right, 81 * all.answers));
    }
    if *unreadable > 0 {
        add("Missing or unreadable, and so wrong", TableCell::count(*unreadable));
    }
    if let Some(SkippedLine { file, line, text }) = example {
        section.add(Sentence::labelled(&format!("The first, at {}", run::source(file, *line)), text));
    }
    section
}

/// Such as `42.6% (41.2 to 44.0)`. The interval is rounded outwards.
fn accuracy(sum: &Accuracy) -> TableCell {
    let share = TableCell::share(sum.correct, sum.answers);
    let Some(it) = sum.accuracy else { return share };
    let aside = format!("{:.1} to {:.1}", (1e3 * it.low).floor() / 10.0, (1e3 * it.high).ceil() / 10.0);
    TableCell { aside, content: Content::Number(Number::Estimate(it)), ..share }
}

fn by_field(name: &str, groups: &Groups) -> Section {
    let is_number = |value: &str| Key::of_text(value).is_some_and(|key| !key.is_text());
    let numbers = Vec::from_iter(groups.iter().filter(|(value, _)| is_number(value)));
    let words = Vec::from_iter(groups.iter().filter(|(value, _)| !is_number(value)));
    let mut table = Table::new(name, &["answers", "correct", "blanks right"]).on(Axis::of_shares());
    // Every technique keeps its row, however long the ordering is.
    let most_words = if name == "hardest" { usize::MAX } else { MOST_ROWS };
    for (label, sum) in number_rows(&numbers).into_iter().chain(word_rows(&words, most_words)) {
        let sum = sum.estimated();
        let cells = vec![
            TableCell::count(sum.answers),
            accuracy(&sum),
            TableCell::share(sum.blanks_right, sum.blanks),
        ];
        let mut row = Row::new(&label, cells);
        row.marks.extend(sum.accuracy.map(Mark::EstimatedBar));
        table.add(row);
    }
    Section::new(&format!("By {name}"))
        .with_detail(Sentence::note("The share of correct answers, with its 95% interval."))
        .with(table)
}

/// A row for each number or, if there are many, for ranges with about as many answers each.
fn number_rows(numbers: &[(&String, &Accuracy)]) -> Vec<(String, Accuracy)> {
    let total: u64 = numbers.iter().map(|(_, it)| it.answers).sum();
    let enough = if numbers.len() > MOST_ROWS { total.div_ceil(RANGES) } else { 0 };
    let mut rows = Vec::new();
    let mut first = 0;
    let mut sum = Accuracy::default();
    for (place, &(value, more)) in numbers.iter().enumerate() {
        sum = sum.plus(more);
        if sum.answers >= enough || place + 1 == numbers.len() {
            rows.push((ranges::label(numbers[first].0, value), std::mem::take(&mut sum)));
            first = place + 1;
        }
    }
    rows
}

/// A row for each of the `most` commonest words, and one for the rest.
fn word_rows(words: &[(&String, &Accuracy)], most: usize) -> Vec<(String, Accuracy)> {
    let mut sizes = Vec::from_iter(words.iter().map(|(_, it)| it.answers));
    sizes.sort_unstable();
    let too_rare = sizes.iter().rev().nth(most).copied().unwrap_or(0);
    let mut rows = Vec::new();
    let mut rest = Accuracy::default();
    for &(word, sum) in words {
        if sum.answers > too_rare {
            rows.push((word.clone(), *sum));
        } else {
            rest = rest.plus(sum);
        }
    }
    if rows.len() < words.len() {
        rows.push((counted((words.len() - rows.len()) as u64, "other value"), rest));
    }
    rows
}

fn first_wrong(totals: &ScoreTotals) -> Section {
    let needs = &totals.first_wrong;
    Section::new("What the first wrong cell needs")
        .with_detail(Sentence::note(
            "Wrong grids by their first wrong cell in solving order. “given” is a changed clue, and “stuck” a cell \
             that the ordering does not reach.",
        ))
        .with(Table::bars("technique", "answers", &ranges::occurring(needs), needs.values().sum()))
}
