//! What a comparison gathers, and the report that follows from it.

use std::mem;

use super::Contest;
use super::ablation::Loss;
use super::pairs::{Candidates, Examples, Matrix, verdict};
use super::timing::Ratio;
use crate::input::Batch;
use crate::jobs::tally::Tally;
use crate::schema::{
    AblatedRun, ComparedOrdering, Comparison, ComparisonRun, OrderingRun, PairRun, Run, SCHEMA_VERSION,
};
use crate::solver::Outcomes;

/// One worker's counts: for each contender, each pair and each omission.
pub(super) struct Sums<'a> {
    tallies: Vec<Tally>,
    matrices: Vec<Matrix<'a>>,
    losses: Vec<Loss>,
}

impl<'a> Sums<'a> {
    pub(super) fn new(contest: &'a Contest) -> Self {
        let ordering = |place: usize| &contest.contenders[place].settings.ordering;
        Self {
            tallies: contest.entrants()[..contest.contenders.len()].iter().map(Tally::new).collect(),
            matrices: contest.pairs().map(|(a, b)| Matrix::new([ordering(a), ordering(b)])).collect(),
            losses: (0..contest.omissions()).map(|place| Loss::new(ordering(0), place)).collect(),
        }
    }

    /// Counts each entrant's outcomes, and returns possible examples for each pair.
    pub(super) fn add(&mut self, contest: &Contest, batch: &Batch, all: &[&Outcomes]) -> Vec<Candidates> {
        let mut verdicts: Vec<Vec<u8>> = Vec::new();
        for ((contender, tally), outcomes) in contest.contenders.iter().zip(&mut self.tallies).zip(all) {
            tally.add(outcomes, batch.malformed());
            let ordering = &contender.settings.ordering;
            verdicts.push((0..outcomes.len()).map(|slot| verdict(ordering, outcomes.get(slot))).collect());
        }
        for (loss, without) in self.losses.iter_mut().zip(&all[contest.contenders.len()..]) {
            loss.add(all[0], without);
        }
        let pairs = contest.pairs().zip(&mut self.matrices);
        pairs.map(|((a, b), matrix)| matrix.add(&verdicts[a], &verdicts[b])).collect()
    }
}

/// What one batch adds to the comparison's `run`.
#[derive(Default)]
pub(super) struct Sample {
    /// For each entrant.
    pub microseconds: Vec<f64>,
    /// For each pair.
    pub candidates: Vec<Candidates>,
}

pub(crate) struct Findings<'a> {
    contest: &'a Contest,
    sums: Sums<'a>,
    times: Vec<Ratio>,
    pairs: Vec<(Ratio, Examples)>,
    omissions: Vec<Ratio>,
}

impl<'a> Findings<'a> {
    pub(super) fn new(contest: &'a Contest) -> Self {
        Self {
            contest,
            sums: Sums::new(contest),
            times: vec![Ratio::default(); contest.contenders.len()],
            pairs: contest.pairs().map(|_| Default::default()).collect(),
            omissions: vec![Ratio::default(); contest.omissions()],
        }
    }

    pub(super) fn note(&mut self, batch: &Batch, Sample { microseconds, candidates }: &Sample) {
        let (contest, puzzles) = (self.contest, batch.puzzles().len());
        if puzzles == 0 {
            return;
        }
        self.times.iter_mut().zip(microseconds).for_each(|(ratio, &time)| ratio.add(puzzles as f64, time));
        for (place, ((a, b), (ratio, examples))) in contest.pairs().zip(&mut self.pairs).enumerate() {
            ratio.add(microseconds[a], microseconds[b]);
            self.sums.matrices[place].note_examples(batch, &candidates[place], examples);
        }
        for (ratio, &time) in self.omissions.iter_mut().zip(&microseconds[contest.contenders.len()..]) {
            ratio.add(microseconds[contest.baseline()], time);
        }
    }

    pub(super) fn merge(&mut self, other: &Sums<'a>) {
        let Sums { tallies, matrices, losses } = &mut self.sums;
        for (ours, theirs) in tallies.iter_mut().zip(&other.tallies) {
            *ours = mem::take(ours).merged(theirs);
        }
        matrices.iter_mut().zip(&other.matrices).for_each(|(ours, theirs)| ours.merge(theirs));
        losses.iter_mut().zip(&other.losses).for_each(|(ours, theirs)| ours.merge(theirs));
    }

    pub(crate) fn report(&self, run: Run) -> Comparison {
        let Contest { contenders, ablate } = self.contest;
        let name = |place: usize| contenders[place].name.clone();
        let named_pairs = || self.contest.pairs().map(|(a, b)| (name(a), name(b)));
        let first = &contenders[0].settings.ordering;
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
        let omissions = first.techniques().iter().zip(&self.omissions).map(|(technique, ratio)| AblatedRun {
            technique: technique.name().into(),
            time_ratio: ratio.estimate(),
        });
        Comparison {
            schema_version: SCHEMA_VERSION,
            orderings: (0..contenders.len()).map(|place| self.compared(place, run.clone())).collect(),
            pairs: named_pairs().zip(&self.sums.matrices).map(|((a, b), it)| it.report(&a, &b)).collect(),
            ablation: ablate.then(|| self.sums.losses.iter().map(|loss| loss.report(first)).collect()),
            run: ComparisonRun {
                search: None,
                common: run,
                orderings: self.times.iter().enumerate().map(time).collect(),
                pairs: pair_runs.collect(),
                ablation: ablate.then(|| omissions.collect()),
            },
        }
    }

    fn compared(&self, place: usize, run: Run) -> ComparedOrdering {
        let (contender, mut report) = (&self.contest.contenders[place], self.sums.tallies[place].report(run));
        let sweeps: u64 = report.sweeps.iter().flat_map(|counts| counts.values()).sum();
        let puzzles: u64 = report.sets.iter().map(|set| set.solved + set.stuck).sum();
        // Sweeps are always counted, but the report is to be the one that `classify` gives with these options.
        if !contender.settings.counts {
            report.options.counts = false;
            report.sweeps = None;
            report.histograms.sweeps_per_puzzle = None;
            report.percentiles.sweeps_per_puzzle = None;
        }
        let sweeps_per_puzzle = (puzzles > 0).then(|| sweeps as f64 / puzzles as f64);
        ComparedOrdering { name: contender.name.clone(), sweeps_per_puzzle, report }
    }
}
