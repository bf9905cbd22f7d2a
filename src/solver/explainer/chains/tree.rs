//! The breadth-first tree of one assumption, on a grid that does not change.

use super::pair_cycles::on_useful_cycles;
use crate::solver::explainer::board::{Board, Candidate, houses_of};
use crate::solver::explainer::hint::Claim;
use crate::solver::grid::{Cells, Digit, Digits, House};
use crate::solver::technique::spots::HouseKind;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LinkSet {
    /// Only links within one digit.
    X,
    /// Strong links only within cells.
    Y,
    Mixed,
}

/// A set of candidates, by digit.
pub(super) type Boards = [Cells; 9];

#[inline(always)]
pub(super) fn has(boards: &Boards, Candidate { cell, digit }: Candidate) -> bool {
    boards[digit.index()].contains(cell)
}

/// Whether the two cannot both be true.
#[inline(always)]
pub(super) fn are_rivals(one: Candidate, other: Candidate) -> bool {
    if one.digit == other.digit { one.cell.sees(other.cell) } else { one.cell == other.cell }
}

/// The strong links of one set.
pub(super) struct Links<'a> {
    pub board: &'a Board,
    pub set: LinkSet,
    /// The candidates through which a chain can pass. In the set Y, only cycles count.
    pub linked: Boards,
    /// Each is a candidate that goes off, and a partner that this turns on.
    steps: Vec<[Candidate; 2]>,
    /// By [`index`] of a candidate that is on: where its steps start and end, or 0 until a tree has asked.
    spans: [[u16; 2]; CANDIDATES],
}

pub(super) const CANDIDATES: usize = 729;

#[inline(always)]
pub(super) fn index(Candidate { cell, digit }: Candidate) -> usize {
    9 * cell.index() + digit.index()
}

impl<'a> Links<'a> {
    #[inline(always)]
    pub(super) fn new(board: &'a Board, set: LinkSet, digits: impl IntoIterator<Item = Digit>) -> Self {
        let [_, several, crowded] =
            if set == LinkSet::X { [Cells::NONE; 3] } else { board.cells_with_more_than() };
        let mut linked = [Cells::NONE; 9];
        for digit in digits {
            let spots = board.spots(digit);
            linked[digit.index()] = spots & (several - crowded);
            if set != LinkSet::Y {
                linked[digit.index()] |= HouseKind::Row.paired(spots)
                    | HouseKind::Column.paired(spots)
                    | HouseKind::Block.paired(spots);
            }
        }
        if set == LinkSet::Y {
            linked = on_useful_cycles(board, linked);
        }
        let mut steps = Vec::with_capacity(256);
        steps.push(Default::default());
        Self { board, set, linked, steps, spans: [[0; 2]; CANDIDATES] }
    }

    /// The steps from a candidate that is on, in the original's order. Many trees pass through it, so they are kept.
    #[inline(always)]
    pub(super) fn steps_from(&mut self, from: Candidate) -> &[[Candidate; 2]] {
        if self.spans[index(from)][0] == 0 {
            let mut steps = std::mem::take(&mut self.steps);
            let start = steps.len();

            let others = if self.set == LinkSet::X { Digits::NONE } else { self.board.marks(from.cell) };
            for digit in others - from.digit.alone() {
                if self.linked[digit.index()].contains(from.cell) {
                    self.add_steps(Candidate { digit, ..from }, &mut steps);
                }
            }
            let seen = self.linked[from.digit.index()] & from.cell.peers();
            let [block, row, _] = houses_of(from.cell);
            let mut groups = [seen & block.cells(), (seen & row.cells()) - block.cells(), seen];
            while let Some(cell) = groups.iter().find_map(|cells| cells.first()) {
                groups.iter_mut().for_each(|cells| *cells -= cell.alone());
                self.add_steps(Candidate { cell, ..from }, &mut steps);
            }
            self.spans[index(from)] = [start as u16, steps.len() as u16];
            self.steps = steps;
        }
        let [start, end] = self.spans[index(from)];
        &self.steps[start.into()..end.into()]
    }

    #[inline(always)]
    fn add_steps(&self, off: Candidate, steps: &mut Vec<[Candidate; 2]>) {
        self.for_each_partner(
            off,
            #[inline(always)]
            |on, _| steps.push([off, on]),
        );
    }

    /// Visits a candidate's *partners*: those that are on if it is off. Each comes with the house of the strong
    /// link, or with `None` for a link within the cell.
    #[inline(always)]
    pub(super) fn for_each_partner(&self, from: Candidate, mut visit: impl FnMut(Candidate, Option<House>)) {
        let others = self.board.marks(from.cell) - from.digit.alone();
        if self.set != LinkSet::X && others.0.is_power_of_two() {
            visit(Candidate { digit: Digit::new(others.0.trailing_zeros() as usize), ..from }, None);
        }
        if self.set == LinkSet::Y {
            return;
        }
        let seen = self.board.spots(from.digit) & from.cell.peers();
        for house in houses_of(from.cell) {
            if self.board.places(house)[from.digit.index()].count_ones() == 2
                && let Some(cell) = (seen & house.cells()).first()
            {
                visit(Candidate { cell, ..from }, Some(house));
            }
        }
    }
}

/// The nodes that are on, layer by layer.
pub(super) struct Tree {
    /// The first `len` count. The rest is room to write without a branch.
    nodes: Vec<Branch>,
    len: usize,
    layer_start: usize,
    root_is_on: bool,
    is_on: [bool; CANDIDATES],
}

impl Default for Tree {
    fn default() -> Self {
        let nodes = vec![Branch::default(); CANDIDATES + 2];
        Self { nodes, len: 0, layer_start: 0, root_is_on: false, is_on: [false; CANDIDATES] }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Branch {
    on: Candidate,
    /// The candidate whose being off turned it on. `parent` is the index of the node that turned that one off.
    off: Candidate,
    parent: u16,
    first_off: Candidate,
}

impl Tree {
    #[inline(always)]
    pub(super) fn plant(&mut self, Claim { candidate, is_true }: Claim) {
        self.nodes[0] = Branch { on: candidate, off: candidate, parent: 0, first_off: candidate };
        (self.len, self.layer_start, self.root_is_on) = (1, 0, is_true);
        self.is_on = [false; CANDIDATES];
        self.is_on[index(candidate)] = is_true;
    }

    /// The indices of the nodes in the last layer.
    #[inline(always)]
    pub(super) fn layer(&self) -> std::ops::Range<usize> {
        self.layer_start..self.len
    }

    #[inline(always)]
    pub(super) fn candidate(&self, place: usize) -> Candidate {
        self.nodes[place].on
    }

    #[inline(always)]
    pub(super) fn first_step_to(&self, place: usize) -> Candidate {
        self.nodes[place].first_off
    }

    /// Crosses a weak link and a strong one, and tells whether that leads anywhere new.
    #[inline(always)]
    pub(super) fn grow(&mut self, links: &mut Links) -> bool {
        let layer = self.layer();
        self.layer_start = layer.end;
        for place in layer {
            let Branch { on, first_off, .. } = self.nodes[place];
            if place > 0 {
                self.take(links.steps_from(on), place, |_| first_off);
            } else if self.root_is_on {
                self.take(links.steps_from(on), 0, |off| off);
            } else {
                links.for_each_partner(
                    on,
                    #[inline(always)]
                    |partner, _| self.take(&[[on, partner]], 0, |off| off),
                );
            }
        }
        self.len > self.layer_start
    }

    #[inline(always)]
    fn take(&mut self, steps: &[[Candidate; 2]], parent: usize, first_off: impl Fn(Candidate) -> Candidate) {
        let (nodes, mut len) = (&mut self.nodes[..], self.len);
        for &[off, on] in steps {
            nodes[len] = Branch { on, off, parent: parent as u16, first_off: first_off(off) };
            len += usize::from(!std::mem::replace(&mut self.is_on[index(on)], true));
        }
        self.len = len;
    }

    /// The candidates from the root to a node.
    #[inline(always)]
    pub(super) fn path_to(&self, mut place: usize, path: &mut Vec<Candidate>) {
        path.clear();
        while place != 0 {
            let Branch { on, off, parent, .. } = self.nodes[place];
            path.extend([on, off]);
            place = parent.into();
        }
        path.extend(self.root_is_on.then_some(self.nodes[0].on));
        path.reverse();
    }
}
