//! Finds a smallest instance that removes a given candidate, to explain a sweep.

use std::ops::RangeInclusive;

use super::sets::{AlmostLockedSet, AlmostLockedSets, Group};
use crate::solver::grid::{Cell, Cells, Digit, Digits};
use crate::solver::technique::{Deduction, Link, Node, Pattern, View};

const ROLES: [&str; 8] = ["set A", "set B", "set C", "set D", "set E", "set F", "set G", "set H"];

/// A set that has lost one group, and so holds another.
#[derive(Clone, Copy)]
struct SetStep<'a> {
    cells: Cells,
    lost: &'a Group,
    held: &'a Group,
}

#[derive(Clone, Default)]
struct SetPath<'a> {
    steps: Vec<SetStep<'a>>,
    /// The sum of its sets' sizes.
    size: usize,
}

/// For each group, the smallest path that leads to it.
type SetPaths<'a> = Vec<Option<SetPath<'a>>>;

pub(super) struct InstanceSearch<'a> {
    pub position: &'a View<'a>,
    pub sets: &'a AlmostLockedSets,
    pub cell: Cell,
    pub digit: Digit,
}

impl<'a> InstanceSearch<'a> {
    pub(super) fn chain(&self, lengths: RangeInclusive<usize>) -> Option<Deduction> {
        let sets = self.sets;
        let mut lost = self.first_losses();
        // A shortest chain leaves no group twice.
        for length in 1..=(*lengths.end()).min(sets.groups.len() + 2) {
            let held = self.cross_sets(&lost);
            let ends = sets.groups.iter().zip(&held).filter(|(group, _)| self.is_rival_of(group));
            let smallest = ends.filter_map(|(_, path)| path.as_ref()).min_by_key(|path| path.size);
            if let Some(SetPath { steps, .. }) = smallest.filter(|_| lengths.contains(&length)) {
                let mut pattern = self.named(steps.iter().map(|step| step.cells));
                pattern.links = steps.windows(2).map(|pair| weak(pair[0].held, pair[1].lost)).collect();
                return Some(self.removing(steps[0].lost.rivals & steps[length - 1].held.rivals, pattern));
            }
            lost.fill(None);
            for (from, to) in sets.links.iter().flat_map(|&[a, b]| [(a, b), (b, a)]) {
                if let Some(path) = &held[from] {
                    keep_smaller(&mut lost[to], path.size, || path.clone());
                }
            }
        }
        None
    }

    pub(super) fn doubly_linked(&self) -> Option<Deduction> {
        let sets = &self.sets.all;
        let commons = |a: &'a AlmostLockedSet, b: &'a AlmostLockedSet| {
            let pairs = self.groups(a).flat_map(move |x| self.groups(b).map(move |y| (x, y)));
            pairs.filter(|(x, y)| x.node.digit == y.node.digit && (y.node.cells - x.rivals).is_empty())
        };
        let removals = |a: &'a AlmostLockedSet, b: &'a AlmostLockedSet| {
            let links: Vec<_> = commons(a, b).collect();
            let mut removals = [Cells::NONE; 9];
            for group in self.groups(a).chain(self.groups(b)) {
                if links.iter().filter(|(x, _)| x.node.digit != group.node.digit).count() >= 2 {
                    removals[group.node.digit.index()] |= group.rivals;
                }
            }
            links.iter().for_each(|(x, y)| removals[x.node.digit.index()] |= x.rivals & y.rivals);
            removals
        };
        let in_sight = sets.iter().filter(|set| self.groups(set).any(|group| self.is_rival_of(group)));
        let (a, b) = in_sight
            .flat_map(|a| sets.iter().map(move |b| (a, b)))
            .filter(|&(a, b)| commons(a, b).count() >= 2)
            .filter(|&(a, b)| removals(a, b)[self.digit.index()].contains(self.cell))
            .min_by_key(|(a, b)| a.cells.len() + b.cells.len())?;
        let mut pattern = self.named([a.cells, b.cells].into_iter());
        pattern.links = commons(a, b).map(|(x, y)| weak(x, y)).collect();
        Some(Deduction { pattern, removals: removals(a, b), placements: [Cells::NONE; 9] })
    }

    pub(super) fn blossom(&self) -> Option<Deduction> {
        let steps: Vec<_> =
            self.cross_sets(&self.first_losses()).into_iter().flatten().map(|it| it.steps[0]).collect();
        let petals_of = |stem: Cell| {
            let petal = |digit| {
                let fitting =
                    steps.iter().filter(|it| it.held.node.digit == digit && it.held.rivals.contains(stem));
                fitting.min_by_key(|step| step.cells.len())
            };
            Some((stem, self.position.digits(stem).into_iter().map(petal).collect::<Option<Vec<_>>>()?))
        };
        let blossoms =
            self.position.open.into_iter().filter_map(petals_of).filter(|(_, petals)| petals.len() > 1);
        let (stem, petals) =
            blossoms.min_by_key(|(_, petals)| petals.iter().map(|it| it.cells.len()).sum::<usize>())?;
        let mut pattern = Pattern::default().with("stem", stem.alone(), self.position.digits(stem));
        for SetStep { cells, held, .. } in &petals {
            pattern = pattern.with("petal", *cells, self.digits(*cells));
            pattern.links.push(Link { from: Node::new(stem, held.node.digit), to: held.node, strong: false });
        }
        Some(self.removing(petals.iter().fold(Cells::ALL, |all, petal| all & petal.lost.rivals), pattern))
    }

    fn first_losses(&self) -> SetPaths<'a> {
        self.sets.groups.iter().map(|group| self.is_rival_of(group).then(SetPath::default)).collect()
    }

    fn cross_sets(&self, lost: &SetPaths<'a>) -> SetPaths<'a> {
        let sets = self.sets;
        let mut held = vec![None; lost.len()];
        for set in &sets.all {
            for (from, path) in set.groups().filter_map(|group| Some((group, lost[group].as_ref()?))) {
                let cells = set.cells;
                let size = path.size + cells.len();
                for to in set.groups().filter(|&to| to != from) {
                    let step = SetStep { cells, lost: &sets.groups[from], held: &sets.groups[to] };
                    keep_smaller(&mut held[to], size, || SetPath {
                        steps: [&path.steps[..], &[step]].concat(),
                        size,
                    });
                }
            }
        }
        held
    }

    fn groups(&self, set: &'a AlmostLockedSet) -> impl Iterator<Item = &'a Group> + use<'a> {
        let groups = &self.sets.groups;
        set.groups().map(move |group| &groups[group])
    }

    fn is_rival_of(&self, group: &Group) -> bool {
        group.node.digit == self.digit && group.rivals.contains(self.cell)
    }

    fn digits(&self, cells: Cells) -> Digits {
        cells.into_iter().flat_map(|cell| self.position.marks()[cell]).collect()
    }

    fn named(&self, sets: impl Iterator<Item = Cells>) -> Pattern {
        let roles = ROLES.into_iter().chain(std::iter::repeat("next set"));
        sets.zip(roles)
            .fold(Pattern::default(), |pattern, (cells, role)| pattern.with(role, cells, self.digits(cells)))
    }

    fn removing(&self, cells: Cells, pattern: Pattern) -> Deduction {
        let mut removals = [Cells::NONE; 9];
        removals[self.digit.index()] = cells;
        Deduction { pattern, removals, placements: [Cells::NONE; 9] }
    }
}

fn keep_smaller<'a>(known: &mut Option<SetPath<'a>>, size: usize, path: impl FnOnce() -> SetPath<'a>) {
    if known.as_ref().is_none_or(|known| size < known.size) {
        *known = Some(path());
    }
}

fn weak(from: &Group, to: &Group) -> Link {
    Link { from: from.node, to: to.node, strong: false }
}
