//! The canonical form, against its definition.

use std::array;

use fastrand::Rng;
use ninefold::{Puzzle, Solutions};

fn givens(mut value: impl FnMut(usize, usize) -> usize) -> Puzzle {
    (0..81).map(|cell| value(cell / 9, cell % 9).to_string()).collect::<String>().parse().unwrap()
}

fn marks(mut is_marked: impl FnMut(usize, u8) -> bool) -> Puzzle {
    let symbol = |at: usize| Some(b'1' + (at % 9) as u8).filter(|&digit| is_marked(at / 9, digit));
    (0..729).map(symbol).map(|it| it.map_or('.', char::from)).collect::<String>().parse().unwrap()
}

fn solution(seed: u64) -> Puzzle {
    let Solutions::One(solution) = ninefold::solve(&Puzzle::random_minimal(seed)) else { panic!("{seed}") };
    solution
}

/// Grids in which very many arrangements tie.
fn regular_grids() -> Vec<Puzzle> {
    let patterns: [fn(usize, usize) -> usize; 10] = [
        |_, _| 0,
        |_, _| 1,
        |row, column| usize::from(row + column == 0),
        |row, column| usize::from(row == column) * (row + 1),
        |_, column| column + 1,
        |row, column| if row == 8 { column + 1 } else { row + 1 },
        |row, column| row / 3 * 3 + column / 3 + 1,
        |row, column| row % 3 * 3 + column % 3 + 1,
        |row, column| (row + column) % 9 + 1,
        |row, column| (row * 3 + row / 3 + column) % 9 + 1,
    ];
    patterns.map(givens).into()
}

/// From nearly empty to full, with few digits or many. Most of them clash.
fn noise(rng: &mut Rng) -> Puzzle {
    let (filled, digits) = (rng.u32(1..=9).pow(2), rng.u32(1..=9));
    givens(|_, _| if rng.u32(..81) < filled { rng.u32(1..=digits) as usize } else { 0 })
}

fn part_of(grid: &Puzzle, rng: &mut Rng) -> Puzzle {
    let kept = rng.u32(1..=9).pow(2);
    grid.to_string().replace(|_| rng.u32(..81) >= kept, ".").parse().unwrap()
}

/// Visits all 2 × 6^8 arrangements, as the offsets that each row and each column adds to a cell's index.
fn for_each_arrangement(mut visit: impl FnMut(&[usize; 9], &[usize; 9])) {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |code: usize| {
        let three = |place: usize| threes[code / 6usize.pow(place as u32) % 6];
        array::from_fn(|line| 3 * three(3)[line / 3] + three(line / 3)[line % 3])
    };
    let orders: Vec<[usize; 9]> = (0..1296).map(order).collect();
    for rows in orders.iter().map(|order| order.map(|line| 9 * line)) {
        for columns in &orders {
            visit(&rows, columns);
            visit(columns, &rows);
        }
    }
}

/// The smallest labelling of an arrangement numbers the digits as they appear.
fn smallest_givens(puzzle: &Puzzle) -> String {
    let cells = puzzle.to_string().into_bytes();
    let mut best = [u8::MAX; 81];
    for_each_arrangement(|rows, columns| {
        let (mut labels, mut last, mut smaller) = ([0; 64], b'0', false);
        labels[usize::from(b'.')] = b'.';
        for (cell, best) in best.iter_mut().enumerate() {
            let label = &mut labels[usize::from(cells[rows[cell / 9] + columns[cell % 9]])];
            if *label == 0 {
                last += 1;
                *label = last;
            }
            smaller |= *label < *best;
            if !smaller && *label > *best {
                return;
            }
            *best = *label;
        }
    });
    String::from_utf8(best.into()).unwrap()
}

/// For marks of two digits, which take the last two labels in either order.
fn smallest_marks(cells: &[u8; 81]) -> Puzzle {
    let mut best = [u8::MAX; 81];
    for_each_arrangement(|rows, columns| {
        for labels in [[0, 1, 2, 3], [0, 2, 1, 3]] {
            let at = |cell: usize| labels[usize::from(cells[rows[cell / 9] + columns[cell % 9]])];
            if (0..81).find(|&cell| at(cell) != best[cell]).is_some_and(|cell| at(cell) < best[cell]) {
                best = array::from_fn(at);
            }
        }
    });
    marks(|cell, digit| digit >= b'8' && best[cell] >> (b'9' - digit) & 1 != 0)
}

fn check_isomorphs(puzzle: &Puzzle, rng: &mut Rng) {
    let canonical = puzzle.canonical();
    assert_eq!(canonical.canonical(), canonical, "{puzzle}");
    assert_eq!(canonical.clues(), puzzle.clues(), "{puzzle}");
    for _ in 0..2 {
        let twin = puzzle.random_isomorph(rng.u64(..));
        assert_eq!(twin.canonical(), canonical, "{twin}");
        assert!(canonical.to_string() <= twin.to_string(), "{twin}");
    }
}

#[test]
fn isomorphs_of_givens_share_a_form_that_is_its_own() {
    let rng = &mut Rng::with_seed(1);
    let mut puzzles = regular_grids();
    for seed in 0..200 {
        let (solution, regular) = (solution(seed), part_of(&puzzles[seed as usize % 10], rng));
        puzzles.extend([
            Puzzle::random_minimal(seed),
            part_of(&solution, rng),
            solution,
            regular,
            noise(rng),
        ]);
    }
    puzzles.iter().for_each(|puzzle| check_isomorphs(puzzle, rng));
}

#[test]
fn isomorphs_of_pencil_marks_share_a_form_that_is_its_own() {
    let rng = &mut Rng::with_seed(2);
    for grid in regular_grids().iter().chain([&Puzzle::random_minimal(1)]) {
        let cells = grid.to_string().into_bytes();
        check_isomorphs(&marks(|cell, digit| [b'.', digit].contains(&cells[cell])), rng);
    }
    for share in [1, 10, 50, 95] {
        let puzzle = marks(|_, _| rng.u32(..100) < share);
        check_isomorphs(&puzzle, rng);
        let tallies = |puzzle: &Puzzle| {
            let mut tallies: Vec<_> =
                ('1'..='9').map(|digit| puzzle.to_string().matches(digit).count()).collect();
            tallies.sort_unstable();
            tallies
        };
        assert_eq!(tallies(&puzzle.canonical()), tallies(&puzzle));
    }
}

#[test]
fn no_isomorph_of_givens_is_smaller() {
    let rng = &mut Rng::with_seed(3);
    let mut puzzles = regular_grids().split_off(7);
    for seed in 0..3 {
        puzzles.extend([
            Puzzle::random_minimal(seed),
            part_of(&solution(seed), rng),
            solution(seed),
            noise(rng),
        ]);
    }
    for puzzle in puzzles {
        assert_eq!(puzzle.canonical().to_string(), smallest_givens(&puzzle), "{puzzle}");
    }
}

#[test]
fn no_isomorph_of_pencil_marks_is_smaller() {
    let mut rng = Rng::with_seed(4);
    for fewest in [0, 1] {
        let cells = array::from_fn(|_| rng.u8(fewest..4));
        let puzzle = marks(|cell, digit| digit <= b'2' && cells[cell] >> (digit - b'1') & 1 != 0);
        assert_eq!(puzzle.canonical(), smallest_marks(&cells), "{puzzle}");
    }
}
