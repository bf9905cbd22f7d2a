//! Small patterns, and what their deductions say.

use super::positions::with_marks;
use super::*;
use crate::solver::grid::{Cell, Digit, Position};

/// `at(47)` is r4c7.
fn at(name: usize) -> Cell {
    Cell::at(name / 10 - 1, name % 10 - 1)
}

fn cells(names: &[usize]) -> Cells {
    names.iter().map(|&name| at(name)).collect()
}

/// Everything is possible, except that in these houses the digit 1 has only these spots.
fn with_spots(houses: &[House], spots: &[usize]) -> Position {
    let mut position = Position::BLANK;
    houses.iter().for_each(|house| position.remove(Digit::new(0), house.cells() - cells(spots)));
    position
}

#[track_caller]
fn only_deduction(finder: Finder, position: &Position, limit: usize) -> Deduction {
    let findings = sweep(finder, position, limit, Findings::explaining());
    assert_eq!(findings.deductions().len(), 1, "{:?}", findings.deductions());
    findings.deductions()[0].clone()
}

#[test]
fn a_hidden_single_in_two_houses_is_one_deduction() {
    let houses = [House::row(0), House::block(0)];
    let single = only_deduction(singles::hidden, &with_spots(&houses, &[12]), 0);
    assert_eq!((single.placements[0], single.pattern.houses), (cells(&[12]), houses.to_vec()));
}

#[test]
fn pointing_names_its_box_and_line() {
    let pair = only_deduction(interactions::pointing, &with_spots(&[House::block(0)], &[11, 13]), 0);
    assert_eq!(pair.removals[0], cells(&[14, 15, 16, 17, 18, 19]));
    assert_eq!((pair.pattern.houses, pair.pattern.covers), (vec![House::block(0)], vec![House::row(0)]));
}

#[test]
fn a_subset_may_hold_a_single() {
    let pair = only_deduction(subsets::naked::<2, 2>, &with_marks(&[(at(11), "1"), (at(19), "12")]), 0);
    assert_eq!(pair.removals[..2], [cells(&[12, 13, 14, 15, 16, 17, 18]); 2]);
}

#[test]
fn an_x_wing_names_its_lines() {
    let rows = [House::row(1), House::row(4)];
    let wing = only_deduction(fish::of_size::<2>, &with_spots(&rows, &[22, 28, 52, 58]), 0);
    assert_eq!(wing.removals[0].len(), 14);
    assert_eq!(wing.pattern.houses, rows);
    assert_eq!(wing.pattern.covers, [House::column(1), House::column(7)]);
}

#[test]
fn a_skyscraper_is_a_turbot_fish_and_an_x_chain() {
    let position = with_spots(&[House::row(0), House::row(4)], &[11, 15, 51, 56]);
    for finder in [turbot::skyscraper, turbot::turbot_fish, x_chain::chain] {
        let chain = only_deduction(finder, &position, 4);
        assert_eq!(chain.removals[0], cells(&[26, 36, 45, 65]));
        assert!(chain.pattern.links.iter().map(|link| link.strong).eq([true, false, true]));
    }
}

#[test]
fn one_strong_link_is_a_cycle() {
    let cycle = only_deduction(x_chain::cycle, &with_spots(&[House::row(0)], &[11, 12]), 2);
    assert_eq!(cycle.removals[0], cells(&[21, 22, 23, 31, 32, 33]));
}

#[test]
fn an_xyz_wing_clears_only_what_its_pivot_sees() {
    let wing = |finder, pivot| {
        only_deduction(finder, &with_marks(&[(at(11), pivot), (at(15), "13"), (at(32), "23")]), 0).removals[2]
    };
    assert_eq!(wing(wings::xy_wing, "12"), cells(&[12, 13, 34, 35, 36]));
    assert_eq!(wing(wings::xyz_wing, "123"), cells(&[12, 13]));
}

#[test]
fn an_xy_chain_counts_its_cells() {
    let position = with_marks(&[(at(11), "12"), (at(15), "23"), (at(55), "34"), (at(58), "14")]);
    assert!(sweep(xy_chain::chain, &position, 3, Findings::new()).is_empty());
    for limit in [4, usize::MAX] {
        let chain = only_deduction(xy_chain::chain, &position, limit);
        assert_eq!((chain.removals[0], chain.pattern.links.len()), (cells(&[18, 51]), 7));
    }
}
