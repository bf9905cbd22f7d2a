//! An ordering's outcomes against those without one of its techniques.

use std::cmp::Reverse;

use crate::schema::{Ablated, Counts};
use crate::solver::{Ordering, Outcomes, Status};

#[derive(Clone)]
pub(super) struct Loss {
    /// Of the technique that is left out.
    place: usize,
    used: u64,
    essential: u64,
    covered: u64,
    /// By place in the whole ordering.
    covered_by: Vec<u64>,
}

impl Loss {
    pub(super) fn new(ordering: &Ordering, place: usize) -> Self {
        Self { place, used: 0, essential: 0, covered: 0, covered_by: vec![0; ordering.techniques().len()] }
    }

    pub(super) fn add(&mut self, with: &Outcomes, without: &Outcomes) {
        for slot in 0..with.len() {
            let (with, without) = (with.get(slot), without.get(slot));
            if !(with.status.has_run() && with.used.contains(self.place)) {
                continue;
            }
            self.used += 1;
            match (with.status, without.status) {
                (Status::Solved, Status::Solved) => {
                    self.covered += 1;
                    // Later techniques have moved up by one place.
                    let later = without.used.iter().filter(|&place| place >= self.place).map(|it| it + 1);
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

    pub(super) fn report(&self, ordering: &Ordering) -> Ablated {
        let name = |place: usize| ordering.techniques()[place].name().to_owned();
        let covers = self.covered_by.iter().enumerate().filter(|&(_, &count)| count > 0);
        let mut covered_by: Counts = covers.map(|(place, &count)| (name(place), count)).collect();
        covered_by.sort_by_cached_key(|_, &count| Reverse(count));
        let Self { used, essential, covered, .. } = *self;
        Ablated { technique: name(self.place), used, essential, covered, covered_by }
    }
}
