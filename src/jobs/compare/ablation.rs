//! An ordering's outcomes against those without some of its techniques.

use std::cmp::Reverse;

use crate::schema::{Ablated, Counts};
use crate::solver::{Ordering, Outcomes, Status, TechniqueSet};

/// What happens to the puzzles that used some techniques, when those are left out.
#[derive(Clone)]
pub(super) struct Loss {
    /// The places of the techniques that are left out.
    places: TechniqueSet,
    used: u64,
    essential: u64,
    covered: u64,
    /// How often each later technique stepped in, by its place in the whole ordering.
    covered_by: Vec<u64>,
    /// For each technique of the shortened ordering, its place in the whole one.
    left: Vec<usize>,
}

impl Loss {
    pub(super) fn new(ordering: &Ordering, places: TechniqueSet) -> Self {
        let count = ordering.techniques().len();
        let left = (0..count).filter(|&place| !places.contains(place)).collect();
        Self { places, used: 0, essential: 0, covered: 0, covered_by: vec![0; count], left }
    }

    pub(super) fn add(&mut self, with: &Outcomes, without: &Outcomes) {
        for slot in 0..with.len() {
            let with = with.get(slot);
            let without = without.get(slot);
            if !(with.status.has_run() && with.used.0 & self.places.0 != 0) {
                continue;
            }
            self.used += 1;
            match (with.status, without.status) {
                (Status::Solved, Status::Solved) => {
                    self.covered += 1;
                    let later = without
                        .used
                        .iter()
                        .map(|it| self.left[it])
                        .filter(|&it| Some(it) > self.places.iter().next());
                    later.filter(|&it| !with.used.contains(it)).for_each(|it| self.covered_by[it] += 1);
                }
                (Status::Solved, _) => self.essential += 1,
                _ => {}
            }
        }
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.used += other.used;
        self.essential += other.essential;
        self.covered += other.covered;
        self.covered_by.iter_mut().zip(&other.covered_by).for_each(|(ours, theirs)| *ours += theirs);
    }

    pub(super) fn report(&self, ordering: &Ordering, left_out: &str) -> Ablated {
        let name = |place: usize| ordering.techniques()[place].name().to_owned();
        let covers = self.covered_by.iter().enumerate().filter(|&(_, &count)| count > 0);
        let mut covered_by: Counts = covers.map(|(place, &count)| (name(place), count)).collect();
        covered_by.sort_by_cached_key(|_, &count| Reverse(count));
        let Self { used, essential, covered, .. } = *self;
        Ablated {
            technique: left_out.into(),
            members: self.places.iter().map(name).collect(),
            used,
            essential,
            covered,
            covered_by,
        }
    }
}
