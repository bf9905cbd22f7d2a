//! Traces tell what `explain` does, on every back end.

use std::ops::ControlFlow;

use ninefold::input::List;
use ninefold::jobs::{Pipeline, Traces};
use ninefold::{Classifier, Puzzle, Status, Trace};

use crate::samples::{DEEP, EXPERT, MIXED, classifier, reference};

fn traces(classifier: Option<Classifier>, puzzles: &[Puzzle]) -> Vec<Trace> {
    let mut all = Vec::new();
    let gather = |traces: &[Option<Trace>], _| {
        all.extend(traces.iter().map(|it| it.clone().unwrap()));
        Ok(ControlFlow::Continue(()))
    };
    Traces::new(classifier).run(&Pipeline::new(None).unwrap(), List::from_puzzles(puzzles), gather).unwrap();
    all
}

#[test]
fn a_trace_has_the_placements_of_the_explanation_with_the_hardest_step_since_the_last() {
    for (ordering, puzzles) in [
        ("human", &MIXED[..]),
        ("pointing,hidden-single,x-wing,naked-single", &MIXED[..80]),
        ("expert", &EXPERT[..20]),
        ("trial", &DEEP[..1]),
    ] {
        let classifier = classifier(ordering);
        let found = traces(Some(classifier.clone()), puzzles);
        assert!(found == traces(Some(classifier.clone().backend(reference())), puzzles), "{ordering}");
        for (puzzle, trace) in puzzles.iter().zip(found) {
            let record = classifier.classify(puzzle);
            let held = trace.candidates().as_flattened().iter().filter(|&&is_so| is_so).count();
            let Some((open, candidates)) = record.open().zip(record.candidates()) else {
                assert_eq!(held == 0, record.status() == Status::NoSolution);
                continue;
            };
            assert_eq!(held, usize::from(81 - open) + usize::from(candidates));
            let (explanation, mut expected, mut hardest) = (classifier.explain(puzzle), Vec::new(), 0);
            let steps = Vec::from_iter(explanation.steps());
            for sweep in steps.chunk_by(|a, b| a.sweep == b.sweep) {
                let place = classifier
                    .ordering()
                    .techniques()
                    .iter()
                    .position(|it| *it == sweep[0].technique)
                    .unwrap() as u8;
                let mut placed =
                    Vec::from_iter(sweep.iter().flat_map(|step| &step.places).map(|it| (it.cell, it.digit)));
                placed.sort();
                placed.dedup();
                hardest = hardest.max(place);
                placed.into_iter().for_each(|(cell, digit)| {
                    expected.push((cell, digit, place.max(std::mem::take(&mut hardest))))
                });
            }
            let placements = trace.placements().iter().map(|it| (it.cell, it.digit, it.technique));
            assert_eq!(Vec::from_iter(placements), expected, "{puzzle} under {ordering}");
        }
    }
}

#[test]
fn without_an_ordering_only_the_givens_strike_candidates() {
    let puzzle: Puzzle = format!("5{}", ".".repeat(80)).parse().unwrap();
    let trace = traces(None, &[puzzle]).remove(0);
    let held = trace.candidates().as_flattened().iter().filter(|&&is_so| is_so).count();
    assert_eq!((trace.placements().len(), held), (0, 729 - 8 - 20));
}
