//! Each measure against its definition, read literally.

use super::{automorphisms, backdoor, clues};
use crate::solver::grid::{Bands, Cell, Cells, Digit, Position, Puzzle};
use crate::solver::{Backend, Counter, Solutions, solve};

fn solution(puzzle: &Puzzle) -> Puzzle {
    let Solutions::One(solution) = solve(puzzle) else { panic!("{puzzle} is not proper") };
    solution
}

fn with(puzzle: &Puzzle, cell: Cell, value: u8) -> Puzzle {
    let mut cells = *puzzle.cells().unwrap();
    cells[cell.index()] = value;
    Puzzle::from_cells(cells)
}

fn as_marks(puzzle: &Puzzle) -> Puzzle {
    Puzzle::from_pencil_marks(|cell, digit| puzzle.given(cell).is_none_or(|given| given == digit))
}

#[test]
fn a_redundant_clue_leaves_one_solution() {
    let padded = |seed: u64| {
        let puzzle = Puzzle::random_minimal(seed);
        let mut rng = fastrand::Rng::with_seed(seed);
        let grid = solution(&puzzle);
        let cells = Vec::from_iter((0..seed % 4).map(|_| Cell::new(rng.usize(..81))));
        (
            cells.into_iter().fold(puzzle, |it, cell| with(&it, cell, grid.cells().unwrap()[cell.index()])),
            grid,
        )
    };
    let cases = Vec::from_iter((0..40).map(padded));
    let literal = |(puzzle, _): &(Puzzle, Puzzle)| {
        let can_go = |&cell: &Cell| {
            puzzle.given(cell).is_some() && solve(&with(puzzle, cell, 0)) != Solutions::Several
        };
        Cell::all().filter(can_go).count() as u8
    };
    let expected = Vec::from_iter(cases.iter().map(literal));
    assert!(expected.contains(&0) && expected.iter().any(|&count| count > 3));
    let marks = Vec::from_iter(cases.iter().map(|(puzzle, grid)| (as_marks(puzzle), grid.clone())));
    for (cases, backend) in
        [(&cases, Backend::default()), (&marks, Backend::default()), (&cases, "reference".parse().unwrap())]
    {
        let pairs = Vec::from_iter(cases.iter().map(|(puzzle, grid)| (puzzle, grid)));
        assert_eq!(clues::redundant(&mut Counter::new(backend), &pairs).unwrap(), expected);
        assert_eq!(clues::redundant(&mut Counter::new(backend), &pairs[3..4]).unwrap(), expected[3..4]);
    }
}

#[test]
fn a_backdoor_is_the_fewest_cells_that_let_singles_finish() {
    fn opens(position: Position, grid: &Puzzle, size: u32) -> bool {
        let mut bands = Bands::unswept(&position);
        let opens_with = |cell| {
            let mut position = position;
            position.place(cell, grid.given(cell).unwrap());
            opens(position, grid, size - 1)
        };
        bands.settle() && bands.is_full() || size > 0 && position.open.into_iter().any(opens_with)
    }
    let hard =
        include_str!("../../../tests/properties/deep.txt").lines().filter_map(|line| line.parse().ok());
    let mut sizes = Vec::new();
    for puzzle in (0..60).map(Puzzle::random_minimal).chain(hard) {
        let grid = solution(&puzzle);
        let other = puzzle.random_isomorph(5);
        let expected = (0..3).find(|&size| opens(Position::new(&puzzle), &grid, size)).unwrap_or(3);
        assert_eq!(
            [
                backdoor::size(&puzzle, &grid, 3).unwrap(),
                backdoor::size(&other, &solution(&other), 3).unwrap()
            ],
            [expected; 2]
        );
        assert_eq!(backdoor::size(&puzzle, &grid, 1).unwrap(), expected.min(1));
        sizes.push(expected);
    }
    assert!((0..3).all(|size| sizes.contains(&size)), "{sizes:?}");
}

/// Tries all 3,359,232 rearrangements.
fn literal_automorphisms(puzzle: &Puzzle) -> u32 {
    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let lines = |code: usize| -> [usize; 9] {
        std::array::from_fn(|line| {
            3 * ORDERS[code % 6][line / 3] + ORDERS[code / 6usize.pow(1 + line as u32 / 3) % 6][line % 3]
        })
    };
    let cells = puzzle.cells().unwrap();
    let all = Vec::from_iter((0..1296).map(lines));
    let mut count = 0;
    let clues = Vec::from_iter((0..81).filter(|&cell| cells[cell] != 0));
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in all.iter().flat_map(|rows| all.iter().map(move |columns| (rows, columns))) {
            let mut there = [0; 10];
            let mut back = [0; 10];
            count += u32::from(clues.iter().all(|&cell| {
                let from = cells[down * rows[cell / 9] + across * columns[cell % 9]];
                let to = cells[cell];
                let known = [
                    std::mem::replace(&mut there[from as usize], to),
                    std::mem::replace(&mut back[to as usize], from),
                ];
                from != 0 && (known == [0, 0] || known == [to, from])
            }));
        }
    }
    count
}

#[test]
fn automorphisms_are_the_rearrangements_that_a_relabelling_undoes() {
    let grid = |value: fn(usize, usize) -> usize| {
        Puzzle::from_cells(std::array::from_fn(|cell| value(cell / 9, cell % 9) as u8))
    };
    let shifted = grid(|row, column| (3 * row + row / 3 + column) % 9 + 1);
    let turned =
        grid(|row, column| if (row * column + row + column) % 5 == 0 { (row + column) % 9 + 1 } else { 0 });
    let two = grid(|row, column| usize::from(row == 0 && column < 2) * (column + 1));
    for (puzzle, is_trivial) in
        [(Puzzle::random_minimal(1), true), (shifted, false), (turned, false), (two, false)]
    {
        let expected = literal_automorphisms(&puzzle);
        assert_eq!(expected == 1, is_trivial);
        for form in [puzzle.random_isomorph(2), as_marks(&puzzle), puzzle] {
            assert_eq!(automorphisms::count(&form), expected, "{form}");
        }
    }
    assert_eq!(automorphisms::count(&grid(|_, _| 0)), 2 * 6u32.pow(8));
    // Two digits that every cell has, or lacks, together cannot go to two that differ.
    let uneven = Puzzle::from_pencil_marks(|cell, digit| {
        cell.index() < 2 && (digit == Digit::new(0)) == (cell.index() == 0)
    });
    assert_eq!(
        2 * automorphisms::count(&uneven),
        automorphisms::count(&grid(|row, column| usize::from(row == 0 && column < 2)))
    );
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_no_group_that_could_go() {
    let grids = Vec::from_iter((0..40).map(|seed| solution(&Puzzle::random_minimal(seed))));
    let singly = Vec::from_iter(Cell::all().map(|cell| Cells::from_iter([cell])));
    let mut drafts = Vec::from_iter(grids.iter().map(|grid| (grid.clone(), singly.clone())));
    drafts[0].0 = as_marks(&grids[0]);
    let mut counter = Counter::new(Backend::default());
    clues::minimize(&mut counter, &mut drafts).unwrap();
    assert!(drafts.iter().zip(&grids).all(|((puzzle, _), grid)| solution(puzzle) == *grid));
    let pairs = Vec::from_iter(drafts.iter().map(|(puzzle, _)| puzzle).zip(&grids));
    assert_eq!(clues::redundant(&mut counter, &pairs).unwrap(), [0; 40]);
}
