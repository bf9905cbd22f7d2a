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
        Self { board, set, linked }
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
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Branch>,
    layer_start: usize,
    root_is_on: bool,
    /// The candidates that have not been turned off yet, and those that have not been turned on.
    unreached: [Boards; 2],
}

#[derive(Clone, Copy)]
struct Branch {
    on: Candidate,
    /// The candidate whose being off turned it on. `parent` is the index of the node that turned that one off.
    off: Candidate,
    parent: u16,
    first_off: Candidate,
}

impl Tree {
    #[inline(always)]
    pub(super) fn plant(&mut self, links: &Links, Claim { candidate, is_true }: Claim) {
        self.nodes.clear();
        self.nodes.push(Branch { on: candidate, off: candidate, parent: 0, first_off: candidate });
        (self.layer_start, self.root_is_on) = (0, is_true);
        self.unreached.iter_mut().for_each(|boards| *boards = links.linked);
        self.unreached[usize::from(is_true)][candidate.digit.index()] -= candidate.cell.alone();
    }

    /// The indices of the nodes in the last layer.
    #[inline(always)]
    pub(super) fn layer(&self) -> std::ops::Range<usize> {
        self.layer_start..self.nodes.len()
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
    pub(super) fn grow(&mut self, links: &Links) -> bool {
        let layer = self.layer();
        self.layer_start = layer.end;
        for place in layer {
            let from = self.nodes[place].on;
            if place == 0 && !self.root_is_on {
                self.turn_off(links, from, 0);
                continue;
            }
            let others = if links.set == LinkSet::X { Digits::NONE } else { links.board.marks(from.cell) };
            for digit in others - from.digit.alone() {
                if self.unreached[0][digit.index()].contains(from.cell) {
                    self.unreached[0][digit.index()] -= from.cell.alone();
                    self.turn_off(links, Candidate { digit, ..from }, place);
                }
            }
            let seen = self.unreached[0][from.digit.index()] & from.cell.peers();
            self.unreached[0][from.digit.index()] -= seen;
            let [block, row, _] = houses_of(from.cell);
            let mut groups = [seen & block.cells(), (seen & row.cells()) - block.cells(), seen];
            while let Some(cell) = groups.iter().find_map(|cells| cells.first()) {
                groups.iter_mut().for_each(|cells| *cells -= cell.alone());
                self.turn_off(links, Candidate { cell, ..from }, place);
            }
        }
        self.nodes.len() > self.layer_start
    }

    #[inline(always)]
    fn turn_off(&mut self, links: &Links, off: Candidate, parent: usize) {
        let first_off = if parent == 0 { off } else { self.nodes[parent].first_off };
        links.for_each_partner(off, |on, _| {
            if has(&self.unreached[1], on) {
                self.unreached[1][on.digit.index()] -= on.cell.alone();
                self.nodes.push(Branch { on, off, parent: parent as u16, first_off });
            }
        });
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
