use super::axis::Axis;
use super::cell::TableCell;
use super::model::{CaptionedPuzzle, Document, Gallery, Section, Sentence, Style, Tone};
use super::plot::{Curve, Plot, Point};
use super::table::{Row, Table, TableKind};

fn document(section: Section) -> Document {
    Document { title: "Title".into(), subject: String::new(), findings: Vec::new(), sections: vec![section] }
}

/// `text` stands wherever a document can hold text.
fn filled_with(text: &str) -> Document {
    let mut table = Table { legend: text.into(), ..Table::new(text, &[text]).named(text) };
    table.add(Row::new(text, vec![TableCell::text(text)]).noting([text.to_owned()]));
    let bars = Table::bars(text, text, &[(text.into(), 1)], 1);
    let puzzle = CaptionedPuzzle { source: text.into(), caption: text.into(), puzzle: text.into() };
    let point = Point { tooltip: text.into(), is_flagged: true, ..Point::default() };
    let curves = vec![Curve { name: text.into(), points: vec![point] }; 2];
    let section = Section::new(text)
        .with(Sentence::labelled(text, text))
        .with(Sentence::note(text))
        .with(Sentence::new(text).styled(Style::Headline(Tone::Bad)))
        .with(table)
        .with(Table { kind: TableKind::Matrix, ..bars.clone() })
        .with(bars)
        .with(Gallery { name: text.into(), puzzles: vec![puzzle] })
        .with(Plot {
            caption: text.into(),
            across: text.into(),
            places: vec![text.into()],
            axis: Axis::of_shares(),
            curves,
        });
    Document { title: text.into(), subject: text.into(), ..document(section) }
}

#[test]
fn text_stays_text_wherever_it_stands() {
    let document = filled_with("=<x>|[a](b)\"\u{1b}\nz");
    let markdown = document.to_markdown();
    let csv = document.to_csv();
    for drawn in [&document.to_text(), &document.to_html(), &markdown, &csv] {
        assert!(drawn.contains("u{1b}") && !drawn.contains('\u{1b}') && !drawn.contains("\nz"), "{drawn}");
    }
    assert!(!document.to_html().contains("<x>") && !document.to_html().contains("(b)\""));
    assert!(!markdown.contains("<x>") && !markdown.contains(";|") && !markdown.contains("[a]"), "{markdown}");
    assert_eq!(csv.matches("=<x>").count(), csv.matches("\"'=<x>").count());
    for start in ["- a", "+ a", "1. a", "2) a", "### a b", "> a", "    a", "---"] {
        let markdown = filled_with(start).to_markdown();
        assert!(!markdown.contains(&format!("\n{start}")), "{markdown}");
    }
}

#[test]
fn the_terminal_leaves_out_details_and_ends_with_the_findings() {
    let detail = Section::new("Detail").with(Sentence::note("A note.")).with_detail(Sentence::new("More."));
    let mut document = document(detail);
    document.sections.push(Section::new("Empty").with(Sentence::note("A note.")).with(Table::new("", &[])));
    document.sections.push(Section::new("").with(Sentence::new("Body.")));
    document.findings = ["First.", "Second."].map(|it| Section::new("").with(Sentence::new(it))).into();
    assert_eq!(document.to_text(), "Body.\n\nSecond.\n\nFirst.\n");
    assert_eq!(
        document.to_markdown(),
        "# Title\n\nFirst.\n\nSecond.\n\n## Detail\n\nA note.\n\nMore.\n\nBody.\n"
    );
}

#[test]
fn a_wide_table_is_split_and_loses_no_cell() {
    let mut table = Table { kind: TableKind::Matrix, ..Table::new("", &["column"; 40]) };
    table.add(Row::new("a label of many words that has to wrap", vec![TableCell::count(1_234_567); 40]));
    let document = document(Section::new("Wide").with(table));
    assert!(document.to_text().lines().all(|line| line.chars().count() <= 80));
    assert!(document.to_html().matches("<table").count() > 1);
    for drawn in [document.to_text(), document.to_html(), document.to_markdown()] {
        assert_eq!(drawn.matches("1,234,567").count(), 40);
    }
    assert_eq!(document.to_csv().matches("column,1234567,,,\n").count(), 40);
}
