//! Tells which runs can matter to a dynamic chain that uses patterns, simple chains or multiple chains.
//!
//! A run finds out which chain is behind each removal, and that is most of its work. Here each candidate is only placed,
//! and the same techniques run in any order to their end, its *closure*. The run reaches nothing that the closure does
//! not. So a branching proves nothing, unless the closures of its cases all remove one candidate. A closure with a
//! contradiction counts as removing everything.
//!
//! A candidate that is off needs no closure of its own, since it is off in the closure of each of its rivals. So its run
//! matters only if all four of its units do.

use super::branching::Branching;
use super::graph::{Graph, UNITS, Unit};
use super::inner::PATTERNS;
use super::tree::{CANDIDATES, index};
use super::{Forcing, Search};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::explainer::board::{Board, Candidate, Changes};
use crate::solver::explainer::hint::Hint;
use crate::solver::grid::{Bands, Cells, Digit, Position};
use crate::solver::technique::{View, aic};

/// Beyond this level nearly every closure has a contradiction, so it tells nothing.
pub(super) const LAST_LEVEL: u8 = 3;

/// What stands for a closure with a contradiction.
const NOTHING_LEFT: Position = Position { boards: [Cells::NONE; 9], open: Cells::NONE };

/// A closure only grows along a path and from level to level, so each goes on from the last.
#[derive(Default)]
pub(super) struct Closures {
    /// The position that was last asked about.
    start: Option<Position>,
    /// By candidate and level.
    ends: Vec<[Option<Position>; LAST_LEVEL as usize]>,
    hints: Vec<Hint>,
}

impl Closures {
    /// The branchings that may prove something at a level from 1 to [`LAST_LEVEL`], in their order.
    pub(super) fn shortlist(
        &mut self,
        graph: &Graph,
        board: &Board,
        level: u8,
        timer: &mut Timer,
    ) -> Result<Vec<Branching>, Stopped> {
        if self.start.replace(**board).is_none_or(|start| board.common(&start) != **board) {
            self.ends.clear();
        }
        self.ends.resize(CANDIDATES, Default::default());
        let mut left = Vec::with_capacity(graph.len());
        for number in graph.numbers() {
            timer.step()?;
            left.push(self.close(board, graph.candidate(number), level).boards);
        }
        let may_prove = Vec::from_iter((0..UNITS as Unit).map(|unit| {
            let gone = |digit: Digit| {
                let members = graph.members(unit).iter();
                members
                    .fold(board.spots(digit), |gone, &member| gone - left[usize::from(member)][digit.index()])
            };
            Digit::all().any(|digit| !gone(digit).is_empty())
        }));
        let off_matters = |number| graph.units(number).into_iter().all(|unit| may_prove[usize::from(unit)]);
        let mut all = Branching::all(graph, Forcing::Dynamic(level));
        all.retain(|&branching| match branching {
            Branching::Contradiction(node) if node.is_on() => {
                left[usize::from(node.number())] == NOTHING_LEFT.boards
            }
            Branching::Contradiction(node) => off_matters(node.number()),
            Branching::Double(number) => off_matters(number),
            _ => branching.unit(graph).is_some_and(|unit| may_prove[usize::from(unit)]),
        });
        Ok(all)
    }

    /// Whether a run from this candidate has come to its closure, so that no technique of this level finds more.
    pub(super) fn is_reached(&self, candidate: Candidate, level: u8, copy: &Position) -> bool {
        let end = self.ends.get(index(candidate)).and_then(|ends| *ends.get(usize::from(level) - 1)?);
        end.is_some_and(|end| end.boards == copy.boards)
    }

    fn close(
        &mut self,
        board: &Board,
        candidate @ Candidate { cell, digit }: Candidate,
        level: u8,
    ) -> Position {
        let ends = &mut self.ends[index(candidate)][..usize::from(level)];
        let mut position = ends.iter().flatten().fold(**board, |position, end| position.common(end));
        let earlier = ends[ends.len() - 1];
        if earlier == Some(position) {
            return position;
        }
        // Patterns are looked for only where the position differs from one that has none.
        let nearest = ends.iter().flatten().find(|&&end| end == position).copied().or(earlier);
        let mut without_patterns = nearest.unwrap_or(**board);
        let mut copy = None;
        let mut without_chains = earlier;
        if position.open.contains(cell) {
            position.place(cell, digit);
        }
        let end = loop {
            let bands = Bands::settled(&position);
            if bands.has_contradiction() {
                break NOTHING_LEFT;
            }
            let settled = bands.position();
            position = settled;
            if position != without_patterns {
                let copy = copy.get_or_insert_with(|| board.clone());
                copy.advance_to(&position);
                let changes = Changes::between(&without_patterns, &position);
                PATTERNS.iter().copied().flatten().for_each(|find| find(copy, changes, &mut self.hints));
                without_patterns = position;
                self.hints.drain(..).for_each(|hint| hint.apply(&mut position));
            }
            if position != settled {
                continue;
            }
            // A new simple chain needs a new strong link.
            let has_no_new_link = |(copy, earlier): (&Board, Position)| !has_new_link(copy, &earlier);
            if level == 2 && copy.as_ref().zip(without_chains.take()).is_some_and(has_no_new_link)
                || !remove_by_chains(&mut position, level)
            {
                break position;
            }
        };
        ends[ends.len() - 1] = Some(end);
        end
    }
}

/// Whether a unit that has lost a candidate since `earlier` has two left.
fn has_new_link(board: &Board, earlier: &Position) -> bool {
    let is_link = |members: u16| members.count_ones() == 2;
    Digit::all().any(|digit| {
        (earlier.spots(digit) - board.spots(digit)).into_iter().any(|cell| {
            is_link(board.marks(cell).0)
                || cell.houses().iter().any(|&house| is_link(board.places(house)[digit.index()]))
        })
    })
}

/// Whether the chains that a level nests remove anything.
fn remove_by_chains(position: &mut Position, level: u8) -> bool {
    let Some(&search) = Forcing::Dynamic(level).inner_searches().last() else { return false };
    let victims = aic::victims(&View::new(position), (search == Search::Simple).then_some(usize::MAX));
    position.remove_boards(&victims)
}
