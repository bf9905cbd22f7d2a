//! What a figure shows.

use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Link, Node};

type Boards = [Cells; 9];

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    pub position: Position,
    /// Shaded: where the pattern lies, and what it clears.
    pub houses: Vec<House>,
    pub covers: Vec<House>,
    /// A candidate of several takes the look of the first.
    pub sets: Vec<Set>,
    pub arrows: Vec<Arrow>,
    /// Where chains and trials begin.
    pub starts: Vec<Node>,
    /// The placements of trials: each cell with its number, and the tint of its trial.
    pub turns: Vec<(Cell, usize, usize)>,
    /// Where a trial meets its contradiction.
    pub dead_end: Cells,
    pub removals: Boards,
    /// What the pattern also removes, though the step does not.
    pub spared: Boards,
    pub placements: Boards,
}

/// Candidates that play one part, and have one line in the legend.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub role: Role,
    pub look: Look,
    pub tint: usize,
    pub candidates: Boards,
    /// The cells to outline.
    pub cells: Cells,
}

/// A message of the legend, and the name that tells its set from others of that kind.
#[derive(Clone, Debug)]
pub(crate) struct Role(pub &'static str, pub String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Solid,
    /// For candidates that are false.
    Hollow,
    /// Solid, with a line round each cell, so that sets can overlap and can be told apart without colour.
    Outlined,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrow {
    pub link: Link,
    pub has_head: bool,
}

impl From<&'static str> for Role {
    fn from(id: &'static str) -> Self {
        Self(id, String::new())
    }
}

impl Figure {
    /// The position with nothing marked.
    pub(crate) fn of(position: &Position) -> Self {
        Self {
            position: *position,
            houses: Vec::new(),
            covers: Vec::new(),
            sets: Vec::new(),
            arrows: Vec::new(),
            starts: Vec::new(),
            turns: Vec::new(),
            dead_end: Cells::NONE,
            removals: [Cells::NONE; 9],
            spared: [Cells::NONE; 9],
            placements: [Cells::NONE; 9],
        }
    }

    /// With only the changes of a step.
    pub(crate) fn of_changes(position: &Position, step: &Deduction) -> Self {
        Self {
            removals: step.removals,
            spared: step.pattern.spared,
            placements: step.placements,
            ..Self::of(position)
        }
    }

    /// Adds those of `digits` that `cells` have, in the next tint.
    pub(crate) fn mark(&mut self, role: impl Into<Role>, look: Look, cells: Cells, digits: Digits) {
        let nodes = digits.into_iter().map(|digit| Node { cells, digit });
        self.mark_nodes(role, look, self.sets.len(), nodes);
    }

    pub(crate) fn mark_nodes(
        &mut self,
        role: impl Into<Role>,
        look: Look,
        tint: usize,
        nodes: impl IntoIterator<Item = Node>,
    ) {
        let mut set = Set { role: role.into(), look, tint, candidates: [Cells::NONE; 9], cells: Cells::NONE };
        for Node { cells, digit } in nodes {
            set.candidates[digit.index()] |= cells & self.position.spots(digit);
            set.cells |= if look == Look::Outlined { cells } else { Cells::NONE };
        }
        if !set.cells.is_empty() || set.candidates != [Cells::NONE; 9] {
            self.sets.push(set);
        }
    }

    pub(crate) fn join(&mut self, links: impl IntoIterator<Item = Link>, has_head: bool) {
        for link in links {
            if !self.arrows.contains(&Arrow { link, has_head }) {
                self.arrows.push(Arrow { link, has_head });
            }
        }
    }

    /// The ends of links that have several cells, each once.
    pub(crate) fn groups(&self) -> Vec<Node> {
        let ends = self.arrows.iter().flat_map(|it| [it.link.from, it.link.to]);
        let mut groups = Vec::from_iter(ends.filter(|node| node.cells.has_several()));
        groups.sort();
        groups.dedup();
        groups
    }

    pub(super) fn is_marked(&self, cell: Cell, digit: Digit) -> bool {
        let boards = self.sets.iter().map(|set| &set.candidates);
        boards
            .chain([&self.removals, &self.spared, &self.placements])
            .any(|it| it[digit.index()].contains(cell))
    }
}
