//! Every back end gives the reference's records, wherever a puzzle stands in whatever batch.

use ninefold::{Backend, Classifier, Puzzle, Record, Status};
use rayon::ThreadPoolBuilder;

use crate::samples::{DEEP, EXPERT, MINIMAL, MIXED, Sample, classifier, reference, samples};

const WIDTHS: [usize; 4] = [64, 128, 256, 512];

/// The reference's records of some puzzles, to compare batches drawn from them with.
struct Expected {
    classifier: Classifier,
    puzzles: &'static [Puzzle],
    records: Vec<Record>,
}

impl Expected {
    fn new(classifier: Classifier, puzzles: &'static [Puzzle]) -> Self {
        Self { records: classifier.clone().backend(reference()).classify_all(puzzles), classifier, puzzles }
    }

    /// Checks a batch of the puzzles with these numbers, which wrap around.
    fn check(&self, numbers: impl Iterator<Item = usize>) {
        let numbers: Vec<_> = numbers.map(|number| number % self.puzzles.len()).collect();
        let batch: Vec<Puzzle> = numbers.iter().map(|&number| self.puzzles[number].clone()).collect();
        for backend in Backend::available().into_iter().filter(|&backend| backend != reference()) {
            let classifier = self.classifier.clone().backend(backend);
            let records = classifier.classify_all(&batch);
            assert_eq!(records.len(), batch.len());
            for (slot, (record, &number)) in records.iter().zip(&numbers).enumerate() {
                assert_eq!(record, &self.records[number], "{} in slot {slot}, {classifier:?}", batch[slot]);
            }
        }
    }

    /// Checks all puzzles together, which puts them in lanes, and then each alone, which does not.
    fn check_all(&self) {
        self.check(0..self.puzzles.len());
        (0..self.puzzles.len()).for_each(|number| self.check(number..number + 1));
    }
}

#[test]
fn back_ends_agree_under_any_ordering_and_options() {
    for Sample { ordering, puzzles } in samples() {
        Expected::new(classifier(&ordering), puzzles).check_all();
        Expected::new(classifier(&ordering).counts(false).assume_unique(true), puzzles).check_all();
    }
    Expected::new(classifier("human").essential(true), &MIXED).check_all();
}

#[test]
fn back_ends_agree_on_trials_within_trials() {
    let expected = Expected::new(classifier("trial"), &DEEP);
    assert_eq!(expected.records.len(), 3);
    for record in &expected.records {
        assert_eq!(record.hardest().map(|technique| technique.name()), Some("trial-2"));
    }
    // More than one sweep takes at once.
    expected.check(0..20);
}

/// The reference and `portable` run the plain copies of these searches, and the x86 back ends those for AVX2.
#[test]
fn back_ends_agree_on_ratings_braids_and_backdoors() {
    let with =
        |names: &[&str]| names.iter().fold(classifier("singles"), |it, name| it.with(name.parse().unwrap()));
    let ratings = with(&["er", "ep", "ed", "depth", "b", "backdoor"]);
    Expected::new(ratings.clone(), &MINIMAL[..60]).check(0..60);
    Expected::new(ratings, &EXPERT).check(0..EXPERT.len());
    Expected::new(with(&["er", "bxb"]), &DEEP[..1]).check(0..1);
}

#[test]
fn back_ends_agree_on_steps_hints_and_scores() {
    for (ordering, puzzles) in [("expert", &EXPERT[..8]), ("singles,braid:3,trial-1", &MINIMAL[..8])] {
        for puzzle in puzzles {
            let results = |backend| {
                let classifier = classifier(ordering).backend(backend);
                let steps = (classifier.explain(puzzle), classifier.explain_short(puzzle));
                let hint = classifier.hint(puzzle, None, None);
                format!("{steps:?} {hint:?} {:?}", classifier.score(puzzle, Some(puzzle)))
            };
            let expected = results(reference());
            for backend in Backend::available().into_iter().filter(|&backend| backend != reference()) {
                assert!(results(backend) == expected, "{puzzle} under {ordering} on {backend}");
            }
        }
    }
}

#[test]
fn back_ends_agree_on_batches_around_a_width() {
    let expected = Expected::new(classifier("human"), &MIXED);
    for size in WIDTHS.into_iter().flat_map(|width| width - 1..=width + 1).chain([0, 1, 2, 31, 32]) {
        expected.check(size..2 * size);
    }
}

#[test]
fn back_ends_agree_in_every_lane() {
    let expected = Expected::new(classifier("human"), &MIXED);
    let statuses = [Status::Solved, Status::Stuck, Status::NoSolution, Status::MultipleSolutions];
    let with_most_techniques = |status| {
        let numbers = (0..MIXED.len()).filter(|&number| expected.records[number].status() == status);
        numbers.max_by_key(|&number| expected.records[number].used().map(|used| used.len())).unwrap()
    };
    // Each of four unlike puzzles visits each lane, with the other three as its neighbours.
    let unlike = statuses.map(with_most_techniques);
    for shift in 0..unlike.len() {
        expected.check((0..WIDTHS[3]).map(|lane| unlike[(lane + shift) % unlike.len()]));
    }
}

#[test]
fn records_do_not_depend_on_threads() {
    let expected = Expected::new(classifier("human"), &MIXED);
    for threads in [1, 3] {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| expected.check(0..4500));
    }
}
