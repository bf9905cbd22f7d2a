//! The cases that a forcing chain branches into.

use super::Forcing;
use super::graph::{Graph, Node, Number, Unit};

/// Of two chains of equal complexity, the one whose branching comes first here is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Branching {
    /// A candidate, on and off.
    Double(Number),
    Cell(Unit),
    /// A digit's places in a house: the first of those candidates, and the index of the house among its units.
    Region(Number, u8),
    /// One assumption, which leads to a contradiction.
    Contradiction(Node),
}

impl Branching {
    /// All that a kind of chain with contradictions may use, in their order.
    pub(super) fn all(graph: &Graph, forcing: Forcing) -> Vec<Self> {
        let mut all = Self::with_several_cases(graph, forcing);
        all.extend((0..2 * graph.len() as u16).map(Node).map(Self::Contradiction));
        all
    }

    /// Those with several cases that a kind of chain may use, in their order.
    #[inline(always)]
    pub(super) fn with_several_cases(graph: &Graph, forcing: Forcing) -> Vec<Self> {
        let is_static = forcing == Forcing::Multiple;
        let mut branchings = Vec::with_capacity(3 * graph.len());
        let mut regions = Vec::with_capacity(2 * graph.len());
        let mut cells = Vec::with_capacity(81);
        for number in graph.numbers() {
            let units = graph.units(number);
            let starts = |kind: u8| matches!(graph.members(units[usize::from(kind)]), [first, _, ..] if *first == number);
            let is_crowded = graph.members(units[0]).len() > 2;
            if is_static && !is_crowded {
                continue;
            } else if !is_static && is_crowded {
                branchings.push(Self::Double(number));
            }
            if starts(0) {
                cells.push(Self::Cell(units[0]));
            }
            for kind in [1, 2, 3] {
                if starts(kind) {
                    regions.push(Self::Region(number, kind));
                }
            }
        }
        branchings.extend(cells);
        branchings.extend(regions);
        branchings
    }

    #[inline(always)]
    pub(super) fn unit(self, graph: &Graph) -> Option<Unit> {
        match self {
            Self::Cell(unit) => Some(unit),
            Self::Region(number, kind) => Some(graph.units(number)[usize::from(kind)]),
            Self::Double(_) | Self::Contradiction(_) => None,
        }
    }

    #[inline(always)]
    pub(super) fn for_each_assumption(self, graph: &Graph, mut visit: impl FnMut(Node)) {
        match self {
            Self::Double(number) => {
                visit(Node::on(number));
                visit(Node::off(number));
            }
            Self::Contradiction(node) => visit(node),
            Self::Cell(_) | Self::Region(..) => {
                for &number in self.unit(graph).map_or(&[][..], |unit| graph.members(unit)) {
                    visit(Node::on(number));
                }
            }
        }
    }
}
