//! What `calibrate` says of the scale that it has learned.

use crate::output::document::{Document, Row, Section, Sentence, Style, Table, TableCell, Tone};
use crate::schema::Accuracy;
use crate::text::{counted, grouped, percent};

/// The rows that get their own label, and all rows.
pub(crate) fn totals(confusions: &[Vec<u64>]) -> [u64; 2] {
    [confusions.iter().enumerate().map(|(level, row)| row[level]).sum(), confusions.iter().flatten().sum()]
}

/// The rows of the commonest label.
pub(crate) fn commonest(confusions: &[Vec<u64>]) -> u64 {
    confusions.iter().map(|row| row.iter().sum()).max().unwrap_or(0)
}

pub(crate) fn document(levels: &[&str], unused: &[String], confusions: &[Vec<u64>]) -> Document {
    let columns = Vec::from_iter(levels.iter().copied().chain(["right"]));
    let mut table = Table::new("label", &columns);
    for (place, (level, counts)) in levels.iter().zip(confusions).enumerate() {
        let right = TableCell::share(counts[place], counts.iter().sum());
        table.add(Row::new(level, counts.iter().copied().map(TableCell::count).chain([right]).collect()));
    }
    let note = "Each fifth of the rows was judged by a scale learned from the other four. A column is the level that it gave.";
    let [correct, answers] = totals(confusions);
    let mut text =
        format!("{} of {}, {}%", grouped(correct), counted(answers, "row"), percent(correct, answers));
    if let Some(it) = (Accuracy { correct, answers, ..Accuracy::default() }).estimated().accuracy {
        text += &format!(" (95% interval {:.1} to {:.1})", 100.0 * it.low, 100.0 * it.high);
    }

    let headline =
        Sentence::labelled("Accuracy on unseen rows", &text).styled(Style::Headline(Tone::Neutral));
    let chance = Sentence::new(&format!(
        "Always giving the commonest label would get {}%.",
        percent(commonest(confusions), answers)
    ));
    let unused =
        Sentence::labelled("Too rare or too like the others, and so given to no puzzle", &unused.join(", "));
    Document {
        title: "Calibration".into(),
        subject: counted(answers, "puzzle"),
        findings: vec![Section::new("").with(headline).with(chance).with(unused)],
        sections: vec![Section::new("Confusions").with(Sentence::note(note)).with(table)],
    }
}
