//! The almost locked sets of a position and the links between them, spelled out for explanations.
//!
//! Many sets share the same spots of a digit, so links join those groups of spots and not the sets themselves.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::subsets::{Subsets, almost_locked};
use crate::solver::grid::{Cells, Digit, House};
use crate::solver::technique::inference::{cells_and_sight, unit_of};
use crate::solver::technique::{Node, View};

/// The spots of one digit in a set.
pub(super) struct Group {
    pub node: Node,
    /// The other spots of the digit that see all of these. There is at least one.
    pub rivals: Cells,
}

pub(super) struct AlmostLockedSet {
    pub cells: Cells,
    groups: Vec<usize>,
}

impl AlmostLockedSet {
    pub(super) fn groups(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().copied()
    }
}

/// Leaves out what no pattern can use: spots without a rival, and sets with fewer than two groups.
#[derive(Default)]
pub(super) struct AlmostLockedSets {
    pub all: Vec<AlmostLockedSet>,
    pub groups: Vec<Group>,
    /// The restricted commons: pairs of groups of a digit, all of whose cells see each other.
    pub links: Vec<[usize; 2]>,
}

impl AlmostLockedSets {
    pub(super) fn new(position: &View) -> Self {
        let mut sets = Self::default();
        let mut known = HashMap::new();
        let [_, undecided] = position.cells_with_more_than();
        let places = position.candidates().places();
        for house in House::all() {
            let spots = std::array::from_fn(|digit| places[unit_of(Digit::new(digit), house)]);
            for &subset in almost_locked(house, &spots, undecided, &mut Subsets::default()) {
                let mut set =
                    AlmostLockedSet { cells: cells_and_sight(house, subset)[0], groups: Vec::new() };
                for (digit, spots) in Digit::all().zip(spots) {
                    let [cells, sight] = cells_and_sight(house, subset & spots);
                    let node = Node { cells, digit };
                    let rivals = position.spots(digit) & sight;
                    if !cells.is_empty() && !rivals.is_empty() {
                        set.groups
                            .push(*known.entry(node).or_insert_with(|| sets.add(Group { node, rivals })));
                    }
                }
                if set.groups.len() >= 2 {
                    sets.all.push(set);
                }
            }
        }
        sets
    }

    fn add(&mut self, group: Group) -> usize {
        let number = self.groups.len();
        let known_links = self.links.len();
        for (earlier, Group { node, .. }) in self.groups.iter().enumerate() {
            if node.digit == group.node.digit && (node.cells - group.rivals).is_empty() {
                self.links.push([earlier, number]);
            }
        }
        // This order decides which of several equally small instances is shown.
        self.links[known_links..]
            .sort_by_key(|&[other, _]| (self.groups[other].node.cells.first(), Reverse(other)));
        self.groups.push(group);
        number
    }
}
