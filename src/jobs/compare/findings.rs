//! What a comparison gathers, and the report that follows from it.

use std::mem;

use super::ablation::Loss;
use super::agreement::{Example, Rating, Table, class_of_cost};
use super::costs::MoveSums;
use super::pairs::{Candidates, Examples, Matrix, verdict};
use super::plan::{Compared, Plan};
use super::timing::Ratio;
use crate::input::Batch;
use crate::schema::{
    AblatedRun, AgainstRating, ComparedOrdering, Comparison, ComparisonRun, Field, OrderingRun, PairRun,
    RunInfo, SCHEMA_VERSION, Tracking,
};
use crate::solver::Outcomes;
use crate::tally::Classes;
use crate::tally::Tally;

/// One worker's counts: for each ordering, each pair and each omission.
pub(super) struct Sums<'a> {
    tallies: Vec<Tally>,
    matrices: Vec<Matrix<'a>>,
    losses: Vec<Loss>,
    pub moves: MoveSums,
}

impl<'a> Sums<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        let ordering = |place: usize| &plan.compared[place].settings.ordering;
        Self {
            tallies: plan.engines()[..plan.compared.len()].iter().map(Tally::new).collect(),
            matrices: plan.pairs().map(|(a, b)| Matrix::new([ordering(a), ordering(b)])).collect(),
            losses: plan.omissions().iter().map(|&(_, places)| Loss::new(ordering(0), places)).collect(),
            moves: MoveSums::new(plan),
        }
    }

    /// Counts each engine's outcomes, and returns possible examples for each pair.
    pub(super) fn add(&mut self, plan: &Plan, batch: &Batch, all: &[&Outcomes]) -> Vec<Candidates> {
        let mut verdicts: Vec<Vec<u8>> = Vec::new();
        for ((one, tally), outcomes) in plan.compared.iter().zip(&mut self.tallies).zip(all) {
            tally.add(outcomes, batch.malformed());
            let ordering = &one.settings.ordering;
            verdicts.push((0..outcomes.len()).map(|slot| verdict(ordering, outcomes.get(slot))).collect());
        }
        for (loss, without) in self.losses.iter_mut().zip(&all[plan.compared.len()..]) {
            loss.add(all[0], without);
        }
        let pairs = plan.pairs().zip(&mut self.matrices);
        let add = |((a, b), matrix): ((usize, usize), &mut Matrix)| {
            matrix.add_grades([all[a], all[b]]);
            matrix.add(&verdicts[a], &verdicts[b])
        };
        pairs.map(add).collect()
    }
}

/// What one batch adds to the comparison's `run`.
#[derive(Default)]
pub(super) struct BatchFindings {
    /// The CPU time of each engine, in each round that the batch was run.
    pub microseconds: Vec<Vec<f64>>,
    /// For each puzzle, if there is a rating to track.
    pub ratings: Vec<Option<Rating>>,
    /// For each ordering, the class of each puzzle that has a place in `ratings`.
    pub classes: Vec<Vec<Option<usize>>>,
    /// The same for the cost, on a scale with weights.
    pub costs: Vec<Vec<Option<u64>>>,
    /// For each pair of orderings, the puzzles that may serve as examples.
    pub candidates: Vec<Candidates>,
}

pub(super) struct Findings<'a> {
    plan: &'a Plan,
    sums: Sums<'a>,
    times: Vec<Ratio>,
    pairs: Vec<(Ratio, Examples)>,
    omissions: Vec<Ratio>,
    tables: Vec<Table<Example>>,
    cost_tables: Vec<Table<()>>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(plan: &'a Plan) -> Self {
        Self {
            plan,
            sums: Sums::new(plan),
            times: vec![Ratio::default(); plan.compared.len()],
            pairs: plan.pairs().map(|_| Default::default()).collect(),
            omissions: vec![Ratio::default(); plan.omissions().len()],
            tables: plan.compared.iter().map(|_| Table::default()).collect(),
            cost_tables: plan.compared.iter().map(|_| Table::default()).collect(),
        }
    }

    pub(super) fn note(
        &mut self,
        batch: &Batch,
        BatchFindings { microseconds, candidates, ratings, classes, costs }: &BatchFindings,
    ) {
        let plan = self.plan;
        let puzzles = batch.puzzles().len();
        let rounds = microseconds.len() as f64;
        if puzzles == 0 {
            return;
        }
        // A batch that ran in n rounds counts as n batches of 1/n its size, so that it weighs no more than any other.
        for times in microseconds.iter().map(|times| Vec::from_iter(times.iter().map(|time| time / rounds))) {
            self.times
                .iter_mut()
                .zip(&times)
                .for_each(|(ratio, &time)| ratio.add(puzzles as f64 / rounds, time));
            plan.pairs().zip(&mut self.pairs).for_each(|((a, b), (ratio, _))| ratio.add(times[a], times[b]));
            for (ratio, &time) in self.omissions.iter_mut().zip(&times[plan.compared.len()..]) {
                ratio.add(times[plan.baseline()], time);
            }
        }
        for ((matrix, candidates), (_, examples)) in
            self.sums.matrices.iter().zip(candidates).zip(&mut self.pairs)
        {
            matrix.note_examples(batch, candidates, examples);
        }
        for (table, classes) in self.tables.iter_mut().zip(classes) {
            for (slot, (class, rating)) in classes.iter().zip(ratings).enumerate() {
                let source = || (batch.file.to_string(), batch.line(slot), batch.puzzles()[slot].to_string());
                if let Some((class, rating)) = class.zip(*rating) {
                    table.add(class, rating, source);
                }
            }
        }
        for (table, costs) in self.cost_tables.iter_mut().zip(costs) {
            for (cost, rating) in costs.iter().zip(ratings).filter_map(|(cost, rating)| cost.zip(*rating)) {
                table.add(class_of_cost(cost), rating, || ());
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Sums<'a>) {
        let Sums { tallies, matrices, losses, moves } = &mut self.sums;
        moves.merge(&other.moves);
        for (ours, theirs) in tallies.iter_mut().zip(&other.tallies) {
            *ours = mem::take(ours).merged(theirs);
        }
        matrices.iter_mut().zip(&other.matrices).for_each(|(ours, theirs)| ours.merge(theirs));
        losses.iter_mut().zip(&other.losses).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    pub(super) fn report(&self, run: RunInfo) -> Comparison {
        let Plan { compared, omissions: left_out, rating, .. } = self.plan;
        let name = |place: usize| compared[place].name.clone();
        let named_pairs = || self.plan.pairs().map(|(a, b)| (name(a), name(b)));
        let first = &compared[0].settings.ordering;
        let time = |(place, time): (usize, &Ratio)| OrderingRun {
            name: name(place),
            microseconds_per_puzzle: time.estimate(),
        };
        let pair_runs = named_pairs().zip(&self.pairs).map(|((a, b), (ratio, examples))| PairRun {
            a,
            b,
            time_ratio: ratio.estimate(),
            examples: examples.concat(),
        });
        let omissions =
            self.plan.omissions().iter().zip(&self.omissions).map(|((name, _), ratio)| AblatedRun {
                technique: name.clone(),
                time_ratio: ratio.estimate(),
            });
        let losses = self
            .sums
            .losses
            .iter()
            .zip(self.plan.omissions())
            .map(|(loss, (name, _))| loss.report(first, name));
        let tracking = |((one, table), by_cost): ((&Compared, &Table<Example>), &Table<()>)| Tracking {
            cost_correlation: by_cost.correlation(),
            name: one.name.clone(),
            puzzles: table.puzzles(),
            correlation: table.correlation(),
            misfits: table.misfits(Classes(&one.settings.ordering)),
        };
        let against = |(field, _): &(Field, _)| AgainstRating {
            field: field.to_string(),
            orderings: compared.iter().zip(&self.tables).zip(&self.cost_tables).map(tracking).collect(),
        };
        Comparison {
            schema_version: SCHEMA_VERSION,
            orderings: (0..compared.len()).map(|place| self.compared(place, run.clone())).collect(),
            pairs: named_pairs().zip(&self.sums.matrices).map(|((a, b), it)| it.report(&a, &b)).collect(),
            ablation: left_out.as_ref().map(|_| losses.collect()),
            against_rating: rating.as_ref().map(against),
            moves: self.sums.moves.report(self.plan),
            run: ComparisonRun {
                search: None,
                common: run,
                orderings: self.times.iter().enumerate().map(time).collect(),
                pairs: pair_runs.collect(),
                ablation: left_out.as_ref().map(|_| omissions.collect()),
            },
        }
    }

    fn compared(&self, place: usize, run: RunInfo) -> ComparedOrdering {
        let one = &self.plan.compared[place];
        let mut report = self.sums.tallies[place].report(run);
        let sweeps: u64 = report.sweeps.iter().flat_map(|counts| counts.values()).sum();
        let puzzles: u64 = report.sets.iter().map(|set| set.solved + set.stuck).sum();
        // Sweeps are always counted, but the report is to be the one that `classify` gives with these options.
        if !one.settings.counts {
            report.options.counts = false;
            report.sweeps = None;
            report.histograms.sweeps_per_puzzle = None;
            report.percentiles.sweeps_per_puzzle = None;
        }
        let sweeps_per_puzzle = (puzzles > 0).then(|| sweeps as f64 / puzzles as f64);
        ComparedOrdering { name: one.name.clone(), sweeps_per_puzzle, report }
    }
}
