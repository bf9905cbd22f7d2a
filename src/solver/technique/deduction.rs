//! One instance of a technique, as data.

use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};

/// A pattern and what follows from it. Both boards are indexed by digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Deduction {
    pub pattern: Pattern,
    pub removals: [Cells; 9],
    pub placements: [Cells; 9],
}

/// What a person has to see to make a deduction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub cells: Cells,
    pub digits: Digits,
    /// The houses in which the pattern is found.
    pub houses: Vec<House>,
    /// The other houses that it covers, and clears: the line of a pointing pair, the columns of a fish.
    pub covers: Vec<House>,
    /// In order, where they form a chain. Several chains follow one another.
    pub links: Vec<Link>,
    /// The pieces of a pattern that has several kinds, such as a fish and its fins.
    pub parts: Vec<Part>,
    /// What it removes besides, which a path leaves to other steps or does not need.
    pub spared: [Cells; 9],
}

/// Some candidates that play one role in a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Part {
    /// A word or two, which `explain` prints before the candidates.
    pub role: &'static str,
    pub cells: Cells,
    pub digits: Digits,
}

/// The claim that one of these cells holds the digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node {
    pub cells: Cells,
    pub digit: Digit,
}

/// At least one end of a strong link is true, and at most one end of a weak link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Link {
    pub from: Node,
    pub to: Node,
    pub strong: bool,
}

/// The members of boards that are indexed by digit.
pub(crate) fn candidates_of(boards: [Cells; 9]) -> impl Iterator<Item = (Cell, Digit)> {
    Digit::all().zip(boards).flat_map(|(digit, cells)| cells.into_iter().map(move |cell| (cell, digit)))
}

impl Deduction {
    /// Keeps only these of its removals, and notes the rest as spared.
    pub(crate) fn narrow_to(&mut self, kept: &[Cells; 9]) {
        for ((removals, spared), &kept) in self.removals.iter_mut().zip(&mut self.pattern.spared).zip(kept) {
            *spared |= *removals - kept;
            *removals &= kept;
        }
    }

    pub(crate) fn apply_to(&self, position: &mut Position) {
        position.boards.iter_mut().zip(self.removals).for_each(|(board, gone)| *board -= gone);
        position.place_all(&self.placements);
    }
}

impl Node {
    pub(crate) fn new(cell: Cell, digit: Digit) -> Self {
        Self { cells: cell.alone(), digit }
    }
}

impl Pattern {
    pub(crate) fn new(cells: Cells, digits: Digits) -> Self {
        Self { cells, digits, ..Self::default() }
    }

    /// Nodes joined by strong and weak links in turn, a strong one first.
    pub(crate) fn chain(nodes: impl IntoIterator<Item = Node>) -> Self {
        Self::alternating(nodes, true)
    }

    pub(crate) fn alternating(nodes: impl IntoIterator<Item = Node>, strong_first: bool) -> Self {
        let nodes: Vec<Node> = nodes.into_iter().collect();
        let link = |index: usize| Link {
            from: nodes[index - 1],
            to: nodes[index],
            strong: (index % 2 == 1) == strong_first,
        };
        Self {
            cells: nodes.iter().flat_map(|node| node.cells).collect(),
            digits: nodes.iter().map(|node| node.digit).collect(),
            links: (1..nodes.len()).map(link).collect(),
            ..Self::default()
        }
    }

    /// Makes a ring of a chain, by a weak link from its last node to its first.
    pub(crate) fn closed(mut self) -> Self {
        if let [first, .., last] = self.links[..] {
            self.links.push(Link { from: last.to, to: first.from, strong: false });
        }
        self
    }

    /// Adds a part, whose cells and digits become the pattern's too.
    pub(crate) fn with(mut self, role: &'static str, cells: Cells, digits: Digits) -> Self {
        self.parts.push(Part { role, cells, digits });
        Self { cells: self.cells | cells, digits: self.digits | digits, ..self }
    }

    /// Adds the links of another chain.
    pub(crate) fn and(mut self, chain: Self) -> Self {
        self.links.extend(chain.links);
        Self { cells: self.cells | chain.cells, digits: self.digits | chain.digits, ..self }
    }

    pub(crate) fn within(self, houses: impl IntoIterator<Item = House>) -> Self {
        Self { houses: houses.into_iter().collect(), ..self }
    }

    pub(crate) fn covering(self, covers: impl IntoIterator<Item = House>) -> Self {
        Self { covers: covers.into_iter().collect(), ..self }
    }
}
