//! What the kernels skip could not have fired.

use super::*;
use crate::solver::grid::{Cell, Cells, Digit, House};
use crate::solver::lanes::{Lanes, Packed, Slot};
use crate::solver::simd::Vector;

/// The positions at which `human` gets as far as `technique`.
fn reaching(technique: &str) -> Vec<Position> {
    let human = ordering("human");
    let place = human.techniques().iter().position(|it| it.name() == technique).unwrap();
    runs(&human).into_iter().flatten().filter(|it| it.failed >= place).map(|it| it.position).collect()
}

fn packed(positions: &[Position]) -> Vec<Packed<Slot>> {
    (0..).zip(positions).map(|(lane, position)| Packed::new(position, Slot(lane))).collect()
}

/// All spots that go with one in each row from `row` on, no two of which see each other.
fn in_templates(spots: Cells, row: usize) -> Option<Cells> {
    if row == 9 {
        return Some(Cells::NONE);
    }
    let unseen = |cell: Cell| cell.houses().iter().fold(spots, |rest, house| rest - house.cells());
    let through = |cell: Cell| Some(in_templates(unseen(cell), row + 1)? | cell.alone());
    (spots & House::row(row).cells()).into_iter().filter_map(through).reduce(|a, b| a | b)
}

#[derive(Clone, Copy)]
struct Strays<'a>(&'a [Position]);

impl WithVector for Strays<'_> {
    type Output = ();

    fn call<V: Vector>(self) {
        let mut lanes = Lanes::<V>::new();
        let mut seen = [false; 2];
        for positions in self.0.chunks(V::LANES) {
            let (mut planes, live) = lanes.load(&mut packed(positions));
            let found = planes.stray_digits(live);
            for (lane, position) in positions.iter().enumerate() {
                for digit in Digit::all() {
                    let board = position.boards[digit.index()];
                    let has_stray = in_templates(board, 0).unwrap_or(Cells::NONE) != board;
                    let in_lanes = found[digit.index()].lanes().any(|it| it == lane);
                    let alone = View::new(position).stray_digits().contains(digit);
                    assert_eq!([in_lanes, alone], [has_stray; 2], "{digit:?} in {position:?}");
                    seen[usize::from(has_stray)] = true;
                }
            }
        }
        assert_eq!(seen, [true; 2]);
    }
}

#[test]
fn strays_are_the_spots_in_no_template() {
    in_lanes_of_every_width(Strays(&reaching("naked-pair")));
}

#[derive(Clone, Copy)]
struct ChainNotes<'a>(&'a [Position]);

impl WithVector for ChainNotes<'_> {
    type Output = ();

    fn call<V: Vector>(self) {
        let mut lanes = Lanes::<V>::new();
        let mut seen = [false; 2];
        let x_chain = "x-chain".parse().unwrap();
        for positions in self.0.chunks(V::LANES) {
            let (mut planes, live) = lanes.load(&mut packed(positions));
            let digits = planes.stray_digits(live);
            planes.find_turbots(live, digits);
            let words = planes.pack();
            for (lane, position) in positions.iter().enumerate() {
                let has_chain = swept(&x_chain, position) != *position;
                assert_eq!(words.get(lane).may_have_short_x_chain(), has_chain, "{position:?}");
                seen[usize::from(has_chain)] = true;
            }
        }
        assert_eq!(seen, [true; 2]);
    }
}

#[test]
fn the_search_for_turbots_notes_where_there_is_no_x_chain() {
    in_lanes_of_every_width(ChainNotes(&reaching("skyscraper")));
}

/// Sets that overfill their columns, and digits without a template, come only where there is no solution. With no
/// count to catch those, the kernels alone must end as the finders do.
#[test]
fn kernels_end_as_the_finders_do_where_candidates_are_missing() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut thinned = |position: &Position| {
        let dropped = rng.u8(2..20);
        Puzzle::from_pencil_marks(|cell, digit| {
            position.digits(cell).contains(digit)
                && (position.digits(cell).len() < 3 || rng.u8(..100) >= dropped)
        })
    };
    let puzzles: Vec<_> = reaching("naked-pair").iter().cycle().take(3000).map(&mut thinned).collect();
    for order in ["human", "classic", "basic-dual", "singles,x-wing,swordfish,jellyfish"] {
        for counts in [false, true] {
            assert_runs_as_the_reference(
                &Settings { assume_unique: true, counts, ..settings(order) },
                &puzzles,
            );
        }
    }
}

#[test]
fn three_cells_for_two_digits_are_a_contradiction() {
    let crowded = |first: usize| {
        Puzzle::from_pencil_marks(|cell, digit| {
            digit.index() < 2 || ![first, first + 3, first + 6].contains(&cell.index())
        })
    };
    let puzzles: Vec<_> =
        (0..9).flat_map(|row| (0..3).map(move |column| 9 * row + column)).map(crowded).collect();
    let settings = Settings { assume_unique: true, ..settings("human") };
    assert_runs_as_the_reference(&settings, &[&puzzles[..], &puzzles].concat());
}
