//! The report of `score`.

use super::estimates::share;
use super::{group_rows, ranges, run};
use crate::output::document::{Axis, Document, Mark, Row, Section, Sentence, Style, Table, TableCell, Tone};
use crate::schema::{Accuracy, Groups, Report, ScoreTotals, SkippedLine};
use crate::text::{counted, grouped};

pub(super) fn document(report: &Report, totals: &ScoreTotals) -> Document {
    let mut sections = vec![run::opening(report)];
    sections.extend(totals.by.fields().map(|(name, groups)| by_field(name, groups)));
    sections.push(group_rows::given_up(&totals.by));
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
    let correct = share(all.correct, all.answers);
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

fn by_field(name: &str, groups: &Groups<Accuracy>) -> Section {
    let mut table = Table::new(name, &["answers", "correct", "blanks right"]).on(Axis::of_shares());
    for (label, sum) in group_rows::of(name, groups, |sum| sum.answers, |sum, more| sum.plus(more)) {
        let sum = sum.estimated();
        let cells = vec![
            TableCell::count(sum.answers),
            share(sum.correct, sum.answers),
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

fn first_wrong(totals: &ScoreTotals) -> Section {
    let needs = &totals.first_wrong;
    Section::new("What the first wrong cell needs")
        .with_detail(Sentence::note(
            "Wrong grids by their first wrong cell in solving order. “given” is a changed clue, and “stuck” a cell \
             that the ordering does not reach.",
        ))
        .with(Table::bars("technique", "answers", &ranges::occurring(needs), needs.values().sum()))
}
