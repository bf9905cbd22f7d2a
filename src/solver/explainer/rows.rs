//! The techniques in the order in which they are tried.

use super::chains::{Forcing, Search};
use super::patterns::{Finder, aligned, bug, locked, loop_search, sets, singles, wings};
use super::rating::{Tenths, UNSOLVED};

#[derive(Clone, Copy)]
pub(super) enum Means {
    Pattern(Finder),
    Chain(Search),
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    /// The least that a hint of it rates. It never falls from row to row.
    pub base: Tenths,
    /// Once a path has rated this and placed a digit, later rows do its work at no cost in rating.
    pub needless_from: Tenths,
    pub means: Means,
}

const fn pattern(base: Tenths, finder: Finder) -> Row {
    Row { base, needless_from: UNSOLVED, means: Means::Pattern(finder) }
}

const fn covered(base: Tenths, finder: Finder, needless_from: Tenths) -> Row {
    Row { needless_from, ..pattern(base, finder) }
}

const fn forcing(forcing: Forcing) -> Row {
    Row {
        base: forcing.base_rating(),
        needless_from: UNSOLVED,
        means: Means::Chain(Search::Forcing(forcing)),
    }
}

/// The least that a chain rates. Below it, no step takes long.
pub(crate) const FIRST_CHAIN: Tenths = 65;

/// How many rows a sweep of singles stands for.
pub(super) const SWEPT: usize = 2;

/// Up to this rating, all orders of hints come to the same position, by steps that rate the same at most.
pub(super) const IN_ANY_ORDER: Tenths = 44;

/// Direct claiming, 1.9, has no row: wherever it applies, so does a hidden single or direct pointing.
pub(super) const ROWS: [Row; 32] = [
    pattern(singles::LAST_CELL, singles::last_cell),
    pattern(singles::HIDDEN_IN_BOX, singles::hidden),
    covered(17, locked::direct_pointing, 26),
    covered(20, sets::direct::<2>, 34),
    covered(singles::NAKED, singles::naked, singles::NAKED),
    covered(25, sets::direct::<3>, 40),
    pattern(26, locked::pointing),
    pattern(28, locked::claiming),
    pattern(30, sets::naked::<2>),
    pattern(32, sets::fish::<2>),
    pattern(34, sets::hidden::<2>),
    pattern(36, sets::naked::<3>),
    pattern(38, sets::fish::<3>),
    pattern(40, sets::hidden::<3>),
    pattern(42, wings::find::<2>),
    pattern(44, wings::find::<3>),
    pattern(45, loop_search::find),
    pattern(50, sets::naked::<4>),
    pattern(52, sets::fish::<4>),
    pattern(54, sets::hidden::<4>),
    pattern(56, bug::find),
    pattern(62, aligned::pair),
    Row { base: FIRST_CHAIN, needless_from: UNSOLVED, means: Means::Chain(Search::Simple) },
    pattern(75, aligned::triplet),
    forcing(Forcing::Nishio),
    forcing(Forcing::Multiple),
    forcing(Forcing::Dynamic(0)),
    forcing(Forcing::Dynamic(1)),
    forcing(Forcing::Dynamic(2)),
    forcing(Forcing::Dynamic(3)),
    forcing(Forcing::Dynamic(4)),
    forcing(Forcing::Dynamic(5)),
];
