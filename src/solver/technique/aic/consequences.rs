//! Follows the links from 256 supposed candidates at once, one in each bit.

use std::array;

use super::graph::Graph;
use crate::solver::grid::{Cell, Cells, Digit};
use crate::solver::technique::{Node, View};

const WORDS: usize = 4;

/// Some of the supposed candidates.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Supposed([u64; WORDS]);

impl Supposed {
    const ALL: Self = Self([u64::MAX; WORDS]);

    #[inline(always)]
    fn zip(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }
}

/// For each node, the suppositions that make it true and those that make it false.
pub(super) struct Consequences<'a> {
    graph: &'a Graph,
    true_if: Vec<Supposed>,
    false_if: Vec<Supposed>,
}

impl<'a> Consequences<'a> {
    /// The candidates that `refuted` picks, once each has made the nodes false that are weakly linked to it.
    pub(super) fn victims(
        graph: &'a Graph,
        position: &View,
        refuted: impl Fn(&mut Self) -> Supposed,
    ) -> [Cells; 9] {
        let mut candidates = Vec::with_capacity(64 * WORDS);
        Digit::all().for_each(|digit| position.spots(digit).for_each(|cell| candidates.push((cell, digit))));
        let mut victims = [Cells::NONE; 9];
        for supposed in candidates.chunks(64 * WORDS) {
            let Supposed(words) = refuted(&mut Self::new(graph, supposed));
            for (mut word, first) in words.into_iter().zip((0..).step_by(64)) {
                while word != 0 {
                    let (cell, digit) = supposed[first + word.trailing_zeros() as usize];
                    victims[digit.index()] |= cell.alone();
                    word &= word - 1;
                }
            }
        }
        victims
    }

    fn new(graph: &'a Graph, supposed: &[(Cell, Digit)]) -> Self {
        let (mut in_cell, mut in_house) = ([Supposed::default(); 81], [[Supposed::default(); 27]; 9]);
        for (number, &(cell, digit)) in supposed.iter().enumerate() {
            let (word, bit) = (number / 64 % WORDS, 1 << (number % 64));
            in_cell[cell.index()].0[word] |= bit;
            cell.houses().iter().for_each(|house| in_house[digit.index()][house.index()].0[word] |= bit);
        }
        let excluding = |&Node { cells, digit }: &Node| {
            let cell = cells.first().unwrap_or_default();
            let [row, column, block] = cell.houses().map(|house| in_house[digit.index()][house.index()]);
            match cells.without_first().first() {
                None => row.or(column).or(block).or(in_cell[cell.index()]).without(row.and(column)),
                Some(second) => {
                    let line = if second.row() == cell.row() { row } else { column };
                    line.or(block).without(line.and(block))
                }
            }
        };
        let false_if = graph.nodes.iter().map(excluding).collect();
        Self { graph, true_if: vec![Supposed::default(); graph.nodes.len()], false_if }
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
        let mut new = Supposed::default();
        for &[a, b] in &self.graph.strong {
            for (from, to) in [(a, b), (b, a)] {
                let (cause, known) = (self.false_if[usize::from(from)], &mut self.true_if[usize::from(to)]);
                (new, *known) = (new.or(cause.without(*known)), known.or(cause));
            }
        }
        new != Supposed::default()
    }

    pub(super) fn making_a_node_true_and_false(&self) -> Supposed {
        self.true_if.iter().zip(&self.false_if).fold(Supposed::default(), |all, (a, &b)| all.or(a.and(b)))
    }

    /// Each choice is some nodes, at least one.
    pub(super) fn ruling_out_all_of_any(
        &self,
        choices: impl Iterator<Item = impl Iterator<Item = usize>>,
    ) -> Supposed {
        let ruling_out =
            choices.map(|nodes| nodes.fold(Supposed::ALL, |all, node| all.and(self.false_if[node])));
        ruling_out.fold(Supposed::default(), Supposed::or)
    }
}

fn spread(links: &[[u16; 2]], from: &[Supposed], to: &mut [Supposed]) {
    for link in links {
        let [a, b] = link.map(usize::from);
        to[a] = to[a].or(from[b]);
        to[b] = to[b].or(from[a]);
    }
}
