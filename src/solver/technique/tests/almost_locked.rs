//! Almost locked sets and Sue de Coq against their definitions, read literally.

use std::collections::BTreeSet;

use super::positions::STALLED;
use super::*;
use crate::solver::grid::Digit;

fn digits(position: &Position, cells: Cells) -> Digits {
    Digit::all().filter(|&digit| position.spots(digit).meets(cells)).collect()
}

/// All choices, but the empty one, of those cells that have several candidates.
fn subsets_of(position: &Position, cells: Cells) -> Vec<Cells> {
    let mut subsets = vec![Cells::NONE];
    for cell in cells.into_iter().filter(|&cell| position.digits(cell).len() > 1) {
        subsets.extend(subsets.clone().into_iter().map(|it| it | cell.alone()));
    }
    subsets.split_off(1)
}

struct Set {
    digits: Digits,
    spots: Boards,
    /// The candidates that see all of the set's spots of their digit.
    seeing: Boards,
}

impl Set {
    fn all(position: &Position) -> Vec<Self> {
        let subsets: BTreeSet<_> = House::all().flat_map(|it| subsets_of(position, it.cells())).collect();
        let set = |cells: Cells| {
            let spots = position.boards.map(|board| board & cells & position.open);
            let seeing = std::array::from_fn(|at| {
                let sees_all =
                    |cell: &_| !spots[at].is_empty() && spots[at].into_iter().all(|it| it.sees(*cell));
                position.spots(Digit::new(at)).into_iter().filter(sees_all).collect()
            });
            Self { digits: digits(position, cells), spots, seeing }
        };
        subsets.into_iter().filter(|&it| digits(position, it).len() == it.len() + 1).map(set).collect()
    }

    fn restricted_commons(&self, other: &Self) -> Digits {
        let common = (self.digits & other.digits).into_iter();
        common.filter(|it| (other.spots[it.index()] - self.seeing[it.index()]).is_empty()).collect()
    }
}

/// What the chains of exactly 2, 3 and so on up to `most` sets remove.
fn chains(position: &Position, most: usize) -> Vec<Boards> {
    let sets = Set::all(position);
    let links_of = |a: &Set| -> Vec<_> {
        sets.iter()
            .enumerate()
            .flat_map(|(b, set)| a.restricted_commons(set).into_iter().map(move |x| (b, x)))
            .collect()
    };
    let (links, mut removals): (Vec<_>, _) =
        (sets.iter().map(links_of).collect(), vec![Boards::default(); most - 1]);
    for z in Digit::all() {
        // By last set and the digit that led to it, the candidates that see all z of some first set.
        let mut reached = vec![Boards::default(); sets.len()];
        reached.iter_mut().zip(&sets).for_each(|(it, set)| it[z.index()] = set.seeing[z.index()]);
        for removals in &mut removals {
            let by_other_than = |boards: &Boards, x: Digit| {
                (Digits::ALL - x.alone()).into_iter().fold(Cells::NONE, |all, it| all | boards[it.index()])
            };
            let mut next = vec![Boards::default(); sets.len()];
            for (from, links) in reached.iter().zip(&links).filter(|it| *it.0 != Boards::default()) {
                links.iter().for_each(|&(to, x)| next[to][x.index()] |= by_other_than(from, x));
            }
            for (set, boards) in sets.iter().zip(&next) {
                removals[z.index()] |= by_other_than(boards, z) & set.seeing[z.index()];
            }
            reached = next;
        }
    }
    removals
}

fn xz(position: &Position) -> Boards {
    let sets = Set::all(position);
    let mut removals = Boards::default();
    for (a, b) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
        let commons = a.restricted_commons(b);
        for z in a.digits {
            removals[z.index()] |= match (commons - z.alone()).len() {
                0 => Cells::NONE,
                1 => a.seeing[z.index()] & b.seeing[z.index()],
                _ => a.seeing[z.index()],
            };
        }
    }
    removals
}

fn blossoms(position: &Position) -> Boards {
    let sets = Set::all(position);
    let mut removals = Boards::default();
    for stem in position.open.into_iter().filter(|&cell| position.digits(cell).len() > 1) {
        for z in Digits::ALL - position.digits(stem) {
            let by_a_petal = |x: Digit| {
                let petals = sets.iter().filter(|set| set.seeing[x.index()].contains(stem));
                petals.fold(Cells::NONE, |any, set| any | set.seeing[z.index()])
            };
            removals[z.index()] |=
                position.digits(stem).into_iter().fold(Cells::ALL, |all, x| all & by_a_petal(x));
        }
    }
    removals
}

fn sue_de_coqs(position: &Position) -> Boards {
    let mut removals = Boards::default();
    for (line, block) in
        lines().into_iter().flat_map(|line| houses(House::block).into_iter().map(move |it| (line, it)))
    {
        for core in subsets_of(position, line & block).into_iter().filter(|it| it.len() > 1) {
            let own = digits(position, core);
            let wings = |house: Cells| -> Vec<_> {
                let all = subsets_of(position, house - core).into_iter().map(|it| (it, digits(position, it)));
                all.filter(|&(cells, held)| cells.len() > (held - own).len() && !(held & own).is_empty())
                    .collect()
            };
            let in_line = wings(line);
            let in_block = wings(block);
            for (&(a, of_a), &(b, of_b)) in in_line.iter().flat_map(|a| in_block.iter().map(move |b| (a, b)))
            {
                let count = own.len() + (of_a - own).len() + (of_b - own).len();
                if !a.meets(b) && (of_a & of_b & own).is_empty() && (core | a | b).len() == count {
                    for (locked, rest) in [(of_a | (own - of_b), line - a), (of_b | (own - of_a), block - b)]
                    {
                        locked
                            .into_iter()
                            .for_each(|it| removals[it.index()] |= position.spots(it) & (rest - core));
                    }
                }
            }
        }
    }
    removals
}

#[track_caller]
fn check(finder: Finder, limit: usize, count: usize, definition: impl Fn(&Position) -> Boards) {
    let mut fired = 0;
    let stalled = STALLED.iter().map(|it| it.position).take(count);
    for position in stalled.chain(positions::solvable().take(count / 2)) {
        let found = sweep(finder, &position, limit, Findings::new());
        assert_eq!(found.removals, definition(&position), "{position:?}");
        check_explanation(&sweep(finder, &position, limit, Findings::explaining()), &found, &position, 0);
        fired += usize::from(!found.is_empty());
    }
    assert!(fired >= 3, "the positions hardly test this technique");
}

#[test]
fn sue_de_coq_matches_its_definition() {
    check(sue_de_coq::find, 0, 100, sue_de_coqs);
}

#[test]
fn als_xz_matches_its_definition() {
    check(als::xz, 0, 24, xz);
}

#[test]
fn als_xy_wing_matches_its_definition() {
    check(als::xy_wing, 0, 12, |it| chains(it, 3)[1]);
}

#[test]
fn als_chains_match_their_definition() {
    for limit in [2, 3, 4, 6] {
        check(als::chain, limit, 12, |it| sum(chains(it, limit)));
    }
}

#[test]
fn death_blossom_matches_its_definition() {
    check(als::death_blossom, 0, 30, blossoms);
}
