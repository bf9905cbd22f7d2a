//! Each definition word for word, however slow. They share nothing with the finders but the grid.

use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};

/// Cells by digit.
pub(super) type Boards = [Cells; 9];

pub(super) fn by_digit(position: &Position, cells: impl Fn(Digit, Cells) -> Cells) -> Boards {
    std::array::from_fn(|index| {
        let spots = position.spots(Digit::new(index));
        spots & cells(Digit::new(index), spots)
    })
}

pub(super) fn union(sets: impl IntoIterator<Item = Cells>) -> Cells {
    sets.into_iter().flatten().collect()
}

pub(super) fn choices<T: Copy>(items: &[T], n: usize) -> impl Iterator<Item = Vec<T>> {
    let chosen = |set: u32| (0..items.len()).filter(|i| set >> i & 1 == 1).map(|i| items[i]).collect();
    (0..1u32 << items.len()).filter(move |set| set.count_ones() as usize == n).map(chosen)
}

pub(super) fn houses(house: fn(usize) -> House) -> Vec<Cells> {
    (0..9).map(|index| house(index).cells()).collect()
}

fn all_houses() -> Vec<Cells> {
    House::all().map(House::cells).collect()
}

pub(super) fn with_candidates(position: &Position, count: usize) -> Cells {
    position.open.into_iter().filter(|&cell| position.digits(cell).len() == count).collect()
}

pub(super) fn naked_singles(position: &Position) -> Boards {
    by_digit(position, |_, _| with_candidates(position, 1))
}

pub(super) fn hidden_singles(position: &Position) -> Boards {
    by_digit(position, |_, spots| union(all_houses().into_iter().filter(|&house| (house & spots).len() == 1)))
}

pub(super) fn confined(position: &Position, bases: &[Cells], covers: &[Cells]) -> Boards {
    by_digit(position, |_, spots| {
        let pairs = bases.iter().flat_map(|&base| covers.iter().map(move |&cover| (base, cover)));
        let found = pairs.filter(|&(base, cover)| base.meets(spots) && !(base - cover).meets(spots));
        union(found.map(|(base, cover)| cover - base))
    })
}

pub(super) fn naked_subsets(position: &Position, sizes: &[usize]) -> Boards {
    let mut removals = Boards::default();
    for house in all_houses() {
        let open: Vec<Cell> = (house & position.open).into_iter().collect();
        for cells in sizes.iter().flat_map(|&n| choices(&open, n)) {
            let digits: Digits = cells.iter().flat_map(|&cell| position.digits(cell)).collect();
            for digit in digits.into_iter().filter(|_| digits.len() == cells.len()) {
                removals[digit.index()] |= house - cells.iter().copied().collect();
            }
        }
    }
    by_digit(position, |digit, _| removals[digit.index()])
}

pub(super) fn hidden_subsets(position: &Position, sizes: &[usize]) -> Boards {
    let mut removals = Boards::default();
    for house in all_houses() {
        let wanted: Vec<Digit> = Digit::all().filter(|&digit| position.spots(digit).meets(house)).collect();
        for digits in sizes.iter().flat_map(|&n| choices(&wanted, n)) {
            let cells = union(digits.iter().map(|&digit| position.spots(digit) & house));
            for other in Digit::all().filter(|other| cells.len() == digits.len() && !digits.contains(other)) {
                removals[other.index()] |= cells;
            }
        }
    }
    by_digit(position, |digit, _| removals[digit.index()])
}

/// What `rule` finds on rows and columns, and with the two swapped.
pub(super) fn either_way(position: &Position, rule: impl Fn(Cells, &[Cells], &[Cells]) -> Cells) -> Boards {
    let rows = houses(House::row);
    let columns = houses(House::column);
    by_digit(position, |_, spots| rule(spots, &rows, &columns) | rule(spots, &columns, &rows))
}

pub(super) fn fish(n: usize, spots: Cells, rows: &[Cells], columns: &[Cells]) -> Cells {
    union(choices(rows, n).filter_map(|bases| {
        let body = bases.iter().fold(Cells::NONE, |body, &row| body | row & spots);
        let covers: Vec<Cells> = columns.iter().copied().filter(|column| column.meets(body)).collect();
        let found = covers.len() == n && bases.iter().chain(&covers).all(|&line| (line & body).len() >= 2);
        found.then(|| union(covers) - body)
    }))
}

pub(super) fn wings(position: &Position, pivot_has_z: bool) -> Boards {
    let pairs = with_candidates(position, 2);
    by_digit(position, |z, spots| {
        let mut removals = Cells::NONE;
        for pivot in position.open {
            let pincers = pivot.peers() & pairs & spots;
            for (a, b) in pincers.into_iter().flat_map(|a| pincers.into_iter().map(move |b| (a, b))) {
                let xyz = position.digits(a) | position.digits(b);
                let (digits, reach) =
                    if pivot_has_z { (xyz, pivot.peers()) } else { (xyz - z.alone(), Cells::ALL) };
                if xyz.len() == 3 && position.digits(pivot) == digits {
                    removals |= a.peers() & b.peers() & reach;
                }
            }
        }
        removals
    })
}

pub(super) fn xy_chains(position: &Position, limit: usize) -> Boards {
    let pairs = with_candidates(position, 2);
    let other = |cell: Cell, digit: Digit| (position.digits(cell) - digit.alone()).first().unwrap();
    by_digit(position, |z, spots| {
        union((pairs & spots).into_iter().map(|first| {
            let mut tips = vec![(first, other(first, z))];
            let mut lasts = Cells::NONE;
            for _ in 2..=limit {
                let next = |&(cell, digit): &(Cell, Digit)| {
                    let cells = cell.peers() & pairs & position.spots(digit);
                    cells.into_iter().map(move |next| (next, other(next, digit)))
                };
                tips = tips.iter().flat_map(next).collect();
                tips.sort();
                tips.dedup();
                lasts |= tips.iter().filter(|tip| tip.1 == z).map(|tip| tip.0).collect();
            }
            first.peers() & lasts.seen_by_any()
        }))
    })
}

/// In both directions.
pub(super) fn strong_links(spots: Cells, houses: &[Cells]) -> Vec<[Cell; 2]> {
    let ends = houses.iter().map(|&house| (house & spots).into_iter().collect::<Vec<_>>());
    ends.filter(|ends| ends.len() == 2).flat_map(|ends| [[ends[0], ends[1]], [ends[1], ends[0]]]).collect()
}

pub(super) fn x_chains(position: &Position, limit: usize, closed: bool) -> Boards {
    by_digit(position, |_, spots| {
        let links = strong_links(spots, &all_houses());
        union(spots.into_iter().map(|first| {
            let mut next = first.alone();
            let mut lasts = Cells::NONE;
            for _ in 0..limit / 2 {
                let tips: Cells =
                    links.iter().filter(|link| next.contains(link[0])).map(|link| link[1]).collect();
                (next, lasts) = (tips.seen_by_any(), lasts | tips);
            }
            first.peers() & (if closed { lasts & first.peers() } else { lasts }).seen_by_any()
        }))
    })
}

fn share(houses: &[Cells], a: Cell, b: Cell) -> bool {
    houses.iter().any(|house| house.contains(a) && house.contains(b))
}

fn all_differ(cells: &[Cell]) -> bool {
    cells.iter().copied().collect::<Cells>().len() == cells.len()
}

/// The houses are those of the three links in turn.
pub(super) fn turbot(spots: Cells, [first, middle, last]: [&[Cells]; 3]) -> Cells {
    let mut removals = Cells::NONE;
    let lasts = strong_links(spots, last);
    for [a, b] in strong_links(spots, first) {
        for &[c, d] in &lasts {
            if all_differ(&[a, b, c, d]) && share(middle, b, c) {
                removals |= a.peers() & d.peers();
            }
        }
    }
    removals
}

pub(super) fn simple_swordfish(spots: Cells, rows: &[Cells], columns: &[Cells]) -> Cells {
    let mut removals = Cells::NONE;
    let links = strong_links(spots, rows);
    for &[a, b] in &links {
        for &[c, d] in links.iter().filter(|link| share(columns, b, link[0])) {
            for &[e, f] in links.iter().filter(|link| share(columns, d, link[0])) {
                if all_differ(&[a, b, c, d, e, f]) && share(columns, f, a) {
                    removals |= a.peers() & f.peers();
                }
            }
        }
    }
    removals
}
