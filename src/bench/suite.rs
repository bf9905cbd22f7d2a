//! The puzzles on which an outside solver is checked if no list is given. Each kind catches other bugs.

use std::rc::Rc;

use fastrand::Rng;

use super::list::LoadedList;
use super::work::{EASY, HARD, MINIMAL, puzzles_in};
use crate::classifier::{Classifier, solve_all};
use crate::schema::{Field, Value};
use crate::solver::grid::{Cell, House, HouseKind};
use crate::solver::{Puzzle, Solutions, solve};

const SPARSE: &str = include_str!("../../datasets/bench/sparse-v1.txt");
/// Few enough for a plain backtracker in a slow language.
const SIZE: usize = 54;
/// So that a solver which counts or prints every solution ends soon.
const MOST_SOLUTIONS: u32 = 40;

type Cells = [u8; 81];

/// The seed chooses the puzzles, and how each is written.
pub(super) fn lists(seed: u64) -> Vec<Rc<LoadedList>> {
    let mut rng = Rng::with_seed(seed);
    let mut drawn = |list: &str, count| {
        Vec::from_iter(
            rng.choose_multiple(puzzles_in(list), count).iter().map(|it| it.random_isomorph(rng.u64(..))),
        )
    };
    let ordinary = [drawn(EASY, SIZE), drawn(MINIMAL, 3 * SIZE)].concat();
    let [hard, sparse, sources] = [HARD, SPARSE, MINIMAL].map(|list| drawn(list, SIZE));
    let bytes = |puzzle: &Puzzle| puzzle.to_bytes().expect("the lists hold no pencil marks");
    let solutions = solve_all(&sources);
    let sources = Vec::from_iter(
        sources.iter().zip(&solutions).filter_map(|(it, of)| Some([it, of.only().ok()?].map(bytes))),
    );
    let mut derived = |make: fn(usize, [Cells; 2], &mut Rng) -> Option<Cells>| {
        let all = sources.iter().enumerate().filter_map(|(number, &source)| make(number, source, &mut rng));
        Vec::from_iter(all.map(Puzzle::from_cells))
    };
    let lists = [
        ("ordinary", ordinary),
        ("hard", hard),
        ("sparse", sparse),
        ("full", derived(full)),
        ("clashing", derived(clashing)),
        ("no-solution", derived(without_a_solution)),
        ("multiple-solutions", derived(with_several)),
    ];
    // For what one puzzle leaves behind for the next.
    let mut mixed =
        Vec::from_iter(lists.iter().flat_map(|(_, puzzles)| puzzles.iter().take(SIZE / 6)).cloned());
    rng.shuffle(&mut mixed);
    lists
        .into_iter()
        .chain([("mixed", mixed)])
        .map(|(name, puzzles)| Rc::new(LoadedList::built_in(name, puzzles)))
        .collect()
}

/// Up to three blanks. Some have them in the first or the last cell.
fn full(number: usize, [_, mut grid]: [Cells; 2], rng: &mut Rng) -> Option<Cells> {
    for _ in 0..number % 4 {
        grid[[0, 80, rng.usize(..81)][number / 4 % 3]] = 0;
    }
    Some(grid)
}

/// A digit stands twice in a house, and each house has its turn.
///
/// In every other puzzle that is the only flaw. The rest are full grids that break the rule in one kind of house alone, so
/// that a solver which never compares the givens there fills them at once. A blank remains, or an echo would pass for a
/// solution.
fn clashing(number: usize, [mut puzzle, mut grid]: [Cells; 2], rng: &mut Rng) -> Option<Cells> {
    let house = House::all().nth(number / 2 % 27)?;
    let shared_houses =
        |one: Cell, other: Cell| one.houses().iter().filter(|it| other.houses().contains(it)).count();
    let one = house.members().nth(rng.usize(..9))?;
    if number.is_multiple_of(2) {
        let other = rng.choice(Vec::from_iter(house.members().filter(|&it| shared_houses(one, it) == 1)))?;
        let digit = grid[one.index()];
        other
            .peers()
            .into_iter()
            .filter(|it| grid[it.index()] == digit)
            .for_each(|it| puzzle[it.index()] = 0);
        [one, other].into_iter().for_each(|cell| puzzle[cell.index()] = digit);
        return Some(puzzle);
    }
    let [row, column] = [one.row(), one.column()];
    let beside = |line: usize| line / 3 * 3 + (line + 1) % 3;
    let swaps = match house.kind() {
        HouseKind::Row => vec![[one, Cell::at(beside(row), column)]],
        HouseKind::Column => vec![[one, Cell::at(row, beside(column))]],
        HouseKind::Box => {
            (0..9).map(|column| [row, (row + 3) % 9].map(|row| Cell::at(row, column))).collect()
        }
    };
    swaps.iter().for_each(|[one, other]| grid.swap(one.index(), other.index()));
    grid[Cell::at((row + 6) % 9, (column + 3) % 9).index()] = 0;
    Some(grid).filter(|&grid| Puzzle::from_cells(grid).clash().is_some())
}

/// One more clue, which is false but clashes with none.
fn without_a_solution(_: usize, [mut puzzle, solution]: [Cells; 2], rng: &mut Rng) -> Option<Cells> {
    let blanks = Cell::all().filter(|cell| puzzle[cell.index()] == 0);
    let is_free = |&(cell, digit): &(Cell, u8)| {
        digit != solution[cell.index()] && cell.peers().into_iter().all(|it| puzzle[it.index()] != digit)
    };
    let (cell, digit) = rng.choice(Vec::from_iter(
        blanks.flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).filter(is_free),
    ))?;
    puzzle[cell.index()] = digit;
    Some(puzzle)
}

/// A clue less, and then as many cells filled in as bring the solutions down to a few. Every other one goes on until it
/// has just two.
fn with_several(number: usize, [mut puzzle, solution]: [Cells; 2], rng: &mut Rng) -> Option<Cells> {
    let field = Field::named("solutions");
    let counter =
        Classifier::new("singles".parse().ok()?).with(field.clone()).limit(field, MOST_SOLUTIONS + 1).ok()?;
    let most = if number.is_multiple_of(2) { MOST_SOLUTIONS } else { 2 };
    let has_few = |cells| matches!(counter.classify(&Puzzle::from_cells(cells)).get("solutions"), Some(Value::Integer(count)) if count <= most.into());
    let mut order = Vec::from_iter(0..81);
    rng.shuffle(&mut order);
    puzzle[*order.iter().find(|&&cell| puzzle[cell] != 0)?] = 0;
    for cell in order {
        let mut fuller = puzzle;
        fuller[cell] = solution[cell];
        if !has_few(puzzle) && solve(&Puzzle::from_cells(fuller)) == Solutions::Several {
            puzzle = fuller;
        }
    }
    has_few(puzzle).then_some(puzzle)
}

#[test]
fn each_list_is_what_its_name_says() {
    for list in (1..4).flat_map(lists).filter(|list| list.id.name != "mixed") {
        let name = list.id.name.as_str();
        assert!(list.len() >= 20, "{name}");
        for (puzzle, solutions) in list.puzzles.iter().zip(solve_all(&list.puzzles)) {
            let wanted = match name {
                "clashing" | "no-solution" => Some("no-solution"),
                "multiple-solutions" => Some(name),
                _ => None,
            };
            assert_eq!(solutions.only().err().map(|status| status.name()), wanted, "{puzzle}");
            assert_eq!(puzzle.clash().is_some(), name == "clashing", "{puzzle}");
        }
    }
}
