//! Judges the answers of a batch that has been classified.

use std::sync::LazyLock;

use crate::classifier::Classifier;
use crate::input::{Batch, read_answer};
use crate::pipeline::Records;
use crate::schema::fields::{Facts, Origin};
use crate::schema::{Accuracy, Field, Grouped, Score, ScoreTotals, SkippedLine, Value};
use crate::solver::allowance::Stopped;
use crate::solver::analysis::solution::Solution;
use crate::solver::{Cell, Status};
use crate::tally::for_each_in_its_group;
use crate::text::printable;

pub(super) struct Scorer<'a> {
    classifier: &'a Classifier,
    /// Where the answer is among a record's kept values.
    answer_place: usize,
    offset: u8,
    /// The fields by which the totals are broken down.
    grouping: Vec<Field>,
}

/// For each slot, the score and whether the answer could be read as a grid.
type Scores<'a> = Vec<(Score<'a>, bool)>;

impl<'a> Scorer<'a> {
    /// Also adds the fields of a score to the `fields` of the records.
    pub(super) fn new(
        classifier: &'a Classifier,
        (answer_place, offset): (usize, u8),
        fields: &mut Vec<Field>,
    ) -> Self {
        let asked = classifier.asked();
        let is_always = |field: &Field| matches!(field.name(), "grade" | "hardest");
        let is_grouping = |field: &&Field| {
            is_always(field) || field.kept_column().is_some() || field.can_group() && asked.contains(field)
        };
        let mut grouping = Vec::from_iter(fields.iter().filter(is_grouping).cloned());
        grouping.sort_by_key(|field| !is_always(field));
        let end = fields.partition_point(|field| !matches!(field.origin(), Origin::Kept | Origin::Error));
        fields.splice(end..end, Field::of_score());
        Self { classifier, answer_place, offset, grouping }
    }

    /// The fields that must be analysed before a batch can be judged.
    pub(super) fn needs(&self) -> impl Iterator<Item = Field> {
        self.grouping.iter().cloned().chain([Field::named("solution")])
    }

    pub(super) fn no_totals(&self) -> ScoreTotals {
        ScoreTotals { by: Grouped::by(&self.grouping), ..ScoreTotals::default() }
    }

    pub(super) fn judge(
        &self,
        batch: &Batch,
        records: &Records,
        facts: Facts,
    ) -> Result<Scores<'a>, Stopped> {
        let solutions = facts.analyses.and_then(|it| it.get::<Solution>());
        let runs = facts.runs;
        let (solutions, runs) = solutions.zip(runs).expect("the job analyses what the scorer needs");
        let judge = |(place, slot): (usize, usize)| {
            let answer = batch
                .kept(place)
                .nth(self.answer_place)
                .flatten()
                .and_then(|text| read_answer(text, self.offset));
            let puzzle = &facts.puzzles[slot];
            let used = Some(runs.outcomes.get(slot).used);
            let score =
                self.classifier.try_score_knowing(puzzle, answer.as_ref(), solutions.only(slot), used)?;
            Ok((score, answer.is_some()))
        };
        records.places().iter().filter_map(|row| Some((row.place, row.slot?))).map(judge).collect()
    }

    /// The batch's first answer that holds no grid. Only its end is shown, since that is where the grid should be.
    pub(super) fn first_unreadable(
        &self,
        batch: &Batch,
        records: &Records,
        scores: &Scores,
    ) -> Option<SkippedLine> {
        const SHOWN: usize = 200;
        let row = records.places().iter().find(|row| row.slot.is_some_and(|slot| !scores[slot].1))?;
        let text = batch.kept(row.place).nth(self.answer_place).flatten().unwrap_or_default().trim();
        let text = match text.char_indices().nth_back(SHOWN) {
            _ if text.is_empty() => "(no answer)".into(),
            Some((start, _)) => format!("…{}", printable(&text[start..])),
            None => printable(text),
        };
        Some(SkippedLine { file: batch.file.to_string(), line: row.line, text })
    }

    pub(super) fn count(&self, records: &Records, scores: &Scores, facts: Facts, totals: &mut ScoreTotals) {
        for (slot, (score, is_readable)) in scores.iter().enumerate() {
            let one = Accuracy::from(score);
            (totals.all, totals.unreadable) =
                (totals.all.plus(&one), totals.unreadable + u64::from(!is_readable));
            if let Some(cell) = score.first_wrong {
                let is_given = facts.puzzles[slot].given(cell).is_some();
                let otherwise = if is_given { ScoreTotals::GIVEN } else { Status::Stuck.name() };
                let need = score.first_wrong_technique.map_or(otherwise, |technique| technique.name());
                *totals.first_wrong.entry(need.into()).or_default() += 1;
            }
        }
        // Only puzzles have scores.
        let puzzles = records
            .clone()
            .derived(records.places().iter().filter(|row| row.slot.is_some()).copied().collect(), facts);
        for (field, groups) in self.grouping.iter().zip(totals.by.0.values_mut()) {
            for_each_in_its_group(field, &puzzles, groups, Accuracy::default, |sum, slot| {
                *sum = slot.into_iter().fold(*sum, |sum, slot| sum.plus(&Accuracy::from(&scores[slot].0)));
            });
        }
    }
}

/// Gives the records the fields of their scores.
pub(super) fn supply<'a>(records: &mut Records<'a>, scores: &'a Scores) {
    static CELLS: LazyLock<Vec<String>> =
        LazyLock::new(|| Cell::all().map(|cell| cell.to_string()).collect());
    let values: [for<'b> fn(&Score<'b>) -> Value<'b>; 6] = [
        |it| Value::Boolean(it.correct),
        |it| Value::Integer(it.cells_right.into()),
        |it| Value::Integer(it.blanks.into()),
        |it| Value::Integer(it.blanks_right.into()),
        |it| it.first_wrong.map_or(Value::Null, |cell| Value::Name(&CELLS[cell.index()])),
        |it| it.first_wrong_technique.map_or(Value::Null, |technique| Value::Name(technique.name())),
    ];
    for (field, value) in Field::of_score().into_iter().zip(values) {
        records.supply(field, scores.iter().map(|(score, _)| value(score)));
    }
}
