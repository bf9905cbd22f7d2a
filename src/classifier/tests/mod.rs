//! What every way into the solver must heed: the thread's time limit, and the choice of back end.

mod plain_copies;
mod time_limits;

use std::sync::LazyLock;

use super::Classifier;
use crate::solver::{Backend, Puzzle, Solutions, Status, solve};

/// Puzzles with one solution that `human` does not solve. They are enough to be run in lanes.
static HARD: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let human = Classifier::default();
    let is_stuck = |puzzle: &Puzzle| human.classify(puzzle).status() == Status::Stuck;
    (0..).map(Puzzle::random_minimal).filter(is_stuck).take(33).collect()
});

/// Pencil marks that need `trial-2`.
fn deep() -> Puzzle {
    include_str!("../../../tests/properties/deep.txt").lines().find_map(|line| line.parse().ok()).unwrap()
}

fn classifier(ordering: &str) -> Classifier {
    Classifier::new(ordering.parse().unwrap())
}

fn reference() -> Backend {
    "reference".parse().unwrap()
}

fn solution(puzzle: &Puzzle) -> Puzzle {
    let Solutions::One(solution) = solve(puzzle) else { panic!("{puzzle} is not proper") };
    solution
}
