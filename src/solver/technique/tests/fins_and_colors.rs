//! Finned fish, empty rectangles, W-wings, remote pairs and colouring against their definitions, word for word.

use super::literal::{by_digit, choices, strong_links, union, with_candidates};
use super::*;
use crate::solver::grid::{Cell, Digit};

#[track_caller]
fn agrees(finder: Finder, stalled: usize, definition: impl Fn(&Position) -> Boards) {
    let real = positions::STALLED.iter().take(stalled).map(|it| it.position);
    let mut fired = 0;
    for position in real.chain(positions::solvable().take(12)) {
        let found = sweep(finder, &position, 0, Findings::new());
        assert_eq!(found.removals, definition(&position), "{position:?}");
        check_explanation(&sweep(finder, &position, 0, Findings::explaining()), &found, &position, 0);
        fired += usize::from(!found.is_empty());
    }
    assert!(fired >= 3, "the positions hardly test this technique");
}

fn links(spots: Cells) -> Vec<[Cell; 2]> {
    strong_links(spots, &House::all().map(House::cells).collect::<Vec<_>>())
}

fn fish(n: usize, sashimi: bool, spots: Cells, rows: &[Cells], columns: &[Cells]) -> Cells {
    let rows: Vec<_> = rows.iter().map(|&row| row & spots).filter(|row| row.len() >= 2).collect();
    union(choices(&rows, n).map(|bases| {
        let base = union(bases.clone());
        let columns: Vec<_> = columns.iter().copied().filter(|column| column.meets(base)).collect();
        let fish = choices(&columns, n).map(union).filter_map(|cover| {
            let fins = base - cover;
            let block = House::block(fins.first()?.block()).cells();
            let removed = (spots & cover & block) - base;
            let fewest = bases.iter().map(|&it| (it & cover).len()).min()?;
            ((fins - block).is_empty() && fewest > 0 && !removed.is_empty()).then_some((removed, fewest == 1))
        });
        let fish: Vec<_> = fish.collect();
        let any_finned = fish.iter().any(|it| !it.1);
        union(fish.iter().filter(|it| if sashimi { it.1 } else { any_finned }).map(|it| it.0))
    }))
}

#[test]
fn finned_and_sashimi_fish_match_their_definitions() {
    use finned_fish::{finned, sashimi};
    let finders: [[Finder; 2]; 3] =
        [[finned::<2>, sashimi::<2>], [finned::<3>, sashimi::<3>], [finned::<4>, sashimi::<4>]];
    for (pair, n) in finders.into_iter().zip(2..) {
        for (finder, sashimi) in pair.into_iter().zip([false, true]) {
            agrees(finder, 40, |it| {
                either_way(it, |spots, rows, columns| fish(n, sashimi, spots, rows, columns))
            });
        }
    }
}

fn empty_rectangles(spots: Cells, rows: &[Cells], columns: &[Cells]) -> Cells {
    let line = |lines: &[Cells], cell| *lines.iter().find(|line| line.contains(cell)).unwrap();
    let mut removed = Cells::NONE;
    for [near, far] in strong_links(spots, columns) {
        for centre in line(rows, near) {
            let row = line(rows, centre);
            let column = line(columns, centre);
            let block = House::block(centre.block()).cells();
            let off = |lines: Cells| (spots & block) - lines != Cells::NONE;
            if off(row)
                && off(column)
                && !off(row | column)
                && !block.contains(near)
                && !block.meets(line(rows, far))
            {
                removed |= line(rows, far) & column;
            }
        }
    }
    removed
}

#[test]
fn empty_rectangles_match_their_definition() {
    agrees(empty_rectangle::find, 200, |it| either_way(it, empty_rectangles));
}

/// The cells whose candidates are `digit` and one more, for each such other digit.
fn families(position: &Position, digit: Digit) -> impl Iterator<Item = (Digit, Cells)> {
    let pairs = with_candidates(position, 2) & position.spots(digit);
    (Digits::ALL - digit.alone()).into_iter().map(move |other| (other, pairs & position.spots(other)))
}

#[test]
fn w_wings_match_their_definition() {
    agrees(twin_cells::w_wing, 100, |position| {
        by_digit(position, |y, _| {
            let mut removed = Cells::NONE;
            for (x, family) in families(position, y).filter(|it| it.1.len() >= 2) {
                for [c, d] in links(position.spots(x)) {
                    for a in family & c.peers() {
                        let others = (family & d.peers()) - a.peers() - a.alone();
                        removed |= a.peers() & others.seen_by_any();
                    }
                }
            }
            removed
        })
    });
}

/// The cells at an even and at an odd number of steps from `start`.
fn parities(start: Cell, step: impl Fn(Cells) -> Cells) -> [Cells; 2] {
    let mut sides = [start.alone(), Cells::NONE];
    loop {
        let grown = [sides[0] | step(sides[1]), sides[1] | step(sides[0])];
        if grown == sides {
            return sides;
        }
        sides = grown;
    }
}

#[test]
fn remote_pairs_match_their_definition() {
    agrees(twin_cells::remote_pair, 800, |position| {
        by_digit(position, |digit, _| {
            union(families(position, digit).flat_map(|(_, family)| {
                family.into_iter().map(move |start| {
                    let [_, odd] = parities(start, |cells| family & cells.seen_by_any());
                    start.peers() & (odd - start.peers()).seen_by_any()
                })
            }))
        })
    });
}

/// Each cluster, with its colours in both orders.
fn clusters(spots: Cells) -> HashSet<[Cells; 2]> {
    let links = links(spots);
    let step = |cells: Cells| links.iter().filter(|it| cells.contains(it[0])).map(|it| it[1]).collect();
    links.iter().map(|link| parities(link[0], step)).collect()
}

#[test]
fn colors_match_their_definitions() {
    let sees = |a: Cells, b: Cells| a.seen_by_any().meets(b);
    let only_if = |holds: bool, cells: Cells| if holds { cells } else { Cells::NONE };
    agrees(colors::simple, 150, |position| {
        by_digit(position, |_, spots| {
            let removed =
                |[a, b]: [Cells; 2]| ((a.seen_by_any() & b.seen_by_any()) - a - b) | only_if(sees(a, a), a);
            union(clusters(spots).into_iter().map(removed))
        })
    });
    agrees(colors::multi, 150, |position| {
        by_digit(position, |_, spots| {
            let clusters = clusters(spots);
            let mut removed = Cells::NONE;
            for &[a, b] in &clusters {
                for &[c, d] in clusters.iter().filter(|[c, _]| !c.meets(a | b) && sees(a, *c)) {
                    removed |=
                        ((b.seen_by_any() & d.seen_by_any()) - (a | b | c | d)) | only_if(sees(a, d), a);
                }
            }
            removed
        })
    });
}
