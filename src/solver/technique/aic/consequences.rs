//! Follows the links from 256 supposed candidates at once, one in each bit.

use super::graph::InferenceGraph;
use crate::solver::grid::{Cell, Cells, Digit};
use crate::solver::technique::bits::Bits;
use crate::solver::technique::{Node, View};

/// For each node, the suppositions that make it true and those that make it false.
pub(super) struct Consequences<'a> {
    graph: &'a InferenceGraph,
    true_if: Vec<Bits>,
    false_if: Vec<Bits>,
}

impl<'a> Consequences<'a> {
    /// The candidates that `refuted` picks, once each has made the nodes false that are weakly linked to it.
    pub(super) fn victims(
        graph: &'a InferenceGraph,
        position: &View,
        refuted: impl Fn(&mut Self) -> Bits,
    ) -> [Cells; 9] {
        let mut candidates = Vec::with_capacity(Bits::WIDTH);
        Digit::all().for_each(|digit| position.spots(digit).for_each(|cell| candidates.push((cell, digit))));
        let mut victims = [Cells::NONE; 9];
        for supposed in candidates.chunks(Bits::WIDTH) {
            let refuted = refuted(&mut Self::new(graph, supposed));
            for (_, &(cell, digit)) in
                supposed.iter().enumerate().filter(|&(number, _)| refuted.contains(number))
            {
                victims[digit.index()] |= cell.alone();
            }
        }
        victims
    }

    fn new(graph: &'a InferenceGraph, supposed: &[(Cell, Digit)]) -> Self {
        let (mut in_cell, mut in_house) = ([Bits::NONE; 81], [[Bits::NONE; 27]; 9]);
        for (number, &(cell, digit)) in supposed.iter().enumerate() {
            in_cell[cell.index()].insert(number);
            cell.houses().iter().for_each(|house| in_house[digit.index()][house.index()].insert(number));
        }
        let excluding = |&Node { cells, digit }: &Node| {
            let cell = cells.first().unwrap_or_default();
            let [row, column, block] = cell.houses().map(|house| in_house[digit.index()][house.index()]);
            match cells.without_first().first() {
                None => (row | column | block | in_cell[cell.index()]) - (row & column),
                Some(second) => {
                    let line = if second.row() == cell.row() { row } else { column };
                    (line | block) - (line & block)
                }
            }
        };
        let false_if = graph.nodes.iter().map(excluding).collect();
        Self { graph, true_if: vec![Bits::NONE; graph.nodes.len()], false_if }
    }

    /// Lengthens all chains by up to so many strong links, each with the weak link after it.
    pub(super) fn follow(&mut self, strong_links: usize) {
        for _ in 0..strong_links {
            if !self.follow_strong() {
                break;
            }
            spread(&self.graph.weak, &self.true_if, &mut self.false_if);
        }
    }

    /// Whether anything new became true.
    pub(super) fn follow_strong(&mut self) -> bool {
        let mut new = Bits::NONE;
        for &[a, b] in &self.graph.strong {
            for (from, to) in [(a, b), (b, a)] {
                let (cause, known) = (self.false_if[usize::from(from)], &mut self.true_if[usize::from(to)]);
                (new, *known) = (new | (cause - *known), *known | cause);
            }
        }
        new != Bits::NONE
    }

    pub(super) fn making_a_node_true_and_false(&self) -> Bits {
        self.true_if.iter().zip(&self.false_if).fold(Bits::NONE, |all, (&a, &b)| all | (a & b))
    }

    /// Each choice is some nodes, at least one.
    pub(super) fn ruling_out_all_of_any(
        &self,
        choices: impl Iterator<Item = impl Iterator<Item = usize>>,
    ) -> Bits {
        let ruling_out = choices.map(|nodes| nodes.fold(Bits::ALL, |all, node| all & self.false_if[node]));
        ruling_out.fold(Bits::NONE, |any, all| any | all)
    }
}

fn spread(links: &[[u16; 2]], from: &[Bits], to: &mut [Bits]) {
    for link in links {
        let [a, b] = link.map(usize::from);
        to[a] |= from[b];
        to[b] |= from[a];
    }
}
