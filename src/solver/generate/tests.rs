use std::array;

use super::*;
use crate::solver::grid::{Cell, Cells};
use crate::solver::{Backend, Counter, Puzzle, Solutions, Symmetry};

#[test]
fn puzzles_have_one_solution_and_their_symmetry() {
    let mut counter = Counter::new(Backend::default());
    for &(name, symmetry) in Symmetry::NAMED {
        for make in [minimal_puzzles, random_add_puzzles] {
            let puzzles = make(&mut counter, symmetry, 3, 0..30, &|| false).unwrap();
            assert!(
                counter.solve(&puzzles).unwrap().iter().all(|it| matches!(it, Solutions::One(_))),
                "{name}"
            );
            assert!(
                puzzles.iter().all(|it| symmetry.holds_for(it) && symmetry.allows_count(it.clues())),
                "{name}"
            );
            assert!(puzzles.iter().any(|it| !Symmetry::Full.holds_for(it)) || symmetry == Symmetry::Full);
        }
        assert_eq!(symmetry.name(), name);
    }
}

#[test]
fn no_orbit_can_leave_a_minimal_puzzle() {
    let mut counter = Counter::new(Backend::default());
    for &(_, symmetry) in Symmetry::NAMED {
        let orbits = symmetry.orbits().shuffled(&mut Rng::with_seed(1));
        for puzzle in minimal_puzzles(&mut counter, symmetry, 3, 0..10, &|| false).unwrap() {
            let cells = *puzzle.cells().unwrap();
            let without = |orbit: &Cells| {
                Puzzle::from_cells(array::from_fn(|at| cells[at] * u8::from(!orbit.contains(Cell::new(at)))))
            };
            let smaller: Vec<_> = orbits.iter().map(without).filter(|smaller| *smaller != puzzle).collect();
            assert!(
                !smaller.is_empty()
                    && counter.solve(&smaller).unwrap().iter().all(|it| *it == Solutions::Several)
            );
        }
    }
}

#[test]
fn a_puzzle_depends_on_its_seed_and_number_alone() {
    for make in [minimal_puzzles, random_add_puzzles] {
        let made = |backend, seed, numbers| {
            make(&mut Counter::new(backend), Symmetry::Mirror, seed, numbers, &|| false).unwrap()
        };
        let all = made(Backend::default(), 5, 0..12);
        for backend in Backend::available() {
            assert_eq!(made(backend, 5, 7..10), all[7..10], "{backend}");
        }
        assert!(!all.contains(&made(Backend::default(), 6, 0..1)[0]));
    }
}

#[test]
fn a_batch_is_dropped_at_the_first_step_that_is_late() {
    for make in [minimal_puzzles, random_add_puzzles] {
        let steps = std::cell::Cell::new(0);
        let is_late = || steps.replace(steps.get() + 1) == 2;
        assert!(
            make(&mut Counter::new(Backend::default()), Symmetry::None, 1, 0..5, &is_late)
                .unwrap()
                .is_empty()
        );
        assert_eq!(steps.get(), 3);
    }
}
