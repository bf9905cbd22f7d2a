//! Braids and the ratings against their definitions, read literally.

use std::collections::HashSet;

use rayon::prelude::*;

use super::*;
use crate::solver::catalogue::Technique;
use crate::solver::grid::{Cell, Cells, Digit, House};
use crate::solver::technique::{Findings, View, candidates_of};
use crate::solver::{Solutions, solve};
use crate::{Classifier, Value};

type Candidate = (Cell, Digit);

/// Generated puzzles of depth 2, as pencil marks.
fn deep() -> Vec<Puzzle> {
    include_str!("../../../tests/properties/deep.txt").lines().filter_map(|line| line.parse().ok()).collect()
}

fn candidates(position: &Position) -> Vec<Candidate> {
    candidates_of(position.boards.map(|board| board & position.open)).collect()
}

fn singles(position: &Position) -> Vec<Candidate> {
    let is_single = |&(cell, digit): &Candidate| {
        let is_alone_in = |house: House| position.spots(digit) & house.cells() == cell.alone();
        position.digits(cell).len() == 1 || cell.houses().into_iter().any(is_alone_in)
    };
    candidates(position).into_iter().filter(is_single).collect()
}

fn with(mut position: Position, (cell, digit): Candidate) -> Position {
    position.place(cell, digit);
    position
}

/// Tries every sequence of singles.
fn has_braid(position: &Position, target: Candidate, length: usize) -> bool {
    let mut reached = HashSet::from([with(*position, target)]);
    for _ in 1..length {
        if !reached.iter().any(Position::has_contradiction) {
            reached = reached
                .iter()
                .flat_map(|&it| singles(&it).into_iter().map(move |single| with(it, single)))
                .collect();
        }
    }
    length > 0 && reached.iter().any(Position::has_contradiction)
}

/// Runs singles, and the removal of all that is refuted, to their end.
fn run(mut position: Position, is_refuted: &dyn Fn(&Position, Candidate) -> bool) -> Position {
    while !position.has_contradiction() {
        if let Some(&single) = singles(&position).first() {
            position = with(position, single);
            continue;
        }
        let before = position;
        let refuted = candidates(&before).into_iter().filter(|&candidate| is_refuted(&before, candidate));
        refuted.for_each(|(cell, digit)| position.remove(digit, cell.alone()));
        if position == before {
            break;
        }
    }
    position
}

fn end(position: Position, trials: usize, length: usize) -> Position {
    run(position, &|position, candidate| match trials {
        0 => has_braid(position, candidate, length),
        _ => end(with(*position, candidate), trials - 1, length).has_contradiction(),
    })
}

fn fields(puzzle: &Puzzle) -> [Option<u64>; 4] {
    let names = ["depth", "b", "bxb", "bxbb"];
    let classifier = names.iter().fold(Classifier::default(), |it, name| it.with(name.parse().unwrap()));
    let record = classifier.classify(puzzle);
    names.map(|name| if let Some(Value::Integer(value)) = record.get(name) { Some(value) } else { None })
}

#[test]
fn a_sweep_of_braids_removes_what_some_sequence_of_singles_refutes() {
    let stalled = (0..40).map(|seed| end(Position::new(&Puzzle::random_minimal(seed)), 0, 0));
    let stalled = Vec::from_iter(stalled.filter(|position| !position.open.is_empty()).take(6));
    let removed = |(length, position): (usize, &Position)| {
        let (technique, mut findings): (Technique, _) =
            (format!("braid:{length}").parse().unwrap(), Findings::explaining());
        technique.find(&View::new(position), &mut findings).unwrap();
        let expected = candidates(position).into_iter().filter(|&target| has_braid(position, target, length));
        assert_eq!(Vec::from_iter(candidates_of(findings.removals)), Vec::from_iter(expected));
        for deduction in findings.deductions() {
            let (empty, placed) = deduction.pattern.parts.split_last().unwrap();
            let mut replayed = *position;
            for (number, part) in placed.iter().enumerate() {
                let candidate = (part.cells.first().unwrap(), part.digits.first().unwrap());
                assert!(number == 0 || singles(&replayed).contains(&candidate));
                replayed = with(replayed, candidate);
            }
            assert!(empty.digits.into_iter().all(|digit| !replayed.boards[digit.index()].meets(empty.cells)));
            let target = candidates_of(deduction.removals).next().unwrap();
            assert!(replayed.has_contradiction() && !has_braid(position, target, placed.len() - 1));
        }
        findings.deductions().len()
    };
    assert!((1..=6).zip(&stalled).par_bridge().map(removed).sum::<usize>() > 50);
}

#[test]
fn b_is_the_least_length_that_solves_and_isomorphs_share_it() {
    let b = |seed| {
        let puzzle = Puzzle::random_minimal(seed);
        let start = Position::new(&puzzle);
        let mut position = Position::new(&puzzle);
        let solves = |&length: &usize| {
            position = end(position, 0, length);
            position.open.is_empty()
        };
        let b = (0..).find(solves).unwrap() as u64;
        let depth = u64::from(!end(start, 0, 0).open.is_empty());
        assert_eq!(fields(&puzzle), [depth, b, 0, 0].map(Some), "{puzzle}");
        assert_eq!(fields(&puzzle.random_isomorph(seed)), fields(&puzzle));
        b
    };
    assert!((0..24).into_par_iter().map(b).collect::<HashSet<_>>().len() >= 4);
}

#[test]
fn bxb_is_the_least_length_that_solves_inside_trials() {
    let puzzle = &deep()[0];
    let [Some(2), None, Some(bxb), Some(0)] = fields(puzzle) else { panic!("{:?}", fields(puzzle)) };
    let short = end(Position::new(puzzle), 1, bxb as usize - 1);
    assert!(!short.open.is_empty() && end(short, 1, bxb as usize).open.is_empty());
    assert_eq!(fields(&puzzle.random_isomorph(1)), fields(puzzle));
}

#[test]
fn limits_cut_only_the_lengths_beyond_them() {
    for (puzzle, trials) in
        (0..60).map(|seed| (Puzzle::random_minimal(seed), 0)).chain(deep().into_iter().map(|it| (it, 1)))
    {
        let Solutions::One(solution) = solve(&puzzle) else { panic!() };
        let length = least_length(&puzzle, &solution, trials, u32::MAX).unwrap();
        assert!(
            (1..6).all(|limit| least_length(&puzzle, &solution, trials, limit).unwrap() == length.min(limit))
        );
    }
}

#[test]
fn a_tridagon_is_twelve_cells_that_three_digits_cannot_fill() {
    fn can_fill(cells: &[Cell], digits: &mut Vec<u8>) -> bool {
        let Some(&cell) = cells.get(digits.len()) else { return true };
        (0..3).any(|digit| {
            let fits = cells.iter().zip(&*digits).all(|(other, &its)| its != digit || !other.sees(cell));
            digits.push(digit);
            (fits && can_fill(cells, digits), digits.pop()).0
        })
    }
    let mut rng = fastrand::Rng::with_seed(3);
    let mut found = 0;
    for _ in 0..300 {
        let outside = rng.usize(..9);
        let mut cells = Vec::new();
        for block in (0..9).filter(|block| block / 3 != outside / 3 && block % 3 != outside % 3) {
            let mut columns = [0, 1, 2];
            rng.shuffle(&mut columns);
            cells.extend((0..3).map(|row| House::block(block).cell(3 * row + columns[row])));
        }
        let mut position = Position::BLANK;
        position.boards =
            std::array::from_fn(
                |digit| if digit % 3 == 1 { cells.iter().copied().collect() } else { Cells::NONE },
            );
        assert_eq!(tridagon::is_in(&position), !can_fill(&cells, &mut Vec::new()), "{cells:?}");
        found += usize::from(tridagon::is_in(&position));
        position.remove(Digit::new(4), cells[rng.usize(..12)].alone());
        assert!(!tridagon::is_in(&position));
    }
    assert!((100..200).contains(&found));
}
