//! The sections of `classify --by`.

use indexmap::IndexMap;

use super::estimates::{mean, share};
use super::hardest::matrix;
use super::measures::Measures;
use super::{differences, group_rows};
use crate::input::spoken_name;
use crate::output::document::{Axis, Curve, Mark, Plot, Point, Row, Section, Sentence, Table, TableCell};
use crate::schema::{Counts, Estimate, Groups, NULL_GROUP, Report};
use crate::text::grouped;

/// With fewer numbers than this, a curve over them shows no more than bars.
const FEWEST_FOR_A_CURVE: usize = 3;
/// A smaller group would draw the eye to its noise, so a curve leaves it out.
const FEWEST_PLOTTED: u64 = 10;
/// Up to this spread, a curve has a place for each whole number, so that gaps show.
const WIDEST_SPREAD: u64 = 60;
const INTERVALS: &str = "with 95% intervals";

/// The sections on the differences between two groups, and those on all groups.
pub(super) fn sections(report: &Report) -> [Vec<Section>; 2] {
    let mut pairs = Vec::new();
    let mut breakdowns = Vec::new();
    for (field, groups) in report.by.fields() {
        let name = |value: &String| if field == "file" { spoken_name(value).into() } else { value.clone() };
        let measured =
            groups.iter().map(|(value, it)| (name(value), Measures::of(&report.of_group(it), field)));
        let mut groups = Groups::from_iter(measured.filter(|(_, it)| it.puzzles > 0));
        if field == "file" {
            groups.sort_by_cached_key(|file, _| {
                report.run.files.iter().position(|it| spoken_name(&it.file) == file)
            });
        }
        if let [a, b] = Vec::from_iter(&groups)[..] {
            pairs.push(differences::section(field, [a, b]));
        }
        let rows = group_rows::of(field, &groups, |it| it.puzzles, Measures::plus);
        let all = groups.values().fold(Measures::default(), Measures::plus);
        breakdowns.extend(Breakdown { field, rows, all }.sections());
    }
    breakdowns.push(group_rows::given_up(&report.by));
    [pairs, breakdowns]
}

struct Breakdown<'a> {
    field: &'a str,
    rows: Vec<(String, Measures)>,
    all: Measures,
}

impl Breakdown<'_> {
    fn sections(&self) -> Vec<Section> {
        let of_field = |field| Vec::from_iter(self.all.values(field).into_iter().map(|value| (field, value)));
        let mut grades = of_field("grade");
        if !grades.is_empty() {
            grades.extend(of_field("status").into_iter().filter(|&(_, status)| status != "solved"));
        }
        let mut sections =
            vec![self.sizes(), self.shares("Grade", &grades), self.shares("Level", &of_field("level"))];
        for (field, _) in
            self.all.shares.iter().filter(|(field, counts)| *field != "level" && counts.contains_key("true"))
        {
            sections.push(self.shares(&format!("Field {field}"), &of_field(field)));
        }
        sections.extend(self.all.means.keys().map(|field| self.means(field)));
        for (field, title) in [("hardest", "Hardest technique"), ("used", "Techniques used")] {
            let counts =
                |(label, it): &(String, Measures)| Some((label.clone(), it.shares.get(field)?.clone()));
            let rows = IndexMap::<_, Counts>::from_iter(self.rows.iter().filter_map(counts));
            sections.push(self.titled(title).with_detail(matrix(self.field, &self.all.values(field), &rows)));
        }
        sections
    }

    fn titled(&self, what: &str) -> Section {
        Section::new(&format!("{what} by {}", self.field))
    }

    fn sizes(&self) -> Section {
        if !self.all.shares.contains_key("status") {
            let sizes = Vec::from_iter(self.rows.iter().map(|(label, it)| (label.clone(), it.puzzles)));
            return self.titled("Puzzles").with(Table::bars(self.field, "puzzles", &sizes, self.all.puzzles));
        }
        let mut table = Table::new(self.field, &["puzzles", "solved"]).on(Axis::of_shares());
        for (label, it) in &self.rows {
            let solved = share(it.count("status", "solved"), it.puzzles);
            let marks = Vec::from_iter(solved.interval().map(Mark::EstimatedBar));
            table.add(Row { marks, ..Row::new(label, vec![TableCell::count(it.puzzles), solved]) });
        }
        self.titled("Solved")
            .with_detail(Sentence::note(&format!("Shares of each group's puzzles, {INTERVALS}.")))
            .with(table)
    }

    /// A column for each field and value.
    fn shares(&self, title: &str, columns: &[(&str, &str)]) -> Section {
        let mut section = self.titled(title);
        if columns.is_empty() {
            return section;
        }
        let headings = Vec::from_iter(columns.iter().map(|&(_, value)| value));
        let table_of = |cell: fn(u64, u64) -> TableCell| {
            let mut table = Table::new(self.field, &headings);
            for (label, it) in &self.rows {
                let cells = columns.iter().map(|(field, value)| cell(it.count(field, value), it.puzzles));
                table.add(Row::new(label, cells.collect()));
            }
            table
        };
        section.add_in_brief(table_of(TableCell::share));
        let note = format!("Shares of each group's puzzles, {INTERVALS}.");
        self.charted(section, &note, table_of(share), |_| Axis::of_shares(), Mark::EstimatedBar)
    }

    fn means(&self, field: &str) -> Section {
        let mut table = Table::new(self.field, &["mean"]);
        for (label, it) in &self.rows {
            let of_row = it.mean(field);
            let cell = match of_row.scaled(of_row.moments.estimate()) {
                None => TableCell::real(of_row.value(), mean),
                estimate => TableCell::estimate(estimate, mean),
            };
            let count = of_row.moments.count;
            let note =
                (1..it.puzzles).contains(&count).then(|| format!("of the {} with a value", grouped(count)));
            table.add(Row::new(label, vec![cell]).noting(note));
        }
        let mut section = self.titled(&format!("Mean {field}"));
        section.add_in_brief(table.clone());
        self.charted(section, &format!("Means, {INTERVALS}."), table, axis_of_means, Mark::interval)
    }

    /// Adds a table of estimates as a detail: with curves over numbers, and else with marks beside its rows.
    fn charted(
        &self,
        section: Section,
        note: &str,
        mut table: Table,
        axis_of: fn(&[&Row]) -> Axis,
        mark: fn(Estimate) -> Mark,
    ) -> Section {
        let is_numeric = |row: &Row| row.label.split(" to ").all(group_rows::is_number);
        let numeric = table.rows.iter().zip(&self.rows).filter(|(row, _)| is_numeric(row));
        let plotted = Vec::from_iter(
            numeric.clone().filter(|(_, (_, it))| it.puzzles >= FEWEST_PLOTTED).map(|(row, _)| row),
        );
        let has_words = table.rows.iter().any(|row| !is_numeric(row) && row.label != NULL_GROUP);
        if has_words || plotted.len() < FEWEST_FOR_A_CURVE {
            let axis = axis_of(&Vec::from_iter(&table.rows));
            for row in &mut table.rows {
                row.marks = row.cells.iter().filter_map(TableCell::interval).map(mark).collect();
            }
            return section.with_detail(Sentence::note(note)).with_detail(table.on(axis));
        }
        let places = places(&plotted);
        let curve = |(column, name): (usize, &String)| {
            let point = |row: &&Row| Point {
                place: places.iter().position(|label| *label == row.label).unwrap_or(0),
                value: row.cells[column].interval(),
                tooltip: format!("{} {}, {name}: {}", self.field, row.label, row.cells[column].whole_text()),
                ..Point::default()
            };
            Curve { name: name.clone(), points: plotted.iter().map(point).collect() }
        };
        let curves = table.columns.iter().enumerate().map(curve).collect();
        let mut caption = note.to_owned();
        if plotted.len() < numeric.count() {
            caption += &format!(" Groups of under {FEWEST_PLOTTED} puzzles are not drawn.");
        }
        if table.rows.iter().any(|row| row.label == NULL_GROUP) {
            caption += " Puzzles without a value are not drawn.";
        }
        let plot = Plot { caption, across: self.field.into(), places, axis: axis_of(&plotted), curves };
        section.with_detail(plot).with_detail(table)
    }
}

fn places(rows: &[&Row]) -> Vec<String> {
    let whole = |row: &&Row| row.label.parse().ok().filter(|number: &u64| number.to_string() == row.label);
    match rows.iter().map(whole).collect::<Option<Vec<u64>>>().as_deref() {
        Some(&[least, .., most]) if most.abs_diff(least) <= WIDEST_SPREAD => {
            (least..=most).map(|it| it.to_string()).collect()
        }
        _ => rows.iter().map(|row| row.label.clone()).collect(),
    }
}

/// It spans the intervals, but not so far that one wide interval squeezes all means together.
fn axis_of_means(rows: &[&Row]) -> Axis {
    let all = Vec::from_iter(rows.iter().filter_map(|row| row.cells[0].interval()));
    let least = |of: fn(&Estimate) -> f64| all.iter().map(of).reduce(f64::min).unwrap_or(0.0);
    let [first, last] = [least(|it| it.value), -least(|it| -it.value)];
    let reach = (last - first).max(4.0 * least(|it| it.high - it.value));
    let [low, high] = [least(|it| it.low).max(first - reach), (-least(|it| -it.high)).min(last + reach)];
    let margin = (0.05 * (high - low)).max(0.05);
    Axis::between((low - margin).max(0.0), high + margin, Axis::plainly)
}
