//! Neighbours, all solutions and all minimal puzzles, against plain enumerations.

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use ninefold::input::List;
use ninefold::jobs::{Enumerate, Every, Explore, Pipeline};
use ninefold::{Backend, Cell, Classifier, Puzzle, Solutions, solve, solve_all};

use crate::samples::{MINIMAL, solution};

type Givens = [u8; 81];

fn puzzle(givens: &Givens) -> Puzzle {
    Puzzle::from_bytes(givens).unwrap()
}

fn set(mut givens: Givens, cell: usize, value: u8) -> Givens {
    givens[cell] = value;
    givens
}

fn proper(grids: impl IntoIterator<Item = Puzzle>) -> Vec<Puzzle> {
    let grids = Vec::from_iter(grids);
    let solved = solve_all(&grids).into_iter().zip(grids);
    solved.filter(|(solutions, _)| matches!(solutions, Solutions::One(_))).map(|(_, grid)| grid).collect()
}

/// A minimal puzzle with so many more clues, or fewer.
fn varied(number: usize, change: i32) -> Givens {
    let (mut givens, full) =
        (MINIMAL[number].to_bytes().unwrap(), solution(&MINIMAL[number]).to_bytes().unwrap());
    let cells = (0..81).filter(|&cell| (givens[cell] == 0) == (change > 0));
    for cell in Rng::with_seed(number as u64).choose_multiple(cells, change.unsigned_abs() as usize) {
        givens[cell] = if change > 0 { full[cell] } else { 0 };
    }
    givens
}

/// Every way to drop and add, one clue at a time.
fn plain_neighbours(start: Givens, (drop, add, same_pattern): (u8, u8, bool)) -> Vec<Puzzle> {
    let mut grids = HashSet::from([start]);
    for _ in 0..drop {
        grids = grids
            .iter()
            .flat_map(|&it| (0..81).filter(move |&at| it[at] > 0).map(move |at| set(it, at, 0)))
            .collect();
    }
    for _ in 0..add {
        let blanks =
            |grid: Givens| (0..81).filter(move |&at| grid[at] == 0 && (!same_pattern || start[at] > 0));
        grids = grids
            .iter()
            .flat_map(|&it| blanks(it).flat_map(move |at| (1..=9).map(move |to| set(it, at, to))))
            .collect();
    }
    proper(grids.iter().map(puzzle))
}

fn explored(
    grids: &[Puzzle],
    (drop, add, same_pattern): (u8, u8, bool),
    (backend, threads): (Backend, usize),
) -> Vec<Puzzle> {
    let mut job = Explore::default();
    (job.drop, job.add, job.same_pattern) = (Some(drop), Some(add), same_pattern);
    job.classifier = Classifier::default().backend(backend);
    job.collect(&Pipeline::new(Some(threads)).unwrap(), List::from_puzzles(grids)).unwrap()
}

#[test]
fn explore_gives_each_new_class_of_a_plain_enumeration_once() {
    let clash = set(varied(4, 0), (0..81).find(|&at| varied(4, 0)[at] == 0).unwrap(), 5);
    let mixed = [varied(0, 0), varied(1, 0), varied(2, 2), varied(3, -1), clash];
    let sparse =
        include_str!("../../datasets/bench/sparse-v1.txt").lines().rfind(|line| line.len() == 81).unwrap();
    let sparse = sparse.parse::<Puzzle>().unwrap().to_bytes().unwrap();
    for (exchange, starts) in [
        ((1, 1, false), &[&mixed[..], &[sparse]].concat()[..]),
        ((0, 1, false), &mixed),
        ((1, 0, false), &mixed),
        ((2, 0, false), &mixed),
        ((1, 1, true), &mixed),
        ((2, 2, true), &mixed[..1]),
        ((0, 2, false), &[varied(5, -2)]),
        ((2, 1, false), &[varied(6, 1)]),
    ] {
        let grids = Vec::from_iter(starts.iter().map(puzzle));
        let plain = starts.iter().flat_map(|&start| plain_neighbours(start, exchange));
        let mut expected = HashSet::<_>::from_iter(plain.map(|it| it.canonical()));
        expected.retain(|class| grids.iter().all(|grid| grid.canonical() != *class));
        let found = explored(&grids, exchange, (Backend::default(), 2));
        assert!(!found.is_empty() && found.len() == expected.len(), "{exchange:?}");
        assert!(found.iter().map(Puzzle::canonical).collect::<HashSet<_>>() == expected, "{exchange:?}");
    }
}

#[test]
fn neighbours_are_the_same_on_every_back_end_and_for_pencil_marks() {
    let found = explored(&MINIMAL[..3], (1, 1, false), (Backend::default(), 1));
    for backend in Backend::available() {
        assert_eq!(explored(&MINIMAL[..3], (1, 1, false), (backend, 3)), found, "{backend:?}");
    }
    let as_marks = |it: &Puzzle| {
        Puzzle::from_pencil_marks(|cell, digit| it.given(cell).is_none_or(|given| given == digit))
    };
    let [of_givens, of_marks] = [MINIMAL[0].clone(), as_marks(&MINIMAL[0])]
        .map(|it| explored(&[it], (1, 1, true), (Backend::default(), 1)));
    assert!(!of_marks.is_empty() && of_givens.iter().map(as_marks).eq(of_marks));
}

fn listed(every: Every, grid: Puzzle) -> Vec<Puzzle> {
    let mut all = Vec::new();
    let job = Enumerate::new(every);
    job.run(&Pipeline::new(Some(1)).unwrap(), List::from_puzzles(&[grid]), |lines, _| {
        all.extend(lines.iter().map(|listed| listed.grid.clone().unwrap()));
        Ok(ControlFlow::Continue(()))
    })
    .unwrap();
    all
}

#[test]
fn every_minimal_puzzle_is_listed_once() {
    let mut most = 0;
    for number in 0..8 {
        let start = puzzle(&varied(number, 5));
        let mut expected = HashSet::new();
        let mut level = HashSet::from([start.clone()]);
        while !level.is_empty() {
            let mut next = HashSet::new();
            for grid in level {
                let fewer = plain_neighbours(grid.to_bytes().unwrap(), (1, 0, false));
                expected.extend(fewer.is_empty().then_some(grid));
                next.extend(fewer);
            }
            level = next;
        }
        let found = listed(Every::MinimalPuzzle, start);
        most = most.max(found.len());
        assert!(found.len() == expected.len() && HashSet::from_iter(found) == expected, "{number}");
    }
    assert!(most > 20);
}

#[test]
fn every_solution_is_listed_once_however_many_there_are() {
    let counter = Classifier::default()
        .with("solutions".parse().unwrap())
        .limit("solutions".parse().unwrap(), 1 << 20)
        .unwrap();
    let mut lengths = Vec::new();
    for (number, change) in [(0, 0), (1, -1), (2, -2), (3, -4)] {
        let grid = puzzle(&varied(number, change));
        let found = listed(Every::Solution { limit: u64::MAX }, grid.clone());
        let keeps_clues =
            |full: &Puzzle| Cell::all().all(|at| grid.given(at).is_none_or(|it| full.given(at) == Some(it)));
        assert!(found.iter().all(|full| solve(full) == Solutions::One(full.clone()) && keeps_clues(full)));
        assert_eq!(HashSet::<_>::from_iter(&found).len(), found.len());
        assert_eq!(
            counter.classify(&grid).get("solutions"),
            Some(ninefold::Value::Integer(found.len() as u64))
        );
        lengths.push(found.len());
    }
    assert!(lengths[3] > 2048, "one list must come in pieces: {lengths:?}");
}
