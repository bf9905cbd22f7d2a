//! The parts of the lane engine, each against the finders or the reference.

mod kernels;
mod plan;
mod short_cuts;
mod trials;

use std::sync::LazyLock;

use super::runner::Runner;
use super::{Outcomes, Settings, reference};
use crate::solver::catalogue::{Ordering, Technique};
use crate::solver::grid::{Position, Puzzle};
use crate::solver::simd::{Backend, WithVector};
use crate::solver::technique::{Findings, View};

/// Some for each technique of the presets below `expert`.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let lines = include_str!("../../../../datasets/techniques.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| line[..81].parse().unwrap()).collect()
});

fn ordering(text: &str) -> Ordering {
    text.parse().unwrap()
}

fn settings(text: &str) -> Settings {
    Settings { ordering: ordering(text), ..Settings::default() }
}

/// A position of a run, and how many techniques from the head of the ordering do not fire on it.
#[derive(Clone, Copy)]
struct Moment {
    position: Position,
    failed: usize,
}

/// The reference's run of each of the [`PUZZLES`].
fn runs(ordering: &Ordering) -> Vec<Vec<Moment>> {
    let run = |puzzle| {
        let mut position = Position::new(puzzle);
        let mut moments = Vec::new();
        let note = |failed, &position: &Position, _: &Findings| moments.push(Moment { position, failed });
        if reference::run(ordering.techniques(), &mut position, Findings::new, note).unwrap()
            == reference::End::Stalled
        {
            moments.push(Moment { position, failed: ordering.techniques().len() });
        }
        moments
    };
    PUZZLES.iter().map(run).collect()
}

/// The position after one sweep by the reference.
fn swept(technique: &Technique, position: &Position) -> Position {
    let mut findings = Findings::new();
    let mut after = *position;
    reference::sweep(technique, &View::new(position), &mut findings).unwrap();
    findings.apply_to(&mut after);
    after
}

fn in_lanes_of_every_width(check: impl WithVector<Output = ()> + Copy) {
    let checked = Backend::available().into_iter().filter_map(|backend| backend.dispatch(check));
    assert_ne!(checked.count(), 0);
}

fn assert_runs_as_the_reference(settings: &Settings, puzzles: &[Puzzle]) {
    let run = |backend| {
        let mut outcomes = Outcomes::default();
        Runner::new(&Settings { backend, ..settings.clone() }).run(puzzles, &mut outcomes).unwrap();
        let told = |slot| {
            let outcome = outcomes.get(slot);
            (outcome.status, outcome.status.has_run().then(|| (outcome, outcomes.sweeps(slot).to_vec())))
        };
        Vec::from_iter((0..puzzles.len()).map(told))
    };
    let expected = run("reference".parse().unwrap());
    for backend in Backend::available() {
        for ((found, expected), puzzle) in run(backend).iter().zip(&expected).zip(puzzles) {
            assert_eq!(found, expected, "{puzzle} under {} on {backend}", settings.ordering);
        }
    }
}
