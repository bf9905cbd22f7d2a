//! The candidates of a position, numbered, and the links between them.

use super::set::{CHUNK_BITS, Chunk};
use crate::solver::explainer::board::{Candidate, houses_of};
use crate::solver::explainer::hint::Claim;
use crate::solver::grid::{Cell, Digit, House, Position};

/// A *unit* is a cell's candidates, or a digit's places in a house: exactly one of them is true. The cells come first.
pub(super) type Unit = u16;
pub(super) const UNITS: usize = 81 + 27 * 9;

/// A candidate's unit in this house, or without a house that of its cell.
#[inline(always)]
pub(super) fn unit_of(Candidate { cell, digit }: Candidate, house: Option<House>) -> Unit {
    house.map_or(cell.index(), |house| 81 + 9 * house.index() + digit.index()) as Unit
}

/// A candidate's index among all candidates, counted cell by cell and then by digit.
pub(super) type Number = u16;

/// A candidate taken as true, *on*, or as false, *off*.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Node(pub u16);

impl Node {
    #[inline(always)]
    pub(super) fn on(number: Number) -> Self {
        Self(2 * number)
    }

    #[inline(always)]
    pub(super) fn off(number: Number) -> Self {
        Self(2 * number + 1)
    }

    #[inline(always)]
    pub(super) fn is_on(self) -> bool {
        self.0.is_multiple_of(2)
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    #[inline(always)]
    pub(super) fn number(self) -> Number {
        self.0 / 2
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// For each unit, the sum of [`ONE`]` + number` over its candidates. Removing a candidate is one subtraction, and a
/// sum below `2 * ONE` shows both that one is left and which it is.
pub(super) type Tallies = [u16; UNITS];
pub(super) const ONE: u16 = 1024;

/// The candidate that a tally counts, if it counts exactly one.
#[inline(always)]
pub(super) fn only(tally: u16) -> Option<Number> {
    Some(tally.wrapping_sub(ONE)).filter(|&number| number < ONE)
}

#[derive(Clone, Copy)]
struct Vertex {
    candidate: Candidate,
    units: [Unit; 4],
    /// Indices into `Graph::rivals`: the start of its rivals, the start of those in other cells, and the end.
    /// *Rivals* are the candidates that cannot be true together with it.
    rivals: [u16; 3],
}

pub(super) struct Graph {
    vertices: Vec<Vertex>,
    rivals: Vec<Number>,
    /// With room to copy eight from any of them on.
    members: [[Number; 17]; UNITS],
    sizes: [u8; UNITS],
    /// For each unit, its members as a set of [`Self::chunks`] chunks.
    member_sets: Vec<Chunk>,
    pub tallies: Tallies,
}

impl Default for Graph {
    fn default() -> Self {
        let (vertices, rivals, member_sets) = Default::default();
        Self {
            vertices,
            rivals,
            members: [[0; 17]; UNITS],
            sizes: [0; UNITS],
            member_sets,
            tallies: [0; UNITS],
        }
    }
}

/// A candidate's place in each of its units, from 0 to 8.
#[inline(always)]
fn places(Candidate { cell, digit }: Candidate) -> [usize; 4] {
    [digit.index(), cell.row() % 3 * 3 + cell.column() % 3, cell.column(), cell.row()]
}

impl Graph {
    #[inline(always)]
    pub(super) fn load(&mut self, position: &Position) {
        self.vertices.clear();
        (self.sizes, self.tallies) = ([0; UNITS], [0; UNITS]);
        let chunks = position.candidates().div_ceil(CHUNK_BITS);
        self.member_sets.clear();
        self.member_sets.resize(UNITS * chunks, [0; 4]);
        // By unit, the places that have a member.
        let mut filled = [0u16; UNITS];
        for cell in position.open {
            for digit in position.digits(cell) {
                let candidate = Candidate { cell, digit };
                let [block, row, column] = houses_of(cell);
                let of = |house| unit_of(candidate, house);
                let units = [of(None), of(Some(block)), of(Some(row)), of(Some(column))];
                let number = self.vertices.len();
                for (unit, place) in units.into_iter().map(usize::from).zip(places(candidate)) {
                    self.members[unit][usize::from(self.sizes[unit])] = number as Number;
                    self.sizes[unit] += 1;
                    self.tallies[unit] += ONE + number as Number;
                    self.member_sets.as_flattened_mut()[4 * chunks * unit + number / 64] |=
                        1 << (number % 64);
                    filled[unit] |= 1 << place;
                }
                self.vertices.push(Vertex { candidate, units, rivals: [0; 3] });
            }
        }
        // A candidate has at most 28 rivals. They are copied eight at a time, so there is room to spare.
        self.rivals.resize(self.vertices.len() * 28 + 8, 0);
        let mut len = 0;
        for vertex in &mut self.vertices {
            vertex.rivals[0] = len as u16;
            for (kind, place) in places(vertex.candidate).into_iter().enumerate() {
                let unit = usize::from(vertex.units[kind]);
                // It leaves out itself, and of a line all that its box has given already.
                let left_out = if kind < 2 { [place, place + 1] } else { [place / 3 * 3, place / 3 * 3 + 3] };
                let before = |place: usize| (filled[unit] & ((1 << place) - 1)).count_ones() as usize;
                for (start, end) in [(0, before(left_out[0])), (before(left_out[1]), self.sizes[unit].into())]
                {
                    self.rivals[len..][..8].copy_from_slice(&self.members[unit][start..][..8]);
                    len += end - start;
                }
                vertex.rivals[kind.min(1) + 1] = len as u16;
            }
        }
    }

    /// How many chunks a set of its candidates takes.
    #[inline(always)]
    pub(super) fn chunks(&self) -> usize {
        self.len().div_ceil(CHUNK_BITS)
    }

    #[inline(always)]
    pub(super) fn member_set(&self, unit: Unit) -> &[Chunk] {
        &self.member_sets[usize::from(unit) * self.chunks()..][..self.chunks()]
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.vertices.len()
    }

    pub(super) fn numbers(&self) -> std::ops::Range<Number> {
        0..self.len() as Number
    }

    #[inline(always)]
    pub(super) fn candidate(&self, number: Number) -> Candidate {
        self.vertices[usize::from(number)].candidate
    }

    pub(super) fn claim(&self, node: Node) -> Claim {
        Claim { candidate: self.candidate(node.number()), is_true: node.is_on() }
    }

    /// The numbers of a cell's candidates.
    #[inline(always)]
    pub(super) fn in_cell(&self, cell: Cell) -> &[Number] {
        self.members(cell.index() as Unit)
    }

    pub(super) fn number(&self, cell: Cell, digit: Digit) -> Option<Number> {
        self.in_cell(cell).iter().copied().find(|&number| self.candidate(number).digit == digit)
    }

    /// The units of a candidate's cell, box, row and column.
    #[inline(always)]
    pub(super) fn units(&self, number: Number) -> [Unit; 4] {
        self.vertices[usize::from(number)].units
    }

    #[inline(always)]
    pub(super) fn members(&self, unit: Unit) -> &[Number] {
        &self.members[usize::from(unit)][..usize::from(self.sizes[usize::from(unit)])]
    }

    /// Those that are on if a candidate is off, and their number. One may come twice.
    #[inline(always)]
    pub(super) fn partners(&self, number: Number) -> ([Number; 4], usize) {
        let mut partners = [0; 4];
        let mut count = 0;
        for unit in self.units(number) {
            let last = only(self.tallies[usize::from(unit)] - ONE - number);
            partners[count % 4] = last.unwrap_or(0);
            count += usize::from(last.is_some());
        }
        (partners, count)
    }

    /// What a true candidate turns off, in order: the rest of its cell if asked, and then its peers.
    #[inline(always)]
    pub(super) fn rivals(&self, number: Number, in_cell_too: bool) -> &[Number] {
        let bounds = self.vertices[usize::from(number)].rivals;
        &self.rivals[usize::from(bounds[usize::from(!in_cell_too)])..usize::from(bounds[2])]
    }
}
